// rt/ext/intl_text/error.c: the last error.
#include "rt/ext/intl_text/intl.h"

typedef struct IntlError {
    int code;
    const char *function, *message;
} IntlError;

static IntlError *last_error(void) {
    static StateKey key = {.size = sizeof(IntlError)};
    return request_state(&key);
}

void intl_error_clear(void) { last_error()->code = CONSTANT_U_ZERO_ERROR; }

void intl_error_set(int code, const char *message) {
    *last_error() = (IntlError){code, request.frame->function->name->bytes, message};
}

bool intl_accepts(String *text) {
    intl_error_clear();
    if (string_is_utf8(text)) return true;
    intl_error_set(CONSTANT_U_INVALID_CHAR_FOUND, "Error converting input string to UTF-16");
    return false;
}

int64_t php_intl_get_error_code(void) { return last_error()->code; }
bool php_intl_is_failure(int64_t code) { return code > CONSTANT_U_ZERO_ERROR; }

String *php_intl_get_error_message(void) {
    const IntlError *error = last_error();
    if (!error->code) return string_from_c("U_ZERO_ERROR");
    return string_format("%s(): %s: %s", error->function, error->message,
                         error->code == CONSTANT_U_INVALID_CHAR_FOUND ? "U_INVALID_CHAR_FOUND"
                                                                      : "U_ILLEGAL_ARGUMENT_ERROR");
}
