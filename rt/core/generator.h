// rt/core/generator.h: Generator objects. A generator owns its frame until it finishes.
#pragma once

#include "rt/core/frame.h"

typedef struct Generator {
    Frame *frame;  // NULL once finished
    Value value, key, returned;
    Value *sent;  // the result slot of the yield at which it waits, or NULL
    int64_t next_key;
    // What `yield from` is draining: an array with its position, a boxed Iterator or another generator.
    Value delegate;
    uint32_t delegate_position;
    bool has_started, is_running, is_at_first_yield, is_closing;
    Function *function;  // outlives the frame, for Reflection; if it is a closure, the generator holds that
} Generator;

// Takes over a frame whose arguments are bound, and moves it to the heap.
Object *generator_new(Frame *frame);
// The generator whose frame this is.
Object *generator_of_frame(Frame *frame);
// The innermost generator that this one delegates to, or itself. Borrowed.
Object *generator_innermost(Object *generator);

// What `foreach` needs, without an Iterator between. Rewinding throws if the generator is past its first yield.
bool generator_allows_foreach(Object *generator, bool by_reference);
void generator_rewind(Object *generator);
void generator_advance(Object *generator);
// The generator whose value and key are the current ones.
INLINE const Generator *generator_current(Object *generator) {
    const Generator *native = NATIVE(Generator, generator);
    return LIKELY(native->delegate.tag != TAG_OBJECT) ? native : NATIVE(Generator, generator_innermost(generator));
}
