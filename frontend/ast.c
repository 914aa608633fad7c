#include "frontend/ast.h"

#include "base/memory.h"

#define CHILD_COUNT(member) (sizeof(((Node *)NULL)->member) / sizeof(NodePointer))

const NodeInfo node_info[] = {
#define LEAF(kind) {#kind, NODE_SHAPE_LEAF, 0, NULL, NULL},
#define LIST(kind) {#kind, NODE_SHAPE_LIST, 0, NULL, NULL},
#define NODE(kind, member, ...) {#kind, NODE_SHAPE_FIXED, CHILD_COUNT(member), #member, #__VA_ARGS__},
#define ALIKE(kind, member) {#kind, NODE_SHAPE_FIXED, CHILD_COUNT(member), #member, NULL},
#include "frontend/ast.def"
};

Node *node_new(NodeKind kind, Span span) {
    Node *node = NEW(Node);
    node->kind = kind;
    node->line = span.line;
    node->span = span;
    node->count = node_info[kind].child_count;
    return node;
}

Node *node_new_string(Text text, Span span) {
    Node *node = node_new(NODE_STRING, span);
    node->text = text;
    return node;
}

void node_append(Node *list, Node *item) {
    assert(node_info[list->kind].shape == NODE_SHAPE_LIST);
    if (list->count == list->capacity)
        list->items = (Node **)vector_grow((void *)list->items, &list->capacity, sizeof(NodePointer));
    list->items[list->count++] = item;
    if (item && item->height >= list->height) list->height = item->height + 1;
}

Span node_position(const Node *node) {
    Span span = node->span;
    span.line = node->line;
    return span;
}

bool node_is_variable(const Node *node) {
    return node->kind == NODE_VARIABLE || node->kind == NODE_DIM || node->kind == NODE_PROPERTY ||
           node->kind == NODE_NULLSAFE_PROPERTY || node->kind == NODE_STATIC_PROPERTY;
}

bool node_is_call(const Node *node) {
    return node->kind == NODE_CALL || node->kind == NODE_METHOD_CALL || node->kind == NODE_NULLSAFE_METHOD_CALL ||
           node->kind == NODE_STATIC_CALL || node->kind == NODE_PIPE;
}

bool node_is_variable_named(const Node *node, const char *name) {
    return node_is(node, NODE_VARIABLE) && node->variable.name->kind == NODE_STRING &&
           text_is(node->variable.name->text, name);
}

bool node_is_short_circuited(const Node *node) {
    for (;;) {
        switch (node->kind) {
        case NODE_NULLSAFE_PROPERTY:
        case NODE_NULLSAFE_METHOD_CALL: return true;
        case NODE_DIM:
        case NODE_PROPERTY:
        case NODE_STATIC_PROPERTY:
        case NODE_METHOD_CALL:
        case NODE_STATIC_CALL: node = node_child(node, 0); break;
        default: return false;
        }
    }
}

bool node_is_promoted(const Node *parameter) {
    return (parameter->flags & AST_MODIFIERS) || parameter->parameter.hooks;
}

const char *operator_spelling(Operator operation) {
    static const char *const spellings[] = {
        [OPERATOR_ADD] = "+",
        [OPERATOR_SUBTRACT] = "-",
        [OPERATOR_MULTIPLY] = "*",
        [OPERATOR_DIVIDE] = "/",
        [OPERATOR_MODULO] = "%",
        [OPERATOR_POWER] = "**",
        [OPERATOR_CONCAT] = ".",
        [OPERATOR_BIT_AND] = "&",
        [OPERATOR_BIT_OR] = "|",
        [OPERATOR_BIT_XOR] = "^",
        [OPERATOR_SHIFT_LEFT] = "<<",
        [OPERATOR_SHIFT_RIGHT] = ">>",
        [OPERATOR_EQUAL] = "==",
        [OPERATOR_NOT_EQUAL] = "!=",
        [OPERATOR_IDENTICAL] = "===",
        [OPERATOR_NOT_IDENTICAL] = "!==",
        [OPERATOR_LESS] = "<",
        [OPERATOR_LESS_OR_EQUAL] = "<=",
        [OPERATOR_GREATER] = ">",
        [OPERATOR_GREATER_OR_EQUAL] = ">=",
        [OPERATOR_SPACESHIP] = "<=>",
        [OPERATOR_XOR] = "xor",
        [OPERATOR_NOT] = "!",
        [OPERATOR_BIT_NOT] = "~",
        [OPERATOR_PLUS] = "+",
        [OPERATOR_MINUS] = "-",
        [OPERATOR_PRE_INCREMENT] = "++",
        [OPERATOR_PRE_DECREMENT] = "--",
        [OPERATOR_POST_INCREMENT] = "++",
        [OPERATOR_POST_DECREMENT] = "--",
        [OPERATOR_TO_BOOL] = "(bool)",
        [OPERATOR_TO_INT] = "(int)",
        [OPERATOR_TO_FLOAT] = "(float)",
        [OPERATOR_TO_STRING] = "(string)",
        [OPERATOR_TO_ARRAY] = "(array)",
        [OPERATOR_TO_OBJECT] = "(object)",
        [OPERATOR_TO_NULL] = "(unset)",
        [OPERATOR_INCLUDE] = "include",
        [OPERATOR_INCLUDE_ONCE] = "include_once",
        [OPERATOR_REQUIRE] = "require",
        [OPERATOR_REQUIRE_ONCE] = "require_once",
        [OPERATOR_EVAL] = "eval",
    };
    return spellings[operation];
}

const char *magic_constant_spelling(MagicConstant constant) {
    static const char *const spellings[] = {
        [MAGIC_CONSTANT_LINE] = "__LINE__",         [MAGIC_CONSTANT_FILE] = "__FILE__",
        [MAGIC_CONSTANT_DIRECTORY] = "__DIR__",     [MAGIC_CONSTANT_NAMESPACE] = "__NAMESPACE__",
        [MAGIC_CONSTANT_CLASS] = "__CLASS__",       [MAGIC_CONSTANT_TRAIT] = "__TRAIT__",
        [MAGIC_CONSTANT_METHOD] = "__METHOD__",     [MAGIC_CONSTANT_FUNCTION] = "__FUNCTION__",
        [MAGIC_CONSTANT_PROPERTY] = "__PROPERTY__",
    };
    return spellings[constant];
}

const char *modifier_spelling(NodeFlag modifier) {
    switch (modifier) {
    case AST_PUBLIC: return "public";
    case AST_PROTECTED: return "protected";
    case AST_PRIVATE: return "private";
    case AST_PUBLIC_SET: return "public(set)";
    case AST_PROTECTED_SET: return "protected(set)";
    case AST_PRIVATE_SET: return "private(set)";
    case AST_STATIC: return "static";
    case AST_ABSTRACT: return "abstract";
    case AST_FINAL: return "final";
    default: assert(modifier == AST_READONLY); return "readonly";
    }
}
