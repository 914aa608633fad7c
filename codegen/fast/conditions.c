// codegen/fast/conditions.c: truth, comparisons and `switch`.
#include "codegen/fast/state.h"
#include "rt/core/classes/link.h"
#include "rt/core/values/compare.h"
#include "rt/core/values/number.h"

static bool answer(Fast *fast, Ir condition) {
    set_result(fast, datum_of_truth(fast, condition));
    return true;
}

static Ir truth_of_payload(Fast *fast, const Datum *datum, uint32_t tags) {
    Module *module = fast->module;
    if (tags == TYPE_INT) return BUILD(module, IsNotNull, bits_of(fast, datum));
    if (tags == TYPE_ARRAY)
        return BUILD(module, IsNotNull, array_field(fast, pointer_of(fast, datum), offsetof(Array, count)));
    if (tags == TYPE_FLOAT)
        return BUILD(module, FCmp, LLVMRealUNE, payload_as(fast, datum, module->f64), LLVMConstNull(module->f64));
    if (tags == TYPE_OBJECT && datum->facts.class && datum->facts.class->handlers == &ordinary_handlers &&
        datum->facts.class->kind != KIND_INTERFACE)
        return truth(module, true);
    if (tags == TYPE_OBJECT) {
        Ir flags = ir_load(module, module->i32, class_of(fast, datum), offsetof(Class, flags), ALIAS_DESCRIPTION);
        Detour detour = detour_rarely_if(
            fast, BUILD(module, IsNull, BUILD(module, And, flags, int32(module, CLASS_PLAIN))), truth(module, true));
        return detour_end(fast, detour,
                          CALL_READER(fast, i1, payload_is_truthy, int64(module, TAG_OBJECT), bits_of(fast, datum)));
    }
    if (tags != TYPE_STRING)
        return CALL_READER(fast, i1, payload_is_truthy, BUILD(module, ZExt, tag_of(fast, datum), module->i64),
                           bits_of(fast, datum));
    Ir is_zero = COMPARE(module, EQ, first_byte(fast, datum), int64(module, '0'));
    return COMPARE(module, UGT, string_length_of(fast, datum), BUILD(module, ZExt, is_zero, module->i64));
}

Ir truth_of(Fast *fast, const Datum *datum) {
    Module *module = fast->module;
    uint32_t tags = datum->tags & ~(uint32_t)TAGS_VALUELESS;
    if (!tags) return has_tags(fast, datum, TYPE_TRUE);
    if (tags & TYPE_FLOAT) {
        Ir real = payload_as(fast, datum, module->f64), is_nan = BUILD(module, FCmp, LLVMRealUNO, real, real);
        guard_require(
            fast,
            BUILD(module, Not, BUILD(module, Select, has_tags(fast, datum, TYPE_FLOAT), is_nan, truth(module, false))));
    }
    if (tags == datum->tags) return truth_of_payload(fast, datum, tags);
    Detour detour = detour_if(fast, has_tags(fast, datum, tags), has_tags(fast, datum, TYPE_TRUE));
    return detour_end(fast, detour, truth_of_payload(fast, datum, tags));
}

static Datum *tested_operand(Fast *fast, size_t index) {
    Datum *value = operand_datum(fast, index);
    uint32_t expected = expected_tags(value);
    if (is_worth_guarding(expected & ~(uint32_t)TAGS_VALUELESS) &&
        !tags_within(value->tags, expected | TAGS_VALUELESS)) {
        guard_require(fast, has_tags(fast, value, expected | TAGS_VALUELESS));
        value->tags &= expected | TAGS_VALUELESS;
    }
    return value;
}

bool emit_is_truthy(Fast *fast) { return answer(fast, truth_of(fast, tested_operand(fast, 0))); }

bool emit_is_set(Fast *fast) {
    return answer(fast, has_tags(fast, operand_or_undefined(fast, 0), ~(uint32_t)(TAGS_UNDEFINED | TYPE_NULL)));
}

// Identity.

static Ir are_same_strings(Fast *fast, const Datum *left, const Datum *right) {
    Module *module = fast->module;
    if (left->facts.byte && !right->facts.byte) return are_same_strings(fast, right, left);
    Ir length = string_length_of(fast, right);
    Ir is_as_long = COMPARE(module, EQ, string_length_of(fast, left), length);
    if (length == int64(module, 0) || is_as_long == truth(module, false)) return is_as_long;
    if (right->facts.byte)
        return BUILD(module, And, is_as_long, COMPARE(module, EQ, first_byte(fast, left), right->facts.byte));
    Detour detour = detour_if(fast, is_as_long, truth(module, false));
    Ir one = pointer_of(fast, left), other = pointer_of(fast, right);
    if (!right->facts.literal) return detour_end(fast, detour, CALL_READER(fast, i1, strings_identical, one, other));
    // LLVM turns a short comparison of known length into a few loads.
    Ir literal = constant_bytes(module, right->facts.literal->bytes, right->facts.literal->length);
    Ir difference = CALL_READER(fast, i32, memcmp, offset_by(module, one, offsetof(String, bytes)), literal, length);
    return detour_end(fast, detour, BUILD(module, IsNull, difference));
}

static Ir are_same_payloads(Fast *fast, const Datum *left, const Datum *right, uint32_t tags) {
    Module *module = fast->module;
    if (tags == TYPE_STRING) return are_same_strings(fast, left, right);
    if (tags == TYPE_FLOAT)
        return BUILD(module, FCmp, LLVMRealOEQ, payload_as(fast, left, module->f64),
                     payload_as(fast, right, module->f64));
    if (!(tags & (TYPE_STRING | TYPE_FLOAT))) return COMPARE(module, EQ, bits_of(fast, left), bits_of(fast, right));
    return CALL_READER(fast, i1, payloads_identical, BUILD(module, ZExt, tag_of(fast, left), module->i64),
                       bits_of(fast, left), bits_of(fast, right));
}

static bool is_empty_array(Value value) { return value.tag == TAG_ARRAY && !array_count(value.array); }

static bool emit_is_empty_array(Fast *fast, const Datum *value) {
    Detour detour = detour_if(fast, has_tags(fast, value, TYPE_ARRAY), truth(fast->module, false));
    Ir count = array_field(fast, pointer_of(fast, value), offsetof(Array, count));
    return answer(fast, detour_end(fast, detour, BUILD(fast->module, IsNull, count)));
}

bool emit_identical(Fast *fast) {
    Module *module = fast->module;
    Datum *left = operand_datum(fast, 0), *right = operand_datum(fast, 1);
    for (size_t i = 0; i < 2; i++)
        if (is_empty_array(constant_operand(fast, i))) return emit_is_empty_array(fast, i ? left : right);
    if (!is_worth_guarding(left->tags & right->tags)) left = tested_operand(fast, 0), right = tested_operand(fast, 1);
    if (left->tags & right->tags & TYPE_ARRAY) {
        Ir are_arrays = BUILD(module, And, has_tags(fast, left, TYPE_ARRAY), has_tags(fast, right, TYPE_ARRAY));
        if (expected_tags(left) == TYPE_ARRAY && expected_tags(right) == TYPE_ARRAY) return false;
        guard_prefer(fast, BUILD(module, Not, are_arrays));
    }
    uint32_t common = left->tags & right->tags & ~(uint32_t)TYPE_ARRAY, tags = common & ~(uint32_t)TAGS_VALUELESS;
    if (!common) return answer(fast, truth(module, false));
    Ir have_same_tag = COMPARE(module, EQ, tag_of(fast, left), tag_of(fast, right));
    if (!tags) return answer(fast, have_same_tag);
    if (left->facts.literal) {
        Datum *literal = left;
        left = right;
        right = literal;
    }
    Ir must_look = tags == common ? have_same_tag : BUILD(module, And, have_same_tag, has_tags(fast, left, tags));
    if (must_look == truth(module, true)) return answer(fast, are_same_payloads(fast, left, right, tags));
    Detour detour = detour_if(fast, must_look, have_same_tag);
    return answer(fast, detour_end(fast, detour, are_same_payloads(fast, left, right, tags)));
}

// Order.

static Ir compare_ints(Fast *fast, Ir left, Ir right) {
    Module *module = fast->module;
    switch (fast->now.op->code) {
    case OP_EQUAL: return COMPARE(module, EQ, left, right);
    case OP_LESS: return COMPARE(module, SLT, left, right);
    case OP_LESS_OR_EQUAL: return COMPARE(module, SLE, left, right);
    default:
        return BUILD(module, Sub, BUILD(module, ZExt, COMPARE(module, SGT, left, right), module->i64),
                     BUILD(module, ZExt, COMPARE(module, SLT, left, right), module->i64));
    }
}

static Ir compare_floats(Fast *fast, Ir left, Ir right) {
    Module *module = fast->module;
    switch (fast->now.op->code) {
    case OP_EQUAL: return BUILD(module, FCmp, LLVMRealOEQ, left, right);
    case OP_LESS: return BUILD(module, FCmp, LLVMRealOLT, left, right);
    case OP_LESS_OR_EQUAL: return BUILD(module, FCmp, LLVMRealOLE, left, right);
    default:
        return BUILD(module, Sub, BUILD(module, ZExt, BUILD(module, FCmp, LLVMRealUGT, left, right), module->i64),
                     BUILD(module, ZExt, BUILD(module, FCmp, LLVMRealOLT, left, right), module->i64));
    }
}

static Ir compare_numbers(Fast *fast, const Datum *left, const Datum *right) {
    Module *module = fast->module;
    if (!(left->tags & right->tags & TYPE_INT)) return compare_floats(fast, real_of(fast, left), real_of(fast, right));
    Ir as_ints = compare_ints(fast, bits_of(fast, left), bits_of(fast, right));
    if ((left->tags | right->tags) == TYPE_INT) return as_ints;
    Detour detour = detour_if(
        fast, BUILD(module, Or, has_tags(fast, left, TYPE_FLOAT), has_tags(fast, right, TYPE_FLOAT)), as_ints);
    return detour_end(fast, detour, compare_floats(fast, real_of(fast, left), real_of(fast, right)));
}

static bool is_word(const Datum *string) {
    const String *literal = string->facts.literal;
    NumericPrefix parsed = literal ? parse_numeric_prefix(literal->bytes, literal->length) : (NumericPrefix){0};
    return literal && !(parsed.number.tag && parsed.is_whole);
}

static Ir compare_strings(Fast *fast, const Datum *left, const Datum *right) {
    Ir one = pointer_of(fast, left), other = pointer_of(fast, right);
    // Digits are in the same order as numbers and as bytes.
    if (left->facts.byte && right->facts.byte) return compare_ints(fast, left->facts.byte, right->facts.byte);
    if (fast->now.op->code != OP_EQUAL)
        return compare_ints(fast, CALL_READER(fast, i64, strings_order, one, other), int64(fast->module, 0));
    if (is_word(left) || is_word(right))
        return is_word(right) ? are_same_strings(fast, left, right) : are_same_strings(fast, right, left);
    return CALL_READER(fast, i1, strings_equal_loosely, one, other);
}

bool emit_comparison(Fast *fast) {
    Datum *left = operand_datum(fast, 0), *right = operand_datum(fast, 1);
    uint32_t one = expected_tags(left), other = expected_tags(right);
    bool are_numbers = (one & TYPE_NUMBER) && (other & TYPE_NUMBER);
    if (!are_numbers && !(one & other & TYPE_STRING)) return false;
    if (!datum_narrow(fast, left, are_numbers ? TYPE_NUMBER : TYPE_STRING) ||
        !datum_narrow(fast, right, are_numbers ? TYPE_NUMBER : TYPE_STRING))
        return false;
    note_comparison(fast, left, right);
    Ir outcome = (are_numbers ? compare_numbers : compare_strings)(fast, left, right);
    if (fast->now.op->code != OP_SPACESHIP) return answer(fast, outcome);
    set_result(fast, datum_of(fast, TAG_INT, outcome));
    return true;
}

// switch.

static Ir choose_by_int(Fast *fast, Ir subject, const Array *table) {
    Module *module = fast->module;
    Block from = block_current(module), chosen = block_new(module);
    Ir choice = LLVMBuildSwitch(module->builder, subject, chosen, array_count(table));
    LLVMPositionBuilderAtEnd(module->builder, chosen);
    Ir index = BUILD(module, Phi, module->i64);
    LLVMAddIncoming(index, (Ir[]){int64(module, SWITCH_NO_MATCH)}, &from, 1);
    ARRAY_FOR_EACH(entry, table) {
        Block arm = block_new(module);
        LLVMAddCase(choice, int64(module, (uint64_t)entry.key.index), arm);
        LLVMPositionBuilderAtEnd(module->builder, arm);
        ir_jump(module, chosen);
        LLVMAddIncoming(index, (Ir[]){int64(module, entry.value.bits)}, &arm, 1);
    }
    LLVMPositionBuilderAtEnd(module->builder, chosen);
    return index;
}

static Ir choose_by_name(Fast *fast, Ir subject, Value table) {
    Module *module = fast->module;
    Ir found = CALL_READER(fast, pointer, array_look_up_name, address_of_counted(module, table), subject);
    Datum index = datum_load(fast, found, ALIAS_ELEMENT, TYPE_INT | TAGS_UNDEFINED, 0);
    return BUILD(module, Select, has_tags(fast, &index, TYPE_INT), index.payload, int64(module, SWITCH_NO_MATCH));
}

bool emit_switch(Fast *fast) {
    Value table = constant_operand(fast, 1);
    bool has_names = array_key_at(table.array, array_seek(table.array, 0)).string;
    Datum *subject = operand_datum(fast, 0);
    if (!datum_narrow(fast, subject, has_names ? TYPE_STRING : TYPE_INT)) return false;
    Ir index = has_names ? choose_by_name(fast, pointer_of(fast, subject), table)
                         : choose_by_int(fast, bits_of(fast, subject), table.array);
    set_result(fast, datum_of(fast, TAG_INT, index));
    return true;
}
