// rt/core/array_watcher.c: all watchers are in one list, which is as long as such loops are nested.
#include "rt/core/array_watcher.h"

#include "rt/core/request.h"

static StateKey list_key = {.size = sizeof(ArrayWatcher *)};

static ArrayWatcher **first_watcher(void) { return request_state(&list_key); }

void watcher_start(ArrayWatcher *watcher, Array *array, uint32_t position) {
    ArrayWatcher **first = first_watcher();
    *watcher = (ArrayWatcher){.array = array, .position = position, .next = *first, .previous = first};
    if (*first) (*first)->previous = &watcher->next;
    *first = watcher;
    array->header.flags |= ARRAY_WATCHED;
}

void watcher_stop(ArrayWatcher *watcher) {
    if (!watcher->previous) return;
    *watcher->previous = watcher->next;
    if (watcher->next) watcher->next->previous = watcher->previous;
    *watcher = (ArrayWatcher){0};
}

uint32_t watcher_position(ArrayWatcher *watcher, Array *array, const Value *subject) {
    if (watcher->array != array) {
        uint32_t position = watcher->heir == array ? watcher->position : array->cursor;
        watcher_stop(watcher);
        watcher_start(watcher, array, position);
    }
    watcher->subject = subject;
    return watcher->position;
}

// Moves on to the copy if the subject has. Without a subject to ask, a copy that is being changed is taken to be its.
static void follow_subject(ArrayWatcher *watcher, const Array *changed) {
    const Value *subject = watcher->subject;
    const Array *walked = subject && subject->tag == TAG_ARRAY ? subject->array : changed;
    if (!walked || walked != watcher->heir) return;
    watcher->array = walked;
    watcher->heir = NULL;
}

void array_move_watchers(const Array *array, uint32_t (*move)(uint32_t position, void *context), void *context) {
    if (!array_is_watched(array)) return;
    for (ArrayWatcher *watcher = *first_watcher(); watcher; watcher = watcher->next) {
        follow_subject(watcher, array);
        if (watcher->array == array) watcher->position = move(watcher->position, context);
    }
}

void watchers_forget(const Array *array) {
    for (ArrayWatcher *watcher = *first_watcher(); watcher; watcher = watcher->next) {
        if (watcher->array == array) watcher->array = NULL;
        if (watcher->heir == array) watcher->heir = NULL;
    }
}

void watchers_note_copy(const Array *array, Array *copy) {
    for (ArrayWatcher *watcher = *first_watcher(); watcher; watcher = watcher->next) {
        follow_subject(watcher, NULL);
        if (watcher->array != array && watcher->heir != array) continue;
        watcher->heir = copy;
        copy->header.flags |= ARRAY_WATCHED;
    }
}
