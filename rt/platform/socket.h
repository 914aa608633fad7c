// rt/platform/socket.h: sockets.
//
// A socket is a descriptor, which descriptor.h closes, waits for and sets to block or not. Failures are as there.
#pragma once

#include "rt/platform/address.h"

typedef enum SocketType { SOCKET_OF_BYTES, SOCKET_OF_DATAGRAMS } SocketType;

// One that can be bound or connected to this address.
int platform_socket_open(const Address *address, SocketType type);
// Two that are connected to each other. The numbers are PHP's STREAM_PF_, STREAM_SOCK_ and STREAM_IPPROTO_ constants.
bool platform_socket_pair(int domain, int type, int protocol, int ends[2]);

typedef enum SocketSwitch {
    SOCKET_REUSES_ADDRESS,
    SOCKET_SHARES_PORT,
    SOCKET_BROADCASTS,
    SOCKET_IS_ONLY_IPV6,
    SOCKET_SENDS_AT_ONCE,
    SOCKET_KEEPS_ALIVE,
} SocketSwitch;

// One that does not apply to this socket is ignored.
void platform_socket_switch(int descriptor, SocketSwitch which, bool is_on);

bool platform_socket_bind(int descriptor, const Address *address);
bool platform_socket_listen(int descriptor, int backlog);
int platform_socket_accept(int descriptor, Address *peer);
// Both give an errno value, or zero. After EINPROGRESS, wait until it is ready to write, and then ask the second.
int platform_socket_connect(int descriptor, const Address *address);
int platform_socket_outcome(int descriptor);
bool platform_socket_address(int descriptor, bool of_peer, Address *address);
bool platform_socket_shut(int descriptor, bool for_reading, bool for_writing);

enum { MESSAGE_WITHOUT_WAITING = 1 << 0, MESSAGE_URGENT = 1 << 1, MESSAGE_LEFT_UNREAD = 1 << 2 };

// The addresses may be NULL.
ptrdiff_t platform_socket_receive(int descriptor, void *bytes, size_t size, int flags, Address *sender);
ptrdiff_t platform_socket_send(int descriptor, const void *bytes, size_t size, int flags, const Address *target);
