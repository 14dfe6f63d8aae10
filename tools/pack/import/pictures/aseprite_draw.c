// Flattens the layers of an Aseprite file.
#include <stdlib.h>

#include "tools/pack/import/pictures/aseprite.h"
#include "tools/pack/import/unpack.h"

// A cel or a group, in the order of drawing.
typedef struct {
    int layer;
    int z;
    int canvas; // The nearest group around it that is flattened apart, or ASE_TOP.
    const AseCel *cel;
} Item;

typedef struct {
    Aseprite *ase;
    const AseFrame *frame;
    LIST(Item) items;
} Scene;

// A cel's pixels, or its tiles and theirs.
typedef struct {
    const AseImage *image;
    const uint8_t *data;
    const AseTileSet *set;
} Unpacked;

static AseTileSet *tile_set_of(const Aseprite *ase, const AseCel *cel) {
    EACH(set, &ase->tile_sets) {
        if (set->id == ase->layers.items[cel->layer].tile_set) {
            return set;
        }
    }
    return NULL;
}

static bool unpack_tile_set(const Aseprite *ase, AseTileSet *set) {
    if (!set || !set->packed.size) {
        return report_error(ase->where, "a tilemap layer's tiles are not in this file. Convert it "
                                        "to a plain layer.");
    }
    if (set->pixels) {
        return true;
    }
    if (!picture_size_check(ase->where, set->tile, set->count)) {
        return false;
    }
    size_t size_bytes = (size_t)set->count * set->tile.x * set->tile.y * ase->pixel_bytes;
    set->pixels = heap_take(size_bytes, 1);
    return unpack_zlib(set->packed, set->pixels, size_bytes) ||
           aseprite_damaged(ase, "a tile set does not inflate to its size");
}

// NULL where there is no tile.
static const uint8_t *find_pixel(const Aseprite *ase, const Unpacked *from, int x, int y) {
    const AseImage *image = from->image;
    if (!from->set) {
        return from->data + ((size_t)y * image->size.x + x) * ase->pixel_bytes;
    }
    Point side = from->set->tile;
    uint32_t tile = 0;
    memcpy(&tile,
           from->data + ((size_t)(y / side.y) * image->size.x + x / side.x) * image->tile_bytes,
           (size_t)image->tile_bytes);
    Point at = {tile & image->masks[1] ? side.x - 1 - x % side.x : x % side.x,
                tile & image->masks[2] ? side.y - 1 - y % side.y : y % side.y};
    at = tile & image->masks[3] ? (Point){at.y, at.x} : at;
    size_t number =
        image->masks[0] ? (tile & image->masks[0]) >> __builtin_ctz(image->masks[0]) : 0;
    return number < from->set->count && at.x < side.x && at.y < side.y
               ? from->set->pixels + ((number * side.y + at.y) * side.x + at.x) * ase->pixel_bytes
               : NULL;
}

static Argb colour_of(const Scene *scene, const AseLayer *layer, const uint8_t *p) {
    switch (p ? scene->ase->pixel_bytes : 0) {
    case 4: return (Argb)p[3] << 24 | (Argb)(p[0] << 16 | p[1] << 8 | p[2]);
    case 2: return (Argb)p[1] << 24 | p[0] * 0x010101U;
    case 1:
        return *p == scene->ase->transparent_index && !layer->is_background
                   ? 0
                   : scene->frame->palette[*p];
    default: return 0;
    }
}

static void lay_cel(const Scene *scene, const AseCel *cel, const Unpacked *from, Raster canvas) {
    const AseLayer *layer = &scene->ase->layers.items[cel->layer];
    Point unit = from->set ? from->set->tile : (Point){1, 1};
    Box box = box_overlap(
        box_at(cel->at.x, cel->at.y, cel->image.size.x * unit.x, cel->image.size.y * unit.y),
        box_at(0, 0, canvas.size.x, canvas.size.y));
    int opacity = level_times(cel->opacity, layer->opacity);
    bool lacks_hue =
        scene->ase->pixel_bytes == 2 && layer->mode >= BLEND_HUE && layer->mode <= BLEND_LUMINOSITY;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const uint8_t *pixel = find_pixel(scene->ase, from, x - cel->at.x, y - cel->at.y);
            Argb *to = raster_at(canvas, x, y);
            Argb colour = colour_of(scene, layer, pixel);
            *to = blend(lacks_hue ? BLEND_NORMAL : layer->mode, *to, colour, opacity);
            if (canvas.indices && pixel && colour) {
                canvas.indices[to - canvas.pixels] = *pixel;
            }
        }
    }
}

static bool draw_cel(const Scene *scene, const AseCel *cel, Raster canvas) {
    const Aseprite *ase = scene->ase;
    const AseImage *image = &cel->image;
    AseTileSet *set = image->tile_bytes ? tile_set_of(ase, cel) : NULL;
    if (image->size.x == 0 || image->size.y == 0) {
        return true;
    }
    if (!picture_size_check(ase->where, image->size, 1) ||
        (image->tile_bytes && !unpack_tile_set(ase, set))) {
        return false;
    }
    size_t size_bytes =
        (size_t)image->size.x * image->size.y * (set ? image->tile_bytes : ase->pixel_bytes);
    uint8_t *inflated = image->is_packed ? heap_take(size_bytes, 1) : NULL;
    if (inflated ? !unpack_zlib(image->data, inflated, size_bytes)
                 : image->data.size < size_bytes) {
        return aseprite_damaged(ase, "a cel does not inflate to its size");
    }
    lay_cel(scene, cel, &(Unpacked){image, inflated ? inflated : image->data.data, set}, canvas);
    heap_free(inflated);
    return true;
}

static bool draw_items(const Scene *scene, int group, Raster canvas);

static bool draw_group(const Scene *scene, int group, Raster canvas) {
    const AseLayer *layer = &scene->ase->layers.items[group];
    Raster own = raster_new_like(canvas, canvas.size);
    bool ok = draw_items(scene, group, own);
    for (size_t i = 0; i < (size_t)canvas.size.x * canvas.size.y; i++) {
        canvas.pixels[i] = blend(layer->mode, canvas.pixels[i], own.pixels[i], layer->opacity);
        if (own.indices && own.pixels[i]) {
            canvas.indices[i] = own.indices[i];
        }
    }
    heap_free(own.pixels);
    return ok;
}

static bool draw_items(const Scene *scene, int group, Raster canvas) {
    EACH(item, &scene->items) {
        if (item->canvas == group && !(item->cel ? draw_cel(scene, item->cel, canvas)
                                                 : draw_group(scene, item->layer, canvas))) {
            return false;
        }
    }
    return true;
}

static void add_item(Scene *scene, int layer, const AseCel *cel) {
    const AseLayer *layers = scene->ase->layers.items;
    int canvas = layers[layer].parent;
    while (canvas != ASE_TOP && !layers[canvas].is_apart) {
        canvas = layers[canvas].parent;
    }
    if (layers[layer].is_visible) {
        *LIST_ADD(&scene->items) = (Item){layer, cel ? cel->z : 0, canvas, cel};
    }
}

static int by_order(const void *left, const void *right) {
    const Item *a = left;
    const Item *b = right;
    int order = (a->layer + a->z) - (b->layer + b->z);
    return order ? order : a->z != b->z ? a->z - b->z : (a->cel > b->cel) - (a->cel < b->cel);
}

static bool draw_frame(Aseprite *ase, const AseFrame *frame, Raster canvas) {
    Scene scene = {ase, frame, {0}};
    EACH(layer, &ase->layers) {
        if (layer->is_apart) {
            add_item(&scene, (int)(layer - ase->layers.items), NULL);
        }
    }
    for (size_t i = frame->first_cel; i < frame->first_cel + frame->cel_count; i++) {
        add_item(&scene, ase->cels.items[i].layer, &ase->cels.items[i]);
    }
    if (scene.items.count > 0) {
        qsort(scene.items.items, scene.items.count, sizeof(Item), by_order);
    }
    bool ok = draw_items(&scene, ASE_TOP, canvas);
    heap_free(scene.items.items);
    return ok;
}

// In pixels. Linked cels let a small file ask for any amount, so it is added up beforehand.
static double effort_of(const Aseprite *ase, int frames) {
    enum { HELD = 4 }; // The weight of what also takes memory for long.
    double area = (double)ase->size.x * ase->size.y;
    const AseFrame *last = &ase->frames.items[frames - 1];
    size_t cels = last->first_cel + last->cel_count;
    double layers = (double)frames * (double)ase->layers.count;
    double effort = layers;
    EACH(layer, &ase->layers) {
        effort +=
            layer->is_apart && layer->is_visible ? HELD * area * frames + layers + (double)cels : 0;
    }
    EACH(set, &ase->tile_sets) {
        effort += (double)HELD * set->count * set->tile.x * set->tile.y;
    }
    for (const AseCel *cel = ase->cels.items; cels > 0; cels--, cel++) {
        if (ase->layers.items[cel->layer].is_visible) {
            effort += (double)cel->image.size.x * cel->image.size.y + cel->image.data.size +
                      (cel->image.tile_bytes ? area + (double)ase->tile_sets.count : 0);
        }
    }
    return effort;
}

bool aseprite_draw(Aseprite *ase, int frames, Raster *raster) {
    if (!picture_size_check(ase->where, ase->size, frames)) {
        return false;
    }
    if (effort_of(ase, frames) > ASE_MAX_EFFORT) {
        return report_error(ase->where,
                            "the layers of all frames may have %d pixels. Merge some, or split the "
                            "file.",
                            ASE_MAX_EFFORT);
    }
    Point size = {ase->size.x, ase->size.y * frames};
    *raster = ase->pixel_bytes == 1 ? raster_new_indexed(size) : raster_new(size);
    raster->colours = ase->frames.items[0].palette;
    raster->colour_count = raster->indices ? ase->colour_count : 0;
    bool ok = true;
    for (int i = 0; ok && i < frames; i++) {
        ok = draw_frame(ase, &ase->frames.items[i],
                        raster_rows(*raster, i * ase->size.y, ase->size.y));
    }
    return ok;
}
