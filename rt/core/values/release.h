// rt/core/values/release.h: how deeply blocks are being freed within one another. Past a limit they wait their turn.
#pragma once

#include <stdint.h>

// Returns the depth that it replaces. PHP code that runs in the midst of freeing starts again from zero.
uint32_t release_depth_exchange(uint32_t depth);
