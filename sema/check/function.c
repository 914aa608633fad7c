// sema/check/function.c: the checks of every kind of function: its parameters, what it captures and what it returns.
#include "sema/check/file_names.h"
#include "sema/check/state.h"

static bool is_closure(const Node *function) {
    return node_is(function, NODE_CLOSURE) || node_is(function, NODE_ARROW_FUNCTION);
}

static Text display_name(const Checker *checker, const Node *function) {
    const CheckedBody *outer = checker->body;
    if (is_closure(function) && !outer->function)
        return text_format("{closure:%s:%u}", file_name_shown(checker->source->path).bytes, function->line);
    if (is_closure(function))
        return text_format("{closure:%s%s:%u}", outer->name.bytes, is_closure(outer->function) ? "" : "()",
                           function->line);
    Text name = function->function.name->text;
    if (function->kind == NODE_HOOK)
        name = text_format("$%s::%s", checker->class->hooked_property.bytes, text_lower(name).bytes);
    return function->kind == NODE_FUNCTION ? name : text_format("%s::%s", checker->class->name.bytes, name.bytes);
}

// Parameters

static bool is_implicitly_nullable(const Node *parameter) {
    const Node *type = parameter->parameter.type;
    return type && node_is(parameter->parameter.default_value, NODE_NULL) && !(type_keywords_of(type) & KEYWORD_NULL) &&
           !node_is_promoted(parameter);
}

static const Node *find_last_required(const Node *parameters) {
    const Node *last = NULL;
    NODE_FOR_EACH(parameter, parameters)
        if (!parameter->parameter.default_value && !(parameter->flags & AST_SPREAD)) last = parameter;
    return last;
}

static void check_parameter_default(Checker *checker, const Node *parameter, const Node *last_required) {
    if (!parameter->parameter.default_value) return;
    if (parameter->flags & AST_SPREAD) CHECK_FAIL(checker, "Variadic parameter cannot have a default value");
    check_constant_expression(checker, parameter->parameter.default_value, true);
    if (last_required && last_required->span.start > parameter->span.start && !is_implicitly_nullable(parameter))
        CHECK_DEPRECATE(
            checker,
            "%s(): Optional parameter $%s declared before required parameter $%s is implicitly treated as a "
            "required parameter",
            checker->body->name.bytes, parameter->parameter.name->text.bytes,
            last_required->parameter.name->text.bytes);
}

static CheckedType check_parameter_type(Checker *checker, const Node *parameter) {
    const char *name = parameter->parameter.name->text.bytes;
    CheckedType type = check_type(checker, parameter->parameter.type);
    if (type.keywords & KEYWORD_VOID) CHECK_FAIL(checker, "void cannot be used as a parameter type");
    if (type.keywords & KEYWORD_NEVER) CHECK_FAIL(checker, "never cannot be used as a parameter type");
    uint32_t given = folded_keyword(checker, parameter->parameter.default_value);
    if (is_implicitly_nullable(parameter))
        CHECK_DEPRECATE(checker,
                        "%s(): Implicitly marking parameter $%s as nullable is deprecated, the explicit nullable type "
                        "must be used instead",
                        checker->body->name.bytes, name);
    else if (!admits_folded(type, given))
        CHECK_FAIL(checker, "Cannot use %s as default value for parameter $%s of type %s", folded_type_name(given),
                   name, checked_type_text(type).bytes);
    return type;
}

// Returns the parameters by name.
static Map check_parameters(Checker *checker, const Node *parameters) {
    Map names = {0};
    const Node *last_required = find_last_required(parameters);
    NODE_FOR_EACH(parameter, parameters) {
        checker_move_to(checker, parameter);
        Text name = parameter->parameter.name->text;
        if (is_superglobal_name(name)) CHECK_FAIL(checker, "Cannot re-assign auto-global variable %s", name.bytes);
        if (!map_add(&names, name, parameter)) CHECK_FAIL(checker, "Redefinition of parameter $%s", name.bytes);
        if (text_is(name, "this")) CHECK_FAIL(checker, "Cannot use $this as parameter");
        check_variable_name(checker, name, USED_TO_WRITE);
        if (parameter_index && (parameters->items[parameter_index - 1]->flags & AST_SPREAD))
            CHECK_FAIL(checker, "Only the last parameter can be variadic");
        check_parameter_default(checker, parameter, last_required);
        CheckedType type = check_parameter_type(checker, parameter);
        bool is_promoted = node_is_promoted(parameter);
        check_attributes(checker, parameter->parameter.attributes, SITE_PARAMETER | (is_promoted ? SITE_PROPERTY : 0));
        if (is_promoted) check_promoted_property(checker, parameter, type);
    }
    return names;
}

// Captures

static void check_captures(Checker *checker, const Node *uses) {
    NODE_FOR_EACH(use, uses) {
        if (text_is(use->text, "this")) CHECK_FAIL(checker, "Cannot use $this as lexical variable");
        if (is_superglobal_name(use->text)) CHECK_FAIL(checker, "Cannot use auto-global as lexical variable");
        if (!map_add(&checker->body->static_variables, use->text, NULL))
            CHECK_FAIL(checker, "Cannot use variable $%s twice", use->text.bytes);
        checker_move_to(checker, use);
    }
}

// Results

static bool admits_generator(CheckedType type) {
    VECTOR_FOR_EACH(classes, &type.classes)
        VECTOR_FOR_EACH(class, classes)
            if (text_is_caseless(*class, "Traversable") || text_is_caseless(*class, "Iterator") ||
                text_is_caseless(*class, "Generator"))
                return true;
    return type.keywords & KEYWORD_OBJECT;
}

static void check_no_discard(Checker *checker, const Node *function, CheckedType result) {
    const Node *attributes = function->function.attributes;
    if (!has_attribute(attributes, "NoDiscard")) return;
    if (function->kind == NODE_HOOK) {
        if (!has_attribute(attributes, "DelayedTargetValidation"))
            CHECK_FAIL(checker, "#[\\NoDiscard] is not supported for property hooks");
    } else if (result.keywords & (KEYWORD_VOID | KEYWORD_NEVER)) {
        CHECK_FAIL(checker, "A %s %s does not return a value, but #[\\NoDiscard] requires a return value",
                   result.keywords & KEYWORD_VOID ? "void" : "never returning", checker->class ? "method" : "function");
    }
}

void check_return(Checker *checker, const Node *value) {
    uint32_t flags = checker->body->function ? checker->body->function->flags : 0;
    if (value && (flags & AST_BY_REFERENCE) && !(flags & AST_GENERATOR) && node_is_variable(value))
        check_referenced(checker, value);
    else
        check_expression(checker, value);
    if (!checker->body->return_type || (flags & AST_GENERATOR)) return;

    uint32_t keywords = type_keywords_of(checker->body->return_type);
    const char *noun = checker->class ? "method" : "function";
    if (keywords & KEYWORD_NEVER)
        CHECK_FAIL(checker, "A never-returning %s must not return", noun);
    else if (value && (keywords & KEYWORD_VOID))
        CHECK_FAIL(checker, "A void %s must not return a value%s", noun,
                   value->kind == NODE_NULL ? " (did you mean \"return;\" instead of \"return null;\"?)" : "");
    else if (!value && !(keywords & KEYWORD_VOID))
        CHECK_FAIL(checker, "A %s with return type must return a value%s", noun,
                   keywords & KEYWORD_NULL ? " (did you mean \"return null;\" instead of \"return;\"?)" : "");
}

// The whole

static void check_signature(Checker *checker, const Node *function) {
    check_attributes(checker, function->function.attributes,
                     function->kind == NODE_METHOD || function->kind == NODE_HOOK ? SITE_METHOD : SITE_FUNCTION);
    checker_move_to(checker, function);
    CheckedType result = check_type(checker, checker->body->return_type);
    if ((function->flags & AST_BY_REFERENCE) && (result.keywords & KEYWORD_VOID))
        CHECK_DEPRECATE(checker, "%s(): Returning by reference from a void function is deprecated",
                        checker->body->name.bytes);
    check_captures(checker, function->function.uses);
    Map parameters = check_parameters(checker, function->function.parameters);
    if ((function->flags & AST_GENERATOR) && checker->body->return_type && !admits_generator(result))
        CHECK_FAIL(checker, "Generator return type must be a supertype of Generator, %s given",
                   checked_type_text(result).bytes);
    NODE_FOR_EACH(use, function->function.uses)
        if (map_has(&parameters, use->text))
            CHECK_FAIL(checker, "Cannot use lexical variable $%s as a parameter name", use->text.bytes);
    check_no_discard(checker, function, result);
}

// An expression as the body is what the function returns, unless it never returns or is a set hook.
static void check_body(Checker *checker, const Node *function) {
    const Node *body = function->function.body;
    uint32_t keywords = type_keywords_of(checker->body->return_type);
    if (!body || body->kind == NODE_BLOCK)
        check_statement(checker, body);
    else if (keywords & (function->kind == NODE_HOOK ? KEYWORD_VOID : KEYWORD_NEVER))
        check_expression(checker, body);
    else
        check_return(checker, body);
}

void check_function(Checker *checker, const Node *function, const Node *return_type) {
    CheckedBody *outer_body = checker->body;
    CheckedClass *outer_class = checker->class;
    CheckedBody body = {.function = function, .name = display_name(checker, function), .return_type = return_type};
    checker->body = &body;
    if (function->kind == NODE_FUNCTION) checker->class = NULL;
    checker_move_to(checker, function);
    check_signature(checker, function);
    check_body(checker, function);
    checker_move_to(checker, function);
    if (function->kind == NODE_METHOD) check_magic_method(checker, function);
    check_jump_targets(checker);
    checker->position.line = function->span.end_line;
    checker->body = outer_body;
    checker->class = outer_class;
}

void check_function_declaration(Checker *checker, const Node *function, bool is_top_level) {
    const Node *name = function->function.name;
    checker_move_to(checker, function);
    if (text_is_caseless(name->text, "__autoload"))
        CHECK_FAIL(checker, "__autoload() is no longer supported, use spl_autoload_register() instead");
    if (text_is_caseless(name->written, "assert"))
        CHECK_FAIL(checker,
                   "Defining a custom assert() function is not allowed, as the function has special semantics");
    check_function(checker, function, function->function.return_type);
    if (!is_top_level || map_add(&checker->functions, text_lower(name->text), (void *)function)) return;
    const Node *first = map_get(&checker->functions, text_lower(name->text));
    checker_move_to(checker, function);
    CHECK_FAIL(checker, "Cannot redeclare function %s() (previously declared in %s:%u)", name->text.bytes,
               file_name_shown(checker->source->path).bytes, first->line);
}
