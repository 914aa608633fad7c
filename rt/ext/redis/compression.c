// rt/ext/redis/compression.c: values in the forms that phpredis stores, so that each reads what the other wrote.
#include <errno.h>
#include <lz4.h>
#include <lz4hc.h>
#include <lzf.h>
#include <zstd.h>

#include "base/byte_order.h"
#include "rt/ext/redis/client.h"
#include "rt/ext/standard/text.h"

// NULL if the library made nothing.
static String *cut_to(OWNED String *output, size_t length) {
    if (length) return string_truncate(output, output->bytes + length);
    string_release(output);
    return NULL;
}

// LZF, with no header.

static String *to_lzf(const String *text) {
    enum { LEAST_MARGIN = 128, MOST_GROWTH = 25 };  // by one part in that many
    String *output = string_allocate(text->length + text->length / MOST_GROWTH + LEAST_MARGIN);
    return cut_to(output, lzf_compress(text->bytes, text->length, output->bytes, output->length));
}

static String *from_lzf(const String *stored) {
    String *text = NULL;
    errno = E2BIG;
    for (size_t room = 2 * stored->length; !text && errno == E2BIG && room && room <= UINT32_MAX; room *= 2) {
        text = string_allocate(room);
        errno = 0;
        size_t length = lzf_decompress(stored->bytes, stored->length, text->bytes, room);
        int problem = errno;
        text = cut_to(text, length);
        errno = problem;
    }
    return text;
}

// A frame of Zstandard, which states its size.

static String *to_zstd(const String *text, int64_t level) {
    level = level < 1 ? ZSTD_CLEVEL_DEFAULT : level < ZSTD_maxCLevel() ? level : ZSTD_maxCLevel();
    String *output = string_allocate(ZSTD_compressBound(text->length));
    size_t length = ZSTD_compress(output->bytes, output->length, text->bytes, text->length, (int)level);
    return cut_to(output, ZSTD_isError(length) ? 0 : length);
}

static String *from_zstd(const String *stored) {
    unsigned long long length = ZSTD_getFrameContentSize(stored->bytes, stored->length);
    if (length > INT32_MAX) return NULL;
    String *text = string_allocate(length);
    if (ZSTD_decompress(text->bytes, length, stored->bytes, stored->length) == length) return text;
    string_release(text);
    return NULL;
}

// A block of LZ4, after a check byte and the size in four bytes, the lowest first.

enum { LZ4_HEADER_SIZE = 5 };

static char check_byte(const char *header) {
    enum { POLYNOMIAL = 0x31 };
    uint8_t sum = UINT8_MAX;
    for (int i = 1; i < LZ4_HEADER_SIZE; i++) {
        sum ^= (uint8_t)header[i];
        for (int bit = 0; bit < 8; bit++) sum = (uint8_t)(sum << 1 ^ (sum >> 7) * POLYNOMIAL);
    }
    return (char)sum;
}

static String *to_lz4(const String *text, int64_t level) {
    int size = (int)text->length, room = LZ4_compressBound(size);
    String *output = string_allocate(LZ4_HEADER_SIZE + (size_t)room);
    store_little(output->bytes + 1, text->length, LZ4_HEADER_SIZE - 1);
    output->bytes[0] = check_byte(output->bytes);
    char *block = output->bytes + LZ4_HEADER_SIZE;
    int length = level < 1 || level > LZ4HC_CLEVEL_MAX ? LZ4_compress_default(text->bytes, block, size, room)
                                                       : LZ4_compress_HC(text->bytes, block, size, room, (int)level);
    return cut_to(output, length > 0 ? LZ4_HEADER_SIZE + (size_t)length : 0);
}

static String *from_lz4(const String *stored) {
    enum { BEST_RATIO = 255 };
    if (stored->length < LZ4_HEADER_SIZE || stored->bytes[0] != check_byte(stored->bytes)) return NULL;
    size_t size = load_little(stored->bytes + 1, LZ4_HEADER_SIZE - 1);
    if (size > LZ4_MAX_INPUT_SIZE || size / BEST_RATIO > stored->length) return NULL;
    String *text = string_allocate(size);
    int block_size = (int)stored->length - LZ4_HEADER_SIZE;
    if (LZ4_decompress_safe(stored->bytes + LZ4_HEADER_SIZE, text->bytes, block_size, (int)size) == (int)size)
        return text;
    string_release(text);
    return NULL;
}

// No server stores a value that is too long for these libraries.
static int64_t method_for(const Client *client, const String *text) {
    return text->length <= LZ4_MAX_INPUT_SIZE ? client->compression : CONSTANT_Redis__COMPRESSION_NONE;
}

String *redis_compress(const Client *client, String *text) {
    String *stored = NULL;
    switch (method_for(client, text)) {
    case CONSTANT_Redis__COMPRESSION_LZF: stored = to_lzf(text); break;
    case CONSTANT_Redis__COMPRESSION_ZSTD: stored = to_zstd(text, client->compression_level); break;
    case CONSTANT_Redis__COMPRESSION_LZ4: stored = to_lz4(text, client->compression_level); break;
    default: break;
    }
    if (!stored) return text;
    string_release(text);
    return stored;
}

String *redis_uncompress(const Client *client, String *stored) {
    switch (method_for(client, stored)) {
    case CONSTANT_Redis__COMPRESSION_LZF: return from_lzf(stored);
    case CONSTANT_Redis__COMPRESSION_ZSTD: return from_zstd(stored);
    case CONSTANT_Redis__COMPRESSION_LZ4: return from_lz4(stored);
    default: return string_retain(stored);
    }
}
