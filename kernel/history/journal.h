// kernel/history/journal.h: a stretch of a game, as where it began and the input since. It is the
// content of a replay. See docs/stored-files.md.
#ifndef KERNEL_HISTORY_JOURNAL_H
#define KERNEL_HISTORY_JOURNAL_H

#include "kernel/console/console.h"

typedef enum { JOURNAL_START = 1, JOURNAL_STATE, JOURNAL_TICK } JournalKind;

typedef struct {
    JournalKind kind;
    bool faults; // The start or the tick ends in the cart's fault.
    uint64_t seed;
    Bytes bytes; // The save that a start has, or a state's sections.
    InputRecord record;
    bool has_hash;
    uint64_t hash; // Of the state after the tick.
} JournalEntry;

// Give it `bytes` and `capacity`, and leave the rest zero.
typedef struct {
    uint8_t *bytes;
    uint32_t capacity;
    uint32_t size;
    uint32_t ticks_at;   // Where the latest start or state ends,
    uint32_t first_tick; // and which tick comes there.
    uint32_t last_at;    // Of the latest entry.
} Journal;

// Each returns false, and changes nothing, when there is no room.
bool journal_add_start(Journal *journal, uint64_t seed, Bytes save);
bool journal_add_state(Journal *journal, const Console *console);
bool journal_add_tick(Journal *journal, const InputRecord *record, const uint64_t *hash);

// Gives the latest entry that hash, if it is a tick that has none.
bool journal_add_hash(Journal *journal, uint64_t hash);

// Adds the tick that the cart faulted in; or, with no record, says so of the start.
bool journal_add_fault(Journal *journal, const InputRecord *record);

// Forgets `tick` and what follows. It must not be before `first_tick`.
void journal_cut(Journal *journal, uint32_t tick);

static inline Bytes journal_bytes(const Journal *journal) {
    return (Bytes){journal->bytes, journal->size};
}

// Give it `in`, which may be forged, and leave the rest zero.
typedef struct {
    StreamIn in;
    JournalEntry entry;
    uint32_t idle_left; // Ticks with no events that follow the entry.
} JournalReader;

// Gives one start, state or tick. False at the end, and when `in` has failed.
bool journal_next(JournalReader *reader);

#endif
