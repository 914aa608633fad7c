// rt/ext/curl/errand.h: runs libcurl on a stack of its own, and its callbacks back on the program's.
//
// A fatal error in a callback never returns, and libcurl refuses to free anything while it waits for a callback. With
// its frames kept apart, it can be told later that the callback failed, and wind up in its own way.
#pragma once

#include <curl/curl.h>

#include "rt/ext/api.h"

// Call it before anything of libcurl's.
void errands_prepare(void);
// Gives what `work` does. It must touch nothing of the runtime's but through errand_call_back.
int errand_run(int (*work)(void *subject, void *detail), void *subject, void *detail);
// From a callback of libcurl's, whether or not that is on an errand. False if the errand has been abandoned.
bool errand_call_back(void (*callback)(void *data), void *data);
// Call it before freeing a subject. An errand keeps its subject alive, so any that it still has was cut off by a fatal
// error, and is finished now.
void errands_abandon(const void *subject);
