// rt/core/ops/fast_support.h: the steps that fast versions call rather than inline.
//
// None of these needs a frame, warns, throws or runs PHP code, but for what a release may do. A value arrives as its
// tag and its payload, since targets disagree about how to pass a struct.
#pragma once

#include "rt/core/classes/object.h"

// Fills in the start of a frame, and makes it the innermost.
void frame_link(Frame *frame, Function *function, void *receiver, size_t argument_count);

// The element, or an undefined value that must not be written to. A name is a string that does not spell an integer.
const Value *array_look_up_int(const Array *array, int64_t index);
const Value *array_look_up_name(const Array *array, String *name);
const Value *array_look_up_string(const Array *array, String *key);
// These also note the position at which they found it, where the same site is likely to find it again.
const Value *array_look_up_noting(const Array *array, String *name, uint32_t *position);
Value *array_place_noting(Array *array, String *name, uint32_t *position);
Value *array_place_string(Array *array, String *key);
// An unshared array in place of a shared one, or of null.
Array *array_for_place(size_t tag, OWNED Array *array);
// The same, for a place that is about to be given a string key.
Array *array_for_name(size_t tag, OWNED Array *array);
// These three change an array that is not shared. The first two need it to have an element, which they move out.
void array_pop_into(Array *array, Value *taken);
void array_shift_into(Array *array, Value *taken);
const Value *array_move_to_end(Array *array);  // as end()
// As a strict in_array().
bool array_holds_string(const Array *array, const String *wanted);
// As array_seek(), but gives `used` at the end.
size_t array_seek_or_end(const Array *array, size_t position);

// iterate.c: the usual cases of a loop by reference. Any other is left as it was, for the operation to do.
typedef enum WalkStep { WALK_IS_UNUSUAL, WALK_HAS_ENDED, WALK_GOES_ON } WalkStep;
size_t walk_step(Box *loop);
Reference *walk_element(Box *loop);  // borrowed, or NULL

Reference *reference_to_payload(size_t tag, OWNED uint64_t bits);  // null in place of undefined
void payload_release(size_t tag, OWNED uint64_t bits);
enum { TRUTH_OF_NAN = 2 };  // which warns
int64_t payload_truth(size_t tag, uint64_t bits);
bool payloads_identical(size_t tag, uint64_t left, uint64_t right);  // not arrays, which may be too deep
bool strings_identical(const String *left, const String *right);
int64_t strings_order(const String *left, const String *right);       // as <=>
String *string_part(String *string, int64_t offset, int64_t length);  // as substr()
// values.c: the two steps of joining, for one string or int.
size_t payload_text_length(size_t tag, uint64_t bits);
void payload_write_text(char *target, size_t length, size_t tag, uint64_t bits);
String *string_extend(OWNED String *string, String *tail);
String *string_extend_by_int(OWNED String *string, int64_t tail);

// Whether op_constant would give this very value and raise nothing. If so, the site's detail says so from then on.
bool constant_confirm(String *name, String *fallback, Site *site, size_t tag, uint64_t bits);
// Whether generic code would free the result before the variables. The frame need not be linked.
bool result_is_unwanted(const Counted *result, const Frame *frame);
// What `new` calls for a class that has none.
extern Code no_constructor;

bool object_has_type(Object *object, const Type *type, Class *scope, void *receiver);
// `instanceof` a class that is named in the source.
bool class_is_subtype_named(const Class *class, String *name, Site *site);
// Whether the class has this very method under its name.
bool class_inherits(const Class *class, const Function *method);
bool takes_by_value(const Function *function, size_t position);

// NULL unless it is a plain method, which the caller sees and which runs on the object.
Function *method_by_memo(const Class *class, const void *selector, String *name, const Function *caller);

// Under --fail-guards, whether this guard is to fail. The sequence is the same in every run.
bool guard_must_fail(void);
