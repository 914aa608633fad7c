#include "rt/core/files/disk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/copy_out.h"
#include "rt/core/files/freshness.h"
#include "rt/core/files/place.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/files/taken.h"
#include "rt/core/memory/lifetime.h"
#include "rt/core/values/buffer.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"
#include "rt/platform/surroundings.h"

static PER_REQUEST const char *unresolved_path;
static PER_REQUEST void (*watcher)(const ShippedFile *file, bool is_copied);

void disk_keep_unresolved(const char *path) { unresolved_path = path; }
void disk_watch_shipped(void (*notice)(const ShippedFile *file, bool is_copied)) { watcher = notice; }

static void announce_change(const ShippedFile *file, bool is_copied) {
    freshness_note_change();
    if (watcher) watcher(file, is_copied);
}

static int fail_with(int error) {
    errno = error;
    return -1;
}

static int outcome_of(bool is_done) { return is_done ? 0 : -1; }

static bool find_existing(Place *place, const char *path, int options) {
    if (!place_find(place, path, options)) return false;
    if (place->layer == LAYER_NONE) errno = ENOENT;
    return place->layer != LAYER_NONE;
}

static bool is_shipped(const Place *place) { return place->layer == LAYER_SHIPPED; }

static bool make_real_for_change(Place *place) {
    if (!place_make_real(place)) return false;
    if (place->shipped) announce_change(place->shipped, true);
    return true;
}

// For a name that must be new.
static bool find_vacant(Place *place, const char *path) {
    if (!place_find(place, path, PLACE_FOR_CREATING | PLACE_AS_ENTRY)) return false;
    if (is_shipped(place)) errno = EEXIST;
    return !is_shipped(place) && place_make_real(place);
}

// Looking.

static int stat_path(const char *path, FileStatus *status, bool follows) {
    Place place;
    if (!find_existing(&place, path, follows ? PLACE_FOLLOWING : 0)) return -1;
    if (!is_shipped(&place))
        return outcome_of((follows ? platform_status : platform_link_status)(place.system_path, status));
    shipped_describe(place.shipped, status);
    return 0;
}

int disk_stat(const char *path, FileStatus *status) { return stat_path(path, status, true); }
int disk_lstat(const char *path, FileStatus *status) { return stat_path(path, status, false); }

// The nearest folder that the disk has.
static const char *real_folder_above(char *path) {
    while (*path && !platform_exists(path)) path_drop_last(path);
    return *path ? path : "/";
}

int disk_space(const char *path, VolumeSpace *space) {
    Place place;
    if (!find_existing(&place, path, PLACE_FOLLOWING)) return -1;
    if (!is_shipped(&place)) return outcome_of(platform_volume_space(place.system_path, space));
    if (!(place.shipped->flags & SHIPPED_PRIVATE))
        return outcome_of(platform_volume_space(real_folder_above(place.path), space));
    return outcome_of(platform_volume_space(state_folder_make() ? state_folder_files() : "/", space));
}

int disk_access(const char *path, int uses) {
    Place place;
    if (!find_existing(&place, path, PLACE_FOLLOWING)) return -1;
    if (!is_shipped(&place)) return outcome_of(platform_allows(place.system_path, uses));
    if ((uses & MAY_EXECUTE) && !(place.shipped->mode & MODE_OWNER_EXECUTES)) return fail_with(EACCES);
    if (!(uses & MAY_WRITE)) return 0;
    if (place.shipped->flags & SHIPPED_PRIVATE) return outcome_of(state_folder_can_be_made());
    return outcome_of(platform_allows(real_folder_above(place.path), MAY_WRITE));
}

static String *seen_string(char system_path[PATH_MAX]) {
    return place_seen_path(system_path, system_path) ? path_shown(system_path) : NULL;
}

String *disk_readlink(const char *path) {
    Place place;
    if (!find_existing(&place, path, 0)) return NULL;
    if (is_shipped(&place) && mode_is_link(place.shipped->mode)) return path_shown(place.shipped->bytes);
    char target[PATH_MAX] = "";
    ssize_t length =
        is_shipped(&place) ? fail_with(EINVAL) : platform_read_link(place.system_path, target, sizeof target - 1);
    return length < 0 ? NULL : seen_string(target);
}

String *disk_realpath(const char *path) {
    Place place;
    char real[PATH_MAX];
    if (unresolved_path && strcmp(path, unresolved_path) == 0) return string_from_c(path);
    if (!find_existing(&place, path, PLACE_FOLLOWING)) return NULL;
    if (is_shipped(&place)) return path_shown(place.path);
    // One call finds that it is missing, where resolving it would take one for each folder.
    return platform_exists(place.system_path) && platform_real_path(place.system_path, real) ? seen_string(real) : NULL;
}

// The working folder.

String *disk_getcwd(void) {
    char path[PATH_MAX];
    Place place;
    if (!place_working_folder(path)) return NULL;
    bool is_removed = place_pretended_folder() && !find_existing(&place, path, PLACE_FOLLOWING);
    return is_removed ? NULL : path_shown(path);
}

String *disk_absolute_path(const char *path) {
    char here[PATH_MAX] = "", rooted[PATH_MAX];
    if (!(path = place_rooted_path(path, rooted)) || (path[0] != '/' && !place_working_folder(here))) return NULL;
    String *joined = string_format("%s/%s/", here, path);
    joined = string_resize(joined, path_normalize(joined->bytes));
    if (!PLATFORM_IS_WINDOWS) return joined;
    String *shown = path_shown(joined->bytes);
    string_release(joined);
    return shown;
}

// Entering a private folder writes nothing. The system is told of it only when a child needs that.
int disk_chdir(const char *path) {
    Place place;
    platform_executable_path();  // which may have to be found from the first working folder
    if (!find_existing(&place, path, PLACE_FOLLOWING)) return -1;
    if (is_shipped(&place) && !mode_is_folder(place.shipped->mode)) return fail_with(ENOTDIR);
    surroundings_note_change(SURROUNDING_FOLDER);
    if (!is_shipped(&place) && !platform_enter_folder(place.system_path)) return -1;
    place_pretend_folder(is_shipped(&place) ? place.path : NULL);
    char here[PATH_MAX];
    if (!is_shipped(&place) && shipped_files()->root && place_working_folder(here) && path_after(here, PRIVATE_FOLDER))
        place_pretend_folder(here);
    return 0;
}

// Opening and creating.

int disk_open(const char *path, int flags, uint32_t mode, const ShippedFile **shipped) {
    Place place;
    int options = (flags & FILE_MUST_BE_NEW ? 0 : PLACE_FOLLOWING) | (flags & FILE_CREATES ? PLACE_FOR_CREATING : 0);
    if (!(flags & FILE_CREATES ? place_find : find_existing)(&place, path, options)) return -1;
    bool only_reads = !(flags & FILE_WRITES);
    if (is_shipped(&place) && (flags & FILE_MUST_BE_NEW)) return fail_with(EEXIST);
    if (is_shipped(&place) && !only_reads && mode_is_folder(place.shipped->mode)) return fail_with(EISDIR);
    if (is_shipped(&place) && only_reads && shipped && mode_is_regular(place.shipped->mode)) {
        if (place.shipped->flags & SHIPPED_WITHHELD) return fail_with(SHIPPED_WITHHELD_ERROR);
        *shipped = place.shipped;
        return -1;
    }
    return make_real_for_change(&place) ? platform_open(place.system_path, flags, mode) : -1;
}

String *descriptor_read_all(int descriptor) {
    Buffer contents = {0};
    for (ssize_t count; (count = platform_read(descriptor, buffer_reserve(&contents, BUFSIZ), BUFSIZ));) {
        if (count > 0) contents.length += (size_t)count;
        if (count > 0 || errno == EINTR) continue;
        buffer_discard(&contents);
        return NULL;
    }
    return buffer_finish(&contents);
}

static String *read_shipped(const ShippedFile *file) {
    ShippedReader reader = {.file = file};
    Buffer contents = {0};
    const char *bytes;
    for (size_t length; (length = shipped_reader_view(&reader, contents.length, &bytes));)
        buffer_add(&contents, bytes, length);
    shipped_reader_close(&reader);
    return buffer_finish(&contents);
}

String *disk_read_file(const char *path) {
    const ShippedFile *shipped = NULL;
    int descriptor = disk_open(path, FILE_READS, 0, &shipped);
    if (descriptor < 0) return shipped ? read_shipped(shipped) : NULL;
    String *contents = descriptor_read_all(descriptor);
    platform_close(descriptor);
    return contents;
}

String *disk_system_path(const char *path, bool follows_last) {
    Place place;
    if (!place_find(&place, path, PLACE_FOR_CREATING | (follows_last ? PLACE_FOLLOWING : 0))) return NULL;
    return make_real_for_change(&place) ? path_shown(place.system_path) : NULL;
}

int disk_mkdir(const char *path, uint32_t mode) {
    Place place;
    return outcome_of(find_vacant(&place, path) && platform_make_folder(place.system_path, mode));
}

int disk_link(const char *target, const char *path) {
    Place source, place;
    if (!find_existing(&source, target, 0) || !find_vacant(&place, path) || !make_real_for_change(&source)) return -1;
    return outcome_of(platform_make_hard_link(source.system_path, place.system_path));
}

// The system follows a link by itself, so what it leads to is made real.
int disk_symlink(const char *target, const char *path) {
    Place place, reached;
    char real[PATH_MAX], rooted[PATH_MAX];
    if (!(target = place_rooted_path(target, rooted)) || !find_vacant(&place, path)) return -1;
    if (path_after(target, PRIVATE_FOLDER) && shipped_files()->root && !state_folder_make()) return -1;
    if (!place_system_path(target, real) || !platform_make_link(real, place.system_path)) return -1;
    String *joined = target[0] == '/' ? string_from_c(target) : string_format("%s/../%s", path, target);
    String *absolute = disk_absolute_path(joined->bytes);
    if (absolute && place_find(&reached, absolute->bytes, PLACE_FOLLOWING | PLACE_FOR_CREATING)) {
        if (reached.shipped && (reached.shipped->flags & SHIPPED_PRIVATE)) copy_out_tree(reached.shipped);
        if (reached.folder && (reached.folder->flags & SHIPPED_PRIVATE)) copy_out(reached.folder);
    }
    string_release(absolute);
    string_release(joined);
    return 0;
}

// Removing.

// So that what was shipped here does not show through when the real file has gone.
static bool take_over(const Place *place) {
    if (!place->shipped) return true;
    announce_change(place->shipped, false);
    if (copy_out_nothing(place->shipped)) return true;
    if (is_shipped(place) || (place->shipped->flags & SHIPPED_PRIVATE)) return false;
    taken_remember(place->shipped);
    return true;
}

// Another process may have copied it out meanwhile.
static int remove_place(Place *place, bool (*remove_real)(const char *path)) {
    bool was_shipped = is_shipped(place);
    if (!take_over(place)) return -1;
    if (!was_shipped) return outcome_of(remove_real(place->system_path));
    return outcome_of(!place_system_path(place->path, place->real) || remove_real(place->real) || errno == ENOENT);
}

int disk_unlink(const char *path) {
    Place place;
    if (!find_existing(&place, path, PLACE_AS_ENTRY)) return -1;
    return is_shipped(&place) && mode_is_folder(place.shipped->mode) ? fail_with(EISDIR)
                                                                     : remove_place(&place, platform_remove_file);
}

static bool holds_shipped_files(const Place *folder) {
    FileStatus status;
    if (!folder->shipped ||
        (!is_shipped(folder) && (!platform_link_status(folder->system_path, &status) || !mode_is_folder(status.mode))))
        return false;
    SHIPPED_FOR_EACH_CHILD(child, folder->shipped) {
        if (!taken_is_marked(child)) return true;
    }
    return false;
}

int disk_rmdir(const char *path) {
    Place place;
    if (!find_existing(&place, path, PLACE_AS_ENTRY)) return -1;
    if (is_shipped(&place) && !mode_is_folder(place.shipped->mode)) return fail_with(ENOTDIR);
    return holds_shipped_files(&place) ? fail_with(ENOTEMPTY) : remove_place(&place, platform_remove_folder);
}

// Renaming.

static bool take_over_tree(const Place *place) {
    if (!place->shipped) return true;
    if (!copy_out_whole_tree(place->shipped)) return false;
    for (const ShippedFile *file = place->shipped; file < shipped_end(place->shipped); file++) {
        announce_change(file, true);
        if (!copy_out_nothing(file)) taken_remember(file);
    }
    return true;
}

// A pretended working folder moves with its folder, as a real one does.
static void follow_rename(const Place *source, const Place *target) {
    char from[PATH_MAX], to[PATH_MAX], moved[PATH_MAX];
    if (!place_pretended_folder() || !place_seen_path(source->system_path, from) ||
        !place_seen_path(target->system_path, to))
        return;
    const char *rest = path_after(place_pretended_folder()->bytes, from);
    if (rest && to[0] == '/' && path_format(moved, "%s%s", to, rest)) place_pretend_folder(moved);
}

// The target is copied out too, so that the system applies its rules for replacing one.
int disk_rename(const char *from, const char *to) {
    Place source, target;
    if (!find_existing(&source, from, PLACE_AS_ENTRY) || !place_find(&target, to, PLACE_FOR_CREATING | PLACE_AS_ENTRY))
        return -1;
    if (!take_over_tree(&source) || !place_make_real(&source) || !place_make_real(&target)) return -1;
    if (target.shipped != source.shipped && holds_shipped_files(&target)) {
        FileStatus status;
        return fail_with(platform_link_status(source.system_path, &status) && mode_is_folder(status.mode) ? ENOTEMPTY
                                                                                                          : EISDIR);
    }
    if (!platform_rename(source.system_path, target.system_path)) return -1;
    if (target.shipped) announce_change(target.shipped, false);
    follow_rename(&source, &target);
    return 0;
}
