#include "pole.h"

#include "enemies.h"
#include "hero.h"

#define SWING_SECONDS 0.36F

enum { LENGTH = 15, REACH = 15 };

static float swing_left;

void pole_reset(void) {
    swing_left = 0;
}

static CtVec hand(void) {
    return ct_vec_add(ct_position(hero.entity), (CtVec){hero.facing > 0 ? 5 : -6, 3});
}

// A swing comes down fast, and goes back slowly.
static CtVec tip(void) {
    float done = 1 - swing_left / SWING_SECONDS;
    float lowered = fminf(done * 5, fminf((1 - done) * 2.5F, 1));
    CtVec along = ct_vec_from_angle(ct_lerp(-1.3F, 0.1F, lowered), LENGTH);
    return ct_vec_add(hand(), (CtVec){roundf(along.x) * hero.facing, roundf(along.y)});
}

void pole_tick(void) {
    swing_left = ct_approach(swing_left, 0, ct_dt());
    if (swing_left == 0 && ct_action_buffered(0, &swing, 0.15F)) {
        swing_left = SWING_SECONDS;
        ct_play(SND_SWING);
    }
    bool is_striking = swing_left > SWING_SECONDS * 0.3F;
    if (is_striking) {
        CT_EACH_IN_CIRCLE(enemy, hand().x + 4 * hero.facing, hand().y - 4, REACH, ENEMIES) {
            enemy_scatter(enemy);
        }
    }
    if (is_striking || ct_ticks() % 6 == 0) {
        ct_burst(tip().x, tip().y - 2, .count = is_striking ? 3 : 1, .speed = is_striking ? 30 : 8,
                 .vy = -10, .colours = {CREAM, GOLD, AMBER, SCARLET}, .layer = LAYER_PLAY);
    }
}

void pole_draw(void) {
    if (hero.is_spark) {
        return;
    }
    CtVec from = hand();
    CtVec to = tip();
    ct_layer(LAYER_PLAY);
    ct_smooth_entity(hero.entity);
    ct_line(from.x + 1, from.y, to.x + 1, to.y, INK);
    ct_line(from.x, from.y, to.x, to.y, STRAW);
    ct_sprite(SPR_FLAME, ct_ticks() / 6, to.x - 2, to.y - 6, 0);
    ct_smooth(NULL, 0, 0);
}
