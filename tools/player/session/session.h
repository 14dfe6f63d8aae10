// tools/player/session/session.h: one game being played. A session owns the console, its history
// and its storage, and is the same in the native player and in a page.
//
// It never waits. Its owner gathers input into the backend's inbox, calls session_step, and calls
// again by the deadline that the step returns:
//
//     session_open --> session_begin --> session_step, again and again --> session_stop
//
// What only the player can decide comes out as a question, which the owner shows in its own way.
// travel.h, ahead.h and commands.h have what can be done to a session between its steps.
#ifndef TOOLS_PLAYER_SESSION_SESSION_H
#define TOOLS_PLAYER_SESSION_SESSION_H

#include "kernel/console/loop.h"
#include "kernel/history/audit.h"
#include "kernel/history/replay.h"
#include "tools/player/input/script.h"
#include "tools/player/storage/storage.h"

// Each is optional, and gets the ConsoleHost's user.
typedef struct {
    void (*tell)(void *user, const char *message); // A lasting copy of what a caption says.
    void (*before_tick)(void *user);
    void (*hear)(void *user, const Voices *voices); // After each tick that should be heard.
    void (*mend)(void *user, const Voices *voices); // After each correction, heard or not.
    void (*decorate)(void *user, Frame *frame);     // May change a frame on its way out.
} SessionHooks;

typedef struct {
    const char *name; // Of the cart, for messages.
    ConsoleHost host;
    SessionHooks hooks;
    StorageDesc storage;
    bool is_live;  // Somebody watches, so time is real.
    bool has_seed; // Otherwise each start has a random one.
    uint64_t seed;
    uint64_t tick_limit;
    uint32_t max_frame_rate;
    const char *load_state; // A file to start from, or NULL.
    bool awaits_state;      // It does not start. The owner loads a state, and sets `has_begun`.
    int viewer;
    bool rewinds;
    bool runs_ahead;      // Ticks wait to be confirmed: see ahead.h.
    bool checks_rollback; // And the session audits and confirms them itself.
    bool records;
    bool stores_cut_off; // A game that is cut off can be continued,
    bool offers_cut_off; // and this run offers to.
    bool is_for_author;  // Rewind and states are there even if the cart turns them off.
    bool undoes_faults;  // The owner will, so a tick that faults must not save.
} SessionDesc;

// What the owner has put in front of the game, and sets before a step.
typedef struct {
    bool has_menu;   // The game stands still, and gets no keys,
    bool runs_on;    // unless the menu has it run,
    bool runs_back;  // or something other than the key has it rewind.
    bool takes_keys; // For a tool, under which the game goes on.
    bool shows_time; // The caption gives the tick, and the menu's keys for it.
} Foreground;

// What tools/player/shared sets, to make the game a shared one. That neither pauses nor travels in
// time. Zeroed, it is not.
typedef struct {
    bool (*tick)(void *user, InputRecord *own); // Runs the whole of one.
    void *user;
    bool is_guest;
    int seat; // Negative for one who only watches.
    bool is_stalled;
    bool is_over;
    bool has_jumped; // The session sets it, when the state has changed other than by a tick.
    char status[48]; // For the caption.
} Sharing;

#define SESSION_NO_ROOM_TO_SHARE \
    "the system gave no memory for a shared game. Close other programs, or raise the limit that `ulimit -v` shows."

enum { SESSION_SLOTS = 9 };

// Its owner may read all of it. It must not move.
typedef struct {
    Storage storage;
    SessionDesc desc;
    Arena *arena;
    Cart cart;
    Console console;
    Arena past; // Address space for rewinding, mapped to suit the cart and the machine.
    Timeline timeline;
    Rollback rollback;
    Audit audit;
    Loop loop;
    Script script; // The owner may load one before session_begin.
    int64_t news_until_ns;
    Sharing sharing;
    int slot; // From 0. The owner may set it.
    Foreground foreground;

    const char *replay_name; // NULL unless a replay is being watched.
    Replay replay;
    uint64_t seed;  // Of the latest start.
    LoopStep step;  // What the latest step did.
    Error failure;  // After LOOP_FAILED.
    bool has_begun; // The cart has been started, or given a state.
    bool differs;   // From the replay, or in the audit, as `failure` says.

    FileName offered; // The state of a cut-off game, while `offer` asks about it.
    Question offer;
    // One of the cart's own items of the menu, which it learns of once it has its input again.
    int32_t chosen_code;
    bool has_chosen;
    bool is_paused;         // By its key, with no menu.
    bool had_menu;          // At the last step.
    bool misses_input;      // The game gets none, and catches up afterwards.
    Bindings cart_bindings; // For an owner that has none of the player's.
    char news[sizeof(Error)];
    char caption[sizeof(Error) + 128];
} Session;

// Loads the cart into a zeroed session, and runs nothing. The image and the arena must last.
bool session_open(Session *session, const SessionDesc *desc, Bytes image, Arena *arena, Error *err);

// Opens the storage and, unless that has a question, starts the game. A fault is no failure here.
// It takes what is left of the arena, so take the backend's share first.
bool session_begin(Session *session, LoopScreen screen, int64_t now_ns, Error *err);

// Runs a tick, presents a frame or goes back in time, if one of those is due. Returns when the next
// will be, which is `now_ns` if it is at once. Input may make it sooner.
int64_t session_step(Session *session, int64_t now_ns);

// Acts on the foreground, and drops the input that came while the game could not have it. Each step
// does, so this is for an owner whose menu closes between two, with more input to follow.
void session_steer(Session *session);

// Looks after the storage. Each step does, so this is for a tick that takes long, and for a page
// that is about to close, which `hurries`.
void session_tend(Session *session, bool hurries);

// NULL when there is none. Meanwhile the game stands still.
const Question *session_question(const Session *session);
void session_answer(Session *session, int answer);

// The cart has quit or failed, a limit has been reached, or a replay has ended. A cart's fault does
// not count, since the owner may show it or undo it.
bool session_is_over(const Session *session);

// Sound is heard only while time runs as usual.
bool session_is_audible(const Session *session);

// Both show it for a few seconds. The second also gives it to the `tell` hook.
void session_show(Session *session, const char *format, ...) PRINTF_LIKE(2, 3);
void session_tell(Session *session, const Error *news);

// Lets a cart that is still sound stop its modules, and keeps what they save. False if they fault.
bool session_stop(Session *session);

// Waits for the last writes. False when the save or a score is not on the disk.
bool session_close(Session *session, Error *err);

// Puts another build in the place of the cart, in another arena, once the session is closed. It
// goes on from `state`, or with that empty it starts again. `keeps_code` asks for
// console_load_again.
bool session_reload(Session *session, const Cart *cart, bool keeps_code, Arena *arena, Error *err);
bool session_begin_again(Session *session, LoopScreen screen, Bytes state, Error *err);

// Whether the cart lets this player rewind, step and change the speed. A replay is only watched, so
// it always does.
static inline bool session_allows_travel(const Session *session) {
    return session->cart.settings.rewind || session->desc.is_for_author || session->replay_name;
}

static inline bool session_allows_states(const Session *session) {
    return session->cart.settings.states || session->desc.is_for_author;
}

// What the game takes this machine's player to hold.
static inline const InputState *session_own_input(const Session *session) {
    const Console *console = &session->console;
    return seats_input(&console->seats, &console->input, session->sharing.seat);
}

static inline InputQueue *session_queue(const Session *session) {
    return &session->loop.desc.screen.inbox->input;
}

#endif
