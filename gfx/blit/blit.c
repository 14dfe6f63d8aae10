#include "gfx/blit/blit.h"

#ifdef __SSE2__
#include <cpuid.h>

static bool has_ssse3(void) {
    unsigned a = 0, b = 0, c = 0, d = 0;
    return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_SSSE3);
}
#endif

#ifdef __x86_64__
static bool has_avx512(void) {
    enum { ALL_VECTOR_STATE = 0xE6 }; // Which the system must save for each thread.
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & ALL_VECTOR_STATE) == ALL_VECTOR_STATE && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & bit_AVX512BW) && (b & bit_AVX512VL);
}
#endif

int blit_paths(const BlitPath *paths[BLIT_MAX_PATHS]) {
    int count = 0;
    paths[count++] = &BLIT_WORDS;
#ifdef __SSE2__
    paths[count++] = &BLIT_SSE2;
    if (has_ssse3()) {
        paths[count++] = &BLIT_SSSE3;
    }
#endif
#ifdef __x86_64__
    if (has_avx512()) {
        paths[count++] = &BLIT_AVX512;
    }
#endif
#ifdef __ARM_NEON
    paths[count++] = &BLIT_NEON;
#endif
#ifdef __wasm_simd128__
    paths[count++] = &BLIT_WASM;
#endif
    return count;
}

// Apart from the list, so that a player does not carry the paths that it would never choose.
const BlitPath *blit_best_path(void) {
#ifdef __x86_64__
    if (has_avx512()) {
        return &BLIT_AVX512;
    }
#endif
#if defined(__SSE2__)
    return has_ssse3() ? &BLIT_SSSE3 : &BLIT_SSE2;
#elif defined(__ARM_NEON)
    return &BLIT_NEON;
#elif defined(__wasm_simd128__)
    return &BLIT_WASM;
#else
    return &BLIT_WORDS;
#endif
}
