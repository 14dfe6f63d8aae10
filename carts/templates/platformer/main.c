// A platformer: take every coin, tread on the beetles, and keep off the spikes.
#include <cartty.h>
#include <cartty/actions.h>
#include <cartty/ui.h>

#include "assets.h"

enum { HERO = 1, BEETLES = 2, COINS = 4 }; // Layers of colliders.
enum { RUN_SPEED = 60, JUMP_SPEED = 165, GRAVITY = 460 };

CT_COMPONENT(Walker, (float, speed));
CT_TAG(Coin);

CT_ACTION(run, CT_1D_ACTION);
CT_ACTION(jump, CT_BUTTON_ACTION);
CT_CONTEXT(controls, {&run, CT_FROM_DIRECTIONS}, {&jump, CT_FROM_BUTTON(CT_A)},
           {&jump, CT_FROM_KEY(' ')});

extern const CtScene title, level, pause;

CT_STATE(game, (CtEntity, hero), (bool, is_won), (float, leap));

static CtEntity spawn(const CtObject *place, CtAsset sprite, uint32_t layer) {
    CtVec at = ct_object_middle(place);
    CtEntity entity = ct_spawn(at.x, at.y);
    ct_add(entity, CtSprite, .asset = sprite, .depth = layer == HERO);
    ct_add(entity, CtCollider, .w = 6, .h = 6, .y = 1, .layers = layer);
    ct_animate(entity, "");
    if (layer != COINS) {
        ct_body(entity)->gravity = GRAVITY;
        ct_add(entity, CtMover, .map = MAP_LEVEL, .max_fall = 200, .fenced = true);
    }
    return entity;
}

static void level_enter(void) {
    CT_EACH_OBJECT(place, MAP_LEVEL, "hero") {
        game.hero = spawn(&place, SPR_HERO, HERO);
    }
    CT_EACH_OBJECT(place, MAP_LEVEL, "coin") {
        ct_add(spawn(&place, SPR_COIN, COINS), Coin);
    }
    CT_EACH_OBJECT(place, MAP_LEVEL, "beetle") {
        float speed = ct_property(MAP_LEVEL, CT_OF_OBJECT, place.index, "speed", 16);
        ct_add(spawn(&place, SPR_BEETLE, BEETLES), Walker, .speed = speed);
    }
    ct_camera_follow(game.hero, 0.15F);
    ct_camera_limits(0, 0, ct_width(MAP_LEVEL), ct_height(MAP_LEVEL));
}

static void burst(CtEntity entity, int colour, CtAsset sound) {
    ct_burst(ct_body(entity)->x, ct_body(entity)->y, .count = 14, .speed = 60, .gravity = 150,
             .colours = {CT_WHITE, colour, colour});
    ct_play(sound);
    ct_destroy(entity);
}

static void start_again(void) {
    ct_scene_go(&level);
}

static void lose(void) {
    burst(game.hero, CT_GREEN, SND_OUCH);
    ct_camera_shake(3, 0.3F);
    ct_after(1, start_again);
}

// Many terminals never say that a key came up. There a tap in the air lasts until the landing,
// unless it is against the motion, and the hero stops short of spikes.
static float push_by_taps(float push, const CtBody *body, const CtMover *mover) {
    if (mover->on_floor || ct_down(0, CT_DOWN)) {
        game.leap = 0;
    } else if (ct_pressed(0, CT_LEFT) || ct_pressed(0, CT_RIGHT)) {
        game.leap = push * body->vx < 0 ? 0 : push;
    }
    if (mover->on_floor && (ct_flags_at(MAP_LEVEL, body->x + 3 * push, body->y + 6) & CT_HAZARD)) {
        return 0;
    }
    return push != 0 ? push : game.leap;
}

static void steer_hero(CtBody *body, CtMover *mover, CtSprite *sprite) {
    float push = ct_action_value(0, &run);
    push = ct_real_releases() ? push : push_by_taps(push, body, mover);
    body->vx = ct_approach(body->vx, push * RUN_SPEED, 10);
    mover->drops = ct_down(0, CT_DOWN);
    if (mover->on_floor && ct_action_buffered(0, &jump, 0.1F)) {
        body->vy = -JUMP_SPEED;
        ct_play(SND_JUMP);
    }
    sprite->flip_x = body->vx == 0 ? sprite->flip_x : body->vx < 0;
    ct_animate(game.hero, !mover->on_floor ? "jump" : body->vx != 0 ? "run" : "stand");
}

static void meet_things(CtBody *body, const CtMover *mover) {
    CT_EACH_TOUCHING(coin, game.hero, COINS) {
        burst(coin, CT_YELLOW, SND_COIN);
    }
    CtEntity beetle = ct_touching(game.hero, BEETLES);
    if (beetle && body->vy > 0) {
        burst(beetle, CT_RED, SND_SQUASH);
        body->vy = -JUMP_SPEED * 0.7F;
    } else if (beetle || (mover->touching & CT_HAZARD)) {
        lose();
    }
}

static void level_tick(void) {
    if (ct_alive(game.hero)) {
        steer_hero(ct_body(game.hero), ct_get(game.hero, CtMover), ct_get(game.hero, CtSprite));
        meet_things(ct_body(game.hero), ct_get(game.hero, CtMover));
    }
    CT_EACH(beetle, (Walker, walker), (CtBody, body), (CtMover, mover), (CtSprite, sprite)) {
        bool has_ground =
            ct_flags_at(MAP_LEVEL, body->x + (walker->speed < 0 ? -4 : 4), body->y + 5) &
            (CT_SOLID | CT_ONE_WAY);
        if (mover->on_left || mover->on_right || (mover->on_floor && !has_ground)) {
            walker->speed = -walker->speed;
        }
        body->vx = walker->speed;
        sprite->flip_x = walker->speed < 0;
    }
    if (ct_count(Coin) == 0) {
        game.is_won = true;
        ct_scene_go(&title);
    } else if (ct_pressed(0, CT_START)) {
        ct_scene_push(&pause);
    }
}

static void level_draw(void) {
    ct_clear(CT_NAVY);
    ct_map(MAP_LEVEL, 0, 0);
    ct_layer(1);
    ct_text(3, 3, CT_YELLOW, "%d left", ct_count(Coin));
}

static CtMenu menu = {.title = "Paused", .items = {"Go on", "Start again"}};

static void pause_tick(void) {
    int choice = ct_menu_tick(&menu);
    if (choice == 1) {
        start_again();
    } else if (choice != CT_MENU_WAITING) {
        ct_scene_pop();
    }
}

static void pause_draw(void) {
    ct_menu_draw(&menu, 80, 48);
}

static void title_tick(void) {
    if (ct_action_pressed(0, &jump) || ct_pressed(0, CT_START)) {
        ct_scene_go(&level);
    }
}

static void title_draw(void) {
    ct_clear(CT_NAVY);
    ct_sprite_scaled(SPR_HERO, 0, 68, 8, 24, 24, 0);
    ct_text_aligned(80, 58, CT_ALIGN_CENTRE, CT_YELLOW,
                    game.is_won ? "You found them all!" : "Take every coin");
    ct_text_aligned(80, 72, CT_ALIGN_CENTRE, CT_GREY, "%s run, %s jumps\nPress %s",
                    ct_directions_name(0), ct_button_name(0, CT_A), ct_button_name(0, CT_A));
    ct_font(CT_FONT_LARGE);
    ct_text_aligned(80, 40, CT_ALIGN_CENTRE, CT_WHITE, "HOPPER");
}

CT_SCENE(title, .tick = title_tick, .draw = title_draw);
CT_SCENE(level, .enter = level_enter, .tick = level_tick, .draw = level_draw);
CT_SCENE(pause, .tick = pause_tick, .draw = pause_draw);

void cart_init(void) {
    ct_context_push(&controls);
    ct_scene_go(&title);
}

void cart_tick(void) {}
