#include "gfx/paint.h"

Painter painter_plain(Canvas canvas, const BlitPath *path) {
    return (Painter){canvas, path, canvas_box(&canvas), PATTERN_SOLID, 0, NULL, false, NULL};
}

Painter painter_unzoomed(const Painter *painter, Box *box) {
    enum { WORK_OF_A_BOX = 64 };
    Painter plain = *painter;
    Point own = box_size(*box);
    plain.zoom = NULL;
    plain.clip = painter->zoom->clip;
    *box = box_overlap(zoom_to_screen(painter->zoom, *box), plain.clip);
    Point shown = box_size(*box);
    painter->zoom->work_left -= WORK_OF_A_BOX + max_int(own.x * own.y, shown.x * shown.y) / 2;
    return plain;
}

Stencil paint_stencil(uint16_t pattern, int x, int y) {
    Stencil stencil;
    for (int row = 0; row < 4; row++) {
        uint32_t bits = pattern >> (12 - (y + row) % 4 * 4) & 15;
        uint32_t bytes = (bits * 0x08040201U >> 3 & 0x01010101U) * 0xFF; // Bit 3 is the first byte.
        uint32_t turn = (uint32_t)x % 4 * 8;
        stencil.rows[row] = bytes >> turn | bytes << (-turn & 31);
    }
    return stencil;
}
