// The pane for a .map.

#include "tools/pack/data/map_writer.h"
#include "tools/workbench/editors/documents/tiles.h"
#include "tools/workbench/editors/panes/art/canvas.h"

static const Rgb FLAG_COLOURS[TILE_FLAG_COUNT] = {RGB_RED,    RGB_YELLOW, RGB_PINK, RGB_GREEN,
                                                  RGB_ACCENT, RGB_BLUE,   RGB_CYAN, RGB_BRIGHT};

static CanvasState *canvas_of(Editor *editor) {
    return editor_state(editor);
}

// What has no picture is a square: of its type's own colour, or faint.
static CellArea image_of(const CellLook *look, Point size) {
    const Picture *picture =
        look->sprite && !look->sprite->picture.cells ? &look->sprite->picture : NULL;
    if (!picture) {
        Argb colour = look->object
                          ? 0xFF000000 | FLAG_COLOURS[key_of(look->object) % (TILE_FLAG_COUNT - 1)]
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
        *image = image_of(look, size);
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
    view_tint(view, dots, flags ? 0x90000000 | FLAG_COLOURS[__builtin_ctz(flags)] : 0);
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

static void draw_layers(Work work) {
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

// The picker has a sprite's frames, and then whatever else the legend has.
typedef struct {
    const PackedAsset *sprite;
    int frames;
    LIST(const CellLook *) others;
} Picker;

static Picker picker_of(Work work) {
    const Artwork *map = work.artwork;
    const char *name = work.canvas->tile_sprite;
    Picker picker = {.sprite =
                         name ? library_sprite_named(&work.editor->project, bytes_of_string(name))
                              : map->tiles};
    EACH(look, &map->looks) {
        picker.sprite = picker.sprite || look->object ? picker.sprite : look->sprite;
    }
    picker.frames = picker.sprite ? picker.sprite->picture.frames : 0;
    bool *is_shown = heap_take((size_t)picker.frames, sizeof *is_shown);
    EACH(look, &map->looks) {
        if (picker.sprite && look->sprite == picker.sprite && !look->object && !look->flips &&
            !look->is_animated && !is_shown[look->frame]) {
            is_shown[look->frame] = true;
        } else {
            *LIST_ADD(&picker.others) = look;
        }
    }
    return picker;
}

static int count_of(const Picker *picker) {
    return picker->frames + (int)picker->others.count;
}

static const char *meaning_at(Work work, const Picker *picker, int place) {
    return place < picker->frames     ? tile_meaning_of_frame(work.artwork, picker->sprite, place)
           : place < count_of(picker) ? picker->others.items[place - picker->frames]->meaning
                                      : "none";
}

static Box stamp_box(const CanvasState *canvas) {
    int columns = max_int(canvas->columns, 1);
    int corner = canvas->corner ? canvas->corner - 1 : canvas->choice;
    return box_between((Point){corner % columns, corner / columns},
                       (Point){canvas->choice % columns, canvas->choice / columns});
}

static void choose_tile(Editor *editor, int choice) {
    Work work = work_of(editor);
    CanvasState *canvas = work.canvas;
    Picker picker = picker_of(work);
    canvas->choice = clamp_int(choice, 0, max_int(count_of(&picker) - 1, 0));
    Box box = stamp_box(canvas);
    Strings meanings = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            *LIST_ADD(&meanings) = meaning_at(work, &picker, y * max_int(canvas->columns, 1) + x);
        }
    }
    canvas_set_brush(work, "none");
    clip_set(&canvas->brush, ARTWORK_MAP, box_size(box), meanings.items);
}

static void choose_one(Editor *editor, int choice) {
    canvas_of(editor)->corner = 0;
    choose_tile(editor, choice);
}

// The argument is a tile's size in dots.
static void point_at_tiles(Editor *editor, const Pointer *pointer, int sizes) {
    CanvasState *canvas = canvas_of(editor);
    Point at = {pointer->event.at.x - pointer->box.left, pointer->event.at.y - pointer->box.top};
    int choice =
        (canvas->first_row + floor_div(at.y, sizes >> 16)) * canvas->columns +
        clamp_int(canvas->first_column + floor_div(at.x, sizes & 0xFFFF), 0, canvas->columns - 1);
    if (pointer->event.kind == DESK_WHEEL) {
        choose_one(editor, canvas->choice - pointer->event.code * canvas->columns);
    } else if (pointer_clicks(pointer)) {
        choose_one(editor, choice);
        canvas->corner = canvas->choice + 1;
    } else if (pointer->button == CT_MOUSE_LEFT) {
        choose_tile(editor, choice);
    }
}

// The brush may have come from the map, or have had its flags changed.
static void follow_brush(Work work, const Picker *picker) {
    CanvasState *canvas = work.canvas;
    const char *meaning = canvas_brush_meaning(canvas);
    if (canvas->brush.area.size.x * canvas->brush.area.size.y > 1 ||
        !strcmp(meaning, meaning_at(work, picker, canvas->choice))) {
        return;
    }
    for (int i = 0; i < count_of(picker); i++) {
        if (!strcmp(meaning, meaning_at(work, picker, i))) {
            canvas->choice = i;
            canvas->corner = 0;
            return;
        }
    }
}

// A sheet keeps its own columns, so that what is drawn across several tiles stays together.
static int sheet_columns(Project *project, const PackedAsset *sprite) {
    Document *document = sprite && sprite->config.cut.frame.x
                             ? project_find(project, project_relative(project, sprite->path))
                             : NULL;
    const Artwork *sheet =
        document && document->kind != AS_FOREIGN ? artwork_of(project, document) : NULL;
    return sheet && sheet->sheet.frames > sheet->sheet.columns ? sheet->sheet.columns : 0;
}

static void draw_picker(Work work, Box box) {
    Editor *editor = work.editor;
    CanvasState *canvas = work.canvas;
    View *view = &editor->view;
    Picker picker = picker_of(work);
    follow_brush(work, &picker);
    draw_heading(editor, &box, "Tiles", canvas->is_choosing ? "Arrows" : "[ ] Tab");
    Box room = view_picture(view, box, RGB_PAPER);
    int gap = view->has_characters ? 1 : 2;
    room = box_inset(room, gap, gap);
    int columns = sheet_columns(&editor->project, picker.sprite);
    int across = !view->has_characters ? (count_of(&picker) > 96 || columns > 7 ? 16 : 32)
                 : view->size.x >= 120 && count_of(&picker) < 24 ? 8
                                                                 : 4;
    Point tile = {across,
                  clamp_int(across * work.artwork->tile.y / work.artwork->tile.x, 1, 2 * across)};
    Point pitch = {tile.x + gap, tile.y + gap};
    int shown = max_int((box_size(room).x + gap) / pitch.x, 1);
    canvas->columns = columns ? columns : shown;
    canvas->first_column = scroll_to_show(canvas->first_column, canvas->choice % canvas->columns,
                                          shown, canvas->columns);
    int rows = max_int((box_size(room).y + gap) / pitch.y, 1);
    canvas->first_row = scroll_to_show(canvas->first_row, canvas->choice / canvas->columns, rows,
                                       (count_of(&picker) + canvas->columns - 1) / canvas->columns);
    int first = canvas->first_row * canvas->columns;
    for (int i = first; i < min_int(count_of(&picker), first + rows * canvas->columns); i++) {
        Box dots = box_at(room.left + (i % canvas->columns - canvas->first_column) * pitch.x,
                          room.top + (i - first) / canvas->columns * pitch.y, tile.x, tile.y);
        if (box_is_empty(box_overlap(dots, room))) {
            continue;
        }
        view_dots(view, dots, RGB_RAISED);
        view_image(view, dots,
                   image_of(i < picker.frames ? &(CellLook){.sprite = picker.sprite, .frame = i}
                                              : picker.others.items[i - picker.frames],
                            tile));
    }
    Box stamp = stamp_box(canvas);
    view_outline(view,
                 box_at(room.left + (stamp.left - canvas->first_column) * pitch.x,
                        room.top + (stamp.top - canvas->first_row) * pitch.y,
                        box_size(stamp).x * pitch.x - gap, box_size(stamp).y * pitch.y - gap),
                 canvas->is_choosing ? RGB_ACCENT : RGB_BRIGHT);
    editor_add_spot(editor, box, point_at_tiles, pitch.y << 16 | pitch.x);
    editor->spots.items[editor->spots.count - 1].box =
        (Box){room.left, room.top - view->has_characters, room.right, room.bottom};
}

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
                 bold(work.canvas->is_on[FLAGS] ? FLAG_COLOURS[flag] : RGB_ACCENT));
        view_put(&editor->view, (Point){place.left + 2, place.top}, is_on ? '*' : ' ',
                 ink(RGB_BRIGHT));
        view_text(&editor->view, (Point){place.left + 3, place.top}, place.right,
                  ink(is_on ? RGB_BRIGHT : RGB_DIM), TILE_FLAG_NAMES[flag]);
        editor_add_button(editor, place, toggle_flag, flag);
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

static void draw_overview(Work work, Box box) {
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
        choose_one(editor, 0);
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
    draw_layers(work);
    canvas_draw_marks(work);
    draw_overview(work, box_cut_bottom(&side, box_size(side).y / 4));
    Box flags = box_cut_bottom(&side, 5);
    draw_picker(work, side);
    draw_brush(work, flags);
    editor->status = canvas->is_choosing ? heap_format("Brush: %s", canvas_brush_meaning(canvas))
                     : canvas->gesture   ? canvas_status(work)
                                         : heap_format("%sbrush: %s", canvas_status(work),
                                                       canvas_brush_meaning(canvas));
}

static void step_tile(Editor *editor, int forward) {
    choose_one(editor, canvas_of(editor)->choice + (forward ? 1 : -1));
}

static void move_in_tiles(Editor *editor, int arrow) {
    Point step = arrow_step(arrow);
    choose_tile(editor, canvas_of(editor)->choice + step.x + step.y * canvas_of(editor)->columns);
}

static void mark_corner(Editor *editor, int unused) {
    (void)unused;
    CanvasState *canvas = canvas_of(editor);
    canvas->corner = canvas->corner ? 0 : canvas->choice + 1;
    choose_tile(editor, canvas->choice);
}

static void switch_focus(Editor *editor, int unused) {
    (void)unused;
    CanvasState *canvas = canvas_of(editor);
    canvas_settle(editor);
    canvas->is_choosing = !canvas->is_choosing;
    if (canvas->is_choosing) {
        choose_one(editor, canvas->choice);
    }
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

static bool take_sprite(Editor *editor, int unused, const char *name, Error *err) {
    (void)unused, (void)err;
    if (canvas_choose(editor)) {
        lasting_set(&canvas_of(editor)->tile_sprite, name);
        choose_one(editor, 0);
    }
    return true;
}

static void ask_for_sprite(Editor *editor, int unused) {
    (void)unused;
    Project *project = &editor->project;
    dialog_choose(editor, "Take tiles from", "These sprites have frames of this map's tile size.",
                  true, take_sprite);
    Point tile = work_of(editor).artwork->tile;
    EACH(asset, &library_of(project)->assets.list) {
        const PackedAsset *sprite = library_sprite(project, asset);
        if (sprite && !sprite->picture.cells && sprite->picture.width == tile.x &&
            sprite->picture.height == tile.y) {
            dialog_add(editor, (Choice){library_name(sprite),
                                        heap_format("%d frames", sprite->picture.frames), NULL, 0});
        }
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
    {ARROWS, "choose", "In the panel of tiles, chooses one.", move_in_tiles, 0, HINT | SERIES,
     is_choosing},
    {"Space", "stamp from here",
     "There, marks one corner of a stamp of several tiles. Dragging over them does the same.",
     mark_corner, 0, HINT, is_choosing},
    {"Enter Esc Tab", "back", "Goes back from that panel to the map.", switch_focus, 0, HINT,
     is_choosing},
    {"Tab", "tiles", "Goes to the panel of tiles.", switch_focus, 0, 0, NULL},
    {"[ ]", "tile", "Takes the previous or the next tile or object.", step_tile, 0, SERIES, NULL},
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
    {"s", "tiles' sprite", "Fills the panel from another sprite.", ask_for_sprite, 0, 0, NULL},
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
