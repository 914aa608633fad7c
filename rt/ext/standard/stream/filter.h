// rt/ext/standard/stream/filter.h: the filters through which a stream is read and written.
//
// Data passes as brigades: lists of strings. A kind of filter embeds Filter at the start of a larger struct. A stream
// owns the filters in its chains.
#pragma once

#include "rt/ext/standard/stream/stream.h"

typedef enum FilterStatus {
    FILTER_FAILED,
    FILTER_NEEDS_MORE,
    FILTER_PASSES_ON
} FilterStatus;  // as the PSFS_ constants
typedef enum FilterFlush { FLUSH_NOT, FLUSH_SO_FAR, FLUSH_FOR_CLOSE } FilterFlush;

typedef struct FilterKind {
    // One of these two. `convert` is given each string in turn, and then an empty one if there is a flush.
    bool (*convert)(Filter *filter, String *input, Buffer *output, FilterFlush flush);
    FilterStatus (*run)(Filter *filter, OWNED Array *input, Array *output, int64_t *consumed, FilterFlush flush);
    void (*destroy)(Filter *filter);  // optional
} FilterKind;

struct Filter {
    const FilterKind *kind;
    Stream *stream;
    Filter *next;
    bool is_for_reading;
    Resource *resource;  // owned; NULL unless the program was given one
};

// Makes the filter of a name, or gives NULL. `parameters` may be undefined.
typedef Filter *FilterFactory(String *name, Value parameters);

FilterFactory charset_filter_create;  // iconv's
FilterFactory letter_filter_create, transfer_filter_create, consumed_filter_create, dechunk_filter_create;
FilterFactory zlib_filter_create;  // of the zlib extension

// Names, which may end in ".*", to FilterFactory.
Array **filter_table(void);
// The entry of such a table that fits a name best, or NULL.
const Value *filter_match(const Array *table, String *name);

// A zeroed block of `size` bytes that starts with a Filter.
void *filter_allocate(size_t size, const FilterKind *kind);
// NULL after warning.
Filter *filter_create(String *name, Value parameters);
// False, with the filter gone, if it rejects what has been read ahead.
bool filter_attach(OWNED Filter *filter, Stream *stream, bool is_for_reading, bool goes_first);
// Passes on what the filter holds back, as before it is removed.
bool filter_finish(Filter *filter);
void filter_remove(Filter *filter);

// These run a stream's chain on the data, which may be NULL. Reading adds the result to the buffer. Writing gives the
// number of bytes consumed, or -1.
bool filters_read(Stream *stream, OWNED String *data, FilterFlush flush);
ssize_t filters_write(Stream *stream, OWNED String *data, FilterFlush flush);
