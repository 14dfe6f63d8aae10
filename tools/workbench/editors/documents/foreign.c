#include "tools/workbench/editors/documents/foreign.h"

#include "gfx/paint.h"
#include "kernel/base/utf8.h"
#include "tools/pack/data/map_writer.h"
#include "tools/pack/data/names.h"
#include "tools/pack/formats/sketch.h"
#include "tools/pack/image.h"
#include "tools/pack/import/pictures/png_writer.h"
#include "tools/workbench/editors/documents/files.h"
#include "tools/workbench/editors/documents/frames.h"
#include "tools/workbench/editors/documents/history.h"

enum { PICTURE_MAX_SIDE = 2048 };

static Argb colour_in(const Cart *cart, uint8_t index) {
    const uint8_t *rgb = cart->palette.data + 3 * (size_t)index;
    return 3U * index < cart->palette.size
               ? 0xFF000000 | (Argb)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])
               : 0;
}

static Painter begin_picture(Point size) {
    size_t size_bytes = ((size_t)size.x + 64) * ((size_t)size.y + 64) + 4 * (size_t)KIB;
    uint8_t *block = heap_take(size_bytes + ARENA_ALIGN, 1);
    Canvas canvas = {.width = size.x,
                     .height = size.y,
                     .stride = size.x + 2 * CANVAS_PADDING,
                     .margin = CANVAS_PADDING};
    canvas.pixels = block + (size_t)canvas.stride * (CANVAS_PADDING + 1);
    memset(canvas.pixels, COLOUR_NONE, (size_t)canvas.stride * size.y);
    return painter_plain(canvas, blit_best_path());
}

static Picture end_picture(const Cart *cart, const Canvas *canvas) {
    Picture picture = {canvas->width, canvas->height, 1,
                       heap_take((size_t)canvas->width * canvas->height, sizeof(Argb)), NULL};
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        picture.pixels[i] =
            colour_in(cart, *canvas_at(canvas, i % canvas->width, i / canvas->width));
    }
    return picture;
}

static void show_map(Foreign *foreign) {
    Map map = map_of(foreign->bytes);
    Box bounds = map.is.bounds;
    Painter painter = begin_picture((Point){clamp_int(box_size(bounds).x, 1, PICTURE_MAX_SIDE),
                                            clamp_int(box_size(bounds).y, 1, PICTURE_MAX_SIDE)});
    MapView view = {.cart = &foreign->cart, .map = map, .cells = map.cell_table};
    for (uint32_t i = 0; i < map.is.layer_count; i++) {
        MapLayer layer = map_layer(&map, i);
        if (!(layer.flags & (LAYER_HIDDEN | LAYER_IS_PICTURE))) {
            paint_map_veiled(&painter, &view, &layer,
                             (Point){layer.offset.x - bounds.left, layer.offset.y - bounds.top});
        }
    }
    foreign->picture = end_picture(&foreign->cart, &painter.canvas);
    foreign->facts =
        heap_format("%dx%d tiles of %dx%d, %u layers, %u objects", map.is.columns, map.is.rows,
                    map.is.tile.x, map.is.tile.y, map.is.layer_count, map.is.object_count);
}

static void show_font(Foreign *foreign, uint32_t id) {
    static const char *const LINES[] = {"ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm",
                                        "nopqrstuvwxyz", "0123456789!?."};
    Font font = font_in(&foreign->cart, id);
    Painter painter = begin_picture((Point){14 * max_int(font_advance(&font, 'M'), 1),
                                            COUNT_OF(LINES) * max_int(font.height, 1)});
    for (int i = 0; i < (int)COUNT_OF(LINES); i++) {
        paint_text(&painter, &font, bytes_of_string(LINES[i]), (Point){0, i * font.height},
                   NAMED_WHITE);
    }
    foreign->picture = end_picture(&foreign->cart, &painter.canvas);
    foreign->facts =
        heap_format("%d pixels tall, %u glyphs", font.height, glyphs_header(font.asset).count);
}

// As a cart of that one file.
static bool pack_alone(Foreign *foreign, const char *path, Where where) {
    Packer packer = {0};
    Assets assets;
    assets_build_one(&packer, &assets, path);
    Config config = {&packer.report, path, .title = "", .id = "alone",
                     .settings = settings_default()};
    Buffer image = packer.report.error_count
                       ? (Buffer){0}
                       : image_write(&config, &assets, BYTES_OF(""), BYTES_OF(""));
    for (const Message *message = packer.report.first; message; message = message->next) {
        if (message->is_error) {
            return report_error(where, "%s", message->text);
        }
    }
    Error err;
    if (!cart_open(&foreign->cart, buffer_bytes(&image), &err)) {
        return report_error(where, "%s", err.message);
    }
    for (AssetKind kind = ASSET_SPRITE; kind < ASSET_KINDS; kind++) {
        int index = asset_find(&foreign->cart, names_id(names_constant(kind, path_stem(path))));
        if (index >= 0 && foreign->kind != ASSET_MAP) {
            foreign->kind = asset_at(&foreign->cart, (uint32_t)index).kind;
            foreign->bytes = asset_at(&foreign->cart, (uint32_t)index).bytes;
        }
    }
    return true;
}

static void show_sprite(Foreign *foreign) {
    Sprite sprite = sprite_of(foreign->bytes);
    Picture *picture = &foreign->picture;
    *picture = (Picture){.width = sprite.width, .height = sprite.height, .frames = sprite.frames};
    picture->pixels = heap_take(picture_pixel_count(picture), sizeof(Argb));
    for (size_t i = 0; i < picture_pixel_count(picture); i++) {
        picture->pixels[i] = colour_in(&foreign->cart, sprite.pixels[i]);
    }
}

static void *read_foreign(Project *project, Document *document, TextFile file) {
    Foreign *foreign = heap_take(1, sizeof *foreign);
    const char *path = project_path(project, document->path);
    const PackedAsset *sprite = library_sprite(project, library_asset(project, document));
    if (sprite) {
        *foreign =
            (Foreign){ASSET_SPRITE, .picture = sprite->picture, .animations = sprite->animations};
    } else if (!pack_alone(foreign, path, file.where)) {
        return NULL;
    }
    if (foreign->kind == ASSET_SPRITE) {
        if (!sprite) {
            show_sprite(foreign);
        }
        foreign->facts = heap_format("%dx%d, %d frames, %zu animations", foreign->picture.width,
                                     foreign->picture.height, foreign->picture.frames,
                                     foreign->animations.count);
    } else if (foreign->kind == ASSET_MAP) {
        show_map(foreign);
    } else if (foreign->kind == ASSET_FONT) {
        show_font(foreign, names_id(names_constant(ASSET_FONT, path_stem(path))));
    } else if (foreign->kind == ASSET_SOUND) {
        Sound sound = sound_of(foreign->bytes);
        foreign->facts =
            heap_format("%.1f s at %u Hz", (double)sound.frames / sound.rate, sound.rate);
    } else {
        foreign->facts = "";
    }
    return foreign;
}

const Foreign *foreign_of(Project *project, Document *document) {
    return document_model(project, document, read_foreign);
}

// No data when it has more colours than a legend holds.
static Bytes sprite_text(const Picture *picture, const Animations *animations) {
    Sketch keys = {.kind = ASSET_SPRITE};
    Table by_colour = {0};
    Buffer text = {0};
    Buffer rows = {0};
    for (size_t i = 0; i < picture_pixel_count(picture); i++) {
        Argb colour = picture->pixels[i];
        uint32_t *key = table_slot(&by_colour, colour);
        if (!*key && by_colour.count + animations->count >= LEGEND_MAX_ENTRIES) {
            return (Bytes){0};
        }
        if (!*key && colour) {
            buffer_format(&text, "%s = #%06x\n", character_string(*key = sketch_take_key(&keys, 0)),
                          colour & PIXEL_RGB);
        }
        uint8_t spelt[4];
        bool starts_frame = i % ((size_t)picture->width * picture->height) == 0;
        buffer_format(&rows, "%s", !starts_frame ? "" : i ? "[frame]\n" : "\n");
        buffer_add(&rows, spelt, utf8_encode(colour ? *key : '.', spelt));
        buffer_add(&rows, "\n", (i + 1) % (size_t)picture->width == 0);
    }
    EACH(animation, animations) {
        char *name =
            heap_format(character_count(bytes_of_string(animation->name)) == 1 ? "%s_" : "%s",
                        *animation->name ? animation->name : "animation");
        for (char *odd = name; (odd = strpbrk(odd, " \t;"));) {
            *odd = '_';
        }
        buffer_format(&text, "%s = %s\n", name, animation_words(animation));
    }
    buffer_add(&text, rows.data, rows.size);
    return buffer_bytes(&text);
}

typedef struct {
    const Cart *cart;
    Map map;
    Sketch keys;
    Table by_meaning;
    Table frames; // By pattern, sprite and frame.
    uint32_t
        pattern; // Of the layer being copied. A .map has no translucent layers, so tiles take it.
    Buffer legend;
    Buffer pixels;
    int frame_count;
    bool has_left_out;
} MapCopy;

static void add_properties(const Map *map, MapSpan span, Buffer *words) {
    for (uint32_t i = 0; i < span.count; i++) {
        MapProperty property = map_property(map, span.first + i);
        const char *word = heap_format("%.*s=%.*s", WORD_ARGS(map_string(map, property.name)),
                                       WORD_ARGS(map_string(map, property.text)));
        if (!strpbrk(word, " \t\r\n;")) {
            buffer_format(words, " %s", word);
        }
    }
}

static const char *key_for(MapCopy *copy, const char *meaning) {
    uint32_t *key = table_slot(&copy->by_meaning, key_of(meaning));
    if (!*key && copy->by_meaning.count < LEGEND_MAX_ENTRIES) {
        buffer_format(&copy->legend, "%s = %s\n",
                      character_string(*key = sketch_take_key(&copy->keys, 0)), meaning);
    }
    copy->has_left_out |= !*key;
    return *key ? character_string(*key) : ".";
}

static int frame_for(MapCopy *copy, const MapTile *tile) {
    uint32_t *place = table_slot(&copy->frames, (uint64_t)copy->pattern << 48 |
                                                    (uint64_t)tile->sprite << 32 | tile->frame);
    if (!*place) {
        Sprite sprite = sprite_of(asset_at(copy->cart, (uint32_t)tile->sprite).bytes);
        Point size = copy->map.is.tile;
        copy->has_left_out |= sprite.width != size.x || sprite.height != size.y;
        for (int i = 0; i < size.x * size.y; i++) {
            Point at = {i % size.x - tile->offset.x, i / size.x - tile->offset.y};
            buffer_add_u32(
                &copy->pixels,
                box_has(box_at(0, 0, sprite.width, sprite.height), at) &&
                        pattern_has(copy->pattern, i % size.x, i / size.x)
                    ? colour_in(copy->cart,
                                sprite_frame(&sprite, (int)tile->frame)[at.y * sprite.width + at.x])
                    : 0);
        }
        *place = (uint32_t)++copy->frame_count;
    }
    return (int)*place - 1;
}

static const char *tile_key(MapCopy *copy, uint32_t cell, bool is_hidden) {
    MapTile tile;
    if (!map_cell_tile(&copy->map, cell, &tile)) {
        return ".";
    }
    Buffer words = {0};
    uint32_t flips = tile.flips ^ cell >> CELL_FLIP_SHIFT;
    if (is_hidden || tile.sprite == TILE_BLANK) {
        buffer_format(&words, "blank");
    } else {
        buffer_format(&words, "%d%s%s", frame_for(copy, &tile), flips & CT_FLIP_X ? " flip_x" : "",
                      flips & CT_FLIP_Y ? " flip_y" : "");
    }
    for (int i = 0; i < TILE_FLAG_COUNT; i++) {
        buffer_format(&words, tile.flags >> i & 1 ? " %s" : "%.0s", TILE_FLAG_NAMES[i]);
    }
    add_properties(&copy->map, tile.properties, &words);
    copy->has_left_out |= tile.steps.count > 0;
    return key_for(copy, buffer_string(&words));
}

static void add_layer(Buffer *rows, const char **keys, Point size) {
    buffer_format(rows, "%s", rows->size ? "[layer]\n" : "\n");
    for (int i = 0; i < size.x * size.y; i++) {
        buffer_format(rows, (i + 1) % size.x ? "%s" : "%s\n", keys[i] ? keys[i] : ".");
        keys[i] = NULL;
    }
}

static void place_objects(MapCopy *copy, const char **keys) {
    const Map *map = &copy->map;
    for (uint32_t i = 0; i < map->is.object_count; i++) {
        MapObject object = map_object(map, i);
        Point at = {floor_div(to_pixel(object.x + object.w / 2), map->is.tile.x),
                    floor_div(to_pixel(object.y + object.h / 2), map->is.tile.y)};
        const char *type =
            heap_string(map_string(map, object.type.count ? object.type : object.name));
        Buffer words = {0};
        buffer_format(&words, "object %s", *type && !strpbrk(type, " \t\r\n;=#") ? type : "thing");
        add_properties(map, object.properties, &words);
        if (box_has(box_at(0, 0, map->is.columns, map->is.rows), at)) {
            keys[at.y * map->is.columns + at.x] = key_for(copy, buffer_string(&words));
        }
    }
}

static Document *copy_map(Project *project, const Foreign *foreign, const char *start,
                          const char **left_out, Error *err) {
    MapCopy copy = {&foreign->cart, .map = map_of(foreign->bytes), .keys.kind = ASSET_MAP};
    const Map *map = &copy.map;
    Point size = {max_int(map->is.columns, 1), max_int(map->is.rows, 1)};
    const char **keys = heap_take((size_t)size.x * size.y, sizeof *keys);
    Buffer rows = {0};
    for (uint32_t i = 0; i < map->is.layer_count; i++) {
        MapLayer layer = map_layer(map, i);
        bool fits = layer.cell.x == map->is.tile.x && layer.cell.y == map->is.tile.y &&
                    !(layer.flags & LAYER_IS_PICTURE);
        copy.pattern = layer.pattern;
        copy.has_left_out |= !layer_is_on_grid(map, &layer) || layer.offset.x || layer.offset.y;
        for (int y = 0; fits && y < min_int(size.y, layer.rows); y++) {
            for (int x = 0; x < min_int(size.x, layer.columns); x++) {
                keys[y * size.x + x] = tile_key(
                    &copy, map_cell(map, layer.first_cell + (uint32_t)(y * layer.columns + x)),
                    layer.flags & LAYER_HIDDEN);
            }
        }
        if (fits) {
            add_layer(&rows, keys, size);
        }
    }
    if (map->is.object_count || !rows.size) {
        place_objects(&copy, keys);
        add_layer(&rows, keys, size);
    }
    buffer_add(&copy.pixels, NULL,
               copy.frame_count ? 0 : sizeof(Argb) * map->is.tile.x * map->is.tile.y);
    key_for(&copy, "0");
    Picture tiles = {map->is.tile.x, map->is.tile.y, max_int(copy.frame_count, 1),
                     (Pixel *)copy.pixels.data, NULL};
    const char *tiles_path = project_free_path(project, heap_format("%s_tiles.sprite", start));
    *left_out = copy.has_left_out
                    ? "Backdrops, parallax, animated tiles and what is off the grid are left out."
                : map->is.object_count ? "Its objects are moved to the nearest cells."
                                       : "";
    Document *sprite =
        files_create(project, tiles_path, sprite_text(&tiles, &(Animations){0}), err);
    const PackedAsset *asset = sprite ? library_asset(project, sprite) : NULL;
    return !sprite
               ? NULL
               : files_create(
                     project, project_free_path(project, heap_format("%s_copy.map", start)),
                     bytes_of_string(heap_format(
                         "tiles = %s\n%s%s", asset ? library_name(asset) : path_stem(tiles_path),
                         buffer_string(&copy.legend), buffer_string(&rows))),
                     err);
}

Document *foreign_copy(Project *project, Document *document, const char **left_out, Error *err) {
    const Foreign *foreign = foreign_of(project, document);
    const char *start = strncmp(document->path, "assets/", 7)
                            ? heap_format("assets/%s", path_stem(document->path))
                            : path_without_extension(document->path);
    *left_out = "";
    history_begin_saved(project, "copying");
    if (foreign && foreign->kind == ASSET_MAP) {
        return copy_map(project, foreign, start, left_out, err);
    }
    if (!foreign || foreign->kind != ASSET_SPRITE) {
        error_set(err, ERR_USAGE,
                  "only a sprite or a map can be copied into a format that is edited here.");
        return NULL;
    }
    const Picture *picture = &foreign->picture;
    bool is_plain = picture->frames == 1 && !foreign->animations.count;
    Bytes file =
        is_plain
            ? png_rewrite(BYTES_OF(""),
                          (PngPixels){{picture->width, picture->height}, .values = picture->pixels},
                          false)
            : sprite_text(picture, &foreign->animations);
    if (!file.data) {
        error_set(err, ERR_NO_ROOM, "it has too many colours for a .sprite. Export it as a PNG.");
        return NULL;
    }
    return files_create(
        project,
        project_free_path(project, heap_format("%s_copy.%s", start, is_plain ? "png" : "sprite")),
        file, err);
}
