#include "rt/core/request/request.h"

#include <inttypes.h>
#include <time.h>

#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"

Request request = {.error_reporting = LEVEL_ALL};

double seconds_since_epoch(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t microseconds = now.tv_nsec / 1000;
    return (double)now.tv_sec + (double)microseconds / 1e6;
}

void *request_state_create(StateKey *key) {
    size_t shown = heap_shown();
    key->state = heap_allocate_zeroed(key->size);
    heap_hide_since(shown);
    key->next = request.states;
    request.states = key;
    if (key->start) key->start(key->state);
    return key->state;
}

void request_interrupt(void) {
    uint32_t work = __atomic_exchange_n(&request.interrupts, 0, __ATOMIC_RELAXED);
    if (work & INTERRUPT_TIMEOUT) {
        int64_t seconds = ini_int(INI_MAX_EXECUTION_TIME);
        request.has_timed_out = true;
        fatal_error("Maximum execution time of %" PRId64 " second%s exceeded", seconds, seconds == 1 ? "" : "s");
    }
    if ((work & INTERRUPT_SIGNAL) && request.dispatch_signals) request.dispatch_signals();
    if ((work & INTERRUPT_COLLECT) && ini_bool(INI_ZEND_ENABLE_GC)) collect_cycles();
}
