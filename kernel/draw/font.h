// kernel/draw/font.h: the console's fonts and a cart's, and how text breaks into lines. Host calls
// measure text with these and the renderer paints it with the same, so what a cart is told agrees
// with what is shown.
#ifndef KERNEL_DRAW_FONT_H
#define KERNEL_DRAW_FONT_H

#include "kernel/cart/asset.h"

// The console's glyphs fill cells of one size, spacing included. A cart's each have their own.
typedef struct {
    int width; // Of a space.
    int height;
    uint32_t glyph_count;
    const uint16_t *codepoints; // Ascending, from the space to U+FFFD, with all of ASCII.
    const uint8_t *rows;        // `height` bytes a glyph; the high bit is the leftmost pixel.
    Bytes asset;                // Of a cart's font, in place of those three.
} Font;

// Made from kernel/draw/fonts/ at build time.
extern const Font FONT_SMALL;
extern const Font FONT_LARGE;

// The id of cells mode's font, which has no glyphs and measures in cells.
enum { FONT_OF_CELLS = 3 };

const Font *font_find(uint32_t id); // NULL unless `id` is that, or a CtFont.

// Also takes the id of one of the cart's fonts. Any other gives the small font.
Font font_in(const Cart *cart, uint32_t id);

int font_advance(const Font *font, uint32_t codepoint);

typedef struct {
    const uint8_t *bits; // As a Glyph's.
    Box box;             // From the pen, at the top of the line.
    int advance;
} Letter;

// What a font lacks is shown by a look-alike where there is one, else by U+FFFD, else by '?'.
Letter font_letter(const Font *font, uint32_t codepoint);

// The rows of a letter in one of the console's fonts.
const uint8_t *font_glyph(const Font *font, uint32_t codepoint);

// The ASCII character that looks most like `codepoint`, or zero.
char font_look_alike(uint32_t codepoint);

typedef struct {
    Bytes text;
    int width; // At most COORD_LIMIT.
} TextLine;

// Takes one line off the front of `text`. It ends at a newline or, if `wrap` is above zero, at the
// last place that kernel/base/breaks.h allows within that width; a longer word is split.
TextLine font_take_line(const Font *font, Bytes *text, int wrap);

#endif
