// What foes leave behind. It all flies to a ship that comes near, and gems from anywhere.
#include "game.h"

enum { DRIFT_SPEED = 22, PULL_SPEED = 130, PULL_RADIUS = 34, REACH = 8 };
enum { GEM_POINTS = 10, SPARE_POINTS = 500 };

CT_COMPONENT(Pickup, (Gift, gift));

void pickup_drop(Gift gift, CtVec at) {
    if (gift == NO_GIFT) {
        return;
    }
    CtEntity entity = ct_spawn(at.x, at.y);
    ct_add(entity, Pickup, .gift = gift);
    if (gift == GIFT_GEM) {
        ct_add(entity, CtSprite, .asset = SPR_GEM, .layer = LAYER_SHOTS);
    } else {
        ct_add(entity, CtSprite, .asset = SPR_GIFT, .frame = gift - GIFT_POWER,
               .layer = LAYER_BLASTS);
    }
}

static void top_up(int *stock, int most, const char *name, CtVec at) {
    if (*stock < most) {
        ++*stock;
        effect_label(at, name);
    } else {
        game.score += SPARE_POINTS;
        effect_label(at, "BONUS");
    }
    effect_sound(SND_POWER, at);
}

static void collect(Gift gift, Ship *ship, CtVec at) {
    switch (gift) {
    case GIFT_POWER: top_up(&ship->power, MOST_POWER, "POWER", at); break;
    case GIFT_SEEKER: top_up(&ship->seekers, MOST_SEEKERS, "SEEKER", at); break;
    case GIFT_BOMB: top_up(&ship->bombs, MOST_BOMBS, "BOMB", at); break;
    case GIFT_HEART: top_up(&ship->hearts, MOST_HEARTS, "HEART", at); break;
    default:
        game.score += GEM_POINTS;
        if (game.score / GEM_POINTS % 8 == 0) { // They come by the hundred.
            effect_sound(SND_GEM, at);
        }
    }
}

void pickups_tick(void) {
    CT_EACH(entity, (Pickup, pickup), (CtBody, body)) {
        CtVec at = {body->x, body->y};
        CtEntity ship = ship_nearest(at);
        float distance = ship ? ct_vec_distance(at, ct_position(ship)) : INFINITY;
        bool is_pulled = distance < PULL_RADIUS || pickup->gift == GIFT_GEM;
        CtVec v =
            is_pulled ? ct_vec_scale(ship_direction(at), PULL_SPEED) : (CtVec){-DRIFT_SPEED, 0};
        body->vx = ct_lerp(body->vx, v.x, 0.1F);
        body->vy = ct_lerp(body->vy, v.y, 0.1F);
        if (distance < REACH) {
            collect(pickup->gift, ct_get(ship, Ship), at);
        }
        if (distance < REACH || at.x < -REACH) {
            ct_destroy(entity);
        }
    }
}
