// gfx/blit/blit.h: the inner loops of the renderer, once for each kind of CPU. All paths give the
// same pixels. They read up to 16 bytes either side of a source row, and rewrite up to 16 bytes
// past the end of a target row with what was there.
#ifndef GFX_BLIT_BLIT_H
#define GFX_BLIT_BLIT_H

#include "kernel/base/geometry.h"

// Four rows of four bytes, 0xFF where drawing is allowed, starting at the target's first pixel.
typedef struct {
    uint32_t rows[4];
} Stencil;

typedef struct {
    uint8_t *first;
    ptrdiff_t stride;
} Target;

// One copy. A sprite's Draw holds one, so the display list can be copied from as it is.
typedef struct __attribute__((may_alias)) {
    Point at;
    uint32_t offset; // Of the source's pixel that lands there.
} Blit;

typedef struct {
    const Blit *first;
    uint32_t count;
    uint32_t step_bytes;
} Blits;

static inline Blits blits_of(const Blit *array, uint32_t count) {
    return (Blits){array, count, sizeof *array};
}

// What a batch of copies has in common.
typedef struct {
    uint8_t *to;
    Point origin; // The `at` that lands on `to`. None is left of it, or above it.
    const uint8_t *from;
    ptrdiff_t to_stride;
    ptrdiff_t from_stride;
    Point size;
    bool mirror; // Reads the source leftward.
    bool has_stencil;
    uint16_t remapped; // As in Pen.
    const uint8_t *remap;
    Stencil stencil;
} BlitStyle;

// Everything is already clipped, and not empty. Copies skip COLOUR_NONE, and come in batches, so
// that the loop which suits them is chosen once.
typedef struct {
    const char *name;
    void (*copy)(const BlitStyle *style, Blits blits);
    void (*fill)(Target to, Point size, uint8_t colour, const Stencil *stencil_or_null);
} BlitPath;

enum { BLIT_MAX_PATHS = 4 };

// The paths that this CPU can run, slowest first. Returns how many.
int blit_paths(const BlitPath *paths[BLIT_MAX_PATHS]);
const BlitPath *blit_best_path(void);

extern const BlitPath BLIT_WORDS, BLIT_SSE2, BLIT_SSSE3, BLIT_AVX512, BLIT_NEON, BLIT_WASM;

#endif
