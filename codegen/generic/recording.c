#include "codegen/generic/recording.h"

#include "codegen/image/data.h"
#include "sema/infer/profile.h"

static Ir routine_record(Module *module, const Routine *routine) {
    const char *name = text_format("%s records", version_name(module, routine, VERSION_GENERIC)).bytes;
    Ir record = LLVMGetNamedGlobal(module->llvm, name);
    if (record) return record;
    record = LLVMAddGlobal(
        module->llvm, LLVMArrayType2(module->i8, sizeof(RoutineRecord) + routine->ops.count * sizeof(OpRecord)), name);
    LLVMSetVisibility(record, LLVMHiddenVisibility);
    LLVMSetAlignment(record, _Alignof(RoutineRecord));
    return record;
}

static Ir op_record(Module *module, const Routine *routine, uint32_t point) {
    return offset_by(module, routine_record(module, routine), offsetof(RoutineRecord, ops) + point * sizeof(OpRecord));
}

static void add_to(Module *module, Ir record, size_t offset, Ir amount) {
    ir_store(module, BUILD(module, Add, ir_load(module, module->i64, record, offset, ALIAS_ANY), amount), record,
             offset, ALIAS_ANY);
}

static Ir c_string(Module *module, const char *text) { return constant_bytes(module, text, strlen(text) + 1); }

void record_entry(Module *module, const Routine *routine) {
    if (!module->options->profile_path) return;
    Ir record = routine_record(module, routine);
    LLVMSetInitializer(record, LLVMConstNull(LLVMGlobalGetValueType(record)));
    CALL_RUNTIME(module, nothing, profile_enter, record, c_string(module, routine_identity(routine).bytes),
                 c_string(module, module->options->profile_path));
}

void record_operands(Module *module, const FrameView *view, uint32_t point) {
    if (!module->options->profile_path) return;
    const Op *op = &view->routine->ops.items[point];
    Ir arguments[1 + OPERAND_LIMIT] = {op_record(module, view->routine, point)};
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        arguments[1 + i] =
            operand_is_slot(op->operands[i]) ? slot_address(module, view, op->operands[i].index) : null_pointer(module);
    if (op->code == OP_PARAMETER) arguments[1] = slot_address(module, view, point);
    CALL_RUNTIME(module, nothing, profile_operands, arguments[0], arguments[1], arguments[2], arguments[3]);
}

void record_outcome(Module *module, const FrameView *view, uint32_t point, Ir answer) {
    if (!module->options->profile_path) return;
    const Op *op = &view->routine->ops.items[point];
    ResultMode mode = op_info[op->code].result;
    Ir record = op_record(module, view->routine, point);
    if (mode == RESULT_TRUTH)
        add_to(module, record, offsetof(OpRecord, true_count), BUILD(module, ZExt, answer, module->i64));
    if (op_action(op) == ACTION_BEGIN)
        CALL_RUNTIME(module, nothing, profile_callee, record, slot_address(module, view, op->result.index));
    if (op->result.kind && (mode == RESULT_VALUE || mode == RESULT_OPTIONAL))
        CALL_RUNTIME(module, nothing, profile_result, record, slot_address(module, view, op->result.index));
}

void record_failure(Module *module, const Routine *routine, uint32_t point) {
    if (module->options->profile_path)
        add_to(module, op_record(module, routine, point), offsetof(OpRecord, failures), int64(module, 1));
}

Ir is_sampled(Module *module, const Routine *routine) {
    return module->options->profile_path ? CALL_RUNTIME(module, i1, profile_samples, routine_record(module, routine))
                                         : truth(module, true);
}
