// rt/platform/file.h: real files and folders, by their paths.
//
// Paths are the system's own: nothing here knows of shipped files, so a program's paths go through rt/core/files. A
// failure gives false, -1 or NULL, and sets errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The type and permissions of a file. The numbers are those that PHP shows on every system.
enum {
    MODE_TYPE = 0170000,
    MODE_PIPE = 0010000,
    MODE_CHARACTER_DEVICE = 0020000,
    MODE_FOLDER = 0040000,
    MODE_BLOCK_DEVICE = 0060000,
    MODE_REGULAR = 0100000,
    MODE_LINK = 0120000,
    MODE_SOCKET = 0140000,
    MODE_PERMISSIONS = 0777,
    MODE_OWNER_EXECUTES = 0100,
    MODE_PRIVATE_FILE = 0600,
    MODE_PRIVATE_FOLDER = 0700,
    MODE_ALL_BUT_OWNER = 0077,
};

static inline bool mode_is_folder(uint32_t mode) { return (mode & MODE_TYPE) == MODE_FOLDER; }
static inline bool mode_is_regular(uint32_t mode) { return (mode & MODE_TYPE) == MODE_REGULAR; }
static inline bool mode_is_link(uint32_t mode) { return (mode & MODE_TYPE) == MODE_LINK; }

// Looking.

typedef struct FileStatus {
    uint64_t device, inode;  // together they identify the file
    uint64_t link_count, special_device;
    uint32_t mode, user, group;
    uint32_t modified_nanoseconds;
    int64_t accessed, modified, changed;  // in seconds since the epoch
    int64_t size, block_size;
    int64_t block_count;  // of STATUS_BLOCK_SIZE, whatever `block_size` is
} FileStatus;

enum { STATUS_BLOCK_SIZE = 512 };

// On failure, *status is unchanged.
bool platform_status(const char *path, FileStatus *status);
// Of the link itself, if it is one.
bool platform_link_status(const char *path, FileStatus *status);
bool platform_descriptor_status(int descriptor, FileStatus *status);

// These have the values of the permission bits for others.
enum { MAY_REACH = 0, MAY_EXECUTE = 1, MAY_WRITE = 2, MAY_READ = 4 };

bool platform_allows(const char *path, int uses);
static inline bool platform_exists(const char *path) { return platform_allows(path, MAY_REACH); }

// Gives the length of the target, which it does not terminate.
ptrdiff_t platform_read_link(const char *path, char *target, size_t room);
bool platform_real_path(const char *path, char real[PATH_MAX]);
// By any process. False where that cannot be told.
bool platform_is_open_for_writing(const char *path);

typedef struct VolumeSpace {
    double total, available;  // in bytes
} VolumeSpace;

bool platform_volume_space(const char *path, VolumeSpace *space);

// Opening. These give a descriptor: see descriptor.h.

enum {
    FILE_READS = 1 << 0,
    FILE_WRITES = 1 << 1,
    FILE_APPENDS = 1 << 2,
    FILE_TRUNCATES = 1 << 3,
    FILE_CREATES = 1 << 4,
    FILE_MUST_BE_NEW = 1 << 5,
    FILE_IS_INHERITED = 1 << 6,  // by programs that this one starts
    FILE_NEVER_BLOCKS = 1 << 7,
};

// The permissions are for a file that it creates. A folder can be opened for reading, so as to lock it.
int platform_open(const char *path, int flags, uint32_t permissions);
// A new private file, named by replacing the "XXXXXX" that ends the path.
int platform_open_unique(char *path);
// An empty file that has no name and lives in memory.
int platform_file_in_memory(void);
// The device that is empty, and discards what is written.
int platform_open_null(void);

// Changing.

bool platform_make_folder(const char *path, uint32_t permissions);
bool platform_make_link(const char *target, const char *path);
bool platform_make_hard_link(const char *target, const char *path);
bool platform_remove_file(const char *path);
bool platform_remove_folder(const char *path);
// Replaces the target in one step.
bool platform_rename(const char *from, const char *to);
// Fails with EEXIST if the target is there.
bool platform_rename_to_new(const char *from, const char *to);
bool platform_set_permissions(const char *path, uint32_t permissions);

#define SAME_OWNER UINT32_MAX
bool platform_set_owner(const char *path, uint32_t user, uint32_t group, bool follows_link);

typedef struct FileTimes {
    int64_t modified, accessed;
} FileTimes;

// NULL stands for now.
bool platform_set_times(const char *path, const FileTimes *times);
// Gives an open file the permissions and the time of modification in `status`.
bool platform_stamp(int descriptor, const FileStatus *status);
// Waits until all that was written to the volume of this path is on the disk. Windows does not allow that.
void platform_flush_volume(const char *path);
