// A walk seen from above: talk to the keeper, find the key, open the gate, and mind the slimes.
#include <cartty.h>
#include <cartty/geometry.h>
#include <cartty/ui.h>

#include "assets.h"

enum { HERO = 1, KEEPERS = 2, KEYS = 4, SLIMES = 8 }; // Layers of colliders.
enum { TILE = 8, WALK_SPEED = 48, SLIME_SPEED = 18 };

// Components and these keep their values when the code changes under `cartty run . --watch`.
CT_STATE(game, (CtEntity, hero), (bool, has_key), (float, dazed_for));
CT_COMPONENT(Slime, (float, sight), (float, rests_for));

extern const CtScene garden, talk;

static CtDialogue dialogue;

static void say(const char *speaker, const char *text) {
    ct_dialogue_open(&dialogue, speaker, text);
    ct_scene_push(&talk);
}

static CtEntity spawn(const CtObject *place, CtAsset sprite, uint32_t layer) {
    CtVec at = ct_object_middle(place);
    CtEntity entity = ct_spawn(at.x, at.y);
    ct_add(entity, CtSprite, .asset = sprite, .y = -2, .by_y = true);
    ct_add(entity, CtCollider, .w = 6, .h = 4, .layers = layer);
    ct_add(entity, CtMover, .map = MAP_GARDEN, .fenced = true);
    ct_animate(entity, "");
    return entity;
}

static void garden_enter(void) {
    ct_map_reset(MAP_GARDEN);
    game.has_key = false;
    CT_EACH_OBJECT(place, MAP_GARDEN, "hero") {
        game.hero = spawn(&place, SPR_HERO, HERO);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "keeper") {
        spawn(&place, SPR_KEEPER, KEEPERS);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "key") {
        spawn(&place, SPR_KEY, KEYS);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "slime") {
        ct_add(spawn(&place, SPR_SLIME, SLIMES), Slime, .sight = 40);
    }
    ct_camera_follow(game.hero, 0.2F);
    ct_camera_limits(0, 0, ct_width(MAP_GARDEN), ct_height(MAP_GARDEN));
}

static void set_velocity(CtEntity entity, CtVec toward, float speed) {
    CtVec velocity = ct_vec_with_length(toward, speed);
    ct_body(entity)->vx = velocity.x;
    ct_body(entity)->vy = velocity.y;
}

static void walk(void) {
    CtVec toward = {ct_input_x(0), ct_input_y(0)};
    set_velocity(game.hero, toward, WALK_SPEED);
    ct_animate(game.hero, toward.x || toward.y ? "walk" : "stand");
    if (toward.x) {
        ct_get(game.hero, CtSprite)->flip_x = toward.x < 0;
    }
}

static void meet_things(CtVec at) {
    CT_EACH_TOUCHING(key, game.hero, KEYS) {
        ct_destroy(key);
        ct_play(SND_FIND);
        game.has_key = true;
    }
    CT_EACH_TOUCHING(slime, game.hero, SLIMES) {
        // It rests after a bite, or it could pin a hero who moves by taps in a corner.
        if (ct_get(slime, Slime)->rests_for > 0) {
            continue;
        }
        ct_get(slime, Slime)->rests_for = 1.5F;
        set_velocity(game.hero, ct_vec_sub(at, ct_position(slime)), 2 * WALK_SPEED);
        ct_camera_shake(2, 0.2F);
        game.dazed_for = 0.2F;
    }
    CT_EACH_IN_CIRCLE(keeper, at.x, at.y, 12, KEEPERS) {
        if (ct_pressed(0, CT_A)) {
            say("Keeper",
                game.has_key
                    ? "That is the one! The gate is to the north."
                    : "I dropped the gate's key by the pond.\fThe slimes have been guarding it since.");
        }
    }
    int column = (int)at.x / TILE;
    int row = (int)at.y / TILE;
    if (game.has_key && ct_tile(MAP_GARDEN, column, row - 1) == 'G') {
        for (int x = column - 1; x <= column + 1; x++) { // Half a gate is hard to hit by taps.
            if (ct_tile(MAP_GARDEN, x, row - 1) == 'G') {
                ct_tile_set(MAP_GARDEN, 0, x, row - 1, ':');
            }
        }
        ct_burst(at.x, at.y - TILE, .count = 20, .speed = 40, .colours = {CT_WHITE, CT_YELLOW});
        ct_play(SND_FIND);
    } else if (row == 0) {
        ct_scene_go(&garden);
        say(NULL, "You are out! What lies beyond is yours to make.");
    }
}

static void garden_tick(void) {
    game.dazed_for = ct_approach(game.dazed_for, 0, ct_dt());
    if (game.dazed_for == 0) {
        walk();
    }
    meet_things(ct_position(game.hero));
    CT_EACH(entity, (Slime, slime)) {
        CtVec to_hero = ct_vec_sub(ct_position(game.hero), ct_position(entity));
        slime->rests_for = ct_approach(slime->rests_for, 0, ct_dt());
        bool chases = slime->rests_for == 0 && ct_vec_length(to_hero) < slime->sight;
        set_velocity(entity, to_hero, chases ? SLIME_SPEED : 0);
    }
}

static void garden_draw(void) {
    ct_clear(CT_FOREST);
    ct_map(MAP_GARDEN, 0, 0);
    ct_layer(1);
    if (game.has_key) {
        ct_sprite(SPR_KEY, 0, 2, 2, 0);
    } else {
        ct_text(2, 2, CT_WHITE, "%s talks", ct_button_name(0, CT_A));
    }
}

static void talk_tick(void) {
    if (!ct_dialogue_tick(&dialogue)) {
        ct_scene_pop();
    }
}

static void talk_draw(void) {
    ct_dialogue_draw(&dialogue);
}

CT_SCENE(garden, .enter = garden_enter, .tick = garden_tick, .draw = garden_draw);
CT_SCENE(talk, .tick = talk_tick, .draw = talk_draw);

void cart_init(void) {
    ct_scene_go(&garden);
}

void cart_tick(void) {}
