// rt/ext/sodium/bytes.c: arithmetic, padding and encodings, in time that does not depend on the bytes.
#include "rt/ext/sodium/library.h"

void php_sodium_memzero(Reference *string) {
    if (string->value.tag != TAG_STRING) {
        nacl_fail("a PHP string is required");
        return;
    }
    String *secret = string->value.string;
    if (secret->header.refs == 1) sodium_memzero(secret->bytes, secret->length);
    reference_assign(string, VALUE_NULL);
}

void php_sodium_increment(Reference *string) {
    String *number = nacl_writable(string);
    if (number)
        sodium_increment(BYTES(number), number->length);
    else
        nacl_fail("a PHP string is required");
}

static bool have_same_length(const String *first, const String *second) {
    return first->length == second->length || nacl_refuse(1, "and argument #2 ($string_2) must have the same length");
}

void php_sodium_add(Reference *string1, String *string2) {
    String *sum = nacl_writable(string1);
    if (!sum)
        nacl_fail("PHP strings are required");
    else if (have_same_length(sum, string2))
        sodium_add(BYTES(sum), BYTES(string2), sum->length);
}

int64_t php_sodium_compare(String *string1, String *string2) {
    return have_same_length(string1, string2) ? sodium_compare(BYTES(string1), BYTES(string2), string1->length) : 0;
}

int64_t php_sodium_memcmp(String *string1, String *string2) {
    return have_same_length(string1, string2) ? sodium_memcmp(string1->bytes, string2->bytes, string1->length) : 0;
}

static bool is_block_size(int64_t size) { return size > 0 || nacl_refuse(2, "must be greater than 0"); }

String *php_sodium_pad(String *string, int64_t block_size) {
    if (!is_block_size(block_size)) return NULL;
    size_t block = (size_t)block_size, size = string->length + block - string->length % block;
    if (size > UINT32_MAX) return nacl_fail("input is too large");
    String *padded = nacl_output(size);
    memcpy(padded->bytes, string->bytes, string->length);
    memset(padded->bytes + string->length, 0, size - string->length);
    return nacl_result(padded, sodium_pad(NULL, BYTES(padded), string->length, block, size));
}

String *php_sodium_unpad(String *string, int64_t block_size) {
    if (!is_block_size(block_size)) return NULL;
    if (string->length < (size_t)block_size) return nacl_refuse(1, "must be at least as long as the block size");
    size_t length;
    if (sodium_unpad(&length, BYTES(string), string->length, (size_t)block_size)) return nacl_fail("invalid padding");
    return string_new(string->bytes, length);
}

String *php_sodium_bin2hex(String *string) {
    String *text = nacl_output(2 * string->length);
    sodium_bin2hex(text->bytes, text->length + 1, BYTES(string), string->length);
    return text;
}

static String *decoded(OWNED String *bytes, size_t length, bool is_whole, const char *complaint) {
    if (is_whole) return string_resize(bytes, length);
    string_release(bytes);
    return nacl_refuse(1, complaint);
}

String *php_sodium_hex2bin(String *string, String *ignore) {
    String *bytes = nacl_output(string->length / 2);
    size_t length = 0;
    const char *end;
    int status =
        sodium_hex2bin(BYTES(bytes), bytes->length, string->bytes, string->length, ignore->bytes, &length, &end);
    return decoded(bytes, length, !status && end == string->bytes + string->length,
                   "must be a valid hexadecimal string");
}

// The library aborts on any other.
static bool is_variant(int64_t id) {
    return ((uint32_t)id & ~6U) == 1 || nacl_refuse(2, "must be a valid base64 variant identifier");
}

String *php_sodium_bin2base64(String *string, int64_t id) {
    if (!is_variant(id)) return NULL;
    String *text = nacl_output(sodium_base64_encoded_len(string->length, (int)id) - 1);
    sodium_bin2base64(text->bytes, text->length + 1, BYTES(string), string->length, (int)id);
    return text;
}

// libsodium 1.0.18 takes a byte above ASCII for a digit, so those are settled here. NULL if one is not to be ignored.
static String *ascii_part(const String *text, const char *ignore) {
    Buffer ascii = {0};
    for (size_t i = 0; i < text->length; i++) {
        if (BYTES(text)[i] <= INT8_MAX) {
            buffer_add_byte(&ascii, text->bytes[i]);
        } else if (!strchr(ignore, text->bytes[i])) {
            buffer_discard(&ascii);
            return NULL;
        }
    }
    return buffer_finish(&ascii);
}

String *php_sodium_base642bin(String *string, int64_t id, String *ignore) {
    if (!is_variant(id)) return NULL;
    String *text = ascii_part(string, ignore->bytes), *bytes = nacl_output(string->length / 4 * 3 + 2);
    size_t length = 0;
    const char *end;
    bool is_whole = text &&
                    !sodium_base642bin(BYTES(bytes), bytes->length, text->bytes, text->length, ignore->bytes, &length,
                                       &end, (int)id) &&
                    end == text->bytes + text->length;
    string_release(text);
    return decoded(bytes, length, is_whole, "must be a valid base64 string");
}
