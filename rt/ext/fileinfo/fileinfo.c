// rt/ext/fileinfo/fileinfo.c: finfo and mime_content_type(). libmagic sees only bytes, which come through streams.
#include "fileinfo_stubs.h"
#include "rt/core/files/disk.h"
#include "rt/ext/fileinfo/database.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"

enum {
    EXAMINED_SIZE = 7 << 20,  // of the start of a file, as in PHP
    // With these, libmagic would start other programs or write to the standard error.
    IGNORED_FLAGS = MAGIC_COMPRESS | MAGIC_DEBUG | MAGIC_CHECK,
};

typedef struct Finder {
    magic_t own_database;  // NULL for the built-in one
    int flags;
    bool is_constructed;
} Finder;

static void destroy(Object *object) {
    magic_close(NATIVE(Finder, object)->own_database);
    *NATIVE(Finder, object) = (Finder){0};
}

const ObjectHandlers handlers_finfo = {NATIVE_SIZE(Finder), .destroy = destroy, .holds_outside_memory = true};

static Finder *finder_of(Object *object) {
    if (NATIVE(Finder, object)->is_constructed) return NATIVE(Finder, object);
    throw_error(CLASS(Error), "Invalid finfo object");
    return NULL;
}

// NULL after a warning.
static magic_t load_database(const String *name) {
    if (!basedir_allows(name->bytes)) return NULL;
    String *absolute = disk_absolute_path(name->bytes);
    String *path = disk_system_path(absolute->bytes, true);
    magic_t magic = magic_open(MAGIC_NONE);
    bool is_loaded = path && magic && magic_load(magic, path->bytes) == 0;
    if (!is_loaded) {
        magic_close(magic);
        // PHP tries the name as a compiled database and then as a source, and warns of each.
        for (int attempt = 0; attempt < 2 && !has_thrown(); attempt++)
            stream_close(stream_open(absolute, "rb", OPEN_REPORTING_ERRORS, NULL));
        if (!has_thrown()) builtin_warning("Failed to load magic database at \"%s\"", absolute->bytes);
    }
    string_release(path);
    string_release(absolute);
    return is_loaded ? magic : NULL;
}

static bool construct(Object *object, int64_t flags, const String *database) {
    bool has_own = database && database->length;
    magic_t magic = has_own ? load_database(database) : NULL;
    destroy(object);
    if (has_own && !magic) return false;
    *NATIVE(Finder, object) = (Finder){magic, (int)flags, true};
    return true;
}

Value php_finfo_open(int64_t flags, String *magic_database) {
    Object *object = object_new(CLASS(finfo));
    if (construct(object, flags, magic_database)) return value_object(object);
    object_release(object);
    return VALUE_FALSE;
}

void php_finfo____construct(Object *self, int64_t flags, String *magic_database) {
    Class *before = warnings_throw_as(CLASS(Exception));
    construct(self, flags, magic_database);
    warnings_throw_as(before);
}

void php_finfo_close(UNUSED Object *finfo) {}

void php_finfo__set_flags(Object *self, int64_t flags) {
    if (finder_of(self)) finder_of(self)->flags = (int)flags;
}

static Value identify(const Finder *finder, int64_t flags, const String *contents) {
    magic_t magic = finder->own_database ? finder->own_database : fileinfo_builtin_database();
    magic_setflags(magic, (flags ? (int)flags : finder->flags) & ~IGNORED_FLAGS);
    const char *type = magic_buffer(magic, contents->bytes, contents->length);
    if (type) return value_from_c(type);
    builtin_warning("Failed identify data %d:%s", magic_errno(magic), magic_error(magic) ? magic_error(magic) : "");
    return VALUE_FALSE;
}

static Value identify_stream(const Finder *finder, int64_t flags, Stream *stream) {
    String *contents = stream_read_all(stream, EXAMINED_SIZE);
    Value type = contents && !has_thrown() ? identify(finder, flags, contents) : VALUE_FALSE;
    string_release(contents);
    return type;
}

static Value identify_file(const Finder *finder, int64_t flags, String *path, Resource *context) {
    Stream *stream = stream_open(path, "rb", OPEN_REPORTING_ERRORS, context);
    if (!stream) return VALUE_FALSE;
    FileStatus status;
    bool is_folder = stream_stat(stream, &status) && mode_is_folder(status.mode);
    Value type = is_folder ? value_from_c("directory") : identify_stream(finder, flags, stream);
    stream_close(stream);
    return type;
}

static bool is_context_argument(Value context, uint32_t position) {
    if (context.tag == TAG_NULL || context.tag == TAG_RESOURCE) return true;
    throw_argument_error(CLASS(TypeError), position, "must be of type resource or null, %s given", value_name(context));
    return false;
}

static Value file_type(Object *object, String *path, int64_t flags, Value context, uint32_t context_position) {
    if (!is_context_argument(context, context_position) || !finder_of(object)) return VALUE_NULL;
    if (!path->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    Resource *resource = has_thrown() ? NULL : stream_context_argument(context, context_position);
    return resource ? identify_file(finder_of(object), flags, path, resource) : VALUE_NULL;
}

Value php_finfo_file(Object *finfo, String *filename, int64_t flags, Value context) {
    return file_type(finfo, filename, flags, context, 4);
}

Value php_finfo__file(Object *self, String *filename, int64_t flags, Value context) {
    return file_type(self, filename, flags, context, 3);
}

static Value buffer_type(Object *object, const String *text, int64_t flags, Value context, uint32_t context_position) {
    if (!is_context_argument(context, context_position)) return VALUE_NULL;
    if (builtin_argument_count() == context_position)
        builtin_deprecated("The $context parameter has no effect for finfo_buffer()");
    return !has_thrown() && finder_of(object) ? identify(finder_of(object), flags, text) : VALUE_NULL;
}

Value php_finfo_buffer(Object *finfo, String *string, int64_t flags, Value context) {
    return buffer_type(finfo, string, flags, context, 4);
}

Value php_finfo__buffer(Object *self, String *string, int64_t flags, Value context) {
    return buffer_type(self, string, flags, context, 3);
}

Value php_mime_content_type(Value filename) {
    static const Finder finder = {.flags = MAGIC_MIME_TYPE};
    if (filename.tag == TAG_STRING) {
        if (!filename.string->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
        if (string_has_nul(filename.string))
            throw_argument_error(CLASS(TypeError), 1, "must not contain any null bytes");
        return has_thrown() ? VALUE_NULL : identify_file(&finder, 0, filename.string, context_default());
    }
    if (filename.tag != TAG_RESOURCE)
        throw_argument_error(CLASS(TypeError), 1, "must be of type resource|string, %s given", value_name(filename));
    Stream *stream = has_thrown() ? NULL : stream_argument(filename, 1);
    if (!stream) return VALUE_NULL;

    int64_t position = stream->position;
    stream->protection++;
    stream_seek(stream, 0, SEEK_SET);
    Value type = identify_stream(&finder, 0, stream);
    stream_seek(stream, position, SEEK_SET);
    stream->protection--;
    return type;
}
