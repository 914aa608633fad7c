// sema/infer/plan.h: which routines get a fast version, and the advice that each is built from.
//
// Advice is only ever what to expect. The code generator works out for itself what is certain and guards the rest, so
// wrong advice costs time and cannot change a result. What a Plan says of variables and liveness, however, is fact.
#pragma once

#include "sema/infer/guess.h"

typedef enum FastForm {
    FAST_NONE,
    FAST_FUNCTION,  // takes its arguments in registers, and makes a frame when it needs one
    FAST_BODY,      // runs on a frame that the runtime has prepared
} FastForm;

typedef VECTOR(Routine *) Routines;

// All tags are sets, and empty where nothing is known.
typedef struct Advice {
    uint16_t operands[OPERAND_LIMIT];  // as they are read, through any reference
    uint16_t held;                     // by the element, property or variable that is accessed
    uint16_t result;
    uint16_t written;         // the variable that the operation changes, afterwards
    bool may_take_reference;  // the callee, for the argument being sent or, at a BEGIN, for any
    bool is_class_exact;
    bool is_class_evident;  // rather than guessed from the name of the property
    const Class *class;     // of the object or class operand
    const Property *property;
    Code *callee;  // if there is one likely callee
    const Routines *possible_callees;
    Value constant;  // that it is likely to read
    bool is_outermost_loop;
    bool is_unvisited;  // in a profile, or else as good as never
    bool leads_to_throw;
    bool fails_often;  // its guards, in a profile
    float chance;      // that a call of the routine comes here, at a guess
    uint8_t loop_depth;
    uint16_t *at_head;  // of a LOOP and of the routine, by variable
} Advice;

typedef struct Plan {
    FastForm form;
    const char *refusal;  // why there is no fast version
    bool is_too_large;
    bool is_favoured;   // so likely to be hot that it is worth several copies of its loops, and all of LLVM's passes
    bool is_inlinable;  // whether or not it has a fast version of its own
    Advice *advice;     // by operation
    uint32_t *parameter_tags;
    const Guess **variables;  // everything that each was seen to hold
    const Guess *returned;
    bool *is_exposed;                        // by variable: other code can reach it by name, so it stays in its slot
    uint64_t *live;                          // see plan_is_live
    bool *is_exit;                           // by operation; the code generator fills this in
    size_t number;                           // in the program
    const struct Observation *observations;  // by operation, from a profile; or NULL
    double work;                             // the operations that a profile saw it run
    double doubt;                            // that it runs at all: each unit halves the likelihood
    bool is_recursive;
    bool may_repeat;  // it has a loop, or may be called from one
    double priority;  // for the build's time
} Plan;

typedef struct PlanOptions {
    int level;        // 0 makes no fast versions, 1 makes those that seem to pay, and 2 makes all that it can
    bool is_release;  // so more of them are worth their time to build
    const struct Profile *profile;
} PlanOptions;

// False if there is a profile and it is of no use.
bool plan_program(Program *program, PlanOptions options);
void plan_print(FILE *stream, const File *file);

static inline FastForm fast_form(const Routine *routine) { return routine->plan ? routine->plan->form : FAST_NONE; }
static inline bool plan_exits_to(const Routine *routine, uint32_t point) {
    return routine->plan && routine->plan->is_exit && routine->plan->is_exit[point];
}
static inline bool plan_builds(const Routine *routine, uint32_t point) {
    return routine->ops.items[point].is_reachable && !routine->plan->advice[point].is_unvisited;
}
// Whether generic code hands the frame back at this operation: the head of an outermost loop.
bool plan_reenters_at(const Routine *routine, uint32_t point);
// For a routine that may have no fast version of its own.
void plan_prepare_for_inlining(const Routine *routine);

// hazards.c

// What the whole program may do, and so every fast version must allow for.
typedef struct Hazards {
    bool interrupts;       // loops must watch for timeouts and signals
    bool destructors;      // freeing a value may run PHP code
    bool unknown_classes;  // may be declared at run time
    bool hooks;            // a subclass may put a hook on an inherited property
    bool fibers;           // may be suspended, and the collector then looks through their frames
    bool object_ids;       // may be seen
} Hazards;

void find_hazards(const Program *program);
Hazards plan_hazards(void);
// Fills in `is_exposed`.
void find_exposed_variables(const Program *program);

// calls.c: which of a call's arguments, counting from 0, is for this parameter of its callee; or NO_INDEX.
uint32_t argument_for_parameter(const Routine *routine, const Op *call, const Code *callee, uint32_t position);

// liveness.c
bool op_may_write(const Op *op, const Advice *advice, size_t operand);
void find_live_variables(const Routine *routine, bool are_all_observable);
// Whether the variable's value before the operation can still matter, were it not counted.
bool plan_is_live(const Routine *routine, uint32_t point, uint32_t variable);

// budget.c: sorts the routines, favours the first, and gives a `refusal` to those that do not fit.
void keep_the_hottest(const Program *program, Routines *routines, PlanOptions options);

// chances.c: fills in `chance`, `loop_depth` and `leads_to_throw`.
void estimate_chances(const Routine *routine);

// likelihood.c: fills in `doubt`.
void estimate_doubt(const Program *program, const Routines *routines);

// recursion.c: fills in `is_recursive`.
void find_recursion(const Program *program, size_t routine_count);

// heat.c: fills in `may_repeat` and `priority`.
void estimate_heat(const Program *program, const Routines *routines);

// infer.c: fills in the advice, and what was seen of variables, parameters and callees, for each routine with a plan.
void infer_program(const Program *program);
