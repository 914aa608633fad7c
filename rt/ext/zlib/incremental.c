// rt/ext/zlib/incremental.c: DeflateContext and InflateContext.
#include <inttypes.h>

#include "rt/ext/standard/text.h"
#include "rt/ext/zlib/codec.h"

typedef struct Context {
    Codec codec;
    int status;
    String *dictionary;  // NULL if there is none
} Context;

static void destroy(Object *object) {
    zlib_codec_end(&NATIVE(Context, object)->codec);
    string_release(NATIVE(Context, object)->dictionary);
}

const ObjectHandlers handlers_InflateContext = {
    NATIVE_SIZE(Context), .destroy = destroy,
    .refuses_new = "Cannot directly construct InflateContext, use inflate_init() instead"};
const ObjectHandlers handlers_DeflateContext = {
    NATIVE_SIZE(Context), .destroy = destroy,
    .refuses_new = "Cannot directly construct DeflateContext, use deflate_init() instead"};

static int64_t number_option(const Array *options, const char *name, int64_t initial) {
    const Value *value = array_find_c(options, name);
    return value ? value_to_int(*value) : initial;
}

static int bounded_option(const Array *options, const char *name, int initial, int lowest, int highest) {
    int64_t number = number_option(options, name, initial);
    if ((number < lowest || number > highest) && !has_thrown())
        throw_error(CLASS(ValueError), "deflate_init(): \"%s\" option must be between %d and %d", name, lowest,
                    highest);
    return (int)number;
}

static String *join_words(const Array *words) {
    Buffer joined = {0};
    ARRAY_FOR_EACH(entry, words) {
        String *word = value_to_string(entry.value);
        if (!has_thrown() && (!word->length || string_has_nul(word)))
            throw_argument_error(CLASS(ValueError), 2, "must not contain %s",
                                 word->length ? "strings with null bytes" : "empty strings");
        buffer_add(&joined, word->bytes, word->length + 1);
        string_release(word);
    }
    return buffer_finish(&joined);
}

static String *dictionary_option(const Array *options) {
    const Value *slot = has_thrown() ? NULL : array_find_c(options, "dictionary");
    if (!slot) return NULL;
    Value words = value_deref(*slot);
    if (words.tag == TAG_STRING) return string_retain(words.string);
    if (words.tag == TAG_ARRAY) return array_count(words.array) ? join_words(words.array) : NULL;
    throw_argument_error(CLASS(TypeError), 2, "must be of type zero-terminated string or array, %s given",
                         value_name(words));
    return NULL;
}

static int window_for(int64_t encoding, int bits) { return encoding < 0 ? -bits : (int)encoding - MAX_WBITS + bits; }

static int set_dictionary(Context *context) {
    return (context->codec.inflates ? inflateSetDictionary : deflateSetDictionary)(
        &context->codec.stream, (const Bytef *)context->dictionary->bytes, (uInt)context->dictionary->length);
}

static Value finish_start(OWNED Object *object, int status, bool wants_dictionary) {
    Context *context = NATIVE(Context, object);
    if (status == Z_OK && wants_dictionary && context->dictionary) status = set_dictionary(context);
    if (status == Z_OK || context->codec.stream.state) return value_object(object);
    if (!has_thrown())
        builtin_warning("Failed allocating zlib.%s context",
                        object->class == CLASS(InflateContext) ? "inflate" : "deflate");
    object_release(object);
    return VALUE_FALSE;
}

Value php_deflate_init(int64_t encoding, Value argument) {
    enum { USUAL_MEMORY = 8 };
    Array *options = value_to_array(argument);
    CodecSettings settings = {
        .level = bounded_option(options, "level", Z_DEFAULT_COMPRESSION, Z_DEFAULT_COMPRESSION, Z_BEST_COMPRESSION)};
    settings.memory = bounded_option(options, "memory", USUAL_MEMORY, 1, MAX_MEM_LEVEL);
    settings.window = window_for(encoding, bounded_option(options, "window", MAX_WBITS, SMALLEST_WINDOW, MAX_WBITS));
    int64_t strategy = number_option(options, "strategy", Z_DEFAULT_STRATEGY);
    if ((strategy < Z_DEFAULT_STRATEGY || strategy > Z_FIXED) && !has_thrown())
        throw_error(CLASS(ValueError), "deflate_init(): \"strategy\" option must be one of ZLIB_FILTERED, "
                                       "ZLIB_HUFFMAN_ONLY, ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY");
    settings.strategy = (int)strategy;
    class_initialize(CLASS(DeflateContext));
    Object *object = object_allocate(CLASS(DeflateContext));
    NATIVE(Context, object)->dictionary = dictionary_option(options);
    array_release(options);
    bool is_valid = !has_thrown() && zlib_encoding_argument(encoding, 1);
    return finish_start(
        object, is_valid ? zlib_codec_start_deflating(&NATIVE(Context, object)->codec, settings) : Z_STREAM_ERROR,
        true);
}

Value php_inflate_init(int64_t encoding, Value argument) {
    Array *options = value_to_array(argument);
    int64_t bits = number_option(options, "window", MAX_WBITS);
    if (bits < SMALLEST_WINDOW || bits > MAX_WBITS)
        throw_error(CLASS(ValueError), "zlib window size (logarithm) (%" PRId64 ") must be within 8..15", bits);
    class_initialize(CLASS(InflateContext));
    Object *object = object_allocate(CLASS(InflateContext));
    NATIVE(Context, object)->dictionary = dictionary_option(options);
    array_release(options);
    if (!has_thrown() && !zlib_is_encoding(encoding))
        throw_error(CLASS(ValueError),
                    "Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE");
    // Only raw data cannot ask for its dictionary.
    return finish_start(
        object,
        has_thrown() ? Z_STREAM_ERROR
                     : zlib_codec_start_inflating(&NATIVE(Context, object)->codec, window_for(encoding, (int)bits)),
        encoding < 0);
}

static bool is_flush_mode(int64_t mode) {
    if (mode >= Z_NO_FLUSH && mode <= Z_BLOCK) return true;
    throw_argument_error(CLASS(ValueError), 3,
                         "must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, ZLIB_FULL_FLUSH, "
                         "ZLIB_BLOCK, or ZLIB_FINISH");
    return false;
}

Value php_deflate_add(Object *object, String *data, int64_t flush_mode) {
    Codec *codec = &NATIVE(Context, object)->codec;
    Buffer output = {0};
    if (is_flush_mode(flush_mode) && (data->length || flush_mode == Z_FINISH) &&
        zlib_codec_run(codec, &(const char *){data->bytes}, string_end(data), (int)flush_mode, &output, SIZE_MAX) ==
            Z_STREAM_END)
        deflateReset(&codec->stream);
    return value_string(buffer_finish(&output));
}

// What is wrong, or NULL.
static const char *inflate_more(Context *context, const String *data, int flush, Buffer *output) {
    const char *rest = data->bytes;
    while ((context->status = zlib_codec_run(&context->codec, &rest, string_end(data), flush, output, SIZE_MAX)) ==
           Z_NEED_DICT) {
        if (!context->dictionary)
            return "Inflating this data requires a preset dictionary, please specify it in the options array of "
                   "inflate_init()";
        if (set_dictionary(context) != Z_OK)
            return "Dictionary does not match expected dictionary (incorrect adler32 hash)";
    }
    return context->status >= Z_OK || context->status == Z_BUF_ERROR ? NULL : zError(context->status);
}

Value php_inflate_add(Object *object, String *data, int64_t flush_mode) {
    Context *context = NATIVE(Context, object);
    if (!is_flush_mode(flush_mode)) return VALUE_NULL;
    if (context->status == Z_STREAM_END) context->status = inflateReset(&context->codec.stream);
    Buffer output = {0};
    const char *problem =
        data->length || flush_mode == Z_FINISH ? inflate_more(context, data, (int)flush_mode, &output) : NULL;
    if (!problem) return value_string(buffer_finish(&output));
    buffer_discard(&output);
    builtin_warning("%s", problem);
    return VALUE_FALSE;
}

int64_t php_inflate_get_status(Object *object) { return NATIVE(Context, object)->status; }
int64_t php_inflate_get_read_len(Object *object) { return (int64_t)NATIVE(Context, object)->codec.stream.total_in; }
