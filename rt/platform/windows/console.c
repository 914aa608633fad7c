// rt/platform/windows/console.c: the console, in UTF-8.
#include "rt/platform/windows/handles.h"
#include "rt/platform/windows_only.h"

static struct {
    UINT input, output;
} first_pages;

// The console outlasts the program.
static void restore_pages(void) {
    SetConsoleCP(first_pages.input);
    SetConsoleOutputCP(first_pages.output);
}

static BOOL WINAPI restore_when_interrupted(DWORD event) {
    (void)event;
    restore_pages();
    return FALSE;
}

void console_start(void) {
    first_pages.input = GetConsoleCP();
    first_pages.output = GetConsoleOutputCP();
    if (!first_pages.output || (first_pages.input == CP_UTF8 && first_pages.output == CP_UTF8)) return;
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_pages);
    SetConsoleCtrlHandler(restore_when_interrupted, TRUE);
}

// Reading bytes would lose what is not ASCII. So characters are read, and kept until all their bytes have been taken.

enum { MOST_TYPED = 1024, END_OF_FILE = 'Z' - '@' };

static struct {
    char bytes[3 * (MOST_TYPED + 1)];
    size_t taken, size;
} typed;

static bool read_typed(HANDLE console) {
    wchar_t units[MOST_TYPED + 1];
    DWORD count, more = 0;
    if (!succeeds(ReadConsoleW(console, units, MOST_TYPED, &count, NULL))) return false;
    if (count && IS_HIGH_SURROGATE(units[count - 1])) ReadConsoleW(console, units + count, 1, &more, NULL);
    if (count && units[0] == END_OF_FILE) count = more = 0;
    typed.taken = 0;
    typed.size = (size_t)WideCharToMultiByte(CP_UTF8, 0, units, (int)(count + more), typed.bytes, sizeof typed.bytes,
                                             NULL, NULL);
    return true;
}

ptrdiff_t console_read(HANDLE console, char *bytes, size_t size) {
    if (typed.taken == typed.size && !read_typed(console)) return -1;
    if (size > typed.size - typed.taken) size = typed.size - typed.taken;
    memcpy(bytes, typed.bytes + typed.taken, size);
    typed.taken += size;
    return (ptrdiff_t)size;
}

// A console that edits lines gives nothing before Enter.
bool console_has_input(HANDLE console) {
    INPUT_RECORD events[2 * MOST_TYPED];
    DWORD mode, count;
    if (typed.taken < typed.size || !GetConsoleMode(console, &mode) ||
        !PeekConsoleInputW(console, events, COUNT_OF(events), &count))
        return true;
    for (DWORD i = 0; i < count; i++) {
        const KEY_EVENT_RECORD *key = &events[i].Event.KeyEvent;
        if (events[i].EventType != KEY_EVENT || !key->bKeyDown || !key->uChar.UnicodeChar) continue;
        if (key->uChar.UnicodeChar == L'\r' || !(mode & ENABLE_LINE_INPUT)) return true;
    }
    return count == COUNT_OF(events);
}

static bool read_mode(int descriptor, DWORD *mode) {
    return platform_is_terminal(descriptor) && !GetNumberOfConsoleInputEvents(handle_of(descriptor)->system, mode) &&
           GetConsoleMode(handle_of(descriptor)->system, mode);
}

bool windows_console_has_escapes(int descriptor) {
    DWORD mode;
    return read_mode(descriptor, &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool windows_console_set_escapes(int descriptor, bool are_on) {
    DWORD mode, escapes = ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    return read_mode(descriptor, &mode) &&
           SetConsoleMode(handle_of(descriptor)->system, are_on ? mode | escapes : mode & ~escapes);
}
