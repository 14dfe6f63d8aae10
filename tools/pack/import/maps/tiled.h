// tools/pack/import/maps/tiled.h: what the parts of the importer of Tiled's maps share. Tiled
// numbers the tiles of all a map's tile sets in one run, by global id or gid, with flips in the top
// bits. The importer turns each gid into a row of our own table of tiles, with any tint already in
// its picture.
#ifndef TOOLS_PACK_IMPORT_MAPS_TILED_H
#define TOOLS_PACK_IMPORT_MAPS_TILED_H

#include "tools/pack/import/maps/tile_source.h"
#include "tools/pack/import/maps/tmx.h"

// A gid is a tile's number among all the map's tile sets, with these in its top bits.
enum { GID_MASK = (1 << 28) - 1, GID_DIAGONAL = 1 << 29, GID_FLIP_Y = 1 << 30 };
#define GID_FLIP_X UINT32_C(0x80000000)

enum { TILED_MAX_SETS = 4096, NO_TINT = 0xFFFFFF };
enum { OBJECT_PATTERN_MARK = 1 << 16 }; // Above a pattern's bits, so that an empty one is not zero.

typedef struct {
    const char *path; // Of the file that defines it.
    const cJSON *node;
    uint32_t first_gid;
    Point offset;
    bool fills_cell;
    bool keeps_shape; // When it does.
} TileSet;

typedef struct {
    uint32_t gid;
    uint32_t set;
    const cJSON *node; // NULL if there is nothing to say of it.
    Raster image;
    Box part;
    MapSpan properties;
    uint32_t flags;
} SetTile;

// What a layer does to its tiles. Each style has its own copy of them.
typedef struct {
    uint32_t tint;
    uint32_t flags;
    // An object is drawn as a sprite, so its opacity is dithered into its picture. Zero for the
    // tiles of a layer, and of an object that looks plain.
    uint32_t object_pattern;
} Style;

typedef struct {
    const cJSON *object;
    uint32_t gid; // In the map.
} Template;

// A layer, with what its groups add.
typedef struct {
    const cJSON *node;
    double x, y;
    double parallax_x, parallax_y;
    double opacity;
    Style style;
    bool is_visible;
} TiledLayer;

// Some of a layer's cells. A finite map has one for each layer.
typedef struct {
    size_t layer;
    Box cells;
    uint32_t *gids;
} Chunk;

typedef struct {
    Packer *packer;
    const char *path;
    const cJSON *root;
    MapWriter writer;
    TileArt tile_art;
    LIST(const cJSON *) classes; // The project's.
    Table class_by_name;         // This and the tables below hold a position plus one.
    LIST(TileSet) sets;
    Table set_by_file;
    LIST(SetTile) tiles;
    size_t own_tile_count; // Templates may add more.
    Table by_gid;
    Table spans; // By style.
    Table rows;  // Of the map's tiles, by style and gid.
    uint32_t span_length;
    uint32_t next_gid;
    LIST(Template) templates;
    Table template_by_file;
    LIST(TiledLayer) layers;
    LIST(Chunk) chunks;
    size_t cell_count;
    Point first_cell; // Tiled's, at the map's top left.
    bool has_warned_of_mode;
    bool has_warned_of_gid;
    bool has_warned_of_frame;
} Tiled;

// The line of a node in the map's file, or in one that it refers to.
static inline Where tiled_where(const Tiled *map, const char *path, const cJSON *node) {
    return json_where(packer_where(map->packer, path), node);
}

// tiled_sets.c. The first takes an entry of `tilesets`, in the file `path`.
bool tiled_add_set(Tiled *map, const char *path, const cJSON *entry, uint32_t first_gid,
                   uint32_t end_gid);
bool tiled_load_image(Tiled *map, const char *path, const cJSON *node, Raster *image);
const SetTile *tiled_find_tile(const Tiled *map, uint32_t gid);
Argb tiled_colour(const cJSON *node, const char *key, Argb fallback);

// tiled_properties.c. Add a class's defaults after the properties that override them.
bool tiled_read_project(Tiled *map, const char *path);
void tiled_add_properties(Tiled *map, MapSpan *list, const cJSON *node);
void tiled_add_defaults(Tiled *map, MapSpan *list, const char *class);
const char *tiled_class_of(const cJSON *node);

// tiled_tiles.c. A style's span must be made before the cells of a layer.
bool tiled_span(Tiled *map, Style style, MapSpan *span);
bool tiled_cell(Tiled *map, Where where, Style style, uint32_t gid, uint32_t *cell);
Argb tiled_tint(Argb pixel, uint32_t tint);
void tiled_tint_all(Raster raster, uint32_t tint);

// tiled_chunks.c.
bool tiled_read_chunks(Tiled *map, const TiledLayer *layer);
uint32_t tiled_gid(const cJSON *value);

// tiled_objects.c.
bool tiled_add_objects(Tiled *map, const TiledLayer *layer);

// Takes x, y to this x, y + x * across + y * down.
typedef struct {
    double x, y;
    double across_x, across_y;
    double down_x, down_y;
} Placement;

// tiled_shapes.c.
Placement placement_turned(double x, double y, double degrees);
MapPoint placement_apply(Placement p, double x, double y);

// Adds any points that an object lists, and names its kind of shape. NULL for a rectangle.
const char *tiled_read_shape(MapWriter *writer, const cJSON *own, const cJSON *template,
                             Placement place);

// Gives the writer's newest tile its collision shapes. `shown` is as before a diagonal flip.
void tiled_shape_tile(Tiled *map, const SetTile *tile, Point shown, bool is_diagonal);

// An object becomes a collision shape if it has flags, or its layer does.
uint32_t tiled_layer_flags(Tiled *map, const cJSON *layer);
void tiled_shape_object(Tiled *map, const cJSON *own, const cJSON *template, const SetTile *tile,
                        const MapObject *made, uint32_t layer_flags);

#endif
