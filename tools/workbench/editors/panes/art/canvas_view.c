// Where a canvas lies on the screen, and what is drawn over and beside it.
#include "tools/workbench/editors/panes/art/canvas.h"

static const int ZOOMS[] = {1,   2,   4,   8,   16,  32,  48,   64,   96,  128,
                            192, 256, 384, 512, 640, 768, 1024, 1536, 2048};

// A terminal's cell is two dots tall, and a map's tile is at least a dot.
static bool suits(Work work, int zoom) {
    bool is_odd = zoom > DOT_PARTS && zoom / DOT_PARTS % 2;
    return !(work.editor->view.has_characters && is_odd) &&
           (zoom >= DOT_PARTS || work.artwork->kind != ARTWORK_MAP);
}

static Point scale_at(Work work, int zoom) {
    Point unit = work.editor->view.unit;
    Point tile = work.artwork->tile;
    return work.artwork->kind == ARTWORK_CHARACTERS
               ? (Point){unit.x * DOT_PARTS, unit.y * DOT_PARTS}
           : work.artwork->kind == ARTWORK_MAP
               ? (Point){zoom, max_int(zoom / DOT_PARTS * tile.y / tile.x, 1) * DOT_PARTS}
               : (Point){zoom, zoom};
}

// A map is seldom seen whole, so it starts at a size that can be worked at.
static int first_zoom(Work work, Point room) {
    bool is_small = work.editor->view.has_characters;
    int best = work.artwork->kind == ARTWORK_MAP ? (is_small ? 4 : 16) * DOT_PARTS : 1;
    int most = work.artwork->kind == ARTWORK_MAP ? (is_small ? 8 : 32) * DOT_PARTS
                                                 : (is_small ? 8 : 48) * DOT_PARTS;
    int margin = work.canvas->is_on[TILED] ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(ZOOMS) && ZOOMS[i] <= most; i++) {
        Point scale = scale_at(work, ZOOMS[i]);
        bool fits_across = work.artwork->kind == ARTWORK_MAP
                               ? scale.x * 20 <= room.x * DOT_PARTS
                               : scale.x * work.area.size.x * margin <= room.x * DOT_PARTS;
        if (suits(work, ZOOMS[i]) && fits_across &&
            scale.y * work.area.size.y * margin <= room.y * DOT_PARTS) {
            best = max_int(best, ZOOMS[i]);
        }
    }
    return best;
}

Box canvas_dots(const CanvasState *canvas, Box cells) {
    Point origin = canvas->origin;
    Point scale = canvas->scale;
    Box dots = {origin.x + floor_div(cells.left * scale.x, DOT_PARTS),
                origin.y + floor_div(cells.top * scale.y, DOT_PARTS),
                origin.x + floor_div(cells.right * scale.x, DOT_PARTS),
                origin.y + floor_div(cells.bottom * scale.y, DOT_PARTS)};
    return (Box){dots.left, dots.top, max_int(dots.right, dots.left + 1),
                 max_int(dots.bottom, dots.top + 1)};
}

Point canvas_cell_at(const CanvasState *canvas, Point dot) {
    return (Point){floor_div((dot.x - canvas->origin.x) * DOT_PARTS, max_int(canvas->scale.x, 1)),
                   floor_div((dot.y - canvas->origin.y) * DOT_PARTS, max_int(canvas->scale.y, 1))};
}

Box canvas_cells_seen(Work work) {
    Box room = work.canvas->room;
    return box_overlap(
        area_box(work.area),
        box_between(canvas_cell_at(work.canvas, box_corner(room)),
                    canvas_cell_at(work.canvas, (Point){room.right - 1, room.bottom - 1})));
}

void canvas_zoom(Work work, int steps, Point about) {
    CanvasState *canvas = work.canvas;
    int was = max_int(canvas->scale.x, 1);
    int zoom = was;
    for (int i = 0; i < (int)COUNT_OF(ZOOMS) && work.artwork->kind != ARTWORK_CHARACTERS; i++) {
        int tried = ZOOMS[steps > 0 ? (int)COUNT_OF(ZOOMS) - 1 - i : i];
        zoom = suits(work, tried) && (tried - was) * steps > 0 ? tried : zoom;
    }
    canvas->zoom = zoom;
    canvas->scroll =
        (Point){(about.x - canvas->origin.x) * zoom / was - (about.x - canvas->room.left),
                (about.y - canvas->origin.y) * zoom / was - (about.y - canvas->room.top)};
    canvas->origin =
        (Point){canvas->room.left - canvas->scroll.x, canvas->room.top - canvas->scroll.y};
    canvas->scale = scale_at(work, zoom);
}

// Along one axis, in dots. What fits is in the middle. It keeps to whole steps of `unit`.
static int settle_scroll(int scroll, int room, int whole, int cursor, int cell, bool follows,
                         int unit) {
    int margin = min_int(2 * cell, (room - cell) / 4);
    if (whole <= room) {
        return -((room - whole) / 2 / unit * unit);
    }
    scroll = follows ? clamp_int(scroll, cursor + cell + margin - room + unit - 1, cursor - margin)
                     : scroll;
    return floor_div(clamp_int(scroll, -unit, whole - room + 2 * unit - 1), unit) * unit;
}

void canvas_place(Work work, Box box) {
    CanvasState *canvas = work.canvas;
    View *view = &work.editor->view;
    canvas->room = view_picture(view, box, RGB_DEEP);
    Point room = box_size(canvas->room);
    canvas->scale = scale_at(work, canvas->zoom ? canvas->zoom : first_zoom(work, room));
    canvas->origin = (Point){0, 0};
    Point whole = box_size(canvas_dots(canvas, area_box(work.area)));
    Box cursor = canvas_dots(canvas, box_at(canvas->cursor.x, canvas->cursor.y, 1, 1));
    Point unit = view->has_characters || work.artwork->kind == ARTWORK_CHARACTERS ? view->unit
                                                                                  : (Point){4, 4};
    canvas->scroll = (Point){settle_scroll(canvas->scroll.x, room.x, whole.x, cursor.left,
                                           box_size(cursor).x, canvas->follows, unit.x),
                             settle_scroll(canvas->scroll.y, room.y, whole.y, cursor.top,
                                           box_size(cursor).y, canvas->follows, unit.y)};
    canvas->follows = false;
    canvas->origin =
        (Point){canvas->room.left - canvas->scroll.x, canvas->room.top - canvas->scroll.y};
    editor_add_spot(work.editor, box, canvas_point, 0);
}

static void draw_lines(Work work, Point every, int offset, Argb colour) {
    View *view = &work.editor->view;
    Box seen = canvas_cells_seen(work);
    Box all = canvas_dots(work.canvas, area_box(work.area));
    for (int x = seen.left; x < seen.right; x++) {
        if (x > offset && (x - offset) % every.x == 0) {
            view_tint(view,
                      box_at(canvas_dots(work.canvas, box_at(x, 0, 1, 1)).left, all.top, 1,
                             box_size(all).y),
                      colour);
        }
    }
    for (int y = seen.top; y < seen.bottom; y++) {
        if (y > offset && (y - offset) % every.y == 0) {
            view_tint(view,
                      box_at(all.left, canvas_dots(work.canvas, box_at(0, y, 1, 1)).top,
                             box_size(all).x, 1),
                      colour);
        }
    }
}

// Where a cell is too few dots for lines, the grid is one of eight cells.
static void draw_grid(Work work) {
    CanvasState *canvas = work.canvas;
    Cutting cut = work.artwork->sheet.cut;
    Box all = canvas_dots(canvas, area_box(work.area));
    if (canvas->is_on[GRID] && canvas->scale.x >= 4 * DOT_PARTS) {
        draw_lines(work, (Point){1, 1}, 0, 0x40808080);
    }
    if (canvas->is_on[GRID] && canvas->scale.x >= DOT_PARTS &&
        work.artwork->kind != ARTWORK_CHARACTERS) {
        draw_lines(work,
                   canvas->is_on[WHOLE]
                       ? (Point){cut.frame.x + cut.spacing, cut.frame.y + cut.spacing}
                       : (Point){8, 8},
                   canvas->is_on[WHOLE] ? cut.margin : 0, 0x60000000 | RGB_BLUE);
    }
    if (canvas->is_on[MIRROR_X] && !work.editor->view.has_characters) {
        view_tint(&work.editor->view,
                  box_at((all.left + all.right) / 2 - 1, all.top, 2, box_size(all).y),
                  0xA0000000 | RGB_PINK);
    }
    if (canvas->is_on[MIRROR_Y] && !work.editor->view.has_characters) {
        view_tint(&work.editor->view,
                  box_at(all.left, (all.top + all.bottom) / 2 - 1, box_size(all).x, 2),
                  0xA0000000 | RGB_PINK);
    }
}

// In a terminal an outline would hide the neighbours, so it is brackets where there is room.
static void draw_cursor(Work work, Box dots, Rgb colour) {
    View *view = &work.editor->view;
    Box seen = box_overlap(dots, view->clip);
    if (view->has_characters && box_size(dots).x == 2 && box_size(seen).x == 2 &&
        box_size(dots).y == 2) {
        Rgb beneath = *area_at(view->dots, seen.left, seen.top);
        Style style = {work.canvas->gesture == IDLE ? rgb_legible_on(beneath) : colour, beneath,
                       true};
        view_put(view, (Point){seen.left, seen.top / 2}, '[', style);
        view_put(view, (Point){seen.left + 1, seen.top / 2}, ']', style);
        return;
    }
    if (!view->has_characters) {
        view_outline(view, box_inset(dots, 1, 1), 0);
    }
    view_outline(view, dots, colour);
}

void canvas_draw_marks(Work work) {
    CanvasState *canvas = work.canvas;
    View *view = &work.editor->view;
    bool stamps = canvas->tool == TOOL_PENCIL && canvas->gesture == IDLE && canvas->brush.heap;
    Point size = stamps ? canvas->brush.area.size : (Point){1, 1};
    Box cursor = canvas->gesture == PICKING
                     ? box_between(canvas->anchor, canvas->cursor)
                     : box_at(canvas->cursor.x, canvas->cursor.y, size.x, size.y);
    bool shows_outlines = work.artwork->kind != ARTWORK_CHARACTERS || !view->has_characters;
    if (shows_outlines) {
        draw_grid(work);
    }
    if (!box_is_empty(canvas->selection) && shows_outlines) {
        view_outline(view, canvas_dots(canvas, canvas->selection),
                     canvas->gesture == FLOATING ? RGB_ACCENT : RGB_CYAN);
    }
    if (canvas->gesture != FLOATING && shows_outlines) {
        draw_cursor(work, canvas_dots(canvas, cursor),
                    canvas->is_choosing       ? RGB_FAINT
                    : canvas->gesture == IDLE ? RGB_BRIGHT
                                              : RGB_ACCENT);
    }
}

void canvas_draw_tools(Work work, Box box, const Toggle *toggles, size_t count) {
    Editor *editor = work.editor;
    view_fill(&editor->view, box, RGB_PANEL);
    draw_heading(editor, &box, "Tools", "");
    for (int tool = 0; tool < TOOLS; tool++) {
        draw_action(editor, box_cut_top(&box, 1), canvas_use_tool, tool,
                    (int)work.canvas->tool == tool);
    }
    box_cut_top(&box, box_size(box).y > (int)count + 2);
    draw_heading(editor, &box, "Options", "");
    for (size_t i = 0; i < count; i++) {
        draw_action(editor, box_cut_top(&box, 1), canvas_toggle, (int)toggles[i],
                    work.canvas->is_on[toggles[i]]);
    }
    if (box_size(box).y < 6) {
        return;
    }
    box_cut_top(&box, 1);
    draw_heading(editor, &box, "Picture", "");
    for (const Action *action = CANVAS_ACTIONS; action->name; action++) {
        if (strlen(action->keys) == 1 && strchr("HVTR", *action->keys)) {
            draw_action(editor, box_cut_top(&box, 1), action->run, action->arg, false);
        }
    }
}

const char *canvas_status(Work work) {
    static const char *const DOING[] = {"",          "the pen is down", "drawing",
                                        "selecting", "picking",         "moving"};
    const CanvasState *canvas = work.canvas;
    Point size = box_size(canvas->gesture == SHAPING ? box_between(canvas->anchor, canvas->cursor)
                                                     : canvas->selection);
    Point at = canvas->cursor;
    const char *beneath = box_has(area_box(work.area), at)
                              ? artwork_meaning(work.artwork, *area_at(work.area, at.x, at.y))
                              : "";
    return heap_format("%dx%d   %s %d of 0-%d   at %-9s %s   %s%s", work.area.size.x,
                       work.area.size.y, work.artwork->kind == ARTWORK_MAP ? "layer" : "frame",
                       canvas->frame, work.artwork->sheet.frames - 1,
                       heap_format("%d,%d:", at.x, at.y), beneath, DOING[canvas->gesture],
                       size.x > 0 && size.y > 0 ? heap_format(" [%dx%d]", size.x, size.y) : "");
}
