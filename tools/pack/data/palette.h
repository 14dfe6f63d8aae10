// tools/pack/data/palette.h: the cart's colours. The palette begins with fixed entries, the
// console's or those of a file. All the art then says which colours it wants, and those follow:
// exact while they fit, and quantised when they do not. Only then can a pixel become an index.
#ifndef TOOLS_PACK_DATA_PALETTE_H
#define TOOLS_PACK_DATA_PALETTE_H

#include "kernel/cart/asset.h"
#include "tools/pack/base/report.h"
#include "tools/pack/base/table.h"
#include "tools/pack/data/quantise.h"

// An importer's pixel: 0xRRGGBB, or PIXEL_INDEX plus a palette index. A colour from an indexed file
// has its index there, plus one, in the top byte, since a palette may hold one colour twice.
typedef uint32_t Pixel;
enum { PIXEL_RGB = 0xFFFFFF, PIXEL_INDEX = 1 << 24, PIXEL_NONE = PIXEL_INDEX + COLOUR_NONE };

// Index 0 needs no mention, being the first of its colour anyway.
static inline Pixel pixel_of(uint32_t rgb, uint8_t index_in_file) {
    bool is_worth_keeping = index_in_file > 0 && index_in_file != COLOUR_NONE;
    return (rgb & PIXEL_RGB) | (is_worth_keeping ? (Pixel)(index_in_file + 1) << 24 : 0);
}

static inline bool pixel_is_index(Pixel pixel) {
    return pixel >> 24 == 1;
}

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

// When not all colours fit, spare ones give way: those of JPEGs and backdrops, and of tiles that
// no map shows.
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

// With the console's own colours.
void palette_begin(Palette *palette);

// For the reader of a palette's file, which first sets `count` to zero. Warns when it is full.
bool palette_add_fixed(Palette *palette, Where where, uint32_t rgb);

// Six hex digits, with or without # in front.
bool palette_parse_rgb(Bytes word, uint32_t *rgb);

// The fixed entry that a named colour means.
uint8_t palette_named(const Palette *palette, int name);

// Call palette_want for all the art, then palette_finish, then palette_index.
void palette_want(Palette *palette, const Pixel *pixels, size_t count, Claim claim);

// `running` is the palette of a cart that is being played, or empty. The art's colours stay at the
// indices that they have there, since the game may hold those.
void palette_finish(Palette *palette, Where game, Bytes running);

static inline uint8_t palette_index(const Palette *palette, Pixel pixel) {
    uint32_t in_file = (pixel >> 24) - 1;
    uint32_t rgb = pixel & PIXEL_RGB;
    if (pixel_is_index(pixel)) {
        return (uint8_t)pixel;
    }
    if (in_file < palette->fixed_count && palette->rgb[in_file] == rgb) {
        return (uint8_t)in_file;
    }
    return palette->wanted.items[palette->by_rgb[rgb / PALETTE_PAGE][rgb % PALETTE_PAGE] - 1].index;
}

#endif
