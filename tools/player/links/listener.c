#include "tools/player/links/listener.h"

#include <sodium.h>

#include "tools/os/environment.h"
#include "tools/player/links/invite.h"

// At one time. Answering a knock takes a millisecond.
enum { MOST_PACKETS = 512, MOST_KNOCKS = 2, MOST_OF_A_LINE = 32, MOST_HANDED_OVER = 4 };

// A link's secret follows its last slash.
static void put_secret(char link[LINK_BYTES], const void *secret, uint32_t size) {
    Text text = {link, LINK_BYTES, (uint32_t)(strrchr(link, '/') + 1 - link)};
    text_add_code(&text, secret, size);
}

static void begin_link(char link[LINK_BYTES], const char *scheme, Socket socket) {
    Text text = text_over(link, LINK_BYTES);
    text_add(&text, "%s", scheme);
    socket_add_place(socket, &text);
    text_add(&text, "/");
}

static void change_secrets(Listener *listener) {
    if (listener->udp) {
        random_secret(listener->pass.secret, SECRET_BYTES);
        put_secret(listener->invite, &listener->pass, sizeof listener->pass);
    }
    if (listener->gateway.socket) {
        uint8_t secret[SECRET_BYTES];
        random_secret(secret, sizeof secret);
        put_secret(listener->browser_link, secret, sizeof secret);
        socket_send(listener->gateway.socket, (Bytes){secret, sizeof secret}, NULL);
    }
}

bool listener_open_udp(Listener *listener, const char *place, Error *err) {
    Invite own;
    if (!invite_read_place(&own, place, err) ||
        !address_find(&listener->address, own.host, own.port, err) ||
        !(listener->udp = udp_listen(&listener->address, err))) {
        return false;
    }
    random_secret(listener->keys.private_key, KEY_BYTES);
    key_pair_finish(&listener->keys);
    pass_pin(&listener->pass, &listener->keys);
    begin_link(listener->invite, INVITE_SCHEME, listener->udp);
    change_secrets(listener);
    return true;
}

static bool brief_gateway(Socket gateway, Socket tcp, const GatewayNote *note, Bytes cart) {
    bool ok = socket_hand_over(gateway, tcp, (Bytes){(const uint8_t *)note, sizeof *note});
    for (uint32_t at = 0; ok && at < cart.size; at += BRIDGE_PACKET_BYTES) {
        ok = socket_send_waiting(gateway, cart.data + at,
                                 min_u32(cart.size - at, BRIDGE_PACKET_BYTES));
    }
    return ok;
}

bool listener_open_gateway(Listener *listener, Bytes cart, Error *err) {
    Path program;
    if (!shipped_find("web/core.wasm", &program) || !shipped_find("cartty", &program)) {
        return error_set(err, ERR_FILE,
                         "browsers are served by `cartty`, which is not installed beside this "
                         "program. Host with `cartty run`.");
    }
    GatewayNote note = {.cart_bytes = cart.size};
    random_secret(note.secret, sizeof note.secret);
    Socket tcp = tcp_listen(&listener->address, err);
    const char *const args[] = {program.text, GATEWAY_ARGUMENT, NULL};
    bool ok = tcp && bridge_to_program(&listener->gateway, args, err) &&
              (brief_gateway(listener->gateway.socket, tcp, &note, cart) ||
               error_set(err, ERR_NETWORK, "%s cannot serve browsers. Install it again.", args[0]));
    if (ok) {
        begin_link(listener->browser_link, "http://", tcp);
        put_secret(listener->browser_link, note.secret, sizeof note.secret);
    } else {
        bridge_close(&listener->gateway);
    }
    socket_close(&tcp);
    return ok;
}

static void close_line(Listener *listener, int peer, const uint8_t *next_token) {
    socket_close(&listener->lines[peer].socket);
    listener->lines[peer] = (Line){0};
    net_host_reset_peer(listener->net, peer, next_token);
}

void listener_remove(Listener *listener, int peer) {
    net_host_remove(listener->net, peer);
    change_secrets(listener);
    for (int other = 0; other < NET_PEERS && listener->udp; other++) {
        PeerStatus status = listener->net->peers[other].status;
        if (status == PEER_NONE || status == PEER_AWAY) {
            close_line(listener, other, NULL);
        }
    }
}

// One that is free, or else the one that has been out of the game for longest.
static int spare_line(const Listener *listener) {
    int best = -1;
    for (int peer = 0; peer < NET_PEERS; peer++) {
        const Peer *own = &listener->net->peers[peer];
        if (own->status != PEER_HERE && !own->is_owner &&
            (best < 0 || listener->lines[peer].heard_ns < listener->lines[best].heard_ns)) {
            best = peer;
        }
    }
    return best;
}

int listener_adopt(Listener *listener, Socket socket, const uint8_t *token, int64_t now_ns) {
    int peer = spare_line(listener);
    close_line(listener, peer, token);
    listener->lines[peer] = (Line){.socket = socket, .heard_ns = now_ns};
    return peer;
}

static void send_packet(Listener *listener, Bytes packet, const Address *to) {
    if (packet.size && listener->carry) {
        listener->carry(packet, to);
    } else if (packet.size && socket_send(listener->udp, packet, to) > 0) {
        listener->sent_bytes += packet.size + UDP_HEADER_BYTES;
    }
}

static void send_sealed(Listener *listener, Line *line, Bytes message, const Address *to) {
    uint8_t packet[PACKET_BYTES];
    send_packet(listener, channel_seal(&line->channel, message, packet), to);
}

static void send_welcome(Listener *listener, const Line *line) {
    send_packet(listener, (Bytes){(const uint8_t *)&line->welcome, sizeof line->welcome},
                &line->address);
}

// A new secret makes the checks of earlier addresses worthless.
static void move_line(Listener *listener, int peer, const Address *address) {
    listener->lines[peer].address = *address;
    random_secret(listener->lines[peer].check_secret, SECRET_BYTES);
    listener->net->peers[peer].origin = address_machine(address);
}

// Somebody who has only overheard a knock gets no answer by repeating it.
static bool is_old_knock(Listener *listener, uint64_t knock, const Address *from) {
    for (const Line *line = listener->lines; line < listener->lines + NET_PEERS; line++) {
        if (line->channel.is_open && line->knock == knock && !line->channel.newest &&
            !memcmp(from, &line->address, sizeof *from)) {
            send_welcome(listener, line);
        }
    }
    bool is_old = false;
    for (uint32_t i = 0; i < min_u32(listener->knock_count, LISTENER_KNOCKS); i++) {
        is_old |= listener->knocks[i] == knock;
    }
    return is_old;
}

static void take_knock(Listener *listener, const Knock *knock, const Address *from,
                       int64_t now_ns) {
    Line line = {.knock = get_u64(knock->key), .heard_ns = now_ns};
    if (!knock_is_signed(knock, &listener->pass) || is_old_knock(listener, line.knock, from)) {
        return;
    }
    listener->knocks[listener->knock_count++ % LISTENER_KNOCKS] = line.knock;
    int peer = spare_line(listener);
    line.welcome.channel = (uint8_t)peer;
    random_secret(line.welcome.salt, sizeof line.welcome.salt);
    if (welcome_make(&line.welcome, knock, &listener->pass, &listener->keys, &line.channel)) {
        close_line(listener, peer, NULL);
        listener->lines[peer] = line;
        move_line(listener, peer, from); // Only who gets the welcome there has the keys.
        send_welcome(listener, &listener->lines[peer]);
    }
}

// A guest's address may change, as when a laptop moves to another network. But a packet can name
// anybody's as its source, so a new one gets no more bytes than came from it, until the guest has
// shown that they receive there.
static void check_address(Listener *listener, int peer, Bytes message, const Address *from) {
    Line *line = &listener->lines[peer];
    uint8_t hash[TAG_BYTES];
    AddressCheck check = {.kind = MESSAGE_ADDRESS_CHECK};
    seal_hash(hash, sizeof hash, (Bytes){from->bytes, from->size}, line->check_secret);
    memcpy(check.proof, hash, sizeof check.proof);
    if (is_address_check(message)) {
        if (sodium_memcmp(message.data, &check, sizeof check) == 0) {
            move_line(listener, peer, from);
        }
    } else if (message.size >= sizeof check) {
        send_sealed(listener, line, (Bytes){(const uint8_t *)&check, sizeof check}, from);
    }
}

void listener_take_packet(Listener *listener, uint8_t *packet, uint32_t size, const Address *from,
                          int64_t now_ns) {
    if (size == sizeof(Knock) && packet[0] == PACKET_KNOCK) {
        take_knock(listener, (const Knock *)packet, from, now_ns);
    } else if (size && packet[0] < NET_PEERS) {
        Line *line = &listener->lines[packet[0]];
        uint32_t newest = line->channel.newest;
        Bytes message = channel_unseal(&line->channel, packet, size);
        if (message.size && (line->channel.newest != newest || is_address_check(message)) &&
            memcmp(from, &line->address, sizeof *from) != 0) {
            check_address(listener, packet[0], message, from);
        }
        if (message.size && !is_address_check(message)) {
            line->heard_ns = now_ns;
            net_host_receive(listener->net, packet[0], message, now_ns);
        }
    }
}

static void receive_packets(Listener *listener, int64_t now_ns) {
    uint8_t packet[PACKET_BYTES];
    Address from;
    uint32_t knocks = listener->knock_count;
    for (int i = 0; i < MOST_PACKETS; i++) {
        int size = socket_receive(listener->udp, packet, sizeof packet, &from);
        if (size == SOCKET_HAS_NOTHING) {
            return;
        }
        if (size > 0 && size <= PACKET_BYTES &&
            (packet[0] != PACKET_KNOCK || listener->knock_count - knocks < MOST_KNOCKS)) {
            listener_take_packet(listener, packet, (uint32_t)size, &from, now_ns);
        }
    }
}

static void receive_line(Listener *listener, int peer, int64_t now_ns) {
    Line *line = &listener->lines[peer];
    uint8_t message[NET_MESSAGE_BYTES];
    int size = 1;
    for (int i = 0; i < MOST_OF_A_LINE && size > 0; i++) {
        size = socket_receive(line->socket, message, sizeof message, NULL);
        if (size > 0 && size <= NET_MESSAGE_BYTES) {
            line->heard_ns = now_ns;
            net_host_receive(listener->net, peer, (Bytes){message, (uint32_t)size}, now_ns);
        }
    }
    if (size == SOCKET_HAS_ENDED) {
        close_line(listener, peer, NULL);
    }
}

// The note is the guest's token, if their process knows who they are. False when `from` has ended.
static bool receive_sockets(Listener *listener, Socket from, int64_t now_ns) {
    int size = 1;
    for (int i = 0; i < MOST_HANDED_OVER && size > 0; i++) {
        uint8_t token[NET_TOKEN_BYTES];
        Socket socket = 0;
        size = socket_take_over(from, &socket, token, sizeof token);
        if (socket) {
            listener_adopt(listener, socket, size == sizeof token ? token : NULL, now_ns);
        }
    }
    return size != SOCKET_HAS_ENDED;
}

void listener_receive(Listener *listener, int64_t now_ns) {
    enum { UDP = NET_PEERS, MAILBOX, GATEWAY, SOCKETS };
    Socket sockets[SOCKETS] = {[UDP] = listener->udp, listener->mailbox, listener->gateway.socket};
    for (int peer = 0; peer < NET_PEERS; peer++) {
        const Peer *own = &listener->net->peers[peer];
        if (listener->lines[peer].socket && own->status == PEER_GONE && !own->owes_bye) {
            close_line(listener, peer, NULL);
        }
        sockets[peer] = listener->lines[peer].socket;
    }
    uint64_t ready = sockets_wait(sockets, SOCKETS, 0);
    for (int peer = 0; peer < NET_PEERS; peer++) {
        if (ready >> peer & 1) {
            receive_line(listener, peer, now_ns);
        }
    }
    if (ready >> UDP & 1) {
        receive_packets(listener, now_ns);
    }
    if (ready >> MAILBOX & 1) {
        receive_sockets(listener, listener->mailbox, now_ns);
    }
    if ((ready >> GATEWAY & 1) && !receive_sockets(listener, sockets[GATEWAY], now_ns)) {
        bridge_close(&listener->gateway);
        listener->browser_link[0] = '\0';
    }
}

// What a line has no room for is lost, as it may be on any.
void listener_send(void *listener, int peer, Bytes message) {
    Listener *own = listener;
    Line *line = &own->lines[peer];
    if (line->socket) {
        own->sent_bytes += (uint64_t)max_int(socket_send(line->socket, message, NULL), 0);
    } else {
        send_sealed(own, line, message, &line->address);
    }
}

void listener_close(Listener *listener) {
    for (int peer = 0; peer < NET_PEERS; peer++) {
        socket_close(&listener->lines[peer].socket);
    }
    socket_close(&listener->udp);
    socket_close(&listener->mailbox);
    bridge_close(&listener->gateway);
}
