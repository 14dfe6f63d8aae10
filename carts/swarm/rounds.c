// The rounds. Each is announced, played against the clock, and then flooded with gold.
#include "swarm.h"

enum { ROUND_COUNT = 5, SAMPLES = 3000, FLOOD_SPEED = 5 };

// clang-format off
static const Round ROUNDS[ROUND_COUNT] = {
    // Name, seconds, seconds of red, gold and blue, hornets and their speed, springs.
    {"First light",  60, {1.6F, 3.0F, 2.0F}, 0,   0, 1, {{400, 170}}},
    {"Twin wells",   75, {1.8F, 2.6F, 1.8F}, 1,  70, 2, {{150, 110}, {500, 260}}},
    {"Crosscurrent", 90, {2.0F, 2.2F, 1.7F}, 2,  80, 3, {{320, 80}, {130, 220}, {530, 270}}},
    {"Red tide",    105, {2.4F, 2.0F, 1.5F}, 3,  90, 4, {{90, 80}, {550, 80}, {210, 260}, {450, 290}}},
    {"The hive",    120, {2.4F, 1.8F, 1.5F}, 4, 100, 5, {{320, 190}, {70, 70}, {570, 70}, {110, 250}, {570, 310}}},
};
// clang-format on

extern const CtScene ready, playing, flood;

int score;
static int number;
static float seconds_left;

void rounds_start(void) {
    number = 0;
    rounds_retry();
}

void rounds_retry(void) {
    score = 0;
    ct_music(SND_THEME);
    ct_scene_go(&ready);
}

static void draw_bar(void) {
    bool is_late = seconds_left < 10 && ct_ticks() % 30 < 15;
    ct_rect(0, 0, WIDTH, BAR_HEIGHT, CT_BLACK);
    ct_text(8, 4, CT_WHITE, "Light");
    ct_rect(56, 2, 120, 12, CT_SLATE);
    ct_rect(56, 2, 120 * beacon.light, 12, beacon.light < 1 ? CT_YELLOW : CT_WHITE);
    ct_text(192, 4, beacon.flare_wait > 0 ? CT_SLATE : CT_CYAN, "Flare");
    centred(4, is_late ? CT_RED : CT_WHITE, "Time %d", (int)ceilf(seconds_left));
    ct_text(392, 4, CT_GREEN, "Springs %d", springs_wild());
    ct_text_aligned(WIDTH - 8, 4, CT_ALIGN_RIGHT, CT_YELLOW, "Score %d", score);
}

static void draw_field(void) {
    ground_sample(SAMPLES);
    ground_draw();
    ct_layer(LAYER_THINGS);
    springs_draw();
    hornets_draw();
    beacon_draw();
    ct_layer(LAYER_TEXT);
    ct_font(CT_FONT_LARGE);
    draw_bar();
}

static void ready_enter(void) {
    seconds_left = ROUNDS[number].seconds;
    springs_start(&ROUNDS[number]);
    hornets_start(&ROUNDS[number]);
    beacon_start();
}

static void ready_tick(void) {
    springs_tick();
    if (ct_scene_ticks() == 120) {
        ct_tone(CT_SQUARE, 880, 880, 0.25F, 0.3F);
        ct_scene_go(&playing);
    }
}

static void ready_draw(void) {
    draw_field();
    panel(128, 224, 64);
    centred(148, CT_WHITE, "Round %d of %d", number + 1, ROUND_COUNT);
    centred(164, CT_YELLOW, "%s", ROUNDS[number].name);
}

static void playing_tick(void) {
    springs_tick();
    beacon_tick();
    hornets_tick();
    seconds_left = ct_approach(seconds_left, 0, ct_dt());
    if (seconds_left < 10 && ct_scene_ticks() % 60 == 0) {
        ct_tone(CT_SQUARE, 1320, 1320, 0.08F, 0.3F);
    }
    if (springs_wild() == 0) {
        ct_scene_go(&flood);
    } else if (seconds_left == 0) {
        ct_scene_go(&defeat);
    }
}

static int time_bonus(void) {
    return 20 * (number + 1) * (int)ceilf(seconds_left);
}

static void flood_enter(void) {
    score += time_bonus();
    hornets_scatter(beacon.at, 2 * WIDTH);
    ct_play(SND_FLOOD);
}

static void flood_tick(void) {
    float radius = FLOOD_SPEED * ct_scene_ticks();
    ground_flood(beacon.at, radius);
    if (radius > WIDTH + HEIGHT) {
        ct_scene_go(number + 1 < ROUND_COUNT ? &ready : &victory);
    }
}

static void flood_draw(void) {
    draw_field();
    if (ct_scene_ticks() > 60) {
        panel(128, 224, 64);
        centred(148, CT_YELLOW, "Gold wins");
        centred(164, CT_WHITE, "Time bonus %d", time_bonus());
    }
}

static void flood_leave(void) {
    number++;
}

CT_SCENE(ready, .enter = ready_enter, .tick = ready_tick, .draw = ready_draw);
CT_SCENE(playing, .tick = playing_tick, .draw = draw_field);
CT_SCENE(flood, .enter = flood_enter, .tick = flood_tick, .draw = flood_draw, .leave = flood_leave);
