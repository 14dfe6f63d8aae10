// tools/pack/pack.h: from a game's folder to a cart image.
#ifndef TOOLS_PACK_PACK_H
#define TOOLS_PACK_PACK_H

#include "kernel/console/console.h"

// The image lies in the packer's heap, and is known to load. On failure the causes are reported.
bool pack_folder(const char *dir, Bytes *image);

// Loads the image into a block as a player would, so that what would fail there fails here. NULL
// when it does.
const Console *pack_try_out(Bytes image, Cart *cart, Arena *block, Error *err);

#endif
