// kernel/cart/map.h: a map in a cart, read in place. Every row is made of 32-bit fields, stored in
// the order written here; docs/formats.md gives their meaning.
#ifndef KERNEL_CART_MAP_H
#define KERNEL_CART_MAP_H

#include "kernel/base/geometry.h"
#include "kernel/cart/cart.h"

enum {
    MAP_MAX_SIDE = 8192,
    MAP_MAX_TILE_SIDE = 256, // Of the map's own grid. A layer's cells may be as large as a sprite.
    MAP_MAX_LAYERS = 256,
    MAP_MAX_STEPS = 1024, // Of one tile's animation.
    MAP_MAX_OFFSET = 1 << 21,
    MAP_MAX_BOUND = 1 << 23,
    PARALLAX_ONE = 1 << 16,
    TILE_BLANK = -1, // In place of a sprite.
};

// A cell is a tile's place in the table plus one, or zero, with a CtFlip in its top bits.
enum { CELL_TILE_MASK = (1 << 24) - 1, CELL_FLIP_SHIFT = 29 };

enum {
    LAYER_HIDDEN = 1,
    LAYER_REPEATS_X = 2,
    LAYER_REPEATS_Y = 4,
    LAYER_IS_PICTURE = 8, // One cell, which holds a backdrop.
    LAYER_LEFTWARD = 16,  // The order of drawing, which shows where tiles overlap.
    LAYER_UPWARD = 32,
};

// Rows of one of the map's tables, or bytes of its text.
typedef struct {
    uint32_t first;
    uint32_t count;
} MapSpan;

typedef struct {
    MapSpan name;
    MapSpan properties;
    MapSpan tiles; // Those that a cart may put in it.
    uint32_t first_cell;
    int32_t columns;
    int32_t rows;
    Point cell; // Its size.
    Point offset;
    Point parallax;
    Box reach; // How far tiles stick out of their cells, on each side.
    uint32_t flags;
    uint32_t pattern; // As a pen's, for a translucent layer.
} MapLayer;

typedef struct {
    int32_t sprite; // An asset's index, or TILE_BLANK.
    uint32_t frame;
    uint32_t flips;
    Point offset;   // From the cell's top left.
    int32_t number; // What carts call it. Variants of a tile share one.
    uint32_t flags;
    MapSpan steps;
    MapSpan properties;
} MapTile;

typedef struct {
    uint32_t tile; // Whose picture shows.
    uint32_t end_ms;
} MapStep;

typedef struct {
    MapSpan name;
    MapSpan type;
    MapSpan properties;
    MapSpan points;
    uint32_t id;
    uint32_t cell;    // As in a layer, for an object that is a tile.
    float x, y, w, h; // From the top left, before it is turned.
    float degrees;    // Clockwise, around that corner.
} MapObject;

typedef struct {
    float x, y; // On the map.
} MapPoint;

typedef struct {
    MapSpan name;
    MapSpan text;
    float number; // Zero unless the text is a number or `true`.
} MapProperty;

#define MAP_TABLES(X)        \
    X(MapLayer, layer)       \
    X(MapTile, tile)         \
    X(MapStep, step)         \
    X(MapObject, object)     \
    X(MapPoint, point)       \
    X(MapProperty, property) \
    X(uint32_t, cell)        \
    X(uint8_t, text)

typedef struct {
    int32_t columns;
    int32_t rows;
    Point tile; // Its size.
    Point parallax_origin;
    MapSpan properties;
    Box bounds; // The pixels that its editor would export.
#define COUNT_FIELD(type, name) uint32_t name##_count;
    MAP_TABLES(COUNT_FIELD)
#undef COUNT_FIELD
} MapHeader;

typedef struct {
    MapHeader is;
#define TABLE_FIELD(type, name) const uint8_t *name##_table;
    MAP_TABLES(TABLE_FIELD)
#undef TABLE_FIELD
    Bytes shapes; // See shapes.h.
} Map;

// Once this holds, every span and index in the map is in range, but for the tiles that cells name.
bool map_is_valid(const Cart *cart, Bytes bytes);
Map map_of(Bytes bytes);

// Defines map_layer, map_tile and so on: one for each table.
#define ROW_READER(type, name)                                                              \
    static inline type map_##name(const Map *map, uint32_t index) {                         \
        type row;                                                                           \
        __builtin_memcpy(&row, map->name##_table + (size_t)index * sizeof row, sizeof row); \
        return row;                                                                         \
    }
MAP_TABLES(ROW_READER)
#undef ROW_READER

static inline Bytes map_string(const Map *map, MapSpan span) {
    return (Bytes){map->text_table + span.first, span.count};
}

// False for an empty cell, and for one that names a tile which the map lacks.
static inline bool map_cell_tile(const Map *map, uint32_t cell, MapTile *tile) {
    uint32_t index = (cell & CELL_TILE_MASK) - 1;
    if (index >= map->is.tile_count) {
        return false;
    }
    *tile = map_tile(map, index);
    return true;
}

// The tile whose picture an animated one shows.
MapTile map_tile_at_time(const Map *map, const MapTile *tile, uint32_t time_ms);

// Only such layers answer for a cell of the map as a whole.
static inline bool layer_is_on_grid(const Map *map, const MapLayer *layer) {
    return layer->cell.x == map->is.tile.x && layer->cell.y == map->is.tile.y &&
           layer->parallax.x == PARALLAX_ONE && layer->parallax.y == PARALLAX_ONE &&
           !(layer->flags & LAYER_IS_PICTURE);
}

#endif
