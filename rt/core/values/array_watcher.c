// rt/core/values/array_watcher.c: all watchers are in one list, with an entry for each walk and each live copy of its
// array.
//
// When a watched array is copied, nobody knows yet whether the walker or someone else will hold the copy. So the copy
// gets a watcher of its own, a deputy, which lasts until the copy is freed or the walker meets another array.
#include "rt/core/values/array_watcher.h"

#include "rt/core/memory/heap.h"
#include "rt/core/request/request.h"

static StateKey list_key = {.size = sizeof(ArrayWatcher *)};

static ArrayWatcher **first_watcher(void) { return request_state(&list_key); }

void watcher_start(ArrayWatcher *watcher, Array *array, uint32_t position) {
    ArrayWatcher **first = first_watcher();
    *watcher = (ArrayWatcher){.array = array, .position = position, .next = *first, .previous = first};
    if (*first) (*first)->previous = &watcher->next;
    *first = watcher;
    array->header.flags |= ARRAY_WATCHED;
}

static void unlink_watcher(const ArrayWatcher *watcher) {
    *watcher->previous = watcher->next;
    if (watcher->next) watcher->next->previous = watcher->previous;
}

static void dismiss(ArrayWatcher *deputy) {
    deputy->principal->deputy_count--;
    unlink_watcher(deputy);
    heap_give(deputy, sizeof *deputy);
}

void watcher_stop(ArrayWatcher *watcher) {
    if (!watcher->previous) return;
    for (ArrayWatcher *other = *first_watcher(), *next; watcher->deputy_count; other = next) {
        next = other->next;
        if (other->principal == watcher) dismiss(other);
    }
    unlink_watcher(watcher);
    *watcher = (ArrayWatcher){0};
}

void watcher_switch(ArrayWatcher *watcher, Array *array, uint32_t position) {
    for (const ArrayWatcher *other = watcher->deputy_count ? *first_watcher() : NULL; other; other = other->next)
        if (other->principal == watcher && other->array == array) position = other->position;
    watcher_stop(watcher);
    watcher_start(watcher, array, position);
}

uint32_t watcher_position(ArrayWatcher *watcher, Array *array) {
    if (watcher->array != array) watcher_switch(watcher, array, array->cursor);
    return watcher->position;
}

void array_move_watchers(const Array *array, uint32_t (*move)(uint32_t position, void *context), void *context) {
    if (!array_is_watched(array)) return;
    for (ArrayWatcher *watcher = *first_watcher(); watcher; watcher = watcher->next)
        if (watcher->array == array) watcher->position = move(watcher->position, context);
}

void watchers_forget(const Array *array) {
    for (ArrayWatcher *watcher = *first_watcher(), *next; watcher; watcher = next) {
        next = watcher->next;
        if (watcher->array != array) continue;
        watcher->array = NULL;
        if (watcher->principal) dismiss(watcher);
    }
}

void watchers_note_copy(const Array *array, Array *copy) {
    for (ArrayWatcher *watcher = *first_watcher(); watcher; watcher = watcher->next) {
        if (watcher->array != array) continue;
        ArrayWatcher *deputy = heap_take(sizeof *deputy);
        watcher_start(deputy, copy, watcher->position);
        deputy->principal = watcher->principal ? watcher->principal : watcher;
        deputy->principal->deputy_count++;
    }
}
