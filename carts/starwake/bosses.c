// The bosses. Each goes through phases, which have their own health, guns and look.
#include <cartty/tween.h>

#include "game.h"

enum { MOST_PHASES = 4, MOUNTS = 3, HOME_X = 134, ESCORT_TICKS = 150 };

typedef struct {
    GunKind gun;
    float x, y;
} Mount;

typedef struct {
    int health;
    float sway; // How far it flies up and down.
    EnemyKind escort;
    Mount mounts[MOUNTS];
} Phase;

typedef struct {
    const char *name;
    CtAsset sprite; // A frame for each phase.
    float radius;
    int points;                    // For each phase.
    Phase phases[MOST_PHASES + 1]; // Up to one with no health.
} BossType;

// clang-format off
static const BossType BOSSES[] = {
    [BOSS_PINCER] = {"The Pincer", SPR_PINCER, 14, 2000, {
        {140, 20, NO_ENEMY, {{GUN_FAN, -14, -10}, {GUN_FAN, -14, 10}}},
        {160, 14, NO_ENEMY, {{GUN_HALO, 0, 0}, {GUN_PEA, -8, 0}}},
    }},
    [BOSS_MEDUSA] = {"The Medusa", SPR_MEDUSA, 14, 3000, {
        {210, 16, NO_ENEMY, {{GUN_WHIP, -6, 0}, {GUN_PEA, -6, 0}}},
        {250, 10, DRONE,    {{GUN_SNOW, -6, 0}, {GUN_COMB, -6, 0}}},
    }},
    [BOSS_ANVIL] = {"The Anvil", SPR_ANVIL, 15, 4000, {
        {280, 12, NO_ENEMY, {{GUN_WALL, -8, 0}, {GUN_LANCE, -16, -12}, {GUN_LANCE, -16, 12}}},
        {280, 18, DART,     {{GUN_HALO, 0, 0}, {GUN_COMB, -8, 0}}},
        {300,  6, NO_ENEMY, {{GUN_PETALS, 0, 0}, {GUN_BURST, -8, 0}}},
    }},
    [BOSS_ECLIPSE] = {"The Eclipse", SPR_ECLIPSE, 20, 8000, {
        {320, 12, NO_ENEMY, {{GUN_WHIP, -8, 0}, {GUN_LANCE, -14, -20}, {GUN_LANCE, -14, 20}}},
        {350, 10, DART,     {{GUN_SPIRAL, -14, -20}, {GUN_SPIRAL, -14, 20}, {GUN_COMB, -8, 0}}},
        {400,  4, NO_ENEMY, {{GUN_CURL_LEFT, -4, 0}, {GUN_CURL_RIGHT, -4, 0}}},
        {520,  0, NO_ENEMY, {{GUN_CORONA, -4, 0}, {GUN_PEA, -16, 0}, {GUN_RING, -16, 0}}},
    }},
};
// clang-format on

const char *boss_name(BossKind kind) {
    return BOSSES[kind].name;
}

// It has a collider and health only while it fights, so nothing harms it between phases.
static void begin_phase(CtEntity entity) {
    Boss *boss = ct_get(entity, Boss);
    const Phase *phase = &BOSSES[boss->kind].phases[boss->phase];
    boss->full_health = phase->health * (ct_count(Ship) > 1 ? 1.7F : 1);
    ct_add(entity, Health, .left = boss->full_health);
    ct_add(entity, CtCollider, .radius = BOSSES[boss->kind].radius, .layers = FOES);
    for (const Mount *mount = phase->mounts; mount < phase->mounts + MOUNTS; mount++) {
        gun_mount(entity, mount->gun, mount->x, mount->y);
    }
}

void boss_spawn(BossKind kind) {
    CtEntity entity = ct_spawn(WIDTH + 32, MIDDLE_Y);
    ct_add(entity, Boss, .kind = kind);
    ct_add(entity, CtSprite, .asset = BOSSES[kind].sprite, .layer = LAYER_FOES);
    ct_tween(&ct_body(entity)->x, HOME_X, 2, CT_EASE_CUBIC | CT_EASE_OUT);
    ct_entity_after(entity, 1.5F, begin_phase);
}

static void crackle(CtEntity entity) {
    CtVec offset = ct_vec_from_angle(ct_random_float(0, 2 * CT_PI), ct_random_float(4, 18));
    effect_explosion(ct_vec_add(ct_position(entity), offset), 7);
}

static void blow_up(CtEntity entity) {
    CtVec at = ct_position(entity);
    effect_explosion(at, 24);
    effect_shockwave(at, CT_YELLOW);
    effect_flash(CT_WHITE, 1);
    bullets_to_gems();
    ct_destroy(entity);
    play_stage_won();
}

static void end_phase(CtEntity entity, Boss *boss) {
    const BossType *type = &BOSSES[boss->kind];
    CtVec at = ct_position(entity);
    game.score += type->points;
    guns_remove(entity);
    ct_remove(entity, Health);
    ct_remove(entity, CtCollider);
    bullets_to_gems();
    enemies_destroy();
    effect_explosion(at, 14);
    effect_flash(CT_WHITE, 0.5F);
    ct_flash(entity, CT_WHITE, 0.3F);
    if (type->phases[++boss->phase].health > 0) {
        ct_get(entity, CtSprite)->frame = boss->phase;
        pickup_drop(boss->phase == 2 ? GIFT_HEART : GIFT_POWER, at);
        ct_entity_after(entity, 1, begin_phase);
    } else {
        ct_music_with(0, 0, 1, false);
        ct_entity_every(entity, 7.0F / 60, crackle);
        ct_entity_after(entity, 2, blow_up);
    }
}

void boss_tick(void) {
    CT_EACH(entity, (Boss, boss), (Health, health), (CtBody, body)) {
        const Phase *phase = &BOSSES[boss->kind].phases[boss->phase];
        boss->ticks++;
        body->y = ct_approach(body->y, MIDDLE_Y + phase->sway * sinf(boss->ticks * 0.015F), 0.4F);
        if (phase->escort && boss->ticks % ESCORT_TICKS == 0) {
            enemy_spawn(phase->escort, CHASE, (CtVec){WIDTH + 8, ct_chance(0.5F) ? 20 : 84},
                        NO_GIFT);
        }
        if (health->left <= 0) {
            end_phase(entity, boss);
        }
    }
}

float boss_health(void) {
    CT_EACH(entity, (Boss, boss)) {
        int phases = ct_frames(BOSSES[boss->kind].sprite);
        const Health *health = ct_try(entity, Health);
        float spent = health ? 1 - (float)health->left / boss->full_health : 0;
        return 1 - (boss->phase + spent) / phases;
    }
    return 0;
}
