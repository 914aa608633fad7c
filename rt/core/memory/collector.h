// rt/core/memory/collector.h: frees cycles, by trial deletion over the live objects and references.
//
// Whatever is counted but not reported by a holder is taken to be held from outside, so frames are never scanned, and a
// `visit` handler that reports too little only leaks. One that reports a count it does not own frees live data.
#pragma once

#include "rt/core/values/value.h"

// Reports one owned count. Any value may be passed.
void visit_value(Visitor *visitor, Value value);
// The same for a count that matters only while `key` is alive, as in a WeakMap.
void visit_value_under_key(Visitor *visitor, Object *key, Value value);
// For gc_collect_cycles(). Returns how many blocks it freed. Runs destructors.
size_t collect_cycles(void);
// For INTERRUPT_COLLECT: mostly it looks only at what is new.
void collect_as_planned(void);
void collect_everything(void);
// A quiet block has been released. Returns whether that was its last count.
bool collector_wake(Counted *block);
// Descriptors run out long before memory does, so open resources bring a collection too.
void collector_note_opened(void);
void collector_note_closed(void);

typedef struct CollectorStatus {
    bool is_running;
    size_t runs, collected;
    double collector_time, destructor_time, free_time;  // in seconds
    // Set once there are fibers. Returns false if it leaves the destructors to the caller.
    bool (*run_destructors_apart)(Object *const *objects, size_t count);
} CollectorStatus;

CollectorStatus *collector_status(void);

// Tells WeakReference and WeakMap that an object with OBJECT_WEAKLY_HELD is going.
void weak_holders_forget(Object *object);
