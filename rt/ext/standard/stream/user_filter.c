// rt/ext/standard/stream/user_filter.c: filters written in PHP, and the buckets and brigades that they handle.
#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/stream/user_wrapper.h"
#include "standard_stubs.h"

typedef struct UserFilter {
    Filter filter;
    Object *object;
} UserFilter;

typedef struct UserBucket {
    String *data;
    int64_t brigade_id;  // of the one that it was last put in
} UserBucket;

static void release_bucket(void *bucket) {
    string_release(((UserBucket *)bucket)->data);
    heap_free(bucket);
}

// A brigade's data is a borrowed Array of strings and buckets. It is closed when the call of filter() ends.
static const ResourceKind brigade_resource = {.name = "userfilter.bucket brigade"};
static const ResourceKind bucket_resource = {"userfilter.bucket", release_bucket};

static void show_stream(Object *object, Resource *stream) {
    if (has_thrown() || !object_has(object, LITERAL("stream"), object->class, PRESENCE_EXISTS)) return;
    object_write(object, LITERAL("stream"), object->class, stream ? value_retain(value_resource(stream)) : VALUE_NULL);
}

static String *data_of(Value piece) {
    return piece.tag == TAG_STRING ? piece.string : ((UserBucket *)piece.resource->data)->data;
}

static void close_brigade(OWNED Resource *brigade) {
    ARRAY_FOR_EACH(entry, brigade->data) value_replace(entry.slot, value_string(string_retain(data_of(entry.value))));
    resource_close(brigade);
    counted_release(&brigade->header);
}

static FilterStatus run_user(Filter *filter, Array *input, Array *output, int64_t *consumed, FilterFlush flush) {
    Object *object = ((UserFilter *)filter)->object;
    show_stream(object, filter->stream->resource);
    Resource *in = resource_new(&brigade_resource, input), *out = resource_new(&brigade_resource, output);
    Value count = consumed ? value_int(*consumed) : VALUE_NULL;
    slot_make_reference(&count);
    Value result =
        user_call(object, LITERAL("filter"),
                  ARGUMENTS(value_resource(in), value_resource(out), count, value_bool(flush == FLUSH_FOR_CLOSE)));
    if (!result.tag) builtin_warning("Failed to call filter function");
    int64_t status = value_to_int(result);
    if (consumed) *consumed = value_to_int(count);
    close_brigade(in);
    close_brigade(out);
    if (array_count(input)) builtin_warning("Unprocessed filter buckets remaining on input brigade");
    // The object must not keep its own stream alive.
    Object *pending = exception_take();
    show_stream(object, NULL);
    if (pending) throw_object(pending);
    value_release(result);
    value_release(count);
    array_release(input);
    return status == CONSTANT_PSFS_PASS_ON     ? FILTER_PASSES_ON
           : status == CONSTANT_PSFS_ERR_FATAL ? FILTER_FAILED
                                               : FILTER_NEEDS_MORE;
}

static void destroy_user(Filter *filter) {
    Object *object = ((UserFilter *)filter)->object;
    value_release(user_call(object, LITERAL("onclose"), NO_ARGUMENTS));
    object_release(object);
}

static const FilterKind user_kind = {.run = run_user, .destroy = destroy_user};

// Names of filters, to names of classes.
static StateKey classes_key = {.size = sizeof(Array *)};

static Filter *create_user_filter(String *name, Value parameters) {
    String *class_name = filter_match(*(Array **)request_state(&classes_key), name)->string;
    Class *class = class_load(class_name);
    if (!class && !has_thrown())
        builtin_warning("User-filter \"%s\" requires class \"%s\", but that class is not defined", name->bytes,
                        class_name->bytes);
    Object *object = class ? object_new(class) : NULL;
    if (!object) return NULL;
    object_write(object, LITERAL("filtername"), class, value_string(string_retain(name)));
    if (!has_thrown() && (parameters.tag || !object_is(object, CLASS(php_user_filter))))
        object_write(object, LITERAL("params"), class, parameters.tag ? value_retain(parameters) : VALUE_NULL);
    Value result = user_call(object, LITERAL("oncreate"), NO_ARGUMENTS);
    value_release(result);
    if (result.tag == TAG_FALSE) {
        object_release(object);
        return NULL;
    }
    UserFilter *user = filter_allocate(sizeof(UserFilter), &user_kind);
    user->object = object;
    return &user->filter;
}

bool php_stream_filter_register(String *filter_name, String *class) {
    if (!filter_name->length || !class->length) {
        throw_argument_error(CLASS(ValueError), filter_name->length ? 2 : 1, "must be a non-empty string");
        return false;
    }
    if (table_find(*filter_table(), filter_name)) return false;
    Array **classes = request_state(&classes_key);
    if (!*classes) *classes = array_new_hashed(0);
    array_set(*classes, key_name(filter_name), value_string(string_retain(class)));
    table_set(filter_table(), filter_name, create_user_filter);
    return true;
}

static Object *bucket_new(OWNED String *data) {
    Object *bucket = object_new(CLASS(StreamBucket));
    UserBucket *native = heap_allocate(sizeof(UserBucket));
    *native = (UserBucket){.data = string_retain(data)};
    bucket->slots[SLOT_StreamBucket__bucket] = value_resource(resource_new(&bucket_resource, native));
    bucket->slots[SLOT_StreamBucket__data] = value_string(data);
    bucket->slots[SLOT_StreamBucket__datalen] = bucket->slots[SLOT_StreamBucket__dataLength] =
        value_int((int64_t)data->length);
    return bucket;
}

Object *php_stream_bucket_make_writeable(Value handle) {
    Array *brigade = resource_argument(handle, 1, &brigade_resource);
    if (!brigade || !array_count(brigade)) return NULL;
    Value piece = array_shift(brigade);
    Object *bucket = bucket_new(string_retain(data_of(piece)));
    value_release(piece);
    return bucket;
}

Object *php_stream_bucket_new(Value stream, String *buffer) {
    return stream_argument(stream, 1) ? bucket_new(string_retain(buffer)) : NULL;
}

static void take_out(Array *brigade, const Resource *bucket) {
    ARRAY_FOR_EACH(entry, brigade) {
        if (entry.value.resource == bucket) array_remove(brigade, entry.key);
    }
}

static void add_bucket(Value handle, const Object *bucket, bool goes_first) {
    Value resource = value_deref(bucket->slots[SLOT_StreamBucket__bucket]),
          data = value_deref(bucket->slots[SLOT_StreamBucket__data]);
    Array *brigade = resource_argument(handle, 1, &brigade_resource);
    if (!brigade) return;
    if (resource.tag != TAG_RESOURCE) {
        throw_argument_error(CLASS(ValueError), 2, "must have a \"bucket\" property");
        return;
    }
    UserBucket *native = resource_argument(resource, 2, &bucket_resource);
    if (!native) return;
    if (data.tag == TAG_STRING) {
        string_release(native->data);
        native->data = string_retain(data.string);
    }
    if (native->brigade_id == handle.resource->id) take_out(brigade, resource.resource);
    native->brigade_id = handle.resource->id;
    uint32_t waiting = array_count(brigade);
    array_append(brigade, value_retain(resource));
    for (; goes_first && waiting; waiting--) array_append(brigade, array_shift(brigade));
}

void php_stream_bucket_prepend(Value brigade, Object *bucket) { add_bucket(brigade, bucket, true); }
void php_stream_bucket_append(Value brigade, Object *bucket) { add_bucket(brigade, bucket, false); }

int64_t php_php_user_filter__filter(UNUSED Object *self, UNUSED Value in, UNUSED Value out, UNUSED Reference *consumed,
                                    UNUSED bool closing) {
    return CONSTANT_PSFS_ERR_FATAL;
}

bool php_php_user_filter__onCreate(UNUSED Object *self) { return true; }
void php_php_user_filter__onClose(UNUSED Object *self) {}
