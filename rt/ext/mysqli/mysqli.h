// rt/ext/mysqli/mysqli.h: what the files of mysqli share.
//
// Each object wraps a connection, statement or result of rt/ext/mysqlnd, or nothing once it is closed. Reporting an
// error, converting a value and assigning to a bound variable may run PHP code that closes it, so no pointer to what
// it wraps is used after those. Most functions are aliases of methods, so one C function serves both.
#pragma once

#include "mysqli_stubs.h"
#include "rt/core/request/persistent.h"
#include "rt/ext/mysqlnd/statement.h"

#define MYSQLI(name) CONSTANT_MYSQLI_##name

typedef enum MysqliStage {
    STAGE_CLOSED,
    STAGE_CREATED,  // but not yet connected, or prepared
    STAGE_USABLE,
} MysqliStage;

// False after throwing PHP's Error, if `stage` is less than is needed.
bool mysqli_has_reached(const Object *object, MysqliStage stage, MysqliStage needed);
// The position in the running call of a method's parameter, which is one more in the function.
INLINE uint32_t mysqli_position(uint32_t in_method) { return in_method + !request.frame->receiver; }
// These throw a ValueError and give false. The position is that in the method.
bool mysqli_require_text(const String *text, uint32_t position);
bool mysqli_require_at_least_zero(int64_t number, uint32_t position);
// An int, -1 for MY_NO_ROW_COUNT, or digits.
Value mysqli_row_count(uint64_t count);
INLINE Array *mysqli_errors_as_array(const MyErrors *errors) {
    return errors->list ? array_retain(errors->list) : array_empty();
}

// report.c

typedef struct MysqliState {
    int64_t report_mode;
    MyErrors connect_errors;
    int64_t link_count;
} MysqliState;

MysqliState *mysqli_state(void);
// As a warning or an exception, whether or not errors are to be reported.
void mysqli_raise(const MyErrors *errors);
// As the report mode says, if there is one. Gives false.
bool mysqli_report_errors(const MyErrors *errors);
void mysqli_report_index_use(uint32_t server_status, const String *query);

// properties.c: properties whose values are worked out when they are read.

// A property is known by its slot, which stays unused.
typedef struct MysqliProperties {
    Class *class;
    MysqliStage (*needed)(uint32_t slot);  // optional: by default STAGE_USABLE
    MysqliStage (*stage)(Object *object);
    Value (*read)(Object *object, uint32_t slot);
} MysqliProperties;

extern const MysqliProperties mysqli_link_properties, mysqli_statement_properties, mysqli_result_properties,
    mysqli_warning_properties, mysqli_driver_properties;

Value mysqli_read_property(Object *object, String *name, Class *scope, Fetch fetch);
void mysqli_write_property(Object *object, String *name, Class *scope, Value value);
Value *mysqli_property_place(Object *object, String *name, Class *scope, Fetch fetch);
bool mysqli_has_property(Object *object, String *name, Class *scope, Presence presence);
Array *mysqli_list_properties(Object *object, Purpose purpose);

#define MYSQLI_PROPERTY_HANDLERS                                                    \
    .read_property = mysqli_read_property, .write_property = mysqli_write_property, \
    .property_place = mysqli_property_place, .has_property = mysqli_has_property, .properties = mysqli_list_properties

// link.c

typedef struct MysqliLink {
    MysqliStage stage;
    MyConnection *connection;  // NULL if it is closed
    Persistent *persistent;
    bool allows_many_statements;
    bool streams_async_result;
} MysqliLink;

// NULL after throwing.
MyConnection *mysqli_connection_of(Object *link, MysqliStage needed);

// result.c

// False for NULL.
Value mysqli_result_value(OWNED MyResult *result);

// statement.c

// A prepared statement, or NULL after reporting the error as the connection's.
Object *mysqli_statement_prepared(MyConnection *connection, String *query);
// Executes it and stores any rows. `values` may be NULL.
Value mysqli_statement_run_once(OWNED Object *statement, Array *values);

// warning.c

// The first of the connection's warnings, or false.
Value mysqli_fetch_warnings(MyConnection *connection);
