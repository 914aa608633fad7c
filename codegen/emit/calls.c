// codegen/emit/calls.c: the instructions that call, and those that keep frames.
#include "codegen/emit/emitter.h"
#include "rt/core/ops/fast_support.h"

static const Op *op_of(const Ssa *instruction) {
    return &instruction->activation->routine->ops.items[instruction->point];
}

static Registers as_result(const Module *module, Ir call) {
    return LLVMTypeOf(call) == module->i1 ? (Registers){.truth = call} : (Registers){.payload = call};
}

// The runtime.

static Registers emit_helper(Emitter *emitter, const Ssa *call) {
    Module *module = emitter->module;
    const InstructionInfo *info = &helper_info[call->kind];
    Ir arguments[call->operands.count + 1];
    for (size_t i = 0; i < call->operands.count; i++)
        arguments[i] = emit_payload(emitter, ssa_operand(call, i),
                                    ssa_may_be(ssa_operand(call, i), TYPE_INT) ? module->i64 : module->pointer);
    LLVMTypeRef type = !info->tags               ? module->nothing
                       : info->tags == TYPE_BOOL ? module->i1
                                                 : payload_type(module, info->tags);
    Ir result = call_named(module, type, info->name, arguments, call->operands.count);
    return as_result(module, ssa_has(call, HAS_EFFECT) ? result : mark_as_reader(module, result));
}

static Registers emit_pure_call(Emitter *emitter, const Ssa *call) {
    Module *module = emitter->module;
    const Code *builtin = call->subject;
    Ir tag = emit_cell(emitter, emitter->graph->area_size), values[2 + 2 * builtin->pure_argument_count],
       *next = values;
    *next++ = tag;
    *next++ = int64(module, call->operands.count);
    for (uint32_t i = 0; i < builtin->pure_argument_count; i++) {
        bool is_given = i < call->operands.count;
        *next++ =
            is_given ? BUILD(module, ZExt, emit_tag(emitter, ssa_operand(call, i)), module->i64) : int64(module, 0);
        *next++ = is_given ? emit_bits(emitter, ssa_operand(call, i)) : int64(module, 0);
    }
    Ir bits = call_named(module, module->i64, text_format("pure_%s", builtin->function.name->bytes).bytes, values,
                         COUNT_OF(values));
    if (!ssa_has(call, HAS_EFFECT)) mark_as_writing_arguments(module, bits);
    return (Registers){.tag = ir_load(module, module->i32, tag, 0, ALIAS_FRAME), .payload = bits};
}

// What the operation only reads is released by instructions of its own, and so is a place that needs no releasing.
static Registers emit_operation(Emitter *emitter, const Ssa *call) {
    Op op = *op_of(call);
    FrameView view = {call->activation->routine, emit_cell(emitter, call->activation->offset),
                      emit_pointer(emitter, ssa_operand(call, 0))};
    for (size_t i = 0; i < OPERAND_LIMIT; i++) op.operands[i].is_consumed = call->kind >> i & 1;
    return as_result(emitter->module, call_operation(emitter->module, &view, &op));
}

// PHP code.

static void emit_entry_call(Emitter *emitter, const Ssa *call) {
    Module *module = emitter->module;
    const Op *op = op_of(call);
    Ir function = emit_pointer(emitter, ssa_operand(call, 0));
    Ir result = emit_cell(emitter, activation_cell(call->activation, op->result.index));
    Ir arguments = offset_by(module, emit_cell(emitter, call->activation->offset),
                             offsetof(Frame, slots) + (op->operands[0].index + CALLEE_SLOTS) * sizeof(Value));
    call_pointer(module, module->nothing,
                 ir_load(module, module->pointer, function, offsetof(Function, entry), ALIAS_CONSTANT),
                 IR_LIST(result, function, emit_pointer(emitter, ssa_operand(call, 1)), arguments,
                         int64(module, op->operands[0].count - CALLEE_SLOTS)));
}

static Registers emit_fast_call(Emitter *emitter, const Ssa *call) {
    Registers inputs[call->operands.count];
    for (size_t i = 0; i < COUNT_OF(inputs); i++) inputs[i] = registers_of(emitter, ssa_operand(call, i));
    return call_fast_function(emitter->module, call->subject, call->opcode == SSA_RECURSE, inputs);
}

// Each time that the frameless version declines, it is next tried after four times as many calls.
static Registers try_frameless_version(Emitter *emitter, const Ssa *call) {
    Module *module = emitter->module;
    Alias alias = alias_of(MEMORY_SITE);
    Ir calls = private_variable(module, module->i64), next_try = private_variable(module, module->i64);
    Ir count = ir_load(module, module->i64, calls, 0, alias),
       earliest = ir_load(module, module->i64, next_try, 0, alias);
    Ir is_due = COMPARE(module, UGE, count, earliest);
    Detour detour = detour_if(module, is_due, int32(module, TAG_UNDEFINED));
    Registers result = emit_fast_call(emitter, call);
    Block sources[] = {detour.from, block_current(module)};
    Ir payloads[] = {int64(module, 0), result.payload};
    result.tag = detour_end(module, detour, result.tag);
    result.payload = BUILD(module, Phi, module->i64);
    LLVMAddIncoming(result.payload, payloads, sources, COUNT_OF(sources));
    Block answered = begin_rarely_if(module, BUILD(module, IsNull, result.tag));
    Ir later = BUILD(module, Or, BUILD(module, Shl, count, int64(module, 2)), int64(module, 3));
    ir_store(module, BUILD(module, Select, is_due, later, earliest), next_try, 0, alias);
    ir_store(module, BUILD(module, Add, count, int64(module, 1)), calls, 0, alias);
    end_if(module, answered);
    return result;
}

Registers emit_call(Emitter *emitter, const Ssa *instruction) {
    switch (instruction->opcode) {
    case SSA_HELPER: return emit_helper(emitter, instruction);
    case SSA_CALL_PURE: return emit_pure_call(emitter, instruction);
    case SSA_OPERATE: return emit_operation(emitter, instruction);
    case SSA_CALL_ENTRY: emit_entry_call(emitter, instruction); return (Registers){0};
    case SSA_INTERRUPT:
        call_named(emitter->module, emitter->module->nothing, "request_interrupt", NULL, 0);
        return (Registers){0};
    case SSA_RECURSE:
        return (emitter->graph->is_frameless ? emit_fast_call : try_frameless_version)(emitter, instruction);
    default: return emit_fast_call(emitter, instruction);
    }
}

// Frames.

static void check_stack(Emitter *emitter) {
    Module *module = emitter->module;
    if (!emitter->overflow) {
        Block here = block_current(module);
        LLVMPositionBuilderAtEnd(module->builder, emitter->overflow = block_new(module));
        call_named(module, module->nothing, "stack_overflow", NULL, 0);
        LLVMBuildUnreachable(module->builder);
        LLVMPositionBuilderAtEnd(module->builder, here);
    }
    leave_rarely_if(
        module,
        COMPARE(module, ULT, emitter->frame, load_request(module, module->pointer, offsetof(Request, stack_limit))),
        emitter->overflow);
}

static void emit_link(Emitter *emitter, const Ssa *link) {
    Module *module = emitter->module;
    const Activation *activation = link->subject;
    Ir frame = emit_cell(emitter, activation->offset), count = emit_bits(emitter, ssa_operand(link, 2));
    Ir function = emit_pointer(emitter, ssa_operand(link, 0)), receiver = emit_pointer(emitter, ssa_operand(link, 1));
    if (emitter->is_compact || link->block->is_cold) {
        CALL_RUNTIME(module, nothing, frame_link, frame, function, receiver, count);
        return;
    }
    Ir caller = activation->caller ? emit_cell(emitter, activation->caller->offset)
                                   : load_request(module, module->pointer, offsetof(Request, frame));
    ir_store(module, caller, frame, offsetof(Frame, caller), ALIAS_FRAME);
    ir_store(module, function, frame, offsetof(Frame, function), ALIAS_FRAME);
    ir_store(module, receiver, frame, offsetof(Frame, receiver), ALIAS_FRAME);
    ir_store(module, BUILD(module, Trunc, count, module->i32), frame, offsetof(Frame, argument_count), ALIAS_FRAME);
    ir_store(module, int32(module, 0), frame, offsetof(Frame, flags), ALIAS_FRAME);
    if (!activation->caller) check_stack(emitter);
    store_request(module, frame, offsetof(Request, frame));
}

static void emit_unlink(Emitter *emitter, const Activation *activation) {
    Module *module = emitter->module;
    Ir caller = activation->caller
                    ? emit_cell(emitter, activation->caller->offset)
                    : ir_load(module, module->pointer, emitter->frame, offsetof(Frame, caller), ALIAS_FRAME);
    store_request(module, caller, offsetof(Request, frame));
}

Registers emit_frame_change(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    const Activation *activation = instruction->subject;
    uint32_t number = (uint32_t)instruction->number;
    switch (instruction->opcode) {
    case SSA_LOAD_CELL:
        return load_registers(module, emit_cell(emitter, number), ALIAS_FRAME, ssa_tags(instruction),
                              instruction->expected);
    case SSA_STORE_CELL:
        store_value(emitter, ssa_operand(instruction, 0), emit_cell(emitter, number), ALIAS_FRAME, instruction->kind);
        break;
    case SSA_LINK: emit_link(emitter, instruction); break;
    case SSA_UNLINK: emit_unlink(emitter, activation); break;
    default:
        ir_store(module, int32(module, number), emit_cell(emitter, activation->offset), offsetof(Frame, point),
                 ALIAS_FRAME);
    }
    return (Registers){0};
}
