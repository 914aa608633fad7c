// rt/core/library/functions_classes.c: Core's functions that look into classes and objects.
#include "core_stubs.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/values/convert.h"

String *php_get_class(Value object) {
    if (object.tag == TAG_OBJECT) return string_retain(object.object->class->name);
    if (!current_scope()) {
        throw_error(CLASS(Error), "get_class() without arguments must be called from within a class");
        return NULL;
    }
    raise_deprecated("Calling get_class() without arguments is deprecated");
    return string_retain(current_scope()->name);
}

String *php_get_called_class(void) {
    if (current_called_class()) return string_retain(current_called_class()->name);
    throw_error(CLASS(Error), "get_called_class() must be called from within a class");
    return NULL;
}

static Class *class_of(Value object_or_class) {
    if (object_or_class.tag == TAG_OBJECT) return object_or_class.object->class;
    return object_or_class.tag == TAG_STRING ? class_load(object_or_class.string) : NULL;
}

// NULL after throwing.
static Class *required_class_of(Value object_or_class) {
    Class *class = class_of(object_or_class);
    if (!class)
        throw_argument_error(CLASS(TypeError), 1, "must be an object or a valid class name, %s given",
                             value_name(object_or_class));
    return class;
}

// NULL if there is no such class, or after throwing for an argument of the wrong type.
static Class *optional_class_of(Value object_or_class) {
    if (object_or_class.tag != TAG_OBJECT && object_or_class.tag != TAG_STRING)
        throw_argument_error(CLASS(TypeError), 1, "must be of type object|string, %s given",
                             value_name(object_or_class));
    return class_of(object_or_class);
}

Value php_get_parent_class(Value object_or_class) {
    bool is_omitted = object_or_class.tag == TAG_UNDEFINED;
    if (is_omitted) raise_deprecated("Calling get_parent_class() without arguments is deprecated");
    const Class *class = is_omitted ? current_scope() : required_class_of(object_or_class);
    return class && class->parent ? value_string(string_retain(class->parent->name)) : VALUE_FALSE;
}

static bool descends_from(Value object_or_class, String *name, bool allows_string, bool allows_same) {
    const Class *class = allows_string || object_or_class.tag == TAG_OBJECT ? class_of(object_or_class) : NULL;
    const Class *ancestor = class ? class_find(name) : NULL;
    return ancestor && (allows_same || class != ancestor) && class_is_subtype(class, ancestor);
}

bool php_is_subclass_of(Value object_or_class, String *class, bool allow_string) {
    return descends_from(object_or_class, class, allow_string, false);
}

bool php_is_a(Value object_or_class, String *class, bool allow_string) {
    return descends_from(object_or_class, class, allow_string, true);
}

static void add_defaults(Array *defaults, const Class *class, uint32_t static_modifier) {
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = entry.value.pointer;
        if ((property->modifiers & (MODIFIER_STATIC | MODIFIER_VIRTUAL)) != static_modifier) continue;
        if (!member_is_visible(property->modifiers, property->owner, current_scope())) continue;
        const Initializer *initializer = &property->declaration->default_value;
        Value value = !static_modifier                  ? value_retain(class->defaults[property->slot])
                      : initializer_exists(initializer) ? initializer_evaluate(initializer, property->owner)
                                                        : VALUE_NULL;
        array_set(defaults, entry.key, value.tag == TAG_UNDEFINED ? VALUE_NULL : value);
    }
}

Array *php_get_class_vars(String *class) {
    Class *found = class_load(class);
    if (!found) throw_argument_error(CLASS(TypeError), 1, "must be a valid class name, %s given", class->bytes);
    if (!found || !class_initialize(found)) return NULL;
    Array *defaults = array_new_hashed(0);
    add_defaults(defaults, found, 0);
    add_defaults(defaults, found, MODIFIER_STATIC);
    return defaults;
}

Array *php_get_object_vars(Object *object) { return object_visible_properties(object, current_scope()); }

Array *php_get_mangled_object_vars(Object *object) {
    Array *table = ordinary_properties(lazy_follow(object), PURPOSE_CAST), *variables = property_table_to_array(table);
    array_release(table);
    return variables;
}

Array *php_get_class_methods(Value object_or_class) {
    const Class *class = required_class_of(object_or_class);
    if (!class) return NULL;
    Array *names = array_new(0);
    ARRAY_FOR_EACH(entry, class->methods) {
        const Function *method = entry.value.pointer;
        if (member_is_visible(method->modifiers, method->scope, current_scope()))
            array_append(names, value_string(string_retain(method->name)));
    }
    return names;
}

bool php_method_exists(Value object_or_class, String *method) {
    const Class *class = optional_class_of(object_or_class);
    if (!class) return false;
    bool is_object = object_or_class.tag == TAG_OBJECT;
    const Function *found = class_recall_method(class, method);
    if (found) return is_object || !(found->modifiers & MODIFIER_PRIVATE) || found->scope == class;
    if (class == &class_Closure) return string_is_caseless(method, "__invoke");
    return is_object && class->handlers->missing_method &&
           class->handlers->missing_method(&object_or_class.object, method);
}

bool php_property_exists(Value object_or_class, String *property) {
    const Class *class = optional_class_of(object_or_class);
    if (!class) return false;
    const Property *found = class_find_property(class, property);
    if (found && (!(found->modifiers & MODIFIER_PRIVATE) || found->owner == class)) return true;
    return object_or_class.tag == TAG_OBJECT &&
           object_has(object_or_class.object, property, current_scope(), PRESENCE_EXISTS);
}

static bool exists_as(String *name, bool autoloads, ClassKind kind) {
    const Class *class = autoloads ? class_load(name) : class_find(name);
    return class && (class->flags & CLASS_LINKED) &&
           (class->kind == kind || (kind == KIND_CLASS && class->kind == KIND_ENUM));
}

bool php_class_exists(String *class, bool autoload) { return exists_as(class, autoload, KIND_CLASS); }

bool php_interface_exists(String *interface, bool autoload) { return exists_as(interface, autoload, KIND_INTERFACE); }

bool php_trait_exists(String *trait, bool autoload) { return exists_as(trait, autoload, KIND_TRAIT); }

bool php_enum_exists(String *name, bool autoload) { return exists_as(name, autoload, KIND_ENUM); }

static bool is_reserved_class_name(const String *name) {
    static const char *const reserved[] = {"bool",     "false",  "float",  "int",   "null",    "parent",
                                           "self",     "static", "string", "true",  "void",    "never",
                                           "iterable", "object", "mixed",  "array", "callable"};
    const char *backslash = memrchr(name->bytes, '\\', name->length), *last = backslash ? backslash + 1 : name->bytes;
    for (size_t i = 0; i < LENGTH_OF(reserved); i++)
        if (bytes_compare_caseless(last, strlen(last), reserved[i], strlen(reserved[i])) == 0) return true;
    return false;
}

bool php_class_alias(String *class, String *alias, bool autoload) {
    Class *original = autoload ? class_load(class) : class_find(class);
    if (!original) {
        raise_warning("Class \"%s\" not found", class->bytes);
        return false;
    }
    if (is_reserved_class_name(alias)) {
        String *lower = string_lower(alias);
        fatal_error_at(current_location(), "Cannot use \"%s\" as a class alias as it is reserved", lower->bytes);
    }
    if (string_is(alias, "_")) raise_deprecated("Using \"_\" as a class alias is deprecated since 8.4");
    if (class_add_alias(alias, original)) return true;
    const ClassDeclaration *declaration = original->declaration;
    if (original->flags & CLASS_BUILTIN)
        raise_warning("Cannot redeclare %s %s", class_kind_name(original, false), alias->bytes);
    else
        raise_warning("Cannot redeclare %s %s (previously declared in %s:%u)", class_kind_name(original, false),
                      alias->bytes, declaration->file->bytes, declaration->line);
    return false;
}
