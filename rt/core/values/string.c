// rt/core/values/string.c: a small string keeps its size class in `header.mark`; a large one keeps its size before
// itself.
#include "rt/core/values/string.h"

#include "base/byte_order.h"
#include "rt/core/errors/errors.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/number.h"

#define BYTE_STRING(byte)                             \
    {                                                 \
        LASTING_STRING_HEADER, 1, 0, { (char)(byte) } \
    }
#define BYTES_4(first) BYTE_STRING(first), BYTE_STRING((first) + 1), BYTE_STRING((first) + 2), BYTE_STRING((first) + 3)
#define BYTES_16(first) BYTES_4(first), BYTES_4((first) + 4), BYTES_4((first) + 8), BYTES_4((first) + 12)
#define BYTES_64(first) BYTES_16(first), BYTES_16((first) + 16), BYTES_16((first) + 32), BYTES_16((first) + 48)

ShortString one_byte_strings[256] = {BYTES_64(0), BYTES_64(64), BYTES_64(128), BYTES_64(192)};
ShortString empty_string = STRING_CONTENTS("");

enum { OVERHEAD = offsetof(String, bytes) + 1, LARGE_PREFIX = 16 };

static size_t *large_block_of(String *string) { return (size_t *)((char *)string - LARGE_PREFIX); }

static String *allocate_large(size_t *block, size_t capacity) {
    size_t size = heap_checked_size(1, capacity, OVERHEAD + LARGE_PREFIX);
    block = heap_retake(block, block ? *block : 0, size);
    *block = size;
    return (String *)((char *)block + LARGE_PREFIX);
}

INLINE String *allocate(size_t length, size_t capacity) {
    bool is_small = capacity < HEAP_SMALL_LIMIT && heap_is_small(capacity + OVERHEAD);
    String *string = LIKELY(is_small) ? heap_take(capacity + OVERHEAD) : allocate_large(NULL, capacity);
    uint8_t size_class = is_small ? (uint8_t)heap_class_of(capacity + OVERHEAD) : 0;
    string->header = (Counted){.refs = 1, .tag = TAG_STRING, .mark = size_class};
    string->length = length;
    string->hash = 0;
    string->bytes[length] = '\0';
    return string;
}

String *string_allocate(size_t length) { return allocate(length, length); }

void string_destroy(String *string) {
    if (LIKELY(string->header.mark))
        heap_give(string, (size_t)string->header.mark * HEAP_GRAIN);
    else
        heap_give(large_block_of(string), *large_block_of(string));
}

INLINE size_t capacity_of(String *string) {
    size_t size_class = string->header.mark;
    return (size_class ? size_class * HEAP_GRAIN : *large_block_of(string) - LARGE_PREFIX) - OVERHEAD;
}

static String *move_to_fit(String *string, size_t length) {
    size_t old_length = string->length;
    bool is_growing_slowly = length > old_length && length - old_length < old_length;
    size_t capacity = is_growing_slowly ? length + length / 2 : length;
    if (string->header.refs == 1 && !string->header.mark && capacity >= HEAP_SMALL_LIMIT)
        return allocate_large(large_block_of(string), capacity);
    String *moved = allocate(length, string->header.refs == 1 ? capacity : length);
    memcpy(moved->bytes, string->bytes, length < old_length ? length : old_length);
    string_release(string);
    return moved;
}

INLINE String *resize(String *string, size_t length) {
    bool fits = string->header.refs == 1 && length <= capacity_of(string);
    if (!fits || (length < string->length / 2 && string->length > 256)) string = move_to_fit(string, length);
    string->header.flags = 0;
    string->length = length;
    string->hash = 0;
    string->bytes[length] = '\0';
    return string;
}

String *string_resize(String *string, size_t length) { return resize(string, length); }

String *string_new(const char *bytes, size_t length) {
    if (length <= 1) return length ? string_of_byte((unsigned char)bytes[0]) : string_empty();
    String *string = allocate(length, length);
    bytes_copy(string->bytes, bytes, length);
    return string;
}

String *string_from_c(const char *text) { return string_new(text, strlen(text)); }

String *string_from_int(int64_t integer) {
    char digits[INT_TEXT_SIZE];
    char *start = int_to_text(integer, digits + sizeof digits);
    return string_new(start, (size_t)(digits + sizeof digits - start));
}

String *string_slice(String *string, size_t start, size_t length) {
    return length == string->length ? string_retain(string) : string_new(string->bytes + start, length);
}

String *string_concat(String *left, String *right) {
    if (!left->length) return string_retain(right);
    if (!right->length) return string_retain(left);
    size_t length = left->length + right->length;
    String *joined = allocate(length, length);
    bytes_copy(joined->bytes, left->bytes, left->length);
    bytes_copy(joined->bytes + left->length, right->bytes, right->length);
    return joined;
}

String *string_append(String *string, const char *bytes, size_t length) {
    size_t start = string->length;
    bool is_itself = bytes == string->bytes;
    string = resize(string, start + length);
    bytes_copy(string->bytes + start, is_itself ? string->bytes : bytes, length);
    return string;
}

// All of a string of under eight bytes, or else its last eight.
INLINE uint64_t last_word(const char *bytes, size_t length) {
    const unsigned char *small = (const unsigned char *)bytes;
    if (length >= 8) return load_little_64(bytes + length - 8);
    if (length >= 4) return load_little_32(bytes) | (uint64_t)load_little_32(bytes + length - 4) << 32;
    return length ? small[0] | (uint64_t)small[length / 2] << 8 | (uint64_t)small[length - 1] << 16 : 0;
}

// The bit that tells the cases apart, in each byte that is one of the 26 letters from `first` on.
INLINE uint64_t case_bits(uint64_t word, char first) {
    const uint64_t each = 0x0101010101010101U, low = word & 0x7F * each;
    return ((low + (0x80 - first) * each) & ~(low + (0x80 - 26 - first) * each) & ~word & 0x80 * each) >> 2;
}

INLINE uint64_t as_it_is(uint64_t word) { return word; }
INLINE uint64_t lowered(uint64_t word) { return word | case_bits(word, 'A'); }

INLINE bool has_letter_from(const String *string, char first) {
    for (size_t offset = 0; offset + 8 < string->length; offset += 8)
        if (case_bits(load_little_64(string->bytes + offset), first)) return true;
    return case_bits(last_word(string->bytes, string->length), first);
}

INLINE String *map_bytes(const String *string, char (*map)(char)) {
    String *mapped = string_allocate(string->length);
    for (size_t i = 0, length = string->length; i < length; i++) mapped->bytes[i] = map(string->bytes[i]);
    return mapped;
}

String *string_lower(String *string) {
    return has_letter_from(string, 'A') ? map_bytes(string, ascii_lower) : string_retain(string);
}

String *string_upper(String *string) {
    return has_letter_from(string, 'a') ? map_bytes(string, ascii_upper) : string_retain(string);
}

String *string_format_list(const char *format, va_list arguments) {
    Buffer buffer = {0};
    buffer_add_format_list(&buffer, format, arguments);
    return buffer_finish(&buffer);
}

String *string_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    String *string = string_format_list(format, arguments);
    va_end(arguments);
    return string;
}

INLINE uint64_t mix(uint64_t state, uint64_t word) {
    __uint128_t product = (__uint128_t)(state ^ word) * 0x9E3779B97F4A7C15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

INLINE uint32_t hash_of(const char *bytes, size_t length, uint64_t (*map)(uint64_t)) {
    uint64_t state = 0xC2B2AE3D27D4EB4FU * (length + 1);
    for (size_t offset = 0; offset + 8 < length; offset += 8) state = mix(state, map(load_little_64(bytes + offset)));
    state = mix(state, map(last_word(bytes, length)));
    return (uint32_t)(state ^ state >> 32) | STRING_HASH_BIT;
}

uint32_t hash_bytes(const char *bytes, size_t length) { return hash_of(bytes, length, as_it_is); }
uint32_t hash_lowered_bytes(const char *bytes, size_t length) { return hash_of(bytes, length, lowered); }
uint32_t string_compute_hash(String *string) { return string->hash = hash_of(string->bytes, string->length, as_it_is); }

bool bytes_equal(const char *left, const char *right, size_t length) {
    if (length > 16) return memcmp(left, right, length) == 0;
    return last_word(left, length) == last_word(right, length) &&
           (length <= 8 || load_little_64(left) == load_little_64(right));
}

bool bytes_equal_caseless(const char *left, const char *right, size_t length) {
    for (size_t offset = 0; offset + 8 < length; offset += 8)
        if (lowered(load_little_64(left + offset)) != lowered(load_little_64(right + offset))) return false;
    return lowered(last_word(left, length)) == lowered(last_word(right, length));
}

int bytes_compare(const char *left, size_t left_length, const char *right, size_t right_length) {
    size_t common = left_length < right_length ? left_length : right_length, same = 0;
    while (same + 8 <= common && load_little_64(left + same) == load_little_64(right + same)) same += 8;
    while (same < common && left[same] == right[same]) same++;
    if (same < common) return (unsigned char)left[same] - (unsigned char)right[same];
    return (left_length > right_length) - (left_length < right_length);
}

int bytes_compare_caseless(const char *left, size_t left_length, const char *right, size_t right_length) {
    for (size_t i = 0; i < left_length && i < right_length; i++) {
        int difference = (unsigned char)ascii_lower(left[i]) - (unsigned char)ascii_lower(right[i]);
        if (difference) return difference;
    }
    return (left_length > right_length) - (left_length < right_length);
}
