// rt/ext/standard/array_edit.c: functions that add and remove elements of an array passed by reference.
#include "rt/ext/standard/array.h"

void throw_next_index_occupied(void) {
    throw_error(CLASS(Error), "Cannot add element to the array as the next element is already occupied");
}

int64_t php_array_push(Reference *holder, Variadic values) {
    Array *array = array_separate(&holder->value.array);
    for (size_t i = 0; i < values.count; i++) {
        if (array_append(array, value_retain(values.values[i]))) continue;
        throw_next_index_occupied();
        break;
    }
    return array_count(array);
}

Value php_array_pop(Reference *holder) {
    return array_count(holder->value.array) ? array_pop(array_separate(&holder->value.array)) : VALUE_NULL;
}

Value php_array_shift(Reference *holder) {
    return array_count(holder->value.array) ? array_shift(array_separate(&holder->value.array)) : VALUE_NULL;
}

// `removed` elements from the one numbered `offset` give way to `added` others.
typedef struct Splice {
    Array *array;
    size_t offset, removed, added;
} Splice;

// As in PHP, a loop that is moved forward onto another element's old position then moves with that one too.
static uint32_t position_after_splice(uint32_t position, void *context) {
    const Splice *splice = context;
    size_t ordinal = position_without_holes(position, splice->array), end = splice->offset + splice->removed;
    if (ordinal < splice->offset) return (uint32_t)ordinal;
    for (uint32_t moved;; position = moved) {
        moved = (uint32_t)(ordinal < end ? end : ordinal - splice->removed + splice->added);
        if (moved <= position || array_seek(splice->array, moved) != moved) return moved;
        for (; position < moved; position++) ordinal += array_slot_at(splice->array, position)->tag != TAG_UNDEFINED;
    }
}

static uint32_t position_after_unshift(uint32_t position, void *context) {
    return position + (uint32_t)((const Splice *)context)->added;
}

// Shifts the elements of a list where they lie.
static void splice_list(const Splice *splice, const Value *additions, Array *removed) {
    Array *list = splice->array;
    size_t tail = array_count(list) - splice->offset - splice->removed;
    for (size_t i = splice->removed; i < splice->added; i++) array_append(list, VALUE_NULL);
    Value *gap = array_slot_at(list, (uint32_t)splice->offset);
    for (size_t i = 0; i < splice->removed; i++) array_append(removed, gap[i]);
    memmove(gap + splice->added, gap + splice->removed, tail * sizeof(Value));
    for (size_t i = 0; i < splice->added; i++) gap[i] = value_retain(additions[i]);
    for (size_t i = splice->added; i < splice->removed; i++) {
        *array_slot_at(list, array_count(list) - 1) = VALUE_NULL;
        array_pop(list);
    }
    array_set_cursor(list, 0);
}

static void splice_table(const Splice *splice, const Value *additions, Array *removed) {
    Array *spliced = array_new(array_count(splice->array) - splice->removed + splice->added);
    ArrayEntry entry = {0};
    for (size_t i = 0; i < splice->offset + splice->removed && array_step(splice->array, &entry); i++)
        array_add_renumbering(i < splice->offset ? spliced : removed, entry.key, value_retain(*entry.slot));
    for (size_t i = 0; i < splice->added; i++) array_append(spliced, value_retain(additions[i]));
    while (array_step(splice->array, &entry)) array_add_renumbering(spliced, entry.key, value_retain(*entry.slot));
    array_swap_contents(splice->array, spliced);
    array_release(spliced);
}

// Moves what is removed to `removed`, so that no destructor runs here.
static void apply_splice(Splice splice, const Value *additions, Array *removed) {
    Array *array = splice.array;
    if (array_count(array) && !array_is_hashed(array) && array_next_index(array) == array_count(array))
        splice_list(&splice, additions, removed);
    else
        splice_table(&splice, additions, removed);
}

int64_t php_array_unshift(Reference *holder, Variadic values) {
    Array *array = array_separate(&holder->value.array);
    Splice splice = {.array = array, .added = values.count};
    array_move_watchers(array, position_after_unshift, &splice);
    apply_splice(splice, values.values, NULL);
    return array_count(array);
}

Array *php_array_splice(Reference *holder, int64_t offset, Value length, Value replacement) {
    Array *source = value_to_array(replacement);
    if (has_thrown() || holder->value.tag != TAG_ARRAY) return source;
    size_t added = 0;
    Value *additions = heap_allocate((array_count(source) + 1) * sizeof(Value));
    ARRAY_FOR_EACH(entry, source) additions[added++] = *entry.slot;

    Array *array = array_separate(&holder->value.array);
    int64_t count = array_count(array);
    int64_t wanted = length.tag == TAG_NULL ? count : length.integer;
    clamp_slice(count, &offset, &wanted);
    Array *removed = array_new((size_t)wanted);
    Splice splice = {array, (size_t)offset, (size_t)wanted, added};
    array_move_watchers_on_elements(array, position_after_splice, &splice);
    apply_splice(splice, additions, removed);
    heap_free(additions);
    array_release(source);
    return removed;
}
