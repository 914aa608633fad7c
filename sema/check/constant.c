// sema/check/constant.c: constant expressions: which forms they may take, and the types of those that PHP folds.
#include "sema/check/state.h"

enum { KEYWORD_NUMBER = KEYWORD_INT | KEYWORD_FLOAT };

// Types of folded values. Where the type depends on the value, as after an overflow, the answer is "not folded", which
// leaves any complaint to run time.

static uint32_t fold_array(const Checker *checker, const Node *array) {
    NODE_FOR_EACH(item, array) {
        if (!item || (item->flags & AST_BY_REFERENCE) || !folded_keyword(checker, item->array_item.value)) return 0;
        if (item->array_item.key && !folded_keyword(checker, item->array_item.key)) return 0;
    }
    return KEYWORD_ARRAY;
}

static bool is_small_integer(const Node *node) { return node->kind == NODE_INTEGER && node->integer <= INT32_MAX; }

static uint32_t fold_binary(const Checker *checker, const Node *node) {
    uint32_t right = folded_keyword(checker, node->binary.right);
    uint32_t left = right ? folded_keyword(checker, node->binary.left) : 0;
    if (!left) return 0;
    uint32_t both = left | right;
    switch (node->operation) {
    case OPERATOR_CONCAT: return both & KEYWORD_ARRAY ? 0 : KEYWORD_STRING;
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_OR:
    case OPERATOR_BIT_XOR: return both == KEYWORD_INT || both == KEYWORD_STRING ? both : 0;
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
    case OPERATOR_MULTIPLY:
        if (is_small_integer(node->binary.left) && is_small_integer(node->binary.right)) return KEYWORD_INT;
        return both == KEYWORD_FLOAT || both == KEYWORD_NUMBER ? KEYWORD_FLOAT : 0;
    default: return 0;
    }
}

static uint32_t fold_class_name(const Checker *checker, const Node *class) {
    if (class->kind != NODE_NAME || class->name_kind == NAME_STATIC) return 0;
    return class->name_kind == NAME_RESOLVED || (checker->class && is_class_scope_known(checker)) ? KEYWORD_STRING : 0;
}

uint32_t folded_keyword(const Checker *checker, const Node *expression) {
    if (!expression) return 0;
    switch (expression->kind) {
    case NODE_NULL: return KEYWORD_NULL;
    case NODE_FALSE: return KEYWORD_FALSE;
    case NODE_TRUE: return KEYWORD_TRUE;
    case NODE_INTEGER: return KEYWORD_INT;
    case NODE_FLOAT: return KEYWORD_FLOAT;
    case NODE_STRING: return KEYWORD_STRING;
    case NODE_MAGIC_CONSTANT: return is_class_scope_known(checker) ? KEYWORD_STRING : 0;
    case NODE_ARRAY: return fold_array(checker, expression);
    case NODE_BINARY: return fold_binary(checker, expression);
    case NODE_CLASS_NAME: return fold_class_name(checker, expression->class_name.class);
    case NODE_UNARY:
        if (expression->operation == OPERATOR_NOT) return 0;
        return folded_keyword(checker, expression->unary.operand) &
               (expression->operation == OPERATOR_BIT_NOT ? KEYWORD_INT : KEYWORD_NUMBER);
    default: return 0;
    }
}

const char *folded_type_name(uint32_t keyword) {
    return keywords_text(keyword & KEYWORD_BOOL ? KEYWORD_BOOL : keyword);
}

bool admits_folded(CheckedType type, uint32_t keyword) {
    if (!keyword || (!type.keywords && !type.classes.count)) return true;
    return (type.keywords & keyword) || (keyword == KEYWORD_INT && (type.keywords & KEYWORD_FLOAT));
}

// Forms

static void fail_as_invalid(Checker *checker) {
    CHECK_FAIL(checker, "Constant expression contains invalid operations");
}

static bool is_fixed_name(const Checker *checker, const Node *name) {
    return name->kind == NODE_NAME || folded_keyword(checker, name);
}

static void check_used_class(Checker *checker, const Node *class) {
    if (class->kind == NODE_CLASS) CHECK_FAIL(checker, "Cannot use anonymous class in constant expression");
    if (!is_fixed_name(checker, class)) CHECK_FAIL(checker, "Cannot use dynamic class name in constant expression");
    if (folded_keyword(checker, class) & ~KEYWORD_STRING) CHECK_FAIL(checker, "Illegal class name");
    if (class->kind == NODE_NAME && class->name_kind == NAME_STATIC)
        CHECK_FAIL(checker, "\"static\" is not allowed in compile-time constants");
}

static void check_new(Checker *checker, const Node *new, bool allows_objects) {
    if (!allows_objects) CHECK_FAIL(checker, "New expressions are not supported in this context");
    check_used_class(checker, new->new.class);
    if (new->new.arguments->kind == NODE_CALLABLE_PLACEHOLDER)
        CHECK_FAIL(checker, "Cannot create Closure for new expression");
    bool has_named = false;
    NODE_FOR_EACH(argument, new->new.arguments) {
        if (argument->kind == NODE_SPREAD_ARGUMENT)
            CHECK_FAIL(checker, "Argument unpacking in constant expressions is not supported");
        if (has_named && argument->kind != NODE_NAMED_ARGUMENT)
            CHECK_FAIL(checker, "Cannot use positional argument after named argument");
        has_named |= argument->kind == NODE_NAMED_ARGUMENT;
    }
    NODE_FOR_EACH(argument, new->new.arguments) check_constant_expression(checker, argument, allows_objects);
}

static void check_callable(Checker *checker, const Node *call) {
    bool is_method = call->kind == NODE_STATIC_CALL;
    const char *noun = is_method ? "method" : "function";
    const Node *name = is_method ? call->static_call.name : call->call.callee;
    if (node_child(call, call->count - 1)->kind != NODE_CALLABLE_PLACEHOLDER) fail_as_invalid(checker);
    if (is_method) check_used_class(checker, call->static_call.class);
    if (name->kind == NODE_INTEGER || name->kind == NODE_FLOAT) CHECK_FAIL(checker, "Illegal %s name", noun);
    if (name->kind != NODE_NAME && name->kind != NODE_STRING)
        CHECK_FAIL(checker, "Cannot use dynamic %s name in constant expression", noun);
}

static void check_closure(Checker *checker, const Node *closure) {
    if (!(closure->flags & AST_STATIC)) CHECK_FAIL(checker, "Closures in constant expressions must be static");
    if (closure->function.uses) CHECK_FAIL(checker, "Cannot use(...) variables in constant expression");
    check_function(checker, closure, closure->function.return_type);
}

static void check_constant_of_class(Checker *checker, const Node *class) {
    if (!is_fixed_name(checker, class))
        CHECK_FAIL(checker, "Dynamic class names are not allowed in compile-time class constant references");
    if (folded_keyword(checker, class) & ~KEYWORD_STRING) CHECK_FAIL(checker, "Illegal class name");
    if (class->kind == NODE_NAME && class->name_kind == NAME_STATIC)
        CHECK_FAIL(checker, "\"static::\" is not allowed in compile-time constants");
}

static void check_name_of_class(Checker *checker, const Node *class) {
    if (class->kind == NODE_STRING) return;
    if (class->kind != NODE_NAME) {
        CHECK_FAIL(checker, "(expression)::class cannot be used in constant expressions");
        return;
    }
    check_class_keyword(checker, class);
    if (class->name_kind == NAME_STATIC)
        CHECK_FAIL(checker, "static::class cannot be used for compile-time class name resolution");
}

// PHP drops the other branch before it looks at the form. Returns true if the condition decides nothing.
static bool check_decided_conditional(Checker *checker, const Node *node, bool allows_objects) {
    NodeKind condition = node->conditional.condition->kind;
    if (condition != NODE_TRUE && condition != NODE_FALSE) return true;
    check_constant_expression(checker, condition == NODE_TRUE ? node->conditional.if_true : node->conditional.if_false,
                              allows_objects);
    return false;
}

// Returns whether the children are ordinary constant expressions that remain to be checked.
static bool check_form(Checker *checker, const Node *node, bool allows_objects) {
    switch (node->kind) {
    case NODE_NEW: check_new(checker, node, allows_objects); return false;
    case NODE_CALL:
    case NODE_STATIC_CALL: check_callable(checker, node); return false;
    case NODE_CLOSURE: check_closure(checker, node); return false;
    case NODE_CLASS_NAME: check_name_of_class(checker, node->class_name.class); return false;
    case NODE_CLASS_CONSTANT: check_constant_of_class(checker, node->class_constant.class); return true;
    case NODE_ARRAY: check_array_shape(checker, node); return true;
    case NODE_DIM:
        if (!node->dim.index) CHECK_FAIL(checker, "Cannot use [] for reading");
        return true;
    case NODE_CAST:
        if (node->operation == OPERATOR_TO_NULL) CHECK_FAIL(checker, "The (unset) cast is no longer supported");
        if (node->operation == OPERATOR_TO_OBJECT && !allows_objects)
            CHECK_FAIL(checker, "Object casts are not supported in this context");
        return true;
    case NODE_CONDITIONAL: return check_decided_conditional(checker, node, allows_objects);
    case NODE_AND:
    case NODE_OR: return !skips_right_side(node);
    case NODE_ARRAY_ITEM:
    case NODE_NAMED_ARGUMENT:
    case NODE_BINARY:
    case NODE_UNARY:
    case NODE_COALESCE:
    case NODE_PROPERTY:
    case NODE_NULLSAFE_PROPERTY:
    case NODE_CONSTANT: return true;
    default:
        if (node_info[node->kind].shape != NODE_SHAPE_LEAF) fail_as_invalid(checker);
        return false;
    }
}

void check_constant_expression(Checker *checker, const Node *expression, bool allows_objects) {
    if (expression && check_form(checker, expression, allows_objects))
        NODE_FOR_EACH(operand, expression) check_constant_expression(checker, operand, allows_objects);
}
