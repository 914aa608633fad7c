// sema/infer/inference.h: the state shared by the parts of type inference. infer.c explains the method.
#pragma once

#include "sema/infer/plan.h"
#include "sema/infer/profile.h"

// Everything that was seen to go into one place that several routines can reach, such as a property.
typedef struct Cell {
    const Guess *guess;
    Map readers;  // the Subjects to analyse again when it grows
} Cell;

typedef struct Callees {
    VECTOR(Code *) codes;
    bool are_incomplete;  // something else is likely to be called too
} Callees;

// A routine under analysis.
typedef struct Subject {
    Routine *routine;
    const Class *scope;
    Cell *parameters;
    Cell *captures;
    Cell **referents;  // by variable: what it holds while it is a reference or is exposed
    Cell returned;
    const Guess ***states;                 // by operation, for those that are jumped to: a guess for each slot
    uint32_t (*producers)[OPERAND_LIMIT];  // by operation: the one that made each temporary operand
    Callees *callees;                      // by operation, for a BEGIN
    bool is_queued, has_caller;
} Subject;

// One operation being stepped over.
typedef struct Step {
    Subject *subject;
    const Op *op;
    uint32_t point;
    Advice *advice;
    const Guess **slots;
} Step;

Subject *subject_of(const Code *code);  // NULL for a builtin
Cell *cell_named(Map *cells, Text name);
// Reading makes the subject depend on the cell.
const Guess *cell_read(const Step *step, Cell *cell);
void cell_write(Cell *cell, const Guess *guess);
// The guess; or, once all evidence is in and there is still none, anything.
const Guess *or_anything(const Guess *guess);

// What a profile saw of the operation, or NULL.
const Observation *step_observation(const Step *step);
Value step_constant(const Step *step, size_t operand);
// The value that the operand gives, through any reference.
const Guess *step_read(const Step *step, size_t operand);
// Adds to what the variable, element or property that the operand stands for may hold.
void step_widen(const Step *step, size_t operand, const Guess *guess);
// The step of the operation that made a temporary operand, in the present state.
Step step_producing(const Step *step, size_t operand);
// Lets a reference to the operand's place and the cell hold the same.
void step_share(const Step *step, size_t operand, Cell *cell);
const Guess *without_references(const Guess *guess);

// members.c
void infer_declarations(const Program *program);
const Class *step_class(const Step *step);
// For any operation on an instance's or a static property.
const Guess *read_member(const Step *step);
void write_member(const Step *step, const Guess *guess);
const Guess *read_constant(const Step *step);
const Guess *read_class_constant(const Step *step);

// calls.c
const Guess *infer_begin(const Step *step);  // the second slot of the callee
bool infer_takes_reference(const Step *step, size_t which);
const Guess *infer_send(const Step *step);
const Guess *infer_call(const Step *step);
// Lets the routine's parameters be anything.
void infer_unknown_caller(Subject *subject);

// builtins.c
const Guess *infer_builtin_result(const Step *step, const Code *builtin, const Guess **arguments, size_t count);
