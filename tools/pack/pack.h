// tools/pack/pack.h: from a game's folder to a cart image.
#ifndef TOOLS_PACK_PACK_H
#define TOOLS_PACK_PACK_H

#include "tools/pack/heap.h"

// The image lies in the packer's heap, and is known to load. On failure the causes are reported.
bool pack_folder(const char *dir, Bytes *image);

#endif
