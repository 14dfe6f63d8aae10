// gfx/blit/loops.h: the functions of a BlitPath, written once over a type of several pixels. A path
// defines these, then includes this file:
//   Lanes                         with the operators & | ^ ~
//   lanes_repeat(uint32_t)        four pixels, over and over
//   lanes_transparent(Lanes)      0xFF in each lane that holds COLOUR_NONE
//   lanes_reverse(Lanes)
//   lanes_shuffle(table, Lanes)   optional, with LANES_SHUFFLE: table[lane], for lanes under 16
//   lanes_store_opaque(to, Lanes) optional, with LANES_STORE_OPAQUE: all lanes but COLOUR_NONE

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
enum { MIRROR = 1, REMAP = 2, STENCIL = 4, NARROW = 8, ONE_BANK = 16 };

ALWAYS_INLINE Lanes lanes_load_target(const uint8_t *from, unsigned features) {
    typedef uint64_t Words __attribute__((vector_size(LANES)));
    return features & NARROW ? (Lanes)(Words){get_u64(from)} : lanes_load(from);
}

// What lanes_put needs to draw these pixels there.
ALWAYS_INLINE Lanes lanes_over(const uint8_t *to, const uint8_t *from, Lanes keep,
                               const Effects *effects, unsigned features) {
    Lanes pixels = lanes_load(from);
    pixels = features & MIRROR ? lanes_reverse(pixels) : pixels;
    if (features & REMAP) {
        pixels = lanes_remap(pixels, effects->remap, features & ONE_BANK ? 1 : effects->remapped);
    }
    pixels |= keep;
#ifdef LANES_STORE_OPAQUE
    if (!(features & NARROW)) {
        return pixels;
    }
#endif
    // COLOUR_NONE has every bit set, so it needs no masking out: what is beneath is ANDed into it.
    return pixels & ~(~lanes_load_target(to, features) & lanes_transparent(pixels));
}

ALWAYS_INLINE void lanes_put(uint8_t *to, Lanes lanes, unsigned features) {
    if (features & NARROW) {
        __builtin_memcpy(to, &lanes, BLIT_NARROW_PIXELS);
    } else {
#ifdef LANES_STORE_OPAQUE
        lanes_store_opaque(to, lanes);
#else
        lanes_store(to, lanes);
#endif
    }
}

ALWAYS_INLINE Lanes lanes_hidden(const Effects *effects, int row) {
    return lanes_repeat(effects->has_stencil ? ~effects->stencil.rows[row] : 0);
}

// One column of lanes, four rows at a time.
ALWAYS_INLINE void copy_column(Target to, Source from, int height, Lanes outside,
                               const Effects *effects, unsigned features) {
    Lanes keep[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        keep[i] = features & STENCIL ? outside | lanes_hidden(effects, i) : outside;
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
            lanes_put(to.first + i * to.stride, rows[i], features);
        }
        if (height == 4) {
            return;
        }
        to.first += 4 * to.stride;
        from.first += 4 * from.stride;
    }
    for (int i = 0; i < height; i++) {
        uint8_t *row = to.first + i * to.stride;
        Lanes lanes = lanes_over(row, from.first + i * from.stride,
                                 features & STENCIL ? keep[i] : outside, effects, features);
        lanes_put(row, lanes, features);
    }
}

ALWAYS_INLINE void copy_as(Target to, Source from, Point size, const Effects *effects,
                           unsigned features) {
    // The commonest sizes, with no loop and no mask.
    const int side = features & NARROW ? BLIT_NARROW_PIXELS : LANES;
    if (!(features & STENCIL) && (features & (REMAP | ONE_BANK)) != REMAP && size.x == side &&
        size.y == side) {
        from.first -= features & MIRROR ? LANES - 1 : 0;
#pragma GCC unroll 4
        for (int y = 0; y < side; y += 4) {
            copy_column(to, from, 4, lanes_repeat(0), effects, features);
            to.first += 4 * to.stride;
            from.first += y + 4 < side ? 4 * from.stride : 0;
        }
        return;
    }
    int x = 0;
    do {
        Target column = {to.first + x, to.stride};
        Source pixels = {features & MIRROR ? from.first - x - (LANES - 1) : from.first + x,
                         from.stride};
        copy_column(column, pixels, size.y, lanes_past(size.x - x), effects, features);
        x += LANES;
    } while (!(features & NARROW) && UNLIKELY(x < size.x));
}

static void copy(Target to, Source from, Point size) {
    copy_as(to, from, size, NULL, 0);
}

static void copy_mirrored(Target to, Source from, Point size) {
    copy_as(to, from, size, NULL, MIRROR);
}

static void copy_narrow(Target to, Source from, Point size) {
    copy_as(to, from, size, NULL, NARROW);
}

static void copy_narrow_mirrored(Target to, Source from, Point size) {
    copy_as(to, from, size, NULL, NARROW | MIRROR);
}

static __attribute__((noinline)) void copy_with_any(Target to, Source from, Point size,
                                                    const Effects *given) {
    const Effects effects = *given; // A copy, which no store to pixels can be thought to change.
    copy_as(to, from, size, &effects,
            STENCIL | (effects.mirror ? MIRROR : 0) | (effects.remapped ? REMAP : 0));
}

// Most remaps touch only the first 16 colours, whose table then stays in a register.
static void copy_with(Target to, Source from, Point size, const Effects *effects) {
#ifdef LANES_SHUFFLE
    if (effects->remapped == 1 && !effects->has_stencil && !effects->mirror) {
        uint8_t bank[16];
        __builtin_memcpy(bank, effects->remap, sizeof bank);
        copy_as(to, from, size, &(Effects){.remap = bank}, REMAP | ONE_BANK);
        return;
    }
#endif
    copy_with_any(to, from, size, effects);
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
    { name, {{copy, copy_mirrored}, {copy_narrow, copy_narrow_mirrored}}, copy_with, fill }
