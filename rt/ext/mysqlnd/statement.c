// rt/ext/mysqlnd/statement.c: preparing and executing statements.
#include "rt/ext/mysqlnd/statement.h"

MyStatement *my_statement_new(MyConnection *connection) {
    MyStatement *statement = heap_take(sizeof *statement);
    *statement = (MyStatement){.connection = my_connection_retain(connection)};
    return statement;
}

static bool fail_as_connection_did(MyStatement *statement) {
    my_errors_copy(&statement->errors, &statement->connection->errors);
    return false;
}

static void clear_errors(MyStatement *statement) {
    my_errors_clear(&statement->errors);
    my_errors_clear(&statement->connection->errors);
}

static Buffer start_command(const MyStatement *statement) {
    Buffer command = {0};
    packet_add_fixed(&command, statement->id, 4);
    return command;
}

static bool send_command(MyStatement *statement, enum enum_server_command kind, OWNED Buffer *command) {
    bool is_sent = my_send(statement->connection, kind, command->storage->bytes, command->length);
    buffer_discard(command);
    return is_sent || fail_as_connection_did(statement);
}

static bool owns_response(const MyStatement *statement) { return statement->connection->responder == statement; }

void my_statement_drop_result(MyStatement *statement) {
    my_result_free(statement->result);
    statement->result = NULL;
    if (statement->state > MY_PREPARED) statement->state = MY_PREPARED;
}

void my_statement_drain(MyStatement *statement) {
    if (statement->result) my_result_skip(statement->result);
    if (statement->state == MY_HAS_UNTOUCHED_ROWS) statement->state = MY_HAS_TOUCHED_ROWS;
    while (owns_response(statement) && my_statement_next_result(statement))
        if (statement->result) my_result_skip(statement->result);
}

static void close_on_server(MyStatement *statement) {
    my_statement_drain(statement);
    my_statement_drop_result(statement);
    if (owns_response(statement)) statement->connection->responder = NULL;
    if (statement->state != MY_UNPREPARED) my_close_statement(statement->connection, statement->id);
    my_columns_release(statement->columns);
    statement->columns = NULL;
    statement->column_count = statement->parameter_count = 0;
    statement->state = MY_UNPREPARED;
}

void my_statement_free(OWNED MyStatement *statement) {
    if (!statement) return;
    close_on_server(statement);
    my_errors_clear(&statement->errors);
    my_connection_release(statement->connection);
    heap_give(statement, sizeof *statement);
}

static bool read_description(MyStatement *statement) {
    MyConnection *connection = statement->connection;
    Packet packet;
    if (!my_receive(connection, &packet)) return false;
    bool is_success = packet_fixed(&packet, 1) == MARK_OK;
    statement->id = (uint32_t)packet_fixed(&packet, 4);
    uint32_t column_count = (uint32_t)packet_fixed(&packet, 2), parameter_count = (uint32_t)packet_fixed(&packet, 2);
    if (!is_success || packet.is_short) return my_abandon(connection, CR_MALFORMED_PACKET);
    packet_take(&packet, 1);
    statement->outcome = (MyOutcome){.warning_count = (uint32_t)packet_fixed(&packet, 2)};

    for (uint32_t i = 0; parameter_count && i <= parameter_count; i++)  // they say nothing of use
        if (!my_receive(connection, &packet)) return false;
    statement->columns = column_count ? my_columns_read(connection, column_count) : NULL;
    if (column_count && !statement->columns) return false;
    statement->column_count = connection->column_count = column_count;
    statement->parameter_count = parameter_count;
    statement->state = MY_PREPARED;
    return true;
}

bool my_statement_prepare(MyStatement *statement, const String *sql) {
    close_on_server(statement);
    clear_errors(statement);
    statement->outcome.affected_rows = MY_NO_ROW_COUNT;
    return (my_send(statement->connection, COM_STMT_PREPARE, sql->bytes, sql->length) && read_description(statement)) ||
           fail_as_connection_did(statement);
}

static enum enum_field_types type_of(MyParameter parameter) {
    if (parameter.is_binary) return MYSQL_TYPE_LONG_BLOB;
    if (parameter.value.tag == TAG_INT) return MYSQL_TYPE_LONGLONG;
    return parameter.value.tag == TAG_FLOAT ? MYSQL_TYPE_DOUBLE : MYSQL_TYPE_VAR_STRING;
}

static void add_parameters(Buffer *command, const MyParameter *parameters, uint32_t count) {
    size_t nulls = command->length;
    buffer_add_repeated(command, 0, (count + 7) / 8);
    packet_add_fixed(command, true, 1);  // the types follow
    for (uint32_t i = 0; i < count; i++) packet_add_fixed(command, type_of(parameters[i]), 2);
    for (uint32_t i = 0; i < count; i++) {
        Value value = parameters[i].value;
        if (value.tag == TAG_NULL)
            ((uint8_t *)command->storage->bytes)[nulls + i / 8] |= 1 << (i % 8);
        else if (value.tag == TAG_STRING)
            packet_add_text(command, value.string);
        else if (value_is_number(value))
            packet_add_fixed(command, value.bits, sizeof value.bits);
    }
}

static bool read_execution(MyStatement *statement) {
    MyConnection *connection = statement->connection;
    bool is_executed = my_read_response(connection, &statement->columns);
    statement->outcome = connection->outcome;
    if (!is_executed) return fail_as_connection_did(statement);
    statement->state = MY_EXECUTED;
    if (connection->state != MY_READING_ROWS) return true;

    statement->state = MY_HAS_UNTOUCHED_ROWS;
    statement->column_count = statement->columns->count;
    statement->result = my_result_new(statement->columns, MY_ROWS_BINARY, connection);
    if (statement->wants_cursor && (connection->outcome.server_status & SERVER_STATUS_CURSOR_EXISTS)) {
        statement->result->cursor_id = statement->id;
        connection->state = MY_READY;
    }
    return true;
}

bool my_statement_execute(MyStatement *statement, const MyParameter *parameters) {
    my_statement_drain(statement);
    my_statement_drop_result(statement);
    statement->outcome.affected_rows = statement->connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    if (statement->state == MY_UNPREPARED) return my_errors_add_known(&statement->errors, CR_COMMANDS_OUT_OF_SYNC);
    clear_errors(statement);
    if (statement->parameter_count && !parameters) return my_errors_add_known(&statement->errors, CR_PARAMS_NOT_BOUND);
    Buffer command = start_command(statement);
    packet_add_fixed(&command, statement->wants_cursor ? CURSOR_TYPE_READ_ONLY : CURSOR_TYPE_NO_CURSOR, 1);
    packet_add_fixed(&command, 1, 4);  // times to run
    if (statement->parameter_count) add_parameters(&command, parameters, statement->parameter_count);
    if (!send_command(statement, COM_STMT_EXECUTE, &command)) return false;
    statement->connection->responder = statement;
    return read_execution(statement);
}

bool my_statement_send_piece(MyStatement *statement, uint32_t parameter, const String *piece) {
    clear_errors(statement);
    Buffer command = start_command(statement);
    packet_add_fixed(&command, parameter, 2);
    buffer_add_string(&command, piece);
    return send_command(statement, COM_STMT_SEND_LONG_DATA, &command);
}

bool my_statement_store(MyStatement *statement) {
    if (statement->state != MY_HAS_UNTOUCHED_ROWS || !statement->result->source)
        return my_errors_add_known(&statement->errors, CR_COMMANDS_OUT_OF_SYNC);
    clear_errors(statement);
    if (!my_result_store(statement->result)) {
        my_statement_drop_result(statement);
        return fail_as_connection_did(statement);
    }
    statement->state = MY_HAS_TOUCHED_ROWS;
    statement->outcome.affected_rows = statement->result->row_count;
    return true;
}

MyResult *my_statement_take_result(MyStatement *statement) {
    if (!my_statement_store(statement)) return NULL;
    MyResult *result = statement->result;
    statement->result = NULL;
    statement->state = MY_PREPARED;
    return result;
}

bool my_statement_fetch(MyStatement *statement) {
    MyResult *result = statement->result;
    if (!result) return my_errors_add_known(&statement->errors, CR_COMMANDS_OUT_OF_SYNC);
    // A program that asked for a cursor counts on the connection being free between rows.
    bool lacks_cursor = statement->wants_cursor && !result->cursor_id;
    if (statement->state == MY_HAS_UNTOUCHED_ROWS && lacks_cursor && !my_statement_store(statement)) return false;
    statement->state = MY_HAS_TOUCHED_ROWS;
    clear_errors(statement);
    if (my_result_fetch(result)) return true;
    if (!result->has_failed) return false;
    return result->is_stored ? my_errors_add_known(&statement->errors, CR_MALFORMED_PACKET)
                             : fail_as_connection_did(statement);
}

bool my_statement_next_result(MyStatement *statement) {
    if (statement->connection->state != MY_BETWEEN_RESULTS || !owns_response(statement)) return false;
    my_statement_drop_result(statement);
    clear_errors(statement);
    statement->column_count = 0;
    return read_execution(statement);
}

bool my_statement_reset(MyStatement *statement) {
    my_statement_drain(statement);
    clear_errors(statement);
    if (statement->state == MY_UNPREPARED) return true;
    Buffer command = start_command(statement);
    bool is_reset = statement->connection->state != MY_READY ||
                    my_command(statement->connection, COM_STMT_RESET, command.storage->bytes, command.length);
    buffer_discard(&command);
    statement->outcome = statement->connection->outcome;
    return is_reset || fail_as_connection_did(statement);
}
