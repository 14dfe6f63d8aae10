// The lighthouse shines, and the boats come home under fireworks.
#include <cartty/memory.h>
#include <cartty/tween.h>

#include "hero.h"
#include "hud.h"
#include "lamps.h"
#include "light.h"
#include "pole.h"
#include "progress.h"
#include "town.h"

#define STORY_SECONDS 5.0F

static void firework(void) {
    static const uint8_t COLOURS[] = {GOLD, ICE, SCARLET, LIME};
    uint8_t colour = COLOURS[ct_random_int(0, 3)];
    ct_burst(ct_random_int(20, 140), ct_random_int(14, 44), .count = 60, .seconds = 1.4F,
             .speed = 48, .drag = 2, .gravity = 14, .colours = {CREAM, colour, colour, VIOLET},
             .layer = LAYER_NEAR);
    ct_play_with(SND_SCATTER, 0.3F, 0, 0.6F);
}

static void ending_enter(void) {
    town_enter(&HARBOUR_AT_NIGHT);
    hero_stand();
    CT_EACH(lamp, (Lamp)) {
        lamp_light(lamp);
    }
    CT_EACH_OBJECT(berth, MAP_HARBOUR, "berth") {
        CtVec at = ct_object_middle(&berth);
        CtEntity boat = spawn_sprite((CtVec){at.x + 90, at.y}, SPR_BOAT, LAYER_PLAY);
        ct_tween(&ct_body(boat)->x, at.x, 7, CT_EASE_SINE | CT_EASE_OUT);
    }
    ct_every(0.7F, firework);
    ct_log("Finished in %s with %d lamps and %d fireflies", clock_text(progress.ticks),
           progress.lamps, progress.fireflies);
}

static void ending_tick(void) {
    if (scene_seconds() > STORY_SECONDS && ct_action_pressed(0, &confirm)) {
        ct_scene_fade(&title, INK, 1);
    }
}

// A turning beam, seen from the side: it shortens and widens as it comes round.
static void draw_beam(CtVec from) {
    float turn = wave(scene_seconds() - 1, 8);
    float x = from.x + 200 * turn;
    float spread = 30 - 12 * fabsf(turn);
    ct_layer(LAYER_SCENERY);
    light_pen_brighten();
    for (int ring = 1; ring <= DARKEST; ring++) {
        ct_triangle(from.x, from.y, x, from.y - spread / ring, x, from.y + spread / ring, CT_SHADE);
    }
    ct_circle(from.x, from.y, 8, CT_SHADE);
    ct_remap_reset();
    ct_circle(from.x, from.y, 2, CREAM);
}

static void draw_results(void) {
    hud_card(3, 124, 30);
    hud_line(
        8, GOLD,
        ct_frame_text(progress.ticks == progress.best_ticks ? "%s, your best time!" : "Time %s",
                      clock_text(progress.ticks)));
    hud_line(16, CREAM,
             ct_frame_text("%d lamps, %d fireflies", progress.lamps, progress.fireflies));
    hud_line(24, AMBER, ct_frame_text("The end. Press %s", ct_button_name(0, CT_A)));
}

static void ending_draw(void) {
    town_draw();
    pole_draw();
    CT_EACH_OBJECT(beam, MAP_HARBOUR, "beam") {
        draw_beam(ct_object_middle(&beam));
    }
    ct_layer(LAYER_HUD);
    ct_rect(0, 87, SCREEN_W, 9, INK);
    hud_line(89, CREAM, "One by one, the boats come home.");
    if (scene_seconds() > STORY_SECONDS) {
        draw_results();
    }
}

CT_SCENE(ending, .enter = ending_enter, .tick = ending_tick, .draw = ending_draw);
