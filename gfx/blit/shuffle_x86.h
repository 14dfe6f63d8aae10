// gfx/blit/shuffle_x86.h: for the paths that have SSSE3's byte shuffle.
#ifndef GFX_BLIT_SHUFFLE_X86_H
#define GFX_BLIT_SHUFFLE_X86_H

#include <tmmintrin.h>

#include "gfx/blit/vector.h"

#define LANES_SHUFFLE
ALWAYS_INLINE Lanes lanes_shuffle(Lanes table, Lanes indices) {
    return (Lanes)_mm_shuffle_epi8((__m128i)table,
                                   _mm_adds_epu8((__m128i)indices, _mm_set1_epi8(0x70)));
}

ALWAYS_INLINE Lanes lanes_reverse(Lanes pixels) {
    return lanes_shuffle(pixels, (Lanes){15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
}

#endif
