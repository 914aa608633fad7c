// codegen/fast/state.h: what the files that build a fast version share.
//
// The builder walks the operations in order, holding a Datum for each slot: what is certain of the value, and the
// registers that it is in. A guard makes more certain, and if it fails, exits: it writes the state to the frame, and
// the generic version goes on from there. So an operation passes all of its guards before it changes anything.
//
// A function has no frame until something needs one. From then on a variable's slot either holds its value, or both
// are uncounted. That is all that unwinding needs, so scalars stay in registers until an exit.
#pragma once

#include "base/memory.h"
#include "codegen/generic/generic.h"
#include "codegen/generic/recording.h"
#include "codegen/image/data.h"
#include "rt/core/ops/fast_support.h"
#include "sema/infer/plan.h"

// What keeps a value alive that was read without counting it. It says nothing of a value that turns out uncounted.
enum { LENDER_NONE, LENDER_PROGRAM, LENDER_HEAP, LENDER_FIRST_VARIABLE };

typedef enum Kinship {
    KIN_UNKNOWN,
    KIN_INSTANCE,
    KIN_LAID_OUT,  // and the class's properties can be reached by their slots
    KIN_EXACT,
} Kinship;

typedef enum Binding { BINDING_UNKNOWN, BINDING_FREE, BINDING_BOUND } Binding;

// What is certain of a value beyond its tag.
typedef struct Facts {
    const Class *class;  // if it is an object
    Kinship kinship;
    const Code *callee;     // if it is the first slot of a call
    uint32_t absent_flags;  // from the callee's code
    Binding binding;
    Alias alias;  // of what an indirect value points to
    Ir byte;      // of a string that has just one
    String *literal;
    Ir highest;  // that an int can be; less than INT64_MAX
    Ir real;     // an int or float as a float, converted on each path that led here, which needs no test of the tag
    bool has_other_holder;  // so that releasing it frees nothing; set only on what is being discarded
} Facts;

typedef struct Datum {
    uint32_t tags;      // that it can have; none in a temporary that is not live
    uint32_t expected;  // advice, or none
    Ir tag;             // NULL while the value is only in its slot
    Ir payload;         // an integer, double or pointer, as was handy; NULL if none of its tags has one
    uint32_t lender;
    bool is_stored;  // its slot holds it
    bool is_unread;  // a variable that nothing will read, so that one scalar is as good as another
    Facts facts;
} Datum;

typedef struct State {
    Datum *slots;  // the frame's, then `answer` and `self`
    bool is_framed;
    bool is_dead;     // nothing leads here
    Block exit;       // to an earlier operation, which is as good as any while nothing has been changed since
    uint64_t warmed;  // a bit for each site that has surely been used
} State;

// Paths that are to meet. Each ends in an open block.
typedef struct Edge {
    State state;
    Block block;
} Edge;
typedef VECTOR(Edge) Join;

typedef enum Throwing { THROWS_NOT, THROWS_MAYBE, THROWS_IF_UNDEFINED } Throwing;

// The operation being built.
typedef struct Current {
    uint32_t point;
    const Op *op;
    const Advice *advice;
    uint32_t exit_point;  // its own, until its result is set
    Join slow;            // the paths that leave it to the runtime
    Join declined;        // those on which a head or a dense list did not serve, so that the operation is built again
    Datum *operands[OPERAND_LIMIT], scratch[OPERAND_LIMIT];
    VECTOR(Datum) garbage;  // released when it is over
    Throwing throwing;
    Ir highest;  // that a test's first operand can be, if the loop goes on
    bool checks_result;
    bool polls;  // for a collection: it made an object or a reference, which a cycle needs
    bool is_on_rare_path, has_tried_head;
    bool is_forgiving;      // its guards leave it to the runtime, and do not exit
    bool exits_on_purpose;  // so that it is no failure
} Current;

// The paths of a function that are inlined into its callers: see head.c.
typedef struct Head {
    Ir function;
    bool is_whole;  // it declines only where the function itself would exit
    bool lends;     // its result is not counted
    uint32_t tags;  // of its result
    uint32_t size;  // in operations, with the heads that it calls
} Head;

typedef struct Fast {
    Module *module;
    const Program *program;
    const Routine *routine;
    const Code *code;
    Plan *plan;
    const Class *scope;
    FrameView view;
    Ir function, argument_count;
    uint32_t datum_count;
    State state;
    Datum *answer;  // of a test, and any other value that an operation computes on several paths
    Datum *self;    // the receiver: an object, or else a pointer
    Current now;
    bool *may_be_reference;  // advice, by variable
    uint32_t last_call;      // the point of the last operation that is sure to need a frame

    Join *joins;      // by point
    Join returns[2];  // without a frame, and with one
    struct Loop *loop;
    Join *setbacks;  // by point, while a loop is built on the hope that its arrays are plain lists; otherwise NULL
    bool exits_are_costly;  // generic code would run an inner loop before handing back, or need a list inflated
    Block resume, push_and_resume, overflow;
    bool *is_reentered;              // by point
    VECTOR(const Routine *) leaves;  // that it calls
    Block declines;                  // if this is just the head of a function: where it gives up
    bool has_failed;                 // to build that head
    Head head;                       // so far
    bool is_recursion;               // the head may call itself
    Ir dispatch;                     // a switch on the point at which the frame is handed back
} Fast;

enum { TAGS_VALUELESS = TAGS_UNDEFINED | TYPE_NULL | TYPE_BOOL, TAGS_CONTAINER = TAGS_COUNTED & ~TYPE_STRING };
enum { CALLEE_SLOTS = 2 };

static inline bool tags_within(uint32_t tags, uint32_t allowed) { return !(tags & ~allowed); }
static inline bool is_single(uint32_t tags) { return !(tags & (tags - 1)); }
// Whether knowing that a value has one of these tags saves enough to pay for a guard.
static inline bool is_worth_guarding(uint32_t tags) { return tags && (is_single(tags) || !(tags & TAGS_COUNTED)); }
static inline uint32_t expected_tags(const Datum *datum) {
    return datum->expected & datum->tags ? datum->expected & datum->tags : datum->tags;
}
static inline bool is_variable(const Fast *fast, const Datum *datum) {
    return datum >= fast->state.slots && datum < fast->state.slots + fast->code->variable_count;
}
static inline Value constant_operand(const Fast *fast, size_t index) {
    return operand_constant(fast->routine, fast->now.op->operands[index]);
}

// datum.c: values in registers.

Datum datum_of(Fast *fast, Tag tag, Ir payload);
Datum datum_of_truth(Fast *fast, Ir condition);
Datum datum_of_constant(Fast *fast, Value value);
Datum datum_of_byte(Fast *fast, Ir byte);
// Lent by the heap.
Datum datum_load(Fast *fast, Ir address, Alias alias, uint32_t tags, uint32_t expected);
// `old_tags` are those of what it overwrites.
void datum_store(Fast *fast, const Datum *datum, Ir address, Alias alias, uint32_t old_tags);
// What a value is or refers to.
Datum datum_dereference(Fast *fast, Datum datum);
Ir tag_of(Fast *fast, const Datum *datum);
LLVMTypeRef payload_type(const Module *module, uint32_t tags);
Ir payload_as(Fast *fast, const Datum *datum, LLVMTypeRef type);
static inline Ir bits_of(Fast *fast, const Datum *datum) { return payload_as(fast, datum, fast->module->i64); }
static inline Ir pointer_of(Fast *fast, const Datum *datum) { return payload_as(fast, datum, fast->module->pointer); }
Ir real_of(Fast *fast, const Datum *number);
Ir has_tags(Fast *fast, const Datum *datum, uint32_t tags);
void datum_own(Fast *fast, Datum *datum);
Ir string_length_of(Fast *fast, const Datum *string);
Ir first_byte(Fast *fast, const Datum *string);
Ir array_field(Fast *fast, Ir array, size_t offset);  // widened to 64 bits

// A call to a function that only reads memory, and to one that may write it.
Ir call_reader(Fast *fast, LLVMTypeRef result, const char *name, Ir *arguments, size_t count);
#define CALL_READER(fast, result, function, ...) \
    ((void)sizeof(&(function)), call_reader(fast, (fast)->module->result, #function, IR_LIST(__VA_ARGS__)))
#define CALL_WRITER(fast, result, function, ...) \
    (note_change(fast), CALL_RUNTIME((fast)->module, result, function, __VA_ARGS__))

// A value that is `usual` unless the condition holds. The code between the two calls computes the other, and must leave
// the state's slots alone.
typedef struct Detour {
    Ir usual;
    Block from, after;
} Detour;
Detour detour_if(Fast *fast, Ir condition, Ir usual);
Detour detour_rarely_if(Fast *fast, Ir condition, Ir usual);
Ir detour_end(Fast *fast, Detour detour, Ir other);

// frame.c: the frame, and leaving the fast version.

static inline void note_change(Fast *fast) { fast->state.exit = NULL; }
State state_copy(const Fast *fast);
void state_restore(Fast *fast, const State *state);
Datum *slot_at(Fast *fast, uint32_t slot);  // in registers
void slot_store(Fast *fast, uint32_t slot);
// After other code has written the slot.
void slot_forget(Fast *fast, uint32_t slot, uint32_t tags);
void variable_set(Fast *fast, Datum *variable, Datum value);
// Makes the temporaries that have this lender count their values.
void own_loans(Fast *fast, uint32_t lender);
void frame_push(Fast *fast);
void frame_pop(Fast *fast);
// For rare paths, where size matters more.
void frame_link_by_call(Fast *fast);
// Readies the frame for a call that may run PHP code.
void enter_runtime(Fast *fast);
bool is_live_at_exit(const Fast *fast, uint32_t variable);
// Puts all that is live in the frame.
void write_back(Fast *fast);

void guard_require(Fast *fast, Ir condition);          // or else exit
void guard_require_exactly(Fast *fast, Ir condition);  // the same, but --fail-guards leaves it alone
void guard_prefer(Fast *fast, Ir condition);           // or else have the runtime do this operation
// In a hopeful loop, goes over to the careful one unless the condition holds. Elsewhere does nothing, and gives false.
bool guard_hope(Fast *fast, Ir condition);
bool guard_hope_exactly(Fast *fast, Ir condition);
// For a condition that the first run of this operation makes true.
void expect_warm(Fast *fast, Ir condition);
void leave_if_thrown(Fast *fast, Ir has_thrown);
// While a profile is being recorded, exits most of the time.
void require_sample(Fast *fast);
void require_tags(Fast *fast, uint32_t slot, uint32_t tags);
// Both leave the value with only those of these tags that are expected, and return false if none is.
// After `insist` any other tag exits. After `narrow`, others that are expected go to the runtime.
bool datum_insist(Fast *fast, Datum *datum, uint32_t tags);
bool datum_narrow(Fast *fast, Datum *datum, uint32_t tags);
// Without a frame, the variables have all been released by now.
void datum_release(Fast *fast, Datum datum, bool checks_for_throw);
bool release_may_throw(const Datum *datum);
// Exits if a signal or a time limit is waiting, in a program that can have one.
void require_no_interrupt(Fast *fast);
void run_if_interrupted(Fast *fast);

// join.c: where paths meet.

enum { WITHIN_OPERATION = UINT32_MAX, AT_RETURN = UINT32_MAX - 1 };
void state_die(Fast *fast);
void join_add(Fast *fast, Join *join);
void join_add_if(Fast *fast, Join *join, Ir condition);
void join_add_rarely_if(Fast *fast, Join *join, Ir condition);
// Goes on where its paths meet, before the operation at `point`. The present path must have ended.
void join_enter(Fast *fast, Join *join, uint32_t point);
// Makes a slot fit a shape that has at least its tags.
void slot_conform(Fast *fast, uint32_t slot, const Datum *shape);
Datum shape_of_unread(Fast *fast, uint32_t tags, bool is_framed);
void shape_add_phis(Fast *fast, Datum *shape);

// flow.c and loop.c.

void emit_range(Fast *fast, uint32_t start, uint32_t end);
void emit_loop(Fast *fast, uint32_t point);
// False unless this is the head of a loop that is being built.
bool loop_repeat(Fast *fast, uint32_t point);
// Whether the test leaves the innermost loop when it is false, and its second operand is no variable that changes
// there.
bool loop_is_left_unless(const Fast *fast, const Op *test);
// Starts a block for when the frame is handed back at `point`, with the same temporaries live as now.
void reenter_at(Fast *fast, uint32_t point);
void emit_return(Fast *fast);
void emit_epilogues(Fast *fast);
// Whether the operation can change the slot, which it does not consume.
bool op_changes_slot(const Op *op, const Advice *advice, uint32_t slot);

// operation.c: what is common to all operations.

void emit_operation(Fast *fast, uint32_t point);
// The operand's value, never a reference or undefined. Guards on it are remembered.
Datum *operand_datum(Fast *fast, size_t index);
Datum *operand_or_undefined(Fast *fast, size_t index);
// The same for an operand that the operation takes over.
Datum *taken_operand(Fast *fast, size_t index);
// After the last guard: the value, to keep. It may still be lent.
Datum datum_take(Fast *fast, Datum *datum);
void set_result(Fast *fast, Datum datum);
Datum *result_slot(Fast *fast, uint32_t offset);
void discard_later(Fast *fast, Datum datum);
Ir site_field(Fast *fast, LLVMTypeRef type, size_t offset);

// place.c: somewhere that holds a value.

typedef struct Place {
    Datum *variable;  // if it is in registers; otherwise the next three
    Ir address;
    Alias alias;
    Datum held;
    Ir reference;         // that it was reached through; NULL if surely none, and a null pointer if it turns out so
    uint32_t dense_tags;  // if it is an element of a dense list
} Place;

static inline Datum *place_content(Place *place) { return place->variable ? place->variable : &place->held; }
Place place_at(Fast *fast, Ir address, Alias alias, uint32_t tags, uint32_t expected);
// These two give a place that is about to be written, past any reference.
bool place_of_operand(Fast *fast, size_t index, Place *place);
void place_open(Fast *fast, Place *place);
// Reads a place that must hold a value, or may be undefined if `is_quiet`, and then gives null.
Datum place_read(Fast *fast, Place place, bool is_quiet);
// These end an operation, and set its result.
void place_assign(Fast *fast, Place *place, Datum *value);
bool place_update(Fast *fast, Place *place, size_t right, uint32_t allowed_tags);

// dense.c: lists of one scalar type.

// These two return false, having changed nothing, where no dense list is expected.
bool fill_densely(Fast *fast, Datum *arguments, uint32_t count);
bool emit_densely(Fast *fast);
void dense_store(Fast *fast, const Place *place, const Datum *element);
// Before anything else looks at them.
void inflate_operands(Fast *fast);
void inflate_live_lists(Fast *fast);

// ranges.c: the bounds of counters.

void note_comparison(Fast *fast, const Datum *left, const Datum *right);
void note_test_passed(Fast *fast);
// As `hope`, that the int is neither negative nor as much as `count`.
bool hope_index_is_below(Fast *fast, const Datum *index, Ir count);

// types.c: checks of classes and declared types.

Ir class_of(Fast *fast, const Datum *object);
Ir has_kinship(Fast *fast, const Datum *object, const Class *class, Kinship kinship);
void note_kinship(Datum *object, const Class *class, Kinship kinship);
bool has_no_subclass(const Class *class);
// Leaves the value with the tags of a declared type, turning an int into a float where that is called for.
bool fit_tags(Fast *fast, Datum *datum, uint32_t tags);
// Of a value whose tags fit. `address` is that of the type, should the runtime have to be asked.
void require_classes(Fast *fast, Datum *datum, const Type *type, const Class *scope, Ir address);
// The tags that need no more checking than that of their class.
uint32_t simple_tags_of(const Type *type);

// signature.c: how fast versions are called.

typedef struct Signature {
    Ir function;
    bool takes_function, takes_receiver, takes_count;
} Signature;

Signature signature_of(Module *module, const Routine *routine);
Ir address_of_parameter_type(Module *module, const Code *code, uint32_t position);
uint32_t parameter_tags(const Routine *routine, uint32_t position);
Datum parameter_datum(Fast *fast, Ir function, unsigned *next, uint32_t tags);
// The callee's arguments are owned, and there is one for each parameter. The result is undefined if it threw.
// Given a head, calls that instead.
Datum call_fast_version(Fast *fast, const Routine *callee, Ir head, Ir function, Ir receiver, Ir count,
                        const Datum *arguments);
void return_datum(Fast *fast, const Datum *datum);
bool fit_argument(Fast *fast, const Routine *callee, uint32_t position, Datum *argument);
void define_entry(Fast *fast);

// fast.c and head.c.

Fast *fast_new(Module *module, const Program *program, const Routine *routine);
// Begins the signature's function.
void receive_parameters(Fast *fast, Signature signature);
void check_parameters(Fast *fast);
void close_dead_blocks(Module *module);
// NULL if the routine has none.
const Head *head_of(Fast *caller, const Routine *routine);
bool head_can_build(Fast *fast, uint32_t point);
void head_give_up(Fast *fast);
void head_return(Fast *fast);
// Returns at once if the function only recurses over what it is given, and that goes well.
void try_recursion(Fast *fast);
// Whether op_needs_frame() still holds, given what will be inlined here.
bool pushes_frame(Fast *fast, const Op *op, const Advice *advice);

// The operations. Each returns false, having changed nothing, to leave the operation to the runtime.

bool datum_compute(Fast *fast, Arithmetic operation, Datum *left, Datum *right, uint32_t expected, Datum *result);
void require_plain_divisor(Fast *fast, Ir divisor);
Ir truth_of(Fast *fast, const Datum *datum);
Datum new_reference(Fast *fast, const Datum *owned);
bool refer_to_variable(Fast *fast, size_t index);
Place find_element(Fast *fast, Ir array, const Datum *key);
bool assign_byte(Fast *fast, Datum *value);
bool answer_presence(Fast *fast, Place place);
Datum *this_object(Fast *fast);
Datum *object_operand(Fast *fast, bool is_optional);
Ir class_operand(Fast *fast);
Ir has_flags(Fast *fast, Ir description, size_t offset, uint32_t wanted);
bool expect_site_for_class(Fast *fast, uint32_t flag);
Datum name_of_class(Fast *fast, Ir class);
bool emit_builtin(Fast *fast, const Code *builtin, Datum *arguments, uint32_t count);
// Whether a call with the usual arguments is done inline.
bool builtin_has_intrinsic(const Code *builtin);
// After a call has been begun in any way: makes sure of the callee that the advice names.
void settle_callee(Fast *fast);

#define EMITTER(id, function) bool function(Fast *fast);
#include "codegen/fast/operations.def"
