#include "rt/ext/intl/grapheme.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

// Opened once, since that is slow. Each use starts by giving them a text.
static PER_PROCESS UBreakIterator *boundaries;
static PER_PROCESS UText *window;

bool graphemes_accept(String *text) {
    intl_clear(NULL);
    return string_is_utf8(text) || intl_fail(NULL, U_INVALID_CHAR_FOUND, "Error converting input string to UTF-16");
}

const char *grapheme_end(const char *at, const char *end) {
    if (at + 1 == end || ((unsigned char)(at[0] | at[1]) < 0x80 && at[0] != '\r')) return at + 1;
    UErrorCode status = U_ZERO_ERROR;
    if (!boundaries) boundaries = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
    window = utext_openUTF8(window, at, intl_clamp(end - at), &status);
    if (U_FAILURE(status)) fatal_error("Cannot find the boundaries of graphemes: %s", u_errorName(status));
    ubrk_setUText(boundaries, window, &status);
    return at + ubrk_next(boundaries);
}

const char *graphemes_skip(const char *at, const char *end, size_t count) {
    for (; count && at < end; count--) at = grapheme_end(at, end);
    return at;
}

bool has_grapheme_per_byte(const String *text) {
    return ascii_skip(text->bytes, string_end(text)) == string_end(text) && !memchr(text->bytes, '\r', text->length);
}

size_t grapheme_count(const String *text) {
    if (has_grapheme_per_byte(text)) return text->length;
    size_t count = 0;
    for (const char *at = text->bytes, *end = string_end(text); at < end; at = grapheme_end(at, end)) count++;
    return count;
}

Value php_grapheme_strlen(String *text) {
    return graphemes_accept(text) ? value_int((int64_t)grapheme_count(text)) : VALUE_NULL;
}

static bool fits_int32(int64_t number, uint32_t position) {
    if (number != (int32_t)number) throw_argument_error(CLASS(ValueError), position, "is too large");
    return !has_thrown();
}

Value php_grapheme_substr(String *text, int64_t offset, Value length, UNUSED String *locale) {
    if (!fits_int32(offset, 2) || (length.tag == TAG_INT && !fits_int32(length.integer, 3)) || !graphemes_accept(text))
        return VALUE_FALSE;
    bool counts_from_end = offset < 0 || (length.tag == TAG_INT && length.integer < 0);
    Stretch span = stretch_select(counts_from_end ? grapheme_count(text) : text->length, offset, length);
    const char *start = graphemes_skip(text->bytes, string_end(text), span.start);
    return value_string(string_between(start, graphemes_skip(start, string_end(text), span.length)));
}

Value php_grapheme_str_split(String *text, int64_t length) {
    if (length <= 0 || length > UINT32_MAX / 4) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than 0 and less than or equal to %u",
                             UINT32_MAX / 4);
        return VALUE_NULL;
    }
    Array *pieces = array_new(0);
    for (const char *at = text->bytes, *next; at < string_end(text); at = next)
        array_append(pieces,
                     value_string(string_between(at, next = graphemes_skip(at, string_end(text), (size_t)length))));
    return value_array(pieces);
}

Value php_grapheme_extract(String *text, int64_t size, int64_t type, int64_t offset, Reference *next) {
    intl_clear(NULL);
    if (offset < 0) offset += (int64_t)text->length;
    if (!reference_assign(next, value_int(offset)) && next) return VALUE_NULL;
    if (type < CONSTANT_GRAPHEME_EXTR_COUNT || type > CONSTANT_GRAPHEME_EXTR_MAXCHARS) {
        throw_argument_error(CLASS(ValueError), 3,
                             "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS");
        return VALUE_NULL;
    }
    const char *end = string_end(text), *start = (uint64_t)offset < text->length ? text->bytes + offset : end;
    while (utf8_is_continuation(*start)) start++;
    if (start == end) {
        intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "start not contained in string");
        return VALUE_FALSE;
    }
    if (size < 0) throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    if (!fits_int32(size, 2)) return VALUE_NULL;
    const char *stop = start;
    for (const char *after; stop < end; stop = after) {
        after = grapheme_end(stop, end);
        size -= type == CONSTANT_GRAPHEME_EXTR_COUNT      ? 1
                : type == CONSTANT_GRAPHEME_EXTR_MAXBYTES ? after - stop
                                                          : (int64_t)utf8_count(stop, after);
        if (size < 0) break;
    }
    reference_assign(next, value_int(stop - text->bytes));
    return value_string(string_between(start, stop));
}
