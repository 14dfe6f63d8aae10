#include "enemies.h"

#include "hero.h"
#include "lamps.h"
#include "town.h"

enum { BEAT = 32 }; // How far a walker goes from where the map put it.

CT_COMPONENT(Walker, (float, speed), (float, home_x));
CT_COMPONENT(Swinger, (CtVec, middle), (CtVec, reach), (float, period));
CT_COMPONENT(Thread, (float, top));
CT_COMPONENT(Leaper, (float, home_y));
CT_COMPONENT(Haunter, (CtVec, home));
CT_TAG(Spiny);

// The collider is smaller than the picture, so that a near miss is a miss.
static CtEntity spawn_enemy(const CtObject *place, CtAsset sprite) {
    CtEntity enemy = spawn_sprite(ct_object_middle(place), sprite, LAYER_PLAY);
    ct_add(enemy, CtCollider, .w = 9, .h = 8, .layers = ENEMIES);
    return enemy;
}

static CtEntity spawn_walker(const CtObject *place, CtAsset sprite, float speed) {
    CtEntity walker = spawn_enemy(place, sprite);
    ct_body(walker)->gravity = GRAVITY;
    ct_get(walker, CtCollider)->y = 4;
    ct_add(walker, CtMover, .map = town_map(), .fenced = true);
    ct_add(walker, Walker, .speed = -speed, .home_x = ct_body(walker)->x);
    return walker;
}

void soot_spawn(const CtObject *place) {
    spawn_walker(place, SPR_SOOT, 15);
}

void burr_spawn(const CtObject *place) {
    ct_add(spawn_walker(place, SPR_BURR, 20), Spiny);
}

CT_SYSTEM(patrol, .scene = &level) {
    CT_EACH(entity, (Walker, walker), (CtBody, body), (CtMover, mover), (CtSprite, sprite)) {
        float toes = body->x + copysignf(5, walker->speed);
        bool has_floor = ct_flags_at(town_map(), toes, body->y + 9) & (CT_SOLID | CT_ONE_WAY);
        bool has_strayed = fabsf(toes - walker->home_x) > BEAT;
        if (has_strayed || mover->on_left || mover->on_right || (mover->on_floor && !has_floor)) {
            walker->speed = -walker->speed;
        }
        body->vx = walker->speed;
        sprite->flip_x = walker->speed < 0;
    }
}

void crow_spawn(const CtObject *place) {
    ct_add(spawn_enemy(place, SPR_CROW), Swinger, .middle = ct_object_middle(place),
           .reach = {place->w / 2 - 8, 0}, .period = place->w / 14);
}

void spider_spawn(const CtObject *place) {
    CtEntity spider = spawn_enemy(place, SPR_SPIDER);
    ct_add(spider, Swinger, .middle = ct_object_middle(place), .reach = {0, place->h / 2 - 8},
           .period = 3);
    ct_add(spider, Thread, .top = place->y);
}

CT_SYSTEM(swing_about, .scene = &level) {
    CT_EACH(entity, (Swinger, swinger), (CtBody, body), (CtSprite, sprite)) {
        float way = wave(scene_seconds() + swinger->middle.x / 40, swinger->period);
        CtVec at = ct_vec_add(swinger->middle, ct_vec_scale(swinger->reach, way));
        sprite->flip_x = at.x < body->x;
        body->x = at.x;
        body->y = at.y;
    }
}

void enemies_draw_threads(void) {
    CT_EACH(spider, (Thread, thread), (CtBody, body)) {
        ct_line(body->x, thread->top, body->x, body->y, ASH);
    }
}

static void leap(CtEntity pike) {
    CtBody *body = ct_body(pike);
    body->vy = -150;
    body->gravity = 220;
    ct_burst(body->x, body->y - 10, .count = 8, .speed = 50, .angle = -CT_PI / 2, .spread = 1.2F,
             .gravity = 200, .colours = {CREAM, ICE}, .layer = LAYER_PLAY);
}

// It is drawn behind the ground, so the water hides it between leaps.
void pike_spawn(const CtObject *place) {
    CtEntity pike = spawn_enemy(place, SPR_PIKE);
    ct_get(pike, CtSprite)->layer = LAYER_SCENERY;
    ct_add(pike, Leaper, .home_y = ct_body(pike)->y);
    ct_add(pike, Spiny);
    ct_entity_every(pike, 3, leap);
}

CT_SYSTEM(dive, .scene = &level) {
    CT_EACH(pike, (Leaper, leaper), (CtBody, body), (CtSprite, sprite)) {
        sprite->flip_y = body->vy > 0;
        if (body->y > leaper->home_y) {
            *body = (CtBody){.x = body->x, .y = leaper->home_y};
        }
    }
}

void wraith_spawn(const CtObject *place) {
    ct_add(spawn_enemy(place, SPR_WRAITH), Haunter, .home = ct_object_middle(place));
}

CT_SYSTEM(haunt, .scene = &level) {
    CtVec prey = ct_position(hero.entity);
    CT_EACH(wraith, (Haunter, haunter), (CtBody, body), (CtSprite, sprite)) {
        bool hunts = ct_vec_distance(prey, haunter->home) < 80 && !lamps_shine_on(prey);
        CtVec way = ct_vec_sub(hunts ? prey : haunter->home, ct_position(wraith));
        CtVec velocity = ct_vec_limit(way, 24);
        body->vx = ct_approach(body->vx, velocity.x, 1);
        body->vy = ct_approach(body->vy, velocity.y + 8 * wave(scene_seconds(), 1.5F), 1);
        sprite->flip_x = prey.x < body->x;
        ct_animate(wraith, hunts ? "hunt" : "hide");
    }
}

void enemy_scatter(CtEntity enemy) {
    CtVec at = ct_position(enemy);
    ct_burst(at.x, at.y, .count = 14, .speed = 60, .gravity = 90, .drag = 2, .size = 2,
             .colours = {CREAM, VIOLET, PLUM}, .layer = LAYER_FRONT);
    ct_camera_shake(1.5F, 0.15F);
    ct_play(SND_SCATTER);
    ct_destroy(enemy);
}

void enemies_meet_hero(void) {
    const CtBody *body = ct_body(hero.entity);
    CT_EACH_TOUCHING(enemy, hero.entity, ENEMIES) {
        if (body->vy > 0 && body->y < ct_body(enemy)->y && !ct_has(enemy, Spiny)) {
            enemy_scatter(enemy);
            hero_launch(JUMP_SPEED * 0.85F);
        } else {
            hero_hurt();
        }
    }
}
