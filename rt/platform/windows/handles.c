#include "rt/platform/windows/handles.h"

#include "rt/platform/windows/network.h"

static Handle handles[HANDLE_LIMIT];

bool handles_close(Handle handle) {
    return succeeds(handle.kind == HANDLE_SOCKET ? closesocket((SOCKET)handle.system) == 0
                                                 : CloseHandle(handle.system));
}

int handles_add(Handle handle, int lowest) {
    for (int descriptor = lowest; descriptor < HANDLE_LIMIT; descriptor++) {
        if (handles[descriptor].kind) continue;
        handles[descriptor] = handle;
        return descriptor;
    }
    handles_close(handle);
    errno = EMFILE;
    return -1;
}

static HandleKind kind_of(HANDLE system) {
    switch (GetFileType(system)) {
    case FILE_TYPE_DISK: return HANDLE_FILE;
    case FILE_TYPE_PIPE: return HANDLE_PIPE;
    default: return GetConsoleMode(system, &(DWORD){0}) ? HANDLE_CONSOLE : HANDLE_DEVICE;
    }
}

int handles_adopt(HANDLE system) {
    return succeeds(system != INVALID_HANDLE_VALUE) ? handles_add((Handle){system, .kind = kind_of(system)}, 0) : -1;
}

Handle *handle_of(int descriptor) {
    if (descriptor >= 0 && descriptor < HANDLE_LIMIT && handles[descriptor].kind) return &handles[descriptor];
    errno = EBADF;
    return NULL;
}

// A program that was started without one of the three gets the null device, so that no file takes its number.
void handles_start(void) {
    static const DWORD standard[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        HANDLE system = GetStdHandle(standard[i]);
        if (!system || system == INVALID_HANDLE_VALUE)
            system = CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
        SetHandleInformation(system, HANDLE_FLAG_INHERIT, 0);
        // Closing the output must not close the errors, which may be the same handle.
        if (i && system == handles[i - 1].system)
            DuplicateHandle(GetCurrentProcess(), system, GetCurrentProcess(), &system, 0, FALSE, DUPLICATE_SAME_ACCESS);
        handles[i] = (Handle){system, .kind = kind_of(system)};
    }
}
