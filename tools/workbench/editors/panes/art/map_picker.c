// The panel from which tiles and stamps go into the brush.
#include "tools/workbench/editors/documents/tiles.h"
#include "tools/workbench/editors/panes/art/map.h"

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

static void stretch_stamp(Editor *editor, int choice) {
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

void map_choose_tile(Editor *editor, int choice) {
    canvas_of(editor)->corner = 0;
    stretch_stamp(editor, choice);
}

// The argument is a tile's size in dots.
static void point_at_tiles(Editor *editor, const Pointer *pointer, int sizes) {
    CanvasState *canvas = canvas_of(editor);
    Point at = {pointer->event.at.x - pointer->box.left, pointer->event.at.y - pointer->box.top};
    int choice =
        (canvas->first_row + floor_div(at.y, sizes >> 16)) * canvas->columns +
        clamp_int(canvas->first_column + floor_div(at.x, sizes & 0xFFFF), 0, canvas->columns - 1);
    if (pointer->event.kind == DESK_WHEEL) {
        map_choose_tile(editor, canvas->choice - pointer->event.code * canvas->columns);
    } else if (pointer_clicks(pointer)) {
        map_choose_tile(editor, choice);
        canvas->corner = canvas->choice + 1;
    } else if (pointer->button == CT_MOUSE_LEFT) {
        stretch_stamp(editor, choice);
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

void map_draw_picker(Work work, Box box) {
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
                   map_image_of(i < picker.frames ? &(CellLook){.sprite = picker.sprite, .frame = i}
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

void map_step_tile(Editor *editor, int forward) {
    map_choose_tile(editor, canvas_of(editor)->choice + (forward ? 1 : -1));
}

void map_move_in_tiles(Editor *editor, int arrow) {
    Point step = arrow_step(arrow);
    stretch_stamp(editor, canvas_of(editor)->choice + step.x + step.y * canvas_of(editor)->columns);
}

void map_mark_corner(Editor *editor, int unused) {
    (void)unused;
    CanvasState *canvas = canvas_of(editor);
    canvas->corner = canvas->corner ? 0 : canvas->choice + 1;
    stretch_stamp(editor, canvas->choice);
}

void map_switch_focus(Editor *editor, int unused) {
    (void)unused;
    CanvasState *canvas = canvas_of(editor);
    canvas_settle(editor);
    canvas->is_choosing = !canvas->is_choosing;
    if (canvas->is_choosing) {
        map_choose_tile(editor, canvas->choice);
    }
}

static bool take_sprite(Editor *editor, int unused, const char *name, Error *err) {
    (void)unused, (void)err;
    if (canvas_choose(editor)) {
        lasting_set(&canvas_of(editor)->tile_sprite, name);
        map_choose_tile(editor, 0);
    }
    return true;
}

void map_ask_for_sprite(Editor *editor, int unused) {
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
