// rt/ext/standard/stream/user_wrapper.c: registers classes as wrappers. Each operation on a path gets a new object.
#include "rt/ext/standard/stream/user_wrapper.h"

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef struct UserWrapper {
    Wrapper wrapper;
    Class *class;
} UserWrapper;

static Object *instantiate(const Wrapper *wrapper, Resource *context) {
    Class *class = ((const UserWrapper *)wrapper)->class;
    Object *object =
        class->kind == KIND_CLASS && !(class->flags & CLASS_ABSTRACT) && !has_thrown() ? object_new(class) : NULL;
    if (!object) return NULL;
    object_write(object, LITERAL("context"), class, context ? value_retain(value_resource(context)) : VALUE_NULL);
    if (class->magic.construct) value_release(function_call(class->magic.construct, object, NO_ARGUMENTS));
    if (!has_thrown()) return object;
    object_release(object);
    return NULL;
}

// The path that a wrapper is opening now; borrowed.
static StateKey opening_key = {.size = sizeof(String *)};

static Object *open_with(Opening *opening, String *method, size_t count, const Value *arguments) {
    String **current = request_state(&opening_key), *outer = *current;
    if (outer && string_equals(outer, opening->path)) {
        opening_fail(opening, "infinite recursion prevented");
        return NULL;
    }
    *current = opening->path;
    bool was_including = *wrapper_is_including();
    *wrapper_is_including() |= (opening->options & OPEN_FOR_INCLUDE) != 0;
    Object *object = instantiate(opening->wrapper, opening->context);
    Value result = object ? user_call(object, method, count, arguments) : VALUE_NULL;
    *current = NULL;
    *wrapper_is_including() = was_including;
    bool is_open = value_to_bool(result);
    value_release(result);
    if (is_open || !object) return object;
    opening_fail(opening, "\"%s::%s\" %s", object->class->name->bytes, method->bytes,
                 result.tag ? "call failed" : "is not implemented");
    object_release(object);
    return NULL;
}

static Stream *open_user_file(Opening *opening) {
    Value mode = value_from_c(opening->mode), opened_path = VALUE_NULL;
    const Value *found = &slot_make_reference(&opened_path)->value;
    Object *object = open_with(opening, LITERAL("stream_open"),
                               ARGUMENTS(value_string(opening->path), mode, value_int(opening->options), opened_path));
    if (object && found->tag == TAG_STRING) opening->opened_path = string_retain(found->string);
    value_release(opened_path);
    value_release(mode);
    return object ? user_file_new(object, opening->mode) : NULL;
}

static Stream *open_user_directory(Opening *opening) {
    Object *object =
        open_with(opening, LITERAL("dir_opendir"), ARGUMENTS(value_string(opening->path), value_int(opening->options)));
    return object ? user_directory_new(object) : NULL;
}

static Value ask(Target target, String *method, size_t count, const Value *arguments) {
    Object *object = instantiate(target.wrapper, target.context);
    Value result = object ? user_call_required(object, method, count, arguments) : VALUE_NULL;
    object_release(object);
    return result;
}

static bool change(Target target, String *method, size_t count, const Value *arguments) {
    Value result = ask(target, method, count, arguments);
    value_release(result);
    stat_cache_clear();
    return result.tag == TAG_TRUE;
}

static bool stat_user(Target target, int flags, FileStatus *status) {
    return user_status(ask(target, LITERAL("url_stat"), ARGUMENTS(value_string(target.url), value_int(flags))), status);
}

static bool unlink_user(Target target) {
    return change(target, LITERAL("unlink"), ARGUMENTS(value_string(target.url)));
}

static bool rename_user(Target target, String *new_url) {
    return change(target, LITERAL("rename"), ARGUMENTS(value_string(target.url), value_string(new_url)));
}

static bool make_user_directory(Target target, int mode, int options) {
    return change(target, LITERAL("mkdir"), ARGUMENTS(value_string(target.url), value_int(mode), value_int(options)));
}

static bool remove_user_directory(Target target) {
    return change(target, LITERAL("rmdir"), ARGUMENTS(value_string(target.url), value_int(OPEN_REPORTING_ERRORS)));
}

static bool change_user_metadata(Target target, int option, Value value) {
    return change(target, LITERAL("stream_metadata"), ARGUMENTS(value_string(target.url), value_int(option), value));
}

static bool is_valid_scheme(const String *scheme) {
    for (size_t i = 0; i < scheme->length; i++)
        if (!byte_is_alphanumeric(scheme->bytes[i]) && !byte_is_one_of(scheme->bytes[i], "+-.")) return false;
    return true;
}

// Open streams may outlive a registration, so a class keeps one wrapper for each locality.
static const Wrapper *wrapper_of_class(Class *class, bool is_remote) {
    static StateKey made_key = {.size = 2 * sizeof(Array *)};
    Array **made = (Array **)request_state(&made_key) + is_remote;
    UserWrapper *user = table_find(*made, class->name);
    if (user) return &user->wrapper;
    user = heap_allocate(sizeof(UserWrapper));
    *user = (UserWrapper){{"user-space", open_user_file, open_user_directory, stat_user, unlink_user, rename_user,
                           make_user_directory, remove_user_directory, change_user_metadata, is_remote},
                          class};
    table_set(made, class->name, user);
    return &user->wrapper;
}

bool php_stream_wrapper_register(String *protocol, String *class_name, int64_t flags) {
    Class *class = class_load(class_name);
    if (!class) {
        if (!has_thrown())
            throw_argument_error(CLASS(TypeError), 2, "must be a valid class name, %s given", class_name->bytes);
        return false;
    }
    resource_skip_id();
    if (table_find(*wrapper_table(), protocol)) {
        builtin_warning("Protocol %s:// is already defined.", protocol->bytes);
        return false;
    }
    if (!is_valid_scheme(protocol)) {
        builtin_warning("Invalid protocol scheme specified. Unable to register wrapper class %s to %s://",
                        class->name->bytes, protocol->bytes);
        return false;
    }
    table_set(wrapper_table(), protocol, wrapper_of_class(class, flags & CONSTANT_STREAM_IS_URL));
    return true;
}

bool php_stream_wrapper_unregister(String *protocol) {
    request.has_replaced_file_wrapper |= string_is(protocol, "file");
    if (array_remove(*wrapper_table(), key_name(protocol))) return true;
    builtin_warning("Unable to unregister protocol %s://", protocol->bytes);
    return false;
}

bool php_stream_wrapper_restore(String *protocol) {
    const Wrapper *original = wrapper_builtin(protocol);
    if (!original) {
        builtin_warning("%s:// never existed, nothing to restore", protocol->bytes);
        return false;
    }
    if (table_find(*wrapper_table(), protocol) == original) {
        builtin_notice("%s:// was never changed, nothing to restore", protocol->bytes);
        return true;
    }
    array_remove(*wrapper_table(), key_name(protocol));
    table_set(wrapper_table(), protocol, original);
    if (original == &plain_wrapper) request.has_replaced_file_wrapper = false;
    return true;
}
