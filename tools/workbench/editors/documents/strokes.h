// tools/workbench/editors/documents/strokes.h: what the painting tools do to cells, be they pixels,
// characters or tiles.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_STROKES_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_STROKES_H

#include "tools/workbench/editors/documents/artwork.h"

typedef struct {
    CellArea area;
    Box clip;
    CellArea pattern; // One cell, or a stamp, which repeats from the anchor on.
    Point anchor;
    bool mirrors_x, mirrors_y; // About the middle of the area.
} Brush;

// A line puts the whole stamp at each of its points, but for the stamp's empty cells. Shapes are
// filled with its pattern.
void stroke_line(const Brush *brush, Point from, Point to);
void stroke_rectangle(const Brush *brush, Box box, bool is_filled);
void stroke_ellipse(const Brush *brush, Box box, bool is_filled);

// Both paint the cells that are like the one at `at`: those that touch it, or all.
void stroke_fill(const Brush *brush, Point at);
void stroke_replace(const Brush *brush, Point at);

void area_clear(CellArea area);
void area_overlay(CellArea to, CellArea from, Point at); // Empty cells leave what is beneath.

// Each gives a new area.
CellArea area_flipped(CellArea area, bool in_x);
CellArea area_turned(CellArea area); // Clockwise.

Box box_between(Point a, Point b); // It holds both.

// Cells that can go to another document: see artwork.h. Zeroed, it is empty.
typedef struct {
    Heap *heap;
    ArtworkKind kind;
    CellArea area; // Of places in the lists below.
    Strings meanings;
    LIST(uint32_t) hints;
} Clip;

// Each replaces what it had. The second takes a meaning for each cell, row by row.
void clip_take(Clip *clip, const Artwork *artwork, CellArea cells);
void clip_set(Clip *clip, ArtworkKind kind, Point size, const char *const *meanings);
void clip_flip(Clip *clip, bool in_x); // A map's tiles are mirrored too.
void clip_turn(Clip *clip);
void clip_free(Clip *clip);

bool clip_suits(const Clip *clip, const Artwork *artwork);
bool clip_cells(Project *project, Artwork *artwork, const Clip *clip, CellArea *cells, Error *err);

#endif
