// rt/platform/random.h: bytes that nobody can predict.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Fills them all, or fails.
bool platform_random_bytes(void *bytes, size_t size);
