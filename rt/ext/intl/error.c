// rt/ext/intl/error.c: the last error, and the settings that say how it is reported.
#include <unicode/ustring.h>

#include "rt/ext/intl/intl.h"

static IntlError *last_error(void) {
    static StateKey key = {.size = sizeof(IntlError)};
    return request_state(&key);
}

static void replace(IntlError *error, UErrorCode code, String *message) {
    string_release(error->message);
    *error = (IntlError){code, message ? string_retain(message) : NULL};
}

static void note(Object *self, UErrorCode code, String *message) {
    replace(last_error(), code, message);
    if (self) replace(&intl_object(self)->error, code, message);
}

void intl_clear(Object *self) { note(self, U_ZERO_ERROR, NULL); }
void intl_note_code(Object *self, UErrorCode code) { note(self, code, NULL); }

static String *with_function_name(const String *text) {
    String *name = function_full_name(request.frame->function);
    String *message = string_format("%s(): %s", string_is(name, "{main}") ? "main" : name->bytes, text->bytes);
    string_release(name);
    return message;
}

bool intl_fail(Object *self, UErrorCode code, const char *format, ...) {
    String *text = FORMAT_REST(format), *message = with_function_name(text);
    note(self, code, message);
    bool is_constructor = string_is(request.frame->function->name, "__construct");
    int64_t level = ini_int(INI_INTL_ERROR_LEVEL);
    if (level && !is_constructor && !has_thrown()) builtin_raise((ErrorLevel)level, "", string_retain(text));
    if ((is_constructor || ini_bool(INI_INTL_USE_EXCEPTIONS)) && !has_thrown())
        throw_error(CLASS(IntlException), "%s", message->bytes);
    string_release(text);
    string_release(message);
    return false;
}

bool intl_check(Object *self, UErrorCode status, const char *message) {
    if (U_FAILURE(status)) return intl_fail(self, status, "%s", message);
    if (status != U_STRING_NOT_TERMINATED_WARNING) intl_note_code(self, status);
    return true;
}

void intl_throw(const char *format, ...) {
    String *text = FORMAT_REST(format), *message = with_function_name(text);
    throw_error(CLASS(IntlException), "%s", message->bytes);
    string_release(text);
    string_release(message);
}

static void add_context(Buffer *text, const char *label, const UChar *context) {
    UErrorCode status = U_ZERO_ERROR;
    String *words = *context ? utf16_to_string(context, u_strlen(context), &status) : NULL;
    if (words) buffer_add_format(text, "%s%s \"%s\"", text->length ? ", " : "", label, words->bytes);
    string_release(words);
}

String *intl_describe_parse_error(const UParseError *error) {
    Buffer place = {0};
    if (error->line > 0) buffer_add_format(&place, "on line %d", error->line);
    if (error->offset >= 0) buffer_add_format(&place, "%s offset %d", place.length ? "," : "at", error->offset);
    add_context(&place, "after", error->preContext);
    add_context(&place, "before or at", error->postContext);
    String *where = buffer_finish(&place);
    String *text = where->length ? string_format("parse error %s", where->bytes) : string_from_c("no parse error");
    string_release(where);
    return text;
}

static String *describe(const IntlError *error) {
    const char *name = u_errorName(error->code);
    return error->message ? string_format("%s: %s", error->message->bytes, name) : string_from_c(name);
}

int64_t intl_error_code(Object *self) {
    intl_clear(NULL);
    return intl_object(self)->error.code;
}

String *intl_error_message(Object *self) {
    intl_clear(NULL);
    return describe(&intl_object(self)->error);
}

int64_t php_intl_get_error_code(void) { return last_error()->code; }
String *php_intl_get_error_message(void) { return describe(last_error()); }
bool php_intl_is_failure(int64_t code) { return U_FAILURE((int32_t)code); }
String *php_intl_error_name(int64_t code) { return string_from_c(u_errorName((UErrorCode)code)); }

bool ini_accept_INTL_ERROR_LEVEL(String *value, IniStage stage) {
    if (value && stage != INI_STAGE_RESTORE && ini_parse_quantity(value, false, NULL))
        builtin_deprecated("Using a value different than 0 for intl.error_level is deprecated, as the intl.error_level "
                           "INI setting is deprecated. Instead the intl.use_exceptions INI setting should be enabled "
                           "to throw exceptions on errors or intl_get_error_code()/intl_get_error_message() should be "
                           "used to manually deal with errors");
    return true;
}
