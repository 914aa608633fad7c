// rt/ext/standard/file_change.c: making, moving and removing files, and changing their metadata.
#include <errno.h>
#include <limits.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/path.h"
#include "rt/platform/surroundings.h"
#include "standard_stubs.h"

// Its wrapper is NULL if there is none, or after throwing.
static Target target_of(String *url, Value context, uint32_t position) {
    Target target = {.url = url, .context = stream_context_argument(context, position)};
    if (target.context) target.wrapper = wrapper_for(url, 0);
    return target;
}

bool php_mkdir(String *directory, int64_t permissions, bool recursive, Value context) {
    Target target = target_of(directory, context, 4);
    int options = OPEN_REPORTING_ERRORS | (recursive ? CONSTANT_STREAM_MKDIR_RECURSIVE : 0);
    return target.wrapper && target.wrapper->make_directory &&
           target.wrapper->make_directory(target, (int)permissions, options);
}

bool php_rmdir(String *directory, Value context) {
    Target target = target_of(directory, context, 2);
    return target.wrapper && target.wrapper->remove_directory && target.wrapper->remove_directory(target);
}

static bool is_located(Target target) {
    if (!target.wrapper && !has_thrown()) builtin_warning("Unable to locate stream wrapper");
    return target.wrapper != NULL;
}

bool php_rename(String *from, String *to, Value context) {
    Target target = target_of(from, context, 3);
    if (!is_located(target)) return false;
    if (!target.wrapper->rename)
        builtin_warning("%s wrapper does not support renaming", target.wrapper->label);
    else if (target.wrapper != wrapper_for(to, 0))
        builtin_warning("Cannot rename a file across wrapper types");
    else
        return target.wrapper->rename(target, to);
    return false;
}

bool php_unlink(String *filename, Value context) {
    Target target = target_of(filename, context, 2);
    if (!is_located(target)) return false;
    if (!target.wrapper->unlink) builtin_warning("%s does not allow unlinking", target.wrapper->label);
    return target.wrapper->unlink && target.wrapper->unlink(target);
}

static String *create_in(const String *directory, const String *prefix) {
    String *path;
    int descriptor = temporary_file_create(directory->bytes, prefix->bytes, &path);
    if (descriptor < 0) return NULL;
    platform_close(descriptor);
    return path;
}

Value php_tempnam(String *directory, String *prefix) {
    enum { LONGEST_PREFIX = 63 };
    if (directory->length && !basedir_allows(directory->bytes)) return VALUE_FALSE;
    String *name = php_basename(prefix, LITERAL(""));
    if (name->length > LONGEST_PREFIX) name = string_resize(name, LONGEST_PREFIX);
    String *path = create_in(directory, name);
    if (!path) {
        String *fallback = temporary_directory();
        if (basedir_allows(fallback->bytes)) path = create_in(fallback, name);
        if (path && directory->length) builtin_notice("file created in the system's temporary directory");
        string_release(fallback);
    }
    string_release(name);
    return value_string_or_false(path);
}

String *php_sys_get_temp_dir(void) { return temporary_directory(); }

int64_t php_umask(Value mask) {
    surroundings_note_change(SURROUNDING_UMASK);
    uint32_t old = platform_exchange_umask(MODE_ALL_BUT_OWNER);
    platform_exchange_umask(mask.tag == TAG_INT ? (uint32_t)mask.integer : old);
    return old & MODE_PERMISSIONS;
}

// For a wrapper that cannot set times, to touch is to open.
static bool touch_by_opening(String *url) {
    Stream *stream = stream_open(url, "c", OPEN_REPORTING_ERRORS, NULL);
    stream_close(stream);
    return stream;
}

static bool change_metadata(String *url, int option, Value value) {
    const Wrapper *wrapper = wrapper_for(url, 0);
    if (wrapper && wrapper->change_metadata)
        return wrapper->change_metadata((Target){wrapper, url, NULL}, option, value);
    if (wrapper && option == CONSTANT_STREAM_META_TOUCH && !array_count(value.array)) return touch_by_opening(url);
    builtin_warning("Cannot call %s() for a non-standard stream", request.frame->function->name->bytes);
    return false;
}

static bool change_owner(String *url, bool is_group, Value owner, bool follows_links) {
    if (wrapper_for(url, 0) == &plain_wrapper)
        return plain_change_owner(wrapper_local_path(url->bytes), is_group, owner, follows_links);
    int by_name = is_group ? CONSTANT_STREAM_META_GROUP_NAME : CONSTANT_STREAM_META_OWNER_NAME;
    int by_number = is_group ? CONSTANT_STREAM_META_GROUP : CONSTANT_STREAM_META_OWNER;
    return change_metadata(url, owner.tag == TAG_STRING ? by_name : by_number, owner);
}

bool php_chown(String *filename, Value user) { return change_owner(filename, false, user, true); }
bool php_chgrp(String *filename, Value group) { return change_owner(filename, true, group, true); }
bool php_lchown(String *filename, Value user) { return change_owner(filename, false, user, false); }
bool php_lchgrp(String *filename, Value group) { return change_owner(filename, true, group, false); }

bool php_chmod(String *filename, int64_t permissions) {
    return change_metadata(filename, CONSTANT_STREAM_META_ACCESS, value_int(permissions));
}

bool php_touch(String *filename, Value mtime, Value atime) {
    if (!filename->length) return false;
    if (mtime.tag != TAG_INT && atime.tag == TAG_INT) {
        throw_argument_error(CLASS(ValueError), 2, "cannot be null when argument #3 ($atime) is an integer");
        return false;
    }
    Array *times = array_new(2);
    if (mtime.tag == TAG_INT) {
        array_append(times, mtime);
        array_append(times, atime.tag == TAG_INT ? atime : mtime);
    }
    bool is_touched = change_metadata(filename, CONSTANT_STREAM_META_TOUCH, value_array(times));
    array_release(times);
    return is_touched;
}

static bool may_link(const String *target, const String *link, bool is_symbolic) {
    if (!target->length || !link->length || target->length >= PATH_MAX - 1 || link->length >= PATH_MAX - 1) {
        builtin_warning("%s", strerror(ENOENT));
        return false;
    }
    if (!*ini_text(INI_OPEN_BASEDIR)) return true;
    String *name = disk_absolute_path(link->bytes);
    if (!name) return false;
    // A symbolic link's target is relative to the link's folder.
    String *joined = is_symbolic && !path_is_absolute(target->bytes)
                         ? string_format("%s/../%s", name->bytes, target->bytes)
                         : string_from_c(target->bytes);
    String *reached = disk_absolute_path(joined->bytes);
    bool is_allowed = reached && basedir_allows(reached->bytes) && basedir_allows(name->bytes);
    string_release(reached);
    string_release(joined);
    string_release(name);
    return is_allowed;
}

static bool make_link(String *target, const String *name, bool is_symbolic) {
    if (!may_link(target, name, is_symbolic)) return false;
    bool is_made = (is_symbolic ? disk_symlink : disk_link)(target->bytes, name->bytes) == 0;
    if (!is_made) builtin_warning("%s", strerror(errno));
    return is_made;
}

bool php_symlink(String *target, String *link) { return make_link(target, link, true); }
bool php_link(String *target, String *link) { return make_link(target, link, false); }
