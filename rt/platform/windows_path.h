// rt/platform/windows_path.h: the two forms of a path on Windows. Every system has this, since the compiler needs it.
//
//     native                  rooted
//     C:\Users\ada            /C:/Users/ada
//     \\server\share\a.txt    /\\server\share/a.txt
//     B:\tusk\todo\main.php   /tusk/todo/main.php
//
// The drive B: thus stands for the top of the machine that built the program, and is where shipped files are seen.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define SHIPPED_DRIVE "B:"

static inline size_t windows_drive_length(const char *path) {
    return (path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':' ? 2 : 0;
}

// Whether it starts with one slash and names no drive, as "/tmp" does. Natively that means the current drive.
bool windows_path_lacks_drive(const char *path);

// Each takes either form, and may convert in place. It fails, with errno set, if the result needs more than `room`.
bool windows_path_to_native(const char *path, char *native, size_t room);
// One that lacks a drive is taken to be rooted already.
bool windows_path_to_rooted(const char *path, char *rooted, size_t room);
