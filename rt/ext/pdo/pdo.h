// rt/ext/pdo/pdo.h: what PDO's own files share. Drivers see only driver.h.
//
// The native part of a PDO is a pointer to its connection, and that of a PDOStatement is a PdoStatement.
#pragma once

#include "rt/ext/pdo/driver.h"

// errors.c

bool pdo_has_failed(const PdoError *error);
void pdo_copy_error(PdoError *target, const PdoError *source);
// As errorCode() and errorInfo().
String *pdo_error_code(const PdoError *error);
Array *pdo_error_info(const PdoError *error);
void pdo_throw_failure_to_connect(const PdoError *error);

// connection.c, legacy_methods.c and attributes.c

INLINE PdoConnection **pdo_connection_place(Object *object) { return NATIVE(PdoConnection *, object); }
// With one holder, and as yet no link.
PdoConnection *pdo_connection_new(const PdoDriver *driver);
// No two of PDO's objects are equal.
int pdo_compare(Value left, Value right);
Function *pdo_find_legacy_method(Object **object, String *name);
// `position` is that of the argument that held the value, for messages.
bool pdo_set_attribute(PdoConnection *connection, int64_t attribute, Value value, uint32_t position);
// Reads a value of ATTR_STATEMENT_CLASS. *arguments is borrowed, and may be NULL. A `position` of zero is none.
bool pdo_read_statement_class(Value value, uint32_t position, Class **class, Array **arguments);

// statement.c, bindings.c and placeholders.c

// NULL after throwing, if PDO did not make the object.
PdoStatement *pdo_statement_of(Object *object);
void pdo_statement_start(PdoStatement *statement, Object *owner, String *query);
// Executes with the parameters that are bound, leaving any error to be reported.
bool pdo_statement_run(PdoStatement *statement);
void pdo_describe_columns(PdoStatement *statement);
// Reports the statement's error, if it has one, and returns false.
bool pdo_statement_report(PdoStatement *statement);
// Replaces all parameters, as execute() does with its argument.
bool pdo_bind_all(PdoStatement *statement, const Array *values);
// Sets `sent_query` to the query with its parameters' values in it.
bool pdo_emulate(PdoStatement *statement);

// fetch_mode.c, fetch.c and row.c

enum { FETCH_FLAGS = ~0xf };

struct PdoFetchMode {
    int64_t mode;    // with its flags
    int64_t column;  // -1 if none was given
    Class *class;
    Array *arguments;  // for the class's constructor; may be NULL
    Object *target;    // of FETCH_INTO
    Callable function;
};

void pdo_fetch_mode_release(PdoFetchMode *mode);
// Each of these gives false after throwing. `position` is that of the argument that held the mode.
bool pdo_check_fetch_mode(const PdoStatement *statement, int64_t mode, uint32_t position, bool is_for_all);
bool pdo_set_fetch_mode(PdoStatement *statement, int64_t mode, uint32_t position, Variadic details);
// From the arguments of fetchAll(). The result is to be released in any case.
bool pdo_read_mode_for_all(const PdoStatement *statement, int64_t mode, Variadic details, PdoFetchMode *result);
// From those of fetchObject().
bool pdo_read_mode_for_object(String *class_name, Array *arguments, PdoFetchMode *result);

// A column of the present row, converted as the attributes say. Null after throwing.
Value pdo_column_value(PdoStatement *statement, int64_t index, int64_t type);
Iterator *pdo_iterate(Object *object, bool by_reference);
Object *pdo_lazy_row(PdoStatement *statement);
