// tools/player/launcher/cover.h: a small picture of what a cart shows after its first second.
#ifndef TOOLS_PLAYER_LAUNCHER_COVER_H
#define TOOLS_PLAYER_LAUNCHER_COVER_H

#include "kernel/base/geometry.h"
#include "kernel/vm/vm.h"

enum { COVER_WIDTH = 80, COVER_HEIGHT = 48, COVER_COLOURS = 248 };

typedef struct {
    Point size; // Zero when there is no picture.
    uint32_t colours[COVER_COLOURS];
    uint8_t pixels[COVER_WIDTH * COVER_HEIGHT]; // `size.x` to a row.
} Cover;

typedef struct {
    const char *path;
    const VmEngine *engine; // As a ConsoleHost's.
} CoverOrder;

// A Child's work: it runs the cart, with no input, save or log. The process is killed if that takes
// seconds.
void cover_make(const void *order, void *cover);

#endif
