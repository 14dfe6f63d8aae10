// gfx/png.h: writes a canvas as an indexed PNG, without the heap.
#ifndef GFX_PNG_H
#define GFX_PNG_H

#include "gfx/canvas.h"

// The result lies in the arena, and so does zlib's scratch space: rewind when done with it.
bool png_encode(const Canvas *canvas, const uint32_t rgb[256], Arena *arena, Bytes *png, Error *err);

#endif
