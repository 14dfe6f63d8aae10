// gfx/blit/blit.h: the inner loops of the renderer, once for each kind of CPU. All paths give the
// same pixels. They read up to 16 bytes either side of a source row, and rewrite up to 16 bytes
// past the end of a target row with what was there.
#ifndef GFX_BLIT_BLIT_H
#define GFX_BLIT_BLIT_H

#include "kernel/draw/geometry.h"

// Four rows of four bytes, 0xFF where drawing is allowed, starting at the target's first pixel.
typedef struct {
    uint32_t rows[4];
} Stencil;

typedef struct {
    uint8_t *first;
    ptrdiff_t stride;
} Target;

typedef struct {
    const uint8_t *first; // The pixel that lands on the target's first.
    ptrdiff_t stride;
} Source;

// A remap, a stencil or both.
typedef struct {
    const uint8_t *remap;
    uint16_t remapped; // As in Pen.
    bool mirror;
    bool has_stencil;
    Stencil stencil;
} Effects;

// Everything is already clipped, and not empty. Copies skip COLOUR_NONE, and mirrored ones read the
// source leftward. The arguments of the plain ones fit in registers.
typedef struct {
    const char *name;
    void (*copy)(Target to, Source from, Point size);
    void (*copy_mirrored)(Target to, Source from, Point size);
    void (*copy_with)(Target to, Source from, Point size, const Effects *effects);
    void (*fill)(Target to, Point size, uint8_t colour, const Stencil *stencil_or_null);
} BlitPath;

enum { BLIT_MAX_PATHS = 3 };

// The paths that this CPU can run, slowest first. Returns how many.
int blit_paths(const BlitPath *paths[BLIT_MAX_PATHS]);
const BlitPath *blit_best_path(void);

extern const BlitPath BLIT_WORDS, BLIT_SSE2, BLIT_SSSE3, BLIT_NEON;

#endif
