// The title, and the page of instructions before a new round.
#include <cartty/memory.h>

#include "hud.h"
#include "lamps.h"
#include "pole.h"
#include "progress.h"
#include "town.h"

static bool wants_new_round;

static bool has_round(void) {
    return progress.district > 0 && !progress_is_complete();
}

static void kindle(void) {
    CT_EACH(lamp, (Lamp)) {
        lamp_light(lamp);
    }
}

static void title_enter(void) {
    town_enter(&HARBOUR_AT_DUSK);
    wants_new_round = !has_round();
    ct_after(0.5F, kindle);
}

static void title_tick(void) {
    if (has_round() && (ct_pressed(0, CT_UP) || ct_pressed(0, CT_DOWN))) {
        wants_new_round = !wants_new_round;
        ct_play(SND_CATCH);
    }
    if (ct_action_pressed(0, &confirm)) {
        ct_play(SND_CHOOSE);
        if (wants_new_round) {
            ct_scene_push(&instructions);
        } else {
            ct_scene_fade(&level, INK, 0.6F);
        }
    }
}

static void draw_choice(int y, const char *text, bool is_chosen) {
    ct_text(40, y, is_chosen ? GOLD : ASH, "%s %s", is_chosen ? "→" : " ", text);
}

static void title_draw(void) {
    town_draw();
    pole_draw();
    ct_layer(LAYER_HUD);
    if (ct_scene() != &title) {
        return;
    }
    ct_sprite(SPR_LOGO, 0, (SCREEN_W - ct_width(SPR_LOGO)) / 2.0F, 3, 0);
    int top = has_round() ? 73 : 80;
    ct_rect(0, top, SCREEN_W, SCREEN_H - top, INK);
    hud_line(top + 2, CREAM,
             ct_frame_text("%s run, %s jumps, %s swings", ct_directions_name(0),
                           ct_button_name(0, CT_A), ct_button_name(0, CT_B)));
    if (has_round()) {
        draw_choice(82, ct_frame_text("On to %s", DISTRICTS[progress.district].name),
                    !wants_new_round);
        draw_choice(89, "New round", wants_new_round);
        return;
    }
    const char *best = ct_frame_text(" · Best %s, %d fireflies", clock_text(progress.best_ticks),
                                     progress.best_fireflies);
    hud_line(89, ct_scene_ticks() % 60 < 40 ? GOLD : AMBER,
             ct_frame_text("Press %s%s", ct_button_name(0, CT_A), progress.best_ticks ? best : ""));
}

CT_SCENE(title, .enter = title_enter, .tick = title_tick, .draw = title_draw);

static void instructions_tick(void) {
    if (ct_action_pressed(0, &confirm)) {
        ct_play(SND_CHOOSE);
        progress_start_round();
        ct_scene_fade(&level, INK, 0.6F);
    }
}

static void draw_rule(int y, CtAsset sprite, int frame, const char *text) {
    int h = ct_height(sprite) < 16 ? ct_height(sprite) : 16;
    ct_sprite_part(sprite, frame, 0, 0, ct_width(sprite), h, 19 - ct_width(sprite) / 2.0F,
                   y + 6 - h / 2.0F, 0);
    ct_text(32, y, CREAM, "%s", text);
}

static void instructions_draw(void) {
    hud_card(2, 152, 92);
    ct_rect(9, 20, 20, 59, SLATE);
    hud_line(7, GOLD, "Night falls, and the boats are out.\nLight the way to the lighthouse!");
    const char *stop = ct_frame_text("%s stops,", ct_button_name(0, CT_DOWN));
    draw_rule(23, SPR_HERO, 2 + ct_ticks() / 7 % 4,
              ct_frame_text("%s %s run, %s %s jumps.\n%s swings your pole.",
                            ct_button_name(0, CT_LEFT), ct_button_name(0, CT_RIGHT),
                            ct_real_releases() ? "and" : stop, ct_button_name(0, CT_A),
                            ct_button_name(0, CT_B)));
    draw_rule(43, SPR_LAMP, 1, "A lamp mends your hearts, and\nbrings you back if you fall.");
    draw_rule(63, SPR_SOOT, ct_ticks() / 12,
              "Swing at pests, or tread on\nthem. Catch the fireflies.");
    hud_line(84, AMBER, ct_frame_text("%s sets out", ct_button_name(0, CT_A)));
}

CT_SCENE(instructions, .tick = instructions_tick, .draw = instructions_draw);
