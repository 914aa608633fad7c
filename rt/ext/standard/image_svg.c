// rt/ext/standard/image_svg.c: the size of an SVG picture, from the attributes of its first tag.
//
// libxml2 is not used, since it would add over a megabyte to every program that can call a function by a computed name.
#include <stdlib.h>

#include "rt/ext/standard/image_formats.h"
#include "rt/ext/standard/text.h"

#define BLANKS " \t\r\n"

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

// Past the comments, instructions and declarations. Those inside a document type are skipped one by one.
static const char *find_first_tag(const char *at) {
    while (at && (starts_with(at, "<?") || starts_with(at, "<!"))) {
        const char *rest = starts_with(at, "<!--") ? strstr(at, "-->") : at + 1;
        at = rest ? strchr(rest, '<') : NULL;
    }
    return at;
}

// Where the quoted value of an attribute starts, or NULL.
static const char *find_attribute(const char *at, const char *wanted) {
    for (;;) {
        const char *name = at + strspn(at, BLANKS);
        size_t length = strcspn(name, BLANKS "=>");
        const char *quote = name + length + strspn(name + length, BLANKS "=");
        const char *end = byte_is_one_of(*quote, "\"'") ? strchr(quote + 1, *quote) : NULL;
        if (!end) return NULL;
        if (bytes_compare(name, length, wanted, strlen(wanted)) == 0) return quote;
        at = end + 1;
    }
}

// PHP takes only a whole number, with letters for its unit.
static bool read_length(const char *quote, uint32_t *length, String **unit) {
    if (!quote || !byte_is_digit(quote[1])) return false;
    char *letters;
    *length = (uint32_t)strtoull(quote + 1, &letters, 10);
    const char *end = letters;
    while (byte_is_letter(*end)) end++;
    if (*end != *quote) return false;
    if (end != letters && bytes_compare(letters, (size_t)(end - letters), "px", 2) != 0)
        *unit = string_between(letters, end);
    return true;
}

bool picture_read_svg(const char *text, Picture *picture) {
    const char *tag = find_first_tag(text);
    if (!tag) return false;
    const char *name = tag + 1, *end = name + strcspn(name, BLANKS "/>"),
               *colon = memchr(name, ':', (size_t)(end - name));
    if (colon) name = colon + 1;
    return words_include_caseless("svg", name, (size_t)(end - name)) &&
           read_length(find_attribute(end, "width"), &picture->width, &picture->width_unit) &&
           read_length(find_attribute(end, "height"), &picture->height, &picture->height_unit);
}
