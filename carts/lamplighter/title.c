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
    if (has_round()) {
        ct_rect(0, 80, SCREEN_W, 16, INK);
        draw_choice(82, ct_frame_text("On to %s", DISTRICTS[progress.district].name),
                    !wants_new_round);
        draw_choice(89, "New round", wants_new_round);
        return;
    }
    ct_rect(0, 87, SCREEN_W, 9, INK);
    hud_line(89, ct_scene_ticks() % 60 < 40 ? GOLD : AMBER,
             progress.best_ticks == 0
                 ? "Press Z"
                 : ct_frame_text("Press Z · Best %s, %d fireflies", clock_text(progress.best_ticks),
                                 progress.best_fireflies));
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
    draw_rule(23, SPR_HERO, 2 + ct_ticks() / 7 % 4,
              ct_real_releases() ? "← → run, and Z jumps.\nX swings your pole."
                                 : "← → run, ↓ stops, Z jumps.\nX swings your pole.");
    draw_rule(43, SPR_LAMP, 1, "A lamp mends your hearts, and\nbrings you back if you fall.");
    draw_rule(63, SPR_SOOT, ct_ticks() / 12,
              "Swing at pests, or tread on\nthem. Catch the fireflies.");
    hud_line(84, AMBER, "Z sets out");
}

CT_SCENE(instructions, .tick = instructions_tick, .draw = instructions_draw);
