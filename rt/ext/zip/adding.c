// rt/ext/zip/adding.c: new entries, from texts, files and patterns.
#include <limits.h>

#include "pcre_stubs.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/zip/archive.h"
#include "standard_stubs.h"

static bool note_added(Object *self, int64_t index) {
    zip_object_of(self)->last_index = index;
    if (index >= 0) zip_error_clear(zip_of(self));
    return index >= 0;
}

static bool add_source(Object *self, const char *name, zip_source_t *source, int64_t flags) {
    int64_t index = source ? zip_file_add(zip_of(self), name, source, (zip_flags_t)flags) : -1;
    if (index < 0) zip_source_free(source);
    return source && note_added(self, index);
}

bool php_ZipArchive__addEmptyDir(Object *self, String *name, int64_t flags) {
    return zip_of(self) && name->length && note_added(self, zip_dir_add(zip_of(self), name->bytes, (zip_flags_t)flags));
}

bool php_ZipArchive__addFromString(Object *self, String *name, String *contents, int64_t flags) {
    return zip_of(self) && add_source(self, name->bytes, zip_source_of_text(zip_of(self), contents), flags);
}

// NULL on failure.
static zip_source_t *source_of(Object *self, const String *path, int64_t start, int64_t length, int64_t flags) {
    if (!zip_of(self) || !basedir_allows(path->bytes)) return NULL;
    String *whole = disk_realpath(path->bytes);
    if (!whole) builtin_warning("No such file or directory");
    zip_source_t *source = whole ? zip_source_of_path(zip_of(self), whole->bytes, start, length,
                                                      flags & CONSTANT_ZipArchive__FL_OPEN_FILE_NOW)
                                 : NULL;
    string_release(whole);
    return source;
}

bool php_ZipArchive__addFile(Object *self, String *path, String *name, int64_t start, int64_t length, int64_t flags) {
    return zip_argument_is_filled(path, 1) &&
           add_source(self, (name->length ? name : path)->bytes, source_of(self, path, start, length, flags),
                      flags & ~CONSTANT_ZipArchive__FL_OPEN_FILE_NOW);
}

bool php_ZipArchive__replaceFile(Object *self, String *path, int64_t index, int64_t start, int64_t length,
                                 int64_t flags) {
    if (zip_argument_is_filled(path, 1) && index < 0)
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    zip_source_t *source = has_thrown() ? NULL : source_of(self, path, start, length, flags);
    zip_flags_t encoding = (zip_flags_t)(flags & ~CONSTANT_ZipArchive__FL_OPEN_FILE_NOW);
    if (!source || zip_file_replace(zip_of(self), (uint64_t)index, source, encoding) != 0) {
        zip_source_free(source);
        return false;
    }
    zip_error_clear(zip_of(self));
    return true;
}

// Many files.

typedef struct AddOptions {
    String *removed_path, *added_path, *password;  // borrowed; may be NULL
    bool removes_all_paths;
    int64_t flags, compression, level, encryption;  // a method is negative if none is given
} AddOptions;

static Value option(const Array *options, const char *name) {
    const Value *found = array_find_c(options, name);
    return found ? value_deref(*found) : VALUE_UNDEFINED;
}

static int64_t lenient_number(const Array *options, const char *name, int64_t usual) {
    Value value = option(options, name);
    if (value.tag && value.tag != TAG_INT)
        builtin_warning("Option \"%s\" must be of type int, %s given", name, value_name(value));
    return value.tag ? value_to_int(value) : usual;
}

static String *text_option(const Array *options, const char *name, bool is_path) {
    Value value = has_thrown() ? VALUE_UNDEFINED : option(options, name);
    if (value.tag && value.tag != TAG_STRING)
        throw_error(CLASS(TypeError), "Option \"%s\" must be of type string, %s given", name, value_name(value));
    else if (value.tag && is_path && !value.string->length)
        throw_error(CLASS(ValueError), "Option \"%s\" must not be empty", name);
    else if (value.tag && is_path && value.string->length >= PATH_MAX)
        throw_error(CLASS(ValueError), "Option \"%s\" must be less than %d bytes", name, PATH_MAX - 1);
    return value.tag == TAG_STRING ? value.string : NULL;
}

static bool read_options(const Array *given, AddOptions *options) {
    Value removes = option(given, "remove_all_path"), flags = option(given, "flags");
    if (removes.tag && !value_is_bool(removes))
        builtin_warning("Option \"remove_all_path\" must be of type bool, %s given", value_name(removes));
    options->removes_all_paths = removes.tag && value_to_bool(removes);
    options->compression = lenient_number(given, "comp_method", -1);
    options->level = option(given, "comp_method").tag ? lenient_number(given, "comp_flags", 0) : 0;
    options->encryption = lenient_number(given, "enc_method", -1);
    options->password = option(given, "enc_method").tag ? text_option(given, "enc_password", false) : NULL;
    options->removed_path = text_option(given, "remove_path", true);
    options->added_path = text_option(given, "add_path", true);
    if (flags.tag && flags.tag != TAG_INT && !has_thrown())
        throw_error(CLASS(TypeError), "Option \"flags\" must be of type int, %s given", value_name(flags));
    options->flags = flags.tag == TAG_INT ? flags.integer : ZIP_FL_OVERWRITE;
    return !has_thrown();
}

static String *entry_name(const String *path, const AddOptions *options) {
    const char *rest = path->bytes, *slash = strrchr(rest, '/');
    const String *removed = options->removed_path;
    if (options->removes_all_paths)
        rest = slash ? slash + 1 : rest;
    else if (removed && path->length > removed->length && memcmp(rest, removed->bytes, removed->length) == 0)
        rest += removed->length + (rest[removed->length] == '/');
    return string_format("%s%s", options->added_path ? options->added_path->bytes : "", rest);
}

static bool add_one(Object *self, String *path, const AddOptions *options) {
    String *name = entry_name(path, options);
    bool is_added = php_ZipArchive__addFile(self, path, name, 0, 0, options->flags);
    int64_t index = zip_object_of(self)->last_index;
    string_release(name);
    return is_added &&
           (options->compression < 0 ||
            php_ZipArchive__setCompressionIndex(self, index, options->compression, options->level)) &&
           (options->encryption < 0 ||
            php_ZipArchive__setEncryptionIndex(self, index, options->encryption, options->password));
}

static Value add_all(Object *self, OWNED Value paths, const AddOptions *options) {
    ARRAY_FOR_EACH(entry, paths.tag == TAG_ARRAY ? paths.array : &empty_array) {
        if (add_one(self, entry.value.string, options)) continue;
        value_release(paths);
        return VALUE_FALSE;
    }
    return paths;
}

Value php_ZipArchive__addGlob(Object *self, String *pattern, int64_t flags, Array *given) {
    AddOptions options;
    if (!zip_argument_is_filled(pattern, 1) || !read_options(given, &options)) return VALUE_FALSE;
    return add_all(self, php_glob(pattern, flags), &options);
}

static Value paths_matching(String *pattern, String *folder) {
    Stream *listing = basedir_allows(folder->bytes) ? stream_open_directory(folder, OPEN_REPORTING_ERRORS, NULL) : NULL;
    if (!listing) return VALUE_FALSE;
    stream_close(listing);
    Value names = php_scandir(folder, 0, VALUE_NULL);
    if (names.tag != TAG_ARRAY) return VALUE_FALSE;
    Value paths = value_array(array_new(0));
    ARRAY_FOR_EACH(entry, names.array) {
        Value matches = php_preg_match(pattern, entry.value.string, NULL, 0, 0);
        if (matches.tag != TAG_INT) {
            builtin_warning("Invalid expression");
            value_replace(&paths, VALUE_FALSE);
            break;
        }
        String *path = string_format("%s/%s", folder->bytes, entry.value.string->bytes);
        FileStatus status;
        if (matches.integer && disk_stat(path->bytes, &status) == 0 && !mode_is_folder(status.mode))
            array_append(paths.array, value_string(string_retain(path)));
        string_release(path);
    }
    value_release(names);
    return paths;
}

Value php_ZipArchive__addPattern(Object *self, String *pattern, String *folder, Array *given) {
    AddOptions options;
    if (!zip_argument_is_filled(pattern, 1) || !read_options(given, &options)) return VALUE_FALSE;
    return add_all(self, paths_matching(pattern, folder), &options);
}
