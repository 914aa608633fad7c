// eval/instruction.h: an operation, laid out so that running it takes few loads and no decisions.
#pragma once

#include "sema/ir/ir.h"

// An address is the frame's, masked, plus an offset. So a slot, a constant and no operand are all found the same way.
enum { RESULT_LOCATION = OPERAND_LIMIT, LOCATION_COUNT };

typedef struct Instruction {
    const void *handler;
    uintptr_t offsets[LOCATION_COUNT];
    int8_t masks[LOCATION_COUNT];
    bool is_negated;
    uint8_t releases;  // a bit for each operand that is released afterwards
    uint32_t point, site;
    const struct Instruction *target;
    union {
        size_t detail;
        void *description;
    };
    const Op *op;
} Instruction;

INLINE Value *locate(Frame *frame, const Instruction *instruction, size_t index) {
    return (Value *)(((uintptr_t)frame & (uintptr_t)(intptr_t)instruction->masks[index]) + instruction->offsets[index]);
}

// For one that is known to be a slot.
INLINE Value *locate_slot(Frame *frame, const Instruction *instruction, size_t index) {
    return (Value *)((char *)frame + instruction->offsets[index]);
}

INLINE Site *site_of(const Frame *frame, const Instruction *instruction) {
    return instruction->site == NO_INDEX ? NULL : &frame->function->sites[instruction->site];
}

typedef struct Specialization {
    OpCode code;
    size_t detail;
    const void *handler;
} Specialization;

typedef struct Handlers {
    const void *const *by_code;
    const Specialization *specializations;  // up to one with no handler
    const void *move;                       // a copy of a temporary that is not needed afterwards
    const void *record;                     // for every operation of a routine that has a record
} Handlers;

// The one that does the operation.
const void *handler_for(const Op *op, const Handlers *handlers);

// One for each operation, which last as long as the routine points to them.
const Instruction *instructions_for(const Routine *routine, const Handlers *handlers);
