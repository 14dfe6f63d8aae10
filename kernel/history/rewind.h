// kernel/history/rewind.h: the recent past of any cart. It is a row of chapters, each a snapshot
// and the input that followed it, and a tick inside a chapter is reached by running that input
// again.
//
// Only the newest snapshot is whole: it is a mirror. Each older one is an undo, which holds what
// differs from the next. So the oldest chapter can be dropped at any time.
//
//     tape:  input 0 | undo 1 to 0, input 1 | undo 2 to 1, input 2        mirror: snapshot 2
//
// A chapter ends when running it again would hold up a frame, so a light cart has long chapters and
// a heavy one short chapters. Where snapshots are so large that few would fit, or so slow that they
// would hold up the game, chapters are longer than that, and rewinding skips frames.
#ifndef KERNEL_HISTORY_REWIND_H
#define KERNEL_HISTORY_REWIND_H

#include "kernel/history/mirror.h"

enum {
    REWIND_MOST_BYTES = 128 * MIB,
    REWIND_SURE_TICKS = 16,  // These are kept even if that takes more than the limit.
    REWIND_CHAPTERS = 16384, // When these or the limit are used up, the oldest go.
};

typedef struct {
    uint32_t limit_bytes;      // For the mirror and the tape together. Zero: no past is kept.
    bool keeps_each_tick;      // As far as the limit allows. Going back a few is then quickest.
    int64_t (*clock_ns)(void); // Optional. It sets the length of chapters, which no cart can see.
} RewindDesc;

typedef struct {
    uint32_t first_tick;
    TapePlace undo;
    TapePlace input;
} Chapter;

// Zeroed, it is off.
typedef struct {
    RewindDesc desc;
    Mirror mirror;
    Tape tape;
    Chapter *chapters;
    uint32_t oldest;
    uint32_t count;
    uint32_t next_bytes; // What the next undo is expected to take.
    uint32_t undo_bytes; // Of the latest snapshot,
    int64_t snapshot_ns; // and how long it took.
    int64_t chapter_ns;  // How long the ticks since then took.
} Rewind;

// The address space that rewind_init needs. Without that much in the arena, rewind stays off.
uint64_t rewind_space_bytes(const Console *console, uint32_t limit_bytes);
void rewind_init(Rewind *rewind, const RewindDesc *desc, const Console *console, Arena *arena);

static inline bool rewind_is_on(const Rewind *rewind) {
    return rewind->desc.limit_bytes > 0;
}

// For when the game jumps.
void rewind_forget(Rewind *rewind);

// As console_tick, and keeps it.
bool rewind_tick(Rewind *rewind, Console *console, const InputRecord *record);

// How many ticks it can go back, and still show the picture.
uint32_t rewind_reach(const Rewind *rewind, const Console *console);

// Goes back to the moment before `tick`, and forgets what followed. Without its picture, that may
// be one tick beyond the reach. The console has a trap afterwards only if its host interrupted it.
void rewind_to(Rewind *rewind, Console *console, uint32_t tick, bool needs_picture);

// A stretch of the past, copied so that another thread can play it while the game goes on.
typedef struct {
    Mirror start;
    InputRecord *records;
    uint32_t count;
    uint32_t hidden; // So many only lead up to it.
} Excerpt;

// Of the latest `ticks`, or as many as are kept, of which there must be one. Check the arena
// afterwards.
void rewind_excerpt(const Rewind *rewind, const Console *console, uint32_t ticks, Excerpt *excerpt,
                    Arena *arena);

// On any console of the cart. Calls `show` after each tick.
void excerpt_play(const Excerpt *excerpt, Console *console,
                  void (*show)(void *user, const Console *console), void *user);

#endif
