#include "hero.h"

#include "brink.h"
#include "light.h"
#include "pole.h"
#include "town.h"

#define COYOTE_SECONDS 0.12F // A jump still works this long after a ledge,
#define BUFFER_SECONDS 0.15F // and this long before a landing.

static void take_shape(void) {
    *ct_body(hero.entity) = (CtBody){hero.checkpoint.x, hero.checkpoint.y, .gravity = GRAVITY};
    ct_add(hero.entity, CtCollider, .w = 8, .h = 13, .y = 1.5F, .layers = HERO);
    ct_add(hero.entity, CtMover, .map = town_map(), .max_fall = MAX_FALL, .rides = PLATFORMS,
           .fenced = true);
    hero.hearts = HEARTS;
    hero.leap = 0;
    hero.floor_y = hero.checkpoint.y;
    hero.is_spark = hero.may_jump = false;
}

void hero_spawn(const CtObject *place) {
    hero.checkpoint = ct_object_middle(place);
    hero.entity = spawn_sprite(hero.checkpoint, SPR_HERO, LAYER_PLAY);
    hero.facing = 1;
    hero.safe_seconds = hero.brink_seconds = 0;
    ct_get(hero.entity, CtSprite)->depth = 2;
    ct_add(hero.entity, Light, .radius = 25, .rings = 2);
    ct_animate(hero.entity, "stand");
    take_shape();
    pole_reset();
}

static void kick_up_dust(const CtBody *body, int count) {
    ct_burst(body->x, body->y + HERO_FEET - 1, .count = count, .seconds = 0.3F, .speed = 30,
             .angle = -CT_PI / 2, .spread = CT_PI, .colours = {MIST, ASH}, .layer = LAYER_PLAY);
}

void hero_launch(float speed) {
    ct_body(hero.entity)->vy = -speed;
    hero.may_jump = false;
}

void hero_go_back(void) {
    CtBody *body = ct_body(hero.entity);
    ct_burst(body->x, body->y, .count = 24, .speed = 70, .drag = 2, .colours = {CREAM, GOLD, AZURE},
             .size = 2, .layer = LAYER_FRONT);
    ct_camera_shake(3, 0.3F);
    ct_play(SND_FALL);
    ct_remove(hero.entity, CtMover);
    ct_remove(hero.entity, CtCollider);
    ct_animate(hero.entity, "spark");
    ct_get(hero.entity, CtSprite)->hidden = false;
    *body = (CtBody){.x = body->x, .y = body->y};
    hero.is_spark = true;
}

void hero_hurt(void) {
    if (hero.safe_seconds > 0 || hero.is_spark) {
        return;
    }
    if (--hero.hearts == 0) {
        hero_go_back();
        return;
    }
    hero.safe_seconds = 1.5F;
    hero_launch(110);
    ct_flash(hero.entity, CREAM, 0.15F);
    ct_camera_shake(2, 0.25F);
    ct_play(SND_HURT);
}

static void fly_back(CtBody *body) {
    CtVec way = ct_vec_sub(hero.checkpoint, ct_position(hero.entity));
    CtVec velocity = ct_vec_with_length(way, fminf(90 + 4 * ct_vec_length(way), 360));
    body->vx = velocity.x;
    body->vy = velocity.y;
    hero.floor_y = body->y;
    ct_burst(body->x, body->y, .count = 2, .speed = 12, .colours = {CREAM, GOLD, AMBER},
             .layer = LAYER_FRONT);
    if (ct_vec_length(way) < 3) {
        take_shape();
        hero.safe_seconds = 1.5F;
    }
}

// Without key releases a tap is a short step, which would drop him into the gap that he meant to
// cross. So in the air it lasts until he lands, unless it is against his motion.
static float push_now(const CtBody *body, const CtMover *mover) {
    float push = ct_action_value(0, &run);
    if (ct_real_releases() || mover->on_floor || ct_down(0, CT_DOWN)) {
        hero.leap = 0;
    } else if (ct_pressed(0, CT_LEFT) || ct_pressed(0, CT_RIGHT)) {
        hero.leap = push * body->vx < 0 ? 0 : push;
    }
    return push != 0 ? push : hero.leap;
}

static void walk(CtBody *body, const CtMover *mover) {
    float push = push_now(body, mover);
    body->vx = ct_approach(body->vx, push * RUN_SPEED, 12);
    if (push * hero.facing < 0) {
        hero.facing = -hero.facing;
        hero.brink_seconds = 0;
    }
    bool is_leaning = push != 0 && mover->on_floor && body->vy >= 0;
    if (is_leaning && brink_holds_back(ct_position(hero.entity), hero.facing, hero.brink_seconds)) {
        hero.brink_seconds += ct_dt();
        body->vx = 0;
    } else if (!mover->on_floor) {
        hero.brink_seconds = 0;
    }
}

// Every jump is of one height, because a terminal may never say that the key came up.
static void leap(CtBody *body, const CtMover *mover) {
    if (mover->on_floor && body->vy >= 0) {
        if (!hero.may_jump) {
            kick_up_dust(body, 5);
        }
        hero.may_jump = true;
        hero.floor_y = body->y;
    }
    hero.may_jump &= mover->air_seconds <= COYOTE_SECONDS;
    if (hero.may_jump && ct_action_buffered(0, &jump, BUFFER_SECONDS)) {
        hero_launch(JUMP_SPEED);
        kick_up_dust(body, 3);
        ct_play(SND_JUMP);
    }
}

static void animate(const CtBody *body, const CtMover *mover) {
    CtSprite *sprite = ct_get(hero.entity, CtSprite);
    sprite->flip_x = hero.facing < 0;
    sprite->hidden = hero.safe_seconds > 0 && ct_ticks() % 10 < 3;
    if (mover->on_floor) {
        ct_animate(hero.entity, body->vx != 0 ? "run" : "stand");
    } else {
        ct_animate(hero.entity, body->vy < 0 ? "rise" : "fall");
    }
}

static void meet_tiles(const CtBody *body) {
    uint32_t flags = ct_flags_at(town_map(), body->x, body->y + HERO_FEET - 3);
    if (flags & CT_WATER) {
        ct_burst(body->x, body->y + 4, .count = 16, .speed = 80, .angle = -CT_PI / 2, .spread = 1,
                 .gravity = 300, .colours = {CREAM, ICE, AZURE}, .layer = LAYER_FRONT);
        ct_play(SND_SPLASH);
    }
    if ((flags & CT_WATER) || body->y + HERO_FEET > ct_height(town_map()) - 1) {
        hero_go_back();
    } else if (flags & CT_HAZARD) {
        hero_hurt();
    }
}

void hero_tick(void) {
    CtBody *body = ct_body(hero.entity);
    if (hero.is_spark) {
        fly_back(body);
        return;
    }
    const CtMover *mover = ct_get(hero.entity, CtMover);
    hero.safe_seconds = ct_approach(hero.safe_seconds, 0, ct_dt());
    leap(body, mover);
    walk(body, mover);
    animate(body, mover);
    pole_tick();
    meet_tiles(body);
}

void hero_stand(void) {
    ct_body(hero.entity)->vx = 0;
    ct_get(hero.entity, CtSprite)->hidden = false;
    ct_animate(hero.entity, "cheer");
    pole_reset();
}
