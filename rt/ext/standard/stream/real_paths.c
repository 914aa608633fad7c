#include "rt/ext/standard/stream/real_paths.h"

#include <time.h>

#include "rt/core/files/disk.h"
#include "rt/core/request/host.h"
#include "rt/ext/api.h"
#include "rt/platform/clock.h"
#include "rt/platform/path.h"
#include "standard_stubs.h"

// All entries expire together.
typedef struct RealPaths {
    Array *known;  // absolute paths to real ones; may be NULL
    size_t size;
    int64_t expiry;
} RealPaths;

static StateKey cache_key = {.size = sizeof(RealPaths)};

// A server's worker also believes, for a second, what its earlier requests found. This is on the lasting heap.
static PER_PROCESS RealPaths earlier;

static void forget_earlier(void) {
    if (!earlier.known) return;
    heap_begin_lasting();
    array_release(earlier.known);
    heap_end_lasting();
    earlier = (RealPaths){0};
}

static String *resolve_as_earlier(const char *path) {
    enum { TRUSTED_MILLISECONDS = 1000, MOST_KEPT = 4096 };
    int64_t now = (int64_t)platform_coarse_milliseconds();
    if (now >= earlier.expiry) forget_earlier();
    const Value *known = earlier.known ? array_find_c(earlier.known, path) : NULL;
    String *real = known ? string_new(known->string->bytes, known->string->length) : disk_realpath(path);
    if (known || !real || (earlier.known && array_count(earlier.known) >= MOST_KEPT)) return real;
    heap_begin_lasting();
    if (!earlier.known) earlier = (RealPaths){array_new_hashed(0), .expiry = now + TRUSTED_MILLISECONDS};
    array_set_c(earlier.known, path, value_from_bytes(real->bytes, real->length));
    heap_end_lasting();
    return real;
}

static void forget_own(void) {
    RealPaths *cache = request_state(&cache_key);
    array_release(cache->known);
    *cache = (RealPaths){0};
}

void real_paths_forget(void) {
    forget_own();
    forget_earlier();
}

static RealPaths *fresh_cache(void) {
    RealPaths *cache = request_state(&cache_key);
    int64_t now = time(NULL);
    if (now > cache->expiry) forget_own();
    if (!cache->known) *cache = (RealPaths){array_new_hashed(0), 0, now + ini_int(INI_REALPATH_CACHE_TTL)};
    return cache;
}

void real_paths_forget_one(String *path) {
    array_remove(fresh_cache()->known, key_name(path));
    forget_earlier();
}

static String *resolve_absolute(const char *path) {
    RealPaths *cache = fresh_cache();
    const Value *known = array_find_c(cache->known, path);
    if (known) return string_retain(known->string);
    String *real =
        request.host->web && ini_int(INI_REALPATH_CACHE_SIZE) ? resolve_as_earlier(path) : disk_realpath(path);
    size_t size = real ? cache->size + sizeof(Bucket) + strlen(path) + real->length : SIZE_MAX;
    if (real && size <= (size_t)ini_int(INI_REALPATH_CACHE_SIZE)) {
        array_set_c(cache->known, path, value_string(string_retain(real)));
        cache->size = size;
    }
    return real;
}

String *real_path_of(const char *path) {
    if (*ini_text(INI_OPEN_BASEDIR) || !*path) return disk_realpath(path);
    if (path_is_absolute(path)) return resolve_absolute(path);
    String *folder = disk_getcwd();
    if (!folder) return NULL;
    String *joined = string_append(string_append(folder, "/", 1), path, strlen(path)),
           *real = resolve_absolute(joined->bytes);
    string_release(joined);
    return real;
}

Array *php_realpath_cache_get(void) {
    const RealPaths *cache = fresh_cache();
    Array *entries = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, cache->known) {
        FileStatus status;
        Array *fields = array_new_hashed(4);
        array_set_c(fields, "key", value_int(string_hash(entry.key.string)));
        array_set_c(fields, "is_dir",
                    value_bool(disk_stat(entry.value.string->bytes, &status) == 0 && mode_is_folder(status.mode)));
        array_set_c(fields, "realpath", value_retain(entry.value));
        array_set_c(fields, "expires", value_int(cache->expiry));
        array_set(entries, entry.key, value_array(fields));
    }
    return entries;
}

int64_t php_realpath_cache_size(void) { return (int64_t)fresh_cache()->size; }
