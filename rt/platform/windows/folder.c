#include "rt/platform/folder.h"

#include <wchar.h>

#include "rt/platform/windows/win32.h"

struct FolderReader {
    HANDLE search;
    bool has_entry;  // which is read ahead
    WIN32_FIND_DATAW entry;
    char name[NAME_MAX + 1];
};

FolderReader *platform_folder_open(const char *path) {
    WidePath wide;
    FileStatus status;
    if (!platform_status(path, &status) || !windows_widen_path(path, &wide)) return NULL;
    if (!mode_is_folder(status.mode)) return fail_with(ENOTDIR), NULL;
    wchar_t pattern[COUNT_OF(wide.text) + 2];
    wcscat(wcscpy(pattern, wide.text), wide.text[wcslen(wide.text) - 1] == L'\\' ? L"*" : L"\\*");
    FolderReader *reader = calloc(1, sizeof *reader);
    if (!reader) return NULL;
    reader->search = FindFirstFileExW(pattern, FindExInfoBasic, &reader->entry, FindExSearchNameMatch, NULL, 0);
    reader->has_entry = reader->search != INVALID_HANDLE_VALUE;
    if (reader->has_entry || GetLastError() == ERROR_FILE_NOT_FOUND) return reader;  // an empty drive has no "."
    fail_as_system();
    free(reader);
    return NULL;
}

bool platform_folder_next(FolderReader *reader, FolderEntry *entry) {
    if (!reader->has_entry || !windows_narrow_into(reader->entry.cFileName, reader->name, sizeof reader->name))
        return false;
    DWORD attributes = reader->entry.dwFileAttributes;
    uint32_t type = attributes & FILE_ATTRIBUTE_DIRECTORY ? MODE_FOLDER : MODE_REGULAR;
    *entry = (FolderEntry){reader->name, attributes & FILE_ATTRIBUTE_REPARSE_POINT ? 0 : type};
    reader->has_entry = FindNextFileW(reader->search, &reader->entry);
    return true;
}

void platform_folder_close(FolderReader *reader) {
    if (reader->search != INVALID_HANDLE_VALUE) FindClose(reader->search);
    free(reader);
}
