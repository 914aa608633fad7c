// rt/ext/pdo/bindings.c: what is bound to a statement's placeholders and columns.
//
// Each table is an array of counted bindings, by name or else by position. Whoever walks one while PHP code may run
// holds a count on it, and so goes on seeing it as it was.
#include "rt/ext/pdo/pdo.h"
#include "rt/ext/standard/stream/stream.h"

static void destroy_binding(Box *box) {
    PdoBinding binding = *(PdoBinding *)box;
    heap_give(box, sizeof binding);
    string_release(binding.name);
    value_release(binding.value);
}

static void visit_binding(Box *box, Visitor *visitor) { visit_value(visitor, ((PdoBinding *)box)->value); }

static PdoBinding *binding_new(Key key, Value value, int64_t type) {
    static const struct BoxKind kind = {destroy_binding, visit_binding};
    PdoBinding *binding = heap_take(sizeof *binding);
    *binding = (PdoBinding){
        .box = {{.refs = 1, .tag = TAG_BOX}, &kind},
        .name = key.string ? string_retain(key.string) : NULL,
        .position = key.string ? -1 : key.index,
        .type = type,
        .value = value_retain(value),
    };
    return binding;
}

// As in PHP, this changes a variable that is bound by reference.
static bool convert_at_once(PdoBinding *binding, int64_t max_length) {
    Value value = value_deref(binding->value);
    int64_t type = pdo_binding_type(binding);
    if (type == PDO(PARAM_STR) && max_length <= 0 && value.tag != TAG_STRING) {
        String *text = value_to_string(value);
        if (has_thrown())
            string_release(text);
        else
            slot_assign(&binding->value, value_string(text));
    } else if (type == PDO(PARAM_INT) && value_is_bool(value)) {
        slot_assign(&binding->value, value_int(value_to_int(value)));
    } else if (type == PDO(PARAM_BOOL) && value.tag == TAG_INT) {
        slot_assign(&binding->value, value_bool(value.integer));
    }
    return !has_thrown();
}

static bool keep_if(bool is_wanted, Array **table, OWNED PdoBinding *binding) {
    if (!is_wanted) {
        counted_release(&binding->box.header);
        return false;
    }
    if (!*table) *table = array_new(0);
    if (binding->name && binding->position >= 0) array_remove(array_separate(table), key_int(binding->position));
    array_set(array_separate(table), binding->name ? key_name(binding->name) : key_int(binding->position),
              value_box(&binding->box));
    return true;
}

// Parameters.

static void find_position(const Array *names, PdoBinding *parameter) {
    ARRAY_FOR_EACH(entry, names) {
        if (!string_equals(entry.value.string, parameter->name)) continue;
        parameter->position = entry.key.index;
        return;
    }
}

// Where the query was rewritten, gives a name its position or a position its name.
static bool locate(PdoStatement *statement, PdoBinding *parameter) {
    const Array *names = statement->placeholder_names;
    if (!names) return true;
    if (parameter->name) find_position(names, parameter);
    if (statement->placeholders == PLACEHOLDERS_NUMBERED) return true;
    Value *name = array_find_int(names, parameter->position);
    if (name && !parameter->name) parameter->name = string_retain(name->string);
    if (!name) pdo_raise(statement->connection, &statement->error, "HY093", "parameter was not defined");
    return name != NULL;
}

static bool bind_parameter(PdoStatement *statement, Key key, Value value, int64_t type, int64_t max_length) {
    PdoBinding *parameter = binding_new(key, value, type);
    if (key.string && key.string->bytes[0] != ':') {
        string_release(parameter->name);
        parameter->name = string_concat(LITERAL(":"), key.string);
    }
    const PdoDriver *driver = statement->connection->driver;
    bool is_accepted = convert_at_once(parameter, max_length) && locate(statement, parameter) &&
                       (!driver->accept_parameter || driver->accept_parameter(statement, parameter));
    return keep_if(is_accepted, &statement->parameters, parameter);
}

bool pdo_bind_all(PdoStatement *statement, const Array *values) {
    Array *former = statement->parameters;
    statement->parameters = NULL;
    array_release(former);
    ARRAY_FOR_EACH(entry, values)
        if (!bind_parameter(statement, entry.key, entry.value, PDO(PARAM_STR), 0)) return false;
    return true;
}

// Reads the first argument of the methods that bind. NULL after throwing.
static PdoStatement *begin_binding(Object *self, Value which, Key *key) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return NULL;
    if (which.tag == TAG_STRING ? !which.string->length : which.integer < 1) {
        throw_argument_error(CLASS(ValueError), 1,
                             which.tag == TAG_STRING ? "must not be empty" : "must be greater than or equal to 1");
        return NULL;
    }
    *key = which.tag == TAG_STRING ? key_name(which.string) : key_int(which.integer - 1);
    return statement;
}

bool php_PDOStatement__bindValue(Object *self, Value param, Value value, int64_t type) {
    Key key;
    PdoStatement *statement = begin_binding(self, param, &key);
    return statement && (bind_parameter(statement, key, value, type, 0) || pdo_statement_report(statement));
}

bool php_PDOStatement__bindParam(Object *self, Value param, Reference *var, int64_t type, int64_t maxLength,
                                 UNUSED Value driverOptions) {
    Key key;
    PdoStatement *statement = begin_binding(self, param, &key);
    return statement &&
           (bind_parameter(statement, key, value_reference(var), type, maxLength) || pdo_statement_report(statement));
}

String *pdo_binding_text(PdoStatement *statement, const PdoBinding *binding) {
    Value value = value_copy(binding->value);
    String *text = NULL;
    if (value.tag != TAG_RESOURCE || pdo_binding_type(binding) != PDO(PARAM_LOB))
        text = value_to_string(value);
    else if (stream_of(value))
        text = stream_read_all(stream_of(value), UNLIMITED);
    else
        pdo_raise(statement->connection, &statement->error, "HY105", "Expected a stream resource");
    value_release(value);
    if (!has_thrown()) return text;
    string_release(text);
    return NULL;
}

// Columns.

static void find_column(PdoStatement *statement, PdoBinding *binding) {
    for (uint32_t i = 0; i < statement->column_count; i++) {
        if (!string_equals(statement->columns[i].name, binding->name)) continue;
        binding->position = i;
        return;
    }
    String *detail = string_format("Did not find column name '%s' in the defined columns; it will not be bound",
                                   binding->name->bytes);
    pdo_raise(statement->connection, &statement->error, "HY000", detail->bytes);
    string_release(detail);
}

bool php_PDOStatement__bindColumn(Object *self, Value column, Reference *var, int64_t type, int64_t maxLength,
                                  UNUSED Value driverOptions) {
    Key key;
    PdoStatement *statement = begin_binding(self, column, &key);
    if (!statement) return false;
    PdoBinding *binding = binding_new(key, value_reference(var), type);
    bool is_converted = convert_at_once(binding, maxLength);
    if (is_converted && binding->name && statement->columns) find_column(statement, binding);
    return keep_if(is_converted, &statement->bound_columns, binding);
}

// debugDumpParams().

static void add_counted_line(Buffer *text, const char *label, const String *string) {
    buffer_add_format(text, "%s: [%zu] ", label, string->length);
    buffer_add_string(text, string);
    buffer_add_byte(text, '\n');
}

Value php_PDOStatement__debugDumpParams(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    if (!statement) return VALUE_NULL;
    resource_skip_id();  // PHP opens php://output
    const Array *parameters = statement->parameters ? statement->parameters : &empty_array;
    Buffer text = {0};
    add_counted_line(&text, "SQL", statement->query);
    if (statement->placeholders == PLACEHOLDERS_EMULATED && statement->sent_query != statement->query)
        add_counted_line(&text, "Sent SQL", statement->sent_query);
    buffer_add_format(&text, "Params:  %u\n", array_count(parameters));
    ARRAY_FOR_EACH(entry, parameters) {
        const PdoBinding *parameter = pdo_binding_of(entry.value);
        const String *name = parameter->name ? parameter->name : (String *)&empty_string;
        if (entry.key.string)
            add_counted_line(&text, "Key: Name", entry.key.string);
        else
            buffer_add_format(&text, "Key: Position #%lld:\n", (long long)entry.key.index);
        buffer_add_format(&text, "paramno=%lld\nname=[%zu] \"%s\"\nis_param=1\nparam_type=%d\n",
                          (long long)parameter->position, name->length, name->bytes, (int)parameter->type);
    }
    String *dump = buffer_finish(&text);
    output_string(dump);
    string_release(dump);
    return VALUE_NULL;
}
