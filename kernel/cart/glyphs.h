// kernel/cart/glyphs.h: a font in a cart, read in place: a header, glyphs by rising code point,
// then their bits.
#ifndef KERNEL_CART_GLYPHS_H
#define KERNEL_CART_GLYPHS_H

#include "kernel/base/base.h"

enum { GLYPH_MAX_SIDE = 255 };

typedef struct {
    int32_t height; // Of a line.
    int32_t ascent; // From its top to the baseline.
    int32_t space;  // The advance of a space, even if there is no glyph for it.
    uint32_t count;
} GlyphsHeader;

typedef struct {
    uint32_t codepoint;
    uint32_t offset; // In the asset. Rows fill whole bytes, and the high bit is the leftmost pixel.
    int16_t left;    // From the pen,
    int16_t top;     // and from the top of the line.
    uint8_t width;
    uint8_t height;
    uint8_t advance;
    uint8_t zero;
} Glyph;

bool glyphs_are_valid(Bytes font);

GlyphsHeader glyphs_header(Bytes font);
Glyph glyph_at(Bytes font, uint32_t index);
bool glyph_find(Bytes font, uint32_t codepoint, Glyph *glyph);

static inline int glyph_row_bytes(int width) {
    return (width + 7) / 8;
}

#endif
