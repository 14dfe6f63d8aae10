#include "tools/os/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/un.h>
#include <unistd.h>

#include "kernel/base/hash.h"

enum { FIRST_WORD_SECONDS = 10 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} Place;

_Static_assert(sizeof(Place) <= sizeof((Address *)0)->bytes, "an Address holds one");

// Out of the way of the standard streams, in case one of those was closed.
static Socket socket_of(int fd) {
    if (fd < 0 || fd > STDERR_FILENO) {
        return max_int(fd, 0);
    }
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(fd);
    return max_int(moved, 0);
}

static bool look_up(Place *place, const char *name, Error *err) {
#if IS_STATIC // The C library would load its resolver as a shared library.
    (void)place;
    const char *why = "a static player cannot look up names";
#else
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(name, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (!failure && found) {
        const struct addrinfo *best = found; // A host listens on IPv4 unless it is told otherwise.
        for (const struct addrinfo *other = found; other; other = other->ai_next) {
            best = best->ai_family == AF_INET || other->ai_family != AF_INET ? best : other;
        }
        memcpy(place, best->ai_addr, min_u32(best->ai_addrlen, sizeof *place));
        freeaddrinfo(found);
        return true;
    }
    const char *why = gai_strerror(failure);
#endif
    return error_set(err, ERR_NETWORK, "cannot find '%s': %s. Check it, or give its numbers.", name,
                     why);
}

bool address_find(Address *address, const char *name, uint16_t port, Error *err) {
    Place place;
    memset(&place, 0, sizeof place);
    if (!*name || inet_pton(AF_INET, name, &place.four.sin_addr) == 1) {
        place.any.sa_family = AF_INET;
    } else if (inet_pton(AF_INET6, name, &place.six.sin6_addr) == 1) {
        place.any.sa_family = AF_INET6;
    } else if (!look_up(&place, name, err)) {
        return false;
    }
    place.four.sin_port = htons(port); // Where IPv6 has it too.
    *address = (Address){.size = place.any.sa_family == AF_INET ? sizeof place.four : sizeof place};
    memcpy(address->bytes, &place, address->size);
    return true;
}

uint64_t address_machine(const Address *address) {
    Place place;
    memcpy(&place, address->bytes, sizeof place);
    return 1 | (place.any.sa_family == AF_INET
                    ? hash_bytes(&place.four.sin_addr, sizeof place.four.sin_addr, 0)
                    : hash_bytes(&place.six.sin6_addr, sizeof place.six.sin6_addr, 0));
}

// The first that is up and leads off this machine, or else loopback.
static struct in_addr own_address(void) {
    struct ifreq all[32];
    struct ifconf list = {sizeof all, {.ifcu_req = all}};
    struct in_addr best = {htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    size_t count = ioctl(fd, SIOCGIFCONF, &list) == 0 ? (size_t)list.ifc_len / sizeof *all : 0;
    while (count-- > 0) {
        struct sockaddr_in place;
        memcpy(&place, &all[count].ifr_addr, sizeof place);
        if (ioctl(fd, SIOCGIFFLAGS, &all[count]) == 0 &&
            (all[count].ifr_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            best = place.sin_addr;
        }
    }
    close(fd);
    return best;
}

void socket_add_place(Socket socket, Text *text) {
    Place place;
    char name[INET6_ADDRSTRLEN] = "";
    memset(&place, 0, sizeof place);
    getsockname(socket, &place.any, &(socklen_t){sizeof place});
    bool is_six = place.any.sa_family == AF_INET6;
    if (is_six && !IN6_IS_ADDR_UNSPECIFIED(&place.six.sin6_addr)) {
        text_add(text, "[%s]", inet_ntop(AF_INET6, &place.six.sin6_addr, name, sizeof name));
    } else {
        struct in_addr four =
            is_six || !place.four.sin_addr.s_addr ? own_address() : place.four.sin_addr;
        text_add(text, "%s", inet_ntop(AF_INET, &four, name, sizeof name));
    }
    text_add(text, ":%u", ntohs(place.four.sin_port));
}

static void set_option(Socket socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

static Socket open_at(const Address *address, int type, bool listens, Error *err) {
    Place place;
    memcpy(&place, address->bytes, sizeof place);
    Socket own = socket_of(socket(place.any.sa_family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (own && type == SOCK_STREAM) {
        set_option(own, SOL_SOCKET, SO_REUSEADDR, 1);
        set_option(own, IPPROTO_TCP, TCP_DEFER_ACCEPT, FIRST_WORD_SECONDS);
    } else if (own) {
        set_option(own, SOL_SOCKET, SO_RCVBUF, MIB); // For a cart's pieces, between two ticks.
    }
    if (own &&
        (listens ? bind(own, &place.any, address->size)
                 : connect(own, &place.any, address->size)) == 0 &&
        (type != SOCK_STREAM || listen(own, SOMAXCONN) == 0)) {
        return own;
    }
    error_set(err, ERR_NETWORK, "cannot %s port %u: %s. %s",
              listens ? "listen on" : "reach the host's", ntohs(place.four.sin_port),
              strerror(errno),
              listens ? "Choose another port, or 0 for any, and an address of this machine."
                      : "Check the invite, and this machine's network.");
    socket_close(&own);
    return 0;
}

Socket udp_listen(const Address *address, Error *err) {
    return open_at(address, SOCK_DGRAM, true, err);
}

Socket udp_connect(const Address *address, Error *err) {
    return open_at(address, SOCK_DGRAM, false, err);
}

Socket tcp_listen(const Address *address, Error *err) {
    return open_at(address, SOCK_STREAM, true, err);
}

Socket tcp_accept(Socket listener) {
    Socket own = socket_of(accept4(listener, NULL, NULL, SOCK_CLOEXEC));
    if (own) {
        set_option(own, IPPROTO_TCP, TCP_NODELAY, 1);
    }
    return own;
}

bool socket_pair(Socket ends[2], Error *err) {
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        ends[0] = ends[1] = 0;
        return error_set(err, ERR_NETWORK, "cannot make a socket: %s. Raise the limit on files.",
                         strerror(errno));
    }
    ends[0] = socket_of(ends[0]);
    ends[1] = socket_of(ends[1]);
    return true;
}

void socket_close(Socket *socket) {
    if (*socket) {
        close(*socket);
        *socket = 0;
    }
}

static int outcome_of(ssize_t size) {
    return size > 0                                          ? (int)size
           : size < 0 && (errno == EAGAIN || errno == EINTR) ? SOCKET_HAS_NOTHING
                                                             : SOCKET_HAS_ENDED;
}

// A pair that was closed with something unread says so once, before it gives what it still holds.
static int receive(Socket socket, struct msghdr *message, int flags) {
    ssize_t size = recvmsg(socket, message, flags | MSG_CMSG_CLOEXEC);
    size =
        size < 0 && errno == ECONNRESET ? recvmsg(socket, message, flags | MSG_CMSG_CLOEXEC) : size;
    return outcome_of(size + (size > 0 && (message->msg_flags & MSG_TRUNC)));
}

int socket_receive(Socket socket, void *into, uint32_t room, Address *from) {
    Address source = {0};
    struct msghdr message = {.msg_name = source.bytes,
                             .msg_namelen = sizeof source.bytes,
                             .msg_iov = &(struct iovec){into, room},
                             .msg_iovlen = 1};
    int size = receive(socket, &message, MSG_DONTWAIT);
    if (from) {
        source.size = message.msg_namelen;
        *from = source;
    }
    return size;
}

int socket_send(Socket socket, Bytes bytes, const Address *to) {
    return outcome_of(sendto(socket, bytes.data, bytes.size, MSG_DONTWAIT | MSG_NOSIGNAL,
                             to ? (const struct sockaddr *)to->bytes : NULL, to ? to->size : 0));
}

bool socket_send_waiting(Socket socket, const void *bytes, uint32_t size) {
    return send(socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

int socket_receive_waiting(Socket socket, void *into, uint32_t room) {
    return receive(socket,
                   &(struct msghdr){.msg_iov = &(struct iovec){into, room}, .msg_iovlen = 1}, 0);
}

uint64_t sockets_wait(const Socket *sockets, uint32_t count, int64_t wait_ns) {
    struct pollfd watched[64];
    ENSURE(count <= COUNT_OF(watched));
    for (uint32_t i = 0; i < count; i++) {
        watched[i] = (struct pollfd){sockets[i] ? sockets[i] : -1, POLLIN, 0};
    }
    ppoll(watched, count, &(struct timespec){wait_ns / NS_PER_SECOND, wait_ns % NS_PER_SECOND},
          NULL);
    uint64_t ready = 0;
    for (uint32_t i = 0; i < count; i++) {
        ready |= (uint64_t)(watched[i].revents != 0) << i;
    }
    return ready;
}

typedef union {
    struct cmsghdr head;
    uint8_t bytes[CMSG_SPACE(sizeof(int))];
} Attachment;

bool socket_hand_over(Socket over, Socket socket, Bytes note) {
    Attachment attached;
    memset(&attached, 0, sizeof attached);
    attached.head.cmsg_len = CMSG_LEN(sizeof socket);
    attached.head.cmsg_level = SOL_SOCKET;
    attached.head.cmsg_type = SCM_RIGHTS;
    memcpy(attached.bytes + CMSG_LEN(0), &socket, sizeof socket);
    struct msghdr message = {.msg_iov = &(struct iovec){(void *)note.data, note.size},
                             .msg_iovlen = 1,
                             .msg_control = &attached,
                             .msg_controllen = sizeof attached};
    return sendmsg(over, &message, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

int socket_take_over(Socket from, Socket *socket, void *note, uint32_t room) {
    Attachment attached;
    memset(&attached, 0, sizeof attached);
    struct msghdr message = {.msg_iov = &(struct iovec){note, room},
                             .msg_iovlen = 1,
                             .msg_control = &attached,
                             .msg_controllen = CMSG_LEN(sizeof *socket)};
    int size = receive(from, &message, MSG_DONTWAIT);
    *socket = attached.head.cmsg_len == CMSG_LEN(sizeof *socket)
                  ? socket_of(get_i32(attached.bytes + CMSG_LEN(0)))
                  : 0;
    return size;
}

// A socket's path must be short, so it leads through the open folder.
static Socket open_mailbox(const char *folder, const char *name, bool is_own) {
    struct sockaddr_un place = {.sun_family = AF_UNIX};
    int directory = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    Text path = TEXT_OVER(place.sun_path);
    text_add(&path, "/proc/self/fd/%d/%s", directory, name);
    Socket own = socket_of(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    bool ok = own && (is_own ? bind(own, (struct sockaddr *)&place, sizeof place)
                             : connect(own, (struct sockaddr *)&place, sizeof place)) == 0;
    int cause = errno;
    close(directory);
    if (!ok) {
        socket_close(&own);
    }
    errno = cause;
    return own;
}

Socket mailbox_open(const char *folder, const char *name, Error *err) {
    Socket own = open_mailbox(folder, name, true);
    if (!own) {
        error_set(err, ERR_FILE, "%s: cannot make a socket there: %s. Check its permissions.",
                  folder, strerror(errno));
    }
    return own;
}

Socket mailbox_reach(const char *folder, const char *name, bool *is_stale) {
    Socket own = open_mailbox(folder, name, false);
    *is_stale = !own && errno == ECONNREFUSED;
    return own;
}

void random_secret(void *into, uint32_t size) {
    ssize_t got = 0;
    while ((got = getrandom(into, size, 0)) < 0 && errno == EINTR) {
    }
    ENSURE(got == (ssize_t)size);
}
