// rt/ext/mysqli/report.c: how errors reach the program, and mysqli_driver, through which it chooses that.
#include "rt/ext/mysqli/mysqli.h"

static void start_state(void *state) {
    ((MysqliState *)state)->report_mode = MYSQLI(REPORT_ERROR) | MYSQLI(REPORT_STRICT);
}

static void finish_state(void *state) { my_errors_clear(&((MysqliState *)state)->connect_errors); }

MysqliState *mysqli_state(void) {
    static StateKey key = {.size = sizeof(MysqliState), .start = start_state, .finish = finish_state};
    return request_state(&key);
}

static void raise_problem(int64_t code, String *sqlstate, String *message) {
    if (!(mysqli_state()->report_mode & MYSQLI(REPORT_STRICT))) {
        builtin_warning("(%s/%d): %s", sqlstate->bytes, (int)code, message->bytes);
        return;
    }
    Object *exception = throwable_new(CLASS(mysqli_sql_exception), message, code);
    value_replace(&exception->slots[SLOT_mysqli_sql_exception__sqlstate], value_string(string_retain(sqlstate)));
    throw_object(exception);
}

void mysqli_raise(const MyErrors *errors) {
    if (!has_thrown()) raise_problem(my_error_code(errors), my_error_sqlstate(errors), my_error_message(errors));
}

bool mysqli_report_errors(const MyErrors *errors) {
    if (errors->list && (mysqli_state()->report_mode & MYSQLI(REPORT_ERROR))) mysqli_raise(errors);
    return false;
}

void mysqli_report_index_use(uint32_t server_status, const String *query) {
    if (!(server_status & (SERVER_QUERY_NO_GOOD_INDEX_USED | SERVER_QUERY_NO_INDEX_USED))) return;
    if (!(mysqli_state()->report_mode & MYSQLI(REPORT_INDEX))) return;
    const char *quality = server_status & SERVER_QUERY_NO_GOOD_INDEX_USED ? "Bad" : "No";
    String *message = string_format("%s index used in query/prepared statement %s", quality, query ? query->bytes : "");
    raise_problem(0, LITERAL("00000"), message);
    string_release(message);
}

bool mysqli_has_reached(const Object *object, MysqliStage stage, MysqliStage needed) {
    if (LIKELY(stage >= needed)) return true;
    throw_error(CLASS(Error), "%s object is %s", object->class->name->bytes,
                stage == STAGE_CLOSED ? "already closed" : "not fully initialized");
    return false;
}

bool mysqli_require_text(const String *text, uint32_t position) {
    if (!text->length) throw_argument_error(CLASS(ValueError), mysqli_position(position), "must not be empty");
    return text->length;
}

bool mysqli_require_at_least_zero(int64_t number, uint32_t position) {
    if (number < 0)
        throw_argument_error(CLASS(ValueError), mysqli_position(position), "must be greater than or equal to 0");
    return number >= 0;
}

void php_mysqli_report(int64_t flags) { mysqli_state()->report_mode = flags; }

String *php_mysqli_sql_exception__getSqlState(Object *self) {
    return value_to_string(self->slots[SLOT_mysqli_sql_exception__sqlstate]);
}

enum { DRIVER_VERSION = 101009 };

static MysqliStage driver_stage(UNUSED Object *object) { return STAGE_USABLE; }

static Value read_driver(UNUSED Object *object, uint32_t slot) {
    switch (slot) {
    case SLOT_mysqli_driver__client_info: return value_string(my_client_info());
    case SLOT_mysqli_driver__client_version: return value_int(php_mysqli_get_client_version());
    case SLOT_mysqli_driver__driver_version:
        raise_deprecated("The driver_version property is deprecated");
        return value_int(DRIVER_VERSION);
    default: return value_int(mysqli_state()->report_mode);
    }
}

const MysqliProperties mysqli_driver_properties = {
    .class = &class_mysqli_driver, .stage = driver_stage, .read = read_driver};
const ObjectHandlers handlers_mysqli_driver = {MYSQLI_PROPERTY_HANDLERS};
