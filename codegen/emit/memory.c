// codegen/emit/memory.c: the instructions that load, store, allocate and count.
#include "codegen/emit/emitter.h"
#include "rt/core/ops/fast_support.h"

static Ir place_of(Emitter *emitter, const Ssa *access) {
    return offset_by(emitter->module, emit_pointer(emitter, ssa_operand(access, 0)), (size_t)access->number);
}

static Ir array_field(Module *module, Ir array, size_t offset) {
    return BUILD(module, ZExt, ir_load(module, module->i32, array, offset, alias_of(MEMORY_ARRAY)), module->i64);
}

static Ir load_count(Module *module, Ir counted) {
    return ir_load(module, module->i32, counted, 0, alias_of(MEMORY_COUNT));
}

// Loads and stores.

static Ir emit_offset(Emitter *emitter, const Ssa *instruction) {
    Ir start = place_of(emitter, instruction);
    return instruction->kind
               ? element_at(emitter->module, start, emit_bits(emitter, ssa_operand(instruction, 1)), instruction->kind)
               : start;
}

static Ir emit_load(Emitter *emitter, const Ssa *load) {
    Module *module = emitter->module;
    Alias alias = alias_of(load->reads);
    if (load->bound.tags != TYPE_INT) return ir_load(module, module->pointer, place_of(emitter, load), 0, alias);
    return BUILD(
        module, ZExt,
        ir_load(module, LLVMIntTypeInContext(module->context, 8 * load->kind), place_of(emitter, load), 0, alias),
        module->i64);
}

static void emit_store(Emitter *emitter, const Ssa *store) {
    Module *module = emitter->module;
    Ir value = BUILD(module, Trunc, emit_bits(emitter, ssa_operand(store, 1)),
                     LLVMIntTypeInContext(module->context, 8 * store->kind));
    ir_store(module, value, place_of(emitter, store), 0, alias_of(store->writes));
}

static Registers emit_dereference(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    const Ssa *value = ssa_operand(instruction, 0);
    LLVMTypeRef type =
        payload_type(module, instruction->expected & ~(uint32_t)TAGS_VALUELESS ? instruction->expected : TYPE_MIXED);
    Ir payload = emit_payload(emitter, value, type), reference = emit_pointer(emitter, value);
    Ir tag = emit_tag(emitter, value);
    Detour detour = detour_rarely_if(module, COMPARE(module, EQ, tag, int32(module, TAG_REFERENCE)), tag);
    Registers inner = load_registers(module, offset_by(module, reference, offsetof(Reference, value)),
                                     alias_of(MEMORY_REFERENCE), TYPE_MIXED, 0);
    Ir payloads[] = {payload, convert_payload(module, inner.payload, type)};
    Block sources[] = {detour.from, block_current(module)};
    inner.tag = detour_end(module, detour, inner.tag);
    inner.payload = BUILD(module, Phi, type);
    LLVMAddIncoming(inner.payload, payloads, sources, COUNT_OF(sources));
    return inner;
}

static Ir emit_find_int(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir array = emit_pointer(emitter, ssa_operand(instruction, 0)),
       index = emit_bits(emitter, ssa_operand(instruction, 1));
    Ir values = ir_load(module, module->pointer, array, offsetof(Array, values), alias_of(MEMORY_ARRAY));
    Ir element = BUILD(module, GEP2, LLVMArrayType2(module->i8, sizeof(Value)), values, &index, 1);
    Detour detour = detour_rarely_if(
        module, COMPARE(module, UGE, index, array_field(module, array, offsetof(Array, packed_used))), element);
    return detour_end(module, detour, CALL_READER(module, pointer, array_look_up_int, array, index));
}

// A literal key is first looked for where it was last time. A packed array has no buckets, and a removed one no hash.
static Ir emit_find_name(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir array = emit_pointer(emitter, ssa_operand(instruction, 0)),
       name = emit_pointer(emitter, ssa_operand(instruction, 1));
    bool adds = instruction->kind;
    if (emitter->is_compact)
        return adds ? CALL_RUNTIME(module, pointer, array_place_name, array, name)
                    : CALL_READER(module, pointer, array_look_up_name, array, name);
    Ir memo = private_variable(module, module->i32);
    Ir position = BUILD(module, ZExt, ir_load(module, module->i32, memo, 0, alias_of(MEMORY_SITE)), module->i64);
    Ir buckets = BUILD(module, Sub, array_field(module, array, offsetof(Array, used)),
                       array_field(module, array, offsetof(Array, packed_used)));
    Block search = block_new(module);
    leave_rarely_if(module, COMPARE(module, UGE, position, buckets), search);
    Ir bucket =
        element_at(module, ir_load(module, module->pointer, array, offsetof(Array, buckets), alias_of(MEMORY_ARRAY)),
                   position, sizeof(Bucket));
    leave_rarely_if(module,
                    COMPARE(module, NE,
                            ir_load(module, module->pointer, bucket, offsetof(Bucket, string), alias_of(MEMORY_KEY)),
                            name),
                    search);
    Ir hash = ir_load(module, module->i32, bucket, offsetof(Bucket, hash), alias_of(MEMORY_KEY));
    leave_rarely_if(module, COMPARE(module, ULT, hash, int32(module, STRING_HASH_BIT)), search);
    Detour detour = {bucket, block_current(module), block_new(module)};
    ir_jump(module, detour.after);
    block_enter(module, search);
    return detour_end(module, detour,
                      adds ? CALL_RUNTIME(module, pointer, array_place_noting, array, name, memo)
                           : CALL_READER(module, pointer, array_look_up_noting, array, name, memo));
}

static Registers emit_key(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir bucket = emit_pointer(emitter, ssa_operand(instruction, 0));
    Ir is_string =
        COMPARE(module, UGE, ir_load(module, module->i32, bucket, offsetof(Bucket, hash), alias_of(MEMORY_KEY)),
                int32(module, STRING_HASH_BIT));
    return (Registers){.tag = BUILD(module, Select, is_string, int32(module, TAG_STRING), int32(module, TAG_INT)),
                       .payload = ir_load(module, module->i64, bucket, offsetof(Bucket, index), alias_of(MEMORY_KEY))};
}

// Allocating.

static Ir emit_new_object(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    size_t count = instruction->operands.count;
    Ir object = CALL_RUNTIME(module, pointer, object_allocate_bare, address_of_class(module, instruction->subject),
                             int64(module, sizeof(Object) + count * sizeof(Value)));
    for (uint32_t slot = 0; slot < count; slot++)
        store_value(emitter, ssa_operand(instruction, slot),
                    offset_by(module, object, offsetof(Object, slots) + slot * sizeof(Value)),
                    alias_of(memory_of_property(slot)), TAGS_ALL);
    return object;
}

static Ir emit_new_array(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Value shape = instruction->constant;
    size_t count = instruction->operands.count,
           stride = shape.tag && array_is_hashed(shape.array) ? sizeof(Bucket) : sizeof(Value);
    Ir array = shape.tag ? CALL_RUNTIME(module, pointer, array_of_shape, address_of_counted(module, shape))
                         : CALL_RUNTIME(module, pointer, array_new_unfilled, int64(module, count));
    Ir values = ir_load(module, module->pointer, array, offsetof(Array, values), alias_of(MEMORY_ARRAY));
    for (size_t i = 0; i < count; i++)
        store_value(emitter, ssa_operand(instruction, i), offset_by(module, values, i * stride),
                    alias_of(MEMORY_ELEMENT), TAGS_ALL);
    return array;
}

Registers emit_access(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    switch (instruction->opcode) {
    case SSA_OFFSET: return (Registers){.payload = emit_offset(emitter, instruction)};
    case SSA_CELL_ADDRESS: return (Registers){.payload = emit_cell(emitter, (uint32_t)instruction->number)};
    case SSA_LOAD: return (Registers){.payload = emit_load(emitter, instruction)};
    case SSA_LOAD_VALUE:
        return load_registers(module, place_of(emitter, instruction), alias_of(instruction->reads),
                              ssa_tags(instruction), instruction->expected);
    case SSA_DEREFERENCE: return emit_dereference(emitter, instruction);
    case SSA_FIND_INT: return (Registers){.payload = emit_find_int(emitter, instruction)};
    case SSA_FIND_NAME: return (Registers){.payload = emit_find_name(emitter, instruction)};
    case SSA_KEY_AT: return emit_key(emitter, instruction);
    case SSA_IS_UNSHARED:
        return (Registers){.truth = COMPARE(module, EQ,
                                            load_count(module, emit_pointer(emitter, ssa_operand(instruction, 0))),
                                            int32(module, 1))};
    case SSA_STORE: emit_store(emitter, instruction); return (Registers){0};
    case SSA_STORE_VALUE:
        store_value(emitter, ssa_operand(instruction, 1), place_of(emitter, instruction), alias_of(instruction->writes),
                    ssa_tags(ssa_operand(instruction, 2)));
        return (Registers){0};
    case SSA_NEW_OBJECT: return (Registers){.payload = emit_new_object(emitter, instruction)};
    default: return (Registers){.payload = emit_new_array(emitter, instruction)};
    }
}

// Counting.

static void destroy_if_last(Emitter *emitter, const Ssa *release, Ir counted, Ir count) {
    Module *module = emitter->module;
    bool is_container = ssa_may_be(ssa_operand(release, 0), TAGS_CONTAINER);
    bool may_be_quiet = is_container && !emitter->graph->program->image.hides_releases;
    Block kept = begin_rarely_if(module, may_be_quiet ? COMPARE(module, SLE, count, int32(module, 0))
                                                      : BUILD(module, IsNull, count));
    if (release->state)
        emit_destroy_or_exit(emitter, release, counted);
    else if (is_container)
        CALL_RUNTIME(module, nothing, counted_destroy, counted);
    else
        CALL_RUNTIME(module, nothing, string_destroy, counted);
    end_if(module, kept);
}

void emit_count(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    const Ssa *value = ssa_operand(instruction, 0);
    bool is_release = instruction->opcode == SSA_RELEASE,
         may_free = is_release && instruction->kind != RELEASE_NEVER_LAST;
    emitter->may_have_thrown |=
        may_free && !instruction->state && ssa_may_be(value, TAGS_CONTAINER) && plan_hazards().destructors;
    if (may_free && emitter->is_compact && !instruction->state) {
        CALL_RUNTIME(module, nothing, payload_release, BUILD(module, ZExt, emit_tag(emitter, value), module->i64),
                     emit_bits(emitter, value));
        return;
    }
    Detour detour = detour_if(module, emit_has_tags(emitter, value, TAGS_COUNTED), NULL);
    Ir counted = emit_pointer(emitter, value),
       count = BUILD(module, Add, load_count(module, counted), int32(module, is_release ? UINT32_MAX : 1));
    ir_store(module, count, counted, 0, alias_of(MEMORY_COUNT));
    if (may_free) destroy_if_last(emitter, instruction, counted, count);
    detour_end(module, detour, NULL);
}
