// tools/pack/import/pictures/apple_png.h: the PNGs that Xcode writes into iPhone apps. They have
// another order of channels and another wrapping of their data, so libpng refuses them. stb_image
// reads them as they are, but gives no indices.
#ifndef TOOLS_PACK_IMPORT_PICTURES_APPLE_PNG_H
#define TOOLS_PACK_IMPORT_PICTURES_APPLE_PNG_H

#include "tools/pack/data/raster.h"

bool png_is_apples(Bytes file);
bool apple_png_decode(Where where, Bytes file, Raster *raster);

#endif
