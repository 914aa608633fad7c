// rt/sapi/site/spool.h: a queue of bytes that goes on in a scratch file once it is large. Zeroed, it is empty.
#pragma once

#include "rt/sapi/site/bytes.h"

typedef struct Spool {
    Bytes memory;  // what comes first
    bool has_file;
    int file;
    uint64_t file_start, file_end;
} Spool;

INLINE uint64_t spool_size(const Spool *spool) {
    return bytes_size(&spool->memory) + spool->file_end - spool->file_start;
}

// False if the disk refuses it.
bool spool_add(Spool *spool, const char *bytes, size_t length);
// Points at some of what comes first, and gives its length: zero if there is none, or it cannot be read back.
size_t spool_view(Spool *spool, const char **bytes);
void spool_drop(Spool *spool, size_t length);
void spool_free(Spool *spool);
// Of the files of all spools.
uint64_t spools_disk_use(void);

// A body that is whole, and in one piece.
typedef struct RequestBody {
    const char *bytes;
    size_t size;
    Bytes memory;  // holds it, unless it is a mapped file
} RequestBody;

// Reads exactly `size` bytes. False if it cannot read or keep them.
bool body_receive(RequestBody *body, ptrdiff_t (*read)(char *bytes, size_t size), uint64_t size);
void body_free(RequestBody *body);
