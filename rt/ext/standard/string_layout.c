// rt/ext/standard/string_layout.c: breaking text into lines, and counting its words and bytes.
#include <ctype.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// With a one-byte break and no cutting, spaces are replaced in place.
static String *wrap_in_place(const String *text, int64_t width, char line_break) {
    String *result = string_duplicate(text);
    int64_t line_start = 0, last_space = 0;
    for (int64_t at = 0; at < (int64_t)text->length; at++) {
        if (text->bytes[at] == line_break) {
            line_start = last_space = at + 1;
            continue;
        }
        bool is_space = text->bytes[at] == ' ';
        if (is_space) last_space = at;
        if (at - line_start >= width && (is_space || line_start != last_space)) {
            result->bytes[last_space] = line_break;
            line_start = last_space + 1;
        }
    }
    return result;
}

static void add_line(Buffer *result, const char *start, const char *end, const String *line_break) {
    buffer_add_between(result, start, end);
    buffer_add_string(result, line_break);
}

static String *wrap(const String *text, int64_t width, const String *line_break, bool cuts) {
    Buffer result = {0};
    const char *line = text->bytes, *space = line, *end = string_end(text);
    for (const char *at = line; at < end; at++) {
        bool is_full = at - line >= width;
        if (*at == line_break->bytes[0] && line_break->length < (size_t)(end - at) &&
            strncmp(at, line_break->bytes, line_break->length) == 0) {
            buffer_add_between(&result, line, at + line_break->length);
            line = space = at + line_break->length;
            at = line - 1;
        } else if (*at == ' ') {
            if (is_full) {
                add_line(&result, line, at, line_break);
                line = at + 1;
            }
            space = at;
        } else if (is_full && line < space) {
            add_line(&result, line, space, line_break);
            line = ++space;
        } else if (is_full && cuts) {
            add_line(&result, line, at, line_break);
            line = space = at;
        }
    }
    buffer_add_between(&result, line, end);
    return buffer_finish(&result);
}

String *php_wordwrap(String *string, int64_t width, String *line_break, bool cut_long_words) {
    if (!string->length) return string_empty();
    if (!line_break->length) {
        throw_argument_error(CLASS(ValueError), 3, "must not be empty");
        return NULL;
    }
    if (!width && cut_long_words) {
        throw_argument_error(CLASS(ValueError), 4, "cannot be true when argument #2 ($width) is 0");
        return NULL;
    }
    if (line_break->length == 1 && !cut_long_words) return wrap_in_place(string, width, line_break->bytes[0]);
    return wrap(string, width, line_break, cut_long_words);
}

String *php_chunk_split(String *string, int64_t length, String *separator) {
    if (length < 1) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than 0");
        return NULL;
    }
    size_t step = (size_t)length;
    if (step > string->length) return string_concat(string, separator);
    size_t chunks = (string->length + step - 1) / step;
    String *result = string_allocate(heap_checked_size(chunks, separator->length, string->length));
    char *target = result->bytes;
    for (size_t start = 0; start < string->length; start += step) {
        size_t rest = string->length - start;
        target = bytes_put(target, string->bytes + start, rest < step ? rest : step);
        target = bytes_put(target, separator->bytes, separator->length);
    }
    return result;
}

static bool is_newline(char byte) { return byte == '\n' || byte == '\r'; }

String *php_nl2br(String *string, bool use_xhtml) {
    Buffer result = {0};
    const char *copied = string->bytes, *end = string_end(string);
    for (const char *at = copied; at < end; at++) {
        if (!is_newline(*at)) continue;
        buffer_add_between(&result, copied, at);
        buffer_add_c(&result, use_xhtml ? "<br />" : "<br>");
        copied = at;
        if (is_newline(at[1]) && at[1] != at[0]) at++;
    }
    if (!result.storage) return string_retain(string);
    buffer_add_between(&result, copied, end);
    return buffer_finish(&result);
}

Value php_str_word_count(String *string, int64_t format, String *characters) {
    enum { AS_COUNT, AS_LIST, BY_POSITION };
    if (format < AS_COUNT || format > BY_POSITION) {
        throw_argument_error(CLASS(ValueError), 2, "must be a valid format value");
        return VALUE_NULL;
    }
    ByteSet extra = characters && string->length ? byte_set_with_ranges(characters) : (ByteSet){0};
    const char *at = string->bytes, *end = string_end(string);
    if (byte_is_one_of(*at, "'-") && !byte_set_has(&extra, *at)) at++;
    if (string->length && end[-1] == '-' && !byte_set_has(&extra, '-')) end--;
    byte_set_add(&extra, '\'');
    byte_set_add(&extra, '-');
    Array *words = format == AS_COUNT ? NULL : array_new(0);
    int64_t count = 0;
    for (; at < end; at++) {
        const char *start = at;
        while (at < end && (byte_is_letter(*at) || byte_set_has(&extra, *at) || locale_has_high_byte(*at, isalpha_l)))
            at++;
        if (at == start) continue;
        Key key = key_int(format == BY_POSITION ? start - string->bytes : count);
        if (words) array_set(words, key, value_string(string_between(start, at)));
        count++;
    }
    return words ? value_array(words) : value_int(count);
}

Value php_count_chars(String *string, int64_t mode) {
    enum { COUNT_ALL, COUNT_USED, COUNT_UNUSED, LIST_USED, LIST_UNUSED };
    if (mode < COUNT_ALL || mode > LIST_UNUSED) {
        throw_argument_error(CLASS(ValueError), 2, "must be between 0 and 4 (inclusive)");
        return VALUE_NULL;
    }
    int64_t counts[256] = {0};
    for (size_t i = 0; i < string->length; i++) counts[(unsigned char)string->bytes[i]]++;
    Array *table = mode < LIST_USED ? array_new(0) : NULL;
    Buffer list = {0};
    for (int byte = 0; byte < 256; byte++) {
        if (mode != COUNT_ALL && (counts[byte] != 0) != (mode == COUNT_USED || mode == LIST_USED)) continue;
        if (table)
            array_set(table, key_int(byte), value_int(counts[byte]));
        else
            buffer_add_byte(&list, (char)byte);
    }
    return table ? value_array(table) : value_string(buffer_finish(&list));
}
