// rt/core/values/value.h: the 16-byte tagged value, and reference counting.
//
// Every tag from TAG_STRING up points to a block that starts with a Counted header. Literals are counted like
// anything else, from a count so high that they are never freed and never look unshared.
//
// Ownership, throughout the runtime unless a comment says otherwise:
//   - a parameter is borrowed, except one that is marked OWNED, which the function takes over;
//   - a returned Value, String or Array is owned by the caller; a returned Value pointer is borrowed;
//   - value_string() and its kin only wrap a pointer, so the Value has whatever ownership the pointer had.
// A Value passed or returned by value is never a reference or undefined unless a comment says so.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define OWNED
#define UNUSED __attribute__((unused))
#define COLD __attribute__((cold, noinline))
#define APART __attribute__((noinline))  // so that its caller's quick case saves no registers
#define INLINE static inline __attribute__((always_inline, unused))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct String String;
typedef struct Array Array;
typedef struct Object Object;
typedef struct Resource Resource;
typedef struct Reference Reference;
typedef struct Box Box;
typedef struct Class Class;
typedef struct Property Property;
typedef struct Function Function;
typedef struct Code Code;
typedef struct Frame Frame;
typedef struct Iterator Iterator;
typedef struct Visitor Visitor;

typedef enum Tag {
    TAG_UNDEFINED,
    TAG_NULL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INT,
    TAG_FLOAT,
    TAG_INDIRECT,  // points to another Value: a step of a write, or a variable table's entry for a frame's slot
    TAG_POINTER,   // a C pointer, in the runtime's own tables and temporaries
    TAG_STRING,
    TAG_ARRAY,
    TAG_OBJECT,
    TAG_RESOURCE,
    TAG_REFERENCE,
    TAG_BOX,  // counted runtime data that programs never see, such as an iterator
} Tag;

typedef struct Value {
    union {
        uint64_t bits;
        int64_t integer;
        double real;
        struct Counted *counted;
        String *string;
        Array *array;
        Object *object;
        Resource *resource;
        Reference *reference;
        Box *box;
        struct Value *indirect;
        void *pointer;
    };
    Tag tag;
} Value;

typedef struct Counted {
    uint32_t refs;  // with QUIET_BIT
    uint8_t tag;
    uint8_t mark;    // the cycle collector's, and zero at first; a string's size class
    uint16_t flags;  // COUNTED_ flags; each kind defines its own from COUNTED_FIRST_FREE_FLAG up
} Counted;

enum {
    COUNTED_STATIC = 1 << 0,    // lives in the executable or a compiled unit, and holds only such values
    COUNTED_VISITING = 1 << 1,  // set by a recursive walk (var_dump, ==) to notice cycles
    COUNTED_FIRST_FREE_FLAG = 1 << 2,
};

// Set by the cycle collector where it wants to hear of the next release, which then finds a count that is not positive.
#define QUIET_BIT (1U << 31)
#define STATIC_REFS (1U << 30)
#define STATIC_HEADER(kind) {.refs = STATIC_REFS, .tag = (kind), .flags = COUNTED_STATIC}

// A PHP reference. `sources` lists the typed properties that hold it, whose types every write must satisfy.
struct Reference {
    Counted header;
    Value value;
    struct TypeSources *sources;
};

// The start of a block that a TAG_BOX value points to.
struct Box {
    Counted header;
    const struct BoxKind {
        void (*destroy)(Box *box);                  // releases what it holds and frees the block
        void (*visit)(Box *box, Visitor *visitor);  // optional; see collector.h
    } *kind;
};

#define VALUE_UNDEFINED ((Value){.tag = TAG_UNDEFINED})
#define VALUE_NULL ((Value){.tag = TAG_NULL})
#define VALUE_FALSE ((Value){.tag = TAG_FALSE})
#define VALUE_TRUE ((Value){.tag = TAG_TRUE})

INLINE Value value_bool(bool truth) { return (Value){.tag = truth ? TAG_TRUE : TAG_FALSE}; }
INLINE Value value_int(int64_t integer) { return (Value){.integer = integer, .tag = TAG_INT}; }
INLINE Value value_float(double real) { return (Value){.real = real, .tag = TAG_FLOAT}; }
INLINE Value value_string(String *string) { return (Value){.string = string, .tag = TAG_STRING}; }
INLINE Value value_array(Array *array) { return (Value){.array = array, .tag = TAG_ARRAY}; }
INLINE Value value_object(Object *object) { return (Value){.object = object, .tag = TAG_OBJECT}; }
INLINE Value value_resource(Resource *resource) { return (Value){.resource = resource, .tag = TAG_RESOURCE}; }
INLINE Value value_reference(Reference *reference) { return (Value){.reference = reference, .tag = TAG_REFERENCE}; }
INLINE Value value_box(Box *box) { return (Value){.box = box, .tag = TAG_BOX}; }
INLINE Value value_indirect(Value *target) { return (Value){.indirect = target, .tag = TAG_INDIRECT}; }
INLINE Value value_pointer(const void *pointer) { return (Value){.pointer = (void *)pointer, .tag = TAG_POINTER}; }

INLINE Value value_string_or_null(String *string) { return string ? value_string(string) : VALUE_NULL; }
INLINE Value value_string_or_false(String *string) { return string ? value_string(string) : VALUE_FALSE; }
INLINE Value value_array_or_false(Array *array) { return array ? value_array(array) : VALUE_FALSE; }
INLINE Value value_object_or_null(Object *object) { return object ? value_object(object) : VALUE_NULL; }

INLINE bool value_is_counted(Value value) { return value.tag >= TAG_STRING; }
INLINE bool value_is_bool(Value value) { return value.tag == TAG_FALSE || value.tag == TAG_TRUE; }
INLINE bool value_is_number(Value value) { return value.tag == TAG_INT || value.tag == TAG_FLOAT; }

// Writes the header of a new block in one store, so that no load of a part of it stalls.
INLINE void counted_start(Counted *counted, Tag tag, uint16_t flags) {
    union {
        Counted header;
        uint64_t word;
    } start = {{.refs = 1, .tag = (uint8_t)tag, .flags = flags}};
    *(uint64_t *)counted = start.word;
}

INLINE uint32_t counted_holders(const Counted *counted) { return counted->refs & ~QUIET_BIT; }
// Whether releasing it takes no more than a decrement.
INLINE bool counted_has_spare(const Counted *counted) { return (int32_t)counted->refs > 1; }

// Frees a block whose count has reached zero, or wakes a quiet one. Destructors may run, and throw.
void counted_destroy(Counted *counted);

// Takes one from the count, and returns whether it is then for counted_destroy().
INLINE bool counted_drop(Counted *counted) {
    bool needs_attention;
#if defined(__x86_64__) && !defined(TUSK_SANITIZE)
    __asm__("decl %0" : "+m"(counted->refs), "=@ccle"(needs_attention));  // LLVM makes four instructions of it
#else
    needs_attention = (int32_t)--counted->refs <= 0;
#endif
    return needs_attention;
}

INLINE void counted_release(Counted *counted) {
    if (counted_drop(counted)) counted_destroy(counted);
}

INLINE Value value_retain(Value value) {
    if (value_is_counted(value)) value.counted->refs++;
    return value;
}

INLINE void value_release(OWNED Value value) {
    if (value_is_counted(value)) counted_release(value.counted);
}

// Field by field: one 16-byte move would stall on the two narrower stores that wrote its source.
INLINE void value_move(Value *target, const Value *source) {
    target->bits = source->bits;
    target->tag = source->tag;
}

// Stores first and releases after, so that a destructor sees the new value. Does not look through a reference.
INLINE void value_replace(Value *slot, OWNED Value value) {
    Counted *old = slot->tag >= TAG_STRING ? slot->counted : NULL;  // a new slot's payload may not be in the cache
    value_move(slot, &value);
    if (old) counted_release(old);
}

INLINE Value value_deref(Value value) { return value.tag == TAG_REFERENCE ? value.reference->value : value; }
INLINE Value *slot_deref(Value *slot) { return slot->tag == TAG_REFERENCE ? &slot->reference->value : slot; }

// An owned copy of what `value` is or refers to.
INLINE Value value_copy(Value value) { return value_retain(value_deref(value)); }

// An owned copy for another array: a reference stays one only if something else shares it.
INLINE Value value_copy_element(Value value) {
    bool is_lone_reference = value.tag == TAG_REFERENCE && counted_holders(value.counted) == 1;
    return value_retain(is_lone_reference ? value.reference->value : value);
}

// Trades an owned value that may be a reference for an owned one that is not.
INLINE Value value_unwrap(OWNED Value value) {
    if (LIKELY(value.tag != TAG_REFERENCE)) return value;
    Value inner = value_retain(value.reference->value);
    counted_release(value.counted);
    return inner;
}
