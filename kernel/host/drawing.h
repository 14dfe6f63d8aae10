// kernel/host/drawing.h: how host calls append to the display list, and what that costs. Rendering
// happens after the tick, where no budget could stop it, so each draw is charged as it is recorded,
// by the rates of kernel/draw/work.h.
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

// Warns of what is no colour.
uint8_t colour_index(Console *console, int colour);

// For the caller to finish; NULL when it is transparent or dropped.
Draw *add_coloured(Console *console, DrawKind kind, Point at, Rate rate, Point size, int colour,
                   uint16_t flags);

#endif
