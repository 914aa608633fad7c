// codegen/image/classes.c: the writers of class declarations, and of the classes that the compiler has linked.
#include "codegen/image/blob.h"
#include "rt/core/classes/inheritance.h"
#include "rt/core/classes/link.h"

// Declarations.

WRITER(property_declaration, PropertyDeclaration) {
    STRING(self->name);
    NUMBER(self->modifiers);
    NUMBER(self->line);
    write_type(blob, &self->type);
    write_initializer(blob, &self->default_value);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) CODE(self->hooks[kind]);
    write_attributes(blob, &self->attributes);
    STRING(self->doc_comment);
}

WRITER(constant_declaration, ConstantDeclaration) {
    STRING(self->name);
    NUMBER(self->modifiers);
    NUMBER(self->line);
    write_type(blob, &self->type);
    write_initializer(blob, &self->value);
    write_attributes(blob, &self->attributes);
    STRING(self->doc_comment);
}

WRITER(trait_rule, TraitRule) {
    STRING(self->trait);
    STRING(self->method);
    STRING(self->excluded);
    STRING(self->alias);
    NUMBER(self->modifiers);
}

WRITER(class_name, ClassName) {
    STRING(self->name);
    CLASS_POINTER(self->expected);
}

WRITER(declaration, ClassDeclaration) {
    STRING(self->name);
    STRING(self->key);
    NUMBER(self->kind);
    NUMBER(self->flags);
    write_class_name(blob, &self->parent);
    NUMBER(self->interface_count);
    NUMBER(self->trait_count);
    NUMBER(self->rule_count);
    NUMBER(self->constant_count);
    NUMBER(self->property_count);
    NUMBER(self->method_count);
    ITEMS(self->interfaces, self->interface_count, write_class_name);
    ITEMS(self->traits, self->trait_count, write_class_name);
    ITEMS(self->rules, self->rule_count, write_trait_rule);
    ITEMS(self->constants, self->constant_count, write_constant_declaration);
    ITEMS(self->properties, self->property_count, write_property_declaration);
    ITEMS(self->methods, self->method_count, write_code_pointer);
    NUMBER(self->backing_tag);
    write_attributes(blob, &self->attributes);
    STRING(self->file);
    STRING(self->doc_comment);
    NUMBER(self->line);
    NUMBER(self->end_line);
}

// Members. A builtin's are filled in when it is linked, which declaring any class that inherits them sees to.

static bool is_builtin(const Class *class) { return class->declaration->extension; }

// A user's member is part of its class's symbol, and so has no writer or size of its own to give here.
static Ir address_of_member(Module *module, const void *member) { return address_of(module, member, 1, 0, NULL); }

static Ir address_in_storage(Module *module, const char *prefix, const Class *owner, const void *storage,
                             const void *member) {
    return address_within(module, builtin_symbol(module, prefix, owner->name->bytes),
                          (size_t)((const char *)member - (const char *)storage));
}

Ir address_of_property(Module *module, const Property *property) {
    if (!property || !is_builtin(property->owner)) return address_of_member(module, property);
    const Class *owner = property->owner;
    return address_in_storage(module, "properties", owner, owner->declaration->property_storage, property);
}

static Ir address_of_constant(Module *module, const ClassConstant *constant) {
    if (!constant || !is_builtin(constant->owner)) return address_of_member(module, constant);
    return address_in_storage(module, "constants", constant->owner, constant->owner->declaration->constant_storage,
                              constant);
}

static bool is_copy(const Function *function) { return function && function != &function->code->function; }

Ir address_of_function(Module *module, const Function *function) {
    return is_copy(function) || !function ? address_of_member(module, function)
                                          : address_of_code(module, function->code);
}

#define FUNCTION(field) POINTER(field, address_of_function(blob->module, field))
#define PROPERTY(field) POINTER(field, address_of_property(blob->module, field))
#define MEMBER(field) POINTER(field, address_of_member(blob->module, (const void *)(field)))

// A member that came from a trait has the trait's declaration.
static Ir address_of_declaration(Module *module, const Class *class, const void *member, bool is_property) {
    const ClassDeclaration *declaration = class->declaration;
    const char *first = is_property ? (const char *)declaration->properties : (const char *)declaration->constants;
    size_t count = is_property ? declaration->property_count : declaration->constant_count;
    size_t size = is_property ? sizeof(PropertyDeclaration) : sizeof(ConstantDeclaration);
    size_t offset = (uintptr_t)member - (uintptr_t)first;
    Writer write = is_property ? write_property_declaration : write_constant_declaration;
    if (offset < count * size) return address_within(module, address_of(module, first, count, size, write), offset);
    Ir found = NULL;
    for (uint32_t i = 0; !found && i < class->trait_count; i++)
        found = address_of_declaration(module, class->traits[i], member, is_property);
    if (found || class->kind != KIND_ENUM) return found;
    return address_within(module, module_global(module, "enum_properties"),
                          (uintptr_t)member - (uintptr_t)enum_properties);
}

WRITER(property, Property) {
    POINTER(self->declaration, address_of_declaration(blob->module, self->owner, self->declaration, true));
    STRING(self->name);
    STRING(self->mangled_name);
    CLASS_POINTER(self->owner);
    NUMBER(self->modifiers);
    NUMBER(self->slot);
    write_type(blob, &self->type);
    MEMBER(self->static_value);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) FUNCTION(self->hooks[kind]);
    PROPERTY(self->prototype);
}

WRITER(constant, ClassConstant) {
    POINTER(self->declaration, address_of_declaration(blob->module, self->owner, self->declaration, false));
    CLASS_POINTER(self->owner);
    write_value(blob, &self->value);
}

WRITER(property_pointer, Property *) { PROPERTY(*self); }

WRITER(check, Check) {
    MEMBER(self->next);
    CLASS_POINTER(self->class);
    NUMBER(self->kind);
    bool is_of_constants = self->kind == CHECK_CONSTANT_TYPES;
    for (const void *const *member = &self->own; member <= &self->inherited; member++)
        POINTER(*member, is_of_constants ? address_of_constant(blob->module, *member)
                                         : address_of_property(blob->module, *member));
    if (self->kind != CHECK_SIGNATURES) return;
    write_function(blob, &self->own_method);
    write_function(blob, &self->inherited_method);
}

// Tables.

#define TABLE_WRITERS(name, address)                                                                   \
    static void write_##name##_block(Blob *blob, const void *item) {                                   \
        const Array *table = array_of_block(item);                                                     \
        write_chains(blob, table);                                                                     \
        for (const Bucket *bucket = table->buckets; bucket < table->buckets + table->used; bucket++) { \
            POINTER(bucket->value.pointer, address(blob->module, bucket->value.pointer));              \
            NUMBER(bucket->value.tag);                                                                 \
            write_bucket_key(blob, bucket);                                                            \
        }                                                                                              \
    }                                                                                                  \
    static void write_##name(Blob *blob, const void *item) { write_array_with(blob, item, write_##name##_block); }

TABLE_WRITERS(methods, address_of_function)
TABLE_WRITERS(properties, address_of_property)
TABLE_WRITERS(constants, address_of_constant)

static Ir address_of_table(Module *module, const Array *table) {
    return array_count(table) ? address_of_member(module, table) : module_global(module, "empty_array");
}

// Classes.

static Ir address_of_handlers(Module *module, const Class *class) {
    while (class && !class->declaration->handlers) class = class->parent;
    return class ? builtin_symbol(module, "handlers", class->name->bytes) : module_global(module, "ordinary_handlers");
}

// Its own bit is left out, since a class that is not declared says nothing of what its name means.
static void write_kinship(Blob *blob, const Class *self) {
    const Class *known[KNOWN_SUPERTYPE_COUNT] = {0};
    for (uint32_t i = 0; i < self->interface_count; i++)
        known[known_supertype_index(self->interfaces[i])] = self->interfaces[i];
    known[known_supertype_index(self)] = self;
    for (size_t i = 0; i < DISPLAY_DEPTH; i++) CLASS_POINTER(self->display[i]);
    NUMBER(self->absent_bits);
    for (size_t i = 0; i < KNOWN_SUPERTYPE_COUNT; i++)
        POINTER(self->known_supertypes[i], address_of_class(blob->module, known[i]));
    NUMBER(self->depth);
}

static void write_linked_class(Blob *blob, const Class *self) {
    blob_put_number(blob, &self->header.refs, sizeof self->header.refs, STATIC_REFS);
    NUMBER(self->header.tag);
    NUMBER(self->header.flags);
    CLASS_POINTER(self->class);
    ITEMS(self->declaration, 1, write_declaration);
    blob_put_number(blob, &self->flags, sizeof self->flags, self->flags & ~(uint32_t)CLASS_LINKED);
    NUMBER(self->kind);
    write_kinship(blob, self);
    NUMBER(self->slot_count);
    if (self->slot_count) MEMBER(self->defaults);
    POINTER(self->handlers, address_of_handlers(blob->module, self));
    STRING(self->name);
    CLASS_POINTER(self->parent);
    NUMBER(self->interface_count);
    NUMBER(self->trait_count);
    MEMBER(self->interfaces);
    MEMBER(self->traits);
    if (self->slot_count) MEMBER(self->slot_properties);
    POINTER(self->methods, address_of_table(blob->module, self->methods));
    POINTER(self->properties, address_of_table(blob->module, self->properties));
    POINTER(self->constants, address_of_table(blob->module, self->constants));
    Function *const *magic = (Function *const *)&self->magic;
    for (size_t i = 0; i < sizeof self->magic / sizeof(Function *); i++) FUNCTION(magic[i]);
    MEMBER(self->open_checks);
}

SHARED_WRITER(class, Class) {
    if (self->flags & CLASS_PRELINKED) {
        write_linked_class(blob, self);
        return;
    }
    ITEMS(self->declaration, 1, write_declaration);
    NUMBER(self->kind);
    STRING(self->name);
}

Ir address_of_class(Module *module, const Class *class) {
    if (class && is_builtin(class)) return builtin_symbol(module, "class", class->name->bytes);
    return address_of(module, class, 1, sizeof *class, write_class);
}

// What a class's symbol holds.

#define ADD(items, count, writer) \
    symbols_add_to_class(symbols, class, (const void *)(items), count, sizeof(__typeof__(*(items))), writer)

static void gather_table(Symbols *symbols, const Class *class, const Array *table, Writer write, Writer write_block) {
    if (!array_count(table)) return;
    ADD(table, 1, write);
    symbols_add_to_class(symbols, class, (const void *)&table->buckets, 1, hashed_block_size(table), write_block);
}

static void gather_function(Symbols *symbols, const Class *class, const Function *function) {
    if (is_copy(function) && function->scope == class) ADD(function, 1, write_function);
}

void class_gather_members(Symbols *symbols, const Class *class) {
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = entry.value.pointer;
        if (property->owner != class) continue;
        ADD(property, 1, write_property);
        ADD(property->static_value, 1, write_nothing);
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++) gather_function(symbols, class, property->hooks[kind]);
    }
    ARRAY_FOR_EACH(entry, class->constants) {
        const ClassConstant *constant = entry.value.pointer;
        if (constant->owner == class) ADD(constant, 1, write_constant);
    }
    ARRAY_FOR_EACH(entry, class->methods) gather_function(symbols, class, entry.value.pointer);
    for (const Check *check = class->open_checks; check; check = check->next) ADD(check, 1, write_check);
    ADD(class->defaults, class->slot_count, write_value);
    ADD(class->slot_properties, class->slot_count, write_property_pointer);
    ADD(class->interfaces, class->interface_count, write_class_pointer);
    ADD(class->traits, class->trait_count, write_class_pointer);
    gather_table(symbols, class, class->methods, write_methods, write_methods_block);
    gather_table(symbols, class, class->properties, write_properties, write_properties_block);
    gather_table(symbols, class, class->constants, write_constants, write_constants_block);
}
