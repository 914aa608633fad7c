// rt/ext/standard/sort.c: sort() and its kin.
#include "rt/ext/standard/sort.h"

#include "rt/core/library/callback.h"
#include "rt/ext/standard/array.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/natural.h"

#define ORDER(left, right) ((left) == (right) ? 0 : (left) < (right) ? -1 : 1)

static bool is_enum_case(Value value) { return value.tag == TAG_OBJECT && value.object->class->kind == KIND_ENUM; }

// Enum cases have no order, but sorting puts them last and keeps equal ones together, which array_unique() needs.
static int compare_regularly(Value left, Value right) {
    if (left.tag == TAG_INT && right.tag == TAG_INT) return ORDER(left.integer, right.integer);
    int order = values_compare(left, right);
    if (order != UNCOMPARABLE || !is_enum_case(value_deref(right))) return order;
    left = value_deref(left);
    return left.tag == TAG_OBJECT ? ORDER(left.object->id, value_deref(right).object->id) : -1;
}

static int compare_as_floats(Value left, Value right) {
    double first = value_to_float(left), second = value_to_float(right);
    return ORDER(first, second);
}

INLINE int compare_spellings(Value left, Value right, int64_t flags) {
    String *first = value_to_string(left), *second = has_thrown() ? string_empty() : value_to_string(right);
    bool ignores_case = flags & CONSTANT_SORT_FLAG_CASE;
    int order;
    if (flags == CONSTANT_SORT_LOCALE_STRING)
        order = locale_compare(first, second);
    else if ((flags & ~CONSTANT_SORT_FLAG_CASE) == CONSTANT_SORT_NATURAL)
        order = natural_compare(first->bytes, first->length, second->bytes, second->length, ignores_case);
    else if (ignores_case)
        order = bytes_compare_caseless(first->bytes, first->length, second->bytes, second->length);
    else
        order = bytes_compare(first->bytes, first->length, second->bytes, second->length);
    string_release(first);
    string_release(second);
    return order;
}

int compare_as_strings(Value left, Value right) { return compare_spellings(left, right, CONSTANT_SORT_STRING); }
static int compare_caseless(Value left, Value right) {
    return compare_spellings(left, right, CONSTANT_SORT_STRING | CONSTANT_SORT_FLAG_CASE);
}
static int compare_naturally(Value left, Value right) { return compare_spellings(left, right, CONSTANT_SORT_NATURAL); }
static int compare_naturally_caseless(Value left, Value right) {
    return compare_spellings(left, right, CONSTANT_SORT_NATURAL | CONSTANT_SORT_FLAG_CASE);
}
static int compare_in_locale(Value left, Value right) {
    return compare_spellings(left, right, CONSTANT_SORT_LOCALE_STRING);
}

Comparison sort_comparison_for(int64_t flags) {
    bool ignores_case = flags & CONSTANT_SORT_FLAG_CASE;
    switch (flags & ~CONSTANT_SORT_FLAG_CASE) {
    case CONSTANT_SORT_NUMERIC: return compare_as_floats;
    case CONSTANT_SORT_STRING: return ignores_case ? compare_caseless : compare_as_strings;
    case CONSTANT_SORT_NATURAL: return ignores_case ? compare_naturally_caseless : compare_naturally;
    case CONSTANT_SORT_LOCALE_STRING: return compare_in_locale;
    default: return compare_regularly;
    }
}

SortItem *sort_items_of(const Array *array, bool takes_keys) {
    SortItem *items = heap_allocate(((size_t)array_count(array) + 1) * sizeof(SortItem)), *next = items;
    ARRAY_FOR_EACH(entry, array) {
        Value value = takes_keys ? key_as_value(entry.key) : *entry.slot;
        *next++ = (SortItem){value.bits, value.tag, entry.next_position - 1};
    }
    return items;
}

static Array *arranged(const Array *array, OWNED SortItem *items, SortTarget target) {
    uint32_t count = array_count(array);
    Array *result = target == SORT_LIST ? array_new(count) : array_new_hashed(count);
    for (uint32_t i = 0; i < count; i++) {
        Value value = value_retain(*array_slot_at(array, items[i].position));
        if (target == SORT_LIST)
            array_append(result, value);
        else
            *array_place(result, array_key_at(array, items[i].position)) = value;
    }
    heap_free(items);
    return result;
}

typedef struct FlagOrdering {
    Ordering ordering;
    Comparison comparison;
    int direction;
} FlagOrdering;

static int compare_by_flags(Ordering *ordering, const SortItem *left, const SortItem *right) {
    const FlagOrdering *by = (FlagOrdering *)ordering;
    return by->direction * by->comparison(item_value(left), item_value(right));
}

Array *array_sorted(Array *array, SortTarget target, int64_t flags, bool is_descending) {
    SortItem *items = sort_items_of(array, target == SORT_KEYS);
    if (!sort_by_rank(items, array_count(array), flags, is_descending)) {
        FlagOrdering by = {{compare_by_flags, true}, sort_comparison_for(flags), is_descending ? -1 : 1};
        sort_items(items, array_count(array), &by.ordering);
    }
    return arranged(array, items, target);
}

typedef struct CallbackOrdering {
    Ordering ordering;
    const Callable *callback;
    bool has_deprecated_bool;
} CallbackOrdering;

COLD static int interpret_answer(CallbackOrdering *by, OWNED Value answer, const SortItem *left,
                                 const SortItem *right) {
    if (value_is_bool(answer) && !by->has_deprecated_bool) {
        by->has_deprecated_bool = true;
        builtin_deprecated("Returning bool from comparison function is deprecated, return an integer less than, equal "
                           "to, or greater than zero");
    }
    // False is both "less" and "equal", which asking the other way round tells apart.
    bool is_reversed = answer.tag == TAG_FALSE;
    if (is_reversed) answer = callable_call_inline(by->callback, ARGUMENTS(item_value(right), item_value(left)));
    int64_t order = value_to_int(answer);
    value_release(answer);
    return is_reversed ? ORDER(0, order) : ORDER(order, 0);
}

static int compare_by_callback(Ordering *ordering, const SortItem *left, const SortItem *right) {
    CallbackOrdering *by = (CallbackOrdering *)ordering;
    Value answer = callable_call_inline(by->callback, ARGUMENTS(item_value(left), item_value(right)));
    if (UNLIKELY(answer.tag != TAG_INT)) return interpret_answer(by, answer, left, right);
    return (answer.integer > 0) - (answer.integer < 0);
}

Array *array_sorted_by(Array *array, SortTarget target, const Callable *callback) {
    SortItem *items = sort_items_of(array, target == SORT_KEYS);
    CallbackOrdering by = {{compare_by_callback, true}, callback, false};
    sort_items(items, array_count(array), &by.ordering);
    return arranged(array, items, target);
}

// A comparison can run PHP code, so the array is held, and so kept as it is, until its sorted copy is ready.
static void store_sorted(Reference *holder, OWNED Array *original, OWNED Array *sorted) {
    if (holder->value.tag == TAG_ARRAY && holder->value.array == original && counted_holders(&original->header) == 2) {
        if (!array_is_hashed(original)) array_move_watchers(original, position_without_holes, original);
        array_swap_contents(original, sorted);  // a `foreach` by reference keeps its position
        array_release(sorted);
    } else {
        value_replace(&holder->value, value_array(sorted));
    }
    array_release(original);
}

static void sort_by_flags(Reference *holder, SortTarget target, int64_t flags, bool is_descending) {
    Array *array = holder->value.array;
    if (array_count(array) == 0) return;
    bool is_in_order = target == SORT_KEYS && !is_descending && !array_is_hashed(array) &&
                       flags == CONSTANT_SORT_REGULAR && array_cursor(array) == array_seek(array, 0) &&
                       !array_is_watched(array);
    if (!is_in_order) store_sorted(holder, array, array_sorted(array_retain(array), target, flags, is_descending));
}

static void sort_by_callback(Reference *holder, SortTarget target, const Callable *callback) {
    Array *array = holder->value.array;
    if (array_count(array)) store_sorted(holder, array, array_sorted_by(array_retain(array), target, callback));
}

void php_sort(Reference *array, int64_t flags) { sort_by_flags(array, SORT_LIST, flags, false); }
void php_rsort(Reference *array, int64_t flags) { sort_by_flags(array, SORT_LIST, flags, true); }
void php_asort(Reference *array, int64_t flags) { sort_by_flags(array, SORT_ELEMENTS, flags, false); }
void php_arsort(Reference *array, int64_t flags) { sort_by_flags(array, SORT_ELEMENTS, flags, true); }
void php_ksort(Reference *array, int64_t flags) { sort_by_flags(array, SORT_KEYS, flags, false); }
void php_krsort(Reference *array, int64_t flags) { sort_by_flags(array, SORT_KEYS, flags, true); }
void php_natsort(Reference *array) { php_asort(array, CONSTANT_SORT_NATURAL); }
void php_natcasesort(Reference *array) { php_asort(array, CONSTANT_SORT_NATURAL | CONSTANT_SORT_FLAG_CASE); }
void php_usort(Reference *array, const Callable *callback) { sort_by_callback(array, SORT_LIST, callback); }
void php_uasort(Reference *array, const Callable *callback) { sort_by_callback(array, SORT_ELEMENTS, callback); }
void php_uksort(Reference *array, const Callable *callback) { sort_by_callback(array, SORT_KEYS, callback); }
