// codegen/fast/strings.c: joining strings, and changing them in place.
#include "codegen/fast/state.h"
#include "sema/ir/constants.h"

bool emit_to_text(Fast *fast) {
    Datum *value = operand_datum(fast, 0);
    if (!datum_narrow(fast, value, TYPE_STRING | TYPE_INT)) return false;
    set_result(fast, datum_take(fast, value));
    return true;
}

// The variable that the next operation, of this kind, writes the result to, if it is surely a string in registers.
static Datum *next_target(Fast *fast, OpCode code) {
    const Op *op = fast->now.op, *next = op + 1;
    Operand target = next->operands[0], value = next->operands[1];
    if (next->code != code || target.kind != OPERAND_VARIABLE || !value.is_consumed ||
        value.index != op->result.index || (code == OP_UPDATE && next->detail != ARITHMETIC_CONCAT))
        return NULL;
    return fast->state.slots[target.index].tags == TYPE_STRING ? slot_at(fast, target.index) : NULL;
}

// The parts are laid out in their slots without being counted.
static Datum join_onto(Fast *fast, const Datum *start, uint32_t skipped) {
    Module *module = fast->module;
    Operand range = fast->now.op->operands[0];
    for (uint32_t i = skipped; i < range.count; i++) {
        slot_store(fast, range.index + i);
        fast->state.slots[range.index + i].tags &= TYPE_STRING | TYPE_INT;
    }
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Ir parts = slot_address(module, &fast->view, range.index + skipped), count = int64(module, range.count - skipped);
    return datum_of(fast, TAG_STRING,
                    start ? CALL_WRITER(fast, pointer, strings_join_onto, pointer_of(fast, start), parts, count)
                          : CALL_WRITER(fast, pointer, strings_join, parts, count));
}

// `$text .= "$a$b"` and `$text = "$text$a"` both grow the variable's string where it is.
bool emit_join(Fast *fast) {
    Datum *first = slot_at(fast, fast->now.op->operands[0].index);
    Datum *extended = next_target(fast, OP_UPDATE), *replaced = next_target(fast, OP_ASSIGN);
    uint32_t lender = LENDER_FIRST_VARIABLE + fast->now.op[1].operands[0].index;
    if (extended) {
        own_loans(fast, lender);
        variable_set(fast, extended, join_onto(fast, extended, 0));
        set_result(fast, datum_of_constant(fast, value_string(literal_intern(text_of("")))));
        return true;
    }
    if (replaced && first->tags == TYPE_STRING && first->lender == lender) {
        first->lender = LENDER_NONE;
        own_loans(fast, lender);
        variable_set(fast, replaced, datum_of(fast, TAG_NULL, NULL));
    }
    bool is_own = first->tags == TYPE_STRING && !first->lender;
    set_result(fast, join_onto(fast, is_own ? (Datum[]){datum_take(fast, first)} : NULL, is_own));
    return true;
}

// `$text[$offset] = $byte`, within a string that is not shared.
bool assign_byte(Fast *fast, Datum *value) {
    Module *module = fast->module;
    Datum *key = fast->now.op->operands[1].kind && !fast->now.op->result.kind ? operand_datum(fast, 1) : NULL;
    Place place;
    if (!key || !datum_narrow(fast, key, TYPE_INT) || !datum_narrow(fast, value, TYPE_STRING) ||
        !place_of_operand(fast, 0, &place))
        return false;
    Datum *text = place_content(&place);
    if (!datum_narrow(fast, text, TYPE_STRING)) return false;
    Ir string = pointer_of(fast, text), offset = bits_of(fast, key);
    Ir is_unshared = COMPARE(module, EQ, ir_load(module, module->i32, string, 0, ALIAS_COUNT), int32(module, 1));
    Ir is_within = COMPARE(module, ULT, offset, string_length_of(fast, text));
    Ir is_byte = COMPARE(module, EQ, string_length_of(fast, value), int64(module, 1));
    guard_prefer(fast, BUILD(module, And, is_unshared, BUILD(module, And, is_within, is_byte)));
    note_change(fast);
    ir_store(module, BUILD(module, Trunc, first_byte(fast, value), module->i8), element_at(module, string, offset, 1),
             offsetof(String, bytes), ALIAS_STRING);
    ir_store(module, int32(module, 0), string, offsetof(String, hash), ALIAS_STRING);
    ir_store(module, LLVMConstNull(module->i16), string, offsetof(Counted, flags), ALIAS_STRING);
    text->facts = (Facts){0};
    return true;
}
