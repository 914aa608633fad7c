#include "eval/rows.h"

#include "eval/query.h"

typedef struct Part {
    uint8_t code, result, operands[OPERAND_LIMIT];
    int8_t variety;
} Part;

typedef struct Row {
    uint8_t count;
    Part parts[ROW_PART_LIMIT];
} Row;

#define COUNT_PART(...) +1  // NOLINT(bugprone-macro-parentheses): a term of a sum
#define DESCRIBE_PART(id, result, first, second, third, variety) \
    {OP_##id, SHAPE_##result, {SHAPE_##first, SHAPE_##second, SHAPE_##third}, VARIETY_##variety},

static const Row rows[] = {
#define ROW(...) {FOR_PARTS(COUNT_PART, __VA_ARGS__), {FOR_PARTS(DESCRIBE_PART, __VA_ARGS__)}},
#include "eval/rows.def"
};

static bool operand_fits(const Routine *routine, const Op *op, size_t index, Shape shape) {
    Operand operand = op->operands[index];
    Value constant = operand_constant(routine, operand);
    switch (shape) {
    case SHAPE_NO: return operand.kind == OPERAND_NONE;
    case SHAPE_SLOT: return operand_is_slot(operand) && !operand_is_released(op, index);
    case SHAPE_TEMP: return operand_is_slot(operand) && operand_is_released(op, index);
    case SHAPE_EITHER: return operand_is_slot(operand);
    case SHAPE_LAST:
        return operand_is_slot(operand) && operand.is_consumed && operand_is_slot(op[-1].result) &&
               operand.index == op[-1].result.index;
    case SHAPE_CONST: return operand.kind == OPERAND_CONSTANT;
    case SHAPE_INT: return constant.tag == TAG_INT;
    case SHAPE_NAME: return is_plainly_name(&constant);
    default: return true;
    }
}

static bool result_fits(const Op *op, Shape shape) {
    if (op_info[op->code].result == RESULT_TRUTH && op->target != NO_INDEX) return shape == SHAPE_JUMP;
    return shape == (operand_is_slot(op->result) ? SHAPE_SLOT : SHAPE_NO);
}

static bool part_fits(const Routine *routine, const Instruction *instruction, const Part *part) {
    const Op *op = instruction->op;
    if (op->code != part->code || !result_fits(op, part->result)) return false;
    if (part->variety == VARIETY_QUERY ? !instruction->query
                                       : part->variety != VARIETY_ANY && op->detail != (size_t)part->variety)
        return false;
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        if (!operand_fits(routine, op, i, part->operands[i])) return false;
    return op->site != NO_INDEX || !shape_has_site(op_info[op->code].site, part->operands[1]);
}

static bool row_fits(const Routine *routine, const Instruction *first, const Row *row) {
    if (row->count > routine->ops.count - first->point) return false;
    for (size_t i = 0; i < row->count; i++)
        if (!part_fits(routine, first + i, &row->parts[i])) return false;
    return true;
}

uint32_t row_for(Frame *frame, Instruction *instruction) {
    const Routine *routine = routine_of(frame_code(frame));
    OpCode code = instruction->op->code;
    if (code == OP_CALL && instruction->count == CALLEE_SLOTS + 1)
        instruction->query = query_for(locate_slot(frame, instruction, 0)[FUNCTION_SLOT].pointer);
    for (uint32_t index = 0; index < LENGTH_OF(rows); index++)
        if (rows[index].parts[0].code == code && row_fits(routine, instruction, &rows[index])) return index;
    return NO_INDEX;
}
