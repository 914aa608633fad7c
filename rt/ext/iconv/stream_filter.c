// rt/ext/iconv/stream_filter.c: the filters named convert.iconv.FROM/TO.
#include "rt/ext/iconv/converter.h"
#include "rt/ext/standard/stream/filter.h"

typedef struct CharsetFilter {
    Filter filter;
    Converter converter;
    String *from, *to;
    String *unfinished;  // the start of a character whose rest has not come
} CharsetFilter;

static bool convert(Filter *filter, String *input, Buffer *output, FilterFlush flush) {
    CharsetFilter *own = (CharsetFilter *)filter;
    String *text = string_concat(own->unfinished, input);
    const char *cursor = text->bytes;
    own->converter.writer.text = *output;
    Conversion outcome = converter_run(&own->converter, &cursor, string_end(text));
    if (flush != FLUSH_NOT) writer_unshift(&own->converter.writer);
    *output = own->converter.writer.text;
    string_release(own->unfinished);
    own->unfinished = outcome == INCOMPLETE_CHARACTER ? string_between(cursor, string_end(text)) : string_empty();
    string_release(text);
    if (outcome == CONVERTED || (outcome == INCOMPLETE_CHARACTER && flush != FLUSH_FOR_CLOSE)) return true;
    builtin_warning("iconv stream filter (\"%s\"=>\"%s\"): invalid multibyte sequence", own->from->bytes,
                    own->to->bytes);
    return false;
}

static void destroy(Filter *filter) {
    CharsetFilter *own = (CharsetFilter *)filter;
    string_release(own->from);
    string_release(own->to);
    string_release(own->unfinished);
}

Filter *charset_filter_create(String *name, UNUSED Value parameters) {
    static const FilterKind kind = {.convert = convert, .destroy = destroy};
    const char *start = name->bytes + strlen("convert.iconv."), *separator = strpbrk(start, "/.");
    if (!separator) return NULL;
    String *from = string_between(start, separator);
    Converter converter;
    if (!converter_open(&converter, from->bytes, separator + 1)) {
        string_release(from);
        return NULL;
    }
    CharsetFilter *own = filter_allocate(sizeof *own, &kind);
    *own = (CharsetFilter){own->filter, converter, from, string_from_c(separator + 1), string_empty()};
    return &own->filter;
}
