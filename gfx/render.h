// gfx/render.h: from a display list to pixels. The draws are painted layer by layer, from the back.
// `alpha` places cameras and tracked objects between the last two ticks, so one list can give
// several frames. Rendering changes nothing that a cart can see.
#ifndef GFX_RENDER_H
#define GFX_RENDER_H

#include "gfx/page.h"
#include "gfx/paint.h"

typedef struct {
    Canvas canvas;
    Point unit; // The canvas's pixels for each of the cart's pixels or cells.
    Page page;  // In cells mode.
    const BlitPath *path;
    Canvas overlays[JOBS_MAX_THREADS - 1]; // For the other threads' shares of a heavy frame.
} Renderer;

// Check the arena afterwards.
Renderer renderer_take(Arena *arena, const Cart *cart);

// Fills in the canvas, in either mode.
void render(Renderer *renderer, const DrawList *list, int32_t alpha);

// In cells mode, fills in the page alone.
void render_page(Renderer *renderer, const DrawList *list, int32_t alpha);

// Takes the draws that are made of characters, in place of the renderer.
typedef struct {
    void (*paint)(void *user, const Painter *painter, const DrawList *list, const Draw *draw,
                  Point at);
    void *user;
    DarkRowHook *darken; // For the characters that it has taken. May be NULL.
} TextHook;

void render_layers(Canvas canvas, const BlitPath *path, const DrawList *list, int32_t alpha,
                   TextHook text_hook);

#endif
