// rt/ext/pdo/row.c: PDORow, which FETCH_LAZY gives: a view of whatever row its statement is at.
#include "rt/ext/pdo/pdo.h"

typedef struct Row {
    Object *statement;
} Row;

static PdoStatement *statement_of(Object *row) { return NATIVE(PdoStatement, NATIVE(Row, row)->statement); }

static PER_REQUEST bool is_row_expected;

static void create(UNUSED Object *row) {
    if (!is_row_expected) throw_error(CLASS(PDOException), "You may not create a PDORow manually");
    is_row_expected = false;
}

Object *pdo_lazy_row(PdoStatement *statement) {
    if (statement->lazy_row) return object_retain(statement->lazy_row);
    is_row_expected = true;
    statement->lazy_row = object_new(CLASS(PDORow));
    NATIVE(Row, statement->lazy_row)->statement = object_retain(OBJECT_OF_NATIVE(statement));
    return statement->lazy_row;
}

static void destroy(Object *row) {
    if (!NATIVE(Row, row)->statement) return;
    statement_of(row)->lazy_row = NULL;
    object_release(NATIVE(Row, row)->statement);
}

static void visit(Object *row, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(NATIVE(Row, row)->statement));
}

// These two give undefined if there is no such column.

static Value column_at(PdoStatement *statement, int64_t index) {
    return index >= 0 && index < statement->column_count ? pdo_column_value(statement, index, PDO_ANY_TYPE)
                                                         : VALUE_UNDEFINED;
}

static Value column_named(PdoStatement *statement, const String *name) {
    NumericPrefix prefix = parse_numeric_prefix(name->bytes, name->length);
    if (prefix.is_whole && prefix.number.tag == TAG_INT) return column_at(statement, prefix.number.integer);
    pdo_describe_columns(statement);
    for (uint32_t i = 0; i < statement->column_count; i++)
        if (string_equals(statement->columns[i].name, name)) return column_at(statement, i);
    return VALUE_UNDEFINED;
}

static Value column_for(Object *row, Value key) {
    if (!NATIVE(Row, row)->statement) return VALUE_UNDEFINED;
    if (key.tag == TAG_INT) return column_at(statement_of(row), key.integer);
    String *name = value_to_string(key);
    Value value = column_named(statement_of(row), name);
    string_release(name);
    return value;
}

static Value read_element(Object *row, Value key, UNUSED Fetch fetch) {
    if (key.tag == TAG_UNDEFINED) {
        throw_error(CLASS(Error), "Cannot append to PDORow offset");
        return VALUE_NULL;
    }
    Value value = column_for(row, key);
    if (value.tag != TAG_UNDEFINED) return value;
    bool is_query = NATIVE(Row, row)->statement && key.tag == TAG_STRING && string_is(key.string, "queryString");
    return is_query ? value_string(string_retain(statement_of(row)->query)) : VALUE_NULL;
}

static bool has_element(Object *row, Value key, Presence presence) {
    Value value = column_for(row, key);
    bool is_present = value.tag != TAG_UNDEFINED && value_has_presence(value, presence);
    value_release(value);
    return is_present;
}

static void write_element(UNUSED Object *row, Value key, UNUSED Value value) {
    throw_error(CLASS(Error), "Cannot %s to PDORow offset", key.tag == TAG_UNDEFINED ? "append" : "write");
}

static void unset_element(UNUSED Object *row, UNUSED Value key) {
    throw_error(CLASS(Error), "Cannot unset PDORow offset");
}

static Value read_property(Object *row, String *name, UNUSED Class *scope, Fetch fetch) {
    return read_element(row, value_string(name), fetch);
}

static bool has_property(Object *row, String *name, UNUSED Class *scope, Presence presence) {
    return has_element(row, value_string(name), presence);
}

static void write_property(UNUSED Object *row, UNUSED String *name, UNUSED Class *scope, UNUSED Value value) {
    throw_error(CLASS(Error), "Cannot write to PDORow property");
}

static void unset_property(UNUSED Object *row, UNUSED String *name, UNUSED Class *scope) {
    throw_error(CLASS(Error), "Cannot unset PDORow property");
}

static Array *list_properties(Object *row, Purpose purpose) {
    if (purpose != PURPOSE_DEBUG || !NATIVE(Row, row)->statement) return ordinary_properties(row, purpose);
    PdoStatement *statement = statement_of(row);
    Array *properties = ordinary_properties(OBJECT_OF_NATIVE(statement), purpose);
    pdo_describe_columns(statement);
    for (uint32_t i = 0; i < statement->column_count; i++) {
        String *name = statement->columns[i].name;
        if (!string_is(name, "queryString"))
            array_set(array_separate(&properties), key_name(name), column_at(statement, i));
    }
    return properties;
}

const ObjectHandlers handlers_PDORow = {
    .native_size = NATIVE_SIZE(Row),
    .create = create,
    .destroy = destroy,
    .visit = visit,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = list_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .unset_element = unset_element,
    .compare = pdo_compare,
};
