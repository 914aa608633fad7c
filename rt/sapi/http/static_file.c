#include "rt/sapi/http/static_file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/events.h"
#include "rt/sapi/http/syntax.h"
#include "rt/sapi/site/server.h"
#include "zlib_stubs.h"

enum {
    PIECE_SIZE = 64 << 10,
    SMALLEST_COMPRESSED = 256,
    LARGEST_COMPRESSED = 4 << 20,
    MOST_KEPT_COMPRESSED = 32 << 20,
    TAG_SIZE = 64
};

// Contents.

// It is the first of these that it has.
struct FileBody {
    String *compressed;
    ShippedReader shipped;
    int descriptor;
    uint64_t start;  // of the range
};

size_t file_body_view(FileBody *body, uint64_t offset, const char **bytes) {
    static PER_PROCESS_ZEROED char piece[PIECE_SIZE];
    offset += body->start;
    if (body->compressed) return *bytes = body->compressed->bytes + offset, body->compressed->length - offset;
    if (body->shipped.file) return shipped_reader_view(&body->shipped, offset, bytes);
    ptrdiff_t length = platform_read_at(body->descriptor, piece, sizeof piece, offset);
    *bytes = piece;
    return length > 0 ? (size_t)length : 0;
}

void file_body_close(FileBody *body) {
    if (!body) return;
    string_release(body->compressed);
    if (body->shipped.file) shipped_reader_close(&body->shipped);
    if (body->descriptor >= 0) platform_close(body->descriptor);
    free(body);
}

typedef struct MediaType {
    const char *name, *extensions;
    bool is_compressible;
} MediaType;

typedef struct Representation {
    FileBody *body;
    FileStatus status;
    const MediaType *type;
    char tag[TAG_SIZE];
} Representation;

static const MediaType *type_of(const char *path) {
    static const MediaType unknown = {"application/octet-stream", "", false}, types[] = {
#define MEDIA_TYPE(...) {__VA_ARGS__},
#include "rt/sapi/http/media_types.def"
                                                                              };
    const char *dot = strrchr(strrchr(path, '/'), '.');
    for (size_t i = 0; dot && i < LENGTH_OF(types); i++)
        for (const char *at = types[i].extensions, *end; *at; at = end + !!*end)
            if ((size_t)((end = strchrnul(at, ' ')) - at) == strlen(dot + 1) &&
                strncasecmp(at, dot + 1, strlen(dot + 1)) == 0)
                return &types[i];
    return &unknown;
}

// Gives a status if it cannot. A shipped file's tag is the same in every copy of the executable.
static int open_file(Representation *file, const char *path) {
    FileBody *body = file->body = server_allocate(sizeof *body);
    body->descriptor = disk_open(path, FILE_READS | FILE_NEVER_BLOCKS, 0, &body->shipped.file);
    if (body->descriptor < 0 && !body->shipped.file)
        return errno == EACCES ? STATUS_FORBIDDEN : errno == ENOENT ? STATUS_NOT_FOUND : STATUS_UNAVAILABLE;
    if (body->shipped.file)
        shipped_describe(body->shipped.file, &file->status);
    else if (!platform_descriptor_status(body->descriptor, &file->status))
        return STATUS_UNAVAILABLE;
    uint64_t version = body->shipped.file
                           ? body->shipped.file->hash
                           : (uint64_t)file->status.modified * 1000000000 + file->status.modified_nanoseconds;
    snprintf(file->tag, TAG_SIZE, "\"%" PRIx64 "-%" PRIx64 "\"", version, (uint64_t)file->status.size);
    file->type = type_of(path);
    return mode_is_regular(file->status.mode) ? 0 : STATUS_NOT_FOUND;
}

// As a script with no extension does, such as `artisan`.
static bool looks_like_source(Representation *file) {
    enum { SEARCHED = 128 };
    const char *start = "";
    size_t length = *file->type->extensions || server.kind == SERVER_OF_PHP ? 0 : file_body_view(file->body, 0, &start);
    return memmem(start, length < SEARCHED ? length : SEARCHED, "<?php", strlen("<?php"));
}

// Compression.

static String *compress(Representation *file) {
    Buffer contents = {0};
    const char *bytes;
    for (size_t length;
         contents.length <= LARGEST_COMPRESSED && (length = file_body_view(file->body, contents.length, &bytes));)
        buffer_add(&contents, bytes, length);
    String *plain = buffer_finish(&contents);
    Value compressed = php_gzencode(plain, -1, CONSTANT_ZLIB_ENCODING_GZIP);
    string_release(plain);
    return compressed.tag == TAG_STRING ? compressed.string : NULL;
}

// Each version of a file is compressed once, until the cache is full and starts again.
static void use_compressed(Representation *file, const char *path) {
    static PER_PROCESS Array *cache;
    static PER_PROCESS size_t cache_size;
    if (!cache || cache_size > MOST_KEPT_COMPRESSED) {
        array_release(cache);
        cache = array_new_hashed(0);
        cache_size = 0;
    }
    String *key = string_format("%s%s", file->tag, path);
    const Value *known = array_find_name(cache, key);
    String *compressed = file->body->compressed = known ? string_retain(known->string) : compress(file);
    if (compressed && !known) {
        array_set(cache, key_name(key), value_string(string_retain(compressed)));
        cache_size += key->length + compressed->length;
    }
    string_release(key);
    if (!compressed) return;
    file->status.size = (int64_t)compressed->length;
    memcpy(file->tag + strlen(file->tag) - 1, "-gzip\"", sizeof "-gzip\"");
}

// Conditions and ranges.

static bool lists_tag(const char *list, const Representation *file) {
    return strcmp(list, "*") == 0 || strstr(list, file->tag);
}

static int status_by_conditions(const Exchange *exchange, const Representation *file) {
    const char *match = exchange_field(exchange, "if-match"),
               *unmodified = exchange_field(exchange, "if-unmodified-since");
    const char *none = exchange_field(exchange, "if-none-match"),
               *since = exchange_field(exchange, "if-modified-since");
    int64_t limit = unmodified ? http_parse_date(unmodified) : -1;
    if (match ? !lists_tag(match, file) : limit >= 0 && file->status.modified > limit)
        return STATUS_PRECONDITION_FAILED;
    return (none ? lists_tag(none, file) : since && file->status.modified <= http_parse_date(since))
               ? STATUS_NOT_MODIFIED
               : STATUS_OK;
}

static bool read_position(const char **at, int64_t *position) {
    if (!isdigit((unsigned char)**at)) return false;
    *position = strtoll(*at, (char **)at, 10);
    return true;
}

// A request for several ranges gets the whole file, as HTTP allows.
static int status_by_range(const Exchange *exchange, const Representation *file, int64_t *first, int64_t *last) {
    const char *at = exchange_field(exchange, "range"), *condition = exchange_field(exchange, "if-range");
    if (!at || strncasecmp(at, "bytes=", strlen("bytes=")) != 0) return STATUS_OK;
    if (condition && strcmp(condition, file->tag) != 0 && http_parse_date(condition) != file->status.modified)
        return STATUS_OK;
    at += strlen("bytes=");
    int64_t from = 0, to = INT64_MAX, size = file->status.size;
    bool has_from = read_position(&at, &from), has_dash = *at == '-';
    at += has_dash;
    bool has_to = read_position(&at, &to);
    if (*at || !has_dash || !(has_from || has_to) || to < from) return STATUS_OK;
    *first = has_from ? from : to < size ? size - to : 0;
    *last = has_from && to < size ? to : size - 1;
    return *first < size ? STATUS_PARTIAL_CONTENT : STATUS_RANGE_NOT_SATISFIABLE;
}

// The response.

static void describe(Exchange *exchange, const Representation *file, int status) {
    Bytes *fields = &exchange->response_fields;
    char date[HTTP_DATE_SIZE];
    fields_add(fields, "ETag", file->tag);
    fields_add(fields, "Last-Modified", http_date(file->status.modified, date));
    if (status == STATUS_NOT_MODIFIED) return;
    bool names_charset = server.kind == SERVER_OF_PHP && strncmp(file->type->name, "text/", strlen("text/")) == 0;
    bytes_add_format(fields, "Content-Type%c%s%s%c", 0, file->type->name, names_charset ? "; charset=UTF-8" : "", 0);
    if (file->body->compressed) fields_add(fields, "Content-Encoding", "gzip");
    fields_add(fields, "Accept-Ranges", "bytes");
    fields_add(fields, "X-Content-Type-Options", "nosniff");
}

// Gives a status if it is refused.
static int respond(Exchange *exchange, Representation *file, const char *path) {
    Bytes *fields = &exchange->response_fields;
    if (file->type->is_compressible && file->status.size >= SMALLEST_COMPRESSED &&
        file->status.size <= LARGEST_COMPRESSED && server.kind != SERVER_OF_PHP) {
        fields_add(fields, "Vary", "Accept-Encoding");
        if (!exchange_field(exchange, "range") &&
            http_list_accepts(exchange_field(exchange, "accept-encoding"), "gzip"))
            use_compressed(file, path);
    }
    int64_t size = file->status.size, first = 0, last = size - 1;
    int status = status_by_conditions(exchange, file);
    if (status == STATUS_OK) status = status_by_range(exchange, file, &first, &last);
    if (status == STATUS_RANGE_NOT_SATISFIABLE)
        bytes_add_format(fields, "Content-Range%cbytes */%" PRId64 "%c", 0, size, 0);
    if (status == STATUS_PARTIAL_CONTENT)
        bytes_add_format(fields, "Content-Range%cbytes %" PRId64 "-%" PRId64 "/%" PRId64 "%c", 0, first, last, size, 0);
    if (status >= STATUS_BAD_REQUEST) return status;
    describe(exchange, file, status);
    exchange_respond(exchange, status, last - first + 1);
    file->body->start = (uint64_t)first;
    if (exchange_sends_body(exchange)) exchange->file = file->body;
    exchange_complete(exchange);
    return 0;
}

void static_file_send(Exchange *exchange, const char *path) {
    Representation file;
    bool reads = strcmp(exchange->method, "GET") == 0 || strcmp(exchange->method, "HEAD") == 0 ||
                 (server.kind == SERVER_OF_PHP && strcmp(exchange->method, "POST") == 0);
    int status = open_file(&file, path);
    if (!status && looks_like_source(&file)) status = STATUS_NOT_FOUND;
    if (!status && !reads) fields_add(&exchange->response_fields, "Allow", "GET, HEAD");
    if (!status) status = reads ? respond(exchange, &file, path) : STATUS_METHOD_NOT_ALLOWED;
    if (status) exchange_refuse(exchange, status);
    if (!exchange->file) file_body_close(file.body);
}
