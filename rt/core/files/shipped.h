// rt/core/files/shipped.h: the files that went into the executable, as a constant table made at build time.
//
// The table is a tree in preorder. It starts with "/", and has every folder on the way to a file. It says what was
// shipped, not what is there now: place.h lays it under the real files.
#pragma once

#include <errno.h>

#include "rt/core/values/string.h"
#include "rt/platform/file.h"

// The folder that holds private roots. A program's own is PRIVATE_FOLDER/NAME.
#define PRIVATE_FOLDER "/tusk"

// Contents are compressed in blocks of this size, so that reading a little of a large file costs little.
enum { SHIPPED_BLOCK_SIZE = 128 << 10 };

enum {
    SHIPPED_COMPRESSED = 1 << 0,  // `bytes` has the little-endian 64-bit end of each block, and then the blocks
    SHIPPED_PRIVATE = 1 << 1,     // it lies under PRIVATE_FOLDER
    SHIPPED_PINNED = 1 << 2,      // a system library's, whose compiled code runs whichever version the disk has
    SHIPPED_PACKED = 1 << 3,      // `bytes` is one compressed block, which holds its neighbours too
    SHIPPED_WITHHELD = 1 << 4,    // by --no-sources: it was compiled, and has no `bytes`
};

// The errno of an attempt to read or copy a file that was withheld.
#define SHIPPED_WITHHELD_ERROR ENODATA

typedef struct ShippedFile {
    String *path;       // absolute, as path_normalize gives it
    const char *bytes;  // the contents as stored, or a link's target
    uint64_t size, stored_size;
    uint64_t hash;         // shipped_hash of the contents
    int64_t modified;      // in seconds since the epoch
    uint32_t nanoseconds;  // a real file of this size and time has these contents
    uint32_t mode;         // as in FileStatus
    uint32_t flags;
    uint32_t parent, end;             // indexes: what it holds lies between itself and `end`
    uint32_t pack_size, pack_offset;  // if it is packed: the size of all that the block holds, and its own place there
    struct Unit *unit;                // if it was compiled
} ShippedFile;

typedef struct ShippedFiles {
    uint32_t count;
    uint32_t mask;  // of `index`
    const ShippedFile *items;
    const uint32_t *index;  // open addressing by the hash of the path: one more than a position, or zero
    // False under `tusk run`. The table then serves only to find compiled code.
    bool has_contents;
    bool withholds_sources;
    bool has_links, has_public_files;  // the latter lie outside PRIVATE_FOLDER
    const char *root;                  // the private root, or NULL
    const char *project;               // the project's folder within it; without a root, "/"
    const char *state;                 // where the build said that state is kept, or NULL
    const char *name;                  // of its folder there
    bool is_name_unique;               // or else other programs may well have it too
    uint64_t release;                  // a hash of all the paths and contents
    // Linked only where something is compressed.
    void (*decompress)(char *target, size_t size, const char *block, size_t block_size);
} ShippedFiles;

const ShippedFiles *shipped_files(void);
// Each is NULL if there is none.
const ShippedFile *shipped_find(const char *path, size_t length);
const ShippedFile *shipped_parent(const ShippedFile *file);

// What follows the file and all that it holds.
INLINE const ShippedFile *shipped_end(const ShippedFile *file) { return shipped_files()->items + file->end; }
#define SHIPPED_FOR_EACH_CHILD(child, folder) \
    for (const ShippedFile *child = (folder) + 1; (child) < shipped_end(folder); (child) = shipped_end(child))

// Reads one file. Start from {file}, and end with shipped_reader_close.
typedef struct ShippedReader {
    const ShippedFile *file;
    char *block;  // the last that was decompressed
    uint64_t block_number;
} ShippedReader;

// Points at contents from `offset` on, which hold until the next call, and gives their length: zero at the end.
size_t shipped_reader_view(ShippedReader *reader, uint64_t offset, const char **bytes);
void shipped_reader_close(ShippedReader *reader);
bool shipped_write_to(const ShippedFile *file, int descriptor);
void shipped_describe(const ShippedFile *file, FileStatus *status);

uint64_t shipped_hash(const char *bytes, size_t length);
// Whether the real file or link has contents of that hash.
bool real_file_has_hash(const char *system_path, const FileStatus *status, uint64_t hash);
// Whether it is a true copy.
bool shipped_equals_real(const ShippedFile *file, const char *system_path, const FileStatus *status);

void shipped_decompress(char *target, size_t size, const char *block, size_t block_size);
