// What the files of Starwake share. stages.c is the place to start changing the game.
#ifndef GAME_H
#define GAME_H

#include <cartty.h>
#include <cartty/geometry.h>
#include <math.h>

#include "assets.h"

enum { WIDTH = 160, HEIGHT = 96, TOP = 8, MIDDLE_X = 80, MIDDLE_Y = 52 }; // The HUD is above TOP.
enum { SECOND = 60, PLAYERS = 2, STAGE_COUNT = 4 };

// Bullets are in front of all that moves, so that nothing can hide one.
enum {
    LAYER_SKY,
    LAYER_FAR,
    LAYER_NEAR,
    LAYER_SHOTS,
    LAYER_FOES,
    LAYER_BLASTS,
    LAYER_SHIPS,
    LAYER_BULLETS,
    LAYER_HUD
};

// Layers of colliders. Ships fire shots, and foes fire bullets.
enum { FOES = 1, SHOTS = 2, BULLETS = 4, SHIPS = 8 };

// The last five colours of palette.hex, from dark to light. Each stage gives them its own hues.
enum { SKY = 16, SKY_SHADES = 5 };

extern const CtScene title, briefing, play, game_over, ending;

CT_STATE(game, (int, stage), (int, clock), (int, score), (bool, is_cleared),
         (bool, has_joined, PLAYERS), (bool, has_flown, PLAYERS), (CtEntity, ships, PLAYERS));

CT_COMPONENT(Health, (int, left)); // Of all on the layer FOES.

// ---- guns.c

typedef enum {
    NO_GUN,
    GUN_PEA,
    GUN_BURST,
    GUN_FAN,
    GUN_RING,
    GUN_SPIRAL,
    GUN_WALL,
    GUN_LANCE,
    GUN_HALO,
    GUN_WHIP,
    GUN_SNOW,
    GUN_COMB,
    GUN_CURL_LEFT,
    GUN_CURL_RIGHT,
    GUN_PETALS,
    GUN_CORONA,
} GunKind;

CT_TAG(Bullet);

void gun_mount(CtEntity owner, GunKind kind, float x, float y); // It ends with its owner.
void gun_fire_once(GunKind kind, CtVec from);
void guns_remove(CtEntity owner);
void guns_tick(void);
void bullets_to_gems(void);

// ---- pickups.c

typedef enum { NO_GIFT, GIFT_POWER, GIFT_SEEKER, GIFT_BOMB, GIFT_HEART, GIFT_GEM } Gift;

void pickup_drop(Gift gift, CtVec at);
void pickups_tick(void);

// ---- enemies.c

typedef enum {
    NO_ENEMY,
    DRONE,
    DART,
    GUNNER,
    ROCK,
    PEBBLE,
    MINE,
    JELLY,
    TURRET,
    SPINNER,
    CRUISER,
    POD,
} EnemyKind;

typedef enum { STRAIGHT, WEAVE, CROSS, LOOP, CHASE, HOVER, GROUND } Path;

CtEntity enemy_spawn(EnemyKind kind, Path path, CtVec at, Gift gift);
void enemies_tick(void);
void enemies_destroy(void);

// ---- bosses.c

typedef enum { BOSS_PINCER, BOSS_MEDUSA, BOSS_ANVIL, BOSS_ECLIPSE } BossKind;

CT_COMPONENT_LIMITED(Boss, 2, (BossKind, kind), (int, phase), (int, full_health), (int, ticks));

void boss_spawn(BossKind kind);
void boss_tick(void);
const char *boss_name(BossKind kind);
float boss_health(void); // From 1 down to 0, which it also is when there is no boss.

// ---- stages.c

typedef struct {
    float second; // When the first comes.
    int count;
    EnemyKind kind;
    Path path;
    float y, y_step; // Where the first comes in, and how much lower each next one does.
    float gap;       // Seconds between them.
    Gift gift;       // Carried by the last.
} Wave;

typedef struct {
    const char *name;
    const Wave *waves; // Up to one whose count is 0.
    int boss_second;
    BossKind boss;
    float bullet_pace;
    CtAsset music, boss_music;
    CtAsset landmark, far, near;
    bool has_roof;
    uint32_t shades[SKY_SHADES];
} Stage;

extern const Stage STAGES[STAGE_COUNT];

// ---- ships.c and shots.c

enum { MOST_HEARTS = 5, MOST_BOMBS = 5, MOST_POWER = 4, MOST_SEEKERS = 2 };

CT_COMPONENT_LIMITED(Ship, 2 * PLAYERS, (int, player), (int, hearts), (int, bombs), (int, power),
                     (int, seekers), (int, safe_ticks), (CtVec, goal));

void ship_launch(int player);
void ships_tick(void);
void ships_draw(void);
CtEntity ship_nearest(CtVec to); // 0 when all are lost.
CtVec ship_direction(CtVec from);

void shots_fire(const Ship *ship, CtVec from);
void shots_tick(void);

// ---- play.c

void play_from(int stage);
void play_stage_won(void);

// ---- effects.c

void effect_explosion(CtVec at, float radius);
void effect_shockwave(CtVec at, int colour);
void effect_flash(int colour, float amount);
void effect_label(CtVec at, const char *text);
void effect_sound(CtAsset sound, CtVec at);
void effects_draw(void);

// ---- backdrop.c

enum { GROUND_SPEED = 30 };

void backdrop_warp(float speed, float seconds); // 1 is the usual speed.
void backdrop_tick(void);
void backdrop_draw(const Stage *stage);

// ---- hud.c

void hud_draw(void);
void hud_headline(float y, int colour, const char *text);
void hud_band(float y, float h);
void hud_scores(float x, float y);
#define hud_line(y, colour, ...) ct_text_aligned(MIDDLE_X, y, CT_ALIGN_CENTRE, colour, __VA_ARGS__)

#endif
