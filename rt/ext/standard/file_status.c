// rt/ext/standard/file_status.c: questions about a file, by its name.
#include <errno.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/real_paths.h"
#include "standard_stubs.h"

static bool holds(String *path, FileFact fact) { return file_fact(path, fact).tag == TAG_TRUE; }

Value php_fileatime(String *filename) { return file_fact(filename, FACT_ACCESSED); }
Value php_filectime(String *filename) { return file_fact(filename, FACT_CHANGED); }
Value php_filegroup(String *filename) { return file_fact(filename, FACT_GROUP); }
Value php_fileinode(String *filename) { return file_fact(filename, FACT_INODE); }
Value php_filemtime(String *filename) { return file_fact(filename, FACT_MODIFIED); }
Value php_fileowner(String *filename) { return file_fact(filename, FACT_OWNER); }
Value php_fileperms(String *filename) { return file_fact(filename, FACT_PERMISSIONS); }
Value php_filesize(String *filename) { return file_fact(filename, FACT_SIZE); }
Value php_filetype(String *filename) { return file_fact(filename, FACT_TYPE); }
Value php_stat(String *filename) { return file_fact(filename, FACT_STAT); }
Value php_lstat(String *filename) { return file_fact(filename, FACT_LSTAT); }
bool php_file_exists(String *filename) { return holds(filename, FACT_EXISTS); }
bool php_is_writable(String *filename) { return holds(filename, FACT_IS_WRITABLE); }
bool php_is_readable(String *filename) { return holds(filename, FACT_IS_READABLE); }
bool php_is_executable(String *filename) { return holds(filename, FACT_IS_EXECUTABLE); }
bool php_is_file(String *filename) { return holds(filename, FACT_IS_FILE); }
bool php_is_dir(String *filename) { return holds(filename, FACT_IS_DIRECTORY); }
bool php_is_link(String *filename) { return holds(filename, FACT_IS_LINK); }

void php_clearstatcache(bool clear_realpath_cache, String *filename) {
    stat_cache_clear();
    if (clear_realpath_cache && filename->length)
        real_paths_forget_one(filename);
    else if (clear_realpath_cache)
        real_paths_forget();
}

static Value space_of(const String *directory, bool is_total) {
    VolumeSpace space;
    if (!directory->length || !basedir_allows(directory->bytes)) return VALUE_FALSE;
    if (disk_space(directory->bytes, &space) == 0) return value_float(is_total ? space.total : space.available);
    builtin_warning("%s", strerror(errno));
    return VALUE_FALSE;
}

Value php_disk_total_space(String *directory) { return space_of(directory, true); }
Value php_disk_free_space(String *directory) { return space_of(directory, false); }

Value php_realpath(String *path) {
    String *real = real_path_of(path->length ? path->bytes : ".");
    if (!real || basedir_allows(real->bytes)) return value_string_or_false(real);
    string_release(real);
    return VALUE_FALSE;
}

Value php_readlink(String *path) {
    if (!basedir_allows(path->bytes)) return VALUE_FALSE;
    String *target = disk_readlink(path->bytes);
    if (!target) builtin_warning("%s", strerror(errno));
    return value_string_or_false(target);
}

Value php_linkinfo(String *path) {
    String *folder = php_dirname(path, 1);
    bool is_allowed = basedir_allows(folder->bytes);
    string_release(folder);
    if (!is_allowed) return VALUE_FALSE;
    FileStatus status;
    if (disk_lstat(path->bytes, &status) == 0) return value_int((int64_t)status.device);
    builtin_warning("%s", strerror(errno));
    return value_int(-1);
}
