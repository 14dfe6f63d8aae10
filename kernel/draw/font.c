#include "kernel/draw/font.h"

#include "kernel/base/breaks.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "kernel/cart/constants.h"

const Font *font_find(uint32_t id) {
    static const Font CELLS = {.width = 1, .height = 1};
    static const Font *const FONTS[] = {
        [CT_FONT_SMALL] = &FONT_SMALL, [CT_FONT_LARGE] = &FONT_LARGE, [FONT_OF_CELLS] = &CELLS};
    return id < COUNT_OF(FONTS) ? FONTS[id] : NULL;
}

Font font_in(const Cart *cart, uint32_t id) {
    if (font_find(id)) {
        return *font_find(id);
    }
    int index = asset_find(cart, id);
    Asset asset = index < 0 ? (Asset){0} : asset_at(cart, (uint32_t)index);
    if (asset.kind != ASSET_FONT) {
        return FONT_SMALL;
    }
    GlyphsHeader is = glyphs_header(asset.bytes);
    return (Font){.width = is.space, .height = is.height, .asset = asset.bytes};
}

char font_look_alike(uint32_t codepoint) {
    // U+00A0 to U+017F, 32 to a line.
    static const char LATIN[] = " !cL*Y|S\"Ca<--R-o+23'uP.,1o>????"
                                "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPs"
                                "aaaaaaaceeeeiiiidnooooo/ouuuuypy"
                                "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGg"
                                "GgGgHhHhIiIiIiIiIiJjJjKkkLlLlLlL"
                                "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSs"
                                "SsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
    static const char PUNCTUATION[] = "------|_'','\"\"\"\"++*>..."; // From U+2010.
    static const char ARROWS[] = "<^>v";                             // From U+2190.
    if (codepoint - 0xA0 < sizeof LATIN - 1) {
        return LATIN[codepoint - 0xA0];
    }
    if (codepoint - 0x2010 < sizeof PUNCTUATION - 1) {
        return PUNCTUATION[codepoint - 0x2010];
    }
    if (codepoint - 0x2190 < sizeof ARROWS - 1) {
        return ARROWS[codepoint - 0x2190];
    }
    return codepoint == '\t' || codepoint == '\r' ? ' ' : '\0';
}

static uint32_t glyph_index(const Font *font, uint32_t codepoint) {
    const uint32_t ascii_count = '~' - ' ' + 1;
    if (codepoint - ' ' < ascii_count) {
        return codepoint - ' ';
    }
    for (uint32_t i = ascii_count; i < font->glyph_count; i++) {
        if (font->codepoints[i] == codepoint) {
            return i;
        }
    }
    char alike = font_look_alike(codepoint);
    return alike ? (uint32_t)(alike - ' ') : font->glyph_count - 1;
}

const uint8_t *font_glyph(const Font *font, uint32_t codepoint) {
    return font->rows + (size_t)glyph_index(font, codepoint) * font->height;
}

static Glyph glyph_or_stand_in(const Font *font, uint32_t codepoint) {
    Glyph glyph = {0};
    // Old fonts keep pictures among the control codes, but a tab is still a space.
    codepoint = codepoint == '\t' || codepoint == '\r' ? ' ' : codepoint;
    if (glyph_find(font->asset, codepoint, &glyph) || unicode_width(codepoint) == 0) {
        return glyph;
    }
    uint32_t alike = (uint32_t)font_look_alike(codepoint);
    bool found = (alike && glyph_find(font->asset, alike, &glyph)) ||
                 (codepoint != ' ' && alike != ' ' &&
                  (glyph_find(font->asset, UNICODE_REPLACEMENT, &glyph) ||
                   glyph_find(font->asset, '?', &glyph)));
    return found ? glyph : (Glyph){.advance = (uint8_t)font->width};
}

int font_advance(const Font *font, uint32_t codepoint) {
    return font->asset.size ? glyph_or_stand_in(font, codepoint).advance
                            : font->width * unicode_width(codepoint);
}

Letter font_letter(const Font *font, uint32_t codepoint) {
    if (font->asset.size) {
        Glyph glyph = glyph_or_stand_in(font, codepoint);
        return (Letter){font->asset.data + glyph.offset,
                        box_at(glyph.left, glyph.top, glyph.width, glyph.height), glyph.advance};
    }
    int advance = font_advance(font, codepoint);
    return (Letter){font_glyph(font, codepoint),
                    box_at(0, 0, advance ? font->width : 0, font->height), advance};
}

static Bytes skip_spaces(Bytes text) {
    while (text.size && text.data[0] == ' ') {
        text = bytes_slice(text, 1, text.size - 1);
    }
    return text;
}

TextLine font_take_line(const Font *font, Bytes *text, int wrap) {
    TextLine line = {{text->data, 0}, 0};
    TextLine unspaced = line; // Less the spaces at its end.
    TextLine whole_words = line;
    for (uint32_t before = '\0'; text->size;) {
        Bytes rest = *text;
        uint32_t codepoint = utf8_take(&rest);
        if (codepoint == '\n') {
            *text = rest;
            break;
        }
        if (wrap > 0 && codepoint != ' ') {
            if (break_is_allowed(before, unspaced.text.size < line.text.size, codepoint)) {
                whole_words = unspaced;
            }
            before = break_is_mark(codepoint) ? before : codepoint;
        }
        int advance = font_advance(font, codepoint);
        if (wrap > 0 && line.width > 0 && line.width + advance > wrap) {
            uint32_t total = line.text.size + text->size;
            whole_words = codepoint == ' ' ? unspaced : whole_words;
            line = whole_words.width > 0 ? whole_words : line;
            *text = skip_spaces((Bytes){line.text.data + line.text.size, total - line.text.size});
            if (text->size && text->data[0] == '\n') {
                *text = bytes_slice(*text, 1, text->size - 1);
            }
            break;
        }
        line.width = min_int(line.width + advance, COORD_LIMIT);
        line.text.size += text->size - rest.size;
        *text = rest;
        unspaced = codepoint == ' ' ? unspaced : line;
    }
    return line;
}
