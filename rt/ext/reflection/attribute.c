// rt/ext/reflection/attribute.c: ReflectionAttribute.
#include "rt/core/library/attributes.h"
#include "rt/ext/reflection/reflection.h"

enum { KNOWN_FLAGS = CONSTANT_Attribute__TARGET_ALL | CONSTANT_Attribute__IS_REPEATABLE };

// What would have been a compile error without #[DelayedTargetValidation]. For a class, what kind it is.
static const char *refusal_of(const Attribute *attribute, const AttributeHost *host) {
    if (host->is_hook && string_is_caseless(attribute->name, "NoDiscard"))
        return "#[\\NoDiscard] is not supported for property hooks";
    if (host->target != CONSTANT_Attribute__TARGET_CLASS) return NULL;
    const Class *class = host->scope;
    const char *kind = class_kind_name(class, false);
    if (string_is_caseless(attribute->name, "Deprecated")) return class->kind == KIND_TRAIT ? NULL : kind;
    if (string_is_caseless(attribute->name, "Attribute"))
        return class->kind != KIND_CLASS ? kind : class->flags & CLASS_ABSTRACT ? "abstract class" : NULL;
    if (string_is_caseless(attribute->name, "AllowDynamicProperties"))
        return class->kind != KIND_CLASS ? kind : class->flags & CLASS_READONLY ? "readonly class" : NULL;
    return NULL;
}

static bool matches(const Attribute *attribute, const String *name, const Class *base) {
    if (!name) return true;
    const Class *class = base ? class_load(attribute->name) : NULL;
    if (base) return class && class_is_subtype(class, base);
    return string_equals_caseless(attribute->name, name);
}

Array *reflect_attributes(AttributeHost host, String *name, int64_t flags) {
    if (flags & ~CONSTANT_ReflectionAttribute__IS_INSTANCEOF)
        throw_argument_error(CLASS(ValueError), 2, "must be a valid attribute filter flag");
    const Class *base = name && flags && !has_thrown() ? class_require(name) : NULL;
    Array *found = array_new(0);
    for (uint32_t i = 0; i < host.attributes->count && !has_thrown(); i++) {
        Attribute *attribute = &host.attributes->items[i];
        if (!matches(attribute, name, base)) continue;
        Reflected contents = {attribute, host.scope,
                              .attribute = {host.attributes, host.file, host.target, refusal_of(attribute, &host)}};
        array_append(found, value_object(reflector_new(CLASS(ReflectionAttribute), contents, attribute->name, NULL)));
    }
    return found;
}

void php_ReflectionAttribute____construct(UNUSED Object *self) {
    throw_reflection("Cannot directly instantiate ReflectionAttribute");
}

String *php_ReflectionAttribute__getName(Object *self) {
    SUBJECT(Attribute, attribute, NULL);
    return string_retain(attribute->name);
}

int64_t php_ReflectionAttribute__getTarget(Object *self) {
    SUBJECT(Attribute, attribute, 0);
    return reflected(self)->attribute.target;
}

bool php_ReflectionAttribute__isRepeated(Object *self) {
    SUBJECT(Attribute, attribute, false);
    const Attributes *siblings = reflected(self)->attribute.siblings;
    for (const Attribute *other = siblings->items; other < siblings->items + siblings->count; other++)
        if (other != attribute && string_equals_caseless(other->name, attribute->name)) return true;
    return false;
}

Array *php_ReflectionAttribute__getArguments(Object *self) {
    SUBJECT(Attribute, attribute, NULL);
    return attribute_arguments(attribute, reflected(self)->class);
}

// The flags that the class's #[Attribute] gives it.
static int64_t flags_of(Class *class) {
    const Attribute *marker = attributes_find(&class->declaration->attributes, "Attribute");
    if (!marker)
        throw_error(CLASS(Error), "Attempting to use non-attribute class \"%s\" as attribute", class->name->bytes);
    if (!marker || !marker->argument_count) return CONSTANT_Attribute__TARGET_ALL;
    Value flags = initializer_evaluate(&marker->arguments[0].value, class);
    if (flags.tag != TAG_INT && !has_thrown())
        throw_error(CLASS(Error), "Attribute::__construct(): Argument #1 ($flags) must be of type int, %s given",
                    value_name(flags));
    else if (flags.tag == TAG_INT && (flags.integer & ~(int64_t)KNOWN_FLAGS))
        throw_error(CLASS(Error), "Invalid attribute flags specified");
    value_release(flags);
    return flags.tag == TAG_INT ? flags.integer : 0;
}

static String *target_names(int64_t targets) {
    static const char *const names[] = {"class",          "function",  "method",  "property",
                                        "class constant", "parameter", "constant"};
    Buffer text = {0};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (targets & (1 << i)) buffer_add_format(&text, "%s%s", text.length ? ", " : "", names[i]);
    return buffer_finish(&text);
}

static void check_use(Object *self, const Attribute *attribute, const Class *class, int64_t flags) {
    const Reflected *contents = reflected(self);
    const char *refusal = contents->attribute.refusal;
    if (!(flags & contents->attribute.target)) {
        String *actual = target_names(contents->attribute.target), *allowed = target_names(flags);
        throw_error(CLASS(Error), "Attribute \"%s\" cannot target %s (allowed targets: %s)", attribute->name->bytes,
                    actual->bytes, allowed->bytes);
        string_release(actual);
        string_release(allowed);
    } else if (refusal && contents->attribute.target == CONSTANT_Attribute__TARGET_CLASS) {
        throw_error(CLASS(Error), "Cannot apply #[\\%s] to %s %s", class->name->bytes, refusal,
                    contents->class->name->bytes);
    } else if (refusal) {
        throw_error(CLASS(Error), "%s", refusal);
    } else if (!(flags & CONSTANT_Attribute__IS_REPEATABLE) && php_ReflectionAttribute__isRepeated(self)) {
        throw_error(CLASS(Error), "Attribute \"%s\" must not be repeated", attribute->name->bytes);
    }
}

Object *php_ReflectionAttribute__newInstance(Object *self) {
    SUBJECT(Attribute, attribute, NULL);
    Class *class = class_load(attribute->name);
    if (!class) {
        throw_error(CLASS(Error), "Attribute class \"%s\" not found", attribute->name->bytes);
        return NULL;
    }
    int64_t flags = flags_of(class);
    if (!has_thrown()) check_use(self, attribute, class, flags);
    return has_thrown()
               ? NULL
               : attribute_instantiate(attribute, class, reflected(self)->class, reflected(self)->attribute.file);
}

String *php_ReflectionAttribute____toString(Object *self) {
    SUBJECT(Attribute, attribute, NULL);
    Buffer text = {0};
    buffer_add_format(&text, "Attribute [ %s ]", attribute->name->bytes);
    if (attribute->argument_count) buffer_add_format(&text, " {\n  - Arguments [%u] {\n", attribute->argument_count);
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        const AttributeArgument *argument = &attribute->arguments[i];
        buffer_add_format(&text, "    Argument #%u [ ", i);
        if (argument->name) buffer_add_format(&text, "%s = ", argument->name->bytes);
        reflection_describe_initializer(&text, &argument->value);
        buffer_add_c(&text, " ]\n");
    }
    buffer_add_c(&text, attribute->argument_count ? "  }\n}\n" : "\n");
    return buffer_finish(&text);
}
