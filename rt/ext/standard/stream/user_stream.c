// rt/ext/standard/stream/user_stream.c: streams whose operations are the methods of the object in `wrapper_data`.
#include <inttypes.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/user_wrapper.h"
#include "rt/platform/descriptor.h"
#include "standard_stubs.h"

static bool find_method(Object *object, String *name, Callable *callable) {
    Function *method = table_find(object->class->methods, name);
    if (method && (method->modifiers & (MODIFIER_PUBLIC | MODIFIER_STATIC)) == MODIFIER_PUBLIC) {
        *callable = (Callable){method, object, value_retain(value_object(object))};
        return true;
    }
    Array *pair = array_new(2);
    array_append(pair, value_retain(value_object(object)));
    array_append(pair, value_string(string_retain(name)));
    bool is_found = callable_resolve(value_array(pair), callable, NULL);
    array_release(pair);
    return is_found;
}

Value user_call(Object *object, String *method, size_t count, const Value *arguments) {
    Callable callable;
    if (!find_method(object, method, &callable)) return VALUE_UNDEFINED;
    Value result = callable_call(&callable, count, arguments);
    callable_release(&callable);
    return result;
}

Value user_call_required(Object *object, String *method, size_t count, const Value *arguments) {
    Value result = user_call(object, method, count, arguments);
    if (!result.tag) builtin_warning("%s::%s is not implemented!", object->class->name->bytes, method->bytes);
    return result;
}

static int64_t status_field(const Array *fields, String *name) {
    const Value *field = array_find_name(fields, name);
    return field ? value_to_int(*field) : 0;
}

bool user_status(Value fields, FileStatus *status) {
    bool is_array = fields.tag == TAG_ARRAY;
    String *const *name = stat_field_names;
#define WRITE(member, shown) status->member = (__typeof__(status->member))status_field(fields.array, *name++);
    if (is_array) {
        STAT_FIELDS(WRITE)
    }
#undef WRITE
    value_release(fields);
    return is_array;
}

static Object *object_of(const Stream *stream) { return stream->wrapper_data.object; }
static const char *class_name(const Stream *stream) { return object_of(stream)->class->name->bytes; }

static bool is_truthy(OWNED Value value) {
    bool truth = value_to_bool(value);
    value_release(value);
    return truth;
}

static Value ask_for_end(Stream *stream) {
    Value answer = user_call(object_of(stream), LITERAL("stream_eof"), NO_ARGUMENTS);
    if (!answer.tag) builtin_warning("%s::stream_eof is not implemented! Assuming EOF", class_name(stream));
    return answer.tag && !has_thrown() ? answer : VALUE_TRUE;
}

static ssize_t read_user(Stream *stream, char *bytes, size_t size) {
    Value result = user_call_required(object_of(stream), LITERAL("stream_read"), ARGUMENTS(value_int((int64_t)size)));
    if (!result.tag || result.tag == TAG_FALSE || has_thrown()) return -1;
    String *text = value_to_string(result);
    value_release(result);
    if (text->length > size)
        builtin_warning(
            "%s::stream_read - read %zu bytes more data than requested (%zu read, %zu max) - excess data will be lost",
            class_name(stream), text->length - size, text->length, size);
    else
        size = text->length;
    memcpy(bytes, text->bytes, size);
    string_release(text);
    if (has_thrown()) return -1;
    if (is_truthy(ask_for_end(stream))) stream->is_at_end = true;
    return has_thrown() ? -1 : (ssize_t)size;
}

static ssize_t write_user(Stream *stream, const char *bytes, size_t size) {
    Value data = value_from_bytes(bytes, size),
          result = user_call_required(object_of(stream), LITERAL("stream_write"), 1, &data);
    int64_t count = !result.tag || result.tag == TAG_FALSE || has_thrown() ? -1 : value_to_int(result);
    value_release(result);
    value_release(data);
    if (count <= (int64_t)size) return count;
    builtin_warning("%s::stream_write wrote %zu bytes more data than requested (%" PRId64 " written, %zu max)",
                    class_name(stream), (size_t)count - size, count, size);
    return (ssize_t)size;
}

static bool seek_user(Stream *stream, int64_t offset, int whence) {
    Value result =
        user_call(object_of(stream), LITERAL("stream_seek"), ARGUMENTS(value_int(offset), value_int(whence)));
    if (!result.tag) stream->is_unseekable = true;
    if (!is_truthy(result)) return false;
    Value position = user_call_required(object_of(stream), LITERAL("stream_tell"), NO_ARGUMENTS);
    if (position.tag == TAG_INT) stream->position = position.integer;
    value_release(position);
    return position.tag == TAG_INT;
}

static bool flush_user(Stream *stream) {
    return is_truthy(user_call(object_of(stream), LITERAL("stream_flush"), NO_ARGUMENTS));
}
static void close_user(Stream *stream) {
    value_release(user_call(object_of(stream), LITERAL("stream_close"), NO_ARGUMENTS));
}

static bool stat_user(Stream *stream, FileStatus *status) {
    return user_status(user_call_required(object_of(stream), LITERAL("stream_stat"), NO_ARGUMENTS), status);
}

static int descriptor_of_user(Stream *stream, DescriptorUse use, bool is_quiet) {
    Value purpose =
        value_int(use == DESCRIPTOR_FOR_SELECT ? CONSTANT_STREAM_CAST_FOR_SELECT : CONSTANT_STREAM_CAST_AS_STREAM);
    Value result = (is_quiet ? user_call : user_call_required)(object_of(stream), LITERAL("stream_cast"), 1, &purpose);
    Stream *inner = stream_of(result);
    if (!is_quiet && value_to_bool(result) && (!inner || inner == stream))
        builtin_warning("%s::stream_cast must %s", class_name(stream),
                        inner ? "not return itself" : "return a stream resource");
    stack_check();
    int descriptor = inner && inner != stream ? stream_descriptor(inner, use, is_quiet) : -1;
    value_release(result);
    return descriptor;
}

static OptionResult outcome_of(bool is_done) { return is_done ? OPTION_DONE : OPTION_FAILED; }

static OptionResult check_alive(Stream *stream) {
    Value answer = ask_for_end(stream);
    if (!value_is_bool(answer))
        builtin_warning("%s::stream_eof value must be of type bool, %s given", class_name(stream), value_name(answer));
    value_release(answer);
    return outcome_of(answer.tag == TAG_FALSE);
}

static OptionResult lock_user(Stream *stream, int64_t operation) {
    int64_t kind = operation & LOCKING_SHARED      ? CONSTANT_LOCK_SH
                   : operation & LOCKING_EXCLUSIVE ? CONSTANT_LOCK_EX
                   : operation & LOCKING_RELEASE   ? CONSTANT_LOCK_UN
                                                   : 0;
    Value argument = value_int(kind | (operation & LOCKING_WITHOUT_WAITING ? CONSTANT_LOCK_NB : 0));
    Value result =
        (operation ? user_call_required : user_call)(object_of(stream), LITERAL("stream_lock"), 1, &argument);
    value_release(result);
    return outcome_of(result.tag == TAG_TRUE || (!result.tag && !operation));
}

static OptionResult truncate_user(Stream *stream, int64_t size) {
    if (size < 0) {
        Callable callable = {0};
        bool is_found = find_method(object_of(stream), LITERAL("stream_truncate"), &callable);
        callable_release(&callable);
        return outcome_of(is_found);
    }
    Value result = user_call_required(object_of(stream), LITERAL("stream_truncate"), ARGUMENTS(value_int(size)));
    if (result.tag && !value_is_bool(result) && !has_thrown())
        builtin_warning("%s::stream_truncate value must be of type bool, %s given", class_name(stream),
                        value_name(result));
    value_release(result);
    return outcome_of(result.tag == TAG_TRUE);
}

static OptionResult set_user_option(Stream *stream, StreamOption option, int64_t value, int64_t detail) {
    switch (option) {
    case OPTION_IS_ALIVE: return check_alive(stream);
    case OPTION_LOCK: return lock_user(stream, value);
    case OPTION_TRUNCATE: return truncate_user(stream, value);
    case OPTION_SYNC: return OPTION_UNKNOWN;
    default:
        return outcome_of(
            is_truthy(user_call_required(object_of(stream), LITERAL("stream_set_option"),
                                         ARGUMENTS(value_int(option), value_int(value),
                                                   option == OPTION_BLOCKING ? VALUE_NULL : value_int(detail)))));
    }
}

static const StreamKind user_file_kind = {"user-space", read_user,          write_user,
                                          seek_user,    flush_user,         close_user,
                                          stat_user,    descriptor_of_user, .set_option = set_user_option};

static String *read_user_entry(Stream *stream) {
    Value result = user_call_required(object_of(stream), LITERAL("dir_readdir"), NO_ARGUMENTS);
    String *name = !result.tag || value_is_bool(result) || has_thrown() ? NULL : value_to_string(result);
    value_release(result);
    return name;
}

static bool rewind_user_directory(Stream *stream, UNUSED int64_t offset, UNUSED int whence) {
    value_release(user_call(object_of(stream), LITERAL("dir_rewinddir"), NO_ARGUMENTS));
    return true;
}

static void close_user_directory(Stream *stream) {
    value_release(user_call(object_of(stream), LITERAL("dir_closedir"), NO_ARGUMENTS));
}

static const StreamKind user_directory_kind = {"user-space-dir", .seek = rewind_user_directory,
                                               .close = close_user_directory, .read_entry = read_user_entry};

static Stream *user_stream_new(const StreamKind *kind, OWNED Object *object, const char *mode) {
    Stream *stream = stream_allocate(sizeof(Stream), kind, mode);
    stream->wrapper_data = value_object(object);
    stream->writes_in_chunks = true;
    return stream;
}

Stream *user_file_new(Object *object, const char *mode) { return user_stream_new(&user_file_kind, object, mode); }
Stream *user_directory_new(Object *object) { return user_stream_new(&user_directory_kind, object, "rb"); }
