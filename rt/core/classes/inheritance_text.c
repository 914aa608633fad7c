// rt/core/classes/inheritance_text.c: prints signatures for the errors of inheritance.
#include "rt/core/classes/inheritance_types.h"
#include "rt/core/request/output.h"
#include "rt/core/values/convert.h"

enum { LONGEST_DEFAULT_STRING = 10 };

static void add_owned(Buffer *text, OWNED String *part) {
    buffer_add_string(text, part);
    string_release(part);
}

static void add_default(Buffer *text, const Initializer *initializer, bool is_builtin) {
    Value value = initializer->value;
    if (is_builtin && initializer->text)
        buffer_add_string(text, initializer->text);
    else if (initializer->constant_name)
        buffer_add_string(text, initializer->constant_name);
    else if (value.tag == TAG_UNDEFINED)
        buffer_add_c(text, is_builtin ? "<default>" : "<expression>");
    else if (value.tag <= TAG_TRUE)
        buffer_add_c(text, value_name(value));
    else if (value.tag == TAG_ARRAY)
        buffer_add_c(text, array_count(value.array) ? "[...]" : "[]");
    else if (value.tag == TAG_STRING)
        buffer_add_format(text, "'%.*s%s'", LONGEST_DEFAULT_STRING, value.string->bytes,
                          value.string->length > LONGEST_DEFAULT_STRING ? "..." : "");
    else
        add_owned(text, value_to_string(value));
}

static void add_parameter(Buffer *text, const Code *code, uint32_t position, const Class *scope) {
    const Parameter *parameter = &code->parameters[position];
    bool is_variadic = parameter->flags & PARAMETER_VARIADIC;
    if (type_is_declared(&parameter->type)) {
        add_owned(text, type_to_string(&parameter->type, scope));
        buffer_add_byte(text, ' ');
    }
    buffer_add_format(text, "%s%s$%s", parameter->flags & PARAMETER_BY_REFERENCE ? "&" : "", is_variadic ? "..." : "",
                      parameter->name->bytes);
    if (position < code->required_count || is_variadic) return;
    buffer_add_c(text, " = ");
    add_default(text, &parameter->default_value, code->flags & CODE_BUILTIN);
}

String *signature_to_string(const Function *function, const Class *scope) {
    const Code *code = function->code;
    Buffer text = {0};
    buffer_add_format(&text, "%s%s::%s(", code->flags & CODE_RETURNS_REFERENCE ? "& " : "",
                      function->scope->name->bytes, function->name->bytes);
    for (uint32_t i = 0; i < code_parameter_total(code); i++) {
        if (i) buffer_add_c(&text, ", ");
        add_parameter(&text, code, i, scope);
    }
    buffer_add_byte(&text, ')');
    if (type_is_declared(&code->return_type)) {
        buffer_add_c(&text, ": ");
        add_owned(&text, type_to_string(&code->return_type, scope));
    }
    return buffer_finish(&text);
}
