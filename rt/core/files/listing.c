// rt/core/files/listing.c: the names in a folder, from both layers.
#include <dirent.h>
#include <errno.h>
#include <glob.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/core/files/taken.h"
#include "rt/core/memory/heap.h"

static void add_name(Array *names, const char *name, size_t length, unsigned char type) {
    String *text = string_new(name, length);
    array_set(names, key_name(text), value_int(type));
    string_release(text);
}

static Array *list_system(const char *path) {
    DIR *directory = opendir(path);
    if (!directory) return NULL;
    Array *names = array_new_hashed(0);
    for (const struct dirent *entry; (entry = readdir(directory));)
        add_name(names, entry->d_name, strlen(entry->d_name), entry->d_type);
    closedir(directory);
    return names;
}

static void add_shipped(Array *names, const Place *folder) {
    bool may_be_taken = folder->layer == LAYER_REAL || !(folder->shipped->flags & SHIPPED_PRIVATE);
    SHIPPED_FOR_EACH_CHILD(child, folder->shipped) {
        const char *name = strrchr(child->path->bytes, '/') + 1;
        if (array_find_c(names, name) || (may_be_taken && taken_is_marked(child))) continue;
        // A program that walks the disk from its top is not led into the private root.
        if (string_is(child->path, PRIVATE_FOLDER)) continue;
        add_name(names, name, strlen(name), IFTODT(child->mode));
    }
}

Array *disk_list(const char *path) {
    Place place;
    if (!place_find(&place, path, PLACE_FOLLOWING)) return NULL;
    bool is_shipped_folder = place.shipped && S_ISDIR(place.shipped->mode);
    Array *names = NULL;
    if (place.layer == LAYER_REAL) {
        names = list_system(place.system_path);
    } else if (place.layer == LAYER_SHIPPED && is_shipped_folder) {
        names = array_new_hashed(0);
        add_name(names, ".", 1, DT_DIR);
        add_name(names, "..", 2, DT_DIR);
    } else {
        errno = place.layer == LAYER_SHIPPED ? ENOTDIR : ENOENT;
    }
    if (names && is_shipped_folder) add_shipped(names, &place);
    return names;
}

typedef struct Listing {
    Array *names;
    ArrayEntry current;
    struct dirent entry;
} Listing;

static void *open_listing(const char *path) {
    Array *names = disk_list(path);
    if (!names) return NULL;
    Listing *listing = heap_allocate(sizeof(Listing));
    *listing = (Listing){names, .entry.d_ino = 1};
    return listing;
}

static struct dirent *read_listing(void *data) {
    Listing *listing = data;
    if (!array_step(listing->names, &listing->current)) return NULL;
    const char *name = listing->current.key.string->bytes;
    *(char *)mempcpy(listing->entry.d_name, name, strnlen(name, NAME_MAX)) = '\0';
    listing->entry.d_type = (unsigned char)listing->current.value.integer;
    return &listing->entry;
}

static void close_listing(void *listing) {
    array_release(((Listing *)listing)->names);
    heap_free(listing);
}

Array *disk_glob(const char *pattern, int flags) {
    glob_t found = {.gl_opendir = open_listing,
                    .gl_readdir = read_listing,
                    .gl_closedir = close_listing,
                    .gl_stat = disk_stat,
                    .gl_lstat = disk_lstat};
    int outcome = glob(pattern, flags | (shipped_files()->has_contents ? GLOB_ALTDIRFUNC : 0), NULL, &found);
    if (outcome) return outcome == GLOB_NOMATCH ? array_new(0) : NULL;
    Array *paths = array_new(found.gl_pathc);
    for (size_t i = 0; i < found.gl_pathc; i++) array_append(paths, value_from_c(found.gl_pathv[i]));
    globfree(&found);
    return paths;
}
