#include "tools/player/run/options.h"

#include <strings.h>

#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/native/native.h"
#include "tools/os/file.h"
#include "tools/player/links/invite.h"
#include "tools/player/run/kiosk.h"

#define FIELD(name) offsetof(Options, name)

static const Option OPTIONS[] = {
    {"--backend", OPTION_CHOICE, FIELD(backend), "auto|window|term|fbdev|headless", 0, 0,
     "auto: the terminal over SSH, else a window, a bare console's fbdev, or the terminal"},
    {"--engine", OPTION_CHOICE, FIELD(engine), "auto|native|interpreter", 0, 0,
     "how cart code runs; auto: as machine code where it can"},
    {"--watch", OPTION_FLAG, FIELD(watch), "", 0, 0, "show each saved change in the running game"},
    {"--debug", OPTION_FLAG, FIELD(debug), "", 0, 0,
     "pack a C folder so that overruns of arrays, and the like, are faults"},
    {"--host", OPTION_TEXT, FIELD(host), "[ADDRESS:]PORT", 0, 0,
     "share the game over UDP, and print its invite; port 0 picks one"},
    {"--players", OPTION_NUMBER, FIELD(players), "N", 1, 4,
     "with --host: start once N are playing, the host among them"},
    {"--browsers", OPTION_FLAG, FIELD(browsers), "", 0, 0,
     "with --host: also print a link for browsers; it is not encrypted"},
    {"--name", OPTION_TEXT, FIELD(name), "NAME", 0, 0,
     "what a shared game calls you; default $CARTTY_NAME"},
    {"--spectate", OPTION_FLAG, FIELD(spectate), "", 0, 0, "join a game only to watch it"},
    {"--kiosk", OPTION_FLAG, FIELD(kiosk), "", 0, 0,
     "allow nothing but playing, as in an SSH arcade"},
    {"--desktop", OPTION_FLAG, FIELD(desktop), "", 0, 0,
     "open the launcher if there is no cart, or to say why it failed"},
    {"--guest", OPTION_TEXT, FIELD(guest), "NAME", 0, 0,
     "whose saves a kiosk uses; default $CARTTY_GUEST"},
    {"--guest-saves", OPTION_NUMBER, FIELD(guest_saves), "N", 0, 10000000,
     "the most saves that a kiosk keeps, of all guests and carts; default 4000"},
    {"--data", OPTION_TEXT, FIELD(data), "DIR", 0, 0,
     "keep saves, scores and states there; else a headless or scripted run keeps none"},
    {"--idle", OPTION_NUMBER, FIELD(idle), "SECONDS", 0, 1000000,
     "end after so long with no input; 300 in a kiosk, and 0 is never"},
    {"--ticks", OPTION_NUMBER, FIELD(ticks), "N", 0, UINT32_MAX, "stop after N more ticks"},
    {"--seed", OPTION_NUMBER, FIELD(seed), "N", 0, UINT64_MAX,
     "seed of ct_random; default 0 when headless, else random"},
    {"--input", OPTION_TEXT, FIELD(input), "FILE", 0, 0,
     "scripted input, such as `30 press right`"},
    {"--shot", OPTION_TEXT, FIELD(shot), "F.png", 0, 0, "write the last frame"},
    {"--wav", OPTION_TEXT, FIELD(wav), "F.wav", 0, 0, "write the sound"},
    {"--gif", OPTION_TEXT, FIELD(gif), "F.gif", 0, 0, "write the whole run; --scale enlarges it"},
    {"--record", OPTION_TEXT, FIELD(record), "F", 0, 0, "write a replay"},
    {"--replay", OPTION_TEXT, FIELD(replay), "F", 0, 0, "watch a replay, and check it"},
    {"--view", OPTION_NUMBER, FIELD(view), "PLAYER", 0, 3,
     "show and play what the cart makes for that player; default 0"},
    {"--save-state", OPTION_TEXT, FIELD(save_state), "F", 0, 0, "write the state at exit"},
    {"--load-state", OPTION_TEXT, FIELD(load_state), "F", 0, 0, "start from a state"},
    {"--no-rewind", OPTION_FLAG, FIELD(no_rewind), "", 0, 0, "turn rewind off, to save its memory"},
    {"--check-rollback", OPTION_FLAG, FIELD(check_rollback), "", 0, 0,
     "on each tick, go back, run again and compare hashes"},
    {"--hash", OPTION_FLAG, FIELD(hash), "", 0, 0, "print the hash of the final state"},
    {"--stats", OPTION_FLAG, FIELD(stats), "", 0, 0, "print timings and peak usage at exit"},
    {"--budget", OPTION_LIST, FIELD(budgets), "NAME=LIMIT", 0, OPTIONS_MAX_BUDGETS,
     "fail if that figure of --stats is above the limit"},
    {"--profile", OPTION_FLAG, FIELD(profile), "", 0, 0,
     "list the cart's most expensive functions at exit"},
    {"--trace", OPTION_TEXT, FIELD(trace), "F.json", 0, 0, "write a trace for Perfetto"},
    {"--fps", OPTION_NUMBER, FIELD(fps), "N", 1, 1000, "at most N frames a second"},
    {"--mute", OPTION_FLAG, FIELD(mute), "", 0, 0, "leave the sound device alone"},
    {"--volume", OPTION_NUMBER, FIELD(volume), "N", 0, 100,
     "in percent; the pause menu changes it"},
    {"--audio-device", OPTION_TEXT, FIELD(audio_device), "NAME", 0, 0,
     "the sound device with NAME in its name; a wrong one lists them"},
    {"--fullscreen", OPTION_FLAG, FIELD(fullscreen), "", 0, 0, "fill the display; F11 switches"},
    {"--scale", OPTION_NUMBER, FIELD(scale), "N", 1, 24, "a window N times the game's size"},
    {"--rotate", OPTION_CHOICE, FIELD(rotate), "0|90|180|270", 0, 0,
     "turn fbdev's picture clockwise"},
    {"--threads", OPTION_NUMBER, FIELD(threads), "N", 1, 1024,
     "for heavy frames; default one a core; up to 4 are used"},
    {"--glyphs", OPTION_CHOICE, FIELD(glyphs), TERM_GLYPH_NAMES, 0, 0,
     "what a terminal's picture is made of"},
    {"--colors", OPTION_CHOICE, FIELD(colours), TERM_COLOUR_NAMES, 0, 0,
     "how a terminal is told colours"},
    {"--keys", OPTION_CHOICE, FIELD(keys), TERM_KEY_NAMES, 0, 0,
     "how a terminal reports keys; plain has no releases"},
    {"--encoder", OPTION_CHOICE, FIELD(encoder), TERM_ENCODER_NAMES, 0, 0,
     "what writes a terminal's frames"},
    {"--help", OPTION_FLAG, FIELD(help), "", 0, 0, "print this"},
};

const Syntax RUN_SYNTAX = {OPTIONS, COUNT_OF(OPTIONS), FIELD(cart), 1};

// What neither a host nor a guest can have, and then what is for the host to choose.
static const char *barred_from_sharing(const Options *o) {
    return o->watch            ? "watch"
           : o->replay         ? "replay"
           : o->check_rollback ? "check-rollback"
           : o->view.given     ? "view"
           : !o->invite        ? NULL
           : o->host           ? "host"
           : o->seed.given     ? "seed"
           : o->load_state     ? "load-state"
                               : NULL;
}

static bool check_sharing(const Options *o, Error *err) {
    if (!o->host && (o->players.given || o->browsers)) {
        return error_set(err, ERR_USAGE, "--%s is for the host of a shared game. Add --host PORT.",
                         o->browsers ? "browsers" : "players");
    }
    if (o->spectate && !o->invite) {
        return error_set(err, ERR_USAGE, "--spectate is for `cartty join`. Give an invite.");
    }
    if (!o->host && !o->invite) {
        return true;
    }
    if (!WITH_NET) {
        return error_set(err, ERR_USAGE,
                         "there are no shared games: this player was built with NET=0.");
    }
    if (barred_from_sharing(o)) {
        return error_set(err, ERR_USAGE, "a %s cannot have --%s. Leave it out.",
                         o->invite ? "guest" : "shared game", barred_from_sharing(o));
    }
    return !o->host || (WITH_NET && invite_read_place(&(Invite){0}, o->host, err));
}

static bool check_together(const Options *o, Error *err) {
    const char *extra = o->record       ? "record"
                        : o->input      ? "input"
                        : o->load_state ? "load-state"
                        : o->seed.given ? "seed"
                                        : NULL;
    if (o->replay && extra) {
        return error_set(err, ERR_USAGE, "a replay has its own start and input. Leave out --%s.",
                         extra);
    }
    if (o->check_rollback && (o->replay || o->watch)) {
        return error_set(err, ERR_USAGE, "--check-rollback needs a plain run. Leave out --%s.",
                         o->replay ? "replay" : "watch");
    }
    return check_sharing(o, err) && kiosk_check(o, err);
}

bool options_parse(Options *options, char **args, Error *err) {
    *options = (Options){0};
    if (!arguments_read(&RUN_SYNTAX, args, options, err)) {
        return false;
    }
    const char *cart = options->cart ? options->cart : "";
    if (!strncasecmp(cart, INVITE_SCHEME, strlen(INVITE_SCHEME)) ||
        !strncasecmp(cart, INVITE_SSH_SCHEME, strlen(INVITE_SSH_SCHEME))) {
        options->invite = cart;
        options->cart = "the shared game"; // Messages must not give the secret away.
    }
    options->is_scripted = options->input != NULL;
    return check_together(options, err);
}

bool options_require_cart(const Options *options, Error *err) {
    if (options->watch && options->replay) {
        return error_set(err, ERR_USAGE,
                         "a replay belongs to one build, so it cannot be watched with --watch.");
    }
    if (options->debug && options->cart && file_info(options->cart).kind == FILE_PLAIN) {
        return error_set(
            err, ERR_USAGE,
            "--debug needs the game's folder. Name that, or make the cart with `cartty pack --debug`.");
    }
    return options->cart || options->help ||
           error_set(err, ERR_USAGE, "name a cart to play. --help lists the options.");
}

bool options_keep_files(const Options *o) {
    return !o->replay &&
           (o->data || o->kiosk || !(o->is_scripted || o->backend.value == BACKEND_HEADLESS));
}

const VmEngine *options_engine(const Options *options) {
    // Only the interpreter can stop at every jump, and the counts are the same on any engine.
    return options->profile || options->engine.value == ENGINE_INTERPRETER ? &INTERPRETER
           : options->engine.value == ENGINE_NATIVE                        ? &NATIVE
                                                                           : options->own_engine;
}

int options_volume(const Options *options) {
    return options->volume.given ? (int)options->volume.value : 100;
}

TermOptions options_for_terminal(const Options *options) {
    return (TermOptions){(int)options->glyphs.value, (Colours)options->colours.value,
                         (Keys)options->keys.value, (EncoderKind)options->encoder.value,
                         options->kiosk};
}
