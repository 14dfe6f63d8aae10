// Character art: typing and pasting text, and the brush's character.
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tools/workbench/editors/panes/art/sprite.h"

void sprite_set_typing(Editor *editor, int is_on) {
    CanvasState *canvas = canvas_of(editor);
    editor_settle(editor);
    history_begin(&editor->project, "text");
    canvas->is_typing = is_on;
    canvas->anchor = canvas->cursor;
}

bool sprite_type(Editor *editor, uint32_t character) {
    Work work = work_of(editor);
    CellArea cells;
    Error err;
    if (!work.canvas->is_typing || work.artwork->kind != ARTWORK_CHARACTERS ||
        !unicode_width(character)) {
        return false;
    }
    work.canvas->character = character;
    sprite_dip(work);
    if (editor_expect(editor,
                      clip_cells(&editor->project, work.artwork, &work.canvas->brush, &cells, &err),
                      &err)) {
        *cells.cells = character == ' ' && work.canvas->paper == PIXEL_NONE ? 0 : *cells.cells;
        area_put(work.area, cells, work.canvas->cursor);
        work.canvas->cursor.x += cells.size.x;
        work.canvas->is_pending = work.canvas->follows = true;
    }
    return true;
}

void sprite_type_control(Editor *editor, int erases) {
    Work work = work_of(editor);
    Point *cursor = &work.canvas->cursor;
    *cursor = erases ? (Point){max_int(cursor->x - 1, 0), cursor->y}
                     : (Point){work.canvas->anchor.x, cursor->y + 1};
    if (erases) {
        *area_at(work.area, cursor->x, cursor->y) = 0;
        work.canvas->is_pending = true;
    }
}

void sprite_paste(Editor *editor, Bytes text) {
    if (!sprite_has_characters(editor)) {
        editor_tell(editor, "Text cannot be pasted into pixels. Ctrl-T shows a .sprite as text.");
        return;
    }
    sprite_set_typing(editor, true);
    for (int y = canvas_of(editor)->cursor.y; text.size && y < work_of(editor).area.size.y; y++) {
        int x = canvas_of(editor)->cursor.x;
        for (Bytes line = line_take(&text); line.size && x < work_of(editor).area.size.x;) {
            uint32_t character = printable_codepoint(utf8_take(&line));
            x += sprite_type(editor, character) * unicode_width(character);
        }
        sprite_type_control(editor, false);
    }
    canvas_of(editor)->is_typing = false;
}

static bool take_character(Editor *editor, int unused, const char *text, Error *err) {
    (void)unused;
    Bytes rest = bytes_of_string(text);
    uint32_t character = rest.size ? utf8_take(&rest) : ' ';
    if (rest.size || !unicode_width(character)) {
        return error_set(err, ERR_USAGE, "give one character.");
    }
    if (canvas_choose(editor)) {
        canvas_of(editor)->character = character;
        sprite_dip(work_of(editor));
    }
    return true;
}

void sprite_ask_for_character(Editor *editor, int unused) {
    (void)unused;
    dialog_choose(editor, "The brush's character",
                  "Typing with t also leaves its last character in the brush.", false,
                  take_character);
    for (Bytes rest = BYTES_OF("█▓▒░▀▄▌▐─│┌┐└┘├┤┬┴┼═║╔╗╚╝●○◆▲▼◀▶♥·#"); rest.size;) {
        dialog_add(editor, (Choice){heap_string(character_take(&rest)), NULL, NULL, 0});
    }
}

void sprite_switch_bold(Editor *editor, int unused) {
    (void)unused;
    canvas_of(editor)->is_bold = !canvas_of(editor)->is_bold;
    sprite_dip(work_of(editor));
}
