// rt/ext/standard/process_channels.h: the descriptors that proc_open() gives to a child.
#pragma once

#include "rt/core/values/array.h"

typedef struct Channel {
    int target;         // its number in the child
    int child, parent;  // owned ends, closed on exec; -1 for none
    const char *mode;   // of the parent's stream; NULL for a socket
} Channel;

typedef struct Channels {
    Channel *items;
    size_t count;
    int master, terminal;  // of the one pseudo-terminal; -1 until it is needed
} Channels;

// Opens what a descriptor specification describes. False after warning or throwing. Close them either way.
bool channels_open(Channels *channels, const Array *specification);
// Hands the parent's ends to streams, by their numbers in the child.
Array *channels_take_streams(Channels *channels);
void channels_close(Channels *channels);
