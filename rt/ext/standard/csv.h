// rt/ext/standard/csv.h: reading and writing one record of comma-separated values.
#pragma once

#include "rt/core/values/array.h"

enum { CSV_NO_ESCAPE = -1 };

typedef struct CsvDialect {
    char separator, enclosure;
    int escape;  // a byte from 0 to 255, or CSV_NO_ESCAPE
} CsvDialect;

// Checks three consecutive arguments of the running builtin, the first at `position` (from 1). A NULL `escape` means
// that it was omitted, which is deprecated. False after throwing.
bool csv_dialect_from_arguments(CsvDialect *dialect, const String *separator, const String *enclosure,
                                const String *escape, uint32_t position);

// Gives the next line with its ending, owned, or NULL if there is none.
typedef String *CsvLineSource(void *context);

// The fields of the record that starts with `line`. If an enclosure is open at its end and `next_line` is not NULL,
// reads on. A blank line gives [null].
Array *csv_parse(String *line, CsvDialect dialect, CsvLineSource *next_line, void *context);
String *csv_format(const Array *fields, CsvDialect dialect, const String *line_ending);
