// tools/pack/import/pictures/png.h: PNG files, through libpng, which gives an indexed file's
// indices as well as its colours. Gamma and colour profiles are ignored, so that a pixel has the
// value that the artist picked.
#ifndef TOOLS_PACK_IMPORT_PICTURES_PNG_H
#define TOOLS_PACK_IMPORT_PICTURES_PNG_H

#include "tools/pack/data/raster.h"

bool png_has_magic(Bytes file);
bool png_decode(Where where, Bytes file, Raster *raster);

#endif
