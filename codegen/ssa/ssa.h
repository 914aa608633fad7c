// codegen/ssa/ssa.h: the instructions of the SSA form, from which fast versions are made. instructions.def lists them.
//
// An instruction stands for the value that it defines. Guards, counts and what is read and written are all explicit, so
// a pass needs to know nothing of PHP. The collector owns all of this.
//
// Frames lie in one area of the stack: the routine's own, and then one for each call that is inlined at the moment. A
// *cell* is the offset of a slot in that area. Values stay in registers, and reach their cells only when something may
// look: an instruction that exits or calls out has a State, which says what the frames are to hold.
#pragma once

#include "codegen/ssa/facts.h"

typedef struct Ssa Ssa;
typedef struct BasicBlock BasicBlock;

// A set of classes of memory, which never overlap.
typedef uint32_t Memory;

enum {
    MEMORY_NONE = 0,  // also what is read from something that never changes
    MEMORY_FRAME = 1 << 0,
    MEMORY_REQUEST = 1 << 1,
    MEMORY_SITE = 1 << 2,
    MEMORY_DESCRIPTION = 1 << 3,  // what a request changes in classes and functions
    MEMORY_COUNT = 1 << 4,
    MEMORY_STRING = 1 << 5,
    MEMORY_ARRAY = 1 << 6,  // a header
    MEMORY_KEY = 1 << 7,
    MEMORY_ELEMENT = 1 << 8,
    MEMORY_VARIABLE = 1 << 9,  // one that other code can reach by name
    MEMORY_REFERENCE = 1 << 10,
    MEMORY_STATIC = 1 << 11,          // also what a generator has yielded
    MEMORY_FIRST_PROPERTY = 1 << 12,  // the slots of objects share the remaining bits
    MEMORY_ANY = INT32_MAX,
    MEMORY_PROPERTIES = MEMORY_ANY & -MEMORY_FIRST_PROPERTY,
    MEMORY_VALUES = MEMORY_ANY & -MEMORY_ELEMENT,
    MEMORY_DATA = MEMORY_ANY & -MEMORY_STRING,
    MEMORY_TABLE = MEMORY_ARRAY | MEMORY_KEY | MEMORY_STRING,
    MEMORY_ELEMENTS = MEMORY_ARRAY | MEMORY_KEY | MEMORY_ELEMENT,
};

static inline Memory memory_of_property(uint32_t slot) {
    return (Memory)MEMORY_FIRST_PROPERTY << slot % __builtin_popcount(MEMORY_PROPERTIES);
}

typedef enum Traits {
    HAS_EFFECT = 1 << 0,  // so it stays, and stays in order, even if nothing uses it
    IS_PINNED = 1 << 1,   // it may be left out, but not moved or merged with another
    IS_OWNED = 1 << 2,    // its result comes with a count; a phi takes one from each of its operands
    IS_LASTING = 1 << 3,  // its result outlives the call, counted or not
    MAY_EXIT = 1 << 4,
    MAY_ALLOCATE = 1 << 5,  // and so reach the limit on memory, which is reported with a line
    MAY_RUN_CODE = 1 << 6,
    IS_TERMINATOR = 1 << 7,
    NEVER_WRAPS = 1 << 8,
    IS_SPECULATION =
        1 << 9,          // a guard or branch whose rare side is right in any case, and which --fail-guards may take
    MAY_FREE = 1 << 10,  // or give away, what memory held
    ENDS_BLOCK = HAS_EFFECT | IS_TERMINATOR,
    CALLS_OUT = HAS_EFFECT | MAY_RUN_CODE,
    TAKES_OUT = HAS_EFFECT | MAY_FREE | MAY_ALLOCATE,
    ALLOCATES_ONLY = HAS_EFFECT | MAY_ALLOCATE,
    ALLOCATES_OWNED = ALLOCATES_ONLY | IS_OWNED,
} Traits;

typedef enum Opcode {
#define INSTRUCTION(id, ...) SSA_##id,
#include "codegen/ssa/instructions.def"
} Opcode;

typedef enum Helper {
#define HELPER(function, ...) HELPER_##function,
#include "codegen/ssa/helpers.def"
} Helper;

typedef struct InstructionInfo {
    const char *name;
    uint32_t tags, traits;
    Memory reads, writes;
} InstructionInfo;

extern const InstructionInfo instruction_info[], helper_info[];

typedef enum AddressKind {
    ADDRESS_NULL,
    ADDRESS_SYMBOL,  // the subject is its name
    ADDRESS_FUNCTION,
    ADDRESS_ENTRY,  // of a Routine's fast version
    ADDRESS_SITES,  // of a Code
    ADDRESS_CLASS,
    ADDRESS_PROPERTY,
    ADDRESS_CONSTANT,  // of a class
} AddressKind;

typedef enum ArgumentKind { ARGUMENT_FUNCTION, ARGUMENT_RECEIVER, ARGUMENT_COUNT, ARGUMENT_PARAMETER } ArgumentKind;

enum { RELEASE_NEVER_LAST = 1 };  // the kind of a RELEASE that cannot free anything

// The kind of a LOOP_HEAD. The first round of a peeled loop is expected to fail the test for its copy.
typedef enum LoopKind { LOOP_PLAIN, LOOP_VERSIONED, LOOP_PEELED } LoopKind;

typedef struct Case {
    int64_t key;
    uint32_t successor;
} Case;
typedef VECTOR(Case) Cases;

// A call of a routine: the one that the graph is for, or one that is inlined into it.
typedef struct Activation {
    const Routine *routine;
    const struct Activation *caller;  // NULL for the outermost
    uint32_t depth;
    uint32_t offset;          // of its frame in the area
    uint32_t call_point;      // in the caller
    uint32_t argument_count;  // if it is inlined
    uint32_t result_cell;     // in the caller, or NO_CELL if the result is not wanted
} Activation;

#define NO_CELL UINT32_MAX

static inline uint32_t activation_cell(const Activation *activation, uint32_t slot) {
    return activation->offset + (uint32_t)(offsetof(Frame, slots) + slot * sizeof(Value));
}

// Where the frame of a call that is inlined into it would start. All cells are at the same offset modulo their size.
static inline uint32_t activation_end(const Activation *activation) {
    uint32_t end = activation_cell(activation, activation->routine->code->slot_count);
    return (end + sizeof(Value) - 1) / sizeof(Value) * sizeof(Value);
}

typedef enum Role {
    ROLE_SLOT,
    ROLE_PARAMETER,  // a slot that shows in traces
    ROLE_GARBAGE,    // the operation has yet to release it; in that order
    ROLE_FUNCTION,   // of an inlined call; this and the next have no count
    ROLE_RECEIVER,
    ROLE_FIELD,  // of a Virtual
    ROLE_ID,     // that is reserved for a Virtual
} Role;

// An object or array that is made only if the fast version exits.
typedef struct Virtual {
    const Ssa *allocation;
} Virtual;

typedef struct StateEntry {
    Role role;
    const Activation *activation;
    uint32_t cell;           // or NO_CELL; for a field, its position
    const Virtual *virtual;  // that a field or id belongs to, or that stands in for any other entry's value
    bool is_borrowed;        // the exit must count it
    bool is_stored;          // its cell holds it already
} StateEntry;

// What the frames hold at some instruction, whose last operands are the entries' values. Each has a count on its value.
// A variable that has no entry is undefined, unless it is exposed.
typedef struct State {
    const Activation *activation;  // the innermost
    uint32_t point;                // that it is at
    uint32_t resume;               // where generic code goes on, or NO_INDEX if an exception is sure to be pending
    bool is_no_failure;            // so a profile does not count its exit
    bool is_whole;                 // every variable has an entry, and each must be in its cell and counted
    const Activation *linked;      // the innermost whose frame is in the chain of frames, once that is known
    VECTOR(StateEntry) entries;
} State;

struct Ssa {
    Opcode opcode;
    uint32_t traits;
    Memory reads, writes;
    Facts bound;        // what it is declared to give
    Facts facts;        // that, and whatever follows from its operands
    uint32_t expected;  // the tags that it is likely to have, if that is known
    uint32_t kind;
    int64_t number;
    const void *subject;
    Value constant;

    VECTOR(Ssa *) operands;
    State *state;
    Ssa *shared_exit;  // an earlier guard, whose exit it takes in place of one of its own

    uint32_t id;
    BasicBlock *block;
    const Activation *activation;  // with `point`, the operation that it comes from
    uint32_t point;
    Ssa *replacement;  // see graph_apply_replacements
};

static inline Ssa *ssa_operand(const Ssa *instruction, size_t index) { return instruction->operands.items[index]; }
// Not counting those of its state.
static inline size_t ssa_input_count(const Ssa *instruction) {
    return instruction->operands.count - (instruction->state ? instruction->state->entries.count : 0);
}
static inline Ssa **ssa_state_values(const Ssa *instruction) {
    return instruction->operands.count ? instruction->operands.items + ssa_input_count(instruction) : NULL;
}
static inline void ssa_drop_state(Ssa *instruction) {
    instruction->operands.count = ssa_input_count(instruction);
    instruction->state = NULL;
}

static inline bool ssa_has(const Ssa *instruction, uint32_t traits) { return instruction->traits & traits; }
// Whether another instruction with the same operands gives the same, so long as what it reads is not written.
static inline bool ssa_is_repeatable(const Ssa *instruction) {
    return !ssa_has(instruction, HAS_EFFECT | IS_PINNED) && instruction->opcode != SSA_PHI;
}

static inline uint32_t ssa_tags(const Ssa *value) { return value->facts.tags; }
static inline bool ssa_is(const Ssa *value, uint32_t tags) { return tags_within(value->facts.tags, tags); }
static inline bool ssa_may_be(const Ssa *value, uint32_t tags) { return value->facts.tags & tags; }
static inline bool ssa_is_int(const Ssa *value, int64_t integer) {
    return ssa_tags(value) == TYPE_INT && value->facts.low == integer && value->facts.high == integer;
}

// The value that it is a refinement of, or itself.
static inline Ssa *ssa_root(const Ssa *value) {
    while (value->opcode == SSA_REFINE) value = ssa_operand(value, 0);
    return (Ssa *)value;
}

// The literal that it is, or NULL.
static inline String *ssa_literal(const Ssa *value) {
    value = ssa_root(value);
    return value->opcode == SSA_CONSTANT && value->constant.tag == TAG_STRING ? value->constant.string : NULL;
}

// The description that it is the address of, or NULL.
static inline const void *ssa_address(const Ssa *value, AddressKind kind) {
    value = ssa_root(value);
    return value->opcode == SSA_ADDRESS && value->kind == kind && !value->number ? value->subject : NULL;
}

// Whether they do the same to the same values.
bool ssa_are_congruent(const Ssa *left, const Ssa *right);
uint32_t ssa_hash(const Ssa *instruction);
// Whether `writer` may change what `reader` gives, where that is known or sure to be tested to have these tags.
bool ssa_may_clobber(const Ssa *writer, const Ssa *reader, uint32_t tags);

// infer.c: its facts, from its bound and its operands'.
Facts ssa_infer(const Ssa *instruction);
// Whether a checked instruction's operands rule that out.
bool ssa_cannot_overflow(const Ssa *checked);
