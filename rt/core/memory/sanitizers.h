// rt/core/memory/sanitizers.h: the checks that a build for the sanitizers adds. In any other they do nothing.
#pragma once

#include "rt/core/memory/stack.h"

// The stack that is about to be used, or NULL for the system's.
void sanitizers_note_stack(const Stack *stack);
// The frames below this address are about to be left by a longjmp.
void sanitizers_leave_frames(const char *top);
// Whether TUSK_COLLECT_ALWAYS asks for cycles to be collected at every chance.
bool collects_always(void);
// At the very end of a run: reports every value that is still counted but that nothing leads to, and then aborts.
void check_for_leaks(void);
