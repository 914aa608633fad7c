// sema/check/expression.c: the checks of operators and literals.
#include "sema/check/state.h"

void check_class_reference(Checker *checker, const Node *class) {
    if (class->kind == NODE_NAME) {
        check_class_keyword(checker, class);
        return;
    }
    check_expression(checker, class);
    if (folded_keyword(checker, class) & ~KEYWORD_STRING) CHECK_FAIL(checker, "Illegal class name");
}

static void check_class_name(Checker *checker, const Node *class) {
    uint32_t keyword = folded_keyword(checker, class);
    if (keyword && class->kind != NODE_STRING && class->kind != NODE_INTEGER && class->kind != NODE_FLOAT)
        CHECK_FAIL(checker, "Cannot use \"::class\" on %s", keywords_text(keyword));
    check_class_reference(checker, class);
}

// Arrays

static void check_folded_item(Checker *checker, const Node *item) {
    uint32_t value = folded_keyword(checker, item->array_item.value);
    if ((item->flags & AST_SPREAD) && value != KEYWORD_ARRAY)
        CHECK_FAIL(checker, "Only arrays and Traversables can be unpacked, %s given", keywords_text(value));
    if (folded_keyword(checker, item->array_item.key) == KEYWORD_ARRAY) CHECK_FAIL(checker, "Illegal offset type");
}

void check_array_shape(Checker *checker, const Node *array) {
    if (array->flags & AST_LIST) CHECK_FAIL(checker, "Cannot use list() as standalone expression");
    bool has_suspect = false;
    NODE_FOR_EACH(item, array) {
        if (!item) {
            if (item_index) checker_move_to(checker, array->items[item_index - 1]);
            CHECK_FAIL(checker, "Cannot use empty array elements in arrays");
            return;
        }
        has_suspect |= (item->flags & AST_SPREAD) || node_is(item->array_item.key, NODE_ARRAY);
    }
    if (has_suspect && folded_keyword(checker, array))
        NODE_FOR_EACH(item, array) check_folded_item(checker, item);
}

static void check_array_item(Checker *checker, const Node *item) {
    check_expression(checker, item->array_item.key);
    if (item->flags & AST_BY_REFERENCE) {
        check_writable(checker, item->array_item.value);
        check_variable(checker, item->array_item.value, USED_TO_WRITE);
    } else {
        check_expression(checker, item->array_item.value);
    }
}

// Operators

static void check_interpolation(Checker *checker, const Node *string) {
    NODE_FOR_EACH(part, string) {
        if (part->flags & AST_DOLLAR_BRACE)
            CHECK_DEPRECATE(checker, "Using ${var} in strings is deprecated, use {$var} instead");
        if (part->flags & AST_DOLLAR_BRACE_EXPRESSION)
            CHECK_DEPRECATE(checker,
                            "Using ${expr} (variable variables) in strings is deprecated, use {${expr}} instead");
        check_expression(checker, part);
    }
}

static void check_conditional_nesting(Checker *checker, const Node *outer) {
    const Node *inner = outer->conditional.condition;
    if (inner->kind != NODE_CONDITIONAL || (inner->flags & AST_PARENTHESIZED)) return;
    if (inner->conditional.if_true && outer->conditional.if_true)
        CHECK_FAIL(checker, "Unparenthesized `a ? b : c ? d : e` is not supported. Use either `(a ? b : c) ? d : e` or "
                            "`a ? b : (c ? d : e)`");
    else if (inner->conditional.if_true)
        CHECK_FAIL(checker, "Unparenthesized `a ? b : c ?: d` is not supported. Use either `(a ? b : c) ?: d` or "
                            "`a ? b : (c ?: d)`");
    else if (outer->conditional.if_true)
        CHECK_FAIL(checker, "Unparenthesized `a ?: b ? c : d` is not supported. Use either `(a ?: b) ? c : d` or "
                            "`a ?: (b ? c : d)`");
}

static void check_match(Checker *checker, const Node *match) {
    check_expression(checker, match->match.subject);
    bool has_default = false;
    NODE_FOR_EACH(arm, match->match.arms) {
        if (arm->match_arm.conditions) continue;
        checker_move_to(checker, arm);
        if (has_default) CHECK_FAIL(checker, "Match expressions may only contain one default arm");
        has_default = true;
    }
    NODE_FOR_EACH(arm, match->match.arms) check_expression(checker, arm->match_arm.conditions);
    NODE_FOR_EACH(arm, match->match.arms) check_expression(checker, arm->match_arm.result);
}

static void check_yield(Checker *checker, const Node *yield) {
    const Node *function = checker->body->function;
    if (!function) CHECK_FAIL(checker, "The \"yield\" expression can only be used inside a function");
    bool is_by_reference = function && (function->flags & AST_BY_REFERENCE);
    if (yield->kind == NODE_YIELD_FROM) {
        if (is_by_reference) CHECK_FAIL(checker, "Cannot use \"yield from\" inside a by-reference generator");
        check_expression(checker, yield->unary.operand);
        return;
    }
    const Node *value = yield->yield.value;
    check_expression(checker, yield->yield.key);
    if (is_by_reference && value && node_is_variable(value))
        check_referenced(checker, value);
    else
        check_expression(checker, value);
}

bool skips_right_side(const Node *logical) {
    const Node *left = logical->binary.left;
    bool is_true = left->kind == NODE_TRUE || (left->kind == NODE_INTEGER && left->integer);
    bool is_false =
        left->kind == NODE_FALSE || left->kind == NODE_NULL || (left->kind == NODE_INTEGER && !left->integer);
    return logical->kind == NODE_AND ? is_false : is_true;
}

// The rules that concern only the operator, after which its operands are ordinary expressions.
static void check_operator(Checker *checker, const Node *node) {
    switch (node->kind) {
    case NODE_ARRAY: check_array_shape(checker, node); break;
    case NODE_CONDITIONAL: check_conditional_nesting(checker, node); break;
    case NODE_CAST:
        if (node->operation == OPERATOR_TO_NULL) CHECK_FAIL(checker, "The (unset) cast is no longer supported");
        break;
    case NODE_SHELL_EXEC:
        CHECK_DEPRECATE(checker, "The backtick (`) operator is deprecated, use shell_exec() instead");
        break;
    case NODE_ISSET:
        if (!node_is_variable(node->unary.operand))
            CHECK_FAIL(checker,
                       "Cannot use isset() on the result of an expression (you can use \"null !== expression\" "
                       "instead)");
        if (node_is(node->unary.operand, NODE_DIM) && !node->unary.operand->dim.index)
            CHECK_FAIL(checker, "Cannot use [] for reading");
        break;
    case NODE_PIPE:
        if (node->binary.right->kind == NODE_ARROW_FUNCTION && !(node->binary.right->flags & AST_PARENTHESIZED))
            CHECK_FAIL(checker, "Arrow functions on the right hand side of |> must be parenthesized");
        break;
    default: break;
    }
}

void check_expression(Checker *checker, const Node *expression) {
    if (!expression) return;
    checker_move_to(checker, expression);
    switch (expression->kind) {
    case NODE_VARIABLE:
    case NODE_DIM:
    case NODE_PROPERTY:
    case NODE_NULLSAFE_PROPERTY:
    case NODE_STATIC_PROPERTY: check_variable(checker, expression, USED_TO_READ); break;
    case NODE_CALL:
    case NODE_METHOD_CALL:
    case NODE_NULLSAFE_METHOD_CALL:
    case NODE_STATIC_CALL:
    case NODE_NEW: check_call(checker, expression); break;
    case NODE_ASSIGN:
    case NODE_ASSIGN_REFERENCE:
    case NODE_ASSIGN_OPERATION:
    case NODE_ASSIGN_COALESCE: check_assignment(checker, expression); break;
    case NODE_INCREMENT:
        check_writable(checker, expression->unary.operand);
        check_variable(checker, expression->unary.operand, USED_TO_UPDATE);
        break;
    case NODE_ISSET:
    case NODE_EMPTY:
    case NODE_COALESCE:
        check_operator(checker, expression);
        NODE_FOR_EACH(operand, expression)
            check_variable(checker, operand, operand_index ? USED_TO_READ : USED_TO_TEST);
        break;
    case NODE_AND:
    case NODE_OR:
        check_expression(checker, expression->binary.left);
        if (!skips_right_side(expression)) check_expression(checker, expression->binary.right);
        break;
    case NODE_INSTANCEOF:
        check_expression(checker, expression->instanceof.value);
        if (!folded_keyword(checker, expression->instanceof.value))
            check_class_reference(checker, expression->instanceof.class);
        break;
    case NODE_CLASS_CONSTANT:
        check_class_reference(checker, expression->class_constant.class);
        check_expression(checker, expression->class_constant.name);
        break;
    case NODE_CLASS_NAME: check_class_name(checker, expression->class_name.class); break;
    case NODE_ARRAY_ITEM: check_array_item(checker, expression); break;
    case NODE_INTERPOLATION: check_interpolation(checker, expression); break;
    case NODE_MATCH: check_match(checker, expression); break;
    case NODE_YIELD:
    case NODE_YIELD_FROM: check_yield(checker, expression); break;
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION: check_function(checker, expression, expression->function.return_type); break;
    default:
        check_operator(checker, expression);
        NODE_FOR_EACH(operand, expression) check_expression(checker, operand);
    }
}
