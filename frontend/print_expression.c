// frontend/ast_print_expression.c: expressions as PHP prints them, which is not always as they could be parsed again.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "frontend/print_state.h"

// An operand is put in parentheses when its place demands a tighter level than its own.
typedef enum Binding {
    BINDS_LOOSEST,
    BINDS_WHOLE,
    BINDS_XOR,
    BINDS_PRINT,
    BINDS_YIELD,
    BINDS_ARRAY_ITEM,
    BINDS_YIELD_FROM,
    BINDS_ASSIGNMENT,
    BINDS_CONDITIONAL,
    BINDS_COALESCE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_PIPE,
    BINDS_CONCAT,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_POWER,
    BINDS_POSTFIX,
    BINDS_NEVER_WRAPPED,
} Binding;

// The digits that PHP's default `precision` setting shows.
enum { FLOAT_DIGITS = 14 };

static void print_operand(Printer *printer, const Node *node, Binding place);

// Literals

static void print_float(TextBuffer *output, double value, bool keeps_fraction) {
    Text text = text_format("%.*G", FLOAT_DIGITS, value);
    size_t digits = strcspn(text.bytes, "E");
    text_append_bytes(output, text.bytes, digits);
    if (isfinite(value) && !strchr(text.bytes, '.') && (keeps_fraction || digits < text.length))
        text_append_string(output, ".0");
    if (digits == text.length) return;
    const char *exponent = text.bytes + digits + strlen("E+");
    text_append_format(output, "E%c%s", exponent[-1], exponent + (*exponent == '0'));
}

static void print_single_quoted(Printer *printer, Text text) {
    text_append_char(&printer->output, '\'');
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '\'' || text.bytes[i] == '\\') text_append_char(&printer->output, '\\');
        text_append_char(&printer->output, text.bytes[i]);
    }
    text_append_char(&printer->output, '\'');
}

static void print_escaped(Printer *printer, Text text, char quote) {
    static const char controls[] = "\n\r\t\f\v\033";
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        const char *control = byte ? strchr(controls, byte) : NULL;
        if (control)
            text_append_format(&printer->output, "\\%c", "nrtfve"[control - controls]);
        else if ((unsigned char)byte < ' ')
            text_append_format(&printer->output, "\\%03o", byte);
        else if (byte == quote || byte == '$' || byte == '\\')
            text_append_format(&printer->output, "\\%c", byte);
        else
            text_append_char(&printer->output, byte);
    }
}

static void print_string(Printer *printer, Text text) {
    bool has_control = false;
    for (size_t i = 0; i < text.length; i++) has_control |= (unsigned char)text.bytes[i] < ' ';
    if (has_control) {
        text_append_char(&printer->output, '"');
        print_escaped(printer, text, '"');
        text_append_char(&printer->output, '"');
    } else {
        print_single_quoted(printer, text);
    }
}

// PHP's parser joins literals that are concatenated, so they print as one.
static bool join_literals(const Node *node, TextBuffer *joined) {
    if (node->kind == NODE_BINARY && node->operation == OPERATOR_CONCAT)
        return join_literals(node->binary.left, joined) && join_literals(node->binary.right, joined);
    if (node->kind == NODE_STRING) text_append(joined, node->text);
    if (node->kind == NODE_INTEGER) text_append_format(joined, "%" PRId64, node->integer);
    if (node->kind == NODE_FLOAT) print_float(joined, node->real, false);
    return (node->kind == NODE_STRING || node->kind == NODE_INTEGER || node->kind == NODE_FLOAT) &&
           !node->written.bytes;
}

static bool is_name_part(char byte) {
    return byte == '_' || (unsigned char)byte >= 0x7f || (byte >= '0' && byte <= '9') ||
           ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static bool needs_braces(const Node *part, const Node *next) {
    if (part->kind != NODE_VARIABLE || part->variable.name->kind != NODE_STRING) return true;
    return node_is(next, NODE_STRING) && (is_name_part(next->text.bytes[0]) || next->text.bytes[0] == '[');
}

static void print_interpolation(Printer *printer, const Node *string, char quote) {
    text_append_char(&printer->output, quote);
    if (string->kind == NODE_STRING) print_escaped(printer, string->text, quote);
    NODE_FOR_EACH(part, string) {
        const Node *next = part_index + 1 < string->count ? string->items[part_index + 1] : NULL;
        if (part->kind == NODE_STRING)
            print_escaped(printer, part->text, quote);
        else
            ast_print_template(printer, needs_braces(part, next) ? "{%e}" : "%e", part);
    }
    text_append_char(&printer->output, quote);
}

static void print_literal(Printer *printer, const Node *node) {
    if (node->written.bytes && printer->names == NAMES_AS_WRITTEN)
        text_append(&printer->output, node->written);
    else if (node->kind == NODE_INTEGER)
        text_append_format(&printer->output, "%" PRId64, node->integer);
    else if (node->kind == NODE_FLOAT)
        print_float(&printer->output, node->real, true);
    else if (node->kind == NODE_STRING)
        print_string(printer, node->text);
    else
        text_append(&printer->output, text_lower(text_of(node_info[node->kind].name)));
}

// Names

static void print_name(Printer *printer, const Node *name) {
    if (name->flags & AST_NULLABLE) ast_print_template(printer, "?");
    if (printer->names == NAMES_AS_WRITTEN)
        text_append(&printer->output, name->written);
    else
        ast_print_template(printer, name->name_kind == NAME_RESOLVED ? "\\%t" : "%t", name);
}

// A string where a class or function is named is printed as the name that it holds.
static const char *name_directive(const Node *node) { return node->kind == NODE_STRING ? "\\%t" : "%e"; }

static bool is_plain_name(const Node *node) {
    if (node->kind != NODE_STRING || !node->text.length) return false;
    for (size_t i = 0; i < node->text.length; i++)
        if (!is_name_part(node->text.bytes[i])) return false;
    return node->text.bytes[0] < '0' || node->text.bytes[0] > '9';
}

static void print_member_name(Printer *printer, const char *prefix, const Node *name) {
    const char *template = is_plain_name(name) ? "%s%t" : name->kind == NODE_VARIABLE ? "%s%e" : "%s{%e}";
    ast_print_template(printer, template, prefix, name);
}

static void print_joined_types(Printer *printer, const Node *types, const char *separator) {
    NODE_FOR_EACH(type, types) ast_print_template(printer, "%s%e", type_index ? separator : "", type);
}

// Operators

static Binding level_of_binary(Operator operation) {
    switch (operation) {
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT: return BINDS_SUM;
    case OPERATOR_MULTIPLY:
    case OPERATOR_DIVIDE:
    case OPERATOR_MODULO: return BINDS_PRODUCT;
    case OPERATOR_POWER: return BINDS_POWER;
    case OPERATOR_CONCAT: return BINDS_CONCAT;
    case OPERATOR_BIT_AND: return BINDS_BIT_AND;
    case OPERATOR_BIT_OR: return BINDS_BIT_OR;
    case OPERATOR_BIT_XOR: return BINDS_BIT_XOR;
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT: return BINDS_SHIFT;
    case OPERATOR_XOR: return BINDS_XOR;
    default: return operation <= OPERATOR_NOT_IDENTICAL ? BINDS_EQUALITY : BINDS_ORDER;
    }
}

static Binding level_of(const Node *node) {
    switch (node->kind) {
    case NODE_BINARY: return level_of_binary(node->operation);
    case NODE_AND: return BINDS_AND;
    case NODE_OR: return BINDS_OR;
    case NODE_COALESCE: return BINDS_COALESCE;
    case NODE_PIPE: return BINDS_PIPE;
    case NODE_CONDITIONAL: return BINDS_CONDITIONAL;
    case NODE_ASSIGN:
    case NODE_ASSIGN_REFERENCE:
    case NODE_ASSIGN_OPERATION:
    case NODE_ASSIGN_COALESCE: return BINDS_ASSIGNMENT;
    case NODE_UNARY:
    case NODE_CAST:
    case NODE_INCREMENT:
    case NODE_SILENCE: return BINDS_PREFIX;
    case NODE_PRINT: return BINDS_PRINT;
    case NODE_YIELD: return BINDS_YIELD;
    case NODE_YIELD_FROM: return BINDS_YIELD_FROM;
    case NODE_ARROW_FUNCTION: return node->flags & AST_PARENTHESIZED ? BINDS_LOOSEST : BINDS_NEVER_WRAPPED;
    default: return BINDS_NEVER_WRAPPED;
    }
}

static void print_infix(Printer *printer, const Node *node, const char *spelling) {
    Binding level = level_of(node);
    bool groups_right = level == BINDS_ASSIGNMENT || level == BINDS_COALESCE || level == BINDS_POWER;
    bool is_comparison = level == BINDS_EQUALITY || level == BINDS_ORDER;
    print_operand(printer, node_child(node, 0), level + ((groups_right && node->kind != NODE_ASSIGN) || is_comparison));
    ast_print_template(printer, " %s ", spelling);
    print_operand(printer, node_child(node, 1), level + !groups_right);
}

static void print_prefix(Printer *printer, const Node *node, const char *spelling) {
    ast_print_template(printer, "%s", spelling);
    print_operand(printer, node->unary.operand, level_of(node) + 1);
}

static void print_conditional(Printer *printer, const Node *node) {
    print_operand(printer, node->conditional.condition, BINDS_CONDITIONAL);
    ast_print_template(printer, node->conditional.if_true ? " ? " : " ?");
    print_operand(printer, node->conditional.if_true, BINDS_CONDITIONAL + 1);
    ast_print_template(printer, node->conditional.if_true ? " : " : ": ");
    print_operand(printer, node->conditional.if_false, BINDS_CONDITIONAL + 1);
}

// An ARRAY_ITEM or a YIELD.
static void print_key_and_value(Printer *printer, const Node *node, Binding level) {
    print_operand(printer, node_child(node, 0), level);
    if (node_child(node, 0)) ast_print_template(printer, " => ");
    ast_print_template(printer, node->flags & AST_SPREAD ? "..." : node->flags & AST_BY_REFERENCE ? "&" : "");
    print_operand(printer, node_child(node, 1), node->flags & AST_SPREAD ? BINDS_LOOSEST : level);
}

static void print_match(Printer *printer, const Node *match) {
    ast_print_template(printer, "match (%e) {\n", match->match.subject);
    printer->depth++;
    NODE_FOR_EACH(arm, match->match.arms) {
        ast_print_indentation(printer);
        ast_print_template(printer, arm->match_arm.conditions ? "%l => %e,\n" : "default%l => %e,\n",
                           arm->match_arm.conditions, arm->match_arm.result);
    }
    printer->depth--;
    ast_print_indentation(printer);
    ast_print_template(printer, "}");
}

static void print_operation(Printer *printer, const Node *node) {
    switch (node->kind) {
    case NODE_BINARY: print_infix(printer, node, operator_spelling(node->operation)); break;
    case NODE_AND: print_infix(printer, node, "&&"); break;
    case NODE_OR: print_infix(printer, node, "||"); break;
    case NODE_COALESCE: print_infix(printer, node, "??"); break;
    case NODE_PIPE: print_infix(printer, node, "|>"); break;
    case NODE_ASSIGN: print_infix(printer, node, "="); break;
    case NODE_ASSIGN_REFERENCE: print_infix(printer, node, "=&"); break;
    case NODE_ASSIGN_COALESCE: print_infix(printer, node, "?\?="); break;
    case NODE_ASSIGN_OPERATION:
        print_infix(printer, node, text_format("%s=", operator_spelling(node->operation)).bytes);
        break;
    case NODE_SILENCE: print_prefix(printer, node, "@"); break;
    case NODE_PRINT: print_prefix(printer, node, "print "); break;
    case NODE_YIELD_FROM: print_prefix(printer, node, "yield from "); break;
    case NODE_THROW: ast_print_template(printer, "throw %e", node->unary.operand); break;
    case NODE_VOID_CAST: ast_print_template(printer, "(void)%e", node->unary.operand); break;
    case NODE_CLONE: ast_print_template(printer, "\\clone(%e)", node->unary.operand); break;
    case NODE_ISSET: ast_print_template(printer, "isset(%e)", node->unary.operand); break;
    case NODE_EMPTY: ast_print_template(printer, "empty(%e)", node->unary.operand); break;
    case NODE_INCLUDE:
        ast_print_template(printer, "%s(%e)", operator_spelling(node->operation), node->unary.operand);
        break;
    case NODE_CONDITIONAL: print_conditional(printer, node); break;
    case NODE_MATCH: print_match(printer, node); break;
    case NODE_INSTANCEOF:
        ast_print_template(printer, "%e instanceof ", node->instanceof.value);
        ast_print_template(printer, name_directive(node->instanceof.class), node->instanceof.class);
        break;
    case NODE_YIELD:
        ast_print_template(printer, "yield ");
        print_key_and_value(printer, node, BINDS_YIELD);
        break;
    default:
        if (node->operation == OPERATOR_POST_INCREMENT || node->operation == OPERATOR_POST_DECREMENT)
            ast_print_template(printer, "%e%s", node->unary.operand, operator_spelling(node->operation));
        else
            print_prefix(printer, node, operator_spelling(node->operation));
    }
}

// Accesses and calls

// The first child, which names a class or a function, and then `member` if there is one.
static void print_named(Printer *printer, const Node *node, const char *separator) {
    ast_print_template(printer, name_directive(node_child(node, 0)), node_child(node, 0));
    if (separator) print_member_name(printer, separator, node_child(node, 1));
}

static void print_object_member(Printer *printer, const Node *node, const char *arrow) {
    ast_print_expression(printer, node_child(node, 0));
    print_member_name(printer, arrow, node_child(node, 1));
}

static void print_class_constant(Printer *printer, const Node *node) {
    const Node *name = node->class_constant.name;
    const Node *class = node->class_constant.class;
    if (class->kind == NODE_NAME && text_equal(class->written, class->text))
        ast_print_template(printer, "%t", class);
    else
        print_named(printer, node, NULL);
    ast_print_template(printer, name->kind == NODE_STRING ? "::%t" : "::%e", name);
}

static void print_callee(Printer *printer, const Node *call) {
    if (call->kind == NODE_NEW) ast_print_template(printer, "new ");
    if (node_is(node_child(call, 0), NODE_CLOSURE) && call->kind == NODE_CALL)
        ast_print_template(printer, "(%e)", call->call.callee);
    else if (call->kind == NODE_METHOD_CALL || call->kind == NODE_NULLSAFE_METHOD_CALL)
        print_object_member(printer, call, call->kind == NODE_METHOD_CALL ? "->" : "?->");
    else
        print_named(printer, call, call->kind == NODE_STATIC_CALL ? "::" : NULL);
}

static void print_call(Printer *printer, const Node *call) {
    if (call->kind == NODE_NEW && call->new.class->kind == NODE_CLASS) {
        ast_print_anonymous_class(printer, call);
        return;
    }
    print_callee(printer, call);
    ast_print_template(printer, "(%e)", node_child(call, call->count - 1));
}

static void print_unwrapped(Printer *printer, const Node *node) {
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_FLOAT:
    case NODE_STRING:
    case NODE_NULL:
    case NODE_TRUE:
    case NODE_FALSE: print_literal(printer, node); break;
    case NODE_NAME: print_name(printer, node); break;
    case NODE_MAGIC_CONSTANT: ast_print_template(printer, "%s", magic_constant_spelling(node->magic_constant)); break;
    case NODE_INTERPOLATION: print_interpolation(printer, node, '"'); break;
    case NODE_SHELL_EXEC: print_interpolation(printer, node->unary.operand, '`'); break;
    case NODE_ARRAY: ast_print_template(printer, "[%l]", node); break;
    case NODE_ARRAY_ITEM: print_key_and_value(printer, node, BINDS_ARRAY_ITEM); break;
    case NODE_VARIABLE: print_member_name(printer, "$", node->variable.name); break;
    case NODE_PROPERTY: print_object_member(printer, node, "->"); break;
    case NODE_NULLSAFE_PROPERTY: print_object_member(printer, node, "?->"); break;
    case NODE_STATIC_PROPERTY: print_named(printer, node, "::$"); break;
    case NODE_CONSTANT:
        ast_print_template(printer, printer->names == NAMES_RESOLVED ? "%t" : "%e", node->constant.name);
        break;
    case NODE_CLASS_CONSTANT: print_class_constant(printer, node); break;
    case NODE_CLASS_NAME:
        print_named(printer, node, NULL);
        ast_print_template(printer, "::class");
        break;
    case NODE_DIM:
        print_operand(printer, node->dim.base, BINDS_POSTFIX);
        ast_print_template(printer, "[%e]", node->dim.index);
        break;
    case NODE_CALL:
    case NODE_METHOD_CALL:
    case NODE_NULLSAFE_METHOD_CALL:
    case NODE_STATIC_CALL:
    case NODE_NEW: print_call(printer, node); break;
    case NODE_ARGUMENTS: ast_print_template(printer, "%l", node); break;
    case NODE_CALLABLE_PLACEHOLDER: ast_print_template(printer, "..."); break;
    case NODE_NAMED_ARGUMENT:
        ast_print_template(printer, "%t: %e", node->named_argument.name, node->named_argument.value);
        break;
    case NODE_SPREAD_ARGUMENT: ast_print_template(printer, "...%e", node->spread_argument.value); break;
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION: ast_print_function(printer, node); break;
    case NODE_PARAMETER: ast_print_parameter(printer, node); break;
    case NODE_UNION_TYPE: print_joined_types(printer, node, "|"); break;
    case NODE_INTERSECTION_TYPE: print_joined_types(printer, node, "&"); break;
    default: print_operation(printer, node);
    }
}

static void print_operand(Printer *printer, const Node *node, Binding place) {
    if (!node) return;
    TextBuffer joined = {0};
    if (node->kind == NODE_BINARY && join_literals(node, &joined)) {
        print_string(printer, text_finish(&joined));
        return;
    }
    bool is_wrapped = place > level_of(node);
    if (is_wrapped) text_append_char(&printer->output, '(');
    print_unwrapped(printer, node);
    if (is_wrapped) text_append_char(&printer->output, ')');
}

void ast_print_expression(Printer *printer, const Node *node) { print_operand(printer, node, BINDS_WHOLE); }
