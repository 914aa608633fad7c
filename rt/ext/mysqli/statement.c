// rt/ext/mysqli/statement.c: mysqli_stmt.
#include "rt/ext/mysqli/mysqli.h"

// Takes the place of 'b' among the types, from send_long_data() until the next execution.
enum { TYPE_SENT_IN_PIECES = 'B' };

typedef struct MysqliStatement {
    MysqliStage stage;
    MyStatement *statement;
    String *query;
    String *types;     // a letter for each parameter; unshared
    Value parameters;  // a list of references or values, if any are bound
    Value results;     // a list of references, if any are bound
    bool updates_max_length;
} MysqliStatement;

// NULL after throwing.
static MyStatement *statement_of(Object *object, MysqliStage needed) {
    MysqliStatement *self = NATIVE(MysqliStatement, object);
    return mysqli_has_reached(object, self->stage, needed) ? self->statement : NULL;
}

static void close_statement(Object *object) {
    MysqliStatement old = *NATIVE(MysqliStatement, object);
    *NATIVE(MysqliStatement, object) = (MysqliStatement){0};
    if (old.statement && old.statement->state != MY_UNPREPARED)
        my_errors_clear(&old.statement->connection->errors);  // as in PHP
    my_statement_free(old.statement);
    string_release(old.query);
    string_release(old.types);
    value_release(old.parameters);
    value_release(old.results);
}

static void visit_statement(Object *object, Visitor *visitor) {
    visit_value(visitor, NATIVE(MysqliStatement, object)->parameters);
    visit_value(visitor, NATIVE(MysqliStatement, object)->results);
}

static void create_statement(Object *object, MyConnection *connection) {
    *NATIVE(MysqliStatement, object) =
        (MysqliStatement){.stage = STAGE_CREATED, .statement = my_statement_new(connection)};
}

static bool prepare(Object *object, String *query) {
    MysqliStatement *self = NATIVE(MysqliStatement, object);
    bool is_prepared = my_statement_prepare(self->statement, query);
    if (is_prepared) self->stage = STAGE_USABLE;
    my_option_set(&self->query, query);
    return is_prepared;
}

Object *mysqli_statement_prepared(MyConnection *connection, String *query) {
    Object *object = object_new(CLASS(mysqli_stmt));
    create_statement(object, connection);
    if (prepare(object, query)) return object;
    object_release(object);
    mysqli_report_errors(&connection->errors);
    return NULL;
}

Value php_mysqli__stmt_init(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return VALUE_NULL;
    Object *object = object_new(CLASS(mysqli_stmt));
    create_statement(object, connection);
    return value_object(object);
}

void php_mysqli_stmt____construct(Object *self, Object *mysql, String *query) {
    if (NATIVE(MysqliStatement, self)->stage != STAGE_CLOSED) {
        throw_error(CLASS(Error), "Cannot call constructor twice");
        return;
    }
    MyConnection *connection = mysqli_connection_of(mysql, STAGE_USABLE);
    if (!connection) return;
    create_statement(self, connection);
    if (!query || prepare(self, query)) return;
    close_statement(self);
    mysqli_report_errors(&connection->errors);
}

bool php_mysqli_stmt__prepare(Object *self, String *query) {
    MysqliStatement *native = NATIVE(MysqliStatement, self);
    value_replace(&native->parameters, VALUE_UNDEFINED);
    value_replace(&native->results, VALUE_UNDEFINED);
    MyStatement *statement = statement_of(self, STAGE_CREATED);
    return statement && (prepare(self, query) || mysqli_report_errors(&statement->errors));
}

void php_mysqli_stmt__close(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (statement && statement->connection->state == MY_SENDING_FILE && statement->connection->responder == statement)
        throw_error(CLASS(Error), "mysqli_stmt object cannot be closed while it is sending a file");
    else if (statement)
        close_statement(self);
}

// Parameters.

static void bind_parameters(MysqliStatement *self, OWNED String *types, OWNED Array *values) {
    my_errors_clear(&self->statement->errors);
    string_release(self->types);
    self->types = types;
    value_replace(&self->parameters, value_array(values));
}

bool php_mysqli_stmt__bind_param(Object *self, String *types, Variadic vars) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement || !mysqli_require_text(types, 1)) return false;
    if (types->length != vars.count)
        throw_error(CLASS(ArgumentCountError),
                    "The number of elements in the type definition string must match the number of bind variables");
    else if (vars.count != statement->parameter_count)
        throw_error(CLASS(ArgumentCountError),
                    "The number of variables must match the number of parameters in the prepared statement");
    else if (strspn(types->bytes, "bdis") != types->length)
        throw_argument_error(CLASS(ValueError), mysqli_position(1),
                             "must only contain the \"b\", \"d\", \"i\", \"s\" type specifiers");
    if (has_thrown()) return false;
    String *copy = string_allocate(types->length);
    memcpy(copy->bytes, types->bytes, types->length);
    bind_parameters(NATIVE(MysqliStatement, self), copy, variadic_to_array(vars));
    return true;
}

static bool bind_list(Object *object, Array *values, uint32_t position) {
    MysqliStatement *self = NATIVE(MysqliStatement, object);
    uint32_t count = self->statement->parameter_count;
    if (!array_is_list(values))
        throw_argument_error(CLASS(ValueError), mysqli_position(position), "must be a list array");
    else if (array_count(values) != count)
        throw_argument_error(CLASS(ValueError), mysqli_position(position),
                             "must consist of exactly %u elements, %u present", count, array_count(values));
    if (has_thrown()) return false;
    String *types = string_allocate(count);
    memset(types->bytes, 's', count);
    bind_parameters(self, types, array_as_copy(values));
    return true;
}

// The server reads the digits of a number that is too large for an int, as for an unsigned column.
static Value as_integer(Value value) {
    if (value.tag == TAG_INT) return value;
    double real = value.tag == TAG_STRING || value.tag == TAG_FLOAT ? value_to_float(value) : 0;
    return real >= 0x1p63 || real < -0x1p63 ? value_string(value_to_string(value)) : value_int(value_to_int(value));
}

// The value is owned.
static MyParameter convert_parameter(char type, Value value) {
    if (type == TYPE_SENT_IN_PIECES) return (MyParameter){VALUE_UNDEFINED, true};
    if (value.tag == TAG_NULL) return (MyParameter){value, type == 'b'};
    switch (type) {
    case 'i': return (MyParameter){as_integer(value), false};
    case 'd': return (MyParameter){value_float(value_to_float(value)), false};
    case 'b': return (MyParameter){value_string(string_empty()), true};
    default: return (MyParameter){value_string(value_to_string(value)), false};
    }
}

static void forget_pieces(MysqliStatement *self) {
    for (size_t i = 0; self->types && i < self->types->length; i++)
        self->types->bytes[i] = ascii_lower(self->types->bytes[i]);
}

static bool execute_with(Object *object, const MyParameter *parameters, uint32_t count) {
    MyStatement *statement = has_thrown() ? NULL : statement_of(object, STAGE_USABLE);
    if (!statement) return false;
    MysqliStatement *self = NATIVE(MysqliStatement, object);
    forget_pieces(self);
    if (!my_statement_execute(statement, count == statement->parameter_count ? parameters : NULL))
        return mysqli_report_errors(&statement->errors);
    mysqli_report_index_use(statement->outcome.server_status, self->query);
    return true;
}

static bool execute(Object *object) {
    MysqliStatement *self = NATIVE(MysqliStatement, object);
    if (self->parameters.tag != TAG_ARRAY) return execute_with(object, NULL, 0);
    Array *values = array_retain(self->parameters.array);
    String *types = string_retain(self->types);
    MyParameter *parameters = heap_allocate((types->length + 1) * sizeof *parameters);
    uint32_t count = 0;
    ARRAY_FOR_EACH(entry, values) {
        if (count == types->length) break;
        Value value = value_retain(entry.value);
        parameters[count] = convert_parameter(types->bytes[count], value);
        count++;
        value_release(value);
    }
    bool is_executed = execute_with(object, parameters, count);
    for (uint32_t i = 0; i < count; i++) value_release(parameters[i].value);
    heap_free(parameters);
    string_release(types);
    array_release(values);
    return is_executed;
}

bool php_mysqli_stmt__execute(Object *self, Array *params) {
    return statement_of(self, STAGE_USABLE) && (!params || bind_list(self, params, 1)) && execute(self);
}

Value mysqli_statement_run_once(OWNED Object *statement, Array *values) {
    MyStatement *own = NATIVE(MysqliStatement, statement)->statement;
    Value result = value_bool((!values || bind_list(statement, values, 2)) && execute(statement));
    if (result.tag == TAG_TRUE && own->result) result = php_mysqli_stmt__get_result(statement);
    MyConnection *connection = my_connection_retain(own->connection);
    MyOutcome outcome = connection->outcome;
    MyErrors errors = {0};
    my_errors_copy(&errors, &own->errors);
    object_release(statement);
    connection->outcome = outcome;
    my_errors_copy(&connection->errors, &errors);
    my_errors_clear(&errors);
    my_connection_release(connection);
    return result;
}

bool php_mysqli_stmt__send_long_data(Object *self, int64_t param_num, String *data) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement || !mysqli_require_at_least_zero(param_num, 1)) return false;
    MysqliStatement *native = NATIVE(MysqliStatement, self);
    my_errors_clear(&statement->errors);
    if (native->parameters.tag != TAG_ARRAY) {
        my_errors_add_known(&statement->errors, CR_COMMANDS_OUT_OF_SYNC);
    } else if (param_num >= (int64_t)native->types->length) {
        my_errors_add_known(&statement->errors, CR_INVALID_PARAMETER_NO);
    } else if (ascii_lower(native->types->bytes[param_num]) != 'b') {
        my_errors_add(&statement->errors, CR_INVALID_BUFFER_USE, "HY000",
                      "Can't send long data for non-string/non-binary data types");
    } else if (my_statement_send_piece(statement, (uint32_t)param_num, data)) {
        native->types->bytes[param_num] = TYPE_SENT_IN_PIECES;
        return true;
    }
    return mysqli_report_errors(&statement->errors);
}

// Results.

bool php_mysqli_stmt__bind_result(Object *self, Variadic vars) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return false;
    if (vars.count != statement->column_count) {
        throw_error(CLASS(ArgumentCountError),
                    "Number of bind variables doesn't match number of fields in prepared statement");
        return false;
    }
    my_errors_clear(&statement->errors);
    if (statement->state == MY_UNPREPARED) return my_errors_add_known(&statement->errors, CR_NO_PREPARE_STMT);
    value_replace(&NATIVE(MysqliStatement, self)->results, value_array(variadic_to_array(vars)));
    return true;
}

// An assignment may run a destructor that closes the statement, so its row is looked for each time.
static void assign_results(MysqliStatement *self) {
    Array *variables = array_retain(self->results.array);
    for (uint32_t i = 0; i < array_count(variables); i++) {
        MyResult *rows = self->statement ? self->statement->result : NULL;
        if (!rows || !rows->has_row || i >= rows->columns->count) break;
        reference_assign(array_find_int(variables, i)->reference, my_result_take(rows, i));
    }
    array_release(variables);
}

Value php_mysqli_stmt__fetch(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return VALUE_NULL;
    if (!my_statement_fetch(statement))
        return statement->errors.list ? value_bool(mysqli_report_errors(&statement->errors)) : VALUE_NULL;
    if (NATIVE(MysqliStatement, self)->results.tag == TAG_ARRAY) assign_results(NATIVE(MysqliStatement, self));
    return VALUE_TRUE;
}

bool php_mysqli_stmt__store_result(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    return statement &&
           (!statement->column_count || my_statement_store(statement) || mysqli_report_errors(&statement->errors));
}

Value php_mysqli_stmt__get_result(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return VALUE_NULL;
    MyResult *rows = statement->column_count ? my_statement_take_result(statement) : NULL;
    return rows ? mysqli_result_value(rows) : value_bool(mysqli_report_errors(&statement->errors));
}

Value php_mysqli_stmt__result_metadata(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return VALUE_NULL;
    if (!statement->column_count) return value_bool(mysqli_report_errors(&statement->errors));
    return mysqli_result_value(my_result_new(statement->columns, MY_ROWS_BINARY, NULL));
}

void php_mysqli_stmt__data_seek(Object *self, int64_t offset) {
    MyStatement *statement = mysqli_require_at_least_zero(offset, 1) ? statement_of(self, STAGE_USABLE) : NULL;
    if (statement && statement->result && statement->result->is_stored) statement->result->position = (uint64_t)offset;
}

void php_mysqli_stmt__free_result(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement || !statement->result) return;
    my_statement_drop_result(statement);
    value_replace(&NATIVE(MysqliStatement, self)->results, VALUE_UNDEFINED);
}

bool php_mysqli_stmt__more_results(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    return statement && my_has_more_results(statement->connection);
}

bool php_mysqli_stmt__next_result(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return false;
    if (!my_statement_next_result(statement)) return mysqli_report_errors(&statement->errors);
    value_replace(&NATIVE(MysqliStatement, self)->results, VALUE_UNDEFINED);
    return true;
}

bool php_mysqli_stmt__reset(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return false;
    forget_pieces(NATIVE(MysqliStatement, self));
    return my_statement_reset(statement) || mysqli_report_errors(&statement->errors);
}

Value php_mysqli_stmt__get_warnings(Object *self) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    return statement && statement->connection->outcome.warning_count ? mysqli_fetch_warnings(statement->connection)
                                                                     : VALUE_FALSE;
}

// Attributes and properties.

static void refuse_attribute(void) {
    throw_argument_error(CLASS(ValueError), mysqli_position(1),
                         "must be either MYSQLI_STMT_ATTR_UPDATE_MAX_LENGTH or MYSQLI_STMT_ATTR_CURSOR_TYPE");
}

int64_t php_mysqli_stmt__attr_get(Object *self, int64_t attribute) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return 0;
    if (attribute == MYSQLI(STMT_ATTR_CURSOR_TYPE)) return statement->wants_cursor;
    if (attribute != MYSQLI(STMT_ATTR_UPDATE_MAX_LENGTH)) refuse_attribute();
    return NATIVE(MysqliStatement, self)->updates_max_length;
}

bool php_mysqli_stmt__attr_set(Object *self, int64_t attribute, int64_t value) {
    MyStatement *statement = statement_of(self, STAGE_USABLE);
    if (!statement) return false;
    bool is_cursor = attribute == MYSQLI(STMT_ATTR_CURSOR_TYPE);
    if (!is_cursor && attribute != MYSQLI(STMT_ATTR_UPDATE_MAX_LENGTH))
        refuse_attribute();
    else if (value != 0 && value != 1)
        throw_argument_error(
            CLASS(ValueError), mysqli_position(2), "%s",
            is_cursor ? "must be one of the MYSQLI_CURSOR_TYPE_* constants for attribute MYSQLI_STMT_ATTR_CURSOR_TYPE"
                      : "must be 0 or 1 for attribute MYSQLI_STMT_ATTR_UPDATE_MAX_LENGTH");
    else
        *(is_cursor ? &statement->wants_cursor : &NATIVE(MysqliStatement, self)->updates_max_length) = value;
    return !has_thrown();
}

static MysqliStage statement_stage(Object *object) { return NATIVE(MysqliStatement, object)->stage; }

static MysqliStage needed_for(uint32_t slot) {
    bool is_about_errors = slot == SLOT_mysqli_stmt__errno || slot == SLOT_mysqli_stmt__error ||
                           slot == SLOT_mysqli_stmt__error_list || slot == SLOT_mysqli_stmt__sqlstate;
    return is_about_errors ? STAGE_CREATED : STAGE_USABLE;
}

static Value read_statement(Object *object, uint32_t slot) {
    const MyStatement *statement = NATIVE(MysqliStatement, object)->statement;
    switch (slot) {
    case SLOT_mysqli_stmt__affected_rows: return mysqli_row_count(statement->outcome.affected_rows);
    case SLOT_mysqli_stmt__insert_id: return my_unsigned_value(statement->outcome.insert_id);
    case SLOT_mysqli_stmt__num_rows:
        return my_unsigned_value(statement->result ? my_result_count(statement->result) : 0);
    case SLOT_mysqli_stmt__param_count: return value_int(statement->parameter_count);
    case SLOT_mysqli_stmt__field_count: return value_int(statement->column_count);
    case SLOT_mysqli_stmt__errno: return value_int(my_error_code(&statement->errors));
    case SLOT_mysqli_stmt__error: return value_string(string_retain(my_error_message(&statement->errors)));
    case SLOT_mysqli_stmt__error_list: return value_array(mysqli_errors_as_array(&statement->errors));
    case SLOT_mysqli_stmt__sqlstate: return value_string(string_retain(my_error_sqlstate(&statement->errors)));
    default: return value_int(statement->id);
    }
}

// Null, with a payload of zero, after throwing.
static Value fact(Object *object, uint32_t slot) {
    return statement_of(object, needed_for(slot)) ? read_statement(object, slot) : VALUE_NULL;
}

Value php_mysqli_stmt_affected_rows(Object *statement) { return fact(statement, SLOT_mysqli_stmt__affected_rows); }
Value php_mysqli_stmt_insert_id(Object *statement) { return fact(statement, SLOT_mysqli_stmt__insert_id); }
Value php_mysqli_stmt__num_rows(Object *self) { return fact(self, SLOT_mysqli_stmt__num_rows); }
int64_t php_mysqli_stmt_param_count(Object *statement) {
    return fact(statement, SLOT_mysqli_stmt__param_count).integer;
}
int64_t php_mysqli_stmt_field_count(Object *statement) {
    return fact(statement, SLOT_mysqli_stmt__field_count).integer;
}
int64_t php_mysqli_stmt_errno(Object *statement) { return fact(statement, SLOT_mysqli_stmt__errno).integer; }
String *php_mysqli_stmt_error(Object *statement) { return fact(statement, SLOT_mysqli_stmt__error).string; }
Array *php_mysqli_stmt_error_list(Object *statement) { return fact(statement, SLOT_mysqli_stmt__error_list).array; }

String *php_mysqli_stmt_sqlstate(Object *statement) {
    return statement_of(statement, STAGE_USABLE) ? fact(statement, SLOT_mysqli_stmt__sqlstate).string : NULL;
}

const MysqliProperties mysqli_statement_properties = {&class_mysqli_stmt, needed_for, statement_stage, read_statement};
const ObjectHandlers handlers_mysqli_stmt = {.native_size = NATIVE_SIZE(MysqliStatement),
                                             .destroy = close_statement,
                                             .visit = visit_statement,
                                             MYSQLI_PROPERTY_HANDLERS};
