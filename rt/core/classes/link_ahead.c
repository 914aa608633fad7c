#include "rt/core/classes/link_ahead.h"

#include <setjmp.h>

#include "rt/core/classes/inheritance.h"
#include "rt/core/classes/link.h"
#include "rt/core/errors/state.h"
#include "rt/core/memory/sanitizers.h"
#include "rt/core/request/symbols.h"

static PER_PROCESS_ZEROED jmp_buf way_out;
static PER_PROCESS const char *way_out_frame;

static _Noreturn void give_up(void) {
    sanitizers_leave_frames(way_out_frame);
    longjmp(way_out, 1);
}

static void show(Class *class) {
    if (!(class->flags & CLASS_BUILTIN)) table_set(&request.classes, class->declaration->key, class);
}

static void show_with_supertypes(Class *class) {
    for (uint32_t i = 0; i < class->interface_count; i++) show(class->interfaces[i]);
    for (; class; class = class->parent) show(class);
}

static void link_with_expected(Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    Class *interfaces[declaration->interface_count + 1], *traits[declaration->trait_count + 1];
    if (declaration->parent.expected) show_with_supertypes(declaration->parent.expected);
    for (uint32_t i = 0; i < declaration->interface_count; i++)
        show_with_supertypes(interfaces[i] = declaration->interfaces[i].expected);
    for (uint32_t i = 0; i < declaration->trait_count; i++) {
        show(traits[i] = declaration->traits[i].expected);
        if (traits[i]->kind != KIND_TRAIT) give_up();
    }
    if (class_find(declaration->name)) give_up();
    link_prepare(class, declaration, declaration->parent.expected, traits);
    class->flags |= CLASS_LINKING_AHEAD;
    show(class);
    link_members(class, interfaces);
    class->flags = (class->flags & ~(uint32_t)CLASS_LINKING_AHEAD) | CLASS_PRELINKED;
}

// What needs no code to run is evaluated now.

static bool is_plain(const Initializer *initializer, const Type *type) {
    Tag tag = initializer->value.tag;
    return !initializer->code && (!tag || !type_is_declared(type) || type_has_tag(type, tag));
}

static bool settle_constants(const Class *class) {
    bool are_all_settled = true;
    ARRAY_FOR_EACH(entry, class->constants) {
        ClassConstant *constant = entry.value.pointer;
        const ConstantDeclaration *declaration = constant->declaration;
        if (constant->owner == class && !(declaration->modifiers & MODIFIER_ENUM_CASE) &&
            is_plain(&declaration->value, &declaration->type))
            class_constant_value(constant);
        are_all_settled &= constant->value.tag && (constant->owner->flags & CLASS_PRELINKED);
    }
    return are_all_settled;
}

static void settle(Class *class) {
    enum { SETTLED = CLASS_PRELINKED | CLASS_INITIALIZED };
    if (!settle_constants(class) || (class->parent && (class->parent->flags & SETTLED) != SETTLED)) return;
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = entry.value.pointer;
        if (property->static_value || !is_plain(&property->declaration->default_value, &property->type)) return;
    }
    class_initialize(class);
}

static void forget_instance(Code *code) {
    if (!code) return;
    code->function = code_instantiate(code, code->lexical_scope);
    code->function.scope = NULL;
}

static void forget_linking(Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    *class = (Class){.declaration = declaration, .kind = declaration->kind, .name = declaration->name};
    for (uint32_t i = 0; i < declaration->method_count; i++) forget_instance(declaration->methods[i]);
    for (uint32_t i = 0; i < declaration->property_count; i++)
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++) forget_instance(declaration->properties[i].hooks[kind]);
    take_postponed_checks();
}

bool class_link_ahead(Class *class) {
    error_state()->intercept = give_up;
    way_out_frame = __builtin_frame_address(0);
    if (setjmp(way_out) == 0)
        link_with_expected(class);
    else
        forget_linking(class);
    error_state()->intercept = NULL;
    array_release(request.classes);
    request.classes = NULL;
    if (class->flags & CLASS_PRELINKED) settle(class);
    return class->flags & CLASS_PRELINKED;
}
