// tests/pack/indexed_png.h: PNGs with a palette, which stb_image_write cannot make.
#ifndef TESTS_PACK_INDEXED_PNG_H
#define TESTS_PACK_INDEXED_PNG_H

#include "tests/support/studio.h"

// Four pixels in a row, which starts with its filter.
Buffer indexed_png(Bytes palette, Bytes alphas, Bytes row);

void add_png_chunk(Buffer *file, const char *type, Bytes body);

#endif
