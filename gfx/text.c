// Lines of text as pixels.
#include "gfx/paint.h"
#include "kernel/base/utf8.h"
#include "kernel/draw/ink.h"

bool paint_take_ink(const Painter *painter, Bytes *line, uint8_t own, uint8_t *colour) {
    int ink = INK_OWN;
    if (!ink_take(line, &ink)) {
        return false;
    }
    *colour = ink == INK_OWN ? own : painter->remapped ? painter->remap[ink] : (uint8_t)ink;
    return true;
}

static void paint_letter(const Painter *painter, Letter *letter, Box box, uint8_t colour) {
    uint8_t *rows = letter->shape.rows;
    if (letter->bits) {
        paint_glyph(painter, letter->bits, box, colour);
        return;
    }
    // At the top of the screen an accent sits on its capital, rather than be cut off.
    if (box.top + 1 == painter->clip.top && !rows[1]) {
        rows[1] = rows[0];
    }
    bool skips_top = !rows[0];
    box.top += skips_top;
    paint_glyph(painter, rows + skips_top, box, colour);
}

static void paint_line(const Painter *painter, const Font *font, Bytes line, Point at, uint8_t own,
                       bool takes_ink) {
    // A cart's glyphs may stick out of the line and pile up, which nothing was charged for. They
    // stop when they have covered it this many times.
    enum { MAX_OVERDRAW = 8 };
    int reach = font->asset.size ? 2 * GLYPH_MAX_SIDE : 1;
    if (at.y - reach >= painter->clip.bottom || at.y + font->height + reach <= painter->clip.top) {
        return;
    }
    int64_t pixels_left = (int64_t)MAX_OVERDRAW * font->height * font->height;
    for (uint8_t colour = own; line.size && at.x - reach < painter->clip.right;) {
        if (paint_take_ink(painter, &line, own, &colour)) {
            colour = takes_ink ? colour : own;
            continue;
        }
        Letter letter = font_letter(font, utf8_take(&line));
        Point size = box_size(letter.box);
        Box box = box_at(at.x + letter.box.left, at.y + letter.box.top, size.x, size.y);
        if (colour != COLOUR_NONE && !box_is_empty(box_overlap(box, painter->clip))) {
            pixels_left += MAX_OVERDRAW * letter.advance * font->height - size.x * size.y;
            if (pixels_left < 0) {
                return;
            }
            paint_letter(painter, &letter, box, colour);
        }
        at.x += letter.advance;
    }
}

void paint_text(const Painter *painter, const Font *font, Bytes line, Point at, uint8_t colour) {
    paint_line(painter, font, line, at, colour, true);
}

void paint_text_draw(const Painter *painter, const DrawList *list, const Draw *draw, Point at) {
    Font font = font_in(list->cart, draw->text.font);
    Bytes line = {list->data + draw->text.offset, draw->text.size_bytes};
    int spread = draw->flags & DRAW_THICK ? 1 : 0;
    for (int y = at.y - spread; y <= at.y + spread; y++) {
        for (int x = at.x - spread; x <= at.x + spread; x++) {
            paint_line(painter, &font, line, (Point){x, y}, draw->colour,
                       !(draw->flags & DRAW_BACKING));
        }
    }
}
