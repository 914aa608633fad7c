// sema/program/paths.h: works out the paths that an include may be given.
#pragma once

#include "sema/program/program.h"

// What is assigned to each variable of one file, and to each constant of the files seen so far. Zeroed, it is empty.
typedef struct Definitions {
    Map variables, constants, properties;  // the last are of one file too
} Definitions;

typedef struct PossiblePaths {
    Paths paths;
    bool is_certain;   // there is one, and it is made of literals alone
    bool is_anchored;  // they start from __DIR__ or __FILE__
} PossiblePaths;

void definitions_add_constants(Definitions *definitions, const Node *tree);
void definitions_set_variables(Definitions *definitions, const Node *tree);
PossiblePaths possible_paths(const Definitions *definitions, const Node *expression);

// The first stands for a part of a path that is not known. Programs write the others, for glob() and sprintf().
#define WILDCARDS "\1*?[{%"
// The same for a joined text, with a wildcard for each later part that may vary.
PossiblePaths path_patterns(const Definitions *definitions, const Node *expression);
