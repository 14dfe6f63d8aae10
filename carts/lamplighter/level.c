// A district being played, and the tally that follows its last lamp.
#include <cartty/memory.h>

#include "brink.h"
#include "enemies.h"
#include "fireflies.h"
#include "hero.h"
#include "hud.h"
#include "lamps.h"
#include "murk.h"
#include "platforms.h"
#include "pole.h"
#include "progress.h"
#include "town.h"

// It looks ahead, and down over a drop. It keeps to the last floor, so jumps hardly bob it.
static void aim_camera(void) {
    CtVec at = ct_position(hero.entity);
    float drop = brink_drop(at.x + 32 * hero.facing, hero.floor_y + HERO_FEET);
    bool is_climb = ct_height(town_map()) > ct_width(town_map());
    float y = hero.floor_y - 16 + (drop < 56 && !is_climb ? drop * 0.7F : 0);
    ct_camera_look_at(at.x + 28 * hero.facing, ct_clamp(y, at.y - 16, at.y + 20), 0.45F);
}

static void level_enter(void) {
    town_enter(&DISTRICTS[progress.district]);
    visit.district = progress.district;
    visit.ticks = visit.fireflies = 0;
    visit.all_fireflies = ct_count(Firefly);
    visit.is_over = false;
    aim_camera();
}

static void show_tally(void) {
    ct_scene_push(&tally);
}

static void finish(void) {
    visit.is_over = true;
    progress_add(visit.ticks, lamps_lit(), visit.fireflies);
    CT_EACH_IN_RECT(enemy, 0, 0, ct_width(town_map()), ct_height(town_map()), ENEMIES) {
        ct_destroy(enemy);
    }
    murk_lift();
    ct_music_with(SND_FANFARE, 0.9F, 0.1F, false);
    ct_camera_shake(2, 0.4F);
    ct_after(1.3F, show_tally);
}

static void meet_lamps(void) {
    CT_EACH_TOUCHING(entity, hero.entity, LAMPS) {
        const Lamp *lamp = ct_get(entity, Lamp);
        lamp_light(entity);
        ct_play(SND_KINDLE);
        hero.checkpoint = (CtVec){lamp->foot.x, lamp->foot.y - HERO_FEET};
        hero.hearts = HEARTS;
        if (lamp->is_last) {
            finish();
        }
    }
}

static void level_tick(void) {
    if (visit.is_over) {
        hero_stand();
    } else {
        visit.ticks++;
        hero_tick();
        enemies_meet_hero();
        platforms_meet_hero();
        visit.fireflies += fireflies_catch(hero.entity);
        meet_lamps();
    }
    aim_camera();
}

static void level_draw(void) {
    town_draw();
    pole_draw();
    murk_draw();
    hud_draw();
}

CT_SCENE(level, .enter = level_enter, .tick = level_tick, .draw = level_draw);

static void tally_tick(void) {
    if (ct_action_pressed(0, &confirm)) {
        ct_play(SND_CHOOSE);
        ct_scene_fade(progress_is_complete() ? &ending : &level, INK, 0.6F);
    }
}

static void draw_figure(int y, const char *name, const char *value, bool is_perfect) {
    ct_text(44, y, MIST, "%s", name);
    ct_text_aligned(116, y, CT_ALIGN_RIGHT, is_perfect ? LIME : CREAM, "%s", value);
}

static void tally_draw(void) {
    ct_layer(LAYER_HUD);
    hud_card(12, 88, 46);
    hud_line(17, GOLD, DISTRICTS[visit.district].name);
    draw_figure(25, "Lamps", ct_frame_text("%d/%d", lamps_lit(), ct_count(Lamp)),
                lamps_lit() == ct_count(Lamp));
    draw_figure(33, "Fireflies", ct_frame_text("%d/%d", visit.fireflies, visit.all_fireflies),
                visit.fireflies == visit.all_fireflies);
    draw_figure(41, "Time", clock_text(visit.ticks), false);
    hud_line(49, AMBER, ct_frame_text("%s goes on", ct_button_name(0, CT_A)));
}

CT_SCENE(tally, .tick = tally_tick, .draw = tally_draw, .is_overlay = true);
