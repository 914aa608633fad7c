// base/diagnostic.h: the user's mistakes, in PHP's words.
// Diagnostics are kept in the order in which PHP raises them. PHP stops at the first error, so nothing is recorded
// after one: an error is always the last item, and a pass may carry on after reporting it.
#pragma once

#include <stdio.h>

#include "base/source.h"
#include "base/vector.h"

typedef enum Severity {
    SEVERITY_PARSE_ERROR,      // throws ParseError
    SEVERITY_COMPILE_ERROR,    // throws CompileError
    SEVERITY_FATAL_ERROR,      // E_COMPILE_ERROR
    SEVERITY_WARNING,          // E_WARNING
    SEVERITY_COMPILE_WARNING,  // E_COMPILE_WARNING, which no error handler sees
    SEVERITY_DEPRECATED,       // E_DEPRECATED
} Severity;

typedef struct Diagnostic {
    Severity severity;
    Text message;
    Span span;  // `span.line` is the line that PHP reports; `span.start` places the caret
} Diagnostic;

typedef VECTOR(Diagnostic) Diagnostics;

static inline bool severity_is_error(Severity severity) { return severity <= SEVERITY_FATAL_ERROR; }

void diagnostics_add(Diagnostics *diagnostics, Severity severity, Span span, Text message);
void diagnose(Diagnostics *diagnostics, Severity severity, Span span, const char *format, ...) CHECK_FORMAT(4, 5);

// The error that ended compilation, or NULL.
const Diagnostic *diagnostics_error(const Diagnostics *diagnostics);

// Prints `file:line:column: error: message`, then the source line and a caret.
void diagnostic_print(FILE *stream, const Source *source, const Diagnostic *diagnostic);
