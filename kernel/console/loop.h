// kernel/console/loop.h: decides when to tick and when to present. It never waits and reads no
// clock: each step is told the time, does one thing that is due, and leaves a deadline for the
// next. So a player, a page or a test can drive it, and act between its steps.
#ifndef KERNEL_CONSOLE_LOOP_H
#define KERNEL_CONSOLE_LOOP_H

#include "kernel/console/backend.h"
#include "kernel/console/clock.h"
#include "kernel/console/console.h"

// An open backend.
typedef struct {
    const Backend *backend;
    void *self;
    Inbox *inbox;
} LoopScreen;

typedef struct {
    Console *console;
    LoopScreen screen;
    // Otherwise the caller only pretends to wait, and every frame is shown, changed or not.
    bool is_live;
    uint32_t max_frame_rate; // Zero: the backend's own.
    uint64_t tick_limit;     // The run ends when one tick more is due.
    // Optional. Takes the place of console_tick.
    bool (*tick)(void *user, const InputRecord *record);
    void (*decorate)(void *user, Frame *frame); // Optional. May change a frame on its way out.
    void *user;
} LoopDesc;

enum { SPEED_ONE = 8 }; // Speeds are this times a power of two.

// Zeroed, the game runs.
typedef struct {
    bool is_held;     // The game stands still.
    bool is_reversed; // Whatever else holds, steps give LOOP_REVERSED and no ticks.
    bool lends_keys;  // Events stay in the queue for the console, and are never text input.
    // For a shared game.
    bool runs_unseen; // A notice does not stop it, and nor does being hidden.
    bool is_stalled;  // The next tick waits, and comes as soon as it may.
    bool never_types; // Keys are not text, whatever the cart wants.
} LoopMotion;

// Its owner may read it, and changes it only by the calls below.
typedef struct {
    LoopDesc desc;
    Clock tick_clock;
    Clock frame_clock;
    bool has_frames;
    bool interpolates;
    int64_t now_ns; // At the latest step.
    int64_t presented_ns;
    bool skips_time; // What passes until the next step is not the game's.
    uint64_t steps;  // Of the tick clock.
    uint64_t frames;
    const char *notice; // While there is one, the game stands still.
    const char *caption;
    uint32_t speed;
    LoopMotion motion;
    uint32_t single_ticks;
    uint32_t ticks_back;
    bool has_picture;
    bool ticked; // Since `digest` was taken.
    bool changed;
    uint64_t digest;
    int32_t shown_alpha;
} Loop;

typedef enum {
    LOOP_WAITED, // Nothing was due.
    LOOP_TICKED,
    LOOP_PRESENTED,
    LOOP_REVERSED, // It is time for the caller to go back by `ticks_back`.
    LOOP_FAULTED,  // Further steps only present, until the time for the ticks is up.
    LOOP_FINISHED,
    LOOP_FAILED,
} LoopStep;

void loop_init(Loop *loop, const LoopDesc *desc, int64_t now_ns);
LoopStep loop_step(Loop *loop, int64_t now_ns, Error *err);

// For an owner that cannot keep up: presents what has changed, though more ticks are due.
LoopStep loop_present(Loop *loop, Error *err);

// When the next step is due, unless input comes first. It is never more than 100 ms away.
int64_t loop_deadline(Loop *loop);

// The text is borrowed. NULL takes it away.
void loop_show_notice(Loop *loop, const char *notice);
void loop_show_caption(Loop *loop, const char *caption);
void loop_redraw(Loop *loop); // For a change that only `decorate` knows of.

void loop_set_speed(Loop *loop, uint32_t speed);
void loop_set_motion(Loop *loop, LoopMotion motion);
void loop_add_tick(Loop *loop); // It comes at once, even while the game is held.

// How long the next tick has been due, which is negative while it is not. The second adds to that.
int64_t loop_lateness_ns(const Loop *loop, int64_t now_ns);
void loop_nudge(Loop *loop, int64_t by_ns);

// Call one when the state has changed other than by a step. The time that a jump took is not made
// up for. Ticks that were undone are run again before the limit is reached.
void loop_jumped(Loop *loop, bool has_picture);
void loop_went_back(Loop *loop, uint32_t ticks);

// For a cart that was loaded anew, which may have another tick rate. The counts and the speed stay.
void loop_change_screen(Loop *loop, LoopScreen screen);

#endif
