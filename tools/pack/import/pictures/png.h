// tools/pack/import/pictures/png.h: PNG files, checked and tidied before they are decoded.
#ifndef TOOLS_PACK_IMPORT_PICTURES_PNG_H
#define TOOLS_PACK_IMPORT_PICTURES_PNG_H

#include "tools/pack/data/raster.h"

bool png_has_magic(Bytes file);
bool png_decode(Where where, Bytes file, Raster *raster);

#endif
