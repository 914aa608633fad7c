// codegen/translate/strings.c: joining strings, and reading and changing their bytes.
#include "codegen/translate/operation.h"
#include "sema/ir/constants.h"

// Joining.

bool translate_to_text(Builder *builder) {
    Ssa *value = operand_value(builder, 0);
    return narrow(builder, &value, TYPE_STRING | TYPE_INT) && set_borrowed_result(builder, value);
}

// The variable that the next operation, of this kind, writes the result to, if it is surely a string in registers.
static Ssa **next_target(const Builder *builder, OpCode code) {
    const Op *op = builder->now.op, *next = op + 1;
    Operand target = next->operands[0], value = next->operands[1];
    if (next->code != code || target.kind != OPERAND_VARIABLE || !value.is_consumed ||
        value.index != op->result.index || (code == OP_UPDATE && next->detail != ARITHMETIC_CONCAT))
        return NULL;
    Ssa **variable = &builder->slots[target.index];
    return *variable && ssa_tags(*variable) == TYPE_STRING ? variable : NULL;
}

// NULL unless it is worth some code for each part.
static Ssa *join_inline(Builder *builder, Ssa *start, uint32_t skipped) {
    enum { MOST_PARTS = 12 };
    Operand range = builder->now.op->operands[0];
    Instructions parts = {0};
    if (!is_favoured(builder) || range.count > MOST_PARTS) return NULL;
    if (start) VECTOR_PUSH(&parts, start);
    for (uint32_t slot = range.index + skipped; slot < range.index + range.count; slot++)
        VECTOR_PUSH(&parts, refine_tags(builder, builder->slots[slot], TYPE_STRING | TYPE_INT, NULL));
    if (start) transfer(builder, start);
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_JOIN, .kind = start != NULL}, parts.items, parts.count);
}

// `start` is taken over, and may be NULL. For the runtime, the parts are laid out in their cells.
static Ssa *join_onto(Builder *builder, Ssa *start, uint32_t skipped) {
    Ssa *joined = join_inline(builder, start, skipped);
    if (joined) return joined;
    Operand range = builder->now.op->operands[0];
    for (uint32_t slot = range.index + skipped; slot < range.index + range.count; slot++)
        store_cell(builder, cell_of(builder, slot),
                   refine_tags(builder, builder->slots[slot], TYPE_STRING | TYPE_INT, NULL));
    Ssa *parts = cell_address(builder, cell_of(builder, range.index + skipped)),
        *count = integer(builder, range.count - skipped);
    return start ? PUT_HELPER(builder, strings_join_onto, transfer(builder, start), parts, count)
                 : PUT_HELPER(builder, strings_join, parts, count);
}

static bool is_held_only_by(const Builder *builder, Ssa *const *holder) {
    const Ssa *root = ssa_root(*holder);
    for (Ssa **slot = builder->slots; slot < receiver_slot(builder); slot++)
        if (slot != holder && *slot && ssa_root(*slot) == root) return false;
    return ssa_has(root, IS_OWNED) && root->opcode != SSA_PHI && root->opcode != SSA_ARGUMENT;
}

// `$text .= "$a$b"` and `$text = "$text$a"` both grow the variable's string where it is.
bool translate_join(Builder *builder) {
    Ssa **first = &builder->slots[builder->now.op->operands[0].index];
    Ssa **extended = next_target(builder, OP_UPDATE), **replaced = next_target(builder, OP_ASSIGN);
    if (extended) {
        *extended = join_onto(builder, *extended, 0);
        return set_borrowed_result(builder, constant(builder, value_string(literal_intern(text_of("")))));
    }
    bool is_replaced = replaced && ssa_root(*replaced) == ssa_root(*first) && ssa_is(*first, TYPE_STRING);
    if (is_replaced) {
        release(builder, *replaced);
        *replaced = constant(builder, VALUE_NULL);
    }
    if (!is_replaced && (!ssa_is(*first, TYPE_STRING) || !is_held_only_by(builder, first)))
        return set_result(builder, join_onto(builder, NULL, 0));
    Ssa *start = *first;
    *first = NULL;
    return set_result(builder, join_onto(builder, start, 1));
}

bool extend_string(Builder *builder, Place *place, Ssa *tail) {
    bool is_in_memory = place->variable == NO_INDEX;
    if (!narrow(builder, &place->held, TYPE_STRING) || !narrow(builder, &tail, TYPE_STRING | TYPE_INT)) return false;
    if (ssa_literal(tail) && !ssa_literal(tail)->length) return set_borrowed_result(builder, place->held);
    if (!tags_are_single(ssa_tags(tail))) tail = guard_tags(builder, tail, TYPE_STRING, guard_or_slow_path);
    if (is_in_memory) PUT(builder, ADOPT, place->held);
    transfer(builder, place->held);
    Ssa *extended = ssa_is(tail, TYPE_INT) ? PUT_HELPER(builder, string_extend_by_int, place->held, tail)
                                           : PUT_HELPER(builder, string_extend, place->held, tail);
    place_overwrite(builder, place, is_in_memory ? transfer(builder, extended) : extended);
    return set_borrowed_result(builder, extended);
}

// Bytes.

// NULL unless the key is an int. One that is negative counts from the end.
static Ssa *offset_in_string(Builder *builder, Ssa **string) {
    Ssa *key = operand_value(builder, 1);
    if (!narrow(builder, string, TYPE_STRING) || !narrow(builder, &key, TYPE_INT)) return NULL;
    return key->facts.high < 0 ? PUT(builder, ADD, key, PUT(builder, LENGTH, *string)) : key;
}

bool read_byte(Builder *builder, Ssa *string, bool is_quiet) {
    Ssa *offset = builder->now.op->detail & FETCH_FOR_LIST ? NULL : offset_in_string(builder, &string);
    if (!offset) return false;
    Ssa *is_within = PUT(builder, BELOW, offset, PUT(builder, LENGTH, string));
    (is_quiet ? guard_or_slow_path : guard)(builder, is_within);
    return set_borrowed_result(
        builder, PUT(builder, BYTE_STRING, PUT(builder, BYTE_AT, string, PUT(builder, DEPEND, offset, is_within))));
}

bool has_byte(Builder *builder, Ssa *string) {
    Ssa *offset = builder->now.op->detail == PRESENCE_NOT_NULL ? offset_in_string(builder, &string) : NULL;
    if (!offset) return false;
    if (constant_operand(builder, 1).tag != TAG_INT) guard(builder, PUT(builder, LESS, integer(builder, -1), offset));
    return set_result(builder, PUT(builder, BELOW, offset, PUT(builder, LENGTH, string)));
}

// `$text[$offset] = $byte`, within a string that is not shared.
bool assign_byte(Builder *builder, Ssa *value) {
    Ssa *offset = builder->now.op->operands[1].kind && !builder->now.op->result.kind ? operand_value(builder, 1) : NULL;
    Place place;
    if (!offset || !narrow(builder, &offset, TYPE_INT) || !narrow(builder, &value, TYPE_STRING) ||
        !place_of_first_operand(builder, &place) || !narrow(builder, &place.held, TYPE_STRING))
        return false;
    Ssa *string = place.held, *zero = integer(builder, 0);
    if (ssa_has(ssa_root(string), IS_LASTING)) return false;
    guard_or_slow_path(builder, is_unshared(builder, &place));
    guard_or_slow_path(builder, PUT(builder, BELOW, offset, PUT(builder, LENGTH, string)));
    guard_or_slow_path(builder, PUT(builder, EQUAL, PUT(builder, LENGTH, value), integer(builder, 1)));
    store_raw(builder, item_address(builder, string, offset, 1), offsetof(String, bytes), 1, MEMORY_STRING,
              PUT(builder, BYTE_AT, value, zero));
    store_raw(builder, string, FIELD_OF(String, hash), MEMORY_STRING, zero);
    store_raw(builder, string, FIELD_OF(Counted, flags), MEMORY_STRING, zero);
    return true;
}
