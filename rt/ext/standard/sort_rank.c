// rt/ext/standard/sort_rank.c: a radix sort for integers, floats and strings.
//
// Each item gets a rank: an unsigned integer that orders as the item does. A string's rank holds seven of its bytes,
// and strings of equal rank are ranked again by the next seven.
#include <endian.h>
#include <math.h>

#include "rt/ext/standard/sort.h"
#include "standard_stubs.h"

enum { LONGEST_INSERTION = 48, DEEPEST_RANKING = 256 };

#define SIGN_BIT ((uint64_t)1 << 63)

typedef struct Ranked {
    uint64_t rank;
    uint32_t item;  // an index into the unsorted items
} Ranked;

static void insertion_sort(Ranked *ranked, size_t count) {
    for (size_t next = 1; next < count; next++) {
        Ranked held = ranked[next];
        size_t place = next;
        for (; place > 0 && ranked[place - 1].rank > held.rank; place--) ranked[place] = ranked[place - 1];
        ranked[place] = held;
    }
}

// Deals by the highest eight bits in which ranks differ, then sorts each pile. `spare` has room for `count`.
static void sort_ranks(Ranked *ranked, Ranked *spare, size_t count) {
    if (count <= LONGEST_INSERTION) {
        insertion_sort(ranked, count);
        return;
    }
    uint64_t lowest = UINT64_MAX, highest = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t rank = ranked[i].rank;
        is_sorted &= rank >= highest;
        if (rank < lowest) lowest = rank;
        if (rank > highest) highest = rank;
    }
    if (is_sorted) return;
    int width = 64 - __builtin_clzll(highest - lowest), shift = width > 8 ? width - 8 : 0;
    uint32_t ends[257] = {0};
    for (size_t i = 0; i < count; i++) ends[((ranked[i].rank - lowest) >> shift) + 1]++;
    for (size_t pile = 1; pile < 256; pile++) ends[pile] += ends[pile - 1];
    for (size_t i = 0; i < count; i++) spare[ends[(ranked[i].rank - lowest) >> shift]++] = ranked[i];
    memcpy(ranked, spare, count * sizeof(Ranked));
    for (size_t pile = 0, start = 0; shift && start < count; start = ends[pile++])
        if (ends[pile] - start > 1) sort_ranks(ranked + start, spare, ends[pile] - start);
}

static uint64_t rank_of_number(Value number) {
    if (number.tag == TAG_INT) return number.bits ^ SIGN_BIT;
    if (number.real == 0) return SIGN_BIT;
    return number.bits & SIGN_BIT ? ~number.bits : number.bits | SIGN_BIT;
}

// Seven bytes from `depth` on, then how many of them the string has, or 8 if it goes on.
static uint64_t rank_of_string(const String *string, size_t depth) {
    size_t rest = string->length - depth;
    uint64_t bytes = 0;
    bytes_copy((char *)&bytes, string->bytes + depth, rest < 7 ? rest : 7);
    return be64toh(bytes) | (rest < 8 ? rest : 8);
}

typedef struct StringSort {
    const SortItem *items;
    Ranked *spare;
    uint64_t flip;  // all ones to descend
} StringSort;

static void sort_strings(const StringSort *sort, Ranked *ranked, size_t count, size_t depth) {
    for (size_t i = 0; i < count; i++)
        ranked[i].rank = rank_of_string(item_value(&sort->items[ranked[i].item]).string, depth) ^ sort->flip;
    sort_ranks(ranked, sort->spare, count);
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && ranked[end].rank == ranked[start].rank;) end++;
        bool goes_on = ((ranked[start].rank ^ sort->flip) & 0xFF) == 8;
        if (end - start > 1 && goes_on) sort_strings(sort, ranked + start, end - start, depth + 7);
    }
}

static bool is_numeric(const String *string) {
    if ((unsigned char)string->bytes[0] > '9') return false;
    NumericPrefix parsed = parse_numeric_prefix(string->bytes, string->length);
    return parsed.number.tag && parsed.is_whole;
}

static bool can_rank(Value value, int64_t flags) {
    if (value.tag == TAG_STRING)
        return value.string->length <= DEEPEST_RANKING &&
               (flags == CONSTANT_SORT_STRING || (flags == CONSTANT_SORT_REGULAR && !is_numeric(value.string)));
    if (flags != CONSTANT_SORT_REGULAR && flags != CONSTANT_SORT_NUMERIC) return false;
    if (value.tag == TAG_FLOAT) return !isnan(value.real);
    // SORT_NUMERIC compares integers as floats.
    return value.tag == TAG_INT && (flags == CONSTANT_SORT_REGULAR || fabs((double)value.integer) < 0x1p53);
}

bool sort_by_rank(SortItem *items, size_t count, int64_t flags, bool is_descending) {
    if (count < 2) return true;
    for (size_t i = 0; i < count; i++)
        if (items[i].tag != items[0].tag || !can_rank(item_value(&items[i]), flags)) return false;
    Ranked *ranked = heap_allocate(count * sizeof(Ranked));
    uint64_t flip = is_descending ? UINT64_MAX : 0;
    if (items[0].tag == TAG_STRING) {
        Ranked *spare = heap_allocate(count * sizeof(Ranked));
        for (size_t i = 0; i < count; i++) ranked[i].item = (uint32_t)i;
        sort_strings(&(StringSort){items, spare, flip}, ranked, count, 0);
        for (size_t i = 0; i < count; i++) ranked[i].item = items[ranked[i].item].position;
        heap_free(spare);
    } else {
        // Numbers need nothing more from their items, whose room can serve as the spare.
        _Static_assert(sizeof(Ranked) <= sizeof(SortItem), "the items have room for the ranks");
        for (size_t i = 0; i < count; i++)
            ranked[i] = (Ranked){rank_of_number(item_value(&items[i])) ^ flip, items[i].position};
        sort_ranks(ranked, (Ranked *)items, count);
    }
    for (size_t i = 0; i < count; i++) items[i].position = ranked[i].item;
    heap_free(ranked);
    return true;
}
