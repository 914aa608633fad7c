// rt/ext/spl/directory_iterator.c: DirectoryIterator and its subclasses.
#include <inttypes.h>
#include <stdio.h>

#include "rt/ext/spl/file_info.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/path.h"
#include "standard_stubs.h"

enum {
    PUBLIC_FLAGS = CONSTANT_FilesystemIterator__KEY_MODE_MASK | CONSTANT_FilesystemIterator__CURRENT_MODE_MASK |
                   CONSTANT_FilesystemIterator__OTHER_MODE_MASK
};

static bool is_dot(const String *entry) { return entry && (string_is(entry, ".") || string_is(entry, "..")); }

static void read_entry(FileInfo *info) {
    Stream *stream = stream_of(info->handle);
    do string_store(&info->entry, stream ? stream_read_entry(stream) : NULL);
    while ((info->flags & CONSTANT_FilesystemIterator__SKIP_DOTS) && is_dot(info->entry));
    if (info->entry && !info->entry->length) string_store(&info->entry, NULL);
    string_store(&info->name, NULL);
}

static void open_directory(FileInfo *info, String *path) {
    Class *previous = warnings_throw_as(CLASS(UnexpectedValueException));
    Stream *stream = stream_open_directory(path, OPEN_REPORTING_ERRORS, context_default_if_made());
    warnings_throw_as(previous);
    info->role = FILE_LISTED;
    info->folder =
        string_slice(path, 0, path->length - (path->length > 1 && path_is_slash(path->bytes[path->length - 1])));
    if (stream) {
        stream->protection++;
        info->handle = stream_to_value(stream);
        read_entry(info);
    } else if (!has_thrown()) {
        throw_error(CLASS(UnexpectedValueException), "Failed to open directory \"%s\"", path->bytes);
    }
}

static void construct(Object *self, String *path, int64_t flags) {
    FileInfo *info = file_info_of(self);
    if (!path->length) {
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    } else if (info->folder) {
        throw_error(CLASS(Error), "Directory object is already initialized");
    } else {
        info->flags = flags;
        open_directory(info, path);
    }
}

void spl_directory_copy(Object *copy, Object *original) {
    FileInfo *info = file_info_of(copy);
    const FileInfo *source = file_info_of(original);
    if (!source->handle.tag) {
        throw_error(CLASS(Error), "The parent constructor has not been called");
        return;
    }
    open_directory(info, source->folder);
    for (; info->index < source->index; info->index++) read_entry(info);
}

void php_DirectoryIterator____construct(Object *self, String *directory) {
    construct(self, directory, CONSTANT_FilesystemIterator__CURRENT_AS_SELF);
}

// Borrowed; NULL after throwing.
static String *entry_name(Object *self) {
    return !file_info_stream(self) ? NULL : file_info_of(self)->entry ? file_info_of(self)->entry : LITERAL("");
}

String *php_DirectoryIterator__getFilename(Object *self) {
    return file_info_stream(self) ? string_retain(entry_name(self)) : NULL;
}
String *php_DirectoryIterator__getExtension(Object *self) {
    return file_info_stream(self) ? extension_of(entry_name(self)) : NULL;
}
String *php_DirectoryIterator__getBasename(Object *self, String *suffix) {
    return file_info_stream(self) ? php_basename(entry_name(self), suffix) : NULL;
}
bool php_DirectoryIterator__isDot(Object *self) { return is_dot(entry_name(self)); }

void php_FilesystemIterator__rewind(Object *self) {
    FileInfo *info = file_info_of(self);
    info->index = 0;
    if (stream_of(info->handle)) stream_seek(stream_of(info->handle), 0, SEEK_SET);
    read_entry(info);
}

void php_DirectoryIterator__rewind(Object *self) {
    if (file_info_stream(self)) php_FilesystemIterator__rewind(self);
}

bool php_DirectoryIterator__valid(Object *self) { return file_info_stream(self) && file_info_of(self)->entry; }
Value php_DirectoryIterator__key(Object *self) {
    return file_info_stream(self) ? value_int(file_info_of(self)->index) : VALUE_NULL;
}
Value php_DirectoryIterator__current(Object *self) {
    return file_info_stream(self) ? value_object(object_retain(self)) : VALUE_NULL;
}

void php_DirectoryIterator__next(Object *self) {
    if (!file_info_stream(self)) return;
    file_info_of(self)->index++;
    read_entry(file_info_of(self));
}

void php_DirectoryIterator__seek(Object *self, int64_t offset) {
    if (!file_info_stream(self)) return;
    if (file_info_of(self)->index > offset) value_release(CALL_METHOD(self, "rewind", NO_ARGUMENTS));
    while (file_info_of(self)->index < offset && !has_thrown()) {
        if (take_truth(CALL_METHOD(self, "valid", NO_ARGUMENTS)))
            value_release(CALL_METHOD(self, "next", NO_ARGUMENTS));
        else if (!has_thrown())
            throw_error(CLASS(OutOfBoundsException), "Seek position %" PRId64 " is out of range", offset);
    }
}

void php_FilesystemIterator____construct(Object *self, String *directory, int64_t flags) {
    construct(self, directory, flags);
}

static String *whole_name(Object *self) { return file_info_name(self) ? string_retain(file_info_name(self)) : NULL; }

String *php_FilesystemIterator__key(Object *self) {
    return file_info_of(self)->flags & CONSTANT_FilesystemIterator__KEY_AS_FILENAME
               ? php_DirectoryIterator__getFilename(self)
               : whole_name(self);
}

Value php_FilesystemIterator__current(Object *self) {
    int64_t mode = file_info_of(self)->flags & CONSTANT_FilesystemIterator__CURRENT_MODE_MASK;
    if (mode & CONSTANT_FilesystemIterator__CURRENT_AS_PATHNAME) return value_string_or_null(whole_name(self));
    return value_object_or_null(mode ? object_retain(self) : file_info_derive(self, NULL));
}

int64_t php_FilesystemIterator__getFlags(Object *self) { return file_info_of(self)->flags & PUBLIC_FLAGS; }
void php_FilesystemIterator__setFlags(Object *self, int64_t flags) { file_info_of(self)->flags = flags & PUBLIC_FLAGS; }

void php_RecursiveDirectoryIterator____construct(Object *self, String *directory, int64_t flags) {
    construct(self, directory, flags);
}

bool php_RecursiveDirectoryIterator__hasChildren(Object *self, bool allows_links) {
    const FileInfo *info = file_info_of(self);
    if (!info->entry || is_dot(info->entry) || !file_info_stream(self)) return false;
    uint32_t type = stream_entry_type(file_info_stream(self));
    if (mode_is_folder(type) || mode_is_regular(type)) return mode_is_folder(type);
    String *name = whole_name(self);
    bool follows_links = allows_links || (info->flags & CONSTANT_FilesystemIterator__FOLLOW_SYMLINKS);
    bool is_directory =
        (follows_links || !take_truth(file_fact(name, FACT_IS_LINK))) && take_truth(file_fact(name, FACT_IS_DIRECTORY));
    string_release(name);
    return is_directory;
}

Object *php_RecursiveDirectoryIterator__getChildren(Object *self) {
    const FileInfo *info = file_info_of(self);
    String *name = whole_name(self);
    Object *children =
        name ? object_construct(self->class, ARGUMENTS(value_string(name), value_int(info->flags))) : NULL;
    string_release(name);
    if (!children) return NULL;
    FileInfo *inner = file_info_of(children);
    string_store(&inner->sub_path, php_RecursiveDirectoryIterator__getSubPathname(self));
    inner->info_class = info->info_class;
    inner->file_class = info->file_class;
    return children;
}

String *php_RecursiveDirectoryIterator__getSubPath(Object *self) {
    return file_info_of(self)->sub_path ? string_retain(file_info_of(self)->sub_path) : string_empty();
}

String *php_RecursiveDirectoryIterator__getSubPathname(Object *self) {
    const FileInfo *info = file_info_of(self);
    String *path =
        info->sub_path ? string_append(string_retain(info->sub_path), file_info_slash(info), 1) : string_empty();
    return info->entry ? string_append(path, info->entry->bytes, info->entry->length) : path;
}

void php_GlobIterator____construct(Object *self, String *pattern, int64_t flags) {
    bool is_bare = pattern->length && strncmp(pattern->bytes, "glob://", strlen("glob://")) != 0;
    String *url = string_concat(is_bare ? LITERAL("glob://") : LITERAL(""), pattern);
    construct(self, url, flags);
    string_release(url);
}

int64_t php_GlobIterator__count(Object *self) {
    Stream *stream = stream_of(file_info_of(self)->handle);
    const Array *paths = stream ? stream_glob_paths(stream) : NULL;
    if (!paths) throw_error(CLASS(Error), "GlobIterator is not initialized");
    return paths ? array_count(paths) : 0;
}
