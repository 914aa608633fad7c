// codegen/translate/translate.h: from a routine's operations and advice to the SSA form of its fast version.
#pragma once

#include "codegen/ssa/graph.h"

// How a fast function is called. It takes whichever of these three can vary, and then its parameters. The caller sees
// to their tags, and the callee to any classes. The result is undefined if it threw.
typedef struct Signature {
    bool takes_function, takes_receiver, takes_count;
} Signature;

Signature signature_of(const Routine *routine);
uint32_t signature_parameter_tags(const Routine *routine, uint32_t position);

typedef struct Translation {
    bool is_recording;  // a profile
    bool is_frameless;
    bool has_frameless_version;  // to try first
} Translation;

Graph *translate_routine(const Program *program, const Routine *routine, Translation translation);
// Whether it calls itself, and is small enough for a frameless version to be worth trying.
bool routine_may_be_frameless(const Routine *routine);
