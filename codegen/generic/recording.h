// codegen/generic/recording.h: the calls with which code records a profile. Without --profile-generate these build
// nothing.
#pragma once

#include "codegen/generic/generic.h"

// In the generic version, which also defines the records.
void record_entry(Module *module, const Routine *routine);
void record_operands(Module *module, const FrameView *view, uint32_t point);
// `answer` is what the operation's function returned, if it was called.
void record_outcome(Module *module, const FrameView *view, uint32_t point, Ir answer);

// In the fast version.
void record_failure(Module *module, const Routine *routine, uint32_t point);
// Whether the fast version is to go on: always, unless a profile is being recorded.
Ir is_sampled(Module *module, const Routine *routine);
