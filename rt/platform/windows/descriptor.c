#include "rt/platform/descriptor.h"

#include <fcntl.h>
#include <io.h>

#include "rt/platform/events.h"
#include "rt/platform/socket.h"
#include "rt/platform/windows/handles.h"
#include "rt/platform/windows/network.h"

enum { LARGEST_TRANSFER = 1 << 30, PIPE_SIZE = 64 << 10 };

static DWORD at_most_one_transfer(size_t size) { return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER; }

// A handle that was not opened for the purpose is denied it.
static ptrdiff_t fail_to_transfer(void) {
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EBADF : windows_errno_of(GetLastError());
    return -1;
}

ptrdiff_t platform_read(int descriptor, void *bytes, size_t size) {
    const Handle *handle = handle_of(descriptor);
    if (!handle) return -1;
    if (handle->kind == HANDLE_SOCKET) return platform_socket_receive(descriptor, bytes, size, 0, NULL);
    if (handle->never_blocks && !handle_is_ready(descriptor, READY_TO_READ)) return fail_with(EAGAIN), -1;
    if (handle->kind == HANDLE_CONSOLE) return console_read(handle->system, bytes, size);
    DWORD count;
    // A write of nothing to a pipe is read as such, and is not its end.
    while (ReadFile(handle->system, bytes, at_most_one_transfer(size), &count, NULL))
        if (count || !size || handle->kind != HANDLE_PIPE) return count;
    return GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF ? 0 : fail_to_transfer();
}

// The system's own read at an offset would move the position.
ptrdiff_t platform_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    int64_t position = platform_seek(descriptor, 0, SEEK_CUR);
    if (position < 0 || platform_seek(descriptor, (int64_t)offset, SEEK_SET) < 0) return -1;
    ptrdiff_t count = platform_read(descriptor, bytes, size);
    platform_seek(descriptor, position, SEEK_SET);
    return count;
}

// Such a pipe takes all of a write or none, so smaller pieces are tried.
static ptrdiff_t write_without_waiting(HANDLE pipe, const void *bytes, DWORD size) {
    DWORD count = 0;
    SetNamedPipeHandleState(pipe, &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    bool is_well = true;
    for (; is_well && size && !count; size /= 2) is_well = WriteFile(pipe, bytes, size, &count, NULL);
    ptrdiff_t written = !is_well ? fail_to_transfer() : count ? (ptrdiff_t)count : (fail_with(EAGAIN), -1);
    SetNamedPipeHandleState(pipe, &(DWORD){PIPE_WAIT}, NULL, NULL);
    return written;
}

ptrdiff_t platform_write(int descriptor, const void *bytes, size_t size) {
    const Handle *handle = handle_of(descriptor);
    if (!handle || !size) return handle ? 0 : -1;
    if (handle->kind == HANDLE_SOCKET) return platform_socket_send(descriptor, bytes, size, 0, NULL);
    if (handle->kind == HANDLE_PIPE && handle->never_blocks)
        return write_without_waiting(handle->system, bytes, at_most_one_transfer(size));
    DWORD count;
    OVERLAPPED at_end = {.Offset = MAXDWORD, .OffsetHigh = MAXDWORD};
    return WriteFile(handle->system, bytes, at_most_one_transfer(size), &count, handle->appends ? &at_end : NULL)
               ? (ptrdiff_t)count
               : fail_to_transfer();
}

bool platform_write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ptrdiff_t written = platform_write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EAGAIN) return false;
        if (written < 0) platform_await(descriptor, READY_TO_WRITE, -1);
        if (written > 0) done += (size_t)written;
    }
    return true;
}

_Static_assert(SEEK_SET == FILE_BEGIN && SEEK_CUR == FILE_CURRENT && SEEK_END == FILE_END, "passed as they are");

int64_t platform_seek(int descriptor, int64_t offset, int whence) {
    const Handle *handle = handle_of(descriptor);
    if (handle && handle->kind == HANDLE_DEVICE) return 0;
    LARGE_INTEGER position;
    bool has_moved = handle && (handle->kind == HANDLE_FILE || fail_with(ESPIPE)) &&
                     succeeds(SetFilePointerEx(handle->system, (LARGE_INTEGER){.QuadPart = offset}, &position, whence));
    return has_moved ? position.QuadPart : -1;
}

bool platform_truncate(int descriptor, int64_t size) {
    const Handle *handle = handle_of(descriptor);
    FILE_END_OF_FILE_INFO end = {{.QuadPart = size}};
    return handle && succeeds(SetFileInformationByHandle(handle->system, FileEndOfFileInfo, &end, sizeof end));
}

// Setting aside less than the file holds would cut it short.
bool platform_reserve_room(int descriptor, int64_t size) {
    const Handle *handle = handle_of(descriptor);
    LARGE_INTEGER held;
    FILE_ALLOCATION_INFO room = {{.QuadPart = size}};
    return !handle || !GetFileSizeEx(handle->system, &held) || held.QuadPart >= size ||
           succeeds(SetFileInformationByHandle(handle->system, FileAllocationInfo, &room, sizeof room)) ||
           errno != ENOSPC;
}

bool platform_flush(int descriptor, bool with_metadata) {
    (void)with_metadata;
    const Handle *handle = handle_of(descriptor);
    return handle && (handle->kind == HANDLE_FILE || fail_with(EINVAL)) && succeeds(FlushFileBuffers(handle->system));
}

bool platform_close(int descriptor) {
    Handle *handle = handle_of(descriptor);
    if (!handle) return false;
    bool is_closed = handles_close(*handle);
    *handle = (Handle){0};
    return is_closed;
}

// The system's locks keep others from reading and writing. So that this one only advises, it is of a byte that no file
// has. It still meets the lock that PHP takes, which is of every byte.
bool platform_lock(int descriptor, int operation) {
    const Handle *handle = handle_of(descriptor);
    if (!handle) return false;
    OVERLAPPED last_byte = {.Offset = MAXDWORD - 1, .OffsetHigh = MAXLONG};
    UnlockFileEx(handle->system, 0, 1, 0, &last_byte);
    if (operation & LOCKING_RELEASE) return true;
    DWORD flags = (operation & LOCKING_EXCLUSIVE ? LOCKFILE_EXCLUSIVE_LOCK : 0) |
                  (operation & LOCKING_WITHOUT_WAITING ? LOCKFILE_FAIL_IMMEDIATELY : 0);
    return LockFileEx(handle->system, flags, 0, 1, 0, &last_byte) ||
           (GetLastError() == ERROR_LOCK_VIOLATION ? fail_with(EWOULDBLOCK) : fail_as_system());
}

bool platform_is_terminal(int descriptor) {
    return handle_of(descriptor) && handle_of(descriptor)->kind == HANDLE_CONSOLE;
}
bool platform_is_blocking(int descriptor) { return handle_of(descriptor) && !handle_of(descriptor)->never_blocks; }

bool platform_set_blocking(int descriptor, bool blocks) {
    Handle *handle = handle_of(descriptor);
    if (!handle) return false;
    handle->never_blocks = !blocks;
    return handle->kind != HANDLE_SOCKET ||
           succeeds(ioctlsocket((SOCKET)handle->system, FIONBIO, &(u_long){!blocks}) == 0);
}

int platform_descriptor_limit(void) { return HANDLE_LIMIT; }

static bool copy_handle(int descriptor, Handle *copy) {
    if (!handle_of(descriptor)) return false;
    *copy = *handle_of(descriptor);
    if (copy->kind == HANDLE_SOCKET) return network_duplicate(&copy->system);
    return succeeds(DuplicateHandle(GetCurrentProcess(), copy->system, GetCurrentProcess(), &copy->system, 0, FALSE,
                                    DUPLICATE_SAME_ACCESS));
}

static int copy_for_library(int descriptor, bool appends) {
    Handle copy;
    if (!copy_handle(descriptor, &copy)) return -1;
    int number = _open_osfhandle((intptr_t)copy.system, _O_BINARY | (appends || copy.appends ? _O_APPEND : 0));
    if (number < 0) handles_close(copy);
    return number;
}

FILE *platform_appending_stream(int descriptor) {
    int copy = copy_for_library(descriptor, true);
    return copy < 0 ? NULL : fdopen(copy, "ab");
}

int platform_duplicate_for_library(int descriptor) { return copy_for_library(descriptor, false); }
void platform_close_for_library(int copy) { _close(copy); }

int platform_duplicate_privately(int descriptor, int lowest) {
    Handle copy;
    return copy_handle(descriptor, &copy) ? handles_add(copy, lowest) : -1;
}

int platform_duplicate(int descriptor) { return platform_duplicate_privately(descriptor, 0); }

bool platform_open_pipe(int ends[2]) {
    HANDLE reading, writing;
    if (!succeeds(CreatePipe(&reading, &writing, NULL, PIPE_SIZE))) return false;
    ends[0] = handles_adopt(reading);
    ends[1] = handles_adopt(writing);
    if (ends[0] >= 0 && ends[1] < 0) platform_close(ends[0]);
    return ends[1] >= 0;
}

bool platform_open_duplex(int ends[2]) { return platform_socket_pair(AF_INET, SOCK_STREAM, 0, ends); }

bool platform_open_terminal(int *master, int *terminal) {
    *master = *terminal = -1;
    return fail_with(ENOTSUP);
}
