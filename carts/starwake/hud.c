// Text. Lines are 8 pixels apart, so that each has its own row in a small terminal.
#include "game.h"

enum { SCORE_ROWS = 5 };

void hud_headline(float y, int colour, const char *text) {
    ct_font(CT_FONT_LARGE);
    hud_line(y, colour, "%s", text);
    ct_font(CT_FONT_SMALL);
}

// Darkens the scenery, to put text on.
void hud_band(float y, float h) {
    for (int shade = 0; shade < SKY_SHADES; shade++) {
        ct_remap(SKY + shade, SKY + shade / 3);
    }
    ct_rect(0, y, WIDTH, h, CT_SHADE);
    ct_remap_reset();
}

void hud_scores(float x, float y) {
    CtScore score;
    for (int place = 0; place < SCORE_ROWS && ct_score_at(place, &score); place++) {
        bool is_this_run = score.is_own && score.points == game.score;
        ct_text_aligned(x, y + 8 * place, CT_ALIGN_CENTRE, is_this_run ? CT_YELLOW : CT_WHITE,
                        "%d %-11s %6d", place + 1, score.name, score.points);
    }
}

// The second player's half mirrors the first's.
static void draw_player(int player) {
    CtAlign align = player ? CT_ALIGN_RIGHT : CT_ALIGN_LEFT;
    float x = player ? WIDTH - 2 : 2;
    const Ship *ship = ct_try(game.ships[player], Ship);
    if (!ship) {
        const char *start = ct_button_name(player, CT_START);
        if (game.has_joined[player]) {
            ct_text_aligned(x, 1, align, CT_GREY, "Lost");
        } else if (start[0]) {
            ct_text_aligned(x, 1, align, CT_GREY, "%s joins", start);
        }
        return;
    }
    bool blinks = ship->hearts == 1 && game.clock / 15 % 2;
    ct_text_aligned(x, 1, align, blinks ? CT_WHITE : CT_RED, "%.*s",
                    ship->hearts * (int)(sizeof "♥" - 1), "♥♥♥♥♥");
    ct_text_aligned(x + (player ? -26 : 26), 1, align, player ? CT_GREEN : CT_CYAN, "Bomb %d",
                    ship->bombs);
}

void hud_draw(void) {
    ct_layer(LAYER_HUD);
    ct_rect(0, 0, WIDTH, TOP, CT_BLACK);
    hud_line(1, CT_WHITE, "%06d", game.score);
    for (int player = 0; player < PLAYERS; player++) {
        draw_player(player);
    }
    float health = boss_health();
    if (health > 0) {
        ct_rect(0, TOP, WIDTH, 2, CT_PURPLE);
        ct_rect(0, TOP, ceilf(WIDTH * health), 2, CT_RED);
    }
}
