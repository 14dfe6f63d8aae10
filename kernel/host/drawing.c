#include "kernel/host/drawing.h"

uint8_t colour_index(Console *console, int colour) {
    if (UNLIKELY((unsigned)colour > COLOUR_NONE)) {
        console_warn(
            console, WARN_COLOUR,
            "a colour is an index from 0 to 255, such as CT_RED, so %d was taken as %d. %s", colour,
            (uint8_t)colour,
            colour == CT_SHADE ? "CT_SHADE is only for shapes."
                               : "ct_palette_set gives an index an RGB value.");
    }
    return (uint8_t)colour;
}

Draw *add_coloured(Console *console, DrawKind kind, Point at, Rate rate, Point size, int colour,
                   uint16_t flags) {
    DrawList *list = &console->list;
    uint8_t shown = 0;
    if (colour == CT_SHADE && kind != DRAW_TEXT) {
        list->shades = true;
        flags |= DRAW_SHADES;
        rate = (Rate){rate.per_row + SHADE.per_row, rate.per_16_pixels + SHADE.per_16_pixels};
    } else {
        shown = list->remap[colour_index(console, colour)];
    }
    Draw *draw = shown == COLOUR_NONE ? NULL : add(console, kind, at, rate, size);
    if (draw) {
        draw->colour = shown;
        draw->flags = flags;
        draw->size = size;
    }
    return draw;
}
