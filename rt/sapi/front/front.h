// rt/sapi/front/front.h: the process that holds every connection, in one event loop that never waits for a client.
#pragma once

#include "rt/sapi/site/server.h"

// Reads the key and opens the log, while the process still has its rights. False after saying what is wrong.
bool front_prepare(void);
// For a worker, which must have neither.
void front_forget(void);
// Workers come over the control socket. When that closes, it finishes what is under way, and exits.
_Noreturn void front_run(const int listeners[SERVICE_COUNT], int control);

// The rest is for its parts.

// Whatever has a descriptor in the loop starts with one of these. It is freed only in its turn, since events that are
// yet to be told may name it.
typedef struct Party {
    void (*take_turn)(struct Party *party);  // does a bounded share of its work, and wakes itself if there is more
    int events;                              // the EVENT_ flags that it has been told of, and has not used up
    bool is_awake;
    struct Party *next_awake;
} Party;

bool party_watch(Party *party, int descriptor, int wanted);
// Closes a descriptor that another process may have too, as the supervisor has each for a moment.
void party_forget(int descriptor);
void party_wake(Party *party);

// In milliseconds, as of this round of the loop.
uint64_t front_now(void);
bool front_is_finishing(void);
