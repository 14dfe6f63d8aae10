// A race for coins, for up to four. Try it alone with `cartty run . --watch`, and share it with
// `cartty run . --host 7777`. Every machine runs all of this, and shows its own player's view.
#include <cartty.h>
#include <math.h>

#include "assets.h"

enum { PLAYERS = 4, COINS = 10, WIDTH = 320, HEIGHT = 192, GOAL = 15 };
enum { FIELD_LAYER, SCORE_LAYER };

static const int COLOURS[PLAYERS] = {CT_RED, CT_BLUE, CT_GREEN, CT_WHITE};

// These keep their values when the code changes.
CT_STATE(game, (CtVec, at, PLAYERS), (CtVec, heading, PLAYERS), (int, points, PLAYERS),
         (CtVec, coins, COINS), (int, winner), (int, rest_ticks));

static CtVec somewhere(void) {
    return (CtVec){(float)(8 + ct_random() % (WIDTH - 16)),
                   (float)(8 + ct_random() % (HEIGHT - 16))};
}

void cart_init(void) {
    for (int player = 0; player < PLAYERS; player++) {
        game.at[player] = (CtVec){(float)(130 + 20 * player), 96};
        game.heading[player] = (CtVec){0, 0};
        game.points[player] = 0;
    }
    for (int i = 0; i < COINS; i++) {
        game.coins[i] = somewhere();
    }
}

static float distance(CtVec a, CtVec b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

// A press turns, and nothing needs to be held. That is as fair in a plain terminal as on a pad.
static void steer(int player) {
    int x = ct_pressed(player, CT_RIGHT) - ct_pressed(player, CT_LEFT);
    int y = ct_pressed(player, CT_DOWN) - ct_pressed(player, CT_UP);
    if (x || y) {
        game.heading[player] = (CtVec){(float)x, x ? 0 : (float)y};
    }
}

// The computer plays an empty seat, and thinks only now and then.
static void steer_for(int player) {
    CtVec at = game.at[player];
    CtVec goal = game.coins[2 * player];
    if (ct_random() % 12 == 0) {
        bool goes_across = fabsf(goal.x - at.x) > fabsf(goal.y - at.y);
        game.heading[player] = goes_across ? (CtVec){copysignf(1, goal.x - at.x), 0}
                                           : (CtVec){0, copysignf(1, goal.y - at.y)};
    }
}

static void move(int player) {
    CtVec *at = &game.at[player];
    at->x = ct_clamp(at->x + game.heading[player].x, 4, WIDTH - 5);
    at->y = ct_clamp(at->y + game.heading[player].y, 4, HEIGHT - 5);
    for (int i = 0; i < COINS; i++) {
        if (distance(*at, game.coins[i]) < 7) {
            game.coins[i] = somewhere();
            ct_view(ct_shared() ? player : CT_EVERYONE); // Only its finder hears it.
            ct_play(SND_COIN);
            ct_view(CT_EVERYONE);
            if (++game.points[player] == GOAL) {
                game.winner = player;
                game.rest_ticks = 3 * ct_tick_rate();
            }
        }
    }
}

void cart_tick(void) {
    if (game.rest_ticks > 0 && --game.rest_ticks == 0) {
        cart_init();
        ct_cut();
    }
    for (int player = 0; player < PLAYERS && game.rest_ticks == 0; player++) {
        if (ct_present(player)) {
            steer(player);
        } else {
            steer_for(player);
        }
        move(player);
    }
}

static const char *name_of(int player) {
    return ct_present(player) ? ct_player_name(player) : "Robot";
}

static bool shares_screen(void) {
    return !ct_shared() && (ct_present(1) || ct_present(2) || ct_present(3));
}

static void draw_field(void) {
    ct_layer(FIELD_LAYER);
    ct_clear(CT_NAVY);
    ct_rect_outline(0, 0, WIDTH, HEIGHT, CT_GREY);
    for (int y = 16; y < HEIGHT; y += 32) {
        for (int x = 16; x < WIDTH; x += 32) {
            ct_rect((float)x, (float)y, 2, 2, CT_GREY);
        }
    }
    for (int i = 0; i < COINS; i++) {
        ct_circle(game.coins[i].x, game.coins[i].y, 2, CT_YELLOW);
    }
    for (int player = 0; player < PLAYERS; player++) {
        CtVec at = game.at[player];
        ct_smooth(&game.at[player], at.x, at.y);
        ct_circle(at.x, at.y, 4, COLOURS[player]);
        if (!shares_screen()) { // Zoomed out, a name could not be read.
            ct_text_aligned(at.x, at.y - 12, CT_ALIGN_CENTRE, COLOURS[player], "%s",
                            name_of(player));
        }
    }
}

static void draw_view_of(int player) {
    CtVec middle = shares_screen() ? (CtVec){WIDTH / 2.0F, HEIGHT / 2.0F} : game.at[player];
    ct_view(player);
    ct_layer(FIELD_LAYER);
    ct_camera(middle.x - (float)ct_screen_width() / 2, middle.y - (float)ct_screen_height() / 2);
    ct_zoom(shares_screen() ? 0.5F : 1);
    ct_layer(SCORE_LAYER);
    ct_text(4, 4, COLOURS[player], "You: %d of %d", game.points[player], GOAL);
    if (game.rest_ticks > 0) {
        ct_text_aligned(80, 20, CT_ALIGN_CENTRE, CT_YELLOW, "%s won!",
                        game.winner == player ? "You" : name_of(game.winner));
    } else if (game.points[player] == 0) {
        ct_text(4, 88, CT_WHITE, "%s turn. Collect the coins!", ct_directions_name(player));
    }
    ct_view(CT_EVERYONE);
}

void cart_draw(void) {
    draw_field();
    for (int player = 0; player < PLAYERS; player++) {
        draw_view_of(player);
    }
}
