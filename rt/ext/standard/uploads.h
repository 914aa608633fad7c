// rt/ext/standard/uploads.h: the files that came with the request. Those that are not moved go when it ends.
#pragma once

#include "rt/ext/api.h"

void uploads_add(String *path);
void uploads_remove_all(void);
