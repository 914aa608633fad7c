#include "rt/core/files/upgrade.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "rt/core/files/copy_out.h"
#include "rt/core/files/place.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/files/taken.h"
#include "rt/platform/file.h"

static bool is_dots(const char *name) { return strcmp(name, ".") == 0 || strcmp(name, "..") == 0; }

// When the project's folder is shown at another depth.

// Never replaces anything. Two folders of one name are merged.
static void move_contents(const char *from, const char *to) {
    DIR *listing = opendir(from);
    if (!listing) return;
    folders_create(to, ACCESSPERMS);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char source[PATH_MAX], target[PATH_MAX];
        if (!is_dots(entry->d_name) && path_format(source, "%s/%s", from, entry->d_name) &&
            path_format(target, "%s/%s", to, entry->d_name) && !platform_rename_to_new(source, target) &&
            entry->d_type == DT_DIR)
            move_contents(source, target);
    }
    closedir(listing);
    rmdir(from);
}

// Each file keeps its path from the project's folder. One for which there is no room above stays in "moving".
static void move_files(const char *moving, const char *old_project) {
    char from[PATH_MAX], to[PATH_MAX];
    if (!path_format(from, "%s%s", moving, old_project + strlen(PRIVATE_FOLDER)) ||
        !place_system_path(shipped_files()->project, to))
        return;
    for (; path_after(from, moving) && path_after(to, state_folder_files()); path_drop_last(from), path_drop_last(to))
        move_contents(from, to);
}

static void follow_project(const char *old_project) {
    const char *project = shipped_files()->project;
    char moving[PATH_MAX];
    if (strcmp(old_project, project) == 0 || !path_after(old_project, PRIVATE_FOLDER) || !shipped_files()->root ||
        !path_format(moving, "%s/moving-%016" PRIx64, state_folder_find(), shipped_files()->release))
        return;
    platform_rename_to_new(state_folder_files(), moving);
    folders_create(state_folder_files(), S_IRWXU);
    move_files(moving, old_project);
}

// Copies of an earlier release's files.

// The mark goes first, so that the file never seems deleted. It is pending meanwhile, so that the work is not
// forgotten.
static bool withdraw(const char *mark_path, const char *real) {
    char pending[PATH_MAX];
    if (!path_format(pending, "%s%s", mark_path, strstr(strrchr(mark_path, '/'), ".") ? "" : PENDING_SUFFIX) ||
        rename(mark_path, pending) != 0)
        return false;
    if (remove(real) == 0) return unlink(pending) == 0;
    rename(pending, mark_path);
    return false;
}

// Returns whether it removed something. A folder goes only if it is empty.
static bool review_mark(const char *mark_path) {
    Mark mark;
    char real[PATH_MAX];
    struct stat status;
    if (!taken_read(mark_path, &mark) || !path_after(mark.path, PRIVATE_FOLDER)) return false;
    const ShippedFile *file = shipped_find(mark.path, strlen(mark.path));
    if ((file && file->hash == mark.hash) || !place_system_path(mark.path, real) || lstat(real, &status) != 0)
        return false;
    bool is_untouched = S_ISDIR(status.st_mode) ? !mark.hash
                                                : real_file_has_hash(real, &status, mark.hash) &&
                                                      !(S_ISREG(status.st_mode) && platform_is_open_for_writing(real));
    if (!is_untouched || !withdraw(mark_path, real)) return false;
    if (file) copy_out(file);  // a real link may lead to it
    return true;
}

static bool review_marks(void) {
    char marks[PATH_MAX], path[PATH_MAX];
    DIR *listing = path_format(marks, "%s/taken", state_folder_find()) ? opendir(marks) : NULL;
    if (!listing) return false;
    bool has_removed = false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!is_dots(entry->d_name) && path_format(path, "%s/%s", marks, entry->d_name))
            has_removed |= review_mark(path);
    closedir(listing);
    return has_removed;
}

static bool is_current(const char *path, const char *wanted, char found[PATH_MAX]) {
    if (!record_read(path, found)) *found = '\0';
    return strcmp(found, wanted) == 0;
}

void upgrade_state_folder(void) {
    char path[PATH_MAX], wanted[PATH_MAX], found[PATH_MAX];
    if (!path_format(path, "%s/release", state_folder_find()) ||
        !path_format(wanted, "%016" PRIx64 " %s", shipped_files()->release, shipped_files()->project) ||
        is_current(path, wanted, found))
        return;
    state_folder_lock();
    if (!is_current(path, wanted, found)) {
        const char *space = strchr(found, ' ');
        if (space) follow_project(space + 1);
        while (review_marks()) continue;
        record_write(path, wanted);
    }
    state_folder_unlock();
}
