// kernel/world/looks.h: animates the entities' sprites, and draws them.
#ifndef KERNEL_WORLD_LOOKS_H
#define KERNEL_WORLD_LOOKS_H

#include "kernel/draw/list.h"
#include "kernel/world/world.h"

// The animation of a sprite that has none of its own: every frame in turn.
enum { ANIMATION_OF_ALL = UINT16_MAX, ANIMATION_OF_ALL_STEP_MS = 100 };

// What drawing a sprite asset needs.
typedef struct {
    uint32_t id;
    uint32_t frames; // Zero when `id` is no sprite.
    uint32_t frame_bytes;
    uint32_t work;
    DrawKind kind;
    DrawSource first;
    Bytes bytes;
} Sheet;

// Remembers the sheets last asked for. Zeroed, it is empty.
typedef struct {
    Sheet sheets[64];
    uint32_t unknown_id; // The last that was neither zero nor a sprite.
} SheetCache;

const Sheet *sheet_find(SheetCache *cache, const DrawList *list, uint32_t id);

// `animation` is a place among the sheet's plus one. Gives -1 when there is no such.
int32_t sheet_frame(const Sheet *sheet, uint32_t animation, uint64_t time_ms, bool *finished);

// Adds a frame with its middle on the pixel `at`.
void sheet_draw(const Sheet *sheet, DrawList *list, int frame, Point at, unsigned flips);

void looks_animate(World *world, SheetCache *cache, const DrawList *list);

// By layer, then depth, then age. What no frame of this tick can show is left out.
void looks_draw(World *world, SheetCache *cache, DrawList *list);

#endif
