// rt/ext/standard/stream/plain.h: what PHP adds to the disk: open_basedir, the cache of stat(), and temporary files.
#pragma once

#include "rt/core/files/disk.h"
#include "rt/ext/standard/stream/stream.h"

bool basedir_allows_quietly(const char *path);
// The same with PHP's warning, and errno set.
bool basedir_allows(const char *path);

// The members of FileStatus that PHP shows, in its order, and its names for them.
// clang-format off
#define STAT_FIELDS(F) F(device, dev) F(inode, ino) F(mode, mode) F(link_count, nlink) F(user, uid) F(group, gid) \
    F(special_device, rdev) F(size, size) F(accessed, atime) F(modified, mtime) F(changed, ctime)                 \
    F(block_size, blksize) F(block_count, blocks)
// clang-format on
enum { STAT_FIELD_COUNT = 13 };
extern String *const stat_field_names[STAT_FIELD_COUNT];

void stat_cache_clear(void);
Array *stat_to_array(const FileStatus *status);

// The questions behind fileperms() and its kin.
typedef enum FileFact {
    FACT_PERMISSIONS,
    FACT_INODE,
    FACT_SIZE,
    FACT_OWNER,
    FACT_GROUP,
    FACT_ACCESSED,
    FACT_MODIFIED,
    FACT_CHANGED,
    FACT_TYPE,
    FACT_STAT,
    FACT_LSTAT,
    // These never warn.
    FACT_IS_FILE,
    FACT_IS_DIRECTORY,
    FACT_IS_LINK,
    FACT_EXISTS,
    FACT_IS_WRITABLE,
    FACT_IS_READABLE,
    FACT_IS_EXECUTABLE,
} FileFact;
Value file_fact(String *path, FileFact fact);

String *temporary_directory(void);
// Creates a file and gives its path, or returns -1.
int temporary_file_create(const char *directory, const char *prefix, String **path);

// A standard stream, on that very descriptor.
Stream *stream_standard(int descriptor, const char *mode);
Stream *stream_from_shipped_file(const ShippedFile *file, const char *mode);
// A stream that removes the file when it is closed.
Stream *stream_from_temporary_file(OWNED int descriptor, OWNED String *path);
// NULL on failure.
Stream *stream_of_directory(String *path);
// The MODE_TYPE bits of the entry last read from any directory stream, or zero.
uint32_t stream_entry_type(Stream *stream);
// The paths that match, of those that open_basedir allows. Takes SEARCH_ flags.
Array *glob_allowed(const char *pattern, int flags);
// All the matches of a glob:// stream, borrowed; NULL for any other stream.
const Array *stream_glob_paths(Stream *stream);
// The folder of the match last read.
String *stream_glob_folder(Stream *stream);
// As chown() and its kin on a plain path. The owner is a number or a name.
bool plain_change_owner(const char *path, bool is_group, Value owner, bool follows_links);
