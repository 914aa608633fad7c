// rt/platform/hosts.h: looking up hosts, services, protocols and this machine's interfaces.
//
// Look-ups use whatever sources the machine is set up with, and wait for them. A name that is given back holds until
// the next look-up, and is NULL if there is none; a number is then -1.
#pragma once

#include "rt/platform/socket.h"

typedef struct Addresses {
    Address *items;  // for free(); in the order to try them
    size_t count;
} Addresses;

// Gives the reason if it finds none, or else NULL.
const char *platform_resolve(const char *host, uint16_t port, SocketType type, Addresses *found);
void platform_each_ipv4_of(const char *host, void (*visit)(const char *ip, void *data), void *data);
const char *platform_host_with_ip(const char *ip);

int platform_service_port(const char *name, const char *protocol);
const char *platform_service_name(uint16_t port, const char *protocol);
int platform_protocol_number(const char *name);
const char *platform_protocol_name(int number);

// One address of an interface. A text is empty where there is no such IP address.
typedef struct InterfaceAddress {
    const char *name;
    bool is_up;
    uint32_t flags;  // the system's
    int family;      // the system's, or -1
    char ip[IP_TEXT_SIZE], mask[IP_TEXT_SIZE], broadcast[IP_TEXT_SIZE], peer[IP_TEXT_SIZE];
} InterfaceAddress;

// On failure it visits none, and sets errno.
bool platform_each_interface(void (*visit)(const InterfaceAddress *address, void *data), void *data);
