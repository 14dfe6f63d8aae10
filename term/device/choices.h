// term/device/choices.h: what a player may change about a terminal while a game runs, and what
// comes of it. These are only types, so that a player that was built with no terminal can hold them
// too.
#ifndef TERM_DEVICE_CHOICES_H
#define TERM_DEVICE_CHOICES_H

#include "term/device/traits.h"

typedef enum { CHOICE_GLYPHS, CHOICE_COLOURS, CHOICE_STEERING, TERM_CHOICES } TermChoice;

// Zero: as the terminal, or the cart, would have it. Glyphs and colours are as in TermOptions, and
// steering is a place in CHOSEN_STEERINGS plus one.
typedef struct {
    int of[TERM_CHOICES];
} TermChoices;

// `taps` is not among them: a game is written for that, or is not.
static const Steering CHOSEN_STEERINGS[] = {STEERING_STEP, STEERING_GLIDE, STEERING_LATCH};

// Graphics and a palette are left out, since they garble a terminal that does not offer them.
static inline int term_choice_count(TermChoice choice) {
    return 1 + (choice == CHOICE_GLYPHS    ? GLYPHS_OCTANTS + 1
                : choice == CHOICE_COLOURS ? COLOURS_TRUE
                                           : (int)COUNT_OF(CHOSEN_STEERINGS));
}

typedef struct {
    TermChoices choices;
    GlyphSet glyphs;
    bool shows_graphics; // In place of those, but for while a menu is open.
    Colours colours;
    Steering steering;
    bool has_releases; // So that steering does not matter.
    bool is_guessing;  // At how long a direction is held, just now.
} TermStatus;

#endif
