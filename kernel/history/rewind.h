// kernel/history/rewind.h: the recent past, in a fixed buffer. It is a ring of chapters, each a
// snapshot and the input that followed it; a moment between two snapshots is reached by simulating.
#ifndef KERNEL_HISTORY_REWIND_H
#define KERNEL_HISTORY_REWIND_H

#include "kernel/history/journal.h"

enum {
    REWIND_BYTES = 8 * MIB, // All told.
    REWIND_MAX_SNAPSHOT_BYTES = 2 * MIB,
    REWIND_CHAPTERS = 1024, // When these or the buffer are full, the oldest go.
};

// Zeroed, it is off.
typedef struct {
    Journal *chapters;
    uint8_t *buffer;
    uint32_t oldest;
    uint32_t count;
    uint32_t next_snapshot; // The tick that it is due before.
    bool is_on;
    bool was_outgrown; // A snapshot was too large, which turned it off.
} Rewind;

// Check the arena afterwards.
void rewind_init(Rewind *rewind, Arena *arena);

// For when the game jumps. Also gives a cart that outgrew the buffer another chance.
void rewind_forget(Rewind *rewind);

// Call before each tick.
void rewind_note(Rewind *rewind, const Console *console, const InputRecord *record);

// How many ticks it can go back.
uint32_t rewind_reach(const Rewind *rewind, const Console *console);

// Goes back to `tick`, which is within reach, with its picture; and forgets what followed. The
// console has a trap afterwards only if its host interrupted it.
void rewind_to(Rewind *rewind, Console *console, uint32_t tick);

// Both are about the latest `ticks` before `end`, which is the present. The first makes a copy that
// is good only for the second; check the arena afterwards. The second plays them again on any
// console of the cart, and calls `show` after each.
void rewind_copy(Rewind *copy, const Rewind *rewind, uint32_t end, uint32_t ticks, Arena *arena);
void rewind_play(const Rewind *rewind, Console *console, uint32_t end, uint32_t ticks,
                 void (*show)(void *user, const Console *console), void *user);

#endif
