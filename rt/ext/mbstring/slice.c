// rt/ext/mbstring/slice.c: measuring text, and cutting it between characters.
#include "rt/ext/mbstring/mbstring.h"
#include "rt/ext/mbstring/unicode.h"
#include "standard_stubs.h"

static size_t smaller(size_t left, size_t right) { return left < right ? left : right; }

int64_t php_mb_strlen(String *text, String *name) {
    const Encoding *encoding = encoding_argument(name, 2);
    return encoding ? (int64_t)mb_text_length(text, encoding) : 0;
}

String *mb_text_slice_characters(String *text, size_t start, size_t count, const Encoding *encoding) {
    if (!count || start >= text->length) return string_empty();
    size_t width = encoding->codec->width;
    if (width) {
        size_t first = smaller(start * width, text->length);
        return string_slice(text, first, smaller(smaller(count, text->length) * width, text->length - first));
    }
    if (encoding == ENCODING_OF(UTF_8) && string_is_utf8(text)) {
        const char *end = string_end(text), *first = utf8_skip(text->bytes, end, start);
        const char *last = count >= (size_t)(end - first) ? end : utf8_skip(first, end, count);
        String *slice = string_slice(text, (size_t)(first - text->bytes), (size_t)(last - first));
        slice->header.flags |= STRING_VALID_UTF8;
        return slice;
    }
    Reader reader = reader_of(encoding, text->bytes, text->length);
    Writer writer = substituting_writer(encoding);
    for (uint32_t points[READ_BATCH]; count && !reader_is_done(&reader);) {
        size_t read = reader_read(&reader, points, READ_BATCH), skipped = smaller(read, start);
        size_t taken = smaller(read - skipped, count);
        writer_write(&writer, points + skipped, taken);
        start -= skipped;
        count -= taken;
    }
    return writer_finish(&writer);
}

String *php_mb_substr(String *text, int64_t start, Value length, String *name) {
    bool has_length = length.tag == TAG_INT;
    if (start == INT64_MIN || (has_length && length.integer == INT64_MIN)) {
        throw_argument_error(CLASS(ValueError), start == INT64_MIN ? 2 : 3, "must be between %lld and %lld",
                             -(long long)INT64_MAX, (long long)INT64_MAX);
        return NULL;
    }
    const Encoding *encoding = encoding_argument(name, 4);
    if (!encoding) return NULL;
    if (start >= 0 && (!has_length || length.integer >= 0))
        return mb_text_slice_characters(text, (size_t)start, has_length ? (size_t)length.integer : SIZE_MAX, encoding);
    Stretch span = stretch_select(mb_text_length(text, encoding), start, length);
    return mb_text_slice_characters(text, span.start, span.length, encoding);
}

static size_t length_at(const Codec *codec, const char *at) {
    return codec->width ? codec->width : codec->length_of(*at);
}

Array *php_mb_str_split(String *text, int64_t length, String *name) {
    if (length <= 0 || length > INT32_MAX / 2)
        throw_argument_error(CLASS(ValueError), 2, length <= 0 ? "must be greater than 0" : "is too large");
    const Encoding *encoding = has_thrown() ? NULL : encoding_argument(name, 3);
    if (!encoding) return NULL;
    const Codec *codec = encoding->codec;
    Array *pieces = array_new(text->length / (size_t)length / 2);
    if (codec->width || codec->length_of) {
        for (size_t start = 0, end = 0; start < text->length; start = end) {
            for (int64_t i = 0; i < length && end < text->length; i++) end += length_at(codec, text->bytes + end);
            array_append(pieces, value_from_bytes(text->bytes + start, smaller(end, text->length) - start));
        }
        return pieces;
    }
    Points points = points_read(encoding, text);
    for (size_t at = 0; at < points.count; at += (size_t)length)
        array_append(pieces, value_string(points_to_string(points.items + at,
                                                           smaller((size_t)length, points.count - at), encoding)));
    points_release(points);
    return pieces;
}

// The last boundary between characters that is not after `limit`, walking from the one at `from`.
static size_t boundary_before(const String *text, size_t from, size_t limit, const Encoding *encoding) {
    if (encoding->codec->width) return limit - limit % encoding->codec->width;
    if (encoding == ENCODING_OF(UTF_8)) {
        while (limit > from && utf8_is_continuation(text->bytes[limit])) limit--;
        return limit;
    }
    while (from + encoding->codec->length_of(text->bytes[from]) <= limit)
        from += encoding->codec->length_of(text->bytes[from]);
    return from;
}

// Whether the text would still be within `limit` bytes with one more character, once it is finished.
static bool writer_put_within(Writer *writer, const uint32_t *points, size_t count, size_t limit) {
    Shift before = writer->shift;
    size_t old_length = writer->text.length;
    writer_write(writer, points, count);
    Shift after = writer->shift;
    size_t new_length = writer->text.length;
    writer_unshift(writer);
    bool fits = writer->text.length <= limit;
    writer->shift = fits ? after : before;
    writer->text.length = fits ? new_length : old_length;
    return fits;
}

static String *cut_by_reading(const String *text, Stretch span, const Encoding *encoding) {
    Reader reader = reader_of(encoding, text->bytes, text->length);
    Writer writer = substituting_writer(encoding);
    for (uint32_t points[READ_STEP]; !reader_is_done(&reader);) {
        size_t count = reader_read(&reader, points, READ_STEP);
        if (reader.cursor > text->bytes + span.start && !writer_put_within(&writer, points, count, span.length)) break;
    }
    return writer_finish(&writer);
}

// PHP keeps a pair of surrogates together at the end only.
static String *cut_utf16(String *text, Stretch span, const Encoding *encoding) {
    bool is_little =
        encoding == ENCODING_OF(UTF_16LE) || (encoding == ENCODING_OF(UTF_16) && !strncmp(text->bytes, "\xFF\xFE", 2));
    size_t length = smaller(span.length, text->length - span.start) & ~(size_t)1, start = span.start & ~(size_t)1;
    if (length && is_high_surrogate((uint32_t)(unsigned char)text->bytes[start + length - 2 + is_little] << 8))
        length -= 2;
    return string_slice(text, start, length);
}

String *php_mb_strcut(String *text, int64_t start, Value length, String *name) {
    const Encoding *encoding = encoding_argument(name, 4);
    if (!encoding) return NULL;
    Stretch span = stretch_select(text->length, start, length);
    if (length.tag == TAG_NULL || length.integer >= 0)
        span.length = length.tag == TAG_NULL ? text->length : (size_t)length.integer;
    if (start > (int64_t)text->length) return string_empty();
    if (encoding->codec->is_unicode && !encoding->codec->width && !encoding->codec->length_of)
        return cut_utf16(text, span, encoding);
    if (!encoding->codec->width && !encoding->codec->length_of) return cut_by_reading(text, span, encoding);
    size_t first = boundary_before(text, 0, span.start, encoding);
    bool takes_rest = span.length >= text->length - first;
    size_t last = takes_rest && !encoding->codec->width
                      ? text->length
                      : boundary_before(text, first, takes_rest ? text->length : first + span.length, encoding);
    return string_slice(text, first, last - first);
}

static size_t points_width(const uint32_t *points, size_t count) {
    size_t width = 0;
    for (size_t i = 0; i < count; i++) width += character_width(points[i]);
    return width;
}

static size_t text_width(const String *text, const Encoding *encoding) {
    Reader reader = reader_of(encoding, text->bytes, text->length);
    if (encoding->codec->extends_ascii) reader.cursor = ascii_skip(reader.cursor, reader.end);
    size_t width = (size_t)(reader.cursor - text->bytes);
    for (uint32_t points[READ_BATCH]; !reader_is_done(&reader);)
        width += points_width(points, reader_read(&reader, points, READ_BATCH));
    return width;
}

int64_t php_mb_strwidth(String *text, String *name) {
    const Encoding *encoding = encoding_argument(name, 2);
    return encoding ? (int64_t)text_width(text, encoding) : 0;
}

static String *trim_to_width(const uint32_t *points, size_t count, size_t width, String *marker,
                             const Encoding *encoding) {
    if (points_width(points, count) <= width) return points_to_string(points, count, encoding);
    size_t used = text_width(marker, encoding), kept = 0;
    if (used >= width) return string_retain(marker);
    while ((used += character_width(points[kept])) <= width) kept++;
    return string_append(points_to_string(points, kept, encoding), marker->bytes, marker->length);
}

String *php_mb_strimwidth(String *text, int64_t start, int64_t width, String *marker, String *name) {
    const Encoding *encoding = encoding_argument(name, 5);
    if (!encoding) return NULL;
    Points points = points_read(encoding, text);
    String *result = NULL;
    if (start < 0) start += (int64_t)points.count;
    if ((uint64_t)start > points.count) {
        throw_argument_error(CLASS(ValueError), 2, "is out of range");
    } else {
        const uint32_t *first = points.items + start;
        size_t count = points.count - (size_t)start;
        if (width < 0) {
            builtin_deprecated("passing a negative integer to argument #3 ($width) is deprecated");
            width += (int64_t)points_width(first, count);
        }
        if (width < 0)
            throw_argument_error(CLASS(ValueError), 3, "is out of range");
        else
            result = trim_to_width(first, count, (size_t)width, marker, encoding);
    }
    points_release(points);
    return result;
}

static void add_padding(Buffer *result, String *pad, size_t count, const Encoding *encoding) {
    size_t pad_length = mb_text_length(pad, encoding);
    buffer_reserve(result, heap_checked_size(count / pad_length, pad->length, 0));
    for (size_t i = 0; i < count / pad_length; i++) buffer_add_string(result, pad);
    String *rest = mb_text_slice_characters(pad, 0, count % pad_length, encoding);
    buffer_add_string(result, rest);
    string_release(rest);
}

String *php_mb_str_pad(String *text, int64_t length, String *pad, int64_t side, String *name) {
    const Encoding *encoding = encoding_argument(name, 5);
    if (!encoding) return NULL;
    size_t present = mb_text_length(text, encoding), pad_length = mb_text_length(pad, encoding);
    if (length < 0 || (size_t)length <= present) return string_retain(text);
    size_t missing = (size_t)length - present;
    if (!pad_length)
        throw_argument_error(CLASS(ValueError), 3, "must not be empty");
    else if (side < CONSTANT_STR_PAD_LEFT || side > CONSTANT_STR_PAD_BOTH)
        throw_argument_error(CLASS(ValueError), 4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    else if (missing / pad_length >= (SIZE_MAX - text->length) / pad->length)
        throw_error(CLASS(Error), "String size overflow");
    if (has_thrown()) return NULL;
    size_t left = side == CONSTANT_STR_PAD_LEFT ? missing : side == CONSTANT_STR_PAD_BOTH ? missing / 2 : 0;
    Buffer result = {0};
    add_padding(&result, pad, left, encoding);
    buffer_add_string(&result, text);
    add_padding(&result, pad, missing - left, encoding);
    return buffer_finish(&result);
}

static bool is_white_space(uint32_t point) {
    if (point < 0x80) return !point || byte_is_space(point);
    return point == 0x85 || point == 0xA0 || point == 0x1680 || point == 0x180E ||
           (point >= 0x2000 && point <= 0x200A) || point == 0x2028 || point == 0x2029 || point == 0x202F ||
           point == 0x205F || point == 0x3000;
}

static bool is_trimmed(uint32_t point, const Array *set) {
    return set ? !!array_find_int(set, point) : is_white_space(point);
}

static Array *set_of_characters(const String *characters, const Encoding *encoding) {
    Points points = points_read(encoding, characters);
    Array *set = array_new_hashed(points.count);
    for (size_t i = 0; i < points.count; i++) array_place_int(set, points.items[i]);
    points_release(points);
    return set;
}

static String *trim(String *text, String *characters, String *name, bool trims_left, bool trims_right) {
    const Encoding *encoding = encoding_argument(name, 3);
    if (!encoding) return NULL;
    Array *set = characters ? set_of_characters(characters, encoding) : NULL;
    Points points = points_read(encoding, text);
    size_t start = 0, end = points.count;
    while (trims_left && start < end && is_trimmed(points.items[start], set)) start++;
    while (trims_right && start < end && is_trimmed(points.items[end - 1], set)) end--;
    points_release(points);
    array_release(set);
    return end - start == points.count ? string_retain(text)
                                       : mb_text_slice_characters(text, start, end - start, encoding);
}

String *php_mb_trim(String *text, String *characters, String *name) { return trim(text, characters, name, true, true); }
String *php_mb_ltrim(String *text, String *characters, String *name) {
    return trim(text, characters, name, true, false);
}
String *php_mb_rtrim(String *text, String *characters, String *name) {
    return trim(text, characters, name, false, true);
}
