// tools/player/block.h: the one static block from which all the player's memory is carved.
#ifndef TOOLS_PLAYER_BLOCK_H
#define TOOLS_PLAYER_BLOCK_H

#include "kernel/base/arena.h"

Arena *block_arena(void);

#endif
