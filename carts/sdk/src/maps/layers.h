// A layer with an offset has its cells elsewhere than the map has. So whatever asks about tiles in
// pixels asks once about all the layers without one, and once about each of the others.
#ifndef CARTTY_SRC_LAYERS_H
#define CARTTY_SRC_LAYERS_H

#include <cartty.h>

enum { PLAIN_LAYERS = -1 }; // As ct_tile_flags_on names those without an offset.

typedef struct {
    int number;
    CtVec offset;
} Layer;

// Start from PLAIN_LAYERS. False past the last.
static inline bool next_layer(CtAsset map, Layer *layer) {
    layer->number = ct_map_next_offset(map, layer->number, &layer->offset);
    return layer->number >= 0;
}

#endif
