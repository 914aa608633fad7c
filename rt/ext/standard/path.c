// rt/ext/standard/path.c: taking paths apart, without looking at the disk.
#include <limits.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/path.h"
#include "rt/platform/search.h"
#include "standard_stubs.h"

static size_t without_slashes(const char *path, size_t end) {
    while (end && path_is_slash(path[end - 1])) end--;
    return end && end == path_drive_length(path) ? end - 1 : end;  // as in PHP, the name of "C:\" is "C"
}

static size_t start_of_name(const char *path, size_t end) {
    const char *slash = path_last_slash(path, end);
    return slash ? (size_t)(slash + 1 - path) : end > path_drive_length(path) ? path_drive_length(path) : 0;
}

String *php_basename(String *path, String *suffix) {
    size_t end = without_slashes(path->bytes, path->length), start = start_of_name(path->bytes, end);
    if (suffix->length < end - start && !memcmp(path->bytes + end - suffix->length, suffix->bytes, suffix->length))
        end -= suffix->length;
    return string_slice(path, start, end - start);
}

String *php_dirname(String *path, int64_t levels) {
    if (levels < 1) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 1");
        return NULL;
    }
    size_t end = path->length, drive = path_drive_length(path->bytes);
    for (; end && levels; levels--) {
        end = path_parent_length(path->bytes, end);
        if (end <= drive)
            return drive == path->length ? string_retain(path) : string_format("%.*s.", (int)drive, path->bytes);
        if (end == drive + 1 && path_is_slash(path->bytes[drive]))
            return string_format("%.*s" PATH_SLASH, (int)drive, path->bytes);
    }
    return string_slice(path, 0, end);
}

static void add_part(Array *parts, String *name, OWNED String *part) {
    array_set(parts, key_name(name), value_string(part));
}

Value php_pathinfo(String *path, int64_t flags) {
    Array *parts = array_new_hashed(4);
    String *name = php_basename(path, LITERAL(""));
    const char *dot = memrchr(name->bytes, '.', name->length);
    if ((flags & CONSTANT_PATHINFO_DIRNAME) && path->bytes[0]) {
        String *folder = php_dirname(path, 1);
        add_part(parts, LITERAL("dirname"), string_slice(folder, 0, strlen(folder->bytes)));
        string_release(folder);
    }
    if (flags & CONSTANT_PATHINFO_BASENAME) add_part(parts, LITERAL("basename"), string_retain(name));
    if ((flags & CONSTANT_PATHINFO_EXTENSION) && dot)
        add_part(parts, LITERAL("extension"), string_between(dot + 1, string_end(name)));
    if (flags & CONSTANT_PATHINFO_FILENAME)
        add_part(parts, LITERAL("filename"), string_between(name->bytes, dot ? dot : string_end(name)));
    string_release(name);
    if (flags == CONSTANT_PATHINFO_ALL) return value_array(parts);
    Value first = array_count(parts) ? value_retain(*array_slot_at(parts, 0)) : value_string(string_empty());
    array_release(parts);
    return first;
}

static bool matches_in_locale(const String *pattern, const String *filename, int flags) {
    locale_t previous = uselocale(locale_handle());
    bool matches = platform_name_matches(pattern->bytes, filename->bytes, flags);
    uselocale(previous);
    return matches;
}

bool php_fnmatch(String *pattern, String *filename, int64_t flags) {
    if (filename->length < PATH_MAX && pattern->length < PATH_MAX)
        return matches_in_locale(pattern, filename, (int)flags);
    builtin_warning("%s exceeds the maximum allowed length of %d characters",
                    filename->length < PATH_MAX ? "Pattern" : "Filename", PATH_MAX);
    return false;
}
