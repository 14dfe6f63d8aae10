// tools/pack/data/quantise.h: few colours to stand for many. All in integers, so packing is
// reproducible.
#ifndef TOOLS_PACK_DATA_QUANTISE_H
#define TOOLS_PACK_DATA_QUANTISE_H

#include "kernel/base/base.h"

typedef struct {
    uint32_t rgb;
    uint32_t pixels;
} Swatch;

// The first of the nearest.
uint32_t nearest_colour(const uint32_t *colours, uint32_t count, uint32_t rgb);

// Chooses up to `room` colours, at most 256, and returns how many. Reorders the swatches.
uint32_t quantise(Swatch *swatches, size_t count, uint32_t *colours, uint32_t room);

#endif
