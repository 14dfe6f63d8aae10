// tools/pack/assets/palette_file.h: the file that `palette` in cart.ini names. It is a text, an
// indexed picture whose own palette is meant, or a picture of swatches. The content tells which.
#ifndef TOOLS_PACK_ASSETS_PALETTE_FILE_H
#define TOOLS_PACK_ASSETS_PALETTE_FILE_H

#include "tools/pack/files/packer.h"

// Puts its colours in the place of those that the palette began with.
void palette_file_read(Packer *packer, Palette *palette, const char *path);

#endif
