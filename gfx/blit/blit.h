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

// A narrow copy touches only this much of a target's row. With more, each tile of a map would wait
// for its neighbour's store.
enum { BLIT_NARROW_PIXELS = 8 };

typedef void BlitCopy(Target to, Source from, Point size);

// Everything is already clipped, and not empty. Copies skip COLOUR_NONE, and mirrored ones read the
// source leftward. The arguments of the plain ones fit in registers.
typedef struct {
    const char *name;
    BlitCopy *copies[2][2]; // By whether it is narrow, and whether mirrored.
    void (*copy_with)(Target to, Source from, Point size, const Effects *effects);
    void (*fill)(Target to, Point size, uint8_t colour, const Stencil *stencil_or_null);
} BlitPath;

static inline BlitCopy *blit_copy(const BlitPath *path, int width, bool mirror) {
    return path->copies[width <= BLIT_NARROW_PIXELS][mirror];
}

enum { BLIT_MAX_PATHS = 4 };

// The paths that this CPU can run, slowest first. Returns how many.
int blit_paths(const BlitPath *paths[BLIT_MAX_PATHS]);
const BlitPath *blit_best_path(void);

extern const BlitPath BLIT_WORDS, BLIT_SSE2, BLIT_SSSE3, BLIT_AVX512, BLIT_NEON;

#endif
