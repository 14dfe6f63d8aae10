// tools/pack/data/sheet.h: frames of numbered cells, as an editor holds them. A sprite's frames, a
// map's layers and a PNG that cart.ini cuts up are all of this form. What a number means is for its
// owner to say, but zero is always empty.
#ifndef TOOLS_PACK_DATA_SHEET_H
#define TOOLS_PACK_DATA_SHEET_H

#include "tools/pack/data/frames.h"

// A part of a sheet, in place.
typedef struct {
    uint32_t *cells;
    int stride;
    Point size;
} CellArea;

typedef struct {
    CellArea whole;
    Cutting cut; // Its frame is never zero.
    int columns;
    int frames;
} Sheet;

static inline uint32_t *area_at(CellArea area, int x, int y) {
    return &area.cells[(size_t)y * area.stride + x];
}

static inline Box area_box(CellArea area) {
    return box_at(0, 0, area.size.x, area.size.y);
}

static inline bool box_has(Box box, Point at) {
    return at.x >= box.left && at.x < box.right && at.y >= box.top && at.y < box.bottom;
}

CellArea area_new(Point size);
CellArea area_part(CellArea area, Box box); // As much of the box as lies within it.
CellArea area_copy(CellArea area);

// With its top left at `at`, as far as it fits.
void area_put(CellArea to, CellArea from, Point at);

// Its frames lie one below another.
Sheet sheet_new(Point size, int frames);

// With no frame in `cut`, or one that does not fit, the whole is one frame.
Sheet sheet_cut(CellArea whole, Cutting cut);

CellArea sheet_frame(const Sheet *sheet, int frame);

// A sheet of frames of another size, or in another order. `order` gives the old frame for each new
// one, or -1. Each is moved by `shift`. A sheet of one row stays so; any other keeps its columns.
Sheet sheet_reshape(const Sheet *sheet, Point size, Point shift, const int *order, int frames);

#endif
