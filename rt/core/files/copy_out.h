// rt/core/files/copy_out.h: makes shipped files real, for a write or for whatever needs a real path.
//
// A private file goes to the state folder, and any other to the disk at its own path. A copy appears whole or not at
// all, never replaces a real file, and never brings back one that was deleted. Failures set errno.
#pragma once

#include "rt/core/files/shipped.h"

// With the folders above it.
bool copy_out(const ShippedFile *file);
// Also with all that it holds, apart from sources that were withheld.
bool copy_out_tree(const ShippedFile *file);
// The same, but such a source is a failure.
bool copy_out_whole_tree(const ShippedFile *file);
// Takes a file over with no copy, so that it is gone once no real file is at its path.
bool copy_out_nothing(const ShippedFile *file);
