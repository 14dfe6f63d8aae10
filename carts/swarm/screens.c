// The title, the instructions and the two endings, each over the live swarm.
#include "swarm.h"

// With no input the title is the console's benchmark, so it does as little as it can.
enum { SAMPLES = 600 };

static const Round BACKDROP = {
    .wave_seconds = {2, 2, 2}, .spring_count = 2, .springs = {{70, 290}, {580, 60}}};

extern const CtScene instructions;

static int place; // Of the last score among the best, or -1.

void panel(int top, int w, int h) {
    int left = (WIDTH - w) / 2;
    ct_rect(left, top, w, h, CT_BLACK);
    ct_rect_outline(left + 2, top + 2, w - 4, h - 4, CT_SLATE);
}

static bool confirmed(void) {
    return ct_pressed(0, CT_A) || ct_pressed(0, CT_START);
}

static void draw_backdrop(void) {
    ground_sample(SAMPLES);
    ground_draw();
    ct_layer(LAYER_TEXT);
    ct_font(CT_FONT_LARGE);
}

void title_prepare(void) {
    springs_start(&BACKDROP);
    ct_music(SND_THEME);
}

static void title_tick(void) {
    springs_tick();
    if (confirmed()) {
        ct_tone(CT_TRIANGLE, 440, 880, 0.15F, 0.5F);
        ct_scene_go(&instructions);
    }
}

static void title_draw(void) {
    enum { SCALE = 8 };
    draw_backdrop();
    panel(96, 352, 176);
    int w = ct_width(SPR_LOGO) * SCALE;
    ct_sprite_scaled(SPR_LOGO, 0, (WIDTH - w) / 2.0F, 112, w, ct_height(SPR_LOGO) * SCALE, 0);
    centred(196, CT_GREY, "%d motes, %d meetings", ct_entity_count(), meetings);
    centred(212, CT_CYAN, "%s steer, %s flares", ct_directions_name(0), ct_button_name(0, CT_A));
    centred(228, CT_WHITE, "Press %s", ct_button_name(0, CT_A));
    CtScore best;
    if (ct_score_at(0, &best)) {
        centred(244, CT_YELLOW, "Best %d", best.points);
    }
}

static void instructions_tick(void) {
    springs_tick();
    if (confirmed()) {
        rounds_start();
    }
}

static void instructions_draw(void) {
    draw_backdrop();
    panel(32, 464, 304);
    centred(52, CT_GREY, "Red eats gold, gold eats blue, blue eats red.");
    centred(68, CT_WHITE, "Make gold win before the time runs out.");
    centred(108, CT_CYAN, "Your beacon never stops. %s steer it.", ct_directions_name(0));
    centred(140, CT_YELLOW, "Fly through gold to gather light.");
    centred(172, CT_RED, "Red drains it. Blue is harmless.");
    centred(204, CT_GREEN, "Carry it to the green springs, and fill them all.");
    centred(236, CT_PINK, "A hornet's sting spills half of what you carry.");
    centred(268, CT_WHITE, "%s flares: it stuns motes and scatters hornets.",
            ct_button_name(0, CT_A));
    centred(308, CT_GREY, "Press %s to fly", ct_button_name(0, CT_A));
}

static void ending_tick(void) {
    if (ct_scene_ticks() < 45) {
        return; // The player may still be flaring as the round ends.
    }
    if (confirmed() && ct_scene() == &defeat) {
        rounds_retry();
    } else if (confirmed() || ct_pressed(0, CT_B)) {
        title_prepare();
        ct_scene_go(&title);
    }
}

static void draw_ending(int colour, const char *headline, const char *remark) {
    draw_backdrop();
    panel(96, 400, 160);
    centred(116, colour, "%s", headline);
    centred(148, CT_WHITE, "%s", remark);
    centred(180, CT_YELLOW, place == 0 ? "Score %d, the best yet" : "Score %d", score);
}

static void victory_enter(void) {
    place = ct_score_submit(score);
    ct_log("Finished with %d points", score);
}

static void victory_draw(void) {
    static const uint8_t SPARKS[] = {CT_CYAN, CT_PINK, CT_GREEN};
    if (ct_scene_ticks() % 15 == 0) {
        ct_burst(ct_random_float(0, WIDTH), ct_random_float(0, HEIGHT), .count = 70, .speed = 150,
                 .seconds = 1.2F, .drag = 2, .gravity = 60, .size = 4, .layer = LAYER_THINGS,
                 .colours = {CT_WHITE, SPARKS[ct_random_int(0, 2)]});
    }
    draw_ending(CT_YELLOW, "THE SWARM IS GOLD", "Every spring is still, and every mote shines.");
    centred(228, CT_GREY, "Press %s", ct_button_name(0, CT_A));
}

static void defeat_enter(void) {
    place = score > 0 ? ct_score_submit(score) : -1;
    ct_music(0);
    ct_tone(CT_SAW, 330, 40, 1.5F, 0.5F);
}

static void defeat_draw(void) {
    draw_ending(CT_RED, "OUT OF TIME", "The beacon goes dark, and the waves roll on.");
    centred(212, CT_GREY, "%s tries this round again, with no score", ct_button_name(0, CT_A));
    centred(228, CT_GREY, "%s gives up", ct_button_name(0, CT_B));
}

CT_SCENE(title, .tick = title_tick, .draw = title_draw);
CT_SCENE(instructions, .tick = instructions_tick, .draw = instructions_draw);
CT_SCENE(victory, .enter = victory_enter, .tick = ending_tick, .draw = victory_draw);
CT_SCENE(defeat, .enter = defeat_enter, .tick = ending_tick, .draw = defeat_draw);
