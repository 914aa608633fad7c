// rt/ext/mysqlnd/result.h: the columns and rows of a result.
//
// Rows are kept as the server sent them, and become values when they are fetched. A stored result needs nothing more
// of its connection. A streamed one occupies it until the last row is read, and reports errors there.
#pragma once

#include "rt/ext/mysqlnd/connection.h"

typedef enum MyOrigin { MY_ORIGIN_DATABASE, MY_ORIGIN_TABLE_ALIAS, MY_ORIGIN_TABLE, MY_ORIGIN_NAME } MyOrigin;

// The types that only MySQL has.
enum { MY_TYPE_VECTOR = 242, MY_TYPE_JSON = 245 };

typedef struct MyColumn {
    String *name;
    String *origin;  // the MyOrigin texts, still in the packet's form, since few programs ask for them
    uint32_t length;
    uint16_t charset, flags;
    uint8_t type, decimals;
} MyColumn;

// Counted, and never changed.
struct MyColumns {
    uint32_t holders, count;
    MyColumn items[];
};

// Reads that many definitions, and the packet that ends them.
MyColumns *my_columns_read(MyConnection *connection, uint32_t count);
INLINE MyColumns *my_columns_retain(MyColumns *columns) {
    columns->holders++;
    return columns;
}
// NULL is allowed.
void my_columns_release(OWNED MyColumns *columns);
String *my_column_origin(const MyColumn *column, MyOrigin origin);

typedef enum MyRowFormat {
    MY_ROWS_AS_TEXT,
    MY_ROWS_AS_TEXT_WITH_NUMBERS,
    MY_ROWS_BINARY,  // from a prepared statement
} MyRowFormat;

typedef struct MyStoredRow {
    const uint8_t *start, *end;
} MyStoredRow;

typedef struct MyResult {
    MyColumns *columns;
    MyRowFormat format;
    MyConnection *source;  // while the server has more rows
    uint32_t cursor_id;    // the statement to ask for each row; zero if they come unasked
    bool is_stored, has_failed;
    bool has_row;        // `values` and `lengths` are those of the row last fetched
    uint64_t row_count;  // so far, if it is streamed
    uint64_t position;   // of the next stored row
    MyStoredRow *rows;
    struct MyRowBlock *blocks;
    size_t *lengths;  // of the strings, only for rows of text
    Value values[];   // owned; whoever fetches may take them, leaving nulls
} MyResult;

// It streams from `source`, or has no rows if that is NULL.
MyResult *my_result_new(MyColumns *columns, MyRowFormat format, MyConnection *source);
// That of the last query, stored or streamed. NULL if it failed, had none or has been claimed.
MyResult *my_result_claim(MyConnection *connection, bool is_stored);
// Reads all the rows of one that has not been fetched from.
bool my_result_store(MyResult *result);
// False after the last row, or with `has_failed` set.
bool my_result_fetch(MyResult *result);
// Drops the rows that the server has not sent yet.
void my_result_skip(MyResult *result);
// NULL is allowed.
void my_result_free(OWNED MyResult *result);

// As PHP tells it: zero while rows are still to come.
INLINE uint64_t my_result_count(const MyResult *result) { return result->source ? 0 : result->row_count; }

INLINE Value my_result_take(MyResult *result, uint32_t column) {
    Value value = result->values[column];
    result->values[column].tag = TAG_NULL;
    return value;
}

// Reads past the rows that the connection is in the middle of.
bool my_skip_rows(MyConnection *connection);

// row.c

// Fills in `values` and `lengths`. False if the row is malformed.
bool my_row_decode(MyResult *result, Packet row);
// In a binary row; zero for a column that is not of integers.
size_t my_integer_size(const MyColumn *column);
// An int, or its digits if it is too large for one.
Value my_unsigned_value(uint64_t number);
