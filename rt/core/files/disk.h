// rt/core/files/disk.h: the file system as a program sees it.
//
// Every access to a plain path goes through here. Each function is the system call of its name, over the two layers of
// place.h, and sets errno as that call does.
#pragma once

#include <sys/stat.h>
#include <sys/statvfs.h>

#include "rt/core/files/shipped.h"
#include "rt/core/values/array.h"

// A file that is only in the executable, and is opened only for reading, has no descriptor: the result is then -1 and
// *shipped is set. With NULL for `shipped`, it is copied out.
int disk_open(const char *path, int flags, mode_t mode, const ShippedFile **shipped);
int disk_stat(const char *path, struct stat *status);
int disk_lstat(const char *path, struct stat *status);
int disk_statvfs(const char *path, struct statvfs *volume);
int disk_access(const char *path, int mode);
int disk_chdir(const char *path);
int disk_unlink(const char *path);
int disk_rmdir(const char *path);
int disk_mkdir(const char *path, mode_t mode);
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

// The names in a directory, "." and ".." included, as keys of their DT_ types.
Array *disk_list(const char *path);
// Takes the flags of glob(3).
Array *disk_glob(const char *pattern, int flags);
