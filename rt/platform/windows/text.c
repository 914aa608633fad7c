// rt/platform/windows/text.c: between UTF-8 and the system's UTF-16.
#include <wchar.h>

#include "rt/platform/path.h"
#include "rt/platform/windows/win32.h"

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE VERBATIM L"UNC"

// As in PHP, what is not UTF-8 is taken to be in the machine's code page.
static int widen_into(const char *text, int length, wchar_t *wide, int room) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, length, wide, room);
    if (count || GetLastError() != ERROR_NO_UNICODE_TRANSLATION) return count;
    return MultiByteToWideChar(CP_ACP, 0, text, length, wide, room);
}

wchar_t *windows_widen(const char *text, int length) {
    int count = widen_into(text, length, NULL, 0);
    wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
    if (wide) widen_into(text, length, wide, count);
    return wide;
}

char *windows_narrow(const wchar_t *text, int length) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, length, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, length, narrow, size, NULL, NULL);
    return narrow;
}

bool windows_narrow_into(const wchar_t *text, char *narrow, size_t room) {
    return succeeds(WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, (int)room, NULL, NULL));
}

static bool starts_with(const wchar_t *text, const wchar_t *start) { return wcsncmp(text, start, wcslen(start)) == 0; }

// Only a verbatim path may be longer than MAX_PATH, and that must be complete. A folder must leave room for a name.
bool windows_widen_path(const char *path, WidePath *wide) {
    enum { LONGEST_PLAIN = MAX_PATH - sizeof "12345678.123" };
    char native[PATH_MAX];
    wchar_t given[PATH_MAX], complete[PATH_MAX];
    if (!*path) return fail_with(ENOENT);
    if (!path_to_native(path, native) || !succeeds(widen_into(native, -1, given, PATH_MAX))) return false;
    DWORD length = GetFullPathNameW(given, PATH_MAX, complete, NULL);
    if (!length || length >= PATH_MAX) return fail_with(length ? ENAMETOOLONG : ENOENT);
    bool is_plain = length <= LONGEST_PLAIN || starts_with(complete, VERBATIM) || starts_with(complete, L"\\\\.\\");
    bool is_share = !is_plain && complete[0] == L'\\';
    wcscat(wcscpy(wide->text, is_plain ? L"" : is_share ? VERBATIM_SHARE : VERBATIM), complete + is_share);
    return true;
}

bool windows_narrow_path(const wchar_t *wide, char path[PATH_MAX]) {
    bool is_share = starts_with(wide, VERBATIM_SHARE L"\\");
    wide += is_share ? wcslen(VERBATIM_SHARE) - 1 : starts_with(wide, VERBATIM) ? wcslen(VERBATIM) : 0;
    if (!windows_narrow_into(wide, path, PATH_MAX)) return false;
    if (is_share) path[0] = '\\';
    return windows_path_to_rooted(path, path, PATH_MAX);
}
