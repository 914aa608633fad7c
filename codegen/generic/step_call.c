#include "codegen/generic/step_call.h"

#include "base/memory.h"
#include "codegen/image/data.h"
#include "steps/step.h"

typedef struct Part {
    OpCode code;
    Form result, operands[OPERAND_LIMIT];
    StepDetail detail;
    bool is_there;
} Part;

typedef struct Row {
    const char *name;
    Part parts[STEP_PART_LIMIT];
} Row;

#define PART(id, result, first, second, third, detail) \
    {OP_##id, FORM_##result, {FORM_##first, FORM_##second, FORM_##third}, STEP_##detail, true},
#define QUOTE(name) #name
#define QUOTE_EXPANDED(name) QUOTE(name)
#define STEP(...) {QUOTE_EXPANDED(STEP_NAME(__VA_ARGS__)), {EACH_PART(PART, __VA_ARGS__)}},
#define TEST STEP
static const Row rows[] = {
#include "steps/steps.def"
};

enum { WORD_BITS = 64, NUMBER_LIMIT = WORD_BITS / STEP_NUMBER_BITS };

typedef VECTOR(const Row *) Rows;

static const Rows *rows_starting_with(OpCode code) {
    static Rows by_code[UINT8_MAX];
    if (!by_code[rows->parts->code].count)
        for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) VECTOR_PUSH(&by_code[row->parts->code], row);
    return &by_code[code];
}

// The attempt to make a row fit. Each function that returns a bool says whether it still does.
typedef struct Fitting {
    const Routine *routine;
    const Op *op, *previous;
    uint64_t word;
    unsigned width;
    uint32_t first_site, site_count;
    bool needs_point;
    const Operand *constants[NUMBER_LIMIT];  // for each number; NULL where that is a detail
    size_t details[NUMBER_LIMIT], number_count;
} Fitting;

static bool put_bits(Fitting *fitting, uint64_t value, unsigned count) {
    if (value >> count || fitting->width + count > WORD_BITS) return false;
    if (count) fitting->word |= value << fitting->width;
    fitting->width += count;
    return true;
}

static bool put_number(Fitting *fitting, const Operand *constant, size_t detail) {
    assert(fitting->number_count < NUMBER_LIMIT);
    fitting->constants[fitting->number_count] = constant;
    fitting->details[fitting->number_count++] = detail;
    return true;
}

static bool put_slot(Fitting *fitting, Operand operand) {
    return operand_is_slot(operand) && put_bits(fitting, operand.index, STEP_FIELD_BITS);
}

static bool is_same_slot(Operand one, Operand other) {
    return operand_is_slot(one) && operand_is_slot(other) && one.index == other.index;
}

static bool fits_operand(Fitting *fitting, Form form, size_t index) {
    const Op *op = fitting->op;
    Operand operand = op->operands[index];
    Value constant = operand_constant(fitting->routine, operand);
    switch (form) {
    case FORM_SLOT: return !operand.is_consumed && put_slot(fitting, operand);
    case FORM_TEMP: return operand.is_consumed && put_slot(fitting, operand);
    case FORM_EITHER: return put_slot(fitting, operand) && put_bits(fitting, operand.is_consumed, 1);
    case FORM_RANGE: return put_slot(fitting, operand) && put_bits(fitting, operand.count, STEP_FIELD_BITS);
    case FORM_CONST: return operand.kind == OPERAND_CONSTANT && put_number(fitting, &op->operands[index], 0);
    case FORM_NIL: return constant.tag == TAG_NULL;
    case FORM_TAG: return constant.tag && put_bits(fitting, constant.tag, STEP_TAG_BITS);
    case FORM_INT: return constant.tag == TAG_INT && put_bits(fitting, constant.bits, STEP_FIELD_BITS);
    case FORM_POSITION:
        return constant.tag == TAG_INT && constant.bits < SMALL_INT_COUNT &&
               op->operands[0].index + CALLEE_SLOTS + constant.bits == op->result.index;
    case FORM_LAST:
    case FORM_KEPT:
        return is_same_slot(operand, fitting->previous->result) && operand.is_consumed == (form == FORM_LAST);
    case FORM_FIRST: return is_same_slot(operand, fitting->previous->operands[0]) && !operand_is_released(op, index);
    default: return operand.kind == OPERAND_NONE;
    }
}

static bool fits_result(Fitting *fitting, Form form) {
    const Op *op = fitting->op, *previous = fitting->previous;
    if (op->target != NO_INDEX) return form == FORM_JUMP && !op->result.kind;
    switch (form) {
    case FORM_NO: return !op->result.kind;
    case FORM_TEMP: return put_slot(fitting, op->result);
    case FORM_BOOL: return put_slot(fitting, op->result) && put_bits(fitting, op->is_negated, 1);
    case FORM_NEXT: return op->result.kind && op->result.index == previous->result.index + previous->result.count;
    default: return false;
    }
}

static bool fits_site(Fitting *fitting, const Part *part) {
    uint32_t site = fitting->op->site;
    if (!part_has_site(op_info[part->code].site, part->operands[1])) return site == NO_INDEX;
    if (!fitting->site_count) fitting->first_site = site;
    return site != NO_INDEX && site == fitting->first_site + fitting->site_count++;
}

static bool fits_part(Fitting *fitting, const Part *part) {
    const Op *op = fitting->op;
    if (op->code != part->code || !fits_result(fitting, part->result)) return false;
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        if (!fits_operand(fitting, part->operands[i], i)) return false;
    fitting->needs_point |= !part_only_moves(part->code, part->operands[0]);
    DetailKind kind = op_info[op->code].detail;
    if (!fits_site(fitting, part)) return false;
    if (part->detail == STEP_ANY) return is_description(kind) || put_number(fitting, NULL, op->detail);
    return kind == DETAIL_NONE || op->detail == (size_t)part->detail;
}

static bool fits_point(Fitting *fitting, uint32_t point) {
    if (!fitting->needs_point) return true;
    if (fitting->site_count) {
        unsigned low = step_low_point_bits(fitting->width);
        if (!put_bits(fitting, point % (1U << low), low) || !put_bits(fitting, fitting->first_site, STEP_SITE_BITS))
            return false;
        point >>= low;
    }
    return put_bits(fitting, point, fitting->width ? WORD_BITS - fitting->width : WORD_BITS - 1);
}

// Gives the number of operations that the row does, or zero.
static uint32_t fit(Fitting *fitting, const Row *row, uint32_t point, uint32_t limit) {
    uint32_t count = 0;
    for (; count < STEP_PART_LIMIT && row->parts[count].is_there; count++) {
        if (count == limit) return 0;
        fitting->previous = fitting->op;
        fitting->op = &fitting->routine->ops.items[point + count];
        if (!fits_part(fitting, &row->parts[count])) return 0;
    }
    return fits_point(fitting, point) ? count : 0;
}

Ir detail_argument(Module *module, const Op *op) {
    switch (op_info[op->code].detail) {
    case DETAIL_CODE: return address_of_code(module, op->description);
    case DETAIL_CLASS: return address_of_class(module, op->description);
    case DETAIL_ATTRIBUTES: return address_of_attributes(module, op->description);
    default: return int64(module, op->detail);
    }
}

// Only now are the constants numbered, so that the table has none that a step does not need.
static bool pack_numbers(Module *module, const Fitting *fitting, uint64_t *numbers) {
    *numbers = 0;
    for (size_t i = 0; i < fitting->number_count; i++) {
        const Operand *constant = fitting->constants[i];
        uint64_t number =
            constant ? constant_number(module->symbols, fitting->routine, constant->index) : fitting->details[i];
        if (number >> STEP_NUMBER_BITS) return false;
        *numbers |= number << (i * STEP_NUMBER_BITS);
    }
    return true;
}

static Ir build_call(Module *module, const Row *row, const Fitting *fitting, uint64_t numbers) {
    const Op *last = fitting->op;
    Ir unused = LLVMGetUndef(module->i64);
    Ir arguments[] = {fitting->width ? int64(module, fitting->word) : unused,
                      fitting->number_count ? int64(module, numbers) : unused,
                      is_description(op_info[last->code].detail) ? detail_argument(module, last) : NULL};
    size_t count = arguments[2] ? 3 : fitting->number_count ? 2 : fitting->width ? 1 : 0;
    if (last->target == NO_INDEX) return call_named(module, module->nothing, row->name, arguments, count);
    // LLVM turns a branch round, to fall through, only if it is on a comparison.
    return BUILD(module, IsNotNull, call_named(module, module->i8, row->name, arguments, count));
}

StepCall step_call(Module *module, const Routine *routine, uint32_t point, uint32_t limit) {
    VECTOR_FOR_EACH(row, rows_starting_with(routine->ops.items[point].code)) {
        Fitting fitting = {.routine = routine};
        uint32_t count = fit(&fitting, *row, point, limit);
        uint64_t numbers;
        if (count && pack_numbers(module, &fitting, &numbers))
            return (StepCall){count, build_call(module, *row, &fitting, numbers)};
    }
    return (StepCall){0};
}
