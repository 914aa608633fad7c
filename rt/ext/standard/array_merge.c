// rt/ext/standard/array_merge.c: array_merge(), array_replace() and their recursive forms.
#include "rt/ext/standard/array.h"

static Array *start_merge(Array *first, size_t total) {
    if (first->header.refs == 1 && array_is_fresh_list(first)) return array_retain(first);
    uint32_t start = array_seek(first, 0);
    Array *merged =
        start != NO_POSITION && array_key_at(first, start).string ? array_new_hashed(total) : array_new(total);
    array_merge_in(merged, first);
    return merged;
}

static size_t total_count(Variadic arrays) {
    size_t total = 0;
    for (size_t i = 0; i < arrays.count; i++) total += array_count(arrays.values[i].array);
    return total;
}

Array *php_array_merge(Variadic arrays) {
    size_t total = total_count(arrays);
    if (total == 0) return array_empty();
    for (size_t i = 0; i < arrays.count; i++) {
        Array *array = arrays.values[i].array;
        if (array_count(array) == total && array_is_fresh_list(array))
            return arrays.count == 2 ? array_retain(array) : array_as_copy(array);  // PHP shares only one of two
    }
    Array *merged = start_merge(arrays.values[0].array, total);
    for (size_t i = 1; i < arrays.count; i++) array_merge_in(merged, arrays.values[i].array);
    return merged;
}

// Runs `combine` on an element of the result, which becomes an array of its own, and an array from the source.
// Only a source that contains itself can keep the recursion going.
static void descend(Value *slot, Array *source, void (*combine)(Array *, Array *)) {
    if (source->header.flags & COUNTED_VISITING) {
        throw_error(CLASS(Error), "Recursion detected");
        return;
    }
    stack_check();
    array_retain(source)->header.flags |= COUNTED_VISITING;
    *slot = value_unwrap(*slot);
    combine(array_separate(&slot->array), source);
    source->header.flags &= (uint16_t)~COUNTED_VISITING;
    array_release(source);
}

static Array *wrapped_in_array(Value value) {
    if (value.tag == TAG_ARRAY || value.tag == TAG_OBJECT) return value_to_array(value);
    Array *wrapped = array_new(2);
    array_append(wrapped, value_retain(value));
    return wrapped;
}

static void merge_recursively(Array *merged, Array *source) {
    ARRAY_FOR_EACH(entry, source) {
        Value *existing = entry.key.string ? array_find(merged, entry.key) : NULL;
        if (existing) {
            Array *addition = wrapped_in_array(entry.value);
            value_replace(existing, value_array(wrapped_in_array(value_deref(*existing))));
            descend(existing, addition, merge_recursively);
            array_release(addition);
        } else if (entry.key.string) {
            array_set(merged, entry.key, value_copy_element(*entry.slot));
        } else if (!array_append(merged, value_copy_element(*entry.slot))) {
            throw_next_index_occupied();
        }
        if (has_thrown()) return;
    }
}

Array *php_array_merge_recursive(Variadic arrays) {
    if (arrays.count == 0) return array_empty();
    Array *merged = array_new(total_count(arrays));
    array_merge_in(merged, arrays.values[0].array);
    for (size_t i = 1; i < arrays.count && !has_thrown(); i++) merge_recursively(merged, arrays.values[i].array);
    return merged;
}

static Array *own_copy(Array *array) { return array->header.refs == 1 ? array_retain(array) : array_duplicate(array); }

Array *php_array_replace(Array *array, Variadic replacements) {
    if (total_count(replacements) == 0) return array_as_copy(array);
    Array *replaced = own_copy(array);
    for (size_t i = 0; i < replacements.count; i++)
        ARRAY_FOR_EACH(entry, replacements.values[i].array) {
            array_set(replaced, entry.key, value_copy_element(*entry.slot));
        }
    return replaced;
}

static void replace_recursively(Array *replaced, Array *source) {
    ARRAY_FOR_EACH(entry, source) {
        Value *existing = entry.value.tag == TAG_ARRAY ? array_find(replaced, entry.key) : NULL;
        if (existing && value_deref(*existing).tag == TAG_ARRAY)
            descend(existing, entry.value.array, replace_recursively);
        else
            array_set(replaced, entry.key, value_copy_element(*entry.slot));
        if (has_thrown()) return;
    }
}

Array *php_array_replace_recursive(Array *array, Variadic replacements) {
    Array *replaced = array_duplicate(array);
    for (size_t i = 0; i < replacements.count && !has_thrown(); i++)
        replace_recursively(replaced, replacements.values[i].array);
    return replaced;
}
