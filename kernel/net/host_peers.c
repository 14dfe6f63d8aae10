// Who comes and goes, and what the host takes from their messages.
#include "kernel/net/host.h"

#define STRIKE_LAPSES_NS (30 * NS_PER_SECOND)

enum { MOST_STRIKES = 4, MOST_TICKS_EARLY = 32 };

void peer_vacate(NetHost *host, Peer *peer, int64_t reserved_ns) {
    if (peer->status == PEER_HERE && peer->seat != NET_NO_SEAT) {
        host->seats[peer->seat] = (HostSeat){NULL, peer->hello, peer->origin, reserved_ns, true};
    }
    peer->seat = NET_NO_SEAT;
    peer->status = PEER_AWAY;
}

void peer_dismiss(NetHost *host, Peer *peer, ByeReason reason) {
    peer_vacate(host, peer, 0);
    peer->status = PEER_GONE;
    peer->reason = reason;
    peer->owes_bye = reason != BYE_LEFT;
}

void peer_needs_state_again(NetHost *host, Peer *peer, ByeReason if_often, int64_t now_ns) {
    peer->strikes = now_ns - peer->strike_ns > STRIKE_LAPSES_NS ? 1 : peer->strikes + 1;
    peer->strike_ns = now_ns;
    peer->needs_state = true;
    peer->has_state = false;
    if (peer->strikes > MOST_STRIKES) {
        peer_dismiss(host, peer, if_often);
    }
}

void net_host_reset_peer(NetHost *host, int peer, const uint8_t *token) {
    Peer *own = &host->peers[peer];
    peer_vacate(host, own, own->pulse.heard_ns + NET_RESERVED_NS);
    *own = (Peer){.seat = NET_NO_SEAT, .has_token = token != NULL};
    if (token) {
        memcpy(own->hello.token, token, NET_TOKEN_BYTES);
    }
}

void net_host_remove(NetHost *host, int peer) {
    if (peer < NET_PEERS && host->peers[peer].status == PEER_HERE && !host->peers[peer].is_owner) {
        memcpy(host->bans[host->ban_count++ % NET_BANS], host->peers[peer].hello.token,
               NET_TOKEN_BYTES);
        peer_dismiss(host, &host->peers[peer], BYE_REMOVED);
    }
}

// One of zeros is nobody's.
static bool is_same_token(const uint8_t *a, const uint8_t *b) {
    uint8_t difference = 0;
    uint8_t any = 0;
    for (int i = 0; i < NET_TOKEN_BYTES; i++) {
        difference |= a[i] ^ b[i];
        any |= a[i];
    }
    return any && !difference;
}

// Anyone can give any name. So while a seat is kept, its name counts only from the same machine,
// and not at all where machines cannot be told apart.
static bool has_name_of(const Peer *peer, const HostSeat *seat, int64_t now_ns) {
    return seat->last.version && !memcmp(seat->last.name, peer->hello.name, SEAT_NAME_BYTES) &&
           (now_ns >= seat->reserved_ns || (peer->origin && peer->origin == seat->origin));
}

// Their own, or one that had their name, or one that is kept for nobody, or any.
static int choose_seat(const NetHost *host, const Peer *peer, int64_t now_ns) {
    int best = NET_NO_SEAT;
    for (int number = host->desc.takes_seat, best_rank = 0; number < INPUT_PLAYERS; number++) {
        const HostSeat *seat = &host->seats[number];
        int rank = is_same_token(seat->last.token, peer->hello.token) ? 4
                   : has_name_of(peer, seat, now_ns)                  ? 3
                   : now_ns >= seat->reserved_ns                      ? 2
                                                                      : 1;
        if (!seat->peer && rank > best_rank) {
            best = number;
            best_rank = rank;
        }
    }
    return best;
}

static void admit(NetHost *host, Peer *peer, int64_t now_ns) {
    int watchers = 0;
    for (Peer *other = host->peers; other < host->peers + NET_PEERS; other++) {
        if (other != peer && (other->status == PEER_HERE || other->status == PEER_AWAY) &&
            is_same_token(other->hello.token, peer->hello.token)) {
            peer_dismiss(host, other, BYE_REPLACED);
        }
        watchers += other->status == PEER_HERE && other->seat == NET_NO_SEAT;
    }
    bool is_banned = false;
    for (int i = 0; i < NET_BANS; i++) {
        is_banned |= is_same_token(host->bans[i], peer->hello.token);
    }
    int seat = peer->hello.only_watches ? NET_NO_SEAT : choose_seat(host, peer, now_ns);
    if (is_banned || (seat == NET_NO_SEAT && watchers == NET_WATCHERS)) {
        peer_dismiss(host, peer, is_banned ? BYE_REMOVED : BYE_FULL);
        return;
    }
    peer->status = PEER_HERE;
    peer->seat = seat;
    if (seat != NET_NO_SEAT) {
        host->seats[seat].peer = peer;
        host->seats[seat].must_release = true;
    }
}

static void take_hello(NetHost *host, Peer *peer, StreamIn *in, int64_t now_ns) {
    const Cart *cart = host->desc.console->cart;
    bool is_other = in->rest.size >= sizeof(uint16_t) && get_u16(in->rest.data) != NET_VERSION;
    NetHello hello;
    stream_get(in, &hello, sizeof hello);
    if (peer->status == PEER_NONE && is_other) {
        peer_dismiss(host, peer, BYE_VERSION);
    } else if (peer->status == PEER_NONE && !in->failed) {
        if (peer->has_token) {
            memcpy(hello.token, peer->hello.token, NET_TOKEN_BYTES);
        }
        peer->hello = hello;
        seat_name_set(peer->hello.name, (Bytes){hello.name, SEAT_NAME_BYTES});
        upload_begin(&peer->upload, cart->image, 0);
        admit(host, peer, now_ns);
    }
    peer->needs_state |= hello.cart == cart->checksum && peer->upload.had.epoch == 0;
}

static void take_events(const NetHost *host, Peer *peer, const NetInput *input, StreamIn *in) {
    Outbox *outbox = &peer->outbox;
    InputEvent event = {0};
    for (uint16_t number = input->first_event; stream_has_more(in); number++) {
        uint8_t later = 0;
        stream_get(in, &later, 1);
        message_get_event(in, &event);
        int32_t early = ticks_between(host->ledger.end, input->received + later);
        if (!in->failed && number == outbox->added && outbox_count(outbox) < OUTBOX_EVENTS) {
            bool is_timely = early > 0 && early <= MOST_TICKS_EARLY;
            outbox_add(outbox, &event, host->ledger.end + (is_timely ? (uint32_t)early : 0));
        }
    }
}

static void take_input(NetHost *host, Peer *peer, StreamIn *in, bool is_newest, int64_t now_ns) {
    NetInput input;
    stream_get(in, &input, sizeof input);
    if (in->failed || !peer->upload.had.epoch) {
        return;
    }
    take_events(host, peer, &input, in);
    if (peer->is_owner && (int8_t)(input.order_count - peer->order_count) > 0) {
        peer->order_count = input.order_count;
        host->order = input.order;
    }
    if (!is_newest || input.epoch != peer->upload.had.epoch || peer->needs_state ||
        ticks_between(input.received, host->ledger.end) < 0) {
        return;
    }
    peer->flags = input.flags;
    peer->received = input.received;
    peer->credit = peer->has_played ? peer->credit : OUTBOX_EVENTS;
    peer->has_state = peer->has_played = true;
    if ((input.flags & GUEST_SAW_END) && host->has_ended) {
        peer_dismiss(host, peer, BYE_LEFT);
    } else if (input.flags & GUEST_DIFFERS) {
        host->differing = peer;
        peer_needs_state_again(host, peer, BYE_DIFFERS, now_ns);
    }
}

void net_host_receive(NetHost *host, int peer, Bytes message, int64_t now_ns) {
    Peer *own = &host->peers[peer];
    StreamIn in = {message, message.size > NET_MESSAGE_BYTES};
    NetHead head;
    stream_get(&in, &head, sizeof head);
    if (in.failed || (own->status == PEER_NONE && head.kind != NET_HELLO)) {
        return;
    }
    bool is_newest = pulse_hear(&own->pulse, &head, now_ns);
    if (head.kind == NET_BYE && own->status != PEER_GONE) {
        peer_dismiss(host, own, BYE_LEFT);
    } else if (own->status == PEER_GONE) {
        own->owes_bye = own->reason != BYE_LEFT;
    } else if (own->status == PEER_AWAY && is_newest) {
        admit(host, own, now_ns);
    }
    if (head.kind == NET_HELLO) {
        take_hello(host, own, &in, now_ns);
    } else if (head.kind == NET_INPUT && own->status == PEER_HERE) {
        take_input(host, own, &in, is_newest, now_ns);
    } else if (head.kind == NET_HAD && in.rest.size == sizeof(NetHad)) {
        NetHad had;
        stream_get(&in, &had, sizeof had);
        upload_acknowledge(&own->upload, &had, &own->pulse);
    }
}

static void add_member(Roster *roster, int peer, int seat, int delay_ms, const uint8_t *name) {
    Member *member = &roster->members[roster->count++];
    *member = (Member){(uint8_t)peer, (int8_t)seat, (uint16_t)delay_ms, {0}};
    memcpy(member->name, name, SEAT_NAME_BYTES);
}

// Those who are still joining have a place already, so the host must be able to remove them.
void net_host_roster(const NetHost *host, Roster *roster) {
    roster->own_peer = NET_HOST_PEER;
    roster->awaited = (uint8_t)host->awaited;
    roster->count = 0;
    if (host->desc.takes_seat) {
        add_member(roster, NET_HOST_PEER, 0, 0, host->desc.name);
    }
    for (int place = 0; place < INPUT_PLAYERS + NET_PEERS; place++) {
        bool is_seat = place < INPUT_PLAYERS;
        const Peer *peer = is_seat ? host->seats[place].peer : &host->peers[place - INPUT_PLAYERS];
        if (peer && peer->status == PEER_HERE && is_seat == (peer->seat != NET_NO_SEAT)) {
            add_member(roster, (int)(peer - host->peers), peer->seat,
                       peer->has_played ? peer->pulse.usual_us / 1000 : NET_IS_JOINING,
                       peer->hello.name);
        }
    }
}

bool net_host_has_guests(const NetHost *host) {
    for (int peer = 0; peer < NET_PEERS; peer++) {
        if (host->peers[peer].status == PEER_HERE) {
            return true;
        }
    }
    return false;
}
