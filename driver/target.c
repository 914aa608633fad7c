#include "driver/target.h"

#include <elf.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "codegen/cache.h"
#include "driver/configuration.h"
#include "driver/powerpc.h"
#include "driver/report.h"

// The processor and features are those that the runtime is compiled for: LLVM inlines only where they agree.
typedef struct Target {
    const char *triple, *debian_name, *cpu, *features;
    ElfNumbers elf;
    bool is_big_endian;
} Target;

static const Target targets[] = {
    {"x86_64-linux-gnu", "amd64", "x86-64", "", {EM_X86_64, R_X86_64_64}, .is_big_endian = false},
    {"aarch64-linux-gnu",
     "arm64",
     "generic",
     "+v8a,+neon,+outline-atomics",
     {EM_AARCH64, R_AARCH64_ABS64},
     .is_big_endian = false},
    {"powerpc64le-linux-gnu", "ppc64el", "ppc64le", "", {EM_PPC64, R_PPC64_ADDR64}, .is_big_endian = false},
    {"s390x-linux-gnu", "s390x", "z196", "", {EM_S390, R_390_64}, .is_big_endian = true},
};

#define FOR_EACH_TARGET(target) for (const Target *target = targets; target < targets + COUNT_OF(targets); target++)

static bool is_host(const Target *target) { return strcmp(target->triple, HOST_TRIPLE) == 0; }

// NULL after printing the names that there are.
static const Target *target_named(const char *triple) {
    TextBuffer choices = {0};
    FOR_EACH_TARGET(target) {
        if (strcmp(triple, target->triple) == 0) return target;
        if (!is_host(target)) text_append_format(&choices, "\n  tusk target add %s", target->triple);
    }
    report_failure(
        "unknown target `%s`. This machine is %s, and `tusk target list` shows the others. To add one, run:%s", triple,
        HOST_TRIPLE, text_finish(&choices).bytes);
    return NULL;
}

bool target_choose(Options *options) {
    const Target *target = target_named(options->target ? options->target : HOST_TRIPLE);
    if (!target) return false;
    CodegenOptions *codegen = &options->codegen;
    const char *cpu = codegen->cpu;
    codegen->triple = target->triple;
    codegen->is_big_endian = target->is_big_endian;
    codegen->elf = target->elf;
    codegen->features = target->features;
    if (!cpu) codegen->cpu = target->cpu;
    if (cpu && strcmp(cpu, "native") == 0 && !is_host(target))
        return report_failure("--cpu native means this machine's processor, which cannot run %s", target->triple);
    return !cpu || codegen_choose_cpu(codegen) || report_failure("%s has no processor `%s`", target->triple, cpu);
}

// Folders.

// The command is at the top of a build folder, and in bin/ once installed.
static Text library_folder(void) {
    Text command = path_real(text_of("/proc/self/exe")),
         folder = command.bytes ? path_folder(command) : text_of("/usr/bin");
    Text beside = path_join(folder, text_of("lib/tusk"));
    return path_is_folder(beside) ? beside : path_join(path_folder(folder), text_of("lib/tusk"));
}

static Text host_runtime(void) { return path_join(library_folder(), text_of(HOST_TRIPLE)); }

static Text describe_host_runtime(Text (*describe)(Text path)) {
    static const char *const libraries[] = {RUNTIME_LIBRARIES};
    Text folder = host_runtime();
    TextBuffer description = {0};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        text_append(&description, describe(text_format("%s/lib%s.a", folder.bytes, libraries[i])));
    return hash_contents(text_finish(&description));
}

static Text hash_of_file(Text path) {
    Text contents = file_read(path);
    return contents.bytes ? hash_contents(contents) : text_of("");
}

Text interpreter_path(void) { return path_join(library_folder(), text_of("php")); }

Text runtime_stamp(void) { return describe_host_runtime(file_stamp); }
// Unlike the stamp, it is the same in every copy of one tusk.
static Text runtime_version(void) { return describe_host_runtime(hash_of_file); }

static Text folder_of(const Target *target) {
    Text folder = folder_of_user("XDG_DATA_HOME", ".local/share");
    return text_format("%s/tusk/%s", folder.bytes ? folder.bytes : "/nonexistent", target->triple);
}

typedef enum Readiness { TARGET_ABSENT, TARGET_OUTDATED, TARGET_READY } Readiness;

static Readiness readiness_of(const Target *target) {
    if (is_host(target)) return TARGET_READY;
    Text version = file_read(path_join(folder_of(target), text_of("runtime/version")));
    return !version.bytes ? TARGET_ABSENT : text_equal(version, runtime_version()) ? TARGET_READY : TARGET_OUTDATED;
}

bool target_find_toolchain(const Options *options, Toolchain *toolchain) {
    const Target *target = target_named(options->codegen.triple);
    *toolchain = (Toolchain){text_of(target->triple), host_runtime(), text_of("")};
    if (!path_is_folder(toolchain->runtime)) return report_cannot("find tusk's runtime in", toolchain->runtime.bytes);
    if (is_host(target)) return true;
    toolchain->runtime = path_join(folder_of(target), text_of("runtime"));
    toolchain->sysroot = path_join(folder_of(target), text_of("sysroot"));
    Readiness readiness = readiness_of(target);
    return readiness == TARGET_READY ||
           report_failure("the target %s %s. Run:\n  tusk target add %s", target->triple,
                          readiness == TARGET_ABSENT ? "is not installed" : "was built by another version of tusk",
                          target->triple);
}

// The command.

static int list_targets(void) {
    static const char *const words[] = {"not installed", "out of date", "installed"};
    FOR_EACH_TARGET(target)
    printf("%-23s %s\n", target->triple, is_host(target) ? "this machine" : words[readiness_of(target)]);
    return 0;
}

// The version is written last, so a target that was left half made counts as absent.
static bool add_target(const Target *target, int jobs) {
    Text folder = folder_of(target), version = runtime_version(),
         version_path = path_join(folder, text_of("runtime/version"));
    if (readiness_of(target) == TARGET_READY) return printf("%s is already installed\n", target->triple) > 0;
    const char *command[] = {path_join(library_folder(), text_of("add-target")).bytes,
                             target->triple,
                             target->debian_name,
                             target->cpu,
                             folder.bytes,
                             text_format("%d", jobs).bytes,
                             NULL};
    if (!process_run(command, STDOUT_FILENO)) return false;
    if (text_starts_with(text_of(target->triple), "powerpc") &&
        !powerpc_adapt_archives(text_format("%s/sysroot/usr/lib/%s", folder.bytes, target->triple)))
        return false;
    if (!file_write(version_path, version)) return report_cannot("write", version_path.bytes);
    return printf("Added %s. Build for it with --target %s\n", target->triple, target->triple) > 0;
}

static bool remove_target(const Target *target) {
    if (is_host(target)) return report_failure("%s is part of tusk", target->triple);
    return folder_remove(folder_of(target)) || report_cannot("remove", folder_of(target).bytes);
}

int command_target(const Options *options) {
    char **words = options->operands;
    Text action = text_of(words ? words[0] : "");
    if (text_is(action, "list") && !words[1]) return list_targets();
    if ((!text_is(action, "add") && !text_is(action, "remove")) || !words[1] || (words[2] && words[2][0] != '-')) {
        misuse("expected `tusk target list`, `tusk target add TRIPLE` or `tusk target remove TRIPLE`");
        return STATUS_MISUSED;
    }
    const Target *target = target_named(words[1]);
    if (!target) return STATUS_FAILED;
    return (text_is(action, "add") ? add_target(target, options->codegen.jobs) : remove_target(target)) ? 0
                                                                                                        : STATUS_FAILED;
}
