// kernel/history/rollback.h: runs ticks whose input is only a guess, and corrects them. A game that
// is shared needs this, since the others' input comes late.
//
//     confirmed ticks | up to 16 ticks ahead, any of which may be run again | the present
//
// What a tick does to the world outside, which is its log, its save and its scores, is held until
// the tick is confirmed. Sound cannot wait, so it is heard at once and mended after a correction.
#ifndef KERNEL_HISTORY_ROLLBACK_H
#define KERNEL_HISTORY_ROLLBACK_H

#include "kernel/history/timeline.h"

enum { ROLLBACK_TICKS = REWIND_SURE_TICKS };

typedef struct {
    InputRecord record;
    uint64_t hash_before; // Of the state, where `hash_period` asks for it.
    CartLog log_before;
    HeldLines lines;
    Effects effects; // Its save points into `save`.
    uint8_t save[SAVE_MAX_BYTES];
} HeldTick;

typedef struct {
    Timeline *timeline;
    HeldTick *ticks;      // A ring, by the tick's number.
    uint32_t first;       // The oldest tick that is not confirmed,
    uint32_t ahead;       // and how many there are. One that has faulted counts.
    uint32_t hash_period; // In ticks. The owner may set it.
} Rollback;

// The timeline must keep a past, and may jump only while no tick is ahead. Check the arena
// afterwards.
void rollback_init(Rollback *rollback, Timeline *timeline, Arena *arena);

static inline bool rollback_is_full(const Rollback *rollback) {
    return rollback->ahead == ROLLBACK_TICKS;
}

static inline HeldTick *rollback_held(const Rollback *rollback, uint32_t tick) {
    return &rollback->ticks[tick % ROLLBACK_TICKS];
}

// As timeline_advance, unless it is full.
bool rollback_tick(Rollback *rollback, const InputRecord *record);

// Returns to the moment before `tick`, which is ahead. That also takes back a fault. They are as
// timeline_go_back and timeline_retract.
void rollback_go_back(Rollback *rollback, uint32_t tick);
void rollback_retract(Rollback *rollback, uint32_t tick);

// Goes back, and runs on with those records, or until the cart quits. Afterwards the voices'
// commands are those that mend a mixer which has heard all that was run before. False when the cart
// has faulted.
bool rollback_correct(Rollback *rollback, uint32_t tick, const InputRecord *records,
                      uint32_t count);

// Confirms the oldest tick, and gives its lines to the console's host. Returns what is to be
// stored, which lasts until the next tick.
const Effects *rollback_confirm(Rollback *rollback);

// Whether a tick that is ahead has submitted a score.
bool rollback_holds_scores(const Rollback *rollback);

#endif
