// rt/core/values/array_watcher.c: each watched array has a list, with an entry for each walk of it or of its original.
//
// When a watched array is copied, nobody knows yet whether the walker or someone else will hold the copy. So the copy
// gets a watcher of its own, a deputy, which lasts until the copy is freed or the walker meets another array.
#include "rt/core/values/array_watcher.h"

#include "rt/core/memory/heap.h"

static PER_REQUEST Array *lists;  // from an array's address to its first watcher

static Key key_for(const Array *array) { return key_int((int64_t)((uintptr_t)array / HEAP_GRAIN)); }

static ArrayWatcher *first_watcher(const Array *array) {
    const Value *first = lists ? array_find(lists, key_for(array)) : NULL;
    return first ? first->pointer : NULL;
}

static void set_first_watcher(const Array *array, const ArrayWatcher *watcher) {
    if (!lists) lists = array_new_hashed(0);
    if (watcher)
        array_set(lists, key_for(array), value_pointer(watcher));
    else
        array_remove(lists, key_for(array));
}

void watcher_start(ArrayWatcher *watcher, Array *array, uint32_t position) {
    *watcher = (ArrayWatcher){array,
                              position,
                              .is_started = true,
                              .next = first_watcher(array),
                              .next_kin = watcher,
                              .previous_kin = watcher};
    if (watcher->next) watcher->next->previous = watcher;
    set_first_watcher(array, watcher);
    array->header.flags |= ARRAY_WATCHED;
}

static void leave_array(ArrayWatcher *watcher) {
    if (!watcher->array) return;
    if (watcher->next) watcher->next->previous = watcher->previous;
    if (watcher->previous)
        watcher->previous->next = watcher->next;
    else
        set_first_watcher(watcher->array, watcher->next);
    watcher->array = NULL;
}

static void dismiss(ArrayWatcher *deputy) {
    leave_array(deputy);
    deputy->next_kin->previous_kin = deputy->previous_kin;
    deputy->previous_kin->next_kin = deputy->next_kin;
    heap_give(deputy, sizeof *deputy);
}

void watcher_stop(ArrayWatcher *watcher) {
    if (!watcher->is_started) return;
    while (watcher->next_kin != watcher) dismiss(watcher->next_kin);
    leave_array(watcher);
    *watcher = (ArrayWatcher){0};
}

static const ArrayWatcher *deputy_in(const ArrayWatcher *watcher, const Array *array) {
    for (const ArrayWatcher *deputy = watcher->next_kin; deputy && deputy != watcher; deputy = deputy->next_kin)
        if (deputy->array == array) return deputy;
    return NULL;
}

bool watcher_has_place_in(const ArrayWatcher *watcher, const Array *array) {
    return watcher->array == array || deputy_in(watcher, array);
}

void watcher_switch(ArrayWatcher *watcher, Array *array, uint32_t position) {
    const ArrayWatcher *deputy = deputy_in(watcher, array);
    if (deputy) position = deputy->position;
    watcher_stop(watcher);
    watcher_start(watcher, array, position);
}

uint32_t watcher_position(ArrayWatcher *watcher, Array *array) {
    if (watcher->array != array) watcher_switch(watcher, array, array->cursor);
    return watcher->position;
}

bool watchers_remain(const Array *array) { return first_watcher(array); }

static void move_watchers_before(const Array *array, uint32_t limit, WatcherMove *move, void *context) {
    for (ArrayWatcher *watcher = first_watcher(array); watcher; watcher = watcher->next)
        if (watcher->position < limit) watcher->position = move(watcher->position, context);
}

void array_move_watchers(const Array *array, WatcherMove *move, void *context) {
    if (array_is_watched(array)) move_watchers_before(array, NO_POSITION, move, context);
}

void array_move_watchers_on_elements(const Array *array, WatcherMove *move, void *context) {
    if (!array_is_watched(array)) return;
    uint32_t limit = array_end(array);
    for (const ArrayWatcher *watcher = first_watcher(array); watcher; watcher = watcher->next)
        if (watcher->position < limit && !array_slot_at(array, watcher->position)->tag) limit = watcher->position;
    move_watchers_before(array, limit, move, context);
}

uint32_t position_without_holes(uint32_t position, void *context) {
    const Array *array = context;
    uint32_t count = 0;
    for (uint32_t i = 0; i < position && i < array->used; i++) count += array_slot_at(array, i)->tag != TAG_UNDEFINED;
    return count;
}

void watchers_forget(const Array *array) {
    for (ArrayWatcher *watcher; (watcher = first_watcher(array));)
        (watcher->is_deputy ? dismiss : leave_array)(watcher);
}

void watchers_note_copy(const Array *array, Array *copy) {
    for (ArrayWatcher *watcher = first_watcher(array); watcher; watcher = watcher->next) {
        ArrayWatcher *deputy = heap_take(sizeof *deputy);
        watcher_start(deputy, copy, watcher->position);
        deputy->is_deputy = true;
        deputy->previous_kin = watcher;
        deputy->next_kin = watcher->next_kin;
        deputy->next_kin->previous_kin = deputy;
        watcher->next_kin = deputy;
    }
}
