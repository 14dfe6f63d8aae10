// .map files: see docs/assets.md.
#include "kernel/host/constants.h"
#include "tools/pack/assets.h"
#include "tools/pack/import/legend.h"

typedef struct {
    const Assets *all;
    Drawing drawing;
    const PackedAsset *usual_sprite; // From `tiles = NAME`.
    uint32_t *cells;                 // For each line of the legend.
    Buffer tiles;
    Map map; // Its sizes.
} MapReader;

// NULL, with an error now or earlier.
static const PackedAsset *find_sprite(const MapReader *reader, Where where, Bytes name) {
    const PackedAsset *sprite =
        assets_find(reader->all, ASSET_SPRITE, path_stem(heap_format("%.*s", WORD_ARGS(name))));
    if (!sprite) {
        report_error(where, "there is no sprite '%.*s'. Name a picture in assets/.",
                     WORD_ARGS(name));
    }
    return sprite && sprite->is_imported ? sprite : NULL;
}

static bool add_tile(MapReader *reader, Where where, const PackedAsset *sprite, uint64_t frame) {
    const Picture *picture = &sprite->picture;
    Map *map = &reader->map;
    if (map->tile_count == 0) {
        map->tile_width = picture->width;
        map->tile_height = picture->height;
    }
    if (picture->cells) {
        return report_error(where,
                            "%s is character art, and tiles are pixels. Draw it with ct_sprite.",
                            sprite->constant);
    }
    const char *how =
        heap_format("Set `frame` under [asset %s] in cart.ini.", path_stem(sprite->path));
    if (frame >= (uint64_t)picture->frames) {
        return report_error(where, "%s has frames 0 to %d. %s", sprite->constant,
                            picture->frames - 1,
                            picture->frames == 1 ? how : "Choose one of those.");
    }
    if (max_int(picture->width, picture->height) > MAP_MAX_TILE_SIDE) {
        return report_error(where, "a tile may be %d pixels a side. %s", MAP_MAX_TILE_SIDE, how);
    }
    if (picture->width != map->tile_width || picture->height != map->tile_height) {
        return report_error(where, "%s is %dx%d, and this map's first tile is %dx%d. %s",
                            sprite->constant, picture->width, picture->height, map->tile_width,
                            map->tile_height, how);
    }
    buffer_add_u32(&reader->tiles, (uint32_t)(sprite - reader->all->list.items));
    buffer_add_u32(&reader->tiles, (uint32_t)frame);
    buffer_add_u32(&reader->tiles, 0);
    map->tile_count++;
    return true;
}

// [SPRITE] [FRAME] [flip_x] [flip_y], or `none`.
static bool parse_tile(MapReader *reader, const LegendLine *line, uint32_t *cell) {
    if (word_is(line->value, "none")) {
        return true;
    }
    const PackedAsset *sprite = reader->usual_sprite;
    uint64_t frame = 0;
    Bytes rest = line->value;
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        if (word_is(word, "flip_x") || word_is(word, "flip_y")) {
            *cell |= (uint32_t)(word_is(word, "flip_x") ? CT_FLIP_X : CT_FLIP_Y) << CELL_FLIP_SHIFT;
        } else if (word_number(word, UINT64_MAX, &frame)) {
            continue;
        } else if (word.data != line->value.data) {
            return report_error(line->where,
                                "expected a frame's number, flip_x or flip_y, not "
                                "'%.*s'.",
                                WORD_ARGS(word));
        } else {
            frame = 0;
            sprite = find_sprite(reader, line->where, word);
            if (!sprite) {
                return false;
            }
        }
    }
    if (!sprite) {
        return report_error(line->where, "of which sprite? Put `tiles = NAME` above this line.");
    }
    *cell |= reader->map.tile_count + 1;
    return add_tile(reader, line->where, sprite, frame);
}

static bool read_legend(MapReader *reader, const char *path) {
    bool ok = true;
    reader->cells = heap_take(reader->drawing.legend.count, sizeof *reader->cells);
    EACH(line, &reader->drawing.legend) {
        if (character_count(line->key) == 1) {
            ok &= parse_tile(reader, line, &reader->cells[line - reader->drawing.legend.items]);
        } else if (word_is(line->key, "tiles")) {
            reader->usual_sprite = find_sprite(reader, line->where, line->value);
            if (!reader->usual_sprite) {
                return false;
            }
        } else {
            ok = report_error(line->where,
                              "expected `tiles` or one character before the `=`, not "
                              "'%.*s'.",
                              WORD_ARGS(line->key));
        }
    }
    return ok && (reader->map.tile_count > 0 ||
                  report_error((Where){path, 0}, "the map has no legend. Start it with lines such "
                                                 "as `tiles = NAME` and `# = 0`."));
}

static bool measure(MapReader *reader) {
    Map *map = &reader->map;
    int rows = 0;
    EACH(row, &reader->drawing.rows) {
        rows = row->starts_part ? 1 : rows + 1;
        map->layers += row->starts_part;
        map->rows = max_int(map->rows, rows);
        map->columns = max_int(map->columns, character_count(row->text));
        if (max_int(map->rows, map->columns) > MAP_MAX_SIDE || map->layers > MAP_MAX_LAYERS ||
            (int64_t)map->rows * map->columns * map->layers > MAP_MAX_CELLS) {
            return report_error(row->where,
                                "a map may have %d tiles a side, %d layers, and %d "
                                "cells in all. Split it.",
                                MAP_MAX_SIDE, MAP_MAX_LAYERS, MAP_MAX_CELLS);
        }
    }
    return true;
}

static bool read_row(const MapReader *reader, const Row *row, uint8_t *to) {
    for (Bytes rest = row->text; rest.size; to += sizeof(uint32_t)) {
        Bytes character = character_take(&rest);
        const LegendLine *line = drawing_look_up(&reader->drawing, character);
        if (line) {
            put_u32(to, reader->cells[line - reader->drawing.legend.items]);
        } else if (character.data[0] == '\t') {
            return report_error(row->where, "a tab has no one width. Use '.' for empty cells.");
        } else if (character.data[0] != '.' && character.data[0] != ' ') {
            return report_error(row->where,
                                "'%.*s' is not in the legend. Add a line such as "
                                "`%.*s = 0` above the map.",
                                WORD_ARGS(character), WORD_ARGS(character));
        }
    }
    return true;
}

bool import_text_map(PackedAsset *asset, const Assets *all) {
    MapReader reader = {.all = all};
    if (!drawing_read(&reader.drawing, asset->path, "[layer]") ||
        !read_legend(&reader, asset->path) || !measure(&reader)) {
        return false;
    }
    const Map *map = &reader.map;
    const int32_t header[] = {map->columns,     map->rows,   map->tile_width,
                              map->tile_height, map->layers, (int32_t)map->tile_count};
    buffer_add(&asset->bytes, header, sizeof header);
    buffer_add(&asset->bytes, reader.tiles.data, reader.tiles.size);
    size_t row_bytes = map->columns * sizeof(uint32_t);
    uint8_t *to = NULL;
    EACH(row, &reader.drawing.rows) {
        to = row->starts_part ? buffer_add(&asset->bytes, NULL, row_bytes * map->rows)
                              : to + row_bytes;
        ENSURE(to); // The first row starts a part.
        if (!read_row(&reader, row, to)) {
            return false;
        }
    }
    return true;
}
