// The one file that may use SSSE3. It runs only where the CPU says that it has it.
#include "gfx/blit/blit.h"

#ifdef __SSE2__
#include <tmmintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("ssse3"))), apply_to = function)
#else
#pragma GCC target("ssse3")
#endif

#include "gfx/blit/vector.h"

#define LANES_SHUFFLE
ALWAYS_INLINE Lanes lanes_shuffle(Lanes table, Lanes indices) {
    return (Lanes)_mm_shuffle_epi8((__m128i)table, (__m128i)indices);
}

ALWAYS_INLINE Lanes lanes_reverse(Lanes pixels) {
    return lanes_shuffle(pixels, (Lanes){15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
}

#include "gfx/blit/loops.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const BlitPath BLIT_SSSE3 = BLIT_PATH("ssse3");
#endif
