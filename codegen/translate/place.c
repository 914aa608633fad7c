// codegen/translate/place.c: reading and writing variables, elements and properties, once they are found.
#include "codegen/translate/operation.h"

// Finding.

Place place_at(Builder *builder, Ssa *base, int64_t offset, Memory memory, Facts facts, uint32_t expected) {
    return (Place){NO_INDEX, base, offset, memory, load_value(builder, base, offset, memory, facts, expected), NULL};
}

Place place_of_indirect(Builder *builder, Ssa *indirect, uint32_t expected) {
    const Ssa *root = ssa_root(indirect);
    Memory memory = root->opcode == SSA_RETAG ? (Memory)root->number : MEMORY_VALUES;
    return place_at(builder, indirect, 0, memory, facts_of_tags(TAGS_VARIABLE), expected);
}

static bool expects_reference(const Ssa *held) { return !held->expected || (held->expected & TAGS_REFERENCE); }

static void follow_reference(Builder *builder, Place *place) {
    Ssa *holder = place->held;
    uint32_t tags = (ssa_tags(holder) & ~(uint32_t)TAGS_REFERENCE) | TYPE_MIXED, expected = holder->expected & tags;
    if (ssa_tags(holder) == TAGS_REFERENCE) {
        *place = place_at(builder, holder, offsetof(Reference, value), MEMORY_REFERENCE, facts_of_tags(tags), expected);
    } else {
        Ssa *target = PUT(builder, SELECT, has_tags(builder, holder, TAGS_REFERENCE),
                          offset_address(builder, holder, offsetof(Reference, value)),
                          offset_address(builder, place->base, place->offset));
        *place = place_at(builder, target, 0, place->memory | MEMORY_REFERENCE, facts_of_tags(tags), expected);
    }
    place->holder = holder;
}

void place_open(Builder *builder, Place *place) {
    if (!ssa_may_be(place->held, TAGS_REFERENCE)) return;
    if (ssa_tags(place->held) == TAGS_REFERENCE || (place->variable == NO_INDEX && expects_reference(place->held)))
        follow_reference(builder, place);
    else
        place->held = guard_tags(builder, place->held, TAGS_ALL & ~TAGS_REFERENCE, guard);
}

static Place place_of_variable(Builder *builder, uint32_t slot, uint32_t expected) {
    Ssa *value = builder->slots[slot];
    if (!value)
        return place_at(builder, cell_address(builder, cell_of(builder, slot)), 0, MEMORY_VARIABLE,
                        facts_of_tags(TAGS_VARIABLE), expected | TAGS_REFERENCE);
    if (value->block) value->expected = expected;
    return (Place){.variable = slot, .held = value};
}

// An indirect temporary comes from the operation just before, and the advice for that says whether it holds a
// reference.
bool place_of_first_operand(Builder *builder, Place *place) {
    const Current *now = &builder->now;
    Operand source = now->op->operands[0];
    uint32_t expected = now->advice->operands[0] ? now->advice->operands[0] : TYPE_MIXED;
    if (source.kind == OPERAND_VARIABLE) {
        *place = place_of_variable(builder, source.index, expected);
    } else {
        Ssa *indirect = builder->slots[source.index];
        if (!ssa_may_be(indirect, TAGS_INDIRECT)) return false;
        indirect = guard_tags(builder, indirect, TAGS_INDIRECT, guard_or_slow_path);
        bool may_be_reference =
            !op_has(&now->op[-1], GIVES_PLACE) || !now->advice[-1].held || (now->advice[-1].held & TAGS_REFERENCE);
        *place = place_of_indirect(builder, indirect, expected | (may_be_reference ? TAGS_REFERENCE : 0));
    }
    place_open(builder, place);
    return true;
}

bool place_give(Builder *builder, Place place) {
    Ssa model = {.opcode = SSA_RETAG, .bound = facts_of_tags(TAGS_INDIRECT), .number = place.memory};
    return set_result(builder,
                      cursor_put(&builder->at, model, SSA_LIST(offset_address(builder, place.base, place.offset))));
}

// Reading.

// Among floats, an int is as a rule only the 0 that a sum starts from, or a quotient that happened to be exact. Calling
// that rare lets a loop have a version for floats alone.
static Ssa *prefer_float(Builder *builder, Ssa *number) {
    if (ssa_tags(number) != TYPE_NUMBER || !is_in_loop(builder) || !is_favoured(builder)) return number;
    Ssa *is_float = has_tags(builder, number, TYPE_FLOAT);
    Fork fork = fork_if(builder, is_float, USUALLY);
    fork_else(builder, &fork, cursor_refine(&builder->at, number, facts_of_tags(TYPE_FLOAT), is_float));
    return fork_end(builder, &fork, number);
}

static Ssa *dereferenced(Builder *builder, Ssa *held) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_DEREFERENCE, .expected = held->expected}, SSA_LIST(held));
}

Ssa *place_read(Builder *builder, Place place, bool is_quiet) {
    Ssa *value = expects_reference(place.held) ? dereferenced(builder, place.held) : place.held;
    uint32_t expected = value->expected & ssa_tags(value) & TYPE_MIXED;
    uint32_t tags =
        (tags_are_worth_guarding(expected) ? expected : TYPE_MIXED) | (is_quiet ? TAGS_UNDEFINED | TYPE_NULL : 0);
    value = guard_tags(builder, value, tags, guard);
    return is_quiet ? PUT(builder, OR_NULL, value) : prefer_float(builder, value);
}

bool place_answer_presence(Builder *builder, Place place) {
    if (builder->now.op->detail == PRESENCE_TRUTHY)
        return set_result(builder, truth_of(builder, place_read(builder, place, true)));
    return set_result(builder,
                      has_tags(builder, dereferenced(builder, place.held), ~(uint32_t)(TAGS_UNDEFINED | TYPE_NULL)));
}

// Writing.

void place_overwrite(Builder *builder, Place *place, Ssa *value) {
    if (place->variable != NO_INDEX)
        builder->slots[place->variable] = value;
    else
        cursor_put(&builder->at, (Ssa){.opcode = SSA_STORE_VALUE, .writes = place->memory, .number = place->offset},
                   SSA_LIST(place->base, value, place->held));
    place->held = value;
}

// Typed properties that hold the reference may want the value converted, or refuse it.
static void guard_unconstrained(Builder *builder, const Place *place) {
    if (!place->holder) return;
    Ssa *is_reference = has_tags(builder, place->holder, TAGS_REFERENCE);
    Fork fork = fork_if(builder, is_reference, EVEN);
    Ssa *reference = cursor_refine(&builder->at, place->holder, facts_of_tags(TAGS_REFERENCE), is_reference);
    Ssa *sources = load_pointer(builder, reference, offsetof(Reference, sources), MEMORY_DESCRIPTION);
    (place->memory == MEMORY_REFERENCE ? guard : guard_or_slow_path)(
        builder, PUT(builder, EQUAL, sources, null_address(builder)));
    fork_end_or(builder, &fork, NULL, NULL);
}

bool place_assign(Builder *builder, Place *place, size_t operand, Ssa *value) {
    Ssa *old = place->held;
    bool is_in_memory = place->variable == NO_INDEX;
    if (!tags_are_single(ssa_tags(value) | ssa_tags(old)) || ssa_may_be(value, TYPE_OBJECT))
        guard_unconstrained(builder, place);
    consume(builder, operand);
    set_borrowed_result(builder, value);
    place_overwrite(builder, place, is_in_memory ? transfer(builder, value) : value);
    if (is_in_memory && ssa_may_be(old, TAGS_COUNTED)) PUT(builder, ADOPT, old);
    discard_later(builder, old, NO_CELL);
    return true;
}

bool place_update(Builder *builder, Place *place, size_t right, uint32_t allowed_tags) {
    const Current *now = &builder->now;
    Arithmetic operation = now->op->detail & DETAIL_KIND;
    bool gives_old = now->op->detail & UPDATE_GIVES_OLD;
    Ssa *value = now->op->operands[right].kind ? operand_value(builder, right) : NULL, *updated;
    if (place->held->block) place->held->expected &= TYPE_MIXED;
    if (operation == ARITHMETIC_CONCAT) return extend_string(builder, place, value);
    uint32_t expected = gives_old ? expected_tags(place->held) : now->advice->result;
    if (!narrow(builder, &place->held, TYPE_NUMBER)) return false;
    if (place->variable == NO_INDEX && (expected & TYPE_FLOAT)) place->held = prefer_float(builder, place->held);
    Ssa *old = place->held;
    if (!compute(builder, operation, old, value, expected & allowed_tags, &updated)) return false;
    updated = guard_tags(builder, updated, allowed_tags, guard);
    if (!tags_are_single(ssa_tags(updated) | ssa_tags(old))) guard_unconstrained(builder, place);
    place_overwrite(builder, place, updated);
    return set_borrowed_result(builder, gives_old ? old : updated);
}
