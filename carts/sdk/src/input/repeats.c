// A button that is held repeats by the clock. A terminal without releases can only guess at what is
// held, so there the keyboard's own repeats are followed, no faster.
#include "../core/kit.h"

NEEDS_PHASES;

enum { PLAYERS = 4, BUTTONS = CT_SELECT + 1 };

#define FIRST_SECONDS 0.35F
#define LATER_SECONDS 0.1F

// The tick from which each may repeat, and the one after that in which it last did.
static struct {
    uint32_t due, after_last;
    float owed;
} buttons[PLAYERS][BUTTONS];

void ct_repeats_update(void) {
    uint32_t now = ct_ticks();
    for (int player = 0; player < PLAYERS; player++) {
        for (CtButton button = 0; button < BUTTONS; button++) {
            __auto_type own = &buttons[player][button];
            if (!ct_down(player, button)) {
                continue;
            }
            int was = ct_input_from(player);
            bool is_sure = ct_real_releases();
            ct_input_from(was);
            bool is_press = ct_pressed(player, button);
            if (is_press || (now >= own->due && (is_sure || ct_terminal_repeats(player, button)))) {
                float seconds = is_press && is_sure ? FIRST_SECONDS : LATER_SECONDS;
                own->owed = is_press ? 0 : own->owed;
                own->due = now + ticks_to_repeat(seconds, &own->owed);
                own->after_last = now + 1;
            }
        }
    }
}

bool ct_repeated(int player, CtButton button) {
    return (unsigned)player < PLAYERS && (unsigned)button < BUTTONS &&
           buttons[player][button].after_last == ct_ticks() + 1;
}
