// Draws a map's tiles and layers, at full size or as an overview.
#include "tools/workbench/editors/panes/art/map.h"

const Rgb MAP_FLAG_COLOURS[TILE_FLAG_COUNT] = {RGB_RED,    RGB_YELLOW, RGB_PINK, RGB_GREEN,
                                               RGB_ACCENT, RGB_BLUE,   RGB_CYAN, RGB_BRIGHT};

// What has no picture is a square: of its type's own colour, or faint.
CellArea map_image_of(const CellLook *look, Point size) {
    const Picture *picture =
        look->sprite && !look->sprite->picture.cells ? &look->sprite->picture : NULL;
    if (!picture) {
        Argb colour =
            look->object
                ? 0xFF000000 | MAP_FLAG_COLOURS[key_of(look->object) % (TILE_FLAG_COUNT - 1)]
                : 0x40FFFFFF;
        CellArea image = area_new(size);
        Box square = box_inset(area_box(image), size.x / 6, size.y / 6);
        for (int i = 0; i < size.x * size.y; i++) {
            image.cells[i] = box_has(square, (Point){i % size.x, i / size.x}) ? colour : 0;
        }
        return image;
    }
    CellArea frame = {picture->pixels + (size_t)(look->frame % picture->frames) * picture->width *
                                            picture->height,
                      picture->width,
                      {picture->width, picture->height}};
    CellArea image = image_scaled(frame, size);
    image = look->flips & CT_FLIP_X ? area_flipped(image, true) : image;
    return look->flips & CT_FLIP_Y ? area_flipped(image, false) : image;
}

// Each tile is scaled once a frame.
static CellArea cached_image(const Artwork *map, CellArea *images, uint32_t cell, Point size) {
    const CellLook *look = cell ? artwork_look(map, cell) : NULL;
    CellArea *image = look ? &images[look - map->looks.items] : NULL;
    if (image && !image->cells) {
        *image = map_image_of(look, size);
    }
    return image ? *image : (CellArea){0};
}

Box map_draw_overview(View *view, const Artwork *map, Box dots) {
    Point size = map->sheet.cut.frame;
    Box place = box_fitted(dots, size);
    Point room = box_size(place);
    Point tile = {max_int(room.x / size.x, 1), max_int(room.y / size.y, 1)};
    CellArea *images = heap_take(map->looks.count, sizeof *images);
    view_dots(view, place, RGB_PAPER);
    for (int layer = 0; layer < map->sheet.frames; layer++) {
        CellArea cells = sheet_frame(&map->sheet, layer);
        for (int y = 0; y < room.y; y += tile.y) {
            for (int x = 0; x < room.x; x += tile.x) {
                view_image(view, box_at(place.left + x, place.top + y, tile.x, tile.y),
                           cached_image(map, images,
                                        *area_at(cells, x * size.x / room.x, y * size.y / room.y),
                                        tile));
            }
        }
    }
    return place;
}

static void draw_flags(View *view, Box dots, uint32_t flags) {
    view_tint(view, dots, flags ? 0x90000000 | MAP_FLAG_COLOURS[__builtin_ctz(flags)] : 0);
}

static void draw_layer(Work work, CellArea *images, int layer) {
    View *view = &work.editor->view;
    const CanvasState *canvas = work.canvas;
    CellArea cells = sheet_frame(&work.artwork->sheet, layer);
    Box seen = canvas_cells_seen(work);
    Point size = {canvas->scale.x / DOT_PARTS, canvas->scale.y / DOT_PARTS};
    for (int y = seen.top; y < seen.bottom; y++) {
        for (int x = seen.left; x < seen.right; x++) {
            uint32_t cell = *area_at(cells, x, y);
            const CellLook *look = cell ? artwork_look(work.artwork, cell) : NULL;
            if (!look) {
                continue;
            }
            Box dots = box_at(canvas->origin.x + x * size.x, canvas->origin.y + y * size.y, size.x,
                              size.y);
            view_image(view, dots, cached_image(work.artwork, images, cell, size));
            if (canvas->is_on[FLAGS]) {
                draw_flags(view, dots, look->flags);
            }
            if (look->object && size.x >= 2 * view->unit.x) {
                view_tint(
                    view,
                    box_at(dots.left, dots.top, max_int(size.x / 5, 1), max_int(size.y / 5, 1)),
                    0xFF000000 | RGB_ACCENT);
            }
        }
    }
}

void map_draw_layers(Work work) {
    View *view = &work.editor->view;
    CellArea *images = heap_take(work.artwork->looks.count, sizeof *images);
    Box all = canvas_dots(work.canvas, area_box(work.area));
    bool is_solo = work.canvas->is_on[SOLO];
    view_dots(view, all, RGB_PANEL);
    for (int layer = 0; layer < work.artwork->sheet.frames; layer++) {
        if (!is_solo || layer != work.canvas->frame) {
            draw_layer(work, images, layer);
        }
    }
    if (is_solo) {
        view_tint(view, all, 0xC0000000 | RGB_PANEL);
        draw_layer(work, images, work.canvas->frame);
    }
}

static void point_at_overview(Editor *editor, const Pointer *pointer, int unused) {
    (void)unused;
    if (pointer->button == CT_MOUSE_LEFT) {
        canvas_settle(editor);
        Work work = work_of(editor);
        CanvasState *canvas = work.canvas;
        canvas_move(work, (Point){(pointer->event.at.x - pointer->box.left) * work.area.size.x /
                                      box_size(pointer->box).x,
                                  (pointer->event.at.y - pointer->box.top) * work.area.size.y /
                                      box_size(pointer->box).y});
        canvas->scroll =
            (Point){canvas->cursor.x * canvas->scale.x / DOT_PARTS - box_size(canvas->room).x / 2,
                    canvas->cursor.y * canvas->scale.y / DOT_PARTS - box_size(canvas->room).y / 2};
    }
}

void map_draw_overview_panel(Work work, Box box) {
    Editor *editor = work.editor;
    View *view = &editor->view;
    draw_heading(editor, &box, "Overview", "");
    Box place = map_draw_overview(view, work.artwork, view_picture(view, box, RGB_DEEP));
    Box seen = canvas_cells_seen(work);
    Point size = box_size(place);
    Point all = work.area.size;
    Box shown = {place.left + seen.left * size.x / all.x, place.top + seen.top * size.y / all.y,
                 place.left + (seen.right * size.x + all.x - 1) / all.x,
                 place.top + (seen.bottom * size.y + all.y - 1) / all.y};
    view_tint(view, shown, 0x30FFFFFF);
    editor_add_spot(editor, box, point_at_overview, 0);
    editor->spots.items[editor->spots.count - 1].box = place;
}
