// tests/fuzz/profile.c: takes any bytes as a profile, and reports on one that is sound.
#include "sema/infer/profile.h"

#include "base/memory.h"
#include "tests/fuzz/harness.h"

static FILE *nowhere;

int LLVMFuzzerInitialize(UNUSED int *count, UNUSED char ***arguments) {
    nowhere = fopen("/dev/null", "we");
    memory_start(COMPILER_COLLECTION_PERIOD);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    Text problem;
    const Profile *profile = profile_parse(text_copy(bytes, length), &problem);
    if (profile) profile_print(nowhere, profile);
    return 0;
}
