#include "gfx/notice.h"

#include "gfx/paint.h"
#include "gfx/typeface.h"

enum { MARGIN = 8, LEADING = 2 };

const uint32_t NOTICE_COLOURS[3] = {
    [NOTICE_PAPER] = 0x14121F, [NOTICE_INK] = 0xF4F0E4, [NOTICE_ACCENT] = 0xF7C548};

static Point measure(const Font *font, Bytes text, int wrap) {
    Point size = {0, -LEADING};
    for (; text.size; size.y += font->height + LEADING) {
        size.x = max_int(size.x, font_take_line(font, &text, wrap).width);
    }
    return (Point){size.x + 2 * MARGIN, size.y + 2 * MARGIN};
}

Point notice_draw(Canvas canvas, const char *notice, Point room) {
    Bytes text = bytes_of_string(notice);
    room = (Point){min_int(room.x, canvas.width), min_int(room.y, canvas.height)};
    int wrap = max_int(room.x - 2 * MARGIN, 1);
    const Font *font = measure(&FONT_LARGE, text, wrap).y <= room.y ? &FONT_LARGE : &FONT_SMALL;
    Point size = measure(font, text, wrap);
    size = (Point){min_int(size.x, room.x), min_int(size.y, room.y)};

    Painter painter = painter_plain(canvas, &BLIT_WORDS);
    painter.clip = box_at(0, 0, size.x, size.y);
    paint_box(&painter, painter.clip, NOTICE_PAPER);
    uint8_t colour = NOTICE_ACCENT; // For the first line, however it wraps.
    for (Point at = {MARGIN, MARGIN}; text.size; at.y += font->height + LEADING) {
        paint_text(&painter, font, font_take_line(font, &text, wrap).text, at, colour);
        colour = text.data[-1] == '\n' ? NOTICE_INK : colour;
    }
    paint_box_outline(&painter, painter.clip, NOTICE_ACCENT);
    return size;
}

_Static_assert(PANEL_COLUMNS *CELL_WIDTH <= NOTICE_MAX_WIDTH &&
                   PANEL_ROWS * CELL_HEIGHT <= NOTICE_MAX_HEIGHT,
               "");

Point notice_draw_panel(Canvas canvas, const Panel *panel) {
    Page page = {{.width = PANEL_COLUMNS, .height = panel->rows}, (ArtCell *)panel->cells};
    typeface_draw_page(&page, canvas);
    return (Point){PANEL_COLUMNS * CELL_WIDTH, panel->rows * CELL_HEIGHT};
}
