// gfx/blit/vector.h: sixteen pixels at a time, as far as the compiler's vector extensions go.
#ifndef GFX_BLIT_VECTOR_H
#define GFX_BLIT_VECTOR_H

#include "gfx/blit/blit.h"

typedef uint8_t Lanes __attribute__((vector_size(16)));

ALWAYS_INLINE Lanes lanes_repeat(uint32_t four) {
    typedef uint32_t Quads __attribute__((vector_size(16)));
    return (Lanes)(Quads){four, four, four, four};
}

ALWAYS_INLINE Lanes lanes_transparent(Lanes pixels) {
    return (Lanes)(pixels == 0xFF);
}

#endif
