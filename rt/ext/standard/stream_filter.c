// rt/ext/standard/stream_filter.c: finding filters by name, and putting them on streams.
#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/filter.h"
#include "standard_stubs.h"

static void add_builtin_factories(void *table) {
    table_set(table, LITERAL("zlib.*"), zlib_filter_create);
    FOR_EACH_OFFER(offer, "filter") {
        String *name = string_from_c(offer->name);
        table_set(table, name, offer->thing);
        string_release(name);
    }
    table_set(table, LITERAL("convert.iconv.*"), charset_filter_create);
    table_set(table, LITERAL("string.rot13"), letter_filter_create);
    table_set(table, LITERAL("string.toupper"), letter_filter_create);
    table_set(table, LITERAL("string.tolower"), letter_filter_create);
    table_set(table, LITERAL("convert.*"), transfer_filter_create);
    table_set(table, LITERAL("consumed"), consumed_filter_create);
    table_set(table, LITERAL("dechunk"), dechunk_filter_create);
}

static StateKey factories_key = {.size = sizeof(Array *), .start = add_builtin_factories};
Array **filter_table(void) { return request_state(&factories_key); }

const Value *filter_match(const Array *table, String *name) {
    const Value *found = array_find_name(table, name);
    const char *dot = name->bytes + name->length;
    while (!found && (dot = memrchr(name->bytes, '.', (size_t)(dot - name->bytes)))) {
        String *pattern = string_format("%.*s.*", (int)(dot - name->bytes), name->bytes);
        found = array_find_name(table, pattern);
        string_release(pattern);
    }
    return found;
}

Filter *filter_create(String *name, Value parameters) {
    const Value *factory = filter_match(*filter_table(), name);
    Filter *filter = factory ? ((FilterFactory *)factory->pointer)(name, parameters) : NULL;
    if (!filter) builtin_warning("Unable to %slocate filter \"%s\"", factory ? "create or " : "", name->bytes);
    return filter;
}

Array *php_stream_get_filters(void) {
    Array *names = array_new(0);
    ARRAY_FOR_EACH(entry, *filter_table()) array_append(names, key_to_value(entry.key));
    return names;
}

static const ResourceKind filter_resource = {.name = "stream filter"};

static Filter *attach_new(Stream *stream, String *name, Value parameters, bool is_for_reading, bool goes_first) {
    stream->protection++;
    Filter *filter = filter_create(name, parameters);
    bool is_attached = filter && filter_attach(filter, stream, is_for_reading, goes_first);
    stream->protection--;
    return is_attached ? filter : NULL;
}

static Value add_filter(Value handle, String *name, int64_t mode, Value parameters, bool goes_first) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream) return VALUE_NULL;
    bool is_chosen = mode & CONSTANT_STREAM_FILTER_ALL;
    bool reads = is_chosen ? mode & CONSTANT_STREAM_FILTER_READ : strpbrk(stream->mode, "r+") != NULL;
    bool writes = is_chosen ? mode & CONSTANT_STREAM_FILTER_WRITE : strpbrk(stream->mode, "wa+") != NULL;
    Filter *filter = reads ? attach_new(stream, name, parameters, true, goes_first) : NULL;
    if (writes && (filter || !reads)) filter = attach_new(stream, name, parameters, false, goes_first);
    if (!filter) return VALUE_FALSE;
    filter->resource = resource_new(&filter_resource, filter);
    return value_retain(value_resource(filter->resource));
}

Value php_stream_filter_prepend(Value stream, String *name, int64_t mode, Value parameters) {
    return add_filter(stream, name, mode, parameters, true);
}
Value php_stream_filter_append(Value stream, String *name, int64_t mode, Value parameters) {
    return add_filter(stream, name, mode, parameters, false);
}

bool php_stream_filter_remove(Value handle) {
    Filter *filter = resource_argument(handle, 1, &filter_resource);
    if (!filter) return false;
    if (filter->stream->protection || !filter_finish(filter)) {
        builtin_warning("Unable to flush filter, not removing");
        return false;
    }
    filter_remove(filter);
    return true;
}
