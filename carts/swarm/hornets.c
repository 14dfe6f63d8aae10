// Hornets hunt the beacon, and a sting spills half its light. They turn slowly, and can be dodged.
#include "swarm.h"

enum { MAX_HORNETS = 4, STING_REACH = 20, SECONDS_AWAY = 5 };

typedef struct {
    CtVec at, velocity;
    float away_for;
} Hornet;

static Hornet hornets[MAX_HORNETS];
static int count;
static float speed;

static void send_away(Hornet *hornet, float seconds) {
    CtVec at = {ct_chance(0.5F) ? -20 : WIDTH + 20, ct_random_float(0, HEIGHT)};
    *hornet = (Hornet){.at = at, .away_for = seconds};
}

void hornets_start(const Round *round) {
    count = round->hornets;
    speed = round->hornet_speed;
    for (int i = 0; i < count; i++) {
        send_away(&hornets[i], 2 + 3 * i);
    }
}

static void hunt(Hornet *hornet) {
    CtVec pull = ct_vec_with_length(ct_vec_sub(beacon.at, hornet->at), 90 * ct_dt());
    hornet->velocity = ct_vec_limit(ct_vec_add(hornet->velocity, pull), speed);
    hornet->at = ct_vec_add(hornet->at, ct_vec_scale(hornet->velocity, ct_dt()));
    if (ct_vec_distance(hornet->at, beacon.at) < STING_REACH) {
        beacon_sting();
    }
}

void hornets_tick(void) {
    for (Hornet *hornet = hornets; hornet < hornets + count; hornet++) {
        hornet->away_for -= ct_dt();
        if (hornet->away_for <= 0) {
            hunt(hornet);
        }
    }
}

int hornets_scatter(CtVec from, float radius) {
    int scattered = 0;
    for (Hornet *hornet = hornets; hornet < hornets + count; hornet++) {
        if (hornet->away_for <= 0 && ct_vec_distance(hornet->at, from) < radius + STING_REACH) {
            ct_burst(hornet->at.x, hornet->at.y, .count = 30, .speed = 140, .size = 4,
                     .colours = {CT_WHITE, CT_PINK, CT_RED}, .layer = LAYER_THINGS);
            send_away(hornet, SECONDS_AWAY);
            scattered++;
        }
    }
    return scattered;
}

void hornets_draw(void) {
    for (const Hornet *hornet = hornets; hornet < hornets + count; hornet++) {
        if (hornet->away_for <= 0) {
            ct_smooth(hornet, hornet->at.x, hornet->at.y);
            ct_sprite_rotated(SPR_HORNET, ct_ticks() / 4, hornet->at.x, hornet->at.y,
                              ct_vec_angle(hornet->velocity), 2.5F, 0);
        }
    }
    ct_smooth(NULL, 0, 0);
}
