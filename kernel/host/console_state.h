// kernel/host/console_state.h: a loaded cart and all that it can change, which is what host calls
// work on, and the log and warnings by which they speak to the author. Loading a cart and running
// its ticks are in kernel/console/console.h.
#ifndef KERNEL_HOST_CONSOLE_STATE_H
#define KERNEL_HOST_CONSOLE_STATE_H

#include "kernel/draw/list.h"
#include "kernel/host/parts.h"
#include "kernel/input/input.h"
#include "kernel/input/scores.h"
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
    WARN_OWN,
} Warning;

// The cart's view of its save, which travels in time with it.
typedef struct {
    uint8_t *bytes;
    uint32_t size;
    bool is_new; // The cart has saved. Cleared by whoever keeps that, and no part of the state.
} Save;

typedef struct {
    const Cart *cart;
    ConsoleHost host;
    Module module;
    const Export *entries[ENTRY_COUNT];

    // The state.
    Vm vm;
    uint32_t ticks;
    uint64_t random;
    InputState input;
    bool text_input;
    bool quit;
    Voices voices;
    DrawList list;
    Kit kit;
    Save save;
    Scores scores;

    // This tick.
    InputRecord record;
    uint32_t events_read;
    uint16_t cameras_set;
    bool is_starting;
    bool
        is_rehearsing; // It has happened before, or will be undone: no log, warning or save leaves.
    int64_t instructions_used;
    char failure[256]; // The cart's own message, for TRAP_HOST.

    uint32_t warned;
    uint32_t own_warnings;
    uint32_t log_size;
    uint8_t log_line[CONSOLE_LOG_LINE_BYTES];
} Console;

// Before console_start, gives the cart a save of up to SAVE_MAX_BYTES.
void console_set_save(Console *console, Bytes save);

static inline Part console_enter_part(const Console *console, Part part) {
    return console->host.enter_part ? console->host.enter_part(console->host.user, part) : part;
}

void console_warn(Console *console, Warning warning, const char *format, ...) PRINTF_LIKE(3, 4);
void console_log_byte(Console *console, uint8_t byte);

// Writes out a last line that has no newline.
void console_flush_log(Console *console);

#endif
