// rt/ext/standard/stream/transfer_filters.c: convert.base64-* and convert.quoted-printable-*.
#include <nettle/base64.h>

#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/text.h"

typedef struct Transfer Transfer;

// Converts from `at` as far as it can, and returns the start of what must wait for more input; NULL if it is invalid.
typedef const char *Conversion(Transfer *transfer, const char *at, const char *end, Buffer *output, bool is_last);

struct Transfer {
    Filter filter;
    Conversion *conversion;
    String *name, *waiting;
    String *line_break;  // NULL if lines are not broken
    int64_t line_length, column;
    bool is_binary, encodes_first, has_padding;
    uint32_t bits, bit_count;
};

static void make_room(Transfer *transfer, int64_t width, const char *mark, Buffer *output) {
    if (transfer->line_break && transfer->column + width + (int64_t)strlen(mark) > transfer->line_length) {
        buffer_add_c(output, mark);
        buffer_add_string(output, transfer->line_break);
        transfer->column = 0;
    }
    transfer->column += width;
}

static const char *encode_base64(Transfer *transfer, const char *at, const char *end, Buffer *output, bool is_last) {
    while (end - at >= (is_last ? 1 : 3)) {
        size_t size = end - at < 3 ? (size_t)(end - at) : transfer->line_break ? 3 : (size_t)(end - at) / 3 * 3;
        make_room(transfer, 4, "", output);
        base64_encode_raw(buffer_reserve(output, BASE64_ENCODE_RAW_LENGTH(size)), size, (const uint8_t *)at);
        output->length += BASE64_ENCODE_RAW_LENGTH(size);
        at += size;
    }
    return at;
}

static int base64_digit(unsigned char byte) {
    return byte_is_upper(byte)   ? byte - 'A'
           : byte_is_lower(byte) ? byte - 'a' + 26
           : byte_is_digit(byte) ? byte - '0' + 52
           : byte == '+'         ? 62
           : byte == '/'         ? 63
                                 : -1;
}

// More lenient than the library's decoder: it skips whatever is not a digit.
static const char *decode_base64(Transfer *transfer, const char *at, const char *end, Buffer *output,
                                 UNUSED bool is_last) {
    for (; at < end; at++) {
        int digit = base64_digit(*at);
        transfer->has_padding |= *at == '=';
        if (transfer->has_padding && (digit >= 0 || (*at == '=' && transfer->bit_count % 6 == 0))) return NULL;
        if (digit < 0) continue;
        transfer->bits = transfer->bits << 6 | (uint32_t)digit;
        transfer->bit_count += 6;
        if (transfer->bit_count >= 8) buffer_add_byte(output, (char)(transfer->bits >> (transfer->bit_count -= 8)));
    }
    return end;
}

// How much of the text's start is a start of `mark`, if that is all of either; otherwise zero.
static size_t match_start(const char *at, const char *end, const String *mark) {
    size_t length = (size_t)(end - at) < mark->length ? (size_t)(end - at) : mark->length;
    return memcmp(at, mark->bytes, length) == 0 ? length : 0;
}

static const char *after_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t')) at++;
    return at;
}

static void add_quoted(Transfer *transfer, unsigned char byte, bool is_literal, Buffer *output) {
    make_room(transfer, is_literal ? 1 : 3, "=", output);
    if (is_literal)
        buffer_add_byte(output, (char)byte);
    else
        buffer_add_hex_escape(output, '=', byte);
}

static const char *encode_quoted(Transfer *transfer, const char *at, const char *end, Buffer *output, bool is_last) {
    const String *ending = transfer->is_binary ? NULL : transfer->line_break;
    while (at < end) {
        size_t matched = ending ? match_start(at, end, ending) : 0;
        const char *blanks_end = transfer->is_binary ? at : after_blanks(at, end);
        if (matched && matched == ending->length) {
            buffer_add_string(output, ending);
            transfer->column = 0;
            at += matched;
        } else if (matched && !is_last) {
            break;
        } else if (blanks_end > at) {
            bool ends_line = ending && (blanks_end == end || match_start(blanks_end, end, ending) == ending->length);
            while (at < blanks_end) add_quoted(transfer, *at++, !ends_line, output);
        } else {
            bool is_plain = *at > ' ' && *at <= '~' && *at != '=';
            add_quoted(transfer, *at++, is_plain && (transfer->column || !transfer->encodes_first), output);
        }
    }
    return at;
}

// After "=": the end of the soft line break, `at` if more is needed to tell, or NULL if there is none.
static const char *pass_soft_break(const Transfer *transfer, const char *at, const char *end, bool is_last) {
    const char *start = after_blanks(at, end);
    if (start == end) return at;
    const String *ending = transfer->line_break ? transfer->line_break : LITERAL("\r\n");
    size_t matched = match_start(start, end, ending);
    if (matched == ending->length) return start + matched;
    if (matched && !is_last) return at;
    return !transfer->line_break && (*start == '\r' || *start == '\n') ? start + 1 : NULL;
}

static const char *decode_quoted(Transfer *transfer, const char *at, const char *end, Buffer *output, bool is_last) {
    while (at < end) {
        if (*at != '=') {
            buffer_add_byte(output, *at++);
        } else if (byte_is_hex(at[1])) {
            if (at + 2 == end) break;
            if (!byte_is_hex(at[2])) return NULL;
            buffer_add_byte(output, hex_pair_value(at + 1));
            at += 3;
        } else {
            const char *next = pass_soft_break(transfer, at + 1, end, is_last);
            if (!next || next == at + 1) return next ? at : NULL;
            at = next;
        }
    }
    return at;
}

static bool convert(Filter *filter, String *input, Buffer *output, FilterFlush flush) {
    Transfer *transfer = (Transfer *)filter;
    String *text = string_concat(transfer->waiting, input);
    const char *rest = transfer->conversion(transfer, text->bytes, string_end(text), output, flush != FLUSH_NOT);
    string_release(transfer->waiting);
    transfer->waiting = rest ? string_between(rest, string_end(text)) : string_empty();
    string_release(text);
    if (!rest) builtin_warning("Stream filter (%s): invalid byte sequence", transfer->name->bytes);
    return rest != NULL;
}

static void destroy(Filter *filter) {
    Transfer *transfer = (Transfer *)filter;
    string_release(transfer->name);
    string_release(transfer->waiting);
    string_release(transfer->line_break);
}

static Value option(const Array *options, const char *name) {
    const Value *value = array_find_c(options, name);
    return value ? *value : VALUE_UNDEFINED;
}

static void read_options(Transfer *transfer, const Array *options) {
    enum { SHORTEST_LINE = 4 };
    Value line_break = option(options, "line-break-chars");
    transfer->line_length = value_to_int(option(options, "line-length"));
    transfer->is_binary = value_to_bool(option(options, "binary"));
    transfer->encodes_first = value_to_bool(option(options, "force-encode-first"));
    if (transfer->conversion == decode_quoted ? line_break.tag != TAG_UNDEFINED
                                              : transfer->line_length >= SHORTEST_LINE)
        transfer->line_break = value_to_string(line_break.tag ? line_break : value_string(LITERAL("\r\n")));
}

static Conversion *conversion_named(const String *name) {
    if (string_is_caseless(name, "convert.base64-encode")) return encode_base64;
    if (string_is_caseless(name, "convert.base64-decode")) return decode_base64;
    if (string_is_caseless(name, "convert.quoted-printable-encode")) return encode_quoted;
    return string_is_caseless(name, "convert.quoted-printable-decode") ? decode_quoted : NULL;
}

Filter *transfer_filter_create(String *name, Value parameters) {
    static const FilterKind kind = {.convert = convert, .destroy = destroy};
    if (parameters.tag && parameters.tag != TAG_ARRAY) {
        builtin_warning("Stream filter (%s): invalid filter parameter", name->bytes);
        return NULL;
    }
    if (!conversion_named(name)) return NULL;
    Transfer *transfer = filter_allocate(sizeof(Transfer), &kind);
    transfer->conversion = conversion_named(name);
    transfer->name = string_retain(name);
    transfer->waiting = string_empty();
    if (parameters.tag) read_options(transfer, parameters.array);
    return &transfer->filter;
}
