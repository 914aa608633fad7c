// codegen/fast/arithmetic.c: arithmetic on ints and floats, and casts.
#include "codegen/fast/state.h"

typedef struct Computation {
    Arithmetic operation;
    Datum *left, *right;
    bool expects_float;
    Join as_floats;  // the paths on which two ints do not give an int
} Computation;

// Where an operand may be a float, that is why the result may be one, and overflow is as rare as ever.
static void require_no_overflow(Fast *fast, Computation *computation, Ir overflows) {
    if (computation->expects_float && (computation->left->tags | computation->right->tags) == TYPE_INT)
        join_add_rarely_if(fast, &computation->as_floats, overflows);
    else
        guard_require(fast, BUILD(fast->module, Not, overflows));
}

static bool result_is_cast_to_int(const Op *op) {
    return op->code == OP_ARITHMETIC && op[1].code == OP_CAST && op[1].detail == TAG_INT &&
           op_consumes(&op[1], op->result.index);
}

// A program that halves an int has as a rule seen to it that the int is even.
static void unless_exact(Fast *fast, Computation *computation, Ir has_remainder) {
    bool is_rare = computation->right->payload == int64(fast->module, 2) || result_is_cast_to_int(fast->now.op);
    if (computation->expects_float)
        (is_rare ? join_add_rarely_if : join_add_if)(fast, &computation->as_floats, has_remainder);
    else
        guard_require(fast, BUILD(fast->module, Not, has_remainder));
}

// In `(int) ($a / $b)`, the remainder matters only if $a is so large that a float could round it into the quotient.
static Ir has_remainder_that_matters(Fast *fast, Ir left, Ir right) {
    Module *module = fast->module;
    Ir has_remainder = BUILD(module, IsNotNull, BUILD(module, SRem, left, right));
    if (!result_is_cast_to_int(fast->now.op)) return has_remainder;
    uint64_t limit = UINT64_C(1) << 52;
    Ir is_large = COMPARE(module, UGE, BUILD(module, Add, left, int64(module, limit)), int64(module, 2 * limit));
    return BUILD(module, And, is_large, has_remainder);
}

static Ir checked(Fast *fast, Computation *computation, const char *name, Ir left, Ir right) {
    Module *module = fast->module;
    LLVMTypeRef pair = LLVMStructTypeInContext(module->context, (LLVMTypeRef[]){module->i64, module->i1}, 2, false);
    Ir outcome = call_named(module, pair, text_format("llvm.%s.with.overflow.i64", name).bytes, IR_LIST(left, right));
    require_no_overflow(fast, computation, BUILD(module, ExtractValue, outcome, 1));
    return BUILD(module, ExtractValue, outcome, 0);
}

// Zero throws, and -1 can overflow.
void require_plain_divisor(Fast *fast, Ir divisor) {
    Module *module = fast->module;
    guard_require(fast, COMPARE(module, UGT, BUILD(module, Add, divisor, int64(module, 1)), int64(module, 1)));
}

static Ir compute_ints(Fast *fast, Computation *computation) {
    Module *module = fast->module;
    Ir left = bits_of(fast, computation->left), right = bits_of(fast, computation->right);
    switch (computation->operation) {
    case ARITHMETIC_ADD:
        if (computation->left->facts.highest && right == int64(module, 1)) return BUILD(module, NSWAdd, left, right);
        return checked(fast, computation, "sadd", left, right);
    case ARITHMETIC_SUBTRACT: return checked(fast, computation, "ssub", left, right);
    case ARITHMETIC_MULTIPLY: return checked(fast, computation, "smul", left, right);
    case ARITHMETIC_DIVIDE:
        require_plain_divisor(fast, right);
        unless_exact(fast, computation, has_remainder_that_matters(fast, left, right));
        return BUILD(module, SDiv, left, right);
    case ARITHMETIC_MODULO: require_plain_divisor(fast, right); return BUILD(module, SRem, left, right);
    case ARITHMETIC_BIT_AND: return BUILD(module, And, left, right);
    case ARITHMETIC_BIT_OR: return BUILD(module, Or, left, right);
    case ARITHMETIC_BIT_XOR: return BUILD(module, Xor, left, right);
    default:
        guard_require(fast, COMPARE(module, ULT, right, int64(module, 64)));
        return computation->operation == ARITHMETIC_SHIFT_LEFT ? BUILD(module, Shl, left, right)
                                                               : BUILD(module, AShr, left, right);
    }
}

static Ir compute_floats(Fast *fast, const Computation *computation) {
    Module *module = fast->module;
    Ir left = real_of(fast, computation->left), right = real_of(fast, computation->right);
    switch (computation->operation) {
    case ARITHMETIC_ADD: return BUILD(module, FAdd, left, right);
    case ARITHMETIC_SUBTRACT: return BUILD(module, FSub, left, right);
    case ARITHMETIC_MULTIPLY: return BUILD(module, FMul, left, right);
    default:
        // Leaving NaN to the runtime as well makes this one branch.
        guard_require(fast, BUILD(module, FCmp, LLVMRealONE, right, LLVMConstNull(module->f64)));
        return BUILD(module, FDiv, left, right);
    }
}

// Steps, complements and squares are other operations in disguise.
static bool simplify(Fast *fast, Computation *computation, Datum *implied) {
    Arithmetic operation = computation->operation;
    if (operation >= ARITHMETIC_INCREMENT) {
        *implied = datum_of_constant(fast, value_int(operation == ARITHMETIC_INCREMENT ? 1 : -1));
        computation->operation = operation == ARITHMETIC_BIT_NOT ? ARITHMETIC_BIT_XOR : ARITHMETIC_ADD;
        computation->right = implied;
    } else if (operation == ARITHMETIC_POWER) {
        if (computation->right->tags != TYPE_INT || computation->right->payload != int64(fast->module, 2)) return false;
        computation->operation = ARITHMETIC_MULTIPLY;
        computation->right = computation->left;
    }
    return operation != ARITHMETIC_CONCAT;
}

// Zero to a negative power is deprecated.
static bool raise_floats(Fast *fast, Datum *base, Datum *exponent, Datum *result) {
    Module *module = fast->module;
    Datum *real = expected_tags(base) == TYPE_FLOAT ? base : exponent;
    if (expected_tags(real) != TYPE_FLOAT || !datum_narrow(fast, base, TYPE_NUMBER) ||
        !datum_narrow(fast, exponent, TYPE_NUMBER))
        return false;
    Ir left = real_of(fast, base), right = real_of(fast, exponent), zero = LLVMConstNull(module->f64);
    guard_require(fast, BUILD(module, Or, BUILD(module, FCmp, LLVMRealUNE, left, zero),
                              BUILD(module, FCmp, LLVMRealUGE, right, zero)));
    Ir power = call_reader(fast, module->f64, "pow", IR_LIST(left, right));
    add_call_attribute(module, power, "nobuiltin");                       // LLVM's rewrites of it round differently
    LLVMSetVisibility(LLVMGetCalledValue(power), LLVMDefaultVisibility);  // the sanitizers need a shared C library
    *result = datum_of(fast, TAG_FLOAT, power);
    return true;
}

static bool raise_ints(Fast *fast, Datum *base, Datum *exponent, Datum *result) {
    Module *module = fast->module;
    if (!(expected_tags(exponent) & TYPE_INT) || !datum_narrow(fast, base, TYPE_INT) ||
        !datum_narrow(fast, exponent, TYPE_INT))
        return false;
    Ir power = CALL_READER(fast, i64, int_power_or_least, bits_of(fast, base), bits_of(fast, exponent));
    guard_prefer(fast, COMPARE(module, NE, power, int64(module, (uint64_t)INT64_MIN)));
    *result = datum_of(fast, TAG_INT, power);
    return true;
}

bool datum_compute(Fast *fast, Arithmetic operation, Datum *left, Datum *right, uint32_t expected, Datum *result) {
    Module *module = fast->module;
    Computation computation = {operation, left, right, .expects_float = (expected & TYPE_FLOAT) || !expected};
    Datum implied;
    Join done = {0};
    if (!simplify(fast, &computation, &implied))
        return operation == ARITHMETIC_POWER &&
               (raise_floats(fast, left, right, result) || raise_ints(fast, left, right, result));
    right = computation.right;
    uint32_t tags = computation.operation <= ARITHMETIC_DIVIDE ? TYPE_NUMBER : TYPE_INT;
    if (!(expected_tags(right) & tags) || !datum_narrow(fast, left, tags) || !datum_narrow(fast, right, tags))
        return false;
    bool may_be_ints = left->tags & right->tags & TYPE_INT;
    if (may_be_ints) {
        Ir are_ints = BUILD(module, And, has_tags(fast, left, TYPE_INT), has_tags(fast, right, TYPE_INT));
        join_add_if(fast, &computation.as_floats, BUILD(module, Not, are_ints));
        *result = datum_of(fast, TAG_INT, compute_ints(fast, &computation));
        if (!computation.as_floats.count) return true;
        *fast->answer = *result;
        join_add(fast, &done);
        join_enter(fast, &computation.as_floats, WITHIN_OPERATION);
    }
    *result = datum_of(fast, TAG_FLOAT, compute_floats(fast, &computation));
    if (!done.count) return true;
    *fast->answer = *result;
    join_add(fast, &done);
    join_enter(fast, &done, WITHIN_OPERATION);
    *result = *fast->answer;
    *fast->answer = (Datum){0};
    return true;
}

bool emit_arithmetic(Fast *fast) {
    const Op *op = fast->now.op;
    Datum *left = operand_datum(fast, 0), *right = op->operands[1].kind ? operand_datum(fast, 1) : NULL, result;
    if (!datum_compute(fast, (Arithmetic)op->detail, left, right, fast->now.advice->result, &result)) return false;
    set_result(fast, result);
    return true;
}

// A float that is out of range warns.
static Ir cast_to_int(Fast *fast, const Datum *value) {
    Module *module = fast->module;
    if (value->tags == TYPE_INT) return bits_of(fast, value);
    Detour detour = detour_if(fast, has_tags(fast, value, TYPE_FLOAT), bits_of(fast, value));
    Ir real = payload_as(fast, value, module->f64);
    Ir magnitude = call_named(module, module->f64, "llvm.fabs.f64", &real, 1);
    guard_require(fast, BUILD(module, FCmp, LLVMRealOLT, magnitude, LLVMConstReal(module->f64, 0x1p63)));
    return detour_end(fast, detour, BUILD(module, FPToSI, real, module->i64));
}

static Ir value_of_digit(Module *module, Ir byte) {
    Ir digit = BUILD(module, Sub, byte, int64(module, '0'));
    return BUILD(module, Select, COMPARE(module, ULE, digit, int64(module, '9' - '0')), digit, int64(module, 0));
}

bool emit_cast(Fast *fast) {
    Tag tag = (Tag)fast->now.op->detail;
    Datum *value = operand_datum(fast, 0);
    bool is_to_number = tag == TAG_INT || tag == TAG_FLOAT;
    if (tag == TAG_INT && tags_within(value->tags, TYPE_BOOL)) {
        Ir is_true = has_tags(fast, value, TYPE_TRUE);
        set_result(fast, datum_of(fast, TAG_INT, BUILD(fast->module, ZExt, is_true, fast->module->i64)));
        return true;
    }
    if (tag == TAG_INT && value->tags == TYPE_STRING && value->facts.byte) {
        set_result(fast, datum_of(fast, TAG_INT, value_of_digit(fast->module, value->facts.byte)));
        return true;
    }
    if (!datum_narrow(fast, value, is_to_number ? TYPE_NUMBER : 1U << tag)) return false;
    set_result(fast, !is_to_number
                         ? datum_take(fast, value)
                         : datum_of(fast, tag, tag == TAG_INT ? cast_to_int(fast, value) : real_of(fast, value)));
    return true;
}
