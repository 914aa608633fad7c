// rt/ext/pdo_mysql/pdo_mysql.h: what the two halves of PDO's driver for MySQL share.
#pragma once

#include "pdo_mysql_stubs.h"
#include "rt/ext/mysqlnd/link.h"
#include "rt/ext/pdo/driver.h"

#define MYSQL_ATTRIBUTE(name) CONSTANT_Pdo_Mysql__ATTR_##name

// A persistent link keeps its attributes from one request to the next, as in PHP.
typedef struct PdoMysqlLink {
    MyLink base;
    bool commits_automatically, emulates, stores_results, names_tables, has_national_strings;
} PdoMysqlLink;

INLINE PdoMysqlLink *pdo_mysql_link(const PdoConnection *connection) { return connection->link; }
INLINE MyConnection *pdo_mysql_server(const PdoConnection *connection) { return my_link_connection(connection->link); }

// Hands PDO the newest of the errors, if there is one. Gives false.
bool pdo_mysql_fail(PdoError *error, const MyErrors *errors, const MyConnection *server);

// statement.c: the functions of a PdoDriver.

bool pdo_mysql_prepare(PdoStatement *statement, const Array *options);
void pdo_mysql_close_statement(PdoStatement *statement);
bool pdo_mysql_execute(PdoStatement *statement, const Array *parameters);
int64_t pdo_mysql_row_count(PdoStatement *statement);
bool pdo_mysql_fetch(PdoStatement *statement, int64_t orientation, int64_t offset);
PdoColumn pdo_mysql_describe_column(PdoStatement *statement, uint32_t index);
Value pdo_mysql_column_value(PdoStatement *statement, uint32_t index, int64_t type);
bool pdo_mysql_column_meta(PdoStatement *statement, int64_t index, Array *meta);
bool pdo_mysql_next_rowset(PdoStatement *statement);
bool pdo_mysql_close_cursor(PdoStatement *statement);
