// kernel/net/ledger.h: the latest input records of a shared game. The host keeps them until every
// guest has them, and a guest until it has run them. Once a second, a record also has the hash of
// the state that it is applied to.
#ifndef KERNEL_NET_LEDGER_H
#define KERNEL_NET_LEDGER_H

#include "kernel/net/wire.h"

enum { LEDGER_TICKS = 4096, LEDGER_EVENTS = 32768 }; // When either is used up, the oldest go.

typedef struct {
    uint64_t hash; // Zero when there is none.
    uint32_t first_event;
    uint8_t count;
    bool infers_releases;
} LedgerTick;

typedef struct {
    uint32_t first;
    uint32_t end;
    uint32_t events_end;
    uint32_t hash_period;
    LedgerTick ticks[LEDGER_TICKS]; // Both are rings.
    InputEvent events[LEDGER_EVENTS];
} Ledger;

// Empties it. The next record is that of `tick`.
void ledger_begin(Ledger *ledger, uint32_t tick, uint32_t tick_rate);

// Whether it has every record from that tick on.
static inline bool ledger_reaches(const Ledger *ledger, uint32_t tick) {
    return tick - ledger->first <= ledger->end - ledger->first;
}

static inline const LedgerTick *ledger_at(const Ledger *ledger, uint32_t tick) {
    return &ledger->ticks[tick % LEDGER_TICKS];
}

void ledger_add(Ledger *ledger, const InputRecord *record, uint64_t hash);
void ledger_get(const Ledger *ledger, uint32_t tick, InputRecord *record);

// Adds as many as fit from `tick` on, and returns the tick after the last.
uint32_t ledger_write(const Ledger *ledger, uint32_t tick, NetMessage *message);

// Takes those that are new and come next, but none that would push out the record of `needed`.
void ledger_read(Ledger *ledger, uint32_t tick, StreamIn *in, uint32_t needed);

#endif
