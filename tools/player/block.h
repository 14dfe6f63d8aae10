// tools/player/block.h: the one static block from which all the player's memory is carved.
#ifndef TOOLS_PLAYER_BLOCK_H
#define TOOLS_PLAYER_BLOCK_H

#include "kernel/base/arena.h"
#include "kernel/cart/cart.h"

Arena *block_arena(void);

// Chooses the size of the arena's pages. Call it before the cart is loaded.
void block_suit(const Arena *arena, const Cart *cart);

#endif
