// A change of scene behind a fade.
#include "../core/kit.h"

static const CtScene *next_scene;
static struct {
    int colour;
    uint32_t half; // Ticks each way.
    uint32_t left;
} fade;

KEEP(next_scene, CT_FIELD_NEEDED_, 4);
KEEP_BYTES(fade);

void ct_scene_fade(const CtScene *scene, int colour, float seconds) {
    if (fade.left <= fade.half) {
        float shown = fade.left ? (float)fade.left / (float)fade.half : 0;
        next_scene = scene;
        fade.colour = colour;
        fade.half = ticks_in(seconds / 2);
        // One that starts while the last is clearing goes on from as dark as that is.
        fade.left = fade.half + (uint32_t)larger((int)((1 - shown) * (float)fade.half), 1);
    }
}

void ct_transition_step(void) {
    if (fade.left == 0) {
        return;
    }
    fade.left--;
    uint32_t depth = fade.left > fade.half ? 2 * fade.half - fade.left : fade.left;
    ct_fade(fade.colour, (float)depth / (float)fade.half);
    if (fade.left == fade.half) {
        ct_scene_go(next_scene);
        next_scene = NULL;
    }
}
