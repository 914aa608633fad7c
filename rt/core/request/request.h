// rt/core/request/request.h: the state of one run of a program.
//
// What compiled code and the hot paths read is a field here. Any other module keeps its state in a struct of its own
// behind a StateKey, made on first use, so that start-up does no work for it and the request can be reset.
#pragma once

#include "rt/core/classes/object.h"
#include "rt/core/memory/lifetime.h"

enum { INTERRUPT_COLLECT = 1 << 0, INTERRUPT_TIMEOUT = 1 << 1, INTERRUPT_SIGNAL = 1 << 2 };

typedef struct Request {
    Object *exception;  // pending, and owned
    Frame *frame;
    char *stack_limit;               // a call whose frame lies below this overflows the stack
    volatile uint32_t interrupts;    // work for request_interrupt(); signal handlers may set it
    bool has_unforeseen_function;    // code made at run time has declared a function in a namespace
    bool has_replaced_file_wrapper;  // so `include` must ask it even for a compiled file
    bool has_fibers;                 // one has been started
    bool skips_destructors;          // after a fatal error
    int64_t error_reporting;
    int exit_status;
    bool has_timed_out, has_lost_output;
    uint32_t fiber_blocks;  // while this is not zero, fibers may not switch
    uint32_t abort_count;   // work that was under way when this last changed will never finish

    const struct Image *image;
    const struct Host *host;
    double start_time;  // in seconds since the epoch

    uint32_t anonymous_class_count;     // in code made at run time, whose names it keeps apart
    uint64_t outside_count, last_tick;  // see request_moment()
    Array *globals;
    Array *functions, *classes;        // user-declared, by lower-case name, in order of declaration
    Array *constants;                  // user-declared, to Constant
    Array *included_files;             // paths to true
    Class *(*autoload)(String *name);  // set by whoever registers autoloaders
    void (*dispatch_signals)(void);    // for INTERRUPT_SIGNAL
    void (*run_shutdown_functions)(void);
    void (*tick)(void);  // for declare(ticks)

    // Live objects by id. A free entry holds the next free id, shifted left, with its low bit set.
    uintptr_t *objects;
    uint32_t object_limit, object_capacity, free_object_id;

    struct StateKey *states;  // newest first
} Request;

extern Request request;

// Live objects have ids from 1 up to but excluding the limit. NULL for a free id.
INLINE uint32_t object_id_limit(void) { return request.object_limit; }
INLINE Object *object_with_id(uint32_t id) {
    return id && !(request.objects[id] & 1) ? (Object *)request.objects[id] : NULL;
}

// static StateKey key = {.size = sizeof(MyState)};  MyState *state = request_state(&key);
typedef struct StateKey {
    size_t size;
    void (*start)(void *state);   // optional: runs on the zeroed state
    void (*finish)(void *state);  // optional: runs at the end of the request, newest first, after all PHP code
    void (*reset)(void *state);   // optional: runs after those, if the process is to serve another request
    void *state;
    bool is_finished;
    struct StateKey *next;
} StateKey;

// The program has dealt with the world, and so may have changed a file or learnt that one has changed.
INLINE void request_note_outside(void) { request.outside_count++; }
// What was learnt of the disk may be believed until this changes, as it does with that call and every few milliseconds.
uint64_t request_moment(void);

double seconds_since_epoch(void);

void request_states_finish(void);
void request_states_reset(void);
void *request_state_create(StateKey *key);
INLINE void *request_state(StateKey *key) { return LIKELY(key->state) ? key->state : request_state_create(key); }

// Does the work that `interrupts` asks for. It may run PHP code.
COLD void request_interrupt(void);
INLINE void request_poll(void) {
    if (UNLIKELY(request.interrupts)) request_interrupt();
}
// Goes on to the next step of shutdown, after a fatal error has been reported. The frames are left as they are.
_Noreturn void request_abort(void);
// The same, and no object that exists now will be destructed.
_Noreturn void request_abort_destructors(void);

COLD _Noreturn void stack_overflow(void);
// For C functions that recurse as deeply as a program's data.
INLINE void stack_check(void) {
    if (UNLIKELY((char *)__builtin_frame_address(0) < request.stack_limit)) stack_overflow();
}
