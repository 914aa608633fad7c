// rt/core/files/disk.h: the file system as a program sees it.
//
// Every access to a plain path goes through here. Each function is that of rt/platform over the two layers of place.h,
// and takes its flags. Those that give an int give -1 on failure, and all set errno.
#pragma once

#include "rt/core/files/shipped.h"
#include "rt/core/values/array.h"
#include "rt/platform/search.h"

// A file that is only in the executable, and is opened only for reading, has no descriptor: the result is then -1 and
// *shipped is set. With NULL for `shipped`, it is copied out.
int disk_open(const char *path, int flags, uint32_t mode, const ShippedFile **shipped);
int disk_stat(const char *path, FileStatus *status);
int disk_lstat(const char *path, FileStatus *status);
int disk_space(const char *path, VolumeSpace *space);
int disk_access(const char *path, int uses);
int disk_chdir(const char *path);
int disk_unlink(const char *path);
int disk_rmdir(const char *path);
int disk_mkdir(const char *path, uint32_t mode);
int disk_rename(const char *from, const char *to);
int disk_link(const char *target, const char *path);
int disk_symlink(const char *target, const char *path);

// These give NULL on failure.
String *disk_readlink(const char *path);
String *disk_realpath(const char *path);
String *disk_getcwd(void);
// Absolute, without "." and "..". It does not look at the disk.
String *disk_absolute_path(const char *path);
String *disk_read_file(const char *path);
String *descriptor_read_all(int descriptor);
// For any other call, or a library, that needs a real file or may create one: the path to give to the system.
String *disk_system_path(const char *path, bool follows_last);

// Makes disk_realpath give this path as it is, though it is a link. The path is not copied.
void disk_keep_unresolved(const char *path);
// Has `notice` called before a shipped file is replaced or removed, and after it is copied out to be changed.
void disk_watch_shipped(void (*notice)(const ShippedFile *file, bool is_copied));

// listing.c

// The names in a directory, "." and ".." included, as keys of their MODE_TYPE bits, or of zero.
Array *disk_list(const char *path);
// Takes SEARCH_ flags.
Array *disk_glob(const char *pattern, int flags);
