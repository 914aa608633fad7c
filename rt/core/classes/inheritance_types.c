#include "rt/core/classes/inheritance_types.h"

#include "rt/core/classes/inheritance.h"
#include "rt/core/library/builtin.h"

// From lower-case names to declarations.
static StateKey announced_key = {.size = sizeof(Array *)};

void inheritance_announce(const ClassDeclaration *declaration) {
    table_set(request_state(&announced_key), declaration->key, declaration);
}

void inheritance_withdraw(const ClassDeclaration *declaration) {
    array_remove(*(Array **)request_state(&announced_key), key_name(declaration->key));
}

bool inheritance_is_announced(const char *name, size_t length) {
    const Array *announced = *(Array **)request_state(&announced_key);
    return announced && array_count(announced) && table_find_caseless(announced, name, length);
}

static Verdict verdict_of(bool truth) { return truth ? VERDICT_YES : VERDICT_NO; }
static Verdict either(Verdict left, Verdict right) { return left > right ? left : right; }
static Verdict both(Verdict left, Verdict right) { return left < right ? left : right; }

static const ClassDeclaration *declaration_named(String *name) {
    const Class *class = class_find(name);
    if (class) return class->declaration;
    return table_find_caseless(*(Array **)request_state(&announced_key), name->bytes, name->length);
}

// `depth` bounds the search, since classes that are not linked may name each other as parents.
static bool descends(const ClassDeclaration *declaration, const ClassDeclaration *ancestor, uint32_t depth) {
    if (!declaration || !depth) return false;
    if (declaration == ancestor) return true;
    const Class *class = class_find(declaration->name), *linked_ancestor = class_find(ancestor->name);
    if (class) return linked_ancestor && class_is_subtype(class, linked_ancestor);
    if (declaration->parent.name && descends(declaration_named(declaration->parent.name), ancestor, depth - 1))
        return true;
    for (uint32_t i = 0; i < declaration->interface_count; i++)
        if (descends(declaration_named(declaration->interfaces[i].name), ancestor, depth - 1)) return true;
    return false;
}

static Verdict compare_classes(String *narrow, String *wide) {
    if (string_equals_caseless(narrow, wide)) return VERDICT_YES;
    const ClassDeclaration *descendant = declaration_named(narrow), *ancestor = declaration_named(wide);
    if (!descendant || !ancestor) return VERDICT_UNDECIDED;
    const Array *announced = *(Array **)request_state(&announced_key);
    return verdict_of(descends(descendant, ancestor, 1 + (announced ? array_count(announced) : 0)));
}

static String *member_name(ScopedType scoped, uint32_t index) {
    String *name = scoped.type->classes[index].name;
    RelativeClass relative = relative_class_named(name);
    if (relative == RELATIVE_SELF) return scoped.scope->name;
    return relative == RELATIVE_PARENT && scoped.scope->parent.name ? scoped.scope->parent.name : name;
}

// The members from `start` up to `end` are one intersection, or one class.
typedef struct Group {
    ScopedType of;
    uint32_t start, end;
} Group;

static bool next_group(Group *group) {
    const Type *type = group->of.type;
    group->start = group->end;
    if (group->start == type->class_count) return false;
    do group->end++;
    while (group->end < type->class_count && type->classes[group->end].joins_previous);
    return true;
}

static Verdict group_within_group(const Group *narrow, const Group *wide) {
    Verdict all = VERDICT_YES;
    for (uint32_t j = wide->start; j < wide->end; j++) {
        Verdict any = VERDICT_NO;
        for (uint32_t i = narrow->start; i < narrow->end; i++)
            any = either(any, compare_classes(member_name(narrow->of, i), member_name(wide->of, j)));
        all = both(all, any);
    }
    return all;
}

static Verdict class_within_mask(String *name, uint32_t mask, const ClassDeclaration *scope) {
    bool static_is_self = (mask & TYPE_STATIC) && ((scope->flags & CLASS_FINAL) || scope->kind == KIND_ENUM);
    if (!(mask & (TYPE_OBJECT | TYPE_CALLABLE)) && !static_is_self) return VERDICT_NO;
    const ClassDeclaration *declaration = declaration_named(name);
    if (!declaration) return VERDICT_UNDECIDED;
    return verdict_of((mask & TYPE_OBJECT) || ((mask & TYPE_CALLABLE) && string_is(declaration->name, "Closure")) ||
                      (static_is_self && declaration == scope));
}

static Verdict group_within_type(const Group *narrow, ScopedType wide) {
    Verdict any = VERDICT_NO;
    for (uint32_t i = narrow->start; i < narrow->end; i++)
        any = either(any, class_within_mask(member_name(narrow->of, i), wide.type->mask, narrow->of.scope));
    for (Group group = {.of = wide}; any != VERDICT_YES && next_group(&group);)
        any = either(any, group_within_group(narrow, &group));
    return any;
}

static bool admits_class(ScopedType wide, const ClassDeclaration *class) {
    for (uint32_t i = 0; i < wide.type->class_count; i++)
        if (compare_classes(class->name, member_name(wide, i)) == VERDICT_YES) return true;
    return wide.type->mask & TYPE_OBJECT;
}

static void list_missing(ScopedType scoped, Array **missing) {
    for (uint32_t i = 0; missing && i < scoped.type->class_count; i++)
        if (!declaration_named(member_name(scoped, i))) table_set(missing, member_name(scoped, i), NULL);
}

static bool is_mixed(const Type *type) { return (type->mask & TYPE_MIXED) == TYPE_MIXED; }

Verdict compare_types(ScopedType narrow, ScopedType wide, Array **missing) {
    if (!type_is_declared(wide.type)) return VERDICT_YES;
    if (!type_is_declared(narrow.type)) return VERDICT_NO;
    if (is_mixed(wide.type)) return verdict_of(!(narrow.type->mask & TYPE_VOID));
    uint32_t added = narrow.type->mask & ~wide.type->mask & ~(uint32_t)(TYPE_SPELT_ITERABLE | TYPE_NEVER);
    if ((added & TYPE_STATIC) && admits_class(wide, narrow.scope)) added &= ~(uint32_t)TYPE_STATIC;
    Verdict all = verdict_of(!added);
    for (Group group = {.of = narrow}; all != VERDICT_NO && next_group(&group);)
        all = both(all, group_within_type(&group, wide));
    if (all == VERDICT_UNDECIDED) {
        list_missing(narrow, missing);
        list_missing(wide, missing);
    }
    return all;
}

Verdict compare_parameters(Signature own, Signature inherited, Array **missing) {
    uint32_t kept_flags = inherited.code->flags & (CODE_RETURNS_REFERENCE | CODE_VARIADIC);
    if (own.code->required_count > inherited.code->required_count || (kept_flags & ~own.code->flags)) return VERDICT_NO;
    uint32_t own_total = code_parameter_total(own.code), inherited_total = code_parameter_total(inherited.code);
    Verdict all = VERDICT_YES;
    for (uint32_t i = 0; all != VERDICT_NO && (i < own_total || i < inherited_total); i++) {
        const Parameter *taken = code_parameter_for(own.code, i), *given = code_parameter_for(inherited.code, i);
        if (!given) break;
        if (!taken || ((taken->flags ^ given->flags) & PARAMETER_BY_REFERENCE)) return VERDICT_NO;
        if (is_mixed(&taken->type)) continue;
        all = both(all, compare_types((ScopedType){&given->type, inherited.scope},
                                      (ScopedType){&taken->type, own.scope}, missing));
    }
    return all;
}

Verdict compare_return_types(Signature own, Signature inherited, Array **missing) {
    return compare_types((ScopedType){&own.code->return_type, own.scope},
                         (ScopedType){&inherited.code->return_type, inherited.scope}, missing);
}
