// rt/ext/reflection/function.c: ReflectionFunctionAbstract and ReflectionFunction.
#include "rt/ext/reflection/reflection.h"

Object *reflect_function(Function *function, Value holder) {
    keep_reflected_code(function);
    return reflector_new(CLASS(ReflectionFunction), (Reflected){function, .holder = holder}, function->name, NULL);
}

Object *reflect_function_or_method(Function *function, Value holder) {
    bool is_method = function->scope && !(function->code->flags & CODE_CLOSURE);
    return is_method ? reflect_method(function->scope, function, holder) : reflect_function(function, holder);
}

static bool is_closure(const Function *function) { return function->flags & FUNCTION_IS_CLOSURE; }

static bool is_anonymous(const Function *function) { return function->code->flags & CODE_CLOSURE; }

static bool has_return_type(const Function *function, bool is_tentative) {
    const Code *code = function->code;
    return type_is_declared(&code->return_type) && !(code->flags & CODE_TENTATIVE_RETURN_TYPE) != is_tentative;
}

static Array *static_variables(const Function *function, uint32_t count) {
    Array *variables = array_new(0);
    for (uint32_t i = 0; i < count; i++) {
        const StaticVariable *variable = &function->code->statics[i];
        Value value = function->statics ? function->statics[i] : VALUE_UNDEFINED;
        if (!value.tag && i >= function->code->capture_count)
            value = variable->initial.tag ? variable->initial : VALUE_NULL;
        if (value.tag) array_set(variables, key_name(variable->name), value_copy_element(value));
    }
    return variables;
}

bool php_ReflectionFunctionAbstract__inNamespace(Object *self) {
    SUBJECT(Function, function, false);
    return !is_anonymous(function) && strchr(function->name->bytes, '\\');
}

bool php_ReflectionFunctionAbstract__isClosure(Object *self) {
    SUBJECT(Function, function, false);
    return is_closure(function);
}

bool php_ReflectionFunctionAbstract__isDeprecated(Object *self) {
    SUBJECT(Function, function, false);
    return function->code->flags & CODE_DEPRECATED;
}

bool php_ReflectionFunctionAbstract__isInternal(Object *self) {
    SUBJECT(Function, function, false);
    return function_is_builtin(function);
}

bool php_ReflectionFunctionAbstract__isUserDefined(Object *self) {
    SUBJECT(Function, function, false);
    return !function_is_builtin(function);
}

bool php_ReflectionFunctionAbstract__isGenerator(Object *self) {
    SUBJECT(Function, function, false);
    return function->code->flags & CODE_GENERATOR;
}

bool php_ReflectionFunctionAbstract__isVariadic(Object *self) {
    SUBJECT(Function, function, false);
    return function->code->flags & CODE_VARIADIC;
}

bool php_ReflectionFunctionAbstract__isStatic(Object *self) {
    SUBJECT(Function, function, false);
    return function->modifiers & MODIFIER_STATIC;
}

bool php_ReflectionFunctionAbstract__returnsReference(Object *self) {
    SUBJECT(Function, function, false);
    return function->code->flags & CODE_RETURNS_REFERENCE;
}

Object *php_ReflectionFunctionAbstract__getClosureThis(Object *self) {
    SUBJECT(Function, function, NULL);
    return is_closure(function) && receiver_object(function->bound) ? object_retain(function->bound) : NULL;
}

Object *php_ReflectionFunctionAbstract__getClosureScopeClass(Object *self) {
    SUBJECT(Function, function, NULL);
    return is_closure(function) ? reflect_class_or_null(function->scope) : NULL;
}

Object *php_ReflectionFunctionAbstract__getClosureCalledClass(Object *self) {
    SUBJECT(Function, function, NULL);
    if (!is_closure(function)) return NULL;
    return reflect_class_or_null(function->bound ? receiver_class(function->bound) : function->scope);
}

Array *php_ReflectionFunctionAbstract__getClosureUsedVariables(Object *self) {
    SUBJECT(Function, function, NULL);
    return static_variables(function, is_closure(function) ? function->code->capture_count : 0);
}

Array *php_ReflectionFunctionAbstract__getStaticVariables(Object *self) {
    SUBJECT(Function, function, NULL);
    return static_variables(function, function->code->static_count);
}

Value php_ReflectionFunctionAbstract__getDocComment(Object *self) {
    SUBJECT(Function, function, VALUE_NULL);
    return shared_or_false(function->code->doc_comment);
}

Value php_ReflectionFunctionAbstract__getFileName(Object *self) {
    SUBJECT(Function, function, VALUE_NULL);
    return shared_or_false(function->code->file);
}

Value php_ReflectionFunctionAbstract__getStartLine(Object *self) {
    SUBJECT(Function, function, VALUE_NULL);
    return function_is_builtin(function) ? VALUE_FALSE : value_int(function->code->line);
}

Value php_ReflectionFunctionAbstract__getEndLine(Object *self) {
    SUBJECT(Function, function, VALUE_NULL);
    return function_is_builtin(function) ? VALUE_FALSE : value_int(function->code->end_line);
}

Object *php_ReflectionFunctionAbstract__getExtension(Object *self) {
    SUBJECT(Function, function, NULL);
    return reflect_extension(function->code->extension);
}

Value php_ReflectionFunctionAbstract__getExtensionName(Object *self) {
    SUBJECT(Function, function, VALUE_NULL);
    return c_text_or_false(function->code->extension);
}

String *php_ReflectionFunctionAbstract__getName(Object *self) {
    SUBJECT(Function, function, NULL);
    return string_retain(function->name);
}

String *php_ReflectionFunctionAbstract__getNamespaceName(Object *self) {
    SUBJECT(Function, function, NULL);
    return is_anonymous(function) ? string_empty() : reflection_namespace_of(function->name);
}

String *php_ReflectionFunctionAbstract__getShortName(Object *self) {
    SUBJECT(Function, function, NULL);
    return is_anonymous(function) ? string_retain(function->name) : reflection_short_name_of(function->name);
}

int64_t php_ReflectionFunctionAbstract__getNumberOfParameters(Object *self) {
    SUBJECT(Function, function, 0);
    return code_parameter_total(function->code);
}

int64_t php_ReflectionFunctionAbstract__getNumberOfRequiredParameters(Object *self) {
    SUBJECT(Function, function, 0);
    return function->code->required_count;
}

Array *php_ReflectionFunctionAbstract__getParameters(Object *self) {
    SUBJECT(Function, function, NULL);
    Array *parameters = array_new(code_parameter_total(function->code));
    for (uint32_t i = 0; i < code_parameter_total(function->code); i++)
        array_append(parameters, value_object(reflect_parameter(function, i, reflected(self)->holder)));
    return parameters;
}

bool php_ReflectionFunctionAbstract__hasReturnType(Object *self) {
    SUBJECT(Function, function, false);
    return has_return_type(function, false);
}

Object *php_ReflectionFunctionAbstract__getReturnType(Object *self) {
    SUBJECT(Function, function, NULL);
    return has_return_type(function, false) ? reflect_type(&function->code->return_type) : NULL;
}

bool php_ReflectionFunctionAbstract__hasTentativeReturnType(Object *self) {
    SUBJECT(Function, function, false);
    return has_return_type(function, true);
}

Object *php_ReflectionFunctionAbstract__getTentativeReturnType(Object *self) {
    SUBJECT(Function, function, NULL);
    return has_return_type(function, true) ? reflect_type(&function->code->return_type) : NULL;
}

Array *php_ReflectionFunctionAbstract__getAttributes(Object *self, String *name, int64_t flags) {
    SUBJECT(Function, function, NULL);
    const Code *code = function->code;
    bool is_method = function->scope && !is_anonymous(function);
    uint32_t target = is_method ? CONSTANT_Attribute__TARGET_METHOD : CONSTANT_Attribute__TARGET_FUNCTION;
    return reflect_attributes(
        (AttributeHost){&code->attributes, target, function->scope, code->file, code->flags & CODE_HOOK}, name, flags);
}

void php_ReflectionFunction____construct(Object *self, Value function) {
    bool is_object = function.tag == TAG_OBJECT;
    Function *found = is_object ? closure_function(function.object) : function_find(function.string);
    if (found) keep_reflected_code(found);
    if (found)
        reflector_set(self, (Reflected){found, .holder = is_object ? function : VALUE_UNDEFINED}, found->name, NULL);
    else
        throw_reflection("Function %s() does not exist", function.string->bytes);
}

String *php_ReflectionFunction____toString(Object *self) {
    SUBJECT(Function, function, NULL);
    Buffer text = {0};
    reflection_describe_function(&text, function, reflected(self)->class, 0);
    return buffer_finish(&text);
}

bool php_ReflectionFunction__isAnonymous(Object *self) {
    SUBJECT(Function, function, false);
    return is_anonymous(function);
}

bool php_ReflectionFunction__isDisabled(UNUSED Object *self) { return false; }

Value php_ReflectionFunction__invoke(Object *self, Variadic args) {
    Array *arguments = variadic_to_array(args);
    Value result = php_ReflectionFunction__invokeArgs(self, arguments);
    array_release(arguments);
    return result;
}

Value php_ReflectionFunction__invokeArgs(Object *self, Array *args) {
    SUBJECT(Function, function, VALUE_NULL);
    return function_call_with_array(function, NULL, args);
}

Object *php_ReflectionFunction__getClosure(Object *self) {
    SUBJECT(Function, function, NULL);
    return closure_from_function(function, NULL);
}
