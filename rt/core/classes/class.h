// rt/core/classes/class.h: class declarations, and the classes that linking makes of them.
//
// User and builtin classes are declared in the same constant form and linked by the same code: a user's by the
// compiler where it can, and a builtin on its first use in the process. Both are then constant, apart from the values
// that a request evaluates. A class that is linked at run time lasts as long as the request.
#pragma once

#include "rt/core/classes/code.h"
#include "rt/core/values/array.h"

typedef struct ObjectHandlers ObjectHandlers;

typedef enum ClassKind { KIND_CLASS, KIND_INTERFACE, KIND_TRAIT, KIND_ENUM } ClassKind;

enum {
    CLASS_ABSTRACT = 1 << 0,
    CLASS_FINAL = 1 << 1,
    CLASS_READONLY = 1 << 2,
    CLASS_ANONYMOUS = 1 << 3,
    CLASS_BUILTIN = 1 << 4,
    CLASS_ALLOWS_DYNAMIC_PROPERTIES = 1 << 5,  // this and the next three are inherited
    CLASS_FORBIDS_DYNAMIC_PROPERTIES = 1 << 6,
    CLASS_NOT_SERIALIZABLE = 1 << 7,
    CLASS_NOT_CLONEABLE = 1 << 8,
    // Set by linking and afterwards.
    CLASS_PRELINKED = 1 << 14,      // by the compiler; it is not CLASS_LINKED until it is declared
    CLASS_LINKING_AHEAD = 1 << 15,  // only in the compiler
    CLASS_LINKING = 1 << 16,
    CLASS_LINKED = 1 << 17,
    CLASS_INITIALIZED = 1 << 18,  // constants, defaults and static properties are evaluated
    CLASS_HAS_HOOKS = 1 << 19,
    CLASS_INSTANTIABLE = 1 << 20,      // initialized, and `new` may make one
    CLASS_PLAIN = 1 << 21,             // instantiable, with no native part
    CLASS_AWAITS_STATEMENT = 1 << 22,  // declared when its file was loaded, so its statement has nothing to do
};

typedef enum HookKind { HOOK_GET, HOOK_SET, HOOK_COUNT } HookKind;

typedef struct PropertyDeclaration {
    String *name;
    uint32_t modifiers;  // MODIFIER_VIRTUAL if it has hooks that never touch the backing value
    uint32_t line;
    Type type;
    Initializer default_value;
    Code *hooks[HOOK_COUNT];
    Attributes attributes;
    String *doc_comment;
} PropertyDeclaration;

typedef struct ConstantDeclaration {
    String *name;
    uint32_t modifiers;
    uint32_t line;
    Type type;
    Initializer value;  // for an enum case, its backing value if it has one
    Attributes attributes;
    String *doc_comment;
} ConstantDeclaration;

// `Trait::method insteadof Excluded`, one per excluded trait, or `[Trait::]method as [modifiers] [alias]`.
typedef struct TraitRule {
    String *trait, *method;
    String *excluded;
    String *alias;
    uint32_t modifiers;
} TraitRule;

typedef struct ClassName {
    String *name;
    Class *expected;  // a builtin's own parent or interface; for user code, the class that the compiler predicted
} ClassName;

typedef struct ClassDeclaration {
    String *name;  // an anonymous class's has a NUL after the part that is printed
    String *key;   // the name in lower case; NULL for a builtin
    ClassKind kind;
    uint32_t flags;
    ClassName parent;
    uint32_t interface_count, trait_count, rule_count, constant_count, property_count, method_count;
    ClassName *interfaces;  // an interface's parents are here too
    ClassName *traits;
    TraitRule *rules;
    ConstantDeclaration *constants;
    PropertyDeclaration *properties;
    Code **methods;
    Tag backing_tag;  // of a backed enum
    Attributes attributes;
    String *file, *doc_comment;
    uint32_t line, end_line;
    const ObjectHandlers *handlers;  // NULL to inherit the parent's
    const char *extension;
    // Where a builtin's own members are linked, so that the compiler's classes can point to them.
    Property *property_storage;
    struct ClassConstant *constant_storage;
} ClassDeclaration;

#define NO_SLOT UINT32_MAX

struct Property {
    const PropertyDeclaration *declaration;
    String *name;
    String *mangled_name;  // the key in (array) casts
    Class *owner;          // the class that declares it, or uses the trait that does
    uint32_t modifiers;
    uint32_t slot;  // NO_SLOT if static or virtual
    Type type;
    Value *static_value;  // shared with subclasses that do not redeclare it
    Function *hooks[HOOK_COUNT];
    Property *prototype;  // the topmost declaration that this one overrides, or itself
};

typedef struct ClassConstant {
    const ConstantDeclaration *declaration;
    Class *owner;
    Value value;  // undefined until evaluated
    bool is_evaluating, is_being_reported;
} ClassConstant;

typedef struct MagicMethods {
    Function *construct, *destruct, *clone, *get, *set, *isset, *unset, *call, *call_static, *invoke, *to_string;
    Function *debug_info, *serialize, *unserialize;
    Function *offset_get, *offset_set, *offset_exists, *offset_unset;  // if it implements ArrayAccess
} MagicMethods;

enum { DISPLAY_DEPTH = 8, KNOWN_SUPERTYPE_COUNT = 8 };

struct Class {
    Counted header;  // with `class`, the same start as an Object, so that either can be a call's receiver
    Class *class;    // itself
    const ClassDeclaration *declaration;
    uint32_t flags;
    ClassKind kind;
    // Ancestors by depth, this class included, whose properties mean the same here: none has gained a hook.
    Class *display[DISPLAY_DEPTH];
    // Quick answers to `instanceof`. Once declared a class has one bit, which is absent from none of its subtypes.
    uint64_t bit, absent_bits;
    const Class *known_supertypes[KNOWN_SUPERTYPE_COUNT];  // a cache, indexed by known_supertype_index()
    uint32_t depth;
    uint32_t slot_count;
    Value *defaults;  // by slot
    const ObjectHandlers *handlers;
    String *name;
    Class *parent;
    uint32_t interface_count, trait_count;
    Class **interfaces;  // all of them, inherited ones too
    Class **traits;
    Property **slot_properties;
    // Tables in the order of Reflection. Methods are keyed in lower case. Private members of ancestors are included,
    // except constants.
    Array *methods;         // to Function
    Array *properties;      // to Property
    Array *constants;       // to ClassConstant
    Array *cases_by_value;  // of a backed enum, built on first use
    MagicMethods magic;
    struct Check *open_checks;  // what the compiler left for the time of declaration
};

// Builtin classes are named by their stubs: CLASS(ArrayObject), CLASS(Random_Randomizer).
#define CLASS(name) class_builtin(&class_##name)
void class_link_builtin(Class *class);
INLINE Class *class_builtin(Class *class) {
    if (UNLIKELY(!(class->flags & (CLASS_LINKED | CLASS_LINKING)))) class_link_builtin(class);
    return class;
}

// Whether its members and ancestors are the same in every request. NULL is allowed, for the scope of a plain function.
INLINE bool class_lasts(const Class *class) { return !class || (class->flags & (CLASS_PRELINKED | CLASS_BUILTIN)); }

INLINE uint32_t known_supertype_index(const Class *supertype) {
    return string_hash(supertype->name) % KNOWN_SUPERTYPE_COUNT;
}
bool class_is_subtype_slowly(const Class *class, const Class *ancestor);
// instanceof, between classes.
INLINE bool class_is_subtype(const Class *class, const Class *ancestor) {
    return class == ancestor || (!(class->absent_bits & ancestor->bit) && class_is_subtype_slowly(class, ancestor));
}

// Members by name, whatever their visibility. NULL if there is none.
INLINE Function *class_find_method(const Class *class, const String *name) {
    return table_find_caseless(class->methods, name->bytes, name->length);
}
INLINE Property *class_find_property(const Class *class, String *name) { return table_find(class->properties, name); }
INLINE ClassConstant *class_find_constant(const Class *class, String *name) {
    return table_find(class->constants, name);
}

// Whether code in `scope`, which may be NULL, sees a member that `owner` declares with these modifiers.
bool member_is_visible(uint32_t modifiers, const Class *owner, const Class *scope);
bool method_is_visible(const Function *method, const Class *scope);
bool property_is_visible(const Property *property, const Class *scope);
const char *visibility_name(uint32_t modifiers);
const char *class_kind_name(const Class *class, bool is_capitalized);

typedef enum RelativeClass { RELATIVE_NONE, RELATIVE_SELF, RELATIVE_PARENT, RELATIVE_STATIC } RelativeClass;
RelativeClass relative_class_named(const String *name);
// Whether it is spelt "Class::member".
bool name_is_qualified(const String *name, size_t *class_length);
// NULL after throwing.
Class *class_relative_to(RelativeClass relative, Class *scope);

// Evaluates constants, defaults and static properties once. False after throwing.
bool class_initialize(Class *class);
// The constant's value, evaluated once, or NULL after throwing.
const Value *class_constant_value(ClassConstant *constant);
// As `Class::NAME` written in `scope`, with its errors and deprecation. NULL after throwing.
const Value *class_constant_fetch(Class *class, String *name, Class *scope);
// The same, with the class as it was `written` in messages.
const Value *class_constant_fetch_as(Class *class, const char *written, String *name, Class *scope);
// Its quick case: NULL, having done nothing, where there might be something to evaluate or report.
const Value *class_constant_if_settled(const Class *class, String *name, Class *scope);
// As `Class::$name` written in `scope`; NULL after throwing, or if `is_quiet` and it is not there.
Property *class_static_property(Class *class, String *name, Class *scope, bool is_quiet);

// The case's object, borrowed. An enum object has its name in slot 0 and its backing value in slot 1.
Object *enum_case(Class *class, const char *name);
// Fills in `cases_by_value`. False after throwing, as when two cases have one value.
bool enum_index_cases(Class *class);
