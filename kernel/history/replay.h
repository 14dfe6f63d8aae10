// kernel/history/replay.h: plays a replay on a timeline, and checks that all goes as it did.
#ifndef KERNEL_HISTORY_REPLAY_H
#define KERNEL_HISTORY_REPLAY_H

#include "kernel/history/envelope.h"
#include "kernel/history/timeline.h"

typedef struct {
    Envelope envelope;
    JournalReader reader;
    JournalReader jump; // As it was after the latest start or state.
    uint32_t jump_tick; // Which tick came there.
    uint64_t ticks;     // Played,
    uint64_t hashes;    // and checked.
    uint64_t jump_hashes;
} Replay;

// The file may be forged, and must outlive the Replay. It may be of another build of the cart.
bool replay_open(Replay *replay, const Cart *cart, Bytes file, Error *err);

// Both return false when the game differs from the replay, or a state in it is damaged. A fault
// that the replay has too is no difference.
bool replay_begin(Replay *replay, Timeline *timeline, Error *err); // At any time.
bool replay_tick(Replay *replay, Timeline *timeline, Error *err);

static inline bool replay_is_over(const Replay *replay) {
    return !replay->reader.idle_left && !stream_has_more(&replay->reader.in);
}

// Call after the timeline has gone back by that many ticks.
void replay_rewind(Replay *replay, const Timeline *timeline, uint32_t ticks);

#endif
