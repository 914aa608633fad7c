// sema/ir/ir.h: the one intermediate form: a list of operations over numbered slots, variables first.
//
// On every path a temporary is written once, may be read, and is consumed once; ir_finish checks this. A result never
// shares a slot with its operation's operands. The collector owns all of this, along with the runtime's descriptions
// (Code, Class, Unit) that lowering makes. Constants are static values, which are never freed.
#pragma once

#include <stdio.h>

#include "base/diagnostic.h"
#include "base/map.h"
#include "frontend/ast.h"
#include "rt/core/ops/operations.h"
#include "rt/core/request/image.h"
#include "sema/ir/op_info.h"

typedef enum OperandKind { OPERAND_NONE, OPERAND_VARIABLE, OPERAND_TEMPORARY, OPERAND_CONSTANT } OperandKind;

typedef struct Operand {
    OperandKind kind : 2;
    bool is_consumed : 1;
    uint32_t index : 29;  // a slot, or an index into the routine's constants
    uint32_t count;       // of slots
} Operand;

#define NO_OPERAND ((Operand){OPERAND_NONE, false, 0, 0})
#define NO_INDEX UINT32_MAX

// A program that makes code at run time keeps these, so they are packed.
typedef struct Op {
    OpCode code;
    Operand result;
    Operand operands[OPERAND_LIMIT];
    uint32_t line;
    union {
        size_t detail;
        void *description;
    };
    uint32_t site;    // or NO_INDEX
    uint32_t target;  // or NO_INDEX; a test jumps there when it is true
    union {
        uint32_t *cases;
        uint16_t call_slots;  // of the call that it begins, arguments and all
    };
    uint32_t case_count : 27;
    bool is_negated : 1;  // a test's answer is inverted
    bool is_reachable : 1;
    bool is_operator : 1;  // see POINT_IS_OPERATOR
    bool is_assigned : 1;  // see POINT_IS_ASSIGNED
    bool is_compact : 1;   // a call that may be of compact(), whose arguments are all literal names
    uint32_t region;       // as Point.guard
} Op;

typedef struct File File;
typedef struct Routine Routine;

typedef struct ClassInfo {
    Class *storage;
    ClassDeclaration *declaration;
    File *file;
} ClassInfo;

// A function, method, hook, closure, constant expression or top level. `code->operations` points back here.
struct Routine {
    Code *code;
    File *file;
    ClassInfo *class;  // that it is written in, or NULL
    VECTOR(Op) ops;    // empty if it is abstract
    VECTOR(Value) constants;
    bool uses_variables_by_name;             // $$name, extract, include and the like
    bool has_compact;                        // which reads some by name, but changes none
    bool uses_arguments;                     // func_get_args and the like
    struct Plan *plan;                       // see plan.h
    const struct Instruction *instructions;  // what eval/ has made of it
    struct RoutineRecord *record;            // where eval/ notes what it does, for a profile; or NULL
};

struct File {
    Unit *unit;
    const Source *source;
    Text debug_path;  // where a debugger is to look for it, which is not in a private root
    Node *tree;       // NULL after a syntax error
    Diagnostics diagnostics;
    VECTOR(Routine *) routines;
    VECTOR(ClassInfo *) classes;
    NodeVector inclusions;     // each include, require and eval
    uint32_t anonymous_count;  // of its classes
    VECTOR(void *) referents;  // of operations that have been put where the collector does not look
};

static inline Routine *routine_of(const Code *code) { return (Routine *)code->operations; }
static inline bool routine_is_named_function(const Routine *routine) {
    return !routine->class && !(routine->code->flags & (CODE_FILE | CODE_CLOSURE | CODE_INITIALIZER));
}
static inline bool operand_is_slot(Operand operand) {
    return operand.kind == OPERAND_VARIABLE || operand.kind == OPERAND_TEMPORARY;
}
static inline bool operand_is_released(const Op *op, size_t index) {
    OperandMode mode = op_info[op->code].operands[index];
    return op->operands[index].is_consumed && (mode == MODE_READ || mode == MODE_PLACE);
}

static inline bool op_consumes(const Op *op, size_t slot) {
    for (const Operand *source = op->operands; source < op->operands + OPERAND_LIMIT; source++)
        if (source->is_consumed && slot - source->index < source->count) return true;
    return false;
}

static inline bool op_has(const Op *op, uint32_t effects) { return op_info[op->code].effects & effects; }
// The index of the operand that is released in this turn.
static inline size_t operand_released_at(const Op *op, size_t turn) {
    return op_has(op, IS_BINARY) ? turn : OPERAND_LIMIT - 1 - turn;
}
static inline OpSubject op_subject(const Op *op) { return op_info[op->code].subject; }
static inline OpAction op_action(const Op *op) { return op_info[op->code].action; }
static inline bool op_is_call(const Op *op) { return op_action(op) == ACTION_INVOKE; }

// Whether it changes a variable, element or property.
static inline bool op_stores(const Op *op) {
    OpAction action = op_action(op);
    return action == ACTION_ASSIGN || action == ACTION_UPDATE || action == ACTION_BIND || action == ACTION_UNSET ||
           (action == ACTION_PLACE && op_has(op, WRITES_FIRST));
}

// Whether it replaces its first operand, a variable, without looking at what that held.
static inline bool op_overwrites(const Op *op) {
    return op_subject(op) == SUBJECT_VARIABLE && (op_action(op) == ACTION_ASSIGN || op_action(op) == ACTION_UNSET);
}

// The constant that the operand names, or undefined.
static inline Value operand_constant(const Routine *routine, Operand operand) {
    return operand.kind == OPERAND_CONSTANT ? routine->constants.items[operand.index] : VALUE_UNDEFINED;
}

// Calls `visit` for each operation that may run next, and for a TRY's handler.
void op_for_each_successor(const Routine *routine, uint32_t index, void (*visit)(uint32_t successor, void *context),
                           void *context);

// Verifies the routine, marks what is reachable, and fills in its code's points and live temporaries.
void ir_finish(Routine *routine);

void ir_print(FILE *stream, const File *file);
void ir_print_op(FILE *stream, const Routine *routine, uint32_t index);
void ir_print_constant(FILE *stream, Value value);
void scopes_print(FILE *stream, const File *file);
bool routine_writes_output(const Routine *routine);
Text routine_name(const Routine *routine);
// What a profile knows it by.
Text routine_identity(const Routine *routine);
