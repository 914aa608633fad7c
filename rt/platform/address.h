// rt/platform/address.h: the addresses of hosts and sockets, and their text. Nothing here asks the network.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Family { FAMILY_OTHER, FAMILY_IPV4, FAMILY_IPV6, FAMILY_LOCAL } Family;

// A host's address is packed in this many bytes, most significant first.
enum { IPV4_SIZE = 4, IPV6_SIZE = 16, IP_TEXT_SIZE = 46 };

bool platform_parse_ip(Family family, const char *text, void *packed);
// Gives `text`.
const char *platform_spell_ip(Family family, const void *packed, char text[IP_TEXT_SIZE]);

enum { ADDRESS_ROOM = 128 };

// A socket's, in the system's form.
typedef struct Address {
    uint64_t opaque[ADDRESS_ROOM / sizeof(uint64_t)];
    uint32_t size;  // zero for none
} Address;

Family platform_address_family(const Address *address);
// As "127.0.0.1:80", "[::1]:80" or a path, which may hold null bytes. Gives the length: zero if it has no name.
size_t platform_spell_address(const Address *address, char text[ADDRESS_ROOM]);
// Gives how much of the path fits.
size_t platform_local_address(const char *path, size_t length, Address *address);
