// Maps.
#include "gfx/paint.h"

// Tiles that stick out of their cells can cover the screen many times, which nothing was charged
// for. A layer stops after this many screens.
enum { MAX_OVERDRAW = 32 };

// The cells from `low` up to `high` along one side, of `count` that may repeat.
static void limit_cells(int32_t *low, int32_t *high, int count, bool repeats) {
    if (!repeats || count == 0) {
        *low = max_int(*low, 0);
        *high = min_int(*high, count);
    }
}

static Box cells_in_view(const MapLayer *layer, Box clip, Point at) {
    Box cells = {floor_div(clip.left - layer->reach.right - at.x, layer->cell.x),
                 floor_div(clip.top - layer->reach.bottom - at.y, layer->cell.y),
                 floor_div(clip.right + layer->reach.left - 1 - at.x, layer->cell.x) + 1,
                 floor_div(clip.bottom + layer->reach.top - 1 - at.y, layer->cell.y) + 1};
    limit_cells(&cells.left, &cells.right, layer->columns, layer->flags & LAYER_REPEATS_X);
    limit_cells(&cells.top, &cells.bottom, layer->rows, layer->flags & LAYER_REPEATS_Y);
    return cells;
}

// What a cell shows. Neighbours are so often alike that the last one is kept.
typedef struct {
    uint32_t cell;
    int32_t sprite_index;
    Sprite sprite;
    DrawSource source;
    Point offset;
    unsigned flips;
    bool is_oversize;
} Face;

static bool find_face(Face *face, const MapView *view, const MapLayer *layer, uint32_t cell) {
    MapTile tile;
    if (!map_cell_tile(&view->map, cell, &tile)) {
        return false;
    }
    if (tile.steps.count) {
        tile = map_tile_at_time(&view->map, &tile, view->time_ms);
    }
    if (tile.sprite == TILE_BLANK) {
        return false;
    }
    if (tile.sprite != face->sprite_index) {
        face->sprite_index = tile.sprite;
        face->sprite = sprite_of(asset_at(view->cart, (uint32_t)tile.sprite).bytes);
        int width = face->sprite.width;
        face->source = (DrawSource){0, width, width, face->sprite.height};
        face->is_oversize = width > layer->cell.x || face->sprite.height > layer->cell.y;
    }
    face->cell = cell;
    face->source.offset = tile.frame * (uint32_t)(face->source.width * face->source.height);
    face->offset = tile.offset;
    face->flips = tile.flips ^ cell >> CELL_FLIP_SHIFT;
    return true;
}

static int64_t area_within(Box box, Box clip) {
    box = box_overlap(box, clip);
    return box_is_empty(box) ? 0 : (int64_t)box_size(box).x * box_size(box).y;
}

void paint_map_layer(const Painter *painter, const MapView *view, const MapLayer *layer, Point at) {
    Box cells = cells_in_view(layer, painter->clip, at);
    if (box_is_empty(cells) || box_is_empty(painter->clip)) {
        return;
    }
    int64_t pixels_left = MAX_OVERDRAW * area_within(painter->clip, painter->clip);
    Point step = {layer->flags & LAYER_LEFTWARD ? -1 : 1, layer->flags & LAYER_UPWARD ? -1 : 1};
    Point start = {step.x > 0 ? cells.left : cells.right - 1,
                   step.y > 0 ? cells.top : cells.bottom - 1};
    Point end = {start.x + step.x * box_size(cells).x, start.y + step.y * box_size(cells).y};
    uint32_t columns = (uint32_t)layer->columns;
    uint32_t first_column = frame_wrap(start.x, columns);
    Face face = {.sprite_index = TILE_BLANK};
    for (int row = start.y; row != end.y; row += step.y) {
        size_t first = layer->first_cell + frame_wrap(row, (uint32_t)layer->rows) * columns;
        const uint8_t *line = view->cells + first * sizeof(uint32_t);
        uint32_t column = first_column;
        for (int x = start.x; x != end.x; x += step.x) {
            uint32_t cell = get_u32(line + column * sizeof(uint32_t));
            column = frame_wrap((int)column + step.x, columns);
            if (!cell || (cell != face.cell && !find_face(&face, view, layer, cell))) {
                continue;
            }
            Point corner = {at.x + x * layer->cell.x + face.offset.x,
                            at.y + row * layer->cell.y + face.offset.y};
            if (UNLIKELY(face.is_oversize)) {
                Box box = box_at(corner.x, corner.y, face.source.width, face.source.height);
                pixels_left -= area_within(box, painter->clip);
                if (pixels_left < 0) {
                    return;
                }
            }
            paint_pixels(painter, face.sprite.pixels, &face.source, corner, face.flips);
        }
    }
}

// As in Tiled, layers line up when the parallax origin is in the middle of the screen.
static int32_t parallax_shift(int32_t factor, int32_t screen_side, int32_t at, int32_t origin) {
    int64_t shift = (int64_t)(PARALLAX_ONE - factor) * (screen_side / 2 - at - origin);
    return (int32_t)(shift >> 16);
}

// A layer's pattern moves with it, or scrolling would make it shimmer.
static uint16_t pattern_from(uint32_t pattern, Point at) {
    uint32_t right = (uint32_t)at.x % 4;
    uint32_t stays = 0x1111 * (0xFU >> right);
    pattern &= PATTERN_SOLID;
    pattern = (pattern >> right & stays) | (pattern << (4 - right) & ~stays & PATTERN_SOLID);
    return (uint16_t)((pattern << 16 | pattern) >> (uint32_t)at.y % 4 * 4);
}

void paint_map_veiled(const Painter *painter, const MapView *view, const MapLayer *layer,
                      Point at) {
    Painter veiled = *painter;
    veiled.pattern &= pattern_from(layer->pattern, at);
    paint_map_layer(&veiled, view, layer, at);
}

void paint_map(const Painter *painter, const MapView *view, MapSpan layers, Point at) {
    Point origin = view->map.is.parallax_origin;
    for (uint32_t i = layers.first; i < layers.first + layers.count; i++) {
        MapLayer layer = map_layer(&view->map, i);
        Point shift = {parallax_shift(layer.parallax.x, painter->canvas.width, at.x, origin.x),
                       parallax_shift(layer.parallax.y, painter->canvas.height, at.y, origin.y)};
        if (view->shows_hidden || !(layer.flags & LAYER_HIDDEN)) {
            Point corner = {at.x + layer.offset.x + shift.x, at.y + layer.offset.y + shift.y};
            paint_map_veiled(painter, view, &layer, corner);
        }
    }
}
