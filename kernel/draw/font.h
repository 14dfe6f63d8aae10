// kernel/draw/font.h: the console's fonts and a cart's, and how text breaks into lines. Host calls
// measure text with these and the renderer paints it with the same, so what a cart is told agrees
// with what is shown.
#ifndef KERNEL_DRAW_FONT_H
#define KERNEL_DRAW_FONT_H

#include "kernel/cart/asset.h"

typedef struct {
    uint16_t first;
    uint16_t count;
} FontRun;

// A character is a shape, and perhaps an accent over or under it. Both are places in `rows`.
typedef struct {
    uint16_t shape : 11;
    uint16_t accent : 5;
} FontRecipe;

// The console's glyphs fill cells of one size, spacing included. A cart's each have their own.
typedef struct {
    int width; // Of a space.
    int height;
    const FontRun *runs;       // Of code points, ascending from ASCII to U+FFFD, then an empty one.
    const FontRecipe *recipes; // One for each of those code points.
    const uint8_t *rows;       // `height` bytes a shape; the high bit is the leftmost pixel.
    Bytes asset;               // Of a cart's font, in place of those three.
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

enum { FONT_MAX_HEIGHT = 8 };

// A character of one of the console's fonts. Its first row lies above the line, and has only the
// top of an accent on a tall letter.
typedef struct {
    uint8_t rows[1 + FONT_MAX_HEIGHT];
} FontShape;

// What a font lacks is shown by a look-alike where there is one, else by U+FFFD, else by '?'.
FontShape font_shape(const Font *font, uint32_t codepoint);
bool font_has(const Font *font, uint32_t codepoint); // Or its look-alike.

typedef struct {
    const uint8_t *bits; // As a Glyph's. NULL in the console's fonts, which have `shape`.
    Box box;             // From the pen, at the top of the line.
    int advance;
    FontShape shape;
} Letter;

Letter font_letter(const Font *font, uint32_t codepoint);

// The ASCII character that looks most like `codepoint`, or zero.
char font_look_alike(uint32_t codepoint);

typedef struct {
    Bytes text;
    int width; // At most COORD_LIMIT.
} TextLine;

// Takes one line off the front of `text`. It ends at a newline or, if `wrap` is above zero, at the
// last place that kernel/base/breaks.h allows within that width; a longer word is split. The codes
// of ink.h take no room.
TextLine font_take_line(const Font *font, Bytes *text, int wrap);

#endif
