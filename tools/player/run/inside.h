// tools/player/run/inside.h: the cart inside an exported game. Such a file is a player, zeros, the
// text of its licences and the size of that; then, at the start of a page, the cart, the cart's
// offset and INSIDE_MAGIC. Both numbers have 32 bits.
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

// `cart` is what inside_find gave.
static inline Bytes inside_licences(Bytes program, Bytes cart) {
    uint32_t end = max_u32((uint32_t)(cart.data - program.data), 4) - 4;
    uint32_t size = min_u32(get_u32(program.data + end), end);
    return bytes_slice(program, end - size, size);
}

#endif
