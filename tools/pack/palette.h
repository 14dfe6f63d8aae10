// tools/pack/palette.h: the cart's colours: a fixed beginning, then what the art adds.
#ifndef TOOLS_PACK_PALETTE_H
#define TOOLS_PACK_PALETTE_H

#include "kernel/cart/asset.h"
#include "tools/pack/heap.h"
#include "tools/pack/quantise.h"

// An importer's pixel: 0xRRGGBB, or PIXEL_INDEX plus a palette index.
typedef uint32_t Pixel;
enum { PIXEL_INDEX = 1 << 24, PIXEL_NONE = PIXEL_INDEX + COLOUR_NONE };

typedef struct {
    const char *name;
    uint32_t rgb;
} NamedColour;

enum {
#define COLOUR(name, rgb) NAMED_##name,
#include "kernel/host/colours.def"
    NAMED_COLOUR_COUNT
};

extern const NamedColour NAMED_COLOURS[NAMED_COLOUR_COUNT];

typedef struct {
    uint32_t rgb[PALETTE_MAX_COLOURS];
    uint32_t count;
    uint32_t fixed_count;
    LIST(Swatch) wanted;
    uint32_t *by_rgb; // For each 0xRRGGBB: its place in `wanted` plus one, and later its index.
} Palette;

// From a .hex file, or with NULL the console's own.
void palette_begin(Palette *palette, const char *path);

// Six hex digits, with or without # in front.
bool palette_parse_rgb(Bytes word, uint32_t *rgb);

// The fixed entry that a named colour means.
uint8_t palette_named(const Palette *palette, int name);

// Call palette_want for all the art, then palette_finish, then palette_index.
void palette_want(Palette *palette, const Pixel *pixels, size_t count);
void palette_finish(Palette *palette, const char *game);

static inline uint8_t palette_index(const Palette *palette, Pixel pixel) {
    return (uint8_t)(pixel >= PIXEL_INDEX ? pixel : palette->by_rgb[pixel]);
}

#endif
