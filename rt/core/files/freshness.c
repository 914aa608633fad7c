#include "rt/core/files/freshness.h"

#include <stdlib.h>

#include "rt/core/memory/lifetime.h"
#include "rt/platform/clock.h"
#include "rt/platform/memory.h"

enum { TRUSTED_MILLISECONDS = 1000 };

static PER_PROCESS struct {
    volatile uint64_t *last_change;  // shared by the workers
    uint64_t *checked;               // by the file's position in the table
} times;

void freshness_start(void) {
    times.last_change = platform_map_shared(sizeof *times.last_change);
    times.checked = times.last_change ? calloc(shipped_files()->count + 1, sizeof *times.checked) : NULL;
}

void freshness_note_change(void) {
    if (times.checked) *times.last_change = platform_coarse_milliseconds();
}

void freshness_note_unchanged(const ShippedFile *file) {
    if (times.checked) times.checked[file - shipped_files()->items] = platform_coarse_milliseconds();
}

// A change is noted before it is made, so a look that followed closely on one may have missed it.
bool freshness_vouches_for(const ShippedFile *file) {
    uint64_t checked = times.checked ? times.checked[file - shipped_files()->items] : 0;
    return checked && checked > *times.last_change + TRUSTED_MILLISECONDS &&
           platform_coarse_milliseconds() < checked + TRUSTED_MILLISECONDS;
}
