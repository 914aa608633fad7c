// codegen/ssa/facts.h: what is certain of a value: the type system of the SSA form.
//
// It covers PHP's values and the machine's alike. A condition is a bool, a size is an int, and an address is a pointer.
// Facts with no tags are those of a value that never comes to be.
#pragma once

#include "sema/infer/plan.h"

enum {
    TAGS_VALUELESS = TAGS_UNDEFINED | TYPE_NULL | TYPE_BOOL,
    TAGS_CONTAINER = TAGS_COUNTED & ~TYPE_STRING,
};

// Of an object's class to another class. Each implies those before it.
typedef enum Relation {
    RELATION_NONE,
    RELATION_INSTANCE,
    RELATION_SAME_LAYOUT,  // the other's properties can be reached by their slots
    RELATION_EXACT,
} Relation;

// Whether a Function brings its own receiver, as a closure does.
typedef enum Binding { BINDING_UNKNOWN, BINDING_FREE, BINDING_BOUND } Binding;

typedef struct Facts {
    uint32_t tags;
    Relation relation;  // to `class`, if it is an object
    const Class *class;
    const Code *code;  // if it points to a Function, whose entry is that code's own
    Binding binding;
    int64_t low, high;  // if it is an int
} Facts;

static inline bool tags_within(uint32_t tags, uint32_t allowed) { return !(tags & ~allowed); }
static inline bool tags_are_single(uint32_t tags) { return !(tags & (tags - 1)); }
// Whether knowing that a value has one of these tags saves enough to pay for a guard.
static inline bool tags_are_worth_guarding(uint32_t tags) {
    return tags && (tags_are_single(tags) || !(tags & TAGS_COUNTED));
}

static inline Facts facts_of_tags(uint32_t tags) { return (Facts){tags, .low = INT64_MIN, .high = INT64_MAX}; }
static inline Facts facts_of_range(int64_t low, int64_t high) { return (Facts){TYPE_INT, .low = low, .high = high}; }
// Whatever its tag, an object among these values is so related to the class.
Facts facts_of_instance(uint32_t tags, const Class *class, Relation relation);

// What holds of either, and what holds where both do.
Facts facts_join(Facts left, Facts right);
Facts facts_meet(Facts left, Facts right);
bool facts_are_equal(Facts left, Facts right);
// Whether any object among the values is surely so related to the class.
bool facts_imply_class(Facts facts, const Class *class, Relation relation);
Text facts_to_text(Facts facts);

// Now or at run time.
bool class_has_no_subclass(const Class *class);
