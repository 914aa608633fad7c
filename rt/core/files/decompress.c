// rt/core/files/decompress.c: a file of its own, so that only a program with compressed files links zstd.
#include <zstd.h>

#include "rt/core/errors/errors.h"
#include "rt/core/files/shipped.h"

void shipped_decompress(char *target, size_t size, const char *block, size_t block_size) {
    size_t outcome = ZSTD_decompress(target, size, block, block_size);
    if (outcome != size) fatal_error("Cannot read a file in the executable: %s", ZSTD_getErrorName(outcome));
}
