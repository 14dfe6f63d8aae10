// gfx/backend/board/framebuffer.h: maps a framebuffer device in whatever mode it is in. Many boards
// cannot change their mode, so it is described as a Surface, and gfx/scanout.h fits the picture to
// that.
#ifndef GFX_BACKEND_BOARD_FRAMEBUFFER_H
#define GFX_BACKEND_BOARD_FRAMEBUFFER_H

#include "gfx/scanout.h"

typedef struct {
    int fd;
    void *mapping;
    size_t mapping_bytes;
    Surface surface; // The part that is on show.
} Framebuffer;

// On failure, leaves nothing to close.
bool framebuffer_open(Framebuffer *fb, Error *err);
void framebuffer_wake(const Framebuffer *fb); // If the screen has gone blank.
void framebuffer_close(Framebuffer *fb);

#endif
