// tools/pack/pack.h: from a game's folder to a cart image: read cart.ini, convert the assets,
// compile the code, and try the result as a player would. Each subfolder includes only those before
// it in this order: base, data, formats, files, import (and within it pictures, maps and sounds),
// assets, languages. The first three never touch a file.
#ifndef TOOLS_PACK_PACK_H
#define TOOLS_PACK_PACK_H

#include "kernel/console/console.h"
#include "tools/pack/files/packer.h"

// The image lies in the packer's heap, and is known to load unless it `is_tried_later`. On failure
// the causes are reported.
bool pack_folder(Packer *packer, const char *dir, Bytes *image);

// Loads the image into a block as a player would, so that what would fail there fails here. NULL
// when it does.
Console *pack_try_out(Bytes image, Cart *cart, Arena *block, Error *err);

#endif
