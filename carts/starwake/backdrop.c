// The scenery, at several depths. It keeps to the stage's dark shades, so that bullets stand out.
#include <cartty/tween.h>

#include "game.h"

enum { STARS = 40, LAP = 38400 }; // After a lap of scrolling, every depth is back at its start.

CT_STATE(scroll, (float, x), (float, speed));

void backdrop_warp(float speed, float seconds) {
    ct_tween(&scroll.speed, speed, seconds, CT_EASE_SINE | CT_EASE_IN_OUT);
}

void backdrop_tick(void) {
    scroll.x = fmodf(scroll.x + scroll.speed * GROUND_SPEED * ct_dt(), LAP);
}

static void draw_stars(void) {
    for (int i = 0; i < STARS; i++) {
        float depth = (float[]){0.1F, 0.2F, 0.5F}[i % 3];
        int x = WIDTH - 1 - (i * i * 53 + (int)(scroll.x * depth)) % WIDTH;
        float streak = fmaxf(1, scroll.speed * scroll.speed * depth * 0.8F);
        ct_rect(x, i * 37 % HEIGHT, streak, 1, i % 3 == 2 ? SKY + 4 : SKY + 3);
    }
}

// Repeats a sprite along the bottom of the screen, and under a roof also along the top. What a
// layer's camera moves, a small terminal can scroll rather than draw again.
static void draw_strip(int layer, CtAsset sprite, float depth, bool has_roof) {
    int width = ct_width(sprite);
    int first = (int)(scroll.x * depth) / width - 1;
    ct_layer(layer);
    ct_camera(scroll.x * depth, 0);
    for (int i = first; i <= first + WIDTH / width + 3; i++) {
        ct_sprite(sprite, 0, i * width, HEIGHT - ct_height(sprite), 0);
        if (has_roof) {
            ct_sprite(sprite, 0, (i - 0.5F) * width, TOP, CT_FLIP_Y);
        }
    }
}

void backdrop_draw(const Stage *stage) {
    for (int shade = 0; shade < SKY_SHADES; shade++) {
        ct_palette_set(SKY + shade, stage->shades[shade]);
    }
    ct_layer(LAYER_SKY);
    ct_clear(SKY);
    draw_stars();
    if (stage->landmark) {
        float drift = ct_scene() == &play ? fminf(game.clock / 70.0F, 50) : 0;
        ct_sprite(stage->landmark, 0, 124 - ct_width(stage->landmark) / 2.0F - drift,
                  46 - ct_height(stage->landmark) / 2.0F, 0);
    }
    draw_strip(LAYER_FAR, stage->far, 0.3F, stage->has_roof);
    draw_strip(LAYER_NEAR, stage->near, 1, stage->has_roof);
    ct_layer(LAYER_SHOTS);
}
