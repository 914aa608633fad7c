// tests/fuzz/source.c: takes any bytes as a PHP file, from the lexer to verified IR. None of it is run.
#include "base/memory.h"
#include "sema/lower/compile.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerInitialize(UNUSED int *count, UNUSED char ***arguments) {
    static const Host host = {.name = "fuzz"};
    process_start(fuzz_image(), &host);
    memory_start(COMPILER_COLLECTION_PERIOD);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    compile_source(source_new(text_of("/fuzz.php"), text_copy(bytes, length)), SOURCE_INCLUDED);
    return 0;
}
