// tools/pack/data/frames.h: cuts a sprite sheet into frames: a grid of equal cells, read left to
// right and then down, as `frame`, `margin` and `spacing` in cart.ini say.
#ifndef TOOLS_PACK_DATA_FRAMES_H
#define TOOLS_PACK_DATA_FRAMES_H

#include "tools/pack/data/asset.h"

// Makes this the asset's picture, cut as its settings say.
bool frames_cut(PackedAsset *asset, Picture sheet);

// For a Weigher: what a picture of this size takes once it is cut.
bool frames_weigh(const PackedAsset *asset, Point size, int frames, uint64_t *least_bytes);

// How many frames fit along one side. As in Tiled, the far edge needs no margin.
static inline int frames_that_fit(int side, int frame, int margin, int spacing) {
    return max_int(side - margin + spacing, 0) / (frame + spacing);
}

#endif
