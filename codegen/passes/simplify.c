// codegen/passes/simplify.c: folds instructions, numbers values, and removes the tests that earlier ones have settled.
//
// Each use of a value is given the best refinement of it that dominates the use, so one guard serves all that follows.
#include "codegen/passes/passes.h"

enum { MOST_ROUNDS = 4 };

typedef struct Known {
    const BasicBlock *block;  // from some point in it on
    bool truth;
} Known;

// What has been seen of one value, in blocks that may or may not dominate the present one.
typedef struct History {
    Instructions refinements;
    VECTOR(Known) truths;
} History;

typedef struct Simplifier {
    Cursor at;
    History *histories;  // by id, for the instructions that there were at the start
    uint32_t id_count;
    Instructions *table;  // of those that can be repeated, by hash
    size_t table_size;
    bool has_reshaped;
} Simplifier;

static History *history_of(const Simplifier *simplifier, const Ssa *value) {
    return value->id < simplifier->id_count && value->block ? &simplifier->histories[value->id] : NULL;
}

static bool dominates_here(const Simplifier *simplifier, const BasicBlock *block) {
    return block_dominates(block, simplifier->at.block);
}

// Refinements and conditions.

static Ssa *best_refinement(const Simplifier *simplifier, Ssa *value) {
    value = ssa_resolved(value);
    const History *history = history_of(simplifier, ssa_root(value));
    for (size_t i = history ? history->refinements.count : 0; i-- > 0;)
        if (dominates_here(simplifier, history->refinements.items[i]->block)) return history->refinements.items[i];
    return value;
}

static void note_truth(const Simplifier *simplifier, const Ssa *condition, bool truth) {
    condition = ssa_root(condition);
    History *history = history_of(simplifier, condition);
    if (history) VECTOR_PUSH(&history->truths, (Known){simplifier->at.block, truth});
    if (condition->opcode == SSA_NOT) note_truth(simplifier, ssa_operand(condition, 0), !truth);
    if (condition->opcode == (truth ? SSA_AND : SSA_OR))
        VECTOR_FOR_EACH(part, &condition->operands) note_truth(simplifier, *part, truth);
}

static Ssa *as_known(const Simplifier *simplifier, Ssa *condition) {
    bool is_negated = condition->opcode == SSA_NOT;
    const History *history = history_of(simplifier, ssa_root(is_negated ? ssa_operand(condition, 0) : condition));
    for (size_t i = history ? history->truths.count : 0; i-- > 0;)
        if (dominates_here(simplifier, history->truths.items[i].block))
            return graph_bool(simplifier->at.graph, history->truths.items[i].truth != is_negated);
    return condition;
}

// The condition of a refinement stays as it is, since that is what keeps it below the test.
static void update_operands(const Simplifier *simplifier, Ssa *instruction) {
    Opcode opcode = instruction->opcode;
    size_t tested =
        opcode == SSA_AND || opcode == SSA_OR ? 2 : opcode == SSA_GUARD || opcode == SSA_BRANCH || opcode == SSA_SELECT;
    VECTOR_FOR_EACH(operand, &instruction->operands) *operand = best_refinement(simplifier, *operand);
    for (size_t i = 0; i < tested; i++)
        instruction->operands.items[i] = as_known(simplifier, ssa_operand(instruction, i));
}

// Values.

static Ssa *numbered(const Simplifier *simplifier, Ssa *instruction) {
    if (!ssa_is_repeatable(instruction) || instruction->reads || instruction->opcode == SSA_REFINE) return instruction;
    Instructions *bucket = &simplifier->table[ssa_hash(instruction) % simplifier->table_size];
    FOR_EACH_SSA(earlier, bucket) {
        if (ssa_are_congruent(earlier, instruction) && dominates_here(simplifier, earlier->block))
            return ssa_resolved(earlier);
    }
    VECTOR_PUSH(bucket, instruction);
    return instruction;
}

// On each path into a phi the tag is known, so converting there takes no test.
static Ssa *converted_earlier(const Simplifier *simplifier, Ssa *conversion) {
    const Ssa *number = ssa_root(ssa_operand(conversion, 0));
    if (number->opcode != SSA_PHI || number->block->has_back_edge ||
        ssa_tags(ssa_operand(conversion, 0)) != TYPE_NUMBER)
        return conversion;
    VECTOR_FOR_EACH(operand, &number->operands) {
        if (ssa_tags(*operand) != TYPE_INT && ssa_tags(*operand) != TYPE_FLOAT) return conversion;
    }
    Cursor at = cursor_at(simplifier->at.graph, number);
    Ssa *phi = cursor_phi(&at, facts_of_tags(TYPE_FLOAT), false);
    for (size_t i = 0; i < number->operands.count; i++) {
        at.block = number->block->predecessors.items[i];
        VECTOR_PUSH(&phi->operands, CURSOR_PUT(&at, TO_FLOAT, ssa_operand(number, i)));
    }
    return phi;
}

static void keep(const Simplifier *simplifier, Ssa *instruction) {
    cursor_append(&simplifier->at, instruction);
    History *history = instruction->opcode == SSA_REFINE ? history_of(simplifier, ssa_root(instruction)) : NULL;
    if (history) VECTOR_PUSH(&history->refinements, instruction);
}

// The refinement that the builder made may have gone for want of a use, before a copy of the loop gave it one.
static void refine_by(const Simplifier *simplifier, Ssa *condition, bool truth) {
    bool is_negated = condition->opcode == SSA_NOT;
    const Ssa *test = is_negated ? ssa_operand(condition, 0) : condition;
    if (test->opcode != SSA_HAS_TAGS || !simplifier->at.graph->has_final_counts) return;
    Ssa *value = best_refinement(simplifier, ssa_operand(test, 0));
    uint32_t tags = (uint32_t)(truth != is_negated ? test->number : ~test->number) & ssa_tags(value);
    if (!tags || tags == ssa_tags(value) || !value->block) return;
    Ssa *proof = truth ? condition : CURSOR_PUT(&simplifier->at, NOT, condition);
    keep(simplifier,
         ssa_new(&simplifier->at, (Ssa){.opcode = SSA_REFINE, .bound = facts_of_tags(tags)}, SSA_LIST(value, proof)));
}

static void replace(const Simplifier *simplifier, Ssa *instruction, Ssa *value) {
    value = best_refinement(simplifier, value);
    Ssa *refined = ssa_refinement_for(&simplifier->at, instruction, value);
    if (refined != value) keep(simplifier, refined);
    instruction->replacement = refined;
}

static bool counts_nothing(const Ssa *instruction) {
    return instruction->opcode >= SSA_RETAIN && instruction->opcode <= SSA_ADOPT &&
           !ssa_may_be(ssa_operand(instruction, 0), TAGS_COUNTED);
}

static void simplify_value(const Simplifier *simplifier, Ssa *instruction) {
    if (counts_nothing(instruction)) return;
    if (instruction->opcode == SSA_RELEASE && !ssa_may_be(ssa_operand(instruction, 0), TAGS_CONTAINER))
        ssa_drop_state(instruction);
    Ssa *value = ssa_fold(&simplifier->at, instruction);
    if (value == instruction) value = numbered(simplifier, instruction);
    if (value == instruction && instruction->opcode == SSA_TO_FLOAT) value = converted_earlier(simplifier, instruction);
    if (value == instruction)
        keep(simplifier, instruction);
    else
        replace(simplifier, instruction, value);
}

// Control.

static void keep_only_successor(Simplifier *simplifier, size_t kept) {
    BasicBlock *block = simplifier->at.block;
    for (size_t i = block->successors.count; i-- > 0;)
        if (i != kept) block_remove_edge(block, i);
    simplifier->has_reshaped = true;
}

static size_t certain_successor(const Ssa *terminator) {
    const Ssa *operand =
        terminator->opcode == SSA_BRANCH || terminator->opcode == SSA_SWITCH ? ssa_operand(terminator, 0) : NULL;
    if (!operand || operand->opcode != SSA_CONSTANT) return SIZE_MAX;
    if (terminator->opcode == SSA_BRANCH) return operand->constant.tag != TAG_TRUE;
    VECTOR_FOR_EACH(each, (const Cases *)terminator->subject) {
        if (each->key == operand->constant.integer) return each->successor;
    }
    return 0;
}

static void simplify_terminator(Simplifier *simplifier, Ssa *terminator) {
    size_t successor = certain_successor(terminator);
    if (successor != SIZE_MAX) {
        keep_only_successor(simplifier, successor);
        terminator = ssa_new(&simplifier->at, (Ssa){.opcode = SSA_JUMP}, NO_OPERANDS);
    }
    cursor_append(&simplifier->at, terminator);
    const BasicBlock *block = simplifier->at.block,
                     *next = terminator->opcode == SSA_JUMP ? block->successors.items[0] : NULL;
    if (!next || !next->phis.count) return;
    size_t index = block_predecessor_index(next, block);
    FOR_EACH_SSA(phi, &next->phis) phi->operands.items[index] = best_refinement(simplifier, ssa_operand(phi, index));
}

// Returns false if it always exits.
static bool simplify_guard(Simplifier *simplifier, Ssa *guard) {
    const Ssa *condition = ssa_operand(guard, 0);
    if (ssa_tags(condition) == TYPE_TRUE) return true;
    cursor_append(&simplifier->at, guard);
    note_truth(simplifier, condition, true);
    if (ssa_tags(condition) != TYPE_FALSE) return true;
    guard->opcode = SSA_EXIT;
    guard->traits = instruction_info[SSA_EXIT].traits;
    guard->operands.items++, guard->operands.count--, guard->operands.capacity--;
    keep_only_successor(simplifier, SIZE_MAX);
    return false;
}

// Blocks.

// The one value that comes by every edge but those that bring the phi back to itself, or NULL.
static Ssa *only_operand(const Ssa *phi) {
    Ssa *only = NULL;
    VECTOR_FOR_EACH(operand, &phi->operands) {
        Ssa *value = ssa_resolved(*operand), *root = value;
        while (root->opcode == SSA_REFINE) root = ssa_resolved(ssa_operand(root, 0));
        if (root == phi) continue;
        if (only && ssa_root(only) != root) return NULL;
        only = only && only != value ? root : value;
    }
    return only;
}

static void simplify_phis(const Simplifier *simplifier) {
    FOR_EACH_SSA(phi, &simplifier->at.block->phis) {
        VECTOR_FOR_EACH(operand, &phi->operands) *operand = ssa_resolved(*operand);
        phi->facts = ssa_infer(phi);
        Ssa *only = only_operand(phi), *value = only ? only : ssa_fold(&simplifier->at, phi);
        if (value != phi) replace(simplifier, phi, value);
    }
}

// The rare side of a speculation may be taken whatever its condition is.
static void learn_from_edge(const Simplifier *simplifier, const Ssa *branch, const BasicBlock *block) {
    if (branch->opcode != SSA_BRANCH || (ssa_has(branch, IS_SPECULATION) && block->is_rare)) return;
    bool truth = branch->block->successors.items[0] == block;
    note_truth(simplifier, ssa_operand(branch, 0), truth);
    refine_by(simplifier, ssa_operand(branch, 0), truth);
}

static void simplify_block(Simplifier *simplifier, BasicBlock *block) {
    Instructions code = block->code;
    const BasicBlock *before = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    block->code = (Instructions){0};
    simplifier->at = cursor_at(simplifier->at.graph, code.items[0]);
    if (before && before != block) learn_from_edge(simplifier, block_terminator(before), block);
    simplify_phis(simplifier);
    FOR_EACH_SSA(instruction, &code) {
        simplifier->at = cursor_at(simplifier->at.graph, instruction);
        update_operands(simplifier, instruction);
        instruction->facts = ssa_infer(instruction);
        if (ssa_has(instruction, IS_TERMINATOR))
            simplify_terminator(simplifier, instruction);
        else if (instruction->opcode != SSA_GUARD)
            simplify_value(simplifier, instruction);
        else if (!simplify_guard(simplifier, instruction))
            return;
    }
}

static bool has_needless_phi(const Graph *graph) {
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        if (block->has_back_edge) FOR_EACH_SSA(phi, &block->phis) if (only_operand(phi)) return true;
    }
    return false;
}

void simplify(Graph *graph) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Simplifier simplifier = {{.graph = graph},
                                 NEW_ARRAY(History, graph->id_count),
                                 graph->id_count,
                                 .table_size = graph->id_count / 4 + 1};
        simplifier.table = NEW_ARRAY(Instructions, simplifier.table_size);
        GRAPH_FOR_EACH_BLOCK(block, graph) simplify_block(&simplifier, block);
        if (simplifier.has_reshaped)
            graph_analyze(graph);
        else
            graph_apply_replacements(graph);
        if (!simplifier.has_reshaped && !has_needless_phi(graph)) return;
    }
}
