// For x86 CPUs without a byte shuffle.
#include "gfx/blit/blit.h"

#ifdef __SSE2__
#include <emmintrin.h>

#include "gfx/blit/vector.h"

ALWAYS_INLINE Lanes lanes_reverse(Lanes pixels) {
    __m128i pairs = _mm_shuffle_epi32((__m128i)pixels, _MM_SHUFFLE(1, 0, 3, 2));
    pairs = _mm_shufflelo_epi16(pairs, _MM_SHUFFLE(0, 1, 2, 3));
    pairs = _mm_shufflehi_epi16(pairs, _MM_SHUFFLE(0, 1, 2, 3));
    return (Lanes)(_mm_slli_epi16(pairs, 8) | _mm_srli_epi16(pairs, 8));
}

#include "gfx/blit/loops.h"

const BlitPath BLIT_SSE2 = BLIT_PATH("sse2");
#endif
