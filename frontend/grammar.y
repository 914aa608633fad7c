// frontend/grammar.y: the syntax of PHP 8.5, without conflicts.
// The shape of the rules shows through in two ways: in the tokens that a syntax error lists as expected, and in the
// moment at which an action sees the current line or the pending doc comment. Both match PHP.

%require "3.8"
%expect 0
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {GRAMMAR_}
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Parser *parser}

%code requires {
#include "frontend/parser_state.h"
}

%code {
#include "base/memory.h"
#include "frontend/literal.h"

// The stacks hold the only pointers to unfinished nodes, so the collector must see them.
#define YYMALLOC memory_allocate
#define YYFREE(stack) ((void)(stack))
#define YYMAXDEPTH (2 * AST_HEIGHT_LIMIT)
#define YYLLOC_DEFAULT(result, spans, count) ((result) = span_of_rule(spans, count))

#define MAKE(kind, span, ...) build_node(parser, NODE_##kind, span, (Node *[NODE_CHILD_LIMIT]){__VA_ARGS__})
#define LEAF(kind, span) build_node(parser, NODE_##kind, span, NULL)
#define LIST(kind, span, first) build_list(parser, NODE_##kind, span, first)
#define OPERATE(kind, operation, span, ...) with_operation(MAKE(kind, span, __VA_ARGS__), OPERATOR_##operation)

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser);
static void grammar_error(const Span *span, Parser *parser, const char *message);

// `spans[0]` is the symbol before the rule. Symbols that matched nothing do not count.
static Span span_of_rule(const Span *spans, int count) {
    int first = 1;
    while (first <= count && spans[first].start == spans[first].end) first++;
    if (first > count) return (Span){spans[0].end, spans[0].end, spans[0].end_line, spans[0].end_line};
    return span_join(spans[first], spans[count]);
}

static Node *with_flags(Node *node, uint32_t flags) { node->flags |= flags; return node; }
static Node *with_line(Node *node, uint32_t line) { node->line = line; return node; }
static Node *with_span(Node *node, Span span) { node->span = span; return node; }
static Node *with_operation(Node *node, Operator operation) { node->operation = operation; return node; }
static Node *with_import_kind(Node *node, ImportKind kind) { node->import_kind = kind; return node; }

static Node *with_import_kinds(Node *items, ImportKind kind) {
    NODE_FOR_EACH(item, items) item->import_kind = kind;
    return items;
}

static Node *keyword_name(const char *keyword, Span span) {
    return build_name(node_new_string(text_of(keyword), span), NAME_UNQUALIFIED);
}
}

%token <Node *> T_LNUMBER T_DNUMBER T_STRING T_NAME_FULLY_QUALIFIED T_NAME_RELATIVE T_NAME_QUALIFIED T_VARIABLE
    T_INLINE_HTML T_ENCAPSED_AND_WHITESPACE T_CONSTANT_ENCAPSED_STRING T_STRING_VARNAME T_NUM_STRING
%token
    T_INCLUDE T_INCLUDE_ONCE T_EVAL T_REQUIRE T_REQUIRE_ONCE T_LOGICAL_OR T_LOGICAL_XOR T_LOGICAL_AND T_PRINT T_YIELD
    T_YIELD_FROM T_INSTANCEOF T_NEW T_CLONE T_EXIT T_IF T_ELSEIF T_ELSE T_ENDIF T_ECHO T_DO T_WHILE T_ENDWHILE T_FOR
    T_ENDFOR T_FOREACH T_ENDFOREACH T_DECLARE T_ENDDECLARE T_AS T_SWITCH T_ENDSWITCH T_CASE T_DEFAULT T_MATCH T_BREAK
    T_CONTINUE T_GOTO T_FUNCTION T_FN T_CONST T_RETURN T_TRY T_CATCH T_FINALLY T_THROW T_USE T_INSTEADOF T_GLOBAL
    T_STATIC T_ABSTRACT T_FINAL T_PRIVATE T_PROTECTED T_PUBLIC T_PRIVATE_SET T_PROTECTED_SET T_PUBLIC_SET T_READONLY
    T_VAR T_UNSET T_ISSET T_EMPTY T_HALT_COMPILER T_CLASS T_TRAIT T_INTERFACE T_ENUM T_EXTENDS T_IMPLEMENTS
    T_NAMESPACE T_LIST T_ARRAY T_CALLABLE T_LINE T_FILE T_DIR T_CLASS_C T_TRAIT_C T_METHOD_C T_FUNC_C T_PROPERTY_C
    T_NS_C T_ATTRIBUTE T_PLUS_EQUAL T_MINUS_EQUAL T_MUL_EQUAL T_DIV_EQUAL T_CONCAT_EQUAL T_MOD_EQUAL T_AND_EQUAL
    T_OR_EQUAL T_XOR_EQUAL T_SL_EQUAL T_SR_EQUAL T_COALESCE_EQUAL T_BOOLEAN_OR T_BOOLEAN_AND T_IS_EQUAL T_IS_NOT_EQUAL
    T_IS_IDENTICAL T_IS_NOT_IDENTICAL T_IS_SMALLER_OR_EQUAL T_IS_GREATER_OR_EQUAL T_SPACESHIP T_SL T_SR T_INC T_DEC
    T_INT_CAST T_DOUBLE_CAST T_STRING_CAST T_ARRAY_CAST T_OBJECT_CAST T_BOOL_CAST T_UNSET_CAST T_VOID_CAST
    T_OBJECT_OPERATOR T_NULLSAFE_OBJECT_OPERATOR T_DOUBLE_ARROW T_COMMENT T_DOC_COMMENT T_OPEN_TAG
    T_OPEN_TAG_WITH_ECHO T_CLOSE_TAG T_WHITESPACE T_START_HEREDOC T_END_HEREDOC T_DOLLAR_OPEN_CURLY_BRACES
    T_CURLY_OPEN T_DOUBLE_COLON T_NS_SEPARATOR T_ELLIPSIS T_COALESCE T_POW T_POW_EQUAL T_PIPE
    T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG T_BAD_CHARACTER

// From the loosest to the tightest
%precedence T_THROW
%precedence ARROW_FUNCTION_BODY
%precedence T_INCLUDE
%left T_LOGICAL_OR
%left T_LOGICAL_XOR
%left T_LOGICAL_AND
%precedence T_PRINT
%precedence T_YIELD
%precedence T_DOUBLE_ARROW
%precedence T_YIELD_FROM
%precedence '='
%left '?' ':'
%right T_COALESCE
%left T_BOOLEAN_OR
%left T_BOOLEAN_AND
%left '|'
%left '^'
%left T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG
%nonassoc T_IS_EQUAL T_IS_NOT_EQUAL T_IS_IDENTICAL T_IS_NOT_IDENTICAL T_SPACESHIP
%nonassoc '<' T_IS_SMALLER_OR_EQUAL '>' T_IS_GREATER_OR_EQUAL
%left T_PIPE
%left '.'
%left T_SL T_SR
%left '+' '-'
%left '*' '/' '%'
%precedence '!'
%precedence T_INSTANCEOF
%precedence PREFIX_OPERATOR
%right T_POW
%precedence T_CLONE
%precedence IF_WITHOUT_ELSE
%precedence T_ELSEIF T_ELSE

%type <Node *>
    doc identifier name declared_name readonly_as_name class_name class_names attribute open_attributes attributes
    top_statements top_statement top_declaration constants constant_declarator namespace_name relative_imported_name
    imported_name imports import group_imports group_import mixed_imports mixed_import statements inner_statement
    block statement void_cast echoes globals static_variables static_variable unsets if_branches colon_branches
    while_body for_body foreach_body declare_body optional_for_steps for_steps for_conditions foreach_target
    switch_body cases case catches catch caught_variable finally caught_classes directives directive declaration
    function_name function_declaration closure uses used_variables used_variable parameters optional_parameters
    parameter_list attributed_parameter parameter return_type optional_value_type type single_type union_member
    union_type intersection_type value_type single_value_type union_value_member union_value_type
    intersection_value_type modifiers class_declaration class anonymous_class parent interfaces extended_interfaces
    class_body members member method_body case_value class_constants class_constant_declarator properties property
    hooked_property optional_hooks hooks hook hook_parameters hook_body trait_use adaptations adaptation
    aliased_method optional_expression expression parenthesized issets optional_match_arms match_arms match_arm
    match_conditions optional_arguments arguments argument_list argument special_argument clone_arguments
    clone_argument_list new_with_arguments class_reference class_variable variable_name plain_variable property_name
    method_name class_operand container callee callable_variable variable literal chainable_literal constant
    class_constant short_array list_pattern array_items array_item_list optional_array_item array_item heredoc command interpolation
    interpolated string_variable string_offset
%type <uint32_t> line by_reference parameter_reference spread class_modifiers anonymous_class_modifiers property_modifiers
    method_modifiers constant_modifiers parameter_modifiers hook_modifiers optional_anonymous_modifiers
    function_keyword fn_keyword
%type <NodeFlag> modifier class_modifier
%type <bool> enter_body
%type <Operator> compound_assignment cast include
%type <MagicConstant> magic_constant
%type <ImportKind> import_kind

%%

file: top_statements { parser->file = $1; (void)yynerrs; }

// Markers, which match nothing

line: %empty { $$ = parser->line; }
doc: %empty { $$ = parser_take_doc_comment(parser); }
enter_body: %empty { $$ = parser->has_yield; parser->has_yield = false; }

// Small pieces

optional_comma: %empty | ','
ampersand: T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG | T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG
by_reference: %empty { $$ = 0; } | ampersand { $$ = AST_BY_REFERENCE; }
spread: %empty { $$ = 0; } | T_ELLIPSIS { $$ = AST_SPREAD; }

// Names

plain_keyword:
    T_ARRAY | T_AS | T_BREAK | T_CALLABLE | T_CASE | T_CATCH | T_CLASS | T_CLASS_C | T_CLONE | T_CONST | T_CONTINUE
  | T_DECLARE | T_DEFAULT | T_DIR | T_DO | T_ECHO | T_ELSE | T_ELSEIF | T_EMPTY | T_ENDDECLARE | T_ENDFOR
  | T_ENDFOREACH | T_ENDIF | T_ENDSWITCH | T_ENDWHILE | T_ENUM | T_EVAL | T_EXIT | T_EXTENDS | T_FILE | T_FINALLY
  | T_FN | T_FOR | T_FOREACH | T_FUNC_C | T_FUNCTION | T_GLOBAL | T_GOTO | T_IF | T_IMPLEMENTS | T_INCLUDE
  | T_INCLUDE_ONCE | T_INSTANCEOF | T_INSTEADOF | T_INTERFACE | T_ISSET | T_LINE | T_LIST | T_LOGICAL_AND
  | T_LOGICAL_OR | T_LOGICAL_XOR | T_MATCH | T_METHOD_C | T_NAMESPACE | T_NEW | T_NS_C | T_PRINT | T_PROPERTY_C
  | T_REQUIRE | T_REQUIRE_ONCE | T_RETURN | T_SWITCH | T_THROW | T_TRAIT | T_TRAIT_C | T_TRY | T_UNSET | T_USE | T_VAR
  | T_WHILE | T_YIELD

keyword: plain_keyword | T_ABSTRACT | T_FINAL | T_PRIVATE | T_PROTECTED | T_PUBLIC | T_READONLY | T_STATIC

identifier:
    T_STRING
  | keyword { $$ = parser_keyword_as_identifier(parser, @1); }

name:
    T_STRING               { $$ = build_name($1, NAME_UNQUALIFIED); }
  | T_NAME_QUALIFIED       { $$ = build_name($1, NAME_QUALIFIED); }
  | T_NAME_FULLY_QUALIFIED { $$ = build_name($1, NAME_FULLY_QUALIFIED); }
  | T_NAME_RELATIVE        { $$ = build_name($1, NAME_RELATIVE); }

declared_name: T_STRING { $$ = build_name($1, NAME_UNQUALIFIED); }
readonly_as_name: T_READONLY { $$ = build_name(parser_keyword_as_identifier(parser, @1), NAME_UNQUALIFIED); }

class_name:
    name
  | T_STATIC { $$ = keyword_name("static", @1); }

class_names:
    class_name                 { $$ = LIST(LIST, @$, $1); }
  | class_names ',' class_name { $$ = build_append($1, $3, @$); }

// Attributes

attribute:
    class_name           { $$ = MAKE(ATTRIBUTE, @$, $1); }
  | class_name arguments { $$ = MAKE(ATTRIBUTE, @$, $1, $2); }

open_attributes:
    T_ATTRIBUTE attribute            { $$ = LIST(LIST, @$, with_flags($2, AST_STARTS_GROUP)); }
  | attributes T_ATTRIBUTE attribute { $$ = build_append($1, with_flags($3, AST_STARTS_GROUP), @$); }
  | open_attributes ',' attribute    { $$ = build_append($1, $3, @$); }

attributes: open_attributes optional_comma ']' { $$ = with_span($1, @$); }

// The top level

top_statements:
    %empty                       { $$ = LIST(BLOCK, @$, NULL); }
  | top_statements top_statement { $$ = build_append($1, $2, @$); }

top_statement:
    statement
  | top_declaration
  | attributes top_declaration  { $$ = build_attributed($2, $1); }
  | T_HALT_COMPILER '(' ')' ';' { $$ = parser_halt(parser, @$); }
  | T_NAMESPACE namespace_name ';' { $$ = MAKE(NAMESPACE, @$, $2); parser->doc_comment = NULL; }
  | T_NAMESPACE namespace_name doc '{' top_statements '}' { $$ = MAKE(NAMESPACE, @$, $2, $5); }
  | T_NAMESPACE doc '{' top_statements '}'                { $$ = MAKE(NAMESPACE, @$, NULL, $4); }
  | T_USE imports ';'             { $$ = MAKE(USE, @$, NULL, $2); }
  | T_USE import_kind imports ';' { $$ = MAKE(USE, @$, NULL, with_import_kinds($3, $2)); }
  | T_USE imported_name T_NS_SEPARATOR '{' mixed_imports optional_comma '}' ';' { $$ = MAKE(USE, @$, $2, $5); }
  | T_USE import_kind imported_name T_NS_SEPARATOR '{' group_imports optional_comma '}' ';'
        { $$ = MAKE(USE, @$, $3, with_import_kinds($6, $2)); }

top_declaration:
    declaration
  | T_CONST constants ';' { $$ = MAKE(CONSTANTS, @$, NULL, $2); }

constants:
    constant_declarator               { $$ = LIST(LIST, @$, $1); }
  | constants ',' constant_declarator { $$ = build_append($1, $3, @$); }

constant_declarator: declared_name '=' expression doc { $$ = MAKE(DECLARATOR, @$, $1, $3, NULL, $4); }

namespace_name: identifier | T_NAME_QUALIFIED
relative_imported_name: T_STRING | T_NAME_QUALIFIED
imported_name: relative_imported_name | T_NAME_FULLY_QUALIFIED
import_kind: T_FUNCTION { $$ = IMPORT_FUNCTION; } | T_CONST { $$ = IMPORT_CONSTANT; }

imports:
    import             { $$ = LIST(LIST, @$, $1); }
  | imports ',' import { $$ = build_append($1, $3, @$); }

import:
    imported_name               { $$ = MAKE(USE_ITEM, @$, $1); }
  | imported_name T_AS T_STRING { $$ = MAKE(USE_ITEM, @$, $1, $3); }

group_imports:
    group_import                   { $$ = LIST(LIST, @$, $1); }
  | group_imports ',' group_import { $$ = build_append($1, $3, @$); }

group_import:
    relative_imported_name               { $$ = MAKE(USE_ITEM, @$, $1); }
  | relative_imported_name T_AS T_STRING { $$ = MAKE(USE_ITEM, @$, $1, $3); }

mixed_imports:
    mixed_import                   { $$ = LIST(LIST, @$, $1); }
  | mixed_imports ',' mixed_import { $$ = build_append($1, $3, @$); }

mixed_import:
    group_import
  | import_kind group_import { $$ = with_import_kind($2, $1); }

// Statements

statements:
    %empty                     { $$ = LIST(BLOCK, @$, NULL); }
  | statements inner_statement { $$ = build_append($1, $2, @$); }

inner_statement:
    statement
  | declaration
  | attributes declaration { $$ = build_attributed($2, $1); }
  | T_HALT_COMPILER '(' ')' ';' {
        $$ = NULL;
        parser_fail(parser, SEVERITY_COMPILE_ERROR, "__HALT_COMPILER() can only be used from the outermost scope");
    }

block: '{' statements '}' { $$ = with_span($2, @$); }

statement:
    block
  | ';'                                 { $$ = LEAF(EMPTY_STATEMENT, @$); }
  | expression ';'                      { $$ = MAKE(EXPRESSION_STATEMENT, @$, $1); }
  | void_cast ';'                       { $$ = MAKE(EXPRESSION_STATEMENT, @$, $1); }
  | T_INLINE_HTML                       { $$ = MAKE(ECHO, @$, $1); }
  | T_ECHO echoes ';'                   { $$ = with_span($2, @$); }
  | T_GLOBAL globals ';'                { $$ = with_span($2, @$); }
  | T_STATIC static_variables ';'       { $$ = with_span($2, @$); }
  | T_UNSET '(' unsets optional_comma ')' ';' { $$ = with_span($3, @$); }
  | T_RETURN optional_expression ';'    { $$ = MAKE(RETURN, @$, $2); }
  | T_BREAK optional_expression ';'     { $$ = MAKE(BREAK, @$, $2); }
  | T_CONTINUE optional_expression ';'  { $$ = MAKE(CONTINUE, @$, $2); }
  | T_GOTO T_STRING ';'                 { $$ = MAKE(GOTO, @$, $2); }
  | T_STRING ':'                        { $$ = MAKE(LABEL, @$, $1); }
  | if_branches %prec IF_WITHOUT_ELSE
  | if_branches T_ELSE statement        { $$ = build_append($1, MAKE(IF_BRANCH, @3, NULL, $3), @$); }
  | colon_branches T_ENDIF ';'          { $$ = with_span($1, @$); }
  | colon_branches T_ELSE ':' statements T_ENDIF ';' { $$ = build_append($1, MAKE(IF_BRANCH, @4, NULL, $4), @$); }
  | T_WHILE '(' expression ')' while_body            { $$ = MAKE(WHILE, @$, $3, $5); }
  | T_DO statement T_WHILE '(' expression ')' ';'    { $$ = MAKE(DO_WHILE, @$, $2, $5); }
  | T_FOR '(' optional_for_steps ';' for_conditions ';' optional_for_steps ')' for_body
        { $$ = MAKE(FOR, @$, $3, $5, $7, $9); }
  | T_FOREACH '(' expression T_AS foreach_target ')' foreach_body
        { $$ = with_flags(MAKE(FOREACH, @$, $3, NULL, $5->array_item.value, $7), $5->flags); }
  | T_FOREACH '(' expression T_AS foreach_target T_DOUBLE_ARROW foreach_target ')' foreach_body {
        $$ = MAKE(FOREACH, @$, $3, $5->array_item.value, $7->array_item.value, $9);
        $$->flags = $7->flags | ($5->flags ? AST_KEY_BY_REFERENCE : 0);
    }
  | T_SWITCH '(' expression ')' switch_body { $$ = MAKE(SWITCH, @$, $3, $5); }
  | T_TRY block catches finally             { $$ = MAKE(TRY, @$, $2, $3, $4); }
  | T_DECLARE '(' directives ')' declare_body {
        $$ = MAKE(DECLARE, @$, $3, $5->kind == NODE_EMPTY_STATEMENT ? NULL : $5);
    }

void_cast: T_VOID_CAST expression { $$ = MAKE(VOID_CAST, @$, $2); }

echoes:
    expression            { $$ = LIST(BLOCK, @$, MAKE(ECHO, @1, $1)); }
  | echoes ',' expression { $$ = build_append($1, MAKE(ECHO, @3, $3), @$); }

globals:
    plain_variable             { $$ = LIST(BLOCK, @$, MAKE(GLOBAL, @1, $1)); }
  | globals ',' plain_variable { $$ = build_append($1, MAKE(GLOBAL, @3, $3), @$); }

static_variables:
    static_variable                      { $$ = LIST(BLOCK, @$, $1); }
  | static_variables ',' static_variable { $$ = build_append($1, $3, @$); }

static_variable:
    T_VARIABLE                { $$ = MAKE(STATIC_VARIABLE, @$, $1); }
  | T_VARIABLE '=' expression { $$ = MAKE(STATIC_VARIABLE, @$, $1, $3); }

unsets:
    variable            { $$ = LIST(BLOCK, @$, MAKE(UNSET, @1, $1)); }
  | unsets ',' variable { $$ = build_append($1, MAKE(UNSET, @3, $3), @$); }

if_branches:
    T_IF '(' expression ')' statement                 { $$ = LIST(IF, @$, MAKE(IF_BRANCH, @$, $3, $5)); }
  | if_branches T_ELSEIF '(' expression ')' statement
        { $$ = build_append($1, MAKE(IF_BRANCH, span_join(@2, @6), $4, $6), @$); }

colon_branches:
    T_IF '(' expression ')' ':' statements { $$ = LIST(IF, @$, MAKE(IF_BRANCH, @$, $3, $6)); }
  | colon_branches T_ELSEIF '(' expression ')' ':' statements
        { $$ = build_append($1, MAKE(IF_BRANCH, span_join(@2, @7), $4, $7), @$); }

while_body: statement | ':' statements T_ENDWHILE ';' { $$ = $2; }
for_body: statement | ':' statements T_ENDFOR ';' { $$ = $2; }
foreach_body: statement | ':' statements T_ENDFOREACH ';' { $$ = $2; }
declare_body: statement | ':' statements T_ENDDECLARE ';' { $$ = $2; }

optional_for_steps: %empty { $$ = LIST(LIST, @$, NULL); } | for_steps

for_steps:
    expression               { $$ = LIST(LIST, @$, $1); }
  | void_cast                { $$ = LIST(LIST, @$, $1); }
  | for_steps ',' expression { $$ = build_append($1, $3, @$); }
  | for_steps ',' void_cast  { $$ = build_append($1, $3, @$); }

for_conditions:
    %empty                   { $$ = LIST(LIST, @$, NULL); }
  | expression               { $$ = LIST(LIST, @$, $1); }
  | for_steps ',' expression { $$ = build_append($1, $3, @$); }

// An ARRAY_ITEM, only to carry the `&`
foreach_target:
    variable           { $$ = MAKE(ARRAY_ITEM, @$, NULL, $1); }
  | ampersand variable { $$ = with_flags(MAKE(ARRAY_ITEM, @$, NULL, $2), AST_BY_REFERENCE); }
  | list_pattern       { $$ = MAKE(ARRAY_ITEM, @$, NULL, $1); }
  | short_array        { $$ = MAKE(ARRAY_ITEM, @$, NULL, $1); }

switch_body:
    '{' cases '}'                 { $$ = $2; }
  | '{' ';' cases '}'             { $$ = $3; }
  | ':' cases T_ENDSWITCH ';'     { $$ = $2; }
  | ':' ';' cases T_ENDSWITCH ';' { $$ = $3; }

cases:
    %empty     { $$ = LIST(LIST, @$, NULL); }
  | cases case { $$ = build_append($1, $2, @$); }

case:
    T_CASE expression ':' statements { $$ = MAKE(SWITCH_CASE, @$, $2, $4); }
  | T_CASE expression ';' statements { $$ = with_flags(MAKE(SWITCH_CASE, @$, $2, $4), AST_SEMICOLON_CASE); }
  | T_DEFAULT ':' statements         { $$ = MAKE(SWITCH_CASE, @$, NULL, $3); }
  | T_DEFAULT ';' statements         { $$ = with_flags(MAKE(SWITCH_CASE, @$, NULL, $3), AST_SEMICOLON_CASE); }

catches:
    %empty        { $$ = LIST(LIST, @$, NULL); }
  | catches catch { $$ = build_append($1, $2, @$); }

catch: T_CATCH '(' caught_classes caught_variable ')' block { $$ = MAKE(CATCH, @$, $3, $4, $6); }
caught_variable: %empty { $$ = NULL; } | T_VARIABLE
finally: %empty { $$ = NULL; } | T_FINALLY block { $$ = $2; }

caught_classes:
    class_name                    { $$ = LIST(LIST, @$, $1); }
  | caught_classes '|' class_name { $$ = build_append($1, $3, @$); }

directives:
    directive                { $$ = LIST(LIST, @$, $1); }
  | directives ',' directive { $$ = build_append($1, $3, @$); }

directive: T_STRING '=' expression doc { $$ = MAKE(DECLARATOR, @$, $1, $3); }

// Functions

declaration: function_declaration | class_declaration

function_keyword: T_FUNCTION { $$ = parser->line; }
fn_keyword: T_FN { $$ = parser->line; }
function_name: declared_name | readonly_as_name

function_declaration:
    function_keyword by_reference function_name doc parameters return_type enter_body block
        { $$ = build_function(parser, MAKE(FUNCTION, @$, $3, $5, NULL, $6, $8, NULL, $4), $2, $1, $7); }

closure:
    function_keyword by_reference doc parameters uses return_type enter_body block
        { $$ = build_function(parser, MAKE(CLOSURE, @$, NULL, $4, $5, $6, $8, NULL, $3), $2, $1, $7); }
  | fn_keyword by_reference doc parameters return_type T_DOUBLE_ARROW enter_body expression %prec ARROW_FUNCTION_BODY {
        $$ = build_function(parser, MAKE(ARROW_FUNCTION, @$, NULL, $4, NULL, $5, $8, NULL, $3), $2, $1, $7);
        $$->span.end_line = parser->line;
    }

uses:
    %empty                                      { $$ = NULL; }
  | T_USE '(' used_variables optional_comma ')' { $$ = $3; }

used_variables:
    used_variable                    { $$ = LIST(LIST, @$, $1); }
  | used_variables ',' used_variable { $$ = build_append($1, $3, @$); }

used_variable:
    T_VARIABLE
  | ampersand T_VARIABLE { $$ = with_flags($2, AST_BY_REFERENCE); }

parameters: '(' optional_parameters ')' { $$ = with_span($2, @$); }

optional_parameters:
    %empty { $$ = LIST(LIST, @$, NULL); }
  | parameter_list optional_comma

parameter_list:
    attributed_parameter                    { $$ = LIST(LIST, @$, $1); }
  | parameter_list ',' attributed_parameter { $$ = build_append($1, $3, @$); }

attributed_parameter:
    parameter
  | attributes parameter { $$ = build_attributed($2, $1); }

parameter:
    parameter_modifiers optional_value_type parameter_reference spread T_VARIABLE doc optional_hooks
        { $$ = with_flags(MAKE(PARAMETER, @$, $2, $5, NULL, $7, NULL, $6), $1 | $3 | $4); }
  | parameter_modifiers optional_value_type parameter_reference spread T_VARIABLE doc '=' expression optional_hooks
        { $$ = with_flags(MAKE(PARAMETER, @$, $2, $5, $8, $9, NULL, $6), $1 | $3 | $4); }

parameter_reference: %empty { $$ = 0; } | T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG { $$ = AST_BY_REFERENCE; }

// Types. That of a parameter or property cannot be `static`, which there is a modifier.

return_type: %empty { $$ = NULL; } | ':' type { $$ = $2; }
optional_value_type: %empty { $$ = NULL; } | value_type

type: single_type | '?' single_type { $$ = with_flags($2, AST_NULLABLE); } | union_type | intersection_type
single_type: single_value_type | T_STATIC { $$ = keyword_name("static", @1); }
union_member: single_type | '(' intersection_type ')' { $$ = $2; }

union_type:
    union_member '|' union_member { $$ = build_append(LIST(UNION_TYPE, @$, $1), $3, @$); }
  | union_type '|' union_member   { $$ = build_append($1, $3, @$); }

intersection_type:
    single_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_type
        { $$ = build_append(LIST(INTERSECTION_TYPE, @$, $1), $3, @$); }
  | intersection_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_type { $$ = build_append($1, $3, @$); }

value_type:
    single_value_type
  | '?' single_value_type { $$ = with_flags($2, AST_NULLABLE); }
  | union_value_type
  | intersection_value_type

single_value_type:
    name
  | T_ARRAY    { $$ = keyword_name("array", @1); }
  | T_CALLABLE { $$ = keyword_name("callable", @1); }

union_value_member: single_value_type | '(' intersection_value_type ')' { $$ = $2; }

union_value_type:
    union_value_member '|' union_value_member { $$ = build_append(LIST(UNION_TYPE, @$, $1), $3, @$); }
  | union_value_type '|' union_value_member   { $$ = build_append($1, $3, @$); }

intersection_value_type:
    single_value_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_value_type
        { $$ = build_append(LIST(INTERSECTION_TYPE, @$, $1), $3, @$); }
  | intersection_value_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_value_type
        { $$ = build_append($1, $3, @$); }

// Modifiers

class_modifier:
    T_ABSTRACT { $$ = AST_ABSTRACT; }
  | T_FINAL    { $$ = AST_FINAL; }
  | T_READONLY { $$ = AST_READONLY; }

class_modifiers:
    class_modifier                 { $$ = $1; }
  | class_modifiers class_modifier { $$ = build_modifier(parser, $1, $2, MODIFIES_CLASS); }

optional_anonymous_modifiers: %empty { $$ = 0; } | anonymous_class_modifiers

anonymous_class_modifiers:
    class_modifier                           { $$ = build_modifier(parser, 0, $1, MODIFIES_ANONYMOUS_CLASS); }
  | anonymous_class_modifiers class_modifier { $$ = build_modifier(parser, $1, $2, MODIFIES_ANONYMOUS_CLASS); }

modifier:
    class_modifier
  | T_PUBLIC        { $$ = AST_PUBLIC; }
  | T_PROTECTED     { $$ = AST_PROTECTED; }
  | T_PRIVATE       { $$ = AST_PRIVATE; }
  | T_PUBLIC_SET    { $$ = AST_PUBLIC_SET; }
  | T_PROTECTED_SET { $$ = AST_PROTECTED_SET; }
  | T_PRIVATE_SET   { $$ = AST_PRIVATE_SET; }
  | T_STATIC        { $$ = AST_STATIC; }

// Kept in order until it is known what they modify
modifiers:
    modifier           { $$ = LIST(LIST, @$, with_flags(LEAF(NAME, @1), $1)); }
  | modifiers modifier { $$ = build_append($1, with_flags(LEAF(NAME, @2), $2), @$); }

property_modifiers: T_VAR { $$ = AST_PUBLIC; } | modifiers { $$ = build_modifiers(parser, $1, MODIFIES_PROPERTY); }
method_modifiers: %empty { $$ = 0; } | modifiers { $$ = build_modifiers(parser, $1, MODIFIES_METHOD); }
constant_modifiers: %empty { $$ = 0; } | modifiers { $$ = build_modifiers(parser, $1, MODIFIES_CONSTANT); }
parameter_modifiers: %empty { $$ = 0; } | modifiers { $$ = build_modifiers(parser, $1, MODIFIES_PARAMETER); }
hook_modifiers: %empty { $$ = 0; } | modifiers { $$ = build_modifiers(parser, $1, MODIFIES_HOOK); }

// Classes

class_declaration:
    T_CLASS class                 { $$ = with_span($2, @$); }
  | class_modifiers T_CLASS class { $$ = with_span(with_flags($3, $1), @$); }
  | T_INTERFACE line declared_name extended_interfaces doc class_body
        { $$ = with_line(with_flags(MAKE(CLASS, @$, $3, NULL, $4, NULL, $6, NULL, $5), AST_INTERFACE), $2); }
  | T_TRAIT line declared_name doc class_body
        { $$ = with_line(with_flags(MAKE(CLASS, @$, $3, NULL, NULL, NULL, $5, NULL, $4), AST_TRAIT), $2); }
  | T_ENUM line declared_name return_type interfaces doc class_body
        { $$ = with_line(with_flags(MAKE(CLASS, @$, $3, NULL, $5, $4, $7, NULL, $6), AST_ENUM), $2); }

class:
    line declared_name parent interfaces doc class_body
        { $$ = with_line(MAKE(CLASS, @$, $2, $3, $4, NULL, $6, NULL, $5), $1); }

// Makes the whole NEW
anonymous_class:
    optional_anonymous_modifiers T_CLASS line optional_arguments parent interfaces doc class_body
        { $$ = MAKE(NEW, @$, with_line(with_flags(MAKE(CLASS, @$, NULL, $5, $6, NULL, $8, NULL, $7), $1), $3), $4); }

parent: %empty { $$ = NULL; } | T_EXTENDS class_name { $$ = $2; }
interfaces: %empty { $$ = NULL; } | T_IMPLEMENTS class_names { $$ = $2; }
extended_interfaces: %empty { $$ = NULL; } | T_EXTENDS class_names { $$ = $2; }
class_body: '{' members '}' { $$ = with_span($2, @$); }

members:
    %empty                    { $$ = LIST(LIST, @$, NULL); }
  | members member            { $$ = build_append($1, $2, @$); }
  | members attributes member { $$ = build_append($1, build_attributed($3, $2), @$); }
  | members trait_use         { $$ = build_append($1, $2, @$); }

member:
    property_modifiers optional_value_type properties ';' { $$ = with_flags(MAKE(PROPERTIES, @$, $2, $3), $1); }
  | property_modifiers optional_value_type hooked_property
        { $$ = with_flags(MAKE(PROPERTIES, @$, $2, LIST(LIST, @3, $3)), $1); }
  | constant_modifiers T_CONST class_constants ';' { $$ = with_flags(MAKE(CLASS_CONSTANTS, @$, NULL, $3), $1); }
  | constant_modifiers T_CONST type class_constants ';'
        { $$ = with_line(with_flags(MAKE(CLASS_CONSTANTS, @$, $3, $4), $1), $4->line); }
  | method_modifiers function_keyword by_reference identifier doc parameters return_type enter_body method_body
        { $$ = build_function(parser, MAKE(METHOD, @$, $4, $6, NULL, $7, $9, NULL, $5), $1 | $3, $2, $8); }
  | T_CASE doc identifier case_value ';' { $$ = MAKE(ENUM_CASE, @$, $3, $4, NULL, $2); }

method_body: ';' { $$ = NULL; } | block
case_value: %empty { $$ = NULL; } | '=' expression { $$ = $2; }

class_constants:
    class_constant_declarator                     { $$ = LIST(LIST, @$, $1); }
  | class_constants ',' class_constant_declarator { $$ = build_append($1, $3, @$); }

// Not `identifier`: LALR would merge this choice between a type and a name with the one in a trait's `method as`.
class_constant_declarator:
    T_STRING '=' expression doc { $$ = MAKE(DECLARATOR, @$, $1, $3, NULL, $4); }
  | keyword '=' expression doc  { $$ = MAKE(DECLARATOR, @$, parser_keyword_as_identifier(parser, @1), $3, NULL, $4); }

properties:
    property                { $$ = LIST(LIST, @$, $1); }
  | properties ',' property { $$ = build_append($1, $3, @$); }

property:
    T_VARIABLE doc                { $$ = MAKE(DECLARATOR, @$, $1, NULL, NULL, $2); }
  | T_VARIABLE '=' expression doc { $$ = MAKE(DECLARATOR, @$, $1, $3, NULL, $4); }

hooked_property:
    T_VARIABLE doc '{' hooks '}'                { $$ = MAKE(DECLARATOR, @$, $1, NULL, $4, $2); }
  | T_VARIABLE '=' expression doc '{' hooks '}' { $$ = MAKE(DECLARATOR, @$, $1, $3, $6, $4); }

optional_hooks: %empty { $$ = NULL; } | '{' hooks '}' { $$ = $2; }

hooks:
    %empty                { $$ = LIST(LIST, @$, NULL); }
  | hooks hook            { $$ = build_append($1, $2, @$); }
  | hooks attributes hook { $$ = build_append($1, build_attributed($3, $2), @$); }

hook:
    hook_modifiers by_reference T_STRING doc line hook_parameters enter_body hook_body
        { $$ = build_function(parser, MAKE(HOOK, @$, $3, $6, NULL, NULL, $8, NULL, $4), $1 | $2, $5, $7); }

hook_parameters: %empty { $$ = NULL; } | parameters
hook_body: method_body | T_DOUBLE_ARROW expression ';' { $$ = $2; }

trait_use:
    T_USE class_names ';'                 { $$ = MAKE(TRAIT_USE, @$, $2); }
  | T_USE class_names '{' '}'             { $$ = MAKE(TRAIT_USE, @$, $2); }
  | T_USE class_names '{' adaptations '}' { $$ = MAKE(TRAIT_USE, @$, $2, $4); }

adaptations:
    adaptation ';'             { $$ = LIST(LIST, @$, $1); }
  | adaptations adaptation ';' { $$ = build_append($1, $2, @$); }

adaptation:
    class_name T_DOUBLE_COLON identifier T_INSTEADOF class_names { $$ = MAKE(TRAIT_PRECEDENCE, @$, $1, $3, $5); }
  | aliased_method T_AS T_STRING      { $$ = with_span($1, @$); $$->trait_alias.alias = $3; }
  | aliased_method T_AS plain_keyword
        { $$ = with_span($1, @$); $$->trait_alias.alias = parser_keyword_as_identifier(parser, @3); }
  | aliased_method T_AS modifier { $$ = with_flags($1, build_modifier(parser, 0, $3, MODIFIES_METHOD)); }
  | aliased_method T_AS modifier identifier
        { $$ = with_flags($1, build_modifier(parser, 0, $3, MODIFIES_METHOD)); $$->trait_alias.alias = $4; }

aliased_method:
    identifier                           { $$ = MAKE(TRAIT_ALIAS, @$, NULL, $1); }
  | class_name T_DOUBLE_COLON identifier { $$ = MAKE(TRAIT_ALIAS, @$, $1, $3); }

// Expressions

optional_expression: %empty { $$ = NULL; } | expression

expression:
    variable
  | literal
  | new_with_arguments
  | parenthesized
  | closure
  | attributes closure          { $$ = build_attributed($2, $1); }
  | T_STATIC closure            { $$ = with_flags($2, AST_STATIC); }
  | attributes T_STATIC closure { $$ = build_attributed(with_flags($3, AST_STATIC), $1); }
  | T_NEW class_reference       { $$ = MAKE(NEW, @$, $2, LIST(ARGUMENTS, @$, NULL)); }

  | list_pattern '=' expression                       { $$ = MAKE(ASSIGN, @$, $1, $3); }
  | short_array '=' expression                        { $$ = MAKE(ASSIGN, @$, $1, $3); }
  | variable '=' expression                           { $$ = MAKE(ASSIGN, @$, $1, $3); }
  | variable '=' ampersand variable                   { $$ = MAKE(ASSIGN_REFERENCE, @$, $1, $4); }
  | variable T_COALESCE_EQUAL expression %prec '='    { $$ = MAKE(ASSIGN_COALESCE, @$, $1, $3); }
  | variable compound_assignment expression %prec '=' { $$ = with_operation(MAKE(ASSIGN_OPERATION, @$, $1, $3), $2); }
  | T_INC variable { $$ = OPERATE(INCREMENT, PRE_INCREMENT, @$, $2); }
  | T_DEC variable { $$ = OPERATE(INCREMENT, PRE_DECREMENT, @$, $2); }
  | variable T_INC { $$ = OPERATE(INCREMENT, POST_INCREMENT, @$, $1); }
  | variable T_DEC { $$ = OPERATE(INCREMENT, POST_DECREMENT, @$, $1); }

  | expression T_BOOLEAN_OR expression          { $$ = MAKE(OR, @$, $1, $3); }
  | expression T_LOGICAL_OR expression          { $$ = MAKE(OR, @$, $1, $3); }
  | expression T_BOOLEAN_AND expression         { $$ = MAKE(AND, @$, $1, $3); }
  | expression T_LOGICAL_AND expression         { $$ = MAKE(AND, @$, $1, $3); }
  | expression T_COALESCE expression            { $$ = MAKE(COALESCE, @$, $1, $3); }
  | expression T_PIPE expression                { $$ = MAKE(PIPE, @$, $1, $3); }
  | expression T_LOGICAL_XOR expression         { $$ = OPERATE(BINARY, XOR, @$, $1, $3); }
  | expression '+' expression                   { $$ = OPERATE(BINARY, ADD, @$, $1, $3); }
  | expression '-' expression                   { $$ = OPERATE(BINARY, SUBTRACT, @$, $1, $3); }
  | expression '*' expression                   { $$ = OPERATE(BINARY, MULTIPLY, @$, $1, $3); }
  | expression '/' expression                   { $$ = OPERATE(BINARY, DIVIDE, @$, $1, $3); }
  | expression '%' expression                   { $$ = OPERATE(BINARY, MODULO, @$, $1, $3); }
  | expression T_POW expression                 { $$ = OPERATE(BINARY, POWER, @$, $1, $3); }
  | expression '.' expression                   { $$ = OPERATE(BINARY, CONCAT, @$, $1, $3); }
  | expression '|' expression                   { $$ = OPERATE(BINARY, BIT_OR, @$, $1, $3); }
  | expression '^' expression                   { $$ = OPERATE(BINARY, BIT_XOR, @$, $1, $3); }
  | expression T_SL expression                  { $$ = OPERATE(BINARY, SHIFT_LEFT, @$, $1, $3); }
  | expression T_SR expression                  { $$ = OPERATE(BINARY, SHIFT_RIGHT, @$, $1, $3); }
  | expression T_IS_EQUAL expression            { $$ = OPERATE(BINARY, EQUAL, @$, $1, $3); }
  | expression T_IS_NOT_EQUAL expression        { $$ = OPERATE(BINARY, NOT_EQUAL, @$, $1, $3); }
  | expression T_IS_IDENTICAL expression        { $$ = OPERATE(BINARY, IDENTICAL, @$, $1, $3); }
  | expression T_IS_NOT_IDENTICAL expression    { $$ = OPERATE(BINARY, NOT_IDENTICAL, @$, $1, $3); }
  | expression '<' expression                   { $$ = OPERATE(BINARY, LESS, @$, $1, $3); }
  | expression T_IS_SMALLER_OR_EQUAL expression { $$ = OPERATE(BINARY, LESS_OR_EQUAL, @$, $1, $3); }
  | expression '>' expression                   { $$ = OPERATE(BINARY, GREATER, @$, $1, $3); }
  | expression T_IS_GREATER_OR_EQUAL expression { $$ = OPERATE(BINARY, GREATER_OR_EQUAL, @$, $1, $3); }
  | expression T_SPACESHIP expression           { $$ = OPERATE(BINARY, SPACESHIP, @$, $1, $3); }
  | expression T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG expression     { $$ = OPERATE(BINARY, BIT_AND, @$, $1, $3); }
  | expression T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG expression { $$ = OPERATE(BINARY, BIT_AND, @$, $1, $3); }
  | expression T_INSTANCEOF class_reference     { $$ = MAKE(INSTANCEOF, @$, $1, $3); }
  | expression '?' expression ':' expression    { $$ = MAKE(CONDITIONAL, @$, $1, $3, $5); }
  | expression '?' ':' expression               { $$ = MAKE(CONDITIONAL, @$, $1, NULL, $4); }

  | '!' expression                        { $$ = OPERATE(UNARY, NOT, @$, $2); }
  | '~' expression %prec PREFIX_OPERATOR  { $$ = OPERATE(UNARY, BIT_NOT, @$, $2); }
  | '+' expression %prec PREFIX_OPERATOR  { $$ = OPERATE(UNARY, PLUS, @$, $2); }
  | '-' expression %prec PREFIX_OPERATOR  { $$ = OPERATE(UNARY, MINUS, @$, $2); }
  | '@' expression %prec PREFIX_OPERATOR  { $$ = MAKE(SILENCE, @$, $2); }
  | cast expression %prec PREFIX_OPERATOR { $$ = with_operation(MAKE(CAST, @$, $2), $1); }
  | include expression %prec T_INCLUDE    { $$ = with_operation(MAKE(INCLUDE, @$, $2), $1); }
  | T_PRINT expression                    { $$ = MAKE(PRINT, @$, $2); }
  | T_THROW expression                    { $$ = MAKE(THROW, @$, $2); }
  | T_CLONE expression                    { $$ = with_line(MAKE(CLONE, @$, $2), parser->line); }
  | T_CLONE clone_arguments               { $$ = build_builtin_call(parser, "clone", $2, @$); }
  | T_EXIT optional_arguments             { $$ = build_builtin_call(parser, "exit", $2, @$); }
  | T_EVAL '(' expression ')'             { $$ = OPERATE(INCLUDE, EVAL, @$, $3); }
  | T_EMPTY '(' expression ')'            { $$ = MAKE(EMPTY, @$, $3); }
  | T_ISSET '(' issets optional_comma ')' { $$ = with_span($3, @$); }
  | '`' command '`'                       { $$ = MAKE(SHELL_EXEC, @$, $2); }
  | T_MATCH '(' expression ')' '{' optional_match_arms '}' { $$ = MAKE(MATCH, @$, $3, $6); }

  | T_YIELD                 { $$ = MAKE(YIELD, @$, NULL); parser->has_yield = true; }
  | T_YIELD expression      { $$ = MAKE(YIELD, @$, NULL, $2); parser->has_yield = true; }
  | T_YIELD_FROM expression { $$ = MAKE(YIELD_FROM, @$, $2); parser->has_yield = true; }
  | T_YIELD expression T_DOUBLE_ARROW expression
        { $$ = with_line(MAKE(YIELD, @$, $2, $4), $4->line); parser->has_yield = true; }

parenthesized: '(' expression ')' { $$ = with_flags($2, AST_PARENTHESIZED); }

compound_assignment:
    T_PLUS_EQUAL   { $$ = OPERATOR_ADD; }
  | T_MINUS_EQUAL  { $$ = OPERATOR_SUBTRACT; }
  | T_MUL_EQUAL    { $$ = OPERATOR_MULTIPLY; }
  | T_DIV_EQUAL    { $$ = OPERATOR_DIVIDE; }
  | T_MOD_EQUAL    { $$ = OPERATOR_MODULO; }
  | T_POW_EQUAL    { $$ = OPERATOR_POWER; }
  | T_CONCAT_EQUAL { $$ = OPERATOR_CONCAT; }
  | T_AND_EQUAL    { $$ = OPERATOR_BIT_AND; }
  | T_OR_EQUAL     { $$ = OPERATOR_BIT_OR; }
  | T_XOR_EQUAL    { $$ = OPERATOR_BIT_XOR; }
  | T_SL_EQUAL     { $$ = OPERATOR_SHIFT_LEFT; }
  | T_SR_EQUAL     { $$ = OPERATOR_SHIFT_RIGHT; }

cast:
    T_BOOL_CAST   { $$ = OPERATOR_TO_BOOL; }
  | T_INT_CAST    { $$ = OPERATOR_TO_INT; }
  | T_DOUBLE_CAST { $$ = OPERATOR_TO_FLOAT; }
  | T_STRING_CAST { $$ = OPERATOR_TO_STRING; }
  | T_ARRAY_CAST  { $$ = OPERATOR_TO_ARRAY; }
  | T_OBJECT_CAST { $$ = OPERATOR_TO_OBJECT; }
  | T_UNSET_CAST  { $$ = OPERATOR_TO_NULL; }

include:
    T_INCLUDE      { $$ = OPERATOR_INCLUDE; }
  | T_INCLUDE_ONCE { $$ = OPERATOR_INCLUDE_ONCE; }
  | T_REQUIRE      { $$ = OPERATOR_REQUIRE; }
  | T_REQUIRE_ONCE { $$ = OPERATOR_REQUIRE_ONCE; }

issets:
    expression            { $$ = MAKE(ISSET, @$, $1); }
  | issets ',' expression { $$ = MAKE(AND, @$, $1, MAKE(ISSET, @3, $3)); }

optional_match_arms:
    %empty { $$ = LIST(LIST, @$, NULL); }
  | match_arms optional_comma

match_arms:
    match_arm                { $$ = LIST(LIST, @$, $1); }
  | match_arms ',' match_arm { $$ = build_append($1, $3, @$); }

match_arm:
    match_conditions optional_comma T_DOUBLE_ARROW expression { $$ = MAKE(MATCH_ARM, @$, $1, $4); }
  | T_DEFAULT optional_comma T_DOUBLE_ARROW expression        { $$ = MAKE(MATCH_ARM, @$, NULL, $4); }

match_conditions:
    expression                      { $$ = LIST(LIST, @$, $1); }
  | match_conditions ',' expression { $$ = build_append($1, $3, @$); }

// Arguments

optional_arguments: %empty { $$ = LIST(ARGUMENTS, @$, NULL); } | arguments

arguments:
    '(' ')'                              { $$ = LIST(ARGUMENTS, @$, NULL); }
  | '(' T_ELLIPSIS ')'                   { $$ = LEAF(CALLABLE_PLACEHOLDER, @$); }
  | '(' argument_list optional_comma ')' { $$ = with_span($2, @$); }

argument_list:
    argument                   { $$ = LIST(ARGUMENTS, @$, $1); }
  | argument_list ',' argument { $$ = build_append($1, $3, @$); }

argument: expression | special_argument

special_argument:
    identifier ':' expression { $$ = MAKE(NAMED_ARGUMENT, @$, $1, $3); }
  | T_ELLIPSIS expression     { $$ = MAKE(SPREAD_ARGUMENT, @$, $2); }

// Any arguments but one plain expression, which is the operator's operand in parentheses
clone_arguments:
    '(' ')'                                    { $$ = LIST(ARGUMENTS, @$, NULL); }
  | '(' T_ELLIPSIS ')'                         { $$ = LEAF(CALLABLE_PLACEHOLDER, @$); }
  | '(' expression ',' ')'                     { $$ = LIST(ARGUMENTS, @$, $2); }
  | '(' clone_argument_list optional_comma ')' { $$ = with_span($2, @$); }

clone_argument_list:
    special_argument                 { $$ = LIST(ARGUMENTS, @$, $1); }
  | expression ',' argument          { $$ = build_append(LIST(ARGUMENTS, @$, $1), $3, @$); }
  | clone_argument_list ',' argument { $$ = build_append($1, $3, @$); }

// `new`

new_with_arguments:
    T_NEW class_reference arguments  { $$ = MAKE(NEW, @$, $2, $3); }
  | T_NEW anonymous_class            { $$ = with_span($2, @$); }
  | T_NEW attributes anonymous_class { $$ = with_span($3, @$); build_attributed($3->new.class, $2); }

class_reference: class_name | class_variable | parenthesized

// A variable without calls, since the first parentheses belong to `new`
class_variable:
    plain_variable
  | class_variable '[' optional_expression ']'            { $$ = MAKE(DIM, @$, $1, $3); }
  | class_variable T_OBJECT_OPERATOR property_name        { $$ = MAKE(PROPERTY, @$, $1, $3); }
  | class_variable T_NULLSAFE_OBJECT_OPERATOR property_name { $$ = MAKE(NULLSAFE_PROPERTY, @$, $1, $3); }
  | class_name T_DOUBLE_COLON variable_name               { $$ = MAKE(STATIC_PROPERTY, @$, $1, $3); }
  | class_variable T_DOUBLE_COLON variable_name           { $$ = MAKE(STATIC_PROPERTY, @$, $1, $3); }

// Variables and calls

variable_name:
    T_VARIABLE
  | '$' '{' expression '}' { $$ = $3; }
  | '$' plain_variable     { $$ = $2; }

plain_variable: variable_name { $$ = MAKE(VARIABLE, @$, $1); }
property_name: T_STRING | plain_variable | '{' expression '}' { $$ = $2; }
method_name: identifier | plain_variable | '{' expression '}' { $$ = $2; }

// What may stand before `::`; before `[` and `->`; and before arguments
class_operand: variable | parenthesized | chainable_literal | class_constant | new_with_arguments
container: class_operand | constant
callee: callable_variable | parenthesized | chainable_literal | new_with_arguments

callable_variable:
    plain_variable
  | container '[' optional_expression ']' { $$ = MAKE(DIM, @$, $1, $3); }
  | name arguments                        { $$ = MAKE(CALL, @$, $1, $2); }
  | readonly_as_name arguments            { $$ = MAKE(CALL, @$, build_name($1, NAME_FULLY_QUALIFIED), $2); }
  | callee line arguments                 { $$ = with_line(MAKE(CALL, @$, $1, $3), $2); }
  | container T_OBJECT_OPERATOR property_name arguments          { $$ = MAKE(METHOD_CALL, @$, $1, $3, $4); }
  | container T_NULLSAFE_OBJECT_OPERATOR property_name arguments { $$ = MAKE(NULLSAFE_METHOD_CALL, @$, $1, $3, $4); }
  | class_name T_DOUBLE_COLON method_name arguments              { $$ = MAKE(STATIC_CALL, @$, $1, $3, $4); }
  | class_operand T_DOUBLE_COLON method_name arguments           { $$ = MAKE(STATIC_CALL, @$, $1, $3, $4); }

variable:
    callable_variable
  | class_name T_DOUBLE_COLON variable_name            { $$ = MAKE(STATIC_PROPERTY, @$, $1, $3); }
  | class_operand T_DOUBLE_COLON variable_name         { $$ = MAKE(STATIC_PROPERTY, @$, $1, $3); }
  | container T_OBJECT_OPERATOR property_name          { $$ = MAKE(PROPERTY, @$, $1, $3); }
  | container T_NULLSAFE_OBJECT_OPERATOR property_name { $$ = MAKE(NULLSAFE_PROPERTY, @$, $1, $3); }

// Literals and constants

literal: T_LNUMBER | T_DNUMBER | chainable_literal | constant | class_constant | heredoc

chainable_literal:
    T_CONSTANT_ENCAPSED_STRING
  | '"' interpolation '"'       { $$ = with_span($2, @$); }
  | T_ARRAY '(' array_items ')' { $$ = build_array($3, AST_LONG_ARRAY, @$); }
  | short_array

constant:
    name           { $$ = MAKE(CONSTANT, @$, $1); }
  | magic_constant { $$ = LEAF(MAGIC_CONSTANT, @$); $$->magic_constant = $1; }

magic_constant:
    T_LINE       { $$ = MAGIC_CONSTANT_LINE; }
  | T_FILE       { $$ = MAGIC_CONSTANT_FILE; }
  | T_DIR        { $$ = MAGIC_CONSTANT_DIRECTORY; }
  | T_NS_C       { $$ = MAGIC_CONSTANT_NAMESPACE; }
  | T_CLASS_C    { $$ = MAGIC_CONSTANT_CLASS; }
  | T_TRAIT_C    { $$ = MAGIC_CONSTANT_TRAIT; }
  | T_METHOD_C   { $$ = MAGIC_CONSTANT_METHOD; }
  | T_FUNC_C     { $$ = MAGIC_CONSTANT_FUNCTION; }
  | T_PROPERTY_C { $$ = MAGIC_CONSTANT_PROPERTY; }

class_constant:
    class_name T_DOUBLE_COLON identifier            { $$ = build_class_constant(parser, $1, $3, @$); }
  | class_operand T_DOUBLE_COLON identifier         { $$ = build_class_constant(parser, $1, $3, @$); }
  | class_name T_DOUBLE_COLON '{' expression '}'    { $$ = MAKE(CLASS_CONSTANT, @$, $1, $4); }
  | class_operand T_DOUBLE_COLON '{' expression '}' { $$ = MAKE(CLASS_CONSTANT, @$, $1, $4); }

// Arrays and patterns

short_array: '[' array_items ']' { $$ = build_array($2, 0, @$); }
list_pattern: T_LIST '(' array_items ')' { $$ = build_array($3, AST_LIST, @$); }

// A rule of its own, so that a syntax error after an item expects only the closing bracket
array_items: array_item_list

array_item_list:
    optional_array_item { $$ = LIST(ARRAY, @$, $1); if (!$1) node_append($$, NULL); }
  | array_item_list ',' optional_array_item { $$ = build_append($1, $3, @$); }

optional_array_item: %empty { $$ = NULL; } | array_item { $$ = with_line($1, $1->array_item.value->line); }

array_item:
    expression                             { $$ = MAKE(ARRAY_ITEM, @$, NULL, $1); }
  | expression T_DOUBLE_ARROW expression   { $$ = MAKE(ARRAY_ITEM, @$, $1, $3); }
  | list_pattern                           { $$ = MAKE(ARRAY_ITEM, @$, NULL, $1); }
  | expression T_DOUBLE_ARROW list_pattern { $$ = MAKE(ARRAY_ITEM, @$, $1, $3); }
  | T_ELLIPSIS expression                  { $$ = with_flags(MAKE(ARRAY_ITEM, @$, NULL, $2), AST_SPREAD); }
  | ampersand variable                     { $$ = with_flags(MAKE(ARRAY_ITEM, @$, NULL, $2), AST_BY_REFERENCE); }
  | expression T_DOUBLE_ARROW ampersand variable { $$ = with_flags(MAKE(ARRAY_ITEM, @$, $1, $4), AST_BY_REFERENCE); }

// Strings with variables

heredoc:
    T_START_HEREDOC T_END_HEREDOC { $$ = build_heredoc(parser, @1, LIST(LIST, @$, NULL), @2); }
  | T_START_HEREDOC T_ENCAPSED_AND_WHITESPACE T_END_HEREDOC { $$ = build_heredoc(parser, @1, LIST(LIST, @$, $2), @3); }
  | T_START_HEREDOC interpolation T_END_HEREDOC             { $$ = build_heredoc(parser, @1, $2, @3); }

command: %empty { $$ = node_new_string(text_of(""), @$); } | T_ENCAPSED_AND_WHITESPACE | interpolation

interpolation:
    interpolated                            { $$ = LIST(INTERPOLATION, @$, $1); }
  | T_ENCAPSED_AND_WHITESPACE interpolated  { $$ = build_append(LIST(INTERPOLATION, @$, $1), $2, @$); }
  | interpolation interpolated              { $$ = build_append($1, $2, @$); }
  | interpolation T_ENCAPSED_AND_WHITESPACE { $$ = build_append($1, $2, @$); }

interpolated:
    string_variable
  | string_variable '[' string_offset ']'                { $$ = MAKE(DIM, @$, $1, $3); }
  | string_variable T_OBJECT_OPERATOR T_STRING           { $$ = MAKE(PROPERTY, @$, $1, $3); }
  | string_variable T_NULLSAFE_OBJECT_OPERATOR T_STRING  { $$ = MAKE(NULLSAFE_PROPERTY, @$, $1, $3); }
  | T_CURLY_OPEN variable '}'                            { $$ = $2; }
  | T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME '}'      { $$ = with_flags(MAKE(VARIABLE, @$, $2), AST_DOLLAR_BRACE); }
  | T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME '[' expression ']' '}'
        { $$ = with_flags(MAKE(DIM, @$, MAKE(VARIABLE, @2, $2), $4), AST_DOLLAR_BRACE); }
  | T_DOLLAR_OPEN_CURLY_BRACES expression '}' { $$ = with_flags(MAKE(VARIABLE, @$, $2), AST_DOLLAR_BRACE_EXPRESSION); }

string_variable: T_VARIABLE { $$ = MAKE(VARIABLE, @$, $1); }

string_offset:
    T_STRING
  | string_variable
  | T_NUM_STRING     { $$ = decode_offset($1->text, @$); }
  | '-' T_NUM_STRING { $$ = decode_offset(text_concat(text_of("-"), $2->text), @$); }

%%

static int grammar_token_of(TokenKind kind) {
    static const int tokens[] = {
#define TOKEN(name, description) GRAMMAR_##name,
#include "frontend/token.def"
    };
    return kind > T_BEFORE_FIRST ? tokens[kind - T_BEFORE_FIRST - 1] : (int)kind;
}

static TokenKind token_kind_of(yysymbol_kind_t symbol) {
    TokenKind kind = T_END;
    while (YYTRANSLATE(grammar_token_of(kind)) != symbol) kind++;
    return kind;
}

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
    Token token = parser_read_token(parser, &value->GRAMMAR_T_STRING);
    *span = token.span;
    return diagnostics_error(parser->diagnostics) ? GRAMMAR_GRAMMAR_error : grammar_token_of(token.kind);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t symbols[EXPECTED_TOKEN_LIMIT];
    TokenKind expected[EXPECTED_TOKEN_LIMIT];
    int count = yypcontext_expected_tokens(context, symbols, EXPECTED_TOKEN_LIMIT);
    for (int i = 0; i < count; i++) expected[i] = token_kind_of(symbols[i]);
    parser_fail_on_token(parser, expected, (size_t)count);
    return 0;
}

// Syntax errors do not come here, so the stack is full.
static void grammar_error(const Span *span, Parser *parser, const char *message) {
    (void)span;
    (void)message;
    parser_fail(parser, SEVERITY_COMPILE_ERROR, "Code is nested too deeply: more than %d tokens are pending", YYMAXDEPTH);
}

void parser_run(Parser *parser) { grammar_parse(parser); }
