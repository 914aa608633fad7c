#include "rt/sapi/site/spool.h"

#include "rt/core/memory/lifetime.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/events.h"
#include "rt/platform/memory.h"
#include "rt/platform/program.h"

enum { MOST_IN_MEMORY = 256 << 10, PIECE_SIZE = 64 << 10, LARGEST_BODY_IN_MEMORY = 1 << 20 };

static PER_PROCESS uint64_t disk_use;

uint64_t spools_disk_use(void) { return disk_use; }

bool spool_add(Spool *spool, const char *bytes, size_t length) {
    if (!spool->has_file && bytes_size(&spool->memory) < MOST_IN_MEMORY)
        return bytes_add(&spool->memory, bytes, length), true;
    if (!spool->has_file && (spool->file = platform_open_scratch(platform_temporary_folder())) < 0) return false;
    spool->has_file = true;
    if (!platform_write_all(spool->file, bytes, length)) return false;
    spool->file_end += length;
    disk_use += length;
    return true;
}

static void close_file(Spool *spool) {
    if (spool->has_file) platform_close(spool->file);
    disk_use -= spool->file_end;
    *spool = (Spool){.memory = spool->memory};
}

size_t spool_view(Spool *spool, const char **bytes) {
    uint64_t left = spool->file_end - spool->file_start;
    if (!bytes_size(&spool->memory) && left) {
        size_t wanted = left < PIECE_SIZE ? left : PIECE_SIZE;
        ptrdiff_t length =
            platform_read_at(spool->file, bytes_reserve(&spool->memory, wanted), wanted, spool->file_start);
        bytes_commit(&spool->memory, length > 0 ? (size_t)length : 0);
        if ((spool->file_start += bytes_size(&spool->memory)) == spool->file_end) close_file(spool);
    }
    *bytes = bytes_text(&spool->memory);
    return bytes_size(&spool->memory);
}

void spool_drop(Spool *spool, size_t length) { bytes_drop(&spool->memory, length); }

void spool_free(Spool *spool) {
    bytes_free(&spool->memory);
    close_file(spool);
}

// A file that fails is still read to its end, so that what follows it can be.
bool body_receive(RequestBody *body, ptrdiff_t (*read)(char *bytes, size_t size), uint64_t size) {
    bool is_large = size > LARGEST_BODY_IN_MEMORY, is_kept = true;
    int file = is_large ? platform_open_scratch(platform_temporary_folder()) : -1;
    *body = (RequestBody){.size = size};
    for (ptrdiff_t length; size; size -= (size_t)length) {
        size_t wanted = is_large && size > MOST_IN_MEMORY ? MOST_IN_MEMORY : size;
        char *room = bytes_reserve(&body->memory, wanted);
        if ((length = read(room, wanted)) <= 0) break;
        if (is_large)
            is_kept = is_kept && platform_write_all(file, room, (size_t)length);
        else
            bytes_commit(&body->memory, (size_t)length);
    }
    if (is_large) bytes_free(&body->memory);
    body->bytes = size || !is_kept ? NULL : is_large ? platform_map_file(file, body->size) : bytes_text(&body->memory);
    if (file >= 0) platform_close(file);
    return body->bytes;
}

void body_free(RequestBody *body) {
    if (body->bytes && body->size > LARGEST_BODY_IN_MEMORY) platform_unmap((void *)body->bytes, body->size);
    bytes_free(&body->memory);
    *body = (RequestBody){0};
}
