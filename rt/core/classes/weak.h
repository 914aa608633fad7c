// rt/core/classes/weak.h: who holds each object weakly. Holders are WeakReference and WeakMap objects.
#pragma once

#include "rt/core/classes/object.h"

// The start of a holder's native data.
typedef struct WeakHolder {
    // Drops the target without running any code, and returns a value that the caller is to release.
    Value (*forget)(struct WeakHolder *holder, Object *target);
} WeakHolder;

void weak_hold(Object *target, WeakHolder *holder);
void weak_let_go(Object *target, WeakHolder *holder);
// The target's holders, as pointers, or NULL. Borrowed.
Array *weak_holders_of(const Object *target);
