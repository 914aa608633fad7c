// rt/ext/standard/array_reshape.c: functions that make a new array from the keys and values of another.
#include "rt/ext/standard/array.h"

Array *php_array_keys(Array *array, Value filter, bool strict) {
    if (filter.tag == TAG_UNDEFINED) {
        Array *keys = array_new(array_count(array));
        ARRAY_FOR_EACH(entry, array) array_append(keys, key_to_value(entry.key));
        return keys;
    }
    Array *keys = array_new(0);
    ARRAY_FOR_EACH(entry, array) {
        if (strict ? values_identical(filter, entry.value) : values_equal(filter, entry.value))
            array_append(keys, key_to_value(entry.key));
    }
    return keys;
}

Array *php_array_values(Array *array) {
    if (!array_is_hashed(array) && array_next_index(array) == array_count(array)) return array_retain(array);
    Array *values = array_new(array_count(array));
    ARRAY_FOR_EACH(entry, array) array_append(values, value_copy_element(*entry.slot));
    return values;
}

Array *php_array_slice(Array *array, int64_t offset, Value wanted, bool preserve_keys) {
    int64_t count = array_count(array), length = wanted.tag == TAG_NULL ? count : wanted.integer;
    clamp_slice(count, &offset, &length);
    if (length == 0) return array_empty();
    ArrayEntry entry = {0};
    if (array_end(array) == count)
        entry.next_position = (uint32_t)offset;
    else
        for (int64_t i = 0; i < offset; i++) array_step(array, &entry);
    Array *slice = preserve_keys ? array_new_like(array, (size_t)length) : array_new((size_t)length);
    if (!preserve_keys && array_append_run(slice, array, (size_t)offset, (size_t)length)) return slice;
    while (length-- && array_step(array, &entry))
        array_add(slice, entry.key, value_copy_element(*entry.slot), preserve_keys);
    return slice;
}

Array *php_array_reverse(Array *array, bool preserve_keys) {
    Array *reversed = preserve_keys ? array_new_hashed(array_count(array)) : array_new(array_count(array));
    for (uint32_t position = array_end(array); position--;) {
        const Value *slot = array_slot_at(array, position);
        if (slot->tag) array_add(reversed, array_key_at(array, position), value_copy_element(*slot), preserve_keys);
    }
    return reversed;
}

Array *php_array_pad(Array *array, int64_t length, Value value) {
    if (length < -(int64_t)ARRAY_MAX_COUNT || length > ARRAY_MAX_COUNT) {
        throw_argument_error(CLASS(ValueError), 2, "must not exceed the maximum allowed array size");
        return NULL;
    }
    size_t size = (size_t)(length < 0 ? -length : length);
    if (size <= array_count(array)) return array_retain(array);
    Array *padded = array_new(size);
    if (length < 0) array_append_copies(padded, value, size - array_count(array));
    ARRAY_FOR_EACH(entry, array) array_add_renumbering(padded, entry.key, value_retain(*entry.slot));
    if (length > 0) array_append_copies(padded, value, size - array_count(array));
    return padded;
}

Array *php_array_chunk(Array *array, int64_t length, bool preserve_keys) {
    if (length < 1) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than 0");
        return NULL;
    }
    size_t count = array_count(array), size = (size_t)length < count ? (size_t)length : count;
    if (count == 0) return array_empty();
    Array *chunks = array_new((count + size - 1) / size), *chunk = NULL;
    ARRAY_FOR_EACH(entry, array) {
        if (!chunk || array_count(chunk) == size) array_append(chunks, value_array(chunk = array_new(size)));
        if (preserve_keys)
            array_set(chunk, entry.key, value_copy_element(*entry.slot));
        else
            array_append(chunk, value_copy_element(*entry.slot));
    }
    return chunks;
}

INLINE bool is_plain_key(Value value) { return value.tag == TAG_INT || value.tag == TAG_STRING; }
INLINE Key plain_key(Value value) { return value.tag == TAG_INT ? key_int(value.integer) : key_string(value.string); }

Array *php_array_flip(Array *array) {
    Array *flipped = array_new(array_count(array));
    ARRAY_FOR_EACH(entry, array) {
        if (is_plain_key(entry.value))
            array_set(flipped, plain_key(entry.value), key_to_value(entry.key));
        else
            builtin_warning("Can only flip string and integer values, entry skipped");
    }
    return flipped;
}

Array *php_array_count_values(Array *array) {
    Array *counts = array_new(0);
    ARRAY_FOR_EACH(entry, array) {
        if (!is_plain_key(entry.value)) {
            builtin_warning("Can only count string and integer values, entry skipped");
            continue;
        }
        Value *count = array_place(counts, plain_key(entry.value));
        *count = value_int(count->tag == TAG_INT ? count->integer + 1 : 1);
    }
    return counts;
}

// Unlike `$array[$key] = ...`, this reads any key but an integer as a string.
INLINE void set_under_spelling(Array *array, Value key, OWNED Value value) {
    if (is_plain_key(key)) {
        array_set(array, plain_key(key), value);
        return;
    }
    String *spelling = value_to_string(key);
    array_set(array, key_string(spelling), value);
    string_release(spelling);
}

Array *php_array_combine(Array *keys, Array *values) {
    if (array_count(keys) != array_count(values)) {
        throw_argument_error(CLASS(ValueError), 1, "and argument #2 ($values) must have the same number of elements");
        return NULL;
    }
    Array *combined = array_new(array_count(keys));
    ArrayEntry value = {0};
    ARRAY_FOR_EACH(key, keys) {
        if (array_step(values, &value)) set_under_spelling(combined, key.value, value_copy_element(*value.slot));
    }
    return combined;
}

Array *php_array_fill_keys(Array *keys, Value value) {
    Array *filled = array_new(array_count(keys));
    ARRAY_FOR_EACH(key, keys) set_under_spelling(filled, key.value, value_retain(value));
    return filled;
}

Array *php_array_fill(int64_t start, int64_t count, Value value) {
    if (count < 0 || count > INT32_MAX) {
        throw_argument_error(CLASS(ValueError), 2, count < 0 ? "must be greater than or equal to 0" : "is too large");
        return NULL;
    }
    if (count == 0) return array_empty();
    if (start > INT64_MAX - count + 1) {
        throw_next_index_occupied();
        return NULL;
    }
    bool is_dense = start >= 0 && start < count;
    Array *filled = is_dense ? array_new((size_t)(start + count)) : array_new_hashed((size_t)count);
    array_set(filled, key_int(start), value_retain(value));
    array_append_copies(filled, value, (size_t)count - 1);
    return filled;
}

Array *php_array_change_key_case(Array *array, int64_t upper) {
    Array *changed = array_new_like(array, array_count(array));
    ARRAY_FOR_EACH(entry, array) {
        Key key = entry.key;
        if (key.string) key.string = upper ? string_upper(key.string) : string_lower(key.string);
        array_set(changed, key, value_copy_element(*entry.slot));
        string_release(key.string);
    }
    return changed;
}

static Value property_column(Object *row, Key column) {
    String *name = column.string ? string_retain(column.string) : string_from_int(column.index);
    Class *scope = current_scope();
    Value value = VALUE_UNDEFINED;
    object_retain(row);
    if (object_has(row, name, scope, PRESENCE_EXISTS) || object_has(row, name, scope, PRESENCE_NOT_NULL))
        value = value_unwrap(object_read(row, name, scope, FETCH_READ));
    object_release(row);
    string_release(name);
    return value;
}

// Undefined if the row has no such column.
INLINE Value column_of(Value row, Key column) {
    if (row.tag != TAG_ARRAY) return row.tag == TAG_OBJECT ? property_column(row.object, column) : VALUE_UNDEFINED;
    const Value *found = array_find(row.array, column);
    return found ? value_copy(*found) : VALUE_UNDEFINED;
}

static void add_indexed(Array *result, OWNED Value index, OWNED Value value) {
    Key key;
    if (index.tag == TAG_UNDEFINED)
        array_append(result, value);
    else if (value_to_key(index, &key, KEY_FOR_ACCESS))
        array_set(result, key, value);
    else
        value_release(value);
    value_release(index);
}

Array *php_array_column(Array *array, Value column_key, Value index_key) {
    bool has_column = column_key.tag != TAG_NULL, has_index = index_key.tag != TAG_NULL;
    Key column = has_column ? plain_key(column_key) : key_int(0), index = has_index ? plain_key(index_key) : key_int(0);
    Array *result = array_new(array_count(array));
    ARRAY_FOR_EACH(row, array) {
        Value value = has_column ? column_of(row.value, column) : value_retain(row.value);
        if (value.tag == TAG_UNDEFINED) continue;
        if (has_index)
            add_indexed(result, column_of(value_deref(*row.slot), index), value);
        else
            array_append(result, value);
        if (has_thrown()) break;
    }
    return result;
}
