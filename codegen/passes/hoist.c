// codegen/passes/hoist.c: moves what does not change out of the copy of a versioned loop, with the guards on it.
//
// A guard that is hoisted becomes part of the loop's test, and fails to the original loop, so it may be made even where
// the loop would never have come to it. A check of an index that follows a counter becomes a check of its two ends.
#include "codegen/passes/passes.h"

// A condition, without negations, and what the loop's usual path takes it to be.
typedef struct Assumption {
    Ssa *test;
    bool truth;
} Assumption;
typedef VECTOR(Assumption) Assumptions;

typedef struct Hoister {
    const Loop *loop;
    Cursor at;             // just before the loop
    BasicBlock *original;  // where a test fails to
    Instructions writers;
    Assumptions usual, tested;
} Hoister;

static bool is_invariant(const Hoister *hoister, const Ssa *value) {
    return !loop_contains(hoister->loop, value->block);
}

// Tests.

static Assumption assuming(Ssa *condition, bool truth) {
    return condition->opcode == SSA_NOT ? assuming(ssa_operand(condition, 0), !truth) : (Assumption){condition, truth};
}

// Its test is NULL if the instruction makes none.
static Assumption assumption_of(const Ssa *instruction) {
    if (instruction->opcode == SSA_GUARD) return assuming(ssa_operand(instruction, 0), true);
    if (instruction->opcode != SSA_BRANCH) return (Assumption){0};
    BasicBlock *const *successors = instruction->block->successors.items;
    if (successors[0]->is_cold == successors[1]->is_cold) return (Assumption){0};
    return assuming(ssa_operand(instruction, 0), successors[1]->is_cold);
}

static bool is_among(const Assumptions *assumptions, Assumption wanted) {
    VECTOR_FOR_EACH(each, assumptions) {
        if (each->test == wanted.test && each->truth == wanted.truth) return true;
    }
    return false;
}

static bool is_tested(const Hoister *hoister, Assumption wanted) {
    return is_among(&hoister->tested, wanted) || ssa_tags(wanted.test) == (wanted.truth ? TYPE_TRUE : TYPE_FALSE);
}

static void add_test(Hoister *hoister, Ssa *condition, bool truth) {
    Cursor *at = &hoister->at, failing = *at;
    if (is_tested(hoister, assuming(condition, truth))) return;
    VECTOR_PUSH(&hoister->tested, assuming(condition, truth));
    BasicBlock *passed = graph_split_block(at->graph, at->block, at->block->code.count - 1);
    failing.block = graph_add_block(at->graph);
    failing.block->is_rare = true;
    CURSOR_PUT(at, BRANCH, condition)->traits |= IS_SPECULATION;
    block_add_edge(at->block, truth ? passed : failing.block);
    block_add_edge(at->block, truth ? failing.block : passed);
    cursor_jump(&failing, hoister->original);
    at->block = passed;
}

// Instructions.

// Whether it is the load, or a refinement of it that is sure to be hoisted if the load is.
static bool follows_out(const Hoister *hoister, const Ssa *value, const Ssa *load) {
    if (value == load) return true;
    if (value->opcode != SSA_REFINE || ssa_root(value) != load || !ssa_is_repeatable(value)) return false;
    Assumption proof = assuming(ssa_operand(value, 1), true);
    const Ssa *tested = proof.test->opcode == SSA_HAS_TAGS ? ssa_operand(proof.test, 0) : NULL,
              *refined = ssa_operand(value, 0);
    return tested && is_among(&hoister->usual, proof) && follows_out(hoister, refined, load) &&
           (tested == refined || follows_out(hoister, tested, load));
}

// Those that it will be tested for once it has been hoisted.
static uint32_t usual_tags(const Hoister *hoister, const Ssa *load) {
    uint32_t tags = ssa_tags(load);
    VECTOR_FOR_EACH(each, &hoister->usual) {
        if (each->test->opcode == SSA_HAS_TAGS && follows_out(hoister, ssa_operand(each->test, 0), load))
            tags &= (uint32_t)(each->truth ? each->test->number : ~each->test->number);
    }
    return tags;
}

static bool can_hoist(const Hoister *hoister, const Ssa *instruction) {
    if (!ssa_is_repeatable(instruction)) return false;
    VECTOR_FOR_EACH(operand, &instruction->operands) {
        if (!is_invariant(hoister, *operand)) return false;
    }
    // A condition that has been folded away may have been settled by a branch within the loop.
    if (instruction->opcode == SSA_REFINE && ssa_operand(instruction, 1)->opcode == SSA_CONSTANT) return false;
    if (instruction->opcode == SSA_REFINE || instruction->opcode == SSA_DEPEND)
        return is_tested(hoister, assuming(ssa_operand(instruction, 1), true));
    uint32_t tags = instruction->opcode == SSA_LOAD_VALUE ? usual_tags(hoister, instruction) : TAGS_ALL;
    if (instruction->reads)
        FOR_EACH_SSA(writer, &hoister->writers) if (ssa_may_clobber(writer, instruction, tags)) return false;
    return true;
}

// Counters.

// The least and the greatest that a value can be, where they are known before the loop.
typedef struct Ends {
    Ssa *first, *last;
    int64_t first_step, last_step;  // to add to each
} Ends;

static void learn_end(const Hoister *hoister, const Ssa *counter, Assumption order, Ends *ends) {
    if (order.test->opcode != SSA_LESS) return;
    bool is_left = ssa_root(ssa_operand(order.test, 0)) == counter;
    Ssa *other = ssa_operand(order.test, is_left);
    if (!is_invariant(hoister, other) || ssa_root(ssa_operand(order.test, !is_left)) != counter) return;
    if (is_left == order.truth)
        ends->last = other, ends->last_step = -order.truth;
    else
        ends->first = other, ends->first_step = order.truth;
}

static bool is_exact_sum(const Ssa *value) {
    return value->opcode == SSA_CHECKED_ADD || (value->opcode == SSA_ADD && ssa_has(value, NEVER_WRAPS));
}

static bool is_exact_difference(const Ssa *value) {
    return value->opcode == SSA_CHECKED_SUBTRACT || (value->opcode == SSA_SUBTRACT && ssa_has(value, NEVER_WRAPS));
}

static size_t entry_index(const Hoister *hoister) {
    return block_predecessor_index(hoister->loop->header, hoister->at.block);
}

// What each round adds to the counter, or NULL.
static Ssa *step_of(const Hoister *hoister, const Ssa *counter) {
    const Ssa *next = counter->operands.count == 2 ? ssa_root(ssa_operand(counter, !entry_index(hoister))) : NULL;
    bool is_step = next && is_exact_sum(next) && ssa_root(ssa_operand(next, 0)) == counter &&
                   is_invariant(hoister, ssa_operand(next, 1));
    return is_step ? ssa_operand(next, 1) : NULL;
}

// The loop's test bounds one end, and the other is where the counter starts, so long as it moves the right way.
static bool find_ends(Hoister *hoister, const Ssa *value, Ends *ends) {
    const Ssa *counter = ssa_root(value);
    Ssa *step =
        counter->opcode == SSA_PHI && counter->block == hoister->loop->header ? step_of(hoister, counter) : NULL;
    if (!step) return false;
    for (; value != counter; value = ssa_operand(value, 0))
        if (value->operands.count > 1) learn_end(hoister, counter, assuming(ssa_operand(value, 1), true), ends);
    bool falls = step->facts.high < 0;
    if (!(falls ? ends->first : ends->last)) return false;
    if (!falls) add_test(hoister, CURSOR_PUT(&hoister->at, LESS, step, graph_int(hoister->at.graph, 0)), false);
    Ssa **start = falls ? &ends->last : &ends->first;
    if (!*start) *start = ssa_operand(counter, entry_index(hoister));
    return true;
}

static Ssa *checked(Hoister *hoister, Opcode opcode, Ssa *left, Ssa *right) {
    Ssa *result = cursor_put(&hoister->at, (Ssa){.opcode = opcode}, SSA_LIST(left, right));
    add_test(hoister, CURSOR_PUT(&hoister->at, OVERFLOWED, result), false);
    return result;
}

static bool runs_in_every_round(const Loop *loop, const BasicBlock *block) {
    VECTOR_FOR_EACH(predecessor, &loop->header->predecessors) {
        if (loop_contains(loop, *predecessor) && !block_dominates(block, *predecessor)) return false;
    }
    return true;
}

// Under a condition, `$a[$i + 1]` may well be out of bounds in the rounds that do not come to it.
static bool test_ends(Hoister *hoister, const Ssa *check, const BasicBlock *block) {
    Ssa *index = ssa_operand(check, 0), *sum = ssa_root(index), *offset = NULL, *limit = ssa_operand(check, 1);
    Graph *graph = hoister->at.graph;
    Ends ends = {0};
    if (is_exact_sum(sum) || is_exact_difference(sum)) {
        size_t fixed = is_exact_difference(sum) || is_invariant(hoister, ssa_operand(sum, 1));
        offset = ssa_operand(sum, fixed);
        index = ssa_operand(sum, !fixed);
    }
    if (offset && (!is_invariant(hoister, offset) || !runs_in_every_round(hoister->loop, block))) return false;
    if (!is_invariant(hoister, limit) || limit->facts.low < 0 || !find_ends(hoister, index, &ends)) return false;
    Ssa *sides[] = {checked(hoister, SSA_CHECKED_ADD, ends.first, graph_int(graph, ends.first_step)),
                    checked(hoister, SSA_CHECKED_ADD, ends.last, graph_int(graph, ends.last_step))};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (offset)
            sides[i] = checked(hoister, is_exact_sum(sum) ? SSA_CHECKED_ADD : SSA_CHECKED_SUBTRACT, sides[i], offset);
        add_test(hoister, CURSOR_PUT(&hoister->at, LESS, sides[i], i ? limit : graph_int(graph, 0)), i);
    }
    if (offset) sum->opcode = is_exact_sum(sum) ? SSA_ADD : SSA_SUBTRACT, sum->traits |= NEVER_WRAPS;
    return true;
}

// The loop.

static void hoist_assumption(Hoister *hoister, Ssa *instruction) {
    Assumption usual = assumption_of(instruction);
    if (!usual.test) return;
    if (is_invariant(hoister, usual.test))
        add_test(hoister, usual.test, usual.truth);
    else if (usual.test->opcode != SSA_BELOW || !usual.truth || !test_ends(hoister, usual.test, instruction->block))
        return;
    instruction->operands.items[0] =
        graph_bool(hoister->at.graph, assuming(ssa_operand(instruction, 0), true).truth == usual.truth);
}

static void hoist_from(Hoister *hoister, BasicBlock *block) {
    size_t kept = 0;
    FOR_EACH_SSA(instruction, &block->code) {
        if (can_hoist(hoister, instruction)) {
            cursor_append(&hoister->at, instruction);
            continue;
        }
        hoist_assumption(hoister, instruction);
        block->code.items[kept++] = instruction;
    }
    block->code.count = kept;
}

// A sum that starts as the int 0 is a float from the second round on, so the original does the first.
static void specialize_phi(Hoister *hoister, Ssa *phi) {
    size_t entry = entry_index(hoister);
    uint32_t later = 0;
    for (size_t i = 0; i < phi->operands.count; i++) later |= i == entry ? 0 : ssa_tags(ssa_operand(phi, i));
    if ((later != TYPE_INT && later != TYPE_FLOAT) || ssa_tags(phi) == later) return;
    Ssa *fits = cursor_has_tags(&hoister->at, ssa_operand(phi, entry), later);
    add_test(hoister, fits, true);
    phi->operands.items[entry] = cursor_refine(&hoister->at, ssa_operand(phi, entry), facts_of_tags(later), fits);
    FOR_EACH_SSA(instruction, &phi->block->code)
    if (instruction->opcode == SSA_LOOP_HEAD) instruction->kind = LOOP_PEELED;
}

static void hoist_loop(Graph *graph, const Loop *loop, BasicBlock *preheader, BasicBlock *original) {
    Hoister hoister = {loop, cursor_at(graph, block_terminator(preheader)),
                       .original = graph_split_block(graph, original, 0)};
    cursor_jump(&(Cursor){graph, original, hoister.at.activation, hoister.at.point}, hoister.original);
    VECTOR_FOR_EACH(block, &loop->blocks) {
        FOR_EACH_SSA(instruction, &(*block)->code) {
            if (instruction->writes) VECTOR_PUSH(&hoister.writers, instruction);
            if (assumption_of(instruction).test) VECTOR_PUSH(&hoister.usual, assumption_of(instruction));
        }
    }
    FOR_EACH_SSA(phi, &loop->header->phis) specialize_phi(&hoister, phi);
    VECTOR_FOR_EACH(block, &loop->blocks) hoist_from(&hoister, *block);
}

void hoist_invariants(Graph *graph) {
    for (size_t i = 0, count = graph->blocks.count; i < count; i++) {
        const BasicBlock *block = graph->blocks.items[i];
        Ssa *branch = block->code.count ? block_terminator(block) : NULL;
        if (!branch || branch->opcode != SSA_BRANCH || ssa_operand(branch, 0)->opcode != SSA_VERSION_TEST) continue;
        BasicBlock *preheader = block->successors.items[0];
        const BasicBlock *header =
            block_terminator(preheader)->opcode == SSA_JUMP ? preheader->successors.items[0] : NULL;
        branch->operands.items[0] = graph_bool(graph, true);
        if (header && block_heads_loop(header) && header->loop->outer == block->loop && header != block)
            hoist_loop(graph, header->loop, preheader, block->successors.items[1]);
    }
    graph_analyze(graph);
}
