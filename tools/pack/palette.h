// tools/pack/palette.h: the cart's colours: a fixed beginning, then what the art adds.
#ifndef TOOLS_PACK_PALETTE_H
#define TOOLS_PACK_PALETTE_H

#include "kernel/cart/asset.h"
#include "tools/pack/quantise.h"
#include "tools/pack/table.h"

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

// When not all colours fit, spare ones give way: those of backdrops, and of tiles that no map
// shows.
typedef enum { CLAIM_SPARE, CLAIM_FIRST } Claim;

typedef struct {
    Swatch swatch;
    Claim claim;
    uint8_t index; // Once the palette is finished.
} WantedColour;

enum { PALETTE_PAGE = 4096 };

typedef struct {
    uint32_t rgb[PALETTE_MAX_COLOURS];
    uint32_t count;
    uint32_t fixed_count;
    LIST(WantedColour) wanted;
    // For each 0xRRGGBB, its place in `wanted` plus one, in pages that are made as they are needed.
    uint32_t **by_rgb;
} Palette;

// From a palette's file, or with NULL the console's own.
void palette_begin(Palette *palette, const char *path);

// Six hex digits, with or without # in front.
bool palette_parse_rgb(Bytes word, uint32_t *rgb);

// The fixed entry that a named colour means.
uint8_t palette_named(const Palette *palette, int name);

// Call palette_want for all the art, then palette_finish, then palette_index.
void palette_want(Palette *palette, const Pixel *pixels, size_t count, Claim claim);
void palette_finish(Palette *palette, const char *game);

static inline uint8_t palette_index(const Palette *palette, Pixel pixel) {
    if (pixel >= PIXEL_INDEX) {
        return (uint8_t)pixel;
    }
    return palette->wanted.items[palette->by_rgb[pixel / PALETTE_PAGE][pixel % PALETTE_PAGE] - 1]
        .index;
}

#endif
