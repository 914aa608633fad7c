// rt/ext/pdo/driver.h: what a driver gives PDO, and what it may use of it.
//
// A driver is an extension that offers a PdoDriver under the prefix of its DSNs:
//
//     const Offer offers_pdo_sqlite[] = {{PDO_DRIVER_OFFER, "sqlite", &driver}, {0}};
//
// PDO owns everything that programs see: bindings, fetch modes, conversions, error modes, the common attributes. The
// driver owns a *link* for each connection and a *cursor* for each statement. A link may be persistent, and then serves
// several connections at once and later requests too. So it comes from malloc, and keeps no pointer to a connection,
// nor to anything else in the request's heap once it rests. A cursor may be on the heap, and is always closed before
// its link. All arguments are borrowed.
//
// A function that fails calls pdo_fail, or throws, and returns false or the like. PDO then reports the error as the
// error mode says. To return false with no error set is to fail in silence.
#pragma once

#include "pdo_stubs.h"
#include "rt/core/request/persistent.h"
#include "rt/ext/api.h"

#define PDO_DRIVER_OFFER "PDO driver"
// A constant of the class, as in PDO(PARAM_INT).
#define PDO(name) CONSTANT_PDO__##name

typedef struct PdoDriver PdoDriver;
typedef struct PdoFetchMode PdoFetchMode;

// Errors.

typedef struct PdoError {
    char state[6];    // the SQLSTATE: empty at first, and "00000" after a success
    int64_t code;     // the database's own
    String *message;  // NULL if the database has said nothing
    bool is_brief;  // the code and message go when it is cleared. Otherwise they stay, to show beside PDO's own errors
} PdoError;

// Notes an error in `&connection->error` or `&statement->error`. `message` may be NULL, and `code` zero.
void pdo_fail(PdoError *error, const char *state, int64_t code, const char *message);

// Connections.

typedef struct PdoConnection {
    const PdoDriver *driver;
    void *link;
    Persistent *persistent;  // NULL unless the link is in the pool
    PdoError error;
    bool is_persistent;  // known before `connect`
    bool stringifies;    // ATTR_STRINGIFY_FETCHES
    // The rest is PDO's own.
    uint32_t holder_count;  // its object, its statements and the calls under way
    int64_t error_mode, name_case, null_conversion, fetch_mode;
    Class *statement_class;
    Array *statement_arguments;           // may be NULL
    struct PdoConnection *next, **place;  // among the request's, until its link is given up
} PdoConnection;

// For the methods of a driver's class. NULL after throwing, if the object has not been constructed.
PdoConnection *pdo_connection_of(Object *object);
// A method that may run PHP code holds the connection meanwhile, since that code could construct the object again.
PdoConnection *pdo_connection_retain(PdoConnection *connection);
void pdo_connection_release(OWNED PdoConnection *connection);
// What such a method does first, and what it does after pdo_fail: a warning, an exception or nothing.
void pdo_clear_error(PdoError *error);
void pdo_report(const PdoConnection *connection, const PdoError *error);
// Notes and reports a misuse that the database never saw. It warns even in the silent mode. `detail` may be NULL.
void pdo_raise(const PdoConnection *connection, PdoError *error, const char *state, const char *detail);

typedef struct PdoLogin {
    const char *source;       // the DSN, after the driver's name and the colon
    String *user, *password;  // either may be NULL
    const Array *options;     // never NULL
} PdoLogin;

// Reads "name=value;name=value", in which ";;" is a semicolon, into an array of strings.
Array *pdo_parse_source(const char *source);
// An element of the options of a connection or statement. The string is NULL if there is none.
int64_t pdo_option_int(const Array *options, int64_t attribute, int64_t otherwise);
String *pdo_option_string(const Array *options, int64_t attribute);
// The value that `set_attribute` was given. False after throwing PHP's TypeError.
bool pdo_attribute_int(Value value, int64_t *integer);
bool pdo_attribute_bool(Value value, bool *truth);

// Statements.

// How the database is told where values go.
typedef enum PdoPlaceholders {
    PLACEHOLDERS_AS_WRITTEN,  // it understands both `?` and `:name`
    PLACEHOLDERS_EMULATED,    // it is not told: before each execution PDO puts the values in, through `quote`
    PLACEHOLDERS_POSITIONAL,  // by `?`
    PLACEHOLDERS_NUMBERED,    // by `$1`; a name that is used twice has one number
} PdoPlaceholders;

// What counts as a string or comment, in which nothing is a placeholder.
typedef enum PdoDialect {
    DIALECT_MYSQL,
    DIALECT_MYSQL_NO_BACKSLASHES,  // under NO_BACKSLASH_ESCAPES
    DIALECT_PGSQL,
    DIALECT_PGSQL_BACKSLASHES,  // with standard_conforming_strings off
} PdoDialect;

// What has been bound to a placeholder, or to a column.
typedef struct PdoBinding {
    Box box;
    String *name;      // with its colon; NULL if it has only a position
    int64_t position;  // from 0, in the text that the database got; -1 if that is not known
    int64_t type;      // a PARAM_ type with its flags
    Value value;       // a reference after bindParam()
} PdoBinding;

#define PDO_TYPE_FLAGS (~(int64_t)0xffff)
// The type to bind it as: without flags, and PARAM_NULL if the value is null.
INLINE int64_t pdo_binding_type(const PdoBinding *binding) {
    return value_deref(binding->value).tag == TAG_NULL ? PDO(PARAM_NULL) : binding->type & ~PDO_TYPE_FLAGS;
}
// For an element of the `parameters` that `execute` is given.
INLINE PdoBinding *pdo_binding_of(Value element) { return (PdoBinding *)element.box; }

typedef struct PdoColumn {
    String *name;
    int64_t length, precision;  // for getColumnMeta()
} PdoColumn;

typedef struct PdoStatement {
    PdoConnection *connection;
    void *cursor;
    PdoError error;
    String *query;       // as the program wrote it
    String *sent_query;  // what to give the database: see pdo_use_placeholders
    PdoPlaceholders placeholders;
    Array *placeholder_names;  // by position, if the query was rewritten; or else NULL. A `?` is named "?"
    uint32_t column_count;     // set it with pdo_set_column_count
    bool is_executed;          // and its cursor has not been closed since
    // The rest is PDO's own.
    bool is_fetching;
    Object *owner;       // the PDO
    Object *lazy_row;    // not counted
    PdoColumn *columns;  // NULL until they are described
    Array *parameters, *bound_columns;
    Array *row_shape;  // see fetch.c
    int64_t shape_mode;
    uint32_t shape_start;
    PdoFetchMode *fetch_mode;
} PdoStatement;

// For `prepare`, unless placeholders stay as written. It rewrites `sent_query`, which at first is the query; if they
// are emulated, that happens before each `execute`. False after reporting an error.
bool pdo_use_placeholders(PdoStatement *statement, PdoPlaceholders placeholders);
// For `execute` and `next_rowset`. The columns are described anew if their number has changed.
void pdo_set_column_count(PdoStatement *statement, uint32_t count);
// Has them described anew in any case.
void pdo_forget_columns(PdoStatement *statement);
// The bound value as text; for a LOB that is a stream, the rest of that. It may run PHP code. NULL after throwing or
// reporting an error.
String *pdo_binding_text(PdoStatement *statement, const PdoBinding *binding);
// A stream that reads these bytes, as a LOB column is given.
Value pdo_stream_of(const String *bytes);

// Drivers.

// A method of the driver's class that plain PDO objects have too, under an older and deprecated name.
typedef struct PdoLegacyMethod {
    const char *name, *modern_name;  // "sqliteCreateFunction", "createFunction"
} PdoLegacyMethod;

enum { PDO_ANY_TYPE = -1 };

struct PdoDriver {
    Class *class;                           // as in &class_Pdo_Sqlite
    const PdoLegacyMethod *legacy_methods;  // optional; ends with an empty entry
    // `close` serves for every link. The others serve for persistent ones, and `rest` must roll back.
    PersistentKind link_kind;

    // The link, or NULL, having freed everything. PDO then throws, as it does for a warning. Afterwards each option
    // goes to `set_attribute`.
    void *(*connect)(PdoConnection *connection, const PdoLogin *login);
    void (*visit)(void *link, Visitor *visitor);             // optional: reports the callbacks that the link holds
    int64_t (*run)(PdoConnection *connection, String *sql);  // exec(): the number of rows changed, or -1
    String *(*quote)(PdoConnection *connection, String *text, int64_t type);  // the type has its flags
    String *(*last_insert_id)(PdoConnection *connection, String *name);       // the name may be NULL
    bool (*begin)(PdoConnection *connection);
    bool (*commit)(PdoConnection *connection);
    bool (*roll_back)(PdoConnection *connection);
    bool (*is_in_transaction)(PdoConnection *connection);
    // For attributes that PDO does not keep, and to hear of ATTR_STRINGIFY_FETCHES. An unknown one gives false with no
    // error, or undefined.
    bool (*set_attribute)(PdoConnection *connection, int64_t attribute, Value value);
    Value (*get_attribute)(PdoConnection *connection, int64_t attribute);

    // For drivers that call pdo_use_placeholders.
    PdoDialect (*dialect)(PdoConnection *connection);
    // Optional, for character sets such as GBK, in which a later byte of a character may look like a backslash: how
    // many bytes the character has that starts with this byte, which is not ASCII.
    size_t (*character_length)(PdoConnection *connection, const char *start, const char *end);
    const char *false_literal, *true_literal;  // for an emulated PARAM_BOOL; by default 0 and 1

    // Sets `cursor`, and notes errors in the *connection*. `close_statement` follows if it was set, even on failure.
    bool (*prepare)(PdoStatement *statement, const Array *options);
    void (*close_statement)(PdoStatement *statement);
    // Optional: may refuse a parameter as it is bound, or settle its position. PDO has looked for its name among the
    // `placeholder_names`, and has itself refused an unknown one unless placeholders are numbered.
    bool (*accept_parameter)(PdoStatement *statement, PdoBinding *parameter);
    // `parameters` holds PdoBindings in the order of binding, and is empty if they were emulated. Some placeholders may
    // have none.
    bool (*execute)(PdoStatement *statement, const Array *parameters);
    int64_t (*row_count)(PdoStatement *statement);
    // Moves to a row, by a FETCH_ORI_ constant. False with no error at the end.
    bool (*fetch)(PdoStatement *statement, int64_t orientation, int64_t offset);
    PdoColumn (*describe_column)(PdoStatement *statement, uint32_t index);  // the name is owned
    // Of the present row. It is also called when there is none, and then gives null. `type` is PDO_ANY_TYPE, or that of
    // bindColumn(), to which PDO converts the result.
    Value (*column_value)(PdoStatement *statement, uint32_t index, int64_t type);
    // Adds what comes before "name" in getColumnMeta(). It must refuse an index that is too large.
    bool (*column_meta)(PdoStatement *statement, int64_t index, Array *meta);
    bool (*next_rowset)(PdoStatement *statement);  // optional; false with no error if there is none
    bool (*close_cursor)(PdoStatement *statement);
    bool keeps_errors_apart;  // what the database said of a statement does not stay with the connection
    // Optional, and as those of a connection.
    bool (*set_statement_attribute)(PdoStatement *statement, int64_t attribute, Value value);
    Value (*get_statement_attribute)(PdoStatement *statement, int64_t attribute);
};
