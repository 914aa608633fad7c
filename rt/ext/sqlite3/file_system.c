// rt/ext/sqlite3/file_system.c: a VFS that shows SQLite the program's files (docs/files.md), over the system's VFS.
//
// SQLite knows every file by the path that the program sees, so this covers URIs, ATTACH, journals and VACUUM INTO
// alike. A real file is opened by the system's VFS in the very memory that SQLite gave, and costs nothing afterwards. A
// shipped database is read from the executable until SQLite locks it for writing, or until another connection is found
// to have copied it out. Then the same memory *becomes real*.
#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/ext/sqlite3/database.h"

// From SQLite's file format.
enum { HEADER_SIZE = 100, WRITE_VERSION_AT = 18, READ_VERSION_AT = 19, ROLLBACK_VERSION = 1, WAL_VERSION = 2 };

// It lies after the system's part of a file.
typedef struct Addition {
    const char *name;  // SQLite's, which lasts as long as the file is open
    int flags;
    // While it is read from the executable.
    ShippedReader reader;  // on the lasting heap, since the database may be persistent
    bool is_wal;
    // Once it is real under another name.
    sqlite3_filename real_name;
    sqlite3_io_methods methods;  // the system's, apart from xClose
    int (*close)(sqlite3_file *file);
} Addition;

static PER_PROCESS sqlite3_vfs *system_vfs;

static size_t addition_offset(void) { return __builtin_align_up((size_t)system_vfs->szOsFile, _Alignof(Addition)); }
static Addition *addition_of(sqlite3_file *file) { return (Addition *)((char *)file + addition_offset()); }
static bool find(Place *place, const char *name) {
    return place_find(place, name, PLACE_FOLLOWING | PLACE_FOR_CREATING);
}

static void close_reader(Addition *addition) {
    heap_begin_lasting();
    shipped_reader_close(&addition->reader);
    heap_end_lasting();
}

// Real files.

// With the parameters that came in a URI.
static sqlite3_filename rename_file(const Addition *addition, const char *path) {
    int count = 0;
    while ((addition->flags & SQLITE_OPEN_MAIN_DB) && sqlite3_uri_key(addition->name, count)) count++;
    const char **parameters = heap_allocate((2 * (size_t)count + 1) * sizeof(char *)), **next = parameters;
    for (int i = 0; i < count; i++) {
        *next++ = sqlite3_uri_key(addition->name, i);
        *next++ = sqlite3_uri_parameter(addition->name, sqlite3_uri_key(addition->name, i));
    }
    sqlite3_filename name = sqlite3_create_filename(path, "", "", count, parameters);
    heap_free((void *)parameters);
    return name;
}

static int close_renamed(sqlite3_file *file) {
    int code = addition_of(file)->close(file);
    sqlite3_free_filename(addition_of(file)->real_name);
    return code;
}

// Copies out what is needed. On failure the file is as it was.
static int open_real(sqlite3_file *file, int *granted_flags) {
    Addition *addition = addition_of(file);
    const sqlite3_io_methods *former = file->pMethods;
    String *path = disk_system_path(addition->name, true);
    sqlite3_filename name = path ? rename_file(addition, path->bytes) : NULL;
    string_release(path);
    int code = name ? system_vfs->xOpen(system_vfs, name, file, addition->flags, granted_flags) : SQLITE_CANTOPEN;
    if (code != SQLITE_OK) {
        sqlite3_free_filename(name);
        file->pMethods = former;
        return code;
    }
    if (former) close_reader(addition);
    addition->real_name = name;
    addition->close = file->pMethods->xClose;
    addition->methods = *file->pMethods;
    addition->methods.xClose = close_renamed;
    file->pMethods = &addition->methods;
    return SQLITE_OK;
}

// Shipped databases.

static int read_shipped(sqlite3_file *file, void *target, int size, sqlite3_int64 offset) {
    Addition *addition = addition_of(file);
    char *bytes = target;
    size_t done = 0, length;
    heap_begin_lasting();
    for (const char *view; done < (size_t)size; done += length) {
        length = shipped_reader_view(&addition->reader, (size_t)offset + done, &view);
        if (!length) break;
        if (length > (size_t)size - done) length = (size_t)size - done;
        memcpy(bytes + done, view, length);
    }
    heap_end_lasting();
    memset(bytes + done, 0, (size_t)size - done);
    // WAL needs real files even to read. Where there can be none, the same pages serve as an ordinary database.
    if (addition->is_wal && offset == 0 && done > READ_VERSION_AT)
        bytes[WRITE_VERSION_AT] = bytes[READ_VERSION_AT] = ROLLBACK_VERSION;
    return done == (size_t)size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static bool is_still_shipped(sqlite3_file *file) {
    Place place;
    return !find(&place, addition_of(file)->name) || place.layer != LAYER_REAL;
}

// SQLite has read pages under a shared lock that kept nobody out. If the copy has been changed meanwhile, which shows
// in its header, they are stale, and the transaction must start again.
static int lock_for_writing(sqlite3_file *file, int level) {
    char seen[HEADER_SIZE], present[HEADER_SIZE];
    read_shipped(file, seen, HEADER_SIZE, 0);
    if (open_real(file, NULL) != SQLITE_OK) return SQLITE_READONLY;
    int code = file->pMethods->xLock(file, SQLITE_LOCK_SHARED);
    if (code != SQLITE_OK) return code;
    code = file->pMethods->xRead(file, present, HEADER_SIZE, 0);
    if (code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ) return code;
    return memcmp(seen, present, HEADER_SIZE) == 0 ? file->pMethods->xLock(file, level) : SQLITE_BUSY;
}

static int lock_shipped(sqlite3_file *file, int level) {
    if (level > SQLITE_LOCK_SHARED) return lock_for_writing(file, level);
    if (is_still_shipped(file)) return SQLITE_OK;
    int code = open_real(file, NULL);
    return code == SQLITE_OK ? file->pMethods->xLock(file, level) : code;
}

// With `nolock` in its URI, SQLite writes without warning.
static int write_shipped(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    return open_real(file, NULL) == SQLITE_OK ? file->pMethods->xWrite(file, bytes, size, offset) : SQLITE_READONLY;
}

static int truncate_shipped(sqlite3_file *file, sqlite3_int64 size) {
    return open_real(file, NULL) == SQLITE_OK ? file->pMethods->xTruncate(file, size) : SQLITE_READONLY;
}

static int close_shipped(sqlite3_file *file) {
    close_reader(addition_of(file));
    return SQLITE_OK;
}

static int measure_shipped(sqlite3_file *file, sqlite3_int64 *size) {
    *size = (sqlite3_int64)addition_of(file)->reader.file->size;
    return SQLITE_OK;
}

// A journal beside it is then that of a connection that has copied it out, and must not be played back.
static int check_for_writer(sqlite3_file *file, int *has_writer) {
    *has_writer = !is_still_shipped(file);
    return SQLITE_OK;
}

static int do_nothing(UNUSED sqlite3_file *file, UNUSED int detail) { return SQLITE_OK; }
static int know_no_control(UNUSED sqlite3_file *file, UNUSED int operation, UNUSED void *detail) {
    return SQLITE_NOTFOUND;
}
static int claim_nothing(UNUSED sqlite3_file *file) { return 0; }

// Only by having these does a file let itself be switched to WAL, which makes it real first.
static int map_nothing(UNUSED sqlite3_file *file, UNUSED int page, UNUSED int size, UNUSED int extends,
                       UNUSED void volatile **address) {
    return SQLITE_BUSY;
}
static int lock_nothing(UNUSED sqlite3_file *file, UNUSED int offset, UNUSED int count, UNUSED int flags) {
    return SQLITE_BUSY;
}
static void order_nothing(UNUSED sqlite3_file *file) {}

static const sqlite3_io_methods shipped_methods = {
    .iVersion = 2,
    .xClose = close_shipped,
    .xRead = read_shipped,
    .xWrite = write_shipped,
    .xTruncate = truncate_shipped,
    .xSync = do_nothing,
    .xFileSize = measure_shipped,
    .xLock = lock_shipped,
    .xUnlock = do_nothing,
    .xCheckReservedLock = check_for_writer,
    .xFileControl = know_no_control,
    .xSectorSize = claim_nothing,
    .xDeviceCharacteristics = claim_nothing,
    .xShmMap = map_nothing,
    .xShmLock = lock_nothing,
    .xShmBarrier = order_nothing,
    .xShmUnmap = do_nothing,
};

static int open_shipped(sqlite3_file *file, const ShippedFile *shipped, int *granted_flags) {
    if (!mode_is_regular(shipped->mode)) return SQLITE_CANTOPEN;
    Addition *addition = addition_of(file);
    char header[HEADER_SIZE];
    addition->reader.file = shipped;
    file->pMethods = &shipped_methods;
    read_shipped(file, header, HEADER_SIZE, 0);
    addition->is_wal = header[READ_VERSION_AT] == WAL_VERSION;
    if (addition->is_wal && open_real(file, granted_flags) == SQLITE_OK) return SQLITE_OK;
    if (granted_flags) *granted_flags = addition->flags;
    return SQLITE_OK;
}

// The VFS.

static int open_file(UNUSED sqlite3_vfs *vfs, sqlite3_filename name, sqlite3_file *file, int flags,
                     int *granted_flags) {
    Place place;
    if (!name || !find(&place, name) || (place.layer == LAYER_REAL && strcmp(place_native_path(&place), name) == 0))
        return system_vfs->xOpen(system_vfs, name, file, flags, granted_flags);
    file->pMethods = NULL;
    *addition_of(file) = (Addition){.name = name, .flags = flags};
    if (place.layer == LAYER_NONE && !(flags & SQLITE_OPEN_CREATE)) return SQLITE_CANTOPEN;
    if (place.layer == LAYER_SHIPPED && (flags & SQLITE_OPEN_MAIN_DB))
        return open_shipped(file, place.shipped, granted_flags);
    return open_real(file, granted_flags);
}

static int delete_file(UNUSED sqlite3_vfs *vfs, const char *name, int syncs_folder) {
    Place place;
    if (!find(&place, name) || place.layer == LAYER_NONE) return SQLITE_IOERR_DELETE_NOENT;
    if (place.shipped) return disk_unlink(name) == 0 ? SQLITE_OK : SQLITE_IOERR_DELETE;
    return system_vfs->xDelete(system_vfs, place_native_path(&place), syncs_folder);
}

static int check_access(UNUSED sqlite3_vfs *vfs, const char *name, int use, int *is_possible) {
    Place place;
    bool is_found = find(&place, name);
    if (is_found && place.layer == LAYER_REAL)
        return system_vfs->xAccess(system_vfs, place_native_path(&place), use, is_possible);
    *is_possible = is_found && place.layer == LAYER_SHIPPED && use != SQLITE_ACCESS_READWRITE && place.shipped->size;
    return SQLITE_OK;
}

static int find_full_path(UNUSED sqlite3_vfs *vfs, const char *name, int size, char *full) {
    Place place;
    if (!find(&place, name)) return SQLITE_CANTOPEN;
    int code = SQLITE_OK;
    if (place.layer == LAYER_REAL) {
        code = system_vfs->xFullPathname(system_vfs, place_native_path(&place), size, full);
        const char *rooted =
            code == SQLITE_OK || code == SQLITE_OK_SYMLINK ? place_rooted_path(full, place.path) : NULL;
        if (!rooted || !place_seen_path(rooted, place.path)) return SQLITE_CANTOPEN;
    }
    if (!path_to_native(place.path, place.path) || strlen(place.path) >= (size_t)size) return SQLITE_CANTOPEN;
    memcpy(full, place.path, strlen(place.path) + 1);
    return code;
}

void sqlite_use_program_files(void) {
    static PER_PROCESS sqlite3_vfs vfs;
    system_vfs = sqlite3_vfs_find(NULL);
    if (!system_vfs) return;
    vfs = *system_vfs;
    vfs.zName = "tusk";
    vfs.szOsFile = (int)(addition_offset() + sizeof(Addition));
    vfs.xOpen = open_file;
    vfs.xDelete = delete_file;
    vfs.xAccess = check_access;
    vfs.xFullPathname = find_full_path;
    sqlite3_vfs_register(&vfs, true);
}
