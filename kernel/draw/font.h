// kernel/draw/font.h: the console's fonts, and how text breaks into lines.
#ifndef KERNEL_DRAW_FONT_H
#define KERNEL_DRAW_FONT_H

#include "kernel/draw/geometry.h"

// Glyphs fill cells of one size, spacing included.
typedef struct {
    int width;
    int height;
    uint32_t glyph_count;
    const uint16_t *codepoints; // Ascending, from the space to U+FFFD, with all of ASCII.
    const uint8_t *rows;        // `height` bytes a glyph; the high bit is the leftmost pixel.
} Font;

// Made from kernel/draw/fonts/ at build time.
extern const Font FONT_SMALL;
extern const Font FONT_LARGE;

// The id of cells mode's font, which has no glyphs and measures in cells.
enum { FONT_OF_CELLS = 3 };

const Font *font_find(uint32_t id); // NULL unless `id` is that, or a CtFont.

int font_advance(const Font *font, uint32_t codepoint);

// What the font lacks is shown by a look-alike where there is one, else by U+FFFD.
const uint8_t *font_glyph(const Font *font, uint32_t codepoint);

// The ASCII character that looks most like `codepoint`, or zero.
char font_look_alike(uint32_t codepoint);

typedef struct {
    Bytes text;
    int width; // At most COORD_LIMIT.
} TextLine;

// Takes one line off the front of `text`. It ends at a newline or, if `wrap` is above zero, at the
// last space that keeps it within that width; a longer word is split.
TextLine font_take_line(const Font *font, Bytes *text, int wrap);

#endif
