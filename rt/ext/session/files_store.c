// rt/ext/session/files_store.c: a file "sess_ID" for each session, which is locked while the session is open.
//
// The path is "[depth;[mode;]]folder". With a depth of 2, the session "abc" is in folder/a/b, which must exist.
#include <errno.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/ext/session/session.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/program.h"

#define FILE_PREFIX "sess_"

typedef struct Files {
    String *folder;  // NULL while the store is closed
    size_t depth;
    uint32_t mode;
    String *id;  // of the open file; NULL if there is none
    int descriptor;
} Files;

static void close_file(void *state) {
    Files *files = state;
    if (files->id) platform_close(files->descriptor);
    string_release(files->id);
    files->id = NULL;
}

static Files *the_files(void) {
    static StateKey key = {.size = sizeof(Files), .finish = close_file};
    return request_state(&key);
}

static bool close_store(void) {
    close_file(the_files());
    string_release(the_files()->folder);
    the_files()->folder = NULL;
    return true;
}

const char *session_folder_in(const char *path) {
    for (int i = 0; i < 2 && strchr(path, ';'); i++) path = strchr(path, ';') + 1;
    return path;
}

static bool open_store(String *path, UNUSED String *session_name) {
    enum { ALL_MODE_BITS = 07777 };
    const char *folder = session_folder_in(path->bytes),
               *second = folder > path->bytes ? strchr(path->bytes, ';') + 1 : folder;
    errno = 0;
    int64_t depth = folder > path->bytes ? strtoll(path->bytes, NULL, 10) : 0;
    if (errno == ERANGE) return raise_warning("The first parameter in session.save_path is invalid"), false;
    int64_t mode = second < folder ? strtoll(second, NULL, 8) : MODE_PRIVATE_FILE;
    if (mode < 0 || mode > ALL_MODE_BITS)
        return raise_warning("The second parameter in session.save_path is invalid"), false;
    String *chosen = path->length ? string_from_c(folder) : temporary_directory();
    if (!path->length && !basedir_allows(chosen->bytes)) return string_release(chosen), false;
    close_store();
    *the_files() = (Files){chosen, (size_t)depth, .mode = (uint32_t)mode};
    return true;
}

// NULL if the id is not one that a file may have.
static String *path_of(const String *id) {
    const Files *files = the_files();
    if (!files->folder || !session_id_is_valid(id) || strlen(id->bytes) <= files->depth) return NULL;
    Buffer path = {0};
    buffer_add_string(&path, files->folder);
    for (size_t i = 0; i < files->depth; i++) buffer_add_format(&path, "/%c", id->bytes[i]);
    buffer_add_format(&path, "/" FILE_PREFIX "%s", id->bytes);
    if (path.length < PATH_MAX) return buffer_finish(&path);
    buffer_discard(&path);
    return NULL;
}

// The folder may be one that other users can write to, so a link in it is refused.
static int open_unless_link(const char *path, uint32_t mode, FileStatus *status) {
    int descriptor = disk_open(path, FILE_READS | FILE_WRITES | FILE_CREATES | FILE_MUST_BE_NEW, mode, NULL);
    if (descriptor < 0 && errno == EEXIST) descriptor = disk_open(path, FILE_READS | FILE_WRITES, mode, NULL);
    if (descriptor < 0) return -1;
    FileStatus named;
    bool is_direct = platform_descriptor_status(descriptor, status) && disk_lstat(path, &named) == 0 &&
                     named.inode == status->inode && named.device == status->device;
    if (is_direct) return descriptor;
    platform_close(descriptor);
    errno = ELOOP;
    return -1;
}

static bool is_trusted_owner(uint32_t user) {
    uint32_t real = platform_real_identity().user;
    return !user || !real || user == real || user == platform_effective_identity().user;
}

static int open_path(const char *path) {
    FileStatus status;
    int descriptor = open_unless_link(path, the_files()->mode, &status);
    if (descriptor < 0) return builtin_warning("open(%s, O_RDWR) failed: %s (%d)", path, strerror(errno), errno), -1;
    if (is_trusted_owner(status.user)) return descriptor;
    platform_close(descriptor);
    return builtin_warning("Session data file is not created by your uid"), -1;
}

// The locked file's descriptor, or -1 after warning.
static int file_of(String *id) {
    Files *files = the_files();
    if (files->id && string_equals(files->id, id)) return files->descriptor;
    close_file(files);
    String *path = path_of(id);
    if (!session_id_is_valid(id))
        builtin_warning("Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, \"-\", and "
                        "\",\" characters are allowed");
    else if (!path)
        builtin_warning("Failed to create session data file path. Too short session ID, invalid save_path or path "
                        "length exceeds %d characters",
                        PATH_MAX);
    int descriptor = path ? open_path(path->bytes) : -1;
    string_release(path);
    if (descriptor < 0) return -1;
    files->id = string_retain(id);
    files->descriptor = descriptor;
    while (!platform_lock(descriptor, LOCKING_EXCLUSIVE) && errno == EINTR) {
    }
    return descriptor;
}

static String *read_session(String *id) {
    int descriptor = file_of(id);
    if (descriptor < 0) return NULL;
    String *data = platform_seek(descriptor, 0, SEEK_SET) == 0 ? descriptor_read_all(descriptor) : NULL;
    if (!data) builtin_warning("Read failed: %s (%d)", strerror(errno), errno);
    return data;
}

// In place, since others wait for the lock of this very file. It is cut only afterwards, so it is never empty.
// Its room is taken beforehand, so that a full disk leaves the old data whole.
static bool write_session(String *id, String *data) {
    int descriptor = file_of(id);
    if (descriptor < 0) return false;
    int64_t old_size = platform_seek(descriptor, 0, SEEK_END);
    bool has_room =
        !old_size || old_size >= (int64_t)data->length || platform_reserve_room(descriptor, (int64_t)data->length);
    if (has_room && platform_seek(descriptor, 0, SEEK_SET) == 0 &&
        platform_write_all(descriptor, data->bytes, data->length) &&
        (old_size <= (int64_t)data->length || platform_truncate(descriptor, (int64_t)data->length)))
        return true;
    return builtin_warning("Write failed: %s (%d)", strerror(errno), errno), false;
}

static bool touch_session(String *id, String *data) {
    String *path = path_of(id), *real = path ? disk_system_path(path->bytes, false) : NULL;
    bool is_touched = real && platform_set_times(real->bytes, NULL);
    string_release(path);
    string_release(real);
    return is_touched || write_session(id, data);
}

static bool session_exists(String *id) {
    String *path = path_of(id);
    bool exists = path && disk_access(path->bytes, MAY_REACH) == 0;
    string_release(path);
    return exists;
}

static bool destroy_session(String *id) {
    String *path = path_of(id);
    bool is_gone = path && (!the_files()->id || disk_unlink(path->bytes) == 0 || errno == ENOENT);
    close_file(the_files());
    string_release(path);
    return is_gone;
}

// A tree of folders is left to its administrator.
static int64_t collect(int64_t lifetime) {
    const Files *files = the_files();
    if (!files->folder || files->depth) return -1;
    Array *names = disk_list(files->folder->bytes);
    if (!names)
        return builtin_notice("ps_files_cleanup_dir: opendir(%s) failed: %s (%d)", files->folder->bytes,
                              strerror(errno), errno),
               -1;
    int64_t count = 0, now = (int64_t)seconds_since_epoch();
    ARRAY_FOR_EACH(entry, names) {
        if (!entry.key.string || strncmp(entry.key.string->bytes, FILE_PREFIX, strlen(FILE_PREFIX)) != 0) continue;
        String *path = string_format("%s/%s", files->folder->bytes, entry.key.string->bytes);
        FileStatus status;
        count +=
            disk_stat(path->bytes, &status) == 0 && now - status.modified > lifetime && disk_unlink(path->bytes) == 0;
        string_release(path);
    }
    array_release(names);
    return count;
}

const SessionStore session_files_store = {"files",         open_store,     close_store,
                                          read_session,    write_session,  touch_session,
                                          destroy_session, session_exists, .collect = collect};
