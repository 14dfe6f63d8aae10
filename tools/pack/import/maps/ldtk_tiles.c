// LDtk's tiles may be stacked, translucent or off the grid, and a cell of ours holds one tile. So a
// cell with anything but one plain tile gets a tile of its own, drawn from all that touch it.
#include <stdlib.h>

#include "kernel/cart/constants.h"
#include "tools/pack/import/maps/ldtk.h"
#include "tools/pack/import/pictures/blend.h"

enum { MAX_PIECES = 4 * MIB };

// The part of a tile that lies in one cell.
typedef struct {
    uint32_t cell;
    uint32_t order;
    Point at; // Of the whole tile, from that cell's top left.
    Point source;
    int32_t id; // -1 if the source is no tile of the set.
    uint8_t flips;
    uint8_t alpha;
    bool is_home; // The tile's middle is in this cell.
} Piece;

typedef struct {
    Ldtk *project;
    const LdtkSet *set;
    const MapLayer *layer;
    Point pivot; // What a tile of another size than the grid's is moved by.
    LIST(Piece) pieces;
} Mosaic;

static bool add_pieces(Mosaic *mosaic, const cJSON *tile) {
    int grid = mosaic->layer->cell.x;
    int side = mosaic->set->side;
    Point at = ldtk_pair(tile, "px");
    at = (Point){at.x + mosaic->pivot.x, at.y + mosaic->pivot.y};
    Piece piece = {.source = ldtk_pair(tile, "src"),
                   .flips = (uint8_t)(json_int(tile, "f", 0) & (CT_FLIP_X | CT_FLIP_Y)),
                   .alpha =
                       (uint8_t)max_int(whole_within(json_number(tile, "a", 1) * 255, 255), 0)};
    piece.id = ldtk_tile_id(mosaic->set, piece.source);
    Box cells = box_overlap((Box){floor_div(at.x, grid), floor_div(at.y, grid),
                                  floor_div(at.x + side - 1, grid) + 1,
                                  floor_div(at.y + side - 1, grid) + 1},
                            box_at(0, 0, mosaic->layer->columns, mosaic->layer->rows));
    for (int y = cells.top; y < cells.bottom; y++) {
        for (int x = cells.left; x < cells.right; x++) {
            if (mosaic->pieces.count == MAX_PIECES) {
                return report_error(mosaic->project->where,
                                    "a layer may have %d tiles. Split the level.", MAX_PIECES);
            }
            piece.cell = (uint32_t)(y * mosaic->layer->columns + x);
            piece.order = (uint32_t)mosaic->pieces.count;
            piece.at = (Point){at.x - x * grid, at.y - y * grid};
            piece.is_home = side > grid || (floor_div(at.x + side / 2, grid) == x &&
                                            floor_div(at.y + side / 2, grid) == y);
            *LIST_ADD(&mosaic->pieces) = piece;
        }
    }
    return true;
}

static int by_cell(const void *left, const void *right) {
    const Piece *a = left;
    const Piece *b = right;
    return a->cell != b->cell ? (int)a->cell - (int)b->cell : (int)a->order - (int)b->order;
}

// A translucent tile blends with what the cell has so far, and is dithered where it has nothing.
static void draw_piece(const LdtkSet *set, const Piece *piece, Raster cell) {
    uint32_t pattern = pattern_of_opacity(piece->alpha / 255.0);
    Box box = box_overlap(box_at(piece->at.x, piece->at.y, set->side, set->side),
                          box_at(0, 0, cell.size.x, cell.size.y));
    for (int y = box.top; y < box.bottom; y++) {
        int row = piece->flips & CT_FLIP_Y ? set->side - 1 - (y - piece->at.y) : y - piece->at.y;
        for (int x = box.left; x < box.right; x++) {
            int column =
                piece->flips & CT_FLIP_X ? set->side - 1 - (x - piece->at.x) : x - piece->at.x;
            Point source = {piece->source.x + column, piece->source.y + row};
            Argb above = raster_get(set->image, source.x, source.y);
            Argb *to = raster_at(cell, x, y);
            int dithered = pattern_has(pattern, x, y) ? 255 : 0;
            *to = blend(BLEND_NORMAL, *to, above, *to >> 31 ? piece->alpha : dithered);
            if (above && *to == above) {
                raster_copy_index(cell, (Point){x, y}, set->image, source);
            }
        }
    }
}

// It has the number and properties of the top tile that is at home there, and the flags of all
// such.
static uint32_t compose(const Mosaic *mosaic, const Piece *first, const Piece *end) {
    Ldtk *project = mosaic->project;
    MapWriter *writer = &project->writer;
    Raster raster = raster_new_like(mosaic->set->image, mosaic->layer->cell);
    MapTile made = {.number = max_int(end[-1].id, 0)};
    for (const Piece *piece = first; piece < end; piece++) {
        if (!tile_art_afford(&project->tile_art, project->where, raster.size)) {
            return 0;
        }
        draw_piece(mosaic->set, piece, raster);
        if (piece->is_home && piece->id >= 0) {
            const MapTile *plain =
                &writer->tiles.items[mosaic->set->span.first + (uint32_t)piece->id];
            made.number = plain->number;
            made.properties = plain->properties;
            made.flags |= plain->flags;
        }
    }
    made.sprite = tile_art_add(&project->tile_art, raster);
    uint32_t row = ldtk_add_tile(project, made);
    return map_check(writer, project->where) ? row : 0;
}

// Zero after an error.
static uint32_t cell_of(const Mosaic *mosaic, const Piece *first, const Piece *end) {
    bool is_plain = end - first == 1 && first->at.x == 0 && first->at.y == 0 &&
                    first->alpha == 255 && first->id >= 0 &&
                    mosaic->set->side == mosaic->layer->cell.x;
    return is_plain ? (mosaic->set->span.first + (uint32_t)first->id + 1) | (uint32_t)first->flips
                                                                                << CELL_FLIP_SHIFT
                    : compose(mosaic, first, end);
}

bool ldtk_lay_tiles(Ldtk *project, const cJSON *instance, const cJSON *def, LdtkSet *set) {
    MapWriter *writer = &project->writer;
    MapLayer *layer = &writer->layers.items[writer->layers.count - 1];
    if (!ldtk_use_set(project, set)) {
        return false;
    }
    layer->tiles = set->span;
    double slack = layer->cell.x - set->side;
    Mosaic mosaic = {
        .project = project,
        .set = set,
        .layer = layer,
        .pivot = {whole_within(json_number(def, "tilePivotX", 0) * slack, JSON_MAX_INT),
                  whole_within(json_number(def, "tilePivotY", 0) * slack, JSON_MAX_INT)}};
    bool ok = true;
    JSON_EACH(tile, instance, "autoLayerTiles") {
        ok = ok && add_pieces(&mosaic, tile);
    }
    JSON_EACH(tile, instance, "gridTiles") {
        ok = ok && add_pieces(&mosaic, tile);
    }
    if (!ok || mosaic.pieces.count == 0) {
        return ok;
    }
    qsort(mosaic.pieces.items, mosaic.pieces.count, sizeof(Piece), by_cell);
    const Piece *last = mosaic.pieces.items + mosaic.pieces.count;
    for (const Piece *first = mosaic.pieces.items, *end = first; ok && first < last; first = end) {
        while (end < last && end->cell == first->cell) {
            end++;
        }
        uint32_t cell = cell_of(&mosaic, first, end);
        map_layer_cells(writer, layer)[first->cell] = cell;
        ok = cell != 0;
    }
    heap_free(mosaic.pieces.items);
    return ok;
}
