// rt/ext/sockets/socket.h: what a Socket object holds, and its addresses.
//
// A socket owns its descriptor until it is shared with a stream, which then does. Any conversion or warning may run PHP
// code that closes either, so ask for the descriptor at the moment of each system call.
#pragma once

#include <errno.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "rt/ext/api.h"
#include "sockets_stubs.h"

typedef struct Socket {
    int descriptor, family, error;
    bool is_open;
    Resource *stream;  // owned; may be NULL
} Socket;

#define SOCKET_OF(object) NATIVE(Socket, object)

Object *socket_new(OWNED int descriptor, int family);
// For a descriptor that was made elsewhere. It is taken over only on success; otherwise NULL, with errno set.
Object *socket_adopt(int descriptor);
// For a first argument. NULL after throwing, if it has been closed.
Socket *socket_argument(Object *object);
// -1 once it or its stream has been closed.
int socket_descriptor(const Socket *socket);
void socket_set_last_error(int error);
// Notes the error, and warns unless it only means that the call would have to wait. `socket` may be NULL. Gives false.
bool socket_fail(Socket *socket, const char *action, int error);
// These throw a ValueError and give false, or give true.
bool argument_is_between(int64_t number, uint32_t position, int64_t lowest, int64_t highest);
bool argument_is_not_negative(int64_t number, uint32_t position);

bool socket_text_is_number(const String *text);

// addresses.c

typedef struct SocketAddress {
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
        struct sockaddr_un local;
        struct sockaddr_storage room;  // so a path is always followed by a NUL
    };
    socklen_t size;
} SocketAddress;

#define ADDRESS_TO_FILL ((SocketAddress){.room = {0}, .size = sizeof(struct sockaddr_storage)})

// An IP address or a host's name, in AF_INET or AF_INET6, with no port. False after warning.
bool socket_resolve(Socket *socket, int family, const char *host, SocketAddress *address);
// The same for any family of a socket. A port that is negative was not given. The port's argument follows `position`.
bool socket_parse_address(Socket *socket, const String *name, uint32_t position, int port, SocketAddress *address);
// The IP address or path.
String *socket_address_name(const SocketAddress *address);
int socket_address_port(const SocketAddress *address);
void socket_refuse_family(void);
