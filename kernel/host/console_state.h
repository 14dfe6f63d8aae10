// kernel/host/console_state.h: a loaded cart and all that it can change, which is what host calls
// work on, and the log and warnings by which they speak to the author. Loading a cart and running
// its ticks are in kernel/console/console.h.
#ifndef KERNEL_HOST_CONSOLE_STATE_H
#define KERNEL_HOST_CONSOLE_STATE_H

#include "kernel/draw/list.h"
#include "kernel/host/parts.h"
#include "kernel/input/labels.h"
#include "kernel/input/offers.h"
#include "kernel/input/scores.h"
#include "kernel/input/seats.h"
#include "kernel/sound/voices.h"
#include "kernel/vm/vm.h"
#include "kernel/world/kit.h"

enum { CONSOLE_LOG_LINE_BYTES = 4096, CONSOLE_INIT_BUDGETS = 100, SAVE_MAX_BYTES = 64 * KIB };

// The way out of the core. Any function may be NULL. Text is one printable line with no newline.
typedef struct {
    void *user;
    void (*log)(void *user, Bytes line);
    void (*warn)(void *user, Bytes message);
    bool (*poll)(void *user);                  // Called during a long tick; false interrupts it.
    Part (*enter_part)(void *user, Part part); // For timing. Returns the one that it was in.
    const Workers *workers;
    // With no engine it is machine code, or where that cannot be, the interpreter.
    const VmEngine *engine;
    const VmEngine *fallback;
} ConsoleHost;

typedef enum { ENTRY_START, ENTRY_INIT, ENTRY_TICK, ENTRY_DRAW, ENTRY_PHASE, ENTRY_COUNT } Entry;

// Each is given once in a run.
typedef enum {
    WARN_ASSET,
    WARN_CAMERA,
    WARN_COLOUR,
    WARN_EARLY_DRAW,
    WARN_MODE,
    WARN_DRAWS,
    WARN_DRAW_DATA,
    WARN_DRAW_WORK,
    WARN_TRACKS,
    WARN_SOUNDS,
    WARN_ENTITIES,
    WARN_COMPONENTS,
    WARN_COMPONENT_FULL,
    WARN_COMPONENT_MISSING,
    WARN_ANIMATION,
    WARN_PARTICLES,
    WARN_TILE,
    WARN_NO_BODY,
    WARN_OFFERS,
    WARN_LIGHTS,
    WARN_OWN,
} Warning;

// The cart's view of its save, which travels in time with it.
typedef struct {
    uint8_t *bytes;
    uint32_t size;
    bool is_new; // The cart has saved. Cleared with the effects, and no part of the state.
} Save;

// What has been said so far. It is no part of the state.
typedef struct {
    uint32_t warned;
    uint32_t own_warnings;
    uint32_t size; // Of a line that has not ended.
    uint8_t line[CONSOLE_LOG_LINE_BYTES];
} CartLog;

// The lines and warnings of a tick that may yet be taken back. Those that do not fit are counted.
typedef struct {
    uint32_t size;
    uint32_t dropped;
    uint8_t bytes[64 * KIB];
} HeldLines;

// What the cart has asked to have stored.
typedef struct {
    uint32_t ticks; // The console's, at the time.
    bool has_saved;
    Bytes save;
    ScoreTable scores;
} Effects;

typedef struct {
    const Cart *cart;
    ConsoleHost host;
    Module module;
    const Export *entries[ENTRY_COUNT];
    size_t pool_bytes; // What loading took of the arena,
    size_t vm_bytes;   // and how much of that the Vm did. Zero until it has loaded.
    bool asks_who_is_present;
    bool reads_mouse; // It has asked about clicks since the owner cleared this. No part of the
                      // state.
    bool uses_labels; // Other carts are not sent any.

    // The state.
    Vm vm;
    uint32_t ticks;
    uint64_t random;
    InputState input;
    Seats seats;
    Labels labels;
    bool text_input;
    bool hides_cursor;
    bool quit;
    Voices voices;
    DrawList list;
    Kit kit;
    Save save;
    Scores scores;

    // This tick.
    InputRecord record;
    uint32_t reading;                       // The player of ct_input_from, plus one.
    uint8_t events_read[1 + INPUT_PLAYERS]; // For each of those.
    Offers offers;
    uint16_t cameras_set;
    bool is_starting;
    bool is_rehearsing;    // It has happened before, or will be undone: nothing is said or stored.
    HeldLines *held_lines; // While there are any, the host gets none.
    int64_t instructions_used;
    char failure[256]; // The cart's own message, for TRAP_HOST.

    CartLog log;
} Console;

// Before console_start, gives the cart a save of up to SAVE_MAX_BYTES.
void console_set_save(Console *console, Bytes save);

// Chooses whose view is drawn and heard, from the next tick on. No cart can tell.
void console_set_viewer(Console *console, int player);

static inline int console_viewer(const Console *console) {
    return console->list.motion.viewer;
}

// Whether the viewer's keys are to be text.
static inline bool console_wants_text(const Console *console) {
    return console->text_input || (console->seats.typing >> console_viewer(console) & 1);
}

// Of all that has run since the last call. The save lasts until the cart runs again.
Effects console_take_effects(Console *console);

static inline Part console_enter_part(const Console *console, Part part) {
    return console->host.enter_part ? console->host.enter_part(console->host.user, part) : part;
}

void console_warn(Console *console, Warning warning, const char *format, ...) PRINTF_LIKE(3, 4);
void console_log_byte(Console *console, uint8_t byte);

// Writes out a last line that has no newline.
void console_flush_log(Console *console);

// Gives them to the host.
void console_release_lines(const Console *console, const HeldLines *lines);

#endif
