// Sprites made of characters, for cells mode: see docs/assets.md.
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tools/pack/formats/legend.h"

enum { ART_MAX_CELLS = MIB };

static const ArtStyle CLEAR = {.fg = PIXEL_NONE, .bg = PIXEL_NONE};

bool character_art_style(const LegendLine *line, const Palette *palette, ArtStyle *style) {
    Bytes rest = line->value;
    bool ok = true;
    while (ok && rest.size) {
        Bytes quoted = quoted_take(&rest);
        Bytes word = quoted.size ? quoted : word_take(&rest);
        if (quoted.size) {
            style->shown_as = utf8_take(&quoted);
            ok =
                unicode_width(style->shown_as) == 1 ||
                report_error(line->where, "only a character of one cell can stand in for another.");
        } else if (word_is(word, "bold")) {
            style->bold = true;
        } else if (word_is(word, "on")) {
            ok = legend_colour(line->where, word_take(&rest), palette, &style->bg);
        } else {
            ok = legend_colour(line->where, word, palette, &style->fg);
        }
    }
    return ok;
}

ArtStyle *character_art_styles(const Drawing *drawing, const Palette *palette,
                               Animations *animations) {
    ArtStyle *styles = heap_take(drawing->legend.count + 1, sizeof *styles);
    ArtStyle usual = {0, PIXEL_INDEX + palette_named(palette, NAMED_WHITE), PIXEL_NONE, false};
    const LegendLine *others = legend_setting(drawing, "others");
    bool ok = !others || character_art_style(others, palette, &usual);
    styles[drawing->legend.count] = usual;
    EACH(line, &drawing->legend) {
        ArtStyle *style = &styles[line - drawing->legend.items];
        *style =
            (ArtStyle){0, usual.fg, word_is(line->value, "none") ? PIXEL_NONE : usual.bg, false};
        if (character_count(line->key) == 1) {
            ok &= character_art_style(line, palette, style);
        } else if (word_is(line->key, "mode")) {
            ok &= word_is(line->value, "cells") ||
                  report_error(line->where, "write `mode = cells`, or for pixels leave it out.");
        } else if (line != others) {
            ok &= legend_animation(line, animations);
        }
    }
    return ok ? styles : NULL;
}

static int width_of(Bytes text) {
    int width = 0;
    while (text.size) {
        width += unicode_width(utf8_take(&text));
    }
    return width;
}

static void put(Picture *art, size_t at, uint32_t codepoint, const ArtStyle *style) {
    art->cells[at] =
        (ArtCell){.codepoint = style->shown_as ? style->shown_as : codepoint, .bold = style->bold};
    art->pixels[2 * at] = style->fg;
    art->pixels[2 * at + 1] = style->bg;
}

// Editors add and drop the spaces at the ends of lines, so all that no row covers counts as spaces.
static void fill_with_spaces(const Drawing *drawing, const ArtStyle *styles, Picture *art) {
    const LegendLine *space = drawing_look_up(drawing, BYTES_OF(" "));
    size_t count = (size_t)art->width * art->height * art->frames;
    art->cells = heap_take(count, sizeof *art->cells);
    art->pixels = heap_take(2 * count, sizeof *art->pixels);
    for (size_t at = 0; at < count; at++) {
        put(art, at, space ? ' ' : 0, space ? &styles[space - drawing->legend.items] : &CLEAR);
    }
}

static bool read_row(const Drawing *drawing, const ArtStyle *styles, const Row *row, Picture *art,
                     size_t at) {
    for (Bytes rest = row->text; rest.size;) {
        Bytes character = character_take(&rest);
        const LegendLine *line = drawing_look_up(drawing, character);
        const ArtStyle *style =
            &styles[line ? (size_t)(line - drawing->legend.items) : drawing->legend.count];
        uint32_t codepoint = utf8_take(&character);
        if (unicode_is_control(codepoint)) {
            return report_error(row->where,
                                "there is a tab or another control character. Use spaces.");
        }
        if (codepoint != ' ' && unicode_width(codepoint) > 0) {
            put(art, at, codepoint, style);
        }
        if (unicode_width(codepoint) == 2) {
            put(art, at + 1, 0, &CLEAR);
        }
        at += (size_t)unicode_width(codepoint);
    }
    return true;
}

bool character_art_read(PackedAsset *asset, const Assets *all, const Drawing *drawing) {
    Where where = asset_where(asset);
    const ArtStyle *styles = character_art_styles(drawing, &all->palette, &asset->animations);
    if (!styles) {
        return false;
    }
    if (!all->has_cells) {
        return report_error(where,
                            "character art needs `mode = cells` under [screen] in cart.ini.");
    }
    Picture art = {.width = 1};
    EACH(row, &drawing->rows) {
        art.width = max_int(art.width, width_of(row->text));
        if (row->starts_part) {
            art.height = max_int(art.height,
                                 drawing_part_height(drawing, (size_t)(row - drawing->rows.items)));
            art.frames++;
        }
    }
    if (max_int(art.width, art.height) > SPRITE_MAX_SIDE ||
        (int64_t)art.width * art.height * art.frames > ART_MAX_CELLS) {
        return report_error(where,
                            "character art may have %d cells a side and %d in all. Split it.",
                            SPRITE_MAX_SIDE, ART_MAX_CELLS);
    }
    fill_with_spaces(drawing, styles, &art);
    size_t frames = 0;
    size_t at = 0;
    EACH(row, &drawing->rows) {
        at = row->starts_part ? frames++ * art.width * art.height : at + art.width;
        if (!read_row(drawing, styles, row, &art, at)) {
            return false;
        }
    }
    asset->picture = art;
    return true;
}
