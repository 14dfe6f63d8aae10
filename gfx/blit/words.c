// Eight pixels in a 64-bit word, for CPUs with no vector unit.
#include "gfx/blit/blit.h"

typedef uint64_t Lanes;

ALWAYS_INLINE Lanes lanes_repeat(uint32_t four) {
    return (Lanes)four << 32 | four;
}

ALWAYS_INLINE Lanes lanes_transparent(Lanes pixels) {
    // Adding one to a lane's low seven bits carries into its top bit only if they are all set.
    const Lanes tops = lanes_repeat(0x80808080);
    Lanes found = ((pixels & ~tops) + (tops >> 7)) & pixels & tops;
    return found | (found - (found >> 7));
}

ALWAYS_INLINE Lanes lanes_reverse(Lanes pixels) {
    return __builtin_bswap64(pixels);
}

#include "gfx/blit/loops.h"

const BlitPath BLIT_WORDS = BLIT_PATH("words");
