// eval/recorder.h: in a program built with --profile-generate, adds interpreted code to the profile: what it did, as
// for compiled code, and its source, so that the next build can compile it in.
//
// It is reached only through the Image, so no other program is linked with it. What it has adopted is never freed.
#pragma once

#include "eval/instruction.h"

typedef struct Recorder {
    // Gives each routine of the file a record, unless the profile is full or the file could not be compiled ahead.
    void (*adopt)(File *file, const String *text, bool starts_in_code);
    // Before each instruction of a routine that has a record. `previous` is NULL on entering or resuming it.
    void (*step)(Frame *frame, const Instruction *now, const Instruction *previous);
} Recorder;

extern const Recorder recorder;
