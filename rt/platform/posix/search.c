#include "rt/platform/search.h"

#include <dirent.h>
#include <fnmatch.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

// glob() passes nothing of its caller's to the functions that it is given.
static const FolderTree *searched;

static struct dirent *read_searched(void *reader) {
    static struct dirent converted;
    FolderEntry entry;
    if (!searched->next(reader, &entry)) return NULL;
    *(char *)mempcpy(converted.d_name, entry.name, strnlen(entry.name, NAME_MAX)) = '\0';
    converted.d_type = IFTODT(entry.type);
    converted.d_ino = 1;  // zero would mean a deleted entry
    return &converted;
}

static int report_mode(uint32_t mode, struct stat *status) {
    *status = (struct stat){.st_mode = mode};
    return mode ? 0 : -1;
}

static int stat_searched(const char *path, struct stat *status) {
    return report_mode(searched->mode_of(path, true), status);
}
static int lstat_searched(const char *path, struct stat *status) {
    return report_mode(searched->mode_of(path, false), status);
}

static int glob_flags(int flags) {
    return (flags & SEARCH_EXPANDS_BRACES ? GLOB_BRACE : 0) | (flags & SEARCH_STOPS_AT_ERROR ? GLOB_ERR : 0) |
           (flags & SEARCH_MARKS_FOLDERS ? GLOB_MARK : 0) | (flags & SEARCH_FALLS_BACK_TO_PATTERN ? GLOB_NOCHECK : 0) |
           (flags & SEARCH_HAS_NO_ESCAPES ? GLOB_NOESCAPE : 0) | (flags & SEARCH_IS_UNSORTED ? GLOB_NOSORT : 0);
}

bool platform_search(const char *pattern, int flags, const FolderTree *tree,
                     void (*visit)(const char *path, void *data), void *data) {
    glob_t found = {0};
    searched = tree;
    if (tree)
        found = (glob_t){.gl_opendir = tree->open,
                         .gl_readdir = read_searched,
                         .gl_closedir = tree->close,
                         .gl_stat = stat_searched,
                         .gl_lstat = lstat_searched};
    int outcome = glob(pattern, glob_flags(flags) | (tree ? GLOB_ALTDIRFUNC : 0), NULL, &found);
    if (outcome) return outcome == GLOB_NOMATCH;
    for (size_t i = 0; i < found.gl_pathc; i++) visit(found.gl_pathv[i], data);
    globfree(&found);
    return true;
}

bool platform_name_matches(const char *pattern, const char *name, int flags) {
    return fnmatch(pattern, name, flags) == 0;
}
