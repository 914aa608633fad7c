// rt/ext/standard/digest.c: crc32(), md5() and sha1().
#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <zlib.h>

#include "rt/core/api.h"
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
