// gfx/blit/loops.h: the functions of a BlitPath, written once over a type of several pixels. A path
// defines these, then includes this file:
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

ALWAYS_INLINE void lanes_store(uint8_t *to, Lanes lanes) {
    __builtin_memcpy(to, &lanes, sizeof lanes);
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

// Which of these a loop is made for. Each use of copy_as with a constant becomes a loop of its own.
enum { MIRROR = 1, REMAP = 2, STENCIL = 4 };

ALWAYS_INLINE Lanes lanes_over(const uint8_t *to, const uint8_t *from, Lanes keep,
                               const Effects *effects, unsigned features) {
    Lanes pixels = lanes_load(from);
    pixels = features & MIRROR ? lanes_reverse(pixels) : pixels;
    pixels = features & REMAP ? lanes_remap(pixels, effects->remap, effects->remapped) : pixels;
    // COLOUR_NONE has every bit set, so it needs no masking out: what is beneath is ANDed into it.
    pixels |= keep;
    return pixels & ~(~lanes_load(to) & lanes_transparent(pixels));
}

// One column of lanes, four rows at a time.
ALWAYS_INLINE void copy_column(Target to, Source from, int height, Lanes outside,
                               const Effects *effects, unsigned features) {
    Lanes keep[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        keep[i] = features & STENCIL ? outside | ~lanes_repeat(effects->stencil.rows[i]) : outside;
    }
    for (; height >= 4; height -= 4) {
        Lanes rows[4]; // All loads come first, so that none waits on a store.
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            rows[i] = lanes_over(to.first + i * to.stride, from.first + i * from.stride, keep[i],
                                 effects, features);
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            lanes_store(to.first + i * to.stride, rows[i]);
        }
        if (height == 4) {
            return;
        }
        to.first += 4 * to.stride;
        from.first += 4 * from.stride;
    }
    for (int i = 0; i < height; i++) {
        uint8_t *row = to.first + i * to.stride;
        lanes_store(row, lanes_over(row, from.first + i * from.stride,
                                    features & STENCIL ? keep[i] : outside, effects, features));
    }
}

ALWAYS_INLINE void copy_as(Target to, Source from, Point size, const Effects *effects,
                           unsigned features) {
    int x = 0;
    do {
        Target column = {to.first + x, to.stride};
        Source pixels = {features & MIRROR ? from.first - x - (LANES - 1) : from.first + x,
                         from.stride};
        copy_column(column, pixels, size.y, lanes_past(size.x - x), effects, features);
        x += LANES;
    } while (UNLIKELY(x < size.x));
}

static void copy(Target to, Source from, Point size) {
    copy_as(to, from, size, NULL, 0);
}

static void copy_mirrored(Target to, Source from, Point size) {
    copy_as(to, from, size, NULL, MIRROR);
}

static void copy_with(Target to, Source from, Point size, const Effects *given) {
    // A copy, which no store to pixels can be thought to change.
    const Effects effects = {given->remap, given->remapped, given->mirror, given->has_stencil,
                             given->stencil};
    if (effects.has_stencil) {
        copy_as(to, from, size, &effects,
                STENCIL | (effects.mirror ? MIRROR : 0) | (effects.remapped ? REMAP : 0));
    } else if (effects.mirror) {
        copy_as(to, from, size, &effects, MIRROR | REMAP);
    } else {
        copy_as(to, from, size, &effects, REMAP);
    }
}

static void fill(Target to, Point size, uint8_t colour, const Stencil *stencil) {
    Lanes pixels = lanes_repeat(colour * 0x01010101U);
    for (int y = 0; y < size.y; y++) {
        uint8_t *row = to.first + y * to.stride;
        Lanes masked = lanes_repeat(stencil ? ~stencil->rows[y % 4] : 0);
        int x = 0;
        for (; !stencil && x + LANES <= size.x; x += LANES) {
            lanes_store(row + x, pixels);
        }
        for (; x < size.x; x += LANES) {
            Lanes keep = masked | lanes_past(size.x - x);
            lanes_store(row + x, (lanes_load(row + x) & keep) | (pixels & ~keep));
        }
    }
}

#define BLIT_PATH(name) \
    { name, copy, copy_mirrored, copy_with, fill }
