// codegen/fast_head.c: the head of a function: the paths on which it returns having only looked at things.
//
// A head is inlined into its callers, and only borrows its arguments. It needs neither a frame nor exits: wherever it
// cannot go on, nothing has been changed yet, so it returns undefined and the caller calls the whole function. That
// covers getters, small formulas and the base cases of recursion.
#include "codegen/fast_state.h"

enum { LONGEST_HEAD = 24 };

bool head_can_build(Fast *fast, uint32_t point) {
    const Op *op = &fast->routine->ops.items[point];
    const Advice *advice = &fast->plan->advice[point];
    if (point >= fast->code->parameter_count + LONGEST_HEAD || op->region || op_needs_frame(op, advice)) return false;
    switch (op->code) {
    case OP_ASSIGN:
    case OP_UPDATE:
        return op->operands[0].kind == OPERAND_VARIABLE && advice->written && !(advice->written & TAGS_COUNTED);
    case OP_ARRAY:
    case OP_JOIN:
    case OP_UNSET:
    case OP_MAKE_REFERENCE:
    case OP_BIND_CAPTURE:
    case OP_PLACE_ELEMENT:
    case OP_ASSIGN_ELEMENT:
    case OP_UPDATE_ELEMENT:
    case OP_ASSIGN_PROPERTY:
    case OP_UPDATE_PROPERTY:
    case OP_ASSIGN_STATIC:
    case OP_UPDATE_STATIC: return false;
    default: return true;
    }
}

void head_give_up(Fast *fast) { require_exactly(fast, truth(fast->module, false)); }

static Block build_declining(Fast *fast) {
    Module *module = fast->module;
    Block here = block_current(module), block = block_new(module);
    LLVMPositionBuilderAtEnd(module->builder, block);
    return_datum(fast, (Datum[]){datum_of(fast, TAG_UNDEFINED, NULL)});
    LLVMPositionBuilderAtEnd(module->builder, here);
    return block;
}

// NULL if no path returns early, or if one turns out to change something before a guard.
static Ir define_head(Module *module, const Program *program, const Routine *routine, const char *name) {
    Signature signature = signature_of(module, routine);
    Ir whole = signature.function, head = LLVMAddFunction(module->llvm, name, LLVMGlobalGetValueType(whole));
    Fast *fast = fast_new(module, program, routine);
    LLVMSetLinkage(head, LLVMInternalLinkage);
    add_attribute(module, head, "alwaysinline");
    add_attribute(module, head, "nounwind");
    signature.function = head;
    receive_parameters(fast, signature);
    fast->state.exit = fast->declines = build_declining(fast);
    check_parameters(fast);
    emit_range(fast, 0, (uint32_t)routine->ops.count);
    fast->has_failed |= !fast->returns[0].count;
    emit_epilogues(fast);
    close_dead_blocks(module);
    if (fast->has_failed) LLVMDeleteFunction(head);
    return fast->has_failed ? NULL : head;
}

Ir head_of(Fast *caller, const Routine *routine) {
    Module *module = caller->module;
    if (module->options->profile_path || module->options->has_debug_info || routine->plan->is_headless) return NULL;
    const char *name = text_format("%s head", version_name(module, routine, VERSION_FAST)).bytes;
    Ir head = LLVMGetNamedFunction(module->llvm, name), function = module->function;
    if (head) return head;
    Block here = block_current(module);
    head = define_head(module, caller->program, routine, name);
    routine->plan->is_headless = !head;
    module->function = function;
    LLVMPositionBuilderAtEnd(module->builder, here);
    return head;
}
