// codegen/fast/fast.c: the beginning and end of a fast version, and the path on which generic code takes over.
#include "codegen/fast/fast.h"

#include "codegen/fast/state.h"
#include "rt/core/calls/run.h"

static void note_references(Fast *fast) {
    const Routine *routine = fast->routine;
    fast->may_be_reference = NEW_ARRAY(bool, fast->code->variable_count + 1);
    for (uint32_t slot = 0; slot < fast->code->variable_count; slot++)
        fast->may_be_reference[slot] = fast->plan->advice[0].at_head[slot] & TAGS_REFERENCE;
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        const Advice *advice = &fast->plan->advice[point];
        for (size_t i = 0; i < OPERAND_LIMIT; i++)
            if (op->operands[i].kind == OPERAND_VARIABLE && op_may_write(op, advice, i))
                fast->may_be_reference[op->operands[i].index] |= !!(advice->written & TAGS_REFERENCE);
        if (op_needs_frame(op, advice)) fast->last_call = point;
    }
}

Fast *fast_new(Module *module, const Program *program, const Routine *routine) {
    Fast *fast = NEW(Fast);
    uint32_t slot_count = routine->code->slot_count;
    Datum *slots = NEW_ARRAY(Datum, slot_count + 2);
    *fast = (Fast){module,
                   program,
                   routine,
                   routine->code,
                   routine->plan,
                   routine_scope(routine),
                   .view = {.routine = routine},
                   .datum_count = slot_count + 2,
                   .state = {.slots = slots},
                   .answer = &slots[slot_count],
                   .self = &slots[slot_count + 1],
                   .joins = NEW_ARRAY(Join, routine->ops.count + 1)};
    fast->now = (Current){.op = routine->ops.items};
    fast->is_reentered = NEW_ARRAY(bool, routine->ops.count + 1);
    note_references(fast);
    for (uint32_t slot = 0; slot < routine->code->variable_count; slot++)
        fast->exits_are_costly |= routine->plan->dense_tags[slot] != 0;
    return fast;
}

static void set_receiver(Fast *fast, Ir receiver) {
    Module *module = fast->module;
    const Code *code = fast->code;
    bool is_method = fast->routine->class && !(code->flags & (CODE_CLOSURE | CODE_FILE));
    bool is_object = is_method && !(code->function.modifiers & MODIFIER_STATIC);
    *fast->self = datum_of(fast, is_object ? TAG_OBJECT : TAG_POINTER, receiver);
    fast->self->lender = LENDER_PROGRAM;
    if (is_object && fast->scope) note_kinship(fast->self, fast->scope, KIN_INSTANCE);
    bool has_own_sites = fast->scope || !fast->routine->class;
    if (code->site_count)
        fast->view.sites = has_own_sites ? address_of_sites(module, code)
                                         : ir_load(module, module->pointer, fast->function, offsetof(Function, sites),
                                                   ALIAS_DESCRIPTION);
}

// Leaves the builder in the block that runs once the generic version has finished with the frame.
static void build_resume(Fast *fast, const char *resume, Block dispatch, Ir *outcome) {
    Module *module = fast->module;
    fast->resume = block_new(module);
    LLVMPositionBuilderAtEnd(module->builder, dispatch);
    Ir point = ir_load(module, module->i32, fast->view.frame, offsetof(Frame, point), ALIAS_FRAME);
    fast->dispatch = LLVMBuildSwitch(module->builder, point, fast->resume, 0);
    LLVMPositionBuilderAtEnd(module->builder, fast->resume);
    *outcome = call_named(module, module->i64, resume, &fast->view.frame, 1);
    add_call_attribute(module, *outcome, "cold");
    bool has_loop = false;
    for (uint32_t point = 0; point < fast->routine->ops.count; point++) {
        if (plan_reenters_at(fast->routine, point)) has_loop = fast->plan->is_exit[point + 1] = true;
    }
    if (has_loop) leave_if(module, COMPARE(module, EQ, *outcome, int64(module, OUTCOME_SWITCHED)), dispatch);
}

// A function.

static void check_parameter(Fast *fast, uint32_t position) {
    Module *module = fast->module;
    const Type *type = &fast->code->parameters[position].type;
    if (!type_is_declared(type)) return;
    Datum *parameter = &fast->state.slots[position], referent = datum_dereference(fast, *parameter);
    if (parameter->tags == TAGS_REFERENCE) {
        parameter = &referent;
        guard_require(fast, has_tags(fast, parameter, simple_tags_of(type)));
        parameter->tags &= simple_tags_of(type);
    }
    require_classes(fast, parameter, type, fast->scope, address_of_parameter_type(module, fast->code, position));
}

void check_parameters(Fast *fast) {
    for (uint32_t position = 0; position < fast->code->parameter_count; position++) check_parameter(fast, position);
}

void receive_parameters(Fast *fast, Signature signature) {
    Module *module = fast->module;
    const Code *code = fast->code;
    unsigned next = 0;
    function_begin(module, signature.function);
    fast->view.frame = BUILD(module, Alloca, LLVMArrayType2(module->i64, frame_size(code) / sizeof(int64_t)));
    fast->function =
        signature.takes_function ? LLVMGetParam(signature.function, next++) : address_of_code(module, code);
    set_receiver(fast, signature.takes_receiver ? LLVMGetParam(signature.function, next++) : null_pointer(module));
    fast->argument_count =
        signature.takes_count ? LLVMGetParam(signature.function, next++) : int32(module, code->parameter_count);
    for (uint32_t slot = 0; slot < code->variable_count; slot++)
        fast->state.slots[slot] = slot < code->parameter_count ? parameter_datum(fast, signature.function, &next,
                                                                                 parameter_tags(fast->routine, slot))
                                                               : datum_of(fast, TAG_UNDEFINED, NULL);
}

static void begin_function(Fast *fast) {
    Module *module = fast->module;
    Signature signature = signature_of(module, fast->routine);
    if (fast->plan->is_leaf) add_attribute(module, signature.function, "alwaysinline");
    receive_parameters(fast, signature);
    Block entry = block_current(module);
    Ir outcome;
    build_resume(fast, "frame_resume_call", block_new(module), &outcome);
    Ir result = offset_by(module, fast->view.frame, offsetof(Frame, result));
    return_datum(fast, (Datum[]){datum_load(fast, result, ALIAS_FRAME, TYPE_MIXED | TAGS_UNDEFINED, 0)});
    LLVMPositionBuilderAtEnd(module->builder, fast->push_and_resume = block_new(module));
    frame_link_by_call(fast);
    ir_jump(module, fast->resume);
    LLVMPositionBuilderAtEnd(module->builder, entry);
    require_sample(fast);
    if (!fast->plan->is_leaf) require_no_interrupt(fast);
    check_parameters(fast);
    try_recursion(fast);
}

// A body.

static void begin_body(Fast *fast) {
    Module *module = fast->module;
    const Code *code = fast->code;
    function_begin(module,
                   module_function(module, version_name(module, fast->routine, VERSION_FAST), body_type(module)));
    Ir frame = fast->view.frame = LLVMGetParam(module->function, 0), outcome;
    fast->function = ir_load(module, module->pointer, frame, offsetof(Frame, function), ALIAS_FRAME);
    set_receiver(fast, ir_load(module, module->pointer, frame, offsetof(Frame, receiver), ALIAS_FRAME));
    Block dispatch = block_new(module);
    ir_jump(module, dispatch);
    build_resume(fast, "frame_resume", dispatch, &outcome);
    LLVMBuildRet(module->builder, outcome);

    for (uint32_t slot = 0; slot < code->variable_count; slot++) slot_forget(fast, slot, TAGS_VARIABLE);
    reenter_at(fast, 0);
    // Generic code would hand the frame straight back at a loop.
    fast->now.exit_point = fast->now.op->code == OP_LOOP;
    require_sample(fast);
    if (fast->now.op->code == OP_LOOP) return;
    for (uint32_t slot = 0; slot < code->variable_count; slot++) {
        uint32_t tags = fast->plan->advice[0].at_head[slot];
        if (fast->plan->is_exposed[slot] || !is_worth_guarding(tags)) continue;
        if (tags == TAGS_UNDEFINED && !(code->flags & CODE_FILE))
            fast->state.slots[slot].tags = tags;
        else
            datum_insist(fast, slot_at(fast, slot), tags);
    }
}

// A `yield` that only generic code reaches is resumed there too.
static void resume_other_yields(Fast *fast) {
    Module *module = fast->module;
    for (uint32_t point = 0; point < fast->routine->ops.count; point++) {
        const Op *op = &fast->routine->ops.items[point];
        if (!op->is_reachable || op_info[op->code].result != RESULT_RESUMED || fast->is_reentered[point + 1]) continue;
        reenter_at(fast, point + 1);
        ir_store(module, int32(module, point), fast->view.frame, offsetof(Frame, point), ALIAS_FRAME);
        ir_jump(module, fast->resume);
    }
}

void close_dead_blocks(Module *module) {
    for (Block block = LLVMGetFirstBasicBlock(module->function); block; block = LLVMGetNextBasicBlock(block)) {
        LLVMPositionBuilderAtEnd(module->builder, block);
        if (!LLVMGetBasicBlockTerminator(block)) LLVMBuildUnreachable(module->builder);
    }
}

static Fast *define_version(Module *module, const Program *program, const Routine *routine) {
    Fast *fast = fast_new(module, program, routine);
    module->routine = routine;
    (fast->plan->form == FAST_FUNCTION ? begin_function : begin_body)(fast);
    emit_range(fast, 0, (uint32_t)routine->ops.count);
    emit_epilogues(fast);
    resume_other_yields(fast);
    close_dead_blocks(module);
    return fast;
}

// A module has its own copy of each leaf that it calls, to inline. The copy may turn out to be the definition.
void fast_define(Module *module, const Program *program, const Routine *routine) {
    Ir function = routine->plan->form == FAST_FUNCTION ? signature_of(module, routine).function : NULL;
    const Fast *fast = !function || LLVMIsDeclaration(function) ? define_version(module, program, routine) : NULL;
    if (function) {
        LLVMSetLinkage(function, LLVMExternalLinkage);
        define_entry(fast_new(module, program, routine));
        close_dead_blocks(module);
    }
    for (size_t i = 0; fast && i < fast->leaves.count; i++) {
        Ir leaf = signature_of(module, fast->leaves.items[i]).function;
        if (!LLVMIsDeclaration(leaf)) continue;
        define_version(module, program, fast->leaves.items[i]);
        LLVMSetLinkage(leaf, LLVMAvailableExternallyLinkage);
    }
    module->routine = routine;
}
