// frontend/literal.h: the values that number and string tokens stand for.
#pragma once

#include "base/diagnostic.h"
#include "frontend/ast.h"

typedef struct IntegerLiteral {
    int64_t integer;
    double real;  // the value, when it overflows
    bool overflows;
    bool has_bad_digit;  // an 8 or a 9 in an octal number; the value is that of the digits before it
} IntegerLiteral;

IntegerLiteral decode_integer_literal(const char *bytes, size_t length);

// A T_LNUMBER or T_DNUMBER.
Node *decode_number(Text text, Span span, Diagnostics *diagnostics);

// The T_NUM_STRING in "$a[1]" or "$a[-1]": an INTEGER when written the way an integer prints, and otherwise a STRING.
Node *decode_offset(Text text, Span span);

// A T_CONSTANT_ENCAPSED_STRING, with its quotes.
Node *decode_quoted_string(Text text, Span span, Diagnostics *diagnostics);

// Replaces the escapes in a STRING's text. `quote` may be escaped too; in a heredoc it is NUL.
void decode_escapes(Node *string, char quote, Diagnostics *diagnostics);

// Takes a heredoc's parts as lexed, and removes from their text the closing label's indentation and the last newline.
void heredoc_remove_indentation(Node *parts, Text closing, Diagnostics *diagnostics);
