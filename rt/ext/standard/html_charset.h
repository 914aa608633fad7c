// rt/ext/standard/html_charset.h: the character sets that the HTML functions know.
#pragma once

#include "rt/ext/standard/charmap.h"

typedef enum CharsetForm {
    FORM_UTF8,
    FORM_SINGLE_BYTE,
    // These are only checked for well-formedness; their characters beyond ASCII are not known.
    FORM_BIG5,
    FORM_BIG5_HKSCS,
    FORM_GB2312,
    FORM_SHIFT_JIS,
    FORM_EUC_JP,
} CharsetForm;

typedef struct HtmlCharset {
    CharsetForm form;
    const Charmap *charmap;  // for FORM_SINGLE_BYTE
    const char *names;       // separated by spaces
} HtmlCharset;

// NULL or an empty name means the default. An unknown one warns and gives UTF-8.
const HtmlCharset *html_charset(const String *name);
INLINE bool html_charset_is_opaque(const HtmlCharset *charset) { return charset->form > FORM_SINGLE_BYTE; }

enum { UNKNOWN_CHARACTER = LAST_CODE_POINT + 1, UNASSIGNED_BYTE = 0xFFFF };

// Reads one character and gives its code point, UNKNOWN_CHARACTER, UNASSIGNED_BYTE, or BAD_CHARACTER if malformed.
uint32_t html_charset_read(const HtmlCharset *charset, const char **cursor, const char *end);
// False if the set has no such character.
bool html_charset_write(const HtmlCharset *charset, Buffer *text, uint32_t point);
