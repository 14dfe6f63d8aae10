#include "kernel/draw/font.h"

#include "kernel/base/breaks.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "kernel/cart/constants.h"
#include "kernel/draw/ink.h"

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

static const FontRecipe *recipe_of(const Font *font, uint32_t codepoint) {
    const FontRecipe *recipes = font->recipes;
    for (const FontRun *run = font->runs; run->count && codepoint >= run->first; run++) {
        if (codepoint - run->first < run->count) {
            return &recipes[codepoint - run->first];
        }
        recipes += run->count;
    }
    return NULL;
}

static const FontRecipe *recipe_or_alike(const Font *font, uint32_t codepoint) {
    const FontRecipe *recipe = recipe_of(font, codepoint);
    if (recipe) {
        return recipe;
    }
    bool is_space = (codepoint >= 0x2000 && codepoint <= 0x200A) || codepoint == 0x202F;
    return recipe_of(font, is_space ? ' ' : (uint32_t)font_look_alike(codepoint));
}

bool font_has(const Font *font, uint32_t codepoint) {
    return recipe_or_alike(font, codepoint) != NULL;
}

FontShape font_shape(const Font *font, uint32_t codepoint) {
    const FontRecipe *recipe = recipe_or_alike(font, codepoint);
    recipe = recipe ? recipe : recipe_of(font, UNICODE_REPLACEMENT);
    const uint8_t *letter = font->rows + (size_t)recipe->shape * font->height;
    const uint8_t *accent = font->rows + (size_t)recipe->accent * font->height;
    bool is_raised = accent[0] && letter[1];
    FontShape shape = {{0}};
    for (int y = 0; y < font->height; y++) {
        shape.rows[1 + y] = letter[y];
    }
    for (int y = 0; recipe->accent && y < font->height; y++) {
        shape.rows[!is_raised + y] |= accent[y];
    }
    return shape;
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
        return (Letter){.bits = font->asset.data + glyph.offset,
                        .box = box_at(glyph.left, glyph.top, glyph.width, glyph.height),
                        .advance = glyph.advance};
    }
    int advance = font_advance(font, codepoint);
    return (Letter){NULL, box_at(0, -1, advance ? font->width : 0, 1 + font->height), advance,
                    font_shape(font, codepoint)};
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
        if (ink_take(&rest, &(int){0})) {
            bool ends_word = unspaced.text.size == line.text.size;
            line.text.size += text->size - rest.size;
            unspaced = ends_word ? line : unspaced;
            *text = rest;
            continue;
        }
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
