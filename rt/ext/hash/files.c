// rt/ext/hash/files.c: hashing what a stream holds.
#include "hash_stubs.h"
#include "rt/ext/hash/digest.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/wrapper.h"

// Returns how many bytes it added. A user's wrapper may finish the digest while it reads.
static int64_t add_stream(Digest *digest, Stream *stream, size_t limit, bool *has_failed) {
    char bytes[DEFAULT_CHUNK_SIZE];
    size_t total = 0;
    ssize_t count = 0;
    while (total < limit &&
           (count = stream_read(stream, bytes, limit - total < sizeof bytes ? limit - total : sizeof bytes)) > 0 &&
           digest->algorithm) {
        digest_add(digest, bytes, (size_t)count);
        total += (size_t)count;
    }
    *has_failed = count < 0;
    return (int64_t)total;
}

static bool add_file(Digest *digest, String *path, Resource *context) {
    Stream *stream = has_thrown() ? NULL : stream_open(path, "rb", OPEN_REPORTING_ERRORS, context);
    bool has_failed = !stream;
    if (stream) add_stream(digest, stream, UNLIMITED, &has_failed);
    stream_close(stream);
    return !has_failed;
}

static Value finish_with_file(Digest *digest, String *path, bool is_binary) {
    if (add_file(digest, path, context_default())) return value_string(digest_finish_as_string(digest, is_binary));
    digest_discard(digest);
    return VALUE_FALSE;
}

Value php_hash_file(String *name, String *path, bool is_binary, Array *options) {
    const Algorithm *algorithm = algorithm_argument(name, false);
    if (!algorithm) return VALUE_NULL;
    Digest digest;
    digest_start(&digest, algorithm, options);
    return finish_with_file(&digest, path, is_binary);
}

Value php_hash_hmac_file(String *name, String *path, String *key, bool is_binary) {
    const Algorithm *algorithm = algorithm_argument(name, true);
    if (!algorithm) return VALUE_NULL;
    Digest digest;
    digest_start_keyed(&digest, algorithm, key->bytes, key->length);
    return finish_with_file(&digest, path, is_binary);
}

bool php_hash_update_file(Object *context, String *path, Value stream_context) {
    Digest *digest = hash_context_argument(context);
    return digest && add_file(digest, path, stream_context_argument(stream_context, 3));
}

int64_t php_hash_update_stream(Object *context, Value resource, int64_t length) {
    Digest *digest = hash_context_argument(context);
    Stream *stream = digest ? stream_argument(resource, 2) : NULL;
    return stream ? add_stream(digest, stream, length < 0 ? UNLIMITED : (size_t)length, &(bool){0}) : 0;
}
