// codegen/translate/variables.c: operations on variables, and moves.
#include "codegen/translate/operation.h"

// A consumed temporary is moved as it is, be it a reference or anything else.
bool translate_copy(Builder *builder) {
    Operand source = builder->now.op->operands[0];
    if (!source.is_consumed) return set_borrowed_result(builder, operand_value(builder, 0));
    Ssa *value = builder->slots[source.index];
    consume(builder, 0);
    return set_result(builder, value);
}

bool translate_copy_quietly(Builder *builder) { return set_borrowed_result(builder, operand_or_undefined(builder, 0)); }

bool translate_free(UNUSED Builder *builder) { return true; }

bool translate_assign(Builder *builder) {
    Ssa *value = taken_operand(builder, 1);
    Place place;
    return place_of_first_operand(builder, &place) && place_assign(builder, &place, 1, value);
}

bool translate_update(Builder *builder) {
    Place place;
    return place_of_first_operand(builder, &place) && place_update(builder, &place, 1, TYPE_MIXED);
}

static Ssa **variable_in_registers(const Builder *builder, size_t index) {
    Operand source = builder->now.op->operands[index];
    return source.kind == OPERAND_VARIABLE && builder->slots[source.index] ? &builder->slots[source.index] : NULL;
}

// Whether or not it was a reference.
static bool rebind(Builder *builder, Ssa **variable, Ssa *value) {
    discard_later(builder, *variable, NO_CELL);
    *variable = value;
    return true;
}

bool translate_unset(Builder *builder) {
    Ssa **variable = variable_in_registers(builder, 0);
    return variable && rebind(builder, variable, constant(builder, VALUE_UNDEFINED));
}

// References.

Ssa *new_reference(Builder *builder, Ssa *owned) {
    transfer(builder, owned);
    return PUT_HELPER(builder, reference_to_payload, PUT(builder, TAG_OF, owned), PUT(builder, BITS_OF, owned));
}

bool refer_to_variable(Builder *builder, size_t index) {
    Ssa **variable = variable_in_registers(builder, index);
    if (!variable) return false;
    Ssa *is_reference = has_tags(builder, *variable, TAGS_REFERENCE);
    Fork fork = fork_if(builder, is_reference, EVEN);
    refine_tags(builder, *variable, TAGS_REFERENCE, is_reference);
    fork_else(builder, &fork, NULL);
    if (!builder->is_dead) *variable = new_reference(builder, *variable);
    fork_end(builder, &fork, NULL);
    return set_borrowed_result(builder, *variable);
}

bool translate_make_reference(Builder *builder) {
    Operand source = builder->now.op->operands[0];
    if (source.kind != OPERAND_TEMPORARY) return builder->now.polls = refer_to_variable(builder, 0);
    if (!ssa_may_be(builder->slots[source.index], TAGS_INDIRECT)) return false;
    Place place = place_of_indirect(
        builder, guard_tags(builder, builder->slots[source.index], TAGS_INDIRECT, guard_or_slow_path), TAGS_REFERENCE);
    return set_borrowed_result(builder, guard_tags(builder, place.held, TAGS_REFERENCE, guard_or_slow_path));
}

bool translate_bind(Builder *builder) {
    Operand source = builder->now.op->operands[1];
    Ssa **variable = builder->now.op->result.kind || !source.is_consumed ? NULL : variable_in_registers(builder, 0);
    if (!variable || !ssa_may_be(builder->slots[source.index], TAGS_REFERENCE)) return false;
    Ssa *reference = guard_tags(builder, builder->slots[source.index], TAGS_REFERENCE, guard);
    consume(builder, 1);
    return rebind(builder, variable, reference);
}

bool translate_bind_global(Builder *builder) {
    Ssa **variable = builder->code->flags & CODE_FILE ? NULL : variable_in_registers(builder, 0);
    Value name = constant_operand(builder, 1);
    if (!variable || name.tag != TAG_STRING) return false;
    return rebind(
        builder, variable,
        retain(builder, PUT_HELPER(builder, global_reference, constant(builder, name), operation_site(builder))));
}

// Static and captured variables.

static Ssa *load_static(Builder *builder, Ssa *statics, Memory memory) {
    return load_value(builder, statics, (int64_t)(builder->now.op->detail * sizeof(Value)), memory,
                      facts_of_tags(TAGS_VARIABLE), builder->now.advice->written);
}

static Ssa *initialized_static(Builder *builder, Guard *how) {
    Ssa *statics = load_pointer(builder, builder->function, offsetof(Function, statics), MEMORY_DESCRIPTION);
    return guard_tags(builder, load_static(builder, guard_not_null(builder, statics, how), MEMORY_DESCRIPTION),
                      TAGS_REFERENCE, how);
}

bool translate_static_is_set(Builder *builder) {
    if (builder->code->flags & (CODE_FILE | CODE_CLOSURE)) return false;
    initialized_static(builder, guard_warm);
    return set_result(builder, boolean(builder, true));
}

bool translate_bind_static(Builder *builder) {
    Ssa **variable = builder->now.op->operands[1].kind ? NULL : variable_in_registers(builder, 0);
    return variable && rebind(builder, variable, retain(builder, initialized_static(builder, guard)));
}

// What a closure has captured never changes, and the closure outlives its own call.
bool translate_bind_capture(Builder *builder) {
    const Current *now = &builder->now;
    Ssa **variable = variable_in_registers(builder, 0);
    if (!variable) return false;
    Ssa *captured = load_static(
        builder, load_pointer(builder, builder->function, offsetof(Function, statics), MEMORY_NONE), MEMORY_NONE);
    if (!builder->caller) captured->traits |= IS_LASTING;
    // An arrow function captures whatever it names, even what only it defines.
    bool is_worth_it = tags_are_worth_guarding(now->advice->written) &&
                       plan_is_live(builder->routine, builder->at.point + 1, now->op->operands[0].index);
    uint32_t tags = builder->code->statics[now->op->detail].is_by_reference ? TAGS_REFERENCE
                    : is_worth_it                                           ? now->advice->written
                                                                            : TYPE_MIXED | TAGS_UNDEFINED;
    return rebind(builder, variable, retain(builder, guard_tags(builder, captured, tags, guard)));
}

// $this.

Ssa *this_object(Builder *builder) {
    Ssa *receiver = *receiver_slot(builder);
    if (ssa_is(receiver, TYPE_OBJECT)) return receiver;
    if (!(builder->code->flags & CODE_CLOSURE) || !builder->routine->class) return NULL;
    Ssa *checked = guard_not_null(builder, receiver, guard);
    Ssa *is_object = PUT(builder, EQUAL, load_unsigned(builder, checked, FIELD_OF(Counted, tag), MEMORY_NONE),
                         integer(builder, TAG_OBJECT));
    guard(builder, is_object);
    Ssa *object = retag(builder, PUT(builder, DEPEND, checked, is_object), TAG_OBJECT);
    if (!builder->caller) object->traits |= IS_LASTING;
    return object;
}

bool translate_this(Builder *builder) {
    bool may_be_absent = builder->now.op->detail == FETCH_QUIET && !ssa_is(*receiver_slot(builder), TYPE_OBJECT);
    Ssa *object = may_be_absent ? NULL : this_object(builder);
    return object && set_borrowed_result(builder, object);
}
