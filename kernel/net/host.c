#include "kernel/net/host.h"

#include "kernel/history/state.h"

// More would let one guest fill the others' lines.
enum { EVENTS_PER_TICK = 6, BURST_EVENTS = 512 };

// A run of memory costs eight bytes more, and a line of zeros lies between any two.
uint32_t net_state_room_bytes(const Console *console) {
    return (uint32_t)(console->vm.desc.memory_bytes + state_most_small_bytes(console));
}

void net_host_init(NetHost *host, const NetHostDesc *desc) {
    host->desc = *desc;
    net_host_jumped(host);
}

void net_host_jumped(NetHost *host) {
    const Console *console = host->desc.console;
    ledger_begin(&host->ledger, console->ticks, console->cart->settings.tick_rate);
    host->state.size = 0;
    for (Peer *peer = host->peers; peer < host->peers + NET_PEERS; peer++) {
        peer->needs_state |= peer->upload.had.epoch != 0;
        peer->has_state = false;
        outbox_make_due(&peer->outbox, console->ticks);
    }
}

uint32_t net_host_own_seats(const NetHost *host) {
    uint32_t seats = 0;
    for (int seat = 0; seat < INPUT_PLAYERS && host->desc.takes_seat; seat++) {
        seats |= (uint32_t)!host->seats[seat].peer << seat;
    }
    return seats;
}

static const InputState *input_of(const NetHost *host, int seat) {
    const Console *console = host->desc.console;
    return seats_input(&console->seats, &console->input, seat);
}

// False once nothing is held.
static bool add_releases(const NetHost *host, int seat, InputRecord *record) {
    const InputState *state = input_of(host, seat);
    InputQueue queue = {.mouse_x = state->mouse_x, .mouse_y = state->mouse_y};
    input_catch_up(&queue, state);
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue.count && count < OUTBOX_EVENTS_PER_TICK; i++) {
        if (queue.events[i].player == 0) {
            queue.events[i].player = (uint8_t)seat;
            record->events[record->count + count++] = queue.events[i];
        }
    }
    record->count += count;
    return count > 0;
}

// A button that was released for a silent guest must not be released again by them.
static void drop_second_releases(InputRecord *record, uint32_t first, uint32_t held) {
    uint32_t count = first;
    for (uint32_t i = first; i < record->count; i++) {
        const InputEvent *event = &record->events[i];
        uint32_t bit = 1U << (uint32_t)event->code % 32;
        held |= event->kind == CT_EVENT_PRESS || event->kind == INPUT_EVENT_RESUME ? bit : 0;
        if (event->kind != CT_EVENT_RELEASE || (held & bit)) {
            record->events[count++] = *event;
        }
    }
    record->count = count;
}

static void add_events(NetHost *host, int number, InputRecord *record, int64_t now_ns) {
    HostSeat *seat = &host->seats[number];
    Peer *peer = seat->peer;
    seat->must_release |= peer && peer_is_silent(peer, now_ns) && !outbox_count(&peer->outbox);
    seat->must_release = seat->must_release && add_releases(host, number, record);
    if (seat->must_release || !peer || !peer->has_played) {
        return;
    }
    peer->credit = min_int(peer->credit + EVENTS_PER_TICK, BURST_EVENTS);
    if (peer->credit > 0) {
        uint32_t first = record->count;
        Outbox *outbox = &peer->outbox;
        outbox->taken = outbox_take(outbox, outbox->taken, host->ledger.end, number, record);
        peer->credit -= (int)(record->count - first);
        host->strokes += record->count - first;
        drop_second_releases(record, first, input_of(host, number)->held[0]);
    }
}

static Occupant occupant_of(const NetHost *host, int seat, bool host_infers) {
    const Peer *peer = host->seats[seat].peer;
    Occupant occupant = {0};
    bool is_host = seat == 0 && host->desc.takes_seat;
    if (is_host || (peer && peer->has_played)) {
        bool infers = is_host ? host_infers : peer->flags & GUEST_INFERS;
        memcpy(occupant.name, is_host ? host->desc.name : peer->hello.name, SEAT_NAME_BYTES);
        occupant.flags = SEAT_IS_TAKEN | (infers ? SEAT_INFERS_RELEASES : 0);
    }
    return occupant;
}

void net_host_decide(NetHost *host, InputRecord *record, int64_t now_ns) {
    bool host_infers = record->infers_releases;
    ENSURE(record->count <= (host->desc.takes_seat ? OUTBOX_EVENTS_PER_TICK : 0));
    record->infers_releases = false;
    for (int seat = 0; seat < INPUT_PLAYERS; seat++) {
        Occupant occupant = occupant_of(host, seat, host_infers);
        seats_send(&host->desc.console->seats, seat, &occupant, record);
        record->infers_releases |= (occupant.flags & SEAT_INFERS_RELEASES) != 0;
        add_events(host, seat, record, now_ns);
    }
}

void net_host_note(NetHost *host, const InputRecord *record) {
    Ledger *ledger = &host->ledger;
    bool is_checked = ledger->end % ledger->hash_period == 0 && net_host_has_guests(host);
    ledger_add(ledger, record, is_checked ? state_hash(host->desc.console) : 0);
}
