// rt/ext/mbstring/kana.c: between the half-width and full-width forms of Japanese text.
#include <uchar.h>

#include "rt/ext/mbstring/codec.h"
#include "rt/ext/mbstring/mbstring.h"

enum { WIDE_ASCII_OFFSET = 0xFEE0, KATAKANA_OFFSET = 0x60, IDEOGRAPHIC_SPACE = 0x3000 };

static bool put_narrow_kana(Writer *writer, uint32_t point) {
    point = point == u'ヮ' ? u'ワ' : point == u'ヰ' ? u'イ' : point == u'ヱ' ? u'エ' : point;
    for (uint32_t narrow = FIRST_NARROW; narrow <= HALF_VOICED_MARK; narrow++) {
        uint32_t mark = kana_widen_with_mark(narrow, VOICED_MARK) == point        ? VOICED_MARK
                        : kana_widen_with_mark(narrow, HALF_VOICED_MARK) == point ? HALF_VOICED_MARK
                                                                                  : 0;
        if (!mark && kana_widen(narrow) != point) continue;
        writer_write(writer, (uint32_t[]){narrow, mark}, mark ? 2 : 1);
        return true;
    }
    return false;
}

// Whether a flag asks to change the width of this ASCII character. `flags` are those for all, letters and digits.
static bool ascii_is_chosen(uint32_t point, const ByteSet *mode, const char *flags) {
    return is_between(point, '!', '}') && ((byte_set_has(mode, flags[0]) && !byte_is_one_of(point, "\"'\\")) ||
                                           (byte_set_has(mode, flags[1]) && byte_is_letter(point)) ||
                                           (byte_set_has(mode, flags[2]) && byte_is_digit(point)));
}

static uint32_t translated(uint32_t point, const char16_t *from, const char16_t *to) {
    for (size_t i = 0; from[i]; i++)
        if (from[i] == point) return to[i];
    return point;
}

static uint32_t convert_other(uint32_t point, const ByteSet *mode) {
    if (ascii_is_chosen(point, mode, "ARN")) return point + WIDE_ASCII_OFFSET;
    if (ascii_is_chosen(point - WIDE_ASCII_OFFSET, mode, "arn")) return point - WIDE_ASCII_OFFSET;
    if (point == ' ' && byte_set_has(mode, 'S')) return IDEOGRAPHIC_SPACE;
    if (point == IDEOGRAPHIC_SPACE && byte_set_has(mode, 's')) return ' ';
    if (point == u'−' && byte_set_has(mode, 'a')) return '-';
    if (byte_set_has(mode, 'C') && (is_between(point, u'ぁ', u'ん') || is_between(point, u'ゝ', u'ゞ')))
        return point + KATAKANA_OFFSET;
    if (byte_set_has(mode, 'c') && (is_between(point, u'ァ', u'ン') || is_between(point, u'ヽ', u'ヾ')))
        return point - KATAKANA_OFFSET;
    if (byte_set_has(mode, 'M')) return translated(point, u"\\¥~‾'\"", u"￥￥￣￣’”");
    return byte_set_has(mode, 'm') ? translated(point, u"￥＼￣‾‘’“”", u"\\\\~~''\"\"") : point;
}

// Returns how many points it used.
static size_t convert_kana(Writer *writer, uint32_t point, uint32_t next, const ByteSet *mode) {
    if (is_half_width_kana(point) && (byte_set_has(mode, 'K') || byte_set_has(mode, 'H'))) {
        uint32_t joined = byte_set_has(mode, 'V') ? kana_widen_with_mark(point, next) : 0;
        if (joined == u'ヴ' && byte_set_has(mode, 'H')) joined = 0;
        uint32_t wide = joined ? joined : kana_widen(point);
        writer_put(writer, byte_set_has(mode, 'H') && is_between(wide, u'ァ', u'ン') ? wide - KATAKANA_OFFSET : wide);
        return joined ? 2 : 1;
    }
    bool is_hiragana = is_between(point, u'ぁ', u'ん'), is_katakana = is_between(point, u'ァ', u'ヴ');
    bool narrows = is_between(point, u'、', u'ー') &&
                   ((!is_katakana && byte_set_has(mode, 'h')) || (!is_hiragana && byte_set_has(mode, 'k')));
    if (!narrows || !put_narrow_kana(writer, is_hiragana ? point + KATAKANA_OFFSET : point))
        writer_put(writer, convert_other(point, mode));
    return 1;
}

static bool check_mode(const String *letters, const ByteSet *mode) {
    for (size_t i = 0; i < letters->length && !has_thrown(); i++)
        if (!byte_is_one_of(letters->bytes[i], "ARNSKHMCarnskhmcV"))
            throw_argument_error(CLASS(ValueError), 2, "contains invalid flag: '%c'", letters->bytes[i]);
    for (const char *pair = "AaArAnRaRrNaNnSsMmCcHKhChckCkc"; *pair && !has_thrown(); pair += 2)
        if (byte_set_has(mode, pair[0]) && byte_set_has(mode, pair[1]))
            throw_argument_error(CLASS(ValueError), 2, "must not combine '%c' and '%c' flags", pair[0], pair[1]);
    return !has_thrown();
}

String *php_mb_convert_kana(String *text, String *letters, String *name) {
    ByteSet mode = byte_set_of(letters->bytes, letters->length);
    const Encoding *encoding = check_mode(letters, &mode) ? encoding_argument(name, 3) : NULL;
    if (!encoding) return NULL;
    Points points = points_read(encoding, text);
    Writer writer = substituting_writer(encoding);
    for (size_t i = 0; i < points.count;)
        i += convert_kana(&writer, points.items[i], i + 1 < points.count ? points.items[i + 1] : 0, &mode);
    points_release(points);
    return writer_finish(&writer);
}
