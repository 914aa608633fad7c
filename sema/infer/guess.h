// sema/infer/guess.h: the types that inference expects.
//
// Guesses are interned and never change, so they compare with ==. NULL is the guess for "no value has been seen".
// A guess is evidence, not proof: generated code checks whatever it relies on.
#pragma once

#include "sema/program/declarations.h"

// Sets of tags, continuing TYPE_NULL and its kin.
enum {
    TAGS_UNDEFINED = 1 << TAG_UNDEFINED,
    TAGS_INDIRECT = 1 << TAG_INDIRECT,
    TAGS_POINTER = 1 << TAG_POINTER,
    TAGS_REFERENCE = 1 << TAG_REFERENCE,
    TAGS_BOX = 1 << TAG_BOX,
    TAGS_ALL = (1 << (TAG_BOX + 1)) - 1,
    TAGS_COUNTED = TAGS_ALL & -TYPE_STRING,
    TAGS_VARIABLE = TYPE_MIXED | TAGS_UNDEFINED | TAGS_REFERENCE,
    TAGS_UNCOUNTED_VARIABLE = TAGS_VARIABLE & ~TAGS_COUNTED,
};

typedef struct Guess Guess;
struct Guess {
    uint32_t tags;         // with TAGS_REFERENCE, the value may be reached through a reference
    uint32_t key_tags;     // of an array
    const Guess *element;  // of an array
    const Class *class;    // that an object is an instance of, if there is one
    const Code *closure;   // that an object is, if it is always that one
    bool is_class_exact;
};

const Guess *guess_of_tags(uint32_t tags);  // with any elements
const Guess *guess_anything(void);
const Guess *guess_of_array(uint32_t key_tags, const Guess *element);
const Guess *guess_of_instance(const Class *class, bool is_exact);
const Guess *guess_of_closure(const Code *code);
const Guess *guess_of_value(Value value);
const Guess *guess_of_type(const Type *type, const Class *scope);

const Guess *guess_join(const Guess *left, const Guess *right);
const Guess *guess_with_tags(const Guess *guess, uint32_t tags);
// What comes out of a declaration of this type when `guess` goes in: all of the type's tags, and the guess's details.
const Guess *guess_through_type(const Guess *guess, const Type *type, const Class *scope);
const Guess *guess_element(const Guess *array);

static inline uint32_t guess_tags(const Guess *guess) { return guess ? guess->tags : 0; }
// The tags that a value of the type can have.
uint32_t tags_of_type(const Type *type);
Text tags_to_text(uint32_t tags);
Text guess_to_text(const Guess *guess);
