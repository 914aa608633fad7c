#include "driver/pack.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "codegen/cache.h"
#include "driver/report.h"

#define SIGNATURE "tusk target pack "
#define FORMAT_VERSION "1"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-._/"

enum { SIZE_LIMIT = 1 << 30, COMPRESSION_LEVEL = 9 };

// Writing.

static bool append_files(TextBuffer *files, Text folder, Text prefix) {
    Paths names = folder_list(folder);
    VECTOR_FOR_EACH(name, &names) {
        Text path = path_join(folder, *name);
        if (path_is_folder(path)) {
            if (!append_files(files, path, text_format("%s%s/", prefix.bytes, name->bytes))) return false;
            continue;
        }
        Text contents = file_read(path);
        if (!contents.bytes) return report_cannot("read", path.bytes);
        text_append_format(files, "%zu %s%s\n", contents.length, prefix.bytes, name->bytes);
        text_append(files, contents);
    }
    return true;
}

static bool append_compressed(TextBuffer *output, Text input) {
    size_t room = ZSTD_compressBound(input.length);
    char *bytes = malloc(room);
    if (!bytes) return report_cannot("hold", "the pack");
    size_t length = ZSTD_compress(bytes, room, input.bytes, input.length, COMPRESSION_LEVEL);
    if (!ZSTD_isError(length)) text_append_bytes(output, bytes, length);
    free(bytes);
    return !ZSTD_isError(length) || report_failure("cannot compress the pack: %s", ZSTD_getErrorName(length));
}

bool pack_write(Text path, Pack pack, Text folder) {
    TextBuffer files = {0}, checked = {0};
    text_append_format(&checked, "%s\n%s\n%s\n", pack.triple.bytes, pack.tusk_version.bytes,
                       pack.runtime_version.bytes);
    if (!append_files(&files, folder, text_of("")) || !append_compressed(&checked, text_finish(&files))) return false;
    Text rest = text_finish(&checked),
         heading = text_format(SIGNATURE FORMAT_VERSION "\n%s\n", hash_contents(rest).bytes);
    return file_write_atomically(path, text_concat(heading, rest), 0666) || report_cannot("write", path.bytes);
}

// Reading.

static bool refuse_damaged(Text path) {
    return report_failure("the pack %s is damaged. Download or make it again", path.bytes);
}

static void skip(Text *text, size_t length) { *text = (Text){text->bytes + length, text->length - length}; }

// Empty if there is no short line.
static Text take_line(Text *text) {
    enum { LONGEST_LINE = 256 };
    const char *end = memchr(text->bytes, '\n', text->length < LONGEST_LINE ? text->length : LONGEST_LINE);
    if (!end) return text_of("");
    Text line = text_copy(text->bytes, (size_t)(end - text->bytes));
    skip(text, line.length + 1);
    return line;
}

bool pack_read(Text path, Pack *pack) {
    if (!path_real(path).bytes) return report_cannot("read", path.bytes);
    Text rest = path_is_file(path) ? file_read_at_most(path, SIZE_LIMIT) : text_of("");
    if (!rest.bytes) return report_cannot("read", path.bytes);
    Text heading = take_line(&rest);
    if (!text_starts_with(heading, SIGNATURE)) return report_failure("%s is not a target pack", path.bytes);
    const char *format = heading.bytes + strlen(SIGNATURE);
    if (!*format || format[strspn(format, "0123456789")]) return refuse_damaged(path);
    if (strcmp(format, FORMAT_VERSION) != 0)
        return report_failure("the pack %s is of another version of tusk: it has format %s, not " FORMAT_VERSION,
                              path.bytes, format);
    Text checksum = take_line(&rest);
    if (!text_equal(checksum, hash_contents(rest))) return refuse_damaged(path);
    pack->triple = take_line(&rest);
    pack->tusk_version = take_line(&rest);
    pack->runtime_version = take_line(&rest);
    pack->body = rest;
    return true;
}

static bool stays_inside(const char *name) {
    return *name && !name[strspn(name, NAME_CHARACTERS)] && *name != '/' && !strstr(name, "..");
}

typedef struct Member {
    Text name, contents;  // `contents` is not followed by a NUL
} Member;

typedef VECTOR(Member) Members;

static bool list_members(Text rest, Members *members) {
    while (rest.length) {
        char *name;
        size_t size = strtoull(take_line(&rest).bytes, &name, 10);
        if (*name++ != ' ' || !stays_inside(name) || size > rest.length) return false;
        VECTOR_PUSH(members, (Member){text_copy(name, strlen(name)), {rest.bytes, size}});
        skip(&rest, size);
    }
    return true;
}

static bool write_members(const Members *members, Text folder) {
    VECTOR_FOR_EACH(member, members) {
        Text path = path_join(folder, member->name);
        if (!folder_create(path_folder(path)) || !file_write(path, member->contents))
            return report_cannot("write", path.bytes);
    }
    return true;
}

bool pack_extract(Text path, const Pack *pack, Text folder) {
    unsigned long long size = ZSTD_getFrameContentSize(pack->body.bytes, pack->body.length);
    if (!size || size > SIZE_LIMIT) return refuse_damaged(path);
    char *bytes = malloc(size);
    if (!bytes) return report_cannot("hold", path.bytes);
    Members members = {0};
    bool is_whole = ZSTD_decompress(bytes, size, pack->body.bytes, pack->body.length) == size &&
                    list_members((Text){bytes, size}, &members);
    bool is_extracted = is_whole ? write_members(&members, folder) : refuse_damaged(path);
    free(bytes);
    return is_extracted;
}
