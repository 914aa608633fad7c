// sema/infer/liveness.c: which variables may yet be read. A fast version that gives up need not store the others.
#include "base/memory.h"
#include "sema/infer/plan.h"

enum { WORD_BITS = 64 };

bool op_may_write(const Op *op, const Advice *advice, size_t operand) {
    if (!operand_is_slot(op->operands[operand])) return false;
    if (operand == 0) return op_has(op, WRITES_FIRST);
    return operand == 1 && op_has(op, WRITES_SECOND) && (op->code != OP_SEND_VARIABLE || advice->may_take_reference);
}

static size_t word_count(const Routine *routine) { return routine->code->variable_count / WORD_BITS + 1; }
static uint64_t *live_before(const Routine *routine, uint32_t point) {
    return routine->plan->live + point * word_count(routine);
}

// Parameters show in traces.
bool plan_is_live(const Routine *routine, uint32_t point, uint32_t variable) {
    return !routine->plan->live || variable < code_parameter_total(routine->code) ||
           (live_before(routine, point)[variable / WORD_BITS] >> variable % WORD_BITS & 1);
}

typedef struct Gathering {
    const Routine *routine;
    uint64_t *live;
} Gathering;

static void gather(uint32_t successor, void *context) {
    const Gathering *gathering = context;
    const uint64_t *live = live_before(gathering->routine, successor);
    for (size_t i = 0; i < word_count(gathering->routine); i++) gathering->live[i] |= live[i];
}

static bool update(const Routine *routine, uint32_t point) {
    const Op *op = &routine->ops.items[point];
    const Code *code = routine->code;
    uint64_t live[word_count(routine)];
    memset(live, 0, sizeof live);
    op_for_each_successor(routine, point, gather, &(Gathering){routine, live});
    for (size_t i = 0; i < OPERAND_LIMIT; i++) {
        uint32_t slot = op->operands[i].index;
        if (op->operands[i].kind != OPERAND_VARIABLE) continue;
        live[slot / WORD_BITS] |= (uint64_t)1 << slot % WORD_BITS;
        if (op_overwrites(op)) live[slot / WORD_BITS] ^= (uint64_t)1 << slot % WORD_BITS;
    }
    for (uint32_t index = op->region; index; index = code->regions[index - 1].outer) {
        const TryRegion *region = &code->regions[index - 1];
        if (region->kind != REGION_IN_FINALLY) gather(region->target, &(Gathering){routine, live});
    }
    bool has_changed = memcmp(live_before(routine, point), live, sizeof live) != 0;
    memcpy(live_before(routine, point), live, sizeof live);
    return has_changed;
}

void find_live_variables(const Routine *routine, bool are_all_observable) {
    if (are_all_observable) return;
    routine->plan->live = NEW_ARRAY(uint64_t, routine->ops.count *word_count(routine));
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t point = (uint32_t)routine->ops.count; point-- > 0;)
            if (routine->ops.items[point].is_reachable) has_changed |= update(routine, point);
    }
}
