#include "rt/core/classes/declare.h"

#include "core_stubs.h"
#include "rt/core/classes/inheritance.h"
#include "rt/core/classes/link.h"
#include "rt/core/errors/throwable.h"
#include "rt/core/memory/heap.h"

static void check_name_is_free(const ClassDeclaration *declaration) {
    const Class *earlier = class_find(declaration->name);
    if (!earlier) return;
    Location location = {declaration->file, declaration->line};
    const char *kind = class_kind_name(earlier, false);
    if (earlier->flags & CLASS_BUILTIN) fatal_error_at(location, "Cannot redeclare %s %s", kind, earlier->name->bytes);
    fatal_error_at(location, "Cannot redeclare %s %s (previously declared in %s:%u)", kind, earlier->name->bytes,
                   earlier->declaration->file->bytes, earlier->declaration->line);
}

// Classes that the compiler has linked.

static bool is_declared(Class *class) {
    if (!(class->flags & (CLASS_PRELINKED | CLASS_LINKED)) && class->declaration->extension) class_builtin(class);
    return class->flags & CLASS_LINKED;
}

// A trait with attributes may be deprecated.
static bool is_ready(const Class *storage) {
    const ClassDeclaration *declaration = storage->declaration;
    bool are_all_declared =
        (storage->flags & CLASS_PRELINKED) && (!declaration->parent.name || is_declared(declaration->parent.expected));
    for (uint32_t i = 0; are_all_declared && i < declaration->interface_count; i++)
        are_all_declared = is_declared(declaration->interfaces[i].expected);
    for (uint32_t i = 0; are_all_declared && i < declaration->trait_count; i++)
        are_all_declared =
            is_declared(declaration->traits[i].expected) && !storage->traits[i]->declaration->attributes.count;
    return are_all_declared;
}

// An ancestor that is still being declared may have checks that wait, which its descendants see to.
static Class *declare_prelinked(Class *class, bool may_inherit_checks) {
    if (!class_add(class)) check_name_is_free(class->declaration);
    for (uint32_t i = 0; i < class->interface_count; i++) is_declared(class->interfaces[i]);  // links implied builtins
    UNDO_SAVE(class->flags);
    UNDO_SAVE(class->bit);
    class->bit = class_bit(class);
    class->flags |= CLASS_LINKING;
    if (class->open_checks || may_inherit_checks) run_open_checks(class);
    class->flags ^= CLASS_LINKING | CLASS_LINKED;
    return class;
}

// Any class.

static Class *load_ancestor(const ClassName *name, const char *kind) {
    Class *class = class_load(name->name);
    if (class && class->methods) return class;
    if (!has_thrown()) throw_error(CLASS(Error), "%s \"%s\" not found", kind, name->name->bytes);
    return NULL;
}

static Class *load_trait(const ClassDeclaration *declaration, const ClassName *name) {
    Class *trait = load_ancestor(name, "Trait");
    if (!trait || has_thrown()) return NULL;
    if (trait->kind != KIND_TRAIT) {
        throw_error(CLASS(Error), "%s cannot use %s - it is not a trait", declaration->name->bytes, trait->name->bytes);
    } else if (attributes_find(&trait->declaration->attributes, "Deprecated")) {
        String *subject = string_format("Trait %s used by %s", trait->name->bytes, declaration->name->bytes);
        raise_deprecated_use(subject->bytes, &trait->declaration->attributes, trait, false);
        string_release(subject);
    }
    return has_thrown() ? NULL : trait;
}

static Class *load_and_link(Class *storage) {
    const ClassDeclaration *declaration = storage->declaration;
    Class *parent = NULL, *interfaces[declaration->interface_count + 1], *traits[declaration->trait_count + 1];
    bool is_as_predicted = true, is_prelinked = storage->flags & CLASS_PRELINKED;
    if (!is_prelinked || table_find(request.classes, declaration->key)) check_name_is_free(declaration);
    for (uint32_t i = 0; i < declaration->trait_count; i++) {
        if (!(traits[i] = load_trait(declaration, &declaration->traits[i]))) return NULL;
        is_as_predicted &= traits[i] == declaration->traits[i].expected;
    }
    if (declaration->parent.name && !(parent = load_ancestor(&declaration->parent, "Class"))) return NULL;
    for (uint32_t i = 0; i < declaration->interface_count; i++) {
        if (!(interfaces[i] = load_ancestor(&declaration->interfaces[i], "Interface"))) return NULL;
        is_as_predicted &= interfaces[i] == declaration->interfaces[i].expected;
    }
    if (is_prelinked && is_as_predicted && parent == declaration->parent.expected)
        return declare_prelinked(storage, true);
    check_name_is_free(declaration);
    Class *class = is_prelinked ? heap_allocate(sizeof(Class)) : storage;
    link_prepare(class, declaration, parent, traits);
    class_add(class);
    link_members(class, interfaces);
    return class;
}

Class *class_declare(Class *storage) {
    const ClassDeclaration *declaration = storage->declaration;
    if (is_ready(storage)) return declare_prelinked(storage, false);
    bool has_ancestors = declaration->parent.name || declaration->interface_count || declaration->trait_count;
    if (has_ancestors) inheritance_announce(declaration);
    Class *class = load_and_link(storage);
    if (has_ancestors) inheritance_withdraw(declaration);
    return class;
}

static bool may_declare_early(const Class *storage) {
    const ClassDeclaration *declaration = storage->declaration;
    Class *parent = declaration->parent.name ? class_find(declaration->parent.name) : NULL;
    if (declaration->parent.name && (!parent || !(parent->flags & CLASS_LINKED))) return false;
    return !inheritance_needs_autoloading(declaration, parent) && !class_find(declaration->name);
}

bool class_declare_quietly(Class *storage) {
    return is_ready(storage) && !storage->open_checks && !table_find(request.classes, storage->declaration->key) &&
           declare_prelinked(storage, false);
}

void class_declare_early(Class *storage) {
    Class *class = class_declare_quietly(storage) ? storage
                   : may_declare_early(storage)   ? class_declare(storage)
                                                  : NULL;
    if (class) class->flags |= CLASS_AWAITS_STATEMENT;
}
