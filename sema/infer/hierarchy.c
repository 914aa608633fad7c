// sema/infer/hierarchy.c: follows the runtime's linker, without its checks: a class that breaks a rule never has
// instances.
#include "sema/infer/hierarchy.h"

#include "base/memory.h"
#include "sema/ir/constants.h"

static struct {
    Map classes, functions;  // by lower-case name; NULL if declared more than once
    Map builtins;
    Map fields, methods;
    Map builtin_methods;  // to non-NULL if one takes a reference
} known;

static Text key_of(const String *name) { return text_lower(text_of_string(name)); }
static void declare_once(Map *names, const String *name, void *value) {
    if (!map_add(names, key_of(name), value)) map_put(names, key_of(name), NULL);
}

bool lineage_is_subtype(const Lineage *class, const Lineage *supertype) {
    VECTOR_FOR_EACH(each, &class->supertypes) {
        if (*each == supertype) return true;
    }
    return false;
}

const Lineage *lineage_in_common(const Lineage *left, const Lineage *right) {
    if (lineage_is_subtype(left, right)) return right;
    VECTOR_FOR_EACH(each, &left->supertypes) {
        if (lineage_is_subtype(right, *each)) return *each;
    }
    return NULL;
}

// Members.

static void add_supertypes(Lineage *lineage, const Lineage *ancestor) {
    VECTOR_FOR_EACH(each, &ancestor->supertypes) {
        if (!lineage_is_subtype(lineage, *each)) VECTOR_PUSH(&lineage->supertypes, *each);
    }
}

static void *list_for(Map *lists, Text key) {
    if (!map_has(lists, key)) map_put(lists, key, NEW(Fields));
    return map_get(lists, key);
}

static void add_field(Lineage *lineage, const PropertyDeclaration *declaration, bool is_from_trait) {
    Text name = text_of_string(declaration->name);
    if (map_has(&lineage->fields, name)) return;
    const Field *inherited = lineage->parent ? map_get(&lineage->parent->fields, name) : NULL;
    if (inherited && (inherited->declaration->modifiers & MODIFIER_PRIVATE)) inherited = NULL;
    uint32_t slot = inherited ? inherited->slot : NO_SLOT;
    bool is_stored = !(declaration->modifiers & (MODIFIER_STATIC | MODIFIER_VIRTUAL));
    bool is_hooked = declaration->hooks[HOOK_GET] || declaration->hooks[HOOK_SET];
    if (inherited && slot == NO_SLOT && !(declaration->modifiers & MODIFIER_STATIC)) lineage->is_complete = false;
    if (!inherited && is_stored) {
        slot = (uint32_t)lineage->slots.count;
        VECTOR_PUSH(&lineage->slots, NULL);
    }
    if (slot != NO_SLOT) lineage->slots.items[slot] = is_from_trait && !inherited ? NULL : declaration;
    Field *field = NEW(Field);
    *field = (Field){declaration, lineage, is_hooked || (is_from_trait && !inherited) ? NO_SLOT : slot};
    map_put(&lineage->fields, name, field);
    if (!lineage->declaration->extension && !is_from_trait) VECTOR_PUSH((Fields *)list_for(&known.fields, name), field);
}

static void add_method(Lineage *lineage, Code *code, bool is_from_trait) {
    Method *method = NEW(Method);
    *method = (Method){code, lineage, is_from_trait};
    bool has_body = !(code->function.modifiers & MODIFIER_ABSTRACT) && lineage->declaration->kind != KIND_INTERFACE;
    if (has_body || !is_from_trait) map_add(&lineage->methods, key_of(code->function.name), method);
    if (has_body && !is_from_trait && !lineage->declaration->extension)
        VECTOR_PUSH((Methods *)list_for(&known.methods, key_of(code->function.name)), method);
}

static void use_trait(Lineage *lineage, const Lineage *trait) {
    MAP_FOR_EACH(entry, &trait->fields) add_field(lineage, ((Field *)entry->value)->declaration, true);
    MAP_FOR_EACH(entry, &trait->methods) {
        if (entry->value)
            add_method(lineage, ((Method *)entry->value)->code, true);
        else
            map_add(&lineage->methods, entry->key, NULL);
    }
}

// An alias hides an inherited method of its name. Which code it stands for is left to the runtime.
static void hide_aliases(Lineage *lineage) {
    for (uint32_t i = 0; i < lineage->declaration->rule_count; i++) {
        const TraitRule *rule = &lineage->declaration->rules[i];
        if (rule->alias) map_add(&lineage->methods, key_of(rule->alias), NULL);
    }
}

static void inherit_members(Lineage *lineage, const Lineage *ancestor) {
    MAP_FOR_EACH(entry, &ancestor->methods) map_add(&lineage->methods, entry->key, entry->value);
    if (ancestor != lineage->parent) return;
    MAP_FOR_EACH(entry, &ancestor->fields) map_add(&lineage->fields, entry->key, entry->value);
}

// Classes.

static Lineage *lineage_of(ClassInfo *info);

static Lineage *ancestor_named(Lineage *lineage, ClassName *name, bool decides_layout) {
    Lineage *ancestor = name->expected && lineage->declaration->extension ? lineage_of_builtin(name->expected)
                                                                          : lineage_named(name->name);
    if (ancestor && !ancestor->supertypes.count) ancestor = NULL;  // a cycle
    if (decides_layout) lineage->is_complete &= ancestor && ancestor->is_complete;
    if (ancestor) ancestor->has_subtypes = true;
    if (decides_layout && ancestor && !lineage->declaration->extension) name->expected = ancestor->class;
    return ancestor;
}

static void inherit_layout(Lineage *lineage) {
    const Lineage *parent = lineage->parent;
    const ObjectHandlers *handlers = lineage->declaration->handlers;
    lineage->depth = parent ? parent->depth + 1 : 0;
    lineage->is_ordinary = !handlers && (!parent || parent->is_ordinary);
    lineage->has_plain_slots =
        (!parent || parent->has_plain_slots) && lineage->depth < DISPLAY_DEPTH &&
        !(handlers && (handlers->read_property || handlers->write_property || handlers->has_property));
    for (size_t i = 0; parent && i < parent->slots.count; i++) VECTOR_PUSH(&lineage->slots, parent->slots.items[i]);
}

static void add_enum_members(Lineage *lineage) {
    static const char *const generated[] = {"cases", "from", "tryfrom"};

    Tag backing_tag = lineage->declaration->backing_tag;
    for (size_t i = 0; i < (backing_tag ? 2U : 1U); i++) {
        PropertyDeclaration *property = NEW(PropertyDeclaration);

        property->name = intern(text_of(i ? "value" : "name"));
        property->modifiers = MODIFIER_PUBLIC | MODIFIER_READONLY;
        property->type.mask = 1U << (i ? backing_tag : TAG_STRING);
        add_field(lineage, property, false);
    }
    for (size_t i = 0; i < (backing_tag ? COUNT_OF(generated) : 1); i++)
        map_put(&lineage->methods, text_of(generated[i]), NULL);
}

static void link_lineage(Lineage *lineage) {
    ClassDeclaration *declaration = (ClassDeclaration *)lineage->declaration;
    Lineage *interfaces[declaration->interface_count + 1], *traits[declaration->trait_count + 1];
    lineage->is_complete = true;
    if (declaration->parent.name || declaration->parent.expected)
        lineage->parent = ancestor_named(lineage, &declaration->parent, true);
    for (uint32_t i = 0; i < declaration->interface_count; i++)
        interfaces[i] = ancestor_named(lineage, &declaration->interfaces[i], false);
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        traits[i] = ancestor_named(lineage, &declaration->traits[i], true);

    inherit_layout(lineage);
    if (declaration->kind == KIND_ENUM) add_enum_members(lineage);
    for (uint32_t i = 0; i < declaration->property_count; i++) add_field(lineage, &declaration->properties[i], false);
    for (uint32_t i = 0; i < declaration->method_count; i++) add_method(lineage, declaration->methods[i], false);
    hide_aliases(lineage);
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        if (traits[i]) use_trait(lineage, traits[i]);
    VECTOR_PUSH(&lineage->supertypes, lineage);
    for (uint32_t i = 0; i <= declaration->interface_count; i++) {
        const Lineage *ancestor = i ? interfaces[i - 1] : lineage->parent;
        if (ancestor) add_supertypes(lineage, ancestor);
        if (ancestor) inherit_members(lineage, ancestor);
    }
    lineage->has_plain_slots &=
        lineage->is_complete && (declaration->kind == KIND_CLASS || declaration->kind == KIND_ENUM);
}

static Lineage *lineage_new(Class *class) {
    Lineage *lineage = NEW(Lineage);
    *lineage = (Lineage){.class = class, .declaration = class->declaration};
    return lineage;
}

static Lineage *lineage_of(ClassInfo *info) {
    if (!info->lineage) link_lineage(info->lineage = lineage_new(info->storage));
    return info->lineage;
}

Lineage *lineage_of_builtin(Class *class) {
    if (!map_has_pointer(&known.builtins, class)) {
        map_put_pointer(&known.builtins, class, lineage_new(class));
        link_lineage(map_get_pointer(&known.builtins, class));
    }
    return map_get_pointer(&known.builtins, class);
}

Lineage *lineage_named(const String *name) {
    Class *builtin = builtin_class_find(name->bytes, name->length);
    ClassInfo *info = map_get(&known.classes, key_of(name));
    return builtin ? lineage_of_builtin(builtin) : info ? lineage_of(info) : NULL;
}

Lineage *lineage_of_scope(const Routine *routine) {
    return routine->class && routine->class->declaration->kind != KIND_TRAIT ? routine->class->lineage : NULL;
}

static void note_builtin_methods(const ClassDeclaration *declaration) {
    for (uint32_t i = 0; i < declaration->method_count; i++) {
        Code *code = declaration->methods[i];
        map_add(&known.builtin_methods, key_of(code->function.name), NULL);
        if (code->flags & CODE_HAS_REFERENCE_PARAMETER)
            map_put(&known.builtin_methods, key_of(code->function.name), code);
    }
}

static bool is_named_function(const Routine *routine) {
    return !routine->class && !(routine->code->flags & (CODE_FILE | CODE_CLOSURE | CODE_INITIALIZER));
}

void hierarchy_build(Program *program) {
    for (uint32_t i = 0; i < program->image.extension_count; i++) {
        const Extension *extension = program->image.extensions[i];
        for (uint32_t j = 0; j < extension->class_count; j++) note_builtin_methods(extension->classes[j]->declaration);
    }
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        if (is_named_function(*routine))
            declare_once(&known.functions, (*routine)->code->function.name, (*routine)->code);
    }
    VECTOR_FOR_EACH(file, &program->files)
        VECTOR_FOR_EACH(class, &(*file)->classes) declare_once(&known.classes, (*class)->declaration->name, *class);
    VECTOR_FOR_EACH(file, &program->files)
        VECTOR_FOR_EACH(class, &(*file)->classes) lineage_of(*class);
}

// Lookups.

Code *function_named(const String *name) {
    Function *builtin = function_find((String *)name);
    return builtin ? builtin->code : map_get(&known.functions, key_of(name));
}

bool program_declares_function(const String *name) { return map_has(&known.functions, key_of(name)); }

bool lineage_sees(const Lineage *scope, const Lineage *owner, uint32_t modifiers) {
    if (!(modifiers & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)) || scope == owner) return true;
    return scope && (modifiers & MODIFIER_PROTECTED) &&
           (lineage_is_subtype(scope, owner) || lineage_is_subtype(owner, scope));
}

const Method *lineage_method(const Lineage *class, const String *name, const Lineage *scope) {
    const Method *own = scope && lineage_is_subtype(class, scope) ? map_get(&scope->methods, key_of(name)) : NULL;
    bool is_private = own && own->owner == scope && (own->code->function.modifiers & MODIFIER_PRIVATE);
    return is_private ? own : map_get(&class->methods, key_of(name));
}

const Field *lineage_field(const Lineage *class, const String *name, const Lineage *scope) {
    const Field *own = scope && lineage_is_subtype(class, scope) ? map_get(&scope->fields, text_of_string(name)) : NULL;
    bool is_private = own && own->owner == scope && (own->declaration->modifiers & MODIFIER_PRIVATE);
    const Field *field = is_private ? own : map_get(&class->fields, text_of_string(name));
    return field && lineage_sees(scope, field->owner, field->declaration->modifiers) ? field : NULL;
}

bool field_is_writable_from(const Field *field, const Lineage *scope) {
    uint32_t modifiers = field->declaration->modifiers;
    return lineage_sees(scope, field->owner,
                        modifiers & MODIFIER_PRIVATE_SET                           ? MODIFIER_PRIVATE
                        : modifiers & (MODIFIER_PROTECTED_SET | MODIFIER_READONLY) ? MODIFIER_PROTECTED
                                                                                   : MODIFIER_PUBLIC);
}

const ConstantDeclaration *lineage_constant(const Lineage *class, const String *name) {
    VECTOR_FOR_EACH(each, &class->supertypes) {
        const ClassDeclaration *declaration = (*each)->declaration;
        for (uint32_t i = 0; i < declaration->constant_count; i++)
            if (string_equals(declaration->constants[i].name, name)) return &declaration->constants[i];
    }
    return NULL;
}

const Fields *fields_named(const String *name) { return list_for(&known.fields, text_of_string(name)); }
const Methods *methods_named(const String *name) { return list_for(&known.methods, key_of(name)); }

bool builtins_have_method(const String *name, bool *takes_reference) {
    *takes_reference = map_get(&known.builtin_methods, key_of(name)) != NULL;
    return map_has(&known.builtin_methods, key_of(name));
}
