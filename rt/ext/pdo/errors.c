// rt/ext/pdo/errors.c: keeps the last error of a connection or statement, and reports it as the error mode says.
#include <stdio.h>

#include "rt/ext/pdo/pdo.h"

#define NO_ERROR "00000"

static const char *describe_state(const char *state) {
    static const struct {
        char state[6];
        const char *description;
    } states[] = {
#define SQLSTATE(state, description) {state, description},
#include "rt/ext/pdo/sqlstates.def"
#undef SQLSTATE
    };
    for (size_t i = 0; i < LENGTH_OF(states); i++)
        if (strcmp(states[i].state, state) == 0) return states[i].description;
    return "<<Unknown error>>";
}

static void set_error(PdoError *error, const char *state, int64_t code, OWNED String *message) {
    string_release(error->message);
    error->code = code;
    error->message = message;
    error->is_brief = false;
    if (state != error->state) snprintf(error->state, sizeof error->state, "%s", state);
}

void pdo_fail(PdoError *error, const char *state, int64_t code, const char *message) {
    set_error(error, state, code, message ? string_from_c(message) : NULL);
}

void pdo_copy_error(PdoError *target, const PdoError *source) {
    set_error(target, source->state, source->code, source->message ? string_retain(source->message) : NULL);
}

void pdo_clear_error(PdoError *error) {
    if (error->is_brief) set_error(error, error->state, 0, NULL);
    memcpy(error->state, NO_ERROR, sizeof NO_ERROR);
}

bool pdo_has_failed(const PdoError *error) { return *error->state && strcmp(error->state, NO_ERROR) != 0; }

String *pdo_error_code(const PdoError *error) { return *error->state ? string_from_c(error->state) : NULL; }

// The state, and what the database said if it said anything.
static Array *details_of(const PdoError *error) {
    Array *info = array_new(3);
    array_append(info, value_from_c(error->state));
    if (!pdo_has_failed(error) || !error->message) return info;
    array_append(info, value_int(error->code));
    array_append(info, value_string(string_retain(error->message)));
    return info;
}

Array *pdo_error_info(const PdoError *error) {
    Array *info = details_of(error);
    while (array_count(info) < 3) array_append(info, VALUE_NULL);
    return info;
}

static void throw_exception(OWNED String *message, OWNED Value code, OWNED Array *info) {
    Object *exception = throwable_new(CLASS(PDOException), message, 0);
    string_release(message);
    value_replace(&exception->slots[SLOT_Exception__code], code);
    value_replace(&exception->slots[SLOT_PDOException__errorInfo], value_array(info));
    throw_object(exception);
}

static String *format_message(const char *state, int64_t code, const char *detail) {
    Buffer text = {0};
    buffer_add_format(&text, "SQLSTATE[%s]: %s", state, describe_state(state));
    if (detail) buffer_add_c(&text, ": ");
    if (detail && code) buffer_add_format(&text, "%lld ", (long long)code);
    if (detail) buffer_add_c(&text, detail);
    return buffer_finish(&text);
}

void pdo_report(const PdoConnection *connection, const PdoError *error) {
    if (!pdo_has_failed(error) || connection->error_mode == PDO(ERRMODE_SILENT) || has_thrown()) return;
    String *message = format_message(error->state, error->code, error->message ? error->message->bytes : NULL);
    if (connection->error_mode == PDO(ERRMODE_WARNING))
        builtin_raise(LEVEL_WARNING, "", message);
    else
        throw_exception(message, value_from_c(error->state), details_of(error));
}

void pdo_raise(const PdoConnection *connection, PdoError *error, const char *state, const char *detail) {
    String *message = format_message(state, 0, detail);
    snprintf(error->state, sizeof error->state, "%s", state);  // what the database last said stays, as in PHP
    if (connection->error_mode != PDO(ERRMODE_EXCEPTION)) {
        builtin_raise(LEVEL_WARNING, "", message);
        return;
    }
    Array *info = array_new(2);
    array_append(info, value_from_c(state));
    array_append(info, value_int(0));
    throw_exception(message, value_from_c(state), info);
}

void pdo_throw_failure_to_connect(const PdoError *error) {
    if (has_thrown()) return;
    String *message = error->message ? string_format("SQLSTATE[%s] [%lld] %s", error->state, (long long)error->code,
                                                     error->message->bytes)
                                     : string_from_c("Constructor failed");
    throw_exception(message, value_int(error->code), details_of(error));
}
