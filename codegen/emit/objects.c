// codegen/emit/objects.c: the instructions that look at strings, objects and classes.
#include "codegen/emit/emitter.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/ops/fast_support.h"

// Strings.

static Ir length_of(Module *module, Ir string) {
    return ir_below(module, ir_load(module, module->i64, string, offsetof(String, length), ALIAS_CONSTANT),
                    (uint64_t)1 << 56);
}

static Ir emit_byte_at(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir address = element_at(module, emit_pointer(emitter, ssa_operand(instruction, 0)),
                            emit_bits(emitter, ssa_operand(instruction, 1)), 1);
    return BUILD(module, ZExt, ir_load(module, module->i8, address, offsetof(String, bytes), alias_of(MEMORY_STRING)),
                 module->i64);
}

static Ir emit_same_strings(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    const String *literal = ssa_literal(ssa_operand(instruction, 1));
    Ir left = emit_pointer(emitter, ssa_operand(instruction, 0)),
       right = emit_pointer(emitter, ssa_operand(instruction, 1));
    if (emitter->is_compact) return CALL_READER(module, i1, strings_identical, left, right);
    Ir length = literal ? int64(module, literal->length) : length_of(module, right);
    Detour detour = detour_if(module, COMPARE(module, EQ, length_of(module, left), length), truth(module, false));
    if (!literal) return detour_end(module, detour, CALL_READER(module, i1, strings_identical, left, right));
    // LLVM turns a short comparison of known length into a few loads.
    Ir bytes = constant_bytes(module, literal->bytes, literal->length);
    Ir difference = CALL_READER(module, i32, memcmp, offset_by(module, left, offsetof(String, bytes)), bytes, length);
    return detour_end(module, detour, BUILD(module, IsNull, difference));
}

// Classes.

static Ir class_of(Emitter *emitter, const Ssa *object) {
    Module *module = emitter->module;
    return ir_load(module, module->pointer, emit_pointer(emitter, object), offsetof(Object, class), ALIAS_CONSTANT);
}

static bool is_in_display(const Class *class) {
    return class_is_linked(class) && class->kind != KIND_INTERFACE && class->depth < DISPLAY_DEPTH;
}

// True only for an instance, though not for every one.
static Ir is_quickly_instance(Module *module, Ir class, const Class *ancestor) {
    size_t offset = is_in_display(ancestor)
                        ? offsetof(Class, display) + ancestor->depth * sizeof(Class *)
                        : offsetof(Class, known_supertypes) + known_supertype_index(ancestor) * sizeof(Class *);
    if (!class_has_no_subclass(ancestor))
        class = ir_load(module, module->pointer, class, offset, alias_of(MEMORY_DESCRIPTION));
    return COMPARE(module, EQ, class, address_of_class(module, ancestor));
}

// False only for what is no instance, though not for all of that.
static Ir may_be_instance(Module *module, Ir class, const Class *ancestor) {
    Alias alias = alias_of(MEMORY_DESCRIPTION);
    Ir bit = ir_load(module, module->i64, address_of_class(module, ancestor), offsetof(Class, bit), alias);
    return BUILD(module, IsNull,
                 BUILD(module, And, bit, ir_load(module, module->i64, class, offsetof(Class, absent_bits), alias)));
}

static Ir ask_runtime(Emitter *emitter, const Ssa *test, Ir class) {
    Module *module = emitter->module;
    if (test->opcode == SSA_IS_INSTANCE)
        return CALL_READER(module, i1, class_is_subtype_slowly, class, address_of_class(module, test->subject));
    return CALL_READER(module, i1, class_is_subtype_named, class, emit_pointer(emitter, ssa_operand(test, 1)),
                       emit_pointer(emitter, ssa_operand(test, 2)));
}

// The two quick tests settle all but the first time for an interface, and a few clashes of bits.
static Ir class_passes(Emitter *emitter, const Ssa *test, Ir class) {
    Module *module = emitter->module;
    const Class *wanted = test->subject;
    bool is_by_name = test->opcode == SSA_IS_INSTANCE_BY_NAME;
    if (!wanted || (is_by_name && emitter->is_compact)) return ask_runtime(emitter, test, class);
    if (test->kind == RELATION_EXACT) return COMPARE(module, EQ, class, address_of_class(module, wanted));
    bool is_display_enough = test->kind == RELATION_SAME_LAYOUT || (is_in_display(wanted) && !plan_hazards().hooks);
    if (!is_by_name && is_display_enough) return is_quickly_instance(module, class, wanted);
    bool is_question = test->activation->routine->ops.items[test->point].code == OP_INSTANCEOF;
    Detour possible = detour_if(module, is_question ? may_be_instance(module, class, wanted) : truth(module, true),
                                truth(module, false));
    Detour unsure =
        detour_rarely_if(module, BUILD(module, Not, is_quickly_instance(module, class, wanted)), truth(module, true));
    return detour_end(module, possible, detour_end(module, unsure, ask_runtime(emitter, test, class)));
}

static Ir emit_is_instance(Emitter *emitter, const Ssa *test) {
    const Ssa *value = ssa_operand(test, 0);
    Detour detour =
        detour_if(emitter->module, emit_has_tags(emitter, value, TYPE_OBJECT), truth(emitter->module, false));
    return detour_end(emitter->module, detour, class_passes(emitter, test, class_of(emitter, value)));
}

// The start of method_by_memo.
static Ir emit_find_method(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    Ir class = emit_pointer(emitter, ssa_operand(instruction, 0)),
       name = emit_pointer(emitter, ssa_operand(instruction, 1));
    Ir selector = emit_pointer(emitter, ssa_operand(instruction, 2)),
       caller = emit_pointer(emitter, ssa_operand(instruction, 3));
    if (emitter->is_compact) return CALL_RUNTIME(module, pointer, method_by_memo, class, selector, name, caller);
    Ir spread = BUILD(module, Mul, BUILD(module, PtrToInt, selector, module->i64), int64(module, METHOD_MEMO_SPREAD));
    Ir sum = BUILD(module, Add, BUILD(module, PtrToInt, class, module->i64), spread);
    Ir index = BUILD(module, And, BUILD(module, LShr, sum, int64(module, METHOD_MEMO_SHIFT)),
                     int64(module, METHOD_MEMO_COUNT - 1));
    Ir memo = element_at(module, module_global(module, "method_memos"), index, sizeof(MethodMemo));
    Alias alias = alias_of(MEMORY_SITE);
    Ir is_other = BUILD(
        module, Or,
        COMPARE(module, NE, ir_load(module, module->pointer, memo, offsetof(MethodMemo, class), alias), class),
        COMPARE(module, NE, ir_load(module, module->pointer, memo, offsetof(MethodMemo, selector), alias), selector));
    Detour detour =
        detour_rarely_if(module, is_other, ir_load(module, module->pointer, memo, offsetof(MethodMemo, method), alias));
    return detour_end(module, detour, CALL_RUNTIME(module, pointer, method_by_memo, class, selector, name, caller));
}

Registers emit_inspection(Emitter *emitter, const Ssa *instruction) {
    Module *module = emitter->module;
    const Ssa *first = ssa_operand(instruction, 0);
    switch (instruction->opcode) {
    case SSA_LENGTH: return (Registers){.payload = length_of(module, emit_pointer(emitter, first))};
    case SSA_BYTE_AT: return (Registers){.payload = emit_byte_at(emitter, instruction)};
    case SSA_BYTE_STRING:
        return (Registers){.payload = element_at(module, module_global(module, "one_byte_strings"),
                                                 emit_bits(emitter, first), sizeof(ShortString))};
    case SSA_SAME_STRINGS: return (Registers){.truth = emit_same_strings(emitter, instruction)};
    case SSA_CLASS_OF: return (Registers){.payload = class_of(emitter, first)};
    case SSA_FIND_METHOD: return (Registers){.payload = emit_find_method(emitter, instruction)};
    default: return (Registers){.truth = emit_is_instance(emitter, instruction)};
    }
}
