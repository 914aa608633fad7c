// rt/ext/standard/stream/listing.c: directories and glob://, as streams of names.
#include <stdio.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"

typedef struct ListingStream {
    Stream stream;
    Array *(*list)(const char *path);
    String *path;
    Array *names;
    int64_t next;
} ListingStream;

static String *read_name(Stream *stream) {
    ListingStream *listing = (ListingStream *)stream;
    const Value *name = array_find_int(listing->names, listing->next);
    stream->is_at_end = !name;
    listing->next += name != NULL;
    return name ? string_retain(name->string) : NULL;
}

static String *read_last_part(Stream *stream) {
    String *path = read_name(stream);
    const char *slash = path ? strrchr(path->bytes, '/') : NULL;
    if (!slash) return path;
    String *name = string_from_c(slash + 1);
    string_release(path);
    return name;
}

static bool restart(Stream *stream, UNUSED int64_t offset, UNUSED int whence) {
    ((ListingStream *)stream)->next = 0;
    return true;
}

static bool list_again(Stream *stream, int64_t offset, int whence) {
    ListingStream *listing = (ListingStream *)stream;
    if (!listing->next) return true;
    Array *names = listing->list(listing->path->bytes);
    array_release(listing->names);
    listing->names = names ? names : array_empty();
    return restart(stream, offset, whence);
}

static void close_listing(Stream *stream) {
    string_release(((ListingStream *)stream)->path);
    array_release(((ListingStream *)stream)->names);
}

const StreamKind directory_kind = {"dir", .seek = list_again, .close = close_listing, .read_entry = read_name};
const StreamKind glob_kind = {"glob", .seek = restart, .close = close_listing, .read_entry = read_last_part};

Stream *stream_of_listing(const StreamKind *kind, String *path, Array *(*list)(const char *path)) {
    Array *names = list(path->bytes);
    if (!names) return NULL;
    ListingStream *listing = stream_allocate(sizeof(ListingStream), kind, "r");
    // The working directory may change before it is listed again.
    listing->path = path->bytes[0] == '/' ? NULL : disk_realpath(path->bytes);
    if (!listing->path) listing->path = string_retain(path);
    listing->list = list;
    listing->names = names;
    return &listing->stream;
}

const Array *stream_glob_paths(const Stream *stream) { return ((const ListingStream *)stream)->names; }

Array *glob_allowed(const char *pattern, int flags) {
    Array *paths = disk_glob(pattern, flags);
    if (!paths || !*ini_text(INI_OPEN_BASEDIR)) return paths;
    Array *allowed = array_new(0);
    ARRAY_FOR_EACH(entry, paths) {
        if (basedir_allows_quietly(entry.value.string->bytes)) array_append(allowed, value_retain(entry.value));
    }
    array_release(paths);
    return allowed;
}

static Array *list_matches(const char *url) { return glob_allowed(url + strlen("glob://"), 0); }
static Stream *open_glob(Opening *opening) { return stream_of_listing(&glob_kind, opening->path, list_matches); }

const Wrapper glob_wrapper = {"glob", .open_directory = open_glob};
