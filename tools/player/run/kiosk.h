// tools/player/run/kiosk.h: what --kiosk adds: who the guest is, and when they have walked away.
#ifndef TOOLS_PLAYER_RUN_KIOSK_H
#define TOOLS_PLAYER_RUN_KIOSK_H

#include "kernel/input/input.h"
#include "tools/player/run/options.h"
#include "tools/player/storage/scoreboard.h"

enum { KIOSK_IDLE_SECONDS = 300, KIOSK_GUEST_SAVES = 4000, KIOSK_MAX_GUEST_BYTES = 64 };

#define KIOSK_FAREWELL "nobody was playing, so the game has ended."

// Refuses the options that write files or cheat.
bool kiosk_check(const Options *options, Error *err);

// Keeps the process from being stopped, or leaving a core file. Harmless outside a kiosk.
void kiosk_enter(const Options *options);

// What tells this guest's saves from the others'. NULL for one over SSH of whom nothing is known.
const char *kiosk_guest(const Options *options);

// False for the nameless guest of a cabinet, who may be several people at once.
bool kiosk_guest_is_one_person(const Options *options);

// Who the high scores take them for. Zeroed outside a kiosk.
Scorer kiosk_scorer(const Options *options);

// Zeroed, it starts counting at the first call.
typedef struct {
    int64_t since_ns;
    uint32_t strokes;
} Idleness;

// Whole seconds until the run must end for want of input; INT64_MAX when it never must.
int64_t kiosk_seconds_left(Idleness *idleness, const Options *options, const InputQueue *queue);

#endif
