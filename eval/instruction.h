// eval/instruction.h: an operation, laid out so that running it takes few loads and no decisions.
//
// A routine has one for each of its operations, in the same order. A handler may run on through the next few, but each
// keeps a handler of its own, so any of them can be jumped to.
#pragma once

#include "sema/ir/ir.h"

// An address is the frame's, masked, plus an offset. So a slot, a constant and no operand can all be found one way.
enum { RESULT_LOCATION = OPERAND_LIMIT, LOCATION_COUNT };

typedef struct Instruction {
    const void *handler;
    uintptr_t offsets[LOCATION_COUNT];
    int8_t masks[LOCATION_COUNT];
    bool is_negated;
    uint8_t releases;  // a bit for each operand that is released afterwards
    uint32_t point;
    union {
        uint32_t site;   // or NO_INDEX
        uint32_t count;  // of a first operand that is a range
    };
    union {
        struct Instruction *target;
        const struct Query *query;  // for a call: see query.h
    };
    size_t detail;
    const Op *op;
} Instruction;

INLINE Value *locate(Frame *frame, const Instruction *instruction, size_t index) {
    return (Value *)(((uintptr_t)frame & (uintptr_t)(intptr_t)instruction->masks[index]) + instruction->offsets[index]);
}

// For one that is known to be a slot.
INLINE Value *locate_slot(Frame *frame, const Instruction *instruction, size_t index) {
    return (Value *)((char *)frame + instruction->offsets[index]);
}

// They all start with the same handler, and last as long as the routine points to them.
Instruction *instructions_for(const Routine *routine, const void *handler);
