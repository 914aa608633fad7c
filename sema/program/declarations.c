#include "sema/program/declarations.h"

#include "base/memory.h"
#include "rt/core/classes/link_ahead.h"
#include "sema/ir/constants.h"

static struct {
    Map classes;              // by lower-case name; NULL if declared more than once
    Map tried;                // the classes whose linking has begun
    Map ancestors;            // the lower-case names that some class extends or implements
    bool has_unknown_parent;  // which an alias could make any class
    Map functions, properties, methods;
    Map overridden;       // the Code of each method that is
    Map builtin_methods;  // to non-NULL if one takes a reference
} known;

static Text key_of(const String *name) { return text_lower(text_of_string(name)); }

// Linking.

static void link_once(Class *class);

static bool predict(ClassName *name) {
    map_put(&known.ancestors, key_of(name->name), NULL);
    name->expected = class_named(name->name);
    if (name->expected) link_once(name->expected);
    return name->expected && class_is_linked(name->expected);
}

static void link_once(Class *class) {
    if (class_is_linked(class) || map_has_pointer(&known.tried, class)) return;
    map_put_pointer(&known.tried, class, NULL);
    ClassDeclaration *declaration = (ClassDeclaration *)class->declaration;
    ClassName *parent = &declaration->parent;
    bool is_predicted = !parent->name || predict(parent);
    known.has_unknown_parent |= parent->name && !parent->expected && !map_has(&known.classes, key_of(parent->name));
    for (uint32_t i = 0; i < declaration->interface_count; i++) is_predicted &= predict(&declaration->interfaces[i]);
    for (uint32_t i = 0; i < declaration->trait_count; i++) is_predicted &= predict(&declaration->traits[i]);
    if (is_predicted) class_link_ahead(class);
}

// Indexes.

static void *list_for(Map *lists, Text key) {
    if (!map_has(lists, key)) map_put(lists, key, NEW(Codes));
    return map_get(lists, key);
}

static void note_members(const Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    for (uint32_t i = 0; class->kind != KIND_INTERFACE && i < declaration->method_count; i++) {
        Code *code = declaration->methods[i];
        if (!(code->function.modifiers & MODIFIER_ABSTRACT))
            VECTOR_PUSH((Codes *)list_for(&known.methods, key_of(code->function.name)), code);
    }
    ARRAY_FOR_EACH(entry, class_is_linked(class) ? class->properties : &empty_array) {
        const Property *property = entry.value.pointer;
        bool is_written_here = (size_t)(property->declaration - declaration->properties) < declaration->property_count;
        if (is_written_here || class->kind == KIND_ENUM)
            VECTOR_PUSH((Properties *)list_for(&known.properties, text_of_string(property->name)), property);
    }
}

static void note_overrides(const Class *class) {
    if (!class_is_linked(class) || !class->parent) return;
    ARRAY_FOR_EACH(entry, class->parent->methods) {
        const Function *inherited = entry.value.pointer, *own = class_find_method(class, entry.key.string);
        // A trait that is used again gives the same code, with another `self` and other static variables.
        if (own->code != inherited->code || own->scope != inherited->scope)
            map_put_pointer(&known.overridden, inherited->code, NULL);
    }
}

static void note_builtin_methods(const ClassDeclaration *declaration) {
    for (uint32_t i = 0; i < declaration->method_count; i++) {
        Code *code = declaration->methods[i];
        map_add(&known.builtin_methods, key_of(code->function.name), NULL);
        if (code->flags & CODE_HAS_REFERENCE_PARAMETER)
            map_put(&known.builtin_methods, key_of(code->function.name), code);
    }
}

void program_link_classes(Program *program) {
    for (uint32_t i = 0; i < program->image.extension_count; i++) {
        const Extension *extension = program->image.extensions[i];
        for (uint32_t j = 0; j < extension->class_count; j++) note_builtin_methods(extension->classes[j]->declaration);
    }
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        Code *code = (*routine)->code;
        if (routine_is_named_function(*routine))
            VECTOR_PUSH((Codes *)list_for(&known.functions, key_of(code->function.name)), code);
    }
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            Text key = key_of((*class)->declaration->name);
            if (!map_add(&known.classes, key, (*class)->storage)) map_put(&known.classes, key, NULL);
        }
    }
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            link_once((*class)->storage);
            note_members((*class)->storage);
            note_overrides((*class)->storage);
        }
    }
}

// Lookups.

Class *class_named(const String *name) {
    Class *builtin = builtin_class_find(name->bytes, name->length);
    return builtin ? builtin : map_get(&known.classes, key_of(name));
}

Class *routine_scope(const Routine *routine) {
    return routine->class && routine->class->declaration->kind != KIND_TRAIT ? routine->class->storage : NULL;
}

Code *function_named(const String *name) {
    Function *builtin = function_find((String *)name);
    if (builtin) return builtin->code;
    const Codes *own = functions_named(name);
    return own->count == 1 ? own->items[0] : NULL;
}

bool class_is_named_as_ancestor(const Class *class) { return map_has(&known.ancestors, key_of(class->name)); }
bool method_is_overridden(const Function *method) { return map_has_pointer(&known.overridden, method->code); }
bool program_may_hide_parents(void) { return known.has_unknown_parent || is_interned("class_alias"); }

const Class *common_supertype(const Class *left, const Class *right) {
    if (class_is_subtype(left, right)) return right;
    for (const Class *ancestor = left; ancestor; ancestor = ancestor->parent)
        if (class_is_subtype(right, ancestor)) return ancestor;
    for (uint32_t i = 0; i < left->interface_count; i++)
        if (class_is_subtype(right, left->interfaces[i])) return left->interfaces[i];
    return NULL;
}

const Properties *properties_named(const String *name) { return list_for(&known.properties, text_of_string(name)); }

static const Codes *codes_in(const Map *lists, const String *name) {
    static const Codes none;
    const Codes *found = map_get(lists, key_of(name));
    return found ? found : &none;
}

const Codes *functions_named(const String *name) { return codes_in(&known.functions, name); }
const Codes *methods_named(const String *name) { return codes_in(&known.methods, name); }

bool builtins_have_method(const String *name, bool *takes_reference) {
    *takes_reference = map_get(&known.builtin_methods, key_of(name)) != NULL;
    return map_has(&known.builtin_methods, key_of(name));
}
