// codegen/cache.h: results kept between builds, in tusk's folder under XDG_CACHE_HOME.
//
// An entry is found by a hash of all that it was made from, this build of the compiler included. The cache is only ever
// a short cut: an entry that is damaged counts as absent, and a cache that cannot be written is no error. Several
// processes may use it at once.
#pragma once

#include <stdint.h>

#include "base/file.h"

// 32 hexadecimal digits.
Text hash_contents(Text contents);

Text cache_key(Text settings, Text contents);
// NULL bytes if it is absent.
Text cache_get(Text key);
void cache_put(Text key, Text contents);

// The linker keeps its own entries, in the folder that the first of these returns: NULL bytes if there is none.
Text cache_open_for_linker(void);
void cache_close_for_linker(void);

// Removes the least recently used entries until the rest fit in TUSK_CACHE_MB megabytes, or in the default size.
void cache_trim(void);
// Removes them all, and returns their size.
uint64_t cache_clean(void);
