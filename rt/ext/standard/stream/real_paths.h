// rt/ext/standard/stream/real_paths.h: PHP's cache of real paths, within realpath_cache_size and realpath_cache_ttl.
//
// As in PHP, it does not notice what other processes change, and is not used under open_basedir.
#pragma once

#include "rt/core/values/array.h"

// As disk_realpath.
String *real_path_of(const char *path);
void real_paths_forget(void);
void real_paths_forget_one(String *absolute_path);
