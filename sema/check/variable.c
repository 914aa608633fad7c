// sema/check/variable.c: what may be read, written, unset and referenced.
#include "base/memory.h"
#include "sema/check/state.h"

bool is_superglobal_name(Text name) {
    static const char *const names[] = {"GLOBALS", "_GET",     "_POST",  "_COOKIE", "_SERVER",
                                        "_ENV",    "_REQUEST", "_FILES", "_SESSION"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is(name, names[i])) return true;
    return false;
}

static void check_container(Checker *checker, const Node *container, VariableUse use) {
    bool is_written = use == USED_TO_WRITE || use == USED_TO_UPDATE || use == USED_TO_UNSET;
    if (node_is_variable(container)) {
        check_variable(checker, container, use);
        return;
    }
    checker_move_to(checker, container);
    if (is_written && is_compiled_to_operation(container))
        CHECK_FAIL(checker, "Cannot use result of built-in function in write context");
    if (is_written && !node_is_call(container)) CHECK_FAIL(checker, "Cannot use temporary expression in write context");
    check_expression(checker, container);
}

static void check_dim(Checker *checker, const Node *dim, VariableUse use) {
    check_container(checker, dim->dim.base, use);
    check_expression(checker, dim->dim.index);
    if (dim->dim.index) return;
    if (node_is_variable_named(dim->dim.base, "GLOBALS")) CHECK_FAIL(checker, "Cannot append to $GLOBALS");
    if (use == USED_TO_READ || use == USED_TO_TEST) CHECK_FAIL(checker, "Cannot use [] for reading");
    if (use == USED_TO_UNSET) CHECK_FAIL(checker, "Cannot use [] for unsetting");
}

void check_variable_name(Checker *checker, Text name, VariableUse use) {
    if (!text_is(name, "http_response_header")) return;
    checker->body->owns_response_header |= use == USED_TO_WRITE || use == USED_AS_REFERENCE;
    if (use == USED_TO_READ && !checker->body->owns_response_header)
        CHECK_DEPRECATE(checker, "The predefined locally scoped $http_response_header variable is deprecated, call "
                                 "http_get_last_response_headers() instead");
}

void check_variable(Checker *checker, const Node *variable, VariableUse use) {
    checker_move_to(checker, variable);
    switch (variable->kind) {
    case NODE_VARIABLE:
        if (variable->variable.name->kind == NODE_STRING)
            check_variable_name(checker, variable->variable.name->text, use);
        check_expression(checker, variable->variable.name);
        break;
    case NODE_DIM: check_dim(checker, variable, use); break;
    case NODE_PROPERTY:
    case NODE_NULLSAFE_PROPERTY:
        check_container(checker, variable->property.object, use);
        check_expression(checker, variable->property.name);
        break;
    case NODE_STATIC_PROPERTY:
        check_class_reference(checker, variable->static_property.class);
        check_expression(checker, variable->static_property.name);
        break;
    default: check_expression(checker, variable);
    }
}

void check_writable(Checker *checker, const Node *variable) {
    if (variable->kind == NODE_CALL || variable->kind == NODE_PIPE)
        CHECK_FAIL(checker, "Can't use function return value in write context");
    if (node_is_call(variable)) CHECK_FAIL(checker, "Can't use method return value in write context");
    if (node_is_short_circuited(variable)) CHECK_FAIL(checker, "Can't use nullsafe operator in write context");
    if (node_is_variable_named(variable, "GLOBALS"))
        CHECK_FAIL(checker, "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
}

void check_referenced(Checker *checker, const Node *variable) {
    if (node_is_short_circuited(variable)) CHECK_FAIL(checker, "Cannot take reference of a nullsafe chain");
    check_variable(checker, variable, USED_TO_WRITE);
}

bool can_be_written(const Node *expression) {
    while (expression->kind == NODE_DIM || expression->kind == NODE_PROPERTY) expression = node_child(expression, 0);
    return (node_is_variable(expression) || node_is_call(expression)) && !node_is_short_circuited(expression);
}

// Patterns

bool pattern_has_reference(const Node *pattern) {
    if (pattern->kind != NODE_ARRAY) return false;
    NODE_FOR_EACH(item, pattern)
        if (item && ((item->flags & AST_BY_REFERENCE) || pattern_has_reference(item->array_item.value))) return true;
    return false;
}

static bool is_keyed(const Node *pattern) {
    NODE_FOR_EACH(item, pattern)
        if (item) return item->array_item.key;
    return false;
}

static void check_pattern_item(Checker *checker, const Node *pattern, const Node *item, bool wants_key) {
    const Node *target = item->array_item.value;
    if (item->flags & AST_SPREAD) CHECK_FAIL(checker, "Spread operator is not supported in assignments");
    if (wants_key != (item->array_item.key != NULL))
        CHECK_FAIL(checker, "Cannot mix keyed and unkeyed array entries in assignments");
    check_expression(checker, item->array_item.key);
    if (target->kind != NODE_ARRAY && !can_be_written(target))
        CHECK_FAIL(checker, "Assignments can only happen to writable values");
    if (target->flags & AST_LONG_ARRAY) CHECK_FAIL(checker, "Cannot assign to array(), use [] instead");
    if (target->kind == NODE_ARRAY && (target->flags & AST_LIST) != (pattern->flags & AST_LIST))
        CHECK_FAIL(checker, "Cannot mix [] and list()");
    check_assignment_target(checker, target);
}

static void check_pattern(Checker *checker, const Node *pattern) {
    bool wants_keys = is_keyed(pattern);
    bool has_items = false;
    NODE_FOR_EACH(item, pattern) {
        has_items |= item != NULL;
        if (item)
            check_pattern_item(checker, pattern, item, wants_keys);
        else if (wants_keys)
            CHECK_FAIL(checker, "Cannot use empty array entries in keyed array assignment");
    }
    if (!has_items) CHECK_FAIL(checker, "Cannot use empty list");
}

// Assignments

void check_assignment_target(Checker *checker, const Node *target) {
    if (target->kind == NODE_ARRAY) {
        check_pattern(checker, target);
        return;
    }
    if (node_is_variable_named(target, "this")) CHECK_FAIL(checker, "Cannot re-assign $this");
    check_writable(checker, target);
    check_variable(checker, target, USED_TO_WRITE);
}

static void check_destructuring(Checker *checker, const Node *pattern, const Node *value) {
    if (!pattern_has_reference(pattern))
        check_expression(checker, value);
    else if (node_is_variable(value) || node_is_call(value))
        check_referenced(checker, value);
    else
        CHECK_FAIL(checker, "Cannot assign reference to non referenceable value");
    check_pattern(checker, pattern);
}

static void check_reference_source(Checker *checker, const Node *source) {
    if (node_is_variable_named(source, "GLOBALS")) CHECK_FAIL(checker, "Cannot acquire reference to $GLOBALS");
    check_referenced(checker, source);
    if (is_compiled_to_operation(source))
        CHECK_FAIL(checker, "Cannot use result of built-in function in write context");
}

void check_assignment(Checker *checker, const Node *assignment) {
    const Node *target = assignment->assign.target;
    const Node *value = assignment->assign.value;
    if (target->kind == NODE_ARRAY) {
        check_destructuring(checker, target, value);
        return;
    }
    if (assignment->kind == NODE_ASSIGN_OPERATION) {
        check_writable(checker, target);
        check_variable(checker, target, USED_TO_UPDATE);
    } else {
        check_assignment_target(checker, target);
    }
    if (assignment->kind == NODE_ASSIGN_COALESCE)
        for (const Node *step = target; step->kind == NODE_DIM || step->kind == NODE_PROPERTY;
             step = node_child(step, 0))
            if (!node_child(step, 1)) CHECK_FAIL(checker, "Cannot use [] for reading");
    if (assignment->kind == NODE_ASSIGN_REFERENCE)
        check_reference_source(checker, value);
    else
        check_expression(checker, value);
}
