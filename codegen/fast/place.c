// codegen/fast/place.c: reading and writing variables, elements and properties, once they are found.
#include "codegen/fast/state.h"

Place place_at(Fast *fast, Ir address, Alias alias, uint32_t tags, uint32_t expected) {
    return (Place){.address = address, .alias = alias, .held = datum_load(fast, address, alias, tags, expected)};
}

static bool expects_reference(const Datum *held) { return !held->expected || (held->expected & TAGS_REFERENCE); }

static bool result_is_computed_with(const Fast *fast) {
    const Op *op = fast->now.op, *user = op + 1;
    while (user < &VECTOR_LAST(&fast->routine->ops) && !op_consumes(user, op->result.index)) user++;
    return user->code == OP_ARITHMETIC && (fast->now.advice[user - op].result & TYPE_FLOAT);
}

// Among floats, an int is as a rule only the 0 that a sum starts from, or a quotient that happened to be exact.
static void hope_for_float(Fast *fast, Datum *value) {
    if (fast->setbacks && (value->expected & TYPE_MIXED) == TYPE_NUMBER &&
        guard_hope(fast, has_tags(fast, value, TYPE_FLOAT)))
        value->tags = value->expected = TYPE_FLOAT;
}

Datum place_read(Fast *fast, Place place, bool is_quiet) {
    Module *module = fast->module;
    Datum value = expects_reference(&place.held) ? datum_dereference(fast, place.held) : place.held;
    if (fast->setbacks && !is_quiet && result_is_computed_with(fast)) hope_for_float(fast, &value);
    uint32_t expected = value.expected & value.tags & TYPE_MIXED;
    uint32_t tags = (is_worth_guarding(expected) ? expected : TYPE_MIXED) | (is_quiet ? TAGS_UNDEFINED | TYPE_NULL : 0);
    guard_require(fast, has_tags(fast, &value, tags));
    if (is_quiet)
        value.tag = BUILD(module, Select, BUILD(module, IsNull, value.tag), int32(module, TAG_NULL), value.tag);
    value.tags = ((value.tags & tags) | (is_quiet || !(value.tags & tags) ? TYPE_NULL : 0)) & TYPE_MIXED;
    return value;
}

static void follow_reference(Fast *fast, Place *place) {
    Module *module = fast->module;
    Datum held = *place_content(place);
    Ir reference = pointer_of(fast, &held), address = offset_by(module, reference, offsetof(Reference, value));
    uint32_t tags = (held.tags & ~(uint32_t)TAGS_REFERENCE) | TYPE_MIXED;
    if (held.tags != TAGS_REFERENCE) {
        Ir is_reference = has_tags(fast, &held, TAGS_REFERENCE);
        address = BUILD(module, Select, is_reference, address, place->address);
        reference = BUILD(module, Select, is_reference, reference, null_pointer(module));
    }
    *place =
        place_at(fast, address, held.tags == TAGS_REFERENCE ? ALIAS_REFERENCE : ALIAS_ANY, tags, held.expected & tags);
    place->reference = reference;
}

void place_open(Fast *fast, Place *place) {
    Datum *held = place_content(place);
    if (!(held->tags & TAGS_REFERENCE)) return;
    if (held->tags == TAGS_REFERENCE || expects_reference(held)) {
        follow_reference(fast, place);
        return;
    }
    guard_require(fast, has_tags(fast, held, ~(uint32_t)TAGS_REFERENCE));
    held->tags &= ~(uint32_t)TAGS_REFERENCE;
}

// One that may or may not be a reference is written in its slot.
static Place place_of_variable(Fast *fast, uint32_t slot, uint32_t expected) {
    Datum *variable = &fast->state.slots[slot];
    own_loans(fast, LENDER_FIRST_VARIABLE + slot);
    bool is_in_doubt =
        fast->may_be_reference[slot] && (variable->tags & TAGS_REFERENCE) && variable->tags != TAGS_REFERENCE;
    if (fast->plan->is_exposed[slot] || is_in_doubt) {
        frame_push(fast);
        slot_store(fast, slot);
        slot_forget(fast, slot, TAGS_VARIABLE);
        return place_at(fast, slot_address(fast->module, &fast->view, slot), ALIAS_ANY, TAGS_VARIABLE,
                        expected | TAGS_REFERENCE);
    }
    slot_at(fast, slot)->expected = expected ? expected : TYPE_MIXED;
    return (Place){.variable = variable};
}

// An indirect temporary comes from the operation just before, and the advice for that says whether it holds a
// reference.
bool place_of_operand(Fast *fast, size_t index, Place *place) {
    const Current *now = &fast->now;
    Operand source = now->op->operands[index];
    uint32_t expected = now->advice->operands[index];
    if (source.kind == OPERAND_VARIABLE) {
        *place = place_of_variable(fast, source.index, expected);
    } else {
        Datum *indirect = slot_at(fast, source.index);
        indirect->expected = 0;
        if (!datum_narrow(fast, indirect, TAGS_INDIRECT)) return false;
        bool may_be_reference = !(op_info[now->op[-1].code].effects & GIVES_PLACE) || !now->advice[-1].held ||
                                (now->advice[-1].held & TAGS_REFERENCE);
        *place = place_at(fast, pointer_of(fast, indirect), indirect->facts.alias, TAGS_VARIABLE,
                          (expected ? expected : TYPE_MIXED) | (may_be_reference ? TAGS_REFERENCE : 0));
    }
    place_open(fast, place);
    if (!place->variable) own_loans(fast, LENDER_HEAP);
    return true;
}

static void place_replace(Fast *fast, Place *place, Datum value) {
    if (place->variable)
        variable_set(fast, place->variable, value);
    else if (place->dense_tags)
        dense_store(fast, place, &value);
    else
        datum_store(fast, &value, place->address, place->alias, place->held.tags);
    if (!place->variable) place->held = value;
}

// Typed properties that hold the reference may want the value converted, or refuse it.
static void prefer_unconstrained(Fast *fast, const Place *place) {
    Module *module = fast->module;
    if (!place->reference) return;
    Detour detour = detour_if(fast, BUILD(module, IsNotNull, place->reference), null_pointer(module));
    Ir sources = ir_load(module, module->pointer, place->reference, offsetof(Reference, sources), ALIAS_REFERENCE);
    (place->alias == ALIAS_REFERENCE ? guard_require
                                     : guard_prefer)(fast, BUILD(module, IsNull, detour_end(fast, detour, sources)));
}

// The result is a loan from the place, which is counted if what the place held is to be released.
static void give_result(Fast *fast, const Place *place, Datum value) {
    if (!fast->now.op->result.kind) return;
    value.lender =
        place->variable ? LENDER_FIRST_VARIABLE + (uint32_t)(place->variable - fast->state.slots) : LENDER_HEAP;
    set_result(fast, value);
}

void place_assign(Fast *fast, Place *place, Datum *value) {
    prefer_unconstrained(fast, place);
    Datum old = *place_content(place), stored = datum_take(fast, value);
    datum_own(fast, &stored);
    place_replace(fast, place, stored);
    give_result(fast, place, stored);
    old.lender = LENDER_NONE;
    discard_later(fast, old);
}

static bool extend_string(Fast *fast, Place *place, Datum *tail) {
    Datum *string = place_content(place);
    if (!datum_narrow(fast, string, TYPE_STRING) || !datum_narrow(fast, tail, TYPE_STRING | TYPE_INT)) return false;
    if (tail->facts.literal && !tail->facts.literal->length) {
        give_result(fast, place, *string);
        return true;
    }
    if (tail->tags == (TYPE_STRING | TYPE_INT)) tail->expected = 0, datum_narrow(fast, tail, TYPE_STRING);
    if (fast->state.is_framed) set_point(fast->module, &fast->view, fast->now.point);
    Ir extended = tail->tags == TYPE_INT
                      ? CALL_WRITER(fast, pointer, string_extend_by_int, pointer_of(fast, string), bits_of(fast, tail))
                      : CALL_WRITER(fast, pointer, string_extend, pointer_of(fast, string), pointer_of(fast, tail));
    place_replace(fast, place, datum_of(fast, TAG_STRING, extended));
    give_result(fast, place, datum_of(fast, TAG_STRING, extended));
    return true;
}

bool place_update(Fast *fast, Place *place, size_t right, uint32_t allowed_tags) {
    const Current *now = &fast->now;
    Arithmetic operation = now->op->detail & DETAIL_KIND;
    Datum *value = now->op->operands[right].kind ? operand_datum(fast, right) : NULL, *held = place_content(place),
          updated;
    held->expected &= TYPE_MIXED;
    if (operation == ARITHMETIC_CONCAT) return extend_string(fast, place, value);
    if (!place->variable && (now->advice->result & TYPE_FLOAT)) hope_for_float(fast, held);
    uint32_t expected = now->op->detail & UPDATE_GIVES_OLD ? held->expected : now->advice->result;
    if (!datum_compute(fast, operation, held, value, expected & allowed_tags, &updated)) return false;
    guard_require(fast, has_tags(fast, &updated, allowed_tags));
    if (updated.tags & allowed_tags) updated.tags &= allowed_tags;
    if (!is_single(updated.tags | held->tags)) prefer_unconstrained(fast, place);
    Datum old = *held;
    place_replace(fast, place, updated);
    give_result(fast, place, now->op->detail & UPDATE_GIVES_OLD ? old : updated);
    return true;
}
