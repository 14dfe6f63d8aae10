#include "gfx/light.h"

void lighting_begin(Lighting *lighting, const DrawList *list) {
    lighting->aspect = cart_has_cells(list->cart) ? 2 : 1;
    lighting->tables = NULL;
    lighting->count = 0;
}

static void note_light(Lighting *lighting, const Painter *painter, const Draw *draw, Point at) {
    int64_t radius = draw->light.radius >> (SUBPIXEL_BITS - 2);
    int reach = (int)radius / 4 + 1;
    Box lit = {at.x - reach, at.y - reach, at.x + reach, at.y + reach};
    if (box_is_empty(box_overlap(lit, painter->clip)) || lighting->count == LIGHTS_MAX_SEEN) {
        return;
    }
    if (painter->zoom) { // It was charged for at its own size.
        Point shown = box_size(zoom_to_screen(painter->zoom, box_overlap(lit, painter->clip)));
        painter->zoom->work_left -= (int64_t)shown.x * shown.y / 2;
        Box pixel = zoom_to_screen(painter->zoom, box_at(at.x, at.y, 1, 1));
        at = (Point){(pixel.left + pixel.right) / 2, (pixel.top + pixel.bottom) / 2};
        radius = radius * ZOOM_ONE / painter->zoom->step;
    }
    lighting->lights[lighting->count++] =
        (Light){(int16_t)at.x, (int16_t)at.y, (uint16_t)min_i64(radius, UINT16_MAX),
                (uint16_t)draw->light.brightness};
}

void lighting_note(Lighting *lighting, const Painter *painter, const DrawList *list,
                   const Draw *draw, Point at) {
    if (draw->kind == DRAW_LIGHT) {
        note_light(lighting, painter, draw, at);
    } else {
        lighting->clip = painter->zoom ? painter->zoom->clip : painter->clip;
        lighting->tables = list->data + draw->darkness.tables;
        lighting->table_count = draw->darkness.count;
    }
}

// Brightness falls with the square of the distance, so along a row it takes only additions.
static void shine(DarkRow *row, Light light, int aspect) {
    int64_t squared = (int64_t)light.radius * light.radius / 16;
    int64_t dy = (int64_t)(row->y - light.y) * aspect;
    int64_t room = squared - dy * dy;
    if (room <= 0) {
        return;
    }
    int half = (int)__builtin_sqrt((double)room);
    int x = max_int(light.x - half, row->left);
    int end = min_int(light.x + half + 1, row->right);
    int64_t unit = ((int64_t)light.brightness << 32) / squared;
    int64_t dx = x - light.x;
    int64_t value = (room - dx * dx) * unit + UINT32_MAX;
    for (int64_t fall = (2 * dx + 1) * unit; x < end; x++, value -= fall, fall += 2 * unit) {
        row->light[x] += (uint32_t)(value >> 32);
    }
}

// As dark_row_colour, with the choice of a table looked up.
static void darken(const DarkRow *row, const uint16_t *starts, uint8_t *restrict pixels) {
    const uint8_t *tables = row->tables;
    const uint32_t lit = LIGHT_FULL * (row->count - 1) / row->count + 1;
    for (int x = row->left, end = row->right; x < end; x++) {
        if (row->light[x] < lit) {
            pixels[x] = tables[starts[row->light[x]] + pixels[x]];
        }
    }
}

void lighting_fall(Lighting *lighting, Canvas canvas, DarkRowHook *hook, void *user) {
    if (!lighting->tables) {
        return;
    }
    Box box = lighting->clip;
    DarkRow row = {box.top, box.left, box.right, lighting->tables, lighting->table_count, {0}};
    uint16_t starts[LIGHT_FULL];
    for (uint32_t light = 0; light < LIGHT_FULL; light++) {
        starts[light] = (uint16_t)((light * row.count + LIGHT_FULL - 1) / LIGHT_FULL * 256);
    }
    for (; row.y < box.bottom && box.left < box.right; row.y++) {
        memset(row.light, 0, (size_t)box.right * sizeof *row.light);
        for (uint32_t i = 0; i < lighting->count; i++) {
            shine(&row, lighting->lights[i], lighting->aspect);
        }
        darken(&row, starts, canvas_at(&canvas, 0, row.y));
        if (hook) {
            hook(user, &row);
        }
    }
    lighting->tables = NULL;
    lighting->count = 0;
}
