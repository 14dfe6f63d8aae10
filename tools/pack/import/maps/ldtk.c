// LDtk's projects, as its JSON documentation describes them. Each level becomes a map.
#include "tools/pack/import/maps/ldtk.h"

#include "tools/pack/import/importer.h"

enum { USUAL_GRID = 16, PROJECT_MAX_BYTES = 256 * MIB };

typedef LIST(const cJSON *) Nodes;

static bool is_a(const cJSON *instance, const char *type) {
    return !strcmp(json_text(instance, "__type", ""), type);
}

static bool has_tiles(const cJSON *instance) {
    return json_at(instance, "autoLayerTiles", 0) || json_at(instance, "gridTiles", 0);
}

static void index_defs(Ldtk *project, const char *kind) {
    JSON_EACH(def, json_get(project->root, "defs"), kind) {
        *LIST_ADD(&project->defs) = def;
        *table_slot(&project->def_by_uid, (uint64_t)json_int(def, "uid", 0)) =
            (uint32_t)project->defs.count;
    }
}

const cJSON *ldtk_find_def(const Ldtk *project, int uid) {
    uint32_t known = table_get(&project->def_by_uid, (uint64_t)uid);
    return known ? project->defs.items[known - 1] : NULL;
}

static const cJSON *def_of(const Ldtk *project, const cJSON *instance) {
    return ldtk_find_def(project, json_int(instance, "layerDefUid", -1));
}

// Old files name the set only in the layer's definition.
static LdtkSet *set_of(const Ldtk *project, const cJSON *instance) {
    const cJSON *def = def_of(project, instance);
    int usual = json_int(def, "tilesetDefUid", json_int(def, "autoTilesetDefUid", -1));
    return ldtk_find_set(project, json_int(instance, "__tilesetDefUid", usual));
}

// From its name, or its group's.
static uint32_t flags_of_value(const cJSON *def, const cJSON *value) {
    enum { MOST_GROUPS = 256 };
    uint32_t flags = tile_flag_named(bytes_of_string(json_text(value, "identifier", "")));
    const cJSON *group = json_at(def, "intGridValuesGroups", 0);
    for (int i = 0; group && i < MOST_GROUPS; i++, group = group->next) {
        if (json_int(group, "uid", 0) == json_int(value, "groupUid", -1)) {
            flags |= tile_flag_named(bytes_of_string(json_text(group, "identifier", "")));
        }
    }
    return flags;
}

// Only layers on the map's grid answer for collisions, so that is the grid of the likeliest.
static int likelihood_of(const Ldtk *project, const cJSON *instance) {
    if (!is_a(instance, "IntGrid")) {
        return is_a(instance, "Entities") ? 1 : 2;
    }
    const cJSON *def = def_of(project, instance);
    JSON_EACH(value, def, "intGridValues") {
        if (flags_of_value(def, value)) {
            return 5;
        }
    }
    return strcasestr(json_text(instance, "__identifier", ""), "colli") ? 4 : 3;
}

static int choose_grid(const Ldtk *project, const Nodes *instances) {
    int grid = json_int(project->root, "defaultGridSize", USUAL_GRID);
    int best = 0;
    EACH(instance, instances) {
        int likelihood = likelihood_of(project, *instance);
        if (likelihood > best) {
            best = likelihood;
            grid = json_int(*instance, "__gridSize", grid);
        }
    }
    return grid;
}

// NULL after an error.
static MapLayer *add_layer(Ldtk *project, const cJSON *instance, const char *suffix) {
    const cJSON *def = def_of(project, instance);
    int side = json_int(instance, "__gridSize", 0);
    Point grid = json_point(instance, "__cWid", "__cHei", (Point){0, 0});
    if (!map_check_tile_size(project->where, (Point){side, side}) ||
        !map_check_layer(&project->writer, project->where, grid)) {
        return NULL;
    }
    const char *name = heap_format("%s%s", json_text(instance, "__identifier", ""), suffix);
    MapLayer *layer =
        map_add_layer(&project->writer, bytes_of_string(name), grid, (Point){side, side});
    layer->tiles = (MapSpan){0, 0};
    layer->offset = ldtk_offset(instance);
    layer->parallax = (Point){parallax_of(1 - json_number(def, "parallaxFactorX", 0)),
                              parallax_of(1 - json_number(def, "parallaxFactorY", 0))};
    layer->pattern = pattern_of_opacity(json_number(instance, "__opacity", 1));
    layer->flags = json_number(instance, "visible", 1) != 0 ? 0 : LAYER_HIDDEN;
    return layer;
}

static int32_t swatch_of(Ldtk *project, const cJSON *value, Point size) {
    uint32_t rgb = 0;
    Argb colour = palette_parse_rgb(bytes_of_string(json_text(value, "color", "")), &rgb)
                      ? 0xFF000000 | rgb
                      : 0;
    return tile_art_add(&project->tile_art, raster_sample((Raster){{1, 1}, .pixels = &colour},
                                                          box_at(0, 0, 1, 1), size));
}

// A tile for each value, after one for zero, so that most lie at their number.
static bool add_values(Ldtk *project, const cJSON *def, bool is_coloured, MapLayer *layer,
                       Table *rows) {
    MapWriter *writer = &project->writer;
    layer->tiles = (MapSpan){(uint32_t)writer->tiles.count, 1};
    LIST_ADD(&writer->tiles)->sprite = TILE_BLANK;
    JSON_EACH(value, def, "intGridValues") {
        if (!tile_art_afford(&project->tile_art, project->where, layer->cell)) {
            return false;
        }
        MapTile tile = {.sprite = is_coloured ? swatch_of(project, value, layer->cell) : TILE_BLANK,
                        .number = max_int(json_int(value, "value", (int)layer->tiles.count), 0),
                        .flags = flags_of_value(def, value)};
        json_add_property(writer, &tile.properties, "name", json_get(value, "identifier"));
        *LIST_ADD(&writer->tiles) = tile;
        *table_slot(rows, (uint64_t)tile.number) = (uint32_t)writer->tiles.count;
        layer->tiles.count++;
    }
    return true;
}

// A value that has no definition keeps its number.
static void set_value(MapWriter *writer, MapLayer *layer, Table *rows, int index, int value) {
    if (value < 1 || index < 0 || index >= layer->columns * layer->rows) {
        return;
    }
    uint32_t *row = table_slot(rows, (uint64_t)value);
    if (!*row && !map_is_full(writer)) {
        *LIST_ADD(&writer->tiles) = (MapTile){.sprite = TILE_BLANK, .number = value};
        *row = (uint32_t)writer->tiles.count;
        layer->tiles.count++;
    }
    map_layer_cells(writer, layer)[index] = *row;
}

static bool add_int_grid(Ldtk *project, const cJSON *instance, bool is_coloured) {
    MapLayer *layer = add_layer(project, instance, "");
    Table rows = {0};
    if (!layer || !add_values(project, def_of(project, instance), is_coloured, layer, &rows)) {
        return false;
    }
    layer->flags |= is_coloured ? 0 : LAYER_HIDDEN;
    int index = 0;
    JSON_EACH(value, instance, "intGridCsv") {
        set_value(&project->writer, layer, &rows, index++,
                  whole_within(json_as_number(value, 0), JSON_MAX_INT));
    }
    // Before LDtk 0.8, only cells that are set were listed, and values were counted from zero.
    for (const cJSON *old = index ? NULL : json_at(instance, "intGrid", 0); old; old = old->next) {
        set_value(&project->writer, layer, &rows, json_int(old, "coordId", -1),
                  json_int(old, "v", -1) + 1);
    }
    return map_check(&project->writer, project->where);
}

// All but the values of an IntGrid.
static bool add_instance(Ldtk *project, const cJSON *instance) {
    if (is_a(instance, "Entities")) {
        return ldtk_add_entities(project, instance);
    }
    bool is_int_grid = is_a(instance, "IntGrid");
    LdtkSet *set = set_of(project, instance);
    if (set) {
        return add_layer(project, instance, is_int_grid ? "_tiles" : "") &&
               ldtk_lay_tiles(project, instance, def_of(project, instance), set);
    }
    if (has_tiles(instance)) {
        return report_error(project->where,
                            "the layer '%s' has tiles but no tile set. Give it one.",
                            json_text(instance, "__identifier", ""));
    }
    return is_int_grid || add_layer(project, instance, "");
}

static bool add_background(Ldtk *project, const cJSON *level) {
    const cJSON *place = json_get(level, "__bgPos");
    const char *name = json_text(level, "bgRelPath", NULL);
    Raster image;
    if (!place || !name) {
        return true;
    }
    double crop[4];
    for (int i = 0; i < 4; i++) {
        crop[i] = json_as_number(json_at(place, "cropRect", i), 0);
    }
    Box part = box_at(whole_within(crop[0], JSON_MAX_INT), whole_within(crop[1], JSON_MAX_INT),
                      whole_within(crop[2], JSON_MAX_INT), whole_within(crop[3], JSON_MAX_INT));
    Point size = {
        whole_within(crop[2] * json_as_number(json_at(place, "scale", 0), 1), JSON_MAX_INT),
        whole_within(crop[3] * json_as_number(json_at(place, "scale", 1), 1), JSON_MAX_INT)};
    if (!tile_source_load(project->packer, &project->tile_art, project->where, name, NO_COLOUR_KEY,
                          &image) ||
        !tile_art_afford(&project->tile_art, project->where, size)) {
        return false;
    }
    MapLayer *layer =
        map_add_picture(&project->writer, BYTES_OF("background"), raster_sample(image, part, size));
    Point at = ldtk_pair(place, "topLeftPx");
    layer->offset = (Point){whole_within(at.x, MAP_MAX_OFFSET), whole_within(at.y, MAP_MAX_OFFSET)};
    layer->flags |=
        strcmp(json_text(level, "bgPos", ""), "Repeat") ? 0 : LAYER_REPEATS_X | LAYER_REPEATS_Y;
    return true;
}

static bool begin_level(Ldtk *project, const cJSON *level, int grid) {
    static const char *const FACTS[][2] = {{"name", "identifier"},  {"iid", "iid"},
                                           {"world_x", "worldX"},   {"world_y", "worldY"},
                                           {"depth", "worldDepth"}, {"background", "__bgColor"}};
    MapWriter *writer = &project->writer;
    Point size = json_point(level, "pxWid", "pxHei", (Point){0, 0});
    if (!map_check_tile_size(project->where, (Point){grid, grid})) {
        return false;
    }
    writer->tile_art = &project->tile_art;
    writer->is = (MapHeader){.columns = (size.x + grid - 1) / grid,
                             .rows = (size.y + grid - 1) / grid,
                             .tile = {grid, grid},
                             .parallax_origin = {size.x / 2, size.y / 2},
                             .bounds = box_at(0, 0, size.x, size.y)};
    ldtk_add_fields(writer, &writer->is.properties, level);
    for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
        json_add_property(writer, &writer->is.properties, FACTS[i][0],
                          json_get(level, FACTS[i][1]));
    }
    project->level++;
    project->composed = (Table){0};
    return map_check_layer(writer, project->where, (Point){writer->is.columns, writer->is.rows});
}

static bool read_level(Ldtk *project, const cJSON *level) {
    Nodes instances = {0};
    bool level_has_tiles = false;
    JSON_EACH(instance, level, "layerInstances") {
        if (instances.count == MAP_MAX_LAYERS) {
            return report_error(project->where, "a level may have %d layers. Remove some.",
                                MAP_MAX_LAYERS);
        }
        *LIST_ADD(&instances) = instance;
        level_has_tiles |= has_tiles(instance);
    }
    bool ok = begin_level(project, level, choose_grid(project, &instances)) &&
              add_background(project, level);
    for (size_t i = instances.count; ok && i > 0; i--) { // LDtk lists the front one first.
        ok = add_instance(project, instances.items[i - 1]);
    }
    // Values go in front of all that is drawn, so that they are what ct_tile finds.
    for (size_t i = instances.count; ok && i > 0; i--) {
        ok = !is_a(instances.items[i - 1], "IntGrid") ||
             add_int_grid(project, instances.items[i - 1], !level_has_tiles);
    }
    return ok && map_check(&project->writer, project->where);
}

static cJSON *load_level(Ldtk *project, const char *name) {
    const char *path = source_beside(project->packer, project->where, name);
    if (path && !table_add(&project->level_files, source_identity(path))) {
        report_error(project->where, "two levels name the file '%s'. Save the project again.",
                     name);
        return NULL;
    }
    return path ? json_load(project->packer, path) : NULL;
}

static bool add_level(Ldtk *project, const cJSON *level, const char *name, PackedAsset *asset) {
    cJSON *apart = NULL;
    if (!json_get(level, "layerInstances") && json_get(level, "externalRelPath")) {
        level = apart = load_level(project, json_text(level, "externalRelPath", ""));
    }
    if (!level || !read_level(project, level)) {
        return false;
    }
    cJSON_Delete(apart);
    PackedAsset made = {.path = asset->path, .report = asset->report};
    map_finish(&project->writer, NULL, &made);
    *LIST_ADD(&asset->levels) = (Level){name, made.bytes};
    project->size_bytes += made.bytes.size;
    return (project->size_bytes <= PROJECT_MAX_BYTES && asset->levels.count <= CART_MAX_ASSETS) ||
           report_error(project->where, "a project may have %d levels, of %d MiB in all. Split it.",
                        CART_MAX_ASSETS, PROJECT_MAX_BYTES / MIB);
}

// A level's name takes its world's in front only where that is needed to tell two apart.
static bool add_worlds(Ldtk *project, PackedAsset *asset) {
    Nodes worlds = {0};
    Table uses = {0};
    *LIST_ADD(&worlds) = project->root; // Which is the only one, unless it has no levels.
    JSON_EACH(world, project->root, "worlds") {
        *LIST_ADD(&worlds) = world;
    }
    EACH(world, &worlds) {
        JSON_EACH(level, *world, "levels") {
            ++*table_slot(&uses, key_of(json_text(level, "identifier", "")));
        }
    }
    EACH(world, &worlds) {
        JSON_EACH(level, *world, "levels") {
            const char *name = json_text(level, "identifier", "");
            if (table_get(&uses, key_of(name)) > 1) {
                name = heap_format("%.64s_%s", json_text(*world, "identifier", ""), name);
            }
            if (!add_level(project, level, name, asset)) {
                return false;
            }
        }
    }
    return true;
}

bool import_ldtk(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    Ldtk project = {
        .packer = packer, .where = asset_where(asset), .root = json_load(packer, asset->path)};
    ldtk_index_sets(&project);
    index_defs(&project, "entities");
    index_defs(&project, "layers");
    if (!project.root || !add_worlds(&project, asset)) {
        return false;
    }
    if (asset->levels.count == 0) {
        return report_error(project.where,
                            "there are no levels here. Save the project from LDtk again.");
    }
    buffer_add(&asset->bytes, asset->levels.items->bytes.data, asset->levels.items->bytes.size);
    asset->tile_art = project.tile_art.list;
    return true;
}
