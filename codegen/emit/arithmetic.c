// codegen/emit/arithmetic.c: the instructions on values, conditions, ints and floats.
#include "codegen/emit/emitter.h"

static Registers as_payload(Ir payload) { return (Registers){.payload = payload}; }
static Registers as_truth(Ir truth) { return (Registers){.truth = truth}; }

// Values.

static Registers emit_select(Emitter *emitter, const Ssa *select) {
    Module *module = emitter->module;
    const Ssa *first = ssa_operand(select, 1), *second = ssa_operand(select, 2);
    Ir condition = emit_truth(emitter, ssa_operand(select, 0));
    LLVMTypeRef type = payload_type(module, ssa_tags(select));
    if (ssa_is(select, TYPE_BOOL))
        return as_truth(BUILD(module, Select, condition, emit_truth(emitter, first), emit_truth(emitter, second)));
    return (Registers){.tag =
                           tags_are_single(ssa_tags(select))
                               ? NULL
                               : BUILD(module, Select, condition, emit_tag(emitter, first), emit_tag(emitter, second)),
                       .payload = type ? BUILD(module, Select, condition, emit_payload(emitter, first, type),
                                               emit_payload(emitter, second, type))
                                       : NULL};
}

static Registers emit_or_null(Emitter *emitter, const Ssa *value) {
    Module *module = emitter->module;
    Registers registers = registers_of(emitter, value);
    registers.tag = BUILD(module, Select, BUILD(module, IsNull, registers.tag), int32(module, TAG_NULL), registers.tag);
    return registers;
}

static Ir emit_equal(Emitter *emitter, const Ssa *left, const Ssa *right) {
    Module *module = emitter->module;
    LLVMTypeRef type = ssa_may_be(left, TYPE_NUMBER) ? module->i64 : module->pointer;
    return COMPARE(module, EQ, emit_payload(emitter, left, type), emit_payload(emitter, right, type));
}

static Ir emit_is_within(Emitter *emitter, const Ssa *test) {
    Module *module = emitter->module;
    Ir distance = BUILD(module, Sub, emit_bits(emitter, ssa_operand(test, 0)), int64(module, (uint64_t)test->number));
    return COMPARE(module, ULE, distance, int64(module, test->constant.bits - (uint64_t)test->number));
}

// Ints.

// The pair of result and overflow is kept in place of a tag, which an int does not need.
static Registers emit_checked(Emitter *emitter, const char *name, Ir left, Ir right) {
    Module *module = emitter->module;
    LLVMTypeRef pair = LLVMStructTypeInContext(module->context, (LLVMTypeRef[]){module->i64, module->i1}, 2, false);
    Ir outcome = call_named(module, pair, name, IR_LIST(left, right));
    return (Registers){.tag = outcome, .payload = BUILD(module, ExtractValue, outcome, 0)};
}

// Unsigned division is the quicker, and so is that of 32 bits.
static Ir emit_division(Module *module, const Ssa *instruction, Ir left, Ir right) {
    Facts dividend = ssa_operand(instruction, 0)->facts, divisor = ssa_operand(instruction, 1)->facts;
    bool is_quotient = instruction->opcode == SSA_DIVIDE;
    if (dividend.low < 0 || divisor.low < 0)
        return BUILD(module, BinOp, is_quotient ? LLVMSDiv : LLVMSRem, left, right);
    bool is_narrow = dividend.high <= UINT32_MAX && divisor.high <= UINT32_MAX;
    if (is_narrow) left = BUILD(module, Trunc, left, module->i32), right = BUILD(module, Trunc, right, module->i32);
    return BUILD(module, ZExt, BUILD(module, BinOp, is_quotient ? LLVMUDiv : LLVMURem, left, right), module->i64);
}

// A sum that wraps round, as an index of a ring or a grid does, is as a rule below twice the size, and needs no
// division.
static Ir emit_remainder(Emitter *emitter, const Ssa *instruction, Ir left, Ir right) {
    Module *module = emitter->module;
    Opcode source = ssa_root(ssa_operand(instruction, 0))->opcode;
    if ((source != SSA_ADD && source != SSA_CHECKED_ADD) || emitter->is_compact || LLVMIsConstant(right))
        return emit_division(module, instruction, left, right);
    Ir is_modest = COMPARE(module, ULT, right, int64(module, UINT64_C(1) << 62));
    Ir limit = BUILD(module, Select, is_modest, right, int64(module, 0)), lowered = BUILD(module, Sub, left, right);
    Ir wrapped = BUILD(module, Select, COMPARE(module, ULT, lowered, left), lowered, left);
    Detour detour = detour_if(module, COMPARE(module, UGE, wrapped, limit), wrapped);
    return detour_end(module, detour, emit_division(module, instruction, left, right));
}

static Registers emit_on_ints(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir left = emit_bits(emitter, ssa_operand(instruction, 0)), right = emit_bits(emitter, ssa_operand(instruction, 1));
    bool is_exact = ssa_has(instruction, NEVER_WRAPS);
    switch (instruction->opcode) {
    case SSA_LESS: return as_truth(COMPARE(module, SLT, left, right));
    case SSA_BELOW: return as_truth(COMPARE(module, ULT, left, right));
    case SSA_ADD: return as_payload(is_exact ? BUILD(module, NSWAdd, left, right) : BUILD(module, Add, left, right));
    case SSA_SUBTRACT:
        return as_payload(is_exact ? BUILD(module, NSWSub, left, right) : BUILD(module, Sub, left, right));
    case SSA_MULTIPLY:
        return as_payload(is_exact ? BUILD(module, NSWMul, left, right) : BUILD(module, Mul, left, right));
    case SSA_CHECKED_ADD: return emit_checked(emitter, "llvm.sadd.with.overflow.i64", left, right);
    case SSA_CHECKED_SUBTRACT: return emit_checked(emitter, "llvm.ssub.with.overflow.i64", left, right);
    case SSA_CHECKED_MULTIPLY: return emit_checked(emitter, "llvm.smul.with.overflow.i64", left, right);
    case SSA_BIT_AND: return as_payload(BUILD(module, And, left, right));
    case SSA_BIT_OR: return as_payload(BUILD(module, Or, left, right));
    case SSA_BIT_XOR: return as_payload(BUILD(module, Xor, left, right));
    case SSA_SHIFT_LEFT: return as_payload(BUILD(module, Shl, left, right));
    case SSA_SHIFT_RIGHT: return as_payload(BUILD(module, AShr, left, right));
    case SSA_MINIMUM: return as_payload(call_named(module, module->i64, "llvm.smin.i64", IR_LIST(left, right)));
    case SSA_MAXIMUM: return as_payload(call_named(module, module->i64, "llvm.smax.i64", IR_LIST(left, right)));
    case SSA_REMAINDER: return as_payload(emit_remainder(emitter, instruction, left, right));
    default: return as_payload(emit_division(module, instruction, left, right));
    }
}

static Ir emit_overflowed(const Emitter *emitter, const Ssa *checked) {
    Ir pair = checked->opcode >= SSA_CHECKED_ADD && checked->opcode <= SSA_CHECKED_MULTIPLY
                  ? emitter->registers[checked->id].tag
                  : NULL;
    return pair ? BUILD(emitter->module, ExtractValue, pair, 1) : truth(emitter->module, false);
}

// Floats.

static Registers emit_on_floats(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir left = emit_payload(emitter, ssa_operand(instruction, 0), module->f64),
       right = emit_payload(emitter, ssa_operand(instruction, 1), module->f64);
    switch (instruction->opcode) {
    case SSA_FLOAT_ADD: return as_payload(BUILD(module, FAdd, left, right));
    case SSA_FLOAT_SUBTRACT: return as_payload(BUILD(module, FSub, left, right));
    case SSA_FLOAT_MULTIPLY: return as_payload(BUILD(module, FMul, left, right));
    case SSA_FLOAT_DIVIDE: return as_payload(BUILD(module, FDiv, left, right));
    case SSA_FLOAT_EQUAL: return as_truth(BUILD(module, FCmp, LLVMRealOEQ, left, right));
    case SSA_FLOAT_LESS: return as_truth(BUILD(module, FCmp, LLVMRealOLT, left, right));
    default: return as_truth(BUILD(module, FCmp, LLVMRealOLE, left, right));
    }
}

static Ir emit_float_function(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir arguments[instruction->operands.count];
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = emit_payload(emitter, ssa_operand(instruction, i), module->f64);
    Ir call = call_named(module, module->f64, instruction->subject, arguments, COUNT_OF(arguments));
    if (LLVMGetIntrinsicID(LLVMGetCalledValue(call))) return call;
    add_call_attribute(module, call, "nobuiltin");                       // LLVM's rewrites round differently
    LLVMSetVisibility(LLVMGetCalledValue(call), LLVMDefaultVisibility);  // the sanitizers need a shared C library
    return mark_as_reader(module, call);
}

static Ir emit_to_float(Emitter *emitter, const Ssa *number) {
    Module *module = emitter->module;
    Ir converted = BUILD(module, SIToFP, emit_bits(emitter, number), module->f64);
    if (ssa_is(number, TYPE_INT)) return converted;
    return BUILD(module, Select, emit_has_tags(emitter, number, TYPE_INT), converted,
                 emit_payload(emitter, number, module->f64));
}

// Both operands have been worked out, though one may be of no meaning where the other settles the matter.
static Ir emit_logic(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir left = emit_truth(emitter, ssa_operand(instruction, 0)),
       right = emit_truth(emitter, ssa_operand(instruction, 1));
    return instruction->opcode == SSA_AND ? BUILD(module, Select, left, right, truth(module, false))
                                          : BUILD(module, Select, left, truth(module, true), right);
}

Registers emit_computation(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    const Ssa *first = ssa_operand(instruction, 0);
    switch (instruction->opcode) {
    case SSA_RETAG: return as_payload(emit_pointer(emitter, first));
    case SSA_OR_NULL: return emit_or_null(emitter, first);
    case SSA_TAG_OF: return as_payload(BUILD(module, ZExt, emit_tag(emitter, first), module->i64));
    case SSA_BITS_OF: return as_payload(emit_bits(emitter, first));
    case SSA_SELECT: return emit_select(emitter, instruction);
    case SSA_HAS_TAGS: return as_truth(emit_has_tags(emitter, first, (uint32_t)instruction->number));
    case SSA_NOT: return as_truth(BUILD(module, Not, emit_truth(emitter, first)));
    case SSA_AND:
    case SSA_OR: return as_truth(emit_logic(emitter, instruction));
    case SSA_EQUAL: return as_truth(emit_equal(emitter, first, ssa_operand(instruction, 1)));
    case SSA_IS_WITHIN: return as_truth(emit_is_within(emitter, instruction));
    case SSA_OVERFLOWED: return as_truth(emit_overflowed(emitter, ssa_root(first)));
    case SSA_FLOAT_ADD ... SSA_FLOAT_LESS_OR_EQUAL: return emit_on_floats(emitter, instruction);
    case SSA_FLOAT_FUNCTION: return as_payload(emit_float_function(emitter, instruction));
    case SSA_TO_FLOAT: return as_payload(emit_to_float(emitter, first));
    case SSA_TO_INT: return as_payload(BUILD(module, FPToSI, emit_payload(emitter, first, module->f64), module->i64));
    default: return emit_on_ints(emitter, instruction);
    }
}
