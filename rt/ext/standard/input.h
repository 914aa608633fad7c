// rt/ext/standard/input.h: variables from outside, whose names may have subscripts, as in "user[tags][]".
#pragma once

#include "rt/ext/api.h"

// Sets what the name stands for. If `keeps_first`, as for cookies, a plain name that is set already keeps its value.
void input_set(Array *variables, const char *name, Value value, bool keeps_first);

// The decoded names and values of a query string, by turns, up to `limit` pairs. `*is_cut` says if there were more.
Array *input_split(const char *text, size_t length, const char *separators, int64_t limit, bool *is_cut);
// The variables that such a list stands for.
Array *input_assemble(const Array *pairs, bool keeps_first);
// PHP's words for that.
String *input_describe_excess(int64_t limit);

// What the extension filter offers as an "input filter". It gives the variables as the program is to see them.
typedef struct InputFilter {
    Array *(*apply)(Array *variables);
} InputFilter;

// What mbstring offers as an "input translator". It converts a list of names and values in place. The source is one of
// the letters in "GPCS".
typedef struct InputTranslator {
    void (*apply)(Array *pairs, char source);
} InputTranslator;
