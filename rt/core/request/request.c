#include "rt/core/request/request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "core_stubs.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/host.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/platform/clock.h"

PER_REQUEST Request request = {.error_reporting = LEVEL_ALL};

double seconds_since_epoch(void) {
    struct timespec now = platform_now();
    int64_t microseconds = now.tv_nsec / 1000;
    return (double)now.tv_sec + (double)microseconds / 1e6;
}

Value compute_PHP_SAPI(void) { return value_from_c(request.host->name); }

uint64_t request_moment(void) {
    uint64_t tick = platform_tick();
    if (tick != request.last_tick) request_note_outside();
    request.last_tick = tick;
    return request.outside_count;
}

// It is not on the heap, or a program would see its use of memory rise with the first use of each builtin.
void *request_state_create(StateKey *key) {
    key->state = calloc(1, key->size);
    if (!key->state) fatal_error("Out of memory");
    key->next = request.states;
    request.states = key;
    if (key->start) key->start(key->state);
    return key->state;
}

// Finishing one may start another, or end in a fatal error.
void request_states_finish(void) {
    for (StateKey *key = request.states; key;) {
        bool is_due = key->finish && !key->is_finished;
        key->is_finished = true;
        if (is_due) key->finish(key->state);
        key = is_due ? request.states : key->next;
    }
}

void request_states_reset(void) {
    for (StateKey *key = request.states; key; key = key->next)
        if (key->reset) key->reset(key->state);
    for (StateKey *key = request.states; key; key = key->next) {
        free(key->state);
        key->state = NULL;
        key->is_finished = false;
    }
}

void request_interrupt(void) {
    uint32_t work = __atomic_exchange_n(&request.interrupts, 0, __ATOMIC_RELAXED);
    if (work & INTERRUPT_TIMEOUT) {
        int64_t seconds = ini_int(INI_MAX_EXECUTION_TIME);
        request.has_timed_out = true;
        fatal_error("Maximum execution time of %" PRId64 " second%s exceeded", seconds, seconds == 1 ? "" : "s");
    }
    if ((work & INTERRUPT_SIGNAL) && request.dispatch_signals) request.dispatch_signals();
    if ((work & INTERRUPT_COLLECT) && ini_bool(INI_ZEND_ENABLE_GC)) collect_as_planned();
}
