#include "rt/ext/iconv/converter.h"

#include <stdlib.h>

#include "rt/ext/mbstring/codec.h"

// The character sets and names that mbstring lacks, or means something else by.
#define SINGLE_BYTE(name, aliases, table) {name, NULL, aliases, &codec_single_byte, &table_##table}
static const Encoding own_charsets[] = {
    SINGLE_BYTE("CP1250", "WINDOWS-1250 MS-EE", cp1250),
    SINGLE_BYTE("CP1252", "WINDOWS-1252 MS-ANSI", cp1252),
    SINGLE_BYTE("CP1253", "WINDOWS-1253 MS-GREEK", cp1253),
    SINGLE_BYTE("CP1255", "WINDOWS-1255 MS-HEBR", cp1255),
    SINGLE_BYTE("CP1256", "WINDOWS-1256 MS-ARAB", cp1256),
    SINGLE_BYTE("CP1257", "WINDOWS-1257 WINBALTRIM", cp1257),
    SINGLE_BYTE("CP1258", "WINDOWS-1258", cp1258),
    SINGLE_BYTE("CP437", "IBM437 437", cp437),
    SINGLE_BYTE("CP852", "IBM852 852", cp852),
    SINGLE_BYTE("MACINTOSH", "MAC MACROMAN", mac_roman),
    SINGLE_BYTE("ISO-8859-11", "ISO8859-11 TIS-620 TIS620", iso_8859_11),
};

static const struct {
    const char *names;
    EncodingId id;
} own_names[] = {
    {"L1 CP819 IBM819 ISO-IR-100", ENCODING_ISO_8859_1},
    {"L2", ENCODING_ISO_8859_2},
    {"LATIN-9 LATIN9", ENCODING_ISO_8859_15},
    {"LATIN7", ENCODING_ISO_8859_13},
    {"KS_C_5601-1987", ENCODING_UHC},
    {"CHAR", ENCODING_UTF_8},
};

const Encoding *charset_named(const char *name) {
    size_t length = strcspn(name, "/");
    if (!length || !bytes_compare_caseless(name, length, "UTF-8", strlen("UTF-8"))) return ENCODING_OF(UTF_8);
    for (const Encoding *own = own_charsets; own < own_charsets + LENGTH_OF(own_charsets); own++)
        if (words_include_caseless(own->name, name, length) || words_include_caseless(own->aliases, name, length))
            return own;
    for (size_t i = 0; i < LENGTH_OF(own_names); i++)
        if (words_include_caseless(own_names[i].names, name, length)) return &encodings[own_names[i].id];
    char spelling[sizeof "ISO_8859-16"];
    if (length < sizeof spelling && !strncasecmp(name, "ISO_", strlen("ISO_"))) {
        name = memcpy(spelling, name, length);
        spelling[strlen("ISO")] = '-';
    }
    const Encoding *encoding = encoding_named(name, length);
    return encoding && encoding > ENCODING_OF(8BIT) ? encoding : NULL;  // up to there they are transfer encodings
}

static int order_points(const void *point, const void *rule) {
    return (int)*(const uint32_t *)point - (int)((const Transliteration *)rule)->point;
}

static void reject(Writer *writer, uint32_t point) {
    Converter *converter = (Converter *)writer;
    if (converter->transliterates && point <= LAST_CODE_POINT) {
        const Transliteration *rule =
            bsearch(&point, transliterations, transliteration_count, sizeof *rule, order_points);
        if (rule) {
            for (const char *at = transliteration_spellings + rule->offset; *at; at++)
                writer_try(writer, (uint32_t)*at);
            return;
        }
    }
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
