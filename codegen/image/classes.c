// codegen/image/classes.c: the writers of class declarations, and of the classes that the compiler has linked.
#include "codegen/image/blob.h"
#include "rt/core/classes/inheritance.h"
#include "rt/core/classes/link.h"

// Declarations.

WRITER(property_declaration, PropertyDeclaration) {
    STRING(self->name, READ);
    NUMBER(self->modifiers);
    NUMBER(self->line);
    write_type(blob, &self->type);
    write_initializer(blob, &self->default_value);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) CODE(self->hooks[kind]);
    write_attributes(blob, &self->attributes);
    STRING(self->doc_comment, SELDOM);
}

WRITER(constant_declaration, ConstantDeclaration) {
    STRING(self->name, READ);
    NUMBER(self->modifiers);
    NUMBER(self->line);
    write_type(blob, &self->type);
    write_initializer(blob, &self->value);
    write_attributes(blob, &self->attributes);
    STRING(self->doc_comment, SELDOM);
}

WRITER(trait_rule, TraitRule) {
    STRING(self->trait, READ);
    STRING(self->method, READ);
    STRING(self->excluded, READ);
    STRING(self->alias, READ);
    NUMBER(self->modifiers);
}

WRITER(class_name, ClassName) {
    STRING(self->name, READ);
    CLASS_POINTER(self->expected);
}

WRITER(declaration, ClassDeclaration) {
    STRING(self->name, WRITTEN);
    STRING(self->key, WRITTEN);
    NUMBER(self->kind);
    NUMBER(self->flags);
    write_class_name(blob, &self->parent);
    NUMBER(self->interface_count);
    NUMBER(self->trait_count);
    NUMBER(self->rule_count);
    NUMBER(self->constant_count);
    NUMBER(self->property_count);
    NUMBER(self->method_count);
    SHARED(self->interfaces, self->interface_count, write_class_name, READ);
    SHARED(self->traits, self->trait_count, write_class_name, READ);
    SHARED(self->rules, self->rule_count, write_trait_rule, SELDOM);
    ITEMS(self->constants, self->constant_count, write_constant_declaration, READ);
    ITEMS(self->properties, self->property_count, write_property_declaration, READ);
    SHARED(self->methods, self->method_count, write_code_pointer, SELDOM);
    NUMBER(self->backing_tag);
    write_attributes(blob, &self->attributes);
    STRING(self->file, READ);
    STRING(self->doc_comment, SELDOM);
    NUMBER(self->line);
    NUMBER(self->end_line);
}

// Members. A builtin's are filled in when it is linked, which declaring any class that inherits them sees to.

static bool is_builtin(const Class *class) { return class->declaration->extension; }

static void write_property(Blob *blob, const void *item);
static void write_constant(Blob *blob, const void *item);

static Address address_in_storage(Symbols *symbols, const char *prefix, const Class *owner, const void *storage,
                                  const void *member) {
    return address_within(symbol_of_builtin(symbols, prefix, owner->name->bytes),
                          (size_t)((const char *)member - (const char *)storage));
}

Address locate_property(Symbols *symbols, const Property *property) {
    if (!property) return (Address){0};
    const Class *owner = property->owner;
    if (!is_builtin(owner))
        return symbol_in_class(symbols, owner, property->name, ITEMS_OF(property, 1, write_property, READ));
    return address_in_storage(symbols, "properties", owner, owner->declaration->property_storage, property);
}

Address locate_class_constant(Symbols *symbols, const ClassConstant *constant) {
    if (!constant) return (Address){0};
    if (!is_builtin(constant->owner)) {
        Items items = {constant, 1, sizeof *constant, write_constant, constant->value.tag ? SHELF_READ : SHELF_WRITTEN};
        return symbol_in_class(symbols, constant->owner, constant->declaration->name, items);
    }
    return address_in_storage(symbols, "constants", constant->owner, constant->owner->declaration->constant_storage,
                              constant);
}

Address locate_function(Symbols *symbols, const Function *function) {
    if (!function) return (Address){0};
    if (function == &function->code->function) return locate_code(symbols, function->code);
    return symbol_in_class(symbols, function->scope, function->name, ITEMS_OF(function, 1, write_function, READ));
}

#define FUNCTION(field) POINTER(field, locate_function(blob->symbols, field))
#define PROPERTY(field) POINTER(field, locate_property(blob->symbols, field))

// A member that came from a trait has the trait's declaration.
static Address locate_declaration(Symbols *symbols, const Class *class, const void *member, bool is_property) {
    const ClassDeclaration *declaration = class->declaration;
    const char *first = is_property ? (const char *)declaration->properties : (const char *)declaration->constants;
    size_t count = is_property ? declaration->property_count : declaration->constant_count;
    size_t size = is_property ? sizeof(PropertyDeclaration) : sizeof(ConstantDeclaration);
    size_t offset = (uintptr_t)member - (uintptr_t)first;
    Writer write = is_property ? write_property_declaration : write_constant_declaration;
    if (offset < count * size)
        return address_within(symbol_for(symbols, (Items){first, count, size, write, SHELF_READ}), offset);
    Address found = {0};
    for (uint32_t i = 0; !found.symbol && i < class->trait_count; i++)
        found = locate_declaration(symbols, class->traits[i], member, is_property);
    if (found.symbol || class->kind != KIND_ENUM) return found;
    return address_within(symbol_external(symbols, "enum_properties"), (uintptr_t)member - (uintptr_t)enum_properties);
}

WRITER(property, Property) {
    POINTER(self->declaration, locate_declaration(blob->symbols, self->owner, self->declaration, true));
    STRING(self->name, READ);
    STRING(self->mangled_name, READ);
    CLASS_POINTER(self->owner);
    NUMBER(self->modifiers);
    NUMBER(self->slot);
    write_type(blob, &self->type);
    ITEMS(self->static_value, 1, NULL, ZEROS);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) FUNCTION(self->hooks[kind]);
    PROPERTY(self->prototype);
}

WRITER(constant, ClassConstant) {
    POINTER(self->declaration, locate_declaration(blob->symbols, self->owner, self->declaration, false));
    CLASS_POINTER(self->owner);
    write_value(blob, &self->value);
}

WRITER(property_pointer, Property *) { PROPERTY(*self); }

WRITER(check, Check) {
    ITEMS(self->next, 1, write_check, READ);
    CLASS_POINTER(self->class);
    NUMBER(self->kind);
    bool is_of_constants = self->kind == CHECK_CONSTANT_TYPES;
    for (const void *const *member = &self->own; member <= &self->inherited; member++)
        POINTER(*member, is_of_constants ? locate_class_constant(blob->symbols, *member)
                                         : locate_property(blob->symbols, *member));
    if (self->kind != CHECK_SIGNATURES) return;
    write_function(blob, &self->own_method);
    write_function(blob, &self->inherited_method);
}

// Tables.

#define TABLE_WRITERS(name, address)                                                                   \
    static void write_##name##_block(Blob *blob, const void *item) {                                   \
        const Array *table = item;                                                                     \
        write_chains(blob, table);                                                                     \
        for (const Bucket *bucket = table->buckets; bucket < table->buckets + table->used; bucket++) { \
            POINTER(bucket->value.pointer, address(blob->symbols, bucket->value.pointer));             \
            NUMBER(bucket->value.tag);                                                                 \
            write_bucket_key(blob, bucket);                                                            \
        }                                                                                              \
    }                                                                                                  \
    static void write_##name(Blob *blob, const void *item) { write_array_with(blob, item, write_##name##_block); }

TABLE_WRITERS(methods, locate_function)
TABLE_WRITERS(properties, locate_property)
TABLE_WRITERS(constants, locate_class_constant)

static Address locate_table(Symbols *symbols, const Array *table, Writer write) {
    return array_count(table) ? symbol_shared(symbols, ITEMS_OF(table, 1, write, READ))
                              : symbol_external(symbols, "empty_array");
}

// Classes.

static Address locate_handlers(Symbols *symbols, const Class *class) {
    while (class && !class->declaration->handlers) class = class->parent;
    return class ? symbol_of_builtin(symbols, "handlers", class->name->bytes)
                 : symbol_external(symbols, "ordinary_handlers");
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
        POINTER(self->known_supertypes[i], locate_class(blob->symbols, known[i]));
    NUMBER(self->depth);
}

static void write_linked_class(Blob *blob, const Class *self) {
    blob_put_number(blob, &self->header.refs, sizeof self->header.refs, STATIC_REFS);
    NUMBER(self->header.tag);
    NUMBER(self->header.flags);
    CLASS_POINTER(self->class);
    ITEMS(self->declaration, 1, write_declaration, READ);
    blob_put_number(blob, &self->flags, sizeof self->flags, self->flags & ~(uint32_t)CLASS_LINKED);
    NUMBER(self->kind);
    write_kinship(blob, self);
    NUMBER(self->slot_count);
    ITEMS(self->defaults, self->slot_count, write_value, WRITTEN);
    POINTER(self->handlers, locate_handlers(blob->symbols, self));
    STRING(self->name, READ);
    CLASS_POINTER(self->parent);
    NUMBER(self->interface_count);
    NUMBER(self->trait_count);
    SHARED(self->interfaces, self->interface_count, write_class_pointer, READ);
    SHARED(self->traits, self->trait_count, write_class_pointer, READ);
    SHARED(self->slot_properties, self->slot_count, write_property_pointer, READ);
    POINTER(self->methods, locate_table(blob->symbols, self->methods, write_methods));
    POINTER(self->properties, locate_table(blob->symbols, self->properties, write_properties));
    POINTER(self->constants, locate_table(blob->symbols, self->constants, write_constants));
    Function *const *magic = (Function *const *)&self->magic;
    for (size_t i = 0; i < sizeof self->magic / sizeof(Function *); i++) FUNCTION(magic[i]);
    ITEMS(self->open_checks, 1, write_check, READ);
}

WRITER(class, Class) {
    if (self->flags & CLASS_PRELINKED) {
        write_linked_class(blob, self);
        return;
    }
    ITEMS(self->declaration, 1, write_declaration, READ);
    NUMBER(self->kind);
    STRING(self->name, READ);
}

Address locate_class(Symbols *symbols, const Class *class) {
    if (class && is_builtin(class)) return symbol_of_builtin(symbols, "class", class->name->bytes);
    return symbol_for(symbols, ITEMS_OF(class, 1, write_class, WRITTEN));
}
