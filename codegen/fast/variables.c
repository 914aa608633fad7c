// codegen/fast/variables.c: operations on variables, and moves.
#include "codegen/fast/state.h"

// A consumed temporary is moved as it is, be it a reference or anything else.
bool emit_copy(Fast *fast) {
    Operand source = fast->now.op->operands[0];
    set_result(fast, datum_take(fast, source.is_consumed ? slot_at(fast, source.index) : operand_datum(fast, 0)));
    return true;
}

bool emit_copy_quietly(Fast *fast) {
    set_result(fast, datum_take(fast, operand_or_undefined(fast, 0)));
    return true;
}

bool emit_free(UNUSED Fast *fast) { return true; }

// A variable that steps through what a list holds is not the last holder of the one before. Counting on that keeps a
// call out of the loop, after which everything would have to be loaded and checked again.
static void hope_for_other_holder(Fast *fast, Datum *variable, const Datum *value) {
    Module *module = fast->module;
    if (!fast->setbacks || value->lender != LENDER_HEAP || !(value->tags & TAGS_COUNTED) ||
        !(variable->tags & TAGS_COUNTED))
        return;
    Detour detour = detour_if(fast, has_tags(fast, variable, TAGS_COUNTED), int32(module, 2));
    Ir refs = detour_end(fast, detour, ir_load(module, module->i32, pointer_of(fast, variable), 0, ALIAS_COUNT));
    variable->facts.has_other_holder = guard_hope(fast, COMPARE(module, SGT, refs, int32(module, 1)));
}

bool emit_assign(Fast *fast) {
    Datum *value = taken_operand(fast, 1);
    Place place;
    if (!place_of_operand(fast, 0, &place)) return false;
    if (place.variable) hope_for_other_holder(fast, place.variable, value);
    place_assign(fast, &place, value);
    return true;
}

bool emit_update(Fast *fast) {
    Place place;
    return place_of_operand(fast, 0, &place) && place_update(fast, &place, 1, TYPE_MIXED);
}

static Datum *variable_in_registers(Fast *fast, size_t index) {
    Operand source = fast->now.op->operands[index];
    return source.kind == OPERAND_VARIABLE && !fast->plan->is_exposed[source.index] ? slot_at(fast, source.index)
                                                                                    : NULL;
}

bool emit_unset(Fast *fast) {
    Datum *variable = variable_in_registers(fast, 0);
    if (!variable) return false;
    own_loans(fast, LENDER_FIRST_VARIABLE + fast->now.op->operands[0].index);
    discard_later(fast, *variable);
    variable_set(fast, variable, datum_of(fast, TAG_UNDEFINED, NULL));
    return true;
}

Datum new_reference(Fast *fast, const Datum *owned) {
    Ir tag = BUILD(fast->module, ZExt, tag_of(fast, owned), fast->module->i64);
    return datum_of(fast, TAG_REFERENCE, CALL_WRITER(fast, pointer, reference_to_payload, tag, bits_of(fast, owned)));
}

bool refer_to_variable(Fast *fast, size_t index) {
    Datum *variable = variable_in_registers(fast, index);
    if (!variable) return false;
    if (variable->tags != TAGS_REFERENCE) {
        own_loans(fast, LENDER_FIRST_VARIABLE + fast->now.op->operands[index].index);
        Detour detour =
            detour_if(fast, has_tags(fast, variable, ~(uint32_t)TAGS_REFERENCE), pointer_of(fast, variable));
        variable_set(fast, variable,
                     datum_of(fast, TAG_REFERENCE, detour_end(fast, detour, new_reference(fast, variable).payload)));
    }
    set_result(fast, datum_take(fast, variable));
    return true;
}

bool emit_make_reference(Fast *fast) { return fast->now.polls = refer_to_variable(fast, 0); }

static void bind_variable(Fast *fast, Datum *variable, Datum reference) {
    datum_own(fast, &reference);
    own_loans(fast, LENDER_FIRST_VARIABLE + fast->now.op->operands[0].index);
    discard_later(fast, *variable);
    variable_set(fast, variable, reference);
}

static Datum lent_reference(Fast *fast, Ir address) {
    Datum reference = datum_of(fast, TAG_REFERENCE, address);
    reference.lender = LENDER_HEAP;
    return reference;
}

bool emit_bind(Fast *fast) {
    Operand source = fast->now.op->operands[1];
    Datum *variable = fast->now.op->result.kind || !source.is_consumed ? NULL : variable_in_registers(fast, 0);
    Datum *reference = variable ? slot_at(fast, source.index) : NULL;
    if (!reference || !(reference->tags & TAGS_REFERENCE)) return false;
    require_tags(fast, source.index, TAGS_REFERENCE);
    bind_variable(fast, variable, datum_take(fast, reference));
    return true;
}

bool emit_bind_global(Fast *fast) {
    Module *module = fast->module;
    Datum *variable = fast->code->flags & CODE_FILE ? NULL : variable_in_registers(fast, 0);
    Value name = constant_operand(fast, 1);
    if (!variable || name.tag != TAG_STRING) return false;
    Ir site = site_address(module, &fast->view, fast->now.op);
    Ir reference = CALL_WRITER(fast, pointer, global_reference, address_of_counted(module, name), site);
    bind_variable(fast, variable, lent_reference(fast, reference));
    return true;
}

static Ir statics_of(Fast *fast) {
    return ir_load(fast->module, fast->module->pointer, fast->function, offsetof(Function, statics), ALIAS_DESCRIPTION);
}

static Datum load_static(Fast *fast, Ir statics) {
    return datum_load(fast, offset_by(fast->module, statics, fast->now.op->detail * sizeof(Value)), ALIAS_STATIC,
                      TAGS_VARIABLE, fast->now.advice->written);
}

static Datum initialized_static(Fast *fast) {
    Ir statics = statics_of(fast);
    guard_require(fast, BUILD(fast->module, IsNotNull, statics));
    Datum held = load_static(fast, statics);
    guard_require(fast, has_tags(fast, &held, TAGS_REFERENCE));
    return held;
}

// The first run, which initializes the variable, is left to generic code.
bool emit_static_is_set(Fast *fast) {
    if (fast->code->flags & (CODE_FILE | CODE_CLOSURE)) return false;
    initialized_static(fast);
    set_result(fast, datum_of(fast, TAG_TRUE, NULL));
    return true;
}

bool emit_bind_static(Fast *fast) {
    Datum *variable = fast->now.op->operands[1].kind ? NULL : variable_in_registers(fast, 0);
    if (!variable) return false;
    Datum held = initialized_static(fast);
    bind_variable(fast, variable, lent_reference(fast, pointer_of(fast, &held)));
    return true;
}

bool emit_bind_capture(Fast *fast) {
    const Current *now = &fast->now;
    Datum *variable = variable_in_registers(fast, 0);
    if (!variable || (variable->tags & TAGS_COUNTED)) return false;
    bool is_reference = fast->code->statics[now->op->detail].is_by_reference;
    Datum captured = load_static(fast, statics_of(fast));
    uint32_t tags = is_reference                              ? TAGS_REFERENCE
                    : is_worth_guarding(now->advice->written) ? now->advice->written
                                                              : TYPE_MIXED | TAGS_UNDEFINED;
    // An arrow function captures whatever it names, even what only it defines.
    if (!is_reference && !plan_is_live(fast->routine, now->point + 1, now->op->operands[0].index))
        tags = TYPE_MIXED | TAGS_UNDEFINED;
    guard_require(fast, has_tags(fast, &captured, tags));
    captured.tags = tags;
    datum_own(fast, &captured);
    variable_set(fast, variable, captured);
    return true;
}

Datum *this_object(Fast *fast) {
    Module *module = fast->module;
    if (fast->self->tags == TYPE_OBJECT) return fast->self;
    if (!(fast->code->flags & CODE_CLOSURE) || !fast->routine->class) return NULL;
    Ir receiver = pointer_of(fast, fast->self);
    guard_require(fast, BUILD(module, IsNotNull, receiver));
    Ir tag = ir_load(module, module->i8, receiver, offsetof(Counted, tag), ALIAS_DESCRIPTION);
    guard_require(fast, COMPARE(module, EQ, tag, LLVMConstInt(module->i8, TAG_OBJECT, false)));
    fast->now.scratch[0] = *fast->self;
    fast->now.scratch[0].tags = TYPE_OBJECT;
    return &fast->now.scratch[0];
}

bool emit_this(Fast *fast) {
    const Datum *self =
        fast->now.op->detail == FETCH_QUIET && fast->self->tags != TYPE_OBJECT ? NULL : this_object(fast);
    if (self) set_result(fast, *self);
    return self != NULL;
}
