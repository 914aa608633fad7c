#include "rt/core/files/upgrade.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "rt/core/files/copy_out.h"
#include "rt/core/files/place.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/files/taken.h"
#include "rt/core/memory/lifetime.h"
#include "rt/platform/file.h"
#include "rt/platform/folder.h"

static bool is_dots(const char *name) { return strcmp(name, ".") == 0 || strcmp(name, "..") == 0; }

// Most steps may fail for good reasons, as when a folder is not empty. But after a shortage the work is not done.
static PER_REQUEST int shortage;

static bool checked(bool is_done) {
    if (!is_done && error_is_shortage(errno)) shortage = errno;
    return is_done;
}

// When the project's folder is shown at another depth.

// Never replaces anything. Two folders of one name are merged.
static void move_contents(const char *from, const char *to) {
    FolderReader *listing = platform_folder_open(from);
    if (!checked(listing)) return;
    checked(folders_create(to, MODE_PERMISSIONS));
    for (FolderEntry entry; platform_folder_next(listing, &entry);) {
        char source[PATH_MAX], target[PATH_MAX];
        if (!is_dots(entry.name) && path_format(source, "%s/%s", from, entry.name) &&
            path_format(target, "%s/%s", to, entry.name) && !checked(platform_rename_to_new(source, target)) &&
            mode_is_folder(entry.type)) {
            move_contents(source, target);
            platform_remove_folder(source);
        }
    }
    platform_folder_close(listing);
}

// Each file keeps its path from the project's folder. One for which there is no room above stays in "moving".
static void move_files(const char *moving, const char *old_project) {
    char from[PATH_MAX], to[PATH_MAX];
    if (!path_format(from, "%s%s", moving, old_project + strlen(PRIVATE_FOLDER)) ||
        !place_system_path(shipped_files()->project, to))
        return;
    for (; !shortage && path_after(from, moving) && path_after(to, state_folder_files());
         path_drop_last(from), path_drop_last(to)) {
        move_contents(from, to);
        if (strcmp(from, moving) != 0) platform_remove_folder(from);
    }
}

// One with ".." in it, from a damaged record, would have files moved in from outside the state folder.
static bool is_private_project(const char *project) {
    char normal[PATH_MAX];
    return path_after(project, PRIVATE_FOLDER) && path_format(normal, "%s", project) && path_normalize(normal) &&
           strcmp(normal, project) == 0;
}

// Gives whether there is a move. For as long as `moving` is there, doing this again only finishes it.
static bool follow_project(const char *old_project, char moving[PATH_MAX]) {
    const char *project = shipped_files()->project;
    if (strcmp(old_project, project) == 0 || !is_private_project(old_project) || !shipped_files()->root ||
        !path_format(moving, "%s/moving-%016" PRIx64, state_folder_find(), shipped_files()->release))
        return false;
    checked(platform_rename_to_new(state_folder_files(), moving));
    checked(folders_create(state_folder_files(), MODE_PRIVATE_FOLDER));
    move_files(moving, old_project);
    return true;
}

// Copies of an earlier release's files.

// The mark goes first, so that the file never seems deleted. It is pending meanwhile, so that the work is not
// forgotten.
static bool withdraw(const char *mark_path, const char *real) {
    char pending[PATH_MAX];
    if (!path_format(pending, "%s%s", mark_path, strstr(strrchr(mark_path, '/'), ".") ? "" : PENDING_SUFFIX) ||
        !platform_rename(mark_path, pending))
        return false;
    if (platform_remove_file(real) || platform_remove_folder(real)) return platform_remove_file(pending);
    int error = errno;
    platform_rename(pending, mark_path);
    errno = error;
    return false;
}

// Returns whether it removed something. A folder goes only if it is empty.
static bool review_mark(const char *mark_path) {
    Mark mark;
    char real[PATH_MAX];
    FileStatus status;
    errno = 0;
    if (!checked(taken_read(mark_path, &mark)) || !path_after(mark.path, PRIVATE_FOLDER)) return false;
    const ShippedFile *file = shipped_find(mark.path, strlen(mark.path));
    if ((file && file->hash == mark.hash) || !place_system_path(mark.path, real) ||
        !platform_link_status(real, &status))
        return false;
    bool is_untouched = mode_is_folder(status.mode)
                            ? !mark.hash
                            : real_file_has_hash(real, &status, mark.hash) &&
                                  !(mode_is_regular(status.mode) && platform_is_open_for_writing(real));
    if (!checked(is_untouched && withdraw(mark_path, real))) return false;
    if (file) copy_out(file);  // a real link may lead to it
    return true;
}

static bool review_marks(void) {
    char marks[PATH_MAX], path[PATH_MAX];
    FolderReader *listing = path_format(marks, "%s/taken", state_folder_find()) ? platform_folder_open(marks) : NULL;
    if (!checked(listing)) return false;
    bool has_removed = false;
    for (FolderEntry entry; platform_folder_next(listing, &entry);)
        if (!is_dots(entry.name) && path_format(path, "%s/%s", marks, entry.name)) has_removed |= review_mark(path);
    platform_folder_close(listing);
    return has_removed;
}

static bool is_current(const char *path, const char *wanted, char found[PATH_MAX]) {
    if (!checked(record_read(path, found))) *found = '\0';
    return strcmp(found, wanted) == 0;
}

static void upgrade(const char *record_path, const char *wanted, const char *found) {
    char moving[PATH_MAX];
    const char *space = strchr(found, ' ');
    bool has_moved = space && follow_project(space + 1, moving);
    while (!shortage && review_marks()) continue;
    if (shortage) return;
    bool is_recorded = record_write(record_path, wanted);  // or else the next process reviews the marks again
    if (has_moved && checked(is_recorded)) platform_remove_folder(moving);
}

int upgrade_state_folder(void) {
    char path[PATH_MAX], wanted[PATH_MAX], found[PATH_MAX];
    if (!path_format(path, "%s/release", state_folder_find()) ||
        !path_format(wanted, "%016" PRIx64 " %s", shipped_files()->release, shipped_files()->project) ||
        is_current(path, wanted, found))
        return 0;
    state_folder_lock();
    if (!is_current(path, wanted, found)) upgrade(path, wanted, found);
    state_folder_unlock();
    return shortage;
}
