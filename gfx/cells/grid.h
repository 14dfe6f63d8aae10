// gfx/cells/grid.h: what a whole terminal should show, in colours that are not yet the terminal's.
#ifndef GFX_CELLS_GRID_H
#define GFX_CELLS_GRID_H

#include "gfx/colour.h"
#include "gfx/page.h"
#include "kernel/console/panel.h"

enum {
    GRID_MAX_COLUMNS = 1024, // A larger terminal is used only this far.
    GRID_MAX_ROWS = 256,
    GRID_MAX_CELLS = GRID_MAX_COLUMNS * GRID_MAX_ROWS,
};

// The first 256 colours are the cart's. Those that a frame adds follow.
enum { GRID_DEFAULT = 256, GRID_FIRST_ADDED, GRID_COLOURS = 1024 }; // The terminal's own, fg or bg.

enum { GRID_MARGIN_RGB = 0x000000 }; // Round the picture.

// A glyph is a printable code point, or the mask of a block, with flags.
enum {
    GLYPH_VALUE = (1 << 21) - 1,
    GLYPH_TAIL = PAGE_TAIL,
    GLYPH_WIDE = 1 << 22,
    GLYPH_BOLD = 1 << 23,
    GLYPH_OCTANT = 1 << 24, // Bit 0 of a mask is always set, so that one shape has one form.
    GLYPH_SEXTANT = 1 << 25,
    GLYPH_BLOCK = GLYPH_OCTANT | GLYPH_SEXTANT,
    GLYPH_UPPER_HALF = GLYPH_OCTANT | 0x0F,
};

// A space's fg is its bg, so cells that look the same are the same.
typedef union {
    struct {
        uint32_t glyph;
        uint16_t fg;
        uint16_t bg;
    };
    uint64_t bits;
} Cell;

// What a cell of a reduced picture stands for: the mean colour under each bit of a block's mask.
typedef struct {
    int parts; // Zero where the cell itself is the truth.
    uint32_t rgb[8];
} Sample;

// What the terminal can show, from least to most.
typedef enum {
    GLYPHS_ASCII,
    GLYPHS_HALF,
    GLYPHS_QUADRANTS,
    GLYPHS_SEXTANTS,
    GLYPHS_OCTANTS
} GlyphSet;

typedef struct {
    int columns;
    int rows;
    GlyphSet glyphs;
    bool has_wide; // Wide characters work, even if the glyphs are otherwise ASCII.
    bool lacks_colour;
    bool is_reduced; // The picture has samples, and may have blends.
    Box picture;     // The cells that the game takes.
    Cell *cells;
    Sample *samples;
    uint32_t rgb[GRID_COLOURS];
    bool is_blend[GRID_COLOURS]; // Any colour near it will do.
    uint32_t colour_count;
    uint16_t added[2 * GRID_COLOURS]; // A hash set of the added colours.
} Grid;

void grid_init(Grid *grid, Arena *arena);

// Starts a frame. Cells outside `picture` become the margin; the caller fills in those inside.
void grid_begin(Grid *grid, const uint32_t rgb[256], Box picture);

// Finds or adds a colour. When there is no room, gives `fallback`.
uint16_t grid_colour(Grid *grid, uint32_t rgb, uint16_t fallback);

// The same for the colour halfway between two of the cart's. It falls back on the first.
uint16_t grid_blend(Grid *grid, uint8_t a, uint8_t b);

static inline uint32_t rgb_halfway(uint32_t a, uint32_t b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F);
}

static inline Cell *grid_at(const Grid *grid, int column, int row) {
    return &grid->cells[row * grid->columns + column];
}

static inline Sample *grid_sample(const Grid *grid, int column, int row) {
    return &grid->samples[row * grid->columns + column];
}

static inline Cell cell_blank(uint16_t colour) {
    return (Cell){{' ', colour, colour}};
}

// Writes a printable character as well as the glyph set allows, and mends any wide one that it cuts
// in two. What lies outside the grid is left out. Returns how many cells it takes.
int grid_put(Grid *grid, Point at, uint32_t codepoint, bool bold, uint16_t fg, uint16_t bg);

// The page's top left goes to that of `picture`.
void grid_put_page(Grid *grid, const Page *page);

// In a box in the middle, or at the bottom.
void grid_put_notice(Grid *grid, const char *notice, bool is_caption);

void grid_put_panel(Grid *grid, const Panel *panel);

// For GLYPHS_ASCII: turns halves and quadrants into characters of a like shape.
void grid_remove_blocks(Grid *grid);

// For a terminal with no colours: turns brightness into shapes, and every colour into the default.
void grid_remove_colour(Grid *grid);

#endif
