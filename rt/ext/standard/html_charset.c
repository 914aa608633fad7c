#include "rt/ext/standard/html_charset.h"

#include "rt/core/errors/errors.h"
#include "rt/core/request/ini.h"
#include "rt/ext/standard/text.h"

static const HtmlCharset charsets[] = {
    {FORM_UTF8, NULL, "UTF-8"},
    {FORM_SINGLE_BYTE, &charmap_iso_8859_1, "ISO-8859-1 ISO8859-1"},
    {FORM_SINGLE_BYTE, &charmap_iso_8859_5, "ISO-8859-5 ISO8859-5"},
    {FORM_SINGLE_BYTE, &charmap_iso_8859_15, "ISO-8859-15 ISO8859-15"},
    {FORM_SINGLE_BYTE, &charmap_cp1251, "cp1251 Windows-1251 win-1251"},
    {FORM_SINGLE_BYTE, &charmap_cp1252, "cp1252 Windows-1252 1252"},
    {FORM_SINGLE_BYTE, &charmap_cp866, "cp866 866 ibm866"},
    {FORM_SINGLE_BYTE, &charmap_koi8_r, "KOI8-R koi8-ru koi8r"},
    {FORM_SINGLE_BYTE, &charmap_mac_roman, "MacRoman"},
    {FORM_BIG5, NULL, "BIG5 950"},
    {FORM_BIG5_HKSCS, NULL, "BIG5-HKSCS"},
    {FORM_GB2312, NULL, "GB2312 936"},
    {FORM_SHIFT_JIS, NULL, "Shift_JIS SJIS 932 SJIS-win CP932"},
    {FORM_EUC_JP, NULL, "EUC-JP EUCJP eucJP-win"},
};

const HtmlCharset *html_charset(const String *name) {
    if (!name || !name->bytes[0])
        name = ini_string(*ini_text(INI_INTERNAL_ENCODING) ? INI_INTERNAL_ENCODING : INI_DEFAULT_CHARSET);
    if (!name || !name->bytes[0] || string_is(name, "UTF-8")) return charsets;
    for (size_t i = 0; i < LENGTH_OF(charsets); i++)
        if (words_include_caseless(charsets[i].names, name->bytes, strlen(name->bytes))) return &charsets[i];
    builtin_warning("Charset \"%s\" is not supported, assuming UTF-8", name->bytes);
    return charsets;
}

static bool is_within(unsigned byte, unsigned low, unsigned high) { return byte >= low && byte <= high; }
static bool is_euc_byte(unsigned byte) { return is_within(byte, 0xA1, 0xFE); }
static bool is_never_euc(unsigned byte) { return byte == 0xA0 || byte == 0xFF; }
static bool is_never_gb2312(unsigned byte) { return is_never_euc(byte) || byte == 0x8E || byte == 0x8F; }

// These give the length of the character at `bytes`, negated if it is malformed. The text ends in NUL.

static int measure_big5(const unsigned char *bytes, bool is_strict) {
    if (!is_within(bytes[0], 0x81, 0xFE)) return is_strict ? -1 : 1;
    return is_within(bytes[1], 0x40, 0x7E) || is_euc_byte(bytes[1]) ? 2 : -1;
}

static int measure_gb2312(const unsigned char *bytes) {
    if (!is_euc_byte(bytes[0])) return is_never_gb2312(bytes[0]) ? -1 : 1;
    return is_euc_byte(bytes[1]) ? 2 : is_never_gb2312(bytes[1]) ? -2 : -1;
}

static int measure_shift_jis(const unsigned char *bytes) {
    if (is_within(bytes[0], 0xA1, 0xDF)) return 1;
    bool is_lead = is_within(bytes[0], 0x81, 0x9F) || is_within(bytes[0], 0xE0, 0xFC);
    return is_lead && is_within(bytes[1], 0x40, 0xFC) && bytes[1] != 0x7F ? 2 : -1;
}

static int measure_euc_jp(const unsigned char *bytes) {
    if (is_euc_byte(bytes[0]) || bytes[0] == 0x8E)
        return is_euc_byte(bytes[1]) && (bytes[0] != 0x8E || bytes[1] < 0xE0) ? 2 : is_never_euc(bytes[1]) ? -2 : -1;
    if (bytes[0] != 0x8F) return is_never_euc(bytes[0]) ? -1 : 1;
    if (is_euc_byte(bytes[1]) && is_euc_byte(bytes[2])) return 3;
    return !is_never_euc(bytes[1]) ? -1 : is_never_euc(bytes[2]) ? -3 : -2;
}

uint32_t html_charset_read(const HtmlCharset *charset, const char **cursor, const char *end) {
    const unsigned char *bytes = (const unsigned char *)*cursor;
    if (charset->form == FORM_UTF8 || bytes[0] < 0x80) return utf8_read_to_next_lead(cursor, end);
    if (charset->form == FORM_SINGLE_BYTE) {
        uint32_t point = charmap_decode(charset->charmap, (unsigned char)*(*cursor)++);
        return point == BAD_CHARACTER ? UNASSIGNED_BYTE : point;
    }
    int length = charset->form == FORM_GB2312      ? measure_gb2312(bytes)
                 : charset->form == FORM_SHIFT_JIS ? measure_shift_jis(bytes)
                 : charset->form == FORM_EUC_JP    ? measure_euc_jp(bytes)
                                                   : measure_big5(bytes, charset->form == FORM_BIG5_HKSCS);
    *cursor += length < 0 ? -length : length;
    return length < 0 ? BAD_CHARACTER : UNKNOWN_CHARACTER;
}

bool html_charset_write(const HtmlCharset *charset, Buffer *text, uint32_t point) {
    if (charset->form == FORM_UTF8) {
        buffer_add_utf8(text, point);
        return true;
    }
    uint32_t code = point;
    if (charset->form == FORM_SINGLE_BYTE)
        code = charmap_encode(charset->charmap, point);
    else if (!is_within(point, ' ', '}') || (charset->form >= FORM_SHIFT_JIS && point == '\\'))
        code = BAD_CHARACTER;
    if (code != BAD_CHARACTER) buffer_add_byte(text, (char)code);
    return code != BAD_CHARACTER;
}
