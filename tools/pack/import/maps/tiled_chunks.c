// The cells of Tiled's layers, in each of their encodings.
#include <stdlib.h>

#include "tools/pack/import/maps/tiled.h"
#include "tools/pack/import/unpack.h"

// Some tools write a flipped gid as a negative number.
uint32_t tiled_gid(const cJSON *value) {
    return (uint32_t)(int64_t)json_as_number(value, 0);
}

static bool read_array(const cJSON *data, uint32_t *gids, size_t count) {
    const cJSON *item = data->child;
    for (; item && count > 0; item = item->next, count--) {
        *gids++ = tiled_gid(item);
    }
    return !item && count == 0;
}

static bool read_csv(const char *text, uint32_t *gids, size_t count) {
    static const char GAPS[] = ", \t\r\n";
    for (char *end = NULL; *(text += strspn(text, GAPS)) && count > 0; text = end, count--) {
        *gids++ = (uint32_t)strtoll(text, &end, 10);
        if (end == text) {
            return false;
        }
    }
    return !*text && count == 0;
}

static bool read_base64(const char *text, const char *compression, uint32_t *gids, size_t count) {
    size_t size_bytes = count * sizeof *gids;
    Buffer packed;
    bool ok = unpack_base64(text, &packed);
    if (*compression) {
        ok = ok && (strcmp(compression, "zstd") ? unpack_zlib : unpack_zstd)(buffer_bytes(&packed),
                                                                             gids, size_bytes);
    } else {
        ok = ok && packed.size == size_bytes && memcpy(gids, packed.data, size_bytes);
    }
    heap_free(packed.data);
    return ok;
}

static bool decode(Where where, const cJSON *layer, const cJSON *data, const Chunk *chunk) {
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd"};
    const char *encoding = json_text(layer, "encoding", "csv");
    const char *compression = json_text(layer, "compression", "");
    bool is_base64 = !strcmp(encoding, "base64");
    if ((!is_base64 && strcmp(encoding, "csv") != 0) ||
        word_find(bytes_of_string(compression), COMPRESSIONS, COUNT_OF(COMPRESSIONS)) < 0) {
        return report_error(
            where,
            "the layer format '%s %s' is unknown. Choose CSV or Base64 in the map's "
            "properties.",
            encoding, compression);
    }
    Point size = box_size(chunk->cells);
    size_t count = (size_t)size.x * size.y;
    const char *text = cJSON_GetStringValue(data);
    return (!text       ? read_array(data, chunk->gids, count)
            : is_base64 ? read_base64(text, compression, chunk->gids, count)
                        : read_csv(text, chunk->gids, count)) ||
           report_error(
               where,
               "the data of layer '%s' is damaged, or is not %dx%d tiles. Save the map again.",
               json_text(layer, "name", ""), size.x, size.y);
}

static bool add_chunk(Tiled *map, const TiledLayer *layer, const cJSON *node, Point at,
                      Point size) {
    Where where = tiled_where(map, map->path, node);
    const cJSON *data = json_get(node, "data");
    if (!data || (cJSON_IsString(data) && !word_trim(bytes_of_string(data->valuestring)).size) ||
        (cJSON_IsArray(data) && !data->child)) {
        return true;
    }
    if (!map_check_layer(&map->writer, where, size)) {
        return false;
    }
    map->cell_count += (size_t)size.x * size.y;
    if (map->cell_count > MAP_MAX_CELLS) {
        return report_error(where, "a map may have %d cells in all. Split it.", MAP_MAX_CELLS);
    }
    Chunk *chunk = LIST_ADD(&map->chunks);
    *chunk = (Chunk){(size_t)(layer - map->layers.items), box_at(at.x, at.y, size.x, size.y),
                     heap_take((size_t)size.x * size.y, sizeof *chunk->gids)};
    return decode(where, layer->node, data, chunk);
}

bool tiled_read_chunks(Tiled *map, const TiledLayer *layer) {
    const Point none = {0, 0};
    JSON_EACH(node, layer->node, "chunks") {
        if (!add_chunk(map, layer, node, json_point(node, "x", "y", none),
                       json_point(node, "width", "height", none))) {
            return false;
        }
    }
    Point whole = json_point(map->root, "width", "height", none);
    return add_chunk(map, layer, layer->node, json_point(layer->node, "x", "y", none),
                     json_point(layer->node, "width", "height", whole));
}
