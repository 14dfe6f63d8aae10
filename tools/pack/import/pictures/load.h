// tools/pack/import/pictures/load.h: a picture of any kind, for sprites, tile sets and palettes
// alike. Its content chooses the decoder, since files are often misnamed. An animation gives its
// first frame.
#ifndef TOOLS_PACK_IMPORT_PICTURES_LOAD_H
#define TOOLS_PACK_IMPORT_PICTURES_LOAD_H

#include "tools/pack/files/packer.h"

bool raster_decode(Where where, Bytes file, Raster *raster);
bool raster_load(Packer *packer, const char *path, Raster *raster);

#endif
