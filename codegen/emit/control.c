// codegen/emit/control.c: the blocks of a graph, and the ways into and out of its function.
#include "codegen/emit/emitter.h"
#include "codegen/generic/recording.h"
#include "codegen/llvm/debug.h"
#include "rt/core/calls/run.h"
#include "rt/core/ops/fast_support.h"

// Phis.

static void create_phis(Emitter *emitter, const BasicBlock *block) {
    Module *module = emitter->module;
    LLVMPositionBuilderAtEnd(module->builder, emitter->blocks[block->number] = block_new(module));
    FOR_EACH_SSA(phi, &block->phis) {
        Registers *registers = &emitter->registers[phi->id];
        LLVMTypeRef type = payload_type(module, ssa_tags(phi));
        if (ssa_tags(phi) == TYPE_BOOL)
            registers->truth = BUILD(module, Phi, module->i1);
        else if (!tags_are_single(ssa_tags(phi)))
            registers->tag = BUILD(module, Phi, module->i32);
        if (type) registers->payload = BUILD(module, Phi, type);
    }
}

static void emit_jump(Emitter *emitter, const BasicBlock *from) {
    const BasicBlock *to = from->successors.items[0];
    size_t index = block_predecessor_index(to, from);
    Block here = block_current(emitter->module);
    FOR_EACH_SSA(phi, &to->phis) {
        const Registers *registers = &emitter->registers[phi->id];
        const Ssa *value = ssa_operand(phi, index);
        if (registers->truth) LLVMAddIncoming(registers->truth, (Ir[]){emit_truth(emitter, value)}, &here, 1);
        if (registers->tag) LLVMAddIncoming(registers->tag, (Ir[]){emit_tag(emitter, value)}, &here, 1);
        if (registers->payload)
            LLVMAddIncoming(registers->payload,
                            (Ir[]){ssa_is(value, TAGS_VALUELESS)
                                       ? LLVMConstNull(LLVMTypeOf(registers->payload))
                                       : emit_payload(emitter, value, LLVMTypeOf(registers->payload))},
                            &here, 1);
    }
    ir_jump(emitter->module, emitter->blocks[to->number]);
}

// Tests.

// Under --fail-guards, a speculation takes its rare side now and then.
static Ir sabotaged(const Emitter *emitter, const Ssa *test, Ir condition, bool is_rare_if_true) {
    Module *module = emitter->module;
    if (!module->options->fails_guards || !ssa_has(test, IS_SPECULATION)) return condition;
    return BUILD(module, Select, call_named(module, module->i1, "guard_must_fail", NULL, 0),
                 truth(module, is_rare_if_true), condition);
}

// Gives the condition without its negation, which the caller makes up for.
static const Ssa *plain_condition(const Ssa *test, bool *is_negated) {
    const Ssa *condition = ssa_operand(test, 0);
    *is_negated = condition->opcode == SSA_NOT && ssa_operand(condition, 0)->opcode != SSA_RELOAD;
    return *is_negated ? ssa_operand(condition, 0) : condition;
}

static void emit_guard(Emitter *emitter, const Ssa *guard) {
    Module *module = emitter->module;
    bool is_negated;
    Ir condition = emit_truth(emitter, plain_condition(guard, &is_negated));
    condition = sabotaged(emitter, guard, condition, is_negated);
    Block exit = emit_exit(emitter, guard), onward = block_new(module);
    set_likelihood(module,
                   LLVMBuildCondBr(module->builder, condition, is_negated ? exit : onward, is_negated ? onward : exit),
                   !is_negated);
    block_enter(module, onward);
}

static void emit_branch(Emitter *emitter, const Ssa *branch) {
    Module *module = emitter->module;
    bool is_negated;
    Ir condition = emit_truth(emitter, plain_condition(branch, &is_negated));
    const BasicBlock *first = branch->block->successors.items[is_negated],
                     *second = branch->block->successors.items[!is_negated];
    Ir built = LLVMBuildCondBr(module->builder, sabotaged(emitter, branch, condition, first->is_rare),
                               emitter->blocks[first->number], emitter->blocks[second->number]);
    if (first->is_rare || second->is_rare)
        set_likelihood(module, built, second->is_rare);
    else if (branch->constant.tag)
        set_likelihood(module, built, is_negated ? 1 - branch->constant.real : branch->constant.real);
}

static void emit_switch(Emitter *emitter, const Ssa *choice) {
    Module *module = emitter->module;
    BasicBlock *const *successors = choice->block->successors.items;
    const Cases *cases = choice->subject;
    Ir built = LLVMBuildSwitch(module->builder, emit_bits(emitter, ssa_operand(choice, 0)),
                               emitter->blocks[successors[0]->number], (unsigned)cases->count);
    VECTOR_FOR_EACH(each, cases)
        LLVMAddCase(built, int64(module, (uint64_t)each->key), emitter->blocks[successors[each->successor]->number]);
}

static Ir emit_is_interrupted(Module *module, const Ssa *test) {
    Ir interrupts = load_request(module, module->i32, offsetof(Request, interrupts));
    LLVMSetVolatile(interrupts, true);
    return BUILD(module, IsNotNull, BUILD(module, And, interrupts, int32(module, (uint32_t)test->number)));
}

static Ir emit_has_stack(Module *module) {
    Ir limit = load_request(module, module->pointer, offsetof(Request, stack_limit));
    return COMPARE(module, UGE, call_named(module, module->pointer, "llvm.stacksave.p0", NULL, 0), limit);
}

// Ways in.

static Registers emit_argument(const Emitter *emitter, const Ssa *argument) {
    Module *module = emitter->module;
    if (graph_is_body(emitter->graph)) {
        size_t offset = argument->kind == ARGUMENT_FUNCTION ? offsetof(Frame, function) : offsetof(Frame, receiver);
        return (Registers){.payload = ir_load(module, module->pointer, emitter->frame, offset, ALIAS_FRAME)};
    }
    unsigned position =
        argument_position(module, emitter->routine, (ArgumentKind)argument->kind, (uint32_t)argument->number);
    Registers registers = {0};
    if (!tags_are_single(argument->bound.tags)) registers.tag = LLVMGetParam(module->function, position++);
    if (payload_type(module, argument->bound.tags)) registers.payload = LLVMGetParam(module->function, position);
    return registers;
}

static void switch_on_point(const Emitter *emitter, bool is_handed_back, Block otherwise) {
    Module *module = emitter->module;
    Ir choice = LLVMBuildSwitch(module->builder,
                                ir_load(module, module->i32, emitter->frame, offsetof(Frame, point), ALIAS_FRAME),
                                otherwise, 0);
    VECTOR_FOR_EACH(each, &emitter->graph->blocks.items[0]->successors) {
        if ((*each)->entry == (is_handed_back ? ENTRY_HANDED_BACK : ENTRY_RESUMED))
            LLVMAddCase(choice, int32(module, (*each)->entry_point), emitter->blocks[(*each)->number]);
    }
}

static bool may_be_handed_back(const Routine *routine) {
    bool has_loop = false;
    for (uint32_t point = 0; point < routine->ops.count; point++)
        if (plan_reenters_at(routine, point)) has_loop = routine->plan->is_exit[point + 1] = true;
    return has_loop;
}

static void emit_entry(Emitter *emitter, const BasicBlock *first) {
    Module *module = emitter->module;
    Block start = emitter->blocks[first->successors.items[0]->number];
    if (!graph_is_body(emitter->graph)) {
        ir_jump(module, start);
        return;
    }
    Ir flags = ir_load(module, module->i32, emitter->frame, offsetof(Frame, flags), ALIAS_FRAME);
    if (emitter->handed_back)
        leave_rarely_if(module, BUILD(module, IsNotNull, BUILD(module, And, flags, int32(module, FRAME_WAS_GENERIC))),
                        emitter->handed_back);
    switch_on_point(emitter, false, start);
}

// Ways out.

static void emit_return(Emitter *emitter, const Ssa *result) {
    Module *module = emitter->module;
    Ir tag = emit_tag(emitter, result), bits = emit_bits(emitter, result);
    if (emitter->may_have_thrown) {
        Detour detour = detour_rarely_if(module, has_thrown_ir(module), tag);
        if (ssa_may_be(result, TAGS_COUNTED))
            CALL_RUNTIME(module, nothing, payload_release, BUILD(module, ZExt, tag, module->i64), bits);
        tag = detour_end(module, detour, int32(module, TAG_UNDEFINED));
    }
    return_registers(module, tag, bits);
}

static void emit_after_generic_code(const Emitter *emitter, Ir outcome) {
    Module *module = emitter->module;
    if (emitter->handed_back)
        leave_if(module, COMPARE(module, EQ, outcome, int64(module, OUTCOME_SWITCHED)), emitter->handed_back);
    if (graph_is_body(emitter->graph)) {
        LLVMBuildRet(module->builder, outcome);
        return;
    }
    Registers result =
        load_registers(module, offset_by(module, emitter->frame, offsetof(Frame, result)), ALIAS_FRAME, TAGS_ALL, 0);
    return_registers(module, result.tag, result.payload);
}

// At a loop that has turned out to have no fast code, generic code just goes on.
static void emit_handing_back(const Emitter *emitter) {
    Module *module = emitter->module;
    Block declining = block_new(module);
    LLVMPositionBuilderAtEnd(module->builder, emitter->handed_back);
    Ir flags = ir_load(module, module->i32, emitter->frame, offsetof(Frame, flags), ALIAS_FRAME);
    ir_store(module, BUILD(module, And, flags, int32(module, ~(uint32_t)FRAME_WAS_GENERIC)), emitter->frame,
             offsetof(Frame, flags), ALIAS_FRAME);
    switch_on_point(emitter, true, declining);
    LLVMPositionBuilderAtEnd(module->builder, declining);
    emit_after_generic_code(emitter, graph_is_body(emitter->graph)
                                         ? CALL_RUNTIME(module, i64, frame_resume, emitter->frame)
                                         : CALL_RUNTIME(module, i64, frame_resume_call, emitter->frame));
}

// Instructions.

static Registers emit_control(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    switch (instruction->opcode) {
    case SSA_IS_INTERRUPTED: return (Registers){.truth = emit_is_interrupted(module, instruction)};
    case SSA_IS_SAMPLED: return (Registers){.truth = is_sampled(module, emitter->routine)};
    case SSA_HAS_STACK: return (Registers){.truth = emit_has_stack(module)};
    case SSA_GUARD: emit_guard(emitter, instruction); break;
    case SSA_ENTRY: emit_entry(emitter, instruction->block); break;
    case SSA_JUMP: emit_jump(emitter, instruction->block); break;
    case SSA_BRANCH: emit_branch(emitter, instruction); break;
    case SSA_SWITCH: emit_switch(emitter, instruction); break;
    case SSA_EXIT: ir_jump(module, emit_exit(emitter, instruction)); break;
    case SSA_RETURN: emit_return(emitter, ssa_operand(instruction, 0)); break;
    default: LLVMBuildRet(module->builder, int64(module, (uint64_t)instruction->number));
    }
    return (Registers){0};
}

static Registers emit_instruction(Emitter *emitter, const Ssa *instruction) {
    switch (instruction->opcode) {
    case SSA_ARGUMENT: return emit_argument(emitter, instruction);
    case SSA_REFINE:
    case SSA_DEPEND: return (Registers){0};
    case SSA_RETAG ... SSA_TO_INT: return emit_computation(emitter, instruction);
    case SSA_LENGTH ... SSA_FIND_METHOD: return emit_inspection(emitter, instruction);
    case SSA_OFFSET ... SSA_NEW_ARRAY: return emit_access(emitter, instruction);
    case SSA_JOIN: return (Registers){.payload = emit_join(emitter, instruction)};
    case SSA_RETAIN ... SSA_RELEASE: emit_count(emitter, instruction); return (Registers){0};
    case SSA_HELPER ... SSA_RECURSE: return emit_call(emitter, instruction);
    case SSA_STORE_CELL ... SSA_SET_POINT: return emit_frame_change(emitter, instruction);
    default: return emit_control(emitter, instruction);
    }
}

static DebugPosition *position_in(const Activation *activation, uint32_t point) {
    DebugPosition *position = NEW(DebugPosition);
    *position = (DebugPosition){activation->routine, point,
                                activation->caller ? position_in(activation->caller, activation->call_point) : NULL};
    return position;
}

static void emit_block(Emitter *emitter, const BasicBlock *block) {
    Module *module = emitter->module;
    LLVMPositionBuilderAtEnd(module->builder, emitter->blocks[block->number]);
    emitter->may_have_thrown = false;
    FOR_EACH_SSA(instruction, &block->code) {
        if (module->debug) debug_set_position(module, position_in(instruction->activation, instruction->point));
        emitter->registers[instruction->id] = emit_instruction(emitter, instruction);
    }
}

// The size of the area is known only once the exits have been built. A body's own frame is not in it.
static void allocate_area(Emitter *emitter, Ir stand_in) {
    Module *module = emitter->module;
    uint32_t skipped = graph_is_body(emitter->graph) ? activation_end(emitter->graph->outermost) : 0;
    LLVMPositionBuilderBefore(module->builder, stand_in);
    Ir area = BUILD(module, Alloca, LLVMArrayType2(module->i64, (emitter->area_size - skipped) / sizeof(int64_t)));
    LLVMReplaceAllUsesWith(stand_in, offset_by(module, area, -(size_t)skipped));
    LLVMInstructionEraseFromParent(stand_in);
}

void emit_graph(Module *module, const Graph *graph, Ir function) {
    const Routine *routine = graph->outermost->routine;
    Emitter emitter = {module,
                       graph,
                       routine,
                       !routine->plan->is_favoured,
                       .area_size = graph->area_size + sizeof(Value),
                       .registers = NEW_ARRAY(Registers, graph->id_count),
                       .blocks = NEW_ARRAY(Block, graph->blocks.count),
                       .exits = NEW_ARRAY(Block, graph->id_count)};
    function_begin(module, function);
    Block entry = block_current(module);
    emitter.area = BUILD(module, Alloca, module->i8);
    emitter.frame = graph_is_body(graph) ? LLVMGetParam(function, 0) : emitter.area;
    GRAPH_FOR_EACH_BLOCK(block, graph) create_phis(&emitter, block);
    LLVMPositionBuilderAtEnd(module->builder, entry);
    ir_jump(module, emitter.blocks[0]);
    if (!graph->is_frameless && may_be_handed_back(routine)) emitter.handed_back = block_new(module);
    GRAPH_FOR_EACH_BLOCK(block, graph) emit_block(&emitter, block);
    if (emitter.handed_back) emit_handing_back(&emitter);
    if (emitter.left) {
        LLVMPositionBuilderAtEnd(module->builder, emitter.left);
        emit_after_generic_code(&emitter, emitter.outcome);
    }
    allocate_area(&emitter, emitter.area);
}
