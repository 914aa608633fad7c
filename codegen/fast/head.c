// codegen/fast/head.c: the head of a function: the paths on which it returns having only looked at things.
//
// A head is inlined into its callers, and only borrows its arguments. It needs neither a frame nor exits: wherever it
// cannot go on, nothing has been changed yet, so it returns undefined and the caller calls the whole function. That
// covers getters, small formulas and the base cases of recursion.
//
// A recursive function that only looks at things on all its paths also gets a head that calls itself. The function
// tries that first, and so makes no frames.
#include "codegen/fast/state.h"

enum { LONGEST_HEAD = 24, LARGEST_HEAD_TO_NEST = 12, LONGEST_RECURSION = 80 };

static const Routine *direct_callee(const Op *op, const Advice *advice) {
    if (!op_has(op, NAMES_CALLEE) || !advice->callee || (advice->callee->flags & CODE_BUILTIN)) return NULL;
    return fast_form(routine_of(advice->callee)) == FAST_FUNCTION ? routine_of(advice->callee) : NULL;
}

static const Head *whole_head_of(Fast *fast, const Routine *routine) {
    const Head *head = routine ? head_of(fast, routine) : NULL;
    return head && head->is_whole ? head : NULL;
}

bool pushes_frame(Fast *fast, const Op *op, const Advice *advice) {
    if (!op_needs_frame(op, advice)) return false;
    if (op->code == OP_BEGIN_FUNCTION && advice->callee && (advice->callee->flags & CODE_BUILTIN))
        return !builtin_has_intrinsic(advice->callee);
    const Routine *callee = direct_callee(op, advice);
    if (!fast->declines) return !calls_leaf(advice) && !whole_head_of(fast, callee);
    if (callee == fast->routine) return !fast->is_recursion;
    const Head *head = whole_head_of(fast, callee);
    return !head || !head->lends || head->size > LARGEST_HEAD_TO_NEST;
}

bool head_can_build(Fast *fast, uint32_t point) {
    const Op *op = &fast->routine->ops.items[point];
    const Advice *advice = &fast->plan->advice[point];
    uint32_t longest = fast->is_recursion ? LONGEST_RECURSION : LONGEST_HEAD;
    if (point >= fast->code->parameter_count + longest || op->region || pushes_frame(fast, op, advice)) return false;
    const Routine *callee = direct_callee(op, advice);
    const Head *nested = callee == fast->routine ? NULL : whole_head_of(fast, callee);
    fast->head.size += nested ? nested->size : 1;
    if (op_subject(op) == SUBJECT_VARIABLE && (op_action(op) == ACTION_ASSIGN || op_action(op) == ACTION_UPDATE))
        return op->operands[0].kind == OPERAND_VARIABLE && advice->written && !(advice->written & TAGS_COUNTED);
    return !op_stores(op) && !op_has(op, ALLOCATES);
}

void head_give_up(Fast *fast) {
    fast->head.is_whole &= fast->state.is_dead;
    guard_require_exactly(fast, truth(fast->module, false));
}

// With a single return, LLVM can send each path of an inlined head straight to what the caller does next.
void head_return(Fast *fast) {
    Module *module = fast->module;
    const Datum *answer = fast->answer;
    Ir payloads[] = {bits_of(fast, answer), LLVMGetUndef(module->i64)};
    Ir tags[] = {tag_of(fast, answer), int32(module, TAG_UNDEFINED)};
    Block sources[] = {block_current(module), fast->declines}, end = block_new(module);
    fast->head.tags = answer->tags;
    fast->head.lends = answer->lender || !(answer->tags & TAGS_COUNTED);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        LLVMPositionBuilderAtEnd(module->builder, sources[i]);
        ir_jump(module, end);
    }
    block_enter(module, end);
    Datum result = {TAGS_ALL, .tag = BUILD(module, Phi, module->i32), .payload = BUILD(module, Phi, module->i64)};
    LLVMAddIncoming(result.tag, tags, sources, COUNT_OF(sources));
    LLVMAddIncoming(result.payload, payloads, sources, COUNT_OF(sources));
    return_datum(fast, &result);
}

static void build_head(Fast *fast, Signature signature) {
    Module *module = fast->module;
    receive_parameters(fast, signature);
    fast->state.exit = fast->declines = block_new(module);
    fast->head.is_whole = true;
    if (fast->is_recursion) {
        Ir limit = load_request(module, module->pointer, offsetof(Request, stack_limit));
        Ir depth = call_named(module, module->pointer, "llvm.stacksave.p0", NULL, 0);
        guard_require(fast, COMPARE(module, UGE, depth, limit));
        require_no_interrupt(fast);
    }
    check_parameters(fast);
    emit_range(fast, 0, (uint32_t)fast->routine->ops.count);
    fast->has_failed |= !fast->returns[0].count;
    emit_epilogues(fast);
    fast->has_failed |=
        fast->is_recursion && !(fast->head.is_whole && tags_within(fast->head.tags, guess_tags(fast->plan->returned)));
    close_dead_blocks(module);
}

// NULL if no path returns early, or if one turns out to change something before a guard.
static Ir define_head(Fast *fast, const char *name) {
    Module *module = fast->module;
    Ir outer = module->function;
    Block here = block_current(module);
    Signature signature = signature_of(module, fast->routine);
    Ir head = signature.function = LLVMAddFunction(module->llvm, name, LLVMGlobalGetValueType(signature.function));
    LLVMSetLinkage(head, LLVMInternalLinkage);
    add_attribute(module, head, fast->is_recursion ? "noinline" : "alwaysinline");
    add_attribute(module, head, "nounwind");
    // Made into a loop, an endless recursion would never overflow the stack.
    if (fast->is_recursion) LLVMAddTargetDependentFunctionAttr(head, "disable-tail-calls", "true");
    build_head(fast, signature);
    if (fast->has_failed) {
        LLVMReplaceAllUsesWith(head, null_pointer(module));
        LLVMDeleteFunction(head);
    }
    module->function = outer;
    LLVMPositionBuilderAtEnd(module->builder, here);
    return fast->has_failed ? NULL : head;
}

static bool may_have_heads(const Module *module) {
    return !module->options->profile_path && !module->options->has_debug_info;
}

const Head *head_of(Fast *caller, const Routine *routine) {
    Module *module = caller->module;
    if (!may_have_heads(module) || (routine->code->flags & CODE_HAS_REFERENCE_PARAMETER)) return NULL;
    if (map_has_pointer(&module->heads, routine)) return map_get_pointer(&module->heads, routine);
    map_put_pointer(&module->heads, routine, NULL);  // for the heads that it calls, which may call it
    Fast *fast = fast_new(module, caller->program, routine);
    Ir function = define_head(fast, text_format("%s head", version_name(module, routine, VERSION_FAST)).bytes);
    if (!function) return NULL;
    Head *head = NEW(Head);
    *head = fast->head;
    head->function = function;
    map_put_pointer(&module->heads, routine, head);
    return head;
}

// Recursion.

static bool may_recurse_purely(const Routine *routine) {
    uint32_t returned = guess_tags(routine->plan->returned);
    bool calls_itself = false;
    for (uint32_t point = 0; point < routine->ops.count; point++)
        calls_itself |= direct_callee(&routine->ops.items[point], &routine->plan->advice[point]) == routine;
    return calls_itself && returned && tags_within(returned, TYPE_MIXED & ~TAGS_COUNTED) &&
           routine->ops.count <= routine->code->parameter_count + LONGEST_RECURSION &&
           !(routine->code->flags & CODE_HAS_REFERENCE_PARAMETER);
}

// What it did before declining is done again. So after each time, it waits for four times as many calls.
void try_recursion(Fast *fast) {
    Module *module = fast->module;
    if (!may_have_heads(module) || !may_recurse_purely(fast->routine) || fast->state.is_dead) return;
    Fast *inner = fast_new(module, fast->program, fast->routine);
    inner->is_recursion = true;
    Ir recursion =
        define_head(inner, text_format("%s recursion", version_name(module, fast->routine, VERSION_FAST)).bytes);
    if (!recursion) return;
    Ir calls = private_variable(module, module->i64), next_try = private_variable(module, module->i64);
    Ir count = ir_load(module, module->i64, calls, 0, ALIAS_SITE);
    Join whole = {0};
    join_add_rarely_if(fast, &whole,
                       COMPARE(module, ULT, count, ir_load(module, module->i64, next_try, 0, ALIAS_SITE)));
    *fast->answer = call_fast_version(fast, fast->routine, recursion, fast->function, pointer_of(fast, fast->self),
                                      fast->argument_count, fast->state.slots);
    Ir has_answered = BUILD(module, IsNotNull, fast->answer->tag);
    fast->answer->tags = inner->head.tags;
    join_add_if(fast, &fast->returns[0], has_answered);
    *fast->answer = (Datum){0};
    ir_store(module, BUILD(module, Or, BUILD(module, Shl, count, int64(module, 2)), int64(module, 3)), next_try, 0,
             ALIAS_SITE);
    join_add(fast, &whole);
    join_enter(fast, &whole, WITHIN_OPERATION);
    ir_store(module, BUILD(module, Add, count, int64(module, 1)), calls, 0, ALIAS_SITE);
}
