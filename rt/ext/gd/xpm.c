// rt/ext/gd/xpm.c: reads XPM 3, for which libgd would need X11.
//
// The file is a C array of strings: "WIDTH HEIGHT COLORS CODE_SIZE", then "CODE c COLOR" for each color, then the rows.
#include <gd_color_map.h>
#include <stdlib.h>

#include "rt/ext/gd/image.h"

typedef struct Scanner {
    const char *rest;
    const char *line;  // the latest string, without its quotes
    size_t length;
} Scanner;

static bool next_line(Scanner *scanner) {
    const char *start = strpbrk(scanner->rest, "\"/");
    while (start && *start == '/') {
        const char *after = start[1] == '*' ? strstr(start + 2, "*/") : start;
        start = after ? strpbrk(after + (after == start ? 1 : 2), "\"/") : NULL;
    }
    const char *end = start ? strchr(start + 1, '"') : NULL;
    if (end) *scanner = (Scanner){end + 1, start + 1, (size_t)(end - start - 1)};
    return end;
}

// From "#RGB", with one to four digits for each part.
static int hexadecimal_color(gdImagePtr canvas, const char *digits) {
    size_t count = strlen(digits) / 3;
    if (!count || count > 4 || strspn(digits, "0123456789abcdefABCDEF") != 3 * count) return -1;
    uint64_t all = strtoull(digits, NULL, 16), most = (UINT64_C(1) << (4 * count)) - 1;
    int parts[3];
    for (int i = 2; i >= 0; i--, all >>= 4 * count) parts[i] = (int)((all & most) * gdRedMax / most);
    return gdImageColorResolve(canvas, parts[0], parts[1], parts[2]);
}

// The color that follows the key "c", or -1.
static int allocate_color(gdImagePtr canvas, const char *keys, size_t length) {
    char words[256], *state = NULL;
    snprintf(words, sizeof words, "%.*s", (int)length, keys);
    const char *word = strtok_r(words, " \t", &state);
    while (word && strcmp(word, "c") != 0) word = strtok_r(NULL, " \t", &state);
    const char *name = word ? strtok_r(NULL, " \t", &state) : NULL;
    if (!name) return -1;
    if (name[0] == '#') return hexadecimal_color(canvas, name + 1);
    if (strcmp(name, "None") == 0) {
        gdImageColorTransparent(canvas, gdImageColorAllocate(canvas, 0, 0, 0));
        return canvas->transparent;
    }
    int red, green, blue;
    if (!gdColorMapLookup(GD_COLOR_MAP_X11, name, &red, &green, &blue)) return -1;
    return gdImageColorResolve(canvas, red, green, blue);
}

static bool read_palette(Scanner *scanner, gdImagePtr canvas, long count, size_t code_size, Array *palette) {
    for (long i = 0; i < count; i++) {
        if (!next_line(scanner) || scanner->length < code_size) return false;
        int color = allocate_color(canvas, scanner->line + code_size, scanner->length - code_size);
        if (color < 0) return false;
        String *code = string_new(scanner->line, code_size);
        array_set(palette, key_name(code), value_int(color));
        string_release(code);
    }
    return true;
}

static bool read_rows(Scanner *scanner, gdImagePtr canvas, size_t code_size, const Array *palette) {
    for (int y = 0; y < canvas->sy; y++) {
        if (!next_line(scanner) || scanner->length / code_size < (size_t)canvas->sx) return false;
        for (int x = 0; x < canvas->sx; x++) {
            const Value *color = array_find_bytes(palette, scanner->line + (size_t)x * code_size, code_size);
            if (!color) return false;
            gdImageSetPixel(canvas, x, y, (int)color->integer);
        }
    }
    return true;
}

gdImagePtr xpm_decode(const String *text) {
    enum { WIDTH, HEIGHT, COLORS, CODE_SIZE, FIELD_COUNT };
    Scanner scanner = {.rest = text->bytes};
    if (!strstr(text->bytes, "XPM") || !next_line(&scanner)) return NULL;
    long fields[FIELD_COUNT];
    char *cursor = (char *)scanner.line;
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = strtol(cursor, &cursor, 10);
        if (fields[i] <= 0 || fields[i] > (long)text->length) return NULL;
    }
    gdImagePtr canvas = gdImageCreate((int)fields[WIDTH], (int)fields[HEIGHT]);
    if (!canvas) return NULL;
    Array *palette = array_new_hashed(0);
    bool is_valid = read_palette(&scanner, canvas, fields[COLORS], (size_t)fields[CODE_SIZE], palette) &&
                    read_rows(&scanner, canvas, (size_t)fields[CODE_SIZE], palette);
    array_release(palette);
    if (!is_valid) gdImageDestroy(canvas);
    return is_valid ? canvas : NULL;
}
