// codegen/fast/callees.c: the first step of a call, which finds the function and its receiver.
#include "codegen/fast/state.h"
#include "rt/core/calls/closure.h"
#include "rt/core/classes/link.h"

static void set_callee(Fast *fast, Ir function, const Code *callee, Binding binding, Datum holder) {
    Datum datum = datum_of(fast, TAG_POINTER, function);
    datum.facts = (Facts){.callee = callee, .binding = binding};
    *result_slot(fast, 0) = datum;
    // $this outlives the call whatever happens, so even generic code need not count it.
    if (holder.lender == LENDER_PROGRAM) holder = datum_of(fast, TAG_POINTER, holder.payload);
    holder.is_stored = false;
    *result_slot(fast, 1) = holder;
}

void settle_callee(Fast *fast) {
    Module *module = fast->module;
    const Code *callee = fast->now.advice->callee;
    bool is_builtin = callee && (callee->flags & CODE_BUILTIN);
    if (!callee || result_slot(fast, 0)->facts.callee || (is_builtin && fast->now.op->code != OP_BEGIN_FUNCTION))
        return;
    Datum *function = slot_at(fast, fast->now.op->result.index);
    // A closure that is bound to another scope has the same code, but not the same entry.
    bool is_fast = !is_builtin && fast_form(routine_of(callee)) == FAST_FUNCTION;
    Ir wanted =
        is_fast ? module_function(module, version_name(module, routine_of(callee), VERSION_ENTRY), entry_type(module))
                : address_of_code(module, callee);
    size_t offset = is_fast ? offsetof(Function, entry) : offsetof(Function, code);
    guard_require(fast, COMPARE(module, EQ,
                                ir_load(module, module->pointer, pointer_of(fast, function), offset, ALIAS_DESCRIPTION),
                                wanted));
    function->facts.callee = callee;
}

static bool is_hoisted_here(const Fast *fast, const Code *code) {
    const Unit *unit = fast->routine->file->unit;
    for (uint32_t i = 0; i < unit->function_count; i++)
        if (unit->functions[i] == code) return true;
    return false;
}

Ir has_flags(Fast *fast, Ir description, size_t offset, uint32_t wanted) {
    Module *module = fast->module;
    Ir flags = ir_load(module, module->i32, description, offset, ALIAS_DESCRIPTION);
    return COMPARE(module, EQ, BUILD(module, And, flags, int32(module, wanted)), int32(module, wanted));
}

// As quick_begin_function.
static void expect_remembered_function(Fast *fast, Ir function) {
    Module *module = fast->module;
    expect_warm(fast, BUILD(module, IsNotNull, function));
    Ir flags = ir_load(module, module->i32, function, offsetof(Function, flags), ALIAS_DESCRIPTION);
    Ir unusual = BUILD(module, Xor, flags, int32(module, FUNCTION_IS_DECLARED));
    expect_warm(fast, BUILD(module, IsNull,
                            BUILD(module, And, unusual, site_field(fast, module->i32, offsetof(Site, detail)))));
}

bool emit_begin_function(Fast *fast) {
    Module *module = fast->module;
    const Code *callee = fast->now.advice->callee;
    Value fallback = constant_operand(fast, 1);
    // Whichever of two functions a call finds first, it keeps.
    if (callee && !(callee->flags & CODE_BUILTIN) && fallback.tag && !is_hoisted_here(fast, callee) &&
        function_named(fallback.string) && function_named(fallback.string) != callee)
        callee = NULL;
    Ir function = callee ? address_of_code(module, callee) : site_field(fast, module->pointer, offsetof(Site, target));
    if (!callee) expect_remembered_function(fast, function);
    if (callee && !(callee->flags & CODE_BUILTIN) && !is_hoisted_here(fast, callee))
        guard_require(fast, has_flags(fast, function, offsetof(Function, flags), FUNCTION_IS_DECLARED));
    if (callee && constant_operand(fast, 1).tag && fast->program->may_load_code &&
        !string_equals_caseless(callee->function.name, constant_operand(fast, 0).string))
        guard_require(
            fast, BUILD(module, IsNull, load_request(module, module->i8, offsetof(Request, has_unforeseen_function))));
    set_callee(fast, function, callee, BINDING_FREE, datum_of(fast, TAG_POINTER, null_pointer(module)));
    return true;
}

// The method's own instance, if the class is known well enough to be sure that a call from here finds it.
static const Code *plain_method(const Fast *fast, const Class *class, Value name) {
    const Function *method = class && name.tag == TAG_STRING ? method_look_up(class, name.string, fast->scope) : NULL;
    if (!method || method != &method->code->function || function_is_builtin(method) ||
        (fast->routine->class && !fast->scope))
        return NULL;
    bool has_body = !(method->modifiers & MODIFIER_ABSTRACT) && method->scope->kind != KIND_TRAIT;
    return has_body && method_is_visible(method, fast->scope) ? method->code : NULL;
}

static const Code *certain_method(const Fast *fast, const Datum *object) {
    const Code *method = plain_method(fast, object->facts.class, constant_operand(fast, 1));
    if (!method || (method->function.modifiers & MODIFIER_STATIC)) return NULL;
    return object->facts.kinship == KIN_EXACT || (method->function.modifiers & (MODIFIER_PRIVATE | MODIFIER_FINAL))
               ? method
               : NULL;
}

// Calls from anywhere share the memos of a method that is public wherever it is declared.
static Ir method_from_memo(Fast *fast, const Datum *object) {
    Module *module = fast->module;
    Value name = constant_operand(fast, 1);
    bool is_public = true,
         is_ordinary = fast->now.advice->possible_callees && fast->now.advice->possible_callees->count;
    VECTOR_FOR_EACH(method, methods_named(name.string)) {
        is_public &= !!((*method)->function.modifiers & MODIFIER_PUBLIC);
        is_ordinary &= !((*method)->function.modifiers & MODIFIER_STATIC);
    }
    Ir class = class_of(fast, object), text = address_of_counted(module, name);
    Ir selector = is_public ? text : site_address(module, &fast->view, fast->now.op);
    uint64_t hash =
        string_hash(name.string) + (is_public ? 0 : string_hash(fast->code->function.name) + fast->now.point);
    Ir spread = BUILD(module, LShr, BUILD(module, PtrToInt, class, module->i64), int64(module, 4));
    Ir index =
        BUILD(module, And, BUILD(module, Add, spread, int64(module, hash)), int64(module, METHOD_MEMO_COUNT - 1));
    Ir memo = element_at(module, module_global(module, "method_memos"), index, sizeof(MethodMemo));
    Ir is_other = BUILD(
        module, Or,
        COMPARE(module, NE, ir_load(module, module->pointer, memo, offsetof(MethodMemo, class), ALIAS_SITE), class),
        COMPARE(module, NE, ir_load(module, module->pointer, memo, offsetof(MethodMemo, selector), ALIAS_SITE),
                selector));
    Detour detour = detour_rarely_if(fast, is_other,
                                     ir_load(module, module->pointer, memo, offsetof(MethodMemo, method), ALIAS_SITE));
    Ir method = CALL_RUNTIME(module, pointer, method_memo_fill, memo, class, selector, text, fast->function);
    (is_ordinary ? guard_require : guard_prefer)(fast, BUILD(module, IsNotNull, method));
    return detour_end(fast, detour, method);
}

bool emit_begin_method(Fast *fast) {
    const Class *class = fast->now.advice->class;
    const Code *expected = fast->now.advice->callee;
    if (expected && (expected->function.modifiers & MODIFIER_STATIC)) return false;
    Datum *object = fast->now.op->site == NO_INDEX ? NULL : object_operand(fast, false);
    if (!object) return false;
    bool is_leaf = class && !class_is_named_as_ancestor(class) && !(class->declaration->flags & CLASS_ABSTRACT);
    if (!certain_method(fast, object) && (is_leaf || fast->now.advice->is_class_exact) &&
        plain_method(fast, class, constant_operand(fast, 1))) {
        // Code that is made at run time, such as a test double, may extend the class.
        (has_no_subclass(class) || fast->now.advice->is_class_exact ? guard_require : guard_prefer)(
            fast, has_kinship(fast, object, class, KIN_EXACT));
        note_kinship(object, class, KIN_EXACT);
    }
    const Code *method = certain_method(fast, object);
    Ir function = method ? address_of_code(fast->module, method) : method_from_memo(fast, object);
    set_callee(fast, function, method, BINDING_FREE, datum_take(fast, object));
    return true;
}

bool emit_begin_static(Fast *fast) {
    Module *module = fast->module;
    const Class *class = fast->now.advice->class;
    Ir address = class_operand(fast);
    const Code *method =
        address && LLVMIsConstant(address) ? plain_method(fast, class, constant_operand(fast, 1)) : NULL;
    bool is_relative = constant_operand(fast, 0).tag == TAG_INT;
    if (!method || (is_relative && (fast->code->flags & (CODE_CLOSURE | CODE_FILE)))) return false;
    Datum holder = *fast->self;
    if (method->function.modifiers & MODIFIER_STATIC) {
        Ir called = is_relative ? ir_load(module, module->pointer, pointer_of(fast, fast->self),
                                          offsetof(Object, class), ALIAS_DESCRIPTION)
                                : address;
        holder = datum_of(fast, TAG_POINTER, called);
    } else if (holder.tags != TYPE_OBJECT || !class_is_subtype(fast->scope, class)) {
        return false;
    }
    if (!is_relative && class != fast->scope)
        expect_warm(fast, has_flags(fast, address, offsetof(Class, flags), CLASS_LINKED));
    set_callee(fast, address_of_code(module, method), method, BINDING_FREE, holder);
    return true;
}

bool emit_begin_dynamic(Fast *fast) {
    Module *module = fast->module;
    Datum *closure = operand_datum(fast, 0);
    if (!datum_narrow(fast, closure, TYPE_OBJECT)) return false;
    Ir is_closure = COMPARE(module, EQ, class_of(fast, closure), module_global(module, "class_Closure"));
    (fast->now.advice->callee ? guard_require : guard_prefer)(fast, is_closure);
    Ir function = offset_by(module, pointer_of(fast, closure), offsetof(Closure, function) - NATIVE_SIZE(Closure));
    set_callee(fast, function, NULL, BINDING_BOUND, datum_take(fast, closure));
    return true;
}

// new.

static Value plain_default(const PropertyDeclaration *property) {
    bool is_typed = type_is_declared(&property->type);
    if (property->default_value.code) return value_pointer(NULL);
    Value value = property->default_value.value;
    if (!value.tag) return is_typed ? (Value){.bits = SLOT_NEVER_SET} : VALUE_NULL;
    return !is_typed || type_has_tag(&property->type, value.tag) ? value : value_pointer(NULL);
}

// The defaults are written inline, so that a constructor that is inlined too can overwrite them for free.
static Ir allocate(Fast *fast, const Class *class) {
    enum { MOST_INLINE_DEFAULTS = 12 };
    Module *module = fast->module;
    Ir address = address_of_class(module, class);
    bool is_plain = !class->declaration->extension && class->slot_count <= MOST_INLINE_DEFAULTS;
    for (uint32_t slot = 0; slot < class->slot_count; slot++)
        is_plain &= plain_default(class->slot_properties[slot]->declaration).tag != TAG_POINTER;
    if (!is_plain) return CALL_WRITER(fast, pointer, object_allocate, address);
    Ir object = CALL_WRITER(fast, pointer, object_allocate_bare, address,
                            int64(module, sizeof(Object) + class->slot_count * sizeof(Value)));
    for (uint32_t slot = 0; slot < class->slot_count; slot++) {
        Value value = plain_default(class->slot_properties[slot]->declaration);
        Datum datum = datum_of_constant(fast, value);
        Ir place = offset_by(module, object, offsetof(Object, slots) + slot * sizeof(Value));
        datum_own(fast, &datum);
        if (!value.tag) ir_store(module, int64(module, value.bits), place, 0, alias_of_property(slot));
        datum_store(fast, &datum, place, alias_of_property(slot), TAGS_ALL);
    }
    return object;
}

bool emit_begin_new(Fast *fast) {
    Module *module = fast->module;
    const Class *class = fast->now.advice->class;
    Ir address = class_operand(fast);
    if (!address || !LLVMIsConstant(address) || class->handlers != &ordinary_handlers ||
        !expect_site_for_class(fast, CLASS_INSTANTIABLE))
        return false;
    const Code *constructor = plain_method(fast, class, value_string(LITERAL("__construct")));
    if (constructor != fast->now.advice->callee) constructor = NULL;
    Ir function =
        constructor ? address_of_code(module, constructor) : site_field(fast, module->pointer, offsetof(Site, target));
    if (fast->state.is_framed) set_point(module, &fast->view, fast->now.point);
    Datum object = datum_of(fast, TAG_OBJECT, allocate(fast, class));
    note_kinship(&object, class, KIN_EXACT);
    set_callee(fast, function, constructor, BINDING_FREE, object);
    return fast->now.polls = true;
}
