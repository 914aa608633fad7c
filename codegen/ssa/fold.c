// codegen/ssa/fold.c: constant folding and algebra, one instruction at a time.
#include "codegen/ssa/graph.h"

static bool is_true(const Ssa *value) { return ssa_tags(value) == TYPE_TRUE; }
static bool is_false(const Ssa *value) { return ssa_tags(value) == TYPE_FALSE; }
static bool is_known_int(const Ssa *value) { return ssa_is_int(value, value->facts.low); }
static bool is_float_constant(const Ssa *value) { return value->opcode == SSA_CONSTANT && ssa_is(value, TYPE_FLOAT); }

static Ssa *truth_if(const Cursor *cursor, Ssa *instruction, bool is_surely_true, bool is_surely_false) {
    return is_surely_true || is_surely_false ? graph_bool(cursor->graph, is_surely_true) : instruction;
}

// Values.

// A refinement by a comparison may come to say more once the ranges of loops are known.
static Ssa *fold_refinement(Ssa *instruction, Ssa *value) {
    const Ssa *condition = instruction->operands.count > 1 ? ssa_operand(instruction, 1) : NULL;
    if (condition && condition->opcode == SSA_NOT) condition = ssa_operand(condition, 0);
    bool is_by_order = condition && condition->opcode == SSA_LESS && !is_known_int(value);
    return !is_by_order && facts_are_equal(instruction->facts, value->facts) ? value : instruction;
}

static Ssa *fold_has_tags(const Cursor *cursor, Ssa *instruction, Ssa *value) {
    uint32_t tags = (uint32_t)instruction->number;
    if (ssa_is(value, tags) || !ssa_may_be(value, tags)) return graph_bool(cursor->graph, ssa_may_be(value, tags));
    if (ssa_is(value, TYPE_BOOL)) return tags & TYPE_TRUE ? value : CURSOR_PUT(cursor, NOT, value);
    if (value->opcode != SSA_OR_NULL) return instruction;
    tags = tags & TYPE_NULL ? tags | TAGS_UNDEFINED : tags & ~(uint32_t)TAGS_UNDEFINED;
    return cursor_has_tags(cursor, ssa_operand(value, 0), tags);
}

static Ssa *fold_bits(const Cursor *cursor, Ssa *instruction, Ssa *value) {
    if (ssa_is(value, TYPE_INT)) return value;
    bool is_known = value->opcode == SSA_CONSTANT && !value_is_counted(value->constant);
    return is_known ? graph_int(cursor->graph, value->constant.integer) : instruction;
}

static Ssa *fold_select(Ssa *instruction, Ssa *condition, Ssa *if_true, Ssa *if_false) {
    if (is_true(condition) || if_true == if_false) return if_true;
    if (is_false(condition)) return if_false;
    return is_true(if_true) && is_false(if_false) ? condition : instruction;
}

// Conditions.

static Ssa *fold_logic(Ssa *instruction, Ssa *left, Ssa *right) {
    uint32_t neutral = instruction->opcode == SSA_AND ? TYPE_TRUE : TYPE_FALSE;
    if (ssa_tags(left) == neutral || ssa_tags(right) == (TYPE_BOOL ^ neutral)) return right;
    return ssa_tags(right) == neutral || ssa_tags(left) == (TYPE_BOOL ^ neutral) || left == right ? left : instruction;
}

static Ssa *fold_equal(const Cursor *cursor, Ssa *instruction, Ssa *left, Ssa *right) {
    bool is_same = ssa_root(left) == ssa_root(right);
    if (ssa_is(left, TYPE_INT) && ssa_is(right, TYPE_INT))
        return truth_if(cursor, instruction, is_same || (is_known_int(left) && ssa_is_int(right, left->facts.low)),
                        left->facts.high < right->facts.low || right->facts.high < left->facts.low);
    left = ssa_root(left), right = ssa_root(right);
    bool are_addresses = left->opcode == SSA_ADDRESS && right->opcode == SSA_ADDRESS;
    bool are_apart = are_addresses && (left->kind == ADDRESS_NULL || right->kind == ADDRESS_NULL ||
                                       (left->kind == right->kind && left->kind != ADDRESS_SYMBOL));
    return truth_if(cursor, instruction, is_same, are_apart);
}

static Ssa *fold_order(const Cursor *cursor, Ssa *instruction, Facts left, Facts right) {
    if (instruction->opcode == SSA_BELOW && (left.low < 0 || right.low < 0))
        return truth_if(cursor, instruction, right.high < 0 && left.low >= 0, left.high < 0 && right.low >= 0);
    return truth_if(cursor, instruction, left.high < right.low, left.low >= right.high);
}

static Ssa *fold_instance_test(const Cursor *cursor, Ssa *instruction, const Ssa *value) {
    const Class *class = instruction->subject;
    bool is_by_name = instruction->opcode == SSA_IS_INSTANCE_BY_NAME;
    if (!ssa_may_be(value, TYPE_OBJECT)) return graph_bool(cursor->graph, false);
    if (class && facts_imply_class(value->facts, class, is_by_name ? RELATION_INSTANCE : (Relation)instruction->kind))
        return cursor_has_tags(cursor, (Ssa *)value, TYPE_OBJECT);
    const Class *known = value->facts.relation == RELATION_EXACT ? value->facts.class : NULL;
    bool is_other = !is_by_name && known && class_is_linked(known) &&
                    (instruction->kind == RELATION_EXACT || !class_is_subtype(known, class));
    return truth_if(cursor, instruction, false, is_other);
}

// Numbers.

static bool is_commutative(Opcode opcode) {
    return opcode == SSA_ADD || opcode == SSA_MULTIPLY || opcode == SSA_CHECKED_ADD || opcode == SSA_CHECKED_MULTIPLY ||
           (opcode >= SSA_BIT_AND && opcode <= SSA_BIT_XOR);
}

static Ssa *fold_constant_ints(const Cursor *cursor, Ssa *instruction, int64_t left, int64_t right) {
    switch (instruction->opcode) {
    case SSA_BIT_AND: return graph_int(cursor->graph, left & right);
    case SSA_BIT_OR: return graph_int(cursor->graph, left | right);
    case SSA_BIT_XOR: return graph_int(cursor->graph, left ^ right);
    case SSA_REMAINDER: return right > 0 ? graph_int(cursor->graph, left % right) : instruction;
    default: return instruction;
    }
}

static Ssa *fold_ints(const Cursor *cursor, Ssa *instruction) {
    Ssa **operands = instruction->operands.items, *left = operands[0], *right = operands[1];
    if (is_known_int(left) && is_known_int(right))
        return fold_constant_ints(cursor, instruction, left->facts.low, right->facts.low);
    if (is_known_int(left) && is_commutative(instruction->opcode)) operands[0] = right, operands[1] = left;
    left = operands[0], right = operands[1];
    switch (instruction->opcode) {
    case SSA_MULTIPLY:
    case SSA_DIVIDE: return ssa_is_int(right, 1) ? left : instruction;
    case SSA_REMAINDER: return left->facts.low >= 0 && left->facts.high < right->facts.low ? left : instruction;
    case SSA_SUBTRACT:
        if (left->opcode == SSA_ADD && ssa_operand(left, 1) == right) return ssa_operand(left, 0);
        return ssa_is_int(right, 0) ? left : instruction;
    case SSA_BIT_AND: return ssa_is_int(right, -1) ? left : instruction;
    case SSA_MINIMUM:
    case SSA_MAXIMUM:
        if (left->facts.high > right->facts.low && right->facts.high > left->facts.low) return instruction;
        return (left->facts.high <= right->facts.low) == (instruction->opcode == SSA_MINIMUM) ? left : right;
    default: return ssa_is_int(right, 0) ? left : instruction;
    }
}

// It stays an instruction of its own for as long as it is checked, since OVERFLOWED asks it.
static Ssa *fold_checked(const Cursor *cursor, Ssa *instruction) {
    if (!ssa_cannot_overflow(instruction)) return instruction;
    instruction->opcode += SSA_ADD - SSA_CHECKED_ADD;
    instruction->traits |= NEVER_WRAPS;
    return ssa_fold(cursor, instruction);
}

static Ssa *fold_overflow(const Cursor *cursor, Ssa *instruction, const Ssa *checked) {
    return truth_if(cursor, instruction, false,
                    checked->opcode < SSA_CHECKED_ADD || checked->opcode > SSA_CHECKED_MULTIPLY);
}

static Ssa *fold_float_order(const Cursor *cursor, Ssa *instruction, const Ssa *left, const Ssa *right) {
    if (!is_float_constant(left) || !is_float_constant(right)) return instruction;
    double one = left->constant.real, other = right->constant.real;
    return graph_bool(cursor->graph, instruction->opcode == SSA_FLOAT_EQUAL  ? one == other
                                     : instruction->opcode == SSA_FLOAT_LESS ? one < other
                                                                             : one <= other);
}

static Ssa *fold_to_float(const Cursor *cursor, Ssa *instruction, Ssa *number) {
    if (is_known_int(number)) return graph_constant(cursor->graph, value_float((double)number->facts.low));
    return ssa_is(number, TYPE_FLOAT) ? number : instruction;
}

// Strings and memory.

// The int that is its only byte, or NULL.
static Ssa *only_byte(const Cursor *cursor, const Ssa *string) {
    const String *literal = ssa_literal(string);
    if (literal && literal->length == 1) return graph_int(cursor->graph, (unsigned char)literal->bytes[0]);
    return ssa_root(string)->opcode == SSA_BYTE_STRING ? ssa_operand(ssa_root(string), 0) : NULL;
}

static Ssa *fold_length(const Cursor *cursor, Ssa *instruction, const Ssa *string) {
    if (ssa_literal(string)) return graph_int(cursor->graph, (int64_t)ssa_literal(string)->length);
    return only_byte(cursor, string) ? graph_int(cursor->graph, 1) : instruction;
}

static Ssa *fold_byte_at(const Cursor *cursor, Ssa *instruction, const Ssa *string, const Ssa *offset) {
    const String *literal = ssa_literal(string);
    if (literal && is_known_int(offset) && (uint64_t)offset->facts.low <= literal->length)
        return graph_int(cursor->graph, (unsigned char)literal->bytes[offset->facts.low]);
    return ssa_is_int(offset, 0) && only_byte(cursor, string) ? only_byte(cursor, string) : instruction;
}

static Ssa *fold_same_strings(const Cursor *cursor, Ssa *instruction, Ssa *left, Ssa *right) {
    if (ssa_literal(left) && ssa_literal(right))
        return graph_bool(cursor->graph, string_equals(ssa_literal(left), ssa_literal(right)));
    if (ssa_literal(left) || (only_byte(cursor, left) && !ssa_literal(right))) {
        Ssa *plainer = left;
        left = instruction->operands.items[0] = right;
        right = instruction->operands.items[1] = plainer;
    }
    Ssa *byte = only_byte(cursor, right);
    if (!byte && !(ssa_literal(right) && !ssa_literal(right)->length)) return instruction;
    Ssa *is_as_long =
        CURSOR_PUT(cursor, EQUAL, CURSOR_PUT(cursor, LENGTH, left), graph_int(cursor->graph, byte != NULL));
    if (!byte) return is_as_long;
    Ssa *first = CURSOR_PUT(cursor, BYTE_AT, left, graph_int(cursor->graph, 0));
    return CURSOR_PUT(cursor, AND, is_as_long, CURSOR_PUT(cursor, EQUAL, first, byte));
}

static Ssa *fold_class_of(const Cursor *cursor, Ssa *instruction, Ssa *receiver) {
    if (ssa_is(receiver, TYPE_OBJECT) && receiver->facts.relation == RELATION_EXACT)
        return graph_address(cursor->graph, ADDRESS_CLASS, receiver->facts.class, 0);
    return ssa_address(receiver, ADDRESS_CLASS) || receiver->opcode == SSA_CLASS_OF ? receiver : instruction;
}

// Gives the access the simplest base, so that two ways to one place look the same.
static void fold_base(Ssa *access) {
    for (;;) {
        const Ssa *base = ssa_root(ssa_operand(access, 0));
        bool is_fixed_offset = base->opcode == SSA_OFFSET && ssa_operand(base, 1)->opcode == SSA_CONSTANT;
        if (!is_fixed_offset && (base->opcode != SSA_RETAG || !ssa_is(base, TAGS_INDIRECT))) return;
        if (is_fixed_offset)
            access->number += (int64_t)((uint64_t)ssa_operand(base, 1)->constant.integer * base->kind) + base->number;
        access->operands.items[0] = ssa_operand(base, 0);
    }
}

static Ssa *fold_offset(const Cursor *cursor, Ssa *instruction, Ssa *base, const Ssa *index) {
    if (!ssa_is_int(index, 0)) return instruction;
    if (base->opcode == SSA_ADDRESS)
        return graph_address(cursor->graph, base->kind, base->subject, base->number + instruction->number);
    return instruction;
}

static Ssa *fold_by_rule(const Cursor *cursor, Ssa *instruction, Ssa *first, Ssa *second) {
    switch (instruction->opcode) {
    case SSA_REFINE: return fold_refinement(instruction, first);
    case SSA_DEPEND: return is_true(second) ? first : instruction;
    case SSA_RETAG: return ssa_tags(first) == ssa_tags(instruction) ? first : instruction;
    case SSA_OR_NULL: return ssa_may_be(first, TAGS_UNDEFINED) ? instruction : first;
    case SSA_BITS_OF: return fold_bits(cursor, instruction, first);
    case SSA_SELECT: return fold_select(instruction, first, second, ssa_operand(instruction, 2));
    case SSA_HAS_TAGS: return fold_has_tags(cursor, instruction, first);
    case SSA_NOT:
        return first->opcode == SSA_NOT ? ssa_operand(first, 0)
                                        : truth_if(cursor, instruction, is_false(first), is_true(first));
    case SSA_AND:
    case SSA_OR: return fold_logic(instruction, first, second);
    case SSA_EQUAL: return fold_equal(cursor, instruction, first, second);
    case SSA_LESS:
    case SSA_BELOW: return fold_order(cursor, instruction, first->facts, second->facts);
    case SSA_IS_WITHIN:
        return truth_if(cursor, instruction,
                        first->facts.low >= instruction->number && first->facts.high <= instruction->constant.integer,
                        false);
    case SSA_ADD ... SSA_MULTIPLY:
    case SSA_DIVIDE ... SSA_MAXIMUM: return fold_ints(cursor, instruction);
    case SSA_OVERFLOWED: return fold_overflow(cursor, instruction, ssa_root(first));
    case SSA_FLOAT_EQUAL ... SSA_FLOAT_LESS_OR_EQUAL: return fold_float_order(cursor, instruction, first, second);
    case SSA_TO_FLOAT: return fold_to_float(cursor, instruction, first);
    case SSA_LENGTH: return fold_length(cursor, instruction, first);
    case SSA_BYTE_AT: return fold_byte_at(cursor, instruction, first, second);
    case SSA_SAME_STRINGS: return fold_same_strings(cursor, instruction, first, second);
    case SSA_CLASS_OF: return fold_class_of(cursor, instruction, first);
    case SSA_IS_INSTANCE:
    case SSA_IS_INSTANCE_BY_NAME: return fold_instance_test(cursor, instruction, first);
    case SSA_OFFSET: return fold_offset(cursor, instruction, first, second);
    case SSA_DEREFERENCE: return ssa_may_be(first, TAGS_REFERENCE) ? instruction : first;
    case SSA_LOAD:
    case SSA_LOAD_VALUE:
    case SSA_STORE:
    case SSA_STORE_VALUE: fold_base(instruction); return instruction;
    default: return instruction;
    }
}

// passes/counts.c learns from a refinement that a value which might have needed counting does not.
static Ssa *fold_by_facts(const Cursor *cursor, Ssa *instruction) {
    uint32_t tags = ssa_tags(instruction);
    if (ssa_has(instruction, HAS_EFFECT) || ssa_may_be(ssa_root(instruction), TAGS_COUNTED)) return instruction;
    if (is_known_int(instruction)) return graph_int(cursor->graph, instruction->facts.low);
    // What is undefined in memory may still have a payload, which tells why.
    bool is_valueless = tags_are_single(tags) && (tags & (TYPE_NULL | TYPE_BOOL));
    return is_valueless ? graph_constant(cursor->graph, (Value){.tag = (Tag)__builtin_ctz(tags)}) : instruction;
}

Ssa *ssa_fold(const Cursor *cursor, Ssa *instruction) {
    size_t count = ssa_input_count(instruction);
    if (instruction->opcode >= SSA_CHECKED_ADD && instruction->opcode <= SSA_CHECKED_MULTIPLY)
        return fold_checked(cursor, instruction);
    Ssa *folded = fold_by_facts(cursor, instruction);
    if (folded != instruction || !count || instruction->opcode == SSA_PHI) return folded;
    for (size_t i = 0; i < count; i++)
        if (!ssa_tags(ssa_operand(instruction, i))) return instruction;
    return fold_by_rule(cursor, instruction, ssa_operand(instruction, 0), ssa_operand(instruction, count > 1));
}
