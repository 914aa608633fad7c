// rt/ext/json/reader.c: JSON to values, by recursive descent.
//
// The text ends in a NUL, which no rule accepts, so only errors check for the end. Each reading function returns an
// undefined value after recording an error.
#include "rt/ext/json/json.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

enum { KEY_CACHE_SIZE = 64, WORTH_CACHING_KEYS = 256 };

typedef struct Reader {
    const char *at, *end;
    int64_t flags, depth_left;
    int error;
    bool builds;
    String **keys;  // recent keys, so that a list of records shares them and their hashes; NULL for a short text
} Reader;

static Value read_value(Reader *reader);

COLD static Value fail(Reader *reader, int error) {
    reader->error = error;
    return VALUE_UNDEFINED;
}

INLINE char peek(Reader *reader) {
    const char *at = reader->at;
    while ((unsigned char)*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')) at++;
    reader->at = at;
    return *at;
}

// BAD_CHARACTER unless there is "\uXXXX".
static uint32_t read_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u' || !is_hex_pair(at + 2) || !is_hex_pair(at + 4)) return BAD_CHARACTER;
    return (uint32_t)(unsigned char)hex_pair_value(at + 2) << 8 | (unsigned char)hex_pair_value(at + 4);
}

// This and the next return an error.
static int read_escape(Reader *reader, Buffer *text) {
    static const char meanings[128] = {
        ['"'] = '"', ['\\'] = '\\', ['/'] = '/', ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};
    unsigned char letter = reader->at[1];
    if (letter < sizeof meanings && meanings[letter]) {
        buffer_add_byte(text, meanings[letter]);
        reader->at += 2;
        return 0;
    }
    uint32_t point = read_unit(reader->at);
    if (point == BAD_CHARACTER) return CONSTANT_JSON_ERROR_SYNTAX;
    reader->at += strlen("\\uXXXX");
    if (is_surrogate(point)) {
        uint32_t low = read_unit(reader->at);
        if (!is_high_surrogate(point) || !is_low_surrogate(low)) return CONSTANT_JSON_ERROR_UTF16;
        point = surrogates_join(point, low);
        reader->at += strlen("\\uXXXX");
    }
    buffer_add_utf8(text, point);
    return 0;
}

static int read_special(Reader *reader, Buffer *text) {
    const char *start = reader->at;
    if (*start == '\\') return read_escape(reader, text);
    if ((unsigned char)*start < ' ') return CONSTANT_JSON_ERROR_CTRL_CHAR;
    if (utf8_read(&reader->at, reader->end) != BAD_CHARACTER) {
        buffer_add_between(text, start, reader->at);
        return 0;
    }
    reader->at = start + 1;
    if (reader->flags & CONSTANT_JSON_INVALID_UTF8_SUBSTITUTE)
        buffer_add_utf8(text, REPLACEMENT_CHARACTER);
    else if (!(reader->flags & CONSTANT_JSON_INVALID_UTF8_IGNORE))
        return CONSTANT_JSON_ERROR_UTF8;
    return 0;
}

INLINE const char *skip_plain(const char *at) {
    static const bool is_special[256] = {[0 ... 0x1F] = true, ['"'] = true, ['\\'] = true, [0x80 ... 0xFF] = true};
    while (!is_special[(unsigned char)*at]) at++;
    return at;
}

static Value read_escaped_string(Reader *reader, const char *stop) {
    Buffer text = {0};
    for (;; stop = skip_plain(reader->at)) {
        buffer_add_between(&text, reader->at, stop);
        reader->at = stop;
        if (*stop == '"') break;
        int error = read_special(reader, &text);
        if (!error) continue;
        buffer_discard(&text);
        return fail(reader, error);
    }
    reader->at++;
    return value_string(buffer_finish(&text));
}

static String *shared_key(Reader *reader, const char *bytes, size_t length) {
    String **slot =
        &reader
             ->keys[((size_t)bytes[0] * 7 + (size_t)bytes[length ? length - 1 : 0] * 3 + length * 11) % KEY_CACHE_SIZE];
    if (!*slot || (*slot)->length != length || memcmp((*slot)->bytes, bytes, length) != 0) {
        string_release(*slot);
        *slot = string_new(bytes, length);
    }
    return string_retain(*slot);
}

INLINE Value read_string(Reader *reader, bool is_key) {
    const char *start = ++reader->at, *stop = skip_plain(start);
    if (*stop != '"') return read_escaped_string(reader, stop);
    reader->at = stop + 1;
    size_t length = (size_t)(stop - start);
    return value_string(is_key && reader->keys ? shared_key(reader, start, length) : string_new(start, length));
}

// PHP scans a token before it finds it out of place, so an error inside the token comes first.
COLD static Value fail_at_token(Reader *reader) {
    const char *at = reader->at;
    if (*at == '"') value_release(read_string(reader, false));
    if (reader->error) return VALUE_UNDEFINED;
    if (at == reader->end) return fail(reader, CONSTANT_JSON_ERROR_SYNTAX);
    if ((unsigned char)*at < ' ') return fail(reader, CONSTANT_JSON_ERROR_CTRL_CHAR);
    return fail(reader,
                utf8_read(&at, reader->end) == BAD_CHARACTER ? CONSTANT_JSON_ERROR_UTF8 : CONSTANT_JSON_ERROR_SYNTAX);
}

static const char *skip_fraction_and_exponent(const char *at) {
    if (*at == '.' && byte_is_digit(at[1]))
        for (at++; byte_is_digit(*at);) at++;
    if (ascii_lower(*at) != 'e') return at;
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    while (byte_is_digit(*digits)) at = ++digits;
    return at;
}

static Value read_number(Reader *reader) {
    enum { MOST_DIGITS = 19 };
    const char *start = reader->at, *digits = start + (*start == '-'), *at = digits;
    bool is_negative = digits > start;
    if (!byte_is_digit(*at)) return fail_at_token(reader);
    uint64_t magnitude = (uint64_t)(*at++ - '0');
    while (*digits != '0' && byte_is_digit(*at)) magnitude = magnitude * 10 + (uint64_t)(*at++ - '0');
    reader->at = skip_fraction_and_exponent(at);
    if (reader->at > at) return value_float(parse_float(start, NULL));
    if (is_negative && !magnitude && at - digits == 1) return value_float(-0.0);
    if (at - digits <= MOST_DIGITS && magnitude <= (uint64_t)INT64_MAX + is_negative)
        return value_int((int64_t)(is_negative ? -magnitude : magnitude));
    if (reader->flags & CONSTANT_JSON_BIGINT_AS_STRING) return value_string(string_between(start, at));
    return value_float(parse_float(start, NULL));
}

INLINE Value read_word(Reader *reader, const char *word, Value meaning) {
    for (size_t i = 0; word[i]; i++)
        if (ascii_lower(reader->at[i]) != word[i]) return fail_at_token(reader);
    reader->at += strlen(word);
    return meaning;
}

// Passes the opening bracket. False if the container is empty, or too deep.
static bool open_container(Reader *reader) {
    stack_check();
    if (--reader->depth_left <= 0) {
        fail(reader, CONSTANT_JSON_ERROR_DEPTH);
        return false;
    }
    reader->at++;
    char next = peek(reader);
    return next != ']' && next != '}';
}

INLINE bool pass(Reader *reader, char mark) {
    bool is_there = peek(reader) == mark;
    reader->at += is_there;
    return is_there;
}

static Value close_container(Reader *reader, char bracket, OWNED Value container) {
    reader->depth_left++;
    if (!reader->error && pass(reader, bracket)) return container;
    value_release(container);
    if (reader->error) return VALUE_UNDEFINED;
    return byte_is_one_of(*reader->at, "]}") ? fail(reader, CONSTANT_JSON_ERROR_STATE_MISMATCH) : fail_at_token(reader);
}

static Value read_list(Reader *reader) {
    enum { USUAL_COUNT = 4 };
    if (!open_container(reader)) return close_container(reader, ']', value_array(array_empty()));
    Array *list = array_new(USUAL_COUNT);
    do {
        Value element = read_value(reader);
        if (reader->error) break;
        if (reader->builds)
            array_append(list, element);
        else
            value_release(element);
    } while (pass(reader, ','));
    return close_container(reader, ']', value_array(list));
}

// Returns the value.
static Value read_member(Reader *reader, Value *key) {
    *key = peek(reader) == '"' ? read_string(reader, true) : fail_at_token(reader);
    if (reader->error) return VALUE_UNDEFINED;
    return pass(reader, ':') ? read_value(reader) : fail_at_token(reader);
}

static Value read_object(Reader *reader) {
    enum { USUAL_COUNT = 8 };
    bool is_array = reader->flags & CONSTANT_JSON_OBJECT_AS_ARRAY || !reader->builds, goes_on = open_container(reader);
    Array *members = goes_on ? array_new_hashed(USUAL_COUNT) : array_empty();
    Object *object = NULL;
    for (; goes_on; goes_on = !reader->error && pass(reader, ',')) {
        Value key, value = read_member(reader, &key);
        if (!is_array && !object) object = object_new(CLASS(stdClass));  // PHP numbers it after its first member
        if (!reader->error && !is_array && key.string->length && !key.string->bytes[0])
            fail(reader, CONSTANT_JSON_ERROR_INVALID_PROPERTY_NAME);
        if (!reader->error && reader->builds)
            array_set(members, is_array ? key_string(key.string) : key_name(key.string), value);
        else
            value_release(value);
        value_release(key);
    }
    if (is_array) return close_container(reader, '}', value_array(members));
    if (object) {
        object->dynamic = members;
    } else {
        object = object_new(CLASS(stdClass));
        array_release(members);
    }
    return close_container(reader, '}', value_object(object));
}

static Value read_value(Reader *reader) {
    switch (peek(reader)) {
    case '"': return read_string(reader, false);
    case '[': return read_list(reader);
    case '{': return read_object(reader);
    case 't':
    case 'T': return read_word(reader, "true", VALUE_TRUE);
    case 'f':
    case 'F': return read_word(reader, "false", VALUE_FALSE);
    case 'n':
    case 'N': return read_word(reader, "null", VALUE_NULL);
    default: return read_number(reader);
    }
}

int json_read(const String *text, int64_t flags, int64_t depth, Value *result) {
    String *keys[KEY_CACHE_SIZE];
    Reader reader = {.at = text->bytes, .end = string_end(text), .flags = flags, .depth_left = depth, .builds = result};
    if (text->length >= WORTH_CACHING_KEYS) reader.keys = memset(keys, 0, sizeof keys);
    Value value = read_value(&reader);
    if (!reader.error && (peek(&reader) || reader.at != reader.end)) fail_at_token(&reader);
    for (size_t i = 0; reader.keys && i < KEY_CACHE_SIZE; i++) string_release(keys[i]);
    if (result && !reader.error)
        *result = value;
    else
        value_release(value);
    return reader.error;
}
