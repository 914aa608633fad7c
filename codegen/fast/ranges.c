// codegen/fast/ranges.c: what a loop's test says of its counter, and the checks of bounds and overflow that this saves.
//
// An index that is at most some bound is within a list if that bound is, and the index is not negative. LLVM hoists the
// first check out of the loop, and proves the second from the first round where the counter only rises. A loop that
// stops short of its bound may fail the first check in vain, so this is done only as a hope.
#include "codegen/fast/state.h"

void note_comparison(Fast *fast, const Datum *left, const Datum *right) {
    Module *module = fast->module;
    Current *now = &fast->now;
    bool is_order = now->op->code == OP_LESS || now->op->code == OP_LESS_OR_EQUAL;
    if (!fast->setbacks || !is_order || now->slow.count || (left->tags | right->tags) != TYPE_INT ||
        !is_variable(fast, left) || !loop_is_left_unless(fast, now->op))
        return;
    if (now->op->code == OP_LESS_OR_EQUAL)
        guard_hope(fast, COMPARE(module, NE, bits_of(fast, right), int64(module, INT64_MAX)));
    now->highest = BUILD(module, Sub, bits_of(fast, right), int64(module, now->op->code == OP_LESS));
}

void note_test_passed(Fast *fast) {
    const Current *test = &fast->now;
    if (test->highest) fast->state.slots[test->op->operands[0].index].facts.highest = test->highest;
}

bool hope_index_is_below(Fast *fast, const Datum *index, Ir count) {
    Module *module = fast->module;
    Ir bits = bits_of(fast, index);
    if (!index->facts.highest) return guard_hope(fast, COMPARE(module, ULT, bits, count));
    return guard_hope(fast, COMPARE(module, SGE, bits, int64(module, 0))) &&
           guard_hope(fast, COMPARE(module, SLT, index->facts.highest, count));
}
