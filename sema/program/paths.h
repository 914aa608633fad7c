// sema/program/paths.h: works out the paths that an include may be given.
#pragma once

#include "sema/program/program.h"

// What is assigned to each variable of one file, and to each constant of the files seen so far. Zeroed, it is empty.
typedef struct Definitions {
    Map variables, constants;
} Definitions;

typedef struct PossiblePaths {
    Paths paths;
    bool is_certain;  // there is one, and it is made of literals alone
} PossiblePaths;

void definitions_add_constants(Definitions *definitions, const Node *tree);
void definitions_set_variables(Definitions *definitions, const Node *tree);
PossiblePaths possible_paths(const Definitions *definitions, const Node *expression);
