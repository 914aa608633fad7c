// rt/ext/phar/store.h: where the bytes of archives and their entries lie, so that no archive need fit in memory.
//
// A store is a file or a scratch stream, and what it has never changes: it only grows at its end. An archive is saved
// by putting a new file in the place of the old, so the extents of the old stay good. Stores are counted, and an Extent
// does not own its store unless its holder says so.
#pragma once

#include "base/byte_order.h"
#include "rt/ext/standard/stream/stream.h"

typedef struct Store {
    uint32_t holders;
    Stream *stream;  // NULL once the request is over
    int64_t size;
    bool is_shipped;  // and so has no descriptor
    bool has_failed;  // something could not be added
    struct Store *next, **place;
} Store;

typedef struct Extent {
    Store *store;  // may be NULL if it is empty
    int64_t offset, size;
} Extent;

// The numbers are Phar's constants.
typedef enum Compression { COMPRESSION_NONE = 0, COMPRESSION_GZIP = 0x1000, COMPRESSION_BZIP2 = 0x2000 } Compression;

// NULL for NULL. `size` is how much the stream has.
Store *store_new(OWNED Stream *stream, int64_t size);
Store *store_scratch(void);
// NULL is allowed.
void store_release(OWNED Store *store);
void store_add(Store *store, const void *bytes, size_t length);
INLINE void store_add_string(Store *store, const String *text) { store_add(store, text->bytes, text->length); }
void store_add_extent(Store *store, Extent extent);
// Little-endian, in `size` bytes.
void store_add_number(Store *store, uint64_t number, size_t size);
// Adds the extent, converted. A whole file has the header and trailer of gzip, and an entry does not. Decompressing
// fails on damaged data, and as soon as it has made more than `limit` bytes.
void store_add_compressed(Store *store, Extent extent, Compression compression, bool is_whole_file);
bool store_add_decompressed(Store *store, Extent extent, Compression compression, bool is_whole_file, int64_t limit);

// What the store has from `offset` on.
INLINE Extent store_rest(Store *store, int64_t offset) { return (Extent){store, offset, store->size - offset}; }
// Whether the part lies within the extent.
INLINE bool extent_has(Extent extent, int64_t offset, int64_t size) {
    return offset >= 0 && size >= 0 && offset <= extent.size && size <= extent.size - offset;
}
INLINE Extent extent_part(Extent extent, int64_t offset, int64_t size) {
    return (Extent){extent.store, extent.offset + offset, size};
}
// For an extent that owns its store.
void extent_assign(Extent *place, Extent extent);
// False unless all of it is there.
bool extent_read(Extent extent, int64_t offset, void *bytes, size_t size);
// NULL unless all of it is there.
String *extent_text(Extent extent, int64_t offset, int64_t size);
uint32_t extent_crc(Extent extent);

enum { PIECE_SIZE = 16 << 10 };

typedef struct Piece {
    Extent rest;  // not empty at the end if reading failed
    size_t length;
    char *bytes;
} Piece;

bool piece_step(Piece *piece);
#define PIECES_OF(extent) ((Piece){.rest = (extent), .bytes = (char[PIECE_SIZE]){0}})
