#include "sky.h"

#include "light.h"

enum { BAND_H = 6 };

static void draw_bands(void) {
    ct_clear(SKY + SKY_BANDS - 1);
    for (int band = 0; band < SKY_BANDS; band++) {
        ct_rect(0, band * BAND_H, SCREEN_W, BAND_H, SKY + band);
    }
}

// Squares scatter the stars, with no table to keep and no random numbers to use up.
static void draw_stars(int count) {
    for (int i = 1; i <= count; i++) {
        bool twinkles = (ct_ticks() / 12 + i * 5) % 17 < 3;
        ct_point((i * i * 37 + i * 11) % 163, (i * i * 13 + i * 29) % 53, twinkles ? CREAM : CLOUD);
    }
}

static void draw_sun_or_moon(bool has_sun) {
    CtVec at = has_sun ? (CtVec){104, 54} : (CtVec){126, 23};
    light_pen_brighten();
    ct_circle(at.x, at.y, has_sun ? 20 : 12, CT_SHADE);
    ct_remap_reset();
    if (has_sun) {
        ct_circle(at.x, at.y, 14, GOLD);
        ct_circle(at.x, at.y, 12, CREAM);
    } else {
        ct_sprite(SPR_MOON, 0, at.x - 7, at.y - 7, 0);
    }
}

static void draw_clouds(void) {
    ct_remap_all(CLOUD);
    for (int i = 0; i < 3; i++) {
        int drift = ct_ticks() / (30 + 12 * i) + (int)ct_camera_position().x / 16;
        ct_sprite(SPR_CLOUD, i, SCREEN_W - (drift + 50 + i * 75) % (SCREEN_W + 48), 14 + i * 11, 0);
    }
}

// The skyline's foot is at `foot` on the screen when the camera is at the bottom of the map.
static void draw_skyline(CtAsset sprite, float factor, int foot, int colour, CtAsset map) {
    int width = ct_width(sprite);
    int y = foot + (int)((ct_height(map) - SCREEN_H) * factor);
    int first = (int)(ct_camera_position().x * factor) / width;
    ct_remap_reset();
    ct_remap(NIGHT, colour);
    for (int i = first - 1; i <= first + SCREEN_W / width + 1; i++) {
        ct_sprite(sprite, 0, i * width, y - ct_height(sprite), 0);
        ct_rect(i * width, y, width, SCREEN_H, colour);
    }
}

void sky_draw(const District *district) {
    ct_layer(LAYER_SKY);
    draw_bands();
    if (!district->is_indoors) {
        draw_stars(district->stars);
        draw_sun_or_moon(district->has_sun);
        draw_clouds();
    }
    if (district->far) {
        ct_layer(LAYER_FAR);
        draw_skyline(district->far, FAR_SPEED, 76, FAR, district->map);
    }
    if (district->near) {
        ct_layer(LAYER_NEAR);
        draw_skyline(district->near, NEAR_SPEED, 84, NEAR, district->map);
    }
    ct_remap_reset();
}
