#include "rt/platform/random.h"

#include "rt/platform/windows/win32.h"

#include <bcrypt.h>

bool platform_random_bytes(void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += INT_MAX) {
        ULONG count = size - done < INT_MAX ? (ULONG)(size - done) : INT_MAX;
        if (BCryptGenRandom(NULL, (UCHAR *)bytes + done, count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) return false;
    }
    return true;
}
