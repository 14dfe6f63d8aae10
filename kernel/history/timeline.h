// kernel/history/timeline.h: a game's way through time. Whatever starts, ticks, loads or rewinds a
// console does it through here, which keeps the rewind buffer and the journal true.
//
// There is always a journal, so that a fault can be replayed. Unless it is a recording it has no
// hashes, and begins again from the present whenever the game jumps or it has grown long.
#ifndef KERNEL_HISTORY_TIMELINE_H
#define KERNEL_HISTORY_TIMELINE_H

#include "kernel/history/journal.h"
#include "kernel/history/rewind.h"

// A journal that is not recorded begins again past the first, once it has the second of input.
enum { TIMELINE_UNRECORDED_BYTES = 256 * KIB, TIMELINE_LEAST_INPUT_BYTES = 64 * KIB };

typedef struct {
    Console *console; // Loaded, and not started.
    Arena *arena;     // Also lends room while a state is loaded.
    bool records;
    RewindDesc rewind;
    Arena *rewind_arena; // It may be `arena`.
} TimelineDesc;

typedef struct {
    Console *console;
    Arena *arena;
    Rewind rewind; // Stays off if its arena has no room for it.
    Journal journal;
    bool is_recording;
    bool is_full; // The journal has stopped. What it holds is sound, but ends before the present.
    bool
        is_behind; // The game has gone back past its start. It begins again when it is next needed.
    bool has_begun;
    bool sound_is_stale; // The next tick's commands will set every voice anew. Owners may set this.
} Timeline;

// Call last: the journal gets half of what is left of the arena.
void timeline_init(Timeline *timeline, const TimelineDesc *desc);

// As console_start, at any time, and console_tick.
bool timeline_start(Timeline *timeline, uint64_t seed, Bytes save);
bool timeline_tick(Timeline *timeline, const InputRecord *record);

// The two halves of timeline_tick. A tick that is run again is not heard, and needs only the first.
bool timeline_advance(Timeline *timeline, const InputRecord *record);
void timeline_freshen_sound(Timeline *timeline);

// Goes on from a state's sections, which may be forged. A failure leaves the game as it was.
bool timeline_load(Timeline *timeline, Bytes sections, Error *err);

// Goes back as many of those ticks as it can, and returns how many.
uint32_t timeline_rewind(Timeline *timeline, uint32_t ticks);

// Returns to the moment before `tick`, one of the last REWIND_SURE_TICKS, also from a fault. It is
// for running on at once, so the picture and the sound are left to the caller. The second is for
// staying there, and gives the picture too if the past reaches that far.
void timeline_go_back(Timeline *timeline, uint32_t tick);
void timeline_retract(Timeline *timeline, uint32_t tick);

// The way to the present, as a replay has it.
Bytes timeline_journal(Timeline *timeline);

// The journal stays as it is, to be written. False when there was no recording.
bool timeline_stop_recording(Timeline *timeline);

// Ends a recording, and forgets the past. For a full recording, once it has been written; and for
// anything that changes the state other than by a tick.
void timeline_cut(Timeline *timeline);

#endif
