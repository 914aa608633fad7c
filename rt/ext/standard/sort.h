// rt/ext/standard/sort.h: sorting the elements of arrays.
//
// Programs can see the order in which elements are compared, through callbacks and through comparisons that are not
// transitive, so sort_items makes the same comparisons as PHP. sort_by_rank is a faster way for when they cannot.
#pragma once

#include "rt/ext/api.h"

// A key or an element, borrowed from an array, with its position there. An element may be a reference.
typedef struct SortItem {
    uint64_t bits;
    Tag tag;
    uint32_t position;
} SortItem;

INLINE Value item_value(const SortItem *item) { return (Value){.bits = item->bits, .tag = item->tag}; }

typedef int (*Comparison)(Value left, Value right);

// Embed it at the start of a struct that holds whatever `compare` needs.
typedef struct Ordering {
    int (*compare)(struct Ordering *ordering, const SortItem *left, const SortItem *right);
    bool is_stable;  // ties go by position
} Ordering;

// The keys or elements of an array, in a block for heap_free.
SortItem *sort_items_of(const Array *array, bool takes_keys);
void sort_items(SortItem *items, size_t count, Ordering *ordering);

// Sorts stably as `flags` ask and returns true, if the items are all integers, all floats or all strings that compare
// by their bytes. Only the positions in the sorted items are then of use.
bool sort_by_rank(SortItem *items, size_t count, int64_t flags, bool is_descending);

// The comparison that SORT_ flags stand for.
Comparison sort_comparison_for(int64_t flags);
int compare_as_strings(Value left, Value right);

typedef enum SortTarget { SORT_LIST, SORT_ELEMENTS, SORT_KEYS } SortTarget;

// Each gives a sorted copy. A SORT_LIST has new keys.
Array *array_sorted(Array *array, SortTarget target, int64_t flags, bool is_descending);
Array *array_sorted_by(Array *array, SortTarget target, const Callable *callback);
