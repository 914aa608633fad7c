#include "tests/fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/path.h"
#include "rt/core/library/adaptor.h"
#include "rt/platform/program.h"
#include "rt/sapi/cli/console.h"

int LLVMFuzzerRunDriver(int *count, char ***arguments, int (*test)(const char *bytes, size_t length));

Image *fuzz_image(void) {
    static const char *settings[] = {"display_errors=0", "log_errors=0", "memory_limit=-1", "phar.readonly=0",
                                     "phar.require_hash=0"};
    static Image image = {
        .extensions = (const Extension **)all_extensions, .settings = settings, .setting_count = LENGTH_OF(settings)};
    while (all_extensions[image.extension_count]) image.extension_count++;
    return &image;
}

static struct {
    int count;
    char **arguments;
    void (*prepare)(void);
} run;

static void run_fuzzer(void) {
    if (run.prepare) run.prepare();
    LLVMFuzzerRunDriver(&run.count, &run.arguments, LLVMFuzzerTestOneInput);
}

int fuzz_in_request(int count, char **arguments, void (*prepare)(void)) {
    Host host = console_host;
    host.run_script = run_fuzzer;
    run.count = count;
    run.arguments = arguments;
    run.prepare = prepare;
    console = (Console){arguments[0], arguments + 1, arguments[0], .is_file = true};
    process_start(fuzz_image(), &host);
    return request_run(&host);
}

static char folder[PATH_MAX];

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind, UNUSED struct FTW *walk) {
    return remove(path);
}

void fuzz_remove(const char *path) { nftw(path, remove_entry, FUZZ_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS); }

static void remove_folder(void) { fuzz_remove(folder); }

const char *fuzz_folder(void) {
    char pattern[PATH_MAX];
    if (*folder) return folder;
    if (!path_format(pattern, "%s/tusk-fuzz-XXXXXX", platform_temporary_folder()) || !mkdtemp(pattern) ||
        !realpath(pattern, folder) || setenv("TMPDIR", folder, true) != 0 || atexit(remove_folder) != 0) {
        perror("cannot make a folder");
        exit(EXIT_FAILURE);
    }
    return folder;
}

FuzzInput fuzz_take_line(FuzzInput *input) {
    const char *end = memchr(input->bytes, '\n', input->length);
    FuzzInput line = {input->bytes, end ? (size_t)(end - input->bytes) : input->length};
    size_t taken = line.length + (end != NULL);
    *input = (FuzzInput){input->bytes + taken, input->length - taken};
    return line;
}
