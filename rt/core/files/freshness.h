// rt/core/files/freshness.h: spares a server a look at the disk for each file that it includes.
//
// A shipped file that was found unchanged is believed to be so for a second. What any worker changes shows at once.
// Until freshness_start, nothing is believed.
#pragma once

#include "rt/core/files/shipped.h"

// Call it before the workers are forked.
void freshness_start(void);
// Call it before changing any shipped file.
void freshness_note_change(void);
void freshness_note_unchanged(const ShippedFile *file);
bool freshness_vouches_for(const ShippedFile *file);
