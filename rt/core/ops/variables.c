// rt/core/ops/variables.c: operations on variables and other places.
#include "core_stubs.h"
#include "rt/core/classes/property.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

// A place outside the frame may move while the handler runs, so it is held by a reference.
static COLD void assign_undefined(Value *result, Value *place, Value *value) {
    bool is_variable = place->tag != TAG_INDIRECT;
    Value held = is_variable ? VALUE_NULL : value_retain(value_reference(slot_make_reference(place->indirect)));
    read_assigned(value);
    op_assign(result, is_variable ? place : &held, value);
    value_release(held);
}

static APART void assign_slowly(Value *result, Value *place, Value *value) {
    if (UNLIKELY(!value->tag)) {
        assign_undefined(result, place, value);
        return;
    }
    place = operand_place(place);
    if (LIKELY(place->tag != TAG_REFERENCE)) {
        if (result) *result = value_retain(*value);
        value_replace(place, (Value){.bits = value->bits, .tag = value->tag});
        return;
    }
    Value reference = value_retain(*place);  // coercion may run PHP code that drops it
    if (!property_store(NULL, &reference, *value, result) && result) *result = VALUE_NULL;
    value_release(reference);
}

void op_assign(Value *result, Value *place, Value *value) {
    if (result || !quick_assign(place, value)) assign_slowly(result, place, value);
}

static const Property *property_refusing_floats(const Value *place, const Property *property) {
    if (place->tag != TAG_REFERENCE)
        return property && type_is_declared(&property->type) && !(property->type.mask & TYPE_FLOAT) ? property : NULL;
    const TypeSources *sources = place->reference->sources;
    for (uint32_t i = 0; sources && i < sources->count; i++)
        if (!(sources->properties[i]->type.mask & TYPE_FLOAT)) return sources->properties[i];
    return NULL;
}

static void check_step_past_limit(const Value *place, const Property *property, bool is_up) {
    property = property_refusing_floats(place, property);
    if (!property) return;
    String *type = type_to_string(&property->type, NULL);
    throw_error(CLASS(TypeError), "Cannot %s %sproperty %s::$%s of type %s past its %s value",
                is_up ? "increment" : "decrement", place->tag == TAG_REFERENCE ? "a reference held by " : "",
                property->owner->name->bytes, property->name->bytes, type->bytes, is_up ? "maximal" : "minimal");
    string_release(type);
}

// The suffix is a string or an int.
INLINE String *appended(OWNED String *string, const Value *suffix) {
    if (suffix->tag == TAG_INT) return strings_join_onto(string, suffix, 1);
    if (string->length) return string_append(string, suffix->string->bytes, suffix->string->length);
    string_release(string);
    return string_retain(suffix->string);
}

static bool update_in_place(Value *target, const Value *right, Arithmetic operation) {
    if (target->tag == TAG_INT && operation == ARITHMETIC_INCREMENT && target->integer < INT64_MAX)
        target->integer++;
    else if (target->tag == TAG_STRING && operation == ARITHMETIC_CONCAT &&
             (right->tag == TAG_STRING || right->tag == TAG_INT))
        target->string = appended(target->string, right);
    else if (target->tag == TAG_ARRAY && operation == ARITHMETIC_ADD && right->tag == TAG_ARRAY)
        target->array = array_union(target->array, right->array);
    else
        return false;
    return true;
}

// Converting the operand may run PHP code. If the place still holds its string then, that is taken out to be extended.
static Value extended_string(Value *place, Value operand) {
    const Object *earlier = request.exception;
    String *string = string_retain(slot_deref(place)->string);
    Value suffix = value_string(value_to_string(operand));
    Value *target = slot_deref(place);
    if (request.exception == earlier && target->tag == TAG_STRING && target->string == string)
        value_replace(target, value_string(string_empty()));
    string = appended(string, &suffix);
    value_release(suffix);
    return value_string(string);
}

void update_place(Value *result, Value *place, const Property *property, const Value *right, size_t detail) {
    Arithmetic operation = detail & DETAIL_KIND;
    Value operand = right ? operand_read(right) : VALUE_NULL;
    if (result) *result = detail & UPDATE_GIVES_OLD ? value_copy(*place) : VALUE_NULL;
    Value *copy = detail & UPDATE_GIVES_OLD ? NULL : result;
    if (update_in_place(slot_deref(place), &operand, operation)) {
        if (copy) *copy = value_copy(*place);
        return;
    }
    Value pinned = place->tag == TAG_REFERENCE ? value_retain(*place) : VALUE_NULL;
    if (pinned.tag == TAG_REFERENCE) place = &pinned;
    // As in PHP, what was thrown for an undefined variable stops the write only if the operation then fails, with null.
    const Object *earlier = request.exception;
    bool extends = operation == ARITHMETIC_CONCAT && slot_deref(place)->tag == TAG_STRING;
    Value updated = extends ? extended_string(place, operand) : arithmetic(operation, *place, operand);
    if (!right && updated.tag == TAG_FLOAT && value_deref(*place).tag == TAG_INT)
        check_step_past_limit(place, property, operation == ARITHMETIC_INCREMENT);
    if (request.exception != earlier || (earlier && updated.tag == TAG_NULL))
        value_release(updated);
    else
        property_store(place == &pinned ? NULL : property, place, updated, copy);
    value_release(pinned);
}

static APART void update_slowly(Value *result, Value *place, const Value *right, size_t detail) {
    Value operand = right ? value_retain(operand_read(right)) : VALUE_NULL;
    place = operand_place(place);
    if (UNLIKELY(!place->tag)) {
        read_undefined(place);
        if (!place->tag) *place = VALUE_NULL;
    }
    update_place(result, place, NULL, right ? &operand : NULL, detail);
    value_release(operand);
}

void op_update(Value *result, Value *place, const Value *right, size_t detail) {
    bool is_done =
        !result && (detail == ARITHMETIC_CONCAT ? quick_append_text(place, right)
                                                : quick_arithmetic(place, place, right, detail & DETAIL_KIND));
    if (!is_done) update_slowly(result, place, right, detail);
}

void op_make_reference(Value *result, Value *place) {
    *result = value_retain(value_reference(slot_make_reference(operand_place(place))));
}

void op_force_reference(Value *result, Value *value, size_t use) {
    static const char *const notices[] = {
        [REFERENCE_ASSIGNED] = "Only variables should be assigned by reference",
        [REFERENCE_RETURNED] = "Only variable references should be returned by reference",
        [REFERENCE_YIELDED] = "Only variable references should be yielded by reference",
        [REFERENCE_DESTRUCTURED] = "Attempting to set reference to non referenceable value",
        [REFERENCE_ITERATED] = NULL,
    };
    *result = *value;
    if (result->tag == TAG_REFERENCE) return;
    if (use != REFERENCE_ASSIGNED) slot_make_reference(result);  // a plain value makes the binding an assignment
    if (notices[use]) raise_notice("%s", notices[use]);
}

void op_bind(Value *result, Value *place, Value *reference) {
    bool is_overloaded =
        place >= request.frame->slots + frame_code(request.frame)->variable_count && place->tag != TAG_INDIRECT;
    if (is_overloaded) throw_error(CLASS(Error), "Cannot assign by reference to an array dimension of an object");
    if (reference->tag != TAG_REFERENCE) {
        op_assign(result, place, reference);
        return;
    }
    Value bound = *reference;
    value_replace(operand_place(place), value_retain(bound));  // the old value's destructor may change the result
    if (result) *result = value_copy(bound);
    value_release(bound);
}

void op_unset(Value *variable) { value_replace(variable, VALUE_UNDEFINED); }

void op_release(Value *temporary) { counted_release(temporary->counted); }

// Whether releasing the value frees the array or object in it. A string is a variable's name, and contains nothing.
static bool frees_container(Value value) {
    if (value.tag <= TAG_STRING || counted_holders(value.counted) > 1) return false;
    return value.tag != TAG_REFERENCE || frees_container(value.reference->value);
}

void op_release_container(Value *container, Value *place) {
    if (frees_container(*container) && place->tag == TAG_INDIRECT) *place = value_retain(*place->indirect);
    value_release(*container);
}

// The site remembers the name's position in the table.
Reference *global_reference(String *name, Site *site) {
    Array *globals = request.globals;
    uint32_t position = site && globals && site->detail < array_end(globals) ? site->detail : NO_POSITION;
    Value *entry = position == NO_POSITION ? NULL : array_slot_at(globals, position);
    const String *found = entry && entry->tag ? array_key_at(globals, position).string : NULL;
    if (!found || !string_equals(found, name)) {
        globals = global_variables();
        entry = array_place_name(globals, name);
        if (site) site_fill(site, NULL, NULL, array_position_of(globals, entry), true);
    }
    return slot_make_reference(operand_place(entry));
}

void op_bind_global(Value *place, const Value *name, Site *site) {
    Value reference = value_retain(value_reference(global_reference(name->string, site)));
    value_replace(operand_place(place), reference);
}

bool op_static_is_set(size_t index) { return function_statics(request.frame->function)[index].tag != TAG_UNDEFINED; }

void op_bind_static(Value *variable, Value *initial, size_t index) {
    Value *held = &function_statics(request.frame->function)[index];
    if (initial && !held->tag)
        *held = *initial;
    else if (initial)
        value_release(*initial);
    value_replace(variable, value_retain(value_reference(slot_make_reference(held))));
}

void op_bind_capture(Value *variable, size_t index) {
    Value *held = &request.frame->function->statics[index];
    if (frame_code(request.frame)->statics[index].is_by_reference) slot_make_reference(held);
    *variable = value_retain(*held);
}

void op_this(Value *result, size_t fetch) {
    *result = value_retain(value_object_or_null(receiver_object(request.frame->receiver)));
    if (result->tag == TAG_NULL && fetch != FETCH_QUIET)
        throw_error(CLASS(Error), "Using $this when not in object context");
}

static Array *variables_for(const String *name, size_t detail) {
    if (detail & FETCH_GLOBAL) superglobal_prepare(name);
    return detail & FETCH_GLOBAL ? global_variables() : frame_variables(request.frame);
}

static void warn_undefined(const String *name, size_t detail) {
    warn_about_name(detail & FETCH_GLOBAL ? "Undefined global variable $" : "Undefined variable $", name);
}

static bool names_this(const String *name, size_t detail) {
    return !(detail & FETCH_GLOBAL) && string_is(name, "this");
}

void op_read_named(Value *result, const Value *name, size_t detail) {
    String *text = value_to_string(operand_read(name));
    const Value *variable = variables_find(variables_for(text, detail), text);
    *result = variable ? value_copy(*variable) : VALUE_NULL;
    if (!variable && names_this(text, detail)) op_this(result, FETCH_QUIET);
    if (!variable && result->tag == TAG_NULL && (detail & DETAIL_KIND) == FETCH_READ && !has_thrown())
        warn_undefined(text, detail);
    string_release(text);
}

void op_place_named(Value *result, const Value *name, size_t detail) {
    String *text = value_to_string(operand_read(name));
    Fetch fetch = detail & DETAIL_KIND;
    bool is_missing = !variables_find(variables_for(text, detail), text);
    if (is_missing && names_this(text, detail) && fetch != FETCH_UNSET)
        throw_error(CLASS(Error), "Cannot re-assign $this");
    else if (is_missing && fetch == FETCH_UPDATE)
        warn_undefined(text, detail);
    *result = VALUE_NULL;
    if (!has_thrown() && !(is_missing && fetch == FETCH_UNSET)) {
        *result = value_indirect(variables_place(variables_for(text, detail), text));
        if (!result->indirect->tag) *result->indirect = VALUE_NULL;
    }
    string_release(text);
}

void op_unset_named(const Value *name, size_t detail) {
    String *text = value_to_string(operand_read(name));
    if (!has_thrown()) variables_unset(variables_for(text, detail), text);
    string_release(text);
}

void op_globals(Value *result) { *result = value_array(variables_snapshot(global_variables())); }
