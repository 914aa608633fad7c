// rt/ext/mysqlnd/errors.c: the errors of a connection or a statement.
#include "rt/ext/mysqlnd/connection.h"

void my_errors_add(MyErrors *errors, int64_t code, const char *sqlstate, const char *message) {
    Array *error = array_new_hashed(3);
    array_add_name(error, LITERAL("errno"), value_int(code));
    array_add_name(error, LITERAL("sqlstate"), value_from_c(sqlstate));
    array_add_name(error, LITERAL("error"), value_from_c(message));
    if (!errors->list) errors->list = array_new(1);
    array_append(array_separate(&errors->list), value_array(error));
}

static const char *known_message(int code) {
    switch (code) {
    case CR_SERVER_GONE_ERROR: return "MySQL server has gone away";
    case CR_COMMANDS_OUT_OF_SYNC: return "Commands out of sync; you can't run this command now";
    case CR_CANT_READ_CHARSET: return "Unknown character set";
    case CR_NET_PACKET_TOO_LARGE: return "Got packet bigger than 'max_allowed_packet' bytes";
    case CR_NO_PREPARE_STMT: return "Statement not prepared";
    case CR_PARAMS_NOT_BOUND: return "No data supplied for parameters in prepared statement";
    case CR_INVALID_PARAMETER_NO: return "Invalid parameter number";
    case CR_MALFORMED_PACKET: return "Malformed packet";
    default: return "Unknown MySQL error";
    }
}

bool my_errors_add_known(MyErrors *errors, int code) {
    my_errors_add(errors, code, "HY000", known_message(code));
    return false;
}

void my_errors_copy(MyErrors *target, const MyErrors *source) {
    if (!source->list) return;
    my_errors_add(target, my_error_code(source), my_error_sqlstate(source)->bytes, my_error_message(source)->bytes);
}

static Value newest(const MyErrors *errors, const char *part) {
    return *array_find_c(array_find_int(errors->list, array_count(errors->list) - 1)->array, part);
}

int64_t my_error_code(const MyErrors *errors) { return errors->list ? newest(errors, "errno").integer : 0; }

String *my_error_sqlstate(const MyErrors *errors) {
    return errors->list ? newest(errors, "sqlstate").string : LITERAL("00000");
}

String *my_error_message(const MyErrors *errors) { return errors->list ? newest(errors, "error").string : LITERAL(""); }
