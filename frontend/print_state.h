// frontend/print_state.h: what the files behind ast_print_source share.
#pragma once

#include "frontend/print.h"

typedef struct Printer {
    TextBuffer output;
    NameStyle names;
    int depth;  // of indentation
} Printer;

// Writes a template. Each directive takes one argument, and one that takes a node writes nothing for NULL:
//   %s  a C string                      %t  the text of a STRING
//   %e  an expression, name or type     %l  a list, separated by commas
//   %b  a statement as a body in braces
void ast_print_template(Printer *printer, const char *template, ...);

// ast_print_expression.c

void ast_print_expression(Printer *printer, const Node *node);

// print_statement.c

void ast_print_indentation(Printer *printer);
void ast_print_body(Printer *printer, const Node *body);
void ast_print_function(Printer *printer, const Node *function);
void ast_print_parameter(Printer *printer, const Node *parameter);
void ast_print_anonymous_class(Printer *printer, const Node *new);
