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
void print_template(Printer *printer, const char *template, ...);

// print_expression.c

void print_expression(Printer *printer, const Node *node);

// print_statement.c

void print_indentation(Printer *printer);
void print_body(Printer *printer, const Node *body);
void print_function(Printer *printer, const Node *function);
void print_parameter(Printer *printer, const Node *parameter);
void print_anonymous_class(Printer *printer, const Node *new);
