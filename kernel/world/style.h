// kernel/world/style.h: draws the sprite of an entity that has a CtSpriteStyle. It is still one
// draw in its place among the others, so it sorts, flashes and slides as they do.
#ifndef KERNEL_WORLD_STYLE_H
#define KERNEL_WORLD_STYLE_H

#include "kernel/draw/sprite_cache.h"
#include "kernel/world/builtin.h"

// A sprite as it is to be drawn, worked out before anything is added to the list.
typedef struct {
    const LookStyle *style;
    const CachedSprite *sprite;
    int frame;
    unsigned flips;
    Point middle; // The pixel that it is centred on.
    bool is_warped;
    Warp warp;
    Box box;
} StyledSprite;

// False when there is nothing to see.
bool style_plan(StyledSprite *styled, const LookStyle *style, const CachedSprite *sprite, int frame,
                unsigned flips, Point middle);

// NULL when it is dropped. The pen must have no remap, and is left with none.
Draw *style_draw(const StyledSprite *styled, DrawList *list);

#endif
