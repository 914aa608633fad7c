// rt/ext/standard/html.c: escaping text for HTML and XML, and reading it back.
#include "rt/ext/api.h"
#include "rt/ext/standard/html_charset.h"
#include "rt/ext/standard/html_entities.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { QUOTES_SINGLE = 1, QUOTES_DOUBLE = 2, DOCUMENT_TYPE_MASK = CONSTANT_ENT_HTML5 };

typedef struct Dialect {
    int64_t flags;
    const HtmlCharset *charset;
    const EntitySet *entities;  // those that are written or decoded
} Dialect;

static int document_type(int64_t flags) { return flags & DOCUMENT_TYPE_MASK; }

static const EntitySet *entities_of_document(int64_t flags) {
    int type = document_type(flags);
    return type == CONSTANT_ENT_HTML5 ? &html5_entities : type == CONSTANT_ENT_XML1 ? &basic_entities : &html4_entities;
}

static Dialect dialect_for_writing(int64_t flags, const String *encoding, bool uses_all) {
    const HtmlCharset *charset = html_charset(encoding);
    return (Dialect){flags, charset,
                     uses_all && !html_charset_is_opaque(charset) ? entities_of_document(flags) : &basic_entities};
}

static bool is_kept_quote(uint32_t point, int64_t flags) {
    return (point == '\'' && !(flags & QUOTES_SINGLE)) || (point == '"' && !(flags & QUOTES_DOUBLE));
}

static bool is_allowed(uint32_t point, int64_t flags) {
    int type = document_type(flags);
    if (point < ' ') return byte_is_one_of(point, "\t\n\r") || (point == '\f' && type == CONSTANT_ENT_HTML5);
    if (is_surrogate(point) || point > LAST_CODE_POINT) return false;
    if (type == CONSTANT_ENT_XML1 || type == CONSTANT_ENT_XHTML) return point != 0xFFFE && point != 0xFFFF;
    if (point >= 0x7F && point < 0xA0) return false;
    return type == CONSTANT_ENT_HTML401 || ((point & 0xFFFF) < 0xFFFE && (point < 0xFDD0 || point > 0xFDEF));
}

static bool is_allowed_as_number(uint32_t point, int64_t flags) {
    if (document_type(flags) == CONSTANT_ENT_HTML401) return true;
    if (document_type(flags) != CONSTANT_ENT_HTML5) return is_allowed(point, flags);
    return is_surrogate(point) || (point != '\r' && is_allowed(point, flags));
}

static const char *read_number(const char *at, uint32_t *point) {
    int base = ascii_lower(*at) == 'x' ? 16 : 10;
    const char *digits = at += base == 16;
    for (*point = 0; digit_value(*at) < base && *point <= LAST_CODE_POINT; at++)
        *point = *point * base + digit_value(*at);
    return at > digits && *at == ';' && *point <= LAST_CODE_POINT ? at + 1 : NULL;
}

// Reads what follows an ampersand, and returns its end or NULL. A number gives an Entity without a name.
static const char *read_reference(const char *at, const EntitySet *set, int64_t flags, Entity *entity) {
    *entity = (Entity){0};
    if (*at == '#') return read_number(at + 1, &entity->first);
    size_t length = 0;
    while (byte_is_alphanumeric(at[length])) length++;
    if (at[length] != ';') return NULL;
    const Entity *found = entity_named(set, at, length);
    if (!found && document_type(flags) == CONSTANT_ENT_XHTML) found = entity_named(&basic_entities, at, length);
    if (!found || (found->first == '\'' && document_type(flags) == CONSTANT_ENT_HTML401)) return NULL;
    *entity = *found;
    return at + length + 1;
}

static bool starts_valid_reference(const char *at, int64_t flags) {
    Entity entity;
    if (!read_reference(at, entities_of_document(flags), flags, &entity)) return false;
    return entity.name || !(flags & CONSTANT_ENT_DISALLOWED) || is_allowed_as_number(entity.first, flags);
}

static const char *apostrophe_name(const Dialect *dialect) {
    bool is_html4 = document_type(dialect->flags) == CONSTANT_ENT_HTML401 || dialect->entities == &html4_entities;
    return is_html4 ? "#039" : "apos";
}

// The name for a character, or NULL. The cursor, which is past it, also passes a second one that the name covers.
static const char *name_character(const Dialect *dialect, uint32_t point, const char **cursor, const char *end) {
    if (is_kept_quote(point, dialect->flags)) return NULL;
    if (point == '\'') return apostrophe_name(dialect);
    const Entity *entity = NULL;
    if (dialect->entities == &html5_entities && *cursor < end && **cursor) {
        const char *after = *cursor;
        entity = entity_for(dialect->entities, point, html_charset_read(dialect->charset, &after, end));
        if (entity) *cursor = after;
    }
    if (!entity) entity = entity_for(dialect->entities, point, 0);
    return entity ? entity->name : NULL;
}

static void add_reference(Buffer *text, const char *name) {
    buffer_add_byte(text, '&');
    buffer_add_c(text, name);
    buffer_add_byte(text, ';');
}

static void add_replacement(Buffer *text, const Dialect *dialect) {
    buffer_add_c(text, dialect->charset->form == FORM_UTF8 ? "\xEF\xBF\xBD" : "&#xFFFD;");
}

static String *escape_fully(const String *string, const Dialect *dialect, bool encodes_references) {
    Buffer text = {0};
    int64_t flags = dialect->flags;
    for (const char *at = string->bytes, *end = string_end(string); at < end;) {
        if (byte_is_alphanumeric(*at) && (*at != 'f' || dialect->entities != &html5_entities)) {  // "fj" has a name
            buffer_add_byte(&text, *at++);
            continue;
        }
        const char *start = at, *name;
        uint32_t point = html_charset_read(dialect->charset, &at, end);
        if (point == BAD_CHARACTER) {
            if (flags & CONSTANT_ENT_IGNORE) continue;
            if (!(flags & CONSTANT_ENT_SUBSTITUTE)) {
                buffer_discard(&text);
                break;
            }
            add_replacement(&text, dialect);
        } else if (point == '&' && !encodes_references && starts_valid_reference(at, flags)) {
            const char *after = strchr(at, ';') + 1;
            buffer_add_between(&text, start, after);
            at = after;
        } else if ((name = name_character(dialect, point, &at, end))) {
            add_reference(&text, name);
        } else if (flags & CONSTANT_ENT_DISALLOWED && point != UNKNOWN_CHARACTER && !is_allowed(point, flags)) {
            add_replacement(&text, dialect);
        } else {
            buffer_add_between(&text, start, at);
        }
    }
    return buffer_finish(&text);
}

// What htmlspecialchars() does to valid UTF-8, in two passes over bytes. NULL if the text is malformed.
static String *escape_quickly(String *string, const Dialect *dialect) {
    enum { LONGEST = 6 };
    static const unsigned char growth[256] = {['&'] = 4, ['<'] = 3, ['>'] = 3, ['"'] = 5, ['\''] = 5};
    const unsigned char *bytes = (const unsigned char *)string->bytes;
    size_t length = string->length, extra = 0;
    unsigned all_bits = 0;
    for (size_t i = 0; i < length; i++) {
        extra += growth[bytes[i]];
        all_bits |= bytes[i];
    }
    if (all_bits >= 0x80 && !string_is_utf8(string)) return NULL;
    if (!extra) return string_retain(string);
    String *result = string_allocate(length + extra);
    char *target = result->bytes;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = bytes[i];
        if (LIKELY(!growth[byte]) || is_kept_quote(byte, dialect->flags))
            *target++ = (char)byte;
        else if (byte == '\'')
            target =
                bytes_put(target, document_type(dialect->flags) == CONSTANT_ENT_HTML401 ? "&#039;" : "&apos;", LONGEST);
        else if (byte == '"')
            target = bytes_put(target, "&quot;", LONGEST);
        else
            target = byte == '&' ? bytes_put(target, "&amp;", 5) : bytes_put(target, byte == '<' ? "&lt;" : "&gt;", 4);
    }
    return target == string_end(result) ? result : string_truncate(result, target);
}

String *php_htmlspecialchars(String *string, int64_t flags, String *encoding, bool double_encode) {
    if (!string->length) return string_empty();
    Dialect dialect = dialect_for_writing(flags, encoding, false);
    bool is_usual = double_encode && dialect.charset->form == FORM_UTF8 && !(flags & CONSTANT_ENT_DISALLOWED);
    String *result = is_usual ? escape_quickly(string, &dialect) : NULL;
    return result ? result : escape_fully(string, &dialect, double_encode);
}

String *php_htmlentities(String *string, int64_t flags, String *encoding, bool double_encode) {
    if (!string->length) return string_empty();
    Dialect dialect = dialect_for_writing(flags, encoding, true);
    if (html_charset_is_opaque(dialect.charset))
        builtin_notice("Only basic entities substitution is supported for multi-byte encodings other than UTF-8; "
                       "functionality is equivalent to htmlspecialchars");
    return escape_fully(string, &dialect, double_encode);
}

static bool add_entity_text(Buffer *text, const HtmlCharset *charset, const Entity *entity) {
    if (entity->second && charset->form != FORM_UTF8) return false;
    return html_charset_write(charset, text, entity->first) &&
           (!entity->second || html_charset_write(charset, text, entity->second));
}

static bool is_decoded(const Entity *entity, int64_t flags, bool decodes_all) {
    uint32_t point = entity->first;
    if (is_kept_quote(point, flags)) return false;
    if (entity->name) return true;
    if (!decodes_all) return entity_for(&basic_entities, point, 0);
    return is_allowed(point, flags) && !(point == '\r' && document_type(flags) == CONSTANT_ENT_HTML5);
}

static String *unescape(const String *string, const Dialect *dialect, bool decodes_all) {
    Buffer text = {0};
    const char *at = string->bytes, *end = string_end(string);
    for (const char *mark; (mark = memchr(at, '&', (size_t)(end - at)));) {
        buffer_add_between(&text, at, mark);
        Entity entity;
        at = read_reference(mark + 1, dialect->entities, dialect->flags, &entity);
        if (at && is_decoded(&entity, dialect->flags, decodes_all) && add_entity_text(&text, dialect->charset, &entity))
            continue;
        buffer_add_byte(&text, '&');
        at = mark + 1;
    }
    buffer_add_between(&text, at, end);
    return buffer_finish(&text);
}

String *php_htmlspecialchars_decode(String *string, int64_t flags) {
    if (!memchr(string->bytes, '&', string->length)) return string_retain(string);
    return unescape(string, &(Dialect){flags, &(HtmlCharset){.form = FORM_UTF8}, &basic_entities}, false);
}

String *php_html_entity_decode(String *string, int64_t flags, String *encoding) {
    if (!memchr(string->bytes, '&', string->length)) return string_retain(string);
    return unescape(string, &(Dialect){flags, html_charset(encoding), entities_of_document(flags)}, true);
}

static void add_translation(Array *table, const Dialect *dialect, uint32_t first, uint32_t second, const char *name) {
    Buffer text = {0};
    bool exists = !is_kept_quote(first, dialect->flags) && html_charset_write(dialect->charset, &text, first) &&
                  (!second || html_charset_write(dialect->charset, &text, second));
    String *key = buffer_finish(&text);
    if (exists) array_set(table, key_name(key), value_string(string_format("&%s;", name)));
    string_release(key);
}

// Adds the names that start with this character.
static void add_translations(Array *table, const Dialect *dialect, uint32_t point) {
    const EntitySet *set = dialect->entities;
    if (point == '\'') {
        add_translation(table, dialect, point, 0, apostrophe_name(dialect));
        return;
    }
    for (uint32_t i = entity_position(set, point, 0); i < set->character_count; i++) {
        const Entity *entity = &set->by_name[set->by_character[i]];
        if (entity->first != point) break;
        add_translation(table, dialect, point, entity->second, entity->name);
    }
}

Array *php_get_html_translation_table(int64_t kind, int64_t flags, String *encoding) {
    Dialect dialect = dialect_for_writing(flags, builtin_argument_count() > 2 ? encoding : NULL, kind);
    const EntitySet *set = dialect.entities;
    const Charmap *charmap = dialect.charset->charmap;
    Array *table = array_new_hashed(0);
    for (uint32_t code = 0; code <= UINT8_MAX; code++)
        add_translations(table, &dialect, charmap ? charmap_decode(charmap, code) : code);
    for (uint32_t i = entity_position(set, UINT8_MAX + 1, 0); !charmap && i < set->character_count; i++) {
        const Entity *entity = &set->by_name[set->by_character[i]];
        add_translation(table, &dialect, entity->first, entity->second, entity->name);
    }
    return table;
}
