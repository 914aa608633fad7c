// rt/core/request/generated.h: code that a program made while it was being profiled, and that was then compiled in.
//
// It stands for any source that is the same to the byte. It has the name that it had then, unless it is movable.
#pragma once

#include "rt/core/classes/class.h"

typedef struct SourceDigest {
    uint64_t low, high;
} SourceDigest;

typedef struct GeneratedUnit {
    SourceDigest digest;
    struct Unit *unit;
    bool is_movable;  // nothing in it tells its name but the `file` of these codes and classes
    bool is_claimed;  // this request has loaded it, so its name is settled
    uint32_t code_count, class_count;
    Code **codes;
    Class **classes;
} GeneratedUnit;

SourceDigest generated_digest(const char *bytes, size_t length, bool starts_in_code);
// By digest, for qsort and bsearch.
int generated_compare(const void *left, const void *right);
