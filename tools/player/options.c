#include "tools/player/options.h"

#include "tools/player/kiosk.h"
#include "tools/player/output.h"
#include "tools/player/words.h"

typedef enum { OPTION_FLAG, OPTION_PATH, OPTION_LIST, OPTION_NUMBER, OPTION_CHOICE } OptionKind;

typedef struct {
    const char *name;
    OptionKind kind;
    size_t offset;
    const char *value; // As the help shows it. For a choice, the words with | between.
    uint64_t least;
    uint64_t most;
    const char *help;
} Option;

#define FIELD(name) offsetof(Options, name)

static const Option OPTIONS[] = {
    {"backend", OPTION_CHOICE, FIELD(backend), "auto|window|term|fbdev|headless", 0, 0,
     "auto: the terminal over SSH, else a window, a bare console's fbdev, or the terminal"},
    {"watch", OPTION_FLAG, FIELD(watch), "", 0, 0, "show each saved change in the running game"},
    {"kiosk", OPTION_FLAG, FIELD(kiosk), "", 0, 0,
     "allow nothing but playing, as in an SSH arcade"},
    {"guest", OPTION_PATH, FIELD(guest), "NAME", 0, 0,
     "whose saves a kiosk uses; default $CARTTY_GUEST"},
    {"guest-saves", OPTION_NUMBER, FIELD(guest_saves), "N", 0, 10000000,
     "the most saves that a kiosk keeps, of all guests and carts; default 4000"},
    {"data", OPTION_PATH, FIELD(data), "DIR", 0, 0,
     "keep saves, scores and states there; else a headless or scripted run keeps none"},
    {"idle", OPTION_NUMBER, FIELD(idle), "SECONDS", 0, 1000000,
     "end after so long with no input; 300 in a kiosk, and 0 is never"},
    {"ticks", OPTION_NUMBER, FIELD(ticks), "N", 0, UINT32_MAX, "stop after N ticks"},
    {"seed", OPTION_NUMBER, FIELD(seed), "N", 0, UINT64_MAX,
     "seed of ct_random; default 0 when headless, else random"},
    {"input", OPTION_PATH, FIELD(input), "FILE", 0, 0, "scripted input, such as `30 press right`"},
    {"shot", OPTION_PATH, FIELD(shot), "F.png", 0, 0, "write the last frame"},
    {"wav", OPTION_PATH, FIELD(wav), "F.wav", 0, 0, "write the sound"},
    {"gif", OPTION_PATH, FIELD(gif), "F.gif", 0, 0, "write the run; --scale enlarges it"},
    {"record", OPTION_PATH, FIELD(record), "F", 0, 0, "write a replay"},
    {"replay", OPTION_PATH, FIELD(replay), "F", 0, 0, "watch one, and check it"},
    {"save-state", OPTION_PATH, FIELD(save_state), "F", 0, 0, "write the state at exit"},
    {"load-state", OPTION_PATH, FIELD(load_state), "F", 0, 0, "start from one"},
    {"no-rewind", OPTION_FLAG, FIELD(no_rewind), "", 0, 0, "keep no past, and spare up to 8 MiB"},
    {"hash", OPTION_FLAG, FIELD(hash), "", 0, 0, "print the hash of the final state"},
    {"stats", OPTION_FLAG, FIELD(stats), "", 0, 0, "print times and high-water marks at exit"},
    {"budget", OPTION_LIST, FIELD(budgets), "NAME=LIMIT", 0, OPTIONS_MAX_BUDGETS,
     "fail if that figure of --stats is above the limit"},
    {"profile", OPTION_FLAG, FIELD(profile), "", 0, 0, "list the cart's hottest functions at exit"},
    {"trace", OPTION_PATH, FIELD(trace), "F.json", 0, 0, "write a trace for Perfetto"},
    {"fps", OPTION_NUMBER, FIELD(fps), "N", 1, 1000, "at most N frames a second"},
    {"mute", OPTION_FLAG, FIELD(mute), "", 0, 0, "leave the sound device alone"},
    {"volume", OPTION_NUMBER, FIELD(volume), "N", 0, 100, "in percent; the pause menu changes it"},
    {"audio-device", OPTION_PATH, FIELD(audio_device), "NAME", 0, 0,
     "a sound device that `cartty doctor` lists"},
    {"fullscreen", OPTION_FLAG, FIELD(fullscreen), "", 0, 0, "fill the display; F11 switches"},
    {"scale", OPTION_NUMBER, FIELD(scale), "N", 1, 24, "a window N times the game's size"},
    {"rotate", OPTION_CHOICE, FIELD(rotate), "0|90|180|270", 0, 0,
     "turn fbdev's picture clockwise"},
    {"threads", OPTION_NUMBER, FIELD(threads), "N", 1, 1024,
     "for heavy frames; default one a core; up to 4 are used"},
    {"glyphs", OPTION_CHOICE, FIELD(glyphs), TERM_GLYPH_NAMES, 0, 0,
     "what a terminal's picture is made of"},
    {"colors", OPTION_CHOICE, FIELD(colours), TERM_COLOUR_NAMES, 0, 0,
     "how a terminal is told colours"},
    {"keys", OPTION_CHOICE, FIELD(keys), TERM_KEY_NAMES, 0, 0,
     "how a terminal reports keys; plain has no releases"},
    {"encoder", OPTION_CHOICE, FIELD(encoder), TERM_ENCODER_NAMES, 0, 0,
     "what writes a terminal's frames"},
    {"help", OPTION_FLAG, FIELD(help), "", 0, 0, "print this"},
};

void options_print_help(void) {
    enum { COLUMN = 18 };
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        char buffer[128];
        Text left = TEXT_OVER(buffer);
        text_add(&left, "--%s %s", option->name, option->value);
        if (left.length > COLUMN) {
            output_result("  %s", buffer);
            buffer[0] = '\0';
        }
        output_result("  %-18s %s", buffer, option->help);
    }
}

static bool find_choice(const char *choices, const char *word, uint64_t *position) {
    for (*position = 0;; ++*position) {
        size_t length = strcspn(choices, "|");
        if (word_is((Bytes){(const uint8_t *)choices, (uint32_t)length}, word)) {
            return true;
        }
        if (!choices[length]) {
            return false;
        }
        choices += length + 1;
    }
}

static bool set_value(const Option *option, void *field, const char *value, Error *err) {
    if (!value || !*value) {
        return error_set(err, ERR_USAGE, "--%s needs a value: --%s %s.", option->name, option->name,
                         option->value);
    }
    if (option->kind == OPTION_PATH) {
        *(const char **)field = value;
        return true;
    }
    if (option->kind == OPTION_LIST) {
        const char **values = field;
        uint64_t count = 0;
        while (values[count]) {
            count++;
        }
        values[count] = count < option->most ? value : NULL;
        return count < option->most ||
               error_set(err, ERR_USAGE, "--%s is given too often. Join some with commas.",
                         option->name);
    }
    Number *number = field;
    number->given = true;
    if (option->kind == OPTION_CHOICE) {
        return find_choice(option->value, value, &number->value) ||
               error_set(err, ERR_USAGE, "--%s takes one of %s, not '%s'.", option->name,
                         option->value, value);
    }
    return (word_number(bytes_of_string(value), option->most, &number->value) &&
            number->value >= option->least) ||
           error_set(err, ERR_USAGE, "--%s takes a whole number from %llu to %llu, not '%s'.",
                     option->name, (unsigned long long)option->least,
                     (unsigned long long)option->most, value);
}

static void add_hint(Text *hint, const char *arg) {
    const char *names[COUNT_OF(OPTIONS)];
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        names[i] = OPTIONS[i].name;
    }
    arg += strspn(arg, "-");
    int nearest = word_nearest((Bytes){(const uint8_t *)arg, (uint32_t)strcspn(arg, "=")}, names,
                               COUNT_OF(names));
    if (nearest >= 0) {
        text_add(hint, " Did you mean --%s?", names[nearest]);
    }
}

// Takes one option, and its value, which follows `=` or is the next argument.
static bool take_option(Options *options, char ***args, Error *err) {
    const char *arg = *(*args)++;
    const char *name = !strcmp(arg, "-h") ? "help" : arg[1] == '-' ? arg + 2 : "";
    Bytes word = {(const uint8_t *)name, (uint32_t)strcspn(name, "=")};
    const char *attached = name[word.size] ? name + word.size + 1 : NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        void *field = (char *)options + option->offset;
        if (!bytes_equal(word, bytes_of_string(option->name))) {
            continue;
        }
        if (option->kind == OPTION_FLAG) {
            *(bool *)field = true;
            return !attached || error_set(err, ERR_USAGE, "--%s takes no value.", option->name);
        }
        bool follows = !attached && **args && strncmp(**args, "--", 2) != 0;
        return set_value(option, field, follows ? *(*args)++ : attached, err);
    }
    char buffer[64];
    Text hint = TEXT_OVER(buffer);
    add_hint(&hint, arg);
    return error_set(err, ERR_USAGE, "there is no option %s.%s --help lists them.", arg, buffer);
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
    return kiosk_check(o, err);
}

bool options_parse(Options *options, char **args, Error *err) {
    *options = (Options){0};
    while (*args) {
        if (**args == '-' && (*args)[1]) {
            if (!take_option(options, &args, err)) {
                return false;
            }
        } else if (options->cart) {
            return error_set(err, ERR_USAGE, "'%s' and '%s' were both named. Name one cart.",
                             options->cart, *args);
        } else {
            options->cart = *args++;
        }
    }
    options->is_scripted = options->input != NULL;
    return check_together(options, err);
}

bool options_require_cart(const Options *options, Error *err) {
    if (options->watch && options->replay) {
        return error_set(err, ERR_USAGE,
                         "a replay belongs to one build, so it cannot be watched with --watch.");
    }
    return options->cart || options->help ||
           error_set(err, ERR_USAGE, "name a cart to play. --help lists the options.");
}

bool options_keep_files(const Options *o) {
    return !o->replay &&
           (o->data || o->kiosk || !(o->is_scripted || o->backend.value == BACKEND_HEADLESS));
}

int options_volume(const Options *options) {
    return options->volume.given ? (int)options->volume.value : 100;
}

TermOptions options_for_terminal(const Options *options) {
    return (TermOptions){(int)options->glyphs.value, (Colours)options->colours.value,
                         (Keys)options->keys.value, (EncoderKind)options->encoder.value,
                         options->kiosk};
}
