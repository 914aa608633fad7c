// rt/core/files/listing.c: the names in a folder, from both layers.
#include <errno.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/core/files/taken.h"
#include "rt/core/memory/heap.h"
#include "rt/platform/folder.h"
#include "rt/platform/search.h"

static void add_name(Array *names, const char *name, uint32_t type) {
    String *text = string_from_c(name);
    array_set(names, key_name(text), value_int(type));
    string_release(text);
}

static Array *list_system(const char *path) {
    FolderReader *reader = platform_folder_open(path);
    if (!reader) return NULL;
    Array *names = array_new_hashed(0);
    for (FolderEntry entry; platform_folder_next(reader, &entry);) add_name(names, entry.name, entry.type);
    platform_folder_close(reader);
    return names;
}

static void add_shipped(Array *names, const Place *folder) {
    bool may_be_taken = folder->layer == LAYER_REAL || !(folder->shipped->flags & SHIPPED_PRIVATE);
    SHIPPED_FOR_EACH_CHILD(child, folder->shipped) {
        const char *name = strrchr(child->path->bytes, '/') + 1;
        if (array_find_c(names, name) || (may_be_taken && taken_is_marked(child))) continue;
        // A program that walks the disk from its top is not led into the private root.
        if (string_is(child->path, PRIVATE_FOLDER)) continue;
        add_name(names, name, child->mode & MODE_TYPE);
    }
}

Array *disk_list(const char *path) {
    Place place;
    if (!place_find(&place, path, PLACE_FOLLOWING)) return NULL;
    bool is_shipped_folder = place.shipped && mode_is_folder(place.shipped->mode);
    Array *names = NULL;
    if (place.layer == LAYER_REAL) {
        names = list_system(place.system_path);
    } else if (place.layer == LAYER_SHIPPED && is_shipped_folder) {
        names = array_new_hashed(0);
        add_name(names, ".", MODE_FOLDER);
        add_name(names, "..", MODE_FOLDER);
    } else {
        errno = place.layer == LAYER_SHIPPED ? ENOTDIR : ENOENT;
    }
    if (names && is_shipped_folder) add_shipped(names, &place);
    return names;
}

typedef struct Listing {
    Array *names;
    ArrayEntry current;
} Listing;

static void *open_listing(const char *path) {
    Array *names = disk_list(path);
    if (!names) return NULL;
    Listing *listing = heap_allocate(sizeof(Listing));
    *listing = (Listing){.names = names};
    return listing;
}

static bool read_listing(void *data, FolderEntry *entry) {
    Listing *listing = data;
    if (!array_step(listing->names, &listing->current)) return false;
    *entry = (FolderEntry){listing->current.key.string->bytes, (uint32_t)listing->current.value.integer};
    return true;
}

static void close_listing(void *listing) {
    array_release(((Listing *)listing)->names);
    heap_free(listing);
}

static uint32_t mode_of(const char *path, bool follows_link) {
    FileStatus status;
    return (follows_link ? disk_stat : disk_lstat)(path, &status) == 0 ? status.mode : 0;
}

static void add_path(const char *path, void *paths) { array_append(paths, value_from_c(path)); }

Array *disk_glob(const char *pattern, int flags) {
    static const FolderTree both_layers = {open_listing, read_listing, close_listing, mode_of};
    Array *paths = array_new(0);
    if (platform_search(pattern, flags, shipped_files()->has_contents ? &both_layers : NULL, add_path, paths))
        return paths;
    array_release(paths);
    return NULL;
}
