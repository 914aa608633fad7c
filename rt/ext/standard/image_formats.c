#include "rt/ext/standard/image_formats.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/byte_order.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// The file is read as far as it is looked at. Beyond its end it seems to hold zeros.
typedef struct Source {
    Stream *stream;
    Buffer read;
    bool is_cut_short;
} Source;

static const char *bytes_at(Source *source, size_t offset, size_t size) {
    for (ssize_t count; source->read.length < offset + size; source->read.length += (size_t)count)
        if ((count = stream_read(source->stream, buffer_reserve(&source->read, DEFAULT_CHUNK_SIZE),
                                 DEFAULT_CHUNK_SIZE)) <= 0)
            return NULL;
    return buffer_bytes(&source->read) + offset;
}

#define HAS(source, offset, text) has_at(source, offset, text, sizeof(text) - 1)
static bool has_at(Source *source, size_t offset, const char *text, size_t size) {
    const char *bytes = bytes_at(source, offset, size);
    return bytes && memcmp(bytes, text, size) == 0;
}

static uint32_t number_at(Source *source, size_t offset, size_t size, bool is_big_endian) {
    const unsigned char *bytes = (const unsigned char *)bytes_at(source, offset, size);
    source->is_cut_short |= !bytes;
    return bytes ? (uint32_t)load_number(bytes, size, is_big_endian) : 0;
}

static uint32_t big(Source *source, size_t offset, size_t size) { return number_at(source, offset, size, true); }
static uint32_t little(Source *source, size_t offset, size_t size) { return number_at(source, offset, size, false); }

static bool measure(Picture *picture, uint32_t width, uint32_t height, uint32_t bits, uint32_t channels) {
    *picture = (Picture){picture->type, width, height, bits, channels, .segments = picture->segments};
    return true;
}

static bool read_gif(Source *source, Picture *picture) {
    return measure(picture, little(source, 6, 2), little(source, 8, 2), (little(source, 10, 1) & 7) + 1, 3);
}
static bool read_png(Source *source, Picture *picture) {
    return measure(picture, big(source, 16, 4), big(source, 20, 4), big(source, 24, 1), 0);
}
static bool read_psd(Source *source, Picture *picture) {
    return measure(picture, big(source, 18, 4), big(source, 14, 4), 0, 0);
}

static bool read_bmp(Source *source, Picture *picture) {
    enum { OLDEST_HEADER_SIZE = 12, LARGEST_HEADER_SIZE = 124 };
    uint32_t size = little(source, 14, 4);
    if (size == OLDEST_HEADER_SIZE)
        return measure(picture, little(source, 18, 2), little(source, 20, 2), little(source, 24, 2), 0);
    return size > OLDEST_HEADER_SIZE && size <= LARGEST_HEADER_SIZE &&
           measure(picture, little(source, 18, 4), (uint32_t)int_magnitude((int32_t)little(source, 22, 4)),
                   little(source, 28, 2), 0);
}

static void keep_segment(Source *source, Picture *picture, uint32_t number, size_t offset, size_t size) {
    String *name = string_format("APP%u", number);
    const char *bytes = bytes_at(source, offset, size);
    if (bytes && !array_find_name(picture->segments, name))
        array_set(picture->segments, key_name(name), value_from_bytes(bytes, size));
    string_release(name);
}

static bool read_jpeg(Source *source, Picture *picture) {
    enum {
        FRAME = 0xC0,
        HUFFMAN = 0xC4,
        EXTENSION = 0xC8,
        ARITHMETIC = 0xCC,
        END = 0xD9,
        SCAN = 0xDA,
        APPLICATION = 0xE0,
        PADDING = 0xFF
    };
    bool is_measured = false;
    for (size_t at = 2, size; bytes_at(source, at, 4); at += 2 + size) {
        while (bytes_at(source, at, 5) && (big(source, at, 1) != PADDING || big(source, at + 1, 1) == PADDING)) at++;
        uint32_t marker = big(source, at + 1, 1);
        if (marker == END || marker == SCAN || (size = big(source, at + 2, 2)) < 2) break;
        if ((marker & 0xF0) == APPLICATION) keep_segment(source, picture, marker - APPLICATION, at + 4, size - 2);
        if ((marker & 0xF0) == FRAME && marker != HUFFMAN && marker != EXTENSION && marker != ARITHMETIC &&
            !is_measured)
            is_measured = measure(picture, big(source, at + 7, 2), big(source, at + 5, 2), big(source, at + 4, 1),
                                  big(source, at + 9, 1));
    }
    return is_measured;
}

static bool read_tiff(Source *source, Picture *picture) {
    enum { ENTRY_SIZE = 12, WIDTH = 0x100, HEIGHT = 0x101, BYTE = 1, SHORT = 3 };
    bool is_big = picture->type == CONSTANT_IMAGETYPE_TIFF_MM;
    size_t directory = number_at(source, 4, 4, is_big), count = number_at(source, directory, 2, is_big);
    for (size_t at = directory + 2; count && !source->is_cut_short; count--, at += ENTRY_SIZE) {
        uint32_t tag = number_at(source, at, 2, is_big), type = number_at(source, at + 2, 2, is_big);
        if (tag == WIDTH || tag == HEIGHT)
            *(tag == WIDTH ? &picture->width : &picture->height) = number_at(source, at + 8,
                                                                             type == BYTE    ? 1
                                                                             : type == SHORT ? 2
                                                                                             : 4,
                                                                             is_big);
    }
    return picture->width && picture->height;
}

static bool read_icon(Source *source, Picture *picture) {
    enum { ENTRY_SIZE = 16, LARGEST_SIDE = 256 };
    size_t count = little(source, 4, 2);
    for (size_t at = 6; count && bytes_at(source, at, ENTRY_SIZE); count--, at += ENTRY_SIZE) {
        uint32_t width = little(source, at, 1), height = little(source, at + 1, 1), bits = little(source, at + 6, 2);
        if (bits >= picture->bits)
            measure(picture, width ? width : LARGEST_SIDE, height ? height : LARGEST_SIDE, bits, 0);
    }
    return picture->width != 0;
}

static bool read_webp(Source *source, Picture *picture) {
    enum { SIDE_BITS = 14, SIDE_MASK = (1 << SIDE_BITS) - 1 };
    if (HAS(source, 8, "WEBPVP8 "))
        return measure(picture, little(source, 26, 2) & SIDE_MASK, little(source, 28, 2) & SIDE_MASK, 8, 0);
    if (HAS(source, 8, "WEBPVP8X")) return measure(picture, little(source, 24, 3) + 1, little(source, 27, 3) + 1, 8, 0);
    uint32_t sides = little(source, 21, 4);
    return HAS(source, 8, "WEBPVP8L") &&
           measure(picture, (sides & SIDE_MASK) + 1, (sides >> SIDE_BITS & SIDE_MASK) + 1, 8, 0);
}

static bool read_iff(Source *source, Picture *picture) {
    size_t at = 12;
    while (!HAS(source, at, "BMHD") && !source->is_cut_short)
        at += 8 + (((size_t)big(source, at + 4, 4) + 1) & ~(size_t)1);
    return (HAS(source, 8, "ILBM") || HAS(source, 8, "PBM ")) &&
           measure(picture, big(source, at + 8, 2), big(source, at + 10, 2), big(source, at + 16, 1), 0);
}

static uint32_t bits_at(Source *source, size_t offset, size_t first, size_t count) {
    uint32_t number = 0;
    for (size_t bit = first; bit < first + count; bit++)
        number = number << 1 | (big(source, offset + bit / 8, 1) >> (7 - bit % 8) & 1);
    return number;
}

static bool read_flash(Source *source, Picture *picture) {
    enum { TWIPS_PER_PIXEL = 20 };
    uint32_t size = bits_at(source, 8, 0, 5), edges[4];
    for (size_t i = 0; i < LENGTH_OF(edges); i++) edges[i] = bits_at(source, 8, 5 + i * size, size);
    return measure(picture, (edges[1] - edges[0]) / TWIPS_PER_PIXEL, (edges[3] - edges[2]) / TWIPS_PER_PIXEL, 0, 0);
}

// All but the first bytes of the file are deflated. PHP wants this much of what they hold.
static bool read_compressed_flash(Source *source, Picture *picture) {
    enum { PLAIN_SIZE = 8, WANTED_SIZE = 64 };
    char start[PLAIN_SIZE + WANTED_SIZE] = {0};
    if (!bytes_at(source, 0, PLAIN_SIZE)) return false;
    uLongf size = WANTED_SIZE;
    uncompress((Bytef *)start + PLAIN_SIZE, &size, (Bytef *)buffer_bytes(&source->read) + PLAIN_SIZE,
               source->read.length - PLAIN_SIZE);
    source->read.length = 0;
    buffer_add(&source->read, start, sizeof start);
    return size == WANTED_SIZE && read_flash(source, picture);
}

static bool read_codestream_at(Source *source, size_t start, Picture *picture) {
    measure(picture, big(source, start + 8, 4), big(source, start + 12, 4), 0, big(source, start + 40, 2));
    for (size_t i = 0; i < picture->channels; i++)
        if (big(source, start + 42 + 3 * i, 1) >= picture->bits) picture->bits = big(source, start + 42 + 3 * i, 1) + 1;
    return HAS(source, start + 2, "\xFF\x51");
}

static bool read_codestream(Source *source, Picture *picture) { return read_codestream_at(source, 0, picture); }

// The contents of the first ISO box of a type, from the box at `at` on; zero if there is none.
static size_t find_box(Source *source, size_t at, const char *type) {
    for (uint32_t size; !has_at(source, at + 4, type, 4); at += size)
        if (!bytes_at(source, at, 8) || (size = big(source, at, 4)) < 8) return 0;
    return at + 8;
}

static bool read_jp2(Source *source, Picture *picture) {
    return read_codestream_at(source, find_box(source, 0, "jp2c"), picture);
}

static bool read_heif(Source *source, Picture *picture) {
    size_t properties = find_box(source, find_box(source, find_box(source, 0, "meta") + 4, "iprp"), "ipco");
    size_t extent = properties ? find_box(source, properties, "ispe") : 0,
           depth = extent ? find_box(source, properties, "pixi") : 0;
    return extent && measure(picture, big(source, extent + 4, 4), big(source, extent + 8, 4),
                             depth ? big(source, depth + 5, 1) : 0, depth ? big(source, depth + 4, 1) : 0);
}

static uint32_t read_varying(Source *source, size_t *at) {
    uint32_t number = 0, byte;
    do number = number << 7 | ((byte = big(source, (*at)++, 1)) & 0x7F);
    while (byte & 0x80);
    return number;
}

static bool read_wbmp(Source *source, Picture *picture) {
    enum { LARGEST_SIDE = 2048 };
    size_t at = 1;
    read_varying(source, &at);
    uint32_t width = read_varying(source, &at), height = read_varying(source, &at);
    return width - 1 < LARGEST_SIDE && height - 1 < LARGEST_SIDE && measure(picture, width, height, 0, 0);
}

static uint32_t defined_number(const char *text, const char *suffix) {
    const char *name = strstr(text, suffix);
    return name ? (uint32_t)strtoul(name + strlen(suffix), NULL, 10) : 0;
}

// As much of a text file as is searched for a picture's size.
static const char *start_as_text(Source *source) {
    enum { SEARCHED_SIZE = 1 << 20 };
    bytes_at(source, 0, SEARCHED_SIZE);
    *buffer_reserve(&source->read, 1) = '\0';
    return buffer_bytes(&source->read);
}

static bool read_xbm(Source *source, Picture *picture) {
    const char *start = strstr(start_as_text(source), "#define ");
    if (start) measure(picture, defined_number(start, "width "), defined_number(start, "height "), 0, 0);
    return picture->width && picture->height;
}

static bool read_svg(Source *source, Picture *picture) { return picture_read_svg(start_as_text(source), picture); }

#define FORMAT(type, offset, signature, read) \
    {CONSTANT_IMAGETYPE_##type, offset, signature, sizeof(signature) - 1, read}

static const struct {
    int type;
    size_t offset;
    const char *signature;
    size_t size;
    bool (*read)(Source *source, Picture *picture);
} formats[] = {
    FORMAT(GIF, 0, "GIF", read_gif),
    FORMAT(JPEG, 0, "\xFF\xD8\xFF", read_jpeg),
    FORMAT(PNG, 0, "\x89PNG\r\n\x1A\n", read_png),
    FORMAT(SWF, 0, "FWS", read_flash),
    FORMAT(SWC, 0, "CWS", read_compressed_flash),
    FORMAT(PSD, 0, "8BP", read_psd),
    FORMAT(BMP, 0, "BM", read_bmp),
    FORMAT(JPC, 0, "\xFF\x4F\xFF", read_codestream),
    FORMAT(WEBP, 0, "RIFF", read_webp),
    FORMAT(TIFF_II, 0, "II*\0", read_tiff),
    FORMAT(TIFF_MM, 0, "MM\0*", read_tiff),
    FORMAT(IFF, 0, "FORM", read_iff),
    FORMAT(ICO, 0, "\0\0\1\0", read_icon),
    FORMAT(JP2, 4, "jP  \r\n\x87\n", read_jp2),
    FORMAT(AVIF, 4, "ftypavi", read_heif),
    FORMAT(HEIF, 4, "ftyphei", read_heif),
    FORMAT(HEIF, 4, "ftypmif1", read_heif),
    FORMAT(WBMP, 0, "\0", read_wbmp),
    FORMAT(SVG, 0, "<", read_svg),
    FORMAT(XBM, 0, "", read_xbm),
};

bool picture_read(Stream *stream, Picture *picture) {
    enum { LONGEST_SIGNATURE = 12 };
    Source source = {.stream = stream};
    size_t i = 0;
    while (!has_at(&source, formats[i].offset, formats[i].signature, formats[i].size)) i++;
    picture->type = formats[i].type;
    bool is_settled = picture->wants_only_type && formats[i].size > 1 && picture->type != CONSTANT_IMAGETYPE_WEBP;
    bool is_read = is_settled || (formats[i].read(&source, picture) && !source.is_cut_short);
    bool is_text = picture->type == CONSTANT_IMAGETYPE_SVG || picture->type == CONSTANT_IMAGETYPE_XBM;
    if (is_text && source.read.length < LONGEST_SIGNATURE) picture->type = CONSTANT_IMAGETYPE_UNKNOWN;
    buffer_discard(&source.read);
    return is_read;
}
