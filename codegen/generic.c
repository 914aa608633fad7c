// codegen/generic.c: kept small and plain, so that LLVM's fast instruction selector takes all of it.
#include "codegen/generic.h"

#include "base/memory.h"
#include "codegen/data.h"
#include "codegen/debug.h"
#include "codegen/recording.h"
#include "sema/plan.h"

typedef struct Generic {
    Module *module;
    FrameView view;
    Block *blocks;  // for the operations that are jumped to or entered at
    Block finished;
} Generic;

Ir slot_address(Module *module, const FrameView *view, uint32_t slot) {
    return offset_by(module, view->frame, offsetof(Frame, slots) + slot * sizeof(Value));
}

Ir site_address(Module *module, const FrameView *view, const Op *op) {
    return op->site == NO_INDEX ? null_pointer(module) : offset_by(module, view->sites, op->site * sizeof(Site));
}

void set_point(Module *module, const FrameView *view, uint32_t point) {
    debug_set_point(module, view->routine, point);
    store(module, int32(module, point), view->frame, offsetof(Frame, point), ALIAS_FRAME);
}

Ir has_thrown_ir(Module *module) {
    return BUILD(module, IsNotNull, load_request(module, module->pointer, offsetof(Request, exception)));
}

static Ir operand_address(Module *module, const FrameView *view, Operand operand) {
    if (operand.kind == OPERAND_CONSTANT)
        return offset_by(module, address_of_constants(module, view->routine), operand.index * sizeof(Value));
    return operand.kind == OPERAND_NONE ? null_pointer(module) : slot_address(module, view, operand.index);
}

static Ir detail_argument(Module *module, const Op *op) {
    switch (op_info[op->code].detail) {
    case DETAIL_CODE: return address_of_code(module, op->description);
    case DETAIL_CLASS: return address_of_class(module, op->description);
    case DETAIL_ATTRIBUTES: return address_of_attributes(module, op->description);
    default: return int64(module, op->detail);
    }
}

static void release_operand(Module *module, const FrameView *view, const Op *op, size_t index) {
    Ir slot = slot_address(module, view, op->operands[index].index);
    Block after =
        begin_if(module, COMPARE(module, UGE, load(module, module->i32, slot, offsetof(Value, tag), ALIAS_FRAME),
                                 int32(module, TAG_STRING)));
    slot = slot_address(module, view, op->operands[index].index);
    if (index == 0 && (op_info[op->code].effects & GIVES_PLACE))
        CALL_RUNTIME(module, nothing, op_release_container, slot, slot_address(module, view, op->result.index));
    else
        CALL_RUNTIME(module, nothing, op_release, slot);
    end_if(module, after);
}

Ir call_operation(Module *module, const FrameView *view, const Op *op) {
    const OpInfo *info = &op_info[op->code];
    Ir arguments[2 * OPERAND_LIMIT + 3], answer = NULL;
    size_t count = 0;
    bool is_test = info->result == RESULT_TRUTH || info->result == RESULT_CHOICE;
    if (info->result != RESULT_NONE && !is_test) arguments[count++] = operand_address(module, view, op->result);
    for (size_t i = 0; i < OPERAND_LIMIT && info->operands[i] != MODE_NONE; i++) {
        arguments[count++] = operand_address(module, view, op->operands[i]);
        if (info->operands[i] == MODE_RANGE) arguments[count++] = int64(module, op->operands[i].count);
    }
    if (info->detail != DETAIL_NONE) arguments[count++] = detail_argument(module, op);
    if (info->site != SITE_USE_NONE) arguments[count++] = site_address(module, view, op);
    LLVMTypeRef type = info->result == RESULT_CHOICE               ? module->i64
                       : is_test || info->result == RESULT_RESUMED ? module->i1
                                                                   : module->nothing;
    if (info->function) answer = call_named(module, type, info->function, arguments, count);
    for (size_t i = OPERAND_LIMIT; i-- > 0;)
        if (operand_is_released(op, i)) release_operand(module, view, op, i);
    return answer;
}

// Moves and constants need no call.

static void move_value(Module *module, Ir target, Ir source) {
    store(module, load(module, module->i64, source, 0, ALIAS_ANY), target, 0, ALIAS_ANY);
    store(module, load(module, module->i32, source, offsetof(Value, tag), ALIAS_ANY), target, offsetof(Value, tag),
          ALIAS_ANY);
}

static void store_operand(Generic *generic, Ir target, Operand operand) {
    Module *module = generic->module;
    Value value = operand_constant(generic->view.routine, operand);
    if (operand.kind != OPERAND_CONSTANT) {
        move_value(module, target, operand_address(module, &generic->view, operand));
        return;
    }
    Ir payload = value_is_counted(value) ? address_of_counted(module, value) : int64(module, value.bits);
    if (value_is_counted(value))
        store(module, BUILD(module, Add, load(module, module->i32, payload, 0, ALIAS_ANY), int32(module, 1)), payload,
              0, ALIAS_ANY);
    if (value.tag > TAG_TRUE) store(module, payload, target, 0, ALIAS_ANY);
    store(module, int32(module, value.tag), target, offsetof(Value, tag), ALIAS_ANY);
}

static void return_outcome_if(Module *module, Ir condition, Outcome outcome) {
    Block leaving = block_new(module);
    leave_if(module, condition, leaving);
    Block staying = block_current(module);
    LLVMPositionBuilderAtEnd(module->builder, leaving);
    LLVMBuildRet(module->builder, int64(module, outcome));
    LLVMPositionBuilderAtEnd(module->builder, staying);
}

static void emit_loop_head(Generic *generic, uint32_t point) {
    Module *module = generic->module;
    set_point(module, &generic->view, point);
    Block after =
        begin_if(module, BUILD(module, IsNotNull, load_request(module, module->i32, offsetof(Request, interrupts))));
    call_named(module, module->nothing, "request_interrupt", NULL, 0);
    leave_if(module, has_thrown_ir(module), generic->finished);
    end_if(module, after);
    if (plan_reenters_at(generic->view.routine, point)) {
        Ir flags = load(module, module->i32, generic->view.frame, offsetof(Frame, flags), ALIAS_ANY);
        return_outcome_if(module,
                          BUILD(module, IsNotNull, BUILD(module, And, flags, int32(module, FRAME_HAS_FAST_VERSION))),
                          OUTCOME_SWITCHED);
    }
}

// By halving, since LLVM's jump tables take time as the square of their size.
static void emit_choice(Generic *generic, const uint32_t *cases, Ir index, uint32_t first, uint32_t end) {
    Module *module = generic->module;
    while (end - first > 1) {
        uint32_t middle = first + (end - first) / 2;
        Block lower = block_new(module), upper = block_new(module);
        branch(module, COMPARE(module, ULT, index, int64(module, middle)), lower, upper);
        block_enter(module, lower);
        emit_choice(generic, cases, index, first, middle);
        block_enter(module, upper);
        first = middle;
    }
    jump(module, generic->blocks[cases[first]]);
}

static void emit_call(Generic *generic, const Op *op, uint32_t point) {
    Module *module = generic->module;
    const OpInfo *info = &op_info[op->code];
    bool may_throw = info->effects & THROWS;
    for (size_t i = 0; i < OPERAND_LIMIT; i++) may_throw |= operand_is_released(op, i);
    if (may_throw) set_point(module, &generic->view, point);
    Ir answer = call_operation(module, &generic->view, op);
    if (info->result == RESULT_TRUTH && op->result.kind) {
        Ir bit = BUILD(module, ZExt, answer, module->i32);
        Ir tag = op->is_negated ? BUILD(module, Sub, int32(module, TAG_TRUE), bit)
                                : BUILD(module, Add, bit, int32(module, TAG_FALSE));
        store(module, tag, slot_address(module, &generic->view, op->result.index), offsetof(Value, tag), ALIAS_ANY);
    }
    if (info->effects & ENDS)
        jump(module, generic->finished);
    else if (may_throw)
        leave_if(module, has_thrown_ir(module), generic->finished);
    if (!(info->effects & ENDS)) record_outcome(module, &generic->view, point, answer);
    if (info->result == RESULT_RESUMED) return_outcome_if(module, answer, OUTCOME_SUSPENDED);
    if (op->target != NO_INDEX)
        branch(module, answer, generic->blocks[op->is_negated ? point + 1 : op->target],
               generic->blocks[op->is_negated ? op->target : point + 1]);
    if (info->result == RESULT_CHOICE) emit_choice(generic, op->cases, answer, 0, op->case_count);
}

static void emit_op(Generic *generic, const Op *op, uint32_t point) {
    Module *module = generic->module;
    Operand first = op->operands[0];
    debug_set_point(module, generic->view.routine, point);
    record_operands(module, &generic->view, point);
    if (op->code == OP_JUMP) {
        jump(module, generic->blocks[op->target]);
    } else if (op->code == OP_LOOP) {
        emit_loop_head(generic, point);
    } else if (op->code == OP_RETURN) {
        store_operand(generic, offset_by(module, generic->view.frame, offsetof(Frame, result)), first);
        jump(module, generic->finished);
    } else if (op->code == OP_COPY && (first.is_consumed || first.kind == OPERAND_CONSTANT)) {
        store_operand(generic, slot_address(module, &generic->view, op->result.index), first);
    } else if (op->code != OP_PARAMETER && op->code != OP_TRY) {
        emit_call(generic, op, point);
    }
}

static void need_block(uint32_t point, void *context) {
    Generic *generic = context;
    if (!generic->blocks[point]) generic->blocks[point] = block_new(generic->module);
}

static bool is_entered_at(const Routine *routine, uint32_t point) {
    const Op *op = &routine->ops.items[point];
    return op->is_reachable &&
           (op->code == OP_CATCH || op_info[op[-1].code].result == RESULT_RESUMED || plan_exits_to(routine, point));
}

static void emit_entry(Generic *generic) {
    Module *module = generic->module;
    const Routine *routine = generic->view.routine;
    Ir choice = NULL;
    need_block(0, generic);
    for (uint32_t point = 1; point < routine->ops.count; point++) {
        if (!is_entered_at(routine, point)) continue;
        need_block(point, generic);
        if (!choice) {
            Ir current = load(module, module->i32, generic->view.frame, offsetof(Frame, point), ALIAS_ANY);
            leave_if(module, BUILD(module, IsNull, current), generic->blocks[0]);
            choice = LLVMBuildSwitch(module->builder, current, generic->blocks[point], 0);
        }
        LLVMAddCase(choice, int32(module, point), generic->blocks[point]);
    }
    if (!choice) jump(module, generic->blocks[0]);
}

void generic_define(Module *module, const Routine *routine) {
    Ir function = module_function(module, version_name(module, routine, VERSION_GENERIC), body_type(module));
    add_attribute(module, function, "noinline");
    add_attribute(module, function, "optnone");
    function_begin(module, function);
    Generic generic = {
        module, {routine, LLVMGetParam(function, 0), NULL}, NEW_ARRAY(Block, routine->ops.count), block_new(module)};
    debug_declare_variables(module, generic.view.frame);
    if (routine->code->site_count)
        generic.view.sites =
            load(module, module->pointer,
                 load(module, module->pointer, generic.view.frame, offsetof(Frame, function), ALIAS_ANY),
                 offsetof(Function, sites), ALIAS_ANY);
    record_entry(module, routine);
    emit_entry(&generic);
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        if (op->is_reachable && op->code != OP_LOOP && (op->target != NO_INDEX || op->case_count))
            op_for_each_successor(routine, point, need_block, &generic);
    }
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        if (generic.blocks[point] && !LLVMGetBasicBlockTerminator(block_current(module)))
            jump(module, generic.blocks[point]);
        if (generic.blocks[point]) block_enter(module, generic.blocks[point]);
        if (routine->ops.items[point].is_reachable) emit_op(&generic, &routine->ops.items[point], point);
    }
    block_enter(module, generic.finished);
    LLVMBuildRet(module->builder, int64(module, OUTCOME_FINISHED));
}
