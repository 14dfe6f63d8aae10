// tools/pack/import/pictures/bitmap.h: BMP and TGA files, and whatever else stb_image reads as it
// is. An indexed file keeps its indices, in the way that decoder.h describes.
#ifndef TOOLS_PACK_IMPORT_PICTURES_BITMAP_H
#define TOOLS_PACK_IMPORT_PICTURES_BITMAP_H

#include "tools/pack/data/raster.h"

bool bitmap_decode(Where where, Bytes file, Raster *raster);

#endif
