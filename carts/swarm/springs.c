// A wild spring gives each colour in turn, and the motes carry it outward as a ring. Filled with
// light it is tame, and gives no more.
#include "swarm.h"

enum { MOUTH = 12, REACH = 36, WAVE_SPEED = 36 }; // The last is how fast a front is seen to move.

static const Round *plan;
static float filled[MAX_SPRINGS];
static float seconds;
static int colour;

static int colour_when(float time) {
    const float *lasts = plan->wave_seconds;
    float cycle = lasts[RED] + lasts[BLUE] + lasts[GOLD];
    time -= floorf(time / cycle) * cycle;
    return time < lasts[RED] ? RED : time < lasts[RED] + lasts[BLUE] ? BLUE : GOLD;
}

// As if the springs had always been running.
static int colour_at(CtVec at) {
    float nearest = WIDTH;
    for (int i = 0; i < plan->spring_count; i++) {
        nearest = fminf(nearest, ct_vec_distance(at, plan->springs[i]));
    }
    return colour_when((MOUTH - nearest) / WAVE_SPEED);
}

void springs_start(const Round *round) {
    plan = round;
    seconds = 0;
    colour = GOLD;
    for (int i = 0; i < MAX_SPRINGS; i++) {
        filled[i] = 0;
    }
    ground_lay(colour_at);
}

void springs_tick(void) {
    seconds += ct_dt();
    if (colour == colour_when(seconds)) {
        return;
    }
    colour = colour_when(seconds);
    for (int i = 0; i < plan->spring_count; i++) {
        if (filled[i] < 1) {
            motes_paint(plan->springs[i], MOUTH, colour);
        }
    }
}

static void tame(CtVec at) {
    score += 500;
    motes_dazzle(at, 70, 1);
    ct_burst(at.x, at.y, .count = 80, .speed = 220, .seconds = 0.9F, .drag = 2, .size = 4,
             .colours = {CT_WHITE, CT_YELLOW, CT_ORANGE}, .layer = LAYER_THINGS);
    ct_play(SND_TAME);
}

float springs_pour(CtVec from, float light) {
    for (int i = 0; i < plan->spring_count; i++) {
        if (filled[i] < 1 && light > 0.05F && ct_vec_distance(from, plan->springs[i]) < REACH) {
            float poured = fminf(light, 1 - filled[i]);
            light -= poured;
            // One that looks full must count as full.
            filled[i] = filled[i] + poured > 0.95F ? 1 : filled[i] + poured;
            ct_tone(CT_TRIANGLE, 300, 400 + 700 * filled[i], 0.3F, 0.6F);
            if (filled[i] >= 1) {
                tame(plan->springs[i]);
            }
        }
    }
    return light;
}

int springs_wild(void) {
    int count = 0;
    for (int i = 0; i < plan->spring_count; i++) {
        count += filled[i] < 1;
    }
    return count;
}

static void draw_wild(CtVec at, float level) {
    static const uint8_t INKS[COLOURS] = {[RED] = CT_RED, [GOLD] = CT_YELLOW, [BLUE] = CT_BLUE};
    ct_circle(at.x, at.y, 26, CT_BLACK);
    ct_circle(at.x, at.y, 22, CT_GREEN);
    ct_circle(at.x, at.y, 16, CT_BLACK);
    ct_circle(at.x, at.y, 6 + ct_beat(2) % 2, INKS[colour]);
    ct_clip(0, at.y + 23 - 45 * level, WIDTH, HEIGHT);
    ct_circle(at.x, at.y, 22, CT_WHITE);
    ct_clip_reset();
}

static void draw_tame(CtVec at) {
    for (int ray = 0; ray < 8; ray++) {
        CtVec out = ct_vec_from_angle(ray * CT_PI / 4 + seconds, 12);
        ct_triangle(at.x + 2 * out.x, at.y + 2 * out.y, at.x - out.y / 2, at.y + out.x / 2,
                    at.x + out.y / 2, at.y - out.x / 2, CT_YELLOW);
    }
    ct_circle(at.x, at.y, 10, CT_ORANGE);
    ct_circle(at.x, at.y, 8, CT_YELLOW);
}

void springs_draw(void) {
    for (int i = 0; i < plan->spring_count; i++) {
        if (filled[i] < 1) {
            draw_wild(plan->springs[i], filled[i]);
        } else {
            draw_tame(plan->springs[i]);
        }
    }
}
