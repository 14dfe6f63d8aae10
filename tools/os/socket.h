// tools/os/socket.h: lines to other processes and machines. Most carry whole packets: UDP, and
// pairs of sockets on this machine. One end of a pair can be handed to another process, which is
// how an arcade's guests and browsers reach a host. No call waits unless it says so. A page has
// none.
#ifndef TOOLS_OS_SOCKET_H
#define TOOLS_OS_SOCKET_H

#include "kernel/base/error.h"

typedef int Socket; // Zero is none, which is what a call gives when it fails.

typedef struct {
    _Alignas(8) uint8_t bytes[28];
    uint32_t size;
} Address;

// The name is a host's, or an IPv4 or IPv6 address. An empty one is all of this machine's IPv4
// addresses. Only looking up a host uses the heap.
bool address_find(Address *address, const char *name, uint16_t port, Error *err);

// The same for every port of one machine, and never zero.
uint64_t address_machine(const Address *address);

// Adds what others would call a listening socket, such as "192.168.1.5:7777" or "[::1]:7777".
void socket_add_place(Socket socket, Text *text);

Socket udp_listen(const Address *address, Error *err);
Socket udp_connect(const Address *address, Error *err);

// For clients that speak first: one can be accepted once it has, or has been silent for seconds.
Socket tcp_listen(const Address *address, Error *err);
Socket tcp_accept(Socket listener);

bool socket_pair(Socket ends[2], Error *err);
void socket_close(Socket *socket); // Harmless on none.

// Of a packet, or of as much of a stream as fits. A packet that does not fit gives more than the
// room. For UDP the end is only a hint: an empty packet, or word that nobody listens. `from` may be
// NULL.
enum { SOCKET_HAS_NOTHING = 0, SOCKET_HAS_ENDED = -1 };
int socket_receive(Socket socket, void *into, uint32_t room, Address *from);

// Gives how much was taken, in the same way. `to` is NULL unless the socket is a listening UDP one.
int socket_send(Socket socket, Bytes bytes, const Address *to);

// For a pair. Both wait, until the other end closes or a signal comes.
bool socket_send_waiting(Socket socket, const void *bytes, uint32_t size);
int socket_receive_waiting(Socket socket, void *into, uint32_t room);

// Waits for up to 64, of which any may be none. Gives a bit for each that has something.
uint64_t sockets_wait(const Socket *sockets, uint32_t count, int64_t wait_ns);

// Sends a copy of `socket` with a note, over a pair or to a mailbox.
bool socket_hand_over(Socket over, Socket socket, Bytes note);

// Gives as socket_receive does. `socket` is none if the packet came with none.
int socket_take_over(Socket from, Socket *socket, void *note, uint32_t room);

// A mailbox has a name in a folder, so only those who may enter that can reach it. The second sets
// `is_stale` if its process has gone.
Socket mailbox_open(const char *folder, const char *name, Error *err);
Socket mailbox_reach(const char *folder, const char *name, bool *is_stale);

// From the system's generator. It waits until that is ready.
void random_secret(void *into, uint32_t size);

#endif
