// tools/player/links/caller.h: a guest's line to the host: a sealed channel over UDP, or a socket
// that leads to an arcade.
#ifndef TOOLS_PLAYER_LINKS_CALLER_H
#define TOOLS_PLAYER_LINKS_CALLER_H

#include "kernel/net/guest.h"
#include "tools/os/socket.h"
#include "tools/player/links/seal.h"

// Give it `net`, and a `socket` unless it is to use UDP. Leave the rest zero.
typedef struct {
    NetGuest *net;
    Socket socket;
    bool is_udp;
    bool was_refused; // The host's machine says that nothing listens.
    Pass pass;
    KeyPair keys;
    Channel channel;
    uint64_t sent_bytes; // With the headers of UDP and IPv4.
} Caller;

bool caller_open_udp(Caller *caller, const char *invite, Error *err);

void caller_receive(Caller *caller, int64_t now_ns);
void caller_take_packet(Caller *caller, uint8_t *packet, uint32_t size, int64_t now_ns);
void caller_send(void *caller, Bytes message); // As a NetGuestDesc's.

#endif
