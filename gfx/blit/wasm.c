// For the core of a web page.
#include "gfx/blit/blit.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#include "gfx/blit/vector.h"

#define LANES_SHUFFLE
ALWAYS_INLINE Lanes lanes_shuffle(Lanes table, Lanes indices) {
    return (Lanes)wasm_i8x16_swizzle((v128_t)table, (v128_t)indices);
}

ALWAYS_INLINE Lanes lanes_reverse(Lanes pixels) {
    return __builtin_shufflevector(pixels, pixels, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2,
                                   1, 0);
}

#include "gfx/blit/loops.h"

const BlitPath BLIT_WASM = BLIT_PATH("wasm");
#endif
