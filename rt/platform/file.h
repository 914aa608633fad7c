// rt/platform/file.h: what systems do with files in ways of their own. Failures set errno.
#pragma once

#include <stdbool.h>

// As rename(), but fails with EEXIST if the target is there.
bool platform_rename_to_new(const char *from, const char *to);
// By any process. False where that cannot be told.
bool platform_is_open_for_writing(const char *path);
// Waits until all that was written to the volume of this path is on the disk.
void platform_flush_volume(const char *path);
// A descriptor of an empty file that has no name and lives in memory, or -1.
int platform_file_in_memory(void);
