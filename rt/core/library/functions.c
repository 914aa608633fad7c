// rt/core/library/functions.c: Core's functions on strings, frames, resources and the collector, and exit() and
// clone().

#include "core_stubs.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"
#include "rt/core/values/resource.h"

String *php_zend_version(void) {
    return string_format("%d.%d.%d", (int)CONSTANT_PHP_MAJOR_VERSION - 4, (int)CONSTANT_PHP_MINOR_VERSION,
                         (int)CONSTANT_PHP_RELEASE_VERSION);
}

Object *php_clone(Object *object, Array *withProperties) {
    return object_clone(object, current_scope(), withProperties);
}

void php_exit(Value status) {
    if (status.tag == TAG_STRING)
        output_string(status.string);
    else
        request.exit_status = (int)status.integer;
    if (!has_thrown()) throw_object(object_retain(&unwind_for_exit));
}

int64_t php_strlen(String *string) { return (int64_t)string->length; }

int64_t php_strcmp(String *string1, String *string2) {
    return bytes_compare(string1->bytes, string1->length, string2->bytes, string2->length);
}

int64_t php_strcasecmp(String *string1, String *string2) {
    return bytes_compare_caseless(string1->bytes, string1->length, string2->bytes, string2->length);
}

static bool is_not_negative(int64_t argument, uint32_t position) {
    if (argument < 0) throw_argument_error(CLASS(ValueError), position, "must be greater than or equal to 0");
    return argument >= 0;
}

static size_t at_most(const String *string, int64_t length) {
    return string->length < (size_t)length ? string->length : (size_t)length;
}

int64_t php_strncmp(String *string1, String *string2, int64_t length) {
    if (!is_not_negative(length, 3)) return 0;
    return bytes_compare(string1->bytes, at_most(string1, length), string2->bytes, at_most(string2, length));
}

int64_t php_strncasecmp(String *string1, String *string2, int64_t length) {
    if (!is_not_negative(length, 3)) return 0;
    return bytes_compare_caseless(string1->bytes, at_most(string1, length), string2->bytes, at_most(string2, length));
}

// The frame of the function that called the running builtin, or NULL after throwing `complaint`.
static Frame *calling_function(const char *complaint) {
    Frame *frame = user_frame();
    if (frame && !(frame_code(frame)->flags & CODE_FILE)) return frame;
    throw_error(CLASS(Error), "%s", complaint);
    return NULL;
}

static Value argument_value(Frame *frame, uint32_t position) {
    Value argument = *frame_argument(frame, position);
    return argument.tag == TAG_UNDEFINED ? VALUE_NULL : value_copy(argument);
}

int64_t php_func_num_args(void) {
    Frame *frame = calling_function("func_num_args() must be called from a function context");
    return frame ? frame->argument_count : 0;
}

Value php_func_get_arg(int64_t position) {
    if (!is_not_negative(position, 1)) return VALUE_NULL;
    Frame *frame = calling_function("func_get_arg() cannot be called from the global scope");
    if (frame && position < frame->argument_count) return argument_value(frame, (uint32_t)position);
    throw_argument_error(CLASS(Error), 1,
                         "must be less than the number of the arguments passed to the currently executed function");
    return VALUE_NULL;
}

Array *php_func_get_args(void) {
    Frame *frame = calling_function("func_get_args() cannot be called from the global scope");
    if (!frame) return NULL;
    Array *arguments = array_new(frame->argument_count);
    for (uint32_t i = 0; i < frame->argument_count; i++) array_append(arguments, argument_value(frame, i));
    return arguments;
}

Array *php_get_defined_vars(void) {
    return user_frame() ? variables_snapshot(frame_variables(user_frame())) : array_empty();
}

Array *php_debug_backtrace(int64_t options, int64_t limit) {
    return limit < 0 ? array_empty() : backtrace_capture(request.frame->caller, (int)options, (size_t)limit);
}

void php_debug_print_backtrace(int64_t options, int64_t limit) {
    Array *trace = php_debug_backtrace(options, limit);
    String *text = backtrace_to_string(trace, false);
    output_string(text);
    string_release(text);
    array_release(trace);
}

static bool is_resource(Value value) {
    if (value.tag == TAG_RESOURCE) return true;
    throw_argument_error(CLASS(TypeError), 1, "must be of type resource, %s given", value_name(value));
    return false;
}

String *php_get_resource_type(Value resource) {
    return is_resource(resource) ? string_from_c(resource_type_name(resource.resource)) : NULL;
}

int64_t php_get_resource_id(Value resource) { return is_resource(resource) ? resource.resource->id : 0; }

static bool is_resource_type(const String *type) {
    static const char *const names[] = {"Unknown",           "stream",
                                        "persistent stream", "stream-context",
                                        "stream filter",     "process",
                                        "userfilter.filter", "userfilter.bucket",
                                        "stream-factory",    "userfilter.bucket brigade"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (string_is(type, names[i])) return true;
    return false;
}

Array *php_get_resources(String *type) {
    if (type && !is_resource_type(type)) {
        throw_argument_error(CLASS(ValueError), 1, "must be a valid resource type");
        return NULL;
    }
    Array *found = array_new(0);
    for (Resource *resource = resource_oldest(); resource; resource = resource->newer)
        if (!type || string_is(type, resource_type_name(resource)))
            array_set(found, key_int(resource->id), value_retain(value_resource(resource)));
    return found;
}

int64_t php_gc_mem_caches(void) {
    references_trim();
    return (int64_t)heap_trim();
}

int64_t php_gc_collect_cycles(void) { return (int64_t)collect_cycles(); }

bool php_gc_enabled(void) { return ini_bool(INI_ZEND_ENABLE_GC); }

void php_gc_enable(void) { ini_set(INI_ZEND_ENABLE_GC, LITERAL("1")); }

void php_gc_disable(void) { ini_set(INI_ZEND_ENABLE_GC, LITERAL("0")); }

// There is no buffer of roots. The threshold is the size of the heap at which the next collection runs.
Array *php_gc_status(void) {
    const CollectorStatus *status = collector_status();
    Array *fields = array_new_hashed(12);
    array_set_c(fields, "running", value_bool(status->is_running));
    array_set_c(fields, "protected", VALUE_FALSE);
    array_set_c(fields, "full", VALUE_FALSE);
    array_set_c(fields, "runs", value_int((int64_t)status->runs));
    array_set_c(fields, "collected", value_int((int64_t)status->collected));
    array_set_c(fields, "threshold", value_int((int64_t)(heap.next_collection / sizeof(Object))));
    array_set_c(fields, "buffer_size", value_int(0));
    array_set_c(fields, "roots", value_int(0));
    array_set_c(fields, "application_time", value_float(seconds_since_epoch() - request.start_time));
    array_set_c(fields, "collector_time", value_float(status->collector_time));
    array_set_c(fields, "destructor_time", value_float(status->destructor_time));
    array_set_c(fields, "free_time", value_float(status->free_time));
    return fields;
}
