// rt/ext/mysqlnd/statement.h: statements that the server prepares.
//
// One owner frees a MyStatement. A function that gives false or NULL has added to the statement's own `errors`.
#pragma once

#include "rt/ext/mysqlnd/result.h"

typedef enum MyStatementState {
    MY_UNPREPARED,
    MY_PREPARED,
    MY_EXECUTED,
    MY_HAS_UNTOUCHED_ROWS,
    MY_HAS_TOUCHED_ROWS,
} MyStatementState;

typedef struct MyStatement {
    MyConnection *connection;
    MyStatementState state;
    uint32_t id, parameter_count, column_count;
    MyColumns *columns;  // the last that the server described; may be NULL
    MyResult *result;    // NULL unless the state is one with rows
    MyErrors errors;
    MyOutcome outcome;
    bool wants_cursor;
} MyStatement;

typedef struct MyParameter {
    Value value;  // borrowed: null, an int, a float or a string; undefined if it was sent in pieces
    bool is_binary;
} MyParameter;

MyStatement *my_statement_new(MyConnection *connection);
void my_statement_free(OWNED MyStatement *statement);
bool my_statement_prepare(MyStatement *statement, const String *sql);
// `parameters` is NULL if the program has bound none.
bool my_statement_execute(MyStatement *statement, const MyParameter *parameters);
bool my_statement_send_piece(MyStatement *statement, uint32_t parameter, const String *piece);
bool my_statement_store(MyStatement *statement);
// The stored rows, which the statement then forgets.
MyResult *my_statement_take_result(MyStatement *statement);
// Whether `result` has a row. There are `errors` if that is for any reason but the end.
bool my_statement_fetch(MyStatement *statement);
// Also false, with no error, if there is none.
bool my_statement_next_result(MyStatement *statement);
void my_statement_drop_result(MyStatement *statement);
// Reads past all its results that have not been stored.
void my_statement_drain(MyStatement *statement);
bool my_statement_reset(MyStatement *statement);
