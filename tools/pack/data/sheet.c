#include "tools/pack/data/sheet.h"

CellArea area_new(Point size) {
    return (CellArea){heap_take((size_t)size.x * size.y, sizeof(uint32_t)), size.x, size};
}

CellArea area_part(CellArea area, Box box) {
    box = box_overlap(box, area_box(area));
    return box_is_empty(box)
               ? (CellArea){area.cells, area.stride, {0, 0}}
               : (CellArea){area_at(area, box.left, box.top), area.stride, box_size(box)};
}

void area_put(CellArea to, CellArea from, Point at) {
    Box box = box_overlap(area_box(to), box_at(at.x, at.y, from.size.x, from.size.y));
    for (int y = box.top; y < box.bottom && box.left < box.right; y++) {
        memcpy(area_at(to, box.left, y), area_at(from, box.left - at.x, y - at.y),
               (size_t)box_size(box).x * sizeof *to.cells);
    }
}

CellArea area_copy(CellArea area) {
    CellArea copy = area_new(area.size);
    area_put(copy, area, (Point){0, 0});
    return copy;
}

Sheet sheet_new(Point size, int frames) {
    return (Sheet){area_new((Point){size.x, size.y * frames}), {.frame = size}, 1, frames};
}

Sheet sheet_cut(CellArea whole, Cutting cut) {
    int columns =
        cut.frame.x ? frames_that_fit(whole.size.x, cut.frame.x, cut.margin, cut.spacing) : 0;
    int rows = columns ? frames_that_fit(whole.size.y, cut.frame.y, cut.margin, cut.spacing) : 0;
    return rows ? (Sheet){whole, cut, columns, columns * rows}
                : (Sheet){whole, {.frame = whole.size}, 1, 1};
}

CellArea sheet_frame(const Sheet *sheet, int frame) {
    Cutting cut = sheet->cut;
    return area_part(sheet->whole,
                     box_at(cut.margin + frame % sheet->columns * (cut.frame.x + cut.spacing),
                            cut.margin + frame / sheet->columns * (cut.frame.y + cut.spacing),
                            cut.frame.x, cut.frame.y));
}

Sheet sheet_reshape(const Sheet *sheet, Point size, Point shift, const int *order, int frames) {
    Cutting old = sheet->cut;
    int old_rows = sheet->frames / sheet->columns;
    bool is_one_row = old_rows == 1 && (int64_t)frames * (size.x + old.spacing) < SPRITE_MAX_SIDE;
    int columns = is_one_row ? frames : sheet->columns;
    int rows = (frames + columns - 1) / columns;
    // What lies past the last frames stays, as long as it is too small to be one.
    Point rest = {sheet->whole.size.x - sheet->columns * (old.frame.x + old.spacing) + old.spacing,
                  sheet->whole.size.y - old_rows * (old.frame.y + old.spacing) + old.spacing};
    rest =
        (Point){min_int(rest.x, old.margin + size.x - 1), min_int(rest.y, old.margin + size.y - 1)};
    Sheet made = {area_new((Point){columns * (size.x + old.spacing) - old.spacing + rest.x,
                                   rows * (size.y + old.spacing) - old.spacing + rest.y}),
                  {size, old.margin, old.spacing},
                  columns,
                  frames};
    if (size.x == old.frame.x && size.y == old.frame.y) {
        area_put(made.whole, sheet->whole, (Point){0, 0});
    }
    CellArea empty = area_new(size);
    for (int i = 0; i < columns * rows; i++) {
        area_put(sheet_frame(&made, i), empty, (Point){0, 0});
        if (i < frames && order[i] >= 0) {
            area_put(sheet_frame(&made, i), sheet_frame(sheet, order[i]), shift);
        }
    }
    return made;
}
