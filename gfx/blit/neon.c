// For aarch64, and for 32-bit ARM built with -mfpu=neon.
#include "gfx/blit/blit.h"

#ifdef __ARM_NEON
#include <arm_neon.h>

#include "gfx/blit/vector.h"

#define LANES_SHUFFLE
ALWAYS_INLINE Lanes lanes_shuffle(Lanes table, Lanes indices) {
#ifdef __aarch64__
    return (Lanes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
#else
    uint8x8x2_t halves = {{vget_low_u8((uint8x16_t)table), vget_high_u8((uint8x16_t)table)}};
    return (Lanes)vcombine_u8(vtbl2_u8(halves, vget_low_u8((uint8x16_t)indices)),
                              vtbl2_u8(halves, vget_high_u8((uint8x16_t)indices)));
#endif
}

ALWAYS_INLINE Lanes lanes_reverse(Lanes pixels) {
    uint8x16_t halves = vrev64q_u8((uint8x16_t)pixels);
    return (Lanes)vextq_u8(halves, halves, 8);
}

#include "gfx/blit/loops.h"

const BlitPath BLIT_NEON = BLIT_PATH("neon");
#endif
