// codegen/translate/memory.c: loads, stores and addresses.
#include "codegen/translate/operation.h"

static Ssa *load(Builder *builder, Ssa *base, int64_t offset, size_t size, Memory memory, Facts facts) {
    Ssa model = {.opcode = SSA_LOAD, .reads = memory, .bound = facts, .kind = (uint32_t)size, .number = offset};
    return cursor_put(&builder->at, model, SSA_LIST(base));
}

Ssa *load_pointer(Builder *builder, Ssa *base, int64_t offset, Memory memory) {
    return load(builder, base, offset, sizeof(void *), memory, facts_of_tags(TAGS_POINTER));
}

Ssa *load_unsigned(Builder *builder, Ssa *base, int64_t offset, size_t size, Memory memory) {
    Facts facts = size < sizeof(int64_t) ? facts_of_range(0, (INT64_C(1) << 8 * size) - 1) : facts_of_tags(TYPE_INT);
    return load(builder, base, offset, size, memory, facts);
}

Ssa *array_size(Builder *builder, Ssa *array, size_t offset) {
    return load(builder, array, (int64_t)offset, sizeof(uint32_t), MEMORY_ARRAY, facts_of_range(0, ARRAY_MAX_COUNT));
}

Ssa *load_value(Builder *builder, Ssa *base, int64_t offset, Memory memory, Facts facts, uint32_t expected) {
    Ssa model = {.opcode = SSA_LOAD_VALUE, .reads = memory, .bound = facts, .expected = expected, .number = offset};
    return cursor_put(&builder->at, model, SSA_LIST(base));
}

void store_raw(Builder *builder, Ssa *base, int64_t offset, size_t size, Memory memory, Ssa *value) {
    Ssa model = {.opcode = SSA_STORE, .writes = memory, .kind = (uint32_t)size, .number = offset};
    cursor_put(&builder->at, model, SSA_LIST(base, value));
}

Ssa *offset_address(Builder *builder, Ssa *base, int64_t offset) {
    if (!offset && ssa_is(base, TAGS_POINTER)) return base;
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_OFFSET, .number = offset}, SSA_LIST(base, integer(builder, 0)));
}

Ssa *item_address(Builder *builder, Ssa *base, Ssa *index, size_t size) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_OFFSET, .kind = (uint32_t)size}, SSA_LIST(base, index));
}

Ssa *cell_address(Builder *builder, uint32_t cell) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_CELL_ADDRESS, .number = cell}, NO_OPERANDS);
}

void store_cell(Builder *builder, uint32_t cell, Ssa *value) {
    cursor_put(&builder->at, (Ssa){.opcode = SSA_STORE_CELL, .kind = TAGS_ALL, .number = cell}, SSA_LIST(value));
}

Ssa *load_cell(Builder *builder, uint32_t cell, Facts facts) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_LOAD_CELL, .bound = facts, .number = cell}, NO_OPERANDS);
}

Ssa *retag(Builder *builder, Ssa *pointer, Tag tag) {
    Ssa model = {
        .opcode = SSA_RETAG, .traits = ssa_root(pointer)->traits & IS_LASTING, .bound = facts_of_tags(1U << tag)};
    return cursor_put(&builder->at, model, SSA_LIST(pointer));
}

static Ssa *some_flags(Builder *builder, Ssa *base, size_t offset, uint32_t flags, Memory memory) {
    return PUT(builder, BIT_AND, load_unsigned(builder, base, (int64_t)offset, sizeof(uint32_t), memory),
               integer(builder, flags));
}

Ssa *has_flags(Builder *builder, Ssa *base, size_t offset, uint32_t flags, Memory memory) {
    return PUT(builder, EQUAL, some_flags(builder, base, offset, flags, memory), integer(builder, flags));
}

Ssa *lacks_flags(Builder *builder, Ssa *base, size_t offset, uint32_t flags, Memory memory) {
    return PUT(builder, EQUAL, some_flags(builder, base, offset, flags, memory), integer(builder, 0));
}

Ssa *operation_site(Builder *builder) {
    uint32_t site = builder->now.op->site;
    return site == NO_INDEX ? null_address(builder)
                            : offset_address(builder, builder->sites, (int64_t)(site * sizeof(Site)));
}

Ssa *site_pointer(Builder *builder, size_t offset) {
    return load_pointer(builder, operation_site(builder), (int64_t)offset, MEMORY_SITE);
}

Ssa *guard_not_null(Builder *builder, Ssa *pointer, Guard *how) {
    Ssa *condition = differs(builder, pointer, null_address(builder));
    how(builder, condition);
    return PUT(builder, DEPEND, pointer, condition);
}
