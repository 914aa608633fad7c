// sema/lint/survey.h: what a whole program declares and uses, and what is wrong with it, for people to read.
//
// Nothing here affects what is compiled. An error is code that fails whenever it runs, as far as the program's own
// files can tell. The project's own code is all reported on; a dependency's, only where that code leads to it.
#pragma once

#include "sema/program/program.h"

typedef enum Gravity { GRAVITY_NOTE, GRAVITY_WARNING, GRAVITY_ERROR } Gravity;

typedef struct Finding {
    Gravity gravity;
    const char *kind;  // such as "undefined-function"
    const File *file;
    Span span;
    Text message;
} Finding;

typedef VECTOR(Finding) Findings;
typedef struct Survey Survey;

Survey *survey_program(const Program *program);
// In order of file and position. Scripts that the entry never loads are left out, unless `covers_all`.
Findings survey_findings(Survey *survey, bool covers_all);
// In Graphviz's language.
void survey_print_graph(FILE *stream, const Survey *survey);
