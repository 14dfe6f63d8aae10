#include "fireflies.h"

#include "light.h"

void firefly_spawn(const CtObject *place) {
    CtVec at = ct_object_middle(place);
    CtEntity firefly = spawn_sprite(at, SPR_FIREFLY, LAYER_PLAY);
    ct_add(firefly, CtCollider, .radius = 6, .layers = FIREFLIES);
    ct_add(firefly, Light, .radius = 6, .rings = 1);
    ct_add(firefly, Firefly, .home_y = at.y);
}

CT_SYSTEM(hover, .scene = &level) {
    CT_EACH(entity, (Firefly, firefly), (CtBody, body)) {
        if (is_in_view(body->x, 8)) {
            body->y = firefly->home_y + 1.5F * wave(scene_seconds() + body->x / 50, 1.4F);
        }
    }
}

// Catches in quick succession climb a pentatonic scale.
static void chime(void) {
    static const float PITCHES[] = {1, 1.125F, 1.25F, 1.5F, 1.667F, 2};
    static uint32_t last_tick;
    static size_t step;
    step = ct_ticks() - last_tick > 45 ? 0 : (step + 1) % (sizeof PITCHES / sizeof *PITCHES);
    last_tick = ct_ticks();
    ct_play_with(SND_CATCH, 1, 0, PITCHES[step]);
}

int fireflies_catch(CtEntity catcher) {
    int count = 0;
    CT_EACH_TOUCHING(firefly, catcher, FIREFLIES) {
        ct_burst(ct_body(firefly)->x, ct_body(firefly)->y, .count = 8, .speed = 40, .drag = 3,
                 .colours = {CREAM, LIME, LIME}, .layer = LAYER_FRONT);
        ct_destroy(firefly);
        chime();
        count++;
    }
    return count;
}
