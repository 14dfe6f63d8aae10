// tools/pack/import/pictures/gif.h: GIF files. Each image in one covers a part of the picture, and
// says what becomes of that part afterwards. stb_image gets that wrong, and sets no limit on the
// frames, so it is given one image at a time, and they are laid over one another here.
#ifndef TOOLS_PACK_IMPORT_PICTURES_GIF_H
#define TOOLS_PACK_IMPORT_PICTURES_GIF_H

#include "tools/pack/data/raster.h"

bool gif_has_magic(Bytes file);

// The first frame alone.
bool gif_decode(Where where, Bytes file, Raster *raster);

#endif
