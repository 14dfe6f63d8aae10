// The player's beacon. It never stops, so that it steers alike with and without key releases.
#include "swarm.h"

enum { SPEED = 120, RADIUS = 13, FLARE_RADIUS = 72, FLARE_WAIT = 5, MOTES_TO_FILL = 2600 };

Beacon beacon;

void beacon_start(void) {
    beacon = (Beacon){.at = {60, HEIGHT - 60}, .heading = {1, 0}};
}

static float turn_at_edges(float heading, float at, float low, float high) {
    return (at < low + RADIUS && heading < 0) || (at > high - RADIUS && heading > 0) ? -heading
                                                                                     : heading;
}

static void fly(void) {
    CtVec wish = {ct_input_x(0), ct_input_y(0)};
    if (wish.x != 0 || wish.y != 0) {
        beacon.heading = ct_vec_with_length(wish, 1);
    }
    beacon.heading.x = turn_at_edges(beacon.heading.x, beacon.at.x, 0, WIDTH);
    beacon.heading.y = turn_at_edges(beacon.heading.y, beacon.at.y, BAR_HEIGHT, HEIGHT);
    beacon.at = ct_vec_add(beacon.at, ct_vec_scale(beacon.heading, SPEED * ct_dt()));
}

// Gold gives light and red takes it. Either is spent for a while, which leaves a white wake.
static void gather(void) {
    int met[COLOURS] = {0};
    CT_EACH_IN_CIRCLE(mote, beacon.at.x, beacon.at.y, RADIUS, CT_ANY) {
        const CtSprite *sprite = ct_get(mote, CtSprite);
        if (sprite->frame != BLUE && !sprite->flash_ticks) {
            met[sprite->frame]++;
            ct_flash(mote, sprite->frame == GOLD ? CT_WHITE : CT_BLACK, 1.5F);
        }
    }
    int gain = met[GOLD] - met[RED];
    float before = beacon.light;
    beacon.light = ct_clamp(before + (float)gain / MOTES_TO_FILL, 0, 1);
    if (beacon.light != before && ct_ticks() % 5 == 0) {
        float hz = gain > 0 ? 500 + 900 * beacon.light : 160;
        ct_tone(gain > 0 ? CT_SINE : CT_SAW, hz, hz, 0.07F, 0.2F);
    }
}

static void flare(void) {
    beacon.flare_wait = FLARE_WAIT;
    motes_dazzle(beacon.at, FLARE_RADIUS, 1.5F);
    score += 100 * hornets_scatter(beacon.at, FLARE_RADIUS);
    ct_tone(CT_NOISE, 3000, 300, 0.5F, 0.5F);
}

void beacon_tick(void) {
    beacon.flare_wait = ct_approach(beacon.flare_wait, 0, ct_dt());
    beacon.safe_for = ct_approach(beacon.safe_for, 0, ct_dt());
    fly();
    if (ct_pressed(0, CT_A) && beacon.flare_wait == 0) {
        flare();
    }
    gather();
    beacon.light = springs_pour(beacon.at, beacon.light);
}

void beacon_sting(void) {
    if (beacon.safe_for > 0) {
        return;
    }
    ct_burst(beacon.at.x, beacon.at.y, .count = 10 + 50 * beacon.light, .speed = 160, .size = 3,
             .colours = {CT_YELLOW, CT_ORANGE, CT_RED}, .layer = LAYER_THINGS);
    beacon.light /= 2;
    beacon.safe_for = 2;
    ct_tone(CT_SAW, 500, 60, 0.4F, 0.6F);
}

void beacon_draw(void) {
    CtVec at = beacon.at;
    CtVec ahead = ct_vec_scale(beacon.heading, RADIUS);
    int ink = beacon.safe_for > 0 && ct_ticks() % 12 < 6 ? CT_WHITE : CT_CYAN;
    ct_smooth(&beacon, at.x, at.y);
    float flash = (FLARE_WAIT - beacon.flare_wait) * 4;
    if (flash < 1) {
        ct_dither(1 - flash);
        ct_circle(at.x, at.y, FLARE_RADIUS * fminf(1, 0.4F + 2 * flash), CT_WHITE);
        ct_dither(1);
    }
    ct_circle(at.x, at.y, RADIUS + 3, CT_BLACK);
    ct_triangle(at.x + 1.9F * ahead.x, at.y + 1.9F * ahead.y, at.x - ahead.y, at.y + ahead.x,
                at.x + ahead.y, at.y - ahead.x, ink);
    ct_circle(at.x, at.y, RADIUS, ink);
    ct_circle(at.x, at.y, 2 + 8 * beacon.light, CT_WHITE);
    ct_smooth(NULL, 0, 0);
}
