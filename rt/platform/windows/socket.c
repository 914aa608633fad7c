#include "rt/platform/socket.h"

#include "rt/platform/windows/handles.h"
#include "rt/platform/windows/network.h"

enum { PRIVATE = WSA_FLAG_NO_HANDLE_INHERIT, USUAL = WSA_FLAG_OVERLAPPED | PRIVATE };

void network_start(void) {
    static bool is_started;
    if (!is_started) is_started = WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) == 0;
}

bool network_duplicate(HANDLE *socket) {
    WSAPROTOCOL_INFOW description;
    if (!succeeds(WSADuplicateSocketW((SOCKET)*socket, GetCurrentProcessId(), &description) == 0)) return false;
    *socket = (HANDLE)WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &description, 0, USUAL);
    return succeeds(*socket != (HANDLE)INVALID_SOCKET);
}

static SOCKET socket_of(int descriptor) {
    const Handle *handle = handle_of(descriptor);
    return handle && handle->kind == HANDLE_SOCKET ? (SOCKET)handle->system : INVALID_SOCKET;
}

static int adopt(SOCKET socket) {
    return succeeds(socket != INVALID_SOCKET) ? handles_add((Handle){(HANDLE)socket, .kind = HANDLE_SOCKET}, 0) : -1;
}

static int open_socket(int family, int type, DWORD flags) {
    network_start();
    return adopt(WSASocketW(family, type, 0, NULL, 0, flags));
}

static const struct sockaddr *given(const Address *address) { return (const struct sockaddr *)address->opaque; }

static struct sockaddr *to_fill(Address *address) {
    *address = (Address){.size = ADDRESS_ROOM};
    return (struct sockaddr *)address->opaque;
}

static int *size_of(Address *address) { return (int *)&address->size; }

int platform_socket_open(const Address *address, SocketType type) {
    return open_socket(given(address)->sa_family, type == SOCKET_OF_BYTES ? SOCK_STREAM : SOCK_DGRAM, USUAL);
}

// Another process may have connected first.
static bool connect_pair(int listener, int ends[2]) {
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    Address address = {.size = sizeof loopback}, own, peer;
    memcpy(address.opaque, &loopback, sizeof loopback);
    return platform_socket_bind(listener, &address) && platform_socket_listen(listener, 1) &&
           platform_socket_address(listener, false, &address) && platform_socket_connect(ends[0], &address) == 0 &&
           (ends[1] = platform_socket_accept(listener, &peer)) >= 0 && platform_socket_address(ends[0], false, &own) &&
           (memcmp(own.opaque, peer.opaque, offsetof(struct sockaddr_in, sin_zero)) == 0 || fail_with(ECONNABORTED));
}

// The system has no pairs, so as in PHP this is a connection over loopback. A child can use either end as a file.
bool platform_socket_pair(int domain, int type, int protocol, int ends[2]) {
    (void)protocol;
    if ((domain != AF_INET && domain != AF_UNIX) || type != SOCK_STREAM) return fail_with(EOPNOTSUPP);
    int listener = open_socket(AF_INET, SOCK_STREAM, PRIVATE);
    ends[0] = open_socket(AF_INET, SOCK_STREAM, PRIVATE);
    ends[1] = -1;
    bool is_connected = listener >= 0 && ends[0] >= 0 && connect_pair(listener, ends);
    int error = errno;
    platform_close(listener);
    for (int i = 0; !is_connected && i < 2; i++) platform_close(ends[i]);
    return is_connected || fail_with(error);
}

// An address that is no longer in use can always be bound again. SO_REUSEADDR would allow one that is.
void platform_socket_switch(int descriptor, SocketSwitch which, bool is_on) {
    static const struct {
        int level, number;
    } options[] = {[SOCKET_BROADCASTS] = {SOL_SOCKET, SO_BROADCAST},
                   [SOCKET_KEEPS_ALIVE] = {SOL_SOCKET, SO_KEEPALIVE},
                   [SOCKET_IS_ONLY_IPV6] = {IPPROTO_IPV6, IPV6_V6ONLY},
                   [SOCKET_SENDS_AT_ONCE] = {IPPROTO_TCP, TCP_NODELAY}};
    if (options[which].number)
        setsockopt(socket_of(descriptor), options[which].level, options[which].number, (char *)&(int){is_on},
                   sizeof(int));
}

bool platform_socket_bind(int descriptor, const Address *address) {
    return succeeds(bind(socket_of(descriptor), given(address), (int)address->size) == 0);
}

bool platform_socket_listen(int descriptor, int backlog) {
    return succeeds(listen(socket_of(descriptor), backlog) == 0);
}

// A connection would take over from its listener whether it blocks.
int platform_socket_accept(int descriptor, Address *peer) {
    int connection = adopt(accept(socket_of(descriptor), to_fill(peer), size_of(peer)));
    if (connection < 0) return -1;
    SetHandleInformation(handle_of(connection)->system, HANDLE_FLAG_INHERIT, 0);
    platform_set_blocking(connection, true);
    return connection;
}

int platform_socket_connect(int descriptor, const Address *address) {
    if (succeeds(connect(socket_of(descriptor), given(address), (int)address->size) == 0)) return 0;
    return errno == EAGAIN ? EINPROGRESS : errno;
}

int platform_socket_outcome(int descriptor) {
    int error;
    if (!succeeds(getsockopt(socket_of(descriptor), SOL_SOCKET, SO_ERROR, (char *)&error, &(int){sizeof error}) == 0))
        return errno;
    return error ? windows_errno_of((DWORD)error) : 0;
}

bool platform_socket_address(int descriptor, bool of_peer, Address *address) {
    return succeeds((of_peer ? getpeername : getsockname)(socket_of(descriptor), to_fill(address), size_of(address)) ==
                    0);
}

bool platform_socket_shut(int descriptor, bool for_reading, bool for_writing) {
    return succeeds(shutdown(socket_of(descriptor), !for_writing ? SD_RECEIVE : for_reading ? SD_BOTH : SD_SEND) == 0);
}

static int message_flags(int flags) {
    return (flags & MESSAGE_URGENT ? MSG_OOB : 0) | (flags & MESSAGE_LEFT_UNREAD ? MSG_PEEK : 0);
}

// There is no flag for not waiting, so the socket is set so for one call.
static bool begin_transfer(int descriptor, int flags) {
    return (flags & MESSAGE_WITHOUT_WAITING) && platform_is_blocking(descriptor) &&
           platform_set_blocking(descriptor, false);
}

static ptrdiff_t end_transfer(int descriptor, bool was_switched, int count) {
    if (count < 0) fail_as_system();
    if (was_switched) platform_set_blocking(descriptor, true);
    return count;
}

static int at_most_int(size_t size) { return size < INT_MAX ? (int)size : INT_MAX; }

// Only a datagram says who sent it. One that is too long is cut.
ptrdiff_t platform_socket_receive(int descriptor, void *bytes, size_t size, int flags, Address *sender) {
    bool was_switched = begin_transfer(descriptor, flags);
    int count = recvfrom(socket_of(descriptor), bytes, at_most_int(size), message_flags(flags),
                         sender ? to_fill(sender) : NULL, sender ? size_of(sender) : NULL);
    if (count < 0 && WSAGetLastError() == WSAEMSGSIZE) count = at_most_int(size);
    if (sender && !given(sender)->sa_family) sender->size = 0;
    return end_transfer(descriptor, was_switched, count);
}

ptrdiff_t platform_socket_send(int descriptor, const void *bytes, size_t size, int flags, const Address *target) {
    bool was_switched = begin_transfer(descriptor, flags);
    return end_transfer(descriptor, was_switched,
                        sendto(socket_of(descriptor), bytes, at_most_int(size), message_flags(flags),
                               target ? given(target) : NULL, target ? (int)target->size : 0));
}
