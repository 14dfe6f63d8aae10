// term/output/graphics.h: a canvas as exact pixels, by the kitty graphics protocol or as sixel.
// Both draw at the cursor, with each pixel a square of `scale`.
#ifndef TERM_OUTPUT_GRAPHICS_H
#define TERM_OUTPUT_GRAPHICS_H

#include "term/device/out.h"

// Keeps a frame quick to encode, and within the output buffer.
enum { GRAPHICS_MAX_PIXELS = 1280 * 800 };

#define KITTY_DELETE "\033_Ga=d,d=I,i=1,q=2\033\\"

// Borrows scratch space from the arena.
bool kitty_draw(const Canvas *canvas, const uint32_t rgb[256], int scale, Arena *arena, Out *out,
                Error *err);

void sixel_draw(const Canvas *canvas, const uint32_t rgb[256], int scale, Out *out);

// How many colour registers sixel_draw would use.
int sixel_colours_needed(const Canvas *canvas);

#endif
