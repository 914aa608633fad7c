#include "rt/platform/folder.h"

#include <dirent.h>

FolderReader *platform_folder_open(const char *path) { return (FolderReader *)opendir(path); }

bool platform_folder_next(FolderReader *reader, FolderEntry *entry) {
    const struct dirent *found = readdir((DIR *)reader);
    if (found) *entry = (FolderEntry){found->d_name, DTTOIF(found->d_type)};
    return found != NULL;
}

void platform_folder_close(FolderReader *reader) { closedir((DIR *)reader); }
