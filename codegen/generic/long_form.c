// codegen/generic/long_form.c: an operation as a call of its function, with the address of each operand. Any can be
// built so, in about five times the room of a step.
#include "codegen/generic/generic.h"
#include "codegen/generic/step_call.h"
#include "codegen/image/data.h"
#include "codegen/llvm/debug.h"

Ir slot_address(Module *module, const FrameView *view, uint32_t slot) {
    return offset_by(module, view->frame, offsetof(Frame, slots) + slot * sizeof(Value));
}

Ir site_address(Module *module, const FrameView *view, const Op *op) {
    return op->site == NO_INDEX ? null_pointer(module) : offset_by(module, view->sites, op->site * sizeof(Site));
}

void set_point(Module *module, const FrameView *view, uint32_t point) {
    debug_set_point(module, view->routine, point);
    ir_store(module, int32(module, point), view->frame, offsetof(Frame, point), ALIAS_FRAME);
}

Ir has_thrown_ir(Module *module) {
    return BUILD(module, IsNotNull, load_request(module, module->pointer, offsetof(Request, exception)));
}

Ir operand_address(Module *module, const FrameView *view, Operand operand) {
    if (operand.kind == OPERAND_CONSTANT) return address_of_constant(module, view->routine, operand.index);
    return operand.kind == OPERAND_NONE ? null_pointer(module) : slot_address(module, view, operand.index);
}

static void release_operand(Module *module, const FrameView *view, const Op *op, size_t index) {
    Ir slot = slot_address(module, view, op->operands[index].index);
    Block after =
        begin_if(module, COMPARE(module, UGE, ir_load(module, module->i32, slot, offsetof(Value, tag), ALIAS_FRAME),
                                 int32(module, TAG_STRING)));
    slot = slot_address(module, view, op->operands[index].index);
    if (index == 0 && op_has(op, GIVES_PLACE))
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
    for (size_t turn = 0; turn < OPERAND_LIMIT; turn++) {
        size_t index = operand_released_at(op, turn);
        if (operand_is_released(op, index)) release_operand(module, view, op, index);
    }
    return answer;
}
