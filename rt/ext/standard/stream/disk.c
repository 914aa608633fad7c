#include "rt/ext/standard/stream/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "rt/core/request/image.h"
#include "rt/ext/api.h"

enum { FOLDER_MODE = 0755, ANY_ACCESS = 0777, INDEX_BITS = 32 };

typedef struct Overlay {
    Array *withdrawn;  // the indexes of files that are no longer embedded
    Array *opened;     // by descriptor: the inode of the copy in memory, and the file's index
} Overlay;

static StateKey overlay_key = {.size = sizeof(Overlay)};
static Overlay *overlay(void) { return request_state(&overlay_key); }

// The table.

static bool is_withdrawn(size_t index) {
    return overlay()->withdrawn && array_find_int(overlay()->withdrawn, (int64_t)index);
}

// The first file whose path is not before `path`.
static size_t lower_bound(const char *path) {
    size_t low = 0, high = request.image->embedded_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(request.image->embedded[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The first file from `index` on whose path starts with `prefix`, or NULL.
static const EmbeddedFile *next_under(const char *prefix, size_t index) {
    for (size_t length = strlen(prefix); index < request.image->embedded_count; index++) {
        if (strncmp(request.image->embedded[index].path, prefix, length) != 0) break;
        if (!is_withdrawn(index)) return &request.image->embedded[index];
    }
    return NULL;
}

static size_t index_of(const EmbeddedFile *file) { return (size_t)(file - request.image->embedded); }

static const EmbeddedFile *first_in_folder(const char *folder, size_t length) {
    String *prefix = string_format("%.*s/", (int)(length == 1 ? 0 : length), folder);
    const EmbeddedFile *file = next_under(prefix->bytes, lower_bound(prefix->bytes));
    string_release(prefix);
    return file;
}

// Finding a path.

typedef struct Place {
    const char *system_path;
    const EmbeddedFile *file;   // if it is an embedded file
    const EmbeddedFile *child;  // if it is a folder of embedded files, the first of them
    char absolute[PATH_MAX];    // empty if nothing is embedded
} Place;

String *disk_getcwd(void) { return working_directory(); }

typedef enum Following { FOLLOW_NO_LINKS, FOLLOW_INNER_LINKS, FOLLOW_ALL_LINKS } Following;

static String *absolute_path(const char *path, Following following) {
    String *base = path[0] == '/' ? string_empty() : disk_getcwd();
    if (!base) return NULL;
    String *joined = string_append(string_append(base, "/", 1), path, strlen(path)),
           *normal = following ? path_follow_links(joined->bytes, following == FOLLOW_ALL_LINKS)
                               : path_normalize(joined->bytes);
    string_release(joined);
    return normal->length ? normal : string_append(normal, "/", 1);
}

String *disk_absolute_path(const char *path) { return absolute_path(path, FOLLOW_NO_LINKS); }

// The system cannot follow ".." out of a folder that it lacks.
static bool leaves_embedded_folder(const char *path) {
    const char *step = strstr(path, "/..");
    if (!step) return false;
    String *start = string_new(path, (size_t)(step - path)), *folder = disk_absolute_path(start->bytes);
    bool is_embedded = folder && first_in_folder(folder->bytes, folder->length) && access(folder->bytes, F_OK) != 0;
    string_release(folder);
    string_release(start);
    return is_embedded;
}

static void locate_following(const char *path, Place *place, Following following) {
    place->system_path = path;
    place->file = place->child = NULL;
    place->absolute[0] = '\0';
    String *absolute = request.image->embedded_count && *path ? absolute_path(path, following) : NULL;
    if (absolute && absolute->length < sizeof place->absolute) {
        memcpy(place->absolute, absolute->bytes, absolute->length + 1);
        const EmbeddedFile *file = next_under(place->absolute, lower_bound(place->absolute));
        if (file && !file->path[absolute->length] && path[strlen(path) - 1] != '/') place->file = file;
        if (file) place->child = first_in_folder(absolute->bytes, absolute->length);
        if ((path[0] != '/' && *pretended_directory()) || leaves_embedded_folder(path))
            place->system_path = place->absolute;
    }
    string_release(absolute);
}

static void locate(const char *path, Place *place) { locate_following(path, place, FOLLOW_ALL_LINKS); }
// For what acts on a link itself.
static void locate_entry(const char *path, Place *place) { locate_following(path, place, FOLLOW_INNER_LINKS); }
static bool is_link(const Place *place) { return place->file && S_ISLNK(place->file->mode); }

// Looking.

static void describe(const Place *place, struct stat *status) {
    const EmbeddedFile *file = place->file ? place->file : place->child;
    *status =
        (struct stat){.st_mode = place->file ? (is_link(place) ? 0 : S_IFREG) | file->mode : S_IFDIR | FOLDER_MODE,
                      .st_ino = hash_bytes(place->absolute, strlen(place->absolute)),
                      .st_nlink = 1,
                      .st_uid = getuid(),
                      .st_gid = getgid(),
                      .st_size = place->file ? (off_t)file->size : BUFSIZ,
                      .st_blksize = BUFSIZ};
    status->st_blocks = (status->st_size + S_BLKSIZE - 1) / S_BLKSIZE;
    status->st_atime = status->st_mtime = status->st_ctime = file->modified;
}

static int stat_place(const Place *place, struct stat *status, int flags) {
    if (!place->file) {
        int outcome = fstatat(AT_FDCWD, place->system_path, status, flags);
        if (!place->child || (outcome == 0 && !S_ISREG(status->st_mode))) return outcome;
    }
    describe(place, status);
    return 0;
}

int disk_stat(const char *path, struct stat *status) {
    Place place;
    locate(path, &place);
    return stat_place(&place, status, 0);
}

int disk_lstat(const char *path, struct stat *status) {
    Place place;
    locate_entry(path, &place);
    return stat_place(&place, status, AT_SYMLINK_NOFOLLOW);
}

// The inode tells whether the descriptor has since been closed and used again.
int disk_fstat(int descriptor, struct stat *status) {
    if (fstat(descriptor, status) != 0) return -1;
    const Value *opened = overlay()->opened ? array_find_int(overlay()->opened, descriptor) : NULL;
    if (!opened || status->st_nlink || opened->bits >> INDEX_BITS != (uint32_t)status->st_ino) return 0;
    Place place = {.file = &request.image->embedded[(uint32_t)opened->bits]};
    snprintf(place.absolute, sizeof place.absolute, "%s", place.file->path);
    describe(&place, status);
    return 0;
}

static void note_opened(int descriptor, const EmbeddedFile *file) {
    struct stat copy;
    if (fstat(descriptor, &copy) != 0) return;
    if (!overlay()->opened) overlay()->opened = array_new(0);
    array_set(overlay()->opened, key_int(descriptor), value_int((int64_t)(copy.st_ino << INDEX_BITS | index_of(file))));
}

static int fail_with(int error) {
    errno = error;
    return -1;
}

// Whether a path could be written there, which takes the nearest folder that the disk has.
static int access_for_creating(char *absolute) {
    while (access(*absolute ? absolute : "/", W_OK) != 0) {
        if (errno != ENOENT || !*absolute) return -1;
        *strrchr(absolute, '/') = '\0';
    }
    return 0;
}

int disk_access(const char *path, int mode) {
    Place place;
    locate(path, &place);
    if (!place.file && !place.child) return access(place.system_path, mode);
    if ((mode & X_OK) && place.file && !(place.file->mode & S_IXUSR)) return fail_with(EACCES);
    return mode & W_OK ? access_for_creating(place.absolute) : 0;
}

String *disk_readlink(const char *path) {
    Place place;
    locate_entry(path, &place);
    if (is_link(&place)) return string_from_c(place.file->bytes);
    char target[PATH_MAX];
    ssize_t length = place.file ? -1 : readlink(place.system_path, target, sizeof target);
    if (length < 0 && (place.file || place.child)) errno = EINVAL;
    return length < 0 ? NULL : string_new(target, (size_t)length);
}

String *disk_realpath(const char *path) {
    Place place;
    locate(path, &place);
    if (place.file || place.child) return string_from_c(place.absolute);
    char real[PATH_MAX];
    return realpath(place.system_path, real) ? string_from_c(real) : NULL;
}

int disk_chdir(const char *path) {
    Place place;
    locate(path, &place);
    bool is_on_disk = chdir(place.system_path) == 0;
    if (!is_on_disk && !place.child) return place.file ? fail_with(ENOTDIR) : -1;
    string_release(*pretended_directory());
    *pretended_directory() = is_on_disk ? NULL : string_from_c(place.absolute);
    return 0;
}

// Listing.

static void add_name(Array *names, const char *name, size_t length, unsigned char type) {
    String *text = string_new(name, length);
    array_set(names, key_name(text), value_int(type));
    string_release(text);
}

static Array *list_system(const char *path) {
    DIR *directory = opendir(path);
    if (!directory) return NULL;
    Array *names = array_new_hashed(0);
    for (const struct dirent *entry; (entry = readdir(directory));)
        add_name(names, entry->d_name, strlen(entry->d_name), entry->d_type);
    closedir(directory);
    return names;
}

Array *disk_list(const char *path) {
    Place place;
    locate(path, &place);
    if (place.file) errno = ENOTDIR;
    Array *names = place.file ? NULL : list_system(place.system_path);
    if (!place.child) return names;
    if (!names) names = array_new_hashed(0);
    add_name(names, ".", 1, DT_DIR);
    add_name(names, "..", 2, DT_DIR);
    String *prefix = string_format("%s/", place.absolute[1] ? place.absolute : "");
    for (const EmbeddedFile *file = place.child; file; file = next_under(prefix->bytes, index_of(file) + 1)) {
        const char *name = file->path + prefix->length, *end = strchrnul(name, '/');
        if (*name) add_name(names, name, (size_t)(end - name), *end ? DT_DIR : S_ISLNK(file->mode) ? DT_LNK : DT_REG);
    }
    string_release(prefix);
    return names;
}

typedef struct Listing {
    Array *names;
    ArrayEntry current;
    struct dirent entry;
} Listing;

static void *open_listing(const char *path) {
    Array *names = disk_list(path);
    if (!names) return NULL;
    Listing *listing = heap_allocate(sizeof(Listing));
    *listing = (Listing){names, .entry.d_ino = 1};
    return listing;
}

static struct dirent *read_listing(void *data) {
    Listing *listing = data;
    if (!array_step(listing->names, &listing->current)) return NULL;
    const char *name = listing->current.key.string->bytes;
    *(char *)mempcpy(listing->entry.d_name, name, strnlen(name, NAME_MAX)) = '\0';
    listing->entry.d_type = (unsigned char)listing->current.value.integer;
    return &listing->entry;
}

static void close_listing(void *listing) {
    array_release(((Listing *)listing)->names);
    heap_free(listing);
}

Array *disk_glob(const char *pattern, int flags) {
    glob_t found = {.gl_opendir = open_listing,
                    .gl_readdir = read_listing,
                    .gl_closedir = close_listing,
                    .gl_stat = disk_stat,
                    .gl_lstat = disk_lstat};
    int outcome = glob(pattern, flags | (request.image->embedded_count ? GLOB_ALTDIRFUNC : 0), NULL, &found);
    if (outcome) return outcome == GLOB_NOMATCH ? array_new(0) : NULL;
    Array *paths = array_new(found.gl_pathc);
    for (size_t i = 0; i < found.gl_pathc; i++) array_append(paths, value_from_c(found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

// Changing.

static bool write_contents(int descriptor, const EmbeddedFile *file) {
    ssize_t count;
    for (size_t done = 0; done < file->size; done += (size_t)count)
        if ((count = pwrite(descriptor, file->bytes + done, file->size - done, (off_t)done)) <= 0) return false;
    const struct timespec times[] = {{.tv_sec = file->modified}, {.tv_sec = file->modified}};
    return fchmod(descriptor, file->mode) == 0 && futimens(descriptor, times) == 0;
}

// Gives the disk the embedded folders that lead to a path.
static void create_folders_above(char *absolute) {
    for (char *slash = absolute; *slash && (slash = strchr(slash + 1, '/'));) {
        if (!first_in_folder(absolute, (size_t)(slash - absolute))) return;
        *slash = '\0';
        mkdir(absolute, ANY_ACCESS);
        *slash = '/';
    }
}

// Once a file's contents change, the code that was compiled from it no longer stands for it.
static void forget_code(const Place *place) {
    String *path = request.image->unit_count ? disk_absolute_path(place->system_path) : NULL;
    if (path) unit_forget(path);
    string_release(path);
}

static void withdraw(const Place *place) {
    if (!place->file) return;
    if (!overlay()->withdrawn) overlay()->withdrawn = array_new_hashed(0);
    array_set(overlay()->withdrawn, key_int((int64_t)index_of(place->file)), VALUE_TRUE);
}

// A file that the disk has already is never overwritten. One that cannot be copied stays embedded.
static void claim(Place *place) {
    create_folders_above(place->absolute);
    if (place->child) mkdir(place->absolute, ANY_ACCESS);
    if (is_link(place)) {
        if (symlink(place->file->bytes, place->absolute) != 0 && errno != EEXIST) return;
    } else if (place->file) {
        int descriptor = open(place->absolute, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (descriptor < 0 && errno != EEXIST) return;
        bool is_whole = descriptor < 0 || write_contents(descriptor, place->file);
        if (descriptor >= 0) close(descriptor);
        if (!is_whole) {
            unlink(place->absolute);
            return;
        }
    }
    withdraw(place);
}

String *disk_claim(const char *path) {
    Place place;
    locate(path, &place);
    claim(&place);
    return string_from_c(place.system_path);
}

// A sealed file in memory, so that it can be locked, selected and handed to a child like any other.
static int open_embedded(const EmbeddedFile *file, int flags) {
    int descriptor = memfd_create("embedded", MFD_ALLOW_SEALING | (flags & O_CLOEXEC ? MFD_CLOEXEC : 0));
    if (descriptor < 0) return -1;
    note_opened(descriptor, file);
    if (write_contents(descriptor, file) &&
        fcntl(descriptor, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

int disk_open(const char *path, int flags, mode_t mode) {
    Place place;
    locate(path, &place);
    bool is_for_reading = (flags & O_ACCMODE) == O_RDONLY;
    if (place.file && is_for_reading) return open_embedded(place.file, flags);
    if ((place.file || place.child) && (flags & O_EXCL)) return fail_with(EEXIST);
    if (!is_for_reading) claim(&place);
    int descriptor = open(place.system_path, flags, mode);
    if (descriptor >= 0 && !is_for_reading) forget_code(&place);
    return descriptor;
}

int disk_unlink(const char *path) {
    Place place;
    locate_entry(path, &place);
    if (place.child) return fail_with(EISDIR);
    if (unlink(place.system_path) != 0 && !(place.file && errno == ENOENT)) return -1;
    withdraw(&place);
    forget_code(&place);
    return 0;
}

int disk_rmdir(const char *path) {
    Place place;
    locate(path, &place);
    return place.child ? fail_with(ENOTEMPTY) : place.file ? fail_with(ENOTDIR) : rmdir(place.system_path);
}

int disk_mkdir(const char *path, mode_t mode) {
    Place place;
    locate(path, &place);
    if (place.file || place.child) return fail_with(EEXIST);
    create_folders_above(place.absolute);
    return mkdir(place.system_path, mode);
}

static void claim_folder(const Place *folder) {
    String *prefix = string_format("%s/", folder->absolute);
    for (const EmbeddedFile *file = folder->child; file; file = next_under(prefix->bytes, index_of(file) + 1))
        string_release(disk_claim(file->path));
    string_release(prefix);
}

int disk_rename(const char *from, const char *to) {
    Place source, target;
    locate_entry(from, &source);
    locate_entry(to, &target);
    if (target.child) return fail_with(source.child ? ENOTEMPTY : EISDIR);
    if (source.child) claim_folder(&source);
    claim(&source);
    create_folders_above(target.absolute);
    if (rename(source.system_path, target.system_path) != 0) return -1;
    withdraw(&target);
    forget_code(&source);
    forget_code(&target);
    return 0;
}
