// codegen/translate/iteration.c: foreach. An array's position is one past the element that the body sees.
#include "codegen/translate/operation.h"
#include "rt/core/ops/fast_support.h"

bool translate_iterate(Builder *builder) {
    const Op *op = builder->now.op;
    Ssa *subject =
        op->operands[0].kind == OPERAND_TEMPORARY && !op->detail ? builder->slots[op->operands[0].index] : NULL;
    if (subject && subject->block && builder->now.advice->operands[0])
        subject->expected = builder->now.advice->operands[0];
    if (!subject || !(expected_tags(subject) & TYPE_OBJECT ? narrow : assume)(builder, &subject, TYPE_ARRAY))
        return false;
    consume(builder, 0);
    builder->slots[op->result.index + 1] = integer(builder, 0);
    return set_result(builder, subject);
}

typedef struct Iteration {
    Ssa *array, **position;
    uint32_t key_tags;  // advice
} Iteration;

static bool find_iteration(Builder *builder, Iteration *iteration) {
    uint32_t slot = builder->now.op->operands[0].index, expected = builder->now.advice->operands[0];
    if (builder->now.op->code == OP_ITERATE_NEXT) builder->origins[slot] = builder->now.advice;
    if (!ssa_may_be(builder->slots[slot], TYPE_ARRAY) || (expected && !(expected & TYPE_ARRAY))) return false;
    *iteration = (Iteration){guard_tags(builder, builder->slots[slot], TYPE_ARRAY, guard_or_slow_path),
                             &builder->slots[slot + 1], builder->origins[slot] ? builder->origins[slot]->held : 0};
    return true;
}

// Literals, in a loop that is being unrolled.

uint32_t literal_length(const Ssa *array) {
    array = ssa_root(array);
    if (array->opcode == SSA_NEW_ARRAY) return (uint32_t)array->operands.count;
    bool is_known = array->opcode == SSA_CONSTANT && ssa_is(array, TYPE_ARRAY);
    return is_known && array_end(array->constant.array) == array_count(array->constant.array)
               ? array_count(array->constant.array)
               : 0;
}

// NULL unless the loop is over a literal, and its position is known.
static Ssa *walked_literal(const Builder *builder, uint32_t *position) {
    Ssa *const *loop = &builder->slots[builder->now.op->operands[0].index];
    if (loop[1]->opcode != SSA_CONSTANT || !literal_length(loop[0])) return NULL;
    *position = (uint32_t)loop[1]->constant.integer;
    return ssa_root(loop[0]);
}

static Ssa *literal_value(const Builder *builder) {
    uint32_t position;
    const Ssa *literal = walked_literal(builder, &position);
    if (!literal) return NULL;
    if (literal->opcode == SSA_CONSTANT)
        return constant(builder, *array_slot_at(literal->constant.array, position - 1));
    return ssa_is(ssa_operand(literal, position - 1), TYPE_MIXED) ? ssa_operand(literal, position - 1) : NULL;
}

static Ssa *literal_key(const Builder *builder) {
    uint32_t position;
    const Ssa *literal = walked_literal(builder, &position);
    if (!literal) return NULL;
    Key key = literal->constant.tag ? array_key_at(literal->constant.array, position - 1) : key_int(position - 1);
    return constant(builder, key.string ? value_string(key.string) : value_int(key.index));
}

// Iterators.

// Where the subject is likely to be a generator, this finishes the operation on the path on which it is.
static void read_from_generator(Builder *builder, size_t offset) {
    const Advice *advice = builder->now.advice;
    Ssa **loop = &builder->slots[builder->now.op->operands[0].index];
    if (!is_favoured(builder) || !(advice->operands[0] & TYPE_OBJECT) || tags_within(TYPE_MIXED, advice->operands[0]))
        return;
    Join others = {0};
    Ssa *is_shown = PUT(builder, AND, has_tags(builder, loop[0], TAGS_BOX),
                        PUT(builder, LESS, integer(builder, LOOP_HAS_STEPPED), loop[1]));
    join_add_if(builder, &others, PUT(builder, NOT, is_shown), EVEN);
    Ssa *value = load_value(builder, PUT(builder, DEPEND, loop[1], is_shown), (int64_t)offset, MEMORY_STATIC,
                            facts_of_tags(TYPE_MIXED | TAGS_REFERENCE), 0);
    set_borrowed_result(builder, guard_tags(builder, value, TYPE_MIXED, guard_or_slow_path));
    finish_path(builder);
    join_enter(builder, &others, WITHIN_OPERATION);
}

// A loop by reference has a box, which follows the changes that its body makes. NULL for any other.
static Ssa *walk_of(Builder *builder) {
    const Op *start = builder->now.op;
    uint32_t slot = start->operands[0].index;
    while (start > builder->routine->ops.items && !(start->code == OP_ITERATE && start->result.index == slot)) start--;
    return start->code == OP_ITERATE && start->detail
               ? guard_tags(builder, builder->slots[slot], TAGS_BOX, guard_or_slow_path)
               : NULL;
}

static bool step_walk(Builder *builder, Ssa *walk) {
    Ssa *step = PUT_HELPER(builder, walk_step, walk);
    // Not a speculation, since the step must not be taken twice.
    join_add_if(builder, &builder->now.slow, PUT(builder, EQUAL, step, integer(builder, WALK_IS_UNUSUAL)), RARELY);
    return set_result(builder, PUT(builder, EQUAL, step, integer(builder, WALK_GOES_ON)));
}

bool translate_iterate_next(Builder *builder) {
    Iteration iteration;
    Ssa *walk = walk_of(builder);
    if (walk) return step_walk(builder, walk);
    uint32_t taken;
    const Ssa *literal = walked_literal(builder, &taken);
    if (literal) {
        builder->slots[builder->now.op->operands[0].index + 1] = integer(builder, taken + 1);
        return set_result(builder, boolean(builder, taken < literal_length(literal)));
    }
    if (!find_iteration(builder, &iteration)) return false;
    Ssa *array = iteration.array, *used = array_size(builder, array, offsetof(Array, used));
    Fork holes = fork_if(builder, differs(builder, used, array_size(builder, array, offsetof(Array, count))), RARELY);
    Ssa *position = fork_end_or(builder, &holes, PUT_HELPER(builder, array_seek_or_end, array, *iteration.position),
                                *iteration.position);
    *iteration.position = cursor_put(&builder->at, (Ssa){.opcode = SSA_ADD, .traits = NEVER_WRAPS},
                                     SSA_LIST(position, integer(builder, 1)));
    return set_result(builder, PUT(builder, BELOW, position, used));
}

static Ssa *present_position(Builder *builder, Iteration iteration) {
    Ssa *position = PUT(builder, SUBTRACT, *iteration.position, integer(builder, 1));
    return cursor_refine(&builder->at, position, facts_of_range(0, ARRAY_MAX_COUNT), NULL);
}

static Odds odds_of_hashing(Iteration iteration) {
    return iteration.key_tags == TYPE_INT ? RARELY : iteration.key_tags == TYPE_STRING ? USUALLY : EVEN;
}

static Ssa *bucket_at(Builder *builder, Ssa *array, Ssa *position) {
    return item_address(builder, load_pointer(builder, array, offsetof(Array, buckets), MEMORY_ARRAY), position,
                        sizeof(Bucket));
}

static Ssa *present_element(Builder *builder, Iteration iteration) {
    _Static_assert(sizeof(Bucket) == 2 * sizeof(Value), "a bucket takes two places");
    Ssa *array = iteration.array, *position = present_position(builder, iteration),
        *is_hashed = array_is_hashed_value(builder, array);
    if (!is_favoured(builder) || odds_of_hashing(iteration) == EVEN) {
        Ssa *doubling = PUT(builder, SELECT, is_hashed, integer(builder, 1), integer(builder, 0));
        return packed_element(builder, array, PUT(builder, SHIFT_LEFT, position, doubling));
    }
    Fork fork = fork_if(builder, is_hashed, odds_of_hashing(iteration));
    fork_else(builder, &fork, bucket_at(builder, array, position));
    return fork_end(builder, &fork, packed_element(builder, array, position));
}

bool translate_iterate_value(Builder *builder) {
    Iteration iteration;
    Ssa *walk = walk_of(builder);
    if (walk)
        return set_borrowed_result(
            builder,
            retag(builder, guard_not_null(builder, PUT_HELPER(builder, walk_element, walk), guard_or_slow_path),
                  TAG_REFERENCE));
    Ssa *known = literal_value(builder);
    if (known) return set_borrowed_result(builder, known);
    read_from_generator(builder, 0);
    if (!find_iteration(builder, &iteration)) return false;
    Place place = place_at(builder, present_element(builder, iteration), 0, MEMORY_ELEMENT,
                           facts_of_tags(TYPE_MIXED | TAGS_REFERENCE), builder->now.advice->held);
    return set_borrowed_result(builder, place_read(builder, place, false));
}

bool translate_iterate_key(Builder *builder) {
    Iteration iteration;
    Ssa *known = literal_key(builder);
    if (known) return set_borrowed_result(builder, known);
    read_from_generator(builder, sizeof(Value));
    if (!find_iteration(builder, &iteration)) return false;
    Ssa *position = present_position(builder, iteration);
    Fork fork = fork_if(builder, array_is_hashed_value(builder, iteration.array), odds_of_hashing(iteration));
    Ssa *key = PUT(builder, KEY_AT, bucket_at(builder, iteration.array, position));
    // Nothing is assumed of strings, since one that spells an integer becomes that as a key.
    if (builder->now.advice->result == TYPE_INT) key = guard_tags(builder, key, TYPE_INT, guard);
    return set_borrowed_result(builder, fork_end_or(builder, &fork, key, position));
}
