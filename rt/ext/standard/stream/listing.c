// rt/ext/standard/stream/listing.c: directories and glob://, as streams of names.
#include <stdio.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/path.h"

typedef struct ListingStream {
    Stream stream;
    String *path;    // of a directory
    Array *entries;  // as disk_list or disk_glob gave them
    ArrayEntry current;
} ListingStream;

static ListingStream *listing_of(Stream *stream) { return (ListingStream *)stream; }

static bool step(Stream *stream) {
    stream->is_at_end = !array_step(listing_of(stream)->entries, &listing_of(stream)->current);
    return !stream->is_at_end;
}

static String *read_name(Stream *stream) {
    return step(stream) ? string_retain(listing_of(stream)->current.key.string) : NULL;
}

static String *read_last_part(Stream *stream) {
    if (!step(stream)) return NULL;
    const char *path = listing_of(stream)->current.value.string->bytes, *slash = path_last_slash(path, strlen(path));
    return string_from_c(slash ? slash + 1 : path);
}

static bool restart(Stream *stream, UNUSED int64_t offset, UNUSED int whence) {
    listing_of(stream)->current = (ArrayEntry){0};
    return true;
}

static bool list_again(Stream *stream, int64_t offset, int whence) {
    ListingStream *listing = listing_of(stream);
    Array *names = disk_list(listing->path->bytes);
    array_release(listing->entries);
    listing->entries = names ? names : array_empty();
    return restart(stream, offset, whence);
}

static void close_listing(Stream *stream) {
    string_release(listing_of(stream)->path);
    array_release(listing_of(stream)->entries);
}

static const StreamKind directory_kind = {"dir", .seek = list_again, .close = close_listing, .read_entry = read_name};
static const StreamKind glob_kind = {"glob", .seek = restart, .close = close_listing, .read_entry = read_last_part};

static Stream *listing_new(const StreamKind *kind, OWNED Array *entries) {
    if (!entries) return NULL;
    ListingStream *listing = stream_allocate(sizeof(ListingStream), kind, "r");
    listing->entries = entries;
    return &listing->stream;
}

Stream *stream_of_directory(String *path) {
    Stream *stream = listing_new(&directory_kind, disk_list(path->bytes));
    if (!stream) return NULL;
    // The working directory may change before it is listed again.
    String *here = path_is_absolute(path->bytes) ? NULL : disk_getcwd();
    listing_of(stream)->path = here ? string_format("%s/%s", here->bytes, path->bytes) : string_retain(path);
    string_release(here);
    return stream;
}

uint32_t stream_entry_type(Stream *stream) {
    return stream->kind == &directory_kind && !stream->is_at_end ? (uint32_t)listing_of(stream)->current.value.integer
                                                                 : 0;
}

const Array *stream_glob_paths(Stream *stream) {
    return stream->kind == &glob_kind ? listing_of(stream)->entries : NULL;
}

String *stream_glob_folder(Stream *stream) {
    Value path = listing_of(stream)->current.value;
    const char *slash =
        path.tag && !stream->is_at_end ? path_last_slash(path.string->bytes, path.string->length) : NULL;
    return slash ? string_slice(path.string, 0, slash == path.string->bytes ? 1 : (size_t)(slash - path.string->bytes))
                 : string_empty();
}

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

static Stream *open_glob(Opening *opening) {
    return listing_new(&glob_kind, glob_allowed(opening->path->bytes + strlen("glob://"), 0));
}

const Wrapper glob_wrapper = {"glob", .open_directory = open_glob};
