// The players' ships: steering, bombs, and being hit.
#include "game.h"

enum { SPEED = 66, STROKE_PIXELS = 6, EDGE = 5 };
enum { SAFE_TICKS = 2 * SECOND, MERCY_RADIUS = 36, BOMB_DAMAGE = 40 };

// One who comes in late is armed for the stage.
void ship_launch(int player) {
    CtVec start = {28, MIDDLE_Y + 18 * player};
    CtEntity entity = ct_spawn(start.x, start.y);
    ct_add(entity, Ship, .player = player, .hearts = 3, .bombs = 2,
           .power = game.stage < 2 ? game.stage + 1 : 3, .seekers = game.stage > 0,
           .safe_ticks = SAFE_TICKS, .goal = start);
    ct_add(entity, CtSprite, .asset = player ? SPR_WINGMATE : SPR_SHIP, .layer = LAYER_SHIPS);
    ct_add(entity, CtCollider, .radius = 0.75F, .layers = SHIPS);
    effect_shockwave(start, player ? CT_GREEN : CT_CYAN);
    game.ships[player] = entity;
}

CtEntity ship_nearest(CtVec to) {
    CtEntity nearest = 0;
    float least = INFINITY;
    CT_EACH(entity, (Ship)) {
        float distance = ct_vec_distance(to, ct_position(entity));
        if (distance < least) {
            least = distance;
            nearest = entity;
        }
    }
    return nearest;
}

CtVec ship_direction(CtVec from) {
    CtEntity ship = ship_nearest(from);
    return ship ? ct_vec_with_length(ct_vec_sub(ct_position(ship), from), 1) : (CtVec){-1, 0};
}

static int stroke(int player, CtButton button) {
    return ct_pressed(player, button) || ct_terminal_repeats(player, button);
}

// Many terminals tell only that a key was struck or repeats. There each stroke is one short step,
// so a tap is a dodge of a known size, and two players can tap at once. The goal stays close, so
// the ship stops soon after the repeats do.
static CtVec steer_by_strokes(const Ship *ship, CtVec at) {
    CtVec step = {stroke(ship->player, CT_RIGHT) - stroke(ship->player, CT_LEFT),
                  stroke(ship->player, CT_DOWN) - stroke(ship->player, CT_UP)};
    CtVec goal = ct_vec_add(ship->goal, ct_vec_scale(step, STROKE_PIXELS));
    return ct_vec_add(at, ct_vec_limit(ct_vec_sub(goal, at), 1.5F * STROKE_PIXELS));
}

static CtVec steer_by_holding(const Ship *ship, CtVec at) {
    CtVec way = {ct_input_x(ship->player), ct_input_y(ship->player)};
    return ct_vec_add(at, ct_vec_with_length(way, SPEED * ct_dt()));
}

static void steer(CtEntity entity, Ship *ship, CtBody *body) {
    CtVec at = {body->x, body->y};
    CtVec goal = ct_real_releases() ? steer_by_holding(ship, at) : steer_by_strokes(ship, at);
    ship->goal = ct_rect_nearest(
        (CtRect){EDGE, TOP + EDGE, WIDTH - 2 * EDGE, HEIGHT - TOP - 2 * EDGE}, goal);
    CtVec v = ct_vec_limit(ct_vec_scale(ct_vec_sub(ship->goal, at), SECOND), SPEED);
    body->vx = v.x;
    body->vy = v.y;
    ct_get(entity, CtSprite)->frame = v.y < -1 ? 1 : v.y > 1 ? 2 : 0;
}

static void drop_bomb(Ship *ship, CtVec at) {
    ship->bombs--;
    ship->safe_ticks = SAFE_TICKS;
    bullets_to_gems();
    CT_EACH(foe, (Health, health)) {
        health->left -= BOMB_DAMAGE;
    }
    effect_shockwave(at, CT_CYAN);
    effect_flash(CT_WHITE, 0.8F);
    ct_camera_shake(4, 0.6F);
    ct_play(SND_BOMB);
}

static void take_hit(CtEntity entity, Ship *ship, CtVec at) {
    CT_EACH_IN_CIRCLE(bullet, at.x, at.y, MERCY_RADIUS, BULLETS) {
        ct_destroy(bullet);
    }
    ship->hearts--;
    ship->power -= ship->power > 2;
    ship->safe_ticks = SAFE_TICKS;
    effect_explosion(at, ship->hearts > 0 ? 6 : 16);
    effect_flash(CT_RED, 0.6F);
    ct_camera_shake(3, 0.4F);
    ct_play(SND_HURT);
    if (ship->hearts == 0) {
        ct_destroy(entity);
    }
}

void ships_tick(void) {
    CT_EACH(entity, (Ship, ship), (CtBody, body)) {
        CtVec at = ct_position(entity);
        steer(entity, ship, body);
        ct_burst(at.x - 8, at.y, .count = 1, .seconds = 0.25F, .speed = 10, .vx = -60, .size = 2,
                 .colours = {CT_WHITE, ship->player ? CT_GREEN : CT_CYAN, CT_BLUE, CT_NAVY},
                 .layer = LAYER_SHOTS);
        if (game.is_cleared) {
            continue;
        }
        shots_fire(ship, at);
        // A bomb is not spent while the last one, or a hit, has only just cleared the sky.
        bool wants_bomb = ct_pressed(ship->player, CT_A) || ct_pressed(ship->player, CT_B);
        if (wants_bomb && ship->bombs > 0 && ship->safe_ticks < SECOND) {
            drop_bomb(ship, at);
        }
        if (ship->safe_ticks > 0) {
            ship->safe_ticks--;
        } else if (ct_touching(entity, FOES | BULLETS)) {
            take_hit(entity, ship, at);
        }
    }
}

void ships_draw(void) {
    ct_layer(LAYER_SHIPS);
    CT_EACH(entity, (Ship, ship), (CtBody, body)) {
        // The shield blinks as it runs out.
        bool is_lit = ship->safe_ticks > SECOND / 2 || ship->safe_ticks / 4 % 2;
        ct_smooth(&game.ships[ship->player], body->x, body->y);
        if (is_lit && !game.is_cleared) {
            ct_circle_outline(body->x, body->y, 10, ship->player ? CT_GREEN : CT_CYAN);
        }
    }
}
