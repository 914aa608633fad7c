// sema/program/generated.h: compiles in the code that a profile saw the program make at run time.
#pragma once

#include "sema/program/program.h"

// Call it once the program's own files are settled: what such code includes is not followed.
void program_add_generated(Program *program);
// Whether the program would take it. A file that was left out as private stays out.
bool program_takes_generated(const Program *program, const GeneratedSource *source);
