// .map files: see docs/assets.md.
#include "kernel/base/utf8.h"
#include "kernel/cart/constants.h"
#include "tools/pack/data/map_writer.h"
#include "tools/pack/formats/legend.h"
#include "tools/pack/formats/readers.h"

// What a character of the legend stands for.
typedef struct {
    uint32_t cell;
    bool is_object;
    MapObject object;
} Meaning;

typedef struct {
    const Assets *all;
    Drawing drawing;
    const PackedAsset *usual_sprite; // From `tiles = NAME`.
    Meaning *meanings;               // For each line of the legend.
    MapWriter writer;
} MapReader;

// NULL, with an error now or earlier.
static const PackedAsset *find_sprite(const MapReader *reader, Where where, Bytes name) {
    const PackedAsset *sprite =
        assets_find(reader->all, ASSET_SPRITE, heap_format("%.*s", WORD_ARGS(name)));
    if (!sprite) {
        report_error(where,
                     "there is no sprite '%.*s'. Name a picture in assets/, with its folders if "
                     "another has its name.",
                     WORD_ARGS(name));
    }
    return sprite && sprite->is_imported ? sprite : NULL;
}

static bool check_picture(MapReader *reader, Where where, const PackedAsset *sprite,
                          uint64_t frame) {
    const Picture *picture = &sprite->picture;
    Point *size = &reader->writer.is.tile;
    if (size->x == 0) {
        *size = (Point){picture->width, picture->height};
    }
    if (picture->cells) {
        return report_error(where,
                            "%s is character art, and tiles are pixels. Draw it with ct_sprite.",
                            sprite->constant);
    }
    const char *how = heap_format("Set `frame` under [asset %s] in cart.ini.",
                                  sprite->is_renamed ? sprite->name : path_stem(sprite->path));
    if (frame >= (uint64_t)picture->frames) {
        return report_error(where, "%s has frames 0 to %d. %s", sprite->constant,
                            picture->frames - 1,
                            picture->frames == 1 ? how : "Choose one of those.");
    }
    if (max_int(picture->width, picture->height) > MAP_MAX_TILE_SIDE) {
        return report_error(where, "a tile may be %d pixels a side. %s", MAP_MAX_TILE_SIDE, how);
    }
    return (picture->width == size->x && picture->height == size->y) ||
           report_error(where, "%s is %dx%d, and this map's first tile is %dx%d. %s",
                        sprite->constant, picture->width, picture->height, size->x, size->y, how);
}

// Takes a word of the form NAME=VALUE.
static bool take_property(MapWriter *writer, MapSpan *list, Bytes word) {
    const uint8_t *equals = memchr(word.data, '=', word.size);
    if (equals) {
        uint32_t at = (uint32_t)(equals - word.data);
        map_add_property(writer, list, bytes_slice(word, 0, at),
                         bytes_slice(word, at + 1, word.size - at - 1));
    }
    return equals;
}

static bool take_flag(MapTile *tile, Bytes word) {
    static const char *const FLIPS[] = {"flip_x", "flip_y"};
    int flip = word_find(word, FLIPS, COUNT_OF(FLIPS));
    uint32_t flag = tile_flag_named(word);
    tile->flips |= flip < 0 ? 0 : 1U << flip;
    tile->flags |= flag;
    return flip >= 0 || flag;
}

// A tile's animation steps through tiles of its own, which follow it in the table.
static bool animate(MapReader *reader, Where where, size_t index,
                    const PackedAnimation *animation) {
    MapWriter *writer = &reader->writer;
    if (animation->steps.count > MAP_MAX_STEPS) {
        return report_error(where, "a tile's animation may have %d frames.", MAP_MAX_STEPS);
    }
    MapTile face = writer->tiles.items[index];
    writer->tiles.items[index].steps =
        (MapSpan){(uint32_t)writer->steps.count, (uint32_t)animation->steps.count};
    uint32_t end_ms = 0;
    EACH(step, &animation->steps) {
        face.frame = step->frame;
        end_ms += step->ms;
        *LIST_ADD(&writer->steps) = (MapStep){(uint32_t)writer->tiles.count, end_ms};
        *LIST_ADD(&writer->tiles) = face;
    }
    return true;
}

// [SPRITE | blank] [FRAME | ANIMATION] [FLAG ...] [NAME=VALUE ...]
static bool parse_tile(MapReader *reader, const LegendLine *line, uint32_t *cell) {
    Bytes key = line->key;
    MapTile tile = {.sprite = TILE_BLANK, .number = (int32_t)utf8_take(&key)};
    const PackedAsset *sprite = reader->usual_sprite;
    const PackedAnimation *animation = NULL;
    bool is_blank = false;
    uint64_t frame = 0;
    Bytes rest = line->value;
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        bool is_first = word.data == line->value.data;
        if (take_flag(&tile, word) || take_property(&reader->writer, &tile.properties, word) ||
            word_number(word, UINT64_MAX, &frame)) {
            continue;
        }
        if (is_first && word_is(word, "blank")) {
            is_blank = true;
        } else if (!is_blank && sprite && animations_find(&sprite->animations, word)) {
            animation = animations_find(&sprite->animations, word);
        } else if (!is_first) {
            return report_error(line->where,
                                "expected a frame's number, an animation, flip_x, flip_y, solid, "
                                "one_way, another flag or NAME=VALUE, not '%.*s'.%s",
                                WORD_ARGS(word),
                                report_suggestion(word, TILE_FLAG_NAMES, TILE_FLAG_COUNT));
        } else {
            frame = 0;
            sprite = find_sprite(reader, line->where, word);
            if (!sprite) {
                return false;
            }
        }
    }
    if (!is_blank) {
        if (!sprite) {
            return report_error(line->where,
                                "of which sprite? Put `tiles = NAME` above this line.");
        }
        if (!check_picture(reader, line->where, sprite, frame)) {
            return false;
        }
        tile.sprite = (int32_t)(sprite - reader->all->list.items);
        tile.frame = (uint32_t)frame;
    }
    *LIST_ADD(&reader->writer.tiles) = tile;
    *cell = (uint32_t)reader->writer.tiles.count;
    return !animation || animate(reader, line->where, *cell - 1, animation);
}

// TYPE [NAME=VALUE ...]
static bool parse_object(MapWriter *writer, const LegendLine *line, Bytes rest, MapObject *object) {
    Bytes type = word_take(&rest);
    object->type = map_add_text(writer, type);
    object->name = map_add_text(writer, line->key);
    bool ok = type.size > 0 && !memchr(type.data, '=', type.size);
    for (Bytes word = word_take(&rest); ok && word.size; word = word_take(&rest)) {
        ok = take_property(writer, &object->properties, word);
    }
    return ok || report_error(line->where, "write an object as `object TYPE`, then any properties "
                                           "as NAME=VALUE, without spaces.");
}

static bool parse_meaning(MapReader *reader, const LegendLine *line, Meaning *meaning) {
    Bytes rest = line->value;
    meaning->is_object = word_is(word_take(&rest), "object");
    return meaning->is_object
               ? parse_object(&reader->writer, line, rest, &meaning->object)
               : word_is(line->value, "none") || parse_tile(reader, line, &meaning->cell);
}

static bool has_legend(const MapReader *reader) {
    return reader->drawing.legend.count > (legend_setting(&reader->drawing, "tiles") != NULL);
}

static bool read_legend(MapReader *reader, Where file) {
    bool ok = true;
    reader->meanings = heap_take(reader->drawing.legend.count, sizeof *reader->meanings);
    EACH(line, &reader->drawing.legend) {
        if (character_count(line->key) == 1) {
            ok &=
                parse_meaning(reader, line, &reader->meanings[line - reader->drawing.legend.items]);
        } else if (word_is(line->key, "tiles")) {
            reader->usual_sprite = find_sprite(reader, line->where, line->value);
            if (!reader->usual_sprite) {
                return false;
            }
        } else {
            ok = report_error(line->where,
                              "expected `tiles` or one character before the `=`, not "
                              "'%.*s'.%s",
                              WORD_ARGS(line->key),
                              report_suggestion(line->key, (const char *[]){"tiles"}, 1));
        }
    }
    if (reader->writer.is.tile.x == 0) {
        const Picture *usual = reader->usual_sprite ? &reader->usual_sprite->picture : NULL;
        reader->writer.is.tile = usual ? (Point){min_int(usual->width, MAP_MAX_TILE_SIDE),
                                                 min_int(usual->height, MAP_MAX_TILE_SIDE)}
                                       : (Point){1, 1};
    }
    return ok && (has_legend(reader) ||
                  report_error(file, "the map has no legend. Start it with lines such "
                                     "as `tiles = NAME` and `# = 0`."));
}

static bool measure(MapReader *reader) {
    MapHeader *is = &reader->writer.is;
    is->columns = 1;
    int rows = 0;
    int layers = 0;
    EACH(row, &reader->drawing.rows) {
        rows = row->starts_part ? 1 : rows + 1;
        layers += row->starts_part;
        is->rows = max_int(is->rows, rows);
        is->columns = max_int(is->columns, character_count(row->text));
        if (max_int(is->rows, is->columns) > MAP_MAX_SIDE || layers > MAP_MAX_LAYERS ||
            (int64_t)is->rows * is->columns * layers > MAP_MAX_CELLS) {
            return report_error(row->where,
                                "a map may have %d tiles a side, %d layers, and %d "
                                "cells in all. Split it.",
                                MAP_MAX_SIDE, MAP_MAX_LAYERS, MAP_MAX_CELLS);
        }
    }
    return true;
}

static void place_object(MapWriter *writer, MapObject object, Point at) {
    object.id = (uint32_t)writer->objects.count + 1;
    object.w = (float)writer->is.tile.x;
    object.h = (float)writer->is.tile.y;
    object.x = (float)at.x * object.w;
    object.y = (float)at.y * object.h;
    *LIST_ADD(&writer->objects) = object;
}

static bool read_row(MapReader *reader, const Row *row, int y, uint32_t *cells) {
    Bytes rest = row->text;
    for (int x = 0; rest.size; x++) {
        Bytes character = character_take(&rest);
        const LegendLine *line = drawing_look_up(&reader->drawing, character);
        if (line) {
            const Meaning *meaning = &reader->meanings[line - reader->drawing.legend.items];
            cells[x] = meaning->cell;
            if (meaning->is_object) {
                place_object(&reader->writer, meaning->object, (Point){x, y});
            }
        } else if (character.data[0] == '\t') {
            return report_error(row->where, "a tab has no one width. Use '.' for empty cells.");
        } else if (character.data[0] != '.' && character.data[0] != ' ') {
            drawing_report_unknown(&reader->drawing, row->where, character, "0");
        }
    }
    return true;
}

bool text_map_parse(TextFile *file, const Assets *all, PackedAsset *asset) {
    MapReader reader = {.all = all};
    if (!drawing_read(&reader.drawing, *file, ASSET_MAP)) {
        return false;
    }
    // Spaces at the end of a row are cells only where the legend gives them a meaning.
    if (drawing_look_up(&reader.drawing, BYTES_OF(" "))) {
        EACH(row, &reader.drawing.rows) {
            row->text.size += row->spaces;
        }
    }
    // The rows have mistakes of their own to report, unless there is no legend to hold them to.
    bool ok = read_legend(&reader, file->where);
    if (!has_legend(&reader) || !measure(&reader)) {
        return false;
    }
    MapWriter *writer = &reader.writer;
    Point grid = {writer->is.columns, writer->is.rows};
    const MapLayer *layer = NULL;
    int y = 0;
    EACH(row, &reader.drawing.rows) {
        y = row->starts_part ? 0 : y + 1;
        if (row->starts_part) {
            layer = map_add_layer(writer, BYTES_OF(""), grid, writer->is.tile);
        }
        if (!read_row(&reader, row, y, map_layer_cells(writer, layer) + (size_t)y * grid.x) ||
            !map_check(writer, row->where)) {
            return false;
        }
    }
    if (!ok || reader.drawing.unknown.count > 0) {
        return false;
    }
    map_finish(writer, all, asset);
    return true;
}
