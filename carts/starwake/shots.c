// What the ships fire. They never stop, so no key has to be held.
#include "game.h"

enum { SHOT_TICKS = 9, SHOT_SPEED = 190, SEEKER_TICKS = 45, SEEKER_SPEED = 100 };
enum { FRAIL = 16 }; // Foes with more health do not flash when hit, since they would strobe.

typedef struct {
    int power; // The least and the most at which it fires.
    int up_to;
    float y, vy;
} Barrel;

static const Barrel BARRELS[] = {
    {1, 1, 0, 0}, {2, 4, -3, 0}, {2, 4, 3, 0}, {3, 4, -5, -36}, {3, 4, 5, 36}, {4, 4, 0, 0},
};

CT_COMPONENT(Shot, (int, damage));
CT_TAG(Seeker);

static CtEntity launch(CtAsset sprite, int player, CtVec from, CtVec v, int damage) {
    CtEntity shot = ct_spawn(from.x, from.y, .vx = v.x, .vy = v.y, .edge = CT_EDGE_DESTROY);
    ct_add(shot, Shot, .damage = damage);
    ct_add(shot, CtSprite, .asset = sprite, .frame = player, .layer = LAYER_SHOTS);
    ct_add(shot, CtCollider, .w = 6, .h = 4, .layers = SHOTS);
    return shot;
}

void shots_fire(const Ship *ship, CtVec from) {
    if (game.clock % SHOT_TICKS == 0) {
        for (size_t i = 0; i < sizeof BARRELS / sizeof *BARRELS; i++) {
            const Barrel *barrel = &BARRELS[i];
            if (ship->power >= barrel->power && ship->power <= barrel->up_to) {
                launch(SPR_SHOT, ship->player, (CtVec){from.x + 6, from.y + barrel->y},
                       (CtVec){SHOT_SPEED, barrel->vy}, 1);
            }
        }
        effect_sound(SND_SHOOT, from);
    }
    for (int i = 0; game.clock % SEEKER_TICKS == 0 && i < ship->seekers; i++) {
        CtEntity seeker = launch(SPR_SEEKER, ship->player, from, (CtVec){20, i ? -60 : 60}, 2);
        ct_add(seeker, Seeker);
        ct_add(seeker, CtLifetime, .seconds = 2.5F); // It might otherwise circle for ever.
    }
}

// The way to the nearest foe on the screen, or else straight ahead.
static CtVec way_to_foe(CtVec from) {
    CtVec way = {2 * WIDTH, 0};
    CT_EACH(foe, (Health), (CtBody, body)) {
        CtVec offset = {body->x - from.x, body->y - from.y};
        if (body->x > 0 && body->x < WIDTH && ct_vec_length(offset) < ct_vec_length(way)) {
            way = offset;
        }
    }
    return way;
}

static void strike(CtEntity shot, CtEntity foe) {
    CtVec at = ct_position(shot);
    Health *health = ct_get(foe, Health);
    health->left -= ct_get(shot, Shot)->damage;
    if (health->left < FRAIL) {
        ct_flash(foe, CT_WHITE, 0.03F);
    }
    ct_burst(at.x + 3, at.y, .count = 3, .seconds = 0.2F, .speed = 60, .angle = CT_PI,
             .spread = 2.5F, .colours = {CT_WHITE, CT_CYAN}, .layer = LAYER_BLASTS);
    ct_destroy(shot);
}

void shots_tick(void) {
    CT_EACH(seeker, (Seeker), (CtBody, body)) {
        CtVec v = ct_vec_with_length(way_to_foe(ct_position(seeker)), SEEKER_SPEED);
        body->vx = ct_lerp(body->vx, v.x, 0.1F);
        body->vy = ct_lerp(body->vy, v.y, 0.1F);
        ct_burst(body->x, body->y, .count = 1, .seconds = 0.2F, .colours = {CT_BLUE, CT_NAVY},
                 .layer = LAYER_SKY);
    }
    bool has_struck = false;
    CT_EACH_PAIR(shot, SHOTS, foe, FOES) {
        strike(shot, foe);
        has_struck = true;
    }
    if (has_struck) {
        ct_play(SND_TICK);
    }
}
