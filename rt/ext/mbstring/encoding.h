// rt/ext/mbstring/encoding.h: character encodings, between bytes and code points. iconv and libxml use them too.
//
// Malformed bytes are read as BAD_CHARACTER. What cannot be written, BAD_CHARACTER included, goes to the writer's
// `reject`, so that the policy for errors lives with the caller.
#pragma once

#include "rt/core/memory/lifetime.h"
#include "rt/ext/standard/charmap.h"
#include "rt/ext/standard/text.h"

typedef struct Encoding Encoding;

// What a stateful encoding remembers. It is zero at the start of a text.
typedef struct Shift {
    uint8_t mode, bit_count;
    bool has_begun;
    uint32_t bits, held;
} Shift;

typedef struct Reader {
    const Encoding *encoding;
    const char *cursor, *end;
    const char *unfinished;  // the start of a character that the end cut short, which was read as BAD_CHARACTER
    Shift shift;
    bool is_partial;  // more text may follow the end
    bool is_strict;   // also refuse what is tolerated in conversions, such as ending in a shifted state
} Reader;

typedef struct Writer {
    const Encoding *encoding;
    void (*reject)(struct Writer *writer, uint32_t point);
    Buffer text;
    Shift shift;
    size_t rejected;  // how many times
} Writer;

enum { READ_STEP = 4, READ_BATCH = 256 };

typedef struct Codec {
    // Reads until the end, or until fewer than READ_STEP places are left, and returns how many it filled.
    size_t (*read)(Reader *reader, uint32_t *points, size_t room);
    void (*write)(Writer *writer, const uint32_t *points, size_t count);
    void (*finish)(Writer *writer);           // optional: returns to the initial state
    size_t (*length_of)(unsigned char lead);  // if a character's first byte tells its length
    uint8_t width;                            // if every character has the same length
    bool extends_ascii;                       // ASCII text means itself
    bool is_unicode;
    const char *deprecation;  // of those that are not character encodings at all
} Codec;

// A charmap as direct tables, which are made on first use and kept. Zero stands for a missing entry.
typedef struct CodeTable {
    const Charmap *charmap;
    const struct Amendment *amendments;
    struct CodeTable *long_codes;  // GB18030's table of four-byte characters
    uint32_t *points;
    uint16_t *codes;
} CodeTable;

struct Encoding {
    const char *name, *mime_name;
    const char *aliases;  // separated by spaces
    const Codec *codec;
    CodeTable *table;
};

typedef enum EncodingId {
#define ENCODING(id, ...) ENCODING_##id,
#include "rt/ext/mbstring/encoding.def"
#undef ENCODING
    ENCODING_COUNT,
} EncodingId;

extern const Encoding mb_encodings[ENCODING_COUNT];
#define ENCODING_OF(id) (&mb_encodings[ENCODING_##id])

// By any of the names that mbstring knows, in any case. NULL if there is none.
const Encoding *encoding_named(const char *name, size_t length);

INLINE Reader reader_of(const Encoding *encoding, const char *bytes, size_t length) {
    return (Reader){.encoding = encoding, .cursor = bytes, .end = bytes + length};
}
INLINE size_t reader_read(Reader *reader, uint32_t *points, size_t room) {
    return reader->encoding->codec->read(reader, points, room);
}
INLINE bool reader_is_done(const Reader *reader) { return reader->cursor == reader->end; }

INLINE void writer_write(Writer *writer, const uint32_t *points, size_t count) {
    writer->encoding->codec->write(writer, points, count);
}
INLINE void writer_put(Writer *writer, uint32_t point) { writer_write(writer, &point, 1); }
void writer_put_ascii(Writer *writer, const char *text);
// False, with nothing rejected, if the encoding lacks the character.
bool writer_try(Writer *writer, uint32_t point);
void writer_copy(Writer *writer, Reader *reader);
INLINE void writer_unshift(Writer *writer) {
    if (writer->encoding->codec->finish) writer->encoding->codec->finish(writer);
}
String *writer_finish(Writer *writer);

// A whole text as code points. Release it with points_release.
typedef struct Points {
    uint32_t *items;
    size_t count;
} Points;

Points points_read(const Encoding *encoding, const String *text);
void points_release(Points points);

bool mb_text_is_valid(String *text, const Encoding *encoding);
size_t mb_text_length(String *text, const Encoding *encoding);
INLINE bool string_is_ascii(const String *text) {
    return ascii_skip(text->bytes, string_end(text)) == string_end(text);
}

// Passes `count` characters of UTF-8, or as many as there are.
const char *utf8_skip(const char *start, const char *end, size_t count);
