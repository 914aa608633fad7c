// rt/ext/zlib/whole.c: compressing a string at once, and the output handler.
#include "rt/core/library/offer.h"
#include "rt/core/request/host.h"
#include "rt/ext/standard/basic_output.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/zlib/codec.h"
#include "standard_stubs.h"

Value compute_ZLIB_VERSION(void) { return value_from_c(ZLIB_VERSION); }
Value compute_ZLIB_VERNUM(void) { return value_int(ZLIB_VERNUM); }

static Value conclude(int status, Buffer *output) {
    if (status == Z_STREAM_END) return value_string(buffer_finish(output));
    buffer_discard(output);
    builtin_warning("%s", zError(status));
    return VALUE_FALSE;
}

static Value encode(const String *data, int64_t level, uint32_t level_position, int64_t encoding,
                    uint32_t encoding_position) {
    if (level < Z_DEFAULT_COMPRESSION || level > Z_BEST_COMPRESSION)
        throw_argument_error(CLASS(ValueError), level_position, "must be between -1 and 9");
    if (has_thrown() || !zlib_encoding_argument(encoding, encoding_position)) return VALUE_NULL;
    Codec codec;
    Buffer output = {0};
    int status = zlib_codec_start_deflating(
        &codec, (CodecSettings){(int)level, (int)encoding, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY});
    if (status == Z_OK)
        status = zlib_codec_run(&codec, &(const char *){data->bytes}, string_end(data), Z_FINISH, &output, SIZE_MAX);
    zlib_codec_end(&codec);
    return conclude(status, &output);
}

Value php_zlib_encode(String *data, int64_t encoding, int64_t level) { return encode(data, level, 3, encoding, 2); }
Value php_gzdeflate(String *data, int64_t level, int64_t encoding) { return encode(data, level, 2, encoding, 3); }
Value php_gzencode(String *data, int64_t level, int64_t encoding) { return encode(data, level, 2, encoding, 3); }
Value php_gzcompress(String *data, int64_t level, int64_t encoding) { return encode(data, level, 2, encoding, 3); }

static int inflate_whole(const String *data, int window, size_t limit, Buffer *output) {
    Codec codec;
    int status = zlib_codec_start_inflating(&codec, window);
    output->length = 0;
    if (status == Z_OK)
        status = zlib_codec_run(&codec, &(const char *){data->bytes}, string_end(data), Z_NO_FLUSH, output, limit);
    zlib_codec_end(&codec);
    return status == Z_OK || status == Z_BUF_ERROR ? Z_DATA_ERROR : status;
}

static Value decode(const String *data, int64_t max_length, int window) {
    if (max_length < 0) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
        return VALUE_NULL;
    }
    Buffer output = {0};
    size_t limit = max_length ? (size_t)max_length : SIZE_MAX;
    int status = inflate_whole(data, window, limit, &output);
    if (status == Z_DATA_ERROR && window > WINDOW_OF_EITHER) status = inflate_whole(data, -MAX_WBITS, limit, &output);
    return conclude(status, &output);
}

Value php_zlib_decode(String *data, int64_t max_length) {
    return decode(data, max_length, WINDOW_OF_EITHER + MAX_WBITS);
}
Value php_gzinflate(String *data, int64_t max_length) { return decode(data, max_length, CONSTANT_ZLIB_ENCODING_RAW); }
Value php_gzdecode(String *data, int64_t max_length) { return decode(data, max_length, CONSTANT_ZLIB_ENCODING_GZIP); }
Value php_gzuncompress(String *data, int64_t max_length) {
    return decode(data, max_length, CONSTANT_ZLIB_ENCODING_DEFLATE);
}

typedef struct CompressedOutput {
    Codec codec;
    int encoding;        // zero until the handler has found one that the client accepts
    bool is_automatic;   // zlib.output_compression has started its buffer
    bool is_called_off;  // that setting was turned off after ob_gzhandler's buffer had started
} CompressedOutput;

static StateKey output_key = {.size = sizeof(CompressedOutput)};

static const char *name_of(int encoding) { return encoding == CONSTANT_ZLIB_ENCODING_GZIP ? "gzip" : "deflate"; }

static int accepted_encoding(void) {
    const Value *server = variables_find(global_variables(), LITERAL("_SERVER"));
    const Value *accepted = server && value_deref(*server).tag == TAG_ARRAY
                                ? array_find_c(value_deref(*server).array, "HTTP_ACCEPT_ENCODING")
                                : NULL;
    const char *names = accepted && accepted->tag == TAG_STRING ? accepted->string->bytes : "";
    return strstr(names, "gzip")      ? CONSTANT_ZLIB_ENCODING_GZIP
           : strstr(names, "deflate") ? CONSTANT_ZLIB_ENCODING_DEFLATE
                                      : 0;
}

static void announce(int encoding) {
    String *line = string_format("Content-Encoding: %s", name_of(encoding));
    php_header(line, true, 0);
    php_header(LITERAL("Vary: Accept-Encoding"), false, 0);
    string_release(line);
}

static bool has_own_buffer(void) {
    Array *handlers = php_ob_list_handlers();
    bool is_found = false;
    ARRAY_FOR_EACH(entry, handlers) is_found |= string_is(entry.value.string, "ob_gzhandler");
    array_release(handlers);
    return is_found;
}

Value php_ob_gzhandler(String *data, int64_t flags) {
    CompressedOutput *state = request_state(&output_key);
    bool starts = flags & CONSTANT_PHP_OUTPUT_HANDLER_START;
    if (!state->encoding && !(state->encoding = accepted_encoding())) {
        bool is_dropped = (flags & CONSTANT_PHP_OUTPUT_HANDLER_CLEAN) && (flags & CONSTANT_PHP_OUTPUT_HANDLER_FINAL);
        if (starts && !is_dropped && !output_start.has_happened && has_own_buffer())
            php_header(LITERAL("Vary: Accept-Encoding"), false, 0);
        return VALUE_FALSE;
    }
    if (starts && (state->is_called_off || (output_start.has_happened && request.host->web))) return VALUE_FALSE;
    if ((flags & CONSTANT_PHP_OUTPUT_HANDLER_START) && !output_start.has_happened) announce(state->encoding);
    if (flags & (CONSTANT_PHP_OUTPUT_HANDLER_START | CONSTANT_PHP_OUTPUT_HANDLER_CLEAN)) {
        zlib_codec_end(&state->codec);
        zlib_codec_start_deflating(&state->codec, (CodecSettings){(int)ini_int(INI_ZLIB_OUTPUT_COMPRESSION_LEVEL),
                                                                  state->encoding, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY});
    }
    if (flags & CONSTANT_PHP_OUTPUT_HANDLER_CLEAN) return value_string(string_empty());
    Buffer output = {0};
    int flush = flags & CONSTANT_PHP_OUTPUT_HANDLER_FINAL   ? Z_FINISH
                : flags & CONSTANT_PHP_OUTPUT_HANDLER_FLUSH ? Z_FULL_FLUSH
                                                            : Z_SYNC_FLUSH;
    int status =
        zlib_codec_run(&state->codec, &(const char *){data->bytes}, string_end(data), flush, &output, SIZE_MAX);
    if (status != Z_STREAM_ERROR) return value_string(buffer_finish(&output));
    buffer_discard(&output);
    return VALUE_FALSE;
}

Value php_zlib_get_coding_type(void) {
    int encoding = ((CompressedOutput *)request_state(&output_key))->encoding;
    return encoding ? value_from_c(name_of(encoding)) : VALUE_FALSE;
}

#define AUTOMATIC_NAME "zlib output compression"

static String *compress_buffer(String *contents, int64_t phase) {
    Value compressed = php_ob_gzhandler(contents, phase);
    return compressed.tag == TAG_STRING ? compressed.string : NULL;
}

static const NamedHandler gzip_handler = {compress_buffer,
                                          {AUTOMATIC_NAME, "ob_gzhandler", "mb_output_handler", "URL-Rewriter"}};
const Offer offers_zlib[] = {
    {"output handler", "ob_gzhandler", &gzip_handler}, {"output handler", AUTOMATIC_NAME, &gzip_handler}, {0}};

// The setting may have been turned off again before anything was printed.
static String *compress_output(String *contents, int64_t phase) {
    if ((phase & CONSTANT_PHP_OUTPUT_HANDLER_START) && !ini_bool(INI_ZLIB_OUTPUT_COMPRESSION)) return NULL;
    return compress_buffer(contents, phase);
}

// A setting above 1 is the size of the buffer.
static void start_compressing(int64_t setting) {
    enum { USUAL_CHUNK_SIZE = 16384 };
    CompressedOutput *state = request_state(&output_key);
    if (state->is_automatic || !(state->encoding = accepted_encoding())) return;
    state->is_automatic = true;
    int64_t chunk_size = setting > 1 ? setting : USUAL_CHUNK_SIZE;
    if (output_start_handler(LITERAL(AUTOMATIC_NAME), compress_output, chunk_size) &&
        *ini_text(INI_ZLIB_OUTPUT_HANDLER))
        php_ob_start(value_string(ini_string(INI_ZLIB_OUTPUT_HANDLER)), chunk_size,
                     CONSTANT_PHP_OUTPUT_HANDLER_STDFLAGS);
}

bool ini_accept_ZLIB_OUTPUT_COMPRESSION(String *value, IniStage stage) {
    output_forbid_both(*ini_text(INI_OUTPUT_HANDLER), ini_parse_bool(value));
    if (stage == INI_STAGE_RUNTIME && output_start.has_happened) {
        builtin_warning("Cannot change zlib.output_compression - headers already sent");
        return false;
    }
    if (stage == INI_STAGE_RUNTIME)
        ((CompressedOutput *)request_state(&output_key))->is_called_off = !ini_parse_bool(value) && has_own_buffer();
    if (stage != INI_STAGE_RESTORE && ini_parse_bool(value)) start_compressing(ini_parse_quantity(value, false, NULL));
    return true;
}
