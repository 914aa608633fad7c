// codegen/passes/facts.c: propagates tags, classes and ranges through phis.
//
// It is optimistic: a loop's values start as those that enter it, and grow until the back edges bring nothing new. So
// `$i` is never negative in `for ($i = 0; $i < $n; $i++)`. A frame that generic code hands back is held to the result.
#include "codegen/passes/passes.h"

enum { ROUNDS_BEFORE_WIDENING = 2, NARROWING_ROUNDS = 2 };

// A refinement whose subject is the phi of a loop's head, and which is to admit just what that holds.
static bool is_admission(const Ssa *instruction) { return instruction->opcode == SSA_REFINE && instruction->subject; }

static Facts widened(Facts old, Facts grown, Facts bound) {
    if (!(old.tags & TYPE_INT)) return grown;
    if (grown.low < old.low) grown.low = grown.low >= 0 && bound.low < 0 ? 0 : bound.low;
    if (grown.high > old.high) grown.high = bound.high;
    return grown;
}

// Returns whether a phi has changed.
static bool infer_all(const Graph *graph, bool grows, bool widens) {
    bool has_changed = false;
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(phi, &block->phis) {
            Facts old = phi->facts, facts = grows ? facts_join(old, ssa_infer(phi)) : facts_meet(old, ssa_infer(phi));
            phi->facts = widens && block->has_back_edge ? widened(old, facts, phi->bound) : facts;
            has_changed |= !facts_are_equal(old, phi->facts);
        }
        FOR_EACH_SSA(instruction, &block->code)
        instruction->facts = is_admission(instruction) ? (Facts){0} : ssa_infer(instruction);
    }
    return has_changed;
}

static void settle_admission(Ssa *admission) {
    const Ssa *phi = admission->subject;
    Ssa *test = ssa_operand(admission, 1);
    bool is_known = ssa_tags(phi) == TYPE_INT && !phi->replacement;
    admission->subject = NULL;
    admission->bound = is_known ? facts_of_range(phi->facts.low, phi->facts.high) : facts_of_tags(TYPE_INT);
    test->number = admission->bound.low;
    test->constant = value_int(admission->bound.high);
}

static void grow_from_nothing(const Graph *graph) {
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(phi, &block->phis) phi->facts = (Facts){0};
        FOR_EACH_SSA(instruction, &block->code) instruction->facts = (Facts){0};
    }
    for (int round = 0; infer_all(graph, true, round >= ROUNDS_BEFORE_WIDENING); round++) continue;
    for (int round = 0; round < NARROWING_ROUNDS && infer_all(graph, false, false); round++) continue;
}

void propagate_facts(Graph *graph) {
    bool has_admissions = false, has_cycles = false;
    GRAPH_FOR_EACH_BLOCK(block, graph) has_cycles |= block->has_back_edge;
    if (has_cycles) grow_from_nothing(graph);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(instruction, &block->code) {
            if (is_admission(instruction)) settle_admission(instruction), has_admissions = true;
        }
    }
    if (has_admissions) grow_from_nothing(graph);
    GRAPH_FOR_EACH_BLOCK(block, graph) FOR_EACH_SSA(phi, &block->phis) phi->bound = phi->facts;
}
