#include "kernel/cart/glyphs.h"

static const uint8_t *row_at(Bytes font, uint32_t index) {
    return font.data + sizeof(GlyphsHeader) + (size_t)index * sizeof(Glyph);
}

GlyphsHeader glyphs_header(Bytes font) {
    GlyphsHeader header;
    __builtin_memcpy(&header, font.data, sizeof header);
    return header;
}

Glyph glyph_at(Bytes font, uint32_t index) {
    Glyph glyph;
    __builtin_memcpy(&glyph, row_at(font, index), sizeof glyph);
    return glyph;
}

bool glyph_find(Bytes font, uint32_t codepoint, Glyph *glyph) {
    for (uint32_t low = 0, high = glyphs_header(font).count; low < high;) {
        uint32_t middle = (low + high) / 2;
        uint32_t found = get_u32(row_at(font, middle));
        if (found == codepoint) {
            *glyph = glyph_at(font, middle);
            return true;
        }
        if (found < codepoint) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

static bool is_side(int32_t value) {
    return value >= 1 && value <= GLYPH_MAX_SIDE;
}

bool glyphs_are_valid(Bytes font) {
    if (font.size < sizeof(GlyphsHeader)) {
        return false;
    }
    GlyphsHeader is = glyphs_header(font);
    bool valid = is_side(is.height) && is_side(is.space) &&
                 range_fits(sizeof is, (uint64_t)is.count * sizeof(Glyph), font.size);
    for (uint32_t i = 0; valid && i < is.count; i++) {
        Glyph glyph = glyph_at(font, i);
        valid = range_fits(glyph.offset, (uint64_t)glyph_row_bytes(glyph.width) * glyph.height,
                           font.size) &&
                abs_int(glyph.left) <= GLYPH_MAX_SIDE && abs_int(glyph.top) <= GLYPH_MAX_SIDE;
    }
    return valid;
}
