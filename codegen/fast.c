#include "codegen/fast.h"

void fast_define(UNUSED Module *module, UNUSED const Program *program, UNUSED const Routine *routine) { assert(false); }
