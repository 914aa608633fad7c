// rt/ext/standard/stream/temporary.c: temporary files.
#include <stdlib.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/file.h"
#include "rt/platform/path.h"
#include "rt/platform/program.h"
#include "rt/platform/random.h"

#define BLANKS "XXXXXX"

static void choose_directory(void *state) {
    const char *path = ini_text(INI_SYS_TEMP_DIR);
    if (!*path || strcmp(path, "/") == 0) path = platform_temporary_folder();
    size_t length = strlen(path);
    *(String **)state = string_new(path, length - path_is_slash(path[length - 1]));
}

static StateKey directory_key = {.size = sizeof(String *), .start = choose_directory};
String *temporary_directory(void) { return string_retain(*(String **)request_state(&directory_key)); }

int temporary_file_create(const char *directory, const char *prefix, String **path) {
    enum { NOISE_LENGTH = 13 };
    String *folder = *directory ? disk_realpath(directory) : NULL;
    if (!folder) return -1;
    char noise[NOISE_LENGTH] = {0};
    platform_random_bytes(noise, sizeof noise);  // without it, the blanks still make the name unique
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = LOWER_DIGITS[noise[i] & 31];
    String *pattern =
        string_format("%s%s%s%.*s" BLANKS, folder->bytes, path_is_slash(string_end(folder)[-1]) ? "" : PATH_SLASH,
                      prefix, NOISE_LENGTH, noise);
    String *real = disk_system_path(pattern->bytes, false);
    int descriptor = real ? platform_open_unique(real->bytes) : -1;
    if (descriptor >= 0)
        *path = string_format("%.*s%s", (int)(pattern->length - strlen(BLANKS)), pattern->bytes,
                              string_end(real) - strlen(BLANKS));
    string_release(real);
    string_release(pattern);
    string_release(folder);
    return descriptor;
}

Stream *stream_temporary_file(void) {
    String *directory = temporary_directory(), *path;
    int descriptor = temporary_file_create(directory->bytes, "php", &path);
    string_release(directory);
    if (descriptor < 0) return NULL;
    Stream *stream = stream_from_temporary_file(descriptor, path);
    stream->wrapper = &plain_wrapper;
    stream->uri = string_retain(path);
    stream->reads_fully = true;
    return stream;
}
