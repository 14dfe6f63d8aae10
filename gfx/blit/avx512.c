// The one file that may use AVX-512, for its stores of chosen bytes: what is beneath a sprite need
// not be read. It runs only where the CPU says that it has it.
#include "gfx/blit/blit.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512bw,avx512vl"))), apply_to = function)
#else
#pragma GCC target("avx512bw,avx512vl,prefer-vector-width=128")
#endif

#include "gfx/blit/shuffle_x86.h"

#define LANES_STORE_OPAQUE
ALWAYS_INLINE void lanes_store_opaque(uint8_t *to, Lanes pixels, int count) {
    __mmask16 opaque =
        _mm_mask_cmpneq_epi8_mask((1 << count) - 1, (__m128i)pixels, _mm_set1_epi8(-1));
    _mm_mask_storeu_epi8(to, opaque, (__m128i)pixels);
}

#include "gfx/blit/loops.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const BlitPath BLIT_AVX512 = BLIT_PATH("avx512");
#endif
