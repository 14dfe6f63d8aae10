// A garden at night, seen from above: talk to the keeper, push the crate aside, fetch the key and
// open the gate. Mind the slimes.
#include <cartty.h>
#include <cartty/geometry.h>
#include <cartty/save.h>
#include <cartty/ui.h>

#include "assets.h"

enum { HERO = 1, SOLIDS = 2, KEEPERS = 4, GATES = 8, KEYS = 16, SLIMES = 32 }; // Colliders' layers.
enum { WALK_SPEED = 48, SLIME_SPEED = 18 };

// These keep their values when the code changes under `cartty run . --watch`.
CT_STATE(game, (CtEntity, hero), (bool, has_key), (float, dazed_for));
CT_COMPONENT(Slime, (float, sight), (float, rests_for));
CT_COMPONENT(Glow, (float, radius));

CT_SAVED(Settings, (float, music), (float, effects), (bool, shakes));
static Settings settings = {.music = 0.6F, .effects = 1, .shakes = true};

extern const CtScene garden, talk, options;

static CtDialogue dialogue;
static CtMenu menu = {.title = "Options",
                      .items = {"Music", "Effects", "Shake", "Back"},
                      .sliders = {&settings.music, &settings.effects},
                      .toggles = {[2] = &settings.shakes}};

static CtEntity spawn(const CtObject *place, CtAsset sprite, uint32_t layers, float size) {
    CtVec at = ct_object_middle(place);
    CtEntity entity = ct_spawn(at.x, at.y);
    ct_add(entity, CtSprite, .asset = sprite, .by_y = true);
    ct_add(entity, CtCollider, .w = size, .h = size, .layers = layers);
    ct_animate(entity, "");
    return entity;
}

static void garden_enter(void) {
    game.has_key = false;
    CT_EACH_OBJECT(place, MAP_GARDEN, "hero") {
        game.hero = spawn(&place, SPR_HERO, HERO, 6);
        ct_add(game.hero, CtMover, .map = MAP_GARDEN, .fenced = true, .blocked_by = SOLIDS);
        ct_add(game.hero, Glow, .radius = 36);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "crate") {
        CtEntity crate = spawn(&place, SPR_CRATE, SOLIDS, 8);
        ct_add(crate, CtMover, .map = MAP_GARDEN, .blocked_by = SOLIDS, .pushed_by = HERO);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "slime") {
        CtEntity slime = spawn(&place, SPR_SLIME, SLIMES, 5);
        ct_add(slime, CtMover, .map = MAP_GARDEN, .blocked_by = SOLIDS);
        ct_add(slime, Slime, .sight = 40);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "keeper") {
        spawn(&place, SPR_KEEPER, SOLIDS | KEEPERS, 6);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "gate") {
        spawn(&place, SPR_GATE, SOLIDS | GATES, 8);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "lamp") {
        ct_add(spawn(&place, SPR_LAMP, SOLIDS, 4), Glow, .radius = 32);
    }
    CT_EACH_OBJECT(place, MAP_GARDEN, "key") {
        ct_add(spawn(&place, SPR_KEY, KEYS, 6), Glow, .radius = 14);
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
    CT_EACH_IN_CIRCLE(keeper, at.x, at.y, 12, game.has_key ? 0 : KEEPERS) {
        if (ct_pressed(0, CT_A)) {
            ct_dialogue_ask(&dialogue, "Don José",
                            "¡Buenas noches! I left the gate's " CT_INK(
                                CT_YELLOW) "key" CT_INK_END
                                           " by the pond. Will you fetch it for me?",
                            "Sí, señor", "Mañana");
            ct_scene_push(&talk);
        }
    }
    CT_EACH_IN_CIRCLE(gate, at.x, at.y, 12, game.has_key ? GATES : 0) {
        ct_burst(at.x, at.y - 8, .count = 20, .speed = 40, .colours = {CT_WHITE, CT_YELLOW});
        ct_play(SND_FIND);
        ct_destroy(gate);
    }
    if (at.y < 6) {
        ct_dialogue_open(&dialogue, NULL, "You are out! What lies beyond is yours to make.");
        ct_scene_go(&garden);
        ct_scene_push(&talk);
    }
}

static void move_slime(CtEntity entity, Slime *slime) {
    CtVec to_hero = ct_vec_sub(ct_position(game.hero), ct_position(entity));
    slime->rests_for = ct_approach(slime->rests_for, 0, ct_dt());
    bool chases = slime->rests_for == 0 && ct_vec_length(to_hero) < slime->sight;
    set_velocity(entity, to_hero, chases ? SLIME_SPEED : 0);
    if (chases && ct_touching(entity, HERO)) {
        slime->rests_for = 1.5F; // Or it could pin a hero who moves by taps in a corner.
        game.dazed_for = 0.2F;
        set_velocity(game.hero, to_hero, 2 * WALK_SPEED);
        ct_camera_shake(settings.shakes ? 2 : 0, 0.2F);
    }
}

static void garden_tick(void) {
    game.dazed_for = ct_approach(game.dazed_for, 0, ct_dt());
    if (game.dazed_for == 0) {
        walk();
    }
    meet_things(ct_position(game.hero));
    CT_EACH(entity, (Slime, slime)) {
        move_slime(entity, slime);
    }
    if (ct_menu_item("Options") || ct_pressed(0, CT_START)) {
        ct_scene_push(&options);
    }
}

static void garden_draw(void) {
    ct_clear(CT_FOREST);
    ct_map(MAP_GARDEN, 0, 0);
    ct_darkness(CT_BLACK, 0.6F);
    CT_EACH(entity, (Glow, glow), (CtBody, body)) {
        ct_smooth_entity(entity);
        ct_light(body->x, body->y, glow->radius, 1);
    }
    ct_layer(1);
    if (game.has_key) {
        ct_sprite(SPR_KEY, 0, 2, 2, 0);
    } else if (ct_scene() == &garden) {
        ct_text_style(CT_BLACK, CT_TRANSPARENT);
        ct_text(2, 89, CT_WHITE, "%s: talk  %s: options", ct_button_name(0, CT_A),
                ct_button_name(0, CT_START));
    }
}

static void talk_tick(void) {
    if (!ct_dialogue_tick(&dialogue)) {
        ct_scene_pop();
    } else if (ct_dialogue_answer(&dialogue) == 0) {
        ct_dialogue_open(&dialogue, "Don José", "¡Gracias! Push that crate out of your way.");
    }
}

static void talk_draw(void) {
    ct_dialogue_draw(&dialogue);
}

static void options_tick(void) {
    int choice = ct_menu_tick(&menu);
    if (choice == 3 || choice == CT_MENU_BACK) {
        ct_scene_pop();
    } else if (choice != CT_MENU_WAITING) {
        ct_volumes(settings.music, settings.effects);
        ct_play(SND_FIND);
        ct_save_fields(Settings, &settings);
    }
}

static void options_draw(void) {
    ct_menu_draw(&menu, 80, 48);
}

CT_SCENE(garden, .enter = garden_enter, .tick = garden_tick, .draw = garden_draw);
CT_SCENE(talk, .tick = talk_tick, .draw = talk_draw);
CT_SCENE(options, .tick = options_tick, .draw = options_draw);

void cart_init(void) {
    ct_load_fields(Settings, &settings);
    ct_volumes(settings.music, settings.effects);
    ct_music(SND_NIGHT);
    ct_scene_go(&garden);
}
