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

// What a cell shows.
typedef struct {
    DrawSource source; // Empty for nothing.
    Point offset;
    unsigned flips;
    bool is_oversize;
    uint64_t shape; // Images of one shape can share a batch. Zero if it sticks out of its cell.
} TileImage;

// A screen shows few kinds of tile, each many times.
enum { CACHED_IMAGES = 128 };
typedef struct {
    uint32_t cells[CACHED_IMAGES];
    TileImage images[CACHED_IMAGES];
    int32_t sprite_index;
    Sprite sprite;
} TileImageCache;

static uint64_t shape_of_image(const TileImage *image, Point cell) {
    Point size = {image->source.width, image->source.height};
    bool is_within = image->offset.x >= 0 && image->offset.y >= 0 &&
                     image->offset.x + size.x <= cell.x && image->offset.y + size.y <= cell.y;
    return is_within ? (uint64_t)size.x << 32 | (uint64_t)size.y << 8 | image->flips : 0;
}

static __attribute__((noinline)) void load_image(TileImageCache *images, TileImage *image,
                                                 const MapView *view, const MapLayer *layer,
                                                 uint32_t cell) {
    MapTile tile;
    *image = (TileImage){0};
    if (!map_cell_tile(&view->map, cell, &tile)) {
        return;
    }
    if (tile.steps.count) {
        tile = map_tile_at_time(&view->map, &tile, view->time_ms);
    }
    if (tile.sprite == TILE_BLANK) {
        return;
    }
    if (tile.sprite != images->sprite_index) {
        images->sprite_index = tile.sprite;
        images->sprite = sprite_of(asset_at(view->cart, (uint32_t)tile.sprite).bytes);
    }
    Sprite s = images->sprite;
    const uint8_t *pixels = s.pixels + (size_t)tile.frame * s.width * s.height;
    image->source =
        (DrawSource){(uint32_t)(pixels - view->cart->image.data), s.width, s.width, s.height};
    image->offset = tile.offset;
    image->flips = tile.flips ^ cell >> CELL_FLIP_SHIFT;
    image->is_oversize = s.width > layer->cell.x || s.height > layer->cell.y;
    image->shape = shape_of_image(image, layer->cell);
}

static int64_t area_within(Box box, Box clip) {
    box = box_overlap(box, clip);
    return box_is_empty(box) ? 0 : (int64_t)box_size(box).x * box_size(box).y;
}

typedef struct {
    const Painter *painter;
    const MapView *view;
    const MapLayer *layer;
    int64_t pixels_left;
    Room room;
    uint64_t shape; // Of the batch, and never zero.
    BlitStyle style;
    Blit batch[PAINT_BATCH];
    TileImageCache images;
} LayerPainter;

ALWAYS_INLINE const TileImage *image_of(LayerPainter *tiles, uint32_t cell) {
    uint32_t at = (cell + (cell >> CELL_FLIP_SHIFT) * (CACHED_IMAGES / 4 + 1)) % CACHED_IMAGES;
    if (UNLIKELY(tiles->images.cells[at] != cell)) {
        tiles->images.cells[at] = cell;
        load_image(&tiles->images, &tiles->images.images[at], tiles->view, tiles->layer, cell);
    }
    return &tiles->images.images[at];
}

// Paints the batch up to `end`, and gives its start.
static Blit *flush(LayerPainter *tiles, const Blit *end) {
    if (end > tiles->batch) {
        tiles->painter->path->copy(&tiles->style,
                                   blits_of(tiles->batch, (uint32_t)(end - tiles->batch)));
    }
    return tiles->batch;
}

static __attribute__((noinline)) void paint_any_image(LayerPainter *tiles, const TileImage *image,
                                                      Point at) {
    Point corner = {at.x + image->offset.x, at.y + image->offset.y};
    if (image->is_oversize) {
        Box box = box_at(corner.x, corner.y, image->source.width, image->source.height);
        tiles->pixels_left -= area_within(box, tiles->painter->clip);
    }
    if (tiles->pixels_left >= 0) {
        paint_pixels(tiles->painter, tiles->view->cart->image.data, &image->source, corner,
                     image->flips);
    }
}

static __attribute__((noinline)) void take_shape(LayerPainter *tiles, const TileImage *image) {
    tiles->shape = image->shape;
    tiles->style = paint_style(tiles->painter, tiles->room, tiles->view->cart->image.data,
                               &image->source, image->flips);
}

// Up to PAINT_BATCH cells that lie side by side in the table, the first with its top left at `at`.
static __attribute__((noinline)) void paint_cells(LayerPainter *tiles, const uint8_t *cells,
                                                  int count, int step, Point at) {
    const Room room = tiles->room;
    const int step_x = step * tiles->layer->cell.x;
    Blit *blit = tiles->batch;
    for (; count > 0; count--, at.x += step_x, cells += step * (ptrdiff_t)sizeof(uint32_t)) {
        uint32_t cell = get_u32(cells);
        if (!cell) {
            continue;
        }
        const TileImage *image = image_of(tiles, cell);
        if (UNLIKELY(image->shape != tiles->shape || !room_holds(room, at))) {
            blit = flush(tiles, blit);
            if (!image->shape || !room_holds(room, at)) {
                paint_any_image(tiles, image, at);
                count = tiles->pixels_left < 0 ? 0 : count;
                continue;
            }
            take_shape(tiles, image);
        }
        *blit++ = (Blit){{at.x + image->offset.x, at.y + image->offset.y}, image->source.offset};
    }
    flush(tiles, blit);
}

// `count` cells of a line, from `column` on. A line that repeats goes on from its other end.
static void paint_row(LayerPainter *tiles, const uint8_t *line, int column, int count, Point at) {
    const int columns = tiles->layer->columns;
    const int step = tiles->layer->flags & LAYER_LEFTWARD ? -1 : 1;
    while (count > 0 && tiles->pixels_left >= 0) {
        int some = min_int(min_int(count, PAINT_BATCH), step > 0 ? columns - column : column + 1);
        paint_cells(tiles, line + column * sizeof(uint32_t), some, step, at);
        column = (int)frame_wrap(column + step * some, (uint32_t)columns);
        at.x += step * some * tiles->layer->cell.x;
        count -= some;
    }
}

void paint_map_layer(const Painter *painter, const MapView *view, const MapLayer *layer, Point at) {
    Box cells = cells_in_view(layer, painter->clip, at);
    if (box_is_empty(cells) || box_is_empty(painter->clip)) {
        return;
    }
    LayerPainter tiles; // Most of it is not worth clearing.
    tiles.painter = painter, tiles.view = view, tiles.layer = layer;
    tiles.pixels_left = MAX_OVERDRAW * area_within(painter->clip, painter->clip);
    tiles.room = paint_room(painter, layer->cell);
    tiles.shape = UINT64_MAX;
    tiles.images.sprite_index = TILE_BLANK;
    tiles.images.sprite = (Sprite){0};
    memset(tiles.images.cells, 0, sizeof tiles.images.cells);
    uint32_t columns = (uint32_t)layer->columns;
    int x = layer->flags & LAYER_LEFTWARD ? cells.right - 1 : cells.left;
    for (int i = 0; i < box_size(cells).y && tiles.pixels_left >= 0; i++) {
        int row = layer->flags & LAYER_UPWARD ? cells.bottom - 1 - i : cells.top + i;
        size_t first = layer->first_cell + frame_wrap(row, (uint32_t)layer->rows) * columns;
        paint_row(&tiles, view->cells + first * sizeof(uint32_t), (int)frame_wrap(x, columns),
                  box_size(cells).x, (Point){at.x + x * layer->cell.x, at.y + row * layer->cell.y});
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
