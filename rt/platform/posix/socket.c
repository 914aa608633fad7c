#include "rt/platform/socket.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

static const struct sockaddr *given(const Address *address) { return (const struct sockaddr *)address->opaque; }

static struct sockaddr *to_fill(Address *address) {
    *address = (Address){.size = ADDRESS_ROOM};
    return (struct sockaddr *)address->opaque;
}

int platform_socket_open(const Address *address, SocketType type) {
    return socket(given(address)->sa_family, type == SOCKET_OF_BYTES ? SOCK_STREAM : SOCK_DGRAM, 0);
}

bool platform_socket_pair(int domain, int type, int protocol, int ends[2]) {
    return socketpair(domain, type, protocol, ends) == 0;
}

void platform_socket_switch(int descriptor, SocketSwitch which, bool is_on) {
    static const struct {
        int level, number;
    } options[] = {
        [SOCKET_REUSES_ADDRESS] = {SOL_SOCKET, SO_REUSEADDR}, [SOCKET_SHARES_PORT] = {SOL_SOCKET, SO_REUSEPORT},
        [SOCKET_BROADCASTS] = {SOL_SOCKET, SO_BROADCAST},     [SOCKET_KEEPS_ALIVE] = {SOL_SOCKET, SO_KEEPALIVE},
        [SOCKET_IS_ONLY_IPV6] = {IPPROTO_IPV6, IPV6_V6ONLY},  [SOCKET_SENDS_AT_ONCE] = {IPPROTO_TCP, TCP_NODELAY}};
    setsockopt(descriptor, options[which].level, options[which].number, &(int){is_on}, sizeof(int));
}

bool platform_socket_bind(int descriptor, const Address *address) {
    return bind(descriptor, given(address), address->size) == 0;
}
bool platform_socket_listen(int descriptor, int backlog) { return listen(descriptor, backlog) == 0; }
int platform_socket_accept(int descriptor, Address *peer) { return accept(descriptor, to_fill(peer), &peer->size); }

int platform_socket_connect(int descriptor, const Address *address) {
    return connect(descriptor, given(address), address->size) == 0 ? 0 : errno;
}

int platform_socket_outcome(int descriptor) {
    int error;
    return getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) == 0 ? error : errno;
}

bool platform_socket_address(int descriptor, bool of_peer, Address *address) {
    return (of_peer ? getpeername : getsockname)(descriptor, to_fill(address), &address->size) == 0;
}

bool platform_socket_shut(int descriptor, bool for_reading, bool for_writing) {
    return shutdown(descriptor, !for_writing ? SHUT_RD : for_reading ? SHUT_RDWR : SHUT_WR) == 0;
}

static int message_flags(int flags) {
    return (flags & MESSAGE_WITHOUT_WAITING ? MSG_DONTWAIT : 0) | (flags & MESSAGE_URGENT ? MSG_OOB : 0) |
           (flags & MESSAGE_LEFT_UNREAD ? MSG_PEEK : 0);
}

ptrdiff_t platform_socket_receive(int descriptor, void *bytes, size_t size, int flags, Address *sender) {
    if (!sender) return recv(descriptor, bytes, size, message_flags(flags));
    return recvfrom(descriptor, bytes, size, message_flags(flags), to_fill(sender), &sender->size);
}

ptrdiff_t platform_socket_send(int descriptor, const void *bytes, size_t size, int flags, const Address *target) {
    if (!target) return send(descriptor, bytes, size, message_flags(flags));
    return sendto(descriptor, bytes, size, message_flags(flags), given(target), target->size);
}
