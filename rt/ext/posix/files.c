// rt/ext/posix/files.c: files and terminals.
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "rt/ext/posix/posix.h"
#include "rt/ext/standard/stream/plain.h"

static int descriptor_of_stream(Value handle) {
    Stream *stream = resource_argument(handle, 1, &stream_resource);
    int descriptor = stream ? stream_descriptor(stream, DESCRIPTOR_FOR_SELECT, true) : -1;
    if (stream && descriptor < 0) builtin_warning("Could not use stream of type '%s'", stream->kind->label);
    return descriptor;
}

// The first argument is a stream or a number. Negative if it is neither.
static int descriptor_argument(Value handle) {
    if (handle.tag == TAG_RESOURCE) return descriptor_of_stream(handle);
    Value number = value_retain(handle);
    if (number.tag == TAG_NULL) {
        builtin_deprecated("Passing null to parameter #1 ($file_descriptor) of type int is deprecated");
        number = value_int(0);
    }
    if (number.tag != TAG_INT && !coerce_scalar(TYPE_INT, &number, false)) {
        builtin_warning("Argument #1 ($file_descriptor) must be of type int|resource, %s given", value_name(handle));
        value_release(number);
        return -1;
    }
    errno = EBADF;
    return posix_note(number.integer >= 0 && number.integer <= INT_MAX) ? (int)number.integer : -1;
}

bool php_posix_isatty(Value handle) {
    int descriptor = descriptor_argument(handle);
    return descriptor >= 0 && posix_note(isatty(descriptor));
}

Value php_posix_ttyname(Value handle) {
    int descriptor = descriptor_argument(handle);
    return descriptor < 0 ? VALUE_FALSE : posix_text(ttyname(descriptor));
}

Value php_posix_ctermid(void) { return posix_text(ctermid(NULL)); }

Value php_posix_getcwd(void) {
    String *path = disk_getcwd();
    posix_note(path != NULL);
    return value_string_or_false(path);
}

static bool make_node(const String *path, mode_t mode, dev_t device) {
    if (!basedir_allows_quietly(path->bytes)) return false;
    String *real = disk_system_path(path->bytes, false);
    bool is_made = posix_note(real && mknod(real->bytes, mode, device) == 0);
    string_release(real);
    return is_made;
}

bool php_posix_mkfifo(String *filename, int64_t permissions) {
    return make_node(filename, (mode_t)permissions | S_IFIFO, 0);
}

bool php_posix_mknod(String *filename, int64_t flags, int64_t major_number, int64_t minor_number) {
    bool is_device = S_ISCHR(flags) || S_ISBLK(flags);
    if (!is_device || major_number)
        return make_node(filename, (mode_t)flags, is_device ? makedev(major_number, minor_number) : 0);
    throw_argument_error(CLASS(ValueError), 3, "cannot be null for the POSIX_S_IFCHR and POSIX_S_IFBLK modes");
    return false;
}

static bool is_allowed(const String *path) {
    bool is_within = path->length && basedir_allows_quietly(path->bytes);
    errno = path->length ? EPERM : EIO;
    return is_within;
}

static bool is_named(const String *path) {
    if (!path->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    return path->length;
}

bool php_posix_access(String *filename, int64_t flags) {
    return posix_note(is_allowed(filename) && disk_access(filename->bytes, (int)flags) == 0);
}

bool php_posix_eaccess(String *filename, int64_t flags) {
    int (*check)(const char *, int) = getuid() == geteuid() && getgid() == getegid() ? disk_access : eaccess;
    return is_named(filename) && posix_note(is_allowed(filename) && check(filename->bytes, (int)flags) == 0);
}

// Where there is no limit, the result is -1 and errno stays as it was.
static Value configured(long result) { return posix_note(result >= 0 || !errno) ? value_int(result) : VALUE_FALSE; }

Value php_posix_pathconf(String *path, int64_t name) {
    if (!is_named(path) || !basedir_allows(path->bytes)) return VALUE_FALSE;
    String *real = disk_system_path(path->bytes, true);
    if (real) errno = 0;
    Value limit = configured(real ? pathconf(real->bytes, (int)name) : -1);
    string_release(real);
    return limit;
}

Value php_posix_fpathconf(Value handle, int64_t name) {
    int descriptor = descriptor_argument(handle);
    errno = 0;
    return descriptor < 0 ? VALUE_FALSE : configured(fpathconf(descriptor, (int)name));
}
