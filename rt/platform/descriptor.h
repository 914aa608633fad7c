// rt/platform/descriptor.h: open files, pipes, terminals and sockets.
//
// A descriptor is a small number that is not negative, as php://fd shows it. Whoever gets one closes it. A failure
// gives false or -1 and sets errno: EINTR if a signal came first, and EAGAIN if one that does not block would have to.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

// Both may do less than was asked, and give how much. Reading gives zero at the end. A signal handler may call them.
ptrdiff_t platform_read(int descriptor, void *bytes, size_t size);
ptrdiff_t platform_write(int descriptor, const void *bytes, size_t size);
// Goes on after signals, and waits even if the descriptor does not block.
bool platform_write_all(int descriptor, const void *bytes, size_t size);
// From SEEK_SET, SEEK_CUR or SEEK_END. Gives the new position.
int64_t platform_seek(int descriptor, int64_t offset, int whence);
bool platform_truncate(int descriptor, int64_t size);
// Sets room aside for a file of this size, where the volume can. It fails only if there is none.
bool platform_reserve_room(int descriptor, int64_t size);
// Waits until the contents are on the disk.
bool platform_flush(int descriptor, bool with_metadata);
bool platform_close(int descriptor);

// Advisory, of the whole file, and held until it is closed.
enum { LOCKING_SHARED = 1, LOCKING_EXCLUSIVE = 2, LOCKING_WITHOUT_WAITING = 4, LOCKING_RELEASE = 8 };

bool platform_lock(int descriptor, int operation);

bool platform_is_terminal(int descriptor);
bool platform_is_blocking(int descriptor);
bool platform_set_blocking(int descriptor, bool blocks);
// One more than the highest that there can be.
int platform_descriptor_limit(void);

// It writes to a copy, so fclose() leaves the descriptor open. NULL on failure.
FILE *platform_appending_stream(int descriptor);
// A copy for a library that calls read() and write() itself. Only the C library knows its number, and can close it.
int platform_duplicate_for_library(int descriptor);
void platform_close_for_library(int copy);
// Programs that this one starts inherit the copy.
int platform_duplicate(int descriptor);
// They inherit none of these.
int platform_duplicate_privately(int descriptor, int lowest);
bool platform_open_pipe(int ends[2]);  // to read from, and to write to
bool platform_open_duplex(int ends[2]);
bool platform_open_terminal(int *master, int *terminal);

// Waiting. A descriptor is also ready when the operation would fail at once.

typedef enum Readiness { READY_TO_READ, READY_TO_WRITE, READY_WITH_URGENT_DATA } Readiness;

typedef struct Watch {
    int descriptor;  // a negative one is never ready
    Readiness wanted;
    bool is_ready;
} Watch;

// Until any is ready, or the time has passed. That may be NULL.
bool platform_await_any(Watch *watches, size_t count, const struct timespec *limit);
// Gives 1 if it is ready, and 0 if the seconds have passed. They are negative for no limit.
int platform_await(int descriptor, Readiness wanted, double seconds);
