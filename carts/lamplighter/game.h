// What every part of the game shares: its layers, its colours, its controls and its scenes.
#ifndef GAME_H
#define GAME_H

#include <cartty.h>
#include <cartty/actions.h>
#include <cartty/geometry.h>
#include <cartty/systems.h>
#include <math.h>

#include "assets.h"

enum { SCREEN_W = 160, SCREEN_H = 96, TILE = 8 };

// Layers of the screen, from the back.
enum { LAYER_SKY, LAYER_FAR, LAYER_NEAR, LAYER_SCENERY, LAYER_PLAY, LAYER_FRONT, LAYER_HUD };

// Layers of colliders.
enum { HERO = 1, ENEMIES = 2, LAMPS = 4, FIREFLIES = 8, PLATFORMS = 16, SPRINGS = 32, DEBRIS = 64 };

// The entries of dusk.gpl that the code names. The first three glow, so the dark leaves them alone.
enum {
    CREAM = 1,
    GOLD,
    AMBER,
    NIGHT,
    PLUM,
    VIOLET,
    SLATE,
    ASH,
    MIST,
    SCARLET,
    WOOD,
    STRAW,
    AZURE,
    ICE,
    LIME,
    INK = 0,
};

CT_ACTION(run, CT_1D_ACTION);
CT_ACTION(jump, CT_BUTTON_ACTION);
CT_ACTION(swing, CT_BUTTON_ACTION);
CT_ACTION(confirm, CT_BUTTON_ACTION);

extern const CtScene title, instructions, level, tally, ending;

// The time in this scene, which all that swings or circles is a function of.
static inline float scene_seconds(void) {
    return ct_scene_ticks() * ct_dt();
}

// From -1 to 1 and back, once in each period.
static inline float wave(float seconds, float period) {
    return sinf(2 * CT_PI * seconds / period);
}

// A district is many screens long, and what is only for show need not be done for the rest of it.
static inline bool is_in_view(float x, float reach) {
    return fabsf(x - ct_camera_position().x - SCREEN_W / 2.0F) < SCREEN_W / 2.0F + reach + 16;
}

// An entity that plays the unnamed animation of its sprite.
static inline CtEntity spawn_sprite(CtVec at, CtAsset sprite, int layer) {
    CtEntity entity = ct_spawn(at.x, at.y);
    ct_add(entity, CtSprite, .asset = sprite, .layer = layer);
    ct_animate(entity, "");
    return entity;
}

#endif
