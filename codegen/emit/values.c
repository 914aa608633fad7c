// codegen/emit/values.c: values in registers.
#include "codegen/emit/emitter.h"

LLVMTypeRef payload_type(const Module *module, uint32_t tags) {
    tags &= ~(uint32_t)TAGS_VALUELESS;
    if (!tags) return NULL;
    return tags == TYPE_FLOAT ? module->f64 : tags & TYPE_NUMBER ? module->i64 : module->pointer;
}

Alias alias_of(Memory memory) {
    return !memory ? ALIAS_CONSTANT : tags_are_single(memory) ? ALIAS_FRAME + (Alias)__builtin_ctz(memory) : ALIAS_ANY;
}

Ir emit_cell(Emitter *emitter, uint32_t cell) {
    return offset_by(emitter->module, cell < activation_end(emitter->graph->outermost) ? emitter->frame : emitter->area,
                     cell);
}

Registers load_registers(Module *module, Ir address, Alias alias, uint32_t tags, uint32_t expected) {
    LLVMTypeRef type = payload_type(module, tags & expected & ~(uint32_t)TAGS_VALUELESS ? tags & expected : tags);
    return (Registers){
        .tag = tags_are_single(tags) ? NULL : ir_load(module, module->i32, address, offsetof(Value, tag), alias),
        .payload = ir_load(module, type ? type : module->i64, address, 0, alias)};
}

// Values that are in no block.

static Ir address_without_offset(Module *module, const Ssa *address) {
    const void *subject = address->subject;
    switch ((AddressKind)address->kind) {
    case ADDRESS_NULL: return null_pointer(module);
    case ADDRESS_SYMBOL: return module_global(module, subject);
    case ADDRESS_FUNCTION: return address_of_function(module, subject);
    case ADDRESS_ENTRY:
        return module_function(module, version_name(module, subject, VERSION_ENTRY), entry_type(module));
    case ADDRESS_SITES: return address_of_sites(module, subject);
    case ADDRESS_CLASS: return address_of_class(module, subject);
    case ADDRESS_PROPERTY: return address_of_property(module, subject);
    default: return address_of_class_constant(module, subject);
    }
}

static const Ssa *definition_of(const Ssa *value) {
    while (value->opcode == SSA_REFINE || value->opcode == SSA_DEPEND) value = ssa_operand(value, 0);
    return value;
}

static Ir payload_of(Emitter *emitter, const Ssa *value, LLVMTypeRef wanted) {
    Module *module = emitter->module;
    switch (value->opcode) {
    case SSA_CONSTANT:
        return value_is_counted(value->constant) ? address_of_counted(module, value->constant)
                                                 : int64(module, value->constant.bits);
    case SSA_ADDRESS: return offset_by(module, address_without_offset(module, value), (size_t)value->number);
    case SSA_RELOAD: return ir_load(module, wanted, emit_cell(emitter, (uint32_t)value->number), 0, ALIAS_FRAME);
    default: return emitter->registers[value->id].payload;
    }
}

// Parts.

Ir convert_payload(Module *module, Ir payload, LLVMTypeRef type) {
    if (!payload) return LLVMConstNull(type);
    if (LLVMTypeOf(payload) == type) return payload;
    if (LLVMTypeOf(payload) == module->pointer) payload = BUILD(module, PtrToInt, payload, module->i64);
    if (type != module->pointer) return BUILD(module, BitCast, payload, type);
    return BUILD(module, IntToPtr, BUILD(module, BitCast, payload, module->i64), type);
}

Ir emit_payload(Emitter *emitter, const Ssa *value, LLVMTypeRef type) {
    return convert_payload(emitter->module, payload_of(emitter, definition_of(value), type), type);
}

Ir emit_tag(Emitter *emitter, const Ssa *value) {
    Module *module = emitter->module;
    uint32_t tags = ssa_tags(value);
    if (tags_are_single(tags)) return int32(module, tags ? (uint32_t)__builtin_ctz(tags) : 0);
    const Ssa *source = definition_of(value);
    if (tags_are_single(ssa_tags(source))) return emit_tag(emitter, source);
    if (source->opcode == SSA_RELOAD)
        return ir_load(module, module->i32, emit_cell(emitter, (uint32_t)source->number), offsetof(Value, tag),
                       ALIAS_FRAME);
    const Registers *registers = &emitter->registers[source->id];
    _Static_assert(TAG_TRUE == TAG_FALSE + 1, "a condition can be added to a tag");
    return registers->truth
               ? BUILD(module, Add, BUILD(module, ZExt, registers->truth, module->i32), int32(module, TAG_FALSE))
               : registers->tag;
}

Ir emit_truth(Emitter *emitter, const Ssa *value) {
    const Ssa *source = definition_of(value);
    if (tags_are_single(ssa_tags(value))) return truth(emitter->module, ssa_tags(value) == TYPE_TRUE);
    if (source->block && emitter->registers[source->id].truth) return emitter->registers[source->id].truth;
    return COMPARE(emitter->module, EQ, emit_tag(emitter, value), int32(emitter->module, TAG_TRUE));
}

Registers registers_of(Emitter *emitter, const Ssa *value) {
    LLVMTypeRef type = payload_type(emitter->module, ssa_tags(value));
    return (Registers){.tag = emit_tag(emitter, value), .payload = type ? emit_payload(emitter, value, type) : NULL};
}

Ir tag_is_among(Module *module, Ir tag, uint32_t possible, uint32_t tags) {
    uint32_t yes = possible & tags, no = possible & ~tags;
    if (!yes || !no) return truth(module, yes);
    Ir first_yes = int32(module, (uint32_t)__builtin_ctz(yes)), first_no = int32(module, (uint32_t)__builtin_ctz(no));
    if (tags_are_single(yes)) return COMPARE(module, EQ, tag, first_yes);
    if (tags_are_single(no)) return COMPARE(module, NE, tag, first_no);
    if (no < (yes & -yes)) return COMPARE(module, UGE, tag, first_yes);
    if (yes < (no & -no)) return COMPARE(module, ULT, tag, first_no);
    Ir bit = BUILD(module, Shl, int32(module, 1), BUILD(module, And, tag, int32(module, 31)));
    return BUILD(module, IsNotNull, BUILD(module, And, bit, int32(module, yes)));
}

Ir emit_has_tags(Emitter *emitter, const Ssa *value, uint32_t tags) {
    if (ssa_is(value, tags) || !ssa_may_be(value, tags)) return truth(emitter->module, ssa_may_be(value, tags));
    return tag_is_among(emitter->module, emit_tag(emitter, value), ssa_tags(value), tags);
}

void store_value(Emitter *emitter, const Ssa *value, Ir address, Alias alias, uint32_t old_tags) {
    Module *module = emitter->module;
    Registers registers = registers_of(emitter, value);
    if (value->opcode == SSA_CONSTANT && value->constant.bits && !registers.payload)
        registers.payload = emit_bits(emitter, value);
    if (registers.payload) ir_store(module, registers.payload, address, 0, alias);
    if (!tags_are_single(ssa_tags(value) | old_tags))
        ir_store(module, registers.tag, address, offsetof(Value, tag), alias);
}

// Detours.

Detour detour_if(Module *module, Ir condition, Ir usual) {
    Block from = block_current(module);
    return (Detour){usual, from, condition == truth(module, true) ? NULL : begin_if(module, condition)};
}

Detour detour_rarely_if(Module *module, Ir condition, Ir usual) {
    Block from = block_current(module);
    return (Detour){usual, from, begin_rarely_if(module, condition)};
}

Ir detour_end(Module *module, Detour detour, Ir other) {
    Block last = block_current(module);
    if (!detour.after) return other;
    end_if(module, detour.after);
    if (!other) return NULL;
    Ir phi = BUILD(module, Phi, LLVMTypeOf(other));
    LLVMAddIncoming(phi, (Ir[]){detour.usual, other}, (Block[]){detour.from, last}, 2);
    return phi;
}
