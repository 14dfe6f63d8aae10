// kernel/net/guest.h: a guest in a shared game. It gathers the cart, a state and the host's
// records, and sends its own events. For a tick whose record has not come, it guesses that the
// others do nothing new. It also says how far ahead to run, which is just enough for its events to
// reach the host in time.
//
// Its owner passes on what the line brings, calls net_guest_send often, and runs the ticks.
#ifndef KERNEL_NET_GUEST_H
#define KERNEL_NET_GUEST_H

#include "kernel/cart/cart.h"
#include "kernel/net/ledger.h"
#include "kernel/net/outbox.h"
#include "kernel/net/transfer.h"

enum { NET_MOST_CART_BYTES = 256 * MIB };

// It gives up after the first with no answer, and after the second once the host has fallen silent.
#define NET_NO_ANSWER_NS (5 * NS_PER_SECOND)
#define NET_GIVE_UP_NS (8 * NS_PER_SECOND)

typedef struct {
    void (*send)(void *user, Bytes message);
    uint8_t *(*room_for_cart)(void *user, uint32_t size_bytes); // NULL if it has the cart.
    void *user;
    NetHello hello; // Its version and cart are filled in.
} NetGuestDesc;

typedef struct {
    NetGuestDesc desc;
    Pulse pulse;
    int64_t now_ns;
    int64_t silent_ns; // Not counting any time for which it was itself asleep.
    int64_t sent_ns;
    bool has_news_for_host;
    Error failure; // Once it has one, it sends and takes nothing.

    const Cart *cart;
    uint8_t *state_room;
    uint32_t state_room_bytes;
    Download download;
    uint8_t epoch; // Of the state that it runs from. Zero: none.

    NetTicks host;   // As of its newest message, once `has_ticks`.
    bool has_ticks;  // In this epoch.
    bool has_news;   // Guesses may have changed. The owner clears it.
    uint32_t needed; // The owner's oldest tick that is not confirmed.
    Roster roster;
    bool has_pace;
    int64_t pace_ns; // Where it should be in the game, less the time.

    Outbox outbox;
    uint8_t flags; // The owner's, for its INPUT.
    uint8_t order_count;
    NetOrder order;
    Ledger ledger;
} NetGuest;

// For a zeroed one.
void net_guest_init(NetGuest *guest, const NetGuestDesc *desc, int64_t now_ns);

void net_guest_receive(NetGuest *guest, Bytes message, int64_t now_ns);
void net_guest_send(NetGuest *guest, int64_t now_ns);

void net_guest_leave(NetGuest *guest, int64_t now_ns);
void net_guest_lose_line(NetGuest *guest);

// Each is empty until it has wholly come, and may be forged. The owner then loads it, and says so
// with the call after it. A state may come again at any time.
Bytes net_guest_cart(const NetGuest *guest);
void net_guest_has_cart(NetGuest *guest, const Cart *cart, uint8_t *state_room,
                        uint32_t room_bytes);
Bytes net_guest_state(const NetGuest *guest);
void net_guest_has_state(NetGuest *guest, uint32_t tick);

static inline bool net_guest_has_record(const NetGuest *guest, uint32_t tick) {
    return ticks_between(tick, guest->ledger.end) > 0;
}

// Whether the game has ended, and every record has come.
static inline bool net_guest_has_end(const NetGuest *guest) {
    return guest->has_ticks && (guest->host.flags & HOST_ENDS) &&
           guest->host.ticks == guest->ledger.end;
}

// Takes the player's events, for which the outbox must have room.
void net_guest_add(NetGuest *guest, const InputRecord *own, uint32_t tick);

// The host's, or else the guess. The tick is not before `needed`.
void net_guest_record(const NetGuest *guest, uint32_t tick, InputRecord *record);

// How long ago that tick should have run, which is negative for one that is still to come.
int64_t net_guest_lateness_ns(const NetGuest *guest, uint32_t tick, int64_t now_ns);

void net_guest_order(NetGuest *guest, NetOrder order);

#endif
