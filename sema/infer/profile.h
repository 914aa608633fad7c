// sema/infer/profile.h: a profile, with all of its runs added together. docs/performance.md describes the file.
//
// A routine is known by an identity that changes with its operations but not with its place, so a profile outlives
// edits elsewhere. What it says is only advice.
#pragma once

#include "rt/core/ops/profile.h"
#include "sema/program/declarations.h"

typedef struct Observation {
    uint32_t point, line;
    uint64_t count, true_count, failures;
    uint16_t operands[OPERAND_LIMIT], result;
    uint32_t flags;  // OBSERVED_
    Text callee_identity;
    Map class_names;  // a set, with one from each run that saw another
    // Once it is matched with a program.
    Code *callee;
    const Class *class;
} Observation;

typedef struct ProfiledRoutine {
    Text name, file;
    uint32_t op_count;
    Map observations;  // of those that the profile lists, so that a claim of many operations costs nothing
    uint64_t work;     // operations run
} ProfiledRoutine;

typedef struct Profile {
    Map routines;  // by identity
    size_t run_count;
    GeneratedSources sources;  // each text once
} Profile;

// NULL, with the reason in *problem, if the contents are not a whole profile.
Profile *profile_parse(Text contents, Text *problem);
// Gives each routine's plan its observations, or if the routine has changed, just its work. Returns how many matched.
size_t profile_match(const Profile *profile, const Program *program);
// The busiest functions, and the lines whose guards fail most.
void profile_print(FILE *stream, const Profile *profile);
