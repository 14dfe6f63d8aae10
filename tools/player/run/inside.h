// tools/player/run/inside.h: the cart inside an exported game. Such a file is a player, zeros up to
// a page, the cart, the cart's offset in 32 bits and INSIDE_MAGIC.
#ifndef TOOLS_PLAYER_RUN_INSIDE_H
#define TOOLS_PLAYER_RUN_INSIDE_H

#include "kernel/cart/cart.h"

#define INSIDE_MAGIC CART_PROGRAM_END

enum {
    INSIDE_ALIGN = 4 * KIB,
    INSIDE_MAGIC_BYTES = 8,
    INSIDE_TRAILER_BYTES = 4 + INSIDE_MAGIC_BYTES
};

// False for a program that has none. The cart is not checked.
static inline bool inside_find(Bytes program, Bytes *cart) {
    uint32_t end = program.size - INSIDE_TRAILER_BYTES;
    if (program.size < INSIDE_TRAILER_BYTES ||
        memcmp(program.data + end + 4, INSIDE_MAGIC, INSIDE_MAGIC_BYTES) != 0) {
        return false;
    }
    uint32_t start = min_u32(get_u32(program.data + end), end);
    *cart = bytes_slice(program, start, end - start);
    return true;
}

#endif
