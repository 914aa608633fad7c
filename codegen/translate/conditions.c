// codegen/translate/conditions.c: truth, comparisons and `switch`.
#include "codegen/translate/operation.h"
#include "rt/core/classes/link.h"
#include "rt/core/ops/fast_support.h"
#include "rt/core/values/number.h"

static Ssa *one_if(Builder *builder, Ssa *condition) {
    return PUT(builder, SELECT, condition, integer(builder, 1), integer(builder, 0));
}

// Truth. A NaN warns.

static Ssa *truth_by_runtime(Builder *builder, Ssa *value) {
    Ssa *truth = PUT_HELPER(builder, payload_truth, PUT(builder, TAG_OF, value), PUT(builder, BITS_OF, value));
    if (ssa_may_be(value, TYPE_FLOAT)) guard(builder, differs(builder, truth, integer(builder, TRUTH_OF_NAN)));
    return differs(builder, truth, integer(builder, 0));
}

static bool is_always_true(const Ssa *object) {
    const Class *class = object->facts.class;
    return class && class_is_linked(class) && class->handlers == &ordinary_handlers && class->kind != KIND_INTERFACE;
}

static Ssa *truth_of_object(Builder *builder, Ssa *object) {
    Ssa *is_plain =
        has_flags(builder, PUT(builder, CLASS_OF, object), offsetof(Class, flags), CLASS_PLAIN, MEMORY_NONE);
    Fork fork = fork_if(builder, PUT(builder, NOT, is_plain), RARELY);
    return fork_end_or(builder, &fork, truth_by_runtime(builder, object), boolean(builder, true));
}

static Ssa *truth_of_payload(Builder *builder, Ssa *value) {
    Ssa *zero = integer(builder, 0);
    switch (ssa_tags(value)) {
    case TYPE_INT: return differs(builder, value, zero);
    case TYPE_ARRAY: return differs(builder, array_size(builder, value, offsetof(Array, count)), zero);
    case TYPE_OBJECT: return truth_of_object(builder, value);
    case TYPE_FLOAT:
        guard(builder, PUT(builder, FLOAT_EQUAL, value, value));
        return PUT(builder, NOT, PUT(builder, FLOAT_EQUAL, value, constant(builder, value_float(0))));
    case TYPE_STRING:
        return PUT(builder, BELOW,
                   one_if(builder, PUT(builder, EQUAL, PUT(builder, BYTE_AT, value, zero), integer(builder, '0'))),
                   PUT(builder, LENGTH, value));
    default: return truth_by_runtime(builder, value);
    }
}

Ssa *truth_of(Builder *builder, Ssa *value) {
    uint32_t tags = ssa_tags(value) & ~(uint32_t)TAGS_VALUELESS;
    if (!tags || (tags == TYPE_OBJECT && is_always_true(value))) return has_tags(builder, value, TYPE_TRUE | tags);
    Ssa *has_payload = has_tags(builder, value, tags);
    Fork fork = fork_if(builder, has_payload, EVEN);
    fork_else(builder, &fork,
              truth_of_payload(builder, cursor_refine(&builder->at, value, facts_of_tags(tags), has_payload)));
    return fork_end(builder, &fork, has_tags(builder, value, TYPE_TRUE));
}

static Ssa *with_expected_payload(Builder *builder, Ssa *value) {
    uint32_t expected = expected_tags(value);
    bool is_worth_it = tags_are_worth_guarding(expected & ~(uint32_t)TAGS_VALUELESS);
    return is_worth_it ? guard_tags(builder, value, expected | TAGS_VALUELESS, guard) : value;
}

bool translate_is_truthy(Builder *builder) {
    return set_result(builder, truth_of(builder, with_expected_payload(builder, operand_value(builder, 0))));
}

bool translate_is_set(Builder *builder) {
    return set_result(builder,
                      has_tags(builder, operand_or_undefined(builder, 0), ~(uint32_t)(TAGS_UNDEFINED | TYPE_NULL)));
}

// Identity.

static Ssa *are_same_payloads(Builder *builder, Ssa *left, Ssa *right, uint32_t tags, Ssa *are_alike) {
    if (tags == TYPE_STRING) return PUT(builder, SAME_STRINGS, left, right);
    if (tags == TYPE_FLOAT) return PUT(builder, FLOAT_EQUAL, left, right);
    Ssa *one = PUT(builder, BITS_OF, left), *other = PUT(builder, BITS_OF, right);
    return tags & (TYPE_STRING | TYPE_FLOAT)
               ? PUT_HELPER(builder, payloads_identical, PUT(builder, DEPEND, PUT(builder, TAG_OF, left), are_alike),
                            one, other)
               : PUT(builder, EQUAL, one, other);
}

static Ssa *have_same_tag(Builder *builder, Ssa *left, Ssa *right) {
    if (tags_are_single(ssa_tags(right))) return has_tags(builder, left, ssa_tags(right));
    if (tags_are_single(ssa_tags(left))) return has_tags(builder, right, ssa_tags(left));
    return PUT(builder, EQUAL, PUT(builder, TAG_OF, left), PUT(builder, TAG_OF, right));
}

// They are not both arrays.
static Ssa *are_identical(Builder *builder, Ssa *left, Ssa *right) {
    uint32_t common = ssa_tags(left) & ssa_tags(right) & ~(uint32_t)TYPE_ARRAY,
             tags = common & ~(uint32_t)TAGS_VALUELESS;
    if (!common) return boolean(builder, false);
    Ssa *are_alike = have_same_tag(builder, left, right);
    if (!tags) return are_alike;
    Ssa *must_look = tags == common ? are_alike : PUT(builder, AND, are_alike, has_tags(builder, left, tags));
    Fork fork = fork_if(builder, must_look, EVEN);
    left = cursor_refine(&builder->at, left, facts_of_tags(tags), must_look);
    right = cursor_refine(&builder->at, right, facts_of_tags(tags), must_look);
    return fork_end_or(builder, &fork, are_same_payloads(builder, left, right, tags, must_look),
                       tags == common ? boolean(builder, false) : are_alike);
}

static bool is_empty_array(const Ssa *value) {
    return value->opcode == SSA_CONSTANT && value->constant.tag == TAG_ARRAY && !array_count(value->constant.array);
}

static Ssa *has_no_elements(Builder *builder, Ssa *value) {
    Ssa *is_array = has_tags(builder, value, TYPE_ARRAY);
    Fork fork = fork_if(builder, is_array, EVEN);
    Ssa *count = array_size(builder, cursor_refine(&builder->at, value, facts_of_tags(TYPE_ARRAY), is_array),
                            offsetof(Array, count));
    return fork_end_or(builder, &fork, PUT(builder, EQUAL, count, integer(builder, 0)), boolean(builder, false));
}

bool translate_identical(Builder *builder) {
    Ssa *left = operand_value(builder, 0), *right = operand_value(builder, 1);
    if (is_empty_array(left) || is_empty_array(right))
        return set_result(builder, has_no_elements(builder, is_empty_array(left) ? right : left));
    if (!tags_are_worth_guarding(ssa_tags(left) & ssa_tags(right)))
        left = with_expected_payload(builder, left), right = with_expected_payload(builder, right);
    if (ssa_tags(left) & ssa_tags(right) & TYPE_ARRAY) {
        if (expected_tags(left) == TYPE_ARRAY && expected_tags(right) == TYPE_ARRAY) return false;
        guard_or_slow_path(
            builder, PUT(builder, NOT,
                         PUT(builder, AND, has_tags(builder, left, TYPE_ARRAY), has_tags(builder, right, TYPE_ARRAY))));
    }
    return set_result(builder, are_identical(builder, left, right));
}

// Order.

static Ssa *compare_ints(Builder *builder, Ssa *left, Ssa *right) {
    switch (builder->now.op->code) {
    case OP_EQUAL: return PUT(builder, EQUAL, left, right);
    case OP_LESS: return PUT(builder, LESS, left, right);
    case OP_LESS_OR_EQUAL: return PUT(builder, NOT, PUT(builder, LESS, right, left));
    default:
        return PUT(builder, SUBTRACT, one_if(builder, PUT(builder, LESS, right, left)),
                   one_if(builder, PUT(builder, LESS, left, right)));
    }
}

// A NaN is greater, whichever side it is on.
static Ssa *compare_floats(Builder *builder, Ssa *left, Ssa *right) {
    switch (builder->now.op->code) {
    case OP_EQUAL: return PUT(builder, FLOAT_EQUAL, left, right);
    case OP_LESS: return PUT(builder, FLOAT_LESS, left, right);
    case OP_LESS_OR_EQUAL: return PUT(builder, FLOAT_LESS_OR_EQUAL, left, right);
    default:
        return PUT(builder, SUBTRACT,
                   one_if(builder, PUT(builder, NOT, PUT(builder, FLOAT_LESS_OR_EQUAL, left, right))),
                   one_if(builder, PUT(builder, FLOAT_LESS, left, right)));
    }
}

static Ssa *compare_numbers(Builder *builder, Ssa *left, Ssa *right) {
    Fork fork = fork_if(builder,
                        PUT(builder, AND, has_tags(builder, left, TYPE_INT), has_tags(builder, right, TYPE_INT)), EVEN);
    fork_else(builder, &fork, compare_ints(builder, PUT(builder, BITS_OF, left), PUT(builder, BITS_OF, right)));
    return fork_end(builder, &fork,
                    compare_floats(builder, PUT(builder, TO_FLOAT, left), PUT(builder, TO_FLOAT, right)));
}

bool is_word(const Ssa *string) {
    const String *literal = ssa_literal(string);
    NumericPrefix parsed = literal ? parse_numeric_prefix(literal->bytes, literal->length) : (NumericPrefix){0};
    return literal && !(parsed.number.tag && parsed.is_whole);
}

static Ssa *compare_strings(Builder *builder, Ssa *left, Ssa *right) {
    Ssa *zero = integer(builder, 0);
    // Digits are in the same order as numbers and as bytes.
    if (ssa_is_int(PUT(builder, LENGTH, left), 1) && ssa_is_int(PUT(builder, LENGTH, right), 1))
        return compare_ints(builder, PUT(builder, BYTE_AT, left, zero), PUT(builder, BYTE_AT, right, zero));
    if (builder->now.op->code != OP_EQUAL)
        return compare_ints(builder, PUT_HELPER(builder, strings_order, left, right), zero);
    return is_word(left) || is_word(right) ? PUT(builder, SAME_STRINGS, left, right)
                                           : PUT_HELPER(builder, strings_equal_loosely, left, right);
}

static bool is_enum_case(const Ssa *value) {
    return ssa_tags(value) == TYPE_OBJECT && value->facts.class && value->facts.class->kind == KIND_ENUM;
}

static Ssa *equals_null(Builder *builder, Ssa *value) {
    Ssa *is_string = has_tags(builder, value, TYPE_STRING), *is_other = PUT(builder, NOT, is_string);
    Fork fork = fork_if(builder, is_string, EVEN);
    Ssa *length = PUT(builder, LENGTH, cursor_refine(&builder->at, value, facts_of_tags(TYPE_STRING), is_string));
    fork_else(builder, &fork, PUT(builder, EQUAL, length, integer(builder, 0)));
    value = cursor_refine(&builder->at, value, facts_of_tags(TYPE_MIXED & ~TYPE_STRING), is_other);
    return fork_end(builder, &fork, PUT(builder, NOT, truth_of(builder, value)));
}

// NULL unless `simple` is null, a bool or a case of an enum.
static Ssa *equals_simple(Builder *builder, Ssa *value, Ssa *simple) {
    if (is_enum_case(simple) && narrow(builder, &value, TYPE_OBJECT))
        return PUT(builder, EQUAL, guard_class(builder, value, simple->facts.class, RELATION_EXACT, guard_or_slow_path),
                   simple);
    if (!ssa_is(simple, TYPE_NULL) && !ssa_is(simple, TYPE_BOOL)) return NULL;
    value = with_expected_payload(builder, value);
    // A NaN does not warn here, and a builtin class may have its own idea.
    value = guard_tags(builder, value, TYPE_MIXED & ~(TYPE_FLOAT | (is_always_true(value) ? 0 : TYPE_OBJECT)),
                       guard_or_slow_path);
    if (ssa_is(simple, TYPE_NULL)) return equals_null(builder, value);
    Ssa *truth = truth_of(builder, value);
    return PUT(builder, SELECT, simple, truth, PUT(builder, NOT, truth));
}

bool translate_comparison(Builder *builder) {
    Ssa *left = operand_value(builder, 0), *right = operand_value(builder, 1);
    Ssa *answer = builder->now.op->code == OP_EQUAL ? equals_simple(builder, left, right) : NULL;
    if (!answer && builder->now.op->code == OP_EQUAL) answer = equals_simple(builder, right, left);
    if (answer) return set_result(builder, answer);
    uint32_t one = expected_tags(left), other = expected_tags(right);
    bool are_numbers = (one & TYPE_NUMBER) && (other & TYPE_NUMBER);
    uint32_t tags = are_numbers ? TYPE_NUMBER : TYPE_STRING;
    if (!(one & tags) || !(other & tags) || !narrow(builder, &left, tags) || !narrow(builder, &right, tags))
        return false;
    return set_result(builder, (are_numbers ? compare_numbers : compare_strings)(builder, left, right));
}

// switch.

static Ssa *choose_by_name(Builder *builder, Ssa *table, Ssa *name) {
    Ssa *element = PUT_HELPER(builder, array_look_up_name, table, name);
    Ssa *index = load_value(builder, element, 0, MEMORY_NONE, facts_of_tags(TYPE_INT | TAGS_UNDEFINED), 0),
        *is_found = has_tags(builder, index, TYPE_INT);
    return PUT(builder, SELECT, is_found, PUT(builder, BITS_OF, index), integer(builder, SWITCH_NO_MATCH));
}

bool translate_switch(Builder *builder) {
    Value table = constant_operand(builder, 1);
    bool has_names = array_key_at(table.array, array_seek(table.array, 0)).string;
    Ssa *subject = operand_value(builder, 0);
    if (!narrow(builder, &subject, has_names ? TYPE_STRING : TYPE_INT)) return false;
    if (has_names) return set_result(builder, choose_by_name(builder, constant(builder, table), subject));
    if (!builder->now.slow.count) return builder->now.answers_by_key = set_result(builder, subject);
    Ssa *index = find_element(builder, constant(builder, table), subject, EVEN).held;
    return set_result(builder, PUT(builder, SELECT, has_tags(builder, index, TYPE_INT), PUT(builder, BITS_OF, index),
                                   integer(builder, SWITCH_NO_MATCH)));
}

// Its message depends on what a variable's slot holds.
bool translate_unmatched(Builder *builder) {
    guard_exactly(builder, boolean(builder, false));
    return true;
}
