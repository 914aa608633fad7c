// sema/check/call.c: the checks of calls and their arguments.
#include "base/memory.h"
#include "rt/ext/api.h"
#include "sema/check/state.h"

static bool has_plain_arguments(const Node *arguments, uint32_t count) {
    NODE_FOR_EACH(argument, arguments)
        if (argument->kind == NODE_NAMED_ARGUMENT || argument->kind == NODE_SPREAD_ARGUMENT) return false;
    return arguments->kind == NODE_ARGUMENTS && arguments->count == count;
}

bool is_compiled_to_operation(const Node *call) {
    static const char *const of_one_argument[] = {
        "strlen",    "is_null",  "is_bool",   "is_long",     "is_int",    "is_integer", "is_float", "is_double",
        "is_string", "is_array", "is_object", "is_resource", "is_scalar", "boolval",    "intval",   "doubleval",
        "floatval",  "strval",   "count",     "sizeof",      "get_class", "gettype",    "clone"};
    static const char *const of_no_argument[] = {"func_get_args", "func_num_args", "get_class", "get_called_class"};
    if (call->kind == NODE_CLONE) return true;
    if (call->kind != NODE_CALL || call->call.callee->kind != NODE_NAME) return false;
    Text name = call->call.callee->text;
    const Node *arguments = call->call.arguments;
    for (size_t i = 0; i < COUNT_OF(of_one_argument); i++)
        if (text_is_caseless(name, of_one_argument[i]) && has_plain_arguments(arguments, 1)) return true;
    for (size_t i = 0; i < COUNT_OF(of_no_argument); i++)
        if (text_is_caseless(name, of_no_argument[i]) && has_plain_arguments(arguments, 0)) return true;
    return text_is_caseless(name, "array_key_exists") && has_plain_arguments(arguments, 2);
}

// Arguments

// A function that PHP knows when it compiles the call: one declared earlier in the file, or a builtin.
typedef struct KnownCallee {
    const Node *declaration;
    const Code *builtin;
} KnownCallee;

static VariableUse use_of_argument(KnownCallee callee, uint32_t position) {
    if (callee.builtin) return code_wants_reference(callee.builtin, position) ? USED_AS_REFERENCE : USED_TO_READ;
    const Node *parameters = callee.declaration ? callee.declaration->function.parameters : NULL;
    if (position >= node_count(parameters)) return USED_AS_ARGUMENT;
    return parameters->items[position]->flags & AST_BY_REFERENCE ? USED_TO_WRITE : USED_TO_READ;
}

// For an unknown callee, PHP compiles a plain variable as if it were read.
static void check_argument(Checker *checker, const Node *value, VariableUse use) {
    if (node_is_variable(value) && !node_is_short_circuited(value) &&
        (value->kind != NODE_VARIABLE || use != USED_AS_ARGUMENT))
        check_variable(checker, value, use);
    else
        check_expression(checker, value);
}

static void check_arguments(Checker *checker, const Node *arguments, KnownCallee callee) {
    bool has_named = false;
    bool has_spread = false;
    NODE_FOR_EACH(argument, arguments) {
        if (argument->kind == NODE_SPREAD_ARGUMENT) {
            if (has_named) CHECK_FAIL(checker, "Cannot use argument unpacking after named arguments");
            has_spread = true;
            check_expression(checker, argument->spread_argument.value);
        } else if (argument->kind == NODE_NAMED_ARGUMENT) {
            has_named = true;
            check_argument(checker, argument->named_argument.value, USED_AS_ARGUMENT);
        } else {
            if (has_spread) CHECK_FAIL(checker, "Cannot use positional argument after argument unpacking");
            if (has_named) CHECK_FAIL(checker, "Cannot use positional argument after named argument");
            check_argument(checker, argument, use_of_argument(callee, argument_index));
        }
    }
}

// Callees

bool is_parent_hook_call(const Node *call) {
    const Node *property = call->static_call.class;
    const Node *hook = call->static_call.name;
    if (property->kind != NODE_STATIC_PROPERTY || (property->flags & AST_PARENTHESIZED)) return false;
    const Node *class = property->static_property.class;
    return class->kind == NODE_NAME && class->name_kind == NAME_PARENT &&
           property->static_property.name->kind == NODE_STRING && hook->kind == NODE_STRING &&
           (text_is_caseless(hook->text, "get") || text_is_caseless(hook->text, "set"));
}

static void check_parent_hook_call(Checker *checker, const Node *call) {
    const char *property = call->static_call.class->static_property.name->text.bytes;
    Text hook = call->static_call.name->text;
    const Node *function = checker->body->function;
    if (!checker->class)
        CHECK_FAIL(checker, "Cannot use \"parent\" when no class scope is active");
    else if (call->static_call.arguments->kind == NODE_CALLABLE_PLACEHOLDER)
        CHECK_FAIL(checker, "Cannot create Closure for parent property hook call");
    else if (!node_is(function, NODE_HOOK))
        CHECK_FAIL(checker, "Must not use parent::$%s::%s() outside a property hook", property, hook.bytes);
    else if (!text_is(checker->class->hooked_property, property))
        CHECK_FAIL(checker, "Must not use parent::$%s::%s() in a different property ($%s)", property, hook.bytes,
                   checker->class->hooked_property.bytes);
    else if (!text_equal_caseless(function->function.name->text, hook))
        CHECK_FAIL(checker, "Must not use parent::$%s::%s() in a different property hook (%s)", property, hook.bytes,
                   text_lower(function->function.name->text).bytes);
}

static void check_method_name(Checker *checker, const Node *name) {
    check_expression(checker, name);
    if (folded_keyword(checker, name) & ~KEYWORD_STRING) CHECK_FAIL(checker, "Method name must be a string");
}

static KnownCallee check_callee(Checker *checker, const Node *call) {
    const Node *first = node_child(call, 0);
    if (call->kind == NODE_CALL && first->kind == NODE_NAME)
        return first->name_kind != NAME_RESOLVED
                   ? (KnownCallee){0}
                   : (KnownCallee){map_get(&checker->functions, text_lower(first->text)),
                                   builtin_function_find(first->text.bytes, first->text.length)};
    if (call->kind == NODE_STATIC_CALL && is_parent_hook_call(call)) {
        check_parent_hook_call(checker, call);
        return (KnownCallee){0};
    }
    if (first->kind == NODE_CLASS)
        check_class(checker, first);
    else if (call->kind == NODE_NEW || call->kind == NODE_STATIC_CALL)
        check_class_reference(checker, first);
    else
        check_expression(checker, first);
    if (call->kind != NODE_CALL && call->kind != NODE_NEW) check_method_name(checker, node_child(call, 1));
    return (KnownCallee){0};
}

void check_call(Checker *checker, const Node *call) {
    const Node *arguments = node_child(call, call->count - 1);
    check_arguments(checker, arguments, check_callee(checker, call));
    if (arguments->kind != NODE_CALLABLE_PLACEHOLDER) return;
    if (call->kind == NODE_NEW) CHECK_FAIL(checker, "Cannot create Closure for new expression");
    if (call->kind != NODE_STATIC_CALL && node_is_short_circuited(call))
        CHECK_FAIL(checker, "Cannot combine nullsafe operator with Closure creation");
}
