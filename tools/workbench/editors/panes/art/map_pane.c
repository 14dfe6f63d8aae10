// The pane for a .map.

#include "tools/workbench/editors/documents/tiles.h"
#include "tools/workbench/editors/panes/art/map.h"

// NULL for an empty brush.
static const CellLook *brush_look(Work work) {
    uint32_t cell = 0;
    uint32_t hint = work.canvas->brush.heap
                        ? work.canvas->brush.hints.items[work.canvas->brush.area.cells[0]]
                        : 0;
    return artwork_cell_for(&work.editor->project, work.artwork, canvas_brush_meaning(work.canvas),
                            hint, &cell, &(Error){0}) &&
                   cell
               ? artwork_look(work.artwork, cell)
               : NULL;
}

static bool redefine(Work work, uint32_t cell, const char *meaning, Error *err) {
    history_begin(&work.editor->project, "change of a tile");
    if (!tile_redefine(&work.editor->project, work.artwork, cell, meaning, err)) {
        return false;
    }
    if (canvas_choose(work.editor)) {
        work = work_of(work.editor);
        clip_take(&work.canvas->brush, work.artwork, (CellArea){&cell, 1, {1, 1}});
    }
    return true;
}

static void toggle_flag(Editor *editor, int flag) {
    canvas_settle(editor);
    Work work = work_of(editor);
    const CellLook *look = brush_look(work);
    Error err;
    if (!look || look->object) {
        editor_tell(editor, "Choose a tile first. Objects have no flags.");
    } else {
        editor_expect(editor,
                      redefine(work, look->cell,
                               tile_toggle_word(look->meaning, TILE_FLAG_NAMES[flag]), &err),
                      &err);
    }
}

static void draw_brush(Work work, Box box) {
    Editor *editor = work.editor;
    const CellLook *look = brush_look(work);
    draw_heading(editor, &box, look && look->object ? "Object" : "Flags",
                 look && look->object ? "P" : "1-8");
    if (look && look->object) {
        view_paragraph(&editor->view, box_inset(box, 1, 0), ink(RGB_INK),
                       look->meaning + strlen("object "));
        return;
    }
    for (int flag = 0; flag < TILE_FLAG_COUNT; flag++) {
        Box place = box_at(box.left + flag / 4 * box_size(box).x / 2, box.top + flag % 4,
                           box_size(box).x / 2, 1);
        bool is_on = look && (look->flags >> flag & 1);
        view_fill(&editor->view, place, is_on ? RGB_CHOSEN : RGB_PANEL);
        view_put(&editor->view, (Point){place.left + 1, place.top}, (uint32_t)('1' + flag),
                 bold(work.canvas->is_on[FLAGS] ? MAP_FLAG_COLOURS[flag] : RGB_ACCENT));
        view_put(&editor->view, (Point){place.left + 2, place.top}, is_on ? '*' : ' ',
                 ink(RGB_BRIGHT));
        view_text(&editor->view, (Point){place.left + 3, place.top}, place.right,
                  ink(is_on ? RGB_BRIGHT : RGB_DIM), TILE_FLAG_NAMES[flag]);
        editor_add_button(editor, place, toggle_flag, flag);
    }
}

static void make_object(Editor *editor, int unused);

static void draw_layer_bar(Work work, Box bar) {
    Editor *editor = work.editor;
    View *view = &editor->view;
    view_fill(view, bar, RGB_RAISED);
    view_text(view, (Point){bar.left + 1, bar.top}, bar.right, bold(RGB_INK), "Layers");
    bar.left =
        view_text(view, (Point){bar.left + 8, bar.top}, bar.right, ink(RGB_ACCENT), ", .") + 1;
    draw_action(editor, box_cut_right(&bar, box_size(bar).x > 60 ? 16 : 0), canvas_remove_frame, 0,
                false);
    draw_action(editor, box_cut_right(&bar, 13), canvas_add_frame, false, false);
    int room = max_int(box_size(bar).x / 4, 1);
    int first = scroll_to_show(0, work.canvas->frame, room, work.artwork->sheet.frames);
    for (int layer = first; layer < min_int(first + room, work.artwork->sheet.frames); layer++) {
        Box place = box_cut_left(&bar, layer < 10 ? 3 : 4);
        view_fill(view, place, layer == work.canvas->frame ? RGB_CHOSEN : RGB_RAISED);
        view_text(view, (Point){place.left + 1, place.top}, place.right, ink(RGB_BRIGHT),
                  heap_format("%d", layer));
        editor_add_button(editor, place, canvas_show_frame, layer);
    }
}

static void ask_for_properties(Editor *editor, int of_brush);

static void draw(Editor *editor, Box box) {
    static const Toggle SHOWN[] = {FILLED, MIRROR_X, GRID, SOLO, FLAGS};
    Work work = work_of(editor);
    CanvasState *canvas = work.canvas;
    if (!canvas->has_begun) {
        canvas->has_begun = canvas->is_on[FILLED] = canvas->follows = true;
        canvas->is_on[GRID] = !editor->view.has_characters;
        map_choose_tile(editor, 0);
    }
    Box tools = box_cut_left(&box, 14);
    Box objects = box_cut_bottom(&tools, 3);
    canvas_draw_tools(work, tools, SHOWN, COUNT_OF(SHOWN));
    view_fill(&editor->view, objects, RGB_PANEL);
    draw_heading(editor, &objects, "Objects", "");
    draw_action(editor, box_cut_top(&objects, 1), make_object, 0, false);
    draw_action(editor, box_cut_top(&objects, 1), ask_for_properties, false, false);
    Box side = box_cut_right(&box, box_size(box).x >= 96 ? 30 : 21);
    view_fill(&editor->view, side, RGB_PANEL);
    draw_layer_bar(work, box_cut_bottom(&box, 1));
    canvas_place(work, box);
    map_draw_layers(work);
    canvas_draw_marks(work);
    map_draw_overview_panel(work, box_cut_bottom(&side, box_size(side).y / 4));
    Box flags = box_cut_bottom(&side, 5);
    map_draw_picker(work, side);
    draw_brush(work, flags);
    editor->status = canvas->is_choosing ? heap_format("Brush: %s", canvas_brush_meaning(canvas))
                     : canvas->gesture   ? canvas_status(work)
                                         : heap_format("%sbrush: %s", canvas_status(work),
                                                       canvas_brush_meaning(canvas));
}

static bool take_brush(Editor *editor, int is_object, const char *text, Error *err) {
    if (!canvas_choose(editor)) {
        return true;
    }
    Work work = work_of(editor);
    uint32_t cell = 0;
    if (!artwork_cell_for(&editor->project, work.artwork,
                          is_object ? heap_format("object %s", text) : text, 0, &cell, err)) {
        return false;
    }
    canvas_set_brush(work, artwork_meaning(work.artwork, cell));
    work.canvas->tool = TOOL_PENCIL;
    editor_tell(editor, "It is in the brush. Put it on the map with Space or a click.");
    return true;
}

static void make_object(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(
        editor, "New object",
        "Give its type, and then any properties: coin value=5. It is shown as the sprite of its type's name, "
        "if there is one. The game draws objects itself.",
        "hero", take_brush, true);
}

static void make_tile(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(
        editor, "New tile",
        "Give a sprite or `blank`, a frame or an animation, and then any flags and properties: lake ripple water depth=2.",
        canvas_brush_meaning(canvas_of(editor)), take_brush, false);
}

// An object on the map is changed alone, and a tile wherever it is used.
static bool set_properties(Editor *editor, int of_brush, const char *text, Error *err) {
    if (!canvas_choose(editor)) {
        return true;
    }
    Work work = work_of(editor);
    uint32_t *cell = area_at(work.area, work.canvas->cursor.x, work.canvas->cursor.y);
    const CellLook *look = of_brush ? brush_look(work) : artwork_look(work.artwork, *cell);
    const char *meaning = look && look->object ? heap_format("object %s", text) : text;
    if (!look || of_brush || !look->object) {
        return !look || redefine(work, look->cell, meaning, err);
    }
    uint32_t changed = 0;
    history_begin(&editor->project, "change of an object");
    work.canvas->is_pending =
        artwork_cell_for(&editor->project, work.artwork, meaning, *cell, &changed, err);
    *cell = work.canvas->is_pending ? changed : *cell;
    return work.canvas->is_pending;
}

static void ask_for_properties(Editor *editor, int of_brush) {
    canvas_settle(editor);
    Work work = work_of(editor);
    uint32_t cell = *area_at(work.area, work.canvas->cursor.x, work.canvas->cursor.y);
    const CellLook *look = of_brush ? brush_look(work)
                           : cell   ? artwork_look(work.artwork, cell)
                                    : NULL;
    if (!look) {
        editor_tell(editor, "There is nothing %s.",
                    of_brush ? "in the brush" : "at the cursor, on this layer");
    } else if (look->object) {
        dialog_ask(editor, of_brush ? "All objects like this" : "This object",
                   "Its type, and then properties such as speed=2.",
                   look->meaning + strlen("object "), set_properties, of_brush);
    } else {
        dialog_ask(editor, "This tile, wherever it is used",
                   "Its sprite, its frame or animation, flags, and properties such as depth=2.",
                   look->meaning, set_properties, of_brush);
    }
}

static void edit_picture(Editor *editor, int unused) {
    (void)unused;
    const CellLook *look = brush_look(work_of(editor));
    Document *document =
        look && look->sprite
            ? project_find(&editor->project, project_relative(&editor->project, look->sprite->path))
            : NULL;
    if (document) {
        editor_show(editor, document, (Jump){.is_set = true, .frame = look->frame});
    } else {
        editor_tell(editor, "The brush has no picture.");
    }
}

static bool is_choosing(Editor *editor) {
    return canvas_of(editor)->is_choosing;
}

static const Action ACTIONS[] = {
    {ARROWS, "choose", "In the panel of tiles, chooses one.", map_move_in_tiles, 0, HINT | SERIES,
     is_choosing},
    {"Space", "stamp from here",
     "There, marks one corner of a stamp of several tiles. Dragging over them does the same.",
     map_mark_corner, 0, HINT, is_choosing},
    {"Enter Esc Tab", "back", "Goes back from that panel to the map.", map_switch_focus, 0, HINT,
     is_choosing},
    {"Tab", "tiles", "Goes to the panel of tiles.", map_switch_focus, 0, 0, NULL},
    {"[ ]", "tile", "Takes the previous or the next tile or object.", map_step_tile, 0, SERIES,
     NULL},
    {"1 2 3 4 5 6 7 8", "flags",
     "Gives the brush's tile a flag, or takes it away, wherever the tile is used.", toggle_flag, 0,
     SERIES, NULL},
    {"a", "New object", "Puts an object in the brush: a type and its properties.", make_object, 0,
     0, NULL},
    {"p", "Properties", "Changes the object or the tile at the cursor.", ask_for_properties, false,
     0, NULL},
    {"P", "brush's properties", "Changes the brush's tile or object, wherever it is used.",
     ask_for_properties, true, 0, NULL},
    {"t", "new tile", "Puts a tile in the brush that is animated, blank, or has flags of its own.",
     make_tile, 0, 0, NULL},
    {"s", "tiles' sprite", "Fills the panel from another sprite.", map_ask_for_sprite, 0, 0, NULL},
    {"d", "draw tile", "Opens the picture of the brush's tile.", edit_picture, 0, 0, NULL},
    {", .", "layer", "Goes to the layer behind or in front.", canvas_step_frame, 0, SERIES, NULL},
    {"n", "new layer", "Adds an empty layer in front of this one.", canvas_add_frame, false, 0,
     NULL},
    {"X", "remove layer", "Removes this layer.", canvas_remove_frame, 0, 0, NULL},
    {"< >", "move layer", "Moves this layer back or forward.", canvas_move_frame, 0, SERIES, NULL},
    {"O", "One layer", "Dims all the other layers.", canvas_toggle, SOLO, 0, NULL},
    {"F", "Show flags", "Tints each tile by its first flag.", canvas_toggle, FLAGS, 0, NULL},
    {0},
};

const Pane MAP_PANE = {.name = "Map",
                       .actions = {ACTIONS, CANVAS_ACTIONS},
                       .state_bytes = sizeof(CanvasState),
                       .choose = canvas_choose,
                       .draw = draw,
                       .tend = canvas_tend,
                       .settle = canvas_settle,
                       .release = canvas_release};
