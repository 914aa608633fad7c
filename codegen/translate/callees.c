// codegen/translate/callees.c: the first step of a call, which finds the function and its receiver.
#include "codegen/translate/call.h"
#include "rt/core/calls/closure.h"
#include "rt/core/ops/fast_support.h"

static Ssa **callee_slots(const Builder *builder) { return &builder->slots[builder->now.op->result.index]; }

static bool set_callee(Builder *builder, Ssa *function, Ssa *holder) {
    callee_slots(builder)[0] = function;
    callee_slots(builder)[1] = holder;
    return true;
}

static Ssa *with_binding(Ssa *function, Binding binding) {
    function->bound.binding = function->facts.binding = binding;
    return function;
}

// A closure that is bound to another scope has the same code, but not the same entry.
Ssa *is_function_of(Builder *builder, Ssa *function, const Code *code) {
    bool is_fast = !(code->flags & CODE_BUILTIN) && fast_form(routine_of(code)) == FAST_FUNCTION;
    Ssa *found =
        load_pointer(builder, function, is_fast ? offsetof(Function, entry) : offsetof(Function, code), MEMORY_NONE);
    return PUT(builder, EQUAL, found,
               is_fast ? address(builder, ADDRESS_ENTRY, routine_of(code))
                       : address(builder, ADDRESS_FUNCTION, &code->function));
}

Ssa *refine_function(Builder *builder, Ssa *function, const Code *code, Ssa *condition) {
    Facts facts = facts_of_tags(TAGS_POINTER);
    facts.code = code;
    return refine(builder, function, facts, condition);
}

// What the runtime found must be as certain as what the other path did, or the two would know nothing where they meet.
static void settle_holder(Builder *builder, const Code *callee) {
    Ssa **slots = callee_slots(builder);
    OpCode code = builder->now.op->code;
    if (code == OP_BEGIN_FUNCTION) slots[1] = null_address(builder);
    if (code == OP_BEGIN_NEW) slots[1] = refine_tags(builder, slots[1], TYPE_OBJECT, NULL);
    if (code == OP_BEGIN_NEW && class_operand(builder))
        guard_class(builder, slots[1], class_operand(builder), RELATION_EXACT, guard);
    if ((code == OP_BEGIN_METHOD || code == OP_BEGIN_STATIC) && callee && !(callee->flags & CODE_BUILTIN))
        guard_tags(builder, slots[1], callee->function.modifiers & MODIFIER_STATIC ? TAGS_POINTER : TYPE_OBJECT, guard);
}

void settle_callee(Builder *builder) {
    const Code *callee = builder->now.advice->callee;
    Ssa **slots = callee_slots(builder);
    bool is_function = builder->now.op->code == OP_BEGIN_FUNCTION;
    if (slots[0]->opcode == SSA_LOAD_CELL) settle_holder(builder, callee);
    if (!callee || slots[0]->facts.code || ((callee->flags & CODE_BUILTIN) && !is_function)) return;
    Ssa *known = address(builder, ADDRESS_FUNCTION, &callee->function);
    Ssa *condition = is_function ? PUT(builder, EQUAL, slots[0], known) : is_function_of(builder, slots[0], callee);
    guard(builder, condition);
    slots[0] = is_function ? known : refine_function(builder, slots[0], callee, condition);
}

// Functions.

static bool is_hoisted_here(const Builder *builder, const Code *code) {
    const Unit *unit = builder->routine->file->unit;
    for (uint32_t i = 0; i < unit->function_count; i++)
        if (unit->functions[i] == code) return true;
    return false;
}

// As quick_begin_function.
static Ssa *remembered_function(Builder *builder) {
    Ssa *function = guard_not_null(builder, site_pointer(builder, offsetof(Site, target)), guard_warm);
    Ssa *flags = load_unsigned(builder, function, FIELD_OF(Function, flags), MEMORY_DESCRIPTION);
    Ssa *watched = load_unsigned(builder, operation_site(builder), FIELD_OF(Site, detail), MEMORY_SITE);
    Ssa *unusual = PUT(builder, BIT_AND, PUT(builder, BIT_XOR, flags, integer(builder, FUNCTION_IS_DECLARED)), watched);
    guard_warm(builder, PUT(builder, EQUAL, unusual, integer(builder, 0)));
    return with_binding(function, BINDING_FREE);
}

bool translate_begin_function(Builder *builder) {
    const Code *callee = builder->now.advice->callee;
    Value fallback = constant_operand(builder, 1);
    bool may_be_undeclared = callee && !(callee->flags & CODE_BUILTIN) && !is_hoisted_here(builder, callee);
    // Whichever of two functions a call finds first, it keeps.
    const Code *other = may_be_undeclared && fallback.tag ? function_named(fallback.string) : NULL;
    if (!callee || (other && other != callee))
        return set_callee(builder, remembered_function(builder), null_address(builder));
    Ssa *function = address(builder, ADDRESS_FUNCTION, &callee->function);
    if (may_be_undeclared)
        guard(builder,
              has_flags(builder, function, offsetof(Function, flags), FUNCTION_IS_DECLARED, MEMORY_DESCRIPTION));
    if (fallback.tag && builder->at.graph->program->may_load_code &&
        !string_equals_caseless(callee->function.name, constant_operand(builder, 0).string)) {
        Ssa *has_unforeseen = load_unsigned(builder, address(builder, ADDRESS_SYMBOL, "request"),
                                            FIELD_OF(Request, has_unforeseen_function), MEMORY_REQUEST);
        guard(builder, PUT(builder, EQUAL, has_unforeseen, integer(builder, 0)));
    }
    return set_callee(builder, function, null_address(builder));
}

// Methods.

// The method, if it is PHP code that may be called from here; or NULL.
static const Function *plain_method(const Builder *builder, const Function *method) {
    if (!method || !builder->knows_scope || function_is_builtin(method) ||
        !code_fits_scope(method->code, method->scope))
        return NULL;
    bool has_body = !(method->modifiers & MODIFIER_ABSTRACT) && method->scope->kind != KIND_TRAIT;
    return has_body && method_is_visible(method, builder->scope) ? method : NULL;
}

static const Function *instance_method(const Builder *builder, const Class *class, String *name) {
    const Function *method = class ? plain_method(builder, method_look_up(class, name, builder->scope)) : NULL;
    return method && !(method->modifiers & MODIFIER_STATIC) ? method : NULL;
}

static bool is_leaf_class(const Class *class) {
    return !class_is_named_as_ancestor(class) && !(class->declaration->flags & CLASS_ABSTRACT);
}

// Only a class that is made at run time, such as a plug-in or a test double, can override what the program's own do
// not.
static void guard_not_overridden(Builder *builder, Ssa *class, const Function *method) {
    Ssa *is_own = has_flags(builder, class, offsetof(Class, flags), CLASS_PRELINKED, MEMORY_NONE);
    if (!builder->at.graph->program->may_load_code) {
        guard(builder, is_own);
        return;
    }
    Fork fork = fork_if(builder, PUT(builder, NOT, is_own), RARELY);
    Ssa *inherits = PUT_HELPER(builder, class_inherits, class, address(builder, ADDRESS_FUNCTION, method));
    guard(builder, fork_end_or(builder, &fork, inherits, boolean(builder, true)));
}

static const Function *guard_method(Builder *builder, Ssa **object, const Class *class, String *name, bool is_exact) {
    const Function *method = instance_method(builder, class, name);
    if (!method) return NULL;
    bool is_final = method->modifiers & (MODIFIER_PRIVATE | MODIFIER_FINAL);
    bool is_instance = facts_imply_class((*object)->facts, class, RELATION_INSTANCE);
    if (is_instance && is_final) return method;
    if (is_exact || is_leaf_class(class)) {
        *object = guard_class(builder, *object, class, RELATION_EXACT, guard);
        return method;
    }
    if (class->kind != KIND_CLASS || (!is_final && method_is_overridden(method))) return NULL;
    if (!is_instance) *object = guard_class(builder, *object, class, RELATION_INSTANCE, guard);
    if (!is_final) guard_not_overridden(builder, PUT(builder, CLASS_OF, *object), method);
    return method;
}

const Function *certain_method(Builder *builder, Ssa **object, String *name) {
    const Advice *advice = builder->now.advice;
    Facts facts = (*object)->facts;
    if (facts.relation == RELATION_EXACT) return instance_method(builder, facts.class, name);
    if (advice->fails_often) return NULL;
    bool is_advice_better = advice->class && (!facts.class || class_is_subtype(advice->class, facts.class));
    const Function *own = instance_method(builder, facts.class, name);
    if (own && (own->modifiers & (MODIFIER_PRIVATE | MODIFIER_FINAL))) return own;
    return guard_method(builder, object, is_advice_better ? advice->class : facts.class, name,
                        is_advice_better && advice->is_class_exact);
}

// Calls from anywhere share the memos of a method that is public wherever it is declared.
static Ssa *find_method(Builder *builder, Ssa *object, String *name) {
    const Routines *possible = builder->now.advice->possible_callees;
    bool is_public = methods_named(name)->count,  // or else it may be a trait's alias
        is_ordinary = possible && possible->count;
    VECTOR_FOR_EACH(method, methods_named(name)) {
        is_public &= !!((*method)->function.modifiers & MODIFIER_PUBLIC);
        is_ordinary &= !((*method)->function.modifiers & MODIFIER_STATIC);
    }
    Ssa *text = constant(builder, value_string(name));
    Ssa *method = PUT(builder, FIND_METHOD, PUT(builder, CLASS_OF, object), text,
                      is_public ? text : operation_site(builder), builder->function);
    return guard_not_null(builder, with_binding(method, BINDING_FREE), is_ordinary ? guard : guard_or_slow_path);
}

bool translate_begin_method(Builder *builder) {
    const Code *expected = builder->now.advice->callee;
    if (builder->now.op->site == NO_INDEX || (expected && (expected->function.modifiers & MODIFIER_STATIC)))
        return false;
    String *name = constant_operand(builder, 1).string;
    Ssa *object = object_operand(builder, false);
    if (!object) return false;
    const Function *method = certain_method(builder, &object, name);
    Ssa *function = method ? address(builder, ADDRESS_FUNCTION, method) : find_method(builder, object, name);
    return set_callee(builder, function, retain(builder, object));
}

const Class *class_for_method(Builder *builder, String *name) {
    const Class *scope = builder->scope;
    Value named = constant_operand(builder, 0);
    bool is_called_class = named.tag == TAG_INT && named.integer == RELATIVE_STATIC && is_method(builder);
    if (class_operand(builder) || !is_called_class || !scope || !class_is_linked(scope) ||
        builder->now.advice->fails_often)
        return class_operand(builder);
    const Function *method = class_find_method(scope, name);
    if (!method || method_is_overridden(method)) return NULL;
    guard_not_overridden(builder, PUT(builder, CLASS_OF, *receiver_slot(builder)), method);
    return scope;
}

// `self::`, `parent::` and `static::` pass on the called class.
bool translate_begin_static(Builder *builder) {
    Value name = constant_operand(builder, 1);
    const Class *class = name.tag == TAG_STRING ? class_for_method(builder, name.string) : NULL;
    const Function *method = class ? plain_method(builder, class_find_method(class, name.string)) : NULL;
    bool is_relative = constant_operand(builder, 0).tag == TAG_INT;
    if (!method || (is_relative && !is_method(builder))) return false;
    Ssa *holder = *receiver_slot(builder);
    bool is_static = method->modifiers & MODIFIER_STATIC;
    if (!is_static && (!ssa_is(holder, TYPE_OBJECT) || !class_is_subtype(builder->scope, class))) return false;
    guard_class_ready(builder, class, 0);
    if (is_static) holder = is_relative ? PUT(builder, CLASS_OF, holder) : address(builder, ADDRESS_CLASS, class);
    return set_callee(builder, address(builder, ADDRESS_FUNCTION, method), retain(builder, holder));
}

bool translate_begin_dynamic(Builder *builder) {
    Ssa *closure = operand_value(builder, 0);
    if (!narrow(builder, &closure, TYPE_OBJECT)) return false;
    closure = guard_class(builder, closure, class_named(LITERAL("Closure")), RELATION_EXACT,
                          builder->now.advice->callee ? guard : guard_or_slow_path);
    Ssa *function =
        offset_address(builder, closure, (int64_t)offsetof(Closure, function) - (int64_t)NATIVE_SIZE(Closure));
    return set_callee(builder, with_binding(function, BINDING_BOUND), retain(builder, closure));
}
