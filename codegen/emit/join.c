// codegen/emit/join.c: joins strings, with what is known of each part.
#include "codegen/emit/emitter.h"
#include "rt/core/ops/fast_support.h"

static bool is_one_byte(const Ssa *part) { return ssa_root(part)->opcode == SSA_BYTE_STRING; }

static Ir wide_tag(Emitter *emitter, const Ssa *part) {
    return BUILD(emitter->module, ZExt, emit_tag(emitter, part), emitter->module->i64);
}

static Ir length_of_part(Emitter *emitter, const Ssa *part) {
    Module *module = emitter->module;
    if (ssa_literal(part)) return int64(module, ssa_literal(part)->length);
    if (is_one_byte(part)) return int64(module, 1);
    if (ssa_may_be(part, TYPE_INT))
        return CALL_READER(module, i64, payload_text_length, wide_tag(emitter, part), emit_bits(emitter, part));
    return ir_load(module, module->i64, emit_pointer(emitter, part), offsetof(String, length), ALIAS_ANY);
}

static void write_part(Emitter *emitter, const Ssa *part, Ir target, Ir length) {
    Module *module = emitter->module;
    const String *literal = ssa_literal(part);
    if (literal) {
        LLVMBuildMemCpy(module->builder, target, 1, constant_bytes(module, literal->bytes, literal->length), 1, length);
    } else if (is_one_byte(part)) {
        Ir byte =
            ir_load(module, module->i8, emit_pointer(emitter, part), offsetof(String, bytes), alias_of(MEMORY_STRING));
        ir_store(module, byte, target, 0, alias_of(MEMORY_STRING));
    } else {
        CALL_RUNTIME(module, nothing, payload_write_text, target, length, wide_tag(emitter, part),
                     emit_bits(emitter, part));
    }
}

Ir emit_join(Emitter *emitter, const Ssa *join) {
    Module *module = emitter->module;
    size_t count = join->operands.count;
    Ir lengths[count], total = int64(module, 0);
    for (size_t i = 0; i < count; i++)
        total = BUILD(module, Add, total, lengths[i] = length_of_part(emitter, ssa_operand(join, i)));
    Ir joined = join->kind
                    ? CALL_RUNTIME(module, pointer, string_resize, emit_pointer(emitter, ssa_operand(join, 0)), total)
                    : CALL_RUNTIME(module, pointer, string_allocate, total);
    Ir target = offset_by(module, joined, offsetof(String, bytes));
    for (size_t i = 0; i < count; i++) {
        if (i || !join->kind) write_part(emitter, ssa_operand(join, i), target, lengths[i]);
        target = element_at(module, target, lengths[i], 1);
    }
    return joined;
}
