// kernel/cart/tile_edits.h: the maps' cells, as the cart has changed them. A map is copied when it
// is first changed, into room that is kept for all of them. The cells that differ from the cart's
// are marked, so that storing or undoing the changes does not go through the whole map.
#ifndef KERNEL_CART_TILE_EDITS_H
#define KERNEL_CART_TILE_EDITS_H

#include "kernel/base/arena.h"
#include "kernel/base/stream.h"
#include "kernel/cart/asset.h"

typedef struct {
    uint8_t *cells;
    uint64_t *changed; // A bit for each cell.
    uint64_t *summary; // A bit for each word of that which is not zero.
    uint32_t summary_words;
    bool is_copied;
} TileCopy;

// Maps are named by their assets' indices. Zeroed, it can change none.
typedef struct {
    const Cart *cart;
    TileCopy *copies;
    uint32_t revision; // Tells pictures apart, and is no part of the state.
} TileEdits;

// Check the arena afterwards.
void tiles_init(TileEdits *tiles, const Cart *cart, Arena *arena);

// The map, with its cells as they are now.
Map tiles_map(const TileEdits *tiles, const Cart *cart, uint32_t index);

void tiles_set(TileEdits *tiles, uint32_t index, uint32_t place, uint32_t cell);
void tiles_reset(TileEdits *tiles, uint32_t index);

void tiles_write(const TileEdits *tiles, StreamOut *out);
void tiles_read(TileEdits *tiles, StreamIn *in);

#endif
