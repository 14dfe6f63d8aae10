// tools/pack/import/maps/ldtk.h: what the parts of the importer of LDtk's projects share. A project
// becomes one map for each level. LDtk lets tiles overlap and lie off the grid, so those that share
// a cell are flattened into a picture of their own.
#ifndef TOOLS_PACK_IMPORT_MAPS_LDTK_H
#define TOOLS_PACK_IMPORT_MAPS_LDTK_H

#include "tools/pack/import/maps/json.h"
#include "tools/pack/import/maps/tile_source.h"

typedef struct {
    int32_t tile_picture;
    cJSON *facts; // From its enum tags and custom data. NULL when it has neither.
} LdtkTile;

typedef struct {
    const cJSON *node;
    Raster image; // Empty for the editor's own icons.
    int side;
    int padding;
    int pitch;
    int columns;
    uint32_t count;
    LdtkTile *tiles; // NULL until a layer uses the set.
    MapSpan span;    // Its rows,
    int span_level;  // and the level that they are in.
} LdtkSet;

typedef struct {
    Packer *packer;
    Where where;
    const cJSON *root;
    TileArt tile_art;
    LIST(LdtkSet) sets;
    LIST(const cJSON *) defs; // Of layers and entities, whose uids come from one counter.
    Table set_by_uid;         // Both hold a position plus one.
    Table def_by_uid;
    Table level_files;
    uint64_t size_bytes;

    // The level being read, counted from 1.
    int level;
    MapWriter writer;
    Table composed; // The rows that are not a set's own.
} Ldtk;

// ldtk.c. NULL when there is none.
const cJSON *ldtk_find_def(const Ldtk *project, int uid);

// ldtk_sets.c.
void ldtk_index_sets(Ldtk *project);
LdtkSet *ldtk_find_set(const Ldtk *project, int uid); // NULL when there is none.
bool ldtk_load_image(Ldtk *project, LdtkSet *set);
int ldtk_tile_id(const LdtkSet *set, Point source); // -1 unless a tile starts there.

// Gives each of its tiles a row in this level, in order.
bool ldtk_use_set(Ldtk *project, LdtkSet *set);

// The place in this level's table, plus one, of a tile that is not a set's own.
uint32_t ldtk_add_tile(Ldtk *project, MapTile tile);

// ldtk_tiles.c: fills the newest layer with a layer instance's tiles.
bool ldtk_lay_tiles(Ldtk *project, const cJSON *instance, const cJSON *def, LdtkSet *set);

// ldtk_entities.c.
void ldtk_add_fields(MapWriter *writer, MapSpan *list, const cJSON *node);
bool ldtk_add_entities(Ldtk *project, const cJSON *instance);

// LDtk writes a point as an array of two numbers.
static inline Point ldtk_pair(const cJSON *node, const char *key) {
    return (Point){whole_within(json_as_number(json_at(node, key, 0), 0), JSON_MAX_INT),
                   whole_within(json_as_number(json_at(node, key, 1), 0), JSON_MAX_INT)};
}

static inline Point ldtk_offset(const cJSON *instance) {
    return (Point){whole_within(json_number(instance, "__pxTotalOffsetX", 0), MAP_MAX_OFFSET),
                   whole_within(json_number(instance, "__pxTotalOffsetY", 0), MAP_MAX_OFFSET)};
}

#endif
