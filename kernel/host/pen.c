// Host calls that set how later draws appear: layers, motion, the pen and the palette.
#include "kernel/draw/font.h"
#include "kernel/host/handlers.h"

HANDLER(screen_width) {
    return console->cart->settings.width;
}

HANDLER(screen_height) {
    return console->cart->settings.height;
}

HANDLER(layer) {
    draw_set_layer(&console->list, clamp_int(a->layer, 0, LAYER_COUNT - 1));
}

HANDLER(camera) {
    DrawList *list = &console->list;
    const Point *camera = &list->motion.placed[0][list->layer];
    Point at = to_subpixels(a->x, a->y);
    uint16_t layer_bit = list->left_out ? 0 : (uint16_t)(1U << list->layer);
    bool moves = at.x != camera->x || at.y != camera->y;
    if (moves && (console->cameras_set & layer_bit) && list->end[list->layer]) {
        console_warn(console, WARN_CAMERA,
                     "ct_camera was called again after drawing on layer %d, and the last call "
                     "moves the whole layer. Give what needs its own camera its own ct_layer.",
                     list->layer);
    }
    console->cameras_set |= layer_bit;
    motion_place_camera(&list->motion, list->left_out, list->layer, at);
}

HANDLER(zoom) {
    float factor = a->factor > 0 ? clamp_float(a->factor, 1.0F / ZOOM_MAX_OUT, ZOOM_MAX_IN) : 1;
    if (!cart_has_cells(console->cart)) {
        DrawList *list = &console->list;
        motion_zoom(&list->motion, list->left_out, list->layer, (int32_t)(factor * ZOOM_ONE));
    } else if (factor != 1) {
        console_warn(console, WARN_MODE,
                     "ct_zoom does nothing on a screen of cells. Set `mode = pixels` under "
                     "[screen] in cart.ini.");
    }
}

HANDLER(smooth) {
    DrawList *list = &console->list;
    list->track = a->key ? motion_track(&list->motion, a->key, to_subpixels(a->x, a->y)) : 0;
    if (a->key && !list->track) {
        console_warn(console, WARN_TRACKS,
                     "more than %u objects were tracked in one tick, and the rest do not slide. "
                     "Raise `draws` under [memory] in cart.ini.",
                     list->motion.capacity);
    }
}

HANDLER(snap) {
    motion_snap(&console->list.motion, a->key);
}

HANDLER(cut) {
    console->list.motion.cut = true;
}

HANDLER(clip) {
    int64_t right = (int64_t)a->x + a->w;
    int64_t bottom = (int64_t)a->y + a->h;
    draw_set_clip(&console->list, (Box){min_int(a->x, COORD_LIMIT), min_int(a->y, COORD_LIMIT),
                                        (int32_t)max_i64(min_i64(right, COORD_LIMIT), 0),
                                        (int32_t)max_i64(min_i64(bottom, COORD_LIMIT), 0)});
}

HANDLER(pattern) {
    draw_set_pattern(&console->list, (uint16_t)a->bits);
}

HANDLER(remap) {
    console->list.remap[(uint8_t)a->from] = (uint8_t)a->to;
    draw_remap_changed(&console->list);
}

HANDLER(remap_table) {
    uint32_t count = (uint32_t)clamp_int(a->count, 0, COLOUR_NONE);
    const uint8_t *to = vm_bytes(&console->vm, a->to, count);
    if (to) {
        draw_remap_reset(&console->list);
        memcpy(console->list.remap, to, count);
        draw_remap_changed(&console->list);
    }
}

HANDLER(remap_all) {
    memset(console->list.remap, (uint8_t)a->to, sizeof console->list.remap);
    draw_remap_changed(&console->list);
}

HANDLER(remap_reset) {
    draw_remap_reset(&console->list);
}

HANDLER(font) {
    int index = asset_find(console->cart, a->font);
    if (a->font == CT_FONT_SMALL || a->font == CT_FONT_LARGE ||
        (index >= 0 && asset_at(console->cart, (uint32_t)index).kind == ASSET_FONT)) {
        console->list.font = cart_has_cells(console->cart) ? FONT_OF_CELLS : a->font;
    } else {
        console_warn(console, WARN_ASSET,
                     "ct_font was given %u, which is no font, so it did nothing. Use "
                     "CT_FONT_SMALL, CT_FONT_LARGE or a constant that starts with FNT_.",
                     a->font);
    }
}

HANDLER(bold) {
    console->list.bold = a->on != 0;
}

HANDLER(colours) {
    return console->cart->palette.size / 3;
}

HANDLER(palette_get) {
    return console->list.palette[(uint8_t)a->colour];
}

HANDLER(palette_set) {
    console->list.palette[(uint8_t)a->colour] = a->rgb & 0xFFFFFF;
}

HANDLER(fade) {
    if (draw_is_for_viewer(&console->list)) {
        console->list.fade_colour = (uint8_t)a->colour;
        console->list.fade = (uint16_t)(clamp_float(a->amount, 0, 1) * FADE_FULL);
    }
}
