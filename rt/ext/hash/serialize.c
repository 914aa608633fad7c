// rt/ext/hash/serialize.c: a HashContext in PHP's serialized form, for MD5, SHA-1 and SHA-2.
//
// That form lists the chaining state and the count in words of 32 bits, low ones first, with the unfinished block.
#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>

#include "hash_stubs.h"
#include "rt/ext/hash/digest.h"

enum { FORMAT_VERSION = 2, WORD_BITS = 32, MD5_SCRATCH_WORDS = 16, BAD_FORMAT = -1, BAD_FIELD = -1000 };

// Where nettle keeps those parts. It counts whole blocks.
typedef struct Parts {
    void *state;
    uint64_t *block_count;
    unsigned *pending;
    uint8_t *block;
    size_t word_count, block_size;
    bool is_md5;  // which counts bytes rather than bits, and has its count first
} Parts;

#define PARTS(kind, count)                                                                                          \
    __extension__({                                                                                                 \
        struct kind##_ctx *own = digest_state(digest);                                                              \
        (Parts){own->state, &own->count, &own->index, own->block, sizeof own->state / 4, sizeof own->block, false}; \
    })

// Has no state for any other algorithm.
static Parts parts_of(const Digest *digest) {
    const char *name = digest->algorithm ? digest->algorithm->name : "";
    if (!strcmp(name, "sha1")) return PARTS(sha1, count);
    if (!strcmp(name, "sha224") || !strcmp(name, "sha256")) return PARTS(sha256, count);
    if (!strcmp(name, "sha384") || !strncmp(name, "sha512", strlen("sha512"))) return PARTS(sha512, count_low);
    if (strcmp(name, "md5") != 0) return (Parts){0};
    Parts parts = PARTS(md5, count);
    parts.is_md5 = true;
    return parts;
}

static bool is_wide(Parts parts) { return parts.block_size == SHA512_BLOCK_SIZE; }
static size_t state_position(Parts parts) { return parts.is_md5 ? 2 : 0; }
static size_t count_position(Parts parts) { return parts.is_md5 ? 0 : parts.word_count; }
static size_t block_position(Parts parts) { return parts.word_count + (is_wide(parts) ? 4 : 2); }
// MD5's low word has room for only as many bytes as have their bits counted in 32.
static int low_count_bits(Parts parts) { return parts.is_md5 ? WORD_BITS - 3 : WORD_BITS; }

static void set_word(Array *fields, size_t position, uint64_t word) {
    array_set(fields, key_int((int64_t)position), value_int((int32_t)word));
}
static uint64_t word_at(const Array *fields, size_t position) {
    return (uint32_t)array_find_int(fields, (int64_t)position)->integer;
}

static Array *fields_of(Parts parts) {
    Array *fields = array_new(0);
    for (size_t i = 0; i <= block_position(parts) + (parts.is_md5 ? MD5_SCRATCH_WORDS : 0); i++) set_word(fields, i, 0);
    for (size_t i = 0; i < parts.word_count; i++)
        set_word(fields, state_position(parts) + i,
                 is_wide(parts) ? ((uint64_t *)parts.state)[i / 2] >> i % 2 * WORD_BITS : ((uint32_t *)parts.state)[i]);
    uint64_t count = (*parts.block_count * parts.block_size + *parts.pending) * (parts.is_md5 ? 1 : 8);
    set_word(fields, count_position(parts), count & ((1ULL << low_count_bits(parts)) - 1));
    set_word(fields, count_position(parts) + 1, count >> low_count_bits(parts));
    String *block = string_allocate(parts.block_size);
    memcpy(memset(block->bytes, 0, parts.block_size), parts.block, *parts.pending);
    array_set(fields, key_int((int64_t)block_position(parts)), value_string(block));
    return fields;
}

// Zero, or PHP's code for what is wrong.
static int restore(Parts parts, const Array *fields) {
    const Value *field = NULL;
    for (size_t i = 0; i <= block_position(parts); i++) {
        field = array_find_int(fields, (int64_t)i);
        bool is_block = i == block_position(parts);
        if (!field || field->tag != (is_block ? TAG_STRING : TAG_INT) ||
            (is_block && field->string->length != parts.block_size))
            return BAD_FIELD - (int)(i * sizeof(uint32_t));
    }
    memcpy(parts.block, field->string->bytes, parts.block_size);
    for (size_t i = 0; i < parts.word_count; i += 1 + is_wide(parts)) {
        if (is_wide(parts))
            ((uint64_t *)parts.state)[i / 2] = word_at(fields, i + 1) << WORD_BITS | word_at(fields, i);
        else
            ((uint32_t *)parts.state)[i] = (uint32_t)word_at(fields, state_position(parts) + i);
    }
    uint64_t count =
        word_at(fields, count_position(parts) + 1) << low_count_bits(parts) | word_at(fields, count_position(parts));
    if (!parts.is_md5) count /= 8;
    *parts.block_count = count / parts.block_size;
    *parts.pending = (unsigned)(count % parts.block_size);
    return 0;
}

Array *php_HashContext____serialize(Object *self) {
    const Digest *digest = NATIVE(Digest, self);
    if (digest->is_keyed)
        throw_error(CLASS(Exception), "HashContext with HASH_HMAC option cannot be serialized");
    else if (!parts_of(digest).state)
        throw_error(CLASS(Exception), "HashContext for algorithm \"%s\" cannot be serialized",
                    digest->algorithm ? digest->algorithm->name : "");
    if (has_thrown()) return NULL;
    Array *data = array_new(5);
    array_append(data, value_from_c(digest->algorithm->name));
    array_append(data, value_int(0));
    array_append(data, value_array(fields_of(parts_of(digest))));
    array_append(data, value_int(FORMAT_VERSION));
    array_append(data, value_array(value_to_array(value_object(self))));
    return data;
}

static Value item_of(const Array *data, int64_t index) {
    return array_find_int(data, index) ? *array_find_int(data, index) : VALUE_UNDEFINED;
}

// NULL if there is none.
static const char *complaint_about(const Digest *digest, const Array *data) {
    if (digest->algorithm) return "HashContext::__unserialize called on initialized object";
    if (item_of(data, 0).tag != TAG_STRING || item_of(data, 1).tag != TAG_INT || !item_of(data, 2).tag ||
        item_of(data, 3).tag != TAG_INT || item_of(data, 4).tag != TAG_ARRAY)
        return "Incomplete or ill-formed serialization data";
    if (item_of(data, 1).integer & CONSTANT_HASH_HMAC) return "HashContext with HASH_HMAC option cannot be serialized";
    return algorithm_named(item_of(data, 0).string) ? NULL : "Unknown hash algorithm";
}

void php_HashContext____unserialize(Object *self, Array *data) {
    Digest *digest = NATIVE(Digest, self);
    const char *complaint = complaint_about(digest, data);
    if (complaint) {
        throw_error(CLASS(Exception), "%s", complaint);
        return;
    }
    digest_start(digest, algorithm_named(item_of(data, 0).string), &empty_array);
    Parts parts = parts_of(digest);
    bool is_readable = parts.state && item_of(data, 3).integer == FORMAT_VERSION && item_of(data, 2).tag == TAG_ARRAY;
    int error = is_readable ? restore(parts, item_of(data, 2).array) : BAD_FORMAT;
    if (!parts.state)
        throw_error(CLASS(Exception), "Hash algorithm \"%s\" cannot be unserialized", digest->algorithm->name);
    else if (error)
        throw_error(CLASS(Exception), "Incomplete or ill-formed serialization data (\"%s\" code %d)",
                    digest->algorithm->name, error);
    if (error) digest_discard(digest);
}
