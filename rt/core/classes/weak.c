#include "rt/core/classes/weak.h"

#include "rt/core/memory/heap.h"
#include "rt/core/request/output.h"

// From an object's id to its holders, which are keyed by address.
static StateKey holders_key = {.size = sizeof(Array *)};

static Array *all_holders(void) {
    Array **all = request_state(&holders_key);
    return *all ? *all : (*all = array_new_hashed(0));
}

static Key key_of(const WeakHolder *holder) { return key_int((int64_t)((uintptr_t)holder / HEAP_GRAIN)); }

Array *weak_holders_of(const Object *target) {
    return target->header.flags & OBJECT_WEAKLY_HELD ? array_find_int(all_holders(), target->id)->array : NULL;
}

void weak_hold(Object *target, WeakHolder *holder) {
    if (!weak_holders_of(target)) array_set(all_holders(), key_int(target->id), value_array(array_new_hashed(0)));
    target->header.flags |= OBJECT_WEAKLY_HELD;
    array_set(weak_holders_of(target), key_of(holder), value_pointer(holder));
}

static void remove_target(Object *target) {
    target->header.flags &= ~OBJECT_WEAKLY_HELD;
    array_remove(all_holders(), key_int(target->id));
}

void weak_let_go(Object *target, WeakHolder *holder) {
    Array *holders = weak_holders_of(target);
    array_remove(holders, key_of(holder));
    if (!array_count(holders)) remove_target(target);
}

void weak_holders_forget(Object *object) {
    Array *holders = array_retain(weak_holders_of(object));
    remove_target(object);
    // Each holder is replaced by what it gives up, which is released only when none of them can be seen half done.
    ARRAY_FOR_EACH(entry, holders) {
        WeakHolder *holder = entry.value.pointer;
        *entry.slot = holder->forget(holder, object);
    }
    array_release(holders);
}
