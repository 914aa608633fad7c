// tests/fuzz/source.c: takes any bytes as a PHP file, from the lexer to verified IR. None of it is run.
#include "base/memory.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/request/image.h"
#include "sema/lower/compile.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

int LLVMFuzzerInitialize(UNUSED int *count, UNUSED char ***arguments) {
    static Image image = {.extensions = (const Extension **)all_extensions};
    while (all_extensions[image.extension_count]) image.extension_count++;
    request.image = &image;
    memory_start(COMPILER_COLLECTION_PERIOD);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    compile_source(source_new(text_of("/fuzz.php"), text_copy(bytes, length)), SOURCE_INCLUDED);
    return 0;
}
