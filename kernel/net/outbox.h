// kernel/net/outbox.h: one guest's events on their way into the record. They are numbered, and each
// is meant for a tick. The guest has an outbox and the host a copy of it, and both take from theirs
// by the same rule. So the guest guesses right when its events come in time, and one that comes
// late takes the next tick: none is lost, and none is doubled.
#ifndef KERNEL_NET_OUTBOX_H
#define KERNEL_NET_OUTBOX_H

#include "kernel/net/wire.h"

enum {
    OUTBOX_EVENTS = 64, // More wait in the guest's queue.
    // Of one seat in one tick, so that nobody can crowd out the others.
    OUTBOX_EVENTS_PER_TICK = INPUT_EVENTS_PER_TICK / INPUT_PLAYERS - SEAT_MOST_EVENTS,
};

// Zeroed, it is empty.
typedef struct {
    uint16_t taken;
    uint16_t added;
    uint32_t ticks[OUTBOX_EVENTS]; // Both are rings.
    InputEvent events[OUTBOX_EVENTS];
} Outbox;

static inline uint32_t outbox_count(const Outbox *outbox) {
    return (uint16_t)(outbox->added - outbox->taken);
}

void outbox_add(Outbox *outbox, const InputEvent *event, uint32_t tick); // There must be room.
void outbox_make_due(Outbox *outbox, uint32_t tick);                     // After a jump in time.

// Adds to the record, as that seat's, the events from `next` on that are due. It leaves out any
// that no keyboard, mouse or pad could give, and a menu item that is not seat 0's. It stops before
// one that would press or release a button twice. Returns the new `next`.
uint16_t outbox_take(const Outbox *outbox, uint16_t next, uint32_t tick, int seat,
                     InputRecord *record);

// Keeps in a machine's own record only the events of those players, of whom there is a bit for
// each. Those past the first `most` go back to the front of the queue.
void record_keep_own(InputRecord *record, uint32_t players, uint32_t most, InputQueue *queue);

#endif
