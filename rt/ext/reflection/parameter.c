// rt/ext/reflection/parameter.c: ReflectionParameter. Its subject is the function.
#include "rt/ext/reflection/reflection.h"

static Object *point_at(Object *reflector, Function *function, uint32_t position, Value holder) {
    return reflector_set(reflector, (Reflected){function, .holder = holder, .position = position},
                         function->code->parameters[position].name, NULL);
}

Object *reflect_parameter(Function *function, uint32_t position, Value holder) {
    return point_at(object_new(CLASS(ReflectionParameter)), function, position, holder);
}

static Function *find_method_of_pair(const Array *pair, Value *holder) {
    const Value *first = array_find_int(pair, 0), *second = array_find_int(pair, 1);
    if (!first || !second) {
        throw_reflection("Expected array($object, $method) or array($classname, $method)");
        return NULL;
    }
    Value owner = value_deref(*first).tag == TAG_OBJECT ? value_copy(*first) : value_string(value_to_string(*first));
    Class *class = has_thrown() ? NULL : reflection_find_class(owner, 0);
    String *name = class ? value_to_string(*second) : NULL;
    Function *method = has_thrown() ? NULL : reflection_find_method(class, owner, name, holder);
    string_release(name);
    value_release(owner);
    return method;
}

// NULL after throwing.
static Function *find_function(Value function, Value *holder) {
    if (function.tag == TAG_ARRAY) return find_method_of_pair(function.array, holder);
    if (value_is_instance(function, &class_Closure)) {
        keep_reflected_code(closure_function(function.object));
        return closure_function((*holder = value_retain(function)).object);
    }
    if (function.tag == TAG_OBJECT)
        return reflection_find_method(function.object->class, function, LITERAL("__invoke"), holder);
    if (function.tag != TAG_STRING) {
        throw_argument_error(CLASS(ReflectionException), 1,
                             "must be a string, an array(class, method), or a callable object, %s given",
                             value_name(function));
        return NULL;
    }
    Function *found = function_find(function.string);
    if (!found) throw_reflection("Function %s() does not exist", function.string->bytes);
    return found;
}

static uint32_t find_position(const Code *code, Value parameter) {
    for (uint32_t i = 0; i < code_parameter_total(code); i++)
        if (parameter.tag == TAG_INT ? parameter.integer == i
                                     : string_equals(code->parameters[i].name, parameter.string))
            return i;
    if (parameter.tag == TAG_INT && parameter.integer < 0)
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    else
        throw_reflection("The parameter specified by its %s could not be found",
                         parameter.tag == TAG_INT ? "offset" : "name");
    return 0;
}

void php_ReflectionParameter____construct(Object *self, Value function, Value param) {
    Value holder = VALUE_UNDEFINED;
    Function *found = find_function(function, &holder);
    uint32_t position = found ? find_position(found->code, param) : 0;
    if (found && !has_thrown()) point_at(self, found, position, holder);
    value_release(holder);
}

static const Parameter *parameter_of(Object *self) {
    return &((Function *)reflected(self)->subject)->code->parameters[reflected(self)->position];
}

static bool is_optional(Object *self) {
    return reflected(self)->position >= ((Function *)reflected(self)->subject)->code->required_count;
}

static bool has_default(Object *self) {
    const Function *function = reflected(self)->subject;
    if (function->scope == &class_Closure && string_is(function->name, "__invoke")) return false;
    return is_optional(self) && initializer_exists(&parameter_of(self)->default_value);
}

// NULL after throwing.
static const Initializer *default_of(Object *self) {
    if (!reflected_subject(self)) return NULL;
    if (has_default(self)) return &parameter_of(self)->default_value;
    throw_reflection("Internal error: Failed to retrieve the default value");
    return NULL;
}

static bool is_only(const Type *type, uint32_t mask) {
    return !type->class_count && (type->mask & ~(uint32_t)TYPE_NULL) == mask;
}

String *php_ReflectionParameter____toString(Object *self) {
    SUBJECT(Function, function, NULL);
    Buffer text = {0};
    reflection_describe_parameter(&text, function, reflected(self)->position);
    return buffer_finish(&text);
}

String *php_ReflectionParameter__getName(Object *self) {
    SUBJECT(Function, function, NULL);
    return string_retain(parameter_of(self)->name);
}

bool php_ReflectionParameter__isPassedByReference(Object *self) {
    SUBJECT(Function, function, false);
    return parameter_of(self)->flags & PARAMETER_BY_REFERENCE;
}

bool php_ReflectionParameter__canBePassedByValue(Object *self) {
    SUBJECT(Function, function, false);
    return (parameter_of(self)->flags & (PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE)) !=
           PARAMETER_BY_REFERENCE;
}

Object *php_ReflectionParameter__getDeclaringFunction(Object *self) {
    SUBJECT(Function, function, NULL);
    return function->scope ? reflect_method(function->scope, function, reflected(self)->holder)
                           : reflect_function(function, reflected(self)->holder);
}

Object *php_ReflectionParameter__getDeclaringClass(Object *self) {
    SUBJECT(Function, function, NULL);
    return reflect_class_or_null(function->scope);
}

Object *php_ReflectionParameter__getClass(Object *self) {
    SUBJECT(Function, function, NULL);
    if (!parameter_of(self)->type.class_count) return NULL;
    String *name = parameter_of(self)->type.classes[0].name;
    RelativeClass relative = relative_class_named(name);
    if (!relative) return reflect_class_or_null(reflection_find_class(value_string(name), 0));
    Class *class = function->scope && relative == RELATIVE_PARENT ? function->scope->parent : function->scope;
    if (!function->scope)
        throw_reflection("Parameter uses \"%s\" as type but function is not a class member", name->bytes);
    else if (!class)
        throw_reflection("Parameter uses \"parent\" as type although class does not have a parent");
    return reflect_class_or_null(class);
}

bool php_ReflectionParameter__hasType(Object *self) {
    SUBJECT(Function, function, false);
    return type_is_declared(&parameter_of(self)->type);
}

Object *php_ReflectionParameter__getType(Object *self) {
    SUBJECT(Function, function, NULL);
    return reflect_type(&parameter_of(self)->type);
}

bool php_ReflectionParameter__isArray(Object *self) {
    SUBJECT(Function, function, false);
    return is_only(&parameter_of(self)->type, TYPE_ARRAY);
}

bool php_ReflectionParameter__isCallable(Object *self) {
    SUBJECT(Function, function, false);
    return is_only(&parameter_of(self)->type, TYPE_CALLABLE);
}

bool php_ReflectionParameter__allowsNull(Object *self) {
    SUBJECT(Function, function, false);
    return !type_is_declared(&parameter_of(self)->type) || type_has_tag(&parameter_of(self)->type, TAG_NULL);
}

int64_t php_ReflectionParameter__getPosition(Object *self) {
    SUBJECT(Function, function, 0);
    return reflected(self)->position;
}

bool php_ReflectionParameter__isOptional(Object *self) {
    SUBJECT(Function, function, false);
    return is_optional(self);
}

bool php_ReflectionParameter__isDefaultValueAvailable(Object *self) {
    SUBJECT(Function, function, false);
    return has_default(self);
}

Value php_ReflectionParameter__getDefaultValue(Object *self) {
    SUBJECT(Function, function, VALUE_NULL);
    return default_of(self) ? initializer_evaluate(default_of(self), function->scope) : VALUE_NULL;
}

bool php_ReflectionParameter__isDefaultValueConstant(Object *self) {
    return default_of(self) && default_of(self)->constant_name;
}

String *php_ReflectionParameter__getDefaultValueConstantName(Object *self) {
    return php_ReflectionParameter__isDefaultValueConstant(self) ? string_retain(default_of(self)->constant_name)
                                                                 : NULL;
}

bool php_ReflectionParameter__isVariadic(Object *self) {
    SUBJECT(Function, function, false);
    return parameter_of(self)->flags & PARAMETER_VARIADIC;
}

bool php_ReflectionParameter__isPromoted(Object *self) {
    SUBJECT(Function, function, false);
    return parameter_of(self)->flags & PARAMETER_PROMOTED;
}

Array *php_ReflectionParameter__getAttributes(Object *self, String *name, int64_t flags) {
    SUBJECT(Function, function, NULL);
    return reflect_attributes((AttributeHost){&parameter_of(self)->attributes, CONSTANT_Attribute__TARGET_PARAMETER,
                                              function->scope, function->code->file, false},
                              name, flags);
}
