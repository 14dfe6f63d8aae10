// gfx/blit/blit.h: the inner loops of the renderer, once for each kind of CPU. All paths give the
// same pixels. They read up to 16 bytes either side of a source row, and rewrite up to 16 bytes past
// the end of a target row with what was there.
#ifndef GFX_BLIT_BLIT_H
#define GFX_BLIT_BLIT_H

#include "kernel/base/base.h"

// Four rows of four bytes, 0xFF where drawing is allowed, starting at the target's first pixel.
typedef struct {
    uint32_t rows[4];
} Stencil;

// Everything is already clipped, and not empty.
typedef struct {
    uint8_t *to;
    const uint8_t *from; // The pixel that lands on `to`.
    ptrdiff_t to_stride;
    ptrdiff_t from_stride;
    int width;
    int height;
    bool mirror;            // The source is read leftward.
    uint16_t remapped;      // As in Pen.
    const uint8_t *remap;
    const Stencil *stencil; // NULL for none.
} Blit;

typedef struct {
    const char *name;
    void (*copy)(const Blit *blit);                 // Skips COLOUR_NONE.
    void (*fill)(const Blit *blit, uint8_t colour); // Uses no source and no remap.
} BlitPath;

enum { BLIT_MAX_PATHS = 3 };

// The paths that this CPU can run, slowest first. Returns how many.
int blit_paths(const BlitPath *paths[BLIT_MAX_PATHS]);
const BlitPath *blit_best_path(void);

extern const BlitPath BLIT_WORDS, BLIT_SSE2, BLIT_SSSE3, BLIT_NEON;

#endif
