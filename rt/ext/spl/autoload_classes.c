// rt/ext/spl/autoload_classes.c: SPL's functions on a class's ancestors and an object's identity.
#include "rt/ext/api.h"
#include "spl_stubs.h"

// NULL after a warning or a throw.
static const Class *class_of(Value object_or_class, bool autoloads) {
    if (object_or_class.tag == TAG_OBJECT) return object_or_class.object->class;
    if (object_or_class.tag != TAG_STRING) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type object|string, %s given",
                             value_name(object_or_class));
        return NULL;
    }
    const Class *class = autoloads ? class_load(object_or_class.string) : class_find(object_or_class.string);
    if (!class)
        builtin_warning("Class %s does not exist%s", object_or_class.string->bytes,
                        autoloads ? " and could not be loaded" : "");
    return class;
}

static void add_name(Array *names, const Class *class) {
    array_set(names, key_name(class->name), value_string(string_retain(class->name)));
}

static Value names_of(Class *const *classes, uint32_t count) {
    Array *names = array_new_hashed(count);
    for (uint32_t i = 0; i < count; i++) add_name(names, classes[i]);
    return value_array(names);
}

Value php_class_implements(Value object_or_class, bool autoload) {
    const Class *class = class_of(object_or_class, autoload);
    return class ? names_of(class->interfaces, class->interface_count) : VALUE_FALSE;
}

Value php_class_uses(Value object_or_class, bool autoload) {
    const Class *class = class_of(object_or_class, autoload);
    return class ? names_of(class->traits, class->trait_count) : VALUE_FALSE;
}

Value php_class_parents(Value object_or_class, bool autoload) {
    const Class *class = class_of(object_or_class, autoload);
    if (!class) return VALUE_FALSE;
    Array *names = array_new_hashed(0);
    while ((class = class->parent)) add_name(names, class);
    return value_array(names);
}

String *php_spl_object_hash(Object *object) { return string_format("%016x0000000000000000", object->id); }

int64_t php_spl_object_id(Object *object) { return object->id; }

Array *php_spl_classes(void) {
    Array *names = array_new_hashed(extension_spl.class_count);
    for (uint32_t i = 0; i < extension_spl.class_count; i++) add_name(names, extension_spl.classes[i]);
    return names;
}
