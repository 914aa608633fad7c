#include "rt/platform/events.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "rt/platform/socket.h"

int platform_events_open(void) { return epoll_create1(EPOLL_CLOEXEC); }

bool platform_events_add(int events, int descriptor, int wanted, void *owner) {
    uint32_t mask =
        EPOLLET | (wanted & EVENT_READABLE ? EPOLLIN | EPOLLRDHUP : 0) | (wanted & EVENT_WRITABLE ? EPOLLOUT : 0);
    return epoll_ctl(events, EPOLL_CTL_ADD, descriptor, &(struct epoll_event){mask, {.ptr = owner}}) == 0;
}

void platform_events_remove(int events, int descriptor) { epoll_ctl(events, EPOLL_CTL_DEL, descriptor, NULL); }

size_t platform_events_wait(int events, Event *happened, size_t room, int milliseconds) {
    enum { MOST_AT_ONCE = 256 };
    struct epoll_event ready[MOST_AT_ONCE];
    int count = epoll_wait(events, ready, room < MOST_AT_ONCE ? (int)room : MOST_AT_ONCE, milliseconds);
    for (int i = 0; i < count; i++) {
        uint32_t mask = ready[i].events;
        happened[i] =
            (Event){ready[i].data.ptr, (mask & EPOLLIN ? EVENT_READABLE : 0) | (mask & EPOLLOUT ? EVENT_WRITABLE : 0) |
                                           (mask & (EPOLLRDHUP | EPOLLHUP) ? EVENT_HUNG_UP : 0) |
                                           (mask & EPOLLERR ? EVENT_BROKEN : 0)};
    }
    return count < 0 ? 0 : (size_t)count;
}

static const char *path_of(const Address *address) { return ((const struct sockaddr_un *)address->opaque)->sun_path; }

static void remove_if_stale(const Address *address) {
    struct stat status;
    int probe = platform_socket_open(address, SOCKET_OF_BYTES);
    if (platform_socket_connect(probe, address) == ECONNREFUSED && lstat(path_of(address), &status) == 0 &&
        S_ISSOCK(status.st_mode))
        unlink(path_of(address));
    close(probe);
}

int platform_listen(const Address *address) {
    enum { FOR_ANYONE = 0666 };
    bool is_local = platform_address_family(address) == FAMILY_LOCAL;
    if (is_local) remove_if_stale(address);
    int descriptor =
        socket(((const struct sockaddr *)address->opaque)->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) return -1;
    platform_socket_switch(descriptor, SOCKET_REUSES_ADDRESS, true);
    platform_socket_switch(descriptor, SOCKET_IS_ONLY_IPV6, false);
    platform_socket_switch(descriptor, SOCKET_SENDS_AT_ONCE, true);  // which its connections inherit
    if (platform_socket_bind(descriptor, address) && (!is_local || chmod(path_of(address), FOR_ANYONE) == 0) &&
        platform_socket_listen(descriptor, SOMAXCONN))
        return descriptor;
    int error = errno;
    close(descriptor);
    errno = error;
    return -1;
}

int platform_accept(int listener, Address *peer) {
    *peer = (Address){.size = ADDRESS_ROOM};
    return accept4(listener, (struct sockaddr *)peer->opaque, &peer->size, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

uint16_t platform_split_address(const Address *address, char ip[IP_TEXT_SIZE]) {
    const struct sockaddr_in *four = (const struct sockaddr_in *)address->opaque;
    const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)address->opaque;
    switch (platform_address_family(address)) {
    case FAMILY_IPV4: platform_spell_ip(FAMILY_IPV4, &four->sin_addr, ip); return ntohs(four->sin_port);
    case FAMILY_IPV6:
        if (IN6_IS_ADDR_V4MAPPED(&six->sin6_addr))
            platform_spell_ip(FAMILY_IPV4, six->sin6_addr.s6_addr + IPV6_SIZE - IPV4_SIZE, ip);
        else
            platform_spell_ip(FAMILY_IPV6, &six->sin6_addr, ip);
        return ntohs(six->sin6_port);
    default: ip[0] = '\0'; return 0;
    }
}

ptrdiff_t platform_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    return pread(descriptor, bytes, size, (off_t)offset);
}

int platform_open_scratch(const char *folder) {
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return descriptor >= 0 ? descriptor : memfd_create("scratch", MFD_CLOEXEC);
}
