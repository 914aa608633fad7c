// rt/ext/gd/library.h: what libgd asks of its host: memory, and somewhere to complain.
//
// No PHP code runs, and no fatal error is raised, inside libgd. Its memory comes from malloc, but is refused once it
// and the heap together would pass `memory_limit`. Its complaints wait until library_report().
#pragma once

#include <gd.h>

#include "base/memory.h"
#include "rt/ext/api.h"

// Call it before libgd makes an image, or works without one.
void library_enter(void);
// Raises the complaints since the last call. A handler may then do anything, such as change an image.
// False if memory was refused.
bool library_report(void);

// These take the place of libgd's, whose public header declares only gdFree.
void *gdMalloc(size_t size);
void *gdCalloc(size_t count, size_t size);
void *gdRealloc(void *block, size_t size);
void *gdReallocEx(void *block, size_t size);  // frees the block on failure
char *gd_strtok_r(char *text, const char *separators, char **state);
