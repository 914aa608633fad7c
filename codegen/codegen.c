// codegen/codegen.c: divides the program into modules. Fast versions are optimised in child processes, while this one
// goes on to the generic versions and the data, which need to know where the fast versions exit and what they refer to.
#include "codegen/codegen.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "codegen/data.h"
#include "codegen/fast.h"
#include "codegen/generic.h"
#include "codegen/machine.h"
#include "sema/plan.h"

// LLVM inlines only within a module, so a small program is one module.
enum { OPERATIONS_PER_FAST_MODULE = 6000, OPERATIONS_PER_GENERIC_MODULE = 40000 };

typedef struct Build {
    const CodegenOptions *options;
    Symbols *symbols;
    const char *folder;
    Paths *objects;
    Module *module;
    size_t operation_count;
    int running;
    bool has_failed;
} Build;

static bool write_object(Module *module, bool optimizes, Text path) {
    Text object = machine_emit(module, optimizes, OUTPUT_OBJECT);
    if (!object.bytes) return false;
    FILE *stream = fopen(path.bytes, "wb");
    bool is_written = stream && fwrite(object.bytes, 1, object.length, stream) == object.length;
    if ((stream && fclose(stream) != 0) || !is_written) {
        fprintf(stderr, "tusk: cannot write %s: %s\n", path.bytes, strerror(errno));
        return false;
    }
    return true;
}

static void wait_for_one(Build *build) {
    int status = 0;
    build->has_failed |= wait(&status) < 0 || status != 0;
    build->running--;
}

static Module *current_module(Build *build) {
    return build->module ? build->module : (build->module = module_new(build->options, build->symbols));
}

static void finish_module(Build *build, bool optimizes, bool in_parallel) {
    if (!build->module) return;
    Text path = text_format("%s/%zu.o", build->folder, build->objects->count);
    VECTOR_PUSH(build->objects, path);
    while (build->running >= build->options->jobs) wait_for_one(build);
    pid_t child = in_parallel ? fork() : -1;
    if (child == 0) _exit(!write_object(build->module, optimizes, path));
    if (child > 0)
        build->running++;
    else
        build->has_failed |= !write_object(build->module, optimizes, path);
    module_dispose(build->module);
    build->module = NULL;
    build->operation_count = 0;
}

bool codegen_objects(const Program *program, const CodegenOptions *options, const char *folder, Paths *objects) {
    Build build = {options, symbols_new(program), folder, .objects = objects};
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        if (fast_form(*routine) == FAST_NONE) continue;
        fast_define(current_module(&build), program, *routine);
        if ((build.operation_count += (*routine)->ops.count) > OPERATIONS_PER_FAST_MODULE)
            finish_module(&build, true, true);
    }
    finish_module(&build, true, true);
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        generic_define(current_module(&build), *routine);
        if ((build.operation_count += (*routine)->ops.count) > OPERATIONS_PER_GENERIC_MODULE)
            finish_module(&build, false, true);
    }
    data_define_all(current_module(&build));
    finish_module(&build, false, false);
    while (build.running) wait_for_one(&build);
    return !build.has_failed;
}

Text codegen_single(const Program *program, const CodegenOptions *options, OutputKind kind) {
    Module *module = module_new(options, symbols_new(program));
    bool has_fast_version = false;
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        if (fast_form(*routine) != FAST_NONE) fast_define(module, program, *routine);
        has_fast_version |= fast_form(*routine) != FAST_NONE;
    }
    PROGRAM_FOR_EACH_ROUTINE(routine, program) generic_define(module, *routine);
    data_define_all(module);
    Text output = machine_emit(module, has_fast_version, kind);
    module_dispose(module);
    return output;
}
