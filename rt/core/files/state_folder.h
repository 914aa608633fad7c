// rt/core/files/state_folder.h: the folder that keeps what a program writes under its private root.
//
// docs/files.md describes its format. It is made on the first write, by whichever process comes first, so one that
// finds none must look again next time. Once found, it is the process's for good. Failures set errno.
#pragma once

#include "rt/core/files/path.h"
#include "rt/core/files/shipped.h"

// Call it at start-up, since a program may change its environment and working folder.
void state_folder_choose(void);
// Replaces that choice by a folder that another process of this program has found. False if that is no state folder.
bool state_folder_adopt(const char *folder);

// Both give its real path, or NULL. It is by then up to date with this release. One that is there but cannot be used is
// a fatal error, since the shipped files would pass for the program's data.
const char *state_folder_find(void);
const char *state_folder_make(void);
// The real path of what is seen as PRIVATE_FOLDER; NULL until the folder has been found.
const char *state_folder_files(void);
// Whether a write could make it.
bool state_folder_can_be_made(void);

// Keeps out other processes that copy files out or upgrade. It may be nested. Without a folder, it does nothing.
void state_folder_lock(void);
void state_folder_unlock(void);

// Whether an errno tells of the machine's present straits, and so says nothing about the file.
bool error_is_shortage(int error);

// Small files and folders, for those that keep records there.
bool folders_create(const char *path, uint32_t mode);
// All at once or not at all.
bool record_write(const char *path, const char *text);
bool record_read(const char *path, char text[PATH_MAX]);
