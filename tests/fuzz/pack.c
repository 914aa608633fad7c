// tests/fuzz/pack.c: takes any bytes as a target pack, and then as the body and as the files of one whose checksum is
// right. Nothing is extracted: the linker sends those calls here, where their paths are checked.
#include "driver/pack.h"

#include <zstd.h>

#include "base/memory.h"
#include "codegen/cache.h"
#include "driver/report.h"
#include "rt/core/files/path.h"
#include "tests/fuzz/harness.h"

#define TARGET_FOLDER "/target"

bool report_failure(UNUSED const char *format, ...) { return false; }
bool report_cannot(UNUSED const char *action, UNUSED const char *subject) { return false; }

static bool check_path(Text path) {
    char normal[PATH_MAX];
    assert(strlen(path.bytes) == path.length);
    bool fits = path_format(normal, "%s", path.bytes) && path_normalize(normal);
    assert(!fits || path_after(normal, TARGET_FOLDER));
    return fits;
}

bool check_folder(Text path) FUZZ_IN_PLACE_OF(folder_create);
bool check_folder(Text path) { return check_path(path); }

bool check_file(Text path, Text contents) FUZZ_IN_PLACE_OF(file_write);
bool check_file(Text path, Text contents) {
    hash_contents(contents);  // to touch all of them
    return check_path(path);
}

bool write_really(Text path, Text contents) FUZZ_THE_REAL(file_write);

static void install(Text contents) {
    Text path = path_join(text_of(fuzz_folder()), text_of("pack"));
    Pack pack;
    bool is_written = write_really(path, contents);
    assert(is_written);
    if (pack_read(path, &pack)) pack_extract(path, &pack, text_of(TARGET_FOLDER));
}

static Text with_heading(Text rest) {
    return text_concat(text_format("tusk target pack 1\n%s\n", hash_contents(rest).bytes), rest);
}

int LLVMFuzzerInitialize(UNUSED int *count, UNUSED char ***arguments) {
    memory_start(COMPILER_COLLECTION_PERIOD);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    size_t room = ZSTD_compressBound(length);
    char *compressed = NEW_ARRAY(char, room + 1);
    Text body = {compressed, ZSTD_compress(compressed, room, bytes, length, 1)};
    install(text_copy(bytes, length));
    install(with_heading(text_copy(bytes, length)));
    install(with_heading(text_concat(text_of("s390x-linux-gnu\n1.0\nruntime\n"), body)));
    return 0;
}
