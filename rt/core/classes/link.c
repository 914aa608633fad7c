// rt/core/classes/link.c: a class's own members come first in its tables, then its traits', its parent's and its
// interfaces', except that a builtin lists its parent's properties and constants first. Slots are numbered the other
// way round: the parent's first.
#include "rt/core/classes/link.h"

#include "core_stubs.h"
#include "rt/core/classes/inheritance.h"
#include "rt/core/memory/heap.h"

enum {
    INHERITED_FLAGS = CLASS_ALLOWS_DYNAMIC_PROPERTIES | CLASS_FORBIDS_DYNAMIC_PROPERTIES | CLASS_NOT_SERIALIZABLE |
                      CLASS_NOT_CLONEABLE
};

const ObjectHandlers ordinary_handlers = {0};

static bool is_checked(const Class *class) { return !(class->flags & CLASS_BUILTIN); }

// Own members.

Function *link_instantiate_method(Class *class, Code *code) {
    bool is_first = code->flags & CODE_BUILTIN ? code->extension != NULL : code->lexical_scope == class;
    Function *method = is_first ? &code->function : heap_allocate(sizeof(Function));
    if (is_first && is_checked(class)) UNDO_SAVE(*method);
    *method = code_instantiate(code, class);
    if (class->kind == KIND_INTERFACE) method->modifiers |= MODIFIER_ABSTRACT;
    return method;
}

void link_add_method(Class *class, Function *method) {
    String *key = string_lower(method->name);
    table_set(&class->methods, key, method);
    string_release(key);
}

static String *mangle(const Class *class, String *name, uint32_t modifiers) {
    if (!(modifiers & (MODIFIER_PRIVATE | MODIFIER_PROTECTED))) return name;
    Buffer buffer = {0};
    buffer_add_byte(&buffer, '\0');
    buffer_add_string(&buffer, modifiers & MODIFIER_PRIVATE ? class->name : LITERAL("*"));
    buffer_add_byte(&buffer, '\0');
    buffer_add_string(&buffer, name);
    return is_checked(class) ? buffer_finish(&buffer) : lifetime_make_literal(buffer_finish(&buffer));
}

Property *link_add_property(Class *class, const PropertyDeclaration *declaration) {
    Property *storage = class->kind == KIND_ENUM ? NULL : class->declaration->property_storage;
    Property *property =
        storage ? &storage[declaration - class->declaration->properties] : heap_allocate(sizeof(Property));
    *property = (Property){
        .declaration = declaration,
        .name = declaration->name,
        .mangled_name = mangle(class, declaration->name, declaration->modifiers),
        .owner = class,
        .modifiers = declaration->modifiers,
        .slot = NO_SLOT,
        .type = declaration->type,
        .static_value = declaration->modifiers & MODIFIER_STATIC ? heap_allocate_zeroed(sizeof(Value)) : NULL,
        .prototype = property,
    };
    bool needs_set_visibility =
        (property->modifiers & MODIFIER_READONLY) && !(property->modifiers & MODIFIER_SET_VISIBILITY);
    if (needs_set_visibility && (property->modifiers & MODIFIER_PUBLIC)) property->modifiers |= MODIFIER_PROTECTED_SET;
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) {
        if (!declaration->hooks[kind]) continue;
        property->hooks[kind] = link_instantiate_method(class, declaration->hooks[kind]);
        class->flags |= CLASS_HAS_HOOKS;
    }
    table_set(&class->properties, property->name, property);
    return property;
}

void link_add_constant(Class *class, const ConstantDeclaration *declaration) {
    ClassConstant *storage = class->declaration->constant_storage;
    ClassConstant *constant =
        storage ? &storage[declaration - class->declaration->constants] : heap_allocate(sizeof(ClassConstant));
    *constant = (ClassConstant){.declaration = declaration, .owner = class};
    table_set(&class->constants, declaration->name, constant);
}

static void add_own_members(Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    const Class *parent = class->parent;
    class->methods = array_new_hashed(declaration->method_count + (parent ? array_count(parent->methods) : 0));
    bool lists_parent_first = parent && !is_checked(class);
    class->properties = lists_parent_first ? array_duplicate(parent->properties) : array_empty();
    class->constants = lists_parent_first ? array_duplicate(parent->constants) : array_empty();
    for (uint32_t i = 0; i < declaration->constant_count; i++) link_add_constant(class, &declaration->constants[i]);
    for (uint32_t i = 0; i < declaration->property_count; i++) link_add_property(class, &declaration->properties[i]);
    for (uint32_t i = 0; i < declaration->method_count; i++)
        link_add_method(class, link_instantiate_method(class, declaration->methods[i]));
    if (class->kind == KIND_ENUM) link_enum_members(class);
}

// Inherited members.

static void override_method(Class *class, Function *own, Function *inherited) {
    bool is_constructor = string_is_caseless(own->name, "__construct");
    if (own->scope == class && (inherited->modifiers & (MODIFIER_PRIVATE | MODIFIER_SHADOWS_PRIVATE)))
        own->modifiers |= MODIFIER_SHADOWS_PRIVATE;
    if ((inherited->modifiers & MODIFIER_PRIVATE) && !(inherited->modifiers & MODIFIER_ABSTRACT) && !is_constructor)
        return;
    if (is_checked(class)) check_method_override(class, own, inherited, true);
    Function *root = inherited->prototype ? inherited->prototype : inherited;
    if (own->scope == class && (!is_constructor || (root->modifiers & MODIFIER_ABSTRACT))) own->prototype = root;
}

static void inherit_methods(Class *class, const Class *ancestor) {
    ARRAY_FOR_EACH(entry, ancestor->methods) {
        Function *own = table_find(class->methods, entry.key.string);
        if (!own)
            table_set(&class->methods, entry.key.string, entry.value.pointer);
        else if (own != entry.value.pointer)
            override_method(class, own, entry.value.pointer);
    }
}

static void inherit_constants(Class *class, const Class *ancestor) {
    ARRAY_FOR_EACH(entry, ancestor->constants) {
        ClassConstant *inherited = entry.value.pointer, *own = class_find_constant(class, entry.key.string);
        if (own == inherited || (inherited->declaration->modifiers & MODIFIER_PRIVATE)) continue;
        if (!own)
            table_set(&class->constants, entry.key.string, inherited);
        else if (is_checked(class))
            check_constant_override(class, own, inherited);
    }
}

// An abstract hook is met by a property that has a value to get or set.
static void inherit_hook(Class *class, Property *own, const Property *inherited, HookKind kind) {
    Function *hook = inherited->hooks[kind];
    if (!hook || own->hooks[kind] == hook) return;
    if (own->hooks[kind]) {
        if (own->hooks[kind]->scope == class) own->hooks[kind]->prototype = hook->prototype ? hook->prototype : hook;
        return;
    }
    bool has_value =
        !(own->modifiers & MODIFIER_VIRTUAL) && (kind == HOOK_GET || !(own->modifiers & MODIFIER_READONLY));
    if (!(hook->modifiers & MODIFIER_ABSTRACT) || !has_value) own->hooks[kind] = hook;
}

static void override_property(Class *class, Property *own, Property *inherited) {
    if (own->owner == class && (inherited->modifiers & (MODIFIER_PRIVATE | MODIFIER_SHADOWS_PRIVATE)))
        own->modifiers |= MODIFIER_SHADOWS_PRIVATE;
    if (inherited->modifiers & MODIFIER_PRIVATE) return;
    if (own->owner == class) {
        if (own->prototype == own) own->prototype = inherited->prototype;
        if (inherited->slot != NO_SLOT && !own->static_value) {
            own->slot = inherited->slot;
            own->modifiers &= ~(uint32_t)MODIFIER_VIRTUAL;
        }
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++) inherit_hook(class, own, inherited, kind);
    }
    if (is_checked(class)) check_property_override(class, own, inherited);
}

static void inherit_properties(Class *class, const Class *ancestor) {
    ARRAY_FOR_EACH(entry, ancestor->properties) {
        Property *own = class_find_property(class, entry.key.string);
        if (!own)
            table_set(&class->properties, entry.key.string, entry.value.pointer);
        else if (own != entry.value.pointer)
            override_property(class, own, entry.value.pointer);
    }
}

static void inherit_from(Class *class, const Class *ancestor) {
    inherit_properties(class, ancestor);
    inherit_constants(class, ancestor);
    inherit_methods(class, ancestor);
}

// Layout.

static void assign_slots(Class *class) {
    const Class *parent = class->parent;
    class->slot_count = parent ? parent->slot_count : 0;
    class->slot_properties = heap_allocate((class->slot_count + array_count(class->properties)) * sizeof(Property *));
    if (class->slot_count)
        memcpy(class->slot_properties, parent->slot_properties, parent->slot_count * sizeof(Property *));
    bool hooks_inherited_slot = false;
    ARRAY_FOR_EACH(entry, class->properties) {
        Property *property = entry.value.pointer;
        if (property->owner != class || (property->modifiers & (MODIFIER_STATIC | MODIFIER_VIRTUAL))) continue;
        if (property->slot == NO_SLOT)
            property->slot = class->slot_count++;
        else
            hooks_inherited_slot |= property->hooks[HOOK_GET] || property->hooks[HOOK_SET];
        class->slot_properties[property->slot] = property;
    }
    class->defaults = heap_allocate_zeroed(class->slot_count * sizeof(Value));
    class->depth = parent ? parent->depth + 1 : 0;
    if (parent && !hooks_inherited_slot) memcpy(class->display, parent->display, sizeof class->display);
    if (class->depth < DISPLAY_DEPTH) class->display[class->depth] = class;
}

static void find_magic_methods(Class *class) {
    static const char *const names[] = {
        "__construct", "__destruct",    "__clone",      "__get",     "__set",        "__isset",
        "__unset",     "__call",        "__callstatic", "__invoke",  "__tostring",   "__debuginfo",
        "__serialize", "__unserialize", "offsetget",    "offsetset", "offsetexists", "offsetunset",
    };
    _Static_assert(sizeof names == sizeof(MagicMethods), "one name for each field, in order");
    size_t count = class_is_subtype(class, &class_ArrayAccess)
                       ? LENGTH_OF(names)
                       : offsetof(MagicMethods, offset_get) / sizeof(Function *);
    for (size_t i = 0; i < count; i++) {
        Value *found = array_find_c(class->methods, names[i]);
        ((Function **)&class->magic)[i] = found ? found->pointer : NULL;
    }
}

// Interfaces, in the order in which PHP lists them.

static void add_interface(Class *class, Class *interface) {
    if (class_is_subtype(class, interface)) return;
    class->interfaces = heap_resize(class->interfaces, (class->interface_count + 1) * sizeof(Class *));
    class->interfaces[class->interface_count++] = interface;
}

static void add_interfaces_of(Class *class, const Class *ancestor, bool is_reversed) {
    for (uint32_t i = 0, count = ancestor->interface_count; i < count; i++)
        add_interface(class, ancestor->interfaces[is_reversed ? count - 1 - i : i]);
}

static bool declares_to_string(const ClassDeclaration *declaration) {
    for (uint32_t i = 0; i < declaration->method_count; i++)
        if (string_is_caseless(declaration->methods[i]->function.name, "__toString"))
            return declaration->kind != KIND_TRAIT;
    return false;
}

// Returns how many of them come from the parent.
static uint32_t list_interfaces(Class *class, Class *const *named) {
    const ClassDeclaration *declaration = class->declaration;
    bool is_builtin = class->flags & CLASS_BUILTIN, is_stringable = declares_to_string(declaration);
    if (is_stringable && is_builtin) add_interface(class, CLASS(Stringable));
    if (class->parent)
        add_interfaces_of(class, class->parent, is_builtin || (!declaration->interface_count && !is_stringable));
    uint32_t inherited_count = class->interface_count;
    for (uint32_t i = 0; i < declaration->interface_count; i++) {
        if (is_checked(class)) check_named_interface(class, named[i], i);
        add_interface(class, named[i]);
        if (is_builtin) add_interfaces_of(class, named[i], true);
    }
    if (is_stringable) add_interface(class, CLASS(Stringable));
    if (class->kind == KIND_ENUM) add_interface(class, CLASS(UnitEnum));
    if (declaration->backing_tag) add_interface(class, CLASS(BackedEnum));
    for (uint32_t i = 0; i < declaration->interface_count; i++) add_interfaces_of(class, named[i], true);
    return inherited_count;
}

static bool has_abstract_method(const Class *class) {
    ARRAY_FOR_EACH(entry, class->methods) {
        if (((Function *)entry.value.pointer)->modifiers & MODIFIER_ABSTRACT) return true;
    }
    return false;
}

static void take_bit(Class *class) {
    class->bit = class_bit(class);
    class->known_supertypes[known_supertype_index(class)] = class;
}

static void find_absent_bits(Class *class) {
    uint64_t present = 0;
    for (const Class *ancestor = class; ancestor; ancestor = ancestor->parent) present |= ancestor->bit;
    for (uint32_t i = 0; i < class->interface_count; i++) present |= class->interfaces[i]->bit;
    class->absent_bits = ~present;
}

void link_prepare(Class *class, const ClassDeclaration *declaration, Class *parent, Class *const *traits) {
    size_t traits_size = declaration->trait_count * sizeof(Class *);
    UNDO_SAVE(*class);
    *class = (Class){.header = STATIC_HEADER(TAG_POINTER),
                     .class = class,
                     .declaration = declaration,
                     .name = declaration->name,
                     .kind = declaration->kind,
                     .flags = declaration->flags | CLASS_LINKING,
                     .parent = parent,
                     .trait_count = declaration->trait_count};
    if (traits_size) class->traits = (Class **)memcpy(heap_allocate(traits_size), (const void *)traits, traits_size);
}

void link_members(Class *class, Class *const *interfaces) {
    take_bit(class);
    Class *parent = class->parent;
    if (parent && is_checked(class)) check_parent(class, parent);
    if (parent) class->flags |= parent->flags & (INHERITED_FLAGS | CLASS_HAS_HOOKS);
    class->handlers = class->declaration->handlers ? class->declaration->handlers
                      : parent                     ? parent->handlers
                                                   : &ordinary_handlers;
    uint32_t inherited_count = list_interfaces(class, interfaces);
    add_own_members(class);
    if (class->trait_count) link_traits(class);
    if (parent) inherit_from(class, parent);
    if (class->trait_count) link_abstract_trait_methods(class);
    for (uint32_t i = inherited_count; i < class->interface_count; i++) inherit_from(class, class->interfaces[i]);
    assign_slots(class);
    find_magic_methods(class);
    if (class->magic.to_string && class->kind != KIND_TRAIT) add_interface(class, CLASS(Stringable));
    find_absent_bits(class);
    if (is_checked(class))
        check_linked_class(class);
    else if (class->kind == KIND_CLASS && has_abstract_method(class))
        class->flags |= CLASS_ABSTRACT;
    class->flags = (class->flags & ~(uint32_t)CLASS_LINKING) | CLASS_LINKED;
}

void class_link_builtin(Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    Class *interfaces[declaration->interface_count + 1];
    heap_begin_lasting();
    class->flags = declaration->flags | CLASS_BUILTIN | CLASS_LINKING;
    if (declaration->parent.expected) class->parent = class_builtin(declaration->parent.expected);
    for (uint32_t i = 0; i < declaration->interface_count; i++)
        interfaces[i] = class_builtin(declaration->interfaces[i].expected);
    link_members(class, interfaces);
    class_note_linked_builtin(class);
    heap_end_lasting();
}
