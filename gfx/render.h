// gfx/render.h: from a display list to pixels.
#ifndef GFX_RENDER_H
#define GFX_RENDER_H

#include "gfx/paint.h"

typedef struct {
    Canvas canvas; // Of the list's screen size.
    const BlitPath *path;
} Renderer;

// Check the arena afterwards.
Renderer renderer_take(Arena *arena, const Cart *cart);

void render(const Renderer *renderer, const DrawList *list, int32_t alpha);

#endif
