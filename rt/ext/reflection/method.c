// rt/ext/reflection/method.c: ReflectionMethod.
#include "rt/ext/reflection/reflection.h"

static Object *point_at(Object *reflector, Class *class, Function *method, Value holder) {
    return reflector_set(reflector, (Reflected){method, class, .holder = holder}, method->name, method->scope);
}

Object *reflect_method(Class *class, Function *method, Value holder) {
    return point_at(object_new(CLASS(ReflectionMethod)), class, method, holder);
}

Function *reflection_find_method(Class *class, Value object, String *name, Value *holder) {
    if (class == &class_Closure && object.tag == TAG_OBJECT && string_is_caseless(name, "__invoke")) {
        keep_reflected_code(closure_function(object.object));
        Callable invoke = closure_invoke_method(object.object);
        *holder = invoke.holder;
        return invoke.function;
    }
    Function *method = class_find_method(class, name);
    if (!method) throw_reflection("Method %s::%s() does not exist", class->name->bytes, name->bytes);
    return method;
}

static void construct(Object *self, Value object_or_class, String *name) {
    Class *class = reflection_find_class(object_or_class, 0);
    Value holder = VALUE_UNDEFINED;
    Function *method = class ? reflection_find_method(class, object_or_class, name, &holder) : NULL;
    if (method) point_at(self, class, method, holder);
    value_release(holder);
}

static void construct_from_full_name(Object *self, String *full_name) {
    const char *colons = strstr(full_name->bytes, "::");
    if (!colons) {
        throw_argument_error(CLASS(ReflectionException), 1, "must be a valid method name");
        return;
    }
    size_t length = (size_t)(colons - full_name->bytes);
    String *class = string_slice(full_name, 0, length),
           *name = string_slice(full_name, length + 2, full_name->length - length - 2);
    construct(self, value_string(class), name);
    string_release(class);
    string_release(name);
}

void php_ReflectionMethod____construct(Object *self, Value object_or_method, String *method) {
    if (builtin_argument_count() == 1)
        raise_deprecated("Calling ReflectionMethod::__construct() with 1 argument is deprecated, use "
                         "ReflectionMethod::createFromMethodName() instead");
    if (has_thrown()) return;
    if (method)
        construct(self, object_or_method, method);
    else if (object_or_method.tag == TAG_OBJECT)
        throw_argument_error(CLASS(ValueError), 2, "cannot be null when argument #1 ($objectOrMethod) is an object");
    else
        construct_from_full_name(self, object_or_method.string);
}

Object *php_ReflectionMethod__createFromMethodName(Class *called, String *method) {
    Object *self = object_new(called);
    if (self) construct_from_full_name(self, method);
    return self;
}

String *php_ReflectionMethod____toString(Object *self) { return php_ReflectionFunction____toString(self); }

bool php_ReflectionMethod__isPublic(Object *self) {
    SUBJECT(Function, method, false);
    return method->modifiers & MODIFIER_PUBLIC;
}

bool php_ReflectionMethod__isPrivate(Object *self) {
    SUBJECT(Function, method, false);
    return method->modifiers & MODIFIER_PRIVATE;
}

bool php_ReflectionMethod__isProtected(Object *self) {
    SUBJECT(Function, method, false);
    return method->modifiers & MODIFIER_PROTECTED;
}

bool php_ReflectionMethod__isAbstract(Object *self) {
    SUBJECT(Function, method, false);
    return method->modifiers & MODIFIER_ABSTRACT;
}

bool php_ReflectionMethod__isFinal(Object *self) {
    SUBJECT(Function, method, false);
    return method->modifiers & MODIFIER_FINAL;
}

bool php_ReflectionMethod__isConstructor(Object *self) {
    SUBJECT(Function, method, false);
    return string_is_caseless(method->name, "__construct");
}

bool php_ReflectionMethod__isDestructor(Object *self) {
    SUBJECT(Function, method, false);
    return string_is_caseless(method->name, "__destruct");
}

int64_t php_ReflectionMethod__getModifiers(Object *self) {
    SUBJECT(Function, method, 0);
    return method->modifiers & (MODIFIER_VISIBILITY | MODIFIER_STATIC | MODIFIER_ABSTRACT | MODIFIER_FINAL);
}

Object *php_ReflectionMethod__getDeclaringClass(Object *self) {
    SUBJECT(Function, method, NULL);
    return reflect_class(method->scope);
}

// A method that the class inherits may implement an interface that only the class names.
Function *reflection_prototype_in(const Class *class, const Function *method) {
    for (uint32_t i = class->interface_count; i-- > 0;) {
        Function *required = class_find_method(class->interfaces[i], method->name);
        if (required && required != method && !class_is_subtype(method->scope, class->interfaces[i]))
            return required->prototype ? required->prototype : required;
    }
    return method->prototype;
}

bool php_ReflectionMethod__hasPrototype(Object *self) {
    SUBJECT(Function, method, false);
    return reflection_prototype_in(reflected(self)->class, method);
}

Object *php_ReflectionMethod__getPrototype(Object *self) {
    SUBJECT(Function, method, NULL);
    Function *prototype = reflection_prototype_in(reflected(self)->class, method);
    if (prototype) return reflect_method(prototype->scope, prototype, VALUE_UNDEFINED);
    throw_reflection("Method %s::%s does not have a prototype", reflected(self)->class->name->bytes,
                     method->name->bytes);
    return NULL;
}

void php_ReflectionMethod__setAccessible(UNUSED Object *self, UNUSED bool accessible) {}

static bool suits(const Function *method, const Object *object) {
    if (object_is(object, method->scope)) return true;
    throw_reflection("Given object is not an instance of the class this method was declared in");
    return false;
}

Object *php_ReflectionMethod__getClosure(Object *self, Object *object) {
    SUBJECT(Function, method, NULL);
    if (method->modifiers & MODIFIER_STATIC) return closure_from_function(method, method->scope);
    if (!object) throw_argument_error(CLASS(ValueError), 1, "cannot be null for non-static methods");
    return object && suits(method, object) ? closure_from_function(method, object) : NULL;
}

Value php_ReflectionMethod__invokeArgs(Object *self, Object *object, Array *args) {
    SUBJECT(Function, method, VALUE_NULL);
    const char *class_name = method->scope->name->bytes;
    if (method->modifiers & MODIFIER_ABSTRACT)
        throw_reflection("Trying to invoke abstract method %s::%s()", class_name, method->name->bytes);
    else if (method->modifiers & MODIFIER_STATIC)
        return function_call_with_array(method, reflected(self)->class, args);
    else if (!object)
        throw_reflection("Trying to invoke non static method %s::%s() without an object", class_name,
                         method->name->bytes);
    if (has_thrown() || !object || !suits(method, object)) return VALUE_NULL;
    bool is_invoke = object->class == &class_Closure && string_is(method->name, "__invoke");
    return function_call_with_array(is_invoke ? closure_function(object) : method, object, args);
}

Value php_ReflectionMethod__invoke(Object *self, Object *object, Variadic args) {
    Array *arguments = variadic_to_array(args);
    Value result = php_ReflectionMethod__invokeArgs(self, object, arguments);
    array_release(arguments);
    return result;
}
