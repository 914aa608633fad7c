// rt/ext/standard/sort_hybrid.c: insertion sort for short runs, under a quicksort with a median for its pivot.
#include "rt/ext/standard/sort.h"

enum { LONGEST_INSERTION = 16, SINGLE_STEPS = 6, SHORTEST_FOR_MEDIAN_OF_FIVE = 1024 };

INLINE bool is_after(Ordering *ordering, const SortItem *left, const SortItem *right) {
    int order = ordering->compare(ordering, left, right);
    return order ? order > 0 : ordering->is_stable && left->position > right->position;
}

INLINE void swap(SortItem *left, SortItem *right) {
    SortItem held = *left;
    *left = *right;
    *right = held;
}

INLINE bool order_pair(Ordering *ordering, SortItem *first, SortItem *second) {
    if (!is_after(ordering, first, second)) return false;
    swap(first, second);
    return true;
}

static void order_three(Ordering *ordering, SortItem *first, SortItem *second, SortItem *third) {
    if (!is_after(ordering, first, second)) {
        if (order_pair(ordering, second, third)) order_pair(ordering, first, second);
    } else if (is_after(ordering, third, second)) {
        swap(first, second);
        order_pair(ordering, second, third);
    } else {
        swap(first, third);
    }
}

// Orders three to five items, which need not be adjacent.
static void order_few(Ordering *ordering, SortItem *const *items, size_t count) {
    order_three(ordering, items[0], items[1], items[2]);
    for (size_t next = 3; next < count; next++)
        for (size_t i = next; i > 0 && order_pair(ordering, items[i - 1], items[i]);) i--;
}

// These two find where the item at `next` belongs, given that it goes before its neighbour.
static size_t place_by_single_steps(Ordering *ordering, const SortItem *items, size_t next) {
    size_t place = next - 1;
    while (place > 0 && is_after(ordering, &items[place - 1], &items[next])) place--;
    return place;
}

static size_t place_by_double_steps(Ordering *ordering, const SortItem *items, size_t next) {
    size_t place = next - 1;
    for (; place >= 2; place -= 2)
        if (!is_after(ordering, &items[place - 2], &items[next]))
            return is_after(ordering, &items[place - 1], &items[next]) ? place - 1 : place;
    return place == 1 && is_after(ordering, &items[next], &items[0]);
}

static void insertion_sort(Ordering *ordering, SortItem *items, size_t count) {
    if (count >= 3 && count <= 5) {
        order_few(ordering, (SortItem *[]){items, items + 1, items + 2, items + 3, items + count - 1}, count);
        return;
    }
    for (size_t next = 1; next < count; next++) {
        if (!is_after(ordering, &items[next - 1], &items[next])) continue;
        size_t place = next < SINGLE_STEPS ? place_by_single_steps(ordering, items, next)
                                           : place_by_double_steps(ordering, items, next);
        SortItem held = items[next];
        for (size_t i = next; i > place; i--) items[i] = items[i - 1];
        items[place] = held;
    }
}

// Returns the first item between `low` and `high` that does not go before the pivot.
static SortItem *split_around(Ordering *ordering, const SortItem *pivot, SortItem *low, SortItem *high) {
    while (low != high) {
        if (is_after(ordering, pivot, low)) {
            low++;
            continue;
        }
        do {
            if (--high == low) return low;
        } while (is_after(ordering, high, pivot));
        swap(low++, high);
    }
    return low;
}

// Returns how many items lie before the pivot.
static size_t partition(Ordering *ordering, SortItem *items, size_t count) {
    SortItem *middle = items + count / 2, *last = items + count - 1;
    if (count >= SHORTEST_FOR_MEDIAN_OF_FIVE)
        order_few(ordering, (SortItem *[]){items, items + count / 4, middle, middle + count / 4, last}, 5);
    else
        order_three(ordering, items, middle, last);
    swap(items + 1, middle);
    SortItem *place = split_around(ordering, items + 1, items + 2, last) - 1;
    swap(items + 1, place);
    return (size_t)(place - items);
}

void sort_items(SortItem *items, size_t count, Ordering *ordering) {
    while (count > LONGEST_INSERTION) {
        size_t before = partition(ordering, items, count), after = count - before - 1;
        if (before < after) {
            sort_items(items, before, ordering);
            items += before + 1;
            count = after;
        } else {
            sort_items(items + before + 1, after, ordering);
            count = before;
        }
    }
    insertion_sort(ordering, items, count);
}
