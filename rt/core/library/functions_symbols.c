// rt/core/library/functions_symbols.c: Core's functions that define and list symbols, files and extensions.
#include "core_stubs.h"
#include "rt/core/request/image.h"

// A copy without references, as a constant needs. Null after throwing for an array that holds itself.
static Value detached(Value value) {
    if (value.tag != TAG_ARRAY || (value.counted->flags & COUNTED_STATIC)) return value_retain(value);
    if (value.counted->flags & COUNTED_VISITING) {
        throw_argument_error(CLASS(ValueError), 2, "cannot be a recursive array");
        return VALUE_NULL;
    }
    stack_check();
    Array *copy = array_new(array_count(value.array));
    value.counted->flags |= COUNTED_VISITING;
    ARRAY_FOR_EACH(entry, value.array) {
        if (!has_thrown()) array_set(copy, entry.key, detached(entry.value));
    }
    value.counted->flags &= ~COUNTED_VISITING;
    return value_array(copy);
}

bool php_define(String *constant_name, Value value, bool case_insensitive) {
    if (memmem(constant_name->bytes, constant_name->length, "::", 2)) {
        throw_argument_error(CLASS(ValueError), 1, "cannot be a class constant");
        return false;
    }
    if (case_insensitive)
        builtin_warning("Argument #3 ($case_insensitive) is ignored since declaration of case-insensitive constants is "
                        "no longer supported");
    Value copy = detached(value);
    if (!has_thrown()) return constant_define(constant_name, copy, NULL);
    value_release(copy);
    return false;
}

bool php_defined(String *constant_name) { return constant_fetch(constant_name, current_scope(), true); }

bool php_function_exists(String *function) { return function_find(function); }

static Array *keys_of(const Array *table) {
    Array *keys = array_new(0);
    ARRAY_FOR_EACH(entry, table ? table : &empty_array) {
        array_append(keys, key_to_value(entry.key));
    }
    return keys;
}

Array *php_get_included_files(void) { return keys_of(request.included_files); }

static Array *declared_names(ClassKind kind, ClassKind other_kind) {
    Array *names = array_new(0);
    for (uint32_t i = 0; i < request.image->extension_count; i++) {
        const Extension *extension = request.image->extensions[i];
        for (uint32_t j = 0; j < extension->class_count; j++) {
            const Class *class = extension->classes[j];
            if (class->kind == kind || class->kind == other_kind)
                array_append(names, value_string(string_retain(class->name)));
        }
    }
    ARRAY_FOR_EACH(entry, request.classes ? request.classes : &empty_array) {
        const Class *class = entry.value.pointer;
        if (!(class->flags & CLASS_LINKED) || (class->kind != kind && class->kind != other_kind)) continue;
        bool is_alias = !string_equals_caseless(class->name, entry.key.string);
        array_append(names, value_string(string_retain(is_alias ? entry.key.string : class->name)));
    }
    return names;
}

Array *php_get_declared_classes(void) { return declared_names(KIND_CLASS, KIND_ENUM); }

Array *php_get_declared_traits(void) { return declared_names(KIND_TRAIT, KIND_TRAIT); }

Array *php_get_declared_interfaces(void) { return declared_names(KIND_INTERFACE, KIND_INTERFACE); }

static void add_function_names(Array *names, const Extension *extension) {
    for (uint32_t i = 0; i < extension->function_count; i++) {
        String *name = extension->functions[i]->function.name;
        if (builtin_function_find(name->bytes, name->length)) array_append(names, value_string(string_lower(name)));
    }
}

Array *php_get_defined_functions(UNUSED bool exclude_disabled) {
    if (builtin_argument_count()) builtin_deprecated("The $exclude_disabled parameter has no effect since PHP 8.0");
    Array *internal = array_new(0), *both = array_new_hashed(2);
    for (uint32_t i = 0; i < request.image->extension_count; i++)
        add_function_names(internal, request.image->extensions[i]);
    array_set_c(both, "internal", value_array(internal));
    array_set_c(both, "user", value_array(keys_of(request.functions)));
    return both;
}

static void add_constant(Array *constants, const char *category, Constant *constant) {
    if (category && !array_find_c(constants, category)) array_set_c(constants, category, value_array(array_new(0)));
    if (category) constants = array_find_c(constants, category)->array;
    array_set(constants, key_string(constant->name), value_retain(*constant_value(constant)));
}

Array *php_get_defined_constants(bool categorize) {
    String *keywords[] = {LITERAL("TRUE"), LITERAL("FALSE"), LITERAL("NULL")};
    Array *constants = array_new_hashed(0);
    for (size_t i = 0; i < LENGTH_OF(keywords); i++)
        add_constant(constants, categorize ? "Core" : NULL, constant_find(keywords[i]));
    for (uint32_t i = 0; i < request.image->extension_count; i++) {
        const Extension *extension = request.image->extensions[i];
        for (uint32_t j = 0; j < extension->constant_count; j++)
            add_constant(constants, categorize ? extension->name : NULL, extension->constants[j]);
    }
    ARRAY_FOR_EACH(entry, request.constants ? request.constants : &empty_array) {
        Constant *constant = entry.value.pointer;
        const char *owner = constant->extension ? constant->extension : "user";
        add_constant(constants, categorize ? owner : NULL, constant);
    }
    return constants;
}

const Extension *extension_find(const String *name) {
    for (uint32_t i = 0; i < request.image->extension_count; i++)
        if (string_is_caseless(name, request.image->extensions[i]->name)) return request.image->extensions[i];
    return NULL;
}

Array *php_get_loaded_extensions(bool zend_extensions) {
    Array *names = array_new(0);
    for (uint32_t i = 0; !zend_extensions && i < request.image->extension_count; i++)
        array_append(names, value_from_c(request.image->extensions[i]->name));
    return names;
}

bool php_extension_loaded(String *extension) { return extension_find(extension); }

Value php_get_extension_funcs(String *extension) {
    const Extension *found = extension_find(string_is_caseless(extension, "zend") ? LITERAL("Core") : extension);
    if (!found || !found->function_count) return VALUE_FALSE;
    Array *names = array_new(found->function_count);
    add_function_names(names, found);
    return value_array(names);
}
