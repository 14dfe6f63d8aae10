// Stands in for gfx/png.c, to make a player for CPUs whose cross compiler has no zlib.
// --shot then writes the canvas as it is.
#include "gfx/png.h"

bool png_encode(const Canvas *canvas, const uint32_t rgb[256], int scale, Arena *arena, Bytes *png,
                Error *err) {
    *png = (Bytes){canvas->pixels, (uint32_t)(canvas->stride * canvas->height)};
    return true;
}
