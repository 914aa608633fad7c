// rt/ext/mbstring/mbstring.h: the settings of a run, and what the extension's functions share.
#pragma once

#include "mbstring_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/mbstring/encoding.h"

typedef struct EncodingList {
    const Encoding *items[ENCODING_COUNT];  // none twice
    size_t count;
} EncodingList;

// An encoding that was looked up, kept while its name stays the same.
typedef struct NamedEncoding {
    String *name;
    const Encoding *encoding;
} NamedEncoding;

typedef enum Substitution { SUBSTITUTE_CHARACTER, SUBSTITUTE_NOTHING, SUBSTITUTE_LONG, SUBSTITUTE_ENTITY } Substitution;

#define MB_INPUT_SOURCES "GPC"

typedef struct Settings {
    const Encoding *internal, *output;  // NULL while the INI settings decide
    const Encoding *identified_input;   // by the latest mb_parse_str(), or in the request
    const Encoding *identified_by_source[sizeof MB_INPUT_SOURCES];
    NamedEncoding configured, last_argument;
    const Encoding *last_used;  // a deprecated one is reported unless it is used again at once
    EncodingList detect_order;  // empty while the language decides
    Substitution substitution;
    uint32_t substitute;
    int64_t illegal_count;
} Settings;

extern StateKey mbstring_settings_key;
INLINE Settings *settings(void) { return request_state(&mbstring_settings_key); }

// Stands for no conversion, in HTTP input and output.
extern const Encoding mb_pass_encoding;

typedef struct Language {
    const char *name, *aliases;
    const char *detect_order;
    const char *mail_charset, *mail_header_encoding, *mail_body_encoding;
} Language;

const Language *mb_current_language(void);
// As the INI settings have it, whatever mb_internal_encoding() was told.
const Encoding *mb_configured_encoding(void);
INLINE const Encoding *internal_encoding(void) {
    return settings()->internal ? settings()->internal : mb_configured_encoding();
}
const Encoding *mb_output_encoding(void);
EncodingList mb_input_encodings(void);
EncodingList mb_script_encodings(void);
EncodingList mb_detect_order(void);

// The encoding that argument `position` names, or the internal one for NULL. NULL after throwing.
const Encoding *encoding_argument_slowly(String *name, uint32_t position);
INLINE const Encoding *encoding_argument(String *name, uint32_t position) {
    if (!name) return internal_encoding();
    return string_is(name, "UTF-8") ? settings()->last_used = ENCODING_OF(UTF_8)
                                    : encoding_argument_slowly(name, position);
}
// An array of names, or names with commas between. False after throwing, as when there are none.
bool encoding_list_argument(Value names, uint32_t position, EncodingList *list);

// Writes what mb_substitute_character() asks for in place of what the encoding lacks.
Writer substituting_writer(const Encoding *encoding);
String *points_to_string(const uint32_t *points, size_t count, const Encoding *encoding);
String *mb_text_convert(String *text, const Encoding *from, const Encoding *to);
// From character `start`, at most `count` characters.
String *mb_text_slice_characters(String *text, size_t start, size_t count, const Encoding *encoding);

enum { FIND_FROM_END = 1 << 0, FIND_IGNORES_CASE = 1 << 1 };
// The position in characters; negative if there is none.
int64_t mb_text_find(String *haystack, String *needle, int64_t offset, const Encoding *encoding, int how);

// `mode` is an MB_CASE_ constant. Releases `points`.
Points points_change_case(Points points, int64_t mode, const Encoding *encoding);

// The likeliest candidate for all the texts. NULL if none fits.
const Encoding *encoding_detect(String *const *texts, size_t count, const EncodingList *candidates, bool is_strict);
