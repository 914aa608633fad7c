// frontend/ast.h: the syntax tree. ast.def lists the kinds of node and their children.
// The collector owns nodes. Each has one parent, and all have the same size, so a pass may rewrite one in place.
// A tree is at most AST_HEIGHT_LIMIT high, which a recursive pass must have the stack for.
#pragma once

#include <assert.h>
#include <stdint.h>

#include "base/source.h"
#include "base/vector.h"

enum { AST_HEIGHT_LIMIT = 65536, NODE_CHILD_LIMIT = 7 };

typedef enum NodeKind {
#define LEAF(kind) NODE_##kind,
#define LIST(kind) NODE_##kind,
#define NODE(kind, ...) NODE_##kind,
#define ALIKE(kind, member) NODE_##kind,
#include "frontend/ast.def"
} NodeKind;

typedef enum NodeFlag {
    AST_PUBLIC = 1 << 0,
    AST_PROTECTED = 1 << 1,
    AST_PRIVATE = 1 << 2,
    AST_PUBLIC_SET = 1 << 3,
    AST_PROTECTED_SET = 1 << 4,
    AST_PRIVATE_SET = 1 << 5,
    AST_STATIC = 1 << 6,
    AST_ABSTRACT = 1 << 7,
    AST_FINAL = 1 << 8,
    AST_READONLY = 1 << 9,
    AST_INTERFACE = 1 << 10,
    AST_TRAIT = 1 << 11,
    AST_ENUM = 1 << 12,
    AST_BY_REFERENCE = 1 << 13,  // on a function: it returns by reference
    AST_SPREAD = 1 << 14,        // `...` before an array item or a parameter
    AST_GENERATOR = 1 << 15,     // the function's own body has a yield
    AST_PARENTHESIZED = 1 << 16,
    AST_NULLABLE = 1 << 17,
    AST_LONG_ARRAY = 1 << 18,               // array(...)
    AST_LIST = 1 << 19,                     // list(...)
    AST_STARTS_GROUP = 1 << 20,             // the first attribute after a `#[`
    AST_SEMICOLON_CASE = 1 << 21,           // `case 1;`
    AST_DOLLAR_BRACE = 1 << 22,             // a VARIABLE or DIM written "${name}" or "${name[index]}"
    AST_KEY_BY_REFERENCE = 1 << 23,         // `foreach ($a as &$key => $value)`, which sema rejects
    AST_DOLLAR_BRACE_EXPRESSION = 1 << 24,  // a VARIABLE written "${expression}"

    AST_VISIBILITY = AST_PUBLIC | AST_PROTECTED | AST_PRIVATE,
    AST_SET_VISIBILITY = AST_PUBLIC_SET | AST_PROTECTED_SET | AST_PRIVATE_SET,
    AST_MODIFIERS = AST_VISIBILITY | AST_SET_VISIBILITY | AST_STATIC | AST_ABSTRACT | AST_FINAL | AST_READONLY,
} NodeFlag;

typedef enum Operator {
    // BINARY; those up to SHIFT_RIGHT also in ASSIGN_OPERATION
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_POWER,
    OPERATOR_CONCAT,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_IDENTICAL,
    OPERATOR_NOT_IDENTICAL,
    OPERATOR_LESS,
    OPERATOR_LESS_OR_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_OR_EQUAL,
    OPERATOR_SPACESHIP,
    OPERATOR_XOR,
    // UNARY
    OPERATOR_NOT,
    OPERATOR_BIT_NOT,
    OPERATOR_PLUS,
    OPERATOR_MINUS,
    // INCREMENT
    OPERATOR_PRE_INCREMENT,
    OPERATOR_PRE_DECREMENT,
    OPERATOR_POST_INCREMENT,
    OPERATOR_POST_DECREMENT,
    // CAST
    OPERATOR_TO_BOOL,
    OPERATOR_TO_INT,
    OPERATOR_TO_FLOAT,
    OPERATOR_TO_STRING,
    OPERATOR_TO_ARRAY,
    OPERATOR_TO_OBJECT,
    OPERATOR_TO_NULL,  // (unset), which sema rejects
    // INCLUDE
    OPERATOR_INCLUDE,
    OPERATOR_INCLUDE_ONCE,
    OPERATOR_REQUIRE,
    OPERATOR_REQUIRE_ONCE,
    OPERATOR_EVAL,
} Operator;

typedef enum NameKind {
    // As parsed
    NAME_UNQUALIFIED,      // A
    NAME_QUALIFIED,        // A\B
    NAME_FULLY_QUALIFIED,  // \A\B
    NAME_RELATIVE,         // namespace\A
    // After resolve_names, which leaves none of the above
    NAME_RESOLVED,       // `text` is the full name
    NAME_WITH_FALLBACK,  // a function or constant: `text` is its name in the namespace, `written` the global one
    NAME_SELF,           // for these four, `text` is in lower case
    NAME_PARENT,
    NAME_STATIC,
    NAME_BUILTIN_TYPE,  // int float string bool false true null void never iterable object mixed array callable
} NameKind;

typedef enum MagicConstant {
    MAGIC_CONSTANT_LINE,
    MAGIC_CONSTANT_FILE,
    MAGIC_CONSTANT_DIRECTORY,
    MAGIC_CONSTANT_NAMESPACE,
    MAGIC_CONSTANT_CLASS,
    MAGIC_CONSTANT_TRAIT,
    MAGIC_CONSTANT_METHOD,
    MAGIC_CONSTANT_FUNCTION,
    MAGIC_CONSTANT_PROPERTY,
} MagicConstant;

typedef enum ImportKind { IMPORT_CLASS, IMPORT_FUNCTION, IMPORT_CONSTANT } ImportKind;

typedef struct Node Node;
typedef Node *NodePointer;
typedef VECTOR(Node *) NodeVector;

struct Node {
    NodeKind kind;
    uint32_t flags;  // of NodeFlag
    union {
        Operator operation;
        NameKind name_kind;
        MagicConstant magic_constant;
        ImportKind import_kind;
    };
    // PHP's line for the node: mostly that of its first child, and for a declaration that of its keyword. PHP's
    // compiler makes it the current line on entering a statement or expression, and does not restore the line on
    // leaving one. A method call is reported at its name's line. A declaration ends at `span.end_line`.
    uint32_t line;
    Span span;
    uint32_t count;  // of children, absent ones included
    uint32_t height;
    union {
        struct {
            union {
                int64_t integer;
                double real;
                Text text;
            };
            Text written;  // the source's spelling of a NAME, and of a literal that resolve_names made
        };
        struct {
            Node **items;
            size_t capacity;
        };
        Node *children[NODE_CHILD_LIMIT];
#define LEAF(kind)
#define LIST(kind)
#define NODE(kind, member, ...)  \
    struct {                     \
        NodePointer __VA_ARGS__; \
    } member;
#define ALIKE(kind, member)
#include "frontend/ast.def"
    };
};

typedef enum NodeShape { NODE_SHAPE_LEAF, NODE_SHAPE_LIST, NODE_SHAPE_FIXED } NodeShape;

typedef struct NodeInfo {
    const char *name;
    NodeShape shape;
    uint32_t child_count;
    const char *member;       // the member of Node that holds the children
    const char *child_names;  // separated by ", "; NULL in an ALIKE row
} NodeInfo;

extern const NodeInfo node_info[];

static inline Node *node_child(const Node *node, size_t index) {
    assert(index < node->count);
    return node_info[node->kind].shape == NODE_SHAPE_LIST ? node->items[index] : node->children[index];
}

static inline uint32_t node_count(const Node *node) { return node ? node->count : 0; }
static inline bool node_is(const Node *node, NodeKind kind) { return node && node->kind == kind; }

// Declares `child` and sets it to each child of any node in turn, absent ones included; `child_index` counts them.
// A NULL parent has no children. `break` and `continue` work as usual.
#define NODE_FOR_EACH(child, parent)                                                                             \
    for (uint32_t child##_index = 0, child##_once = 1; child##_once; child##_once = 0)                           \
        for (Node * child; child##_index < node_count(parent) && (child = node_child(parent, child##_index), 1); \
             child##_index++)

// A node whose children are all absent, or an empty list. Its line is the span's.
Node *node_new(NodeKind kind, Span span);
Node *node_new_string(Text text, Span span);
void node_append(Node *list, Node *item);

// The span to report a diagnostic at: the node's own, on PHP's line for it.
Span node_position(const Node *node);

// PHP's class of "variables": a VARIABLE, DIM, PROPERTY, NULLSAFE_PROPERTY or STATIC_PROPERTY.
bool node_is_variable(const Node *node);
// A CALL, METHOD_CALL, NULLSAFE_METHOD_CALL, STATIC_CALL or PIPE.
bool node_is_call(const Node *node);
// Whether the node is the plain variable of that name, such as "this".
bool node_is_variable_named(const Node *node, const char *name);
// Whether a `?->` further down the same chain can skip this node.
bool node_is_short_circuited(const Node *node);
// Whether a PARAMETER also declares a property.
bool node_is_promoted(const Node *parameter);

const char *operator_spelling(Operator operation);
const char *magic_constant_spelling(MagicConstant constant);
const char *modifier_spelling(NodeFlag modifier);
