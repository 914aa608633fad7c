// rt/ext/pgsql/result.c: PgSql\Result, and reading its rows and fields.
#include <inttypes.h>

#include "rt/ext/pgsql/link.h"

typedef struct Result {
    PGresult *rows;  // NULL once freed
    Link *link;
    int next_row, row_count, field_count;
    Array *names;          // a list, made when first needed
    bool names_are_plain;  // none is repeated or spells an integer
} Result;

static void destroy(Object *object) {
    Result *result = NATIVE(Result, object);
    PQclear(result->rows);
    link_release(result->link);
    array_release(result->names);
    *result = (Result){0};
}

const ObjectHandlers handlers_PgSql_Result = {
    NATIVE_SIZE(Result), .destroy = destroy, .compare = compare_never, .holds_outside_memory = true,
    .refuses_new = "Cannot directly construct PgSql\\Result, use a dedicated function instead"};

Value result_new(Link *link, PGresult *rows) {
    Object *object = object_new(CLASS(PgSql_Result));
    *NATIVE(Result, object) =
        (Result){rows, link_retain(link), .row_count = PQntuples(rows), .field_count = PQnfields(rows)};
    heap_note_outside(PQresultMemorySize(rows));
    return value_object(object);
}

// NULL after throwing.
static Result *result_of(Object *object) {
    if (NATIVE(Result, object)->rows) return NATIVE(Result, object);
    throw_error(CLASS(Error), "PostgreSQL result has already been closed");
    return NULL;
}

static PGresult *rows_of(Object *object) { return result_of(object) ? NATIVE(Result, object)->rows : NULL; }

bool php_pg_free_result(Object *result) {
    if (result_of(result)) destroy(result);
    return true;
}

int64_t php_pg_num_rows(Object *result) { return PQntuples(rows_of(result)); }
int64_t php_pg_num_fields(Object *result) { return PQnfields(rows_of(result)); }
int64_t php_pg_affected_rows(Object *result) { return postgres_affected_rows(rows_of(result)); }
int64_t php_pg_result_memory_size(Object *result) { return (int64_t)PQresultMemorySize(rows_of(result)); }

Value php_pg_last_oid(Object *result) {
    Oid oid = PQoidValue(rows_of(result));
    return oid == InvalidOid ? VALUE_FALSE : value_int(oid);
}

Value php_pg_result_status(Object *result, int64_t mode) {
    PGresult *rows = rows_of(result);
    if (!rows) return VALUE_NULL;
    if (mode == CONSTANT_PGSQL_STATUS_LONG) return value_int(PQresultStatus(rows));
    if (mode == CONSTANT_PGSQL_STATUS_STRING) return value_from_c(PQcmdStatus(rows));
    throw_argument_error(CLASS(ValueError), 2, "must be either PGSQL_STATUS_LONG or PGSQL_STATUS_STRING");
    return VALUE_NULL;
}

Value php_pg_result_error(Object *result) {
    const PGresult *rows = NATIVE(Result, result)->rows;
    return rows ? value_from_c(PQresultErrorMessage(rows)) : VALUE_FALSE;
}

Value php_pg_result_error_field(Object *result, int64_t field_code) {
    enum { BITS_OF_CODES = 0x7f };
    const PGresult *rows = NATIVE(Result, result)->rows;
    if (!rows || !(field_code & BITS_OF_CODES)) return VALUE_FALSE;
    const char *text = PQresultErrorField(rows, (int)field_code);
    return text ? value_from_c(text) : VALUE_NULL;
}

// Fields.

static bool is_not_negative(int64_t number, uint32_t position) {
    if (number < 0) throw_argument_error(CLASS(ValueError), position, "must be greater than or equal to 0");
    return number >= 0;
}

// For a field's number as the second argument. NULL after throwing.
static Result *result_with_field(Object *object, int64_t field) {
    Result *result = is_not_negative(field, 2) ? result_of(object) : NULL;
    if (!result || field < result->field_count) return result;
    throw_argument_error(CLASS(ValueError), 2, "must be less than the number of fields for this result set");
    return NULL;
}

String *php_pg_field_name(Object *object, int64_t field) {
    const Result *result = result_with_field(object, field);
    return result ? string_from_c(PQfname(result->rows, (int)field)) : NULL;
}

int64_t php_pg_field_size(Object *object, int64_t field) {
    const Result *result = result_with_field(object, field);
    return result ? PQfsize(result->rows, (int)field) : 0;
}

Value php_pg_field_type_oid(Object *object, int64_t field) {
    const Result *result = result_with_field(object, field);
    return result ? value_int(PQftype(result->rows, (int)field)) : VALUE_NULL;
}

String *php_pg_field_type(Object *object, int64_t field) {
    const Result *result = result_with_field(object, field);
    if (!result) return NULL;
    Oid type = PQftype(result->rows, (int)field);
    const Value *known = array_find_int(result->link->type_names, type);
    if (known) return string_retain(known->string);
    String *name = postgres_type_name(result->link->server, type);
    if (name) array_set(array_separate(&result->link->type_names), key_int(type), value_string(string_retain(name)));
    return name ? name : string_empty();
}

Value php_pg_field_table(Object *object, int64_t field, bool oid_only) {
    const Result *result = result_with_field(object, field);
    Oid table = result ? PQftable(result->rows, (int)field) : InvalidOid;
    if (table == InvalidOid) return VALUE_FALSE;
    return oid_only ? value_int(table) : value_string_or_false(postgres_table_name(result->link->server, table));
}

int64_t php_pg_field_num(Object *result, String *field) { return PQfnumber(rows_of(result), field->bytes); }

// Cells.

static Value cell(const PGresult *rows, int row, int field) {
    int length = PQgetlength(rows, row, field);
    return !length && PQgetisnull(rows, row, field) ? VALUE_NULL
                                                    : value_from_bytes(PQgetvalue(rows, row, field), (size_t)length);
}

static bool has_row(const Result *result, const Object *object, int64_t row) {
    if (row >= 0 && row < result->row_count) return true;
    builtin_warning("Unable to jump to row %" PRId64 " on PostgreSQL result index %u", row, object->id);
    return false;
}

// -1 after throwing.
static int field_index(const Result *result, Value field, uint32_t position) {
    int64_t index = field.tag == TAG_STRING ? PQfnumber(result->rows, field.string->bytes) : field.integer;
    if (index >= 0 && index < result->field_count) return (int)index;
    throw_error(CLASS(ValueError), "Argument #%u must be %s", position,
                field.tag == TAG_STRING ? "a field name from this result set"
                : index < 0             ? "greater than or equal to 0"
                                        : "less than the number of fields for this result set");
    return -1;
}

typedef struct Cell {
    const PGresult *rows;  // NULL if there is no such cell
    int row, field;
} Cell;

// From the arguments (result, row, field) or (result, field).
static Cell find_cell(Object *object, bool advances) {
    Frame *frame = request.frame;
    uint32_t count = builtin_argument_count();
    if (count == 2)
        raise_deprecated("Calling %s() with 2 arguments is deprecated, use the 3-parameter signature with a null $row "
                         "parameter instead",
                         frame->function->name->bytes);
    if (!builtin_coerce(frame, 1, &(Type){.mask = count == 2 ? TYPE_STRING | TYPE_INT : TYPE_INT | TYPE_NULL}))
        return (Cell){0};
    Result *result = has_thrown() ? NULL : result_of(object);
    if (!result) return (Cell){0};
    bool is_next = count == 2 || frame->arguments[1].tag == TAG_NULL;
    int64_t row = is_next ? result->next_row : frame->arguments[1].integer;
    if (is_next ? row >= result->row_count : !is_not_negative(row, 2) || !has_row(result, object, row))
        return (Cell){0};
    result->next_row += is_next && advances;
    int field = field_index(result, frame->arguments[count - 1], count);
    return (Cell){field < 0 ? NULL : result->rows, (int)row, field};
}

Value php_pg_fetch_result(Object *result, UNUSED Value row, UNUSED Value field) {
    Cell found = find_cell(result, true);
    return found.rows ? cell(found.rows, found.row, found.field) : VALUE_FALSE;
}

Value php_pg_field_prtlen(Object *result, UNUSED Value row, UNUSED Value field) {
    Cell found = find_cell(result, false);
    return found.rows ? value_int(PQgetlength(found.rows, found.row, found.field)) : VALUE_FALSE;
}

Value php_pg_field_is_null(Object *result, UNUSED Value row, UNUSED Value field) {
    Cell found = find_cell(result, false);
    return found.rows ? value_int(PQgetisnull(found.rows, found.row, found.field)) : VALUE_FALSE;
}

// Rows.

static void make_names(Result *result) {
    Array *seen = array_new_hashed((size_t)result->field_count);
    result->names = array_new((size_t)result->field_count);
    for (int i = 0; i < result->field_count; i++) {
        String *name = string_from_c(PQfname(result->rows, i));
        array_append(result->names, value_string(name));
        if (key_string(name).string) array_set(seen, key_name(name), VALUE_NULL);
    }
    result->names_are_plain = array_count(seen) == array_count(result->names);
    array_release(seen);
}

static Array *row_at(Result *result, int row, int64_t mode) {
    size_t count = (size_t)result->field_count;
    bool by_name = mode & CONSTANT_PGSQL_ASSOC, by_number = mode & CONSTANT_PGSQL_NUM;
    if (by_name && !result->names) make_names(result);
    Array *fields = by_name ? array_new_hashed(by_number ? 2 * count : count) : array_new(count);
    for (int i = 0; i < result->field_count; i++) {
        Value value = cell(result->rows, row, i);
        if (!by_name) {
            array_append(fields, value);
            continue;
        }
        if (by_number) array_set(fields, key_int(i), value_retain(value));
        String *name = array_find_int(result->names, i)->string;
        if (result->names_are_plain)
            array_add_name(fields, name, value);
        else
            array_set(fields, key_string(name), value);
    }
    return fields;
}

bool is_fetch_mode(int64_t mode, uint32_t position) {
    if (mode & CONSTANT_PGSQL_BOTH) return true;
    throw_argument_error(CLASS(ValueError), position, "must be one of PGSQL_ASSOC, PGSQL_NUM, or PGSQL_BOTH");
    return false;
}

Value php_pg_fetch_array(Object *object, Value row, int64_t mode) {
    if ((row.tag == TAG_INT && !is_not_negative(row.integer, 2)) || !is_fetch_mode(mode, 3)) return VALUE_FALSE;
    Result *result = result_of(object);
    if (!result || (row.tag == TAG_INT ? !has_row(result, object, row.integer) : result->next_row >= result->row_count))
        return VALUE_FALSE;
    if (row.tag == TAG_INT) result->next_row = (int)row.integer;
    return value_array(row_at(result, row.tag == TAG_INT ? result->next_row : result->next_row++, mode));
}

Value php_pg_fetch_row(Object *result, Value row, int64_t mode) { return php_pg_fetch_array(result, row, mode); }
Value php_pg_fetch_assoc(Object *result, Value row) { return php_pg_fetch_array(result, row, CONSTANT_PGSQL_ASSOC); }

static void fill_object(Object *object, Array *fields) {
    if (!object->class->slot_count && !object->class->magic.set && !object->dynamic) {
        object->dynamic = array_to_property_table(fields);
        return;
    }
    ARRAY_FOR_EACH(entry, fields) {
        String *name = entry.key.string ? string_retain(entry.key.string) : string_from_int(entry.key.index);
        object_write(object, name, object->class, value_retain(entry.value));
        string_release(name);
        if (has_thrown()) return;
    }
}

static void construct(Object *object, Array *arguments) {
    const Class *class = object->class;
    if (class->magic.construct)
        value_release(function_call_with_array(class->magic.construct, object, arguments));
    else if (array_count(arguments))
        throw_argument_error(CLASS(ValueError), 3,
                             "must be empty when the specified class (%s) does not have a constructor",
                             class->name->bytes);
}

Value php_pg_fetch_object(Object *result, Value row, String *class_name, Array *constructor_args) {
    Class *class = builtin_argument_count() < 3 ? CLASS(stdClass) : class_load(class_name);
    if (!class && !has_thrown())
        throw_argument_error(CLASS(TypeError), 3, "must be a valid class name, %s given", class_name->bytes);
    Value fields = class ? php_pg_fetch_assoc(result, row) : VALUE_FALSE;
    if (fields.tag != TAG_ARRAY) return fields;
    Object *object = object_new(class);
    if (object) fill_object(object, fields.array);
    if (object && !has_thrown()) construct(object, constructor_args);
    value_release(fields);
    return value_object_or_null(object);
}

Array *result_all_rows(Object *object, int64_t mode) {
    Result *result = result_of(object);
    if (!result) return NULL;
    Array *rows = array_new((size_t)result->row_count);
    for (int row = 0; row < result->row_count; row++) array_append(rows, value_array(row_at(result, row, mode)));
    return rows;
}

Array *php_pg_fetch_all(Object *result, int64_t mode) {
    return is_fetch_mode(mode, 2) ? result_all_rows(result, mode) : NULL;
}

Array *php_pg_fetch_all_columns(Object *object, int64_t field) {
    const Result *result = result_with_field(object, field);
    if (!result) return NULL;
    Array *values = array_new((size_t)result->row_count);
    for (int row = 0; row < result->row_count; row++) array_append(values, cell(result->rows, row, (int)field));
    return values;
}

bool php_pg_result_seek(Object *object, int64_t row) {
    Result *result = result_of(object);
    if (!result || row < 0 || row >= result->row_count) return false;
    result->next_row = (int)row;
    return true;
}
