// tools/stubgen/stubs.h: the declarations of every extension, read from their stubs. docs/builtins.md is the contract.
// All extensions are read together, since one may extend another's class or use its constant. A mistake in a stub
// ends the program with a message.
#pragma once

#include "base/map.h"
#include "frontend/ast.h"

typedef struct Stub Stub;
typedef VECTOR(Stub *) StubVector;

typedef struct StubExtension {
    Text folder;  // "spl"
    Text title;   // "SPL"
    Text needs;   // the folders of other extensions, separated by spaces
    bool is_heavy, is_hosted, is_for_windows, has_offers, conceals;
    StubVector functions, classes, constants;
} StubExtension;

typedef struct StubLibrary {
    VECTOR(StubExtension *) extensions;
    Map functions;  // by `name` in lower case, methods included
    Map classes;    // likewise
    Map constants;  // by `name`, those of classes included
} StubLibrary;

// A function, class, constant or member.
struct Stub {
    const StubLibrary *library;
    const StubExtension *extension;
    const Source *source;
    const Source *defaults_source;              // where the defaults of its parameters are written
    const Stub *original;                       // of a member that is borrowed
    const Stub *class;                          // of a member
    const Node *node;                           // FUNCTION, METHOD, CLASS, ENUM_CASE or DECLARATOR
    const Node *group;                          // of a DECLARATOR
    const Node *attributes;                     // may be NULL
    Text name;                                  // "strlen", "Random\Engine", "Exception::getCode"
    Text own_name;                              // without the class
    Text c_name;                                // "Random_Engine", "Exception__getCode"
    StubVector methods, properties, constants;  // of a class
};

// read.c

void read_stub_file(StubLibrary *library, StubExtension *extension, const char *path);
// `class` may be NULL.
void name_stub(Stub *stub, const Stub *class, Text own_name);
// Adds it to the list, and to the table unless that is NULL.
void enter_stub(Map *table, Text key, StubVector *list, Stub *stub);
_Noreturn void stub_fail(const Stub *stub, const Node *node, const char *format, ...) CHECK_FORMAT(3, 4);
// The class that a NAME in this stub's declaration stands for, or NULL.
const Stub *find_stub_class(const Stub *stub, const Node *name);
const Stub *require_stub_class(const Stub *stub, const Node *name);
const Node *find_stub_attribute(const Node *attributes, const char *name);
// Whether the attribute only instructs the generator, and so is hidden from Reflection.
bool is_generator_attribute(const Node *attribute);

// borrow.c

// Once all are read, fills in what #[Alias] and #[Borrows] stand for.
void complete_stubs(StubLibrary *library);

// constant.c

typedef enum StubValueKind {
    STUB_UNKNOWN,  // the word UNKNOWN
    STUB_NULL,
    STUB_BOOL,
    STUB_INT,
    STUB_FLOAT,
    STUB_STRING,
    STUB_EMPTY_ARRAY,
    STUB_COMPUTED,  // known only at run time: `text` is C for the borrowed Value
} StubValueKind;

typedef struct StubValue {
    StubValueKind kind;
    int64_t integer;
    double real;
    Text text;
} StubValue;

bool is_unknown(const Node *expression);
StubValue evaluate_stub_expression(const Stub *stub, const Node *expression);
// C for: a string literal; an int or float; a static Value's initializer; a borrowed Value inside a function.
const char *c_string(Text text);
const char *c_number(StubValue value);
const char *c_static_value(StubValue value);
const char *c_borrowed_value(StubValue value);

// signature.c

typedef struct StubType {
    Map masks;           // the names of its TYPE_ bits
    NodeVector classes;  // of NAME and INTERSECTION_TYPE
} StubType;

// How a value crosses into or out of a builtin's C function.
typedef enum Passing {
    PASS_VALUE,
    PASS_INT,
    PASS_FLOAT,
    PASS_BOOL,
    PASS_STRING,
    PASS_ARRAY,
    PASS_OBJECT,
    PASS_CALLABLE,
    PASS_REFERENCE,
    PASS_VARIADIC,
    PASS_NOTHING,
    PASS_TRUE,
} Passing;

StubType read_stub_type(const Node *type);
bool stub_type_has(const StubType *type, const char *mask);
const char *c_type_mask(const StubType *type);
Passing parameter_passing(const Node *parameter);
Passing result_passing(const Stub *function);
uint32_t count_fixed_parameters(const Stub *function);
uint32_t count_required_parameters(const Stub *function);
// How many arguments a function with #[Pure] may be given and still be so.
uint32_t count_pure_parameters(const Stub *function);
bool is_abstract(const Stub *function);
// The function whose C code runs: this one, or what it is an alias of.
const Stub *implementation_of(const Stub *function);
// The arguments of #[ServedBy]; zero without it.
typedef struct Service {
    Text server, description;
} Service;
Service service_of(const Stub *function);
void write_prototype(TextBuffer *output, const Stub *function);

// adaptor.c, description.c and header.c

void write_adaptor(TextBuffer *output, const Stub *function);
void write_pure_adaptor(TextBuffer *output, const Stub *function);
Text generate_descriptions(const StubExtension *extension);
Text generate_header(const StubExtension *extension);
