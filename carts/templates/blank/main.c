// Play this with `cartty run . --watch`, and change it while it runs.
#include <cartty.h>

#include "assets.h" // A constant for each file in assets/.

// These keep their values when the code changes.
CT_STATE(game, (float, x), (float, y));

void cart_init(void) {
    game.x = 80;
    game.y = 48;
}

void cart_tick(void) {
    game.x += ct_input_x(0);
    game.y += ct_input_y(0);
    if (ct_pressed(0, CT_A)) {
        ct_play(SND_BEEP);
    }
}

void cart_draw(void) {
    ct_clear(CT_NAVY);
    ct_text(4, 4, CT_WHITE, "%s move, %s beeps", ct_directions_name(0), ct_button_name(0, CT_A));
    ct_smooth(&game, game.x, game.y);
    ct_sprite(SPR_FACE, 0, game.x - 4, game.y - 4, 0);
}
