// codegen/fast/datum.c: making, loading, storing and testing values that are in registers.
#include "codegen/fast/state.h"

Datum datum_of(Fast *fast, Tag tag, Ir payload) {
    return (Datum){.tags = 1U << tag, .tag = int32(fast->module, tag), .payload = payload};
}

Datum datum_of_truth(Fast *fast, Ir condition) {
    Module *module = fast->module;
    if (LLVMIsAConstantInt(condition)) return datum_of(fast, LLVMIsNull(condition) ? TAG_FALSE : TAG_TRUE, NULL);
    return (Datum){.tags = TYPE_BOOL,
                   .tag = BUILD(module, Select, condition, int32(module, TAG_TRUE), int32(module, TAG_FALSE))};
}

Datum datum_of_constant(Fast *fast, Value value) {
    Module *module = fast->module;
    Datum datum = datum_of(fast, value.tag, NULL);
    if (value.tag == TAG_INT) datum.payload = int64(module, value.bits);
    if (value.tag == TAG_FLOAT) datum.payload = LLVMConstBitCast(int64(module, value.bits), module->f64);
    if (value_is_counted(value)) datum.payload = address_of_counted(module, value), datum.lender = LENDER_PROGRAM;
    if (value.tag == TAG_STRING) datum.facts.literal = value.string;
    if (value.tag == TAG_STRING && value.string->length == 1)
        datum.facts.byte = int64(module, (unsigned char)value.string->bytes[0]);
    return datum;
}

Datum datum_of_byte(Fast *fast, Ir byte) {
    Ir string = element_at(fast->module, module_global(fast->module, "one_byte_strings"), byte, sizeof(ShortString));
    Datum datum = datum_of(fast, TAG_STRING, string);
    datum.lender = LENDER_PROGRAM;
    datum.facts.byte = byte;
    return datum;
}

LLVMTypeRef payload_type(const Module *module, uint32_t tags) {
    tags &= ~(uint32_t)TAGS_VALUELESS;
    if (!tags) return NULL;
    return tags == TYPE_FLOAT ? module->f64 : tags & TYPE_NUMBER ? module->i64 : module->pointer;
}

Datum datum_load(Fast *fast, Ir address, Alias alias, uint32_t tags, uint32_t expected) {
    Module *module = fast->module;
    Datum datum = {.tags = tags, .expected = expected, .lender = LENDER_HEAP};
    LLVMTypeRef type = payload_type(fast->module, expected_tags(&datum));
    datum.tag = ir_load(module, module->i32, address, offsetof(Value, tag), alias_of_part(alias, ALIAS_OUTLINE));
    datum.payload = ir_load(module, type ? type : module->i64, address, 0, alias);
    return datum;
}

void datum_store(Fast *fast, const Datum *datum, Ir address, Alias alias, uint32_t old_tags) {
    note_change(fast);
    bool keeps_tag = is_single(datum->tags | old_tags);
    if (keeps_tag && (datum->tags & TYPE_NUMBER)) alias = alias_of_part(alias, ALIAS_NUMBER);
    if (payload_type(fast->module, datum->tags) && datum->payload)
        ir_store(fast->module, datum->payload, address, 0, alias);
    if (!keeps_tag) ir_store(fast->module, tag_of(fast, datum), address, offsetof(Value, tag), alias);
}

Datum datum_dereference(Fast *fast, Datum datum) {
    if (!(datum.tags & TAGS_REFERENCE)) return datum;
    Module *module = fast->module;
    uint32_t tags = (datum.tags & ~(uint32_t)TAGS_REFERENCE) | TYPE_MIXED, expected = datum.expected & tags;
    Ir address = offset_by(module, pointer_of(fast, &datum), offsetof(Reference, value));
    if (datum.tags == TAGS_REFERENCE) return datum_load(fast, address, ALIAS_REFERENCE, tags, expected);
    Detour detour = detour_if(fast, has_tags(fast, &datum, TAGS_REFERENCE), datum.tag);
    Datum inner = datum_load(fast, address, ALIAS_REFERENCE, tags, expected);
    Ir payload = payload_as(fast, &inner, LLVMTypeOf(datum.payload));
    Block loaded = block_current(module);
    inner.tag = detour_end(fast, detour, inner.tag);
    inner.payload = BUILD(module, Phi, LLVMTypeOf(payload));
    LLVMAddIncoming(inner.payload, (Ir[]){datum.payload, payload}, (Block[]){detour.from, loaded}, 2);
    return inner;
}

Ir tag_of(Fast *fast, const Datum *datum) {
    return datum->tags && is_single(datum->tags) ? int32(fast->module, (uint32_t)__builtin_ctz(datum->tags))
                                                 : datum->tag;
}

Ir payload_as(Fast *fast, const Datum *datum, LLVMTypeRef type) {
    Module *module = fast->module;
    Ir payload = datum->payload;
    if (!payload) return LLVMConstNull(type);
    if (LLVMTypeOf(payload) == type) return payload;
    if (LLVMTypeOf(payload) == module->pointer) payload = BUILD(module, PtrToInt, payload, module->i64);
    if (type != module->pointer) return BUILD(module, BitCast, payload, type);
    return BUILD(module, IntToPtr, BUILD(module, BitCast, payload, module->i64), type);
}

Ir real_of(Fast *fast, const Datum *number) {
    Module *module = fast->module;
    if (number->tags == TYPE_FLOAT) return payload_as(fast, number, module->f64);
    if (number->tags == TYPE_NUMBER && number->facts.real) return number->facts.real;
    Ir converted = BUILD(module, SIToFP, bits_of(fast, number), module->f64);
    if (number->tags == TYPE_INT) return converted;
    return BUILD(module, Select, has_tags(fast, number, TYPE_INT), converted, payload_as(fast, number, module->f64));
}

Ir has_tags(Fast *fast, const Datum *datum, uint32_t tags) {
    Module *module = fast->module;
    uint32_t yes = datum->tags & tags, no = datum->tags & ~tags;
    if (!yes || !no) return truth(module, yes);
    Ir first_yes = int32(module, (uint32_t)__builtin_ctz(yes)), first_no = int32(module, (uint32_t)__builtin_ctz(no));
    if (is_single(yes)) return COMPARE(module, EQ, datum->tag, first_yes);
    if (is_single(no)) return COMPARE(module, NE, datum->tag, first_no);
    if (no < (yes & -yes)) return COMPARE(module, UGE, datum->tag, first_yes);
    if (yes < (no & -no)) return COMPARE(module, ULT, datum->tag, first_no);
    Ir bit = BUILD(module, Shl, int32(module, 1), BUILD(module, And, datum->tag, int32(module, 31)));
    return BUILD(module, IsNotNull, BUILD(module, And, bit, int32(module, yes)));
}

void datum_own(Fast *fast, Datum *datum) {
    Module *module = fast->module;
    bool needs_count = datum->lender && (datum->tags & TAGS_COUNTED);
    datum->lender = LENDER_NONE;
    if (!needs_count) return;
    note_change(fast);
    Block after = tags_within(datum->tags, TAGS_COUNTED) ? NULL : begin_if(module, has_tags(fast, datum, TAGS_COUNTED));
    Ir counted = pointer_of(fast, datum);
    ir_store(module, BUILD(module, Add, ir_load(module, module->i32, counted, 0, ALIAS_COUNT), int32(module, 1)),
             counted, 0, ALIAS_COUNT);
    if (after) end_if(module, after);
}

Ir string_length_of(Fast *fast, const Datum *string) {
    Module *module = fast->module;
    if (string->facts.literal) return int64(module, string->facts.literal->length);
    if (string->facts.byte) return int64(module, 1);
    return ir_below(module,
                    ir_load(module, module->i64, pointer_of(fast, string), offsetof(String, length), ALIAS_STRING),
                    (uint64_t)1 << 56);
}

Ir first_byte(Fast *fast, const Datum *string) {
    Module *module = fast->module;
    if (string->facts.byte) return string->facts.byte;
    Ir byte = ir_load(module, module->i8, pointer_of(fast, string), offsetof(String, bytes), ALIAS_STRING);
    return BUILD(module, ZExt, byte, module->i64);
}

Ir array_field(Fast *fast, Ir array, size_t offset) {
    Module *module = fast->module;
    return BUILD(module, ZExt, ir_load(module, module->i32, array, offset, ALIAS_ARRAY), module->i64);
}

Ir call_reader(Fast *fast, LLVMTypeRef result, const char *name, Ir *arguments, size_t count) {
    Ir call = call_named(fast->module, result, name, arguments, count);
    mark_as_reader(fast->module, call);
    return call;
}

Detour detour_if(Fast *fast, Ir condition, Ir usual) {
    Block from = block_current(fast->module);
    return (Detour){usual, from, begin_if(fast->module, condition)};
}

Detour detour_rarely_if(Fast *fast, Ir condition, Ir usual) {
    Block from = block_current(fast->module);
    return (Detour){usual, from, begin_rarely_if(fast->module, condition)};
}

Ir detour_end(Fast *fast, Detour detour, Ir other) {
    Block last = block_current(fast->module);
    end_if(fast->module, detour.after);
    Ir phi = BUILD(fast->module, Phi, LLVMTypeOf(other));
    LLVMAddIncoming(phi, (Ir[]){detour.usual, other}, (Block[]){detour.from, last}, 2);
    return phi;
}
