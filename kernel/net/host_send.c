// What the host sends. How much depends on the time alone, and not on how much a guest asks.
#include "kernel/history/state.h"
#include "kernel/net/host.h"

#define ROSTER_NS (500 * NS_PER_MS)
#define STATE_GAP_NS (250 * NS_PER_MS) // Writing a large state takes a tick's time.
#define PIECE_GAP_NS (NS_PER_MS / 4)

enum { MOST_PIECES = 24, MOST_TICKS_MESSAGES = 8 }; // For one peer at a time.
enum { PIECES_FOR_ALL = 72 }; // Sealing more at a time could cost a small machine a tick.

static void send_to(const NetHost *host, const Peer *peer, const NetMessage *message) {
    host->desc.send(host->desc.user, (int)(peer - host->peers), message_bytes(message));
}

static bool awaits_pieces(const Peer *peer) {
    return peer->status == PEER_HERE && !peer->needs_state && !peer->has_state &&
           !upload_is_done(&peer->upload);
}

static bool is_getting_state(const Peer *peer) {
    return peer->upload.had.epoch && !peer->needs_state && !peer->has_state;
}

static int count_uploads(const NetHost *host) {
    int count = 0;
    for (int peer = 0; peer < NET_PEERS; peer++) {
        count += awaits_pieces(&host->peers[peer]);
    }
    return count;
}

bool net_host_is_uploading(const NetHost *host) {
    return count_uploads(host) > 0;
}

static void write_state(NetHost *host, int64_t now_ns) {
    const Console *console = host->desc.console;
    uint8_t *end = host->desc.state_room;
    StreamOut out = stream_into(&end);
    state_write(console, &out);
    host->state = (Bytes){host->desc.state_room, out.size_bytes};
    host->state_tick = console->ticks;
    host->state_ns = now_ns;
    for (Peer *peer = host->peers; peer < host->peers + NET_PEERS; peer++) {
        peer->needs_state |= is_getting_state(peer);
    }
}

// One that is on its way to somebody serves the next too, for as long as the records since last.
static bool prepare_state(NetHost *host, int64_t now_ns) {
    bool is_in_use = false;
    for (const Peer *peer = host->peers; peer < host->peers + NET_PEERS; peer++) {
        is_in_use |= peer->status == PEER_HERE && is_getting_state(peer);
    }
    if (host->state.size && ledger_reaches(&host->ledger, host->state_tick) &&
        (is_in_use || host->state_tick == host->ledger.end)) {
        return true;
    }
    if (!host->has_game || (host->state.size && now_ns - host->state_ns < STATE_GAP_NS)) {
        return false;
    }
    write_state(host, now_ns);
    return true;
}

static void send_pieces(NetHost *host, Peer *peer, int64_t now_ns) {
    NetMessage message;
    int share = min_int(PIECES_FOR_ALL / max_int(count_uploads(host), 1), MOST_PIECES);
    int64_t most = min_i64((now_ns - peer->sent_ns) / PIECE_GAP_NS, share);
    for (; most > 0 && upload_next(&peer->upload, &peer->pulse, now_ns, &message); most--) {
        send_to(host, peer, &message);
        peer->sent_ns = now_ns;
    }
}

static void send_ticks(NetHost *host, Peer *peer, int64_t now_ns) {
    const Ledger *ledger = &host->ledger;
    bool is_silent = peer_is_silent(peer, now_ns);
    int64_t gap_ns = is_silent                                          ? NET_IDLE_NS
                     : peer->sent != ledger->end                        ? NET_LEAST_GAP_NS
                     : peer->received != ledger->end || host->has_ended ? NET_RESEND_NS
                                                                        : NET_IDLE_NS;
    if (now_ns - peer->sent_ns < gap_ns) {
        return;
    }
    peer->sent_ns = now_ns;
    peer->sent = ledger->end;
    uint8_t flags = (host->waits ? HOST_WAITS : 0) | (host->has_ended ? HOST_ENDS : 0) |
                    (host->is_open ? HOST_IS_OPEN : 0) | (peer->is_owner ? HOST_IS_YOURS : 0);
    NetTicks ticks = {peer->upload.had.epoch, flags,       (int8_t)peer->seat,
                      peer->outbox.taken,     ledger->end, peer->received};
    int left = is_silent ? 1 : MOST_TICKS_MESSAGES;
    do {
        NetMessage message;
        message_begin(&message, NET_TICKS, &peer->pulse, now_ns);
        message_add(&message, &ticks, sizeof ticks);
        ticks.first = ledger_write(ledger, ticks.first, &message);
        send_to(host, peer, &message);
    } while (ticks.first != ledger->end && --left > 0);
}

static void send_roster(const NetHost *host, Peer *peer, int64_t now_ns) {
    Roster roster;
    NetMessage message;
    net_host_roster(host, &roster);
    roster.own_peer = (uint8_t)(peer - host->peers);
    message_begin(&message, NET_ROSTER, &peer->pulse, now_ns);
    message_add(&message, &roster, offsetof(Roster, members) + roster.count * sizeof(Member));
    send_to(host, peer, &message);
    peer->roster_ns = now_ns;
}

static void send_bye(const NetHost *host, Peer *peer, int64_t now_ns) {
    NetMessage message;
    message_begin(&message, NET_BYE, &peer->pulse, now_ns);
    message_add(&message, &(NetBye){NET_VERSION, (uint8_t)peer->reason}, sizeof(NetBye));
    send_to(host, peer, &message);
    peer->owes_bye = false;
    peer->sent_ns = now_ns;
}

static void look_after(NetHost *host, Peer *peer, int64_t now_ns) {
    if (now_ns - peer->pulse.heard_ns > NET_AWAY_NS) {
        peer_vacate(host, peer, now_ns + NET_RESERVED_NS);
    } else if (peer->upload.had.epoch && !peer->needs_state &&
               !ledger_reaches(&host->ledger, peer->received)) {
        peer_needs_state_again(host, peer, BYE_TOO_SLOW, now_ns);
    } else if (host->has_ended && !peer->has_state && !is_getting_state(peer)) {
        peer_dismiss(host, peer, BYE_ENDED);
    } else if (peer->needs_state && prepare_state(host, now_ns)) {
        upload_begin(&peer->upload, host->state, (uint8_t)(peer->upload.had.epoch % UINT8_MAX + 1));
        peer->received = host->state_tick;
        peer->needs_state = false;
    }
}

void net_host_send(NetHost *host, int64_t now_ns) {
    for (Peer *peer = host->peers; peer < host->peers + NET_PEERS; peer++) {
        if (peer->status == PEER_HERE) {
            look_after(host, peer, now_ns);
        }
        if (peer->owes_bye && now_ns - peer->sent_ns >= NET_LEAST_GAP_NS) {
            send_bye(host, peer, now_ns);
        }
        if (peer->status != PEER_HERE) {
            continue;
        }
        if (peer->has_state) {
            send_ticks(host, peer, now_ns);
        } else if (awaits_pieces(peer) && !peer_is_silent(peer, now_ns)) {
            send_pieces(host, peer, now_ns);
        }
        if (now_ns - peer->roster_ns >= ROSTER_NS) {
            send_roster(host, peer, now_ns);
        }
    }
}
