// tools/player/links/listener.h: a host's lines to its guests. Some are sealed channels of one UDP
// socket. The others are pairs of sockets, which a trusted process has handed over: another of the
// arcade's, or the gateway that serves browsers. Each call does a bounded amount of work, however
// much has come.
#ifndef TOOLS_PLAYER_LINKS_LISTENER_H
#define TOOLS_PLAYER_LINKS_LISTENER_H

#include "kernel/net/host.h"
#include "tools/os/bridge.h"
#include "tools/player/links/seal.h"

enum { LISTENER_KNOCKS = 1024, UDP_HEADER_BYTES = 28, LINK_BYTES = 128 };

// What `cartty` is started with to be the gateway. It is handed a listening socket with this note,
// then sent the cart, and then each new secret.
#define GATEWAY_ARGUMENT "--serve-browsers"
typedef struct {
    uint8_t secret[SECRET_BYTES];
    uint32_t cart_bytes;
} GatewayNote;

typedef struct {
    Socket socket; // Or else the rest.
    Channel channel;
    Address address;                    // At which the guest has shown that they receive.
    uint8_t check_secret[SECRET_BYTES]; // For the checks of their next one.
    Welcome welcome;
    uint64_t knock;
    int64_t heard_ns;
} Line;

// Give it `net`, and leave the rest zero. It then listens to nothing.
typedef struct {
    NetHost *net;
    Address address;
    Socket udp;
    void (*carry)(Bytes packet, const Address *to); // Optional: a simulated network, in its place.
    Socket mailbox;                                 // The owner may set it.
    Bridge gateway;
    KeyPair keys;
    Pass pass;
    Line lines[NET_PEERS];
    uint64_t knocks[LISTENER_KNOCKS]; // A ring of those that were answered. None is a second time.
    uint32_t knock_count;
    uint64_t sent_bytes; // With the headers of UDP and IPv4.
    char invite[LINK_BYTES];
    char browser_link[LINK_BYTES];
} Listener;

bool listener_open_udp(Listener *listener, const char *place, Error *err); // [ADDRESS:]PORT
bool listener_open_gateway(Listener *listener, Bytes cart, Error *err);    // At the same place.

// Takes the socket. Returns the number of its peer. The token may be NULL.
int listener_adopt(Listener *listener, Socket socket, const uint8_t *token, int64_t now_ns);

// Also changes the invite and the link, and closes the lines that the old ones have opened to
// anybody who is not in the game now.
void listener_remove(Listener *listener, int peer);

void listener_receive(Listener *listener, int64_t now_ns);
void listener_take_packet(Listener *listener, uint8_t *packet, uint32_t size, const Address *from,
                          int64_t now_ns);
void listener_send(void *listener, int peer, Bytes message); // As a NetHostDesc's.
void listener_close(Listener *listener);

#endif
