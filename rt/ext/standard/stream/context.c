#include "rt/ext/standard/stream/context.h"

#include "rt/ext/standard/stream/stream.h"
#include "standard_stubs.h"

typedef struct Context {
    Array *options;  // by wrapper, and then by name
    Value notification;
} Context;

static void close_context(void *data) {
    Context context = *(Context *)data;
    heap_free(data);
    array_release(context.options);
    value_release(context.notification);
}

static const ResourceKind context_resource = {"stream-context", close_context};

static Resource *context_new(void) {
    Context *context = heap_allocate(sizeof(Context));
    *context = (Context){array_empty(), VALUE_UNDEFINED};
    return resource_new(&context_resource, context);
}

static StateKey default_key = {.size = sizeof(Resource *)};

Resource *context_default(void) {
    Resource **context = request_state(&default_key);
    if (!*context || !(*context)->kind) *context = context_new();
    return *context;
}

Resource *context_default_if_made(void) { return *(Resource **)request_state(&default_key); }

Resource *stream_context_argument(Value value, uint32_t position) {
    if (value.tag <= TAG_NULL) return context_default();
    if (value.tag != TAG_RESOURCE) {
        throw_argument_error(CLASS(TypeError), position, "must be of type resource or null, %s given",
                             value_name(value));
        return NULL;
    }
    if (value.resource->kind == &context_resource) return value.resource;
    resource_argument(value, position, &(ResourceKind){.name = "Stream-Context"});
    return NULL;
}

Resource *stream_context_unless_declined(Value value, uint32_t position, int64_t flags) {
    return value.tag == TAG_NULL && (flags & CONSTANT_FILE_NO_DEFAULT_CONTEXT)
               ? NULL
               : stream_context_argument(value, position);
}

Value context_option(const Resource *context, const char *wrapper, const char *name) {
    const Value *options = context && context->kind ? array_find_c(((Context *)context->data)->options, wrapper) : NULL;
    const Value *option = options ? array_find_c(options->array, name) : NULL;
    return option ? *option : VALUE_UNDEFINED;
}

void context_notify(const Resource *context, Notification news) {
    Value callback = context && context->kind ? ((Context *)context->data)->notification : VALUE_UNDEFINED;
    Callable callable;
    if (!callback.tag || !callable_resolve(callback, &callable, NULL)) return;
    Value message = news.message ? value_from_c(news.message) : VALUE_NULL;
    value_release(
        callable_call(&callable, ARGUMENTS(value_int(news.code), value_int(news.severity), message,
                                           value_int(news.detail), value_int(news.transferred), value_int(news.size))));
    value_release(message);
    callable_release(&callable);
}

// The first argument, which is a context or a stream. NULL after throwing.
static Context *context_or_stream(Value value) {
    Stream *stream = stream_of(value);
    if (stream && !stream->context) stream->context = context_new();
    if (stream) value = value_resource(stream->context);
    if (value.tag != TAG_RESOURCE || value.resource->kind == &context_resource)
        return resource_argument(value, 1, &context_resource);
    throw_argument_error(CLASS(TypeError), 1, "must be a valid stream/context");
    return NULL;
}

static void set_option(Context *context, String *wrapper, String *name, Value value) {
    Value *options = array_place(array_separate(&context->options), key_name(wrapper));
    if (options->tag != TAG_ARRAY) *options = value_array(array_new_hashed(0));
    array_set(array_separate(&options->array), key_name(name), value_retain(value));
}

void context_set_option(Resource *context, String *wrapper, String *name, Value value) {
    if (context && context->kind) set_option(context->data, wrapper, name, value);
}

static bool set_options(Context *context, const Array *options) {
    ARRAY_FOR_EACH(wrapper, options) {
        if (!wrapper.key.string || wrapper.value.tag != TAG_ARRAY) {
            throw_error(CLASS(ValueError), "Options should have the form [\"wrappername\"][\"optionname\"] = $value");
            return false;
        }
        ARRAY_FOR_EACH(option, wrapper.value.array) {
            if (option.key.string) set_option(context, wrapper.key.string, option.key.string, option.value);
        }
    }
    return true;
}

static void set_parameters(Context *context, const Array *parameters) {
    const Value *notification = array_find_c(parameters, "notification"),
                *options = array_find_c(parameters, "options");
    if (notification) {
        Callable callable;
        String *problem = NULL;
        if (!callable_resolve(value_deref(*notification), &callable, &problem)) {
            if (!has_thrown())
                throw_argument_error(CLASS(TypeError), 1, "must be an array with valid callbacks as values, %s",
                                     problem->bytes);
            string_release(problem);
            return;
        }
        value_replace(&context->notification, callable_to_value(&callable));
        callable_release(&callable);
    }
    if (options && value_deref(*options).tag == TAG_ARRAY)
        set_options(context, value_deref(*options).array);
    else if (options)
        throw_error(CLASS(TypeError), "Invalid stream/context parameter");
}

Value php_stream_context_create(Array *options, Array *parameters) {
    Resource *context = context_new();
    if ((!options || set_options(context->data, options)) && parameters) set_parameters(context->data, parameters);
    return value_resource(context);
}

void php_stream_context_set_params(Value subject, Array *parameters) {
    Context *context = context_or_stream(subject);
    if (context) set_parameters(context, parameters);
}

Array *php_stream_context_get_params(Value subject) {
    const Context *context = context_or_stream(subject);
    if (!context) return NULL;
    Array *parameters = array_new_hashed(2);
    if (context->notification.tag) array_set_c(parameters, "notification", value_retain(context->notification));
    array_set_c(parameters, "options", value_array(array_retain(context->options)));
    return parameters;
}

void php_stream_context_set_option(Value subject, Value wrapper, String *name, Value value) {
    if (builtin_argument_count() == 2)
        raise_deprecated("Calling stream_context_set_option() with 2 arguments is deprecated, use "
                         "stream_context_set_options() instead");
    Context *context = has_thrown() ? NULL : context_or_stream(subject);
    if (!context) return;
    bool is_many = wrapper.tag == TAG_ARRAY;
    const char *reason =
        is_many ? "argument #2 ($wrapper_or_options) is an array" : "argument #2 ($wrapper_or_options) is a string";
    if (is_many == (name != NULL))
        throw_argument_error(CLASS(ValueError), 3, "%s be null when %s", is_many ? "must" : "cannot", reason);
    else if (is_many == (value.tag != TAG_UNDEFINED))
        throw_argument_error(CLASS(ValueError), 4, "%s be provided when %s", is_many ? "cannot" : "must", reason);
    else if (is_many)
        set_options(context, wrapper.array);
    else
        set_option(context, wrapper.string, name, value);
}

void php_stream_context_set_options(Value subject, Array *options) {
    Context *context = context_or_stream(subject);
    if (context) set_options(context, options);
}

Array *php_stream_context_get_options(Value subject) {
    const Context *context = context_or_stream(subject);
    return context ? array_retain(context->options) : NULL;
}

Value php_stream_context_get_default(Array *options) {
    if (options) set_options(context_default()->data, options);
    return value_retain(value_resource(context_default()));
}

Value php_stream_context_set_default(Array *options) { return php_stream_context_get_default(options); }
