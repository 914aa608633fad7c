// rt/core/ops/profile.h: what a program built with --profile-generate records, and appends to its profile on exit.
//
// Generic versions do the recording. A fast version runs only for a sample of the calls, to count the guards that fail.
// The records of compiled code are zeroed data in the executable. docs/performance.md describes the file.
#pragma once

#include "rt/core/calls/frame.h"

#define PROFILE_MAGIC "tusk-profile "
enum { PROFILE_VERSION = 2, PROFILE_SAMPLE_PERIOD = 8 };

enum {
    OBSERVED_CLASSES = 1 << 0,  // more than one, of which `class` is the nearest common ancestor, if there is one
    OBSERVED_CALLEES = 1 << 1,  // more than one
    OBSERVED_REFERENCE_PARAMETER = 1 << 2,
};

typedef struct OpRecord {
    uint64_t count, true_count, failures;
    uint16_t operands[3], result;  // sets of tags
    uint32_t flags;
    const Class *class;  // of the first operand
    const Code *callee;
} OpRecord;

typedef struct RoutineRecord {
    struct RoutineRecord *next;
    const Code *code;
    const char *identity;
    uint64_t chances;  // to run the fast version
    OpRecord ops[];
} RoutineRecord;

// Code that was interpreted. All of it must last as long as the process.
typedef struct SourceRecord {
    const String *name;
    const char *text;
    size_t length;
    bool starts_in_code;
    size_t routine_count;
    RoutineRecord **routines;
    struct SourceRecord *next;
} SourceRecord;

void profile_add_source(SourceRecord *source);
// The path may be NULL once any routine has been entered.
void profile_enter(RoutineRecord *record, const char *identity, const char *path);
bool profile_samples(RoutineRecord *record);
// An absent first operand stands for $this.
void profile_operands(OpRecord *record, const Value *first, const Value *second, const Value *third);
void profile_result(OpRecord *record, const Value *result);
void profile_callee(OpRecord *record, const Value *callee);
