// The small foes: what each kind is, and the paths that they fly.
#include "game.h"

typedef struct {
    CtAsset sprite;
    int health, points;
    float radius, speed;
    GunKind gun;
    GunKind last_gasp; // Fired once, as it dies.
    EnemyKind shards;  // What it breaks into.
} EnemyType;

// clang-format off
static const EnemyType ENEMIES[] = {
    //           sprite     health points radius speed
    [DRONE]   = {SPR_DRONE,     2,    50,   5,    46, .gun = NO_GUN},
    [DART]    = {SPR_DART,      3,    80,   4,    72, .gun = NO_GUN},
    [GUNNER]  = {SPR_GUNNER,   14,   200,   7,    50, .gun = GUN_FAN},
    [ROCK]    = {SPR_ROCK,      9,   100,   7,    24, .shards = PEBBLE},
    [PEBBLE]  = {SPR_PEBBLE,    1,    20,   4,    30, .gun = NO_GUN},
    [MINE]    = {SPR_MINE,      9,   150,   6,    22, .last_gasp = GUN_RING},
    [JELLY]   = {SPR_JELLY,    12,   150,   6,    24, .gun = GUN_PEA},
    [TURRET]  = {SPR_TURRET,   14,   200,   7,    GROUND_SPEED, .gun = GUN_BURST},
    [SPINNER] = {SPR_SPINNER,  48,   500,   7,    40, .gun = GUN_SPIRAL},
    [CRUISER] = {SPR_CRUISER,  70,  1000,   9,    30, .gun = GUN_WALL},
    [POD]     = {SPR_POD,       3,   100,   7,    24, .gun = NO_GUN},
};
// clang-format on

enum { HOVER_SECONDS = 7, MARGIN = 24 };

CT_COMPONENT(Enemy, (EnemyKind, kind), (Path, path), (Gift, gift), (float, age), (float, inward));

CtEntity enemy_spawn(EnemyKind kind, Path path, CtVec at, Gift gift) {
    const EnemyType *type = &ENEMIES[kind];
    bool is_high = at.y < MIDDLE_Y;
    CtEntity enemy = ct_spawn(at.x, at.y, .vx = -type->speed);
    ct_add(enemy, Enemy, .kind = kind, .path = path, .gift = gift, .inward = is_high ? 1 : -1);
    ct_add(enemy, Health, .left = type->health);
    ct_add(enemy, CtCollider, .radius = type->radius, .layers = FOES);
    ct_add(enemy, CtSprite, .asset = type->sprite, .layer = LAYER_FOES,
           .flip_y = path == GROUND && is_high);
    ct_animate(enemy, "fly");
    gun_mount(enemy, type->gun, 0, 0);
    return enemy;
}

static void fly(const Enemy *enemy, CtBody *body) {
    float speed = ENEMIES[enemy->kind].speed;
    switch (enemy->path) {
    case WEAVE: body->vy = 34 * cosf(enemy->age * 3); break;
    case CROSS: // Over to the other side.
        body->vy = enemy->inward * 48 * sinf(ct_clamp(enemy->age - 0.4F, 0, 2) * CT_PI / 2);
        break;
    case LOOP: { // In, half way round a circle, and out again.
        float turned = ct_clamp((enemy->age - 1.8F) * 2, 0, CT_PI);
        body->vx = -speed * cosf(turned);
        body->vy = enemy->inward * speed * sinf(turned);
        break;
    }
    case CHASE: // It gives up near the end, so that it can be dodged.
        if (body->x > 90) {
            body->vy =
                ct_approach(body->vy, ship_direction((CtVec){body->x, body->y}).y * speed, 2);
        }
        break;
    case HOVER: // In, a stop to shoot, and on.
        body->vx =
            ct_approach(body->vx, body->x < 144 && enemy->age < HOVER_SECONDS ? 0 : -speed, 1);
        body->vy = 6 * cosf(enemy->age * 2);
        break;
    case STRAIGHT:
    case GROUND: break;
    }
}

static void die(CtEntity entity, const Enemy *enemy) {
    const EnemyType *type = &ENEMIES[enemy->kind];
    CtVec at = ct_position(entity);
    game.score += type->points;
    effect_explosion(at, type->radius);
    pickup_drop(enemy->gift, at);
    if (type->last_gasp) {
        gun_fire_once(type->last_gasp, at);
    }
    for (int side = -1; type->shards && side <= 1; side += 2) {
        ct_body(enemy_spawn(type->shards, STRAIGHT, at, NO_GIFT))->vy = 16 * side;
    }
    ct_destroy(entity);
}

void enemies_tick(void) {
    const CtRect sky = {-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN};
    CT_EACH(entity, (Enemy, enemy), (CtBody, body), (Health, health)) {
        enemy->age += ct_dt();
        fly(enemy, body);
        if (health->left <= 0) {
            die(entity, enemy);
        } else if (!ct_rect_contains(sky, ct_position(entity))) {
            ct_destroy(entity);
        }
    }
}

void enemies_destroy(void) {
    CT_EACH(entity, (Enemy), (Health, health)) {
        health->left = 0;
    }
}
