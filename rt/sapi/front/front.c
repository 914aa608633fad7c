#include "rt/sapi/front/front.h"

#include <errno.h>
#include <stdlib.h>

#include "rt/platform/clock.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/events.h"
#include "rt/platform/family.h"
#include "rt/sapi/front/access_log.h"
#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/pool.h"
#include "rt/sapi/front/tls.h"
#include "rt/sapi/http/proxies.h"

enum { EVENTS_AT_ONCE = 256, ACCEPTS_AT_ONCE = 64, CHECK_MILLISECONDS = 1000, FINISHING_CHECK_MILLISECONDS = 50 };

typedef struct Listener {
    Party party;
    int descriptor;
    Service service;
} Listener;

static PER_PROCESS struct {
    int events, control;
    Listener listeners[SERVICE_COUNT];
    Party supervisor, *first_awake, *last_awake;
    uint64_t now, last_check;
    bool is_finishing;
} front;

uint64_t front_now(void) { return front.now; }
bool front_is_finishing(void) { return front.is_finishing; }

bool front_prepare(void) { return tls_prepare() && access_log_open() && proxies_read(); }

void front_forget(void) {
    tls_forget();
    access_log_close();
}

bool party_watch(Party *party, int descriptor, int wanted) {
    return platform_events_add(front.events, descriptor, wanted, party);
}

void party_forget(int descriptor) {
    platform_events_remove(front.events, descriptor);
    platform_close(descriptor);
}

void party_wake(Party *party) {
    if (party->is_awake) return;
    party->is_awake = true;
    party->next_awake = NULL;
    *(front.last_awake ? &front.last_awake->next_awake : &front.first_awake) = party;
    front.last_awake = party;
}

// Listeners.

// False once there is no more to accept, or no room. In that case the next check tries again.
static bool accept_one(const Listener *listener) {
    Address peer;
    if (listener->descriptor < 0 || !connections_make_room()) return false;
    int descriptor = platform_accept(listener->descriptor, &peer);
    if (descriptor >= 0) connection_open(descriptor, listener->service, &peer);
    return descriptor >= 0 || errno == ECONNABORTED;
}

static void accept_some(Party *party) {
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++)
        if (!accept_one((Listener *)party)) return;
    party_wake(party);
}

static void finish(void) {
    front.is_finishing = true;
    for (Listener *listener = front.listeners; listener < front.listeners + SERVICE_COUNT; listener++) {
        if (listener->descriptor < 0) continue;
        for (int i = 0; i < ACCEPTS_AT_ONCE * ACCEPTS_AT_ONCE && accept_one(listener);) i++;  // those who wait already
        party_forget(listener->descriptor);
        listener->descriptor = -1;
    }
    connections_wake_all();
}

static void hear_supervisor(UNUSED Party *party) {
    for (int pipes[2]; !front.is_finishing;) {
        if (platform_receive_descriptors(front.control, pipes))
            pool_add_worker(pipes[0], pipes[1]);
        else if (errno == EAGAIN)
            return;
        else if (errno != EMFILE && errno != EINTR)
            finish();
    }
}

// The loop.

// A party that is woken meanwhile goes on in this round, so that a response needs no further look at the events. The
// bound is for those that always have more to do.
static void take_turns(void) {
    enum { MOST_TURNS = 64 };
    for (int count = 0; front.first_awake && count < MOST_TURNS; count++) {
        Party *party = front.first_awake;
        if (!(front.first_awake = party->next_awake)) front.last_awake = NULL;
        party->is_awake = false;
        party->take_turn(party);
    }
}

static void check_times(void) {
    front.last_check = front.now;
    connections_check_times();
    pool_check_times();
    for (Service service = 0; service < SERVICE_COUNT; service++) party_wake(&front.listeners[service].party);
}

static void run_round(void) {
    Event events[EVENTS_AT_ONCE];
    int period = front.is_finishing ? FINISHING_CHECK_MILLISECONDS : CHECK_MILLISECONDS;
    size_t count = platform_events_wait(front.events, events, LENGTH_OF(events), front.first_awake ? 0 : period);
    front.now = platform_coarse_milliseconds();
    for (size_t i = 0; i < count; i++) {
        ((Party *)events[i].owner)->events |= events[i].happened;
        party_wake(events[i].owner);
    }
    if (front.now >= front.last_check + (uint64_t)period) check_times();
    take_turns();
    access_log_flush();
}

void front_run(const int listeners[SERVICE_COUNT], int control) {
    platform_raise_descriptor_limit();
    front.now = platform_coarse_milliseconds();
    front.control = control;
    front.supervisor.take_turn = hear_supervisor;
    bool is_ready =
        (front.events = platform_events_open()) >= 0 && party_watch(&front.supervisor, control, EVENT_READABLE);
    for (Service service = 0; service < SERVICE_COUNT; service++) {
        Listener *listener = &front.listeners[service];
        *listener = (Listener){{.take_turn = accept_some}, listeners[service], service};
        if (listener->descriptor >= 0)
            is_ready = is_ready && party_watch(&listener->party, listener->descriptor, EVENT_READABLE);
    }
    if (!is_ready) server_log("cannot wait for connections: %s", strerror(errno));
    while (is_ready && !(front.is_finishing && !connections_count())) run_round();
    _Exit(is_ready ? EXIT_SUCCESS : EXIT_FAILURE);
}
