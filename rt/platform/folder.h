// rt/platform/folder.h: the names in a folder. Failures set errno.
#pragma once

#include "rt/platform/file.h"

typedef struct FolderEntry {
    const char *name;  // which holds until the next is read
    uint32_t type;     // the MODE_TYPE bits, or zero where finding them would cost more
} FolderEntry;

// Gives every entry, "." and ".." included, in no order.
typedef struct FolderReader FolderReader;

FolderReader *platform_folder_open(const char *path);
bool platform_folder_next(FolderReader *reader, FolderEntry *entry);
void platform_folder_close(FolderReader *reader);
