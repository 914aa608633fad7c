// rt/ext/standard/stream/status.c: the status of a path or URL, and PHP's cache of the last one asked for.

#include "rt/core/files/redirect.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/program.h"
#include "standard_stubs.h"

// User wrappers see this flag in every call that stat() and its kin make.
enum { STAT_THROUGH_CACHE = 4 };

typedef struct Remembered {
    String *path;
    FileStatus status;
} Remembered;

typedef struct StatCache {
    Remembered followed, unfollowed;
} StatCache;

static StateKey cache_key = {.size = sizeof(StatCache)};

static void remember(Remembered *entry, String *path, const FileStatus *status) {
    string_release(entry->path);
    entry->path = path ? string_retain(path) : NULL;
    if (status) entry->status = *status;
}

void stat_cache_clear(void) {
    StatCache *cache = cache_key.state;
    if (!cache) return;
    remember(&cache->followed, NULL, NULL);
    remember(&cache->unfollowed, NULL, NULL);
}

static bool stat_through(const Wrapper *wrapper, String *path, int flags, FileStatus *status) {
    StatCache *cache = request_state(&cache_key);
    bool is_of_link = flags & CONSTANT_STREAM_URL_STAT_LINK;
    const Remembered *known = is_of_link ? &cache->unfollowed : &cache->followed;
    if (known->path && string_equals(known->path, path)) {
        *status = known->status;
        return true;
    }
    *status = (FileStatus){0};
    if (!wrapper || !wrapper->stat || !wrapper->stat((Target){wrapper, path, NULL}, flags | STAT_THROUGH_CACHE, status))
        return false;
    if (is_of_link) remember(&cache->unfollowed, path, status);
    if (!is_of_link || !mode_is_link(status->mode)) remember(&cache->followed, path, status);
    return true;
}

String *const stat_field_names[STAT_FIELD_COUNT] = {
#define NAME(member, name) FILE_SCOPE_LITERAL(#name),
    STAT_FIELDS(NAME)
#undef NAME
};

Array *stat_to_array(const FileStatus *status) {
#define READ(member, name) (int64_t)status->member,
    const int64_t values[] = {STAT_FIELDS(READ)};
#undef READ
    Array *fields = array_new_hashed(2 * LENGTH_OF(values));
    for (size_t i = 0; i < LENGTH_OF(values); i++) array_append(fields, value_int(values[i]));
    for (size_t i = 0; i < LENGTH_OF(values); i++)
        array_set(fields, key_name(stat_field_names[i]), value_int(values[i]));
    return fields;
}

static const char *type_name(uint32_t mode) {
    switch (mode & MODE_TYPE) {
    case MODE_LINK: return "link";
    case MODE_PIPE: return "fifo";
    case MODE_CHARACTER_DEVICE: return "char";
    case MODE_FOLDER: return "dir";
    case MODE_BLOCK_DEVICE: return "block";
    case MODE_REGULAR: return "file";
    case MODE_SOCKET: return "socket";
    default: builtin_notice("Unknown file type (%u)", mode & MODE_TYPE); return "unknown";
    }
}

static int access_asked(FileFact fact) {
    return fact == FACT_IS_WRITABLE     ? MAY_WRITE
           : fact == FACT_IS_READABLE   ? MAY_READ
           : fact == FACT_IS_EXECUTABLE ? MAY_EXECUTE
                                        : MAY_REACH;
}

static bool permits(const FileStatus *status, int access) {
    int shift = status->user == platform_real_identity().user ? 6 : platform_is_in_group(status->group) ? 3 : 0;
    return status->mode >> shift & (uint32_t)access;
}

static Value fact_of(const FileStatus *status, FileFact fact) {
    switch (fact) {
    case FACT_PERMISSIONS: return value_int(status->mode);
    case FACT_INODE: return value_int((int64_t)status->inode);
    case FACT_SIZE: return value_int(status->size);
    case FACT_OWNER: return value_int(status->user);
    case FACT_GROUP: return value_int(status->group);
    case FACT_ACCESSED: return value_int(status->accessed);
    case FACT_MODIFIED: return value_int(status->modified);
    case FACT_CHANGED: return value_int(status->changed);
    case FACT_TYPE: return value_from_c(type_name(status->mode));
    case FACT_STAT:
    case FACT_LSTAT: return value_array(stat_to_array(status));
    case FACT_IS_FILE: return value_bool(mode_is_regular(status->mode));
    case FACT_IS_DIRECTORY: return value_bool(mode_is_folder(status->mode));
    case FACT_IS_LINK: return value_bool(mode_is_link(status->mode));
    case FACT_EXISTS: return VALUE_TRUE;
    default: return value_bool(permits(status, access_asked(fact)));
    }
}

Value file_fact(String *path, FileFact fact) {
    bool is_quiet = fact >= FACT_IS_FILE, is_of_link = fact == FACT_TYPE || fact == FACT_LSTAT || fact == FACT_IS_LINK;
    if (!path->length || string_has_nul(path)) {
        if (path->length && !is_quiet) builtin_warning("Filename contains null byte");
        return VALUE_FALSE;
    }
    String *packed = path_redirect(path, PATH_TO_EXAMINE);
    if (packed) {
        Value answer = file_fact(packed, fact);
        string_release(packed);
        return answer;
    }
    const Wrapper *wrapper = wrapper_for(path, 0);
    if (wrapper == &plain_wrapper && fact >= FACT_EXISTS) {
        const char *local = wrapper_local_path(path->bytes);
        return value_bool(basedir_allows(local) && disk_access(local, access_asked(fact)) == 0);
    }
    FileStatus status;
    int flags = (is_quiet ? CONSTANT_STREAM_URL_STAT_QUIET : 0) | (is_of_link ? CONSTANT_STREAM_URL_STAT_LINK : 0);
    if (stat_through(wrapper, path, flags, &status)) return fact_of(&status, fact);
    if (!is_quiet) builtin_warning("%sstat failed for %s", is_of_link ? "L" : "", path->bytes);
    return VALUE_FALSE;
}
