// The town is drawn dark. A pool of light is then a few circles of CT_SHADE, each of which moves
// the pixels beneath it one bank brighter, so pools that overlap add up.
#include "light.h"

enum { COLOURS = (DARKEST + 1) * BANK, LAMPLIGHT = 0xffc070 };

static uint8_t darker[DARKEST + 1][ART_COLOURS];
static uint8_t brighter[COLOURS];

void light_init(void) {
    for (int colour = 0; colour < COLOURS; colour++) {
        brighter[colour] = colour < BANK ? colour : colour - BANK;
        if (colour % BANK < ART_COLOURS) {
            darker[colour / BANK][colour % BANK] = colour;
        }
    }
}

static uint32_t multiply(uint32_t rgb, uint32_t by) {
    uint32_t product = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        product |= (rgb >> shift & 255) * (by >> shift & 255) / 255 << shift;
    }
    return product;
}

static void set_banks(int colour, uint32_t lit, uint32_t dark) {
    for (int bank = 0; bank <= DARKEST; bank++) {
        ct_palette_set(bank * BANK + colour % BANK, ct_lerp_rgb(lit, dark, (float)bank / DARKEST));
    }
}

// The sky is too far off to be lit, but the air before it glows a little.
static void set_sky(int colour, uint32_t rgb) {
    set_banks(colour, ct_lerp_rgb(rgb, LAMPLIGHT, 0.3F), rgb);
}

void light_mix_palette(const District *district) {
    for (int colour = 0; colour < ART_COLOURS; colour++) {
        uint32_t lit = ct_palette_get(colour);
        uint32_t dark = ct_lerp_rgb(multiply(lit, district->gloom), district->zenith, 0.2F);
        set_banks(colour, lit, colour <= AMBER ? lit : dark);
    }
    for (int band = 0; band < SKY_BANDS; band++) {
        float way = 2.0F * band / (SKY_BANDS - 1);
        set_sky(SKY + band, way < 1 ? ct_lerp_rgb(district->zenith, district->middle, way)
                                    : ct_lerp_rgb(district->middle, district->horizon, way - 1));
    }
    set_sky(CLOUD, ct_lerp_rgb(district->middle, district->horizon, 0.35F));
    set_sky(FAR, ct_lerp_rgb(district->middle, district->zenith, 0.3F));
    set_sky(NEAR, ct_lerp_rgb(district->middle, multiply(district->zenith, 0xb0b0b0), 0.72F));
}

void light_pen_dark(int banks) {
    ct_remap_table(darker[banks], ART_COLOURS);
}

void light_pen_brighten(void) {
    ct_remap_table(brighter, COLOURS);
}

void light_draw_pools(void) {
    light_pen_brighten();
    float flicker = 0.8F * wave(scene_seconds(), 1.3F);
    CT_EACH(source, (Light, light), (CtBody, body)) {
        if (!is_in_view(body->x, light->radius)) {
            continue;
        }
        ct_smooth_entity(source);
        for (int ring = 0; ring < light->rings && light->radius > 1; ring++) {
            ct_circle(body->x, body->y, light->radius * (1 - 0.2F * ring) + flicker, CT_SHADE);
        }
    }
    ct_smooth(NULL, 0, 0);
    ct_remap_reset();
}
