// rt/core/calls/generator.h: Generator objects. A generator owns its frame until it finishes.
#pragma once

#include "rt/core/calls/frame.h"
#include "rt/core/classes/iterator.h"

typedef struct Generator {
    Frame *frame;      // NULL once finished
    Value value, key;  // see generator_step()
    Value returned;
    Value *sent;  // the result slot of the yield at which it waits, or NULL
    int64_t next_key;
    // What `yield from` is draining: an array with its position, a boxed Iterator or another generator.
    Value delegate;
    uint32_t delegate_position;
    bool has_started, is_running, is_at_first_yield, is_closing;
    Function *function;  // outlives the frame, for Reflection; if it is a closure, the generator holds that
    // Generators that delegate form paths, which may merge. Resuming one runs only the innermost of its path.
    Object *innermost;      // borrowed; right only while `path_version` is the request's
    Object *outer;          // borrowed; the one before it on the path that was resumed last
    uint64_t path_version;  // zero if its path is not linked
    bool drives_path;       // it is the one being resumed, while another on its path runs
    bool has_run_finally;   // while closing
    bool repeats_value;     // it began to delegate on another's behalf, so its own first step stays put, as in PHP
} Generator;

// What lies just before a generator's frame.
typedef struct HeapFrame {
    Object *generator;
    size_t size;
} HeapFrame;

// If so, its frame is reported to the cycle collector by the fiber that it is in, if at all.
INLINE bool generator_is_under_way(const Generator *generator) {
    return generator->is_running || generator->drives_path;
}
// Takes over a frame whose arguments are bound, and moves it to the heap.
Object *generator_new(Frame *frame);
// The generator whose frame this is.
Object *generator_of_frame(Frame *frame);
// The innermost generator that this one delegates to, or itself. Borrowed.
Object *generator_innermost(Object *generator);

// Those of an Iterator over a generator by value. Once it is rewound, `foreach` calls generator_step() in their place.
extern const IteratorMethods generator_iterator_methods;
// Moves on, unless this is the first step. Gives the current value, which the key follows, or NULL at the end.
const Value *generator_step(Object *generator, bool is_first);
