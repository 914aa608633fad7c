// rt/ext/reflection/reflection.h: what every reflector holds, and how each kind is made.
#pragma once

#include "reflection_stubs.h"
#include "rt/ext/api.h"

typedef struct Reflected {
    void *subject;  // NULL until the constructor has run
    Class *class;   // the class through which a member was reached, or an attribute's scope
    Value holder;   // owned: what keeps the subject alive, or the object or name that is reflected
    union {
        uint32_t position;  // of a parameter
        Type type;
        struct {
            const Attributes *siblings;
            String *file;
            uint32_t target;
            const char *refusal;  // why PHP's own attribute of this name does not suit the target, or NULL
        } attribute;
    };
} Reflected;

INLINE Reflected *reflected(Object *reflector) { return NATIVE(Reflected, reflector); }
// NULL after throwing, if the constructor has not run.
void *reflected_subject(Object *reflector);

// Opens a method: declares the subject, or returns `failure`.
#define SUBJECT(Type, name, failure)      \
    Type *name = reflected_subject(self); \
    if (!(name)) return failure

// Points the reflector at a subject. Its `name` and `class` properties are set where they are not NULL.
Object *reflector_set(Object *reflector, Reflected contents, String *name, const Class *declarer);
Object *reflector_new(Class *class, Reflected contents, String *name, const Class *declarer);

Object *reflect_class(Class *class);
Object *reflect_class_or_null(Class *class);
// `holder` is borrowed.
Object *reflect_function(Function *function, Value holder);
Object *reflect_method(Class *class, Function *method, Value holder);
Object *reflect_function_or_method(Function *function, Value holder);
Object *reflect_parameter(Function *function, uint32_t position, Value holder);
// `property` is NULL for a dynamic one.
Object *reflect_property(Class *class, String *name, Property *property);
Object *reflect_class_constant(Class *reflector_class, ClassConstant *constant);
// These give NULL where there is no type or extension.
Object *reflect_type(const Type *type);
Object *reflect_extension(const char *name);

typedef struct AttributeHost {
    const Attributes *attributes;
    uint32_t target;
    Class *scope;
    String *file;
    bool is_hook;
} AttributeHost;

// As getAttributes(). NULL after throwing.
Array *reflect_attributes(AttributeHost host, String *name, int64_t flags);

COLD void throw_reflection(const char *format, ...) PRINTF_LIKE(1);
// The class of an object, or with a name. NULL after throwing an exception with this code.
Class *reflection_find_class(Value object_or_name, int64_t code);
// A method, which may be the __invoke of `object`. *holder is then what owns it. NULL after throwing.
Function *reflection_find_method(Class *class, Value object, String *name, Value *holder);
Property *reflection_find_property(const Class *class, String *name);

INLINE Value shared_or_false(String *text) { return text ? value_string(string_retain(text)) : VALUE_FALSE; }
INLINE Value c_text_or_false(const char *text) { return text ? value_from_c(text) : VALUE_FALSE; }
String *reflection_namespace_of(String *name);
String *reflection_short_name_of(String *name);

Function *reflection_prototype_in(const Class *class, const Function *method);
bool class_is_iterable(const Class *class);
uint32_t reflection_property_modifiers(const Property *property);
bool reflection_property_has_default(const Property *property);

// What __toString() gives. `indent` is a number of spaces.
void reflection_describe_class(Buffer *text, Class *class, Object *object, int indent);
void reflection_describe_function(Buffer *text, Function *function, const Class *scope, int indent);
void reflection_describe_parameter(Buffer *text, const Function *function, uint32_t position);
void reflection_describe_property(Buffer *text, const Property *property, const String *name, int indent);
void reflection_describe_class_constant(Buffer *text, ClassConstant *constant, int indent);
void reflection_describe_constant(Buffer *text, Constant *constant, int indent);
void reflection_describe_initializer(Buffer *text, const Initializer *initializer);

// The types and attributes of a closure may outlive it, and point into its code.
INLINE void keep_reflected_code(const Function *function) {
    if (function->code->flags & CODE_CLOSURE) code_retain(function->code);
}
