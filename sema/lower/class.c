// sema/lower/class.c: makes a ClassDeclaration, and the storage for the class that will be linked from it.
#include "base/memory.h"
#include "sema/check/file_names.h"
#include "sema/lower/lower.h"

typedef struct ClassBuilder {
    Surroundings around;
    ClassDeclaration *declaration;
    VECTOR(ClassName) traits;
    VECTOR(TraitRule) rules;
    VECTOR(ConstantDeclaration) constants;
    VECTOR(PropertyDeclaration) properties;
    VECTOR(Code *) methods;
} ClassBuilder;

static uint32_t member_modifiers(uint32_t flags) {
    return lower_modifiers(flags) | (flags & AST_VISIBILITY ? 0 : MODIFIER_PUBLIC);
}
static String *optional_name(const Node *name) { return name ? literal_intern(name->text) : NULL; }

static void widen_to_float(const Type *type, Value *value) {
    if (value->tag == TAG_INT && (type->mask & TYPE_NUMBER) == TYPE_FLOAT) *value = value_float((double)value->integer);
}

// Later members may fold this one.
static void add_constant(ClassBuilder *builder, ConstantDeclaration constant) {
    widen_to_float(&constant.type, &constant.value.value);
    VECTOR_PUSH(&builder->constants, constant);
    map_put(builder->around.constants, text_of_string(constant.name), (void *)builder->constants.count);
    builder->declaration->constants = builder->constants.items;
    builder->declaration->constant_count = (uint32_t)builder->constants.count;
}

static void lower_constants(ClassBuilder *builder, const Node *group) {
    NODE_FOR_EACH(node, group->group.declarators) {
        add_constant(builder,
                     (ConstantDeclaration){literal_intern(node->declarator.name->text), member_modifiers(group->flags),
                                           node->line, lower_type(&builder->around, group->group.type),
                                           lower_initializer(builder->around, node->declarator.value),
                                           lower_attributes(builder->around, group->group.attributes),
                                           lower_doc_comment(node->declarator.doc)});
    }
}

static void lower_case(ClassBuilder *builder, const Node *node) {
    add_constant(builder,
                 (ConstantDeclaration){literal_intern(node->enum_case.name->text), MODIFIER_PUBLIC | MODIFIER_ENUM_CASE,
                                       node->line, .value = lower_initializer(builder->around, node->enum_case.value),
                                       lower_attributes(builder->around, node->enum_case.attributes),
                                       lower_doc_comment(node->enum_case.doc)});
}

static void lower_hooks(Surroundings around, PropertyDeclaration *property, const Node *type, const Node *hooks) {
    NODE_FOR_EACH(hook, hooks) {
        HookKind kind = text_is_caseless(hook->function.name->text, "get") ? HOOK_GET : HOOK_SET;
        property->hooks[kind] = lower_hook(around, hook, property, type ? type->line : hook->line);
    }
    if (is_virtual_property(around.property_name, hooks)) property->modifiers |= MODIFIER_VIRTUAL;
}

// A set-visibility that restricts nothing is dropped, and private(set) makes a property final.
static uint32_t property_modifiers(const ClassDeclaration *class, uint32_t flags) {
    uint32_t modifiers = member_modifiers(flags) | (class->flags & CLASS_READONLY ? MODIFIER_READONLY : 0) |
                         (class->kind == KIND_INTERFACE ? MODIFIER_ABSTRACT : 0);
    if (modifiers & MODIFIER_PRIVATE) modifiers &= ~(uint32_t)MODIFIER_PRIVATE_SET;
    if (modifiers & MODIFIER_PROTECTED) modifiers &= ~(uint32_t)MODIFIER_PROTECTED_SET;
    if (!(modifiers & MODIFIER_READONLY)) modifiers &= ~(uint32_t)MODIFIER_PUBLIC_SET;
    return modifiers | (modifiers & MODIFIER_PRIVATE_SET ? MODIFIER_FINAL : 0);
}

typedef struct PropertyParts {
    const Node *name, *type, *hooks, *attributes, *doc;
    Node *value;
    uint32_t flags, extra_modifiers;
} PropertyParts;

static void lower_property(ClassBuilder *builder, PropertyParts parts) {
    Surroundings around = builder->around;
    around.property_name = parts.name->text;
    PropertyDeclaration property = {
        .name = literal_intern(parts.name->text),
        .modifiers = property_modifiers(builder->declaration, parts.flags) | parts.extra_modifiers,
        .line = parts.name->line,
        .type = lower_type(&around, parts.type),
        .default_value = lower_initializer(around, parts.value),
        .attributes = lower_attributes(around, parts.attributes),
        .doc_comment = lower_doc_comment(parts.doc),
    };
    widen_to_float(&property.type, &property.default_value.value);
    lower_hooks(around, &property, parts.type, parts.hooks);
    VECTOR_PUSH(&builder->properties, property);
}

static void lower_properties(ClassBuilder *builder, const Node *group) {
    NODE_FOR_EACH(node, group->group.declarators) {
        lower_property(builder, (PropertyParts){node->declarator.name, group->group.type, node->declarator.hooks,
                                                group->group.attributes, node->declarator.doc, node->declarator.value,
                                                group->flags, 0});
    }
}

static void lower_method(ClassBuilder *builder, Node *method) {
    NODE_FOR_EACH(node, method->function.parameters) {
        if (!node_is_promoted(node)) continue;
        lower_property(builder, (PropertyParts){node->parameter.name, node->parameter.type, node->parameter.hooks,
                                                node->parameter.attributes, node->parameter.doc, NULL, node->flags,
                                                MODIFIER_PROMOTED});
    }
    VECTOR_PUSH(&builder->methods, lower_function(builder->around, method));
}

static void lower_trait_use(ClassBuilder *builder, const Node *node) {
    NODE_FOR_EACH(name, node->trait_use.traits)
        VECTOR_PUSH(&builder->traits, (ClassName){.name = literal_intern(name->text)});
    NODE_FOR_EACH(rule, node->trait_use.adaptations) {
        if (rule->kind == NODE_TRAIT_ALIAS) {
            VECTOR_PUSH(&builder->rules,
                        (TraitRule){optional_name(rule->trait_alias.trait),
                                    literal_intern(rule->trait_alias.method->text), NULL,
                                    optional_name(rule->trait_alias.alias), lower_modifiers(rule->flags)});
            continue;
        }
        NODE_FOR_EACH(excluded, rule->trait_precedence.excluded) {
            VECTOR_PUSH(&builder->rules, (TraitRule){literal_intern(rule->trait_precedence.trait->text),
                                                     literal_intern(rule->trait_precedence.method->text),
                                                     .excluded = literal_intern(excluded->text)});
        }
    }
}

static void lower_members(ClassBuilder *builder, const Node *members) {
    NODE_FOR_EACH(member, members) {
        switch (member->kind) {
        case NODE_CLASS_CONSTANTS: lower_constants(builder, member); break;
        case NODE_ENUM_CASE: lower_case(builder, member); break;
        case NODE_PROPERTIES: lower_properties(builder, member); break;
        case NODE_TRAIT_USE: lower_trait_use(builder, member); break;
        default: lower_method(builder, member); break;
        }
    }
    ClassDeclaration *declaration = builder->declaration;
    declaration->traits = builder->traits.items;
    declaration->trait_count = (uint32_t)builder->traits.count;
    declaration->rules = builder->rules.items;
    declaration->rule_count = (uint32_t)builder->rules.count;
    declaration->properties = builder->properties.items;
    declaration->property_count = (uint32_t)builder->properties.count;
    declaration->methods = builder->methods.items;
    declaration->method_count = (uint32_t)builder->methods.count;
}

static Text anonymous_name(FileState *state, const Node *node) {
    const Node *model = node->class.parent                   ? node->class.parent
                        : node_count(node->class.interfaces) ? node->class.interfaces->items[0]
                                                             : NULL;
    unsigned number = request.anonymous_class_count + state->file->anonymous_count++;
    return text_format("%s@anonymous%c%s:%u$%x", model ? model->text.bytes : "class", '\0',
                       file_name_shown(state->file->source->path).bytes, node->line, number);
}

static ClassDeclaration *describe(FileState *state, const Node *node) {
    ClassDeclaration *declaration = NEW(ClassDeclaration);
    const Node *backing = node->class.backing_type;
    Text name = node->class.name ? node->class.name->text : anonymous_name(state, node);
    *declaration = (ClassDeclaration){
        .name = literal_intern(name),
        .key = literal_intern(text_lower(name)),
        .kind = node->flags & AST_INTERFACE ? KIND_INTERFACE
                : node->flags & AST_TRAIT   ? KIND_TRAIT
                : node->flags & AST_ENUM    ? KIND_ENUM
                                            : KIND_CLASS,
        .flags = (node->flags & AST_ABSTRACT ? CLASS_ABSTRACT : 0) |
                 (node->flags & (AST_FINAL | AST_ENUM) ? CLASS_FINAL : 0) |
                 (node->flags & AST_READONLY ? CLASS_READONLY : 0) |
                 (node->class.name ? 0 : CLASS_ANONYMOUS | CLASS_NOT_SERIALIZABLE),
        .parent.name = optional_name(node->class.parent),
        .interfaces = NEW_ARRAY(ClassName, node_count(node->class.interfaces)),
        .backing_tag = !backing                        ? TAG_UNDEFINED
                       : text_is(backing->text, "int") ? TAG_INT
                                                       : TAG_STRING,
        .file = state->file->unit->path,
        .doc_comment = lower_doc_comment(node->class.doc),
        .line = node->line,
        .end_line = node->span.end_line,
    };
    NODE_FOR_EACH(name, node->class.interfaces)
        declaration->interfaces[declaration->interface_count++].name = literal_intern(name->text);
    return declaration;
}

Class *lower_class(Surroundings outer, Node *node) {
    File *file = outer.file->file;
    ClassInfo *info = NEW(ClassInfo);
    ClassDeclaration *declaration = describe(outer.file, node);
    *info = (ClassInfo){.storage = NEW(Class), .declaration = declaration, .file = file};
    *info->storage = (Class){.declaration = declaration, .name = declaration->name, .kind = declaration->kind};
    VECTOR_PUSH(&file->classes, info);
    ClassBuilder builder = {
        {.file = outer.file, .class = info, .constants = NEW(Map), .may_be_rebound = declaration->kind == KIND_TRAIT},
        .declaration = declaration};
    declaration->attributes = lower_attributes(builder.around, node->class.attributes);
    if (attributes_find(&declaration->attributes, "AllowDynamicProperties"))
        declaration->flags |= CLASS_ALLOWS_DYNAMIC_PROPERTIES;
    lower_members(&builder, node->class.members);
    return info->storage;
}
