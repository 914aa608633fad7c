// rt/ext/pdo/connection.c: the class PDO, once it is connected.
#include "rt/ext/pdo/pdo.h"

static void give_up_link(PdoConnection *connection) {
    if (!connection->place) return;
    *connection->place = connection->next;
    if (connection->next) connection->next->place = connection->place;
    connection->place = NULL;
    if (connection->link && !connection->persistent) connection->driver->link_kind.close(connection->link);
}

// A call that a fatal error cut short never lets go of its connection, whose locks must not outlast the request.
static void close_remaining(void *first) {
    while (*(PdoConnection **)first) give_up_link(*(PdoConnection **)first);
}

static StateKey connections_key = {.size = sizeof(PdoConnection *), .finish = close_remaining};

PdoConnection *pdo_connection_new(const PdoDriver *driver) {
    PdoConnection **first = request_state(&connections_key), *connection = heap_take(sizeof *connection);
    *connection = (PdoConnection){
        .driver = driver,
        .holder_count = 1,
        .error_mode = PDO(ERRMODE_EXCEPTION),
        .fetch_mode = PDO(FETCH_BOTH),
        .statement_class = CLASS(PDOStatement),
        .next = *first,
        .place = first,
    };
    if (connection->next) connection->next->place = &connection->next;
    return *first = connection;
}

PdoConnection *pdo_connection_retain(PdoConnection *connection) {
    connection->holder_count++;
    return connection;
}

void pdo_connection_release(PdoConnection *connection) {
    if (--connection->holder_count) return;
    give_up_link(connection);
    if (connection->persistent) persistent_give_back(connection->persistent);
    string_release(connection->error.message);
    array_release(connection->statement_arguments);
    heap_give(connection, sizeof *connection);
}

static void destroy(Object *object) {
    PdoConnection *connection = *pdo_connection_place(object);
    *pdo_connection_place(object) = NULL;
    if (connection) pdo_connection_release(connection);
}

static void visit(Object *object, Visitor *visitor) {
    PdoConnection *connection = *pdo_connection_place(object);
    if (!connection) return;
    if (connection->statement_arguments) visit_value(visitor, value_array(connection->statement_arguments));
    // What a persistent link holds is not this object's alone.
    if (connection->driver->visit && !connection->persistent) connection->driver->visit(connection->link, visitor);
}

int pdo_compare(Value left, Value right) {
    return value_is_bool(left) || value_is_bool(right) ? value_to_bool(left) - value_to_bool(right) : UNCOMPARABLE;
}

const ObjectHandlers handlers_PDO = {
    .native_size = NATIVE_SIZE(PdoConnection *),
    .destroy = destroy,
    .visit = visit,
    .compare = pdo_compare,
    .missing_method = pdo_find_legacy_method,
    .holds_outside_memory = true,
};

PdoConnection *pdo_connection_of(Object *object) {
    PdoConnection *connection = *pdo_connection_place(object);
    if (!connection) throw_error(CLASS(Error), "%s object is uninitialized", object->class->name->bytes);
    return connection;
}

// The connection, held and with no error; or NULL after throwing.
static PdoConnection *begin_call(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    if (!connection) return NULL;
    pdo_clear_error(&connection->error);
    return pdo_connection_retain(connection);
}

static bool end_call(OWNED PdoConnection *connection, bool has_succeeded) {
    if (!has_succeeded) pdo_report(connection, &connection->error);
    pdo_connection_release(connection);
    return has_succeeded;
}

static PdoConnection *begin_call_with_sql(Object *self, const String *sql) {
    if (sql->length || !pdo_connection_of(self)) return has_thrown() ? NULL : begin_call(self);
    throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    return NULL;
}

String *php_PDO__errorCode(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    return connection ? pdo_error_code(&connection->error) : NULL;
}

Array *php_PDO__errorInfo(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    return connection ? pdo_error_info(&connection->error) : NULL;
}

Value php_PDO__exec(Object *self, String *statement) {
    PdoConnection *connection = begin_call_with_sql(self, statement);
    if (!connection) return VALUE_FALSE;
    request_note_outside();
    int64_t count = connection->driver->run(connection, statement);
    return end_call(connection, count >= 0) ? value_int(count) : VALUE_FALSE;
}

Value php_PDO__lastInsertId(Object *self, String *name) {
    PdoConnection *connection = begin_call(self);
    if (!connection) return VALUE_FALSE;
    String *id = connection->driver->last_insert_id(connection, name);
    end_call(connection, id != NULL);
    return value_string_or_false(id);
}

Value php_PDO__quote(Object *self, String *string, int64_t type) {
    PdoConnection *connection = begin_call(self);
    if (!connection) return VALUE_FALSE;
    String *quoted = connection->driver->quote(connection, string, type);
    end_call(connection, quoted != NULL);
    return value_string_or_false(quoted);
}

// Transactions.

bool php_PDO__inTransaction(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    return connection && connection->driver->is_in_transaction(connection);
}

// The connection, held, if it is in a transaction or not as it must be. Otherwise NULL, after throwing.
static PdoConnection *begin_transaction_call(Object *self, bool needs_transaction) {
    PdoConnection *connection = pdo_connection_of(self);
    if (!connection) return NULL;
    if (connection->driver->is_in_transaction(connection) == needs_transaction)
        return pdo_connection_retain(connection);
    throw_error(CLASS(PDOException), "There is %s active transaction", needs_transaction ? "no" : "already an");
    return NULL;
}

bool php_PDO__beginTransaction(Object *self) {
    PdoConnection *connection = begin_transaction_call(self, false);
    return connection && end_call(connection, connection->driver->begin(connection));
}

bool php_PDO__commit(Object *self) {
    PdoConnection *connection = begin_transaction_call(self, true);
    return connection && end_call(connection, connection->driver->commit(connection));
}

bool php_PDO__rollBack(Object *self) {
    PdoConnection *connection = begin_transaction_call(self, true);
    return connection && end_call(connection, connection->driver->roll_back(connection));
}

// Statements.

// A statement whose constructor has yet to run.
typedef struct Draft {
    Object *object;
    Array *arguments;  // owned; may be NULL
} Draft;

static bool prepare(Draft *draft, Object *self, PdoConnection *connection, String *query, const Array *options) {
    Class *class = connection->statement_class;
    Array *arguments = connection->statement_arguments;
    Value *chosen = array_find_int(options, PDO(ATTR_STATEMENT_CLASS));
    if (chosen && !pdo_read_statement_class(value_deref(*chosen), 0, &class, &arguments)) return false;
    if (arguments && !class->magic.construct) {
        throw_error(CLASS(Error), "User-supplied statement does not accept constructor arguments");
        return false;
    }
    draft->arguments = arguments ? array_retain(arguments) : NULL;
    draft->object = object_new(class);
    if (!draft->object) return false;
    PdoStatement *statement = NATIVE(PdoStatement, draft->object);
    pdo_statement_start(statement, self, query);
    return connection->driver->prepare(statement, options);
}

static Value finish_draft(Draft draft, bool is_wanted) {
    Object *object = draft.object;
    if (is_wanted) {
        String *query = NATIVE(PdoStatement, object)->query;
        value_replace(&object->slots[SLOT_PDOStatement__queryString], value_string(string_retain(query)));
        Function *constructor = object->class->magic.construct;
        if (constructor)
            value_release(
                function_call_with_array(constructor, object, draft.arguments ? draft.arguments : &empty_array));
    }
    array_release(draft.arguments);
    if (is_wanted) return value_object(object);
    object_release(object);
    return VALUE_FALSE;
}

Value php_PDO__prepare(Object *self, String *query, Array *options) {
    PdoConnection *connection = begin_call_with_sql(self, query);
    if (!connection) return VALUE_FALSE;
    Draft draft = {0};
    bool is_prepared = end_call(connection, prepare(&draft, self, connection, query, options));
    return finish_draft(draft, is_prepared);
}

static bool run_at_once(PdoStatement *statement, Value fetch_mode, Variadic details) {
    pdo_clear_error(&statement->error);
    if (fetch_mode.tag == TAG_INT && !pdo_set_fetch_mode(statement, fetch_mode.integer, 2, details)) return false;
    if (pdo_statement_run(statement)) return true;
    pdo_copy_error(&statement->connection->error, &statement->error);
    statement->connection->error.is_brief = statement->connection->driver->keeps_errors_apart;
    return false;
}

Value php_PDO__query(Object *self, String *query, Value fetchMode, Variadic fetchModeArgs) {
    PdoConnection *connection = begin_call_with_sql(self, query);
    if (!connection) return VALUE_FALSE;
    Draft draft = {0};
    bool has_run = prepare(&draft, self, connection, query, &empty_array) &&
                   run_at_once(NATIVE(PdoStatement, draft.object), fetchMode, fetchModeArgs);
    return finish_draft(draft, end_call(connection, has_run));
}
