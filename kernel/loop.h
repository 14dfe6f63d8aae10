// kernel/loop.h: decides when to tick, when to present and when to sleep. It knows no backend.
// Each step does one of those, so that its caller can act between them.
#ifndef KERNEL_LOOP_H
#define KERNEL_LOOP_H

#include "kernel/backend.h"
#include "kernel/clock.h"
#include "kernel/console.h"

typedef struct {
    Console *console; // Started.
    const Backend *backend;
    void *self;
    Inbox *inbox;
    // With no clock, time is simulated: it passes only instead of waiting, and every frame is
    // shown.
    int64_t (*now_ns)(void *self);
    uint32_t max_frame_rate; // Zero: the backend's own.
    uint64_t tick_limit;     // The run ends when one tick more is due.
    // Optional. Takes the place of console_tick.
    bool (*tick)(void *user, const InputRecord *record);
    void (*decorate)(void *user, Frame *frame); // Optional. May change a frame on its way out.
    void *user;
} LoopDesc;

enum { SPEED_ONE = 8 }; // Speeds are this times a power of two.

typedef struct {
    LoopDesc desc;
    Clock tick_clock;
    Clock frame_clock;
    bool has_frames;
    bool interpolates;
    int64_t now_ns;
    int64_t presented_ns;
    uint64_t steps; // Of the tick clock.
    uint64_t frames;
    const char *notice; // While there is one, the game stands still.
    const char *caption;
    uint32_t speed;
    // The owner sets these four.
    bool is_held;          // The game stands still,
    uint32_t single_ticks; // but for this many ticks, which come at once.
    bool is_reversed;      // Whatever else holds, steps give LOOP_REVERSED and no ticks.
    bool lends_keys;       // Events stay in the queue for the console, and are never text input.
    uint32_t ticks_back;
    bool has_picture;
    bool ticked; // Since `digest` was taken.
    bool changed;
    uint64_t digest;
    int32_t shown_alpha;
} Loop;

typedef enum {
    LOOP_WAITED,
    LOOP_TICKED,
    LOOP_PRESENTED,
    LOOP_REVERSED, // It is time for the caller to go back by `ticks_back`.
    LOOP_FAULTED,  // Further steps only present and wait, until the time for the ticks is up.
    LOOP_FINISHED,
    LOOP_FAILED,
} LoopStep;

void loop_init(Loop *loop, const LoopDesc *desc);
LoopStep loop_step(Loop *loop, Error *err);

// The text is borrowed. NULL takes it away.
void loop_show_notice(Loop *loop, const char *notice);
void loop_show_caption(Loop *loop, const char *caption);

void loop_set_speed(Loop *loop, uint32_t speed);

// Call when the state has changed other than by a step. Ticks that were undone are run again before
// the limit is reached.
void loop_jumped(Loop *loop, uint32_t ticks_undone);

#endif
