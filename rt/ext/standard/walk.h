// rt/ext/standard/walk.h: noticing cycles while walking nested arrays and objects.
//
// Between walk_enter and walk_leave the container is marked and kept alive. Each kind of walk has its own mark on
// objects, since one may start inside another: var_dump($this) in jsonSerialize() is no cycle.
#pragma once

#include "rt/core/request/request.h"

typedef enum Walk {
    WALK_ARRAY = COUNTED_VISITING,
    WALK_DUMP = OBJECT_FIRST_WALK_FLAG,
    WALK_EXPORT = OBJECT_FIRST_WALK_FLAG << 1,
    WALK_JSON = OBJECT_FIRST_WALK_FLAG << 2,
} Walk;

// False if the walk is inside this container already.
INLINE bool walk_enter(Counted *container, Walk walk) {
    stack_check();
    if (container->flags & COUNTED_STATIC) return true;
    if (container->flags & walk) return false;
    container->flags |= walk;
    container->refs++;
    return true;
}

INLINE void walk_leave(Counted *container, Walk walk) {
    if (container->flags & COUNTED_STATIC) return;
    container->flags &= ~walk;
    counted_release(container);
}
