// sema/infer/chances.c: guesses how likely one call of a routine is to reach each of its operations.
#include <math.h>

#include "base/memory.h"
#include "sema/infer/plan.h"

// The weights of the ways on from a test. An early return is as a rule for the odd case.
typedef enum Way { WAY_THROWS = 0, WAY_RETURNS = 1, WAY_GOES_ON = 2 } Way;

static const float CHANCE_OF_HANDLER = 0.02F;

// For each operation, where the straight run from it leads.
static const Way *find_ways(const Routine *routine) {
    Way *ways = NEW_ARRAY(Way, routine->ops.count + 1);
    for (uint32_t point = (uint32_t)routine->ops.count; point-- > 0;) {
        const Op *op = &routine->ops.items[point];
        if (op_has(op, ENDS) && op->code != OP_JUMP)
            ways[point] = op->code == OP_RETURN ? WAY_RETURNS : WAY_THROWS;
        else if (op->target == NO_INDEX && !op->case_count)
            ways[point] = ways[point + 1];
        else if (op->target > point && !op->case_count && !ways[op->target] &&
                 (op->code == OP_JUMP || !ways[point + 1]))
            ways[point] = WAY_THROWS;
        else
            ways[point] = WAY_GOES_ON;
    }
    return ways;
}

static void share_out(Advice *advice, const Way *ways, uint32_t point, const uint32_t *successors, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += ways[successors[i]];
    for (uint32_t i = 0; i < count; i++) {
        float share = total ? (float)ways[successors[i]] / (float)total : 1 / (float)count;
        if (successors[i] > point) advice[successors[i]].chance += advice[point].chance * share;
    }
}

static void pass_chance_on(const Routine *routine, const Way *ways, uint32_t point) {
    const Op *op = &routine->ops.items[point];
    Advice *advice = routine->plan->advice;
    if (op->code == OP_TRY) advice[op->target].chance += advice[point].chance * CHANCE_OF_HANDLER;
    if (op->case_count)
        share_out(advice, ways, point, op->cases, op->case_count);
    else if (op->code == OP_JUMP)
        share_out(advice, ways, point, &op->target, 1);
    else if (op->target != NO_INDEX && op->code != OP_TRY && op->code != OP_LOOP)
        share_out(advice, ways, point, (uint32_t[]){op->target, point + 1}, 2);
    else if (!op_has(op, ENDS))
        share_out(advice, ways, point, &(uint32_t){point + 1}, 1);
}

void estimate_chances(const Routine *routine) {
    const Way *ways = find_ways(routine);
    Advice *advice = routine->plan->advice;
    VECTOR(uint32_t) heads = {0};
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        float *chance = &advice[point].chance;
        // What enters a loop leaves it in the end.
        for (; heads.count && routine->ops.items[VECTOR_LAST(&heads)].target <= point; heads.count--)
            *chance = fmaxf(*chance, advice[VECTOR_LAST(&heads)].chance);
        if (routine->ops.items[point].code == OP_LOOP) VECTOR_PUSH(&heads, point);
        *chance = point ? fminf(*chance, 1) : 1;
        advice[point].leads_to_throw = ways[point] == WAY_THROWS;
        advice[point].loop_depth = (uint8_t)(heads.count < UINT8_MAX ? heads.count : UINT8_MAX);
        if (routine->ops.items[point].is_reachable) pass_chance_on(routine, ways, point);
    }
}
