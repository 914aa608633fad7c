#include "rt/ext/standard/stream/real_paths.h"

#include <time.h>

#include "rt/core/files/disk.h"
#include "rt/ext/api.h"
#include "standard_stubs.h"

// All entries expire together.
typedef struct RealPaths {
    Array *known;  // absolute paths to real ones; may be NULL
    size_t size;
    int64_t expiry;
} RealPaths;

static StateKey cache_key = {.size = sizeof(RealPaths)};

void real_paths_forget(void) {
    RealPaths *cache = request_state(&cache_key);
    array_release(cache->known);
    *cache = (RealPaths){0};
}

static RealPaths *fresh_cache(void) {
    RealPaths *cache = request_state(&cache_key);
    int64_t now = time(NULL);
    if (now > cache->expiry) real_paths_forget();
    if (!cache->known) *cache = (RealPaths){array_new_hashed(0), 0, now + ini_int(INI_REALPATH_CACHE_TTL)};
    return cache;
}

void real_paths_forget_one(String *path) { array_remove(fresh_cache()->known, key_name(path)); }

static String *resolve_absolute(const char *path) {
    RealPaths *cache = fresh_cache();
    const Value *known = array_find_c(cache->known, path);
    if (known) return string_retain(known->string);
    String *real = disk_realpath(path);
    size_t size = real ? cache->size + sizeof(Bucket) + strlen(path) + real->length : SIZE_MAX;
    if (real && size <= (size_t)ini_int(INI_REALPATH_CACHE_SIZE)) {
        array_set_c(cache->known, path, value_string(string_retain(real)));
        cache->size = size;
    }
    return real;
}

String *real_path_of(const char *path) {
    if (*ini_text(INI_OPEN_BASEDIR) || !*path) return disk_realpath(path);
    if (path[0] == '/') return resolve_absolute(path);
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
