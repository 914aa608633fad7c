// rt/ext/mysqlnd/result.c: storing and streaming rows.
#include "rt/ext/mysqlnd/result.h"

enum { FIRST_BLOCK_SIZE = 1024, LARGEST_BLOCK_SIZE = 64 * 1024, FIRST_ROW_CAPACITY = 8 };

// Stored rows lie end to end in these, the newest block first.
typedef struct MyRowBlock {
    struct MyRowBlock *next;
    size_t size, used;
    uint8_t bytes[];
} MyRowBlock;

MyResult *my_result_new(MyColumns *columns, MyRowFormat format, MyConnection *source) {
    MyResult *result = heap_allocate_zeroed(sizeof *result + columns->count * (sizeof(Value) + sizeof(size_t)));
    result->columns = my_columns_retain(columns);
    result->format = format;
    result->source = source ? my_connection_retain(source) : NULL;
    result->lengths = (size_t *)(result->values + columns->count);
    return result;
}

MyResult *my_result_claim(MyConnection *connection, bool is_stored) {
    MyColumns *columns = connection->unclaimed;
    if (!columns) return NULL;
    connection->unclaimed = NULL;
    MyRowFormat format = connection->options.has_native_numbers ? MY_ROWS_AS_TEXT_WITH_NUMBERS : MY_ROWS_AS_TEXT;
    MyResult *result = my_result_new(columns, format, connection);
    my_columns_release(columns);
    if (!is_stored || my_result_store(result)) return result;
    my_result_free(result);
    return NULL;
}

typedef enum Arrival { ARRIVED_ROW, ARRIVED_END, ARRIVED_ERROR } Arrival;

static Arrival receive_row(MyConnection *connection, Packet *row) {
    if (connection->state != MY_READING_ROWS) {
        if (my_is_ready(connection)) my_errors_add_known(&connection->errors, CR_COMMANDS_OUT_OF_SYNC);
        return ARRIVED_ERROR;
    }
    if (!my_receive(connection, row)) return ARRIVED_ERROR;
    if (!packet_is_end(row)) return ARRIVED_ROW;
    my_note_end(connection, *row);
    my_end_response(connection);
    return ARRIVED_END;
}

bool my_skip_rows(MyConnection *connection) {
    Packet row;
    Arrival arrival;
    do arrival = receive_row(connection, &row);
    while (arrival == ARRIVED_ROW);
    return arrival == ARRIVED_END;
}

static bool ask_cursor(const MyResult *result, uint32_t row_count) {
    Buffer command = {0};
    packet_add_fixed(&command, result->cursor_id, 4);
    packet_add_fixed(&command, row_count, 4);
    bool is_sent = my_send(result->source, COM_STMT_FETCH, command.storage->bytes, command.length);
    buffer_discard(&command);
    if (is_sent) result->source->state = MY_READING_ROWS;
    return is_sent;
}

static void leave_source(MyResult *result, Arrival last) {
    result->has_failed = last == ARRIVED_ERROR;
    my_connection_release(result->source);
    result->source = NULL;
}

static uint8_t *take_room(MyResult *result, size_t length) {
    MyRowBlock *block = result->blocks;
    if (!block || block->size - block->used < length) {
        size_t size = !block                             ? FIRST_BLOCK_SIZE
                      : block->size < LARGEST_BLOCK_SIZE ? 2 * block->size
                                                         : LARGEST_BLOCK_SIZE;
        if (size < length) size = length;
        block = heap_take(sizeof *block + size);
        *block = (MyRowBlock){.next = result->blocks, .size = size};
        result->blocks = block;
    }
    block->used += length;
    return block->bytes + block->used - length;
}

static void keep_row(MyResult *result, Packet row) {
    uint64_t count = result->row_count;
    bool is_full = !count || (count >= FIRST_ROW_CAPACITY && !(count & (count - 1)));
    if (is_full)
        result->rows = heap_resize(result->rows, (count ? 2 * count : FIRST_ROW_CAPACITY) * sizeof(MyStoredRow));
    uint8_t *copy = memcpy(take_room(result, packet_left(&row)), row.at, packet_left(&row));
    result->rows[result->row_count++] = (MyStoredRow){copy, copy + packet_left(&row)};
}

bool my_result_store(MyResult *result) {
    MyConnection *connection = result->source;
    Packet row;
    Arrival arrival = ARRIVED_ERROR;
    result->is_stored = true;
    if (!result->cursor_id || ask_cursor(result, UINT32_MAX))
        while ((arrival = receive_row(connection, &row)) == ARRIVED_ROW) keep_row(result, row);
    if (arrival == ARRIVED_END) connection->outcome.affected_rows = result->row_count;
    leave_source(result, arrival);
    return arrival == ARRIVED_END;
}

static void drop_values(MyResult *result) {
    for (uint32_t i = 0; result->has_row && i < result->columns->count; i++) value_release(my_result_take(result, i));
    result->has_row = false;
}

static bool decode(MyResult *result, Packet row) {
    result->has_row = true;
    if (my_row_decode(result, row)) return true;
    drop_values(result);
    result->has_failed = true;
    return false;
}

static bool fetch_from_server(MyResult *result) {
    MyConnection *connection = result->source;
    Packet row;
    if (result->cursor_id && !ask_cursor(result, 1)) {
        result->has_failed = true;
        return false;
    }
    Arrival arrival = receive_row(connection, &row);
    if (arrival == ARRIVED_ROW && !decode(result, row)) {
        my_abandon(connection, CR_MALFORMED_PACKET);
        arrival = ARRIVED_ERROR;
    }
    if (arrival == ARRIVED_ROW && result->cursor_id && !my_skip_rows(connection)) arrival = ARRIVED_ERROR;
    if (arrival == ARRIVED_ROW)
        result->row_count++;
    else
        leave_source(result, arrival);
    return arrival == ARRIVED_ROW;
}

bool my_result_fetch(MyResult *result) {
    drop_values(result);
    result->has_failed = false;
    if (!result->is_stored) return result->source && fetch_from_server(result);
    if (result->position >= result->row_count) return false;
    MyStoredRow row = result->rows[result->position++];
    return decode(result, (Packet){.at = row.start, .end = row.end});
}

void my_result_skip(MyResult *result) {
    if (!result->source) return;
    bool is_under_way = !result->cursor_id && result->source->state == MY_READING_ROWS;
    leave_source(result, !is_under_way || my_skip_rows(result->source) ? ARRIVED_END : ARRIVED_ERROR);
}

void my_result_free(OWNED MyResult *result) {
    if (!result) return;
    my_result_skip(result);
    drop_values(result);
    for (MyRowBlock *block = result->blocks, *next; block; block = next) {
        next = block->next;
        heap_give(block, sizeof *block + block->size);
    }
    heap_free(result->rows);
    my_columns_release(result->columns);
    heap_free(result);
}
