// rt/ext/sqlite3/callbacks.c: functions, aggregates, collations and authorizers that are written in PHP.
#include <stdlib.h>

#include "rt/ext/sqlite3/database.h"

typedef struct SqliteCallback {
    struct SqliteCallback *next;
    SqliteDatabase *database;
    CallbackKind kind;
    Callable callable, finish;  // empty once dropped
    int argument_count;
    char name[];
} SqliteCallback;

// Undefined if it was not called, or threw.
static Value call(SqliteDatabase *database, const Callable *callable, size_t count, const Value *arguments) {
    if (!callable->function || has_thrown()) return VALUE_UNDEFINED;
    Callable held = callable_copy(callable);
    database->call_depth++;
    Value result = callable_call(&held, count, arguments);
    callable_release(&held);
    database->call_depth--;
    if (!has_thrown()) return result;
    value_release(result);
    return VALUE_UNDEFINED;
}

// Functions and aggregates.

typedef struct Aggregate {
    Value carry;  // undefined at first
    int64_t row_count;
} Aggregate;

// SQLite's arguments come after those of the aggregate, if there is one.
static Value call_with_values(const SqliteCallback *callback, const Callable *callable, const Aggregate *aggregate,
                              int count, sqlite3_value **values) {
    Array *arguments = array_new((size_t)count + 2);
    if (aggregate) {
        array_append(arguments, aggregate->carry.tag == TAG_UNDEFINED ? VALUE_NULL : value_retain(aggregate->carry));
        array_append(arguments, value_int(aggregate->row_count));
    }
    for (int i = 0; i < count; i++) array_append(arguments, sqlite_value(values[i]));
    Value result = call(callback->database, callable, array_count(arguments), array_slot_at(arguments, 0));
    array_release(arguments);
    return result;
}

static void give_result(sqlite3_context *context, Value result) {
    switch (result.tag) {
    case TAG_UNDEFINED: sqlite3_result_error(context, "", 0); return;
    case TAG_NULL: sqlite3_result_null(context); return;
    case TAG_INT: sqlite3_result_int64(context, result.integer); return;
    case TAG_FLOAT: sqlite3_result_double(context, result.real); return;
    default: break;
    }
    String *text = value_to_string(result);
    if (has_thrown())
        sqlite3_result_error(context, "", 0);
    else
        sqlite3_result_text64(context, text->bytes, text->length, SQLITE_TRANSIENT, SQLITE_UTF8);
    string_release(text);
}

// Converting or releasing a result may run PHP code too.
static void finish_call(sqlite3_context *context, SqliteDatabase *database, OWNED Value result) {
    database->call_depth++;
    give_result(context, result);
    value_release(result);
    database->call_depth--;
}

static void call_function(sqlite3_context *context, int count, sqlite3_value **values) {
    const SqliteCallback *callback = sqlite3_user_data(context);
    finish_call(context, callback->database, call_with_values(callback, &callback->callable, NULL, count, values));
}

static Aggregate *aggregate_of(sqlite3_context *context) {
    Aggregate *aggregate = sqlite3_aggregate_context(context, sizeof(Aggregate));
    if (!aggregate) sqlite3_result_error_nomem(context);
    return aggregate;
}

static void step_aggregate(sqlite3_context *context, int count, sqlite3_value **values) {
    const SqliteCallback *callback = sqlite3_user_data(context);
    Aggregate *aggregate = aggregate_of(context);
    if (!aggregate) return;
    aggregate->row_count++;
    Value carry = call_with_values(callback, &callback->callable, aggregate, count, values);
    callback->database->call_depth++;
    value_replace(&aggregate->carry, carry);
    callback->database->call_depth--;
    if (carry.tag == TAG_UNDEFINED) give_result(context, carry);
}

static void finish_aggregate(sqlite3_context *context) {
    const SqliteCallback *callback = sqlite3_user_data(context);
    SqliteDatabase *database = callback->database;
    Aggregate *aggregate = aggregate_of(context);
    if (!aggregate) return;
    aggregate->row_count = database->manners->counts_final_row ? aggregate->row_count + 1 : 0;
    Value result =
        database->is_discarding ? VALUE_NULL : call_with_values(callback, &callback->finish, aggregate, 0, NULL);
    database->call_depth++;
    value_replace(&aggregate->carry, VALUE_UNDEFINED);
    database->call_depth--;
    finish_call(context, database, result);
}

// Collations and the authorizer.

// Takes over the arguments. Without a proper result, the authorizer denies and a collation finds its texts equal.
static int64_t call_for_int(SqliteDatabase *database, CallbackKind kind, const Callable *callable, size_t count,
                            const Value *arguments) {
    bool is_authorizer = kind == CALLBACK_AUTHORIZER;
    Value result = call(database, callable, count, arguments);
    for (size_t i = 0; i < count; i++) value_release(arguments[i]);
    if (result.tag == TAG_INT && (!is_authorizer || (result.integer >= SQLITE_OK && result.integer <= SQLITE_IGNORE)))
        return result.integer;
    database->call_depth++;
    if (result.tag != TAG_UNDEFINED) database->manners->refuse_result(database, kind, result);
    value_release(result);
    database->call_depth--;
    return is_authorizer ? SQLITE_DENY : 0;
}

static Value text_of(const char *bytes, int length) { return value_from_bytes(length ? bytes : "", (size_t)length); }

static int collate(void *context, int left_length, const void *left, int right_length, const void *right) {
    const SqliteCallback *callback = context;
    int64_t order = call_for_int(callback->database, CALLBACK_COLLATION, &callback->callable,
                                 ARGUMENTS(text_of(left, left_length), text_of(right, right_length)));
    return (order > 0) - (order < 0);
}

// The name is NULL if it is an expression, and so cannot be checked. Nor can a URI be.
static bool may_attach(const char *name) {
    if (!*ini_text(INI_OPEN_BASEDIR)) return true;
    String *allowed = name && !sqlite_is_uri(name) ? sqlite_name_for_path(name) : NULL;
    bool is_allowed = allowed != NULL;
    string_release(allowed);
    return is_allowed;
}

static Value text_or_null(const char *text) { return text ? value_from_c(text) : VALUE_NULL; }

int sqlite_authorize(void *context, int action, const char *first, const char *second, const char *schema,
                     const char *trigger) {
    SqliteDatabase *database = context;
    if (action == SQLITE_ATTACH) {
        database->call_depth++;  // for the warning's handler
        bool is_allowed = may_attach(first);
        database->call_depth--;
        if (!is_allowed) return SQLITE_DENY;
    }
    if (!database->authorizer.function) return SQLITE_OK;
    return (int)call_for_int(database, CALLBACK_AUTHORIZER, &database->authorizer,
                             ARGUMENTS(value_int(action), text_or_null(first), text_or_null(second),
                                       text_or_null(schema), text_or_null(trigger)));
}

void sqlite_set_authorizer(SqliteDatabase *database, const Callable *callable) {
    Callable former = database->authorizer;
    database->authorizer = callable ? callable_copy(callable) : (Callable){0};
    callable_release(&former);
}

// The list of callbacks.

// Tells SQLite of it, or else to forget it.
static bool announce(SqliteCallback *callback, int flags, bool is_present) {
    sqlite3 *handle = callback->database->handle;
    if (callback->kind == CALLBACK_COLLATION)
        return sqlite3_create_collation(handle, callback->name, SQLITE_UTF8, callback, is_present ? collate : NULL) ==
               SQLITE_OK;
    bool is_function = is_present && callback->kind == CALLBACK_FUNCTION;
    bool is_aggregate = is_present && callback->kind == CALLBACK_AGGREGATE;
    return sqlite3_create_function(handle, callback->name, callback->argument_count, flags | SQLITE_UTF8, callback,
                                   is_function ? call_function : NULL, is_aggregate ? step_aggregate : NULL,
                                   is_aggregate ? finish_aggregate : NULL) == SQLITE_OK;
}

bool sqlite_add_callback(SqliteDatabase *database, CallbackKind kind, const String *name, const Callable *callable,
                         const Callable *finish, int64_t argument_count, int64_t flags) {
    enum { ENCODING_BITS = 7 };
    SqliteCallback *callback = malloc(sizeof *callback + name->length + 1);
    if (!callback) return false;
    *callback = (SqliteCallback){database->callbacks, database, kind, .argument_count = (int)argument_count};
    memcpy(callback->name, name->bytes, name->length + 1);
    if (!announce(callback, (int)flags & ~ENCODING_BITS, true)) {
        free(callback);
        return false;
    }
    callback->callable = callable_copy(callable);
    if (finish) callback->finish = callable_copy(finish);
    database->callbacks = callback;
    return true;
}

void sqlite_visit_callbacks(const SqliteDatabase *database, Visitor *visitor) {
    visit_value(visitor, database->authorizer.holder);
    for (const SqliteCallback *callback = database->callbacks; callback; callback = callback->next) {
        visit_value(visitor, callback->callable.holder);
        visit_value(visitor, callback->finish.holder);
    }
}

// SQLite will not forget one while a blob is open. That one stays, empty, until the database is closed.
void sqlite_drop_callbacks(SqliteDatabase *database) {
    Array *holders = array_new(0);  // released last, since a destructor may use the database
    array_append(holders, database->authorizer.function ? database->authorizer.holder : VALUE_NULL);
    database->authorizer = (Callable){0};
    for (SqliteCallback **place = &database->callbacks, *callback; (callback = *place);) {
        if (callback->callable.function) array_append(holders, callback->callable.holder);
        if (callback->finish.function) array_append(holders, callback->finish.holder);
        callback->callable = callback->finish = (Callable){0};
        if (database->handle && !announce(callback, 0, false)) {
            place = &callback->next;
            continue;
        }
        *place = callback->next;
        free(callback);
    }
    array_release(holders);
}
