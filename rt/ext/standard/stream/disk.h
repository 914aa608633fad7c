// rt/ext/standard/stream/disk.h: the file system as a program sees it: its embedded files, laid over the real disk.
//
// Every access to a plain path goes through here. Each function is the system call of its name, and sets errno as that
// does. A path that the program changes stops being embedded, and is first copied to the disk if need be.
#pragma once

#include <sys/stat.h>

#include "rt/core/values/array.h"

int disk_open(const char *path, int flags, mode_t mode);
int disk_stat(const char *path, struct stat *status);
int disk_lstat(const char *path, struct stat *status);
int disk_fstat(int descriptor, struct stat *status);
int disk_access(const char *path, int mode);
int disk_chdir(const char *path);
int disk_unlink(const char *path);
int disk_rmdir(const char *path);
int disk_mkdir(const char *path, mode_t mode);
int disk_rename(const char *from, const char *to);

// These give NULL on failure.
String *disk_readlink(const char *path);
String *disk_realpath(const char *path);
String *disk_getcwd(void);
// Absolute, without "." and "..". It does not look at the disk.
String *disk_absolute_path(const char *path);
// The names in a directory, "." and ".." included, as keys of their DT_ types.
Array *disk_list(const char *path);
// Takes the flags of glob(3).
Array *disk_glob(const char *pattern, int flags);

// For any other call that changes or creates a file: the path to give to the system. Never NULL.
String *disk_claim(const char *path);
