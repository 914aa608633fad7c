// rt/ext/mysqlnd/command.c: sending commands, and reading their responses up to the rows.
#include "rt/ext/mysqlnd/library.h"
#include "rt/ext/mysqlnd/result.h"

enum { PACKET_HEADER_SIZE = 4, STATEMENT_ID_SIZE = 4, MOST_COLUMNS = UINT16_MAX };

bool my_abandon(MyConnection *connection, int code) {
    if (connection->handle) mariadb_cancel(connection->handle);
    connection->state = MY_CLOSED;
    connection->outcome.server_status &= ~(uint32_t)SERVER_MORE_RESULTS_EXIST;
    return my_errors_add_known(&connection->errors, code);
}

static bool fail_as_library_did(MyConnection *connection) {
    MYSQL *handle = connection->handle;
    unsigned code = mysql_errno(handle);
    connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    if (code == CR_MALFORMED_PACKET || code == CR_NET_PACKET_TOO_LARGE) return my_abandon(connection, (int)code);
    if (!code || IS_MYSQL_ERROR(code) || IS_MARIADB_ERROR(code)) return my_abandon(connection, CR_SERVER_GONE_ERROR);
    my_errors_add(&connection->errors, code, mysql_sqlstate(handle), mysql_error(handle));
    connection->outcome.server_status &= ~(uint32_t)SERVER_MORE_RESULTS_EXIST;
    connection->state = MY_READY;
    return false;
}

bool my_is_ready(MyConnection *connection) {
    if (connection->state == MY_READY) return true;
    return my_errors_add_known(&connection->errors,
                               connection->state == MY_CLOSED ? CR_SERVER_GONE_ERROR : CR_COMMANDS_OUT_OF_SYNC);
}

static bool transmit(MyConnection *connection, enum enum_server_command command, const char *bytes, size_t length) {
    my_count(connection, MY_COUNT_PACKETS_SENT, 1);
    my_count(connection, MY_COUNT_BYTES_SENT, PACKET_HEADER_SIZE + 1 + length);
    request_note_outside();
    MYSQL *handle = connection->handle;
    // The library takes a length of zero to mean that of a C string.
    if (!handle->methods->db_command(handle, command, length ? bytes : "", length, true, NULL)) return true;
    return fail_as_library_did(connection);
}

static bool close_unwanted_statements(MyConnection *connection) {
    for (Buffer *ids = &connection->unwanted_statements; ids->length;) {
        ids->length -= STATEMENT_ID_SIZE;
        if (!transmit(connection, COM_STMT_CLOSE, ids->storage->bytes + ids->length, STATEMENT_ID_SIZE)) return false;
    }
    return true;
}

void my_close_statement(MyConnection *connection, uint32_t id) {
    packet_add_fixed(&connection->unwanted_statements, id, STATEMENT_ID_SIZE);
    if (connection->state != MY_READY) return;
    connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    close_unwanted_statements(connection);
}

bool my_send(MyConnection *connection, enum enum_server_command command, const char *bytes, size_t length) {
    if (!my_is_ready(connection)) return false;
    my_errors_clear(&connection->errors);
    connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    connection->responder = NULL;
    return close_unwanted_statements(connection) && transmit(connection, command, bytes, length);
}

bool my_receive(MyConnection *connection, Packet *packet) {
    if (connection->state == MY_CLOSED) return my_errors_add_known(&connection->errors, CR_SERVER_GONE_ERROR);
    unsigned long length = mysql_net_read_packet(connection->handle);
    if (length == packet_error) return fail_as_library_did(connection);
    my_count(connection, MY_COUNT_PACKETS_RECEIVED, 1);
    my_count(connection, MY_COUNT_BYTES_RECEIVED, PACKET_HEADER_SIZE + length);
    const uint8_t *bytes = connection->handle->net.read_pos;
    *packet = (Packet){.at = bytes, .end = bytes + length};
    return true;
}

void my_note_end(MyConnection *connection, Packet packet) {
    packet_take(&packet, 1);
    connection->outcome.warning_count = (uint32_t)packet_fixed(&packet, 2);
    connection->outcome.server_status = (uint32_t)packet_fixed(&packet, 2);
    connection->handle->server_status = connection->outcome.server_status;
}

void my_end_response(MyConnection *connection) {
    connection->state = my_has_more_results(connection) ? MY_BETWEEN_RESULTS : MY_READY;
}

static void set_info(MyConnection *connection, const char *info) {
    string_release(connection->info);
    connection->info = info ? string_from_c(info) : NULL;
}

static bool read_success(MyConnection *connection, Packet packet) {
    MYSQL *handle = connection->handle;
    handle->info = NULL;
    if (ma_read_ok_packet(handle, handle->net.read_pos + 1, packet_left(&packet)))
        return my_abandon(connection, CR_MALFORMED_PACKET);
    connection->outcome =
        (MyOutcome){handle->affected_rows, handle->insert_id, handle->warning_count, handle->server_status};
    set_info(connection, handle->info);
    my_end_response(connection);
    return true;
}

static void count_query_with_rows(MyConnection *connection) {
    uint32_t status = connection->outcome.server_status;
    my_count(connection, MY_COUNT_QUERIES_WITH_ROWS, 1);
    if (status & SERVER_QUERY_NO_GOOD_INDEX_USED)
        my_count(connection, MY_COUNT_BAD_INDEX, 1);
    else if (status & SERVER_QUERY_NO_INDEX_USED)
        my_count(connection, MY_COUNT_NO_INDEX, 1);
    else if (status & SERVER_QUERY_WAS_SLOW)
        my_count(connection, MY_COUNT_SLOW_QUERIES, 1);
}

static bool read_heading(MyConnection *connection, Packet packet, MyColumns **columns) {
    uint64_t count = packet_counted(&packet);
    bool are_omitted = connection->may_omit_columns && packet_left(&packet) && !packet_fixed(&packet, 1);
    bool is_known = *columns && (*columns)->count == count;
    if (!count || count > MOST_COLUMNS || (are_omitted && !is_known))
        return my_abandon(connection, CR_MALFORMED_PACKET);
    set_info(connection, NULL);
    connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    connection->outcome.insert_id = 0;
    connection->state = MY_READING_ROWS;
    MyColumns *fresh = my_columns_read(connection, are_omitted ? 0 : (uint32_t)count);
    if (!fresh) return false;
    my_columns_release(are_omitted ? fresh : *columns);
    if (!are_omitted) *columns = fresh;
    connection->column_count = (uint32_t)count;
    count_query_with_rows(connection);
    return true;
}

static bool answer_file_request(MyConnection *connection, Packet packet) {
    String *path = string_new((const char *)packet.at + 1, packet_left(&packet) - 1);
    MyErrors refusal = {0};
    connection->state = MY_SENDING_FILE;
    my_send_local_file(connection, path, &refusal);
    string_release(path);
    bool is_loaded =
        my_receive(connection, &packet) &&
        (*packet.at == MARK_OK ? read_success(connection, packet) : my_abandon(connection, CR_MALFORMED_PACKET));
    if (!refusal.list) return is_loaded;
    my_errors_clear(&connection->errors);
    connection->errors = refusal;
    return false;
}

bool my_read_response(MyConnection *connection, MyColumns **columns) {
    Packet packet;
    if (!my_receive(connection, &packet)) return false;
    if (*packet.at != MARK_OK && *packet.at != MARK_LOCAL_FILE) return read_heading(connection, packet, columns);
    connection->column_count = 0;
    my_count(connection, MY_COUNT_QUERIES_WITHOUT_ROWS, 1);
    return *packet.at == MARK_OK ? read_success(connection, packet) : answer_file_request(connection, packet);
}

bool my_command(MyConnection *connection, enum enum_server_command command, const char *bytes, size_t length) {
    Packet packet;
    if (!my_send(connection, command, bytes, length) || !my_receive(connection, &packet)) return false;
    if (packet_is_end(&packet)) {
        my_note_end(connection, packet);
        return true;
    }
    bool is_done =
        *packet.at == MARK_OK ? read_success(connection, packet) : my_abandon(connection, CR_MALFORMED_PACKET);
    connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    return is_done;
}

bool my_send_query(MyConnection *connection, const char *sql, size_t length) {
    if (!my_send(connection, COM_QUERY, sql, length)) return false;
    connection->state = MY_AWAITING_RESPONSE;
    return true;
}

bool my_reap_query(MyConnection *connection) {
    my_columns_release(connection->unclaimed);
    connection->unclaimed = NULL;
    return my_read_response(connection, &connection->unclaimed);
}

bool my_next_result(MyConnection *connection) {
    my_errors_clear(&connection->errors);
    if (connection->state != MY_BETWEEN_RESULTS) return false;
    connection->outcome.affected_rows = MY_NO_ROW_COUNT;
    return my_reap_query(connection);
}

bool my_drain(MyConnection *connection) {
    bool is_sound = connection->state != MY_AWAITING_RESPONSE || my_reap_query(connection);
    while (is_sound) {
        my_columns_release(connection->unclaimed);
        connection->unclaimed = NULL;
        if (connection->state == MY_READING_ROWS) is_sound = my_skip_rows(connection);
        if (connection->state != MY_BETWEEN_RESULTS) break;
        is_sound = my_next_result(connection);
    }
    return is_sound;
}

bool my_ping(MyConnection *connection) { return my_command(connection, COM_PING, "", 0); }

String *my_server_summary(MyConnection *connection) {
    Packet packet;
    if (!my_send(connection, COM_STATISTICS, "", 0) || !my_receive(connection, &packet)) return NULL;
    return string_new((const char *)packet.at, packet_left(&packet));
}
