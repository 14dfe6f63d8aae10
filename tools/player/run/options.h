// tools/player/run/options.h: the command line of `cartty run` and `cartty-play`. One table
// drives both the parser and --help, so a new option is a row there and a field here.
#ifndef TOOLS_PLAYER_RUN_OPTIONS_H
#define TOOLS_PLAYER_RUN_OPTIONS_H

#include "kernel/vm/engine.h"
#include "term/device/choices.h"
#include "tools/text/arguments.h"

#define CARTTY_VERSION "0.2.0"

typedef enum {
    BACKEND_AUTO,
    BACKEND_WINDOW,
    BACKEND_TERM,
    BACKEND_FBDEV,
    BACKEND_HEADLESS
} BackendChoice;

typedef enum { ENGINE_AUTO, ENGINE_NATIVE, ENGINE_INTERPRETER } EngineChoice;

enum { OPTIONS_MAX_BUDGETS = 32 };

typedef struct {
    const char *cart;
    const char *input;
    const char *shot;
    const char *wav;
    const char *gif;
    const char *trace;
    const char *budgets[OPTIONS_MAX_BUDGETS + 1]; // Up to a NULL.
    const char *record;
    const char *replay;
    const char *save_state;
    const char *load_state;
    const char *audio_device;
    const char *guest;
    const char *data;
    const char *host;
    const char *name;
    Number players;
    Number guest_saves;
    Number idle;
    Number view;
    Number volume;
    Number backend;
    Number engine;
    Number ticks;
    Number seed;
    Number fps;
    Number scale;
    Number rotate;
    Number threads;
    Number glyphs;
    Number colours;
    Number keys;
    Number encoder;
    bool hash;
    bool stats;
    bool profile;
    bool watch;
    bool debug;
    bool kiosk;
    bool desktop;
    bool mute;
    bool no_rewind;
    bool check_rollback;
    bool fullscreen;
    bool browsers;
    bool spectate;
    bool help;
    bool is_exported; // `cart` names this program, which has it inside.
    bool hides_tools; // This program is an exported game, even if it has joined somebody else's.
    bool is_scripted; // It has --input, even if the launcher has used that up.
    bool is_from_launcher;
    bool has_namesake;  // The launcher offers another cart with this one's id.
    const char *invite; // It was given in the place of a cart.
    int line;           // A Socket that leads to an arcade's game, or to the guest of `is_served`.
    bool is_served;     // The arcade hosts for a guest who plays on their own machine.
    const VmEngine *own_engine; // A page's, which goes before the interpreter.
} Options;

extern const Syntax RUN_SYNTAX;

// `args` ends with NULL. Fails with ERR_USAGE.
bool options_parse(Options *options, char **args, Error *err);

static inline bool options_are_of_guest(const Options *options) {
    return options->invite || (options->line && !options->is_served);
}

// For a command that cannot do without one.
bool options_require_cart(const Options *options, Error *err);

// False for a run that must mean the same wherever it is made, so that it has none of the player's
// files.
bool options_keep_files(const Options *options);

// For a ConsoleHost.
const VmEngine *options_engine(const Options *options);

int options_volume(const Options *options); // In percent.
TermOptions options_for_terminal(const Options *options);

#endif
