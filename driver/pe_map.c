#include "driver/pe_map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"

// Where a run of sections starts or ends, or a symbol lies.
typedef struct Mark {
    uint64_t position;  // the number of the output section, and an offset in that
    enum { MARK_END, MARK_SECTION, MARK_SYMBOL } kind;
    Text name;  // of the section, or of the symbol's file
} Mark;

typedef VECTOR(Mark) Marks;

// "libNAME:MEMBER" becomes "libNAME.a(MEMBER)".
static Text input_of(const char *file) {
    const char *colon = strchr(file, ':');
    return colon ? text_format("%.*s.a(%s)", (int)(colon - file), file, colon + 1) : text_of(file);
}

// A line is " NUMBER:OFFSET SIZEH SECTION CLASS" or, further on, " NUMBER:OFFSET       SYMBOL ADDRESS FILE".
static void read_line(Marks *marks, char *line) {
    char *rest;
    uint64_t section = strtoull(line, &rest, 16);
    if (!section || *rest != ':') return;
    uint64_t position = section << 32 | strtoull(rest + 1, &rest, 16);
    if (strspn(rest, " ") > 1) {
        VECTOR_PUSH(marks, (Mark){position, MARK_SYMBOL, input_of(strrchr(rest, ' ') + 1)});
        return;
    }
    VECTOR_PUSH(marks, (Mark){position + strtoull(rest, &rest, 16), MARK_END, text_of("")});
    rest += strspn(rest, "H ");
    VECTOR_PUSH(marks, (Mark){position, MARK_SECTION, text_copy(rest, strcspn(rest, " $"))});
}

static int in_order(const void *left, const void *right) {
    const Mark *one = left, *other = right;
    return one->position == other->position  ? (int)one->kind - (int)other->kind
           : one->position < other->position ? -1
                                             : 1;
}

Text pe_map_in_common_form(Text map) {
    Marks marks = {0};
    char *rest = (char *)text_copy(map.bytes, map.length).bytes;
    for (char *line; (line = strsep(&rest, "\n"));) read_line(&marks, line);
    VECTOR_SORT(&marks, in_order);
    TextBuffer output = {0};
    Text input = text_of("<internal>");
    for (size_t i = 0; i + 1 < marks.count; i++) {
        const Mark *mark = &marks.items[i];
        uint64_t size = mark[1].position - mark->position;
        if (mark->kind == MARK_SECTION) text_append_format(&output, "1 1 0 1 %s\n", mark->name.bytes);
        if (mark->kind == MARK_SYMBOL) input = mark->name;
        if (mark->kind != MARK_END && size <= INT32_MAX)
            text_append_format(&output, "1 1 %jx 1   %s:()\n", (uintmax_t)size, input.bytes);
    }
    return text_finish(&output);
}
