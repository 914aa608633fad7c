// driver/scratch.h: a private folder for a build's intermediate files.
#pragma once

#include "base/text.h"

// Made in `parent`. It is removed at exit, and when a signal ends the build. NULL after printing why it could not.
const char *scratch_create(const char *parent);
void scratch_remove(void);
