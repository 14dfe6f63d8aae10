#include "lamps.h"

#include <cartty/tween.h>

#include "light.h"
#include "town.h"

enum { WINDOW_TILE = CT_FLAG_A }; // The tile set has it on the top left quarter of a window.
enum { WAKING_DISTANCE = 120 };

CT_TAG(Window);

// The body is at the flame. The collider is tall, so that no jump passes over a lamp.
static CtEntity spawn_unlit(const CtObject *place, CtAsset sprite, int flame_y, float reach) {
    CtVec foot = {place->x + place->w / 2, place->y + place->h};
    CtEntity lamp = ct_spawn(foot.x, place->y + flame_y);
    ct_add(lamp, CtSprite, .asset = sprite, .y = place->h / 2 - flame_y, .layer = LAYER_PLAY,
           .depth = -1);
    ct_add(lamp, CtCollider, .w = 20, .h = 2 * (place->h - flame_y), .layers = LAMPS);
    ct_add(lamp, Light, .rings = DARKEST);
    ct_add(lamp, Lamp, .foot = foot, .reach = reach,
           .is_last = ct_property(town_map(), CT_OF_OBJECT, place->index, "last", 0) != 0);
    return lamp;
}

void lamp_spawn(const CtObject *place) {
    spawn_unlit(place, SPR_LAMP, 8, 47);
}

void beacon_spawn(const CtObject *place) {
    spawn_unlit(place, SPR_BEACON, 14, 76);
}

void windows_spawn(void) {
    CtMapInfo info = ct_map_info(town_map());
    for (int row = 0; row < info.rows; row++) {
        for (int column = 0; column < info.columns; column++) {
            if (ct_tile_flags(town_map(), column, row) & WINDOW_TILE) {
                bool is_in_wall = ct_tile_flags(town_map(), column, row) & CT_SOLID;
                CtEntity window = ct_spawn((column + 1) * TILE, (row + 1) * TILE);
                ct_add(window, CtSprite, .asset = SPR_WINDOW, .frame = (column / 3 + row / 4) % 4,
                       .layer = is_in_wall ? LAYER_PLAY : LAYER_SCENERY, .depth = -2,
                       .hidden = true);
                ct_add(window, Window);
            }
        }
    }
}

static void wake(CtEntity window) {
    ct_get(window, CtSprite)->hidden = false;
}

static void shed_ember(CtEntity lamp) {
    ct_burst(ct_body(lamp)->x, ct_body(lamp)->y, .count = 1, .seconds = 1.6F, .speed = 10,
             .radius = 8, .vy = -5, .colours = {CREAM, GOLD, AMBER}, .layer = LAYER_PLAY);
}

void lamp_light(CtEntity lamp) {
    CtVec at = ct_position(lamp);
    ct_get(lamp, Lamp)->is_lit = true;
    ct_remove(lamp, CtCollider);
    ct_animate(lamp, "lit");
    ct_tween(&ct_get(lamp, Light)->radius, ct_get(lamp, Lamp)->reach, 0.6F,
             CT_EASE_BACK | CT_EASE_OUT);
    ct_burst(at.x, at.y, .count = 36, .seconds = 1, .speed = 80, .drag = 2, .gravity = 40,
             .colours = {CREAM, GOLD, AMBER, SCARLET}, .layer = LAYER_FRONT);
    ct_entity_every(lamp, 0.5F, shed_ember);
    CT_EACH(window, (Window)) {
        float distance = ct_vec_distance(at, ct_position(window));
        if (distance < WAKING_DISTANCE) {
            ct_entity_after(window, distance / WAKING_DISTANCE, wake);
        }
    }
}

int lamps_lit(void) {
    int count = 0;
    CT_EACH(entity, (Lamp, lamp)) {
        count += lamp->is_lit;
    }
    return count;
}

bool lamps_shine_on(CtVec point) {
    CT_EACH(lamp, (Lamp), (Light, light)) {
        if (ct_vec_distance(point, ct_position(lamp)) < light->radius) {
            return true;
        }
    }
    return false;
}

void lamps_draw_reflections(void) {
    CT_EACH(entity, (Lamp, lamp)) {
        bool shows = lamp->is_lit && is_in_view(lamp->foot.x, 8);
        for (int depth = 2; shows && depth < 48; depth += 2) {
            float y = lamp->foot.y + depth;
            if (ct_flags_at(town_map(), lamp->foot.x, y - 3) & CT_WATER) {
                float half = 4 + 2 * wave(scene_seconds() + depth * 0.37F, 1.1F);
                float sway = 2 * wave(scene_seconds() + depth * 0.2F, 1.7F);
                ct_rect(lamp->foot.x + sway - half, y, 2 * half, 1, depth % 4 ? GOLD : AMBER);
            }
        }
    }
}
