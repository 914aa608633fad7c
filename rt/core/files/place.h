// rt/core/files/place.h: finds what a path means. docs/files.md has the rules as users see them.
//
// There are two layers. A real file always wins: under PRIVATE_FOLDER that is one in the state folder, and anywhere
// else the one on the disk. Where there is none, a shipped file shows, unless it has been taken over (taken.h). Nothing
// is cached, so what other processes do shows at once. Failures set errno.
#pragma once

#include "rt/core/files/path.h"
#include "rt/core/files/shipped.h"

typedef enum Layer {
    LAYER_REAL,     // whatever the system says of `system_path`
    LAYER_SHIPPED,  // only in the executable
    LAYER_NONE,     // in neither layer, though its folder is there
} Layer;

typedef struct Place {
    Layer layer;
    const char *given;           // the path that was asked for, in its rooted form
    const char *system_path;     // NULL if it is private, and there is no state folder yet
    const ShippedFile *shipped;  // what was shipped at this path, whether or not that shows; or NULL
    const ShippedFile *folder;   // if the folder that it lies in is only in the executable
    bool wants_folder;           // the path ended in a slash
    char path[PATH_MAX];         // absolute, and through no link; set unless it is real and nothing was shipped there
    char real[PATH_MAX];
    char rooted[PLATFORM_IS_WINDOWS ? PATH_MAX : 1];
} Place;

enum {
    PLACE_FOLLOWING = 1 << 0,  // a link at the very end too
    PLACE_FOR_CREATING = 1 << 1,
    PLACE_AS_ENTRY = 1 << 2,  // to be added to its folder or removed, so not even a slash follows a link at the end
};

// Gives the rooted form of a path that a program has written, which may be the path itself; or NULL.
const char *place_rooted_path(const char *path, char *buffer);

// The path may have either form, and must outlive the place. All others here are rooted.
bool place_find(Place *place, const char *path, int options);
// The `system_path`, which there must be, as a library takes it.
INLINE const char *place_native_path(Place *place) {
    const char *native = path_to_native(place->system_path, place->real);
    return native ? native : "";
}
// Copies out the shipped file, or else its folder, so that the system can be given `system_path` for any purpose.
bool place_make_real(Place *place);

// From a path as it is seen to the system's. It does not look for links, and fails if it needs a state folder in vain.
bool place_system_path(const char *path, char system_path[PATH_MAX]);
// The reverse. The two may be the same buffer.
bool place_seen_path(const char *system_path, char path[PATH_MAX]);

// The working folder may be one that the system lacks, or knows by another path.
bool place_working_folder(char path[PATH_MAX]);
// NULL if the system's own is the one that is seen.
const String *place_pretended_folder(void);
void place_pretend_folder(const char *path);

// The shipped file that an absolute path leads to, if what is there now is still what was shipped; or else NULL.
const ShippedFile *place_find_unchanged(String *path);
