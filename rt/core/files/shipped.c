#include "rt/core/files/shipped.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "rt/core/memory/heap.h"
#include "rt/core/request/image.h"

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
    uint64_t end;
    memcpy(&end, file->bytes + number * sizeof end, sizeof end);
    return le64toh(end);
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

size_t shipped_reader_view(ShippedReader *reader, uint64_t offset, const char **bytes) {
    const ShippedFile *file = reader->file;
    if (offset >= file->size) return 0;
    if (!(file->flags & SHIPPED_COMPRESSED)) {
        *bytes = file->bytes + offset;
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
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno != EINTR) break;
        if (written > 0) done += (uint64_t)written;
    }
    shipped_reader_close(&reader);
    return done == file->size;
}

void shipped_describe(const ShippedFile *file, struct stat *status) {
    enum { PAGE = 4096 };
    *status = (struct stat){.st_dev = 1,  // which no real volume has
                            .st_mode = file->mode,
                            .st_ino = (ino_t)(file - shipped_files()->items) + 1,
                            .st_nlink = 1,
                            .st_uid = geteuid(),
                            .st_gid = getegid(),
                            .st_size = S_ISDIR(file->mode) ? PAGE : (off_t)file->size,
                            .st_blksize = PAGE};
    status->st_blocks = (status->st_size + S_BLKSIZE - 1) / S_BLKSIZE;
    status->st_atime = status->st_mtime = status->st_ctime = file->modified;
}

// Comparing with real files.

uint64_t shipped_hash(const char *bytes, size_t length) { return XXH64(bytes, length, 0); }

bool real_file_has_hash(const char *system_path, const struct stat *status, uint64_t hash) {
    char bytes[8 * PATH_MAX];
    ssize_t count;
    if (S_ISLNK(status->st_mode))
        return (count = readlink(system_path, bytes, sizeof bytes)) > 0 && shipped_hash(bytes, (size_t)count) == hash;
    int descriptor = S_ISREG(status->st_mode) ? open(system_path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) return false;
    XXH64_state_t state;
    XXH64_reset(&state, 0);
    while ((count = read(descriptor, bytes, sizeof bytes)) > 0) XXH64_update(&state, bytes, (size_t)count);
    close(descriptor);
    return count == 0 && XXH64_digest(&state) == hash;
}

bool shipped_equals_real(const ShippedFile *file, const char *system_path, const struct stat *status) {
    if ((uint64_t)status->st_size != file->size) return false;
    return (status->st_mtim.tv_sec == file->modified && status->st_mtim.tv_nsec == file->nanoseconds) ||
           real_file_has_hash(system_path, status, file->hash);
}
