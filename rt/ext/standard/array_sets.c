// rt/ext/standard/array_sets.c: array_unique(), and the families of array_diff() and array_intersect().
//
// Without a callback, elements are looked up by key or by spelling. With one, the arrays are sorted by it and merged.
#include "rt/ext/standard/array.h"
#include "rt/ext/standard/sort.h"

// The positions of an array's elements that are to be kept.
typedef struct Selection {
    Array *array;
    uint32_t *positions;
    uint32_t count;
} Selection;

static Selection selection_start(Array *array) {
    return (Selection){array, heap_allocate(((size_t)array_end(array) + 1) * sizeof(uint32_t)), 0};
}

INLINE void select_entry(Selection *selection, const ArrayEntry *entry) {
    selection->positions[selection->count++] = entry->next_position - 1;
}

static Array *selection_finish(Selection *selection) {
    Array *selected = array_of_positions(selection->array, selection->positions, selection->count);
    heap_free(selection->positions);
    return selected;
}

// The set's entry for what a value is as a string, or NULL.
INLINE Value *find_spelling(Array *set, Value value, bool adds) {
    if (value.tag == TAG_INT) return adds ? array_place_int(set, value.integer) : array_find_int(set, value.integer);
    String *spelling = value_to_string(value);
    Value *found = adds ? array_place(set, key_string(spelling)) : array_find(set, key_string(spelling));
    string_release(spelling);
    return found;
}

static Array *unique_spellings(Array *array) {
    Selection selection = selection_start(array);
    enum { USUAL_MOST = 64 };
    Array *seen = array_new_hashed(array_count(array) < USUAL_MOST ? array_count(array) : USUAL_MOST);
    ARRAY_FOR_EACH(entry, array) {
        Value *mark = find_spelling(seen, entry.value, true);
        if (mark->tag == TAG_NULL) select_entry(&selection, &entry);
        *mark = VALUE_TRUE;
    }
    array_release(seen);
    return selection_finish(&selection);
}

// Compares through a callback if there is one.
typedef struct Comparer {
    Ordering ordering;
    Comparison comparison;
    Callable callback;
} Comparer;

static int compare_values(const Comparer *comparer, Value left, Value right) {
    if (!comparer->callback.function) return comparer->comparison(left, right);
    Value answer = callable_call(&comparer->callback, ARGUMENTS(left, right));
    int64_t order = value_to_int(answer);
    value_release(answer);
    return (order > 0) - (order < 0);
}

static int compare_items(Ordering *ordering, const SortItem *left, const SortItem *right) {
    return compare_values((Comparer *)ordering, item_value(left), item_value(right));
}

static Comparer comparer_for(Comparison comparison) { return (Comparer){{compare_items, false}, comparison, {0}}; }

Array *php_array_unique(Array *array, int64_t flags) {
    if (array_count(array) <= 1) return array_retain(array);
    if (flags == CONSTANT_SORT_STRING) return unique_spellings(array);
    Comparer comparer = comparer_for(sort_comparison_for(flags));
    SortItem *items = sort_items_of(array, false), *kept = items;
    sort_items(items, array_count(array), &comparer.ordering);
    Array *unique = array_duplicate(array);
    for (SortItem *item = items + 1; item < items + array_count(array); item++) {
        if (compare_items(&comparer.ordering, kept, item)) {
            kept = item;
            continue;
        }
        bool is_earlier = item->position < kept->position;
        array_remove(unique, array_key_at(array, (is_earlier ? kept : item)->position));
        if (is_earlier) kept = item;
    }
    heap_free(items);
    return unique;
}

typedef enum Matching { IGNORED, BY_SPELLING, BY_CALLBACK } Matching;

typedef struct SetOperation {
    bool is_intersection;
    Matching keys, values;
    Comparer key_comparer, value_comparer;
    const Value *arrays;
    size_t array_count;
} SetOperation;

static Array *select_by_spelling(const SetOperation *operation) {
    Array *first = operation->arrays[0].array;
    if (array_count(first) == 0 || operation->array_count == 1)
        return operation->is_intersection ? array_as_copy(first) : array_retain(first);
    // Each spelling maps to how many of the other arrays in a row, from the start, have it.
    Array *others = array_new_hashed(array_count(operation->arrays[1].array));
    for (size_t i = 1; i < operation->array_count; i++)
        ARRAY_FOR_EACH(entry, operation->arrays[i].array) {
            Value *streak = find_spelling(others, entry.value, i == 1 || !operation->is_intersection);
            if (streak && (streak->tag == TAG_NULL || streak->bits == i - 1)) *streak = value_int((int64_t)i);
        }
    Selection selection = selection_start(first);
    ARRAY_FOR_EACH(entry, first) {
        const Value *streak = find_spelling(others, entry.value, false);
        if (operation->is_intersection ? streak && streak->bits == operation->array_count - 1 : !streak)
            select_entry(&selection, &entry);
    }
    array_release(others);
    return selection_finish(&selection);
}

static Array *select_by_key(const SetOperation *operation) {
    Selection selection = selection_start(operation->arrays[0].array);
    ARRAY_FOR_EACH(entry, selection.array) {
        bool is_kept = true;
        for (size_t i = 1; i < operation->array_count && is_kept; i++) {
            const Value *other = array_find(operation->arrays[i].array, entry.key);
            bool is_match = other && (operation->values == IGNORED ||
                                      compare_values(&operation->value_comparer, *entry.slot, *other) == 0);
            is_kept = is_match == operation->is_intersection;
        }
        if (is_kept) select_entry(&selection, &entry);
    }
    return selection_finish(&selection);
}

// An array's keys or values in order, and how far a merge has got through them.
typedef struct Run {
    const Array *array;
    SortItem *items, *next, *end;
} Run;

typedef struct Merge {
    SetOperation *operation;
    Ordering *ordering;
    Run *runs;
    Array *result;
} Merge;

static int compare_heads(const Merge *merge, const SortItem *other) {
    return compare_items(merge->ordering, merge->runs[0].next, other);
}

static bool values_match(const Merge *merge, const Run *run, const SortItem *item) {
    const Run *first = merge->runs;
    if (merge->operation->keys == IGNORED || merge->operation->values == IGNORED) return true;
    return compare_values(&merge->operation->value_comparer, *array_slot_at(first->array, first->next->position),
                          *array_slot_at(run->array, item->position)) == 0;
}

// Skips what goes before the first run's head. Whether the run's own head then equals it.
static bool catch_up(const Merge *merge, Run *run) {
    for (; run->next < run->end; run->next++) {
        int order = compare_heads(merge, run->next);
        if (order <= 0) return order == 0;
    }
    return false;
}

// False at the end of the first run.
static bool pass_head(const Merge *merge, bool drops) {
    Run *first = merge->runs;
    if (drops) array_remove(merge->result, array_key_at(first->array, first->next->position));
    return ++first->next < first->end;
}

static void pass_equal_heads(const Merge *merge, bool drops) {
    const Run *first = merge->runs;
    while (pass_head(merge, drops) && merge->operation->keys == IGNORED)
        if (compare_items(merge->ordering, first->next - 1, first->next)) break;
}

static void intersect_head(const Merge *merge) {
    for (Run *run = merge->runs + 1; run < merge->runs + merge->operation->array_count; run++) {
        if (catch_up(merge, run) && values_match(merge, run, run->next)) {
            run->next++;
            continue;
        }
        while (pass_head(merge, true))
            if (run->next < run->end && compare_heads(merge, run->next) >= 0) break;
        return;
    }
    pass_equal_heads(merge, false);
}

static bool run_has_head(const Merge *merge, Run *run) {
    if (merge->operation->keys == IGNORED) {
        bool is_found = catch_up(merge, run);
        run->next += is_found;
        return is_found;
    }
    for (const SortItem *item = run->items; item < run->end; item++)
        if (compare_heads(merge, item) == 0) return values_match(merge, run, item);
    return false;
}

static void subtract_head(const Merge *merge) {
    bool is_found = false;
    for (size_t i = 1; i < merge->operation->array_count && !is_found; i++)
        is_found = run_has_head(merge, &merge->runs[i]);
    pass_equal_heads(merge, is_found);
}

static Array *select_by_merging(SetOperation *operation) {
    bool by_key = operation->keys != IGNORED;
    Merge merge = {operation, by_key ? &operation->key_comparer.ordering : &operation->value_comparer.ordering,
                   heap_allocate(operation->array_count * sizeof(Run)), array_duplicate(operation->arrays[0].array)};
    for (size_t i = 0; i < operation->array_count; i++) {
        const Array *array = operation->arrays[i].array;
        SortItem *items = sort_items_of(array, by_key);
        sort_items(items, array_count(array), merge.ordering);
        merge.runs[i] = (Run){array, items, items, items + array_count(array)};
    }
    while (merge.runs->next < merge.runs->end && !has_thrown())
        (operation->is_intersection ? intersect_head : subtract_head)(&merge);
    for (size_t i = 0; i < operation->array_count; i++) heap_free(merge.runs[i].items);
    heap_free(merge.runs);
    return merge.result;
}

// The callbacks follow the arrays, that for values first.
static bool read_operands(SetOperation *operation) {
    Variadic arguments = all_arguments();
    size_t callback_count = (operation->keys == BY_CALLBACK) + (operation->values == BY_CALLBACK);
    if (arguments.count <= callback_count) {
        throw_error(CLASS(ArgumentCountError), "%s() expects at least %zu arguments, %zu given",
                    request.frame->function->name->bytes, callback_count + 1, arguments.count);
        return false;
    }
    operation->arrays = arguments.values;
    operation->array_count = arguments.count - callback_count;
    uint32_t position = (uint32_t)operation->array_count;
    if (operation->values == BY_CALLBACK &&
        !builtin_callable(request.frame, position++, &operation->value_comparer.callback))
        return false;
    if (operation->keys == BY_CALLBACK && !builtin_callable(request.frame, position, &operation->key_comparer.callback))
        return false;
    for (uint32_t i = 0; i < operation->array_count; i++) {
        if (arguments.values[i].tag == TAG_ARRAY) continue;
        throw_argument_error(CLASS(TypeError), i + 1, "must be of type array, %s given",
                             value_name(arguments.values[i]));
        return false;
    }
    return true;
}

// Turning an array into a string warns each time, so it must be done as often as PHP does it.
static bool has_nested_array(const SetOperation *operation) {
    for (size_t i = 0; i < operation->array_count; i++)
        ARRAY_FOR_EACH(entry, operation->arrays[i].array) {
            if (entry.value.tag == TAG_ARRAY) return true;
        }
    return false;
}

static Array *combine(bool is_intersection, Matching keys, Matching values) {
    Comparer comparer = comparer_for(compare_as_strings);
    SetOperation operation = {is_intersection, keys, values, comparer, comparer, NULL, 0};
    Array *result = NULL;
    if (read_operands(&operation)) {
        if (keys == BY_SPELLING)
            result = select_by_key(&operation);
        else if (keys == IGNORED && values == BY_SPELLING && !(is_intersection && has_nested_array(&operation)))
            result = select_by_spelling(&operation);
        else
            result = select_by_merging(&operation);
    }
    callable_release(&operation.key_comparer.callback);
    callable_release(&operation.value_comparer.callback);
    return result;
}

// Defines a function and its twin for intersections. Both read their arguments from the frame.
#define SET_FUNCTIONS(prefix, suffix, First, keys, values)                                   \
    Array *php_array_##prefix##diff##suffix(UNUSED First first, UNUSED Variadic rest) {      \
        return combine(false, keys, values);                                                 \
    }                                                                                        \
    Array *php_array_##prefix##intersect##suffix(UNUSED First first, UNUSED Variadic rest) { \
        return combine(true, keys, values);                                                  \
    }

SET_FUNCTIONS(, , Array *, IGNORED, BY_SPELLING)
SET_FUNCTIONS(, _key, Array *, BY_SPELLING, IGNORED)
SET_FUNCTIONS(, _assoc, Array *, BY_SPELLING, BY_SPELLING)
SET_FUNCTIONS(, _ukey, Value, BY_CALLBACK, IGNORED)
SET_FUNCTIONS(, _uassoc, Value, BY_CALLBACK, BY_SPELLING)
SET_FUNCTIONS(u, , Value, IGNORED, BY_CALLBACK)
SET_FUNCTIONS(u, _assoc, Value, BY_SPELLING, BY_CALLBACK)
SET_FUNCTIONS(u, _uassoc, Value, BY_CALLBACK, BY_CALLBACK)
