// sema/check/state.h: what the files behind check_file share.
// The walk visits nodes in the order in which PHP compiles them, and moves `position` as PHP moves its current line,
// so that messages come in the same order and with the same lines. It carries on after an error, and so must cope
// with any tree that parses; only the first error is kept.
#pragma once

#include "base/map.h"
#include "sema/check/check.h"

typedef enum EnclosureKind { ENCLOSURE_LOOP, ENCLOSURE_SWITCH, ENCLOSURE_FINALLY } EnclosureKind;

// A statement that restricts jumps.
typedef struct Enclosure {
    EnclosureKind kind;
    const struct Enclosure *outer;
} Enclosure;

typedef struct CheckedJump {
    const Node *node;  // GOTO, BREAK or CONTINUE
    const Enclosure *from;
    const Enclosure *to;  // of a break or continue
} CheckedJump;

// A function's body, or the file's top level.
typedef struct CheckedBody {
    const Node *function;     // NULL at the top level
    Text name;                // as messages show it, without parentheses
    const Node *return_type;  // declared or implied
    Map static_variables;     // captured ones included
    Map labels;               // to the Enclosure, which may be NULL
    VECTOR(CheckedJump) jumps;
    const Enclosure *enclosure;
    bool owns_response_header;  // it has assigned $http_response_header, or takes it as a parameter
} CheckedBody;

typedef struct CheckedClass {
    const Node *node;
    Text name;
    Map methods, properties, constants;
    Text hooked_property;  // while inside its hooks
} CheckedClass;

typedef struct Checker {
    const Source *source;
    const Node *file;
    Diagnostics *diagnostics;
    Span position;
    CheckedBody *body;
    CheckedClass *class;  // NULL outside one
    Map functions;        // those declared so far at the top level, by name in lower case
} Checker;

#define CHECK_FAIL(checker, ...) \
    diagnose((checker)->diagnostics, SEVERITY_FATAL_ERROR, (checker)->position, __VA_ARGS__)
#define CHECK_WARN(checker, ...) \
    diagnose((checker)->diagnostics, SEVERITY_COMPILE_WARNING, (checker)->position, __VA_ARGS__)
#define CHECK_DEPRECATE(checker, ...) \
    diagnose((checker)->diagnostics, SEVERITY_DEPRECATED, (checker)->position, __VA_ARGS__)

static inline void checker_move_to(Checker *checker, const Node *node) { checker->position = node_position(node); }

// check.c and jump.c

void check_statement(Checker *checker, const Node *statement);
void check_enclosed(Checker *checker, EnclosureKind kind, const Node *body);
void check_break(Checker *checker, const Node *statement);
void check_label(Checker *checker, const Node *label);
void check_goto(Checker *checker, const Node *statement);
void check_jump_targets(Checker *checker);  // once the body's labels are all known

// expression.c, variable.c and call.c

typedef enum VariableUse {
    USED_TO_READ,
    USED_TO_TEST,  // by isset(), empty() or ??
    USED_TO_WRITE,
    USED_TO_UPDATE,  // by an operator such as +=
    USED_TO_UNSET,
    USED_AS_ARGUMENT,   // read or written, as the callee will want
    USED_AS_REFERENCE,  // by a builtin, which may take a temporary too
} VariableUse;

void check_expression(Checker *checker, const Node *expression);  // NULL is allowed
void check_class_reference(Checker *checker, const Node *class);
void check_array_shape(Checker *checker, const Node *array);
void check_variable(Checker *checker, const Node *variable, VariableUse use);
// Reading $http_response_header is deprecated, unless the function has made it a variable of its own.
void check_variable_name(Checker *checker, Text name, VariableUse use);
void check_writable(Checker *checker, const Node *variable);
void check_referenced(Checker *checker, const Node *variable);
void check_assignment_target(Checker *checker, const Node *target);
void check_assignment(Checker *checker, const Node *assignment);
bool pattern_has_reference(const Node *pattern);
bool can_be_written(const Node *expression);
void check_call(Checker *checker, const Node *call);

// type.c

// The keywords of a type, in the order in which PHP prints them.
typedef enum TypeKeyword {
    KEYWORD_STATIC = 1 << 0,
    KEYWORD_CALLABLE = 1 << 1,
    KEYWORD_OBJECT = 1 << 2,
    KEYWORD_ARRAY = 1 << 3,
    KEYWORD_STRING = 1 << 4,
    KEYWORD_INT = 1 << 5,
    KEYWORD_FLOAT = 1 << 6,
    KEYWORD_FALSE = 1 << 7,
    KEYWORD_TRUE = 1 << 8,
    KEYWORD_VOID = 1 << 9,
    KEYWORD_NEVER = 1 << 10,
    KEYWORD_NULL = 1 << 11,
    KEYWORD_RESOURCE = 1 << 12,  // only as a part of mixed
    KEYWORD_BOOL = KEYWORD_FALSE | KEYWORD_TRUE,
    KEYWORD_MIXED = KEYWORD_OBJECT | KEYWORD_ARRAY | KEYWORD_STRING | KEYWORD_INT | KEYWORD_FLOAT | KEYWORD_BOOL |
                    KEYWORD_NULL | KEYWORD_RESOURCE,
} TypeKeyword;

typedef VECTOR(Text) ClassIntersection;

// All zero when no type is declared.
typedef struct CheckedType {
    uint32_t keywords;
    VECTOR(ClassIntersection) classes;
} CheckedType;

CheckedType check_type(Checker *checker, const Node *type);  // NULL is allowed
uint32_t type_keywords_of(const Node *type);                 // without checking it
Text checked_type_text(CheckedType type);
const char *keywords_text(uint32_t keywords);
Node *implied_type(const char *keyword);

// constant.c

// The keyword for the value's type if PHP works the expression out while compiling, and otherwise zero.
uint32_t folded_keyword(const Checker *checker, const Node *expression);
const char *folded_type_name(uint32_t keyword);
bool admits_folded(CheckedType type, uint32_t keyword);
void check_constant_expression(Checker *checker, const Node *expression, bool allows_objects);

// function.c, magic.c, class.c and property.c

void check_function(Checker *checker, const Node *function, const Node *return_type);
void check_function_declaration(Checker *checker, const Node *function, bool is_top_level);
void check_return(Checker *checker, const Node *value);
void check_magic_method(Checker *checker, const Node *method);
void check_class(Checker *checker, const Node *class);
void check_class_name_is_free(Checker *checker, Text name, const char *role);
// Whether `self` means the enclosing class, rather than whichever binds, uses or includes this code.
bool is_class_scope_known(const Checker *checker);
void check_class_keyword(Checker *checker, const Node *name);
void check_properties(Checker *checker, const Node *group);
void check_promoted_property(Checker *checker, const Node *parameter, CheckedType type);

// attribute.c

typedef enum AttributeSite {
    SITE_CLASS = 1 << 0,
    SITE_FUNCTION = 1 << 1,
    SITE_METHOD = 1 << 2,
    SITE_PROPERTY = 1 << 3,
    SITE_CLASS_CONSTANT = 1 << 4,
    SITE_PARAMETER = 1 << 5,
    SITE_CONSTANT = 1 << 6,
} AttributeSite;

// `sites` is one site, or both of those of a promoted parameter.
void check_attributes(Checker *checker, const Node *attributes, uint32_t sites);
bool has_attribute(const Node *attributes, const char *name);
