// tools/player/run/player.h: one run of the native player. It joins a session to what only a
// computer has: the command line, a display, a sound device, the menu and the files of results.
// play.c sets it up and drives the session, keys.c answers the console's keys and menu, and
// results.c ends it. The author's tools are let in through hooks, and the player does not know
// them.
#ifndef TOOLS_PLAYER_RUN_PLAYER_H
#define TOOLS_PLAYER_RUN_PLAYER_H

#include "audio/device.h"
#include "kernel/console/fault.h"
#include "tools/player/capture/clip.h"
#include "tools/player/capture/recording.h"
#include "tools/player/capture/wav.h"
#include "tools/player/menu/menu.h"
#include "tools/player/run/display.h"
#include "tools/player/run/kiosk.h"
#include "tools/player/run/speaker.h"

typedef struct Player Player;
typedef struct Together Together;

// The hooks. They keep their own state, of `state_bytes`, in the player's `tools_state`.
typedef struct {
    size_t state_bytes;

    // For --watch: waits for the first cart. False after saying why there is none.
    bool (*await_build)(Player *player, Bytes *image);
    bool (*open)(Player *player, Error *err);   // After the cart is loaded, and before it starts.
    bool (*update)(Player *player, Error *err); // Before each step. False ends the run.
    void (*before_tick)(Player *player);
    void (*after_step)(Player *player);
    Part (*enter_part)(Player *player, Part part); // As a ConsoleHost's.
    void (*decorate)(Player *player, Frame *frame);
    void (*note_line)(Player *player, Bytes line, bool is_warning);
    void (*press)(Player *player, Shortcut shortcut); // The overlay's key or the inspector's.
    bool (*wants_keys)(Player *player);
    void (*take_keys)(Player *player); // While it wants them, and no menu is open.
    bool (*take_fault)(
        Player *player);             // True when it has dealt with the fault, and the run goes on.
    bool (*finish)(Player *player);  // Gives its results. False when one failed, or a budget did.
    void (*abandon)(Player *player); // Instead, when the game never began.
} Tools;

struct Player {
    Speaker speaker;
    Recording recording;
    Clipper clipper;
    const Options *options;
    const Tools *tools;
    void *tools_state;
    Arena block;
    Session session;
    Together *together; // NULL until the game is shared.
    Display display;
    AudioDevice audio;
    Bindings bindings;
    Menu menu;
    int64_t down_ns[CT_RIGHT + 1]; // Since when each is held, on the page of time travel.
    int64_t answers_from_ns;
    Idleness idleness;

    WavRecorder wav;
    GifRecorder gif;

    bool is_within_tick;
    int64_t interrupt_ns; // When cart code that holds up the end of the run is cut short.
    bool was_cut_off;     // The player has gone, or has been idle for too long.
    bool faulted;
    bool has_failed; // Something was lost on the way, and the exit status must say so.
    char fault_report[FAULT_REPORT_BYTES];
    Log log;
};

static inline InputQueue *player_queue(Player *player) {
    return &player->display.inbox.input;
}

#endif
