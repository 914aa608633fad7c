// rt/ext/mysqlnd/columns.c: the definitions of a result's columns.
#include "rt/ext/mysqlnd/result.h"

// Servers leave it to the client to set NUM_FLAG.
static bool is_flagged_as_number(const MyColumn *column) {
    if (column->type == MYSQL_TYPE_TIMESTAMP) return false;
    return column->type <= MYSQL_TYPE_INT24 || column->type == MYSQL_TYPE_YEAR;
}

static bool read_column(const MyConnection *connection, Packet packet, MyColumn *column) {
    packet_text(&packet);  // the catalog, which is always "def"
    const uint8_t *origin = packet.at;
    for (int i = 0; i < MY_ORIGIN_NAME; i++) packet_text(&packet);
    PacketText name = packet_text(&packet);
    packet_text(&packet);
    column->name = string_new(name.bytes, name.length);
    column->origin = string_new((const char *)origin, (size_t)(packet.at - origin));
    if (connection->has_extended_columns) packet_text(&packet);
    packet_counted(&packet);  // the size of the rest
    column->charset = (uint16_t)packet_fixed(&packet, 2);
    column->length = (uint32_t)packet_fixed(&packet, 4);
    column->type = (uint8_t)packet_fixed(&packet, 1);
    column->flags = (uint16_t)packet_fixed(&packet, 2);
    column->decimals = (uint8_t)packet_fixed(&packet, 1);
    if (is_flagged_as_number(column)) column->flags |= NUM_FLAG;
    return !packet.is_short;
}

static bool read_all(MyConnection *connection, MyColumns *columns, uint32_t count) {
    Packet packet;
    while (my_receive(connection, &packet)) {
        if (columns->count == count && packet_is_end(&packet)) {
            my_note_end(connection, packet);
            return true;
        }
        if (columns->count == count || !read_column(connection, packet, &columns->items[columns->count++]))
            return my_abandon(connection, CR_MALFORMED_PACKET);
    }
    return false;
}

MyColumns *my_columns_read(MyConnection *connection, uint32_t count) {
    MyColumns *columns = heap_allocate(sizeof *columns + count * sizeof(MyColumn));
    *columns = (MyColumns){.holders = 1};
    if (read_all(connection, columns, count)) return columns;
    my_columns_release(columns);
    return NULL;
}

void my_columns_release(OWNED MyColumns *columns) {
    if (!columns || --columns->holders) return;
    for (uint32_t i = 0; i < columns->count; i++) {
        string_release(columns->items[i].name);
        string_release(columns->items[i].origin);
    }
    heap_free(columns);
}

String *my_column_origin(const MyColumn *column, MyOrigin origin) {
    const uint8_t *bytes = (const uint8_t *)column->origin->bytes;
    Packet packet = {.at = bytes, .end = bytes + column->origin->length};
    uint32_t earlier = origin + (origin == MY_ORIGIN_NAME);  // the alias comes before the name
    for (uint32_t i = 0; i < earlier; i++) packet_text(&packet);
    PacketText text = packet_text(&packet);
    return string_new(text.bytes, text.length);
}
