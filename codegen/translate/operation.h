// codegen/translate/operation.h: what the translations of single operations share.
#pragma once

#include "codegen/translate/guards.h"

// operation.c

// A test or a choice that jumps is left with its answer, and with its operands still to release.
void translate_operation(Builder *builder, uint32_t point);
// Finishes the operation on the present path, for a translation that has several.
void finish_path(Builder *builder);
void release_operands(Builder *builder);
void release_garbage(Builder *builder);
// Whether the operation can change the slot, which it does not consume.
bool op_changes_slot(const Op *op, const Advice *advice, uint32_t slot);

// The operand's value, borrowed. It is never a reference, and only the second may be undefined.
Ssa *operand_value(Builder *builder, size_t index);
Ssa *operand_or_undefined(Builder *builder, size_t index);
// For an operand that the operation takes over. After the last guard, `consume` gives its count to the caller.
Ssa *taken_operand(Builder *builder, size_t index);
void consume(Builder *builder, size_t index);
// Takes over a count on the value, and gives true.
bool set_result(Builder *builder, Ssa *value);
// Counts the value, if the operation has a result at all.
bool set_borrowed_result(Builder *builder, Ssa *value);

// runtime.c: has the runtime do the operation, and leaves it to be finished.
void call_runtime(Builder *builder);
// generators.c: leaves the frame, unless `yield from` has answered that it need not, and goes on where it is resumed.
void suspend(Builder *builder);

// memory.c

Ssa *load_pointer(Builder *builder, Ssa *base, int64_t offset, Memory memory);
Ssa *load_unsigned(Builder *builder, Ssa *base, int64_t offset, size_t size, Memory memory);
Ssa *load_value(Builder *builder, Ssa *base, int64_t offset, Memory memory, Facts facts, uint32_t expected);
void store_raw(Builder *builder, Ssa *base, int64_t offset, size_t size, Memory memory, Ssa *value);
#define FIELD_OF(Structure, field) offsetof(Structure, field), sizeof((Structure *)0)->field
Ssa *offset_address(Builder *builder, Ssa *base, int64_t offset);
Ssa *item_address(Builder *builder, Ssa *base, Ssa *index, size_t size);
Ssa *cell_address(Builder *builder, uint32_t cell);
void store_cell(Builder *builder, uint32_t cell, Ssa *value);
Ssa *load_cell(Builder *builder, uint32_t cell, Facts facts);
Ssa *retag(Builder *builder, Ssa *pointer, Tag tag);
Ssa *array_size(Builder *builder, Ssa *array, size_t offset);
// Whether a 32-bit field has all of these bits, or none.
Ssa *has_flags(Builder *builder, Ssa *base, size_t offset, uint32_t flags, Memory memory);
Ssa *lacks_flags(Builder *builder, Ssa *base, size_t offset, uint32_t flags, Memory memory);
Ssa *operation_site(Builder *builder);
Ssa *site_pointer(Builder *builder, size_t offset);
// The pointer, which must not be followed before it is known not to be null.
Ssa *guard_not_null(Builder *builder, Ssa *pointer, Guard *how);

// place.c: somewhere that holds a value.

typedef struct Place {
    uint32_t variable;  // if it is in registers; otherwise NO_INDEX, and the next three say where it is
    Ssa *base;
    int64_t offset;
    Memory memory;
    Ssa *held;
    Ssa *holder;  // what may be the reference that it was reached through, or NULL
} Place;

Place place_at(Builder *builder, Ssa *base, int64_t offset, Memory memory, Facts facts, uint32_t expected);
// The same for where an indirect value points.
Place place_of_indirect(Builder *builder, Ssa *indirect, uint32_t expected);
// These two give a place that is about to be written, past any reference.
bool place_of_first_operand(Builder *builder, Place *place);
void place_open(Builder *builder, Place *place);
// Reads a place that must hold a value, or may be undefined if `is_quiet`, and then gives null.
Ssa *place_read(Builder *builder, Place place, bool is_quiet);
// Neither counts nor releases.
void place_overwrite(Builder *builder, Place *place, Ssa *value);
// These end an operation, and set its result. The value is what the last operand holds, or stands for that.
bool place_assign(Builder *builder, Place *place, size_t operand, Ssa *value);
bool place_update(Builder *builder, Place *place, size_t right, uint32_t allowed_tags);
bool place_answer_presence(Builder *builder, Place place);
bool place_give(Builder *builder, Place place);

// types.c: checks of classes and declared types.

Ssa *is_instance(Builder *builder, Ssa *value, const Class *class, Relation relation);
Ssa *guard_class(Builder *builder, Ssa *object, const Class *class, Relation relation, Guard *how);
// What is certain of a value that has passed a declared type.
Facts facts_of_type(const Type *type, const Class *scope);
// The tags that need no more checking than that of their class.
uint32_t simple_tags_of(const Type *type);
// Leaves the value with the tags of a declared type, turning an int into a float where that is called for.
bool fit_tags(Builder *builder, Ssa **value, uint32_t tags);

// A declared type, with what the runtime needs should it have to be asked.
typedef struct TypeCheck {
    const Type *type;
    const Class *scope;
    Ssa *address, *function, *receiver;
} TypeCheck;
// Of a value whose tags fit.
Ssa *guard_classes(Builder *builder, Ssa *value, TypeCheck check);
// Of an argument whose tags fit, unless it is a reference.
Ssa *guard_argument(Builder *builder, Ssa *argument, const Code *code, uint32_t position, TypeCheck check);
Ssa *class_name(Builder *builder, Ssa *class);

// What translations borrow from each other.

bool compute(Builder *builder, Arithmetic operation, Ssa *left, Ssa *right, uint32_t expected, Ssa **result);
Ssa *guard_plain_divisor(Builder *builder, Ssa *divisor);
Ssa *float_function(Builder *builder, const char *name, Ssa *const *arguments, size_t count);
Ssa *cast_to_int(Builder *builder, Ssa *number);
Ssa *truth_of(Builder *builder, Ssa *value);
// Whether it is a literal that is not numeric.
bool is_word(const Ssa *string);
bool extend_string(Builder *builder, Place *place, Ssa *tail);
bool assign_byte(Builder *builder, Ssa *value);
bool read_byte(Builder *builder, Ssa *string, bool is_quiet);
bool has_byte(Builder *builder, Ssa *string);
// It holds undefined if there is none.
Place find_element(Builder *builder, Ssa *array, Ssa *key, Odds of_missing);
Ssa *array_is_hashed_value(Builder *builder, Ssa *array);
Ssa *packed_element(Builder *builder, Ssa *array, Ssa *index);
Ssa *is_unshared(Builder *builder, const Place *place);
// The array that the place holds, or a copy or a new one that it has been given.
Ssa *unshared_array(Builder *builder, Place place, bool is_for_name);
// The address of a new last element, which the caller fills in.
Ssa *add_next(Builder *builder, Ssa *array);
Ssa *wrapped_list(Builder *builder, Ssa *object, const Class *class);
// Of an array that is a constant with no holes or was just made; otherwise 0.
uint32_t literal_length(const Ssa *array);
Ssa *new_reference(Builder *builder, Ssa *owned);
bool refer_to_variable(Builder *builder, size_t index);
Ssa *this_object(Builder *builder);
// The object that the first operand gives, or NULL to leave the operation to the runtime.
Ssa *object_operand(Builder *builder, bool may_be_other);
// The class that the first operand is sure to mean, once that is declared; or NULL.
const Class *class_operand(const Builder *builder);
// That this request has declared it, and that it has these flags.
void guard_class_ready(Builder *builder, const Class *class, uint32_t flags);
// The same of the class that the operation's site was filled for, which must be the one that the operand means.
bool guard_site_for_class(Builder *builder, uint32_t flags);

// Each returns false, having changed nothing, to leave the operation to the runtime.
#define TRANSLATION(id, function) bool function(Builder *builder);
#include "codegen/translate/operations.def"
