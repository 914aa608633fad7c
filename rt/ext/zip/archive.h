// rt/ext/zip/archive.h: ZipArchive's native data, and what the files of the extension share.
//
// libzip does the work. It writes a changed archive only on closing, to a new file that then takes the old one's place.
#pragma once

#include <zip.h>

#include "rt/ext/standard/stream/wrapper.h"
#include "zip_stubs.h"

typedef struct ZipObject {
    zip_t *zip;    // NULL unless it is open
    String *path;  // owned; may be NULL
    int64_t last_index;
    int status, system_status;  // those that closing left
    bool is_closing;            // so its callbacks may be running
    Callable progress, cancel;
} ZipObject;

INLINE ZipObject *zip_object_of(Object *object) { return NATIVE(ZipObject, object); }
// NULL after throwing.
zip_t *zip_of(Object *object);
// The same, but allowed in a callback too, where a change would pull the ground from under libzip.
zip_t *zip_to_look_at(Object *object);
// Throws unless argument `position` (from 1) has any bytes.
bool zip_argument_is_filled(const String *text, uint32_t position);
// The same unless it is short enough for a comment.
bool zip_comment_fits(const String *comment, uint32_t position);
// Of an entry, for an open object; negative if there is none, or after throwing.
int64_t zip_index_of(Object *object, const String *name, int64_t flags);

// At most `limit` bytes; empty on failure.
String *zip_read_text(zip_file_t *file, uint64_t limit);

// paths.c. The first two take a path as the program sees it, which may be that of a shipped file.

// NULL on failure, with a ZIP_ER_ code in *status.
zip_t *zip_open_path(const char *path, int flags, int *status);
// The file is read when the archive is closed, unless it `is_opened_now`. NULL on failure.
zip_source_t *zip_source_of_path(zip_t *zip, const char *path, int64_t start, int64_t length, bool is_opened_now);
zip_source_t *zip_source_of_text(zip_t *zip, const String *text);

extern const Wrapper zip_wrapper;
