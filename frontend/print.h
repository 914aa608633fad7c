// frontend/print.h: tokens and trees as text.
#pragma once

#include <stdio.h>

#include "frontend/ast.h"
#include "frontend/token.h"

// One line for each token: line, name and text.
void tokens_dump(FILE *stream, const Source *source, const Tokens *tokens);

// One line for each node, indented by depth.
void ast_dump(FILE *stream, const Node *node);

typedef enum NameStyle {
    NAMES_AS_WRITTEN,  // as in the message of assert()
    NAMES_RESOLVED,    // as Reflection shows a constant expression; needs resolve_names
} NameStyle;

// PHP source in the layout that PHP itself prints. An ARGUMENTS node is printed without its parentheses.
Text ast_print_source(const Node *node, NameStyle names);
