// rt/core/files/taken.h: the marks that say which shipped files the program has taken over.
//
// A shipped file is taken when it is copied out or removed. From then on only the real file counts, so one that is
// taken and has no real file has been deleted, whoever did that. A mark also holds the hash of what was copied out, by
// which an upgrade tells a copy from the program's own work. A pending mark has only that second meaning.
#pragma once

#include "rt/core/files/path.h"
#include "rt/core/files/shipped.h"

#define PENDING_SUFFIX ".pending"

bool taken_is_marked(const ShippedFile *file);

// The rest need the state folder, and its lock.
bool taken_mark_pending(const ShippedFile *file);
bool taken_confirm(const ShippedFile *file);

// A file in place can be removed where there is no state folder. That is remembered until the request ends.
void taken_remember(const ShippedFile *file);

typedef struct Mark {
    uint64_t hash;
    char path[PATH_MAX];  // as this release sees it
} Mark;

bool taken_read(const char *mark_path, Mark *mark);
