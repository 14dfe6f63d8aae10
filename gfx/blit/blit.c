#include "gfx/blit/blit.h"

#ifdef __SSE2__
#include <cpuid.h>

static bool has_ssse3(void) {
    unsigned a = 0, b = 0, c = 0, d = 0;
    return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_SSSE3);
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
#ifdef __ARM_NEON
    paths[count++] = &BLIT_NEON;
#endif
    return count;
}

const BlitPath *blit_best_path(void) {
    const BlitPath *paths[BLIT_MAX_PATHS];
    return paths[blit_paths(paths) - 1];
}
