// rt/core/ops/values.c: operations on plain values.
#include "core_stubs.h"
#include "rt/core/calls/run.h"
#include "rt/core/calls/unwind.h"
#include "rt/core/ops/fast_support.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/core/values/compare.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/number.h"

void warn_about_name(const char *before, const String *name) {
    String *message = string_append(string_from_c(before), name->bytes, name->length);
    raise_message(LEVEL_WARNING, current_location(), message);
    string_release(message);
}

Value read_undefined(const Value *variable) {
    const Frame *frame = request.frame;
    if (variable >= frame->slots && variable < frame->slots + frame_code(frame)->variable_count && !has_thrown())
        warn_about_name("Undefined variable $", frame_code(frame)->variable_names[variable - frame->slots]);
    return VALUE_NULL;
}

bool value_has_presence(Value value, Presence presence) {
    return presence == PRESENCE_TRUTHY ? value_to_bool(value)
                                       : presence == PRESENCE_EXISTS || value_deref(value).tag > TAG_NULL;
}

void read_assigned(Value *copy) { *copy = value_retain(operand_read(copy->indirect)); }

static COLD void refuse_null(const Function *builtin) {
    String *subject = argument_description(builtin, 0),
           *wanted = type_to_string(&builtin->code->parameters[0].type, NULL);
    throw_error(CLASS(TypeError), "%s must be of type %s, null given", subject->bytes, wanted->bytes);
    string_release(subject);
    string_release(wanted);
}

Value read_argument(const Value *variable) {
    if (variable->tag || !(frame_marks(request.frame) & POINT_IS_OPERATOR)) return value_retain(operand_read(variable));
    read_undefined(variable);
    const Function *callee = frame_pending_callee(request.frame);
    const Code *code = callee->code;
    if (has_thrown() && (code->flags & CODE_TRACELESS) && type_is_declared(&code->parameters[0].type))
        refuse_null(callee);
    return VALUE_UNDEFINED;
}

static APART void copy_slowly(Value *result, const Value *source) {
    bool is_put_off = !source->tag && (frame_marks(request.frame) & POINT_IS_ASSIGNED);
    *result = is_put_off ? (Value){.indirect = (Value *)source} : read_argument(source);
}

void op_copy(Value *result, const Value *source) {
    if (!quick_copy(result, source)) copy_slowly(result, source);
}

void op_copy_quietly(Value *result, const Value *source) { *result = value_copy(*source); }

// Warning about one operand may run a handler that changes the other, so both are read again afterwards.
INLINE void read_both(const Value *left, const Value *right, Value *first, Value *second) {
    if (UNLIKELY(!left->tag)) read_undefined(left);
    *second = operand_read(right);
    *first = LIKELY(left->tag) ? operand_read(left) : VALUE_NULL;
}

static APART void compute_slowly(Value *result, const Value *left, const Value *right, size_t operation) {
    Value first, second;
    read_both(left, right, &first, &second);
    *result = arithmetic((Arithmetic)operation, first, second);
}

void op_arithmetic(Value *result, const Value *left, const Value *right, size_t operation) {
    if (!quick_arithmetic(result, left, right, operation)) compute_slowly(result, left, right, operation);
}

static APART int compare_slowly(const Value *left, const Value *right) {
    if (left->tag == TAG_FLOAT && right->tag == TAG_FLOAT)
        return left->real == right->real ? 0 : left->real < right->real ? -1 : 1;
    Value first, second;
    read_both(left, right, &first, &second);
    return values_compare(first, second);
}

INLINE int compare(const Value *left, const Value *right) {
    return are_ints(left, right) ? (left->integer > right->integer) - (left->integer < right->integer)
                                 : compare_slowly(left, right);
}

void op_spaceship(Value *result, const Value *left, const Value *right) { *result = value_int(compare(left, right)); }
bool op_less(const Value *left, const Value *right) { return compare(left, right) < 0; }
bool op_less_or_equal(const Value *left, const Value *right) { return compare(left, right) <= 0; }

bool op_equal(const Value *left, const Value *right) {
    if (left->tag == TAG_STRING && right->tag == TAG_STRING) return strings_equal_loosely(left->string, right->string);
    return compare(left, right) == 0;
}

static APART bool are_identical_slowly(const Value *left, const Value *right) {
    Value first, second;
    read_both(left, right, &first, &second);
    return values_identical(first, second);
}

bool op_identical(const Value *left, const Value *right) {
    bool truth;
    return quick_identical(left, right, &truth) ? truth : are_identical_slowly(left, right);
}

bool op_is_truthy(const Value *value) {
    bool truth;
    return quick_is_truthy(value, &truth) ? truth : value_to_bool(operand_read(value));
}

bool op_is_set(const Value *value) { return value_deref(*value).tag > TAG_NULL; }

void op_cast(Value *result, const Value *source, size_t tag) {
    Value value = value_retain(operand_read(source));
    switch (tag) {
    case TAG_INT: *result = value_int(value_to_int(value)); break;
    case TAG_FLOAT: *result = value_float(value_to_float(value)); break;
    case TAG_STRING: *result = value_string(value_to_string(value)); break;
    case TAG_ARRAY: *result = value_array(value_to_array(value)); break;
    default: *result = value_object(value_to_object(value)); break;
    }
    value_release(value);
}

void op_to_text(Value *result, const Value *source) {
    if (quick_to_text(result, source)) return;
    Value value = operand_read(source);
    *result = value.tag == TAG_INT ? value : value_string(value_to_string(value));
}

INLINE size_t text_length(Value part) {
    if (part.tag == TAG_STRING) return part.string->length;
    size_t length = part.integer < 0 ? 2 : 1;
    for (uint64_t rest = part.integer < 0 ? -part.bits : part.bits; rest >= 10; rest /= 10) length++;
    return length;
}

size_t payload_text_length(size_t tag, uint64_t bits) { return text_length((Value){.bits = bits, .tag = (Tag)tag}); }

void payload_write_text(char *target, size_t length, size_t tag, uint64_t bits) {
    if (tag == TAG_INT)
        int_to_text((int64_t)bits, target + length);
    else
        bytes_copy(target, ((const String *)bits)->bytes, length);
}

// Backwards, because that is the way in which digits are made.
INLINE void write_parts(char *end, const Value *parts, size_t count) {
    for (const Value *part = parts + count; part-- > parts;) {
        if (part->tag == TAG_INT)
            end = int_to_text(part->integer, end);
        else
            bytes_copy(end -= part->string->length, part->string->bytes, part->string->length);
    }
}

INLINE size_t total_length(const Value *parts, size_t count) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) length += text_length(parts[i]);
    return length;
}

String *strings_join(const Value *parts, size_t count) {
    String *joined = string_allocate(total_length(parts, count));
    write_parts(joined->bytes + joined->length, parts, count);
    return joined;
}

String *strings_join_onto(String *string, const Value *parts, size_t count) {
    string = string_resize(string, string->length + total_length(parts, count));
    write_parts(string->bytes + string->length, parts, count);
    return string;
}

void op_join(Value *result, Value *parts, size_t count) {
    bool appends = parts[0].tag == TAG_STRING && parts[0].counted->refs == 1;
    *result =
        value_string(appends ? strings_join_onto(parts[0].string, parts + 1, count - 1) : strings_join(parts, count));
    for (size_t i = appends; i < count; i++) value_release(parts[i]);
}

// The table's keys are all ints or all names, and its values count from SWITCH_FIRST_CASE.
size_t op_switch(const Value *subject, const Value *table) {
    Value value = value_deref(*subject);
    bool has_names = array_key_at(table->array, array_seek(table->array, 0)).string;
    if (value.tag != (has_names ? TAG_STRING : TAG_INT)) return SWITCH_WRONG_TYPE;
    const Value *found = array_find(table->array, has_names ? key_name(value.string) : key_int(value.integer));
    return found ? (size_t)found->integer : SWITCH_NO_MATCH;
}

void op_unmatched(const Value *subject, size_t variable) {
    Value value = subject->tag ? value_deref(*subject) : VALUE_NULL;
    bool is_reference = variable && request.frame->slots[variable - 1].tag == TAG_REFERENCE;  // PHP shows only its type
    bool is_hidden = is_reference || ini_bool(INI_ZEND_EXCEPTION_IGNORE_ARGS) ||
                     (value.tag == TAG_STRING && !ini_int(INI_ZEND_EXCEPTION_STRING_PARAM_MAX_LEN));
    bool is_shown = value.tag <= TAG_STRING || (value.tag == TAG_OBJECT && value.object->class->kind == KIND_ENUM);
    Buffer text = {0};
    if (is_shown && !is_hidden)
        buffer_add_brief_value(&text, value, (size_t)ini_int(INI_ZEND_EXCEPTION_STRING_PARAM_MAX_LEN));
    else
        buffer_add_format(&text, "of type %s", value_type_name(value));
    String *description = buffer_finish(&text);
    throw_error(CLASS(UnhandledMatchError), "Unhandled match case %s", description->bytes);
    string_release(description);
}

void op_echo(const Value *value) {
    String *text =
        LIKELY(value->tag == TAG_STRING) ? string_retain(value->string) : value_to_string(operand_read(value));
    if (text->length) output_string(text);
    string_release(text);
}
