// rt/ext/sockets/structures.h: between PHP's arrays and the structures of messages.
//
// Whatever reads gives false after a warning that says where the mistake is, as in "msghdr > name > port".
#pragma once

#include "rt/ext/sockets/socket.h"

typedef struct Place {
    const struct Place *parent;  // NULL at the top
    const char *name;            // NULL for an element of a list
    uint32_t number;
    Socket *socket;
} Place;

#define FIELD_OF(place, key) (&(Place){place, key, 0, (place)->socket})
#define ELEMENT_OF(place, number) (&(Place){place, NULL, number, (place)->socket})

bool place_fail(const Place *place, const char *format, ...) PRINTF_LIKE(2);
bool place_has_array(const Place *place, Value value);
// Undefined if it is missing. Borrowed.
Value field_of(const Array *fields, const char *key);

typedef enum NumberKind { NUMBER_INT, NUMBER_PORT, NUMBER_UNSIGNED, NUMBER_PROCESS, NUMBER_USER } NumberKind;

// Into a C number of that kind, which stays as it is if the field is missing.
bool number_field_read(const Place *place, const Array *fields, const char *key, NumberKind kind, void *number);
bool field_is_given(const Place *place, const Array *fields, const char *key);

bool address_read(const Place *place, Value value, SocketAddress *address);
Value address_to_value(const SocketAddress *address);
bool packet_info_read(const Place *place, Value value, struct in6_pktinfo *info);
Value packet_info_to_value(const struct in6_pktinfo *info);
