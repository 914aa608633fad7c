// rt/ext/standard/basic_errors.c: assertions, the error log and the last error.
#include <errno.h>
#include <stdio.h>

#include "rt/core/errors/state.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"

// What assert_options() set. While it is undefined, the setting `assert.callback` applies.
static StateKey callback_key = {.size = sizeof(Value)};

static Value assertion_callback(void) {
    Value *callback = request_state(&callback_key);
    if (callback->tag != TAG_UNDEFINED) return value_retain(*callback);
    return *ini_text(INI_ASSERT_CALLBACK) ? value_string(string_retain(ini_string(INI_ASSERT_CALLBACK))) : VALUE_NULL;
}

static bool accept_deprecated(Setting setting, bool is_departure, IniStage stage) {
    bool is_by_option = request.frame && request.frame->function->code == &builtin_assert_options;
    if (!is_departure || is_by_option || stage == INI_STAGE_RESTORE) return true;
    builtin_deprecated("%s INI setting is deprecated", ini_entries[setting].name);
    return true;
}

bool ini_accept_ASSERT_ACTIVE(String *value, IniStage stage) {
    return accept_deprecated(INI_ASSERT_ACTIVE, !ini_parse_bool(value), stage);
}

bool ini_accept_ASSERT_BAIL(String *value, IniStage stage) {
    return accept_deprecated(INI_ASSERT_BAIL, ini_parse_bool(value), stage);
}

bool ini_accept_ASSERT_WARNING(String *value, IniStage stage) {
    return accept_deprecated(INI_ASSERT_WARNING, !ini_parse_bool(value), stage);
}

bool ini_accept_ASSERT_EXCEPTION(String *value, IniStage stage) {
    return accept_deprecated(INI_ASSERT_EXCEPTION, !ini_parse_bool(value), stage);
}

bool ini_accept_ASSERT_CALLBACK(String *value, IniStage stage) {
    value_replace(request_state(&callback_key), VALUE_UNDEFINED);
    return accept_deprecated(INI_ASSERT_CALLBACK, value && value->length, stage);
}

static void call_assertion_callback(Value description) {
    Value callback = assertion_callback();
    Location location = current_location();
    Value arguments[] = {value_string_or_null(location.file), value_int(location.line), VALUE_NULL, description};
    if (callback.tag != TAG_NULL)
        value_release(callback_call(callback, description.tag == TAG_NULL ? 3 : 4, arguments));
    value_release(callback);
}

bool php_assert(Value assertion, Value description) {
    if (!ini_bool(INI_ASSERT_ACTIVE) || ini_int(INI_ZEND_ASSERTIONS) != 1 || value_to_bool(assertion)) return true;
    if (description.tag == TAG_OBJECT) {
        throw_object(object_retain(description.object));
        return false;
    }
    call_assertion_callback(description);
    String *text = description.tag == TAG_STRING ? description.string : NULL;
    if (ini_bool(INI_ASSERT_EXCEPTION))
        throw_object(throwable_new(CLASS(AssertionError), text ? text : LITERAL("assert(false)"), LEVEL_ERROR));
    else if (ini_bool(INI_ASSERT_WARNING))
        builtin_warning("%s failed", text ? text->bytes : "Assertion");
    if (!ini_bool(INI_ASSERT_BAIL)) return false;
    if (has_thrown()) exception_report(exception_take(), LEVEL_WARNING);
    throw_object(object_retain(&unwind_for_exit));
    return false;
}

static Value exchange_flag(Setting setting, Value value) {
    Value old = value_int(ini_bool(setting));
    String *text = value.tag == TAG_UNDEFINED ? NULL : value_to_string(value);
    if (text && !has_thrown()) ini_set(setting, text);
    string_release(text);
    return old;
}

Value php_assert_options(int64_t option, Value value) {
    switch (option) {
    case CONSTANT_ASSERT_ACTIVE: return exchange_flag(INI_ASSERT_ACTIVE, value);
    case CONSTANT_ASSERT_BAIL: return exchange_flag(INI_ASSERT_BAIL, value);
    case CONSTANT_ASSERT_WARNING: return exchange_flag(INI_ASSERT_WARNING, value);
    case CONSTANT_ASSERT_EXCEPTION: return exchange_flag(INI_ASSERT_EXCEPTION, value);
    case CONSTANT_ASSERT_CALLBACK: {
        Value old = assertion_callback();
        if (value.tag != TAG_UNDEFINED) value_replace(request_state(&callback_key), value_retain(value));
        return old;
    }
    default: throw_argument_error(CLASS(ValueError), 1, "must be an ASSERT_* constant"); return VALUE_NULL;
    }
}

static bool append_to_file(String *path, const String *message) {
    Stream *stream = stream_open(path, "a", OPEN_REPORTING_ERRORS, NULL);
    bool is_written = stream && stream_write_string(stream, message) == (ssize_t)message->length;
    stream_close(stream);
    return is_written;
}

bool php_error_log(String *message, int64_t message_type, String *destination, String *additional_headers) {
    enum { TO_MAIL = 1, TO_NETWORK, TO_FILE, TO_SERVER };
    switch (message_type) {
    case TO_MAIL:
        return php_mail(destination ? destination : LITERAL(""), LITERAL("PHP error_log message"), message,
                        value_string(additional_headers ? additional_headers : LITERAL("")), LITERAL(""));
    case TO_NETWORK: throw_error(CLASS(ValueError), "TCP/IP option is not available for error logging"); return false;
    case TO_FILE: return append_to_file(destination ? destination : LITERAL(""), message);
    case TO_SERVER: error_log_to_console(message); return true;
    default: error_log_line(message); return true;
    }
}

Array *php_error_get_last(void) {
    const ReportedError *last = &error_state()->last;
    if (!last->message) return NULL;
    Array *fields = array_new_hashed(5);
    array_set_c(fields, "type", value_int(last->level));
    array_set_c(fields, "message", value_string(string_retain(last->message)));
    array_set_c(fields, "file", value_string(string_retain(last->file)));
    array_set_c(fields, "line", value_int(last->line));
    if (last->trace) array_set_c(fields, "trace", value_array(array_retain(last->trace)));
    return fields;
}

void php_error_clear_last(void) { error_forget_last(); }
