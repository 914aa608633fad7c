// rt/ext/mbstring/codec_table.c: character sets of one and two bytes about which their table says everything.
//
// That includes what looks like ASCII, which EBCDIC and iconv's Shift JIS read otherwise, and a letter and its accent,
// which code pages 1255 and 1258 read as one character.
#include "rt/ext/mbstring/codec.h"

INLINE uint32_t take_longest(Reader *reader) {
    CodeTable *table = reader->encoding->table;
    uint32_t byte = take_byte(reader), single = point_of_code(table, byte);
    if (!bytes_left(reader))
        return single == BAD_CHARACTER && table_has_lead(table, byte) ? cut_short(reader, 1) : single;
    uint32_t pair = byte ? point_of_code(table, byte << 8 | peek_byte(reader)) : BAD_CHARACTER;
    if (pair == BAD_CHARACTER) return single;
    reader->cursor++;
    return pair;
}

DEFINE_READ(read_table, out = points_store(out, take_longest(reader)))
DEFINE_WRITE(write_table, put_from_table(writer, point))
DEFINE_PAIRING_WRITE(with_pairs, put_code)
const Codec codec_table = {read_table, write_table, .extends_ascii = false};
const Codec codec_ascii_table = {read_table, write_table, .extends_ascii = true};
const Codec codec_table_with_pairs = {read_table, write_with_pairs, .finish = finish_with_pairs};
