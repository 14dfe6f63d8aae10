// gfx/blit/loops.h: `copy` and `fill`, written once over a type of several pixels. A path defines
// these, then includes this file:
//   Lanes                         with the operators & | ^ ~
//   lanes_repeat(uint32_t)        four pixels, over and over
//   lanes_transparent(Lanes)      0xFF in each lane that holds COLOUR_NONE
//   lanes_reverse(Lanes)
//   lanes_shuffle(table, Lanes)   optional, with LANES_SHUFFLE: table[lane], for lanes under 16

enum { LANES = sizeof(Lanes) };

ALWAYS_INLINE Lanes lanes_load(const uint8_t *from) {
    Lanes lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

// Stores `pixels`, but for the lanes that are set in `keep`.
ALWAYS_INLINE void lanes_blend(uint8_t *to, Lanes pixels, Lanes keep) {
    Lanes blend = (lanes_load(to) & keep) | (pixels & ~keep);
    __builtin_memcpy(to, &blend, sizeof blend);
}

// Set in the lanes from `count` on.
ALWAYS_INLINE Lanes lanes_past(int count) {
    static const uint8_t STEP[32] = {[16 ... 31] = 0xFF};
    return lanes_load(STEP + 16 - min_int(count, LANES));
}

ALWAYS_INLINE Lanes lanes_remap(Lanes pixels, const uint8_t *table, unsigned banks) {
#ifdef LANES_SHUFFLE
    Lanes low = pixels & 15;
    Lanes result = pixels;
    do {
        int first = __builtin_ctz(banks) * 16;
        Lanes in_bank = (Lanes)((pixels ^ low) == lanes_repeat((uint32_t)first * 0x01010101));
        result = (lanes_shuffle(lanes_load(table + first), low) & in_bank) | (result & ~in_bank);
        banks &= banks - 1;
    } while (banks);
    return result;
#else
    (void)banks;
    uint8_t each[LANES];
    __builtin_memcpy(each, &pixels, sizeof each);
    for (int i = 0; i < LANES; i++) {
        each[i] = table[each[i]];
    }
    return lanes_load(each);
#endif
}

// The flags are constants wherever speed matters, so each use becomes a loop of its own.
ALWAYS_INLINE void copy_as(const Blit *blit, bool mirror, bool remap, bool stencil) {
    const Blit b = *blit; // Stores to pixels could otherwise alias its fields.
    for (int x = 0; x < b.width; x += LANES) {
        const uint8_t *from = mirror ? b.from - x - (LANES - 1) : b.from + x;
        uint8_t *to = b.to + x;
        Lanes outside = lanes_past(b.width - x);
#pragma GCC unroll 4
        for (int y = 0; y < b.height; y++) {
            Lanes pixels = lanes_load(from + y * b.from_stride);
            pixels = mirror ? lanes_reverse(pixels) : pixels;
            pixels = remap ? lanes_remap(pixels, b.remap, b.remapped) : pixels;
            Lanes keep = lanes_transparent(pixels) | outside;
            keep = stencil ? keep | ~lanes_repeat(b.stencil->rows[y % 4]) : keep;
            lanes_blend(to + y * b.to_stride, pixels, keep);
        }
    }
}

static __attribute__((noinline)) void copy_with_effects(const Blit *blit) {
    if (blit->stencil) {
        copy_as(blit, blit->mirror, blit->remapped, true);
    } else if (blit->mirror) {
        copy_as(blit, true, true, false);
    } else {
        copy_as(blit, false, true, false);
    }
}

static void copy(const Blit *blit) {
    if (blit->stencil || blit->remapped) {
        copy_with_effects(blit);
    } else if (blit->mirror) {
        copy_as(blit, true, false, false);
    } else {
        copy_as(blit, false, false, false);
    }
}

static void fill(const Blit *blit, uint8_t colour) {
    const Blit b = *blit;
    Lanes pixels = lanes_repeat(colour * 0x01010101U);
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        Lanes masked = lanes_repeat(b.stencil ? ~b.stencil->rows[y % 4] : 0);
        int x = 0;
        for (; !b.stencil && x + LANES <= b.width; x += LANES) {
            __builtin_memcpy(to + x, &pixels, sizeof pixels);
        }
        for (; x < b.width; x += LANES) {
            lanes_blend(to + x, pixels, masked | lanes_past(b.width - x));
        }
    }
}
