// rt/ext/standard/array_callback.c: functions that pass each element to a callback.
//
// The call's own count on the array keeps a callback from changing it under the loop.
#include "rt/core/library/callback.h"
#include "rt/ext/standard/array.h"

static Array *map_one(const Callable *callback, Array *array) {
    if (array_count(array) == 0) return array_retain(array);
    Array *mapped = array_new_like(array, array_is_hashed(array) ? array_count(array) : array_end(array));
    bool is_list = !array_is_hashed(array) && array_is_list(array);
    ARRAY_FOR_EACH(entry, array) {
        Value result = callable_call_inline(callback, 1, entry.slot);
        if (entry.key.string)
            array_add_name(mapped, entry.key.string, result);
        else
            array_add(mapped, entry.key, result, !is_list);
        if (has_thrown()) break;
    }
    return mapped;
}

static Value list_of(size_t count, const Value *values) {
    Array *list = array_new(count);
    for (size_t i = 0; i < count; i++) array_append(list, value_retain(values[i]));
    return value_array(list);
}

static Array *map_several(const Callable *callback, const Value *arrays, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        if (array_count(arrays[i].array) > longest) longest = array_count(arrays[i].array);
    Array *mapped = array_new(longest);
    ArrayEntry *entries = heap_allocate_zeroed(count * sizeof(ArrayEntry));
    Value *row = heap_allocate(count * sizeof(Value));
    while (longest-- && !has_thrown()) {
        for (size_t i = 0; i < count; i++)
            row[i] = array_step(arrays[i].array, &entries[i]) ? *entries[i].slot : VALUE_NULL;
        array_append(mapped, callback ? callable_call_inline(callback, count, row) : list_of(count, row));
    }
    heap_free(row);
    heap_free(entries);
    return mapped;
}

Array *php_array_map(const Callable *callback, Array *array, Variadic arrays) {
    if (arrays.count) return map_several(callback, all_arguments().values + 1, arrays.count + 1);
    return callback ? map_one(callback, array) : array_retain(array);
}

INLINE bool call_for_truth(const Callable *callback, size_t count, const Value *arguments) {
    Value result = callable_call_inline(callback, count, arguments);
    bool truth = value_to_bool(result);
    value_release(result);
    return truth;
}

INLINE bool passes_filter(const ArrayEntry *entry, const Callable *callback, int64_t mode) {
    if (!callback) return value_to_bool(entry->value);
    if (mode == 0) return call_for_truth(callback, 1, entry->slot);
    if (mode != CONSTANT_ARRAY_FILTER_USE_BOTH) return call_for_truth(callback, ARGUMENTS(key_as_value(entry->key)));
    return call_for_truth(callback, ARGUMENTS(*entry->slot, key_as_value(entry->key)));
}

Array *php_array_filter(Array *array, const Callable *callback, int64_t mode) {
    // Choosing first lets the result be made once, at its final size and in the layout that suits its keys.
    uint32_t few[64], count = 0;
    uint32_t *kept = array_count(array) <= LENGTH_OF(few) ? few : heap_allocate(array_count(array) * sizeof(uint32_t));
    ARRAY_FOR_EACH(entry, array) {
        if (passes_filter(&entry, callback, mode)) kept[count++] = entry.next_position - 1;
        if (has_thrown()) break;
    }
    Array *filtered = array_of_positions(array, kept, count);
    if (kept != few) heap_free(kept);
    return filtered;
}

Value php_array_reduce(Array *array, const Callable *callback, Value initial) {
    Value carry = value_retain(initial);
    ARRAY_FOR_EACH(entry, array) {
        Value next = callable_call_inline(callback, ARGUMENTS(carry, *entry.slot));
        value_release(carry);
        carry = next;
        if (has_thrown()) break;
    }
    return carry;
}

// The position of the first element for which the callback's answer is `wanted`.
static uint32_t find_answer(Array *array, const Callable *callback, bool wanted) {
    ARRAY_FOR_EACH(entry, array) {
        bool answer = call_for_truth(callback, ARGUMENTS(*entry.slot, key_as_value(entry.key)));
        if (has_thrown()) break;
        if (answer == wanted) return entry.next_position - 1;
    }
    return NO_POSITION;
}

Value php_array_find(Array *array, const Callable *callback) {
    uint32_t position = find_answer(array, callback, true);
    return position == NO_POSITION ? VALUE_NULL : value_copy(*array_slot_at(array, position));
}

Value php_array_find_key(Array *array, const Callable *callback) {
    uint32_t position = find_answer(array, callback, true);
    return position == NO_POSITION ? VALUE_NULL : key_to_value(array_key_at(array, position));
}

bool php_array_any(Array *array, const Callable *callback) { return find_answer(array, callback, true) != NO_POSITION; }
bool php_array_all(Array *array, const Callable *callback) {
    return find_answer(array, callback, false) == NO_POSITION;
}
