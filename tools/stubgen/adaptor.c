// tools/stubgen/adaptor.c: the Entry of a builtin, which checks and unboxes its arguments and boxes its result.
#include "tools/stubgen/stubs.h"

static const char *argument(uint32_t position) { return text_format("arguments[%u]", position).bytes; }
static const Node *parameters_of(const Stub *function) { return function->node->function.parameters; }

// The quick test, which spares most calls builtin_bind

static bool accepts_anything(const Node *parameter, const StubType *type) {
    if (!parameter->parameter.type || find_stub_attribute(parameter->parameter.attributes, "Unchecked")) return true;
    if (parameter->flags & AST_BY_REFERENCE) return !stub_type_has(type, "array") || stub_type_has(type, "null");
    return stub_type_has(type, "mixed") || parameter_passing(parameter) == PASS_CALLABLE;
}

static const char *test_argument(const Stub *function, const Node *parameter, uint32_t position) {
    StubType type = read_stub_type(parameter->parameter.type);
    const char *value = argument(position);
    if (accepts_anything(parameter, &type)) return text_format("%s.tag != TAG_UNDEFINED", value).bytes;
    if (parameter->flags & AST_BY_REFERENCE) value = text_format("value_deref(%s)", value).bytes;
    TextBuffer test = {0};
    text_append_format(&test, "argument_has_type(%s, %s)", value, c_type_mask(&type));
    VECTOR_FOR_EACH(name, &type.classes) {
        const Stub *class = (*name)->kind == NODE_NAME ? find_stub_class(function, *name) : NULL;
        if (class) text_append_format(&test, " || argument_is_instance(%s, &class_%s)", value, class->c_name.bytes);
    }
    return text_finish(&test).bytes;
}

static void write_quick_test(TextBuffer *output, const Stub *function) {
    uint32_t required = count_required_parameters(function);
    uint32_t fixed = count_fixed_parameters(function);
    if (fixed < parameters_of(function)->count)
        text_append_string(output, "count < COUNT_HAS_NAMED");
    else
        text_append_format(output, "count <= %u", fixed);
    if (required) text_append_format(output, " && count >= %u", required);
    NODE_FOR_EACH(parameter, parameters_of(function)) {
        StubType type = read_stub_type(parameter->parameter.type);
        if (parameter_index < fixed) {
            text_append_string(output, "\n        && (");
            if (parameter_index >= required) text_append_format(output, "count <= %u || ", parameter_index);
            text_append_format(output, "%s)", test_argument(function, parameter, parameter_index));
        } else if (!accepts_anything(parameter, &type)) {
            text_append_format(output, "\n        && arguments_have_type(arguments, %u, count, %s)", fixed,
                               c_type_mask(&type));
        }
    }
}

// The checks that builtin_bind leaves to the adaptor

static void write_further_checks(TextBuffer *output, const Stub *function) {
    NODE_FOR_EACH(parameter, parameters_of(function)) {
        StubType type = read_stub_type(parameter->parameter.type);
        if (parameter_passing(parameter) == PASS_CALLABLE)
            text_append_format(output, "\n        && adapt_callable(&frame, %u, %s, &callable_%u)", parameter_index,
                               stub_type_has(&type, "null") ? "true" : "false", parameter_index);
        if (find_stub_attribute(parameter->parameter.attributes, "Path"))
            text_append_format(output, "\n        && adapt_path(&frame, %u)", parameter_index);
    }
}

// The call

static const char *unbox(const char *value, Passing passing, const Node *parameter) {
    static const char *const fields[] = {
        [PASS_INT] = "integer", [PASS_FLOAT] = "real",    [PASS_STRING] = "string",
        [PASS_ARRAY] = "array", [PASS_OBJECT] = "object", [PASS_REFERENCE] = "reference"};
    if (passing == PASS_VALUE) return value;
    if (passing == PASS_BOOL) return text_format("%s.tag == TAG_TRUE", value).bytes;
    StubType type = read_stub_type(parameter->parameter.type);
    if (passing == PASS_REFERENCE || (passing >= PASS_STRING && stub_type_has(&type, "null")))
        return text_format("adapt_nullable(%s).%s", value, fields[passing]).bytes;
    return text_format("%s.%s", value, fields[passing]).bytes;
}

static const char *pass_default(const Stub *function, const Node *parameter, Passing passing) {
    if (passing == PASS_VARIADIC) return "(Variadic){0}";
    if (!parameter->parameter.default_value) stub_fail(function, parameter, "an alias does not pass this parameter");
    if (passing == PASS_REFERENCE || passing == PASS_CALLABLE) return "NULL";
    StubValue value = evaluate_stub_expression(function, parameter->parameter.default_value);
    bool is_number = value.kind == STUB_INT || value.kind == STUB_FLOAT;
    if (is_number && (passing == PASS_INT || passing == PASS_FLOAT)) return c_number(value);
    return unbox(c_borrowed_value(value), passing, parameter);
}

static const char *pass_argument(const Stub *function, uint32_t position, Passing passing) {
    const Node *parameter = parameters_of(function)->items[position];
    if (passing != PASS_VALUE && passing != parameter_passing(parameter))
        stub_fail(function, parameter, "this parameter's C type differs from that of the function it aliases");
    if (passing == PASS_VARIADIC) return text_format("builtin_variadic(&frame, %u)", position).bytes;
    if (passing == PASS_CALLABLE)
        return text_format("callable_%u.function ? &callable_%u : NULL", position, position).bytes;
    const char *given = unbox(argument(position), passing, parameter);
    if (position < count_required_parameters(function)) return given;
    return text_format("given > %u ? %s : %s", position, given, pass_default(function, parameter, passing)).bytes;
}

static bool has_self(const Stub *function) { return function->class && !(function->node->flags & AST_STATIC); }

// An alias between a function and a method trades `self` for the first parameter.
static const char *c_call(const Stub *function) {
    const Stub *target = implementation_of(function);
    const Node *wanted = parameters_of(target);
    uint32_t available = parameters_of(function)->count;
    uint32_t position = 0;
    uint32_t first = 0;
    VECTOR(const char *) passed = {0};
    if (has_self(target))
        VECTOR_PUSH(&passed, has_self(function) ? "receiver" : pass_argument(function, position++, PASS_OBJECT));
    else if (target->class && function->class)
        VECTOR_PUSH(&passed, "receiver_class(receiver)");
    else if (target->class)
        VECTOR_PUSH(&passed, text_format("CLASS(%s)", target->class->c_name.bytes).bytes);
    else if (has_self(function) && wanted->count > available)
        VECTOR_PUSH(&passed,
                    parameter_passing(wanted->items[first++]) == PASS_OBJECT ? "receiver" : "value_object(receiver)");
    for (uint32_t i = first; i < wanted->count; i++) {
        Passing passing = parameter_passing(wanted->items[i]);
        VECTOR_PUSH(&passed, position < available ? pass_argument(function, position++, passing)
                                                  : pass_default(target, wanted->items[i], passing));
    }
    TextBuffer call = {0};
    text_append_format(&call, "php_%s(", target->c_name.bytes);
    for (size_t i = 0; i < passed.count; i++)
        text_append_format(&call, "%s\n            %s", i ? "," : "", passed.items[i]);
    text_append_char(&call, ')');
    return text_finish(&call).bytes;
}

static void write_call(TextBuffer *output, const Stub *function) {
    static const char *const boxes[] = {[PASS_VALUE] = "",
                                        [PASS_INT] = "value_int",
                                        [PASS_FLOAT] = "value_float",
                                        [PASS_BOOL] = "value_bool",
                                        [PASS_STRING] = "value_string_or_null",
                                        [PASS_ARRAY] = "adapt_array_result",
                                        [PASS_OBJECT] = "value_object_or_null"};
    Passing passing = result_passing(implementation_of(function));
    if (passing == PASS_NOTHING || passing == PASS_TRUE)
        text_append_format(output, "        %s;\n", c_call(function));
    else
        text_append_format(output, "        value = %s(%s);\n", boxes[passing], c_call(function));
    if (passing == PASS_TRUE) text_append_string(output, "        value = VALUE_TRUE;\n");
}

// How the deprecation names it, in C; NULL if there is none.
static const char *deprecated_subject(const Stub *function) {
    if (!find_stub_attribute(function->attributes, "Deprecated")) return NULL;
    return c_string(text_format("%s %s()", function->class ? "Method" : "Function", function->name.bytes));
}

void write_adaptor(TextBuffer *output, const Stub *function) {
    const char *deprecated = deprecated_subject(function);
    Service service = service_of(function);
    if (service.server.bytes) text_append_string(output, "#include \"rt/core/library/served.h\"\n");
    text_append_format(output,
                       "static void entry_%s(Value *result, Function *function, void *receiver, Value *arguments, "
                       "size_t count) {\n",
                       function->c_name.bytes);
    if (service.server.bytes) {
        text_append_format(output, "    adapt_served(result, function, receiver, arguments, count, %s, %s, %s);\n}\n",
                           service.server.bytes, c_string(service.description), deprecated ? deprecated : "NULL");
        return;
    }
    text_append_string(output, "    Frame frame;\n"
                               "    Value value = VALUE_NULL;\n"
                               "    builtin_enter(&frame, function, receiver, arguments, count);\n");
    NODE_FOR_EACH(parameter, parameters_of(function))
        if (parameter_passing(parameter) == PASS_CALLABLE)
            text_append_format(output, "    Callable callable_%u = {0};\n", parameter_index);

    text_append_string(output, "    if (");
    if (deprecated) text_append_format(output, "adapt_deprecated(function, %s) && ", deprecated);
    text_append_string(output, "(LIKELY(");
    write_quick_test(output, function);
    text_append_string(output, ") || builtin_bind(&frame))");
    write_further_checks(output, function);
    text_append_string(output, ") {\n        UNUSED uint32_t given = frame.argument_count;\n");
    write_call(output, function);
    text_append_string(output, "    }\n");

    NODE_FOR_EACH(parameter, parameters_of(function))
        if (parameter_passing(parameter) == PASS_CALLABLE)
            text_append_format(output, "    callable_release(&callable_%u);\n", parameter_index);
    if (function->extension->conceals)
        text_append_format(output, "    if (has_thrown()) conceal_%s(request.exception);\n",
                           function->extension->folder.bytes);
    text_append_string(output, "    adapt_finish(&frame, result, &value);\n}\n");
}

void write_pure_adaptor(TextBuffer *output, const Stub *function) {
    uint32_t count = count_pure_parameters(function);
    text_append_format(output, "uint64_t pure_%s(Tag *tag, UNUSED size_t given", function->c_name.bytes);
    for (uint32_t i = 0; i < count; i++) text_append_format(output, ", size_t tag_%u, uint64_t bits_%u", i, i);
    text_append_format(output, ") {\n    UNUSED Value value, arguments[%u] = {", count_fixed_parameters(function) + 1);
    for (uint32_t i = 0; i < count; i++) text_append_format(output, "{.bits = bits_%u, .tag = (Tag)tag_%u}, ", i, i);
    text_append_format(output, "VALUE_NULL};\n    __builtin_assume(given <= %u);\n", count);
    write_call(output, function);
    text_append_string(output, "    *tag = value.tag;\n    return value.bits;\n}\n");
}
