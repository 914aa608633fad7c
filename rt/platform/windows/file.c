#include "rt/platform/file.h"

#include <wchar.h>

#include "rt/platform/path.h"
#include "rt/platform/random.h"
#include "rt/platform/windows/handles.h"

#include <winioctl.h>

// As on other systems, a file that is open can be renamed and removed.
enum { SHARING = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
enum { READ_FOR_ALL = 0444, WRITE_FOR_ALL = 0222, EXECUTE_FOR_ALL = 0111, OWNER_WRITES = 0200 };

// It may be a folder. INVALID_HANDLE_VALUE, with errno set, on failure.
static HANDLE open_to_manage(const char *path, DWORD access, bool follows_link) {
    WidePath wide;
    if (!windows_widen_path(path, &wide)) return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide.text, access, SHARING, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS | (follows_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT), NULL);
    if (file == INVALID_HANDLE_VALUE) fail_as_system();
    return file;
}

static bool close_after(HANDLE file, bool is_done) {
    CloseHandle(file);
    return is_done;
}

// INVALID_FILE_ATTRIBUTES, with errno set, on failure.
static DWORD attributes_of(const char *path, WidePath *wide) {
    if (!windows_widen_path(path, wide)) return INVALID_FILE_ATTRIBUTES;
    DWORD attributes = GetFileAttributesW(wide->text);
    if (attributes == INVALID_FILE_ATTRIBUTES) fail_as_system();
    return attributes;
}

// Looking.

// Junctions count, but not the points that stand for files kept elsewhere, as in the cloud.
static bool is_link(HANDLE file, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO point;
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           GetFileInformationByHandleEx(file, FileAttributeTagInfo, &point, sizeof point) &&
           IsReparseTagNameSurrogate(point.ReparseTag);
}

static bool is_named_as_program(const char *path) {
    static const char *const endings[] = {".exe", ".com", ".bat", ".cmd"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(endings); i++)
        if (strcasecmp(dot, endings[i]) == 0) return true;
    return false;
}

static uint32_t mode_of(HANDLE file, DWORD attributes) {
    if (is_link(file, attributes)) return MODE_LINK | MODE_PERMISSIONS;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) return MODE_FOLDER | MODE_PERMISSIONS;
    return MODE_REGULAR | READ_FOR_ALL | (attributes & FILE_ATTRIBUTE_READONLY ? 0 : WRITE_FOR_ALL);
}

// As in PHP, the time of the last change is that of creation, and blocks are not counted.
static bool describe(HANDLE file, FileStatus *status) {
    BY_HANDLE_FILE_INFORMATION found;
    DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        uint32_t mode = (type == FILE_TYPE_PIPE ? MODE_PIPE : MODE_CHARACTER_DEVICE) | READ_FOR_ALL | WRITE_FOR_ALL;
        *status = (FileStatus){.link_count = 1, .mode = mode, .block_size = -1, .block_count = -1};
        return true;
    }
    if (!succeeds(GetFileInformationByHandle(file, &found))) return false;
    *status = (FileStatus){.device = found.dwVolumeSerialNumber,
                           .inode = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                           .link_count = found.nNumberOfLinks,
                           .mode = mode_of(file, found.dwFileAttributes),
                           .modified_nanoseconds = (uint32_t)time_since_epoch(found.ftLastWriteTime).tv_nsec,
                           .accessed = time_since_epoch(found.ftLastAccessTime).tv_sec,
                           .modified = time_since_epoch(found.ftLastWriteTime).tv_sec,
                           .changed = time_since_epoch(found.ftCreationTime).tv_sec,
                           .size = (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                           .block_size = -1,
                           .block_count = -1};
    return true;
}

static bool find_status(const char *path, bool follows_link, FileStatus *status) {
    HANDLE file = open_to_manage(path, FILE_READ_ATTRIBUTES, follows_link);
    if (file == INVALID_HANDLE_VALUE || !close_after(file, describe(file, status))) return false;
    if (is_named_as_program(path)) status->mode |= EXECUTE_FOR_ALL;
    return true;
}

bool platform_status(const char *path, FileStatus *status) { return find_status(path, true, status); }
bool platform_link_status(const char *path, FileStatus *status) { return find_status(path, false, status); }

bool platform_descriptor_status(int descriptor, FileStatus *status) {
    return handle_of(descriptor) && describe(handle_of(descriptor)->system, status);
}

// Asking for the rights is the one way to learn what an access list allows. A file that is in use has still allowed
// them.
static bool grants(const char *path, DWORD access) {
    HANDLE file = open_to_manage(path, access, true);
    return file != INVALID_HANDLE_VALUE ? close_after(file, true) : GetLastError() == ERROR_SHARING_VIOLATION;
}

bool platform_allows(const char *path, int uses) {
    WidePath wide;
    DWORD attributes = attributes_of(path, &wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) return false;
    if ((uses & MAY_EXECUTE) && !(attributes & FILE_ATTRIBUTE_DIRECTORY) && !is_named_as_program(path))
        return fail_with(EACCES);
    if (!uses && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return true;
    return grants(path, (uses & MAY_READ ? FILE_READ_DATA : 0) | (uses & MAY_WRITE ? FILE_WRITE_DATA : 0));
}

// What FSCTL_GET_REPARSE_POINT gives. A junction's names start at `flags`.
typedef struct ReparsePoint {
    ULONG tag;
    USHORT size, reserved, target_offset, target_size, shown_offset, shown_size;
    ULONG flags;
    wchar_t names[MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)];
} ReparsePoint;

ptrdiff_t platform_read_link(const char *path, char *target, size_t room) {
    ReparsePoint point;
    HANDLE file = open_to_manage(path, FILE_READ_ATTRIBUTES, false);
    if (file == INVALID_HANDLE_VALUE) return -1;
    if (!close_after(
            file, DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, NULL, 0, &point, sizeof point, &(DWORD){0}, NULL)) ||
        (point.tag != IO_REPARSE_TAG_SYMLINK && point.tag != IO_REPARSE_TAG_MOUNT_POINT))
        return fail_with(EINVAL), -1;
    wchar_t *name = point.names - (point.tag == IO_REPARSE_TAG_SYMLINK ? 0 : sizeof point.flags / sizeof *name) +
                    point.target_offset / sizeof *name;
    name[point.target_size / sizeof *name] = L'\0';
    if (wcsncmp(name, L"\\??\\", 4) == 0) name[1] = L'\\';  // from the kernel's prefix to that of a verbatim path
    char rooted[PATH_MAX];
    if (!windows_narrow_path(name, rooted)) return -1;
    size_t length = strnlen(rooted, room);
    memcpy(target, rooted, length);
    return (ptrdiff_t)length;
}

// Some drivers of disks cannot tell a file's path.
bool platform_real_path(const char *path, char real[PATH_MAX]) {
    WidePath wide;
    HANDLE file = open_to_manage(path, 0, true);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, COUNT_OF(wide.text), 0);
    CloseHandle(file);
    if (length >= COUNT_OF(wide.text)) return fail_with(ENAMETOOLONG);
    if ((!length && !windows_widen_path(path, &wide)) || !windows_narrow_path(wide.text, real)) return false;
    char *last = real + strlen(real) - 1;
    if (last > real && *last == '/') *last = '\0';
    return true;
}

bool platform_is_open_for_writing(const char *path) {
    WidePath wide;
    if (!windows_widen_path(path, &wide)) return false;
    HANDLE file = CreateFileW(wide.text, GENERIC_READ, SHARING & ~FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    return file != INVALID_HANDLE_VALUE ? close_after(file, false) : GetLastError() == ERROR_SHARING_VIOLATION;
}

bool platform_volume_space(const char *path, VolumeSpace *space) {
    WidePath wide;
    ULARGE_INTEGER available, total;
    if (!windows_widen_path(path, &wide) || !succeeds(GetDiskFreeSpaceExW(wide.text, &available, &total, NULL)))
        return false;
    *space = (VolumeSpace){(double)total.QuadPart, (double)available.QuadPart};
    return true;
}

// Opening.

// CREATE_ALWAYS would refuse a hidden file, so a file is truncated once it is open.
int platform_open(const char *path, int flags, uint32_t permissions) {
    WidePath wide;
    if (!windows_widen_path(path, &wide)) return -1;
    DWORD access = !(flags & FILE_WRITES) ? GENERIC_READ
                                          : GENERIC_WRITE | (flags & FILE_READS ? GENERIC_READ : FILE_READ_ATTRIBUTES);
    DWORD creation = !(flags & FILE_CREATES) ? OPEN_EXISTING : flags & FILE_MUST_BE_NEW ? CREATE_NEW : OPEN_ALWAYS;
    DWORD attributes = (flags & FILE_CREATES) && !(permissions & OWNER_WRITES) ? FILE_ATTRIBUTE_READONLY : 0;
    int descriptor = handles_adopt(CreateFileW(wide.text, access, SHARING, NULL, creation, attributes, NULL));
    if (descriptor < 0) return -1;
    Handle *handle = handle_of(descriptor);
    handle->appends = (flags & FILE_APPENDS) && handle->kind == HANDLE_FILE;
    handle->never_blocks = flags & FILE_NEVER_BLOCKS;
    if (!(flags & FILE_TRUNCATES) || handle->kind != HANDLE_FILE || platform_truncate(descriptor, 0)) return descriptor;
    platform_close(descriptor);
    return -1;
}

int platform_open_unique(char *path) {
    enum { ATTEMPTS = 100, BLANK_COUNT = sizeof "XXXXXX" - 1 };
    static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    unsigned char *blanks = (unsigned char *)path + strlen(path) - BLANK_COUNT;
    for (int attempt = 0; attempt < ATTEMPTS && platform_random_bytes(blanks, BLANK_COUNT); attempt++) {
        for (size_t i = 0; i < BLANK_COUNT; i++) blanks[i] = letters[blanks[i] % strlen(letters)];
        int descriptor =
            platform_open(path, FILE_READS | FILE_WRITES | FILE_CREATES | FILE_MUST_BE_NEW, MODE_PRIVATE_FILE);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

// The system keeps a temporary file in its cache, and removes this one when it is closed.
int platform_file_in_memory(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!succeeds(GetTempPathW(COUNT_OF(folder), folder) && GetTempFileNameW(folder, L"php", 0, path))) return -1;
    return handles_adopt(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARING, NULL, CREATE_ALWAYS,
                                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL));
}

int platform_open_null(void) { return platform_open("NUL", FILE_READS | FILE_WRITES, 0); }

// Changing.

// The top of a drive is refused, and not said to be there.
bool platform_make_folder(const char *path, uint32_t permissions) {
    (void)permissions;
    WidePath wide;
    if (!windows_widen_path(path, &wide)) return false;
    if (succeeds(CreateDirectoryW(wide.text, NULL))) return true;
    return GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES && fail_with(EEXIST);
}

// A link is made either to a file or to a folder, and needs a privilege or the developer mode.
bool platform_make_link(const char *target, const char *path) {
    enum { IF_DEVELOPING = 2 };
    WidePath wide;
    char native[PATH_MAX], reached[2 * PATH_MAX];
    if (!path_to_native(target, native)) return false;
    snprintf(reached, sizeof reached, path_is_absolute(native) ? "%.0s%s" : "%s/../%s", path, native);
    DWORD attributes = attributes_of(reached, &wide);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
    wchar_t *wide_target = windows_widen(native, -1);
    bool is_made = wide_target && windows_widen_path(path, &wide) &&
                   succeeds(CreateSymbolicLinkW(wide.text, wide_target, IF_DEVELOPING | is_folder));
    free(wide_target);
    // Wine says that it has made one.
    return is_made && (GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES || fail_with(ENOTSUP));
}

bool platform_make_hard_link(const char *target, const char *path) {
    WidePath from, to;
    return windows_widen_path(target, &from) && windows_widen_path(path, &to) &&
           succeeds(CreateHardLinkW(to.text, from.text, NULL));
}

bool platform_remove_file(const char *path) {
    WidePath wide;
    DWORD attributes = attributes_of(path, &wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) return false;
    if (!(attributes & FILE_ATTRIBUTE_DIRECTORY)) return succeeds(DeleteFileW(wide.text));
    return attributes & FILE_ATTRIBUTE_REPARSE_POINT ? succeeds(RemoveDirectoryW(wide.text)) : fail_with(EISDIR);
}

bool platform_remove_folder(const char *path) {
    WidePath wide;
    return windows_widen_path(path, &wide) && succeeds(RemoveDirectoryW(wide.text));
}

static bool move(const char *from, const char *to, DWORD flags) {
    WidePath source, target;
    return windows_widen_path(from, &source) && windows_widen_path(to, &target) &&
           succeeds(MoveFileExW(source.text, target.text, flags));
}

bool platform_rename(const char *from, const char *to) { return move(from, to, MOVEFILE_REPLACE_EXISTING); }
bool platform_rename_to_new(const char *from, const char *to) { return move(from, to, 0); }

// All that a file has of them is whether it is read-only.
bool platform_set_permissions(const char *path, uint32_t permissions) {
    WidePath wide;
    DWORD attributes = attributes_of(path, &wide), read_only = permissions & OWNER_WRITES ? 0 : FILE_ATTRIBUTE_READONLY;
    return attributes != INVALID_FILE_ATTRIBUTES &&
           succeeds(SetFileAttributesW(wide.text, (attributes & ~FILE_ATTRIBUTE_READONLY) | read_only));
}

// Every file seems to be user zero's.
bool platform_set_owner(const char *path, uint32_t user, uint32_t group, bool follows_link) {
    bool is_same = (!user || user == SAME_OWNER) && (!group || group == SAME_OWNER);
    return find_status(path, follows_link, &(FileStatus){0}) && (is_same || fail_with(EPERM));
}

static FILETIME file_time(int64_t seconds, uint32_t nanoseconds) {
    uint64_t ticks = (uint64_t)(seconds + SECONDS_BEFORE_EPOCH) * TICKS_PER_SECOND + nanoseconds / NANOSECONDS_PER_TICK;
    return (FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)};
}

bool platform_set_times(const char *path, const FileTimes *times) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    FILETIME accessed = times ? file_time(times->accessed, 0) : now,
             modified = times ? file_time(times->modified, 0) : now;
    HANDLE file = open_to_manage(path, FILE_WRITE_ATTRIBUTES, true);
    return file != INVALID_HANDLE_VALUE && close_after(file, succeeds(SetFileTime(file, NULL, &accessed, &modified)));
}

bool platform_stamp(int descriptor, const FileStatus *status) {
    FILETIME time = file_time(status->modified, status->modified_nanoseconds);
    return handle_of(descriptor) && succeeds(SetFileTime(handle_of(descriptor)->system, NULL, &time, &time));
}
