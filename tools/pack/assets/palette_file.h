// tools/pack/assets/palette_file.h: palettes as .hex, GIMP's .gpl, JASC's .pal, or a picture.
#ifndef TOOLS_PACK_ASSETS_PALETTE_FILE_H
#define TOOLS_PACK_ASSETS_PALETTE_FILE_H

#include "tools/pack/data/palette.h"

// Adds its colours, in order. The content tells the format.
void palette_file_read(Palette *palette, const char *path);

#endif
