// gfx/blit/loops.h: the functions of a BlitPath, written once over a type of several pixels. A path
// defines these, then includes this file:
//   Lanes                         with the operators & | ^ ~
//   lanes_repeat(uint32_t)        four pixels, over and over
//   lanes_transparent(Lanes)      0xFF in each lane that holds COLOUR_NONE
//   lanes_reverse(Lanes)
//   lanes_shuffle(table, Lanes)   optional, with LANES_SHUFFLE: table[lane], or 0 from 16 on
//   lanes_store_opaque(to, Lanes, count)  optional, with LANES_STORE_OPAQUE: all but COLOUR_NONE

// A narrow copy touches only NARROW_PIXELS of a target's row. With more, each tile of a map would
// wait for its neighbour's store.
enum { LANES = sizeof(Lanes), NARROW_PIXELS = 8 };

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
    const Lanes counting = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Lanes result = pixels;
    do {
        uint8_t first = (uint8_t)(__builtin_ctz(banks) * 16);
        Lanes changes = lanes_load(table + first) ^ (counting | first);
        result ^= lanes_shuffle(changes, pixels ^ first);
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
// A square is as wide as the loop, so needs no mask, and its rows follow each other. Most sprites
// and tiles are such.
enum { MIRROR = 1, REMAP = 2, STENCIL = 4, NARROW = 8, ONE_BANK = 16, SQUARE = 32 };

typedef uint64_t LaneWords __attribute__((vector_size(LANES)));

ALWAYS_INLINE Lanes lanes_load_target(const uint8_t *from, unsigned features) {
    return features & NARROW ? (Lanes)(LaneWords){get_u64(from)} : lanes_load(from);
}

// COLOUR_NONE has every bit set, so it needs no masking out: what is beneath is ANDed into it.
ALWAYS_INLINE Lanes lanes_merge(Lanes pixels, Lanes beneath) {
    return pixels & ~(~beneath & lanes_transparent(pixels));
}

// What lanes_put needs to draw these pixels there.
ALWAYS_INLINE Lanes lanes_over(const uint8_t *to, const uint8_t *from, Lanes keep,
                               const BlitStyle *style, unsigned features) {
    Lanes pixels = lanes_load(features & MIRROR ? from - (LANES - 1) : from);
    pixels = features & MIRROR ? lanes_reverse(pixels) : pixels;
    if (features & REMAP) {
        pixels = lanes_remap(pixels, style->remap, features & ONE_BANK ? 1 : style->remapped);
    }
    pixels |= keep;
#ifdef LANES_STORE_OPAQUE
    return pixels;
#endif
    return lanes_merge(pixels, lanes_load_target(to, features));
}

ALWAYS_INLINE void lanes_put(uint8_t *to, Lanes lanes, unsigned features) {
#ifdef LANES_STORE_OPAQUE
    lanes_store_opaque(to, lanes, features & NARROW ? NARROW_PIXELS : LANES);
#else
    __builtin_memcpy(to, &lanes, features & NARROW ? NARROW_PIXELS : LANES);
#endif
}

ALWAYS_INLINE Lanes lanes_hidden(const BlitStyle *style, int row) {
    return lanes_repeat(style->has_stencil ? ~style->stencil.rows[row % 4] : 0);
}

typedef struct {
    uint8_t *to;
    const uint8_t *from;
} Cursor;

ALWAYS_INLINE void copy_four_rows(Cursor at, Lanes outside, const BlitStyle *style,
                                  unsigned features) {
    Lanes rows[4]; // All loads come first, so that none waits on a store.
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        rows[i] = lanes_over(at.to + i * style->to_stride, at.from + i * style->from_stride,
                             features & STENCIL ? outside | lanes_hidden(style, i) : outside, style,
                             features);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        lanes_put(at.to + i * style->to_stride, rows[i], features);
    }
}

ALWAYS_INLINE Cursor rows_down(Cursor at, int rows, const BlitStyle *style) {
    return (Cursor){at.to + rows * style->to_stride, at.from + rows * style->from_stride};
}

#if defined LANES_SHUFFLE && !defined LANES_STORE_OPAQUE
#define PAIRS_ROWS

// Two rows of a narrow square fit in one vector, which halves the masking.
ALWAYS_INLINE void copy_paired_rows(Cursor at, ptrdiff_t stride) {
    LaneWords pairs[NARROW_PIXELS / 2];
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < NARROW_PIXELS / 2; i++) {
        const uint8_t *to = at.to + 2 * i * stride;
        LaneWords beneath = {get_u64(to), get_u64(to + stride)};
        pairs[i] = (LaneWords)lanes_merge(lanes_load(at.from + i * LANES), (Lanes)beneath);
    }
#pragma GCC unroll 8
    for (ptrdiff_t y = 0; y < NARROW_PIXELS; y++) {
        uint64_t row = pairs[y / 2][y % 2];
        __builtin_memcpy(at.to + y * stride, &row, sizeof row);
    }
}
#endif

ALWAYS_INLINE void copy_square(Cursor at, const BlitStyle *style, unsigned features) {
#ifdef PAIRS_ROWS
    if (features == (NARROW | SQUARE)) {
        copy_paired_rows(at, style->to_stride);
        return;
    }
#endif
    const int side = features & NARROW ? NARROW_PIXELS : LANES;
    copy_four_rows(at, lanes_repeat(0), style, features);
#pragma GCC unroll 3
    for (int y = 4; y < side; y += 4) {
        at = rows_down(at, 4, style);
        copy_four_rows(at, lanes_repeat(0), style, features);
    }
}

ALWAYS_INLINE void copy_column(Cursor at, Lanes outside, const BlitStyle *style,
                               unsigned features) {
    int y = 0;
    for (; y + 4 <= style->size.y; y += 4) {
        copy_four_rows(rows_down(at, y, style), outside, style, features);
    }
    for (; y < style->size.y; y++) {
        Cursor row = rows_down(at, y, style);
        Lanes keep = features & STENCIL ? outside | lanes_hidden(style, y) : outside;
        lanes_put(row.to, lanes_over(row.to, row.from, keep, style, features), features);
    }
}

ALWAYS_INLINE void copy_as(const BlitStyle *given, Blits blits, unsigned features) {
    // Copies, which no store to pixels can be thought to change, so they stay in registers.
    BlitStyle style = *given;
    uint8_t bank[16];
    if (features & ONE_BANK) {
        style.remap = __builtin_memcpy(bank, given->remap, sizeof bank);
    }
    if (features & SQUARE) {
        style.from_stride = features & NARROW ? NARROW_PIXELS : LANES;
    }
    const size_t stride = (size_t)style.to_stride;
    const size_t origin = (size_t)style.origin.y * stride + (size_t)style.origin.x;
    const uint8_t *next = (const uint8_t *)blits.first;
    for (; blits.count; blits.count--, next += blits.step_bytes) {
        const Blit *blit = (const Blit *)next;
        Cursor at = {style.to + ((size_t)blit->at.y * stride + (size_t)blit->at.x - origin),
                     style.from + blit->offset};
        if (features & SQUARE) {
            copy_square(at, &style, features);
            continue;
        }
        int x = 0;
        do {
            copy_column((Cursor){at.to + x, features & MIRROR ? at.from - x : at.from + x},
                        lanes_past(style.size.x - x), &style, features);
        } while (!(features & NARROW) && (x += LANES) < style.size.x);
    }
}

// Functions apart, so that each has the registers to itself.
#define COPY_AS(name, features)                                                       \
    static __attribute__((noinline)) void name(const BlitStyle *style, Blits blits) { \
        copy_as(style, blits, features);                                              \
    }
COPY_AS(copy_wide, 0)
COPY_AS(copy_narrow, NARROW)
COPY_AS(mirror_wide, MIRROR)
COPY_AS(copy_any, STENCIL | (style->mirror ? MIRROR : 0) | (style->remapped ? REMAP : 0))

typedef void Copier(const BlitStyle *style, Blits blits);

// CPUs without a shuffle are too few for these loops to be worth their bytes.
#ifdef LANES_SHUFFLE
COPY_AS(copy_wide_square, SQUARE)
COPY_AS(copy_narrow_square, NARROW | SQUARE)
COPY_AS(mirror_wide_square, MIRROR | SQUARE)
COPY_AS(mirror_narrow_square, MIRROR | NARROW | SQUARE)
COPY_AS(remap_wide, REMAP | ONE_BANK)
COPY_AS(remap_wide_square, REMAP | ONE_BANK | SQUARE)

ALWAYS_INLINE Copier *special_loop(const BlitStyle *style) {
    int side =
        style->size.x == style->size.y && style->from_stride == style->size.x ? style->size.x : 0;
    if (style->has_stencil) {
        return NULL;
    }
    if (style->remapped) {
        // Most remaps touch only the first 16 colours, whose table then stays in a register.
        return style->remapped != 1 || style->mirror ? NULL
               : side == LANES                       ? remap_wide_square
                                                     : remap_wide;
    }
    if (side == LANES) {
        return style->mirror ? mirror_wide_square : copy_wide_square;
    }
    return side != NARROW_PIXELS ? NULL : style->mirror ? mirror_narrow_square : copy_narrow_square;
}
#else
#define special_loop(style) NULL
#endif

static void copy(const BlitStyle *style, Blits blits) {
    Copier *special = special_loop(style);
    if (special) {
        special(style, blits);
    } else if (style->remapped || style->has_stencil) {
        copy_any(style, blits);
    } else if (style->mirror) {
        mirror_wide(style, blits);
    } else {
        (style->size.x <= NARROW_PIXELS ? copy_narrow : copy_wide)(style, blits);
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
    { name, copy, fill }
