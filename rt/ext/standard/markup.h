// rt/ext/standard/markup.h: a lenient reading of the attributes in an HTML tag. The text ends in NUL.
#pragma once

#include <stdbool.h>

typedef struct TagAttribute {
    const char *name, *name_end;
    const char *value, *value_end;  // without quotes; NULL if it has no value
} TagAttribute;

// Reads the next attribute at *cursor. False, with the cursor on ">" or the end of the text, if there is none.
bool tag_next_attribute(const char **cursor, TagAttribute *attribute);
bool tag_attribute_is(const TagAttribute *attribute, const char *name);
