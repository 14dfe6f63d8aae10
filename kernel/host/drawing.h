// kernel/host/drawing.h: how host calls append to the display list, and what that costs.
#ifndef KERNEL_HOST_DRAWING_H
#define KERNEL_HOST_DRAWING_H

#include "kernel/draw/work.h"
#include "kernel/host/handlers.h"

static inline Rate blit_rate(const DrawList *list) {
    return list->pen.remapped ? REMAPPED_BLIT : BLIT;
}

// What is dropped is not rendered, so it costs nothing more.
ALWAYS_INLINE Draw *add_work(Console *console, DrawKind kind, Point at, uint64_t work) {
    Draw *draw = draw_add(&console->list, kind, at, work);
    if (draw) {
        vm_charge(&console->vm, work);
    }
    return draw;
}

static inline Draw *add(Console *console, DrawKind kind, Point at, Rate rate, Point size) {
    if (size.x <= 0 || size.y <= 0) {
        return NULL;
    }
    return add_work(console, kind, at, work_of(&console->list, rate, size.x, size.y));
}

static inline uint8_t index_of(Console *console, int colour) {
    if (UNLIKELY((unsigned)colour > COLOUR_NONE)) {
        console_warn(console, WARN_COLOUR,
                     "a colour is an index from 0 to 255, such as CT_RED, so %d was taken as "
                     "%d. ct_palette_set gives an index an RGB value.",
                     colour, (uint8_t)colour);
    }
    return (uint8_t)colour;
}

// One copy serves all of a file's shapes.
static __attribute__((noinline, unused)) Draw *add_coloured(Console *console, DrawKind kind,
                                                            Point at, Rate rate, Point size,
                                                            int colour, uint16_t flags) {
    uint8_t shown = console->list.remap[index_of(console, colour)];
    Draw *draw = shown == COLOUR_NONE ? NULL : add(console, kind, at, rate, size);
    if (draw) {
        draw->colour = shown;
        draw->flags = flags;
        draw->size = size;
    }
    return draw;
}

#endif
