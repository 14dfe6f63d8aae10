// tools/pack/data/sound_header.h: the start of every stored sound, whether a recording or a score
// follows it. kernel/cart/sound.h reads it.
#ifndef TOOLS_PACK_DATA_SOUND_HEADER_H
#define TOOLS_PACK_DATA_SOUND_HEADER_H

#include "kernel/cart/sound.h"
#include "tools/pack/base/heap.h"

void sound_store_header(Buffer *out, const Sound *sound);

#endif
