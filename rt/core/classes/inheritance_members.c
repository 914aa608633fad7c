// rt/core/classes/inheritance_members.c: whether a method, property or constant may override another.
#include "rt/core/classes/inheritance.h"
#include "rt/core/classes/inheritance_types.h"
#include "rt/core/library/builtin.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/convert.h"

typedef struct Postponed {
    Check *first;
    Array *missing;
} Postponed;

static StateKey postponed_key = {.size = sizeof(Postponed)};

// Ends in an error if the verdict is no, or if it is undecided and `is_last_chance`.
static Verdict run_check(const Check *check, bool is_last_chance, Array **missing);

static void run_or_postpone(Check check) {
    Postponed *postponed = request_state(&postponed_key);
    if (run_check(&check, false, &postponed->missing) != VERDICT_UNDECIDED) return;
    Check **end = &postponed->first;
    while (*end) end = &(*end)->next;
    *end = memcpy(heap_allocate(sizeof check), &check, sizeof check);
}

// The exception cannot be thrown, because other classes may already rely on this one.
static _Noreturn void fail_with_exception(Class *class, const char *loading) {
    String *exception = value_to_string(value_object(exception_take()));
    INHERITANCE_ERROR(class, "During inheritance of %s, while autoloading %s: Uncaught %s", class->name->bytes, loading,
                      exception->bytes);
}

static void load_missing(Class *class, Postponed *postponed) {
    while (postponed->missing && array_count(postponed->missing)) {
        String *name = string_retain(array_key_at(postponed->missing, array_seek(postponed->missing, 0)).string);
        array_remove(postponed->missing, key_name(name));
        class_load(name);
        if (has_thrown()) fail_with_exception(class, name->bytes);
        string_release(name);
    }
}

static Check *take_check(Postponed *postponed, const Class *class) {
    Check **link = &postponed->first;
    while (*link && !class_is_subtype(class, (*link)->class)) link = &(*link)->next;
    Check *check = *link;
    if (check) *link = check->next;
    return check;
}

Check *take_postponed_checks(void) {
    Postponed *postponed = request_state(&postponed_key);
    Check *first = postponed->first;
    array_release(postponed->missing);
    *postponed = (Postponed){0};
    return first;
}

void run_open_checks(Class *class) {
    for (const Check *open = class->open_checks; open; open = open->next) {
        Check check = *open;
        check.next = NULL;
        run_or_postpone(check);
    }
    decide_postponed_checks(class);
}

void decide_postponed_checks(Class *class) {
    Postponed *postponed = request_state(&postponed_key);
    if (class->flags & CLASS_LINKING_AHEAD) class->open_checks = take_postponed_checks();
    bool is_waiting = false;
    for (const Check *check = postponed->first; check; check = check->next)
        is_waiting |= class_is_subtype(class, check->class);
    if (is_waiting) load_missing(class, postponed);
    for (Check *check; (check = take_check(postponed, class)); heap_free(check)) {
        Array *missing = NULL;
        run_check(check, true, &missing);
        array_release(missing);
    }
}

static bool fails(Verdict verdict, bool is_last_chance) {
    return verdict == VERDICT_NO || (verdict == VERDICT_UNDECIDED && is_last_chance);
}

// The flags grow as visibility narrows.
static bool is_narrower(uint32_t own, uint32_t inherited) {
    return (own & MODIFIER_VISIBILITY) > (inherited & MODIFIER_VISIBILITY);
}

static const char *or_weaker(uint32_t modifiers) { return modifiers & MODIFIER_PUBLIC ? "" : " or weaker"; }

// Methods.

static Class *scope_of(const Function *method, Class *class) {
    return method->scope->kind == KIND_TRAIT ? class : method->scope;
}

static Location location_of(const Function *method) {
    return method->code->file ? (Location){method->code->file, method->code->line} : current_location();
}

static void report_signatures(const Check *check, Verdict verdict, bool is_tentative, const Array *missing) {
    String *own = signature_to_string(&check->own_method, scope_of(&check->own_method, check->class));
    String *inherited = signature_to_string(&check->inherited_method, scope_of(&check->inherited_method, check->class));
    Location location = location_of(&check->own_method);
    if (verdict == VERDICT_UNDECIDED)
        fatal_error_at(location, "Could not check compatibility between %s and %s, because class %s is not available",
                       own->bytes, inherited->bytes, array_key_at(missing, array_seek(missing, 0)).string->bytes);
    if (!is_tentative)
        fatal_error_at(location, "Declaration of %s must be compatible with %s", own->bytes, inherited->bytes);
    raise_at(LEVEL_DEPRECATED, location,
             "Return type of %s should either be compatible with %s, or the #[\\ReturnTypeWillChange] attribute should "
             "be used to temporarily suppress the notice",
             own->bytes, inherited->bytes);

    string_release(own);
    string_release(inherited);
}

// *is_tentative tells that only a tentative return type is at fault.
static Verdict compare_signatures(Signature own, Signature inherited, bool *is_tentative, Array **missing) {
    Verdict parameters = compare_parameters(own, inherited, missing);
    Verdict result = parameters == VERDICT_NO ? VERDICT_YES : compare_return_types(own, inherited, missing);
    if (result == VERDICT_NO && (inherited.code->flags & CODE_TENTATIVE_RETURN_TYPE)) {
        *is_tentative = parameters == VERDICT_YES;
        return *is_tentative ? VERDICT_NO : parameters;
    }
    return result < parameters ? result : parameters;
}

static Verdict check_signatures(const Check *check, bool is_last_chance, Array **missing) {
    const Function *own = &check->own_method, *inherited = &check->inherited_method;
    bool is_tentative = false;
    Verdict verdict = compare_signatures((Signature){own->code, scope_of(own, check->class)->declaration},
                                         (Signature){inherited->code, scope_of(inherited, check->class)->declaration},
                                         &is_tentative, missing);
    bool is_excused = is_tentative && attributes_find(&own->code->attributes, "ReturnTypeWillChange");
    if (is_tentative && !is_excused && (check->class->flags & CLASS_LINKING_AHEAD)) return VERDICT_UNDECIDED;
    if (fails(verdict, is_last_chance) && !is_excused) report_signatures(check, verdict, is_tentative, *missing);
    return verdict;
}

// What an override of `inherited` must be compatible with, or NULL: constructors are free unless one is abstract.
static const Function *binding_prototype(const Function *inherited) {
    if (!string_is_caseless(inherited->name, "__construct") || (inherited->modifiers & MODIFIER_ABSTRACT))
        return inherited;
    const Function *root = inherited->prototype ? inherited->prototype : inherited;
    return root->modifiers & MODIFIER_ABSTRACT ? root : NULL;
}

void check_method_override(Class *class, const Function *own, const Function *inherited, bool checks_visibility) {
    Location location = location_of(own);
    const char *name = own->name->bytes, *own_scope = own->scope->name->bytes, *scope = inherited->scope->name->bytes;
    uint32_t modifiers = inherited->modifiers, gained = own->modifiers & ~modifiers;
    if (modifiers & MODIFIER_FINAL)
        fatal_error_at(location, "Cannot override final method %s::%s()", scope, inherited->name->bytes);
    if (gained & MODIFIER_STATIC)
        fatal_error_at(location, "Cannot make non static method %s::%s() static in class %s", scope, name, own_scope);
    if (modifiers & ~own->modifiers & MODIFIER_STATIC)
        fatal_error_at(location, "Cannot make static method %s::%s() non static in class %s", scope, name, own_scope);
    if (gained & MODIFIER_ABSTRACT)
        fatal_error_at(location, "Cannot make non abstract method %s::%s() abstract in class %s", scope, name,
                       own_scope);
    const Function *prototype = binding_prototype(inherited);
    if (!prototype) return;
    if (checks_visibility && is_narrower(own->modifiers, modifiers))
        fatal_error_at(location, "Access level to %s::%s() must be %s (as in class %s)%s", own_scope, name,
                       visibility_name(modifiers), prototype->scope->name->bytes, or_weaker(modifiers));
    run_or_postpone(
        (Check){.class = class, .kind = CHECK_SIGNATURES, .own_method = *own, .inherited_method = *prototype});
}

// Properties.

static ScopedType type_of_property(const Property *property) {
    return (ScopedType){&property->type, property->owner->declaration};
}

static ScopedType type_of_setter(const Function *setter) {
    return (ScopedType){&setter->code->parameters[0].type, setter->scope->declaration};
}

static bool supports(const Property *property, HookKind kind) {
    return !(property->modifiers & MODIFIER_VIRTUAL) || property->hooks[kind];
}

static Verdict compare_property_types(ScopedType own, const Property *inherited, Array **missing) {
    ScopedType promised = type_of_property(inherited);
    if (type_is_declared(own.type) != type_is_declared(promised.type)) return VERDICT_NO;
    Verdict reading = supports(inherited, HOOK_GET) ? compare_types(own, promised, missing) : VERDICT_YES;
    Verdict writing = supports(inherited, HOOK_SET) ? compare_types(promised, own, missing) : VERDICT_YES;
    return reading < writing ? reading : writing;
}

static Verdict check_property_types(const Check *check, bool is_last_chance, Array **missing) {
    const Property *own = check->own, *inherited = check->inherited;
    Verdict verdict = compare_property_types(type_of_property(own), inherited, missing);
    if (!fails(verdict, is_last_chance)) return verdict;
    if (!type_is_declared(&inherited->type))
        INHERITANCE_ERROR(check->class, "Type of %s::$%s must be omitted to match the parent definition in class %s",
                          check->class->name->bytes, own->name->bytes, inherited->owner->name->bytes);
    const char *relation = !supports(inherited, HOOK_SET)   ? "subtype of "
                           : !supports(inherited, HOOK_GET) ? "supertype of "
                                                            : "";
    INHERITANCE_ERROR(check->class, "Type of %s::$%s must be %s%s (as in class %s)", own->owner->name->bytes,
                      own->name->bytes, relation, type_to_string(&inherited->type, inherited->owner)->bytes,
                      inherited->owner->name->bytes);
}

static Verdict check_inherited_setter(const Check *check, bool is_last_chance, Array **missing) {
    const Property *own = check->own, *inherited = check->inherited;
    ScopedType accepted = type_of_setter(inherited->hooks[HOOK_SET]);
    Verdict verdict = compare_types(accepted, type_of_property(own), missing);
    if (!fails(verdict, is_last_chance)) return verdict;
    INHERITANCE_ERROR(check->class, "Set type of %s::$%s must be supertype of %s (as in %s %s)",
                      own->owner->name->bytes, own->name->bytes, type_to_string(accepted.type, inherited->owner)->bytes,
                      class_kind_name(inherited->owner, false), inherited->owner->name->bytes);
}

static Verdict check_own_setter(const Check *check, bool is_last_chance, Array **missing) {
    const Property *property = check->own;
    const Function *setter = property->hooks[HOOK_SET];
    Verdict verdict = compare_types(type_of_property(property), type_of_setter(setter), missing);
    if (!fails(verdict, is_last_chance)) return verdict;
    fatal_error_at(location_of(setter),
                   "Type of parameter $%s of hook %s::$%s::set must be compatible with property type",
                   setter->code->parameters[0].name->bytes, check->class->name->bytes, property->name->bytes);
}

void check_hooked_property(Class *class, const Property *property) {
    const Function *getter = property->hooks[HOOK_GET], *setter = property->hooks[HOOK_SET];
    const Initializer *initial = &property->declaration->default_value;
    bool is_virtual = property->modifiers & MODIFIER_VIRTUAL;
    if (is_virtual && (initial->value.tag > TAG_NULL || initial->code))
        INHERITANCE_ERROR(class, "Cannot specify default value for virtual hooked property %s::$%s", class->name->bytes,
                          property->name->bytes);
    if (!is_virtual && getter && setter && (getter->code->flags & CODE_RETURNS_REFERENCE))
        INHERITANCE_ERROR(class, "Get hook of backed property %s::%s with set hook may not return by reference",
                          class->name->bytes, property->name->bytes);
    if (setter && setter->scope == class)
        run_or_postpone((Check){.class = class, .kind = CHECK_OWN_SETTER, .own = property});
}

static void check_set_visibility(Class *class, const Property *own, const Property *inherited) {
    enum { SET_SHIFT = 10 };
    _Static_assert(MODIFIER_VISIBILITY << SET_SHIFT == MODIFIER_SET_VISIBILITY, "the two sets of flags are parallel");
    uint32_t written = inherited->modifiers & MODIFIER_SET_VISIBILITY;
    uint32_t promised = written ? written >> SET_SHIFT : inherited->modifiers;
    if (!supports(inherited, HOOK_SET) || !is_narrower(own->modifiers >> SET_SHIFT, promised)) return;
    INHERITANCE_ERROR(class, "Set access level of %s::$%s must be %s%s (as in class %s)%s", class->name->bytes,
                      own->name->bytes, written ? visibility_name(promised) : "omitted", written ? "(set)" : "",
                      inherited->owner->name->bytes, written ? " or weaker" : "");
}

static void check_property_modifiers(Class *class, const Property *own, const Property *inherited) {
    const char *name = own->name->bytes, *own_scope = class->name->bytes, *scope = inherited->owner->name->bytes;
    uint32_t modifiers = inherited->modifiers, changed = own->modifiers ^ modifiers;
    bool was_static = modifiers & MODIFIER_STATIC, was_readonly = modifiers & MODIFIER_READONLY;
    bool is_abstract = (modifiers & MODIFIER_ABSTRACT) || inherited->owner->kind == KIND_INTERFACE;
    if (modifiers & (MODIFIER_FINAL | MODIFIER_PRIVATE_SET))
        INHERITANCE_ERROR(class, "Cannot override final property %s::$%s", scope, name);
    if (changed & MODIFIER_STATIC)
        INHERITANCE_ERROR(class, "Cannot redeclare %sstatic %s::$%s as %sstatic %s::$%s", was_static ? "" : "non ",
                          scope, name, was_static ? "non " : "", own_scope, name);
    if ((changed & MODIFIER_READONLY) && !is_abstract)
        INHERITANCE_ERROR(class, "Cannot redeclare %sreadonly property %s::$%s as %sreadonly %s::$%s",
                          was_readonly ? "" : "non-", scope, name, was_readonly ? "non-" : "", own_scope, name);
    check_set_visibility(class, own, inherited);
    if (is_narrower(own->modifiers, modifiers))
        INHERITANCE_ERROR(class, "Access level to %s::$%s must be %s (as in class %s)%s", own_scope, name,
                          visibility_name(modifiers), scope, or_weaker(modifiers));
}

void check_property_override(Class *class, const Property *own, const Property *inherited) {
    check_property_modifiers(class, own, inherited);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) {
        const Function *hook = inherited->hooks[kind];
        if (!hook || !own->hooks[kind] || own->hooks[kind] == hook) continue;
        if (hook->modifiers & MODIFIER_FINAL)
            INHERITANCE_ERROR(class, "Cannot override final property hook %s::%s()", hook->scope->name->bytes,
                              hook->name->bytes);
        check_method_override(class, own->hooks[kind], hook, false);
    }
    run_or_postpone((Check){.class = class, .kind = CHECK_PROPERTY_TYPES, .own = own, .inherited = inherited});
    if (inherited->hooks[HOOK_SET] && !own->hooks[HOOK_SET])
        run_or_postpone((Check){.class = class, .kind = CHECK_INHERITED_SETTER, .own = own, .inherited = inherited});
}

// Constants.

static ScopedType type_of_constant(const ClassConstant *constant) {
    return (ScopedType){&constant->declaration->type, constant->owner->declaration};
}

static Verdict check_constant_types(const Check *check, bool is_last_chance, Array **missing) {
    const ClassConstant *own = check->own, *inherited = check->inherited;
    const char *name = own->declaration->name->bytes;
    Verdict verdict = compare_types(type_of_constant(own), type_of_constant(inherited), missing);
    if (!fails(verdict, is_last_chance)) return verdict;
    INHERITANCE_ERROR(check->class, "Type of %s::%s must be compatible with %s::%s of type %s", own->owner->name->bytes,
                      name, inherited->owner->name->bytes, name,
                      type_to_string(&inherited->declaration->type, inherited->owner)->bytes);
}

void check_constant_override(Class *class, const ClassConstant *own, const ClassConstant *inherited) {
    const char *name = own->declaration->name->bytes, *scope = inherited->owner->name->bytes;
    uint32_t modifiers = inherited->declaration->modifiers;
    bool is_from_parent = class->parent && class_is_subtype(class->parent, inherited->owner);
    if (own->owner == class && is_narrower(own->declaration->modifiers, modifiers))
        INHERITANCE_ERROR(class, "Access level to %s::%s must be %s (as in %s %s)%s", class->name->bytes, name,
                          visibility_name(modifiers), is_from_parent ? "class" : "interface", scope,
                          or_weaker(modifiers));
    if (modifiers & MODIFIER_FINAL)
        INHERITANCE_ERROR(class, "%s::%s cannot override final constant %s::%s", own->owner->name->bytes, name, scope,
                          name);
    if (own->owner != class && !class_is_subtype(own->owner, inherited->owner))
        INHERITANCE_ERROR(class, "%s %s inherits both %s::%s and %s::%s, which is ambiguous",
                          class_kind_name(class, true), class->name->bytes, own->owner->name->bytes, name, scope, name);
    run_or_postpone((Check){.class = class, .kind = CHECK_CONSTANT_TYPES, .own = own, .inherited = inherited});
}

// The class as a whole.

static Verdict report_serializable(const Class *class) {
    if (class->flags & CLASS_LINKING_AHEAD) return VERDICT_UNDECIDED;
    raise_at(LEVEL_DEPRECATED, (Location){class->declaration->file, class->declaration->line},
             "%s implements the Serializable interface, which is deprecated. Implement __serialize() and "
             "__unserialize() instead (or in addition, if support for old PHP versions is necessary)",
             class->name->bytes);
    return VERDICT_YES;
}

void check_serializable(Class *class) {
    if (!(class->flags & CLASS_ABSTRACT) && !(class->magic.serialize && class->magic.unserialize))
        run_or_postpone((Check){.class = class, .kind = CHECK_SERIALIZABLE});
}

static Verdict run_check(const Check *check, bool is_last_chance, Array **missing) {
    switch (check->kind) {
    case CHECK_SIGNATURES: return check_signatures(check, is_last_chance, missing);
    case CHECK_PROPERTY_TYPES: return check_property_types(check, is_last_chance, missing);
    case CHECK_INHERITED_SETTER: return check_inherited_setter(check, is_last_chance, missing);
    case CHECK_OWN_SETTER: return check_own_setter(check, is_last_chance, missing);
    case CHECK_CONSTANT_TYPES: return check_constant_types(check, is_last_chance, missing);
    default: return report_serializable(check->class);
    }
}

// The first verdict on a member that is not yes.
static Verdict foresee(const ClassDeclaration *declaration, const Class *parent) {
    Verdict verdict = VERDICT_YES;
    for (uint32_t i = 0; verdict == VERDICT_YES && i < declaration->method_count; i++) {
        const Code *own = declaration->methods[i];
        const Function *inherited = class_find_method(parent, own->function.name);
        if (!inherited || (inherited->modifiers & MODIFIER_PRIVATE) || !(inherited = binding_prototype(inherited)))
            continue;
        bool is_tentative = false;
        verdict = compare_signatures((Signature){own, declaration},
                                     (Signature){inherited->code, inherited->scope->declaration}, &is_tentative, NULL);
        if (is_tentative) verdict = VERDICT_YES;
    }
    for (uint32_t i = 0; verdict == VERDICT_YES && i < declaration->property_count; i++) {
        const Property *inherited = class_find_property(parent, declaration->properties[i].name);
        if (inherited && !(inherited->modifiers & MODIFIER_PRIVATE))
            verdict =
                compare_property_types((ScopedType){&declaration->properties[i].type, declaration}, inherited, NULL);
    }
    for (uint32_t i = 0; verdict == VERDICT_YES && i < declaration->constant_count; i++) {
        const ClassConstant *inherited = class_find_constant(parent, declaration->constants[i].name);
        if (inherited && !(inherited->declaration->modifiers & MODIFIER_PRIVATE))
            verdict = compare_types((ScopedType){&declaration->constants[i].type, declaration},
                                    type_of_constant(inherited), NULL);
    }
    return verdict;
}

static bool has_undecided_setter(const ClassDeclaration *declaration) {
    for (uint32_t i = 0; i < declaration->property_count; i++) {
        const PropertyDeclaration *property = &declaration->properties[i];
        const Code *setter = property->hooks[HOOK_SET];
        if (setter && compare_types((ScopedType){&property->type, declaration},
                                    (ScopedType){&setter->parameters[0].type, declaration}, NULL) == VERDICT_UNDECIDED)
            return true;
    }
    return false;
}

bool inheritance_needs_autoloading(const ClassDeclaration *declaration, Class *parent) {
    if (has_undecided_setter(declaration)) return true;
    if (!parent) return false;
    inheritance_announce(declaration);
    Verdict verdict = foresee(declaration, parent);
    inheritance_withdraw(declaration);
    return verdict == VERDICT_UNDECIDED;
}
