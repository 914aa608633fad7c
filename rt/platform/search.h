// rt/platform/search.h: names and paths that match a shell's pattern.
//
// It is apart from folder.h because a program that links it gains the C library's look-up of users, for "~".
#pragma once

#include "rt/platform/folder.h"

// Folders to search in place of the system's.
typedef struct FolderTree {
    void *(*open)(const char *path);
    bool (*next)(void *reader, FolderEntry *entry);
    void (*close)(void *reader);
    uint32_t (*mode_of)(const char *path, bool follows_link);  // zero if nothing is there
} FolderTree;

enum {
    SEARCH_EXPANDS_BRACES = 1 << 0,
    SEARCH_STOPS_AT_ERROR = 1 << 1,
    SEARCH_MARKS_FOLDERS = 1 << 2,  // with a slash
    SEARCH_FALLS_BACK_TO_PATTERN = 1 << 3,
    SEARCH_HAS_NO_ESCAPES = 1 << 4,
    SEARCH_IS_UNSORTED = 1 << 5,
};

// Visits the paths that match a shell's pattern, or none if it fails. `tree` may be NULL.
bool platform_search(const char *pattern, int flags, const FolderTree *tree,
                     void (*visit)(const char *path, void *data), void *data);

// These are PHP's FNM_ constants.
enum { MATCH_KEEPS_SLASHES = 1, MATCH_HAS_NO_ESCAPES = 2, MATCH_KEEPS_FIRST_DOT = 4, MATCH_IGNORES_CASE = 16 };

// In the current locale.
bool platform_name_matches(const char *pattern, const char *name, int flags);
