#include "tools/workbench/editors/panes/art/canvas.h"

#include "tools/workbench/editors/documents/frames.h"

static const char *const TOOL_LABELS[TOOLS] = {"stroke",  "erasing", "line",     "rectangle",
                                               "ellipse", "fill",    "replacing"};

const Pane *canvas_choose(Editor *editor) {
    return artwork_of(&editor->project, editor->document)
               ? editor->panes->of_kind[editor->document->kind]
               : NULL;
}

static void forget_gesture(CanvasState *canvas) {
    heap_free(canvas->before.cells);
    clip_free(&canvas->floating);
    canvas->before = (CellArea){0};
    canvas->gesture = IDLE;
}

void canvas_release(void *state) {
    forget_gesture(state);
    clip_free(&((CanvasState *)state)->brush);
}

static Point clamped(Point at, Point size) {
    return (Point){clamp_int(at.x, 0, size.x - 1), clamp_int(at.y, 0, size.y - 1)};
}

// An undo, or somebody else's save, may have changed anything.
Work work_of(Editor *editor) {
    CanvasState *canvas = canvas_of(editor);
    Artwork *artwork = artwork_of(&editor->project, editor->document);
    if (editor->target.is_set) {
        canvas->frame = artwork->kind == ARTWORK_MAP ? canvas->frame : editor->target.frame;
        canvas->cursor = editor->target.cell;
        canvas->follows = true;
        editor->target = (Jump){0};
    }
    canvas->frame = clamp_int(canvas->frame, 0, artwork->sheet.frames - 1);
    canvas->is_on[WHOLE] &= artwork->is_cut;
    CellArea area =
        canvas->is_on[WHOLE] ? artwork->sheet.whole : sheet_frame(&artwork->sheet, canvas->frame);
    if (canvas->revision != editor->document->revision ||
        (canvas->before.cells &&
         (canvas->before.size.x != area.size.x || canvas->before.size.y != area.size.y))) {
        canvas->revision = editor->document->revision;
        canvas->is_pending = false;
        forget_gesture(canvas);
    }
    canvas->cursor =
        canvas->gesture == FLOATING ? canvas->cursor : clamped(canvas->cursor, area.size);
    canvas->selection = canvas->gesture == FLOATING
                            ? canvas->selection
                            : box_overlap(canvas->selection, area_box(area));
    return (Work){editor, canvas, artwork, area};
}

void canvas_tend(Editor *editor) {
    Work work = work_of(editor);
    Error err;
    if (work.canvas->is_pending) {
        work.canvas->is_pending = false;
        if (!editor_expect(editor, artwork_commit(&editor->project, work.artwork, &err), &err)) {
            forget_gesture(work.canvas);
        }
        work.canvas->revision = editor->document->revision;
    }
}

void canvas_settle(Editor *editor) {
    canvas_tend(editor);
    forget_gesture(canvas_of(editor));
}

void canvas_set_brush(Work work, const char *meaning) {
    clip_set(&work.canvas->brush, work.artwork->kind, (Point){1, 1}, &meaning);
    if (work.canvas->tool == TOOL_ERASER || work.canvas->tool >= TOOL_PICKER) {
        work.canvas->tool = TOOL_PENCIL;
    }
}

const char *canvas_brush_meaning(const CanvasState *canvas) {
    return canvas->brush.heap ? canvas->brush.meanings.items[canvas->brush.area.cells[0]] : "none";
}

static bool cells_of(Work work, const Clip *clip, CellArea *cells) {
    Error err;
    return editor_expect(work.editor,
                         clip_cells(&work.editor->project, work.artwork, clip, cells, &err), &err);
}

static bool brush_of(Work work, Brush *brush) {
    CanvasState *canvas = work.canvas;
    *brush = (Brush){work.area,
                     box_is_empty(canvas->selection) ? area_box(work.area) : canvas->selection,
                     area_new((Point){1, 1}),
                     canvas->anchor,
                     canvas->is_on[MIRROR_X],
                     canvas->is_on[MIRROR_Y]};
    canvas->is_pending = true;
    return canvas->tool == TOOL_ERASER || !canvas->brush.heap ||
           cells_of(work, &canvas->brush, &brush->pattern);
}

// The model may be read anew when the last step is written, so this gives the work afresh.
static Work begin_step(Work work, const char *label, Gesture gesture) {
    canvas_settle(work.editor);
    work = work_of(work.editor);
    history_begin(&work.editor->project, label);
    work.canvas->gesture = gesture;
    work.canvas->anchor = work.canvas->cursor;
    if (gesture == SHAPING || gesture == FLOATING) {
        work.canvas->before = LASTING(area_copy(work.area));
    }
    return work;
}

static void place_floating(Work work, Point at) {
    CanvasState *canvas = work.canvas;
    CellArea cells;
    Point size = canvas->floating.area.size;
    if (cells_of(work, &canvas->floating, &cells)) {
        area_put(work.area, canvas->before, (Point){0, 0});
        area_overlay(work.area, cells, at);
        canvas->selection = box_at(at.x, at.y, size.x, size.y);
        canvas->is_pending = true;
    }
}

static void draw_shape(Work work) {
    CanvasState *canvas = work.canvas;
    Box box = box_between(canvas->anchor, canvas->cursor);
    Brush brush;
    if (!brush_of(work, &brush)) {
        return;
    }
    area_put(work.area, canvas->before, (Point){0, 0});
    if (canvas->tool == TOOL_LINE) {
        stroke_line(&brush, canvas->anchor, canvas->cursor);
    } else {
        brush.anchor = box_corner(box);
        (canvas->tool == TOOL_RECTANGLE ? stroke_rectangle : stroke_ellipse)(&brush, box,
                                                                             canvas->is_on[FILLED]);
    }
}

// Beyond the edge, a stroke goes on unseen, and all else stops there.
void canvas_move(Work work, Point to) {
    CanvasState *canvas = work.canvas;
    Point from = canvas->cursor;
    Brush brush;
    canvas->cursor = clamped(to, work.area.size);
    if (canvas->gesture == STROKING && brush_of(work, &brush)) {
        stroke_line(&brush, canvas->dragged, to);
        canvas->dragged = to;
    } else if (canvas->gesture == SHAPING) {
        draw_shape(work);
    } else if (canvas->gesture == SELECTING) {
        canvas->selection = box_between(canvas->anchor, canvas->cursor);
    } else if (canvas->gesture == FLOATING) {
        Point size = canvas->floating.area.size;
        Point at = {
            clamp_int(canvas->selection.left + to.x - from.x, 1 - size.x, work.area.size.x - 1),
            clamp_int(canvas->selection.top + to.y - from.y, 1 - size.y, work.area.size.y - 1)};
        canvas->cursor =
            (Point){from.x + at.x - canvas->selection.left, from.y + at.y - canvas->selection.top};
        place_floating(work, at);
    }
}

static Box chosen_box(Work work) {
    return box_is_empty(work.canvas->selection)
               ? area_box(work.area)
               : box_overlap(work.canvas->selection, area_box(work.area));
}

static Work lift(Work work, const char *label) {
    if (work.canvas->gesture == FLOATING) {
        return work;
    }
    work = begin_step(work, label, FLOATING);
    Box box = work.canvas->selection = chosen_box(work);
    clip_take(&work.canvas->floating, work.artwork, area_part(work.area, box));
    area_clear(area_part(work.canvas->before, box));
    return work;
}

static void pick(Work work, Box box) {
    clip_take(&work.canvas->brush, work.artwork, area_part(work.area, box));
    work.canvas->tool = work.canvas->tool == TOOL_PICKER || work.canvas->tool == TOOL_ERASER
                            ? TOOL_PENCIL
                            : work.canvas->tool;
}

static void press(Work work) {
    CanvasState *canvas = work.canvas;
    Tool tool = canvas->tool;
    Brush brush;
    if (tool == TOOL_SELECT && box_has(canvas->selection, canvas->cursor)) {
        lift(work, "move");
        return;
    }
    work = begin_step(work, TOOL_LABELS[tool],
                      tool <= TOOL_ERASER    ? STROKING
                      : tool <= TOOL_ELLIPSE ? SHAPING
                      : tool == TOOL_SELECT  ? SELECTING
                      : tool == TOOL_PICKER  ? PICKING
                                             : IDLE);
    canvas->dragged = canvas->cursor;
    if (canvas->gesture != IDLE) {
        canvas_move(work, canvas->cursor);
    } else if (brush_of(work, &brush)) {
        (tool == TOOL_FILL ? stroke_fill : stroke_replace)(&brush, canvas->cursor);
    }
}

static void release(Work work) {
    if (work.canvas->gesture == PICKING) {
        pick(work, box_between(work.canvas->anchor, work.canvas->cursor));
    }
    forget_gesture(work.canvas);
}

static void point_down(Work work, const Pointer *pointer, Point cell) {
    CanvasState *canvas = work.canvas;
    bool holds_floating = canvas->gesture == FLOATING && box_has(canvas->selection, cell);
    canvas->is_choosing = false;
    if (pointer->button == CT_MOUSE_MIDDLE) {
        canvas->dragged = pointer->event.at;
    } else if (holds_floating && pointer->button == CT_MOUSE_LEFT) {
        canvas->cursor = cell;
    } else if (canvas->gesture == FLOATING ||
               (!box_has(area_box(work.area), cell) && canvas->tool >= TOOL_FILL &&
                canvas->tool != TOOL_SELECT)) {
        release(work);
        canvas->selection = (Box){0};
    } else {
        release(work);
        canvas->cursor = clamped(cell, work.area.size);
        if (pointer->button == CT_MOUSE_RIGHT) {
            canvas->gesture = PICKING;
            canvas->anchor = canvas->cursor;
        } else if (box_has(area_box(work.area), cell) || canvas->tool > TOOL_ERASER) {
            press(work);
        } else {
            begin_step(work, TOOL_LABELS[canvas->tool], STROKING);
            canvas->dragged = cell;
        }
    }
}

void canvas_point(Editor *editor, const Pointer *pointer, int unused) {
    (void)unused;
    Work work = work_of(editor);
    CanvasState *canvas = work.canvas;
    Point at = pointer->event.at;
    Point cell = canvas_cell_at(canvas, at);
    if (pointer->event.kind == DESK_WHEEL) {
        canvas_zoom(work, clamp_int(pointer->event.code, -1, 1), at);
    } else if (pointer->event.kind == DESK_PRESS) {
        point_down(work, pointer, cell);
    } else if (pointer->button == CT_MOUSE_MIDDLE) {
        canvas->scroll = (Point){canvas->scroll.x + canvas->dragged.x - at.x,
                                 canvas->scroll.y + canvas->dragged.y - at.y};
        canvas->dragged = at;
    } else if (pointer->button >= 0
                   ? canvas->gesture != IDLE
                   : canvas->gesture == IDLE && box_has(area_box(work.area), cell)) {
        canvas_move(work, cell);
    }
    if (pointer->event.kind == DESK_RELEASE && canvas->gesture != FLOATING) {
        bool is_click = canvas->gesture == SELECTING && canvas->anchor.x == canvas->cursor.x &&
                        canvas->anchor.y == canvas->cursor.y;
        canvas->selection = is_click ? (Box){0} : canvas->selection;
        release(work);
    }
}

static void move_by(Editor *editor, int arrow) {
    Work work = work_of(editor);
    Point step = arrow_step(arrow);
    int far = arrow >= 4 ? 8 : 1;
    Point to = {work.canvas->cursor.x + far * step.x, work.canvas->cursor.y + far * step.y};
    canvas_move(work, work.canvas->gesture == FLOATING ? to : clamped(to, work.area.size));
    work.canvas->follows = true;
}

// With `holds`, a pencil stays down.
static void use(Editor *editor, int holds) {
    Work work = work_of(editor);
    if (work.canvas->gesture != IDLE) {
        release(work);
        return;
    }
    press(work);
    if (!holds && (work.canvas->gesture == STROKING || work.canvas->gesture == PICKING)) {
        release(work_of(editor));
    }
}

static void cancel(Editor *editor, int unused) {
    (void)unused;
    CanvasState *canvas = canvas_of(editor);
    Gesture gesture = canvas->gesture;
    canvas_settle(editor);
    if (gesture == SHAPING || gesture == FLOATING) {
        history_cancel(&editor->project);
    }
    canvas->selection = gesture == STROKING || gesture == SHAPING ? canvas->selection : (Box){0};
}

void canvas_use_tool(Editor *editor, int tool) {
    canvas_settle(editor);
    canvas_of(editor)->tool = (Tool)tool;
}

void canvas_toggle(Editor *editor, int toggle) {
    CanvasState *canvas = canvas_of(editor);
    if (toggle == WHOLE) {
        canvas_settle(editor);
        canvas->zoom = 0;
    }
    canvas->is_on[toggle] = !canvas->is_on[toggle];
    if (canvas->gesture == SHAPING) {
        draw_shape(work_of(editor));
    }
}

static void zoom(Editor *editor, int out) {
    Work work = work_of(editor);
    Point at = work.canvas->cursor;
    canvas_zoom(work, out ? -1 : 1, box_corner(canvas_dots(work.canvas, box_at(at.x, at.y, 1, 1))));
    work.canvas->follows = true;
}

static void select_all(Editor *editor, int unused) {
    (void)unused;
    canvas_use_tool(editor, TOOL_SELECT);
    Work work = work_of(editor);
    work.canvas->selection = area_box(work.area);
}

static void clear(Editor *editor, int unused) {
    (void)unused;
    Work work = begin_step(work_of(editor), "clearing", IDLE);
    Point at = work.canvas->cursor;
    area_clear(area_part(work.area, box_is_empty(work.canvas->selection) ? box_at(at.x, at.y, 1, 1)
                                                                         : work.canvas->selection));
    work.canvas->is_pending = true;
}

static void copy(Editor *editor, int cuts) {
    canvas_settle(editor);
    Work work = work_of(editor);
    Box box = chosen_box(work);
    clip_take(&editor->clip, work.artwork, area_part(work.area, box));
    editor_tell(editor, "%s %dx%d. Ctrl-V pastes it, here or in another file.",
                cuts ? "Cut" : "Copied", box_size(box).x, box_size(box).y);
    if (cuts) {
        work.canvas->selection = box;
        clear(editor, 0);
    }
    work.canvas->selection = (Box){0};
}

static void paste(Editor *editor, int unused) {
    (void)unused;
    canvas_settle(editor);
    Work work = work_of(editor);
    CellArea cells;
    if (!clip_suits(&editor->clip, work.artwork)) {
        editor_tell(editor, "Nothing has been copied that can go here.");
    } else if (cells_of(work, &editor->clip, &cells)) {
        work = begin_step(work, "paste", FLOATING);
        Point at = {clamp_int(work.area.size.x - cells.size.x, 0, work.canvas->cursor.x),
                    clamp_int(work.area.size.y - cells.size.y, 0, work.canvas->cursor.y)};
        clip_take(&work.canvas->floating, work.artwork, cells);
        place_floating(work, work.canvas->cursor = at);
    }
}

// On a map with nothing selected, it is the brush that turns.
static void transform(Editor *editor, int way) {
    Work work = work_of(editor);
    CanvasState *canvas = work.canvas;
    bool was_floating = canvas->gesture == FLOATING;
    bool has_selection = !box_is_empty(canvas->selection);
    bool is_of_brush = work.artwork->kind == ARTWORK_MAP && !has_selection;
    work = is_of_brush ? work : lift(work, way == 2 ? "turn" : "flip");
    Clip *clip = is_of_brush ? &canvas->brush : &canvas->floating;
    if (clip->heap) {
        way == 2 ? clip_turn(clip) : clip_flip(clip, way == 0);
    }
    if (!is_of_brush) {
        Point was = box_size(canvas->selection);
        place_floating(work, (Point){canvas->selection.left + (was.x - clip->area.size.x) / 2,
                                     canvas->selection.top + (was.y - clip->area.size.y) / 2});
    }
    if (!is_of_brush && !was_floating) {
        release(work);
        canvas->selection = has_selection ? canvas->selection : (Box){0};
    }
}

void canvas_show_frame(Editor *editor, int frame) {
    canvas_settle(editor);
    Work work = work_of(editor);
    work.canvas->frame = (frame + work.artwork->sheet.frames) % work.artwork->sheet.frames;
    work.canvas->is_on[WHOLE] = false;
}

void canvas_step_frame(Editor *editor, int forward) {
    canvas_show_frame(editor, work_of(editor).canvas->frame + (forward ? 1 : -1));
}

static bool is_map(Editor *editor) {
    return editor->document->kind == AS_MAP;
}

// A change of shape that fails half way is taken back.
static bool reshaped(Editor *editor, bool ok, const Error *err) {
    if (!ok) {
        history_cancel(&editor->project);
    }
    return editor_expect(editor, ok, err);
}

void canvas_add_frame(Editor *editor, int copies) {
    Work work = begin_step(work_of(editor), is_map(editor) ? "new layer" : "new frame", IDLE);
    Error err;
    work.canvas->frame += reshaped(
        editor, frames_add(&editor->project, work.artwork, work.canvas->frame, copies, &err), &err);
}

void canvas_remove_frame(Editor *editor, int unused) {
    (void)unused;
    Work work = begin_step(work_of(editor),
                           is_map(editor) ? "removing of a layer" : "removing of a frame", IDLE);
    Error err;
    reshaped(editor, frames_remove(&editor->project, work.artwork, work.canvas->frame, &err), &err);
}

void canvas_move_frame(Editor *editor, int forward) {
    Work work = begin_step(work_of(editor), "reordering", IDLE);
    int other = work.canvas->frame + (forward ? 1 : -1);
    Error err;
    if (other >= 0 && other < work.artwork->sheet.frames &&
        reshaped(editor,
                 frames_swap(&editor->project, work.artwork, work.canvas->frame, other, &err),
                 &err)) {
        work.canvas->frame = other;
    }
}

static bool resize_to(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused;
    static const char *const SIDES[] = {"left", "right", "top", "bottom", "middle"};
    if (!canvas_choose(editor)) {
        return true;
    }
    Work work = begin_step(work_of(editor), "resizing", IDLE);
    Bytes rest = bytes_of_string(text);
    Point size;
    if (!size_parse(heap_string(word_take(&rest)), &size, err)) {
        return false;
    }
    Point growth = {size.x - work.artwork->sheet.cut.frame.x,
                    size.y - work.artwork->sheet.cut.frame.y};
    Point shift = {0, 0};
    for (Bytes word = word_take(&rest); word.size; word = word_take(&rest)) {
        int side = word_find(word, SIDES, COUNT_OF(SIDES));
        if (side < 0) {
            return error_set(err, ERR_USAGE, "after the size, write only right, bottom or middle.");
        }
        shift = side == 4 ? (Point){growth.x / 2, growth.y / 2}
                          : (Point){side == 1 ? growth.x : shift.x, side == 3 ? growth.y : shift.y};
    }
    work.canvas->zoom = is_map(editor) ? work.canvas->zoom : 0;
    return reshaped(editor, frames_resize(&editor->project, work.artwork, size, shift, err), err);
}

static void resize(Editor *editor, int unused) {
    (void)unused;
    Point size = work_of(editor).artwork->sheet.cut.frame;
    dialog_ask(
        editor, "Resize",
        "Give the new width and height. What is drawn stays at the top left, unless you add right, bottom or middle.",
        heap_format("%dx%d", size.x, size.y), resize_to, 0);
}

static Gesture gesture_of(Editor *editor) {
    return canvas_of(editor)->gesture;
}

static bool is_idle(Editor *editor) {
    return gesture_of(editor) == IDLE;
}

static bool is_stroking(Editor *editor) {
    return canvas_of(editor)->gesture == STROKING;
}

static bool is_busy(Editor *editor) {
    return gesture_of(editor) != IDLE;
}

static bool has_pen(Editor *editor) {
    return is_idle(editor) && canvas_of(editor)->tool <= TOOL_ERASER;
}

static bool has_selection(Editor *editor) {
    return is_idle(editor) && !box_is_empty(canvas_of(editor)->selection);
}

static bool can_lift(Editor *editor) {
    return has_selection(editor) && !has_pen(editor);
}

static void lift_selection(Editor *editor, int unused) {
    (void)unused;
    lift(work_of(editor), "move");
}

const Action CANVAS_ACTIONS[] = {
    {ARROWS, "move", "Moves the cursor, or what has been lifted or pasted.", move_by, 0,
     HINT | SERIES, NULL},
    {"Home End PgUp PgDn", "jump", "Moves eight cells left, right, up or down.", move_by, 4, SERIES,
     NULL},
    {"Space Enter", "finish",
     "Ends the stroke, shape or selection, or puts down what is being moved.", use, false, HINT,
     is_busy},
    {"Esc", "pen up", "Lifts the pen, and keeps what it drew.", cancel, 0, HINT, is_stroking},
    {"Esc", "cancel", "Takes back the shape or the move.", cancel, 0, HINT, is_busy},
    {"Enter", "pen down",
     "Puts the pencil or eraser down, so that moving draws until you press it again.", use, true,
     HINT, has_pen},
    {"Enter", "lift", "Lifts the selection, to move it. Dragging it does the same.", lift_selection,
     0, HINT, can_lift},
    {"Space Enter", "use tool",
     "Uses the tool at the cursor, as the left button does. A shape or a selection starts there.",
     use, false, HINT, is_idle},
    {"Esc", "deselect", "Drops the selection. While there is one, the tools keep within it.",
     cancel, 0, HINT, has_selection},
    {"b", "Pencil", "The pencil paints with the brush.", canvas_use_tool, TOOL_PENCIL, 0, NULL},
    {"e", "Eraser", "The eraser makes cells empty.", canvas_use_tool, TOOL_ERASER, 0, NULL},
    {"l", "Line", "Draws a line.", canvas_use_tool, TOOL_LINE, 0, NULL},
    {"r", "Rectangle", "Draws a rectangle.", canvas_use_tool, TOOL_RECTANGLE, 0, NULL},
    {"o", "Ellipse", "Draws an ellipse.", canvas_use_tool, TOOL_ELLIPSE, 0, NULL},
    {"g", "Fill", "Fills the cells that are alike and touch.", canvas_use_tool, TOOL_FILL, 0, NULL},
    {"G", "Replace", "Replaces a colour or a tile all over the frame or layer.", canvas_use_tool,
     TOOL_REPLACE, 0, NULL},
    {"i", "Picker",
     "Takes the brush from the picture, as the right button does. Dragging takes a stamp.",
     canvas_use_tool, TOOL_PICKER, 0, NULL},
    {"m", "Select", "Selects a rectangle.", canvas_use_tool, TOOL_SELECT, 0, NULL},
    {"f", "Filled", "Switches between filled shapes and outlines.", canvas_toggle, FILLED, 0, NULL},
    {"x", "Mirror X", "Mirrors what you draw from left to right.", canvas_toggle, MIRROR_X, 0,
     NULL},
    {"y", "Mirror Y", "Mirrors what you draw from top to bottom.", canvas_toggle, MIRROR_Y, 0,
     NULL},
    {"#", "Grid", "Shows or hides the grid.", canvas_toggle, GRID, 0, NULL},
    {"+ -", "zoom", "Zooms in or out, as the wheel does. The middle button drags the view.", zoom,
     0, HINT | SERIES, NULL},
    {"=", "zoom in", "Zooms in too.", zoom, 0, 0, NULL},
    {"Ctrl-A", "select all", "Selects the whole frame or layer.", select_all, 0, 0, NULL},
    {"Ctrl-C Ctrl-X", "copy or cut",
     "Copies or cuts the selection, or else the whole frame or layer.", copy, 0, SERIES, NULL},
    {"Ctrl-V", "paste", "Pastes. Move it into place, and press Enter.", paste, 0, 0, NULL},
    {"Delete Backspace", "clear", "Empties the selection, or the cell at the cursor.", clear, 0, 0,
     NULL},
    {"H", "flip across",
     "Flips the selection from left to right; or else the frame, or a map's brush.", transform, 0,
     0, NULL},
    {"V", "flip over", "Flips it from top to bottom.", transform, 1, 0, NULL},
    {"T", "turn", "Turns it clockwise.", transform, 2, 0, NULL},
    {"R", "resize", "Changes the size of the frames or the map.", resize, 0, 0, NULL},
    {0},
};
