// rt/ext/reflection/reflection.c: what all reflectors share, and the classes Reflection and ReflectionReference.
#include "rt/ext/reflection/reflection.h"

enum { NAME_SLOT, CLASS_SLOT };

static void destroy(Object *reflector) { value_replace(&reflected(reflector)->holder, VALUE_UNDEFINED); }

static void visit(Object *reflector, Visitor *visitor) { visit_value(visitor, reflected(reflector)->holder); }

static void write_property(Object *reflector, String *name, Class *scope, Value value) {
    if (class_find_property(reflector->class, name) && (string_is(name, "name") || string_is(name, "class")))
        throw_reflection("Cannot set read-only property %s::$%s", reflector->class->name->bytes, name->bytes);
    else
        ordinary_write_property(reflector, name, scope, value);
}

#define REFLECTOR_HANDLERS(class)             \
    const ObjectHandlers handlers_##class = { \
        .native_size = NATIVE_SIZE(Reflected), .destroy = destroy, .visit = visit, .write_property = write_property}

REFLECTOR_HANDLERS(ReflectionAttribute);
REFLECTOR_HANDLERS(ReflectionClass);
REFLECTOR_HANDLERS(ReflectionClassConstant);
REFLECTOR_HANDLERS(ReflectionConstant);
REFLECTOR_HANDLERS(ReflectionExtension);
REFLECTOR_HANDLERS(ReflectionFiber);
REFLECTOR_HANDLERS(ReflectionFunctionAbstract);
REFLECTOR_HANDLERS(ReflectionGenerator);
REFLECTOR_HANDLERS(ReflectionParameter);
REFLECTOR_HANDLERS(ReflectionProperty);
REFLECTOR_HANDLERS(ReflectionReference);
REFLECTOR_HANDLERS(ReflectionType);
REFLECTOR_HANDLERS(ReflectionZendExtension);

void *reflected_subject(Object *reflector) {
    void *subject = reflected(reflector)->subject;
    if (!subject) throw_error(CLASS(Error), "Internal error: Failed to retrieve the reflection object");
    return subject;
}

Object *reflector_set(Object *reflector, Reflected contents, String *name, const Class *declarer) {
    Value old_holder = reflected(reflector)->holder;
    value_retain(contents.holder);
    *reflected(reflector) = contents;
    if (name) slot_assign(&reflector->slots[NAME_SLOT], value_string(string_retain(name)));
    if (declarer) slot_assign(&reflector->slots[CLASS_SLOT], value_string(string_retain(declarer->name)));
    value_release(old_holder);
    return reflector;
}

Object *reflector_new(Class *class, Reflected contents, String *name, const Class *declarer) {
    Object *reflector = object_new(class);
    return reflector ? reflector_set(reflector, contents, name, declarer) : NULL;
}

void throw_reflection(const char *format, ...) {
    String *message = FORMAT_REST(format);
    throw_object(throwable_new(CLASS(ReflectionException), message, 0));
    string_release(message);
}

Class *reflection_find_class(Value object_or_name, int64_t code) {
    if (object_or_name.tag == TAG_OBJECT) return object_or_name.object->class;
    Class *class = class_load(object_or_name.string);
    if (!class && !has_thrown())
        throw_with_code(CLASS(ReflectionException), code, "Class \"%s\" does not exist", object_or_name.string->bytes);
    return class;
}

static size_t short_name_start(const String *name) {
    const char *backslash = memrchr(name->bytes, '\\', name->length);
    return backslash ? (size_t)(backslash + 1 - name->bytes) : 0;
}

String *reflection_namespace_of(String *name) {
    size_t start = short_name_start(name);
    return string_slice(name, 0, start ? start - 1 : 0);
}

String *reflection_short_name_of(String *name) {
    size_t start = short_name_start(name);
    return string_slice(name, start, name->length - start);
}

Array *php_Reflection__getModifierNames(UNUSED Class *called, int64_t modifiers) {
    static const struct {
        int64_t mask, value;
        const char *name;
    } words[] = {
        {MODIFIER_ABSTRACT, 0, "abstract"},
        {MODIFIER_FINAL, 0, "final"},
        {MODIFIER_VIRTUAL, 0, "virtual"},
        {MODIFIER_VISIBILITY, MODIFIER_PUBLIC, "public"},
        {MODIFIER_VISIBILITY, MODIFIER_PRIVATE, "private"},
        {MODIFIER_VISIBILITY, MODIFIER_PROTECTED, "protected"},
        {MODIFIER_SET_VISIBILITY, MODIFIER_PROTECTED_SET, "protected(set)"},
        {MODIFIER_SET_VISIBILITY, MODIFIER_PRIVATE_SET, "private(set)"},
        {MODIFIER_STATIC, 0, "static"},
        {MODIFIER_READONLY | CONSTANT_ReflectionClass__IS_READONLY, 0, "readonly"},
    };
    Array *names = array_new(0);
    for (size_t i = 0; i < LENGTH_OF(words); i++) {
        int64_t present = modifiers & words[i].mask;
        if (present && (!words[i].value || present == words[i].value)) array_append(names, value_from_c(words[i].name));
    }
    return names;
}

Object *php_ReflectionReference__fromArrayElement(UNUSED Class *called, Array *array, Value key) {
    Value *element = array_find(array, key.tag == TAG_INT ? key_int(key.integer) : key_name(key.string));
    if (!element) throw_reflection("Array key not found");
    if (!element || element->tag != TAG_REFERENCE) return NULL;
    Value target = element->reference->value;
    if (counted_holders(element->counted) == 1 && !(target.tag == TAG_ARRAY && target.array == array)) return NULL;
    return reflector_new(CLASS(ReflectionReference), (Reflected){element->reference, .holder = *element}, NULL, NULL);
}

// The id has PHP's length. It is the address, scrambled so that it cannot be read as one.
String *php_ReflectionReference__getId(Object *self) {
    enum { ID_LENGTH = 20 };
    const void *reference = reflected(self)->subject;
    if (!reference) {
        throw_reflection("Corrupted ReflectionReference object");
        return NULL;
    }
    uint64_t scrambled = ((uintptr_t)reference ^ value_float(request.start_time).bits) * 0x9E3779B97F4A7C15U;
    String *id = string_allocate(ID_LENGTH);
    for (size_t i = 0; i < ID_LENGTH; i++) id->bytes[i] = (char)(scrambled >> (i % sizeof scrambled * 8));
    return id;
}

void php_ReflectionReference____construct(UNUSED Object *self) {
    throw_reflection("Use ReflectionReference::fromArrayElement() instead");
}
