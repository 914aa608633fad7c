// rt/ext/standard/digest.c: CRC-32, MD5 and SHA-1, of strings and files.
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <zlib.h>

#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

int64_t php_crc32(String *string) { return (int64_t)crc32_z(0, (const Bytef *)string->bytes, string->length); }

static String *spell_digest(const uint8_t *digest, size_t size, bool is_binary) {
    return is_binary ? string_new((const char *)digest, size) : string_to_hex(digest, size);
}

String *php_md5(String *string, bool binary) {
    struct md5_ctx context;
    uint8_t digest[MD5_DIGEST_SIZE];
    md5_init(&context);
    md5_update(&context, string->length, (const uint8_t *)string->bytes);
    md5_digest(&context, sizeof digest, digest);
    return spell_digest(digest, sizeof digest, binary);
}

String *php_sha1(String *string, bool binary) {
    struct sha1_ctx context;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&context);
    sha1_update(&context, string->length, (const uint8_t *)string->bytes);
    sha1_digest(&context, sizeof digest, digest);
    return spell_digest(digest, sizeof digest, binary);
}

static Value digest_file(const struct nettle_hash *hash, void *context, String *path, bool is_binary) {
    Stream *stream = stream_open(path, "rb", OPEN_REPORTING_ERRORS, NULL);
    if (!stream) return VALUE_FALSE;
    uint8_t piece[4 * DEFAULT_CHUNK_SIZE];
    hash->init(context);
    for (ssize_t count; (count = stream_read(stream, (char *)piece, sizeof piece)) > 0;)
        hash->update(context, (size_t)count, piece);
    stream_close(stream);
    hash->digest(context, hash->digest_size, piece);
    return value_string(spell_digest(piece, hash->digest_size, is_binary));
}

Value php_md5_file(String *filename, bool binary) {
    return digest_file(&nettle_md5, &(struct md5_ctx){0}, filename, binary);
}
Value php_sha1_file(String *filename, bool binary) {
    return digest_file(&nettle_sha1, &(struct sha1_ctx){0}, filename, binary);
}
