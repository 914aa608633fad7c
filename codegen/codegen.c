// codegen/codegen.c: divides the program into modules. Fast versions are optimised in child processes, while this one
// goes on to the generic versions and the data, which need to know where the fast versions exit and what they refer to.
//
// A module's machine code is cached under a hash of its LLVM form, which covers every fact that it was built on. So
// that an edit changes few modules, where one ends and what things are called depend only on what is near.
#include "codegen/codegen.h"

#include <errno.h>
#include <llvm-c/ErrorHandling.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "codegen/cache.h"
#include "codegen/emit/emit.h"
#include "codegen/generic/generic.h"
#include "codegen/image/data.h"
#include "codegen/llvm/machine.h"
#include "sema/infer/plan.h"

// An edit recompiles whole modules, so each is about half a second of work. What a fast version inlines is copied in.
enum { OPERATIONS_PER_FAST_MODULE = 500, OPERATIONS_PER_GENERIC_MODULE = 10000 };
// What compiling costs for each operation, roughly, for showing progress.
enum { FAST_COST = 40, GENERIC_COST = 1 };

// The linker runs all of LLVM's passes, some of which take minutes over one long function.
enum { LARGEST_FOR_LINKER = 400 };

typedef struct Build {
    const CodegenOptions *options;
    Symbols *symbols;
    Objects *objects;
    Module *module;
    size_t operation_count;  // in `module`
    size_t largest_routine;  // likewise
    bool is_large;
    bool is_favoured;  // what is being built
    size_t cost_done, cost_total;
    VECTOR(pid_t) children;
    bool has_failed;
} Build;

// Only an ELF file can hold both the runtime's machine code and its bitcode.
static bool links_bitcode(const CodegenOptions *options) {
    return options->optimizes_at_link_time && !options->is_for_windows;
}

static OutputKind kind_of_output(const Build *build, bool optimizes) {
    bool suits_linker =
        links_bitcode(build->options) && build->is_favoured && build->largest_routine <= LARGEST_FOR_LINKER;
    return optimizes && suits_linker ? OUTPUT_BITCODE : OUTPUT_OBJECT;
}

// NULL bytes if the program is too small to be worth the cache.
static Text key_of(const Build *build, Module *module, bool optimizes) {
    const CodegenOptions *options = build->options;
    if (!build->is_large) return (Text){0};
    return cache_key(
        text_format("%s %s %d %d", options->cpu, options->features, optimizes, kind_of_output(build, optimizes)),
        machine_fingerprint(module));
}

static bool write_descriptor(int descriptor, Text object) {
    if (file_write_descriptor(descriptor, object)) return true;
    fprintf(stderr, "tusk: cannot write an object file: %s\n", strerror(errno));
    return false;
}

static bool write_object(const Build *build, Module *module, bool optimizes, Text key, int descriptor) {
    Text object = machine_emit(module, optimizes, kind_of_output(build, optimizes));
    if (object.bytes && key.bytes) cache_put(key, object);
    return object.bytes && write_descriptor(descriptor, object);
}

// The process may also have children that it was started with.
static void wait_for_one(Build *build) {
    int status = 0;
    pid_t child = wait(&status);
    for (size_t i = 0; i < build->children.count; i++) {
        if (child >= 0 && build->children.items[i] != child) continue;
        build->children.items[i] = VECTOR_POP(&build->children);
        build->has_failed |= child < 0 || status != 0;
        if (WIFSIGNALED(status))
            fprintf(stderr, "tusk: the code generator was stopped: %s\n", strsignal(WTERMSIG(status)));
        return;
    }
}

static int new_object(Build *build) {
    struct rlimit limit;
    int descriptor = memfd_create("object", 0);
    if (descriptor < 0 && getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        descriptor = memfd_create("object", 0);
    VECTOR_PUSH(&build->objects->descriptors, descriptor);
    return descriptor;
}

static void start_compiling(Build *build, Module *module, bool optimizes, Text key) {
    int descriptor = new_object(build);
    pid_t child = build->is_large || optimizes ? process_fork() : -1;
    if (child == 0) {
        crash_note((Text){0});
        LLVMEnablePrettyStackTrace();  // only LLVM knows which function it has reached
        _exit(!write_object(build, module, optimizes, key, descriptor));
    }
    if (child > 0)
        VECTOR_PUSH(&build->children, child);
    else
        build->has_failed |= !write_object(build, module, optimizes, key, descriptor);
}

// The cache is asked here, since a fork costs more than a hash does.
static void submit(Build *build, Module *module, bool optimizes, size_t cost) {
    build->objects->has_bitcode |= optimizes && links_bitcode(build->options);
    Text key = key_of(build, module, optimizes), cached = key.bytes ? cache_get(key) : (Text){0};
    while (!cached.bytes && build->children.count >= (size_t)build->options->jobs) wait_for_one(build);
    build->options->report_progress(build->cost_done, build->cost_total);
    build->cost_done += cost;
    if (build->has_failed) return;
    if (cached.bytes)
        build->has_failed = !write_descriptor(new_object(build), cached);
    else
        start_compiling(build, module, optimizes, key);
}

static Module *module_for(Build *build, const Routine *routine, size_t operation_count) {
    if (!build->module) build->module = module_new(build->options, build->symbols);
    build->module->routine = routine;
    note_work_on(routine);
    build->operation_count += operation_count;
    if (routine->ops.count > build->largest_routine) build->largest_routine = routine->ops.count;
    return build->module;
}

static void finish_module(Build *build, bool optimizes) {
    if (!build->module) return;
    submit(build, build->module, optimizes, build->operation_count * (optimizes ? FAST_COST : GENERIC_COST));
    module_dispose(build->module);
    build->module = NULL;
    build->operation_count = build->largest_routine = 0;
}

// Modules end only after one name in sixteen, so a few more operations rarely move the end.
static bool ends_module(size_t operation_count, size_t limit, Text name) {
    return operation_count > 2 * limit || (operation_count > limit && hash_contents(name).bytes[0] == '0');
}

static bool is_full(const Build *build, size_t limit) {
    return ends_module(build->operation_count, limit, routine_name(build->module->routine));
}

static void define_fast(Build *build, const Program *program, bool is_favoured) {
    build->is_favoured = is_favoured;
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        if (fast_form(*routine) == FAST_NONE || (*routine)->plan->is_favoured != is_favoured) continue;
        fast_define(module_for(build, *routine, (*routine)->ops.count), program, *routine);
        if (is_full(build, OPERATIONS_PER_FAST_MODULE)) finish_module(build, true);
    }
    finish_module(build, true);
}

static void define_generic(Build *build, const Routine *routine) {
    Division division = divide_routine(routine, build->options);
    for (uint32_t part = 0; part < division.part_count; part++) {
        generic_define(module_for(build, routine, division.part_size), &division, part);
        if (build->is_large && is_full(build, OPERATIONS_PER_GENERIC_MODULE)) finish_module(build, false);
    }
}

static void write_data(Build *build) {
    crash_note((Text){0});
    build->has_failed |= !write_descriptor(new_object(build), data_object(build->symbols, build->options));
}

bool codegen_objects(const Program *program, const CodegenOptions *options, Objects *objects) {
    Build build = {options, symbols_new(program, options), .objects = objects};
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        build.cost_total += (*routine)->ops.count * (GENERIC_COST + (fast_form(*routine) ? FAST_COST : 0));
    }
    build.is_large = objects->has_used_cache = build.cost_total > OPERATIONS_PER_GENERIC_MODULE;
    define_fast(&build, program, true);
    define_fast(&build, program, false);
    PROGRAM_FOR_EACH_ROUTINE(routine, program) define_generic(&build, *routine);
    finish_module(&build, false);
    write_data(&build);
    while (build.children.count) wait_for_one(&build);
    return !build.has_failed;
}

Text codegen_single(const Program *program, const CodegenOptions *options, OutputKind kind) {
    Build build = {options, .module = module_new(options, symbols_new(program, options))};
    bool has_fast_version = false;
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        if (fast_form(*routine) != FAST_NONE)
            fast_define(module_for(&build, *routine, (*routine)->ops.count), program, *routine);
        has_fast_version |= fast_form(*routine) != FAST_NONE;
    }
    PROGRAM_FOR_EACH_ROUTINE(routine, program) define_generic(&build, *routine);
    data_define_in(build.module);
    Text output = machine_emit(build.module, has_fast_version, kind);
    module_dispose(build.module);
    return output;
}

void codegen_print_ssa(FILE *stream, const Program *program, const CodegenOptions *options) {
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        if (fast_form(*routine) != FAST_NONE) fast_print(stream, program, *routine, options);
    }
}
