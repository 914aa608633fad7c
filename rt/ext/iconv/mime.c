// rt/ext/iconv/mime.c: mail headers with encoded words (RFC 2047).
#include "rt/ext/iconv/iconv.h"
#include "standard_stubs.h"

typedef struct Layout {
    const char *charset, *newline;
    int64_t line_length;
    bool uses_base64;
} Layout;

static bool is_quoted(unsigned char byte) { return byte <= ' ' || byte > '~' || byte_is_one_of(byte, "=?_"); }

static int64_t quoted_length(const String *bytes) {
    int64_t length = 0;
    for (size_t i = 0; i < bytes->length; i++) length += is_quoted(bytes->bytes[i]) ? 3 : 1;
    return length;
}

// The characters as a whole text in the charset, or NULL if it lacks one. PHP keeps four bytes for ending the text.
static String *word_bytes(const Layout *layout, const uint32_t *points, size_t count, int64_t room, bool *fits) {
    Converter converter;
    converter_open(&converter, "", layout->charset);
    bool is_converted = converter_write(&converter, points, count) == CONVERTED;
    int64_t unfinished = (int64_t)converter.writer.text.length;
    String *bytes = writer_finish(&converter.writer);
    *fits = layout->uses_base64 ? unfinished + 4 <= room / 4 * 3 : quoted_length(bytes) <= room;
    if (is_converted) return bytes;
    string_release(bytes);
    return NULL;
}

// Adds as many characters as fit. Returns how many, or zero after a diagnostic.
static size_t add_word(Buffer *header, const Layout *layout, const uint32_t *points, size_t count, int64_t room) {
    size_t fitting = 0;
    bool fits = false;
    for (size_t most = room < 0 ? 0 : count < (size_t)room ? count : (size_t)room; fitting < most;) {
        size_t middle = (fitting + most + 1) / 2;
        String *bytes = word_bytes(layout, points, middle, room, &fits);
        if (!bytes) return conversion_report(ILLEGAL_CHARACTER);
        string_release(bytes);
        if (fits)
            fitting = middle;
        else
            most = middle - 1;
    }
    if (!fitting && count) builtin_warning("Buffer length exceeded");
    String *bytes = word_bytes(layout, points, fitting, room, &fits);
    String *base64 = layout->uses_base64 ? php_base64_encode(bytes) : NULL;
    if (base64) buffer_add_string(header, base64);
    for (const char *at = bytes->bytes; !base64 && at < string_end(bytes); at++) {
        if (is_quoted(*at))
            buffer_add_hex_escape(header, '=', *at);
        else
            buffer_add_byte(header, *at);
    }
    string_release(base64);
    string_release(bytes);
    return fitting;
}

static Value encode_header(const String *name, Points value, const Layout *layout) {
    int64_t frame = (int64_t)(strlen("=??B?\?=") + strlen(layout->charset));
    if ((int64_t)name->length + 2 >= layout->line_length || frame + 5 >= layout->line_length) {
        builtin_warning("Buffer length exceeded");
        return VALUE_FALSE;
    }
    Buffer header = {0};
    if (string_is_ascii(name)) buffer_add_string(&header, name);
    buffer_add_c(&header, ": ");
    int64_t left = layout->line_length - (int64_t)name->length - 2;
    for (size_t done = 0, count; !done || done < value.count; done += count, left = 0) {
        if (left < frame + (layout->uses_base64 ? 5 : 4) + (int64_t)strlen(layout->newline)) {
            buffer_add_format(&header, "%s ", layout->newline);
            left = layout->line_length - 1;
        }
        buffer_add_format(&header, "=?%s?%c?", layout->charset, layout->uses_base64 ? 'B' : 'Q');
        count = add_word(&header, layout, value.items + done, value.count - done, left - frame);
        buffer_add_c(&header, "?=");
        if (!value.count) break;
        if (count) continue;
        buffer_discard(&header);
        return VALUE_FALSE;
    }
    return value_string(buffer_finish(&header));
}

static String *text_option(const Array *options, const char *name) {
    const Value *found = array_find_c(options, name);
    Value value = found ? value_deref(*found) : VALUE_NULL;
    return value.tag == TAG_STRING && value.string->length ? value.string : NULL;
}

Value php_iconv_mime_encode(String *name, String *value, Array *options) {
    const String *scheme = text_option(options, "scheme");
    const Value *length = array_find_c(options, "line-length"), *newline = array_find_c(options, "line-break-chars");
    String *line_break = newline ? value_to_string(*newline) : string_from_c("\r\n");
    const char *from = charset_argument(text_option(options, "input-charset"));
    Layout layout = {
        .charset = from ? charset_argument(text_option(options, "output-charset")) : NULL,
        .newline = line_break->bytes,
        .line_length = length ? value_to_int(*length) : 76,
        .uses_base64 = !scheme || ascii_upper(scheme->bytes[0]) != 'Q',
    };
    Points points = {0};
    bool is_read = layout.charset && converter_open_or_warn(&(Converter){0}, from, layout.charset) &&
                   points_read_strictly(value, from, &points);
    Value header = is_read ? encode_header(name, points, &layout) : VALUE_FALSE;
    points_release(points);
    string_release(line_break);
    return header;
}

typedef struct Decoding {
    Converter plain;  // its text is the result
    const char *charset;
    bool is_strict, continues, has_failed;
} Decoding;

static void add_plain(Decoding *decoding, const char *start, const char *end) {
    if (!decoding->has_failed) decoding->has_failed = !conversion_report(converter_run(&decoding->plain, &start, end));
}

typedef struct Word {
    const char *charset, *scheme, *content, *content_end;
    const char *end;  // or if it is malformed, how far it was read
} Word;

// At "=?". False if it is malformed.
static bool parse_word(const char *start, const char *end, Word *word) {
    word->charset = start + 2;
    word->end = word->charset + strcspn(word->charset, "?\r\n");
    if (*word->end != '?') return false;
    word->scheme = ++word->end;
    if (!byte_is_one_of(*word->scheme, "BbQq") || *++word->end != '?') return false;
    word->content = word->end + 1;
    word->content_end = memchr(word->content, '?', (size_t)(end - word->content));
    word->end = word->content_end ? word->content_end + 1 : end;
    if (*word->end != '=') return false;
    word->end++;
    return true;
}

static Value word_content(const Word *word) {
    String *text = string_allocate((size_t)(word->content_end - word->content));
    bool is_base64 = ascii_upper(*word->scheme) == 'B';
    for (size_t i = 0; i < text->length; i++) text->bytes[i] = word->content[i] == '_' ? ' ' : word->content[i];
    Value bytes = is_base64 ? php_base64_decode(text, false) : value_string(php_quoted_printable_decode(text));
    string_release(text);
    return bytes;
}

static bool is_ascii(const Word *word) {
    for (const char *at = word->content; at < word->content_end; at++)
        if (*at & 0x80) return false;
    return true;
}

// False if the word is to be kept as it is written. One that cannot be is dropped, with the blanks after it.
static bool add_decoded(Decoding *decoding, Word *word) {
    String *charset = string_new(word->charset, strcspn(word->charset, "?*"));
    Converter converter;
    bool is_known = converter_open(&converter, charset->bytes, decoding->charset);
    string_release(charset);
    if (!is_known) {
        if (!decoding->continues) decoding->has_failed = !converter_open_or_warn(&converter, "???", decoding->charset);
        return false;
    }
    String *bytes = word_content(word).string;
    Conversion outcome = converter_run(&converter, &(const char *){bytes->bytes}, string_end(bytes));
    String *text = writer_finish(&converter.writer);
    if (outcome == CONVERTED) buffer_add_string(&decoding->plain.writer.text, text);
    string_release(bytes);
    string_release(text);
    if (!decoding->continues) decoding->has_failed = !conversion_report(outcome);
    bool is_dropped = outcome != CONVERTED && !is_ascii(word);
    if (is_dropped) word->end += strspn(word->end, " \t");
    return outcome == CONVERTED || is_dropped;
}

// Adds a word, or a run of other text. Returns its end.
static const char *add_token(Decoding *decoding, const char *at, const char *end, bool *is_encoded) {
    Word word = {.end = at + 1};
    *is_encoded = false;
    if (at[0] == '=' && at[1] == '?') {
        if (parse_word(at, end, &word)) {
            bool stands_alone = word.end == end || byte_is_one_of(*word.end, " \t\r\n");
            *is_encoded = (stands_alone || !decoding->is_strict) && add_decoded(decoding, &word);
        } else if (!decoding->continues && word.end > word.charset + strcspn(word.charset, "?\r\n")) {
            builtin_warning("Malformed string");
            decoding->has_failed = true;
        }
    }
    if (*is_encoded) return word.end;
    while (word.end < end && !byte_is_one_of(*word.end, decoding->is_strict ? " \t\r\n" : " \t\r\n=")) word.end++;
    add_plain(decoding, at, word.end);
    return word.end;
}

static size_t newline_length(const char *at) { return at[0] == '\n' ? 1 : at[0] == '\r' && at[1] == '\n' ? 2 : 0; }

// Decodes the header at *cursor, with its continuation lines, and passes it. NULL after a diagnostic.
static String *decode_header(const char **cursor, const char *end, const char *charset, int64_t mode) {
    Decoding decoding = {.charset = charset,
                         .is_strict = mode & CONSTANT_ICONV_MIME_DECODE_STRICT,
                         .continues = mode & CONSTANT_ICONV_MIME_DECODE_CONTINUE_ON_ERROR};
    if (!converter_open(&decoding.plain, "ASCII", charset))
        decoding.has_failed = !converter_open_or_warn(&decoding.plain, "???", charset);
    decoding.plain.ignores = decoding.continues;
    const char *at = *cursor;
    for (bool follows_word = false; at < end && !decoding.has_failed;) {
        const char *token = at + strspn(at, " \t");
        if (newline_length(token)) {
            at = token + newline_length(token);
            if (!byte_is_one_of(*at, " \t")) break;
            if (!follows_word) writer_put(&decoding.plain.writer, ' ');
            at += strspn(at, " \t");
            continue;
        }
        if (token < end && !(follows_word && *token == '=')) add_plain(&decoding, at, token);
        at = token < end ? add_token(&decoding, token, end, &follows_word) : end;
    }
    *cursor = at;
    if (!decoding.has_failed) return writer_finish(&decoding.plain.writer);
    buffer_discard(&decoding.plain.writer.text);
    return NULL;
}

Value php_iconv_mime_decode(String *text, int64_t mode, String *name) {
    const char *charset = charset_argument(name), *cursor = text->bytes;
    return value_string_or_false(charset ? decode_header(&cursor, string_end(text), charset, mode) : NULL);
}

// A field that is repeated becomes a list.
static void add_field(Array *fields, const String *line) {
    const char *colon = memchr(line->bytes, ':', line->length);
    if (!colon) return;
    String *name = string_between(line->bytes, colon);
    Value value = value_string(string_between(colon + 1 + strspn(colon + 1, " \t"), string_end(line)));
    Value *place = array_place(fields, key_string(name));
    if (place->tag == TAG_STRING) {
        Array *list = array_new(2);
        array_append(list, *place);
        *place = value_array(list);
    }
    if (place->tag == TAG_ARRAY)
        array_append(place->array, value);
    else
        *place = value;
    string_release(name);
}

Value php_iconv_mime_decode_headers(String *text, int64_t mode, String *name) {
    const char *charset = charset_argument(name), *cursor = text->bytes;
    Value fields = charset ? value_array(array_new(0)) : VALUE_FALSE;
    for (bool goes_on = charset; goes_on && cursor < string_end(text);) {
        String *line = decode_header(&cursor, string_end(text), charset, mode);
        if (line)
            add_field(fields.array, line);
        else
            value_replace(&fields, VALUE_FALSE);
        goes_on = line && line->length;
        string_release(line);
    }
    return fields;
}
