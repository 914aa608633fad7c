// rt/ext/standard/hebrew.c: hebrev(), which turns ISO 8859-8 text from logical into visual order.
#include <ctype.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static bool is_hebrew(unsigned char byte) { return byte >= 0xE0 && byte <= 0xFA; }
static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
static bool is_newline(char byte) { return byte == '\n' || byte == '\r'; }
static bool is_neutral(unsigned char byte) { return is_blank((char)byte) || (byte < 0x80 && ispunct(byte)); }

static char mirrored(char byte) {
    static const char pairs[] = "()[]<>\\/{}";
    const char *found = byte ? strchr(pairs, byte) : NULL;
    return found ? pairs[(found - pairs) ^ 1] : byte;
}

// All of the text backwards, except that runs of other scripts keep their direction.
static String *reverse_runs(const String *text) {
    String *reversed = string_allocate(text->length);
    char *target = reversed->bytes + text->length;
    const char *start = text->bytes, *end = string_end(text), *at = start + 1;
    for (bool is_right_to_left = is_hebrew(*start); start < end; is_right_to_left = !is_right_to_left, start = at) {
        if (is_right_to_left) {
            while (at < end && (is_hebrew(*at) || is_neutral(*at) || *at == '\n')) at++;
            while (start < at) *--target = mirrored(*start++);
        } else {
            while (at < end && !is_hebrew(*at) && *at != '\n') at++;
            while (at > start + 1 && is_neutral(at[-1]) && at[-1] != '/' && at[-1] != '-') at--;
            memcpy(target -= at - start, start, (size_t)(at - start));
        }
    }
    return reversed;
}

// Where the line that ends at `last` begins. A blank at which it is broken becomes a line feed.
static size_t start_of_line(char *text, size_t last, int64_t width) {
    size_t first = last;
    int64_t count = 0;
    for (; (!width || count < width) && first && (first == last || !is_newline(text[first])); count++) first--;
    for (; first && is_newline(text[first]) && is_newline(text[first - 1]); count++) first--;
    size_t space = first;
    if (width <= 0 || count < width) count = 0;
    for (; count && !is_blank(text[space]) && !is_newline(text[space]); count--) space++;
    if (count) first = space;
    if (is_blank(text[first])) text[first] = '\n';
    return first;
}

String *php_hebrev(String *string, int64_t max_chars_per_line) {
    String *reversed = reverse_runs(string);
    Buffer lines = {0};
    for (size_t end = reversed->length, first; end; end = first) {
        size_t body = first = start_of_line(reversed->bytes, end - 1, max_chars_per_line);
        while (body < end && is_newline(reversed->bytes[body])) body++;
        buffer_add(&lines, reversed->bytes + body, end - body);
        buffer_add(&lines, reversed->bytes + first, body - first);
    }
    string_release(reversed);
    return buffer_finish(&lines);
}
