// rt/ext/pdo/fetch.c: turns the rows of a result into what each fetch mode asks for.
//
// The functions that make a row give undefined when there is none, or after an error.
#include "rt/ext/pdo/pdo.h"
#include "rt/ext/standard/stream/stream.h"

// Values.

Value pdo_stream_of(const String *bytes) {
    Stream *stream = stream_in_memory("w+b");
    stream_write_string(stream, bytes);
    stream_seek(stream, 0, SEEK_SET);
    memcpy(stream->mode, "rb", sizeof "rb");
    return stream_to_value(stream);
}

static Value convert(Value value, int64_t type) {
    switch (type) {
    case PDO(PARAM_NULL): return VALUE_NULL;
    case PDO(PARAM_INT): return value_int(value_to_int(value));
    case PDO(PARAM_BOOL): return value_bool(value_to_bool(value));
    case PDO(PARAM_LOB): return value.tag == TAG_STRING ? pdo_stream_of(value.string) : value_retain(value);
    case PDO(PARAM_STR):
        if (value.tag == TAG_FALSE) return value_string(string_of_byte('0'));
        return value_string(stream_of(value) ? stream_read_all(stream_of(value), UNLIMITED) : value_to_string(value));
    default: return value_retain(value);
    }
}

static APART Value adjust(const PdoConnection *connection, OWNED Value value, int64_t type) {
    bool is_empty = value.tag == TAG_STRING && !value.string->length;
    bool is_null = value.tag == TAG_NULL || (is_empty && connection->null_conversion == PDO(NULL_EMPTY_STRING));
    Value adjusted = is_null ? VALUE_NULL : convert(value, connection->stringifies ? PDO(PARAM_STR) : type);
    value_release(value);
    if (adjusted.tag == TAG_NULL && connection->null_conversion == PDO(NULL_TO_STRING))
        return value_string(string_empty());
    return adjusted;
}

INLINE Value read_column(PdoStatement *statement, uint32_t index, int64_t type) {
    const PdoConnection *connection = statement->connection;
    Value value = connection->driver->column_value(statement, index, type);
    bool is_as_wanted = type == PDO_ANY_TYPE && !connection->stringifies && !connection->null_conversion;
    return LIKELY(is_as_wanted) ? value : adjust(connection, value, type);
}

Value pdo_column_value(PdoStatement *statement, int64_t index, int64_t type) {
    if (index >= 0 && index < statement->column_count) return read_column(statement, (uint32_t)index, type);
    throw_error(CLASS(ValueError),
                index < 0 ? "Column index must be greater than or equal to 0" : "Invalid column index");
    return VALUE_NULL;
}

// Rows as arrays. Each function takes the columns from `start` on.

static Array *row_as_list(PdoStatement *statement, uint32_t start) {
    Array *row = array_new(statement->column_count > start ? statement->column_count - start : 0);
    for (uint32_t i = start; i < statement->column_count; i++)
        array_append(row, read_column(statement, i, PDO_ANY_TYPE));
    return row;
}

// A *shape* has the keys of a row, and for each the index of its column. It is made once, so that a row is a copy of it
// with the values filled in, and no key is hashed or looked up again.
static const Array *shape_for(PdoStatement *statement, int64_t mode, uint32_t start) {
    if (statement->row_shape && statement->shape_mode == mode && statement->shape_start == start)
        return statement->row_shape;
    pdo_describe_columns(statement);
    Array *shape = array_new_hashed((size_t)statement->column_count * (mode == PDO(FETCH_BOTH) ? 2 : 1));
    for (uint32_t i = start; i < statement->column_count; i++) {
        String *name = statement->columns[i].name;
        array_set(shape, mode == PDO(FETCH_OBJ) ? key_name(name) : key_string(name), value_int(i));
        if (mode == PDO(FETCH_BOTH) && !array_find_int(shape, i)) array_set(shape, key_int(i), value_int(i));
    }
    array_release(statement->row_shape);
    statement->shape_mode = mode;
    statement->shape_start = start;
    return statement->row_shape = shape;
}

static Array *row_in_shape(PdoStatement *statement, int64_t mode, uint32_t start) {
    Array *row = array_duplicate(shape_for(statement, mode, start));
    int64_t last_index = -1;
    Value last = VALUE_NULL;
    ARRAY_FOR_EACH(entry, row) {
        int64_t index = entry.value.integer;
        last = index == last_index ? value_retain(last) : pdo_column_value(statement, index, PDO_ANY_TYPE);
        last_index = index;
        value_move(entry.slot, &last);
    }
    return row;
}

// Columns of one name make a list.
static Array *row_by_names(PdoStatement *statement, uint32_t start) {
    Array *row = array_new_hashed(statement->column_count);
    for (uint32_t i = start; i < statement->column_count && statement->columns; i++) {
        String *name = string_retain(statement->columns[i].name);
        Value value = read_column(statement, i, PDO_ANY_TYPE), *earlier = array_find(row, key_string(name));
        if (earlier && earlier->tag != TAG_ARRAY) {
            Array *list = array_new(2);
            array_append(list, *earlier);
            *earlier = value_array(list);
        }
        if (earlier)
            array_append(earlier->array, value);
        else
            array_set(row, key_string(name), value);
        string_release(name);
    }
    return row;
}

static Value refuse(PdoStatement *statement, const char *detail) {
    pdo_raise(statement->connection, &statement->error, "HY000", detail);
    return VALUE_UNDEFINED;
}

// A column as a key: what is not an int counts as a string.
static Value *place_for_column(Array *array, OWNED Value value) {
    if (value.tag == TAG_INT) return array_place_int(array, value.integer);
    String *text = value_to_string(value);
    Value *place = array_place(array, key_string(text));
    string_release(text);
    value_release(value);
    return place;
}

static bool add_pair(PdoStatement *statement, Array *pairs) {
    if (statement->column_count != 2) {
        refuse(statement, "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.");
        return false;
    }
    Value key = read_column(statement, 0, PDO_ANY_TYPE), value = pdo_column_value(statement, 1, PDO_ANY_TYPE);
    value_replace(place_for_column(pairs, key), value);
    return true;
}

static Value row_as_pair(PdoStatement *statement) {
    Array *pair = array_new(1);
    if (add_pair(statement, pair)) return value_array(pair);
    array_release(pair);
    return VALUE_UNDEFINED;
}

// Rows as objects. Their constructors and setters may do anything to the statement.

static void set_properties(PdoStatement *statement, uint32_t start, Object *object, Class *scope) {
    for (uint32_t i = start; i < statement->column_count && !has_thrown(); i++) {
        pdo_describe_columns(statement);
        String *name = string_retain(statement->columns[i].name);
        object_write(object, name, scope, read_column(statement, i, PDO_ANY_TYPE));
        string_release(name);
    }
}

static Object *row_as_plain_object(PdoStatement *statement, uint32_t start) {
    Object *object = object_new(CLASS(stdClass));
    object->dynamic = row_in_shape(statement, PDO(FETCH_OBJ), start);
    return object;
}

static Class *class_in_first_column(PdoStatement *statement, Class *if_null) {
    Value name = pdo_column_value(statement, 0, PDO_ANY_TYPE);
    if (name.tag == TAG_NULL && if_null) return if_null;
    Class *class = name.tag == TAG_STRING ? class_load(name.string) : NULL;
    value_release(name);
    return class ? class : CLASS(stdClass);
}

static void construct(Object *object, Array *arguments) {
    Function *constructor = object->class->magic.construct;
    if (constructor) value_release(function_call_with_array(constructor, object, arguments ? arguments : &empty_array));
}

static void unserialize(PdoStatement *statement, uint32_t index, Object *object) {
    Value data = pdo_column_value(statement, index, PDO(PARAM_STR));
    if (data.tag == TAG_NULL) data = value_string(string_empty());
    value_release(method_call(object, "unserialize", ARGUMENTS(data)));
    value_release(data);
    if (has_thrown()) refuse(statement, "cannot unserialize class");
}

// The class's name comes first, even before the key of a group.
static Value row_as_instance(PdoStatement *statement, const PdoFetchMode *how, uint32_t start) {
    bool names_class = how->mode & PDO(FETCH_CLASSTYPE);
    Class *class = names_class ? class_in_first_column(statement, how->class) : how->class;
    start += names_class;
    bool is_serialized = how->mode & PDO(FETCH_SERIALIZE), is_late = how->mode & PDO(FETCH_PROPS_LATE);
    if (has_thrown()) return VALUE_UNDEFINED;
    if (!class) return refuse(statement, "No fetch class specified");
    if (is_serialized && !class_is_subtype(class, CLASS(Serializable)))
        return refuse(statement, "cannot unserialize class");
    if (class == CLASS(stdClass)) return value_object(row_as_plain_object(statement, start));
    Object *object = object_new(class);
    if (!object) return VALUE_UNDEFINED;
    if (is_serialized)
        unserialize(statement, start++, object);
    else if (is_late)
        construct(object, how->arguments);
    set_properties(statement, start, object, class);
    if (!is_serialized && !is_late) construct(object, how->arguments);
    return value_object(object);
}

static Value row_into(PdoStatement *statement, Object *target, uint32_t start) {
    if (!target) return refuse(statement, "No fetch-into object specified.");
    set_properties(statement, start, object_retain(target), NULL);
    return value_object(target);
}

static Value row_through(PdoStatement *statement, const Callable *function, uint32_t start) {
    if (!function->function) return refuse(statement, "No fetch function specified");
    Array *arguments = row_as_list(statement, start);
    Value result = function_call_with_array(function->function, function->receiver, arguments);
    array_release(arguments);
    return result;
}

// Stepping.

static void assign_bound_columns(PdoStatement *statement) {
    Array *bindings = array_retain(statement->bound_columns);
    ARRAY_FOR_EACH(entry, bindings) {
        const PdoBinding *binding = pdo_binding_of(entry.value);
        if (binding->position < 0 || has_thrown()) continue;
        reference_assign(binding->value.reference, pdo_column_value(statement, binding->position, binding->type));
    }
    array_release(bindings);
}

static bool step(PdoStatement *statement, int64_t orientation, int64_t offset) {
    if (!statement->is_executed || !statement->connection->driver->fetch(statement, orientation, offset)) return false;
    if (UNLIKELY(!statement->columns)) pdo_describe_columns(statement);
    if (statement->bound_columns) assign_bound_columns(statement);
    return !has_thrown();
}

static bool step_forward(PdoStatement *statement) { return step(statement, PDO(FETCH_ORI_NEXT), 0); }

// A column that is chosen together with FETCH_GROUP is the key, and the first is then the value, as in PHP.
static bool groups_by_chosen_column(const PdoFetchMode *how) {
    return how->mode == (PDO(FETCH_COLUMN) | PDO(FETCH_GROUP)) && how->column >= 0;
}

static int64_t chosen_column(const PdoFetchMode *how, uint32_t start) {
    return groups_by_chosen_column(how) ? 0 : how->column < 0 ? start : how->column;
}

static Value shape_row(PdoStatement *statement, const PdoFetchMode *how, uint32_t start) {
    int64_t mode = how->mode & ~FETCH_FLAGS;
    switch (mode) {
    case PDO(FETCH_NUM): return value_array(row_as_list(statement, start));
    case PDO(FETCH_ASSOC):
    case PDO(FETCH_BOTH): return value_array(row_in_shape(statement, mode, start));
    case PDO(FETCH_NAMED): return value_array(row_by_names(statement, start));
    case PDO(FETCH_KEY_PAIR): return row_as_pair(statement);
    case PDO(FETCH_COLUMN): return pdo_column_value(statement, chosen_column(how, start), PDO_ANY_TYPE);
    case PDO(FETCH_OBJ): return value_object(row_as_plain_object(statement, start));
    case PDO(FETCH_CLASS): return row_as_instance(statement, how, start);
    case PDO(FETCH_INTO): return row_into(statement, how->target, start);
    case PDO(FETCH_FUNC): return row_through(statement, &how->function, start);
    case PDO(FETCH_LAZY): return value_object(pdo_lazy_row(statement));
    case PDO(FETCH_BOUND): return VALUE_TRUE;
    default:
        throw_error(CLASS(ValueError), "Fetch mode must be a bitmask of PDO::FETCH_* constants");
        return VALUE_UNDEFINED;
    }
}

// `how` may borrow from the statement's own mode, which cannot change meanwhile.
static Value make_row(PdoStatement *statement, const PdoFetchMode *how, uint32_t start) {
    bool was_fetching = statement->is_fetching;
    statement->is_fetching = true;
    Value row = shape_row(statement, how, start);
    statement->is_fetching = was_fetching;
    if (!has_thrown()) return row;
    value_release(row);
    return VALUE_UNDEFINED;
}

// The statement, with no error; or NULL after throwing.
static PdoStatement *begin_fetch(Object *self) {
    PdoStatement *statement = pdo_statement_of(self);
    if (statement) pdo_clear_error(&statement->error);
    return statement;
}

static Value row_or_false(PdoStatement *statement, Value row) {
    return row.tag == TAG_UNDEFINED ? value_bool(pdo_statement_report(statement)) : row;
}

Value php_PDOStatement__fetch(Object *self, int64_t mode, int64_t cursorOrientation, int64_t cursorOffset) {
    PdoStatement *statement = begin_fetch(self);
    if (!statement || !pdo_check_fetch_mode(statement, mode, 1, false)) return VALUE_FALSE;
    if (!step(statement, cursorOrientation, cursorOffset)) return row_or_false(statement, VALUE_UNDEFINED);
    PdoFetchMode how = *statement->fetch_mode;
    if (mode & ~FETCH_FLAGS) how.mode = mode;
    return row_or_false(statement, make_row(statement, &how, 0));
}

Value php_PDOStatement__fetchColumn(Object *self, int64_t column) {
    PdoStatement *statement = begin_fetch(self);
    if (!statement) return VALUE_FALSE;
    return row_or_false(statement,
                        step_forward(statement) ? pdo_column_value(statement, column, PDO_ANY_TYPE) : VALUE_UNDEFINED);
}

Value php_PDOStatement__fetchObject(Object *self, String *class, Array *constructorArgs) {
    PdoStatement *statement = begin_fetch(self);
    PdoFetchMode how;
    if (!statement || !pdo_read_mode_for_object(class, constructorArgs, &how)) return VALUE_FALSE;
    Value row = step_forward(statement) ? make_row(statement, &how, 0) : VALUE_UNDEFINED;
    pdo_fetch_mode_release(&how);
    return row_or_false(statement, row);
}

static int64_t key_column(const PdoFetchMode *how) {
    return groups_by_chosen_column(how) ? how->column : how->mode & PDO(FETCH_CLASSTYPE) ? 1 : 0;
}

static bool add_grouped(PdoStatement *statement, const PdoFetchMode *how, Array *groups) {
    Value key = pdo_column_value(statement, key_column(how), PDO_ANY_TYPE);
    Value row = make_row(statement, how, 1);
    if (row.tag == TAG_UNDEFINED) {
        value_release(key);
        return false;
    }
    Value *group = place_for_column(groups, key);
    if (how->mode & PDO(FETCH_UNIQUE)) {
        value_replace(group, row);
    } else {
        if (group->tag == TAG_NULL) *group = value_array(array_new(1));
        array_append(group->array, row);
    }
    return !has_thrown();
}

static bool add_row(PdoStatement *statement, const PdoFetchMode *how, Array *rows) {
    if ((how->mode & ~FETCH_FLAGS) == PDO(FETCH_KEY_PAIR)) return add_pair(statement, rows);
    if (how->mode & (PDO(FETCH_GROUP) | PDO(FETCH_UNIQUE))) return add_grouped(statement, how, rows);
    Value row = make_row(statement, how, 0);
    return row.tag != TAG_UNDEFINED && array_append(rows, row);
}

Array *php_PDOStatement__fetchAll(Object *self, int64_t mode, Variadic args) {
    PdoStatement *statement = begin_fetch(self);
    if (!statement) return NULL;
    PdoFetchMode how;
    Array *rows = NULL;
    if (pdo_read_mode_for_all(statement, mode, args, &how)) {
        rows = array_new(0);
        while (step_forward(statement) && add_row(statement, &how, rows)) {
        }
        pdo_statement_report(statement);
    }
    pdo_fetch_mode_release(&how);
    return rows;
}

// foreach. It fetches one row ahead, and cannot go back.

typedef struct RowIterator {
    Iterator iterator;
    Value row;
    int64_t index;
} RowIterator;

static void advance(Iterator *iterator) {
    RowIterator *rows = (RowIterator *)iterator;
    PdoStatement *statement = NATIVE(PdoStatement, iterator->subject.object);
    value_replace(&rows->row, VALUE_UNDEFINED);
    if (step_forward(statement)) value_replace(&rows->row, make_row(statement, statement->fetch_mode, 0));
    rows->index++;
    if (rows->row.tag == TAG_UNDEFINED) pdo_statement_report(statement);
}

static void stay(UNUSED Iterator *iterator) {}
static bool has_row(Iterator *iterator) { return ((RowIterator *)iterator)->row.tag != TAG_UNDEFINED; }

static Value current_row(Iterator *iterator) {
    return has_row(iterator) ? value_retain(((RowIterator *)iterator)->row) : VALUE_NULL;
}

static Value current_index(Iterator *iterator) {
    return has_row(iterator) ? value_int(((RowIterator *)iterator)->index) : VALUE_NULL;
}

static void drop_row(Iterator *iterator) { value_release(((RowIterator *)iterator)->row); }

Iterator *pdo_iterate(Object *object, bool by_reference) {
    static const IteratorMethods methods = {stay, has_row, current_row, current_index, advance, drop_row};
    if (!pdo_statement_of(object)) return NULL;
    if (by_reference) {
        throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
        return NULL;
    }
    RowIterator *rows = iterator_allocate(sizeof *rows, &methods, value_object(object_retain(object)));
    rows->index = -1;
    advance(&rows->iterator);
    if (!has_thrown()) return &rows->iterator;
    iterator_release(&rows->iterator);
    return NULL;
}
