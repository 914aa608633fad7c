#include "frontend/literal.h"

#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/lexer.h"

enum { NOT_A_DIGIT = 99, LAST_CODE_POINT = 0x10ffff };

static int digit_value(char character) {
    if (character >= '0' && character <= '9') return character - '0';
    if (character >= 'a' && character <= 'f') return character - 'a' + 10;
    if (character >= 'A' && character <= 'F') return character - 'A' + 10;
    return NOT_A_DIGIT;
}

// Numbers

// The base that a literal's prefix selects, or zero when it has none.
static int prefix_base(const char *bytes, size_t length) {
    if (length < 3 || bytes[0] != '0') return 0;
    switch (bytes[1] | 0x20) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 0;
    }
}

// A program that calls eval() may have chosen a locale with a decimal comma.
static double decode_decimal(const char *bytes, size_t length) {
    TextBuffer digits = {0};
    for (size_t i = 0; i < length; i++)
        if (bytes[i] != '_') text_append_char(&digits, bytes[i]);
    locale_t locale = newlocale(LC_ALL_MASK, "C", NULL);
    double value = strtod_l(text_finish(&digits).bytes, NULL, locale);
    freelocale(locale);
    return value;
}

IntegerLiteral decode_integer_literal(const char *bytes, size_t length) {
    int base = prefix_base(bytes, length);
    size_t start = base ? 2 : 0;
    if (!base) base = bytes[0] == '0' ? 8 : 10;
    IntegerLiteral literal = {0};
    for (size_t i = start; i < length; i++) {
        if (bytes[i] == '_') continue;
        int digit = digit_value(bytes[i]);
        literal.has_bad_digit = digit >= base;
        if (literal.has_bad_digit) break;
        literal.real *= base;
        literal.real += base == 16 ? digit : bytes[i];  // PHP rounds after adding the character, and again after this
        if (base != 16) literal.real -= '0';
        literal.overflows |= __builtin_mul_overflow(literal.integer, base, &literal.integer);
        literal.overflows |= __builtin_add_overflow(literal.integer, digit, &literal.integer);
    }
    if (literal.overflows && base == 10) literal.real = decode_decimal(bytes, length);
    return literal;
}

static Node *new_float(double value, Span span) {
    Node *node = node_new(NODE_FLOAT, span);
    node->real = value;
    return node;
}

static Node *new_integer(int64_t value, Span span) {
    Node *node = node_new(NODE_INTEGER, span);
    node->integer = value;
    return node;
}

Node *decode_number(Text text, Span span, Diagnostics *diagnostics) {
    if (!prefix_base(text.bytes, text.length) && strpbrk(text.bytes, ".eE"))
        return new_float(decode_decimal(text.bytes, text.length), span);
    IntegerLiteral literal = decode_integer_literal(text.bytes, text.length);
    if (literal.has_bad_digit) diagnose(diagnostics, SEVERITY_PARSE_ERROR, span, "Invalid numeric literal");
    return literal.overflows ? new_float(literal.real, span) : new_integer(literal.integer, span);
}

Node *decode_offset(Text text, Span span) {
    int64_t value = strtoll(text.bytes, NULL, 10);
    bool is_integer = value != INT64_MIN && text_equal(text, text_format("%" PRId64, value));
    return is_integer ? new_integer(value, span) : node_new_string(text, span);
}

// Escapes

typedef struct StringDecoder {
    const Node *string;
    const char *cursor;
    const char *end;
    const char *counted;  // line ends have been counted up to here
    uint32_t line;
    TextBuffer output;
    Diagnostics *diagnostics;
} StringDecoder;

static StringDecoder start_decoding(const Node *string, Diagnostics *diagnostics) {
    const char *start = string->text.bytes;
    return (StringDecoder){string, start, start + string->text.length, start, string->span.line, {0}, diagnostics};
}

static void report(StringDecoder *decoder, Severity severity, Text message) {
    decoder->line += lexer_count_line_ends(decoder->counted, (size_t)(decoder->cursor - decoder->counted));
    decoder->counted = decoder->cursor;
    Span span = decoder->string->span;
    span.line = decoder->line;
    diagnostics_add(decoder->diagnostics, severity, span, message);
}

// Stops growing once past any code point, so that it cannot overflow.
static uint32_t read_digits(StringDecoder *decoder, int base, size_t most) {
    uint32_t value = 0;
    for (; most && digit_value(*decoder->cursor) < base; most--, decoder->cursor++)
        if (value <= LAST_CODE_POINT) value = value * (uint32_t)base + (uint32_t)digit_value(*decoder->cursor);
    return value;
}

static void append_utf8(TextBuffer *output, uint32_t code_point) {
    static const unsigned char lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    text_append_char(output, (char)(lead_bits[trailing] | code_point >> 6 * trailing));
    while (trailing--) text_append_char(output, (char)(0x80 | (code_point >> 6 * trailing & 0x3f)));
}

static void decode_code_point(StringDecoder *decoder) {
    const char *digits = decoder->cursor += strlen("u{");
    uint32_t code_point = read_digits(decoder, 16, SIZE_MAX);
    if (decoder->cursor == digits || *decoder->cursor != '}') {
        report(decoder, SEVERITY_PARSE_ERROR, text_of("Invalid UTF-8 codepoint escape sequence"));
    } else if (code_point > LAST_CODE_POINT) {
        report(decoder, SEVERITY_PARSE_ERROR, text_of("Invalid UTF-8 codepoint escape sequence: Codepoint too large"));
    } else {
        decoder->cursor++;
        append_utf8(&decoder->output, code_point);
    }
}

static void decode_octal(StringDecoder *decoder) {
    uint32_t value = read_digits(decoder, 8, 3);
    if (value > 0377)
        report(decoder, SEVERITY_COMPILE_WARNING,
               text_format("Octal escape sequence overflow \\%o is greater than \\377", value));
    text_append_char(&decoder->output, (char)value);
}

// The cursor is just past a backslash. One that starts no escape stands for itself.
static void decode_escape(StringDecoder *decoder, char quote) {
    static const char letters[] = "nrtvef\\$";
    static const char meanings[] = "\n\r\t\v\033\f\\$";
    char next = *decoder->cursor;
    const char *letter = next ? strchr(letters, next) : NULL;
    if (letter || (quote && next == quote)) {
        text_append_bytes(&decoder->output, letter ? &meanings[letter - letters] : &quote, 1);
        decoder->cursor++;
    } else if ((next == 'x' || next == 'X') && digit_value(decoder->cursor[1]) < 16) {
        decoder->cursor++;
        text_append_char(&decoder->output, (char)read_digits(decoder, 16, 2));
    } else if (next == 'u' && decoder->cursor[1] == '{') {
        decode_code_point(decoder);
    } else if (digit_value(next) < 8) {
        decode_octal(decoder);
    } else {
        text_append_char(&decoder->output, '\\');
    }
}

void decode_escapes(Node *string, char quote, Diagnostics *diagnostics) {
    if (!memchr(string->text.bytes, '\\', string->text.length)) return;
    StringDecoder decoder = start_decoding(string, diagnostics);
    while (decoder.cursor < decoder.end) {
        char next = *decoder.cursor++;
        if (next != '\\')
            text_append_char(&decoder.output, next);
        else if (quote != '\'')
            decode_escape(&decoder, quote);
        else if (*decoder.cursor == '\\' || *decoder.cursor == '\'')
            text_append_char(&decoder.output, *decoder.cursor++);
        else
            text_append_char(&decoder.output, '\\');
    }
    string->text = text_finish(&decoder.output);
}

Node *decode_quoted_string(Text text, Span span, Diagnostics *diagnostics) {
    char quote = text.bytes[text.length - 1];
    Node *string = node_new_string(text_slice(text, text.bytes[0] == quote ? 1 : 2, text.length - 1), span);
    decode_escapes(string, quote, diagnostics);
    return string;
}

// Heredocs

static const char MIXED_INDENTATION[] = "Invalid indentation - tabs and spaces cannot be mixed";

static Text shallow_line_message(Text indentation) {
    return text_format("Invalid body indentation level (expecting an indentation level of at least %zu)",
                       indentation.length);
}

static bool is_line_end(char character) { return character == '\n' || character == '\r'; }

// A line that holds nothing else may be indented less.
static void skip_indentation(StringDecoder *decoder, Text indentation, bool is_last_part) {
    for (size_t i = 0; i < indentation.length; i++, decoder->cursor++) {
        char next = *decoder->cursor;
        if (is_line_end(next) || (decoder->cursor == decoder->end && is_last_part)) return;
        if (next == indentation.bytes[0]) continue;
        bool is_blank = next == ' ' || next == '\t';
        report(decoder, SEVERITY_PARSE_ERROR,
               is_blank ? text_of(MIXED_INDENTATION) : shallow_line_message(indentation));
        return;
    }
}

static void dedent(Node *part, Text indentation, bool is_first, bool is_last, Diagnostics *diagnostics) {
    StringDecoder decoder = start_decoding(part, diagnostics);
    if (is_first) skip_indentation(&decoder, indentation, is_last);
    while (decoder.cursor < decoder.end) {
        char next = *decoder.cursor++;
        text_append_char(&decoder.output, next);
        if (is_line_end(next)) skip_indentation(&decoder, indentation, is_last);
    }
    part->text = text_finish(&decoder.output);
}

void heredoc_remove_indentation(Node *parts, Text closing, Diagnostics *diagnostics) {
    Text indentation = text_slice(closing, 0, strspn(closing.bytes, " \t"));
    Node *last = parts->count ? parts->items[parts->count - 1] : parts;
    if (strchr(indentation.bytes, ' ') && strchr(indentation.bytes, '\t'))
        diagnostics_add(diagnostics, SEVERITY_PARSE_ERROR, node_position(last), text_of(MIXED_INDENTATION));
    if (!parts->count) return;

    last->text = text_slice(last->text, 0, last->text.length - (text_ends_with(last->text, "\r\n") ? 2 : 1));
    if (!indentation.length) return;
    if (parts->items[0]->kind != NODE_STRING)
        diagnostics_add(diagnostics, SEVERITY_PARSE_ERROR, parts->items[0]->span, shallow_line_message(indentation));
    NODE_FOR_EACH(part, parts)
        if (part->kind == NODE_STRING) dedent(part, indentation, part_index == 0, part == last, diagnostics);
}
