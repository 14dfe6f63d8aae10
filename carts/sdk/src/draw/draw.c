#include <cartty.h>
#include <math.h>

static CtWarp whole_frame(CtAsset sprite) {
    return (CtWarp){.w = ct_width(sprite), .h = ct_height(sprite)};
}

void ct_sprite_scaled(CtAsset sprite, int frame, float x, float y, float w, float h, int flags) {
    CtWarp warp = whole_frame(sprite);
    warp.across_x = floorf(w) / (float)warp.w;
    warp.down_y = floorf(h) / (float)warp.h;
    if (flags & CT_FLIP_X) {
        warp.pivot_u = (float)warp.w;
        warp.across_x = -warp.across_x;
    }
    if (flags & CT_FLIP_Y) {
        warp.pivot_v = (float)warp.h;
        warp.down_y = -warp.down_y;
    }
    if (w >= 1 && h >= 1) {
        ct_sprite_warp(sprite, frame, x, y, &warp);
    }
}

void ct_sprite_rotated(CtAsset sprite, int frame, float x, float y, float radians, float scale,
                       int flags) {
    CtWarp warp = whole_frame(sprite);
    float cosine = cosf(radians);
    float sine = sinf(radians);
    float scale_u = flags & CT_FLIP_X ? -scale : scale;
    float scale_v = flags & CT_FLIP_Y ? -scale : scale;
    warp.pivot_u = (float)warp.w / 2;
    warp.pivot_v = (float)warp.h / 2;
    warp.across_x = cosine * scale_u;
    warp.across_y = sine * scale_u;
    warp.down_x = -sine * scale_v;
    warp.down_y = cosine * scale_v;
    ct_sprite_warp(sprite, frame, x, y, &warp);
}

void ct_dither(float amount) {
    // Bayer's order: each pixel comes as far as it can from those before it.
    static const uint8_t RANKS[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    uint32_t bits = 0;
    for (int i = 0; i < 16; i++) {
        bits = bits << 1 | ((float)RANKS[i] + 0.5F <= amount * 16);
    }
    ct_pattern(bits);
}

void ct_box(int x, int y, int w, int h, CtBoxStyle style, int fg, int bg) {
    // Across, down, then the corners in reading order.
    static const uint16_t PARTS[][7] = {u"─│┌┐└┘", u"─│╭╮╰╯", u"━┃┏┓┗┛", u"═║╔╗╚╝"};
    const uint16_t *parts = PARTS[(unsigned)style % 4];
    if (w < 2 || h < 2) {
        return;
    }
    ct_rect((float)x, (float)y, (float)w, (float)h, bg);
    for (int i = 1; i < w - 1; i++) {
        ct_cell(x + i, y, parts[0], fg, bg);
        ct_cell(x + i, y + h - 1, parts[0], fg, bg);
    }
    for (int i = 1; i < h - 1; i++) {
        ct_cell(x, y + i, parts[1], fg, bg);
        ct_cell(x + w - 1, y + i, parts[1], fg, bg);
    }
    for (int i = 0; i < 4; i++) {
        ct_cell(x + i % 2 * (w - 1), y + i / 2 * (h - 1), parts[2 + i], fg, bg);
    }
}
