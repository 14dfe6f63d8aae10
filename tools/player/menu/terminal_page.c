#include "tools/player/menu/terminal_page.h"

static const char *const STEERING_WORDS[] = {STEERING_NAMES};

const char *terminal_page_steering_help(Steering steering) {
    static const char *const HELP[STEERINGS] = {
        [STEERING_GLIDE] = "A tap glides on, and Down stops.",
        [STEERING_TAPS] = "This game has its own steering.",
        [STEERING_STEP] = "Tap to step, and hold to go on.",
        [STEERING_LATCH] = "A tap goes on until Down stops it."};
    return HELP[steering];
}

static void add_value(Text *text, const TermStatus *status, TermChoice choice) {
    int chosen = status->choices.of[choice];
    if (choice == CHOICE_GLYPHS && status->shows_graphics) {
        text_add(text, "graphics");
    } else if (choice == CHOICE_GLYPHS) {
        term_add_name(text, TERM_GLYPH_NAMES, (int)status->glyphs + 1);
    } else if (choice == CHOICE_COLOURS) {
        term_add_name(text, TERM_COLOUR_NAMES, (int)status->colours);
    } else {
        text_add(text, "%s",
                 STEERING_WORDS[chosen ? CHOSEN_STEERINGS[chosen - 1] : status->steering]);
    }
}

void terminal_page_describe(const TermStatus *status, TermChoice chosen, Text *text) {
    static const char *const NAMES[TERM_CHOICES] = {"Glyphs  ", "Colours ", "Steering"};
    text_add(text, "Terminal");
    for (TermChoice choice = 0; choice < TERM_CHOICES; choice++) {
        text_add(text, "\n%c %s < %s", choice == chosen ? '>' : ' ', NAMES[choice],
                 status->choices.of[choice] ? "" : "auto: ");
        add_value(text, status, choice);
        text_add(text, " >");
    }
    text_add(text, "\n%s",
             chosen != CHOICE_STEERING ? "Choose what looks best behind this."
             : status->has_releases    ? "Keys are exact here, so none is needed."
                                       : terminal_page_steering_help(status->steering));
}
