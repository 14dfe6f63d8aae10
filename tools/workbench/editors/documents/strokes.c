#include "tools/workbench/editors/documents/strokes.h"

#include "tools/workbench/editors/documents/tiles.h"

Box box_between(Point a, Point b) {
    return (Box){min_int(a.x, b.x), min_int(a.y, b.y), max_int(a.x, b.x) + 1,
                 max_int(a.y, b.y) + 1};
}

static void put(const Brush *brush, int x, int y, uint32_t cell) {
    Point size = brush->area.size;
    Box clip = box_overlap(brush->clip, area_box(brush->area));
    for (int across = 0; across <= brush->mirrors_x; across++) {
        for (int down = 0; down <= brush->mirrors_y; down++) {
            Point at = {across ? size.x - 1 - x : x, down ? size.y - 1 - y : y};
            if (box_has(clip, at)) {
                *area_at(brush->area, at.x, at.y) = cell;
            }
        }
    }
}

static int wrap(int value, int size) {
    return value - floor_div(value, size) * size;
}

static void put_pattern(const Brush *brush, int x, int y) {
    CellArea pattern = brush->pattern;
    put(brush, x, y,
        *area_at(pattern, wrap(x - brush->anchor.x, pattern.size.x),
                 wrap(y - brush->anchor.y, pattern.size.y)));
}

// A stamp keeps to the grid of its first place, so that dragging it lays it side by side.
static void put_stamp(const Brush *brush, Point at) {
    Point size = brush->pattern.size;
    at = (Point){at.x - wrap(at.x - brush->anchor.x, size.x),
                 at.y - wrap(at.y - brush->anchor.y, size.y)};
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            uint32_t cell = *area_at(brush->pattern, x, y);
            if (cell || size.x * size.y == 1) {
                put(brush, at.x + x, at.y + y, cell);
            }
        }
    }
}

void stroke_line(const Brush *brush, Point from, Point to) {
    int steps = max_int(abs_int(to.x - from.x), abs_int(to.y - from.y));
    for (int i = 0; i <= steps; i++) {
        int whole = 2 * max_int(steps, 1);
        put_stamp(brush, (Point){from.x + floor_div(2 * i * (to.x - from.x) + whole / 2, whole),
                                 from.y + floor_div(2 * i * (to.y - from.y) + whole / 2, whole)});
    }
}

static bool is_in_rectangle(Box box, int x, int y) {
    return box_has(box, (Point){x, y});
}

// By the middles of the cells, in an ellipse that is a little smaller than the box, so that a small
// one is not a square.
static bool is_in_ellipse(Box box, int x, int y) {
    double across = (2 * x + 1 - box.left - box.right) / (box_size(box).x - 0.25);
    double down = (2 * y + 1 - box.top - box.bottom) / (box_size(box).y - 0.25);
    return box_has(box, (Point){x, y}) &&
           (across * across + down * down <= 1 || min_int(box_size(box).x, box_size(box).y) <= 2);
}

static void stroke_shape(const Brush *brush, Box box, bool is_filled, bool (*has)(Box, int, int)) {
    Box seen = box_overlap(box, area_box(brush->area));
    for (int y = seen.top; y < seen.bottom; y++) {
        for (int x = seen.left; x < seen.right; x++) {
            if (has(box, x, y) && (is_filled || !has(box, x - 1, y) || !has(box, x + 1, y) ||
                                   !has(box, x, y - 1) || !has(box, x, y + 1))) {
                put_pattern(brush, x, y);
            }
        }
    }
}

void stroke_rectangle(const Brush *brush, Box box, bool is_filled) {
    stroke_shape(brush, box, is_filled, is_in_rectangle);
}

void stroke_ellipse(const Brush *brush, Box box, bool is_filled) {
    stroke_shape(brush, box, is_filled, is_in_ellipse);
}

// It searches a copy, since the pattern may have the very cell that is being replaced.
void stroke_fill(const Brush *brush, Point at) {
    Box clip = box_overlap(brush->clip, area_box(brush->area));
    if (!box_has(clip, at)) {
        return;
    }
    CellArea left = area_copy(brush->area);
    uint32_t like = *area_at(left, at.x, at.y);
    LIST(Point) seeds = {0};
    *LIST_ADD(&seeds) = at;
    for (size_t next = 0; next < seeds.count; next++) {
        Point seed = seeds.items[next];
        while (seed.x > clip.left && *area_at(left, seed.x - 1, seed.y) == like) {
            seed.x--;
        }
        bool was_open[2] = {false, false};
        for (; seed.x < clip.right && *area_at(left, seed.x, seed.y) == like; seed.x++) {
            *area_at(left, seed.x, seed.y) = ~like;
            put_pattern(brush, seed.x, seed.y);
            for (int side = 0; side < 2; side++) {
                Point beside = {seed.x, seed.y + 2 * side - 1};
                bool is_open = box_has(clip, beside) && *area_at(left, beside.x, beside.y) == like;
                if (is_open && !was_open[side]) {
                    *LIST_ADD(&seeds) = beside;
                }
                was_open[side] = is_open;
            }
        }
    }
}

void stroke_replace(const Brush *brush, Point at) {
    Brush plain = {brush->area, brush->clip, brush->pattern, brush->anchor, false, false};
    uint32_t like = *area_at(brush->area, at.x, at.y);
    for (int y = 0; y < brush->area.size.y; y++) {
        for (int x = 0; x < brush->area.size.x; x++) {
            if (*area_at(brush->area, x, y) == like) {
                put_pattern(&plain, x, y);
            }
        }
    }
}

void area_clear(CellArea area) {
    for (int y = 0; y < area.size.y; y++) {
        memset(area_at(area, 0, y), 0, (size_t)area.size.x * sizeof *area.cells);
    }
}

void area_overlay(CellArea to, CellArea from, Point at) {
    Box box = box_overlap(area_box(to), box_at(at.x, at.y, from.size.x, from.size.y));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t cell = *area_at(from, x - at.x, y - at.y);
            *area_at(to, x, y) = cell ? cell : *area_at(to, x, y);
        }
    }
}

CellArea area_flipped(CellArea area, bool in_x) {
    CellArea flipped = area_new(area.size);
    for (int y = 0; y < area.size.y; y++) {
        for (int x = 0; x < area.size.x; x++) {
            *area_at(flipped, x, y) =
                *area_at(area, in_x ? area.size.x - 1 - x : x, in_x ? y : area.size.y - 1 - y);
        }
    }
    return flipped;
}

CellArea area_turned(CellArea area) {
    CellArea turned = area_new((Point){area.size.y, area.size.x});
    for (int y = 0; y < turned.size.y; y++) {
        for (int x = 0; x < turned.size.x; x++) {
            *area_at(turned, x, y) = *area_at(area, y, area.size.y - 1 - x);
        }
    }
    return turned;
}

void clip_free(Clip *clip) {
    heap_delete(clip->heap);
    *clip = (Clip){0};
}

void clip_take(Clip *clip, const Artwork *artwork, CellArea cells) {
    Clip made = {heap_new(), .kind = artwork->kind};
    Heap *before = heap_choose(made.heap);
    Table places = {0};
    made.area = area_copy(cells);
    for (uint32_t *cell = made.area.cells; cell < area_at(made.area, 0, cells.size.y); cell++) {
        uint32_t *place = table_slot(&places, *cell);
        if (!*place) {
            *LIST_ADD(&made.meanings) = heap_format("%s", artwork_meaning(artwork, *cell));
            *LIST_ADD(&made.hints) = *cell;
            *place = (uint32_t)made.hints.count;
        }
        *cell = *place - 1;
    }
    heap_choose(before);
    clip_free(clip);
    *clip = made;
}

void clip_set(Clip *clip, ArtworkKind kind, Point size, const char *const *meanings) {
    Clip made = {heap_new(), .kind = kind};
    Heap *before = heap_choose(made.heap);
    made.area = area_new(size);
    for (int i = 0; i < size.x * size.y; i++) {
        made.area.cells[i] = (uint32_t)i;
        *LIST_ADD(&made.meanings) = heap_format("%s", meanings[i]);
        *LIST_ADD(&made.hints) = 0;
    }
    heap_choose(before);
    clip_free(clip);
    *clip = made;
}

void clip_flip(Clip *clip, bool in_x) {
    Heap *before = heap_choose(clip->heap);
    area_put(clip->area, area_flipped(clip->area, in_x), (Point){0, 0});
    EACH(meaning, &clip->meanings) {
        Bytes first = word_take(&(Bytes){(const uint8_t *)*meaning, (uint32_t)strlen(*meaning)});
        if (clip->kind == ARTWORK_MAP && !word_is(first, "none") && !word_is(first, "object") &&
            !word_is(first, "blank")) {
            *meaning = tile_toggle_word(*meaning, in_x ? "flip_x" : "flip_y");
        }
    }
    heap_choose(before);
}

void clip_turn(Clip *clip) {
    clip->area = IN_HEAP(clip->heap, area_turned(clip->area));
}

bool clip_suits(const Clip *clip, const Artwork *artwork) {
    return clip->heap && (clip->kind == artwork->kind ||
                          (clip->kind <= ARTWORK_PNG && artwork->kind <= ARTWORK_PNG));
}

bool clip_cells(Project *project, Artwork *artwork, const Clip *clip, CellArea *cells, Error *err) {
    uint32_t *own = heap_take(clip->meanings.count, sizeof *own);
    for (size_t i = 0; i < clip->meanings.count; i++) {
        if (!artwork_cell_for(project, artwork, clip->meanings.items[i], clip->hints.items[i],
                              &own[i], err)) {
            return false;
        }
    }
    *cells = area_copy(clip->area);
    for (uint32_t *cell = cells->cells; cell < area_at(*cells, 0, cells->size.y); cell++) {
        *cell = own[*cell];
    }
    return true;
}
