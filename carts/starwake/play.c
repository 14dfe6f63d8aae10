// The game itself: each stage's waves, then its boss, then the jump to the next.
#include <cartty/memory.h>

#include "game.h"

enum { NAME_TICKS = 2 * SECOND, WARNING_TICKS = 3 * SECOND, HEART_BONUS = 1000 };

static void begin_stage(void) {
    game.clock = 0;
    game.is_cleared = false;
    for (int player = 0; player < PLAYERS; player++) {
        game.has_flown[player] = ct_alive(game.ships[player]); // One who was lost comes back.
    }
    backdrop_warp(1, 1.5F);
    ct_music_with(STAGES[game.stage].music, 1, 0.3F, true);
}

static void next_stage(void) {
    if (game.stage == STAGE_COUNT - 1) {
        ct_scene_fade(&ending, CT_WHITE, 2);
        return;
    }
    game.stage++;
    effect_flash(CT_WHITE, 1);
    begin_stage();
}

static int heart_bonus(void) {
    int bonus = 0;
    CT_EACH(entity, (Ship, ship)) {
        bonus += ship->hearts * HEART_BONUS;
    }
    return bonus;
}

void play_stage_won(void) {
    if (ct_count(Ship) == 0) {
        return;
    }
    game.is_cleared = true;
    game.score += heart_bonus();
    ct_log("Cleared stage %d with %d points", game.stage + 1, game.score);
    ct_music_with(SND_CLEARED, 1, 0.1F, false);
    backdrop_warp(10, 4);
    ct_after(4, next_stage);
}

void play_from(int stage) {
    game.stage = stage;
    ct_play(SND_POWER);
    ct_scene_fade(&play, CT_BLACK, 0.5F);
}

static void send_wave(const Wave *wave) {
    for (int i = 0; i < wave->count; i++) {
        if (game.clock == (int)((wave->second + i * wave->gap) * SECOND)) {
            enemy_spawn(wave->kind, wave->path, (CtVec){WIDTH + 12, wave->y + i * wave->y_step},
                        i == wave->count - 1 ? wave->gift : NO_GIFT);
        }
    }
}

static int ticks_to_boss(void) {
    return STAGES[game.stage].boss_second * SECOND - game.clock;
}

static void follow_script(const Stage *stage) {
    game.clock++;
    for (const Wave *wave = stage->waves; wave->count > 0; wave++) {
        send_wave(wave);
    }
    if (ticks_to_boss() == WARNING_TICKS) {
        ct_music_with(0, 0, 1, false);
        ct_play(SND_SIREN);
    } else if (ticks_to_boss() == 0) {
        ct_music(stage->boss_music);
        boss_spawn(stage->boss);
    }
}

static void play_enter(void) {
    game.score = 0;
    begin_stage();
}

static void play_tick(void) {
    for (int player = 0; player < PLAYERS; player++) {
        if (game.has_joined[player] && !game.has_flown[player]) {
            game.has_flown[player] = true;
            ship_launch(player);
        }
    }
    follow_script(&STAGES[game.stage]);
    ships_tick();
    shots_tick();
    enemies_tick();
    boss_tick();
    guns_tick();
    pickups_tick();
    if (ct_count(Ship) == 0) {
        ct_scene_fade(&game_over, CT_BLACK, 2);
    }
}

static void announce(int colour, const char *headline, const char *detail) {
    ct_layer(LAYER_HUD);
    hud_headline(20, colour, headline);
    hud_line(33, CT_WHITE, "%s", detail);
}

static void play_draw(void) {
    const Stage *stage = &STAGES[game.stage];
    backdrop_draw(stage);
    if (game.is_cleared) {
        announce(CT_GREEN, "STAGE CLEAR", ct_frame_text("%d for each heart", HEART_BONUS));
    } else if (game.clock < NAME_TICKS) {
        announce(CT_YELLOW, ct_frame_text("STAGE %d", game.stage + 1), stage->name);
    } else if (ticks_to_boss() > 0 && ticks_to_boss() < WARNING_TICKS) {
        announce(game.clock / 15 % 2 ? CT_RED : CT_YELLOW, "WARNING", boss_name(stage->boss));
    }
    ships_draw();
    hud_draw();
}

CT_SCENE(play, .enter = play_enter, .tick = play_tick, .draw = play_draw);
