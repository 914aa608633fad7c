// driver/link.c: the objects and the executable are files in memory, so a build that is stopped leaves nothing behind.
#include "driver/link.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "codegen/cache.h"
#include "driver/configuration.h"
#include "driver/elf.h"
#include "driver/linker.h"
#include "driver/pe.h"
#include "driver/report.h"
#include "rt/core/library/adaptor.h"

#define OWN_PATH "/proc/self/exe"

typedef VECTOR(const char *) Words;

static void add_words(Words *words, const char *prefix, const char *const *list) {
    for (; *list; list++) VECTOR_PUSH(words, text_format("%s%s", prefix, *list).bytes);
}

#define ADD(words, prefix, ...) add_words(words, prefix, (const char *[]){__VA_ARGS__, NULL})

static Text descriptor_path(int descriptor) { return text_format("/proc/self/fd/%d", descriptor); }

static const struct {
    const char *folder, *archives[MOST_EXTENSION_ARCHIVES + 1];
} extensions[] = {EXTENSION_ARCHIVES};

Text link_users_of(const Program *program, Text archive) {
    TextBuffer users = {0};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        for (const char *const *name = extensions[i].archives; program->links_extension[i] && *name; name++)
            if (text_is(archive, *name))
                text_append_format(&users, "%s%s", users.length ? ", " : "", extensions[i].folder);
    return text_finish(&users);
}

// The linker reads every archive that it is given, so those of extensions that stay out are not named.
static void add_archives(Words *words, const Program *program, const char *prefix) {
    static const char *const common[] = {COMMON_ARCHIVES}, *const server[] = {SERVER_ARCHIVES};
    Map names = {0};
    for (size_t i = 0; i < COUNT_OF(common); i++) map_put(&names, text_of(common[i]), NULL);
    for (size_t i = 0; program_serves(program) && i < COUNT_OF(server); i++) map_put(&names, text_of(server[i]), NULL);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        assert(strcmp(extensions[i].folder, all_extension_traits[i].folder) == 0);
        for (const char *const *name = extensions[i].archives; program->links_extension[i] && *name; name++)
            map_put(&names, text_of(*name), NULL);
    }
    MAP_FOR_EACH(entry, &names) ADD(words, prefix, text_format("lib%s.a", entry->key.bytes).bytes);
}

// See libraries/pack_icu.py.
static void add_languages(Words *words, const Program *program, const char *option) {
    const Paths *languages = &program->options->languages;
    if (!link_users_of(program, text_of("icui18n")).length) return;
    ADD(words, option, languages->count ? "icu_shared_items" : "icu_every_language");
    VECTOR_FOR_EACH(language, languages) ADD(words, option, text_format("icu_language_%s", language->bytes).bytes);
}

static void add_inputs(Words *words, const Program *program, const Objects *objects) {
    VECTOR_FOR_EACH(object, &objects->descriptors) ADD(words, "", descriptor_path(*object).bytes);
    add_languages(words, program, "-u");
    add_archives(words, program, "-l:");
    ADD(words, "-l", C_LIBRARIES);
}

static void add_windows_command(Words *words, const Program *program, const Objects *objects,
                                const Toolchain *toolchain, const CodegenOptions *options, const char *map_path) {
    Text system = path_join(toolchain->runtime, text_of("system"));
    ADD(words, "", WINDOWS_LINKER_NAME);
    ADD(words, "-", "lldmingw", "lldignoreenv", "machine:x64", "subsystem:console", "entry:mainCRTStartup", "out:-",
        "opt:ref", "timestamp:0", "alternatename:__image_base__=__ImageBase", "exclude-all-symbols", "noimplib",
        "threads:1");
    ADD(words, "-opt:", options->optimizes_at_link_time ? "safeicf" : "noicf");
    if (options->has_debug_info) ADD(words, "-debug:", "dwarf");
    if (map_path) ADD(words, "-map:", map_path);
    ADD(words, "-libpath:", toolchain->runtime.bytes, system.bytes);
    ADD(words, "", "crt2u.o", "crtbegin.o");
    VECTOR_FOR_EACH(object, &objects->descriptors) ADD(words, "", descriptor_path(*object).bytes);
    add_languages(words, program, "-include:");
    add_archives(words, program, "");
    static const char *const libraries[] = {"mingw32",  "gcc",      "gcc_eh", "moldname", "mingwex",  "msvcrt",
                                            "kernel32", "advapi32", "bcrypt", "crypt32",  "iphlpapi", "ntdll",
                                            "secur32",  "shell32",  "user32", "ws2_32"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) ADD(words, "", text_format("lib%s.a", libraries[i]).bytes);
    ADD(words, "", "crtend.o");
}

#ifdef TUSK_SANITIZE
#define LINKER_PATH C_COMPILER
#define MAP_FLAG "-Wl,-Map="

// The sanitizers need a dynamic executable, and clang knows their libraries. Their options come with memory_start.
static void add_command(Words *words, const Program *program, const Objects *objects, const Toolchain *toolchain,
                        UNUSED const CodegenOptions *options) {
    ADD(words, "", C_COMPILER, "-fsanitize=address,undefined", "-no-pie", "-Wl,--gc-sections,-umemory_start", "-o",
        "-");
    ADD(words, "-Wl,", "--wrap=__asan_handle_no_return");
    ADD(words, "-fuse-ld=", "lld-19");
    ADD(words, "-L", toolchain->runtime.bytes);
    add_inputs(words, program, objects);
}
#else
#define LINKER_PATH OWN_PATH
#define MAP_FLAG "-Map="

static void add_optimizations(Words *words, const Objects *objects, const CodegenOptions *options) {
    if (!options->optimizes_at_link_time) {
        ADD(words, "", text_format("--threads=%d", objects->has_used_cache ? options->jobs : 1).bytes, "-O0");
        return;
    }
    ADD(words, "--", "icf=safe", text_format("threads=%d", options->jobs).bytes);
    if (!options->has_debug_info) ADD(words, "--", "strip-all");
    if (!objects->has_bitcode) return;
    ADD(words, "--", "fat-lto-objects", "lto-O2");
    Text cache = cache_open_for_linker();
    if (cache.bytes) ADD(words, "--thinlto-cache-dir=", cache.bytes);
}

static void add_command(Words *words, const Program *program, const Objects *objects, const Toolchain *toolchain,
                        const CodegenOptions *options) {
    ADD(words, "", LINKER_NAME, "-static", "--gc-sections", "-o", "-");
    ADD(words, "--", "discard-locals");  // RISC-V's objects keep every label, which would double an executable
    add_optimizations(words, objects, options);
    ADD(words, "-L", toolchain->runtime.bytes, path_join(toolchain->runtime, text_of("system")).bytes);
    ADD(words, "-l:", START_OBJECTS);
    add_inputs(words, program, objects);
    ADD(words, "-l:", END_OBJECTS);
}
#endif

Text link_executable(const Program *program, const Objects *objects, const Toolchain *toolchain,
                     const CodegenOptions *options, const char *map_path) {
    Words words = {0};
    if (options->is_for_windows)
        add_windows_command(&words, program, objects, toolchain, options, map_path);
    else
        add_command(&words, program, objects, toolchain, options);
    if (map_path && !options->is_for_windows) ADD(&words, MAP_FLAG, map_path);
    VECTOR_PUSH(&words, NULL);
    int output = memfd_create("executable", MFD_CLOEXEC);
    bool is_linked = output < 0 ? report_cannot("hold", "the executable")
                                : process_run(options->is_for_windows ? OWN_PATH : LINKER_PATH, words.items, output);
    if (is_linked && objects->has_bitcode) cache_close_for_linker();
    VECTOR_FOR_EACH(object, &objects->descriptors) close(*object);
    Text executable = is_linked ? file_read(descriptor_path(output)) : (Text){0};
    if (is_linked && !executable.bytes) report_cannot("read", "the executable");
    close(output);
    if (!executable.bytes || elf_is_whole(executable) || pe_is_whole(executable)) return executable;
    report_failure("the linker wrote only part of the executable");
    return (Text){0};
}
