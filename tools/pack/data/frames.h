// tools/pack/data/frames.h: cuts a picture into frames.
#ifndef TOOLS_PACK_DATA_FRAMES_H
#define TOOLS_PACK_DATA_FRAMES_H

#include "tools/pack/assets/assets.h"

// Makes this the asset's picture, cut as its settings say.
bool sheet_cut(PackedAsset *asset, Picture sheet);

// For a Weigher: what a picture of this size takes once it is cut.
bool sheet_weigh(const PackedAsset *asset, Point size, int frames, uint64_t *least_bytes);

// How many frames fit along one side. As in Tiled, the far edge needs no margin.
static inline int sheet_count(int side, int frame, int margin, int spacing) {
    return max_int(side - margin + spacing, 0) / (frame + spacing);
}

#endif
