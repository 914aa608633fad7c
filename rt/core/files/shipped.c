#include "rt/core/files/shipped.h"

#include <errno.h>
#include <limits.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/byte_order.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/image.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"

const ShippedFiles *shipped_files(void) { return &request.image->files; }

const ShippedFile *shipped_find(const char *path, size_t length) {
    const ShippedFiles *files = shipped_files();
    if (!files->count || !length) return files->items;
    for (uint32_t probe = hash_bytes(path, length), found; (found = files->index[probe & files->mask]); probe++) {
        const ShippedFile *file = &files->items[found - 1];
        if (file->path->length == length && memcmp(file->path->bytes, path, length) == 0) return file;
    }
    return NULL;
}

const ShippedFile *shipped_parent(const ShippedFile *file) {
    return file == shipped_files()->items ? NULL : &shipped_files()->items[file->parent];
}

// Contents.

static uint64_t block_end(const ShippedFile *file, uint64_t number) {
    return load_little_64(file->bytes + number * sizeof(uint64_t));
}

static void load_block(ShippedReader *reader, uint64_t number, size_t size) {
    const ShippedFile *file = reader->file;
    if (reader->block && reader->block_number == number) return;
    uint64_t count = (file->size + SHIPPED_BLOCK_SIZE - 1) / SHIPPED_BLOCK_SIZE;
    uint64_t start = number ? block_end(file, number - 1) : count * sizeof start;
    reader->block = heap_resize(reader->block, size);
    reader->block_number = number;
    shipped_files()->decompress(reader->block, size, file->bytes + start, block_end(file, number) - start);
}

// A program that reads one of its sources often goes on to the next, so the last pack is kept.
static const char *unpacked(ShippedReader *reader) {
    static PER_PROCESS_ZEROED struct {
        const char *stored;
        char contents[SHIPPED_BLOCK_SIZE];
    } pack;
    const ShippedFile *file = reader->file;
    if (reader->block) return reader->block;
    if (pack.stored != file->bytes)
        shipped_files()->decompress(pack.contents, file->pack_size, file->bytes, file->stored_size);
    pack.stored = file->bytes;
    return reader->block = memcpy(heap_allocate(file->size), pack.contents + file->pack_offset, file->size);
}

size_t shipped_reader_view(ShippedReader *reader, uint64_t offset, const char **bytes) {
    const ShippedFile *file = reader->file;
    if (offset >= file->size || (file->flags & SHIPPED_WITHHELD)) return 0;
    if (!(file->flags & SHIPPED_COMPRESSED)) {
        *bytes = (file->flags & SHIPPED_PACKED ? unpacked(reader) : file->bytes) + offset;
        return file->size - offset;
    }
    size_t skipped = offset % SHIPPED_BLOCK_SIZE, rest = file->size - (offset - skipped);
    size_t size = rest < SHIPPED_BLOCK_SIZE ? rest : SHIPPED_BLOCK_SIZE;
    load_block(reader, offset / SHIPPED_BLOCK_SIZE, size);
    *bytes = reader->block + skipped;
    return size - skipped;
}

void shipped_reader_close(ShippedReader *reader) {
    heap_free(reader->block);
    reader->block = NULL;
}

bool shipped_write_to(const ShippedFile *file, int descriptor) {
    ShippedReader reader = {.file = file};
    const char *bytes;
    uint64_t done = 0;
    for (size_t length; (length = shipped_reader_view(&reader, done, &bytes));) {
        ssize_t written = platform_write(descriptor, bytes, length);
        if (written < 0 && errno != EINTR) break;
        if (written > 0) done += (uint64_t)written;
    }
    shipped_reader_close(&reader);
    if (file->flags & SHIPPED_WITHHELD) errno = SHIPPED_WITHHELD_ERROR;
    return done == file->size;
}

void shipped_describe(const ShippedFile *file, FileStatus *status) {
    enum { PAGE = 4096 };
    Identity owner = platform_effective_identity();
    *status = (FileStatus){.device = 1,  // which no real volume has
                           .mode = file->mode,
                           .inode = (uint64_t)(file - shipped_files()->items) + 1,
                           .link_count = 1,
                           .user = owner.user,
                           .group = owner.group,
                           .size = mode_is_folder(file->mode) ? PAGE : (int64_t)file->size,
                           .block_size = PAGE};
    status->block_count = (status->size + STATUS_BLOCK_SIZE - 1) / STATUS_BLOCK_SIZE;
    status->accessed = status->modified = status->changed = file->modified;
}

// Comparing with real files.

uint64_t shipped_hash(const char *bytes, size_t length) { return XXH64(bytes, length, 0); }

bool real_file_has_hash(const char *system_path, const FileStatus *status, uint64_t hash) {
    char bytes[8 * PATH_MAX];
    ssize_t count;
    if (mode_is_link(status->mode))
        return (count = platform_read_link(system_path, bytes, sizeof bytes)) > 0 &&
               shipped_hash(bytes, (size_t)count) == hash;
    int descriptor = mode_is_regular(status->mode) ? platform_open(system_path, FILE_READS, 0) : -1;
    if (descriptor < 0) return false;
    XXH64_state_t state;
    XXH64_reset(&state, 0);
    while ((count = platform_read(descriptor, bytes, sizeof bytes)) > 0) XXH64_update(&state, bytes, (size_t)count);
    platform_close(descriptor);
    return count == 0 && XXH64_digest(&state) == hash;
}

bool shipped_equals_real(const ShippedFile *file, const char *system_path, const FileStatus *status) {
    if ((uint64_t)status->size != file->size) return false;
    return (status->modified == file->modified && status->modified_nanoseconds == file->nanoseconds) ||
           real_file_has_hash(system_path, status, file->hash);
}
