// rt/core/ops/operations.h: the meaning of each operation in sema/ir/ops.def. Compiled code and eval/ both call these.
//
// They act on request.frame, whose point is the operation's. The parameters, in order, are:
//   result     always written, even after a throw. NULL where the table lets it be unused.
//   operands   `const Value *` is read: a constant, a temporary, or a variable, which may be undefined or a reference.
//              `Value *` is either taken over or a place: a variable, or a temporary that may be indirect.
//              NULL is an absent operand, which as the object of a property or method means $this.
//   detail     a number or a description, and the site, which is NULL unless the member's name is a constant.
// The caller releases the temporaries that were only read. A class operand is a name, a RelativeClass or a pointer.
// A callee is two slots: a pointer to the Function, then what keeps it alive, which is the receiver unless it is bound.
#pragma once

#include "rt/core/calls/frame.h"
#include "rt/core/errors/errors.h"

enum {
    DETAIL_KIND = 0xFF,         // a Fetch, Arithmetic or Presence
    UPDATE_GIVES_OLD = 1 << 8,  // $a++
    FETCH_FOR_LIST = 1 << 8,    // a step of destructuring
    FETCH_GLOBAL = 1 << 9,      // a variable by name, in the global scope
    // What the next step does with a place.
    PLACE_FOR_ELEMENT = 1 << 10,
    PLACE_FOR_PROPERTY = 1 << 11,
    PLACE_FOR_REFERENCE = 1 << 12,
    PLACE_FOR_INCREMENT = 1 << 13,
};

enum {
    CALL_KEEPS_REFERENCE = 1 << 0,
    CALL_DISCARDS = 1 << 1,
    CALL_CONSTRUCTS = 1 << 2,
    CALL_AS_CALLBACK = 1 << 3,  // a value for a by-reference parameter is only warned about
};
// What op_require asks of its operand. All but the last are the limits of constant expressions.
typedef enum Requirement {
    REQUIRE_ENUM_IF_OBJECT,
    REQUIRE_NO_OBJECT,
    REQUIRE_ARRAY,
    REQUIRE_REAL_CALLEE,
    REQUIRE_SCOPE,
    REQUIRE_WRITABLE,  // never met: a temporary has turned out to be passed by reference
} Requirement;
typedef enum ReferenceUse {
    REFERENCE_ASSIGNED,
    REFERENCE_RETURNED,
    REFERENCE_YIELDED,
    REFERENCE_DESTRUCTURED,
    REFERENCE_ITERATED
} ReferenceUse;
enum { SWITCH_WRONG_TYPE, SWITCH_NO_MATCH, SWITCH_FIRST_CASE };

// Shared by the operations.

// A warning that ends in a name, which may hold NUL bytes.
COLD void warn_about_name(const char *before, const String *name);
COLD Value read_undefined(const Value *variable);

// PHP warns of the variable in `$a[$k] = $undefined` only as it writes, and writes even if the handler throws. So such
// a copy is undefined too, and points to its variable. This warns, and puts what there is to write in its place.
COLD void read_assigned(Value *copy);
// The null for an undefined variable stays undefined as the argument of an operator, so that builtin_bind() can tell.
// If its warning throws, count() and get_class() still refuse it, on top.
Value read_argument(const Value *variable);

INLINE Value operand_read(const Value *operand) {
    Value value = {.bits = operand->bits, .tag = operand->tag};
    if (UNLIKELY(value.tag == TAG_REFERENCE)) return value.reference->value;
    return LIKELY(value.tag) ? value : read_undefined(operand);
}

INLINE Value *operand_place(Value *operand) { return operand->tag == TAG_INDIRECT ? operand->indirect : operand; }
INLINE Class *frame_scope(void) { return request.frame->function->scope; }
// NULL after throwing.
Class *operand_class(const Value *operand);
// Applies an Arithmetic to a variable, element or property. `property` gives its type, and may be NULL.
void update_place(Value *result, Value *place, const Property *property, const Value *right, size_t detail);
// Releases a temporary that holds something counted.
void op_release(Value *temporary);
// Ends the use of a temporary that was a container, keeping the place found in it valid.
void op_release_container(Value *container, Value *place);
// Borrowed. The site may be NULL.
Reference *global_reference(String *name, Site *site);
// Joins strings and ints, all borrowed.
String *strings_join(const Value *parts, size_t count);
String *strings_join_onto(OWNED String *string, const Value *parts, size_t count);

// Values.
void op_copy(Value *result, const Value *source);
void op_copy_quietly(Value *result, const Value *source);
void op_arithmetic(Value *result, const Value *left, const Value *right, size_t operation);
void op_spaceship(Value *result, const Value *left, const Value *right);
void op_cast(Value *result, const Value *source, size_t tag);
void op_to_text(Value *result, const Value *source);
void op_join(Value *result, Value *parts, size_t count);
bool op_is_truthy(const Value *value);
bool op_is_set(const Value *value);
bool op_identical(const Value *left, const Value *right);
bool op_equal(const Value *left, const Value *right);
bool op_less(const Value *left, const Value *right);
bool op_less_or_equal(const Value *left, const Value *right);
size_t op_switch(const Value *subject, const Value *table);
// `variable` is one more than the slot that the subject was copied from, or zero.
void op_unmatched(const Value *subject, size_t variable);
void op_echo(const Value *value);

// Variables.
void op_assign(Value *result, Value *place, Value *value);
void op_update(Value *result, Value *place, const Value *right, size_t detail);
void op_make_reference(Value *result, Value *place);
void op_force_reference(Value *result, Value *value, size_t use);
void op_bind(Value *result, Value *place, Value *reference);
void op_unset(Value *variable);
void op_bind_global(Value *place, const Value *name, Site *site);
bool op_static_is_set(size_t index);
void op_bind_static(Value *variable, Value *initial, size_t index);
void op_bind_capture(Value *variable, size_t index);
void op_this(Value *result, size_t fetch);
void op_read_named(Value *result, const Value *name, size_t detail);
void op_place_named(Value *result, const Value *name, size_t detail);
void op_unset_named(const Value *name, size_t detail);
void op_globals(Value *result);

// Arrays and elements.
void op_array(Value *result, Value *values, size_t count, const Value *shape);
void op_array_add(Value *array, const Value *key, Value *value);
void op_array_spread(Value *array, const Value *source);
void op_read_element(Value *result, const Value *container, const Value *key, size_t detail);
void op_read_appended(Value *result, const Value *container);
void op_place_element(Value *result, Value *container, const Value *key, size_t detail);
void op_assign_element(Value *result, Value *container, const Value *key, Value *value);
void op_update_element(Value *result, Value *container, const Value *key, const Value *right, size_t detail);
bool op_has_element(const Value *container, const Value *key, size_t presence);
void op_unset_element(Value *container, const Value *key);

// foreach. A loop is two slots: an array and a position, or an Iterator and one of these. In place of the last, it may
// have the address of the current value, which the key follows. That holds only until PHP code next runs.
enum { LOOP_IS_NEW, LOOP_HAS_STEPPED };
void op_iterate(Value *loop, Value *subject, size_t by_reference);
bool op_iterate_next(Value *loop);
void op_iterate_value(Value *result, Value *loop);
void op_iterate_key(Value *result, Value *loop);

// Properties. A site holds a class as `key`, its Property as `target` and that property's slot as `detail`.
void op_read_property(Value *result, const Value *object, const Value *name, size_t fetch, Site *site);
void op_place_property(Value *result, Value *object, const Value *name, size_t detail, Site *site);
void op_assign_property(Value *result, Value *object, const Value *name, Value *value, Site *site);
void op_update_property(Value *result, Value *object, const Value *name, const Value *right, size_t detail, Site *site);
void op_bind_property(Value *result, Value *object, const Value *name, Value *reference);
bool op_has_property(const Value *object, const Value *name, size_t presence, Site *site);
void op_unset_property(Value *object, const Value *name);

// Classes and constants. A site holds the class as `key` and the Value as `target`; `detail` is a static's Property.
void op_find_class(Value *result, const Value *source);
void op_class_name(Value *result, const Value *class);
void op_class_of(Value *result, const Value *object);
bool op_instanceof(const Value *value, const Value *class, Site *site);
bool op_instanceof_dynamic(const Value *value, const Value *class);
void op_constant(Value *result, const Value *name, const Value *fallback, Site *site);
void op_class_constant(Value *result, const Value *class, const Value *name, Site *site);
void op_read_static(Value *result, const Value *class, const Value *name, size_t fetch, Site *site);
void op_place_static(Value *result, const Value *class, const Value *name, size_t detail, Site *site);
void op_assign_static(Value *result, const Value *class, const Value *name, Value *value, Site *site);
void op_update_static(Value *result, const Value *class, const Value *name, const Value *right, size_t detail,
                      Site *site);
void op_bind_static_property(Value *result, const Value *class, const Value *name, Value *reference);
void op_unset_static(const Value *class, const Value *name);
void op_clone(Value *result, const Value *object);

// Calls. A site holds the class as `key` and the Function as `target`. `which` is a position or a name.
void op_begin_function(Value *callee, const Value *name, const Value *fallback, Site *site);
void op_begin_method(Value *callee, const Value *object, const Value *name, Site *site);
void op_begin_static(Value *callee, const Value *class, const Value *name, Site *site);
void op_begin_dynamic(Value *callee, const Value *value);
void op_begin_callback(Value *callee, const Value *value, size_t takes_array);
void op_begin_parent_hook(Value *callee, const Value *name, size_t kind);
void op_begin_new(Value *callee, const Value *class, Site *site);
bool op_wants_reference(Value *callee, const Value *which);
void op_send_variable(Value *result, Value *callee, Value *variable, const Value *which);
void op_send_result(Value *result, Value *callee, Value *value, const Value *which);
void op_name_argument(Value *result, Value *callee, Value *value, const Value *name, size_t positional_count);
void op_add_argument(Value *callee, const Value *name, Value *value);
void op_spread_arguments(Value *callee, Value *source);
void op_send_array(Value *callee, const Value *source);
void op_call(Value *result, Value *callee, size_t count, size_t flags);
// `names` lists those of the last arguments.
void op_call_with_names(Value *result, Value *callee, size_t count, const Value *names, size_t flags);
void op_call_with_array(Value *result, Value *callee, size_t count, size_t flags);
void op_callable(Value *result, Value *callee, size_t count);
void op_closure(Value *result, Value *captures, size_t count, Code *code);

// Control. The two that yield return whether the frame is to be suspended.
void op_check_return(Value *value);
void op_missing_return(void);
void op_require(const Value *value, size_t requirement);
// `catch` never converts an exception to suit a typed reference.
void op_check_caught(const Value *variable, const Value *exception);
// Serves signals, time limits and the collector, as the head of a loop does.
void op_poll(void);
void op_throw(Value *exception);
void op_catch(Value *result);
void op_rethrow(Value *exception);
bool op_yield(Value *result, Value *value, Value *key);
bool op_yield_from(Value *result, Value *source);
void op_begin_silence(Value *result);
void op_end_silence(Value *saved);
bool op_assertions_are_on(void);
void op_tick(size_t interval);

// Declarations.
void op_include(Value *result, const Value *path, size_t inclusion);
void op_declare_function(Code *code);
void op_declare_class(Value *result, Class *storage);
void op_declare_constant(const Value *name, Value *value, Attributes *attributes);
