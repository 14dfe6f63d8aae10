// Host calls for darkness, lights and the tables that shade colours.
#include "kernel/draw/shades.h"
#include "kernel/host/drawing.h"

enum { COMPARISON_COST = 4, TABLE_BYTES = 256 };

static Swatches swatches_in(const Console *console) {
    return swatches_of(console->list.palette, console->cart->palette.size / 3);
}

HANDLER(nearest_colour) {
    Swatches swatches = swatches_in(console);
    vm_charge(&console->vm, (uint64_t)swatches.count * COMPARISON_COST);
    return swatches_nearest(&swatches, a->rgb & 0xFFFFFF, 0);
}

HANDLER(shade_table) {
    uint8_t *table = vm_bytes(&console->vm, a->table, TABLE_BYTES);
    if (table) {
        Swatches swatches = swatches_in(console);
        vm_charge(&console->vm, (uint64_t)swatches.count * swatches.count * COMPARISON_COST);
        swatches_shade(&swatches, console->list.palette[colour_index(console, a->colour)],
                       (uint32_t)(clamp_float(a->amount, 0, 1) * FADE_FULL), table);
    }
}

static void count_light(Console *console, Point at, int side) {
    DrawList *list = &console->list;
    Box lit = box_at(at.x - side / 2, at.y - side / 2, side, side);
    if (draw_is_for_viewer(list) && !box_is_empty(box_overlap(lit, draw_view(list))) &&
        ++list->lights_in_view > LIGHTS_MAX_SEEN) {
        console_warn(console, WARN_LIGHTS,
                     "more than %d lights are in view, and one darkness is lifted by only that "
                     "many. Use fewer, larger ones.",
                     LIGHTS_MAX_SEEN);
    }
}

HANDLER(light) {
    float radius = clamp_float(a->radius, 0, LIGHT_MAX_RADIUS);
    int side = radius > 0 && a->brightness > 0 ? 2 * (int)radius + 1 : 0;
    Draw *draw = add(console, DRAW_LIGHT, to_point(a->x, a->y), LIGHT, (Point){side, side});
    if (draw) {
        count_light(console, to_point(a->x, a->y), side);
        draw->light.radius = (uint32_t)(radius * (1 << SUBPIXEL_BITS));
        draw->light.brightness =
            (uint32_t)(clamp_float(a->brightness, 0, LIGHT_MAX_BRIGHTNESS) * LIGHT_FULL);
    }
}

HANDLER(darkness_tables) {
    DrawList *list = &console->list;
    uint32_t count = (uint32_t)clamp_int(a->count, 0, DARKNESS_MAX_TABLES);
    uint32_t size_bytes = count * TABLE_BYTES;
    const uint8_t *tables = count ? vm_bytes(&console->vm, a->tables, size_bytes) : NULL;
    vm_charge(&console->vm, size_bytes);
    uint32_t stored = tables ? draw_store(list, tables, size_bytes) : 0;
    Draw *draw = stored ? add(console, DRAW_DARKNESS, (Point){0, 0}, DARKNESS, list->screen) : NULL;
    if (!draw) {
        return;
    }
    // A canvas has COLOUR_NONE only as a mark, which must be neither made nor lost.
    for (uint32_t i = 0; i < size_bytes; i++) {
        uint8_t *entry = list->data + stored + i;
        *entry = *entry == COLOUR_NONE || (uint8_t)i == COLOUR_NONE ? (uint8_t)i : *entry;
    }
    draw->darkness.tables = stored;
    draw->darkness.count = count;
    list->shades = true;
}
