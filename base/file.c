#include "base/file.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Text path_folder(Text path) {
    const char *slash = strrchr(path.bytes, '/');
    return !slash ? text_of(".") : text_slice(path, 0, slash == path.bytes ? 1 : (size_t)(slash - path.bytes));
}

Text path_last_part(Text path) {
    const char *slash = strrchr(path.bytes, '/');
    return slash ? text_of(slash + 1) : path;
}

Text path_join(Text folder, Text path) {
    if (path.bytes[0] == '/') return path;
    return text_concat(text_ends_with(folder, "/") ? folder : text_concat(folder, text_of("/")), path);
}

Text path_within(Text path, Text folder) {
    size_t length = folder.length - text_ends_with(folder, "/");
    if (strncmp(path.bytes, folder.bytes, length) != 0 || (path.bytes[length] && path.bytes[length] != '/'))
        return (Text){0};
    return text_slice(path, length, path.length);
}

Text path_real(Text path) {
    errno = ENOENT;
    char *real = strlen(path.bytes) == path.length ? realpath(path.bytes, NULL) : NULL;
    Text copy = real ? text_copy(real, strlen(real)) : (Text){0};
    free(real);
    return copy;
}

bool path_is_file(Text path) {
    struct stat status;
    return stat(path.bytes, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(Text path) {
    struct stat status;
    return stat(path.bytes, &status) == 0 && S_ISDIR(status.st_mode);
}

static int order_names(const void *left, const void *right) {
    return strcmp(((const Text *)left)->bytes, ((const Text *)right)->bytes);
}

Paths folder_list(Text path) {
    Paths names = {0};
    DIR *folder = opendir(path.bytes);
    if (!folder) return names;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            VECTOR_PUSH(&names, text_copy(entry->d_name, strlen(entry->d_name)));
    closedir(folder);
    VECTOR_SORT(&names, order_names);
    return names;
}

bool folder_create(Text path) {
    if (path_is_folder(path)) return true;
    return path.length > 1 && folder_create(path_folder(path)) && (mkdir(path.bytes, 0777) == 0 || errno == EEXIST);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    return remove(path);
}

bool folder_remove(Text path) {
    enum { OPEN_FOLDER_LIMIT = 16 };
    return nftw(path.bytes, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

Text folder_of_user(const char *variable, const char *fallback) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && *folder == '/') return text_of(folder);
    return home && *home == '/' ? text_format("%s/%s", home, fallback) : (Text){0};
}

// The size is only a hint, since a pipe has none and a file may grow.
Text file_read_descriptor(int descriptor, size_t limit) {
    char chunk[1 << 16];
    struct stat status = {0};
    bool is_too_large = fstat(descriptor, &status) == 0 && (uintmax_t)status.st_size > limit;
    size_t room = (is_too_large || !S_ISREG(status.st_mode) ? 0 : (size_t)status.st_size) + 1;
    TextBuffer contents = {memory_allocate_bytes(room), 0, room};
    for (ssize_t count; !is_too_large && (count = read(descriptor, chunk, sizeof chunk));) {
        if (count < 0 && errno != EINTR) return (Text){0};
        if (count > 0) text_append_bytes(&contents, chunk, (size_t)count);
        is_too_large = contents.length > limit;
    }
    if (is_too_large) errno = EFBIG;
    return is_too_large ? (Text){0} : text_finish(&contents);
}

Text file_read_at_most(Text path, size_t limit) {
    int descriptor = open(path.bytes, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return (Text){0};
    Text contents = file_read_descriptor(descriptor, limit);
    int error = errno;
    close(descriptor);
    errno = error;
    return contents;
}

Text file_read(Text path) { return file_read_at_most(path, SIZE_MAX); }

bool file_starts_with(Text path, const char *expected) {
    FILE *stream = fopen(path.bytes, "rbe");
    if (!stream) return false;
    while (*expected && getc(stream) == (unsigned char)*expected) expected++;
    fclose(stream);
    return !*expected;
}

Text file_stamp(Text path) {
    struct stat status = {0};
    stat(path.bytes, &status);
    return text_format("%ju %jd %jd.%ld;", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                       (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

// Linux caches a file in pieces as large as its writes, and maps a whole piece when an executable touches any of it.
bool file_write_descriptor(int descriptor, Text contents) {
    enum { LARGEST_WRITE = 64 << 10 };
    for (size_t done = 0; done < contents.length;) {
        size_t rest = contents.length - done;
        ssize_t count = write(descriptor, contents.bytes + done, rest < LARGEST_WRITE ? rest : LARGEST_WRITE);
        if (count < 0) return false;
        done += (size_t)count;
    }
    return true;
}

static bool write_and_close(int descriptor, Text contents) {
    if (descriptor < 0) return false;
    bool is_written = file_write_descriptor(descriptor, contents);
    return close(descriptor) == 0 && is_written;
}

bool file_write(Text path, Text contents) {
    return write_and_close(open(path.bytes, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), contents);
}

bool file_write_atomically(Text path, Text contents, mode_t mode) {
    uint64_t nonce = 0;
    getentropy(&nonce, sizeof nonce);
    const char *fresh = text_format("%s/.tusk-%" PRIx64, path_folder(path).bytes, nonce).bytes;
    sigset_t all, previous;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    bool is_replaced = write_and_close(open(fresh, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), contents) &&
                       rename(fresh, path.bytes) == 0;
    int error = errno;
    if (!is_replaced) unlink(fresh);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    errno = error;
    return is_replaced;
}
