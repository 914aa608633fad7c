// rt/ext/spl/file_info.c: SplFileInfo.
#include "rt/ext/spl/file_info.h"

#include <errno.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/real_paths.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/path.h"
#include "standard_stubs.h"

static void create(Object *object) {
    FileInfo *info = file_info_of(object);
    info->info_class = CLASS(SplFileInfo);
    info->dialect = (CsvDialect){',', '"', '\\'};
}

static void destroy(Object *object) {
    FileInfo *info = file_info_of(object);
    String *const strings[] = {info->name, info->folder, info->entry, info->sub_path, info->mode, info->line};
    Value record = info->record, handle = info->handle;
    *info = (FileInfo){0};
    for (size_t i = 0; i < LENGTH_OF(strings); i++) string_release(strings[i]);
    value_release(record);
    value_release(handle);
}

static String *retain_if_any(String *string) { return string ? string_retain(string) : NULL; }

static void inherit_classes(FileInfo *heir, const FileInfo *source) {
    heir->info_class = source->info_class;
    heir->file_class = source->file_class;
}

static void clone(Object *copy, Object *original) {
    FileInfo *info = file_info_of(copy);
    const FileInfo *source = file_info_of(original);
    inherit_classes(info, source);
    info->flags = source->flags;
    if (source->role == FILE_LISTED) {
        spl_directory_copy(copy, original);
    } else {
        info->name = retain_if_any(source->name);
        info->folder = retain_if_any(source->folder);
    }
}

const ObjectHandlers handlers_SplFileInfo = {NATIVE_SIZE(FileInfo), .create = create, .destroy = destroy,
                                             .clone = clone};

static COLD void *throw_uninitialized(const Object *object) {
    bool is_guarded = object_is(object, CLASS(SplFileObject)) || object_is(object, CLASS(GlobIterator));
    throw_error(CLASS(Error), "%s",
                is_guarded ? "The parent constructor was not called: the object is in an invalid state"
                           : "Object not initialized");
    return NULL;
}

Stream *file_info_stream(Object *object) {
    Stream *stream = stream_of(file_info_of(object)->handle);
    return LIKELY(stream) ? stream : throw_uninitialized(object);
}

static bool is_glob(const FileInfo *info) {
    return stream_of(info->handle) && stream_glob_paths(stream_of(info->handle));
}

String *php_SplFileInfo__getPath(Object *self) {
    const FileInfo *info = file_info_of(self);
    return is_glob(info)  ? stream_glob_folder(stream_of(info->handle))
           : info->folder ? string_retain(info->folder)
                          : string_empty();
}

const char *file_info_slash(const FileInfo *info) {
    return info->flags & CONSTANT_FilesystemIterator__UNIX_PATHS ? "/" : PATH_SLASH;
}

String *file_info_name(Object *object) {
    FileInfo *info = file_info_of(object);
    if (info->name) return info->name;
    if (info->role != FILE_LISTED || !info->handle.tag) return throw_uninitialized(object);
    String *name = php_SplFileInfo__getPath(object);
    if (name->length) name = string_append(name, file_info_slash(info), 1);
    return info->name = info->entry ? string_append(name, info->entry->bytes, info->entry->length) : name;
}

// Borrowed; NULL if there is none.
static String *present_name(Object *object) {
    const FileInfo *info = file_info_of(object);
    return info->role != FILE_LISTED ? info->name : info->entry ? file_info_name(object) : NULL;
}

void php_SplFileInfo____construct(Object *self, String *path) {
    size_t length = path->length;
    while (length > 1 && path_is_slash(path->bytes[length - 1])) length--;
    const char *slash = path_last_slash(path->bytes, length);
    string_store(&file_info_of(self)->name, string_slice(path, 0, length));
    string_store(&file_info_of(self)->folder, string_between(path->bytes, slash ? slash : path->bytes));
}

String *php_SplFileInfo__getPathname(Object *self) {
    return present_name(self) ? string_retain(present_name(self)) : string_empty();
}

String *php_SplFileInfo__getFilename(Object *self) {
    String *name = file_info_of(self)->name;
    if (!name) return throw_uninitialized(self);
    String *folder = php_SplFileInfo__getPath(self);
    size_t skipped = folder->length && folder->length < name->length ? folder->length + 1 : 0;
    string_release(folder);
    return string_slice(name, skipped, name->length - skipped);
}

String *php_SplFileInfo__getBasename(Object *self, String *suffix) {
    String *name = php_SplFileInfo__getFilename(self), *base = name ? php_basename(name, suffix) : NULL;
    string_release(name);
    return base;
}

String *extension_of(String *path) { return php_pathinfo(path, CONSTANT_PATHINFO_EXTENSION).string; }

String *php_SplFileInfo__getExtension(Object *self) {
    String *name = php_SplFileInfo__getFilename(self), *extension = name ? extension_of(name) : NULL;
    string_release(name);
    return extension;
}

static Value ask(Object *object, FileFact fact) {
    String *name = retain_if_any(file_info_name(object));
    if (!name) return VALUE_NULL;
    Class *previous = warnings_throw_as(CLASS(RuntimeException));
    Value answer = file_fact(name, fact);
    warnings_throw_as(previous);
    string_release(name);
    return answer;
}

Value php_SplFileInfo__getPerms(Object *self) { return ask(self, FACT_PERMISSIONS); }
Value php_SplFileInfo__getInode(Object *self) { return ask(self, FACT_INODE); }
Value php_SplFileInfo__getSize(Object *self) { return ask(self, FACT_SIZE); }
Value php_SplFileInfo__getOwner(Object *self) { return ask(self, FACT_OWNER); }
Value php_SplFileInfo__getGroup(Object *self) { return ask(self, FACT_GROUP); }
Value php_SplFileInfo__getATime(Object *self) { return ask(self, FACT_ACCESSED); }
Value php_SplFileInfo__getMTime(Object *self) { return ask(self, FACT_MODIFIED); }
Value php_SplFileInfo__getCTime(Object *self) { return ask(self, FACT_CHANGED); }
Value php_SplFileInfo__getType(Object *self) { return ask(self, FACT_TYPE); }
bool php_SplFileInfo__isWritable(Object *self) { return take_truth(ask(self, FACT_IS_WRITABLE)); }
bool php_SplFileInfo__isReadable(Object *self) { return take_truth(ask(self, FACT_IS_READABLE)); }
bool php_SplFileInfo__isExecutable(Object *self) { return take_truth(ask(self, FACT_IS_EXECUTABLE)); }
bool php_SplFileInfo__isFile(Object *self) { return take_truth(ask(self, FACT_IS_FILE)); }
bool php_SplFileInfo__isDir(Object *self) { return take_truth(ask(self, FACT_IS_DIRECTORY)); }
bool php_SplFileInfo__isLink(Object *self) { return take_truth(ask(self, FACT_IS_LINK)); }

Value php_SplFileInfo__getLinkTarget(Object *self) {
    const String *name = file_info_name(self);
    String *target = name ? disk_readlink(name->bytes) : NULL;
    if (name && !name->length)
        builtin_warning("%s", strerror(ENOENT));
    else if (name && !target)
        throw_error(CLASS(RuntimeException), "Unable to read link %s, error: %s", name->bytes, strerror(errno));
    return value_string_or_false(target);
}

Value php_SplFileInfo__getRealPath(Object *self) {
    const FileInfo *info = file_info_of(self);
    const Stream *stream = info->role == FILE_OPENED ? stream_of(info->handle) : NULL;
    const String *name = stream ? stream->uri : info->role == FILE_LISTED ? file_info_name(self) : info->name;
    return value_string_or_false(name ? real_path_of(name->length ? name->bytes : ".") : NULL);
}

// NULL after throwing.
static Class *class_argument(String *name, const Class *base, bool is_nullable) {
    Class *class = class_load(name);
    if (class && class_is_subtype(class, base)) return class;
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), 1, "must be a class name derived from %s%s, %s given", base->name->bytes,
                             is_nullable ? " or null" : "", name->bytes);
    return NULL;
}

void php_SplFileInfo__setFileClass(Object *self, String *name) {
    Class *class = class_argument(name, CLASS(SplFileObject), false);
    if (class) file_info_of(self)->file_class = class;
}

void php_SplFileInfo__setInfoClass(Object *self, String *name) {
    Class *class = class_argument(name, CLASS(SplFileInfo), false);
    if (class) file_info_of(self)->info_class = class;
}

static Object *unless_thrown(OWNED Object *object) {
    if (!has_thrown()) return object;
    object_release(object);
    return NULL;
}

static Object *relative_new(Object *source, Class *class, String *path) {
    Object *object = object_new(class);
    if (!object) return NULL;
    inherit_classes(file_info_of(object), file_info_of(source));
    if (class->magic.construct->scope == CLASS(SplFileInfo))
        php_SplFileInfo____construct(object, path);
    else
        value_release(function_call(class->magic.construct, object, ARGUMENTS(value_string(path))));
    return unless_thrown(object);
}

// Borrowed; NULL after throwing.
static String *name_to_derive_from(Object *source) {
    if (file_info_of(source)->role != FILE_LISTED || file_info_of(source)->entry) return file_info_name(source);
    throw_error(CLASS(RuntimeException), "Could not open file");
    return NULL;
}

Object *file_info_derive(Object *source, Class *class) {
    if (!class) class = file_info_of(source)->info_class;
    String *name = name_to_derive_from(source);
    Object *object = name ? relative_new(source, class, name) : NULL;
    if (object && class->magic.construct->scope == CLASS(SplFileInfo))
        string_store(&file_info_of(object)->folder, php_SplFileInfo__getPath(source));
    return object;
}

Object *php_SplFileInfo__getFileInfo(Object *self, String *name) {
    Class *class = name ? class_argument(name, file_info_of(self)->info_class, true) : NULL;
    return has_thrown() ? NULL : file_info_derive(self, class);
}

Object *php_SplFileInfo__getPathInfo(Object *self, String *name) {
    Class *class = name ? class_argument(name, CLASS(SplFileInfo), true) : file_info_of(self)->info_class;
    String *path = class ? present_name(self) : NULL;
    if (!path || !path->length) return NULL;
    String *folder = php_dirname(path, 1);
    Object *object = relative_new(self, class, folder);
    string_release(folder);
    return object;
}

Object *php_SplFileInfo__openFile(Object *self, String *mode, bool uses_include_path, Value context) {
    Class *class = file_info_of(self)->file_class ? file_info_of(self)->file_class : CLASS(SplFileObject);
    Object *file = name_to_derive_from(self) ? object_new(class) : NULL;
    if (!file) return NULL;
    String *name = string_retain(file_info_name(self));
    if (class->magic.construct->scope == CLASS(SplFileObject))
        file_object_open(file, name, mode, uses_include_path, context);
    else
        value_release(function_call(class->magic.construct, file, ARGUMENTS(value_string(name), value_string(mode))));
    string_release(name);
    return unless_thrown(file);
}

Array *php_SplFileInfo____debugInfo(Object *self) {
    const FileInfo *info = file_info_of(self);
    Array *members = spl_members_of(self);
    spl_add_private_member(members, CLASS(SplFileInfo), "pathName",
                           value_string_or_false(retain_if_any(present_name(self))));
    if (info->name)
        spl_add_private_member(members, CLASS(SplFileInfo), "fileName",
                               value_string(php_SplFileInfo__getFilename(self)));
    if (info->role == FILE_LISTED) {
        spl_add_private_member(members, CLASS(DirectoryIterator), "glob",
                               value_string_or_false(is_glob(info) ? string_retain(info->folder) : NULL));
        spl_add_private_member(members, CLASS(RecursiveDirectoryIterator), "subPathName",
                               value_string(php_RecursiveDirectoryIterator__getSubPath(self)));
    } else if (info->role == FILE_OPENED) {
        spl_add_private_member(members, CLASS(SplFileObject), "openMode", value_string(string_retain(info->mode)));
        spl_add_private_member(members, CLASS(SplFileObject), "delimiter",
                               value_from_bytes(&info->dialect.separator, 1));
        spl_add_private_member(members, CLASS(SplFileObject), "enclosure",
                               value_from_bytes(&info->dialect.enclosure, 1));
    }
    return members;
}

void php_SplFileInfo___bad_state_ex(UNUSED Object *self) {
    throw_error(CLASS(Error), "The parent constructor was not called: the object is in an invalid state");
}
