// sema/check/check.c: the checks of statements.
#include "rt/ext/api.h"
#include "sema/check/names.h"
#include "sema/check/script.h"
#include "sema/check/state.h"
#include "sema/ir/constants.h"

static void check_expressions(Checker *checker, const Node *list) {
    NODE_FOR_EACH(expression, list) check_expression(checker, expression);
}

// Variables

static void check_global(Checker *checker, const Node *variable) {
    check_expression(checker, variable);
    if (node_is_variable_named(variable, "this")) CHECK_FAIL(checker, "Cannot use $this as global variable");
}

static void check_static_variable(Checker *checker, const Node *statement) {
    Text name = statement->static_variable.name->text;
    if (text_is(name, "this")) CHECK_FAIL(checker, "Cannot use $this as static variable");
    if (!map_add(&checker->body->static_variables, name, NULL))
        CHECK_FAIL(checker, "Duplicate declaration of static variable $%s", name.bytes);
    check_expression(checker, statement->static_variable.value);
}

static void check_unset(Checker *checker, const Node *variable) {
    check_writable(checker, variable);
    if (node_is_variable_named(variable, "this")) CHECK_FAIL(checker, "Cannot unset $this");
    if (variable->kind == NODE_DIM && !variable->dim.index) CHECK_FAIL(checker, "Cannot use [] for unsetting");
    check_variable(checker, variable, USED_TO_UNSET);
}

// Control flow

static void check_for(Checker *checker, const Node *loop) {
    check_expressions(checker, loop->for_loop.initial);
    check_enclosed(checker, ENCLOSURE_LOOP, loop->for_loop.body);
    check_expressions(checker, loop->for_loop.steps);
    check_expressions(checker, loop->for_loop.conditions);
}

static void check_foreach(Checker *checker, const Node *loop) {
    const Node *subject = loop->foreach.subject;
    const Node *value = loop->foreach.value;
    if (loop->flags & AST_KEY_BY_REFERENCE) CHECK_FAIL(checker, "Key element cannot be a reference");
    if (node_is(loop->foreach.key, NODE_ARRAY)) CHECK_FAIL(checker, "Cannot use list as key element");
    bool is_by_reference = (loop->flags & AST_BY_REFERENCE) || pattern_has_reference(value);
    if (is_by_reference && node_is_variable(subject) && can_be_written(subject))
        check_variable(checker, subject, USED_TO_WRITE);
    else
        check_expression(checker, subject);
    check_assignment_target(checker, value);
    if (loop->foreach.key) check_assignment_target(checker, loop->foreach.key);
    check_enclosed(checker, ENCLOSURE_LOOP, loop->foreach.body);
}

static void check_switch(Checker *checker, const Node *statement) {
    check_expression(checker, statement->switch_statement.subject);
    bool has_default = false;
    NODE_FOR_EACH(branch, statement->switch_statement.cases) {
        checker_move_to(checker, branch);
        if (branch->flags & AST_SEMICOLON_CASE)
            CHECK_DEPRECATE(checker,
                            "Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead");
        if (has_default && !branch->switch_case.value)
            CHECK_FAIL(checker, "Switch statements may only contain one default clause");
        has_default |= !branch->switch_case.value;
        check_expression(checker, branch->switch_case.value);
    }
    check_enclosed(checker, ENCLOSURE_SWITCH, statement->switch_statement.cases);
}

static void check_catch(Checker *checker, const Node *clause) {
    NODE_FOR_EACH(class, clause->catch.classes)
        if (class->name_kind != NAME_RESOLVED) CHECK_FAIL(checker, "Bad class name in the catch statement");
    if (clause->catch.variable && text_is(clause->catch.variable->text, "this"))
        CHECK_FAIL(checker, "Cannot re-assign $this");
    check_statement(checker, clause->catch.body);
}

static void check_try(Checker *checker, const Node *statement) {
    if (!statement->try.catches->count && !statement->try.finally)
        CHECK_FAIL(checker, "Cannot use try without catch or finally");
    check_statement(checker, statement->try.body);
    check_statement(checker, statement->try.catches);
    if (statement->try.finally) check_enclosed(checker, ENCLOSURE_FINALLY, statement->try.finally);
}

// Declarations

static bool is_written_literal(const Node *node) {
    return (node->kind == NODE_INTEGER || node->kind == NODE_FLOAT || node->kind == NODE_STRING) &&
           !node->written.bytes;
}

static void check_encoding_name(Checker *checker, const Node *value) {
    String *name = value_to_string(value->kind == NODE_STRING    ? value_string(literal_intern(value->text))
                                   : value->kind == NODE_INTEGER ? value_int(value->integer)
                                                                 : value_float(value->real));
    if (!script_knows_encoding(text_of_string(name))) CHECK_WARN(checker, "Unsupported encoding [%s]", name->bytes);
    string_release(name);
}

static void check_encoding(Checker *checker, const Node *declare, const Node *value) {
    if (!is_written_literal(value))
        diagnose(checker->diagnostics, SEVERITY_COMPILE_ERROR, checker->position, "Encoding must be a literal");
    if (!ini_bool(INI_ZEND_MULTIBYTE))
        CHECK_WARN(checker, "declare(encoding=...) ignored because Zend multibyte feature is turned off by settings");
    else if (is_written_literal(value))
        check_encoding_name(checker, value);
    if (!is_first_statement(checker->file, declare))
        CHECK_FAIL(checker, "Encoding declaration pragma must be the very first statement in the script");
}

static void check_strict_types(Checker *checker, const Node *declare, const Node *value) {
    if (!is_first_statement(checker->file, declare))
        CHECK_FAIL(checker, "strict_types declaration must be the very first statement in the script");
    if (declare->declare.body) CHECK_FAIL(checker, "strict_types declaration must not use block mode");
    if (value->kind != NODE_INTEGER || value->integer > 1)
        CHECK_FAIL(checker, "strict_types declaration must have 0 or 1 as its value");
}

static void check_declare(Checker *checker, const Node *declare) {
    NODE_FOR_EACH(directive, declare->declare.directives) {
        Text name = directive->declarator.name->text;
        const Node *value = directive->declarator.value;
        if (text_is_caseless(name, "encoding"))
            check_encoding(checker, declare, value);
        else if (!is_written_literal(value))
            CHECK_FAIL(checker, "declare(%s) value must be a literal", name.bytes);
        else if (text_is_caseless(name, "strict_types"))
            check_strict_types(checker, declare, value);
        else if (!text_is_caseless(name, "ticks"))
            CHECK_WARN(checker, "Unsupported declare '%s'", name.bytes);
    }
    check_statement(checker, declare->declare.body);
}

static void check_constants(Checker *checker, const Node *group) {
    NODE_FOR_EACH(declarator, group->group.declarators) {
        Text name = declarator->declarator.name->written;
        check_constant_expression(checker, declarator->declarator.value, true);
        if (text_is_caseless(name, "true") || text_is_caseless(name, "false") || text_is_caseless(name, "null"))
            CHECK_FAIL(checker, "Cannot redeclare constant '%s'", name.bytes);
    }
    if (group->group.attributes && group->group.declarators->count > 1)
        CHECK_FAIL(checker, "Cannot apply attributes to multiple constants at once");
    check_attributes(checker, group->group.attributes, SITE_CONSTANT);
}

void check_statement(Checker *checker, const Node *statement) {
    if (!statement) return;
    checker_move_to(checker, statement);
    switch (statement->kind) {
    case NODE_LIST:
    case NODE_BLOCK:
    case NODE_IF:
        NODE_FOR_EACH(inner, statement) check_statement(checker, inner);
        break;
    case NODE_IF_BRANCH:
        check_expression(checker, statement->if_branch.condition);
        check_statement(checker, statement->if_branch.body);
        break;
    case NODE_WHILE:
        check_enclosed(checker, ENCLOSURE_LOOP, statement->while_loop.body);
        check_expression(checker, statement->while_loop.condition);
        break;
    case NODE_DO_WHILE:
        check_enclosed(checker, ENCLOSURE_LOOP, statement->do_while.body);
        check_expression(checker, statement->do_while.condition);
        break;
    case NODE_EXPRESSION_STATEMENT:
    case NODE_ECHO: check_expression(checker, statement->statement.value); break;
    case NODE_RETURN: check_return(checker, statement->statement.value); break;
    case NODE_BREAK:
    case NODE_CONTINUE: check_break(checker, statement); break;
    case NODE_LABEL: check_label(checker, statement); break;
    case NODE_GOTO: check_goto(checker, statement); break;
    case NODE_UNSET: check_unset(checker, statement->statement.value); break;
    case NODE_GLOBAL: check_global(checker, statement->statement.value); break;
    case NODE_STATIC_VARIABLE: check_static_variable(checker, statement); break;
    case NODE_FOR: check_for(checker, statement); break;
    case NODE_FOREACH: check_foreach(checker, statement); break;
    case NODE_SWITCH: check_switch(checker, statement); break;
    case NODE_SWITCH_CASE: check_statement(checker, statement->switch_case.body); break;
    case NODE_TRY: check_try(checker, statement); break;
    case NODE_CATCH: check_catch(checker, statement); break;
    case NODE_DECLARE: check_declare(checker, statement); break;
    case NODE_CONSTANTS: check_constants(checker, statement); break;
    case NODE_FUNCTION: check_function_declaration(checker, statement, false); break;
    case NODE_CLASS: check_class(checker, statement); break;
    default: break;
    }
}

static void check_top_level(Checker *checker, const Node *statement) {
    if (node_is(statement, NODE_BLOCK)) {
        NODE_FOR_EACH(inner, statement) check_top_level(checker, inner);
    } else if (node_is(statement, NODE_NAMESPACE)) {
        check_top_level(checker, statement->namespace.body);
    } else if (node_is(statement, NODE_FUNCTION)) {
        check_function_declaration(checker, statement, true);
    } else {
        check_statement(checker, statement);
    }
}

void check_file(const Source *source, Node *file, Diagnostics *diagnostics) {
    if (diagnostics_error(diagnostics)) return;
    CheckedBody body = {0};
    Checker checker = {.source = source, .file = file, .diagnostics = diagnostics, .body = &body};
    check_top_level(&checker, file);
    check_jump_targets(&checker);
}
