#include "codegen/ssa/ssa.h"

const InstructionInfo instruction_info[] = {
#define INSTRUCTION(id, tags, traits, reads, writes) {#id, tags, traits, MEMORY_##reads, MEMORY_##writes},
#include "codegen/ssa/instructions.def"
};

const InstructionInfo helper_info[] = {
#define HELPER(function, tags, traits, reads, writes) {#function, tags, traits, MEMORY_##reads, MEMORY_##writes},
#include "codegen/ssa/helpers.def"
};

bool ssa_are_congruent(const Ssa *left, const Ssa *right) {
    if (left->opcode != right->opcode || left->kind != right->kind || left->number != right->number ||
        left->subject != right->subject || left->operands.count != right->operands.count)
        return false;
    if (left->opcode == SSA_RETAG && left->bound.tags != right->bound.tags) return false;
    for (size_t i = 0; i < left->operands.count; i++)
        if (ssa_root(ssa_operand(left, i)) != ssa_root(ssa_operand(right, i))) return false;
    return true;
}

uint32_t ssa_hash(const Ssa *instruction) {
    enum { MULTIPLIER = 0x01000193 };
    uint32_t hash = (instruction->opcode * MULTIPLIER + instruction->kind) * MULTIPLIER + (uint32_t)instruction->number;
    VECTOR_FOR_EACH(operand, &instruction->operands) hash = hash * MULTIPLIER + ssa_root(*operand)->id;
    return hash ^ hash >> 15;
}

bool ssa_may_clobber(const Ssa *writer, const Ssa *reader, uint32_t tags) {
    Memory shared = writer->writes & reader->reads;
    if (!shared) return false;
    // What holds an int is not the place that holds an array, so writing numbers leaves the rows of a matrix alone.
    if (writer->opcode == SSA_STORE_VALUE && reader->opcode == SSA_LOAD_VALUE)
        return ssa_may_be(ssa_operand(writer, 2), tags);
    if (writer->opcode == SSA_STORE && shared == MEMORY_ARRAY && reader->opcode == SSA_LOAD)
        return writer->number == reader->number;
    bool is_count = writer->opcode == SSA_RETAIN || writer->opcode == SSA_TRANSFER;
    if (is_count && reader->opcode == SSA_IS_UNSHARED)
        return ssa_tags(ssa_operand(writer, 0)) & ssa_tags(ssa_operand(reader, 0));
    return true;
}
