// codegen/ssa/infer.c: the facts of an instruction, given those of its operands. It is monotonic.
#include "codegen/ssa/ssa.h"

typedef __int128 Wide;

typedef struct Interval {
    Wide low, high;
} Interval;

#define LONGEST_STRING (INT64_C(1) << 56)

static const Interval any_int = {INT64_MIN, INT64_MAX};

static Wide least(Wide left, Wide right) { return left < right ? left : right; }
static Wide greatest(Wide left, Wide right) { return left > right ? left : right; }
static bool fits(Interval interval) { return interval.low >= INT64_MIN && interval.high <= INT64_MAX; }

static Interval interval_of(const Ssa *instruction, size_t index) {
    Facts facts = ssa_operand(instruction, index)->facts;
    return (Interval){facts.low, facts.high};
}

static Interval hull(Wide first, Wide second, Wide third, Wide fourth) {
    return (Interval){least(least(first, second), least(third, fourth)),
                      greatest(greatest(first, second), greatest(third, fourth))};
}

static Interval product(Interval left, Interval right) {
    return hull(left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high);
}

// The least number of the form 2^n - 1 that covers both.
static Wide mask_over(Wide left, Wide right) {
    uint64_t highest = (uint64_t)greatest(left, right);
    return highest ? UINT64_MAX >> __builtin_clzll(highest) : 0;
}

static Interval bitwise(Opcode opcode, Interval left, Interval right) {
    if (opcode == SSA_BIT_AND && (left.low >= 0 || right.low >= 0))
        return (Interval){0, least(left.low >= 0 ? left.high : INT64_MAX, right.low >= 0 ? right.high : INT64_MAX)};
    Wide mask = mask_over(greatest(left.high, -1 - left.low), greatest(right.high, -1 - right.low));
    return (Interval){left.low >= 0 && right.low >= 0 ? 0 : -1 - mask, mask};
}

static Interval shifted(Opcode opcode, Interval value, Interval amount) {
    int fewest = (int)least(greatest(amount.low, 0), 63), most = (int)least(greatest(amount.high, 0), 63);
    if (opcode == SSA_SHIFT_LEFT) return product(value, (Interval){(Wide)1 << fewest, (Wide)1 << most});
    return hull(value.low >> fewest, value.low >> most, value.high >> fewest, value.high >> most);
}

static Interval quotient(Interval left, Interval right) {
    if (right.low < 0 || right.high <= 0) return any_int;
    Wide smallest = greatest(right.low, 1);
    return hull(left.low / smallest, left.low / right.high, left.high / smallest, left.high / right.high);
}

static Interval remainder_of(Interval left, Interval right) {
    Wide most = greatest(greatest(right.high, -right.low) - 1, 0);
    return (Interval){left.low >= 0 ? 0 : greatest(left.low, -most), left.high <= 0 ? 0 : least(left.high, most)};
}

// As if ints had no limit.
static Interval exact_interval(const Ssa *instruction) {
    Interval left = interval_of(instruction, 0), right = interval_of(instruction, 1);
    switch (instruction->opcode) {
    case SSA_ADD:
    case SSA_CHECKED_ADD: return (Interval){left.low + right.low, left.high + right.high};
    case SSA_SUBTRACT:
    case SSA_CHECKED_SUBTRACT: return (Interval){left.low - right.high, left.high - right.low};
    case SSA_MULTIPLY:
    case SSA_CHECKED_MULTIPLY: return product(left, right);
    case SSA_DIVIDE: return quotient(left, right);
    case SSA_REMAINDER: return remainder_of(left, right);
    case SSA_SHIFT_LEFT:
    case SSA_SHIFT_RIGHT: return shifted(instruction->opcode, left, right);
    case SSA_MINIMUM: return (Interval){least(left.low, right.low), least(left.high, right.high)};
    case SSA_MAXIMUM: return (Interval){greatest(left.low, right.low), greatest(left.high, right.high)};
    default: return bitwise(instruction->opcode, left, right);
    }
}

bool ssa_cannot_overflow(const Ssa *checked) { return fits(exact_interval(checked)); }

static int64_t clamped(Wide number) { return (int64_t)least(greatest(number, INT64_MIN), INT64_MAX); }

static Facts infer_arithmetic(const Ssa *instruction) {
    Interval interval = exact_interval(instruction);
    bool is_checked = instruction->opcode >= SSA_CHECKED_ADD && instruction->opcode <= SSA_CHECKED_MULTIPLY;
    if (!fits(interval) && !is_checked && !ssa_has(instruction, NEVER_WRAPS)) interval = any_int;
    return facts_of_range(clamped(interval.low), clamped(interval.high));
}

// What a true comparison says of one of its sides.
static Facts facts_from_order(const Ssa *value, const Ssa *condition) {
    bool is_negated = condition->opcode == SSA_NOT;
    if (is_negated) condition = ssa_operand(condition, 0);
    if (condition->opcode != SSA_LESS) return facts_of_tags(TAGS_ALL);
    bool is_left = ssa_root(ssa_operand(condition, 0)) == ssa_root(value);
    if (!is_left && ssa_root(ssa_operand(condition, 1)) != ssa_root(value)) return facts_of_tags(TAGS_ALL);
    Interval other = interval_of(condition, is_left);
    return is_left != is_negated ? facts_of_range(INT64_MIN, clamped(other.high - !is_negated))
                                 : facts_of_range(clamped(other.low + !is_negated), INT64_MAX);
}

static Facts infer_refinement(const Ssa *instruction) {
    const Ssa *value = ssa_operand(instruction, 0);
    if (instruction->operands.count == 1) return value->facts;
    return facts_meet(value->facts, facts_from_order(value, ssa_operand(instruction, 1)));
}

static Facts with_tags(Facts facts, uint32_t tags) {
    facts.tags = tags;
    return facts;
}

static Facts infer_dereference(Facts held) {
    return held.tags & TAGS_REFERENCE ? facts_of_tags((held.tags & ~(uint32_t)TAGS_REFERENCE) | TYPE_MIXED) : held;
}

static Facts infer_from_operands(const Ssa *instruction) {
    Facts first = instruction->operands.count ? ssa_operand(instruction, 0)->facts : (Facts){0};
    switch (instruction->opcode) {
    case SSA_REFINE: return infer_refinement(instruction);
    case SSA_DEPEND: return first;
    case SSA_OR_NULL:
        return first.tags & TAGS_UNDEFINED ? with_tags(first, (first.tags & ~(uint32_t)TAGS_UNDEFINED) | TYPE_NULL)
                                           : first;
    case SSA_DEREFERENCE: return infer_dereference(first);
    case SSA_SELECT: return facts_join(ssa_operand(instruction, 1)->facts, ssa_operand(instruction, 2)->facts);
    case SSA_TAG_OF: return facts_of_range(__builtin_ctz(first.tags), 31 - __builtin_clz(first.tags));
    case SSA_LENGTH: return facts_of_range(0, LONGEST_STRING);
    case SSA_BYTE_AT: return facts_of_range(0, UINT8_MAX);
    case SSA_ADD ... SSA_CHECKED_MULTIPLY:
    case SSA_DIVIDE ... SSA_MAXIMUM: return infer_arithmetic(instruction);
    default: return instruction->bound;
    }
}

static Facts infer_phi(const Ssa *phi) {
    Facts facts = {0};
    VECTOR_FOR_EACH(operand, &phi->operands) facts = facts_join(facts, (*operand)->facts);
    return facts;
}

Facts ssa_infer(const Ssa *instruction) {
    if (instruction->opcode == SSA_PHI) return facts_meet(infer_phi(instruction), instruction->bound);
    for (size_t i = 0; i < ssa_input_count(instruction); i++)
        if (!ssa_tags(ssa_operand(instruction, i))) return facts_of_tags(0);
    return facts_meet(infer_from_operands(instruction), instruction->bound);
}
