#include "rt/ext/iconv/converter.h"

#include <stdlib.h>

#include "rt/ext/mbstring/codec.h"
#include "rt/ext/standard/current_locale.h"

#define ALIAS(aliases, id)
#define CHARSET(name, aliases, codec, table) extern CodeTable table_##table;
#include "rt/ext/iconv/charset.def"
#undef ALIAS
#undef CHARSET

static const struct {
    const char *names;
    const Encoding *encoding;
} charsets[] = {
#define ALIAS(aliases, id) {aliases, ENCODING_OF(id)},
#define CHARSET(name, aliases, codec, table) \
    {name " " aliases, &(const Encoding){name, NULL, aliases, &codec_##codec, &table_##table}},
#include "rt/ext/iconv/charset.def"
#undef ALIAS
#undef CHARSET
};

const Encoding *charset_named(const char *name) {
    size_t length = strcspn(name, "/");
    if (!length || !bytes_compare_caseless(name, length, "UTF-8", strlen("UTF-8"))) return ENCODING_OF(UTF_8);
    for (size_t i = 0; i < LENGTH_OF(charsets); i++)
        if (words_include_caseless(charsets[i].names, name, length)) return charsets[i].encoding;
    const Encoding *encoding = encoding_named(name, length);
    return encoding && encoding > ENCODING_OF(8BIT) ? encoding : NULL;  // up to there they are transfer encodings
}

static int order_points(const void *point, const void *rule) {
    return (int)*(const uint32_t *)point - (int)((const Transliteration *)rule)->point;
}

static bool spell_in_ascii(Writer *writer, uint32_t point) {
    const Transliteration *rule = bsearch(&point, transliterations, transliteration_count, sizeof *rule, order_points);
    for (const char *at = rule ? transliteration_spellings + rule->offset : ""; *at; at++)
        writer_try(writer, (uint32_t)*at);
    return rule;
}

static const uint32_t *locale_words(nl_item item) { return (const uint32_t *)locale_information(item); }

// What an installed locale would write for a character: texts that each end with a zero, up to an empty one. Or NULL.
static const uint32_t *choices_of_locale(uint32_t point) {
    if (!locale_handle_if_installed(LC_CTYPE)) return NULL;
    union {
        const char *text;
        uint32_t count;
    } size = {locale_information(_NL_CTYPE_TRANSLIT_TAB_SIZE)};
    const uint32_t *starts = locale_words(_NL_CTYPE_TRANSLIT_FROM_IDX),
                   *sources = locale_words(_NL_CTYPE_TRANSLIT_FROM_TBL);
    for (uint32_t low = 0, high = size.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const uint32_t *source = sources + starts[middle];
        if (source[0] == point && !source[1])
            return locale_words(_NL_CTYPE_TRANSLIT_TO_TBL) + locale_words(_NL_CTYPE_TRANSLIT_TO_IDX)[middle];
        if (source[0] < point)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

// Writes the first choice that the encoding has the characters for.
static bool spell_as_locale_does(Writer *writer, uint32_t point) {
    size_t length = writer->text.length;
    Shift shift = writer->shift;
    for (const uint32_t *at = choices_of_locale(point); at && *at; at++) {
        bool is_written = true;
        for (; *at; at++) is_written &= writer_try(writer, *at);
        if (is_written) return true;
        writer->text.length = length;
        writer->shift = shift;
    }
    return false;
}

static void reject(Writer *writer, uint32_t point) {
    Converter *converter = (Converter *)writer;
    if (converter->transliterates && point <= LAST_CODE_POINT &&
        (spell_as_locale_does(writer, point) || spell_in_ascii(writer, point)))
        return;
    if (!converter->ignores && !writer->rejected++) converter->good_length = writer->text.length;
}

bool converter_open(Converter *converter, const char *from, const char *to) {
    const char *suffixes = strchrnul(to, '/');
    const Encoding *target = charset_named(to);
    *converter = (Converter){
        .writer = {.encoding = target, .reject = reject},
        .from = charset_named(from),
        .ignores = *suffixes && strcasestr(suffixes, "IGNORE"),
        .transliterates = *suffixes && strcasestr(suffixes, "TRANSLIT"),
        .needs_mark = target == ENCODING_OF(UTF_16) || target == ENCODING_OF(UTF_32),
    };
    return converter->from && target;
}

Conversion converter_write(Converter *converter, const uint32_t *points, size_t count) {
    Writer *writer = &converter->writer;
    if (count && converter->needs_mark) {
        converter->needs_mark = false;
        writer_put(writer, 0xFEFF);
    }
    writer_write(writer, points, count);
    if (!writer->rejected) return CONVERTED;
    writer->rejected = 0;
    writer->text.length = converter->good_length;
    return ILLEGAL_CHARACTER;
}

Conversion converter_step(Converter *converter, const char **cursor, const char *end, size_t room) {
    Reader reader = {
        .encoding = converter->from, .cursor = *cursor, .end = end, .shift = converter->shift, .is_partial = true};
    uint32_t points[READ_BATCH];
    size_t count = reader_read(&reader, points, room);
    if (reader.unfinished) count--;
    for (size_t i = 0; converter->from->codec->width > 1 && i < count; i++)
        if (is_surrogate(points[i])) points[i] = BAD_CHARACTER;
    if (converter_write(converter, points, count) != CONVERTED) return ILLEGAL_CHARACTER;
    converter->shift = reader.shift;
    *cursor = reader.unfinished ? reader.unfinished : reader.cursor;
    return reader.unfinished ? INCOMPLETE_CHARACTER : CONVERTED;
}

Conversion converter_run(Converter *converter, const char **cursor, const char *end) {
    bool shares_ascii = converter->from->codec->extends_ascii && converter->writer.encoding->codec->extends_ascii;
    Conversion outcome = CONVERTED;
    while (outcome == CONVERTED && *cursor < end) {
        const char *start = *cursor;
        if (shares_ascii) buffer_add_between(&converter->writer.text, start, *cursor = ascii_skip(start, end));
        outcome = converter_step(converter, cursor, end, READ_BATCH);
    }
    return outcome;
}
