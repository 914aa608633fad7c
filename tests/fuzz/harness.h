// tests/fuzz/harness.h: what the fuzzers share.
//
// A fuzzer has LLVMFuzzerTestOneInput(), and either LLVMFuzzerInitialize() or a main() that calls fuzz_in_request().
// Besides what the sanitizers see, it fails on any assert().
#pragma once

#include <assert.h>
#include <ftw.h>

#include "rt/core/request/lifecycle.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

// With every extension, and no entry or files. The caller may add to it.
Image *fuzz_image(void);
// Starts the process with that image. One request then calls `prepare`, and runs every input.
int fuzz_in_request(int count, char **arguments, void (*prepare)(void));
// The real path of a new folder, which is from then on the one for temporary files, and is removed at exit.
const char *fuzz_folder(void);
// A folder, with all that is in it.
void fuzz_remove(const char *path);
enum { FUZZ_OPEN_FOLDERS = 16 };  // for nftw()

typedef struct FuzzInput {
    const char *bytes;
    size_t length;
} FuzzInput;

// Takes a line, and gives it without its end.
FuzzInput fuzz_take_line(FuzzInput *input);

// For a function that CMakeLists.txt has the linker wrap: these name what takes its place, and the function itself.
#define FUZZ_IN_PLACE_OF(name) __asm__("__wrap_" #name)
#define FUZZ_THE_REAL(name) __asm__("__real_" #name)
