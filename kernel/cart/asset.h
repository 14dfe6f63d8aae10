// kernel/cart/asset.h: the assets in a cart, read in place. Layouts are in docs/formats.md.
// cart_open has checked every size, so these views need no checks beyond those they name.
#ifndef KERNEL_CART_ASSET_H
#define KERNEL_CART_ASSET_H

#include "kernel/cart/animation.h"
#include "kernel/cart/glyphs.h"
#include "kernel/cart/map.h"
#include "kernel/cart/sound.h"

typedef enum {
    ASSET_NONE,
    ASSET_SPRITE,
    ASSET_ART,
    ASSET_MAP,
    ASSET_SOUND,
    ASSET_DATA,
    ASSET_FONT,
    ASSET_KINDS
} AssetKind;

enum {
    ASSET_FIRST_ID = 256, // Lower ids name what the console itself provides.
    SPRITE_HEADER_BYTES = 16,
    SPRITE_PADDING_BYTES = 16, // Vector loads may stray this far either side of the pixels.
    SPRITE_MAX_SIDE = 8192,
    ART_CELL_BYTES = 8,

    COLOUR_NONE = 255,
};

typedef struct {
    uint32_t id;
    AssetKind kind;
    Bytes name; // Untrusted.
    Bytes bytes;
} Asset;

// Frames lie one after another, each row by row, a byte a pixel. Character art has the same form,
// with an ArtCell for each pixel.
typedef struct {
    int width;
    int height;
    int frames;
    const uint8_t *pixels;
} Sprite;

// One character of a cells-mode screen. It may be any number at all until it is painted.
typedef struct {
    uint32_t codepoint; // Zero for none.
    uint8_t fg;
    uint8_t bg; // COLOUR_NONE keeps what is beneath.
    bool bold;
} ArtCell;

static inline ArtCell art_cell_at(const uint8_t *bytes) {
    return (ArtCell){get_u32(bytes), bytes[4], bytes[5], bytes[6] != 0};
}

// What is wrong with the cart's assets, or NULL.
const char *assets_check(const Cart *cart);

static inline uint32_t asset_count(const Cart *cart) {
    return cart->assets.size / CART_ASSET_ROW_BYTES;
}

int asset_find(const Cart *cart, uint32_t id); // The index, or -1.
Asset asset_at(const Cart *cart, uint32_t index);
const char *asset_kind_name(AssetKind kind);

Sprite sprite_of(Bytes bytes);

static inline uint32_t frame_wrap(int frame, uint32_t frames) {
    if (UNLIKELY((uint32_t)frame >= frames)) {
        ENSURE(frames > 0);
        frame %= (int)frames;
        frame += frame < 0 ? (int)frames : 0;
    }
    return (uint32_t)frame;
}

static inline const uint8_t *sprite_frame(const Sprite *sprite, int frame) {
    return sprite->pixels +
           (size_t)frame_wrap(frame, (uint32_t)sprite->frames) * sprite->width * sprite->height;
}

#endif
