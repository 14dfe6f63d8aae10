#include "gfx/icon.h"

#include "kernel/base/hash.h"
#include "kernel/base/utf8.h"
#include "kernel/cart/asset.h"
#include "kernel/draw/font.h"

// In the middle. A small one grows by a whole number, so that its pixels stay square.
static void fit(Icon *icon, const uint8_t *pixels, int width, int height) {
    int side = max_int(width, height);
    int room = side < ICON_SIDE ? ICON_SIDE / side * side : ICON_SIDE;
    Point size = {max_int(width * room / side, 1), max_int(height * room / side, 1)};
    Point at = {(ICON_SIDE - size.x) / 2, (ICON_SIDE - size.y) / 2};
    memset(icon->pixels, COLOUR_NONE, sizeof icon->pixels);
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            icon->pixels[(at.y + y) * ICON_SIDE + at.x + x] =
                pixels[y * height / size.y * width + x * width / size.x];
        }
    }
}

// The first that is no space or punctuation, and that the font has.
static uint32_t initial_of(Bytes title) {
    while (title.size) {
        uint32_t c = utf8_take(&title);
        c = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
        if ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') ||
            (c >= 0xC0 && font_has(&FONT_LARGE, c))) {
            return c;
        }
    }
    return '*';
}

static void draw_initial(Icon *icon, const Cart *cart) {
    enum { SIDE = 32, ZOOM = 3, TOP = 2, PAPER = 0, INK = 1 };
    static const uint32_t PAPERS[] = {0xB5323F, 0xC2621B, 0x2E7D45, 0x1F7A86, 0x2F56B0, 0x7140A8};
    icon->rgb[PAPER] = PAPERS[hash_bytes(cart->id.data, cart->id.size, 0) % COUNT_OF(PAPERS)];
    icon->rgb[INK] = 0xF4F0E4;
    FontShape shape = font_shape(&FONT_LARGE, initial_of(cart->title));
    unsigned columns = 1U << 7;
    for (size_t y = 0; y < sizeof shape.rows; y++) {
        columns |= shape.rows[y];
    }
    int left = (SIDE - ZOOM * (8 - __builtin_ctz(columns))) / 2;
    uint8_t tile[SIDE][SIDE] = {{PAPER}};
    for (int y = 0; y < ZOOM * (int)sizeof shape.rows; y++) {
        for (int x = left; x < SIDE; x++) {
            tile[TOP + y][x] = shape.rows[y / ZOOM] << (x - left) / ZOOM & 0x80 ? INK : PAPER;
        }
    }
    tile[0][0] = tile[0][SIDE - 1] = tile[SIDE - 1][0] = tile[SIDE - 1][SIDE - 1] = COLOUR_NONE;
    fit(icon, (const uint8_t *)tile, SIDE, SIDE);
}

void icon_draw(Icon *icon, const Cart *cart) {
    memset(icon->rgb, 0, sizeof icon->rgb);
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        Asset asset = asset_at(cart, i);
        if (asset.kind == ASSET_SPRITE && bytes_equal(asset.name, BYTES_OF("SPR_ICON"))) {
            for (uint32_t at = 0; at < cart->palette.size; at++) {
                icon->rgb[at / 3] = icon->rgb[at / 3] << 8 | cart->palette.data[at];
            }
            Sprite sprite = sprite_of(asset.bytes);
            fit(icon, sprite.pixels, sprite.width, sprite.height);
            return;
        }
    }
    draw_initial(icon, cart);
}
