#include "kernel/net/guest.h"

#define LONGEST_STEP_NS (250 * NS_PER_MS)

// In ticks. A player keeps so much ahead of the slowest messages that one may be lost, and its
// event still come in time. A watcher keeps behind the records.
enum { PLAYER_MARGIN = 2, WATCHER_MARGIN = -3, PACE_MOST_RISE = 4, PACE_DROP = 8 };

static const char *const BYE_TEXTS[BYE_REASONS] = {
    [BYE_LEFT] = "the host has closed the connection. Join again.",
    [BYE_FULL] = "the game is full, with four players and 16 watchers. Join when one has left.",
    [BYE_REMOVED] = "the host has removed you from the game.",
    [BYE_REPLACED] = "you have joined again elsewhere, so the game has ended here.",
    [BYE_ENDED] = "the host has ended the game.",
    [BYE_TOO_SLOW] = "this machine or its connection is too slow to keep up with the game.",
    [BYE_DIFFERS] = "the game keeps differing from the host's. Use the same version of Cartty.",
};

void net_guest_init(NetGuest *guest, const NetGuestDesc *desc, int64_t now_ns) {
    guest->desc = *desc;
    guest->desc.hello.version = NET_VERSION;
    guest->desc.hello.cart = 0;
    guest->now_ns = now_ns;
    guest->sent_ns = now_ns - NET_IDLE_NS;
    guest->host.seat = NET_NO_SEAT;
}

static void fail(NetGuest *guest, const char *why) {
    if (!guest->failure.code && !net_guest_has_end(guest)) {
        error_set(&guest->failure, ERR_NETWORK, "%s", why);
    }
}

void net_guest_lose_line(NetGuest *guest) {
    fail(guest, guest->pulse.has_heard
                    ? "the host has gone: its game has ended, or the connection is lost. If it is "
                      "still playing, join again to get your seat back."
                    : "the host does not answer. Either the invite is wrong or out of date, or "
                      "the game has ended, or a firewall is in the way. Ask for the invite again.");
}

static void take_bye(NetGuest *guest, StreamIn *in) {
    NetBye bye;
    stream_get(in, &bye, sizeof bye);
    if (!in->failed && bye.version != NET_VERSION) {
        error_set(&guest->failure, ERR_NETWORK,
                  "the host has another version of Cartty: its protocol is %u, and this one's is "
                  "%u. Update %s.",
                  bye.version, NET_VERSION, bye.version > NET_VERSION ? "this one" : "the host's");
    } else if (!in->failed) {
        bool is_known = bye.reason < BYE_REASONS && BYE_TEXTS[bye.reason];
        fail(guest, BYE_TEXTS[is_known ? bye.reason : BYE_LEFT]);
    }
}

static void begin_download(NetGuest *guest, const NetPiece *piece) {
    uint32_t size = piece->whole_bytes;
    uint8_t *room = NULL;
    if (piece->epoch) {
        room = size <= guest->state_room_bytes ? guest->state_room : NULL;
    } else if (size <= NET_MOST_CART_BYTES) {
        room = guest->desc.room_for_cart(guest->desc.user, size);
    }
    if (room) {
        guest->download = (Download){room, size, {.epoch = piece->epoch}};
    } else {
        fail(guest, "the host's game is too large to be sent. A shared cart may have up to 256M.");
    }
}

static void take_piece(NetGuest *guest, StreamIn *in) {
    Download *download = &guest->download;
    NetPiece piece;
    stream_get(in, &piece, sizeof piece);
    if (in->failed || !piece.whole_bytes || (piece.epoch != 0) != (guest->cart != NULL)) {
        return;
    }
    if (!download->size || (int8_t)(piece.epoch - download->had.epoch) > 0) {
        begin_download(guest, &piece);
    }
    if (piece.epoch == download->had.epoch) {
        download_take(download, &piece, in->rest);
        guest->has_news_for_host = true;
    }
}

static int64_t ticks_ns(const NetGuest *guest, int64_t ticks) {
    return ticks * NS_PER_SECOND / guest->cart->settings.tick_rate;
}

// A message that leaves now reaches the host a round trip after this one left it. That does not
// depend on how the guest has run so far, so following it cannot swing. The pace rises quickly and
// sinks slowly, to stay near the slowest messages. It is kept from the ledger's end, since tick
// numbers wrap around.
static void set_pace(NetGuest *guest, int64_t now_ns) {
    bool plays = guest->host.seat != NET_NO_SEAT;
    int64_t lead = ticks_between(guest->ledger.end, guest->host.ticks) - INT64_C(1) +
                   (plays ? PLAYER_MARGIN : WATCHER_MARGIN);
    int64_t sample_ns =
        ticks_ns(guest, lead) + (plays ? guest->pulse.latest_ms * NS_PER_MS : 0) - now_ns;
    int64_t rise_ns = sample_ns - guest->pace_ns;
    if (!guest->has_pace || rise_ns < -ticks_ns(guest, PACE_DROP)) {
        guest->pace_ns = sample_ns;
    } else {
        guest->pace_ns +=
            rise_ns > 0 ? min_i64(rise_ns, ticks_ns(guest, PACE_MOST_RISE)) / 4 : rise_ns / 64;
    }
    guest->has_pace = !(guest->host.flags & HOST_WAITS);
}

static void take_ticks(NetGuest *guest, StreamIn *in, bool is_newest, int64_t now_ns) {
    Ledger *ledger = &guest->ledger;
    Outbox *outbox = &guest->outbox;
    NetTicks ticks;
    stream_get(in, &ticks, sizeof ticks);
    if (in->failed || !guest->epoch || ticks.epoch != guest->epoch || ticks.seat < NET_NO_SEAT ||
        ticks.seat >= INPUT_PLAYERS) {
        return;
    }
    uint32_t end = ledger->end;
    ledger_read(ledger, ticks.first, in, guest->needed);
    guest->pace_ns -= ticks_ns(guest, ledger->end - end);
    guest->has_news |= ledger->end != end;
    if (ticks.ticks == ledger->end &&
        (uint16_t)(ticks.taken - outbox->taken) <= outbox_count(outbox)) {
        guest->has_news |= outbox->taken != ticks.taken;
        outbox->taken = ticks.taken;
    }
    if (is_newest) {
        guest->host = ticks;
        guest->has_ticks = true;
        set_pace(guest, now_ns);
    }
}

static void take_roster(NetGuest *guest, Bytes content) {
    Roster roster = {0};
    memcpy(&roster, content.data, min_u32(content.size, sizeof roster));
    bool is_sound = content.size <= sizeof roster &&
                    content.size == offsetof(Roster, members) + roster.count * sizeof(Member);
    for (int i = 0; is_sound && i < roster.count; i++) {
        is_sound = roster.members[i].seat >= NET_NO_SEAT && roster.members[i].seat < INPUT_PLAYERS;
    }
    if (is_sound) {
        guest->roster = roster;
    }
}

void net_guest_receive(NetGuest *guest, Bytes message, int64_t now_ns) {
    StreamIn in = {message, message.size > NET_MESSAGE_BYTES};
    NetHead head;
    stream_get(&in, &head, sizeof head);
    if (in.failed || guest->failure.code || head.kind > NET_ROSTER) {
        return;
    }
    bool is_newest = pulse_hear(&guest->pulse, &head, now_ns);
    guest->silent_ns = 0;
    if (head.kind == NET_BYE) {
        take_bye(guest, &in);
    } else if (head.kind == NET_PIECE) {
        take_piece(guest, &in);
    } else if (head.kind == NET_TICKS) {
        take_ticks(guest, &in, is_newest, now_ns);
    } else if (head.kind == NET_ROSTER && is_newest) {
        take_roster(guest, in.rest);
    }
}

static void add_input(const NetGuest *guest, NetMessage *message) {
    const Outbox *outbox = &guest->outbox;
    uint32_t received = guest->ledger.end;
    NetInput input = {
        guest->epoch,       guest->flags | (net_guest_has_end(guest) ? GUEST_SAW_END : 0),
        guest->order_count, guest->order,
        received,           outbox->taken};
    message_add(message, &input, sizeof input);
    for (uint16_t number = outbox->taken; number != outbox->added; number++) {
        int32_t later = ticks_between(received, outbox->ticks[number % OUTBOX_EVENTS]);
        message_add(message, &(uint8_t){(uint8_t)clamp_int(later, 0, UINT8_MAX)}, 1);
        message_add_event(message, &outbox->events[number % OUTBOX_EVENTS]);
    }
}

void net_guest_send(NetGuest *guest, int64_t now_ns) {
    const Download *download = &guest->download;
    guest->silent_ns += min_i64(now_ns - guest->now_ns, LONGEST_STEP_NS);
    guest->now_ns = now_ns;
    if (guest->silent_ns > (guest->pulse.has_heard ? NET_GIVE_UP_NS : NET_NO_ANSWER_NS)) {
        net_guest_lose_line(guest);
    }
    NetKind kind = !download->size                                       ? NET_HELLO
                   : guest->epoch && guest->epoch == download->had.epoch ? NET_INPUT
                                                                         : NET_HAD;
    int64_t gap_ns =
        kind == NET_INPUT && outbox_count(&guest->outbox) ? NET_RESEND_NS : NET_IDLE_NS;
    if (guest->has_news_for_host) {
        gap_ns = kind == NET_INPUT ? NET_LEAST_GAP_NS : 0;
    }
    if (guest->failure.code || now_ns - guest->sent_ns < gap_ns) {
        return;
    }
    NetMessage message;
    message_begin(&message, kind, &guest->pulse, now_ns);
    if (kind == NET_HELLO) {
        message_add(&message, &guest->desc.hello, sizeof(NetHello));
    } else if (kind == NET_HAD) {
        message_add(&message, &download->had, sizeof(NetHad));
    } else {
        add_input(guest, &message);
    }
    guest->desc.send(guest->desc.user, message_bytes(&message));
    guest->sent_ns = now_ns;
    guest->has_news_for_host = false;
}

// Nothing will answer, so it says so several times.
void net_guest_leave(NetGuest *guest, int64_t now_ns) {
    NetMessage message;
    message_begin(&message, NET_BYE, &guest->pulse, now_ns);
    message_add(&message, &(NetBye){NET_VERSION, BYE_LEFT}, sizeof(NetBye));
    for (int i = 0; i < 3; i++) {
        guest->desc.send(guest->desc.user, message_bytes(&message));
    }
}

static Bytes downloaded(const NetGuest *guest, bool is_wanted) {
    const Download *download = &guest->download;
    return (Bytes){download->bytes, is_wanted && download_is_done(download) ? download->size : 0};
}

Bytes net_guest_cart(const NetGuest *guest) {
    return downloaded(guest, !guest->cart);
}

void net_guest_has_cart(NetGuest *guest, const Cart *cart, uint8_t *state_room,
                        uint32_t room_bytes) {
    guest->cart = cart;
    guest->desc.hello.cart = cart->checksum;
    guest->state_room = state_room;
    guest->state_room_bytes = room_bytes;
    guest->download = (Download){0};
    guest->has_news_for_host = true;
}

Bytes net_guest_state(const NetGuest *guest) {
    return downloaded(guest, guest->download.had.epoch != guest->epoch);
}

void net_guest_has_state(NetGuest *guest, uint32_t tick) {
    ledger_begin(&guest->ledger, tick, guest->cart->settings.tick_rate);
    outbox_make_due(&guest->outbox, tick);
    guest->epoch = guest->download.had.epoch;
    guest->needed = tick;
    guest->flags &= ~GUEST_DIFFERS;
    guest->has_ticks = guest->has_pace = false;
    guest->has_news_for_host = true;
    guest->sent_ns -= NET_LEAST_GAP_NS;
}

void net_guest_add(NetGuest *guest, const InputRecord *own, uint32_t tick) {
    for (uint32_t i = 0; i < own->count; i++) {
        outbox_add(&guest->outbox, &own->events[i], tick);
    }
    guest->flags = (guest->flags & ~GUEST_INFERS) | (own->infers_releases ? GUEST_INFERS : 0);
    guest->has_news_for_host = true;
}

void net_guest_record(const NetGuest *guest, uint32_t tick, InputRecord *record) {
    const Ledger *ledger = &guest->ledger;
    if (net_guest_has_record(guest, tick)) {
        ledger_get(ledger, tick, record);
        return;
    }
    uint16_t next = guest->outbox.taken;
    for (uint32_t guessed = ledger->end; guessed != tick + 1; guessed++) {
        record->count = 0;
        next = outbox_take(&guest->outbox, next, guessed, max_int(guest->host.seat, 0), record);
    }
    record->infers_releases =
        ledger->first != ledger->end && ledger_at(ledger, ledger->end - 1)->infers_releases;
}

int64_t net_guest_lateness_ns(const NetGuest *guest, uint32_t tick, int64_t now_ns) {
    return guest->pace_ns + now_ns - ticks_ns(guest, ticks_between(guest->ledger.end, tick));
}

void net_guest_order(NetGuest *guest, NetOrder order) {
    guest->order = order;
    guest->order_count++;
    guest->has_news_for_host = true;
}
