// gfx/png.h: writes a canvas as an indexed PNG, without the heap.
#ifndef GFX_PNG_H
#define GFX_PNG_H

#include "gfx/canvas.h"

// Each pixel becomes a square of `scale`. The result lies in the arena, and so does zlib's scratch
// space: rewind when done with it.
bool png_encode(const Canvas *canvas, const uint32_t rgb[256], int scale, Arena *arena, Bytes *png,
                Error *err);

#endif
