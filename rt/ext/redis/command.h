// rt/ext/redis/command.h: from a method's arguments to a command, and from its reply to a result.
//
// The stub describes each method, as in "XRANGE key text text COUNT=natural?: entries". The word after the colon names
// a decoder in results.c. Those before it are sent as they are if they are in capitals. Any other is a parameter:
//
//     key         takes the next argument, and sends what its kind in arguments.c makes of it
//     COUNT=int   sends COUNT before that, unless it is nothing
//     key[]       each element of an array, which must have some
//     key...      each of the remaining arguments, or each element if those are one array
//     int?        may be omitted or null
//     int?1       and 1 is then sent. A comma parts two words
//     int@3       takes the third argument
#pragma once

#include "rt/ext/redis/client.h"

// `command` is the one that was answered.
typedef Value Decoder(Client *client, const Reply *reply, const Array *command);

typedef struct Command {
    Client *client;
    Variadic arguments;
    size_t position;  // of the argument being read
    Array *words;
    Decoder *decode;
    // Where it goes in a cluster.
    int slot;
    bool spans_slots;
    bool is_directed;  // an argument names the node, by a key or by this
    Array *address;    // [host, port], which is borrowed; or NULL
} Command;

enum { ANY_SLOT = -1 };

// cluster_route.c

int redis_slot_of(const String *key);

// arguments.c

// The caller releases the words. They are NULL if the method is to give false, or has thrown.
Command redis_command_build(Client *client, Variadic arguments, const char *description);
// Null if it is omitted.
Value redis_argument(Variadic arguments, size_t position);
// These give false after throwing PHP's error. The second converts the argument in place.
bool redis_check_count(Variadic arguments, size_t fewest, size_t most);
bool redis_coerce(size_t position, uint32_t type);
// For a constructor, which needs only its first. Each that is not null is converted to its type, unless that is zero.
bool redis_check_arguments(Variadic arguments, const uint32_t *types, size_t most);
// The list must have been made by appending.
INLINE Variadic redis_variadic_of(const Array *list) {
    return (Variadic){.values = array_count(list) ? array_slot_at(list, 0) : NULL, .count = array_count(list)};
}
// Whether the command changes nothing.
bool redis_only_reads(const String *verb);

// results.c

Decoder *redis_decoder_named(const char *name);
// An error gives false and becomes the last error. Unless it is of an everyday kind or from a cluster, it is also
// thrown.
Value redis_decode(Client *client, Decoder *decode, const Reply *reply, const Array *command);
