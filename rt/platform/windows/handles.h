// rt/platform/windows/handles.h: the table that gives the system's handles and sockets the numbers of descriptor.h.
//
// The table owns its handles. No other program inherits one unless child.c hands it over.
#pragma once

#include "rt/platform/descriptor.h"
#include "rt/platform/windows/win32.h"

typedef enum HandleKind {
    HANDLE_UNUSED,
    HANDLE_FILE,
    HANDLE_PIPE,
    HANDLE_CONSOLE,
    HANDLE_DEVICE,
    HANDLE_SOCKET
} HandleKind;

typedef struct Handle {
    HANDLE system;
    HandleKind kind;
    bool appends, never_blocks;
} Handle;

enum { HANDLE_LIMIT = 8192 };

// Gives the lowest free descriptor from `lowest` up. On failure it closes the handle.
int handles_add(Handle handle, int lowest);
// The same for what a call has just given, which may have failed.
int handles_adopt(HANDLE system);
// NULL, with errno set, if it is not open.
Handle *handle_of(int descriptor);
bool handles_close(Handle handle);
void handles_start(void);

// console.c

// Has the console show UTF-8 until the program ends.
void console_start(void);
ptrdiff_t console_read(HANDLE console, char *bytes, size_t size);
bool console_has_input(HANDLE console);

// waiting.c

// Whether reading or writing would not wait.
bool handle_is_ready(int descriptor, Readiness wanted);
