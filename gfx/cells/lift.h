// gfx/cells/lift.h: lifts a cart's text out of a picture that is about to be reduced, and sets it
// in real characters on top, if it could not otherwise be read.
//
// In place of each character, one pixel is marked with COLOUR_NONE, which no drawing can produce.
// If the mark is still there at the end, nothing covered that character.
#ifndef GFX_CELLS_LIFT_H
#define GFX_CELLS_LIFT_H

#include "gfx/cells/fit.h"
#include "gfx/render.h"

enum { LIFT_MAX_CHARACTERS = 16384 }; // Text past these stays in the picture.

typedef struct {
    uint8_t *mark;
    Point pixel;        // Of the mark.
    uint32_t codepoint; // Zero once it is known to be hidden.
    Point cell;
    uint8_t colour;
    uint8_t beneath;
} Lifted;

typedef struct {
    const Fit *fit;
    int legible_height; // A font as tall as this stays in the picture.
    Lifted *characters;
    uint32_t count;
    struct { // The line before.
        Bytes text;
        Box pixels;
        Box cells;
        uint32_t first;
    } last;
} Lifter;

void lift_init(Lifter *lifter, Arena *arena);

// Renders the list without its text, fits it on the grid, and adds the text.
void lift_draw(Lifter *lifter, const Fit *fit, const Renderer *renderer, const DrawList *list,
               int32_t alpha, Grid *grid);

#endif
