// codegen/translate/arithmetic.c: arithmetic on ints and floats, and casts.
#include "codegen/translate/operation.h"

typedef struct Computation {
    Arithmetic operation;
    Ssa *left, *right;
    bool expects_float;
    bool has_only_ints;
    Join as_floats;  // the paths on which the result is no int
} Computation;

Ssa *float_function(Builder *builder, const char *name, Ssa *const *arguments, size_t count) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_FLOAT_FUNCTION, .subject = name}, arguments, count);
}

static Ssa *real(const Builder *builder, double number) { return constant(builder, value_float(number)); }

// Ints.

// Where an operand may be a float, that is why the result may be one, and overflow is as rare as ever.
static Ssa *checked(Builder *builder, Computation *computation, Opcode opcode, Ssa *left, Ssa *right) {
    Ssa *result = cursor_put(&builder->at, (Ssa){.opcode = opcode}, SSA_LIST(left, right));
    // If it has folded to an earlier checked value, that is known not to have overflowed.
    Ssa *overflowed = PUT(builder, OVERFLOWED, result);
    if (computation->expects_float && computation->has_only_ints)
        join_add_if(builder, &computation->as_floats, overflowed, RARELY);
    else
        guard(builder, PUT(builder, NOT, overflowed));
    return result;
}

// Zero throws, and -1 can overflow.
Ssa *guard_plain_divisor(Builder *builder, Ssa *divisor) {
    if (divisor->facts.low > 0 || divisor->facts.high < -1) return divisor;
    Ssa *is_plain = PUT(builder, BELOW, integer(builder, 1), PUT(builder, ADD, divisor, integer(builder, 1)));
    guard(builder, is_plain);
    return PUT(builder, DEPEND, divisor, is_plain);
}

static bool result_is_cast_to_int(const Op *op) {
    return op->code == OP_ARITHMETIC && op[1].code == OP_CAST && op[1].detail == TAG_INT &&
           op_consumes(&op[1], op->result.index);
}

// In `(int) ($a / $b)`, the remainder matters only if $a is so large that a float could round it into the quotient.
// And a program that halves an int has as a rule seen to it that the int is even.
static Ssa *divide(Builder *builder, Computation *computation, Ssa *left, Ssa *right) {
    const int64_t limit = INT64_C(1) << 52;
    bool is_cast = result_is_cast_to_int(builder->now.op);
    Ssa *divisor = guard_plain_divisor(builder, right);
    Ssa *is_inexact =
        is_cast ? PUT(builder, BELOW, integer(builder, 2 * limit), PUT(builder, ADD, left, integer(builder, limit)))
                : differs(builder, PUT(builder, REMAINDER, left, divisor), integer(builder, 0));
    if (is_cast)
        is_inexact = PUT(builder, AND, is_inexact,
                         differs(builder, PUT(builder, REMAINDER, left, divisor), integer(builder, 0)));
    if (computation->expects_float)
        join_add_if(builder, &computation->as_floats, is_inexact, is_cast || ssa_is_int(right, 2) ? RARELY : EVEN);
    else
        guard(builder, PUT(builder, NOT, is_inexact));
    return PUT(builder, DIVIDE, left, divisor);
}

static Ssa *shift(Builder *builder, Opcode opcode, Ssa *left, Ssa *right) {
    enum { WIDTH = 64 };
    Ssa *is_plain = PUT(builder, BELOW, right, integer(builder, WIDTH));
    guard(builder, is_plain);
    return cursor_put(&builder->at, (Ssa){.opcode = opcode}, SSA_LIST(left, PUT(builder, DEPEND, right, is_plain)));
}

static Ssa *compute_ints(Builder *builder, Computation *computation, Ssa *left, Ssa *right) {
    switch (computation->operation) {
    case ARITHMETIC_ADD: return checked(builder, computation, SSA_CHECKED_ADD, left, right);
    case ARITHMETIC_SUBTRACT: return checked(builder, computation, SSA_CHECKED_SUBTRACT, left, right);
    case ARITHMETIC_MULTIPLY: return checked(builder, computation, SSA_CHECKED_MULTIPLY, left, right);
    case ARITHMETIC_DIVIDE: return divide(builder, computation, left, right);
    case ARITHMETIC_MODULO: return PUT(builder, REMAINDER, left, guard_plain_divisor(builder, right));
    case ARITHMETIC_BIT_AND: return PUT(builder, BIT_AND, left, right);
    case ARITHMETIC_BIT_OR: return PUT(builder, BIT_OR, left, right);
    case ARITHMETIC_BIT_XOR: return PUT(builder, BIT_XOR, left, right);
    case ARITHMETIC_SHIFT_LEFT: return shift(builder, SSA_SHIFT_LEFT, left, right);
    default: return shift(builder, SSA_SHIFT_RIGHT, left, right);
    }
}

// Floats.

static Ssa *compute_floats(Builder *builder, const Computation *computation) {
    Ssa *left = PUT(builder, TO_FLOAT, computation->left), *right = PUT(builder, TO_FLOAT, computation->right);
    switch (computation->operation) {
    case ARITHMETIC_ADD: return PUT(builder, FLOAT_ADD, left, right);
    case ARITHMETIC_SUBTRACT: return PUT(builder, FLOAT_SUBTRACT, left, right);
    case ARITHMETIC_MULTIPLY: return PUT(builder, FLOAT_MULTIPLY, left, right);
    default:
        guard(builder, PUT(builder, NOT, PUT(builder, FLOAT_EQUAL, right, real(builder, 0))));
        return PUT(builder, FLOAT_DIVIDE, left, right);
    }
}

// Powers. Zero to a negative one is deprecated.

static bool raise_floats(Builder *builder, Ssa *base, Ssa *exponent, Ssa **result) {
    if ((expected_tags(base) != TYPE_FLOAT && expected_tags(exponent) != TYPE_FLOAT) ||
        !narrow(builder, &base, TYPE_NUMBER) || !narrow(builder, &exponent, TYPE_NUMBER))
        return false;
    Ssa *left = PUT(builder, TO_FLOAT, base), *right = PUT(builder, TO_FLOAT, exponent), *zero = real(builder, 0);
    guard(builder,
          PUT(builder, NOT,
              PUT(builder, AND, PUT(builder, FLOAT_EQUAL, left, zero), PUT(builder, FLOAT_LESS, right, zero))));
    *result = float_function(builder, "pow", SSA_LIST(left, right));
    return true;
}

static bool raise_ints(Builder *builder, Ssa *base, Ssa *exponent, Ssa **result) {
    if (!(expected_tags(exponent) & TYPE_INT) || !narrow(builder, &base, TYPE_INT) ||
        !narrow(builder, &exponent, TYPE_INT))
        return false;
    *result = PUT_HELPER(builder, int_power_or_least, base, exponent);
    guard_or_slow_path(builder, differs(builder, *result, integer(builder, INT64_MIN)));
    return true;
}

// Steps, complements and squares are other operations in disguise.
static bool simplify(const Builder *builder, Computation *computation) {
    Arithmetic operation = computation->operation;
    if (operation >= ARITHMETIC_INCREMENT) {
        computation->operation = operation == ARITHMETIC_BIT_NOT ? ARITHMETIC_BIT_XOR : ARITHMETIC_ADD;
        computation->right = integer(builder, operation == ARITHMETIC_INCREMENT ? 1 : -1);
    } else if (operation == ARITHMETIC_POWER) {
        if (!ssa_is_int(computation->right, 2)) return false;
        computation->operation = ARITHMETIC_MULTIPLY;
        computation->right = computation->left;
    }
    return operation != ARITHMETIC_CONCAT;
}

static Ssa *int_or_else_float(Builder *builder, Computation *computation, Ssa *number) {
    Ssa *is_int = has_tags(builder, number, TYPE_INT);
    join_add_if(builder, &computation->as_floats, PUT(builder, NOT, is_int), EVEN);
    return cursor_refine(&builder->at, number, facts_of_tags(TYPE_INT), is_int);
}

bool compute(Builder *builder, Arithmetic operation, Ssa *left, Ssa *right, uint32_t expected, Ssa **result) {
    Computation computation = {operation, left, right, .expects_float = (expected & TYPE_FLOAT) || !expected};
    Join done = {0};
    if (!simplify(builder, &computation))
        return operation == ARITHMETIC_POWER &&
               (raise_floats(builder, left, right, result) || raise_ints(builder, left, right, result));
    uint32_t tags = computation.operation <= ARITHMETIC_DIVIDE ? TYPE_NUMBER : TYPE_INT;
    if (!(expected_tags(computation.right) & tags) || !narrow(builder, &computation.left, tags) ||
        !narrow(builder, &computation.right, tags))
        return false;
    computation.has_only_ints = (ssa_tags(computation.left) | ssa_tags(computation.right)) == TYPE_INT;
    if (ssa_tags(computation.left) & ssa_tags(computation.right) & TYPE_INT) {
        left = int_or_else_float(builder, &computation, computation.left);
        right = int_or_else_float(builder, &computation, computation.right);
        join_add(builder, &done, compute_ints(builder, &computation, left, right));
        join_enter(builder, &computation.as_floats, WITHIN_OPERATION);
    }
    if (!builder->is_dead) join_add(builder, &done, compute_floats(builder, &computation));
    *result = join_enter(builder, &done, WITHIN_OPERATION);
    return true;
}

bool translate_arithmetic(Builder *builder) {
    const Op *op = builder->now.op;
    Ssa *left = operand_value(builder, 0), *right = op->operands[1].kind ? operand_value(builder, 1) : NULL, *result;
    return compute(builder, (Arithmetic)op->detail, left, right, builder->now.advice->result, &result) &&
           set_result(builder, result);
}

// Casts.

// A float that is out of range warns.
Ssa *cast_to_int(Builder *builder, Ssa *number) {
    Ssa *is_float = has_tags(builder, number, TYPE_FLOAT);
    Fork fork = fork_if(builder, is_float, EVEN);
    Ssa *value = cursor_refine(&builder->at, number, facts_of_tags(TYPE_FLOAT), is_float);
    guard(builder,
          PUT(builder, FLOAT_LESS, float_function(builder, "llvm.fabs.f64", SSA_LIST(value)), real(builder, 0x1p63)));
    fork_else(builder, &fork, PUT(builder, TO_INT, value));
    return fork_end(builder, &fork, PUT(builder, BITS_OF, number));
}

static Ssa *value_of_digit(Builder *builder, Ssa *byte) {
    Ssa *digit = PUT(builder, SUBTRACT, byte, integer(builder, '0'));
    return PUT(builder, SELECT, PUT(builder, BELOW, digit, integer(builder, '9' - '0' + 1)), digit,
               integer(builder, 0));
}

bool translate_cast(Builder *builder) {
    Tag tag = (Tag)builder->now.op->detail;
    Ssa *value = operand_value(builder, 0);
    bool is_to_number = tag == TAG_INT || tag == TAG_FLOAT;
    if (tag == TAG_INT && ssa_is(value, TYPE_BOOL))
        return set_result(builder, PUT(builder, SELECT, value, integer(builder, 1), integer(builder, 0)));
    if (tag == TAG_INT && value->opcode == SSA_BYTE_STRING)
        return set_result(builder, value_of_digit(builder, ssa_operand(value, 0)));
    if (!narrow(builder, &value, is_to_number ? TYPE_NUMBER : 1U << tag)) return false;
    if (!is_to_number) return set_borrowed_result(builder, value);
    return set_result(builder, tag == TAG_INT ? cast_to_int(builder, value) : PUT(builder, TO_FLOAT, value));
}
