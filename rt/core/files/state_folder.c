#include "rt/core/files/state_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/errors/errors.h"
#include "rt/core/files/upgrade.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"
#include "rt/platform/surroundings.h"

#define FORMAT_LINE "tusk-state 1\n"

static PER_PROCESS_ZEROED struct {
    char base[PATH_MAX];                   // holds a folder for each program; empty if there is nowhere
    bool is_named;                         // by the user or the build, and so is trusted and not shared with strangers
    char path[PATH_MAX], files[PATH_MAX];  // empty until it is found
    int lock, lock_depth;
} folder;

static PER_REQUEST bool is_refused;

bool error_is_shortage(int error) {
    return error == EMFILE || error == ENFILE || error == ENOMEM || error == ENOSPC || error == EDQUOT || error == EIO;
}

// Records.

bool folders_create(const char *path, uint32_t mode) {
    if (platform_make_folder(path, mode) || errno == EEXIST) return true;
    char parent[PATH_MAX];
    if (errno != ENOENT || !path_format(parent, "%s", path)) return false;
    path_drop_last(parent);
    return *parent && folders_create(parent, mode) && (platform_make_folder(path, mode) || errno == EEXIST);
}

bool record_write(const char *path, const char *text) {
    char fresh[PATH_MAX];
    if (!path_format(fresh, "%s.%ld", path, platform_process_id())) return false;
    int descriptor = platform_open(fresh, FILE_WRITES | FILE_CREATES | FILE_TRUNCATES, MODE_PRIVATE_FILE);
    if (descriptor < 0) return false;
    bool is_written = platform_write_all(descriptor, text, strlen(text)) && platform_flush(descriptor, false) &&
                      platform_rename(fresh, path);
    int error = errno;
    platform_close(descriptor);
    if (!is_written) platform_remove_file(fresh);
    errno = error;
    return is_written;
}

bool record_read(const char *path, char text[PATH_MAX]) {
    int descriptor = platform_open(path, FILE_READS, 0);
    if (descriptor < 0) return false;
    ssize_t length = platform_read(descriptor, text, PATH_MAX - 1);
    platform_close(descriptor);
    text[length > 0 ? length : 0] = '\0';
    return length >= 0;
}

// Where it is.

static bool is_absolute(const char *path) { return path && path_is_absolute(path); }

static void choose_under_home(const char *name) {
    char home[PATH_MAX];
    if (platform_state_home(home)) path_format(folder.base, "%s/%s", home, name);
}

void state_folder_choose(void) {
    char here[PATH_MAX];
    const char *given = platform_trusted_variable("TUSK_STATE"), *built_in = shipped_files()->state;
    if (given && !*given) given = NULL;
    folder.is_named = given || built_in;
    if (is_absolute(given) || (!given && is_absolute(built_in)))
        path_format(folder.base, "%s", given ? given : built_in);
    else if (!given)
        choose_under_home(built_in ? built_in : "tusk");
    else if (platform_working_folder(here))
        path_format(folder.base, "%s/%s", here, given);
    if (PLATFORM_IS_WINDOWS && folder.is_named && is_absolute(given ? given : built_in))
        platform_complete_path(given ? given : built_in, folder.base);
    else if (PLATFORM_IS_WINDOWS)
        windows_path_to_rooted(folder.base, folder.base, PATH_MAX);
}

// Many programs are called main.php. Such a one is known by its release, and by where its executable lies: so it finds
// its folder again after being moved, and after being upgraded. Each of those names is the folder, or a link to it.
enum { NAME_LIMIT = 2 };
static PER_PROCESS_ZEROED char names[NAME_LIMIT][PATH_MAX];

static size_t make_names(void) {
    const ShippedFiles *files = shipped_files();
    if (!files->name) return 0;
    if (folder.is_named || files->is_name_unique) return path_format(names[0], "%s/%s", folder.base, files->name);
    const char *executable = platform_executable_path();
    size_t count = path_format(names[0], "%s/%s-at-%016" PRIx64, folder.base, files->name,
                               shipped_hash(executable, strlen(executable)));
    return count + path_format(names[count], "%s/%s-%016" PRIx64, folder.base, files->name, files->release);
}

static size_t list_names(void) {
    static PER_PROCESS size_t count;
    if (!*folder.base || is_refused) return 0;
    return count ? count : (count = make_names());
}

// On Windows a link needs a privilege, so a file that holds the folder's name stands in for one.
static void link_name(const char *name) {
    const char *target = strrchr(folder.path, '/') + 1;
    if (!PLATFORM_IS_WINDOWS)
        platform_make_link(target, name);
    else if (!platform_exists(name))
        record_write(name, target);
}

// Gives the name, or else `target`.
static const char *follow_name(const char *name, char target[PATH_MAX]) {
    char text[PATH_MAX];
    return PLATFORM_IS_WINDOWS && record_read(name, text) && path_format(target, "%s/%s", folder.base, text) ? target
                                                                                                             : name;
}

// Opening.

// The next request tries again. This one must not, since reporting the error may open a log.
static _Noreturn void refuse(const char *path, const char *problem, const char *cause) {
    *folder.path = '\0';
    is_refused = true;
    fatal_error("The state folder %s %s%s", path, problem, cause);
}

static bool has_format(const char *path) {
    char record[PATH_MAX], text[PATH_MAX];
    bool is_read = path_format(record, "%s/format", path) && record_read(record, text);
    if (!is_read && error_is_shortage(errno)) refuse(path, "cannot be opened: ", strerror(errno));
    if (is_read && strcmp(text, FORMAT_LINE) != 0)
        refuse(path, "is damaged, or was written by a later version of tusk", "");
    return is_read;
}

// Code is run from it, so `sudo` must not be led to a folder of the calling user's.
static bool is_trusted(const char *path) {
    FileStatus status;
    if (folder.is_named || (platform_status(path, &status) && status.user == platform_effective_identity().user))
        return true;
    errno = EACCES;
    return false;
}

static bool settle_in(const char *path) {
    char real[PATH_MAX];
    if (!platform_real_path(path, real) || !path_format(folder.files, "%s/files", real)) return false;
    path_format(folder.path, "%s", real);
    int shortage = upgrade_state_folder();
    if (shortage) refuse(real, "cannot be brought up to date: ", strerror(shortage));
    return true;
}

bool state_folder_adopt(const char *path) { return has_format(path) && settle_in(path); }

const char *state_folder_find(void) {
    static PER_REQUEST uint64_t last_search;
    if (*folder.path) return folder.path;
    errno = EROFS;
    if (last_search == request_moment()) return NULL;
    last_search = request.outside_count;
    size_t count = list_names(), found = 0;
    char target[PATH_MAX];
    while (found < count && (!platform_exists(names[found]) || !has_format(follow_name(names[found], target)))) found++;
    const char *path = found < count ? follow_name(names[found], target) : NULL;
    if (!path || !is_trusted(path) || !settle_in(path)) return NULL;
    for (size_t i = 0; i < count; i++)
        if (i != found) link_name(names[i]);
    return folder.path;
}

static bool create_at(const char *path) {
    static const char *const parts[] = {"files", "taken", "staging"};
    char part[PATH_MAX];
    if (!folders_create(path, MODE_PRIVATE_FOLDER) || !is_trusted(path)) return false;
    for (size_t i = 0; i < LENGTH_OF(parts); i++)
        if (!path_format(part, "%s/%s", path, parts[i]) || !folders_create(part, MODE_PRIVATE_FOLDER)) return false;
    return path_format(part, "%s/format", path) && record_write(part, FORMAT_LINE);
}

const char *state_folder_make(void) {
    request_note_outside();
    if (state_folder_find()) return folder.path;
    size_t count = list_names();
    // A link is left dangling when its folder is deleted.
    char target[PATH_MAX];
    for (size_t i = 0; i < count; i++)
        if (!platform_exists(follow_name(names[i], target))) platform_remove_file(names[i]);
    if (!count) return NULL;
    uint32_t mask = platform_exchange_umask(MODE_ALL_BUT_OWNER);
    bool is_created = create_at(names[count - 1]);
    platform_exchange_umask(mask);
    request_note_outside();
    return is_created ? state_folder_find() : NULL;
}

const char *state_folder_files(void) { return *folder.path ? folder.files : NULL; }

bool state_folder_can_be_made(void) {
    char path[PATH_MAX];
    if (state_folder_find()) return platform_allows(folder.files, MAY_WRITE);
    errno = EROFS;
    if (!*folder.base || !path_format(path, "%s", folder.base)) return false;
    while (!platform_exists(*path ? path : "/") && errno == ENOENT && *path) path_drop_last(path);
    char within[PATH_MAX];
    return path_format(within, "%s/.", path) && platform_allows(within, MAY_WRITE);
}

// Locking.

// Windows cannot lock a folder.
static int open_for_locking(void) {
    char path[PATH_MAX];
    if (!PLATFORM_IS_WINDOWS) return platform_open(folder.path, FILE_READS, 0);
    return path_format(path, "%s/lock", folder.path) ? platform_open(path, FILE_READS | FILE_CREATES, MODE_PRIVATE_FILE)
                                                     : -1;
}

void state_folder_lock(void) {
    if (folder.lock_depth++) return;
    folder.lock = *folder.path ? open_for_locking() : -1;
    while (folder.lock >= 0 && !platform_lock(folder.lock, LOCKING_EXCLUSIVE) && errno == EINTR) continue;
}

void state_folder_unlock(void) {
    int error = errno;
    if (!--folder.lock_depth && folder.lock >= 0) platform_close(folder.lock);
    errno = error;
}
