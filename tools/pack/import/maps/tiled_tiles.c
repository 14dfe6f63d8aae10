// From Tiled's gids to the map's own tiles. The console flips, so only a diagonal flip, a tint, a
// translucent object or a change of size needs a picture of its own.
#include "kernel/base/hash.h"
#include "kernel/cart/constants.h"
#include "tools/pack/import/maps/tiled.h"
#include "tools/pack/import/pictures/blend.h"

Argb tiled_tint(Argb pixel, uint32_t tint) {
    Argb tinted = pixel & 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
        tinted |= (Argb)level_times((int)(pixel >> shift & 255), (int)(tint >> shift & 255))
                  << shift;
    }
    return tinted;
}

void tiled_tint_all(Raster raster, uint32_t tint) {
    for (size_t i = 0; tint != NO_TINT && i < (size_t)raster.size.x * raster.size.y; i++) {
        raster.pixels[i] = tiled_tint(raster.pixels[i], tint);
    }
}

static void dither(Raster raster, uint32_t pattern) {
    for (int y = 0; y < raster.size.y; y++) {
        for (int x = 0; x < raster.size.x; x++) {
            *raster_at(raster, x, y) = pattern_has(pattern, x, y) ? *raster_at(raster, x, y) : 0;
        }
    }
}

// How large a tile is drawn, before any diagonal flip.
static Point size_shown(const TileSet *set, Point size, Point cell) {
    if (!set->fills_cell || size.x < 1 || size.y < 1) {
        return size;
    }
    Point fitted = {whole_within((double)size.x * cell.y / size.y, cell.x),
                    whole_within((double)size.y * cell.x / size.x, cell.y)};
    return set->keeps_shape ? (Point){max_int(fitted.x, 1), max_int(fitted.y, 1)} : cell;
}

// A tile stands on its cell's bottom left corner, or if it is fitted, in the middle.
static Point offset_of(const TileSet *set, const SetTile *tile, Point shown, Point size,
                       Point cell) {
    Point own = box_size(tile->part);
    Point slack =
        set->fills_cell ? (Point){(cell.x - shown.x) / 2, (cell.y - shown.y) / 2} : (Point){0, 0};
    return (Point){whole_within(slack.x + (double)set->offset.x * shown.x / own.x, SPRITE_MAX_SIDE),
                   whole_within(cell.y - size.y - slack.y + (double)set->offset.y * shown.y / own.y,
                                SPRITE_MAX_SIDE)};
}

static uint64_t key_for(Style style, uint32_t gid) {
    return hash_bytes(&style, sizeof style, gid);
}

// The tile's place in the map's table plus one, or zero after an error. It is not yet animated.
static uint32_t face_of(Tiled *map, const SetTile *tile, Style style, uint32_t diagonal) {
    uint32_t *row = table_slot(&map->rows, key_for(style, tile->gid | diagonal));
    if (*row) {
        return *row;
    }
    const TileSet *set = &map->sets.items[tile->set];
    Where where = tiled_where(map, set->path, set->node);
    Point cell = map->writer.is.tile;
    Point shown = size_shown(set, box_size(tile->part), cell);
    if (!tile_art_afford(&map->tile_art, where, shown) || !map_check(&map->writer, where)) {
        return 0;
    }
    Raster raster = raster_sample(tile->image, tile->part, shown);
    raster = diagonal ? raster_transposed(raster) : raster;
    tiled_tint_all(raster, style.tint);
    if (style.object_pattern) {
        dither(raster, style.object_pattern);
    }
    MapTile made = {.offset = offset_of(set, tile, shown, raster.size, cell),
                    .number = (int32_t)tile->gid - 1,
                    .flags = tile->flags | style.flags,
                    .properties = tile->properties};
    made.sprite = tile_art_add(&map->tile_art, raster);
    *LIST_ADD(&map->writer.tiles) = made;
    tiled_shape_tile(map, tile, shown, diagonal);
    *row = (uint32_t)map->writer.tiles.count;
    return *row;
}

static bool animate(Tiled *map, const SetTile *tile, Style style, uint32_t diagonal, uint32_t row) {
    enum { HELD_MS = 1 << 21 }; // Tiled stops at a frame of no length. All the steps fit 32 bits.
    MapWriter *writer = &map->writer;
    const TileSet *set = &map->sets.items[tile->set];
    MapSpan steps = {(uint32_t)writer->steps.count, 0};
    uint32_t end_ms = 0;
    JSON_EACH(frame, tile->node, "animation") {
        const SetTile *shown =
            tiled_find_tile(map, set->first_gid + (uint32_t)json_int(frame, "tileid", 0));
        if (steps.count++ == MAP_MAX_STEPS) {
            return report_error(tiled_where(map, set->path, frame),
                                "the animation of tile %u may have %d frames. Shorten it in Tiled.",
                                tile->gid - set->first_gid, MAP_MAX_STEPS);
        }
        if (!shown && !map->has_warned_of_frame) { // As is left when a picture is cropped.
            report_warning(
                tiled_where(map, set->path, frame),
                "the animation of tile %u has a frame that its tile set lacks, so the tile itself stands in, as for any like it.",
                tile->gid - set->first_gid);
            map->has_warned_of_frame = true;
        }
        uint32_t face = face_of(map, shown ? shown : tile, style, diagonal);
        if (!face) {
            return false;
        }
        int ms = json_int(frame, "duration", 0);
        end_ms += (uint32_t)(ms > 0 ? min_int(ms, HELD_MS) : HELD_MS);
        *LIST_ADD(&writer->steps) = (MapStep){face - 1, end_ms};
    }
    writer->tiles.items[row - 1].steps = steps;
    return map_check(writer, tiled_where(map, set->path, tile->node));
}

static uint32_t row_of(Tiled *map, const SetTile *tile, Style style, uint32_t diagonal) {
    uint32_t row = face_of(map, tile, style, diagonal);
    bool is_ready = !row || !tile->node || map->writer.tiles.items[row - 1].steps.count > 0;
    return is_ready || animate(map, tile, style, diagonal, row) ? row : 0;
}

// Every tile gets a row, in order, so that a cart can place one that the map has nowhere. Where
// tile sets overlap, a gid is the later one's.
bool tiled_span(Tiled *map, Style style, MapSpan *span) {
    uint32_t *first = table_slot(&map->spans, key_for(style, 0));
    bool ok = true;
    if (!*first) {
        *first = (uint32_t)map->writer.tiles.count + 1;
        for (size_t i = 0; ok && i < map->own_tile_count; i++) {
            ok = face_of(map, tiled_find_tile(map, map->tiles.items[i].gid), style, 0);
        }
        map->span_length = (uint32_t)map->writer.tiles.count + 1 - *first;
        for (size_t i = 0; ok && i < map->own_tile_count; i++) {
            ok = row_of(map, tiled_find_tile(map, map->tiles.items[i].gid), style, 0);
        }
    }
    *span = (MapSpan){*first - 1, map->span_length};
    return ok;
}

bool tiled_cell(Tiled *map, Where where, Style style, uint32_t gid, uint32_t *cell) {
    const SetTile *tile = tiled_find_tile(map, gid);
    *cell = 0;
    if (!tile) {
        if (gid & GID_MASK && !map->has_warned_of_gid) {
            report_warning(where,
                           "no tile set has the gid %u, so it is left out, as are any like it.",
                           gid & GID_MASK);
            map->has_warned_of_gid = true;
        }
        return true;
    }
    uint32_t flips = (gid & GID_FLIP_X ? CT_FLIP_X : 0) | (gid & GID_FLIP_Y ? CT_FLIP_Y : 0);
    uint32_t row = row_of(map, tile, style, gid & GID_DIAGONAL);
    *cell = row | flips << CELL_FLIP_SHIFT;
    return row;
}
