// The pane for a PNG and a .sprite, of pixels or of characters.
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tools/workbench/editors/panes/art/sprite.h"

enum { CHECK_DARK = 0x303030, CHECK_LIGHT = 0x3A3A3A, MOST_CHIPS = 512 };

CellArea sprite_image(const Artwork *artwork, CellArea cells) {
    CellArea image = area_new(cells.size);
    for (int y = 0; y < cells.size.y; y++) {
        for (int x = 0; x < cells.size.x; x++) {
            *area_at(image, x, y) = artwork_colour(artwork, *area_at(cells, x, y));
        }
    }
    return image;
}

// `marked` cells are shown in other colours, since a terminal has no room for outlines.
static void draw_characters(View *view, const Artwork *artwork, CellArea cells, Point origin,
                            Box room, Box marked, Point cursor) {
    Box seen = box_overlap(room, box_at(origin.x, origin.y, cells.size.x, cells.size.y));
    for (int y = seen.top; y < seen.bottom; y++) {
        for (int x = seen.left; x < seen.right; x++) {
            Point at = {x - origin.x, y - origin.y};
            uint32_t cell = *area_at(cells, at.x, at.y);
            const CellLook *look = artwork_look(artwork, cell ? cell : ' ');
            Style style = {
                look ? look->colour & PIXEL_RGB : RGB_INK,
                rgb_over((at.x + at.y) % 2 ? RGB_PANEL : CHECK_DARK, look ? look->paper : 0),
                look && look->bold};
            style.bg = box_has(marked, at) ? RGB_CHOSEN : style.bg;
            style = at.x == cursor.x && at.y == cursor.y ? (Style){0, RGB_ACCENT, true} : style;
            if (cell != SKETCH_TAIL) {
                view_put(view, (Point){x, y}, look && look->colour ? look->shown : ' ', style);
            }
        }
    }
}

void sprite_draw_fitted(View *view, const Artwork *artwork, int frame, Box box) {
    enum { MOST_SAMPLED = 256 };
    CellArea cells = sheet_frame(&artwork->sheet, frame);
    Box room = view_picture(view, box, RGB_PAPER);
    if (artwork->kind == ARTWORK_CHARACTERS) {
        Point origin = {box.left + (box_size(box).x - cells.size.x) / 2,
                        box.top + (box_size(box).y - cells.size.y) / 2};
        draw_characters(view, artwork, cells, origin, box, (Box){0}, (Point){-1, -1});
        return;
    }
    Box place = box_fitted(view->has_characters ? room : box_inset(room, 4, 4), cells.size);
    if (cells.size.x > MOST_SAMPLED &&
        cells.size.x > 2 * box_size(place).x) { // Too many to blend in each frame.
        CellArea few = area_new(box_size(place));
        for (int i = 0; i < few.size.x * few.size.y; i++) {
            few.cells[i] = *area_at(cells, i % few.size.x * cells.size.x / few.size.x,
                                    i / few.size.x * cells.size.y / few.size.y);
        }
        cells = few;
    }
    if (!view->has_characters) {
        view_dots(view, place, CHECK_DARK); // On the paper, black would pass for nothing.
    }
    view_image(view, place, sprite_image(artwork, cells));
}

static int wrapped(int value, int size) {
    return value - floor_div(value, size) * size;
}

static Rgb shade_of(Work work, CellArea beneath, Point at, int check) {
    Point own = {wrapped(at.x, work.area.size.x), wrapped(at.y, work.area.size.y)};
    Rgb paper = (own.x / check + own.y / check) % 2 ? CHECK_DARK : CHECK_LIGHT;
    Argb ghost = beneath.cells ? artwork_colour(work.artwork, *area_at(beneath, own.x, own.y)) : 0;
    return rgb_over(rgb_over(paper, ghost >> 24 ? (ghost & PIXEL_RGB) | 0x48000000 : 0),
                    artwork_colour(work.artwork, *area_at(work.area, own.x, own.y)));
}

// Row by row of dots, so that the cost does not depend on the size of the picture.
static void draw_pixels(Work work) {
    const CanvasState *canvas = work.canvas;
    View *view = &work.editor->view;
    const Sheet *sheet = &work.artwork->sheet;
    Box dots = box_overlap(
        view->clip, canvas->is_on[TILED] ? view->clip : canvas_dots(canvas, area_box(work.area)));
    CellArea beneath = canvas->is_on[ONION] && sheet->frames > 1 && !canvas->is_on[WHOLE]
                           ? sheet_frame(sheet, wrapped(canvas->frame - 1, sheet->frames))
                           : (CellArea){0};
    int check = max_int((view->has_characters ? 2 : 8) * DOT_PARTS / canvas->scale.x, 1);
    int *columns = heap_take((size_t)view->dots.size.x, sizeof *columns);
    for (int x = dots.left; x < dots.right; x++) {
        columns[x] = canvas_cell_at(canvas, (Point){x, 0}).x;
    }
    for (int y = dots.top, last_row = INT32_MIN; y < dots.bottom && dots.left < dots.right; y++) {
        int row = canvas_cell_at(canvas, (Point){0, y}).y;
        uint32_t *to = area_at(view->dots, 0, y);
        if (row == last_row) {
            memcpy(to + dots.left, to + dots.left - view->dots.stride,
                   (size_t)box_size(dots).x * sizeof *to);
            continue;
        }
        const uint32_t *cells = area_at(work.area, 0, wrapped(row, work.area.size.y));
        for (int x = dots.left; x < dots.right; x++) {
            if (x > dots.left && columns[x] == columns[x - 1]) {
                to[x] = to[x - 1];
                continue;
            }
            Argb colour = (uint32_t)columns[x] < (uint32_t)work.area.size.x
                              ? artwork_colour(work.artwork, cells[columns[x]])
                              : 0;
            to[x] = colour >> 24 == 255 ? colour & PIXEL_RGB
                                        : shade_of(work, beneath, (Point){columns[x], row}, check);
        }
        last_row = row;
    }
    if (canvas->is_on[TILED] && !view->has_characters) {
        view_outline(view, canvas_dots(canvas, area_box(work.area)), RGB_FAINT);
    }
}

typedef struct {
    const char *meaning;
    Argb colour;
} Chip;

typedef LIST(Chip) Chips;

// The palette, and then the sprite's other colours. Those of a large PNG are not searched for.
static Chips chips_of(const Artwork *artwork) {
    enum { MOST_SEARCHED = 256 * 256 };
    Chips chips = {0};
    Table seen = {0};
    for (uint32_t i = 0; i < artwork->palette.count; i++) {
        *LIST_ADD(&chips) = (Chip){heap_format("%u", i), 0xFF000000 | artwork->palette.rgb[i]};
        table_add(&seen, 0xFF000000 | artwork->palette.rgb[i]);
    }
    CellArea whole = artwork->sheet.whole;
    size_t count = artwork->kind != ARTWORK_PNG ? artwork->looks.count
                   : artwork->form.is_indexed
                       ? (size_t)artwork->png.colour_count
                       : (size_t)min_int(whole.size.x * whole.size.y, MOST_SEARCHED);
    for (size_t i = 0; i < count && chips.count < MOST_CHIPS; i++) {
        uint32_t cell = artwork->kind != ARTWORK_PNG ? artwork->looks.items[i].cell
                        : artwork->form.is_indexed   ? (uint32_t)i + 1
                                                     : whole.cells[i];
        Argb colour = artwork_colour(artwork, cell);
        bool is_spare_digit = artwork->kind == ARTWORK_PIXELS && !artwork->looks.items[i].value;
        if (colour >> 24 && !is_spare_digit && table_add(&seen, colour)) {
            *LIST_ADD(&chips) = (Chip){colour >> 24 == 255 ? pixel_meaning(colour & PIXEL_RGB)
                                                           : artwork_meaning(artwork, cell),
                                       colour};
        }
    }
    return chips;
}

bool sprite_has_characters(Editor *editor) {
    return work_of(editor).artwork->kind == ARTWORK_CHARACTERS;
}

// A character's brush is made of the chosen character, colour and paper.
static void dip(Work work, const char *colour) {
    CanvasState *canvas = work.canvas;
    if (work.artwork->kind != ARTWORK_CHARACTERS) {
        canvas_set_brush(work, colour);
        return;
    }
    const char *meanings[] = {heap_format("'%s' %s on %s%s", character_string(canvas->character),
                                          colour, pixel_meaning(canvas->paper),
                                          canvas->is_bold ? " bold" : ""),
                              "tail"};
    canvas_set_brush(work, meanings[0]);
    clip_set(&canvas->brush, ARTWORK_CHARACTERS,
             (Point){max_int(unicode_width(canvas->character), 1), 1}, meanings);
}

static const char *chosen_colour(Work work) {
    Chips chips = chips_of(work.artwork);
    return chips.items
               ? chips.items[clamp_int(work.canvas->choice, 0, (int)chips.count - 1)].meaning
               : "none";
}

void sprite_dip(Work work) {
    dip(work, chosen_colour(work));
}

static void choose_colour(Editor *editor, int choice) {
    Work work = work_of(editor);
    work.canvas->choice = wrapped(choice, max_int((int)chips_of(work.artwork).count, 1));
    sprite_dip(work);
}

// After the picker, the panel shows what the brush has.
static Argb follow_brush(Work work, const Chips *chips) {
    uint32_t cell = 0;
    const char *meaning = canvas_brush_meaning(work.canvas);
    Bytes rest = bytes_of_string(meaning);
    Bytes quoted = quoted_take(&rest);
    if (quoted.size) {
        ArtStyle style = {0};
        character_art_style(&(LegendLine){{&(Report){0}, "", 0}, .value = rest},
                            &work.artwork->palette, &style);
        work.canvas->character = utf8_take(&quoted);
        work.canvas->paper = style.bg;
        work.canvas->is_bold = style.bold;
        meaning = pixel_meaning(style.fg);
    }
    Pixel pixel = PIXEL_NONE;
    Argb colour =
        legend_colour((Where){&(Report){0}, "", 0}, bytes_of_string(meaning),
                      &work.artwork->palette, &pixel)
            ? argb_of(&work.artwork->palette, pixel)
        : artwork_cell_for(&work.editor->project, work.artwork, meaning, 0, &cell, &(Error){0})
            ? artwork_colour(work.artwork, cell)
            : 0;
    int *choice = &work.canvas->choice;
    *choice = clamp_int(*choice, 0, (int)chips->count - 1);
    for (int i = 0; i < (int)chips->count && chips->items[*choice].colour != colour; i++) {
        *choice = chips->items[i].colour == colour ? i : *choice;
    }
    return colour;
}

static void use_as_paper(Editor *editor, int clears) {
    Work work = work_of(editor);
    legend_colour((Where){&(Report){0}, "", 0},
                  bytes_of_string(clears ? "none" : chosen_colour(work)), &work.artwork->palette,
                  &work.canvas->paper);
    sprite_dip(work);
}

static void point_at_colour(Editor *editor, const Pointer *pointer, int choice) {
    if (pointer->event.kind == DESK_WHEEL) {
        choose_colour(editor, canvas_of(editor)->choice - pointer->event.code);
    } else if (pointer->event.kind == DESK_PRESS) {
        int was = canvas_of(editor)->choice;
        choose_colour(editor, choice);
        if (pointer->button == CT_MOUSE_RIGHT && sprite_has_characters(editor)) {
            use_as_paper(editor, false);
            choose_colour(editor, was);
        }
    }
}

static void draw_colours(Work work, Box *side) {
    Editor *editor = work.editor;
    CanvasState *canvas = work.canvas;
    View *view = &editor->view;
    Chips chips = chips_of(work.artwork);
    Argb colour = follow_brush(work, &chips);
    int tall = view->size.y >= 32 && chips.count <= 32 ? 2 : 1;
    int wide = chips.count <= 32 ? (box_size(*side).x - 2) / 8 : 2;
    canvas->columns = min_int((box_size(*side).x - 2) / wide, chips.count <= 32 ? 8 : 16);
    int rows = ((int)chips.count + canvas->columns - 1) / canvas->columns;
    int shown = min_int(rows, box_size(*side).y / 3 / tall);
    canvas->first_row =
        scroll_to_show(canvas->first_row, canvas->choice / canvas->columns, shown, rows);
    draw_heading(editor, side,
                 work.artwork->kind == ARTWORK_PNG && work.artwork->form.is_grey ? "Greys only"
                                                                                 : "Colours",
                 canvas->is_choosing ? "Arrows" : "[ ] Tab");
    Box grid = box_cut_top(side, shown * tall);
    for (int i = 0;
         i < shown * canvas->columns && i + canvas->first_row * canvas->columns < (int)chips.count;
         i++) {
        int choice = i + canvas->first_row * canvas->columns;
        Rgb rgb = rgb_over(CHECK_DARK, chips.items[choice].colour);
        Box box = box_at(grid.left + 1 + i % canvas->columns * wide,
                         grid.top + i / canvas->columns * tall, wide, tall);
        view_fill(view, box, rgb);
        if (choice == canvas->choice && chips.items[choice].colour == colour &&
            view->has_characters) {
            view_put(view, box_corner(box), '[', bold(rgb_legible_on(rgb)));
            view_put(view, (Point){box.right - 1, box.top}, ']', bold(rgb_legible_on(rgb)));
        } else if (choice == canvas->choice && chips.items[choice].colour == colour) {
            view->clip = view_dots_of(view, box);
            view_outline(view, box_inset(view->clip, 4, 4), 0);
            view_outline(view, box_inset(view->clip, 2, 2), RGB_BRIGHT);
        }
        editor_add_spot(editor, box, point_at_colour, choice);
    }
    Box line = box_cut_top(side, 1);
    bool is_named = canvas->choice < NAMED_COLOUR_COUNT &&
                    (0xFF000000 | NAMED_COLOURS[canvas->choice].rgb) == colour;
    view_fill(view, box_at(line.left + 1, line.top, 2, 1), rgb_over(RGB_PANEL, colour));
    view_text(view, (Point){line.left + 4, line.top}, line.right, ink(RGB_INK),
              heap_format("%s %s", canvas_brush_meaning(canvas),
                          is_named && work.artwork->kind != ARTWORK_CHARACTERS
                              ? NAMED_COLOURS[canvas->choice].name
                              : ""));
}

static void ask_for_cut(Editor *editor, int unused);

static void draw_frames(Work work, Box box) {
    Editor *editor = work.editor;
    View *view = &editor->view;
    int frames = work.artwork->sheet.frames;
    bool has_pictures = box_size(box).y > 1;
    view_fill(view, box, RGB_PANEL);
    Box bar = box_cut_top(&box, 1);
    view_fill(view, bar, RGB_RAISED);
    view_text(view, (Point){bar.left + 1, bar.top}, bar.right, bold(RGB_INK), "Frames");
    editor_add_button(editor, box_at(bar.left + 7, bar.top, 2, 1), canvas_step_frame, false);
    editor_add_button(editor, box_at(bar.left + 9, bar.top, 2, 1), canvas_step_frame, true);
    bar.left =
        view_text(view, (Point){bar.left + 8, bar.top}, bar.right, ink(RGB_ACCENT), ", .") + 1;
    draw_action(editor, box_cut_right(&bar, has_pictures ? 16 : 0), canvas_remove_frame, 0, false);
    draw_action(editor, box_cut_right(&bar, 13), canvas_add_frame, true, false);
    draw_action(editor, box_cut_right(&bar, has_pictures ? 16 : 0), canvas_add_frame, false, false);
    if (work.artwork->kind == ARTWORK_PNG && box_size(bar).x >= 23 &&
        (has_pictures || frames == 1)) {
        draw_action(editor, box_cut_right(&bar, 19), ask_for_cut, 0, false);
    }
    box = has_pictures ? box : bar;
    int wide = has_pictures ? 2 * box_size(box).y - 1 : frames > 100 ? 5 : frames > 10 ? 4 : 3;
    int room = max_int(box_size(box).x / wide, 1);
    int first = scroll_to_show(work.canvas->frame - room / 2, work.canvas->frame, room, frames);
    for (int frame = first; frame < min_int(first + room, frames); frame++) {
        Box place = box_cut_left(&box, wide);
        editor_add_button(editor, place, canvas_show_frame, frame);
        box_cut_right(&place, has_pictures);
        Box label = box_cut_bottom(&place, 1);
        if (frame == work.canvas->frame) {
            view_fill(view, label, RGB_CHOSEN);
        }
        view_text(view, (Point){label.left + 1, label.top}, label.right, ink(RGB_BRIGHT),
                  heap_format("%d", frame));
        if (has_pictures) {
            sprite_draw_fitted(view, work.artwork, frame, place);
        }
    }
}

static void draw(Editor *editor, Box box) {
    static const Toggle SHOWN[] = {FILLED, MIRROR_X, MIRROR_Y, GRID, ONION, TILED, WHOLE};
    Work work = work_of(editor);
    CanvasState *canvas = work.canvas;
    View *view = &editor->view;
    if (!canvas->has_begun || !clip_suits(&canvas->brush, work.artwork)) {
        canvas->has_begun = true;
        canvas->is_on[PLAYING] = canvas->is_on[GRID] =
            !view->has_characters; // A terminal is sent nothing while idle.
        canvas->character = '#';
        canvas->paper = PIXEL_NONE;
        choose_colour(editor, palette_named(&work.artwork->palette, NAMED_WHITE));
    }
    canvas_draw_tools(work, box_cut_left(&box, 14), SHOWN, COUNT_OF(SHOWN) - !work.artwork->is_cut);
    Box side = box_cut_right(&box, box_size(box).x >= 96 ? 26 : 20);
    view_fill(view, side, RGB_PANEL);
    draw_colours(work, &side);
    sprite_draw_preview(work, side);
    draw_frames(work, box_cut_bottom(&box, box_size(box).y >= 30 ? 6 : 1));
    canvas_place(work, box);
    if (work.artwork->kind == ARTWORK_CHARACTERS) {
        draw_characters(view, work.artwork, work.area,
                        (Point){canvas->origin.x / view->unit.x, canvas->origin.y / view->unit.y},
                        box, canvas->selection, canvas->cursor);
    } else {
        draw_pixels(work);
    }
    canvas_draw_marks(work);
    editor->status = canvas->is_typing ? "Type. Enter starts a new line, and Esc ends typing."
                                       : canvas_status(work);
}

static void step_colour(Editor *editor, int forward) {
    choose_colour(editor, canvas_of(editor)->choice + (forward ? 1 : -1));
}

static void choose_by_digit(Editor *editor, int place) {
    choose_colour(editor, (place + 1) % 10);
}

static void move_in_colours(Editor *editor, int arrow) {
    Point step = arrow_step(arrow);
    choose_colour(editor, canvas_of(editor)->choice + step.x + step.y * canvas_of(editor)->columns);
}

static void switch_focus(Editor *editor, int unused) {
    (void)unused;
    canvas_settle(editor);
    canvas_of(editor)->is_choosing = !canvas_of(editor)->is_choosing;
}

static bool take_colour(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused;
    if (!canvas_choose(editor)) {
        return true;
    }
    Work work = work_of(editor);
    uint32_t cell = 0;
    bool is_character = work.artwork->kind == ARTWORK_CHARACTERS;
    if (!artwork_cell_for(&editor->project, work.artwork,
                          is_character ? heap_format("'#' %s", text) : text, 0, &cell, err)) {
        return false;
    }
    dip(work, is_character ? text : artwork_meaning(work.artwork, cell));
    return true;
}

static void ask_for_colour(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(editor, "Another colour",
               "Give #rrggbb, an index, or a name such as orange. A PNG also takes #rrggbbaa.", "#",
               take_colour, 0);
}

static bool cut_into(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused;
    Point size;
    const Artwork *artwork = canvas_choose(editor) ? work_of(editor).artwork : NULL;
    if (!artwork || !size_parse(text, &size, err)) {
        return !artwork;
    }
    if (size.x > artwork->sheet.whole.size.x || size.y > artwork->sheet.whole.size.y) {
        return error_set(err, ERR_USAGE, "the whole picture is only %dx%d.",
                         artwork->sheet.whole.size.x, artwork->sheet.whole.size.y);
    }
    history_begin(&editor->project, "cutting");
    canvas_of(editor)->zoom = 0;
    editor_tell(editor, "That is set in " SETTINGS_FILE ", where it can be undone.");
    return library_set(&editor->project, library_heading(&editor->project, editor->document),
                       "frame", heap_format("%dx%d", size.x, size.y), err);
}

static void ask_for_cut(Editor *editor, int unused) {
    (void)unused;
    dialog_ask(editor, "Cut into frames", "Give the size of one frame of this sheet.", "16x16",
               cut_into, 0);
}

static bool is_choosing(Editor *editor) {
    return canvas_of(editor)->is_choosing;
}

static bool is_typing(Editor *editor) {
    return canvas_of(editor)->is_typing;
}

static bool can_type(Editor *editor) {
    return sprite_has_characters(editor) && !is_typing(editor);
}

static bool is_sheet(Editor *editor) {
    const Artwork *artwork = work_of(editor).artwork;
    return artwork->kind == ARTWORK_PNG || artwork->is_cut;
}

static const Action ACTIONS[] = {
    {ARROWS, "choose", "In the panel of colours, chooses one.", move_in_colours, 0, HINT | SERIES,
     is_choosing},
    {"Enter Space Esc Tab", "back", "Goes back from that panel to the picture.", switch_focus, 0,
     HINT, is_choosing},
    {"t", "type", "In character art, types text at the cursor.", sprite_set_typing, true, HINT,
     can_type},
    {"Esc", "stop typing", "Ends that.", sprite_set_typing, false, HINT, is_typing},
    {"Enter Backspace", "line/erase", "While typing, starts a new line, or erases a character.",
     sprite_type_control, 0, SERIES, is_typing},
    {"Tab", "colours", "Goes to the panel of colours.", switch_focus, 0, 0, NULL},
    {"[ ]", "colour", "Takes the previous or the next colour.", step_colour, 0, SERIES, NULL},
    {"1 2 3 4 5 6 7 8 9 0", "colour by number", "Takes the colour of that index.", choose_by_digit,
     0, SERIES, NULL},
    {"c", "another colour", "Takes a colour that is not in the panel.", ask_for_colour, 0, 0, NULL},
    {"k", "character", "In character art, chooses a block or a line for the brush.",
     sprite_ask_for_character, 0, HINT, sprite_has_characters},
    {"u U", "background",
     "In character art, makes the chosen colour the brush's background, or gives it none.",
     use_as_paper, 0, SERIES, sprite_has_characters},
    {"B", "bold", "In character art, makes the brush bold or plain.", sprite_switch_bold, 0, 0,
     sprite_has_characters},
    {", .", "frame", "Goes to the previous or the next frame.", canvas_step_frame, 0, SERIES, NULL},
    {"n", "new frame", "Adds a copy of this frame after it.", canvas_add_frame, true, 0, NULL},
    {"N", "empty frame", "Adds an empty frame after it.", canvas_add_frame, false, 0, NULL},
    {"X", "remove frame", "Removes this frame. Animations and maps follow the new numbers.",
     canvas_remove_frame, 0, 0, NULL},
    {"< >", "move frame", "Moves this frame earlier or later.", canvas_move_frame, 0, SERIES, NULL},
    {"a", "animations", "Makes, changes or removes a named animation.", sprite_ask_about_animations,
     0, 0, NULL},
    {"A", "next animation", "Plays the next animation in the preview.", sprite_show_animation, -1,
     0, NULL},
    {"p", "play preview", "Starts or stops the preview.", canvas_toggle, PLAYING, 0, NULL},
    {"O", "Onion skin", "Shows the previous frame faintly beneath this one.", canvas_toggle, ONION,
     0, NULL},
    {"w", "Tiled", "Repeats the frame all round itself, to show its seams.", canvas_toggle, TILED,
     0, NULL},
    {"s", "Sheet", "Shows the whole of a sheet, or one frame again.", canvas_toggle, WHOLE, 0,
     is_sheet},
    {"S", "cut into frames", "Sets the size of a sheet's frames.", ask_for_cut, 0, 0, is_sheet},
    {0},
};

const Pane SPRITE_PANE = {.name = "Sprite",
                          .actions = {ACTIONS, CANVAS_ACTIONS},
                          .state_bytes = sizeof(CanvasState),
                          .choose = canvas_choose,
                          .draw = draw,
                          .type = sprite_type,
                          .paste = sprite_paste,
                          .tend = canvas_tend,
                          .settle = canvas_settle,
                          .release = canvas_release};
