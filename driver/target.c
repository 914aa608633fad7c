#include "driver/target.h"

#include <elf.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "codegen/cache.h"
#include "driver/configuration.h"
#include "driver/pack.h"
#include "driver/powerpc.h"
#include "driver/report.h"
#include "rt/core/library/adaptor.h"

// The processor and features are those that the runtime is compiled for: LLVM inlines only where they agree.
typedef struct Target {
    const char *triple, *debian_name, *cpu, *features;
    ElfNumbers elf;
    bool is_big_endian, is_windows;
    const char *lacks;  // the folders of the extensions that its system cannot have, separated by spaces; or NULL
} Target;

static const Target targets[] = {
    {"x86_64-linux-gnu", "amd64", "x86-64", "", {EM_X86_64, R_X86_64_64, 0}, .is_big_endian = false},
    {"aarch64-linux-gnu",
     "arm64",
     "generic",
     "+v8a,+neon,+outline-atomics",
     {EM_AARCH64, R_AARCH64_ABS64, 0},
     .is_big_endian = false},
    {"powerpc64le-linux-gnu", "ppc64el", "ppc64le", "", {EM_PPC64, R_PPC64_ADDR64, 0}, .is_big_endian = false},
    {"riscv64-linux-gnu",
     "riscv64",
     "generic-rv64",
     "+64bit,+a,+c,+d,+f,+m,+relax,+zicsr,+zifencei,+zmmul",
     {EM_RISCV, R_RISCV_64, EF_RISCV_RVC | EF_RISCV_FLOAT_ABI_DOUBLE},
     .is_big_endian = false},
    {"s390x-linux-gnu", "s390x", "z196", "", {EM_S390, R_390_64, 0}, .is_big_endian = true},
    {"x86_64-windows-gnu", "amd64", "x86-64", "", .is_windows = true,
     .lacks = "pcntl posix readline shmop sockets sysvmsg sysvsem sysvshm web"},
};

#define FOR_EACH_TARGET(target) for (const Target *target = targets; target < targets + COUNT_OF(targets); target++)

static bool is_host(const Target *target) { return strcmp(target->triple, HOST_TRIPLE) == 0; }

static const Target *target_find(const char *triple) {
    FOR_EACH_TARGET(target) {
        if (strcmp(triple, target->triple) == 0) return target;
    }
    return NULL;
}

// NULL after printing the names that there are.
static const Target *target_named(const char *triple) {
    if (target_find(triple)) return target_find(triple);
    TextBuffer choices = {0};
    FOR_EACH_TARGET(target) {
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
    codegen->is_for_windows = target->is_windows;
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

static Text runtime_of(const Target *target) {
    return is_host(target) ? host_runtime() : path_join(folder_of(target), text_of("runtime"));
}

static Text version_path_in(Text runtime) { return path_join(runtime, text_of("version")); }

typedef enum Readiness { TARGET_ABSENT, TARGET_OUTDATED, TARGET_READY } Readiness;

static Readiness readiness_of(const Target *target) {
    if (is_host(target)) return TARGET_READY;
    Text version = file_read(version_path_in(runtime_of(target)));
    if (!version.bytes) return TARGET_ABSENT;
    bool has_libraries = path_is_folder(path_join(runtime_of(target), text_of("system")));
    return has_libraries && text_equal(version, runtime_version()) ? TARGET_READY : TARGET_OUTDATED;
}

static const char *pack_name(const Target *target) {
    return text_format("tusk-%s-%s.pack", TUSK_VERSION, target->triple).bytes;
}

static bool is_ready(const Target *target) {
    Readiness readiness = readiness_of(target);
    return readiness == TARGET_READY ||
           report_failure(
               "the target %s %s. Install its pack, or build it:\n  tusk target add %s\n  tusk target add %s",
               target->triple, readiness == TARGET_ABSENT ? "is not installed" : "was built by another version of tusk",
               pack_name(target), target->triple);
}

bool target_find_toolchain(const Options *options, Toolchain *toolchain) {
    const Target *target = target_named(options->codegen.triple);
    *toolchain = (Toolchain){runtime_of(target)};
    return path_is_folder(host_runtime()) ? is_ready(target)
                                          : report_cannot("find tusk's runtime in", host_runtime().bytes);
}

// Extensions.

static bool has_word(const char *words, const char *word) {
    return words && strstr(text_format(" %s ", words).bytes, text_format(" %s ", word).bytes);
}

static bool lacks(const Target *target, const ExtensionTraits *traits) {
    return has_word(target->lacks, traits->folder) || (traits->is_for_windows && !target->is_windows);
}

bool target_is_windows(const char *triple) { return triple && target_find(triple) && target_find(triple)->is_windows; }

void target_note_extensions(Options *options) {
    const Target *target = options->target ? target_find(options->target) : NULL;
    options->program.target = options->target;
    options->program.is_for_windows = target_is_windows(options->target);
    options->program.lacked_extensions = (Map){0};
    if (!target) return;
    Text runtime = runtime_of(target);
    bool is_installed = path_is_file(path_join(runtime, text_of("libext_core.a")));
    for (size_t i = 0; all_extensions[i]; i++) {
        const char *folder = all_extension_traits[i].folder;
        if (is_installed ? !path_is_file(text_format("%s/libext_%s.a", runtime.bytes, folder))
                         : has_word(target->lacks, folder))
            map_put_pointer(&options->program.lacked_extensions, all_extensions[i], NULL);
    }
}

bool target_has_wanted_extensions(const Options *options) {
    if (options->web.bytes && !target_has_server(&options->program))
        return report_failure("the target %s does not have the web server, which --web needs", options->target);
    VECTOR_FOR_EACH(name, &options->program.extensions) {
        if (target_lacks_extension(&options->program, *name))
            return report_failure("the target %s does not have the extension %s", options->target, name->bytes);
    }
    return true;
}

typedef VECTOR(const char *) Words;

// A host finds its drivers by what they offer, and so can do without them.
static bool is_driver_of(size_t driver, size_t host) {
    return all_extensions[driver]->offers &&
           has_word(all_extension_traits[driver].needs, all_extension_traits[host].folder);
}

// For add-target: "FOLDER", and then ":NEEDED" for each that it cannot be built without.
static void describe_extensions(Words *words, const Target *target) {
    for (size_t i = 0; all_extensions[i]; i++) {
        const ExtensionTraits *traits = &all_extension_traits[i];
        Text word = text_of(traits->folder);
        for (size_t j = 0; all_extensions[j]; j++)
            if (has_word(traits->needs, all_extension_traits[j].folder) && !is_driver_of(j, i))
                word = text_format("%s:%s", word.bytes, all_extension_traits[j].folder);
        if (!lacks(target, traits)) VECTOR_PUSH(words, word.bytes);
    }
}

// Light extensions call each other freely. None calls those on GMP, which takes as long to build as all else they use.
static bool is_basic(const ExtensionTraits *traits) {
    return !traits->is_heavy && !traits->is_hosted && !has_word("bcmath gmp", traits->folder);
}

// The folders that --only asks for, in a fixed order and separated by commas. NULL bytes after printing a wrong name.
static Text select_extensions(const Target *target, Text list) {
    bool is_named[MOST_EXTENSIONS] = {0};
    char *rest = (char *)text_copy(list.bytes, list.length).bytes;
    for (const char *name; (name = strsep(&rest, ","));) {
        size_t i = 0;
        while (all_extensions[i] && !text_is_caseless(text_of(name), all_extensions[i]->name)) i++;
        if (!all_extensions[i]) return report_failure("tusk has no extension `%s`", name), (Text){0};
        is_named[i] = true;
    }
    TextBuffer folders = {0};
    for (size_t i = 0; all_extensions[i]; i++) {
        const ExtensionTraits *traits = &all_extension_traits[i];
        if (is_named[i] || (is_basic(traits) && !lacks(target, traits)))
            text_append_format(&folders, "%s%s", folders.length ? "," : "", traits->folder);
    }
    return text_finish(&folders);
}

// The command.

static int list_targets(void) {
    static const char *const words[] = {"not installed", "out of date", "installed"};
    FOR_EACH_TARGET(target)
    printf("%-23s %s\n", target->triple, is_host(target) ? "this machine" : words[readiness_of(target)]);
    return 0;
}

static bool report_added(const Target *target) {
    return printf("Added %s. Build for it with --target %s\n", target->triple, target->triple) > 0;
}

static bool write_version(Text runtime, Text version) {
    return file_write(version_path_in(runtime), version) || report_cannot("write", version_path_in(runtime).bytes);
}

// The version is written last, so a target that was left half made counts as absent.
static bool build_target(const Target *target, const Options *options) {
    Text folder = folder_of(target), version = runtime_version();
    Text only = options->only_extensions.bytes ? select_extensions(target, options->only_extensions) : text_of("");
    if (!only.bytes) return false;
    Text earlier = file_read(path_join(runtime_of(target), text_of("only")));  // which a whole target does not have
    if (readiness_of(target) == TARGET_READY && (!earlier.bytes || text_equal(earlier, only)))
        return printf("%s is already installed\n", target->triple) > 0;
    const char *command[] = {path_join(library_folder(), text_of("add-target")).bytes,
                             target->triple,
                             target->debian_name,
                             target->cpu,
                             folder.bytes,
                             text_format("%d", options->codegen.jobs).bytes,
                             only.bytes};
    Words words = {0};
    for (size_t i = 0; i < COUNT_OF(command); i++) VECTOR_PUSH(&words, command[i]);
    describe_extensions(&words, target);
    VECTOR_PUSH(&words, NULL);
    if (!process_run(command[0], words.items, STDOUT_FILENO)) return false;
    if (text_starts_with(text_of(target->triple), "powerpc") &&
        !powerpc_adapt_archives(path_join(runtime_of(target), text_of("system"))))
        return false;
    return write_version(runtime_of(target), version) && report_added(target);
}

static bool is_separate(const Target *target) {
    return !is_host(target) || report_failure("%s is part of tusk", target->triple);
}

// What was there stays until all of the pack is on the disk. The lock is the one that add-target takes.
static bool unpack_target(Text path, const Pack *pack, const Target *target) {
    Text folder = folder_of(target), fresh = path_join(folder, text_of("work")), runtime = runtime_of(target);
    int lock = folder_create(folder) ? open(folder.bytes, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0 || access(folder.bytes, W_OK) != 0)
        return report_failure("cannot write in %s; set XDG_DATA_HOME to a folder of yours", folder.bytes);
    flock(lock, LOCK_EX);
    folder_remove(fresh);
    bool is_added = pack_extract(path, pack, fresh) && write_version(fresh, pack->runtime_version) &&
                    ((folder_remove(runtime) && rename(fresh.bytes, runtime.bytes) == 0) ||
                     report_cannot("replace", runtime.bytes));
    folder_remove(fresh);
    close(lock);
    return is_added;
}

static bool install_pack(Text path) {
    Pack pack;
    if (!pack_read(path, &pack)) return false;
    if (!text_equal(pack.runtime_version, runtime_version()))
        return report_failure("the pack %s is of another version of tusk: %s (runtime %.8s), not %s (runtime %.8s)",
                              path.bytes, pack.tusk_version.bytes, pack.runtime_version.bytes, TUSK_VERSION,
                              runtime_version().bytes);
    const Target *target = target_named(pack.triple.bytes);
    return target && is_separate(target) && unpack_target(path, &pack, target) && report_added(target);
}

static bool make_pack(const Target *target) {
    Pack pack = {text_of(target->triple), text_of(TUSK_VERSION), .runtime_version = runtime_version()};
    return is_separate(target) && is_ready(target) &&
           pack_write(text_of(pack_name(target)), pack, runtime_of(target)) &&
           printf("Made %s\n", pack_name(target)) > 0;
}

static bool remove_target(const Target *target) {
    return is_separate(target) &&
           (folder_remove(folder_of(target)) || report_cannot("remove", folder_of(target).bytes));
}

// No triple has a dot or a slash.
static bool names_pack(const char *word) {
    return !target_find(word) && (strpbrk(word, "./") || path_is_file(text_of(word)));
}

static bool act(Text action, const char *subject, const Options *options) {
    if (text_is(action, "add") && names_pack(subject)) return install_pack(text_of(subject));
    const Target *target = target_named(subject);
    if (!target) return false;
    if (text_is(action, "add")) return build_target(target, options);
    return text_is(action, "pack") ? make_pack(target) : remove_target(target);
}

int command_target(const Options *options) {
    char **words = options->operands;
    Text action = text_of(words ? words[0] : "");
    if (text_is(action, "list") && !words[1]) return list_targets();
    bool is_known = text_is(action, "add") || text_is(action, "pack") || text_is(action, "remove");
    if (!is_known || !words[1] || (words[2] && words[2][0] != '-')) {
        misuse("expected `tusk target` and one of `list`, `add FILE`, `add TRIPLE`, `pack TRIPLE` and `remove TRIPLE`");
        return STATUS_MISUSED;
    }
    if (options->only_extensions.bytes && (!text_is(action, "add") || names_pack(words[1]))) {
        misuse("--only goes with `tusk target add TRIPLE`");
        return STATUS_MISUSED;
    }
    signal(SIGXFSZ, SIG_IGN);  // so that a write past the limit fails like any other
    return act(action, words[1], options) ? 0 : STATUS_FAILED;
}
