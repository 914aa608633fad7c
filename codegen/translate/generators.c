// codegen/translate/generators.c: `yield`, and leaving a generator's frame.
#include "codegen/translate/operation.h"
#include "rt/core/calls/generator.h"

static Ssa *own_generator(Builder *builder) {
    int64_t offset = (int64_t)offsetof(HeapFrame, generator) - (int64_t)sizeof(HeapFrame);
    Ssa *object = load_pointer(builder, cell_address(builder, 0), offset, MEMORY_NONE);
    return offset_address(builder, object, -(int64_t)NATIVE_SIZE(Generator));
}

// An exit could not finish the operation, so a release that may run a destructor is left to the runtime.
static void guard_quiet_release(Builder *builder, Ssa *value) {
    if (!release_may_run_code(value)) return;
    Ssa *is_container = has_tags(builder, value, TAGS_CONTAINER);
    Fork fork = fork_if(builder, is_container, EVEN);
    Ssa *container = cursor_refine(&builder->at, value, facts_of_tags(TAGS_CONTAINER), is_container);
    Ssa *spares = PUT(builder, SUBTRACT, load_unsigned(builder, container, FIELD_OF(Counted, refs), MEMORY_COUNT),
                      integer(builder, 2));
    guard_or_slow_path(builder, PUT(builder, BELOW, spares, integer(builder, INT32_MAX - 1)));
    fork_end_or(builder, &fork, NULL, NULL);
}

// Gives the key, which the generator chooses if this is NULL.
static Ssa *count_key(Builder *builder, Ssa *generator, Ssa *key) {
    if (key && !ssa_may_be(key, TYPE_INT)) return key;
    Ssa *next = load_unsigned(builder, generator, FIELD_OF(Generator, next_key), MEMORY_DESCRIPTION);
    Ssa *index = key ? PUT(builder, BITS_OF, key) : next;
    Ssa *is_highest =
        key ? PUT(builder, AND, has_tags(builder, key, TYPE_INT), PUT(builder, NOT, PUT(builder, LESS, index, next)))
            : boolean(builder, true);
    store_raw(builder, generator, FIELD_OF(Generator, next_key), MEMORY_DESCRIPTION,
              PUT(builder, SELECT, is_highest, PUT(builder, ADD, index, integer(builder, 1)), next));
    return key ? key : next;
}

static void replace_quietly(Builder *builder, Place place, Ssa *value) {
    Ssa *old = place.held;
    place_overwrite(builder, &place, transfer(builder, value));
    PUT(builder, ADOPT, old);
    PUT(builder, RELEASE, old);
}

bool translate_yield(Builder *builder) {
    const Op *op = builder->now.op;
    if (!is_favoured(builder) || (builder->code->flags & CODE_RETURNS_REFERENCE)) return false;
    Ssa *value = taken_operand(builder, 0), *key = op->operands[1].kind ? taken_operand(builder, 1) : NULL;
    Ssa *generator = own_generator(builder);
    Place old_value =
        place_at(builder, generator, offsetof(Generator, value), MEMORY_STATIC, facts_of_tags(TYPE_MIXED), 0);
    Place old_key = place_at(builder, generator, offsetof(Generator, key), MEMORY_STATIC, facts_of_tags(TYPE_MIXED), 0);
    Ssa *is_closing = load_unsigned(builder, generator, FIELD_OF(Generator, is_closing), MEMORY_DESCRIPTION);
    guard_or_slow_path(builder, PUT(builder, EQUAL, is_closing, integer(builder, 0)));
    old_key.held = guard_tags(builder, old_key.held, TYPE_MIXED & ~TAGS_CONTAINER, guard_or_slow_path);
    guard_quiet_release(builder, old_value.held);
    consume(builder, 0);
    consume(builder, 1);
    replace_quietly(builder, old_value, value);
    replace_quietly(builder, old_key, count_key(builder, generator, key));
    store_raw(builder, generator, FIELD_OF(Generator, sent), MEMORY_DESCRIPTION,
              cell_address(builder, cell_of(builder, op->result.index)));
    return set_result(builder, constant(builder, VALUE_NULL));
}

// Nothing but what is sent changes in a suspended frame, so all that was known of the slots still holds.
void suspend(Builder *builder) {
    const Op *op = builder->now.op;
    Join onward = {0};
    builder->now.is_over = true;
    builder->now.resume = builder->at.point + 1;
    if (op->code != OP_YIELD) join_add_if(builder, &onward, PUT(builder, NOT, builder->now.answer), EVEN);
    if (builder->is_dead) return;
    finish_body(builder, OUTCOME_SUSPENDED);
    builder_enter_from_outside(builder, ENTRY_RESUMED, builder->at.point + 1);
    for (uint32_t slot = 0; slot < builder->code->slot_count; slot++) {
        const Ssa *value = builder->slots[slot];
        if (!value) continue;
        bool is_forgotten = slot < builder->code->variable_count && !ssa_may_be(value, TAGS_COUNTED) &&
                            !plan_is_live(builder->routine, builder->at.point + 1, slot);
        Facts facts = slot == op->result.index ? facts_of_tags(TYPE_MIXED)
                      : is_forgotten           ? facts_of_tags(op->region ? TAGS_UNCOUNTED_VARIABLE : TAGS_UNDEFINED)
                                               : value->facts;
        builder->slots[slot] = load_cell(builder, cell_of(builder, slot), facts);
        builder->slots[slot]->expected = value->expected;
    }
    join_add(builder, &onward, NULL);
    join_enter(builder, &onward, WITHIN_OPERATION);
}
