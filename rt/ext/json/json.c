// rt/ext/json/json.c: the functions, and how they report errors.
#include "rt/ext/json/json.h"

#include <limits.h>

static int *last_error(void) {
    static StateKey key = {.size = sizeof(int)};
    return request_state(&key);
}

static const char *describe(int error) {
    static const char *const messages[] = {
        [CONSTANT_JSON_ERROR_NONE] = "No error",
        [CONSTANT_JSON_ERROR_DEPTH] = "Maximum stack depth exceeded",
        [CONSTANT_JSON_ERROR_STATE_MISMATCH] = "State mismatch (invalid or malformed JSON)",
        [CONSTANT_JSON_ERROR_CTRL_CHAR] = "Control character error, possibly incorrectly encoded",
        [CONSTANT_JSON_ERROR_SYNTAX] = "Syntax error",
        [CONSTANT_JSON_ERROR_UTF8] = "Malformed UTF-8 characters, possibly incorrectly encoded",
        [CONSTANT_JSON_ERROR_RECURSION] = "Recursion detected",
        [CONSTANT_JSON_ERROR_INF_OR_NAN] = "Inf and NaN cannot be JSON encoded",
        [CONSTANT_JSON_ERROR_UNSUPPORTED_TYPE] = "Type is not supported",
        [CONSTANT_JSON_ERROR_INVALID_PROPERTY_NAME] = "The decoded property name is invalid",
        [CONSTANT_JSON_ERROR_UTF16] = "Single unpaired UTF-16 surrogate in unicode escape",
        [CONSTANT_JSON_ERROR_NON_BACKED_ENUM] = "Non-backed enums have no default serialization",
    };
    return messages[error];
}

static void report(int error, bool throws) {
    if (!throws)
        *last_error() = error;
    else if (error)
        throw_with_code(CLASS(JsonException), error, "%s", describe(error));
}

Value php_json_encode(Value value, int64_t flags, int64_t depth) {
    Buffer text = {0};
    int error = json_write(&text, value, flags, depth);
    bool is_partial = flags & CONSTANT_JSON_PARTIAL_OUTPUT_ON_ERROR;
    report(error, flags & CONSTANT_JSON_THROW_ON_ERROR && !is_partial);
    if (!error || is_partial) return value_string(buffer_finish(&text));
    buffer_discard(&text);
    return VALUE_FALSE;
}

static bool check_depth(int64_t depth, uint32_t position) {
    if (depth <= 0)
        throw_argument_error(CLASS(ValueError), position, "must be greater than 0");
    else if (depth > INT_MAX)
        throw_argument_error(CLASS(ValueError), position, "must be less than %d", INT_MAX);
    return !has_thrown();
}

Value php_json_decode(String *json, Value associative, int64_t depth, int64_t flags) {
    if (associative.tag == TAG_TRUE) flags |= CONSTANT_JSON_OBJECT_AS_ARRAY;
    if (associative.tag == TAG_FALSE) flags &= ~CONSTANT_JSON_OBJECT_AS_ARRAY;
    Value result = VALUE_NULL;
    int error = !json->length || check_depth(depth, 3) ? json_read(json, flags, depth, &result) : 0;
    report(error, flags & CONSTANT_JSON_THROW_ON_ERROR);
    return result;
}

bool php_json_validate(String *json, int64_t depth, int64_t flags) {
    if (flags && flags != CONSTANT_JSON_INVALID_UTF8_IGNORE) {
        throw_argument_error(CLASS(ValueError), 3, "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)");
        return false;
    }
    *last_error() = !json->length || check_depth(depth, 2) ? json_read(json, flags, depth, NULL) : 0;
    return !*last_error();
}

int64_t php_json_last_error(void) { return *last_error(); }
String *php_json_last_error_msg(void) { return string_from_c(describe(*last_error())); }
