#include "town.h"

#include "enemies.h"
#include "fireflies.h"
#include "hero.h"
#include "lamps.h"
#include "light.h"
#include "murk.h"
#include "platforms.h"
#include "sky.h"

static const District *here;

static void puff(CtEntity chimney) {
    ct_burst(ct_body(chimney)->x, ct_body(chimney)->y, .count = 1, .seconds = 2.5F, .speed = 3,
             .vx = -4, .vy = -9, .sprite = SPR_SMOKE, .layer = LAYER_SCENERY);
}

static void smoke_spawn(const CtObject *place) {
    CtVec at = ct_object_middle(place);
    ct_entity_every(ct_spawn(at.x, at.y), 0.4F, puff);
}

// What each type of object in Tiled becomes.
static const struct {
    const char *type;
    void (*spawn)(const CtObject *place);
} SPAWNERS[] = {
    {"hero", hero_spawn},   {"lamp", lamp_spawn},       {"firefly", firefly_spawn},
    {"soot", soot_spawn},   {"burr", burr_spawn},       {"crow", crow_spawn},
    {"pike", pike_spawn},   {"spider", spider_spawn},   {"wraith", wraith_spawn},
    {"barge", barge_spawn}, {"hoist", hoist_spawn},     {"sails", sails_spawn},
    {"slate", slate_spawn}, {"glimmer", glimmer_spawn}, {"spring", spring_spawn},
    {"murk", murk_spawn},   {"smoke", smoke_spawn},     {"beacon", beacon_spawn},
};

void town_enter(const District *district) {
    here = district;
    ct_clear_particles();
    light_mix_palette(district);
    ct_music_with(district->music, 0.8F, 0.6F, true);
    ct_camera_limits(0, 0, ct_width(district->map), ct_height(district->map));
    for (size_t i = 0; i < sizeof SPAWNERS / sizeof *SPAWNERS; i++) {
        CT_EACH_OBJECT(place, district->map, SPAWNERS[i].type) {
            SPAWNERS[i].spawn(&place);
        }
    }
    windows_spawn();
}

CtAsset town_map(void) {
    return here->map;
}

// What can be stood on is never as dark as the scenery behind it.
void town_draw(void) {
    sky_draw(here);
    ct_layer(LAYER_SCENERY);
    light_pen_dark(DARKEST);
    ct_map_layer(here->map, ct_layer_named(here->map, "scenery"), 0, 0);
    ct_map_layer(here->map, ct_layer_named(here->map, "details"), 0, 0);
    light_pen_dark(DARKEST - 1);
    platforms_draw_rigging();
    ct_layer(LAYER_PLAY);
    ct_map_layer(here->map, ct_layer_named(here->map, "ground"), 0, 0);
    light_draw_pools();
    lamps_draw_reflections();
    enemies_draw_threads();
}
