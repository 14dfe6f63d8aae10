// tests/gfx/blit_check.h: compares a path with a plain model on random draws. It needs no test
// library, so that it can be cross-built too.
#ifndef TESTS_GFX_BLIT_CHECK_H
#define TESTS_GFX_BLIT_CHECK_H

#include <stdlib.h>

#include "gfx/paint.h"

enum { CHECK_WIDTH = 50, CHECK_HEIGHT = 24, CHECK_STRIDE = 80 };

static inline int check_random(int low, int high) {
    return low + (int)(lrand48() % (high - low + 1));
}

static inline void check_randomise(Painter *painter, uint8_t remap[256]) {
    Box clip =
        box_at(check_random(-5, 20), check_random(-3, 5), check_random(0, 70), check_random(0, 20));
    painter->clip = box_overlap(check_random(0, 1) ? clip : painter->clip, painter->clip);
    painter->pattern = check_random(0, 2) ? PATTERN_SOLID : (uint16_t)lrand48();
    painter->remapped = (uint16_t)(check_random(0, 1) ? 0 : check_random(0, 1) ? 1 : lrand48());
    painter->remap = remap;
    for (int i = 0; i < 256; i++) {
        remap[i] =
            (uint8_t)(i < 255 && painter->remapped >> i / 16 & 1 ? check_random(240, 270) : i);
    }
}

// Returns the first trial that differs, or -1.
static inline int blit_check(const BlitPath *path, uint32_t seed, int trials) {
    static uint8_t actual[CHECK_STRIDE * CHECK_HEIGHT];
    static uint8_t expected[sizeof actual];
    static uint8_t art[SPRITE_PADDING_BYTES + 40 * 16 + SPRITE_PADDING_BYTES];
    srand48(seed);
    memcpy(expected, actual, sizeof actual);
    for (size_t i = 0; i < sizeof art; i++) {
        art[i] =
            (uint8_t)(check_random(0, 2) == 0 ? COLOUR_NONE
                                              : check_random(0, check_random(0, 1) ? 15 : 254));
    }
    for (int trial = 0; trial < trials; trial++) {
        uint8_t remap[256];
        Painter painter =
            painter_plain((Canvas){actual, CHECK_WIDTH, CHECK_HEIGHT, CHECK_STRIDE}, path);
        check_randomise(&painter, remap);
        DrawSource source = {SPRITE_PADDING_BYTES, 40, check_random(1, 40), check_random(1, 12)};
        if (check_random(0, 3) == 0) {
            source.width = source.height = 8
                                           << check_random(0, 1); // These have loops of their own.
        }
        Box box = box_at(check_random(-20, CHECK_WIDTH), check_random(-6, CHECK_HEIGHT),
                         source.width, source.height);
        int flips = check_random(0, 3);
        int fill = check_random(0, 3) ? -1 : check_random(0, 254);
        if (fill < 0) {
            paint_pixels(&painter, art, &source, (Point){box.left, box.top}, (unsigned)flips);
        } else {
            paint_box(&painter, box, (uint8_t)fill);
        }
        Box seen = box_overlap(box, painter.clip);
        for (int y = seen.top; y < seen.bottom; y++) {
            for (int x = seen.left; x < seen.right; x++) {
                int u = flips & CT_FLIP_X ? box.right - 1 - x : x - box.left;
                int v = flips & CT_FLIP_Y ? box.bottom - 1 - y : y - box.top;
                int colour = fill < 0 ? remap[art[source.offset + (size_t)(v * 40 + u)]] : fill;
                if (colour != COLOUR_NONE && painter.pattern << (y % 4 * 4 + x % 4) & 0x8000) {
                    expected[y * CHECK_STRIDE + x] = (uint8_t)colour;
                }
            }
        }
        if (memcmp(actual, expected, sizeof actual) != 0) {
            return trial;
        }
    }
    return -1;
}

#endif
