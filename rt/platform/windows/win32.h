// rt/platform/windows/win32.h: what the files of this folder share.
//
// The runtime's text is UTF-8 and its errors are errno values. Both are translated at each call of the system.
#pragma once

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// errors.c

// For the code of any part of the system, sockets included.
int windows_errno_of(DWORD code);

// These give false.
static inline bool fail_with(int error) { return !(errno = error); }
static inline bool fail_as_system(void) { return fail_with(windows_errno_of(GetLastError())); }
// For the result of a call that gives zero on failure.
static inline bool succeeds(bool is_done) { return is_done || fail_as_system(); }

// text.c

// These give a block for free(), or NULL with errno set. The length counts any terminator that is wanted, or is -1.
wchar_t *windows_widen(const char *text, int length);
char *windows_narrow(const wchar_t *text, int length);
// False, with errno set, if it does not fit.
bool windows_narrow_into(const wchar_t *text, char *narrow, size_t room);

typedef struct WidePath {
    wchar_t text[PATH_MAX + sizeof "\\\\?\\UNC"];
} WidePath;

// From either form of path.h to one that the system takes at any length.
bool windows_widen_path(const char *path, WidePath *wide);
// To the rooted form.
bool windows_narrow_path(const wchar_t *wide, char path[PATH_MAX]);

// Times. The system counts ticks of 100 nanoseconds from 1601.

enum { TICKS_PER_SECOND = 10000000, NANOSECONDS_PER_TICK = 100 };
#define SECONDS_BEFORE_EPOCH INT64_C(11644473600)

static inline int64_t ticks_of(FILETIME time) { return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime; }

static inline struct timespec time_since_epoch(FILETIME time) {
    return (struct timespec){ticks_of(time) / TICKS_PER_SECOND - SECONDS_BEFORE_EPOCH,
                             (long)(ticks_of(time) % TICKS_PER_SECOND * NANOSECONDS_PER_TICK)};
}
