// codegen/cache.c: an entry is a file named by its key, which holds the contents and then their hash.
#include "codegen/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "rt/core/values/value.h"

enum { HASH_LENGTH = 32, DEFAULT_MEGABYTES = 1000 };

static Text hash_bytes(const char *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return text_format("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

Text hash_contents(Text contents) { return hash_bytes(contents.bytes, contents.length); }

// NULL bytes if there is none that is the user's alone. Entries hold the user's sources, and code that will be run.
static Text cache_folder(void) {
    Text parent = folder_of_user("XDG_CACHE_HOME", ".cache");
    if (!parent.bytes || !folder_create(parent)) return (Text){0};
    Text folder = path_join(parent, text_of("tusk"));
    mkdir(folder.bytes, S_IRWXU);
    struct stat status;
    bool is_own = stat(folder.bytes, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
    return is_own && (!(status.st_mode & (S_IRWXG | S_IRWXO)) || chmod(folder.bytes, S_IRWXU) == 0) ? folder
                                                                                                    : (Text){0};
}

Text cache_key(Text settings, Text contents) {
    return hash_contents(text_format("%s %s %s", file_stamp(text_of("/proc/self/exe")).bytes,
                                     hash_contents(settings).bytes, hash_contents(contents).bytes));
}

static bool is_whole(Text entry) {
    if (entry.length < HASH_LENGTH) return false;
    size_t length = entry.length - HASH_LENGTH;
    return text_is(hash_bytes(entry.bytes, length), entry.bytes + length);
}

static void write_entry(Text path, Text contents) {
    file_write_atomically(path, text_concat(contents, hash_contents(contents)), S_IRUSR | S_IWUSR);
}

Text cache_get(Text key) {
    Text folder = cache_folder(), entry = folder.bytes ? file_read(path_join(folder, key)) : (Text){0};
    if (!is_whole(entry)) return (Text){0};
    utimensat(AT_FDCWD, path_join(folder, key).bytes, NULL, 0);
    return text_slice(entry, 0, entry.length - HASH_LENGTH);
}

void cache_put(Text key, Text contents) {
    Text folder = cache_folder();
    if (folder.bytes) write_entry(path_join(folder, key), contents);
}

// The linker trusts its entries, but ignores what follows an object. So they are given a hash too, and checked for it.
static Text visit_unhashed_linker_entries(void (*visit)(Text path, Text contents)) {
    Text folder = cache_folder();
    Paths names = folder.bytes ? folder_list(folder) : (Paths){0};
    VECTOR_FOR_EACH(name, &names) {
        Text path = path_join(folder, *name),
             entry = text_starts_with(*name, "llvmcache-") ? file_read(path) : (Text){0};
        if (entry.bytes && !is_whole(entry)) visit(path, entry);
    }
    return folder;
}

static void remove_entry(Text path, UNUSED Text contents) { unlink(path.bytes); }

Text cache_open_for_linker(void) { return visit_unhashed_linker_entries(remove_entry); }
void cache_close_for_linker(void) { visit_unhashed_linker_entries(write_entry); }

typedef struct CacheEntry {
    Text path;
    struct stat status;
} CacheEntry;

static int order_newest_first(const void *left, const void *right) {
    struct timespec one = ((const CacheEntry *)left)->status.st_mtim,
                    other = ((const CacheEntry *)right)->status.st_mtim;
    if (one.tv_sec != other.tv_sec) return one.tv_sec < other.tv_sec ? 1 : -1;
    return (one.tv_nsec < other.tv_nsec) - (one.tv_nsec > other.tv_nsec);
}

static uint64_t shrink_to(uint64_t limit) {
    Text folder = cache_folder();
    Paths names = folder.bytes ? folder_list(folder) : (Paths){0};
    VECTOR(CacheEntry) entries = {0};
    VECTOR_FOR_EACH(name, &names) {
        CacheEntry entry = {.path = path_join(folder, *name)};
        if (lstat(entry.path.bytes, &entry.status) == 0) VECTOR_PUSH(&entries, entry);
    }
    VECTOR_SORT(&entries, order_newest_first);
    uint64_t kept = 0, removed = 0;
    VECTOR_FOR_EACH(entry, &entries) {
        uint64_t size = (uint64_t)entry->status.st_size;
        if (limit && kept + size <= limit)
            kept += size;
        else if (unlink(entry->path.bytes) == 0)
            removed += size;
    }
    return removed;
}

void cache_trim(void) {
    const char *megabytes = getenv("TUSK_CACHE_MB");
    shrink_to((megabytes && *megabytes ? strtoull(megabytes, NULL, 10) : DEFAULT_MEGABYTES) * 1000000);
}

uint64_t cache_clean(void) { return shrink_to(0); }
