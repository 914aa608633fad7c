// codegen/passes/counts.c: leaves out the counting that makes no difference.
//
// A retain is put off, and becomes a *debt* that the next release cancels. In `$this->a->b + 1`, neither instruction is
// left. A debt is paid where it could be missed: before anything that may free the value, unless a count of ours keeps
// it alive; before a test of whether it is shared; and where the count is handed on. An exit pays its own.
#include "codegen/passes/passes.h"

typedef struct Account {
    Ssa *value;
    uint32_t tags;        // that it can have on this path
    uint32_t debt;        // retains that have been put off
    uint32_t held;        // counts that we surely have
    bool may_be_of_ours;  // it may be kept alive only by our count on some other value, which is really the same
} Account;
typedef VECTOR(Account) Ledger;

typedef struct Counter {
    Graph *graph;
    Ledger *at_starts, *at_ends;  // by block
    Ledger *limits;               // by the head of a cycle: the debts that do not last all the way round
    bool is_rewriting;            // the limits are settled
    bool has_new_limit;
} Counter;

// One path, and where its payments go.
typedef struct Path {
    const Counter *counter;
    Ledger *ledger;
    Cursor at;
} Path;

// Accounts.

static Ssa *counted_root(const Ssa *value) {
    while (value->opcode == SSA_REFINE || value->opcode == SSA_OR_NULL) value = ssa_operand(value, 0);
    return (Ssa *)value;
}

static Account *find(const Ledger *ledger, const Ssa *value) {
    value = counted_root(value);
    VECTOR_FOR_EACH(account, ledger) {
        if (account->value == value) return account;
    }
    return NULL;
}

static bool is_scalar(const Account *account) { return account && !(account->tags & TAGS_COUNTED); }

static bool comes_from_memory(const Ledger *ledger, const Ssa *value) {
    if (value->opcode != SSA_DEREFERENCE) return value->opcode == SSA_LOAD_VALUE || value->opcode == SSA_KEY_AT;
    return !find(ledger, ssa_operand(value, 0)) && comes_from_memory(ledger, counted_root(ssa_operand(value, 0)));
}

static Account *account_for(Ledger *ledger, const Ssa *value) {
    Ssa *root = counted_root(value);
    if (!find(ledger, root))
        VECTOR_PUSH(ledger, (Account){root, ssa_tags(value), .may_be_of_ours = !comes_from_memory(ledger, root)});
    return find(ledger, root);
}

static Ledger copy_of(const Ledger *ledger) {
    Ledger copy = {0};
    VECTOR_FOR_EACH(account, ledger) {
        if (account->debt || account->held || is_scalar(account)) VECTOR_PUSH(&copy, *account);
    }
    return copy;
}

static void pay(const Path *path, Account *account, uint32_t count) {
    for (uint32_t i = 0; path->counter->is_rewriting && i < count; i++) CURSOR_PUT(&path->at, RETAIN, account->value);
    account->debt -= count;
    account->held += count;
}

// Makes sure of a count on each borrowed value that may have these tags.
static void secure(const Path *path, uint32_t tags, bool only_those_of_ours) {
    VECTOR_FOR_EACH(account, path->ledger) {
        bool is_at_risk =
            account->debt && !account->held && !ssa_has(account->value, IS_LASTING) && (account->tags & tags);
        if (is_at_risk && (account->may_be_of_ours || !only_those_of_ours)) pay(path, account, 1);
    }
}

static void hand_on(const Path *path, const Ssa *value) {
    Account *account = find(path->ledger, value);
    if (account && account->debt) pay(path, account, 1);
    if (account && account->held) account->held--;
}

// Instructions.

static void mark_borrowed(const Path *path, const Ssa *exit) {
    Ledger owed = copy_of(path->ledger);
    for (size_t i = 0; i < exit->state->entries.count; i++) {
        StateEntry *entry = &exit->state->entries.items[i];
        const Ssa *value = ssa_state_values(exit)[i];
        Account *account = entry->role <= ROLE_GARBAGE && ssa_may_be(value, TAGS_COUNTED) ? find(&owed, value) : NULL;
        entry->is_borrowed = account && account->debt;
        if (entry->is_borrowed) account->debt--;
    }
    VECTOR_FOR_EACH(account, &owed) assert(!account->debt || !ssa_may_be(account->value, TAGS_COUNTED));
}

// Returns whether it stays.
static bool visit_release(const Path *path, Ssa *release) {
    const Ssa *value = ssa_operand(release, 0);
    Account *account = account_for(path->ledger, value);
    if (account->debt) return account->debt--, false;
    bool may_free = account->held < 2 && counted_root(value)->opcode != SSA_CONSTANT;
    if (account->held) account->held--;
    if (may_free)
        secure(path, ssa_may_be(value, TAGS_CONTAINER) ? TAGS_COUNTED : TYPE_STRING,
               !ssa_may_be(value, TAGS_CONTAINER));
    if (may_free || !path->counter->is_rewriting) return true;
    release->kind = RELEASE_NEVER_LAST;
    ssa_drop_state(release);
    return true;
}

static bool visit_count(const Path *path, Ssa *instruction) {
    const Ssa *value = ssa_operand(instruction, 0);
    if (!ssa_may_be(value, TAGS_COUNTED) || is_scalar(find(path->ledger, value))) return false;
    Account *account = account_for(path->ledger, value);
    switch (instruction->opcode) {
    case SSA_RETAIN: account->debt++; return false;
    case SSA_ADOPT:
        account->held++;
        secure(path, ssa_tags(value) & TAGS_COUNTED, false);
        return false;
    case SSA_TRANSFER:
        if (!account->debt) secure(path, ssa_tags(value) & (TYPE_STRING | TYPE_ARRAY), true);
        hand_on(path, value);
        return false;
    default: return visit_release(path, instruction);
    }
}

static void visit_refinement(const Path *path, const Ssa *refinement) {
    Account *account = find(path->ledger, refinement);
    if (account) account->tags &= ssa_tags(refinement);
    if (is_scalar(account)) account->debt = account->held = 0;
}

static bool visit(const Path *path, Ssa *instruction) {
    if (instruction->opcode >= SSA_RETAIN && instruction->opcode <= SSA_ADOPT) return visit_count(path, instruction);
    if (instruction->opcode == SSA_REFINE) visit_refinement(path, instruction);
    if (instruction->opcode == SSA_IS_UNSHARED) {
        Account *account = find(path->ledger, ssa_operand(instruction, 0));
        if (account) pay(path, account, account->debt);
        secure(path, ssa_tags(ssa_operand(instruction, 0)), !instruction->kind);
    }
    if (instruction->state && instruction->state->is_whole)
        VECTOR_FOR_EACH(account, path->ledger) pay(path, account, account->debt);
    if (ssa_has(instruction, MAY_RUN_CODE | MAY_FREE)) secure(path, TAGS_COUNTED, false);
    if (ssa_has(instruction, IS_OWNED) && ssa_may_be(instruction, TAGS_COUNTED))
        account_for(path->ledger, instruction)->held++;
    return true;
}

// Edges.

static Path path_into(const Counter *counter, const BasicBlock *block, size_t index) {
    const BasicBlock *predecessor = block->predecessors.items[index];
    return (Path){counter, &counter->at_ends[predecessor->number],
                  cursor_at(counter->graph, block_terminator(predecessor))};
}

static bool brings_count(const Path *path, const Ssa *value) {
    return ssa_may_be(value, TAGS_COUNTED) && !is_scalar(find(path->ledger, value));
}

// Where every path brings a debt, the phi takes that over.
static bool borrow_for_phi(const Counter *counter, const Ssa *phi, Account *taken) {
    for (size_t i = 0; i < phi->operands.count; i++) {
        Path path = path_into(counter, phi->block, i);
        const Account *account = find(path.ledger, ssa_operand(phi, i));
        if (brings_count(&path, ssa_operand(phi, i)) && !(account && account->debt)) return false;
    }
    for (size_t i = 0; i < phi->operands.count; i++) {
        Path path = path_into(counter, phi->block, i);
        Account *account = brings_count(&path, ssa_operand(phi, i)) ? find(path.ledger, ssa_operand(phi, i)) : NULL;
        if (!account) continue;
        account->debt--;
        taken->may_be_of_ours |= account->held || (account->may_be_of_ours && !ssa_has(account->value, IS_LASTING));
    }
    return true;
}

static bool takes_count(const Ssa *phi) { return ssa_has(phi, IS_OWNED) && ssa_may_be(phi, TAGS_COUNTED); }

static Ledger accounts_of_phis(const Counter *counter, const BasicBlock *block) {
    Ledger ledger = {0};
    FOR_EACH_SSA(phi, &block->phis) {
        Account account = {phi, .tags = ssa_tags(phi)};
        if (!takes_count(phi)) continue;
        account.debt = !block->has_back_edge && borrow_for_phi(counter, phi, &account);
        account.held = !account.debt;
        account.may_be_of_ours |= !account.debt;
        for (size_t i = 0; account.held && i < phi->operands.count; i++) {
            Path path = path_into(counter, block, i);
            if (block->predecessors.items[i]->number < block->number && brings_count(&path, ssa_operand(phi, i)))
                hand_on(&path, ssa_operand(phi, i));
        }
        VECTOR_PUSH(&ledger, account);
    }
    return ledger;
}

// The debt that all the forward edges have. A path on which the value is a scalar agrees with anything.
static Account common_account(const Counter *counter, const BasicBlock *block, Ssa *value) {
    Account common = {value, .debt = UINT32_MAX};
    uint32_t total = UINT32_MAX;
    VECTOR_FOR_EACH(predecessor, &block->predecessors) {
        if ((*predecessor)->number >= block->number) continue;
        const Account *found = find(&counter->at_ends[(*predecessor)->number], value),
                      *account = found ? found : &(Account){.tags = TAGS_ALL};
        common.tags |= account->tags;
        common.may_be_of_ours |= account->may_be_of_ours;
        if (is_scalar(account)) continue;
        if (account->debt < common.debt) common.debt = account->debt;
        if (account->debt + account->held < total) total = account->debt + account->held;
    }
    if (is_scalar(&common)) return (Account){value, .tags = common.tags};
    const Account *limit = find(&counter->limits[block->number], value);
    if (limit && limit->debt < common.debt) common.debt = limit->debt;
    common.held = total - common.debt;
    return common;
}

static void pay_down_to(const Path *path, const Ledger *wanted) {
    VECTOR_FOR_EACH(account, path->ledger) {
        const Account *goal = find(wanted, account->value);
        uint32_t kept = goal ? goal->debt : 0;
        if (account->debt > kept) pay(path, account, account->debt - kept);
    }
}

static Ledger merge(const Counter *counter, const BasicBlock *block) {
    Ledger of_phis = accounts_of_phis(counter, block), merged = {0};
    VECTOR_FOR_EACH(predecessor, &block->predecessors) {
        if ((*predecessor)->number >= block->number) continue;
        VECTOR_FOR_EACH(account, &counter->at_ends[(*predecessor)->number]) {
            if (!find(&merged, account->value)) VECTOR_PUSH(&merged, common_account(counter, block, account->value));
        }
    }
    for (size_t i = 0; i < block->predecessors.count; i++)
        if (block->predecessors.items[i]->number < block->number)
            pay_down_to((Path[]){path_into(counter, block, i)}, &merged);
    merged = copy_of(&merged);
    counter->at_starts[block->number] = copy_of(&merged);
    VECTOR_FOR_EACH(account, &of_phis) VECTOR_PUSH(&merged, *account);
    return merged;
}

static void close_cycle(Counter *counter, const BasicBlock *latch, const BasicBlock *head) {
    size_t index = block_predecessor_index(head, latch);
    Path path = path_into(counter, head, index);
    FOR_EACH_SSA(phi, &head->phis) {
        if (takes_count(phi) && brings_count(&path, ssa_operand(phi, index))) hand_on(&path, ssa_operand(phi, index));
    }
    VECTOR_FOR_EACH(assumed, &counter->at_starts[head->number]) {
        const Account *account = find(path.ledger, assumed->value);
        uint32_t debt = account ? account->debt : 0;
        if (is_scalar(account) || debt >= assumed->debt) continue;
        account_for(&counter->limits[head->number], assumed->value)->debt = debt;
        counter->has_new_limit = true;
    }
    pay_down_to(&path, &counter->at_starts[head->number]);
}

// Blocks.

static void visit_block(Counter *counter, BasicBlock *block) {
    Instructions code = block->code;
    bool is_join = block->predecessors.count != 1;
    Ledger *ledger = &counter->at_ends[block->number];
    *ledger = is_join ? merge(counter, block) : copy_of(&counter->at_ends[block->predecessors.items[0]->number]);
    if (counter->is_rewriting) block->code = (Instructions){0};
    FOR_EACH_SSA(instruction, &code) {
        Path path = {counter, ledger, cursor_at(counter->graph, instruction)};
        if (!visit(&path, instruction) || !counter->is_rewriting) continue;
        if (instruction->state && (ssa_has(instruction, MAY_EXIT) || instruction->opcode == SSA_RELEASE))
            mark_borrowed(&path, instruction);
        cursor_append(&path.at, instruction);
    }
    VECTOR_FOR_EACH(successor, &block->successors) {
        if ((*successor)->number <= block->number) close_cycle(counter, block, *successor);
    }
}

void cancel_counts(Graph *graph) {
    size_t count = graph->blocks.count;
    Counter counter = {graph, NEW_ARRAY(Ledger, count), NEW_ARRAY(Ledger, count), .limits = NEW_ARRAY(Ledger, count)};
    GRAPH_FOR_EACH_BLOCK(block, graph) counter.has_new_limit |= block->has_back_edge;
    while (!counter.is_rewriting) {
        counter.is_rewriting = !counter.has_new_limit;
        counter.has_new_limit = false;
        GRAPH_FOR_EACH_BLOCK(block, graph) visit_block(&counter, block);
    }
    graph->has_final_counts = true;
}
