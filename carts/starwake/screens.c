// The screens around the game: its title, its instructions, and the two ways that it ends.
#include <cartty/tween.h>

#include "game.h"

enum { DEAF_TICKS = SECOND, STORY_TICKS = 8 * SECOND };

static bool confirms(void) {
    return ct_pressed(0, CT_A) || ct_pressed(0, CT_START);
}

#define prompt(...) hud_line(85, ct_ticks() / 30 % 2 ? CT_WHITE : CT_YELLOW, __VA_ARGS__)

// On a phone, nothing does until a pad is plugged in.
static bool second_can_join(void) {
    return ct_button_name(1, CT_START)[0];
}

static void draw_cruising_ships(float x, float y) {
    for (int player = 0; player < PLAYERS && game.has_joined[player]; player++) {
        float left = x - 22 * player;
        float top = y + 8 * player + 2 * sinf(ct_ticks() * 0.05F + player);
        ct_rect(0, top + 4, left - 24, 4, CT_NAVY);
        ct_rect(0, top + 5, left, 2, player ? CT_FOREST : CT_BLUE);
        ct_rect(left - 16, top + 5, 16, 2, player ? CT_GREEN : CT_CYAN);
        ct_sprite(player ? SPR_WINGMATE : SPR_SHIP, 0, left, top, 0);
    }
}

static void title_enter(void) {
    game.has_joined[0] = true;
    game.has_joined[1] = false;
    backdrop_warp(2, 1);
    ct_music_with(SND_TITLE, 1, 0.5F, true);
}

static void title_tick(void) {
    if (confirms()) {
        ct_play(SND_GEM);
        ct_scene_go(&briefing);
    }
}

static void title_draw(void) {
    float arrival = ct_ease(CT_EASE_CUBIC | CT_EASE_OUT, fminf(ct_scene_ticks() / 40.0F, 1));
    backdrop_draw(&STAGES[0]);
    draw_cruising_ships(ct_lerp(-16, 72, arrival), 44);
    ct_sprite(SPR_LOGO, 0, ct_lerp(WIDTH, (WIDTH - ct_width(SPR_LOGO)) / 2.0F, arrival), 12, 0);
    hud_line(36, CT_PEACH, "Something is eating the sun");
    CtScore best;
    if (ct_score_at(0, &best)) {
        hud_line(2, CT_GREY, "Best %d by %s", best.points, best.name);
    }
    hud_band(65, 31);
    hud_line(69, CT_CYAN, "%s fly, %s bombs", ct_directions_name(0), ct_button_name(0, CT_A));
    if (game.has_joined[1]) {
        hud_line(77, CT_GREEN, "Player 2 is ready");
    } else if (second_can_join()) {
        hud_line(77, CT_GREEN, "Player 2: %s joins", ct_button_name(1, CT_START));
    }
    prompt("Press %s to start", ct_button_name(0, CT_A));
}

static void briefing_tick(void) {
    if (confirms()) {
        play_from(0);
    }
}

static void briefing_draw(void) {
    static const char *const GIFTS[] = {"Power", "Seeker", "Bomb", "Heart"};
    backdrop_draw(&STAGES[0]);
    hud_band(0, HEIGHT);
    hud_headline(4, CT_YELLOW, "HOW TO FLY");
    hud_line(17, CT_CYAN, "Player 1: %s fly, %s bombs", ct_directions_name(0),
             ct_button_name(0, CT_A));
    if (second_can_join()) {
        hud_line(25, CT_GREEN, "Player 2: %s fly, %s bombs", ct_directions_name(1),
                 ct_button_name(1, CT_A));
    }
    hud_line(37, CT_WHITE,
             ct_real_releases() ? "Firing is automatic" : "Tap to dodge. Firing is automatic");
    hud_line(45, CT_WHITE, "Only your cockpit can be hit");
    for (int i = 0; i < 4; i++) {
        float x = 26 + 36 * i;
        ct_sprite(SPR_GIFT, i, x - 6, 56, 0);
        ct_text_aligned(x, 73, CT_ALIGN_CENTRE, CT_GREY, "%s", GIFTS[i]);
    }
    prompt("Press %s to launch", ct_button_name(0, CT_A));
}

static void submit_score(void) {
    if (game.score > 0) {
        ct_score_submit(game.score);
    }
}

static void game_over_enter(void) {
    submit_score();
    ct_log("Lost in stage %d with %d points", game.stage + 1, game.score);
    ct_music_with(SND_LOST, 1, 0.2F, false);
    backdrop_warp(0.2F, 2);
}

// That button is also the bomb, so it is not heard at first.
static void game_over_tick(void) {
    if (ct_scene_ticks() < DEAF_TICKS) {
        return;
    }
    if (confirms()) {
        play_from(game.stage);
    } else if (ct_pressed(0, CT_B)) {
        ct_scene_fade(&title, CT_BLACK, 0.6F);
    }
}

static void game_over_draw(void) {
    backdrop_draw(&STAGES[game.stage]);
    hud_band(0, HEIGHT);
    hud_headline(8, CT_RED, "GAME OVER");
    hud_line(21, CT_PEACH, "%d points, in %s", game.score, STAGES[game.stage].name);
    hud_scores(MIDDLE_X, 37);
    if (ct_scene_ticks() >= DEAF_TICKS) {
        prompt("%s: this stage again   %s: title", ct_button_name(0, CT_A),
               ct_button_name(0, CT_B));
    }
}

static void ending_enter(void) {
    submit_score();
    ct_log("Finished with %d points", game.score);
    ct_music_with(SND_DAWN, 1, 1, true);
    backdrop_warp(1, 3);
}

static void ending_tick(void) {
    if (ct_scene_ticks() > STORY_TICKS + DEAF_TICKS && confirms()) {
        ct_scene_fade(&title, CT_BLACK, 1);
    }
}

static void ending_draw(void) {
    static const Stage DAWN = {.landmark = SPR_SUN,
                               .far = SPR_CLOUDS,
                               .near = SPR_PEAKS,
                               .shades = {0x1F2A52, 0x45347A, 0x8A4585, 0xD86F78, 0xF8B27E}};
    static const char *const STORY[] = {"The Eclipse breaks apart.", "On nine cold worlds,",
                                        "it is morning."};
    uint32_t ticks = ct_scene_ticks();
    backdrop_draw(&DAWN);
    if (ticks < STORY_TICKS) {
        draw_cruising_ships(ticks * 0.2F - 16, 44);
        for (uint32_t line = 0; line < 3 && ticks > 50 + 100 * line; line++) {
            ct_text(6, 9 + 8 * line, CT_WHITE, "%s", STORY[line]);
        }
        return;
    }
    hud_headline(4, CT_YELLOW, "THE SUN WAKES");
    ct_text_aligned(44, 17, CT_ALIGN_CENTRE, CT_PEACH, "%d points", game.score);
    hud_scores(44, 29);
    hud_band(80, 16);
    prompt("Thank you for flying. Press %s", ct_button_name(0, CT_A));
}

CT_SCENE(title, .enter = title_enter, .tick = title_tick, .draw = title_draw);
CT_SCENE(briefing, .tick = briefing_tick, .draw = briefing_draw);
CT_SCENE(game_over, .enter = game_over_enter, .tick = game_over_tick, .draw = game_over_draw);
CT_SCENE(ending, .enter = ending_enter, .tick = ending_tick, .draw = ending_draw);
