// tools/player/player.h: all that one run holds. play.c sets it up and runs it, travel.c moves it
// through time, deck.c answers the console's keys and menu, and results.c ends it.
#ifndef TOOLS_PLAYER_PLAYER_H
#define TOOLS_PLAYER_PLAYER_H

#include "audio/device.h"
#include "kernel/loop.h"
#include "kernel/travel/replay.h"
#include "tools/player/capture.h"
#include "tools/player/display.h"
#include "tools/player/keeper.h"
#include "tools/player/kiosk.h"
#include "tools/player/menu.h"
#include "tools/player/scoreboard.h"
#include "tools/player/script.h"
#include "tools/player/wav.h"

// The console's own controls.
typedef struct {
    Menu menu;
    EarlierList earlier;           // That the menu offers.
    bool is_paused;                // By its key, with no menu.
    bool takes_input;              // The game gets none, and catches up afterwards.
    int64_t down_ns[CT_RIGHT + 1]; // Since when each is held, on the page of time travel.
    char news[sizeof(Error)];
    int64_t news_until_ns;
    char caption[sizeof(Error) + 128];
} Deck;

// Writes the recording while the game goes on.
typedef struct {
    Child child;
    bool is_written; // Its answer.
    int64_t due_ns;
    uint64_t steps; // The loop's, at the last draft. A paused game needs no more.
} Drafter;

typedef struct {
    const Options *options;
    const char *path; // Of the cart, the game's folder or the exported game.
    Arena *arena;
    Cart cart;
    Console console;
    Timeline timeline;
    Drafter drafter;
    Replay replay;      // With --replay.
    Folder game_folder; // None for a run that keeps no files.
    Folder folder;      // The same, but in a kiosk the guest's.
    Guest guest;
    int64_t seat_look_ns;
    Keeper *keeper;   // NULL with --replay, and for a cart that has no use for a save.
    FileName offered; // The state of a game that was cut off.
    Scoreboard scoreboard;
    Idleness idleness;
    bool was_cut_off; // The player has gone, or has been idle for too long.
    Script script;
    Bindings bindings;
    WavRecorder wav;
    Film film;
    Camera camera;
    uint64_t seed; // Of the latest start.
    Display display;
    AudioDevice audio;
    Loop loop;
    Deck deck;
    bool is_within_tick;
    int64_t interrupt_ns; // When a tick that holds up the end of the run is cut short.
    bool faulted;
    bool differs;    // From the replay.
    bool has_failed; // Something was lost on the way, and the exit status must say so.
} Player;

static inline bool player_is_live(const Player *player) {
    return player->display.kind != BACKEND_HEADLESS;
}

static inline InputQueue *player_queue(Player *player) {
    return &player->display.inbox.input;
}

#endif
