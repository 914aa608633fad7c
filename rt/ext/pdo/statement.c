// rt/ext/pdo/statement.c: the class PDOStatement: its life, its execution and its columns.
#include "rt/core/library/internal_iterator.h"
#include "rt/ext/pdo/pdo.h"

void pdo_statement_start(PdoStatement *statement, Object *owner, String *query) {
    PdoConnection *connection = *pdo_connection_place(owner);
    *statement = (PdoStatement){
        .connection = pdo_connection_retain(connection),
        .owner = object_retain(owner),
        .query = string_retain(query),
        .sent_query = string_retain(query),
        .fetch_mode = heap_take(sizeof(PdoFetchMode)),
    };
    *statement->fetch_mode = (PdoFetchMode){.mode = connection->fetch_mode, .column = -1};
}

static void destroy(Object *object) {
    PdoStatement *statement = NATIVE(PdoStatement, object);
    if (!statement->connection) return;
    if (statement->cursor) statement->connection->driver->close_statement(statement);
    pdo_forget_columns(statement);
    PdoStatement held = *statement;
    *statement = (PdoStatement){0};
    string_release(held.error.message);
    string_release(held.query);
    string_release(held.sent_query);
    array_release(held.placeholder_names);
    array_release(held.parameters);
    array_release(held.bound_columns);
    pdo_fetch_mode_release(held.fetch_mode);
    heap_give(held.fetch_mode, sizeof(PdoFetchMode));
    pdo_connection_release(held.connection);
    object_release(held.owner);
}

static void visit(Object *object, Visitor *visitor) {
    const PdoStatement *statement = NATIVE(PdoStatement, object);
    if (!statement->connection) return;
    visit_value(visitor, value_object(statement->owner));
    visit_value(visitor, value_array_or_false(statement->parameters));
    visit_value(visitor, value_array_or_false(statement->bound_columns));
    visit_value(visitor, value_array_or_false(statement->fetch_mode->arguments));
    visit_value(visitor, value_object_or_null(statement->fetch_mode->target));
}

static void refuse_change(void) { throw_error(CLASS(Error), "Property queryString is read only"); }

static void write_property(Object *object, String *name, Class *scope, Value value) {
    if (string_is(name, "queryString") && object->slots[SLOT_PDOStatement__queryString].tag != TAG_UNDEFINED)
        refuse_change();
    else
        ordinary_write_property(object, name, scope, value);
}

static void unset_property(Object *object, String *name, Class *scope) {
    if (string_is(name, "queryString"))
        refuse_change();
    else
        ordinary_unset_property(object, name, scope);
}

static Iterator *iterate(Object *object, bool by_reference) {
    if (!function_is_builtin(class_find_method(object->class, LITERAL("getiterator")))) return NULL;
    return pdo_iterate(object, by_reference);
}

const ObjectHandlers handlers_PDOStatement = {
    .native_size = NATIVE_SIZE(PdoStatement),
    .destroy = destroy,
    .visit = visit,
    .write_property = write_property,
    .unset_property = unset_property,
    .compare = pdo_compare,
    .iterate = iterate,
    .holds_outside_memory = true,
};

Object *php_PDOStatement__getIterator(Object *self) { return internal_iterator_new(pdo_iterate(self, false)); }

PdoStatement *pdo_statement_of(Object *object) {
    PdoStatement *statement = NATIVE(PdoStatement, object);
    if (LIKELY(statement->cursor)) return statement;
    throw_error(CLASS(Error), "%s object is uninitialized", object->class->name->bytes);
    return NULL;
}

// Errors.

bool pdo_statement_report(PdoStatement *statement) {
    pdo_report(statement->connection, &statement->error);
    return false;
}

static bool lacks(PdoStatement *statement, const char *detail) {
    pdo_raise(statement->connection, &statement->error, "IM001", detail);
    return false;
}

String *php_PDOStatement__errorCode(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    return statement ? pdo_error_code(&statement->error) : NULL;
}

Array *php_PDOStatement__errorInfo(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    return statement ? pdo_error_info(&statement->error) : NULL;
}

// Columns.

void pdo_forget_columns(PdoStatement *statement) {
    for (uint32_t i = 0; statement->columns && i < statement->column_count; i++)
        string_release(statement->columns[i].name);
    heap_free(statement->columns);
    statement->columns = NULL;
    array_release(statement->row_shape);
    statement->row_shape = NULL;
}

void pdo_set_column_count(PdoStatement *statement, uint32_t count) {
    if (count != statement->column_count) pdo_forget_columns(statement);
    statement->column_count = count;
}

static String *fold_case(OWNED String *name, int64_t name_case) {
    if (name_case == PDO(CASE_NATURAL)) return name;
    String *folded = name_case == PDO(CASE_LOWER) ? string_lower(name) : string_upper(name);
    string_release(name);
    return folded;
}

void pdo_describe_columns(PdoStatement *statement) {
    if (statement->columns || !statement->column_count) return;
    statement->columns = heap_allocate_zeroed(statement->column_count * sizeof(PdoColumn));
    for (uint32_t i = 0; i < statement->column_count; i++) {
        PdoColumn *column = &statement->columns[i];
        *column = statement->connection->driver->describe_column(statement, i);
        column->name = fold_case(column->name, statement->connection->name_case);
        Value *bound = statement->bound_columns ? array_find_name(statement->bound_columns, column->name) : NULL;
        if (bound) pdo_binding_of(*bound)->position = i;
    }
}

int64_t php_PDOStatement__columnCount(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    return statement ? statement->column_count : 0;
}

Value php_PDOStatement__getColumnMeta(Object *self, int64_t column) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return VALUE_FALSE;
    if (column < 0) {
        throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 0");
        return VALUE_FALSE;
    }
    pdo_clear_error(&statement->error);
    Array *meta = array_new_hashed(0);
    if (!statement->connection->driver->column_meta(statement, column, meta) || column >= statement->column_count) {
        array_release(meta);
        return value_bool(pdo_statement_report(statement));
    }
    pdo_describe_columns(statement);
    array_set_c(meta, "name", value_string(string_retain(statement->columns[column].name)));
    array_set_c(meta, "len", value_int(statement->columns[column].length));
    array_set_c(meta, "precision", value_int(statement->columns[column].precision));
    return value_array(meta);
}

// Execution.

bool pdo_statement_run(PdoStatement *statement) {
    bool has_parameters = statement->parameters && statement->placeholders != PLACEHOLDERS_EMULATED;
    Array *parameters = has_parameters ? array_retain(statement->parameters) : array_empty();
    request_note_outside();
    bool has_run = statement->connection->driver->execute(statement, parameters);
    array_release(parameters);
    if (!has_run) return false;
    pdo_describe_columns(statement);
    statement->is_executed = true;
    return true;
}

bool php_PDOStatement__execute(Object *self, Array *params) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return false;
    pdo_clear_error(&statement->error);
    if (params && !pdo_bind_all(statement, params)) return pdo_statement_report(statement);
    if (statement->placeholders == PLACEHOLDERS_EMULATED && !pdo_emulate(statement)) return false;
    return pdo_statement_run(statement) || pdo_statement_report(statement);
}

int64_t php_PDOStatement__rowCount(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    return statement ? statement->connection->driver->row_count(statement) : 0;
}

bool php_PDOStatement__nextRowset(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return false;
    if (!statement->connection->driver->next_rowset)
        return lacks(statement, "driver does not support multiple rowsets");
    pdo_clear_error(&statement->error);
    pdo_set_column_count(statement, 0);
    if (!statement->connection->driver->next_rowset(statement)) {
        pdo_set_column_count(statement, 0);
        return pdo_statement_report(statement);
    }
    pdo_describe_columns(statement);
    return true;
}

bool php_PDOStatement__closeCursor(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return false;
    pdo_clear_error(&statement->error);
    if (!statement->connection->driver->close_cursor(statement)) return pdo_statement_report(statement);
    statement->is_executed = false;
    return true;
}

// Attributes.

bool php_PDOStatement__setAttribute(Object *self, int64_t attribute, Value value) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return false;
    const PdoDriver *driver = statement->connection->driver;
    if (!driver->set_statement_attribute) return lacks(statement, "This driver doesn't support setting attributes");
    pdo_clear_error(&statement->error);
    return driver->set_statement_attribute(statement, attribute, value) || pdo_statement_report(statement);
}

Value php_PDOStatement__getAttribute(Object *self, int64_t name) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return VALUE_NULL;
    const PdoDriver *driver = statement->connection->driver;
    pdo_clear_error(&statement->error);
    Value value = driver->get_statement_attribute ? driver->get_statement_attribute(statement, name) : VALUE_UNDEFINED;
    if (value.tag != TAG_UNDEFINED) return value;
    if (pdo_has_failed(&statement->error) || has_thrown()) return value_bool(pdo_statement_report(statement));
    if (name == PDO(ATTR_EMULATE_PREPARES)) return value_bool(statement->placeholders == PLACEHOLDERS_EMULATED);
    return value_bool(lacks(statement, driver->get_statement_attribute
                                           ? "driver doesn't support getting that attribute"
                                           : "This driver doesn't support getting attributes"));
}
