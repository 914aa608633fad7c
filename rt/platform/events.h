// rt/platform/events.h: waiting on many descriptors at once, and the sockets of a server.
//
// An event is reported when something changes, and not again. So whoever is told must go on until EAGAIN, or remember.
// No descriptor made here blocks, or is inherited by other programs. Failures are as in descriptor.h.
#pragma once

#include "rt/platform/address.h"

enum { EVENT_READABLE = 1 << 0, EVENT_WRITABLE = 1 << 1, EVENT_HUNG_UP = 1 << 2, EVENT_BROKEN = 1 << 3 };

typedef struct Event {
    void *owner;
    int happened;
} Event;

// Gives the descriptor of a new set.
int platform_events_open(void);
// Takes the first two EVENT_ flags.
bool platform_events_add(int events, int descriptor, int wanted, void *owner);
// Closing does that too, unless another process has the descriptor.
void platform_events_remove(int events, int descriptor);
size_t platform_events_wait(int events, Event *happened, size_t room, int milliseconds);

// A local socket's file replaces one that nobody listens on, and anyone who can reach it may connect.
int platform_listen(const Address *address);
// The connection sends small pieces at once.
int platform_accept(int listener, Address *peer);
// The host without its port, with an IPv4 address as such even on an IPv6 socket. Gives the port.
uint16_t platform_split_address(const Address *address, char ip[IP_TEXT_SIZE]);

// Does not move the file's position.
ptrdiff_t platform_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);
// An empty file with no name: in the folder if that can be, or else in memory.
int platform_open_scratch(const char *folder);
