// rt/ext/mysqli/result.c: mysqli_result.
#include "rt/core/library/internal_iterator.h"
#include "rt/ext/mysqli/mysqli.h"

typedef struct MysqliResult {
    MyResult *rows;  // NULL once it is freed
    uint32_t next_field;
    bool has_plain_names;  // they all differ, and none is a number
} MysqliResult;

static MysqliStage result_stage(Object *result) {
    return NATIVE(MysqliResult, result)->rows ? STAGE_USABLE : STAGE_CLOSED;
}

// NULL after throwing.
static MyResult *rows_of(Object *result) {
    return mysqli_has_reached(result, result_stage(result), STAGE_USABLE) ? NATIVE(MysqliResult, result)->rows : NULL;
}

Value mysqli_result_value(OWNED MyResult *result) {
    if (!result) return VALUE_FALSE;
    Object *object = object_new(CLASS(mysqli_result));
    NATIVE(MysqliResult, object)->rows = result;
    return value_object(object);
}

static void free_rows(Object *result) {
    my_result_free(NATIVE(MysqliResult, result)->rows);
    *NATIVE(MysqliResult, result) = (MysqliResult){0};
}

void php_mysqli_result____construct(Object *self, Object *mysql, int64_t result_mode) {
    if (NATIVE(MysqliResult, self)->rows) {
        throw_error(CLASS(Error), "Cannot call constructor twice");
        return;
    }
    MyConnection *connection = mysqli_connection_of(mysql, STAGE_USABLE);
    if (!connection) return;
    if (result_mode != MYSQLI(STORE_RESULT) && result_mode != MYSQLI(USE_RESULT)) {
        throw_argument_error(CLASS(ValueError), 2, "must be either MYSQLI_STORE_RESULT or MYSQLI_USE_RESULT");
        return;
    }
    NATIVE(MysqliResult, self)->rows = my_result_claim(connection, result_mode == MYSQLI(STORE_RESULT));
    mysqli_report_errors(&connection->errors);
}

void php_mysqli_result__free_result(Object *self) {
    if (rows_of(self)) free_rows(self);
}

// Rows.

static void report_malformed_row(void) {
    MyErrors errors = {0};
    my_errors_add_known(&errors, CR_MALFORMED_PACKET);
    mysqli_raise(&errors);
    my_errors_clear(&errors);
}

// The rows, if they are now on the next one. Otherwise NULL, after reporting any error.
static MyResult *advance(Object *result) {
    MyResult *rows = rows_of(result);
    if (!rows) return NULL;
    if (!rows->source) {
        if (my_result_fetch(rows)) return rows;
        if (rows->has_failed) report_malformed_row();
        return NULL;
    }
    MyConnection *connection = my_connection_retain(rows->source);
    bool has_row = my_result_fetch(rows);
    if (rows->has_failed) mysqli_report_errors(&connection->errors);
    my_connection_release(connection);
    return has_row ? rows : NULL;
}

static Array *take_list(MyResult *rows) {
    Array *row = array_new(rows->columns->count);
    for (uint32_t i = 0; i < rows->columns->count; i++) array_append(row, my_result_take(rows, i));
    return row;
}

static Array *take_named(MysqliResult *self) {
    const MyColumns *columns = self->rows->columns;
    Array *row = array_new_hashed(columns->count);
    if (self->has_plain_names) {
        for (uint32_t i = 0; i < columns->count; i++)
            array_add_name(row, columns->items[i].name, my_result_take(self->rows, i));
        return row;
    }
    bool has_number = false;
    for (uint32_t i = 0; i < columns->count; i++) {
        Key key = key_string(columns->items[i].name);
        has_number |= !key.string;
        array_set(row, key, my_result_take(self->rows, i));
    }
    self->has_plain_names = !has_number && array_count(row) == columns->count;
    return row;
}

static Array *take_both(MyResult *rows) {
    Array *row = array_new_hashed(2 * (size_t)rows->columns->count);
    for (uint32_t i = 0; i < rows->columns->count; i++) {
        array_set(row, key_int(i), value_retain(rows->values[i]));
        array_set(row, key_string(rows->columns->items[i].name), my_result_take(rows, i));
    }
    return row;
}

static bool has_failed(Object *result) {
    const MyResult *rows = NATIVE(MysqliResult, result)->rows;
    return rows && rows->has_failed;
}

static Value fetch_as(Object *result, int64_t mode) {
    MyResult *rows = advance(result);
    if (!rows) return has_failed(result) ? VALUE_FALSE : VALUE_NULL;
    if (mode == MYSQLI(ASSOC)) return value_array(take_named(NATIVE(MysqliResult, result)));
    return value_array(mode == MYSQLI(NUM) ? take_list(rows) : take_both(rows));
}

static bool check_mode(int64_t mode) {
    if (mode >= MYSQLI(ASSOC) && mode <= MYSQLI(BOTH)) return true;
    throw_argument_error(CLASS(ValueError), mysqli_position(1),
                         "must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH");
    return false;
}

Value php_mysqli_result__fetch_row(Object *self) { return fetch_as(self, MYSQLI(NUM)); }

Value php_mysqli_result__fetch_assoc(Object *self) { return fetch_as(self, MYSQLI(ASSOC)); }

Value php_mysqli_result__fetch_array(Object *self, int64_t mode) {
    return check_mode(mode) ? fetch_as(self, mode) : VALUE_NULL;
}

Array *php_mysqli_result__fetch_all(Object *self, int64_t mode) {
    MyResult *rows = check_mode(mode) ? rows_of(self) : NULL;
    if (!rows) return NULL;
    Array *all = array_new(rows->is_stored ? rows->row_count - rows->position : 0);
    for (Value row; (row = fetch_as(self, mode)).tag == TAG_ARRAY;) array_append(all, row);
    return all;
}

Value php_mysqli_result__fetch_column(Object *self, int64_t column) {
    MyResult *rows = rows_of(self);
    if (!rows || !mysqli_require_at_least_zero(column, 1)) return VALUE_NULL;
    if (column >= rows->columns->count) {
        throw_argument_error(CLASS(ValueError), mysqli_position(1),
                             "must be less than the number of fields for this result set");
        return VALUE_NULL;
    }
    return advance(self) ? my_result_take(rows, (uint32_t)column) : VALUE_FALSE;
}

static Class *class_for_rows(String *name) {
    if (string_is(name, "stdClass")) return CLASS(stdClass);
    Class *class = class_load(name);
    if (!class && !has_thrown())
        throw_argument_error(CLASS(TypeError), mysqli_position(1), "must be a valid class name, %s given", name->bytes);
    if (!class || (class->kind == KIND_CLASS && !(class->flags & CLASS_ABSTRACT))) return class;
    throw_error(CLASS(Error), "Class %s cannot be instantiated", class->name->bytes);
    return NULL;
}

static void fill_object(Object *object, OWNED Array *row, bool has_plain_names) {
    const Class *class = object->class;
    bool takes_any = !class->slot_count && !class->magic.set && !class->handlers->native_size &&
                     !(class->flags & CLASS_FORBIDS_DYNAMIC_PROPERTIES);
    if (takes_any) {
        object->dynamic = has_plain_names ? array_retain(row) : array_to_property_table(row);
    } else {
        ARRAY_FOR_EACH(entry, row) {
            if (entry.key.string && !has_thrown())
                object_write(object, entry.key.string, object->class, value_retain(entry.value));
        }
    }
    array_release(row);
}

static void construct(Object *object, Array *arguments) {
    Function *constructor = object->class->magic.construct;
    if (constructor)
        value_release(function_call_with_array(constructor, object, arguments));
    else if (array_count(arguments))
        throw_argument_error(CLASS(ValueError), mysqli_position(2),
                             "must be empty when the specified class (%s) does not have a constructor",
                             object->class->name->bytes);
}

Value php_mysqli_result__fetch_object(Object *self, String *class_name, Array *constructor_args) {
    Class *class = class_for_rows(class_name);
    Value row = class ? fetch_as(self, MYSQLI(ASSOC)) : VALUE_NULL;
    if (row.tag != TAG_ARRAY) return row;
    Object *object = object_new(class);
    if (!object) {
        value_release(row);
        return VALUE_NULL;
    }
    fill_object(object, row.array, NATIVE(MysqliResult, self)->has_plain_names);
    if (!has_thrown()) construct(object, constructor_args);
    return value_object(object);
}

bool php_mysqli_result__data_seek(Object *self, int64_t offset) {
    MyResult *rows = mysqli_require_at_least_zero(offset, 1) ? rows_of(self) : NULL;
    if (rows && !rows->is_stored)
        throw_error(CLASS(Error), "%s() cannot be used in MYSQLI_USE_RESULT mode",
                    request.frame->receiver ? "mysqli_result::data_seek" : "mysqli_data_seek");
    if (has_thrown() || (uint64_t)offset >= rows->row_count) return false;
    rows->position = (uint64_t)offset;
    return true;
}

// Fields.

static Value describe_field(const MyColumn *column) {
    Object *field = object_new(CLASS(stdClass));
    Array *facts = field->dynamic = array_new_hashed(13);
    array_add_name(facts, LITERAL("name"), value_string(string_retain(column->name)));
    array_add_name(facts, LITERAL("orgname"), value_string(my_column_origin(column, MY_ORIGIN_NAME)));
    array_add_name(facts, LITERAL("table"), value_string(my_column_origin(column, MY_ORIGIN_TABLE_ALIAS)));
    array_add_name(facts, LITERAL("orgtable"), value_string(my_column_origin(column, MY_ORIGIN_TABLE)));
    array_add_name(facts, LITERAL("def"), value_string(string_empty()));
    array_add_name(facts, LITERAL("db"), value_string(my_column_origin(column, MY_ORIGIN_DATABASE)));
    array_add_name(facts, LITERAL("catalog"), value_from_c("def"));
    array_add_name(facts, LITERAL("max_length"), value_int(0));
    array_add_name(facts, LITERAL("length"), value_int(column->length));
    array_add_name(facts, LITERAL("charsetnr"), value_int(column->charset));
    array_add_name(facts, LITERAL("flags"), value_int(column->flags));
    array_add_name(facts, LITERAL("type"), value_int(column->type));
    array_add_name(facts, LITERAL("decimals"), value_int(column->decimals));
    return value_object(field);
}

Value php_mysqli_result__fetch_field(Object *self) {
    MyResult *rows = rows_of(self);
    uint32_t *next = &NATIVE(MysqliResult, self)->next_field;
    return rows && *next < rows->columns->count ? describe_field(&rows->columns->items[(*next)++]) : VALUE_FALSE;
}

Array *php_mysqli_result__fetch_fields(Object *self) {
    MyResult *rows = rows_of(self);
    if (!rows) return NULL;
    Array *fields = array_new(rows->columns->count);
    for (uint32_t i = 0; i < rows->columns->count; i++) array_append(fields, describe_field(&rows->columns->items[i]));
    return fields;
}

// NULL after throwing.
static const MyColumn *column_at(Object *result, int64_t index) {
    MyResult *rows = mysqli_require_at_least_zero(index, 1) ? rows_of(result) : NULL;
    if (!rows) return NULL;
    if (index < rows->columns->count) return &rows->columns->items[index];
    throw_argument_error(CLASS(ValueError), mysqli_position(1),
                         "must be less than the number of fields for this result set");
    return NULL;
}

Value php_mysqli_result__fetch_field_direct(Object *self, int64_t index) {
    const MyColumn *column = column_at(self, index);
    return column ? describe_field(column) : VALUE_NULL;
}

void php_mysqli_result__field_seek(Object *self, int64_t index) {
    if (column_at(self, index)) NATIVE(MysqliResult, self)->next_field = (uint32_t)index;
}

// Properties.

static Array *last_lengths(const MyResult *rows) {
    if (!rows->has_row || rows->format == MY_ROWS_BINARY) return NULL;
    Array *lengths = array_new(rows->columns->count);
    for (uint32_t i = 0; i < rows->columns->count; i++) array_append(lengths, value_int((int64_t)rows->lengths[i]));
    return lengths;
}

static Value read_result(Object *result, uint32_t slot) {
    const MysqliResult *self = NATIVE(MysqliResult, result);
    switch (slot) {
    case SLOT_mysqli_result__current_field: return value_int(self->next_field);
    case SLOT_mysqli_result__field_count: return value_int(self->rows->columns->count);
    case SLOT_mysqli_result__num_rows: return my_unsigned_value(my_result_count(self->rows));
    case SLOT_mysqli_result__type: return value_int(self->rows->is_stored ? MYSQLI(STORE_RESULT) : MYSQLI(USE_RESULT));
    default: {
        Array *lengths = last_lengths(self->rows);
        return lengths ? value_array(lengths) : VALUE_NULL;
    }
    }
}

int64_t php_mysqli_field_tell(Object *result) { return rows_of(result) ? NATIVE(MysqliResult, result)->next_field : 0; }

int64_t php_mysqli_num_fields(Object *result) { return rows_of(result) ? rows_of(result)->columns->count : 0; }

Value php_mysqli_fetch_lengths(Object *result) {
    return value_array_or_false(rows_of(result) ? last_lengths(rows_of(result)) : NULL);
}

Value php_mysqli_num_rows(Object *result) {
    MyResult *rows = rows_of(result);
    if (rows && rows->source) throw_error(CLASS(Error), "mysqli_num_rows() cannot be used in MYSQLI_USE_RESULT mode");
    return has_thrown() ? VALUE_NULL : my_unsigned_value(rows->row_count);
}

// Iteration.

typedef struct RowIterator {
    Iterator base;
    Value row;  // null at the end
    int64_t index;
} RowIterator;

static void next_row(Iterator *iterator) {
    RowIterator *self = (RowIterator *)iterator;
    value_replace(&self->row, fetch_as(iterator->subject.object, MYSQLI(ASSOC)));
    self->index += self->row.tag == TAG_ARRAY;
}

static void rewind_rows(Iterator *iterator) {
    MyResult *rows = rows_of(iterator->subject.object);
    if (!rows) return;
    if (!rows->is_stored && !rows->source) {
        builtin_warning("Data fetched with MYSQLI_USE_RESULT can be iterated only once");
        return;
    }
    rows->position = 0;
    ((RowIterator *)iterator)->index = -1;
    next_row(iterator);
}

static bool has_row(Iterator *iterator) { return ((RowIterator *)iterator)->row.tag == TAG_ARRAY; }
static Value current_row(Iterator *iterator) { return value_retain(((RowIterator *)iterator)->row); }
static Value row_index(Iterator *iterator) { return value_int(((RowIterator *)iterator)->index); }
static void drop_row(Iterator *iterator) { value_release(((RowIterator *)iterator)->row); }

static Iterator *new_iterator(Object *result) {
    static const IteratorMethods methods = {rewind_rows, has_row, current_row, row_index, next_row, drop_row};
    RowIterator *iterator = iterator_allocate(sizeof *iterator, &methods, value_object(object_retain(result)));
    iterator->row = VALUE_NULL;
    iterator->index = -1;
    return &iterator->base;
}

static Iterator *iterate_result(Object *result, bool by_reference) {
    if (class_find_method(result->class, LITERAL("getiterator"))->scope != &class_mysqli_result) return NULL;
    if (!by_reference) return new_iterator(result);
    throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
    return NULL;
}

Object *php_mysqli_result__getIterator(Object *self) { return internal_iterator_new(new_iterator(self)); }

const MysqliProperties mysqli_result_properties = {
    .class = &class_mysqli_result, .stage = result_stage, .read = read_result};
const ObjectHandlers handlers_mysqli_result = {.native_size = NATIVE_SIZE(MysqliResult),
                                               .destroy = free_rows,
                                               .iterate = iterate_result,
                                               MYSQLI_PROPERTY_HANDLERS};
