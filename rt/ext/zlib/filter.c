// rt/ext/zlib/filter.c: the stream filters zlib.deflate and zlib.inflate.
#include "rt/ext/standard/stream/filter.h"

#include <inttypes.h>

#include "rt/ext/standard/text.h"
#include "rt/ext/zlib/codec.h"

typedef struct ZlibFilter {
    Filter filter;
    Codec codec;
    bool has_ended, holds_input;
} ZlibFilter;

static bool convert(Filter *filter, String *input, Buffer *output, FilterFlush flush) {
    ZlibFilter *zlib = (ZlibFilter *)filter;
    if (zlib->has_ended || (flush == FLUSH_SO_FAR && !zlib->holds_input)) return true;
    zlib->holds_input = flush == FLUSH_NOT;
    int mode = zlib->codec.inflates || flush == FLUSH_SO_FAR ? Z_SYNC_FLUSH
               : flush == FLUSH_FOR_CLOSE                    ? Z_FINISH
                                                             : Z_NO_FLUSH;
    // PHP ends a block before the last bytes of a stream that it reads.
    if (!zlib->codec.inflates && !flush && filter->is_for_reading && filter->stream->is_at_end) mode = Z_FULL_FLUSH;
    int status = zlib_codec_run(&zlib->codec, &(const char *){input->bytes}, string_end(input), mode, output, SIZE_MAX);
    zlib->has_ended = status == Z_STREAM_END;
    if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR || flush) return true;
    builtin_notice("zlib: %s", zError(status));
    return false;
}

static void destroy(Filter *filter) { zlib_codec_end(&((ZlibFilter *)filter)->codec); }

// `value` may be NULL. `problem` goes before the number in a warning.
static void read_setting(const Value *value, int lowest, int highest, const char *problem, int *setting) {
    int64_t number = value ? value_to_int(*value) : *setting;
    if (number >= lowest && number <= highest)
        *setting = (int)number;
    else
        builtin_warning("%s (%" PRId64 ")", problem, number);
}

static CodecSettings read_settings(Value parameters, bool inflates) {
    CodecSettings settings = {Z_DEFAULT_COMPRESSION, -MAX_WBITS, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY};
    bool is_table = parameters.tag == TAG_ARRAY || parameters.tag == TAG_OBJECT,
         is_level = value_is_number(parameters) || parameters.tag == TAG_STRING;
    Array *options = is_table ? value_to_array(parameters) : array_empty();
    if (!inflates)
        read_setting(array_find_c(options, "memory"), 1, MAX_MEM_LEVEL, "Invalid parameter given for memory level",
                     &settings.memory);
    read_setting(array_find_c(options, "window"), -MAX_WBITS,
                 MAX_WBITS + (inflates ? WINDOW_OF_EITHER : WINDOW_OF_GZIP), "Invalid parameter given for window size",
                 &settings.window);
    if (!inflates)
        read_setting(is_level ? &parameters : array_find_c(options, "level"), Z_DEFAULT_COMPRESSION, Z_BEST_COMPRESSION,
                     "Invalid compression level specified.", &settings.level);
    if (!inflates && parameters.tag && !is_table && !is_level) builtin_warning("Invalid filter parameter, ignored");
    array_release(options);
    return settings;
}

Filter *zlib_filter_create(String *name, Value parameters) {
    static const FilterKind kind = {.convert = convert, .destroy = destroy};
    bool inflates = string_is_caseless(name, "zlib.inflate");
    if (!inflates && !string_is_caseless(name, "zlib.deflate")) return NULL;
    CodecSettings settings = read_settings(parameters, inflates);
    ZlibFilter *zlib = filter_allocate(sizeof(ZlibFilter), &kind);
    if ((inflates ? zlib_codec_start_inflating(&zlib->codec, settings.window)
                  : zlib_codec_start_deflating(&zlib->codec, settings)) == Z_OK)
        return &zlib->filter;
    heap_free(zlib);
    return NULL;
}
