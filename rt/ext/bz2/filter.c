// rt/ext/bz2/filter.c: the stream filters bzip2.compress and bzip2.decompress.
#include <inttypes.h>

#include "rt/ext/bz2/codec.h"

typedef struct Bz2Filter {
    Filter filter;
    Bz2Codec codec;
    bool has_ended, holds_input, takes_several, saves_memory;
} Bz2Filter;

static bool compress(Filter *filter, String *input, Buffer *output, FilterFlush flush) {
    Bz2Filter *bz2 = (Bz2Filter *)filter;
    if (bz2->has_ended || (flush == FLUSH_SO_FAR && !bz2->holds_input)) return true;
    bz2->holds_input = flush == FLUSH_NOT;
    bz2->has_ended = flush == FLUSH_FOR_CLOSE;
    int action = bz2->has_ended ? BZ_FINISH : flush ? BZ_FLUSH : BZ_RUN;
    return bz2_run(&bz2->codec, &(const char *){input->bytes}, input->bytes + input->length, action, output,
                   SIZE_MAX) >= BZ_OK;
}

static bool decompress(Filter *filter, String *input, Buffer *output, UNUSED FilterFlush flush) {
    Bz2Filter *bz2 = (Bz2Filter *)filter;
    for (const char *rest = input->bytes, *end = rest + input->length; rest < end && !bz2->has_ended;) {
        int status = bz2_run(&bz2->codec, &rest, end, BZ_RUN, output, SIZE_MAX);
        if (status < BZ_OK) {
            builtin_notice("Decompression failed");
            return false;
        }
        if (status != BZ_STREAM_END) break;
        bz2_end(&bz2->codec);
        bz2->has_ended = !bz2->takes_several;
        if (!bz2->has_ended) bz2_start_decompressing(&bz2->codec, bz2->saves_memory);
    }
    return true;
}

static void destroy(Filter *filter) { bz2_end(&((Bz2Filter *)filter)->codec); }

static int read_setting(const Value *value, int lowest, int highest, int usual, const char *what) {
    int64_t number = value ? value_to_int(value_deref(*value)) : usual;
    if (number >= lowest && number <= highest) return (int)number;
    builtin_warning("Invalid parameter given for %s (%" PRId64 ")", what, number);
    return usual;
}

static bool is_true(const Value *value) { return value && value_to_bool(value_deref(*value)); }

Filter *bz2_filter_create(String *name, Value parameters) {
    static const FilterKind compressing = {.convert = compress, .destroy = destroy},
                            decompressing = {.convert = decompress, .destroy = destroy};
    bool decompresses = string_is_caseless(name, "bzip2.decompress");
    if (!decompresses && !string_is_caseless(name, "bzip2.compress")) return NULL;
    bool is_table = parameters.tag == TAG_ARRAY || parameters.tag == TAG_OBJECT;
    Array *options = is_table ? value_to_array(parameters) : array_empty();
    Bz2Filter *bz2 = filter_allocate(sizeof(Bz2Filter), decompresses ? &decompressing : &compressing);
    if (decompresses) {
        bz2->takes_several = is_true(array_find_c(options, "concatenated"));
        bz2->saves_memory = is_true(is_table ? array_find_c(options, "small") : parameters.tag ? &parameters : NULL);
        bz2_start_decompressing(&bz2->codec, bz2->saves_memory);
    } else {
        int blocks = read_setting(array_find_c(options, "blocks"), 1, BZ2_LARGEST_BLOCK, BZ2_USUAL_BLOCK,
                                  "number of blocks to allocate");
        bz2_start_compressing(&bz2->codec, blocks,
                              read_setting(array_find_c(options, "work"), 0, 250, 0, "work factor"));
    }
    array_release(options);
    return &bz2->filter;
}
