#include "rt/core/files/place.h"

#include <errno.h>

#include "rt/core/files/copy_out.h"
#include "rt/core/files/freshness.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/files/taken.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/request.h"
#include "rt/platform/file.h"
#include "rt/platform/surroundings.h"

enum { LINK_LIMIT = 40 };

static bool fail_with(int error) {
    errno = error;
    return false;
}

// The two namespaces.

// What lies beside the root is private too, so that __DIR__ . '/../log' lasts. But a real PRIVATE_FOLDER is not hidden.
static bool is_private(const char *path) {
    const char *root = shipped_files()->root;
    return root && path_after(path, PRIVATE_FOLDER) && (path_after(path, root) || !platform_exists(PRIVATE_FOLDER));
}

bool place_system_path(const char *path, char system_path[PATH_MAX]) {
    if (!is_private(path)) return path_format(system_path, "%s", path);
    return state_folder_find() && path_format(system_path, "%s%s", state_folder_files(), path + strlen(PRIVATE_FOLDER));
}

bool place_seen_path(const char *system_path, char path[PATH_MAX]) {
    const char *rest = path_after(system_path, state_folder_files()), *start = rest ? PRIVATE_FOLDER : "";
    if (!rest) rest = system_path;
    if (strlen(start) + strlen(rest) >= PATH_MAX) return fail_with(ENAMETOOLONG);
    memmove(path + strlen(start), rest, strlen(rest) + 1);
    memcpy(path, start, strlen(start));  // NOLINT(bugprone-not-null-terminated-result)
    return true;
}

// Code from other systems names a shipped file with no drive, as in "/usr/share/php/autoload.php".
static bool is_on_shipped_drive(const char *rooted) {
    char normal[PATH_MAX], complete[PATH_MAX];
    const ShippedFile *file = shipped_find(normal, path_normalize(memcpy(normal, rooted, strlen(rooted) + 1)));
    return path_after(rooted, PRIVATE_FOLDER) ||
           (file && (file->unit || !platform_complete_path(rooted, complete) || !platform_exists(complete)));
}

const char *place_rooted_path(const char *path, char *buffer) {
    if (!PLATFORM_IS_WINDOWS) return path;
    if (strcasecmp(path, "NUL") == 0) path = "\\\\.\\NUL";  // which is in every folder
    if (!windows_path_to_rooted(path, buffer, PATH_MAX)) return NULL;
    bool is_partial = windows_path_lacks_drive(path) ? !is_on_shipped_drive(buffer)
                                                     : path_drive_length(path) && !path_is_slash(path[2]);
    return !is_partial || platform_complete_path(path, buffer) ? buffer : NULL;
}

// The working folder.

static StateKey pretended_key = {.size = sizeof(String *)};

const String *place_pretended_folder(void) { return *(String **)request_state(&pretended_key); }

void place_pretend_folder(const char *path) {
    String **folder = request_state(&pretended_key);
    string_release(*folder);
    *folder = path ? string_from_c(path) : NULL;
}

bool place_working_folder(char path[PATH_MAX]) {
    if (place_pretended_folder()) return path_format(path, "%s", place_pretended_folder()->bytes);
    return platform_working_folder(path) && place_seen_path(path, path);
}

// Walking a path, one name at a time.

typedef struct Walk {
    Place *place;
    char rest[PATH_MAX];
    const char *next;    // in `rest`
    size_t length;       // of the place's path so far, which for "/" is zero
    size_t real_length;  // how much of that is known to be real
    int link_count;
    uint32_t mode;  // of what is at the place; zero if nothing
} Walk;

static bool look_at_real(Walk *walk) {
    FileStatus status;
    Place *place = walk->place;
    bool is_real = place->system_path && platform_link_status(place->system_path, &status);
    if (is_real) {
        place->layer = LAYER_REAL;
        walk->mode = status.mode;
        walk->real_length = walk->length;
    }
    return is_real;
}

static bool look(Walk *walk, size_t folder_length) {
    Place *place = walk->place;
    const char *path = walk->length ? place->path : "/";
    bool is_folder_real = walk->real_length >= folder_length, is_in_state = is_private(path);
    place->shipped = shipped_find(place->path, walk->length);
    place->folder = is_folder_real ? NULL : shipped_find(place->path, folder_length);
    place->system_path = place_system_path(path, place->real) ? place->real : NULL;
    bool may_be_real = is_folder_real && place->system_path;
    if (may_be_real && look_at_real(walk)) return true;
    if (may_be_real && errno != ENOENT) return false;
    if (walk->real_length > folder_length) walk->real_length = folder_length;
    // A private file is marked only after its folder has been copied out, and itself too, perhaps just now.
    bool is_taken = place->shipped && (may_be_real || !is_in_state) && taken_is_marked(place->shipped);
    if (is_taken && look_at_real(walk)) return true;
    place->layer = place->shipped && !is_taken ? LAYER_SHIPPED : LAYER_NONE;
    walk->mode = place->layer == LAYER_SHIPPED ? place->shipped->mode : 0;
    return true;
}

static size_t folder_length_of(const Walk *walk) {
    const char *slash = memrchr(walk->place->path, '/', walk->length);
    return slash ? (size_t)(slash - walk->place->path) : 0;
}

static void cut_to(Walk *walk, size_t length) {
    walk->place->path[walk->length = length] = '\0';
    if (walk->real_length > length) walk->real_length = length;
}

static bool follow_link(Walk *walk) {
    const Place *place = walk->place;
    char target[PATH_MAX] = "", joined[PATH_MAX];
    if (++walk->link_count > LINK_LIMIT) return fail_with(ELOOP);
    if (place->layer == LAYER_SHIPPED)
        path_format(target, "%s", place->shipped->bytes);
    else if (platform_read_link(place->system_path, target, sizeof target - 1) < 0 || !place_seen_path(target, target))
        return false;
    if (!path_format(joined, "%s%s", target, walk->next)) return false;
    walk->next = memcpy(walk->rest, joined, strlen(joined) + 1);
    cut_to(walk, target[0] == '/' ? 0 : folder_length_of(walk));
    walk->mode = MODE_FOLDER;
    return true;
}

static bool step(Walk *walk, const char *name, size_t size) {
    bool is_up = size == 2 && name[0] == '.' && name[1] == '.';
    if (is_up) cut_to(walk, folder_length_of(walk));
    if (!is_up && !(size == 1 && name[0] == '.')) {
        if (size > NAME_MAX || walk->length + size + 2 > PATH_MAX) return fail_with(ENAMETOOLONG);
        walk->place->path[walk->length] = '/';
        memcpy(walk->place->path + walk->length + 1, name, size);
        cut_to(walk, walk->length + 1 + size);
    }
    return look(walk, folder_length_of(walk));
}

// Nothing was shipped from here down. The system knows better what its own links mean, such as those to descriptors.
static bool is_left_to_system(const Walk *walk) {
    const Place *place = walk->place;
    return !place->shipped && place->layer == LAYER_REAL && !is_private(place->path) && !strstr(walk->next, "/..");
}

static bool walk_path(Walk *walk, int options) {
    Place *place = walk->place;
    while (*(walk->next += strspn(walk->next, "/"))) {
        const char *name = walk->next;
        walk->next = strchrnul(name, '/');
        if (!step(walk, name, (size_t)(walk->next - name))) return false;
        if (is_left_to_system(walk)) return path_format(place->real, "%s%s", place->path, walk->next);
        bool is_last = !walk->next[strspn(walk->next, "/")];
        place->wants_folder = is_last && *walk->next;
        if (!walk->mode) return is_last || fail_with(ENOENT);
        bool follows = !is_last || (options & PLACE_FOLLOWING) || (*walk->next && !(options & PLACE_AS_ENTRY));
        if (mode_is_link(walk->mode) && follows && !follow_link(walk)) return false;
        if (*walk->next && !mode_is_folder(walk->mode)) return fail_with(ENOTDIR);
    }
    return walk->length || (look(walk, 0) && path_format(place->path, "/"));
}

// Finding a place.

static bool is_plainly_real(const char *path) {
    const ShippedFiles *files = shipped_files();
    if (!files->has_contents || !*path) return true;
    return !files->has_public_files && !strstr(path, &PRIVATE_FOLDER[1]) && !place_pretended_folder() &&
           !path_after(path, state_folder_files());
}

// Of a normal path at which nothing was shipped.
static bool leads_through_shipped_link(const char *path, size_t length) {
    const ShippedFile *nearest = NULL;
    if (!shipped_files()->has_links) return false;
    while (!nearest) nearest = shipped_find(path, length = (size_t)((const char *)memrchr(path, '/', length) - path));
    return mode_is_link(nearest->mode);
}

// Most paths outside the private root are settled by the table alone, or by one system call.
static bool is_settled_by_disk(Place *place, const char *absolute, int options) {
    FileStatus status;
    size_t length = path_normalize(memcpy(place->path, absolute, strlen(absolute) + 1));
    if (path_after(place->path, PRIVATE_FOLDER) || path_after(absolute, PRIVATE_FOLDER)) return false;
    place->shipped = shipped_find(place->path, length);
    if (!place->shipped && !(options & PLACE_FOR_CREATING) && !strstr(absolute, "/..") &&
        !leads_through_shipped_link(place->path, length))
        return true;
    return (options & PLACE_FOLLOWING ? platform_status : platform_link_status)(absolute, &status);
}

static bool start_walk(Walk *walk, const char *path) {
    char here[PATH_MAX];
    if (path[0] == '/') return place_seen_path(path, walk->rest);
    return place_working_folder(here) && path_format(walk->rest, "%s/%s", here, path);
}

bool place_find(Place *place, const char *path, int options) {
    request_note_outside();
    if (!(path = place_rooted_path(path, place->rooted))) return false;
    place->layer = LAYER_REAL;
    place->system_path = place->given = path;
    place->shipped = place->folder = NULL;
    place->wants_folder = false;
    if (is_plainly_real(path)) return true;
    Walk walk;
    bool is_pretended = path[0] != '/' && place_pretended_folder();
    if (!start_walk(&walk, path)) return !is_pretended;
    if (!is_pretended && is_settled_by_disk(place, walk.rest, options)) return true;
    walk.place = place;
    walk.next = walk.rest;
    walk.length = walk.real_length = 0;
    walk.link_count = 0;
    *place->path = '\0';
    return walk_path(&walk, options);
}

bool place_make_real(Place *place) {
    if (place->layer == LAYER_REAL) return true;
    const ShippedFile *needed = place->layer == LAYER_SHIPPED ? place->shipped : place->folder;
    if (needed && !copy_out(needed)) return false;
    if (!place_system_path(place->path, place->real)) return false;
    place->layer = LAYER_REAL;
    place->system_path = place->real;
    size_t length = strlen(place->real);
    if (place->wants_folder && length + 1 < PATH_MAX) memcpy(place->real + length, "/", 2);
    return true;
}

// Compiled code.

// As path_normalize, but false if a ".." leaves something other than a shipped folder, such as a link.
static bool normalize_within_table(char *path, size_t *length) {
    for (char *up; (up = strstr(path, "/../"));) {
        char folder[PATH_MAX];
        *(char *)mempcpy(folder, path, (size_t)(up - path) + 1) = '\0';
        const ShippedFile *file = shipped_find(folder, path_normalize(folder));
        if (!file || !mode_is_folder(file->mode)) return false;
        size_t kept = shipped_parent(file) ? shipped_parent(file)->path->length : 0;
        memmove(path + kept, up + strlen("/.."), strlen(up + strlen("/..")) + 1);
        memcpy(path, file->path->bytes, kept);
    }
    *length = path_normalize(path);
    return true;
}

static const ShippedFile *find_by_text(const String *path) {
    char normal[PATH_MAX];
    size_t length = path->length;
    const char *slash = strrchr(path->bytes, '/');
    if (slash && (!slash[1] || strcmp(slash, "/.") == 0)) return NULL;  // only a folder may be named so
    const ShippedFile *file = shipped_find(path->bytes, length);
    if (!file && length < PATH_MAX && normalize_within_table(memcpy(normal, path->bytes, length + 1), &length))
        file = shipped_find(normal, length);
    return file && mode_is_regular(file->mode) ? file : NULL;
}

// Every request of a site spells the same few hundred paths, most of them with a "..".
static const ShippedFile *recall_by_text(String *path) {
    enum { MOST_SPELLINGS = 1 << 14 };
    static PER_PROCESS Array *spellings;
    const ShippedFile *file = table_find(spellings, path);
    if (file || !(file = find_by_text(path)) || !undo_is_kept) return file;
    heap_begin_lasting();
    String *copy = string_new(path->bytes, path->length);
    if (!spellings || array_count(spellings) < MOST_SPELLINGS) table_set(&spellings, copy, file);
    string_release(copy);
    heap_end_lasting();
    return file;
}

// `file` is what the text of the path leads to, or NULL.
static const ShippedFile *look_for_unchanged(const char *path, const ShippedFile *file) {
    FileStatus status;
    if (file && (file->flags & SHIPPED_PRIVATE) && !state_folder_find()) return file;
    if (file && !(file->flags & SHIPPED_PRIVATE) && platform_status(file->path->bytes, &status))
        return shipped_equals_real(file, file->path->bytes, &status) ? file : NULL;
    Place place;
    if (!place_find(&place, path, PLACE_FOLLOWING) || !(file = place.shipped) || !mode_is_regular(file->mode))
        return NULL;
    if (place.layer == LAYER_SHIPPED || (file->flags & SHIPPED_PINNED)) return file;
    bool is_real = place.layer == LAYER_REAL && platform_status(place.system_path, &status);
    return is_real && shipped_equals_real(file, place.system_path, &status) ? file : NULL;
}

static const ShippedFile *find_by_native_text(const String *path) {
    char rooted[PATH_MAX];
    String *text = place_rooted_path(path->bytes, rooted) ? string_from_c(rooted) : NULL;
    const ShippedFile *file = text ? find_by_text(text) : NULL;
    string_release(text);
    return file;
}

const ShippedFile *place_find_unchanged(String *path) {
    const ShippedFile *file = PLATFORM_IS_WINDOWS ? find_by_native_text(path) : recall_by_text(path);
    if (file && ((file->flags & SHIPPED_PINNED) || freshness_vouches_for(file))) return file;
    const ShippedFile *found = look_for_unchanged(path->bytes, file);
    if (found && found == file) freshness_note_unchanged(file);
    return found;
}
