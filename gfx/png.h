// gfx/png.h: writes a canvas as a PNG. zlib compresses it, with memory from an arena, so a running
// player can take a screenshot without the heap.
#ifndef GFX_PNG_H
#define GFX_PNG_H

#include "gfx/canvas.h"

// Each pixel becomes a square of `scale`. The result lies in the arena, and so does zlib's scratch
// space: rewind when done with it.
bool png_encode(const Canvas *canvas, const uint32_t rgb[256], int scale, Arena *arena, Bytes *png,
                Error *err);

// With four bytes a pixel rather than a palette, and COLOUR_NONE transparent.
bool png_encode_rgba(const Canvas *canvas, const uint32_t rgb[256], Arena *arena, Bytes *png,
                     Error *err);

#endif
