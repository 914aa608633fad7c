// sema/lower/lower.h: turns a checked tree into IR. Shared by this folder; compile.c calls lower_file.
//
// While a routine is being lowered, temporaries are numbered from zero and targets are labels. A temporary comes back
// from lowering marked as consumed, so that passing it to an operation uses it up and frees its slot; `keep` makes it
// a mere read. Where several paths each consume one temporary, `hold` keeps its slot until `let_go`.
#pragma once

#include "sema/check/check.h"
#include "sema/ir/constants.h"
#include "sema/ir/ir.h"

typedef uint32_t Label;

// A statement that `break`, `continue`, `goto` or `return` has to leave in order.
typedef enum ExitKind { EXIT_LOOP, EXIT_TRY_WITH_FINALLY, EXIT_FINALLY } ExitKind;

typedef struct Enclosure {
    ExitKind kind;
    const Node *node;
    uint32_t region;       // around the statement
    Operand held;          // a loop's subject, or a finally block's pending value and route
    Label exit;            // where `break` goes, or the finally block
    Label next;            // where `continue` goes
    VECTOR(Label) routes;  // where to go on after the finally block, from route 1
    Map *goto_labels;      // those within it, once a `goto` has asked
} Enclosure;

typedef struct FileState {
    File *file;
    bool is_strict;
    int64_t ticks;
    VECTOR(Code *) hoisted_functions;
    VECTOR(Class *) hoisted_classes;
} FileState;

// Where code stands in the source.
typedef struct Surroundings {
    FileState *file;
    ClassInfo *class;
    Text function_name;  // as __FUNCTION__ gives it
    Text property_name;
    Map *constants;  // the class's, as far as they have been lowered, to one more than their index
    bool is_method, is_closure;
    bool may_be_rebound;  // its scope is known only at run time
} Surroundings;

typedef struct Lowering {
    Surroundings around;
    Routine *routine;
    Map variables;  // names to one more than their slot
    VECTOR(uint8_t) temporaries;
    uint32_t taken_below;  // no temporary before this one is free
    VECTOR(uint32_t) labels;
    VECTOR(TryRegion) regions;
    VECTOR(StaticVariable) statics;
    VECTOR(Enclosure *) enclosures;
    Map goto_labels;
    uint32_t line, region;
    size_t last_label_position;
    Label on_null;  // where a `?->` in the current chain goes
    bool is_in_constant_expression;
    bool is_in_likely_operator;  // in the arguments of a call from a namespace to one that reads its variables last
    const Node *pipe_end;        // the `...` in `$value |> f(...)`, for which `piped` stands
    Operand piped;
} Lowering;

void lower_file(File *file, Value result);

// builder.c
Lowering lowering_start(Surroundings around, Text name, uint32_t flags, const Node *node);
void lowering_finish(Lowering *lowering);
Operand operand_of_value(Lowering *lowering, Value value);
Operand text_constant(Lowering *lowering, Text text);
Operand operand_of_variable(Lowering *lowering, Text name);
Operand operand_reserve(Lowering *lowering, uint32_t count);
Operand operand_hold(Lowering *lowering, Operand operand);
// Ends a `hold` on a temporary that is still to be consumed.
Operand operand_reclaim(Lowering *lowering, Operand operand);
void operand_let_go(Lowering *lowering, Operand operand);
static inline Operand keep(Operand operand) { return (Operand){operand.kind, false, operand.index, operand.count}; }
static inline Operand part_of(Operand range, uint32_t offset, uint32_t count) {
    return (Operand){OPERAND_TEMPORARY, true, range.index + offset, count};
}
Label label_new(Lowering *lowering);
void label_place(Lowering *lowering, Label label);

// Appends an operation, giving it a result and a site if it takes them and has none. Returns the result.
Operand emit_op(Lowering *lowering, Op op);
#define EMIT(lowering, id, ...) emit_op(lowering, (Op){.code = OP_##id, __VA_ARGS__})
#define WITH(...) .operands = {__VA_ARGS__}
void emit_jump(Lowering *lowering, Label label);
// The last operation, if it made this operand and nothing jumps in after it; otherwise NULL.
Op *producer_of(Lowering *lowering, Operand operand);
// A temporary or an uncounted constant, as MODE_TAKE needs.
Operand operand_owned(Lowering *lowering, Operand operand);
Operand to_temporary(Lowering *lowering, Operand operand);
void move_into(Lowering *lowering, Operand target, Operand operand);
void operand_discard(Lowering *lowering, Operand operand);
void branch_on(Lowering *lowering, Operand condition, bool when, Label label);
Operand operand_negate(Lowering *lowering, Operand operand);

// expression.c
Value fold_here(const Surroundings *around, Node *node);
Operand lower_expression(Lowering *lowering, Node *node);
void lower_effect(Lowering *lowering, Node *node);
void lower_branch(Lowering *lowering, Node *node, bool when, Label label);
Operand lower_constant_expression(Lowering *lowering, Node *node);
// In a constant expression, makes sure that the operand suits what is about to be done with it.
void limit_constant_expression(Lowering *lowering, Operand operand, Requirement requirement);

Operand lower_class_operand(Lowering *lowering, Node *node);
// Makes `target` a part for a join.
void text_into(Lowering *lowering, Operand target, Operand part);
// Lowers a link of a chain of `->`, `[]` and calls, in which `?->` skips to the chain's end.
Operand lower_link(Lowering *lowering, Node *node, Fetch fetch);
Operand skip_chain_if_null(Lowering *lowering, Operand object);

// place.c
Operand lower_read(Lowering *lowering, Node *node, Fetch fetch);
Operand lower_presence(Lowering *lowering, Node *node, Presence presence);
Operand lower_assignment(Lowering *lowering, Node *node);
Operand assign_to(Lowering *lowering, Node *target, Operand value);
Operand bind_to(Lowering *lowering, Node *target, Operand reference);
Operand lower_reference(Lowering *lowering, Node *node, ReferenceUse use);
// Lowers a variable as an argument, which `callee` may turn out to want by reference.
void lower_argument_place(Lowering *lowering, Node *node, Operand callee, Operand which, Operand target);
void lower_unset(Lowering *lowering, Node *node);
void lower_global(Lowering *lowering, Node *node);
bool is_pattern_with_reference(const Node *pattern);
// Whether it is an assignment by reference, whose result is the reference.
bool gives_reference(const Node *node);
bool lower_swap(Lowering *lowering, Node *assignment);
bool is_plain_variable(const Node *node);

// call.c
Operand lower_call(Lowering *lowering, Node *node, size_t flags);
// Whether PHP is sure to make this call of a builtin with no frame, as it does an operation.
bool call_is_frameless(const Node *node);

// format.c
// The arguments of sprintf(), all positional. No operand, and nothing emitted, unless the format is simple.
Operand lower_simple_format(Lowering *lowering, const Node *arguments);

// statement.c
void lower_statement(Lowering *lowering, Node *node);
void lower_top_statement(Lowering *lowering, Node *node);
void lower_return(Lowering *lowering, Node *value);
Operand lower_match(Lowering *lowering, Node *node);

// function.c
Type lower_type(const Surroundings *around, const Node *node);
Initializer lower_initializer(Surroundings around, Node *node);
Attributes lower_attributes(Surroundings around, const Node *list);
uint32_t lower_modifiers(uint32_t flags);
String *lower_doc_comment(const Node *doc);
Code *lower_function(Surroundings around, Node *node);
Code *lower_hook(Surroundings around, Node *node, const PropertyDeclaration *property, uint32_t type_line);
Operand lower_closure(Lowering *lowering, Node *node);

// class.c
Class *lower_class(Surroundings around, Node *node);
