// The pane for code and any other text.
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tools/workbench/editors/panes/code/code.h"

enum { SUGGESTION_ROWS = 7, HELP_ROWS = 3, RGB_CURSOR_LINE = RGB_PANEL, RGB_WRONG_LINE = 0x5F0000 };

// A file that has a pane of its own is checked as it is typed, and all others by the packer.
static bool problem_at(Code code, int line, Problem *problem) {
    Editor *editor = code.editor;
    const Document *document = editor->document;
    if (document->kind != AS_TEXT && document->kind != AS_FOREIGN && document->error) {
        *problem =
            (Problem){.line = document->error_line, .is_error = true, .text = document->error};
        return max_int(document->error_line - 1, 0) == line;
    }
    EACH(each, &editor->stage.problems) {
        if (each->line == line + 1 && each->path && !strcmp(each->path, document->path)) {
            *problem = *each;
            return true;
        }
    }
    return false;
}

static LexState state_at(Code code, int line) {
    CodeState *state = code.state;
    for (; state->lexed <= (size_t)line; state->lexed++) {
        state->lines.items[state->lexed].state =
            lex_line(code.language, state->lines.items[state->lexed - 1].state,
                     code_line(code, (int)state->lexed - 1), NULL);
    }
    return state->lines.items[line].state;
}

static void draw_cursor(View *view, Point at, uint32_t character) {
    if (view->has_characters) {
        view_put(view, at, character, (Style){0, RGB_ACCENT, false});
    } else {
        view->clip = area_box(view->dots);
        view_dots(view, box_at(at.x * view->unit.x - 1, at.y * view->unit.y, 2, view->unit.y),
                  RGB_ACCENT);
    }
}

static void draw_line(Code code, int number, Box row, Rgb paper) {
    const CodeState *state = code.state;
    View *view = &code.editor->view;
    Bytes line = code_line(code, number);
    Rgb *colours = heap_take(line.size + 1, sizeof *colours);
    uint32_t from = min_u32(state->cursor, state->anchor);
    uint32_t to = max_u32(state->cursor, state->anchor);
    lex_line(code.language, state_at(code, number), line, colours);
    int column = 0;
    for (Bytes rest = line; column - state->left < box_size(row).x;) {
        uint32_t at = code_offset(code, rest);
        bool is_end = !rest.size;
        Style style = {colours[rest.data - line.data], at >= from && at < to ? RGB_CHOSEN : paper,
                       false};
        uint32_t character = is_end ? ' ' : utf8_take(&rest);
        int width = character == '\t' ? TAB_COLUMNS - column % TAB_COLUMNS
                                      : unicode_width(printable_codepoint(character));
        Point place = {row.left + column - state->left, row.top};
        if (place.x >= row.left && place.x + width <= row.right) {
            if (style.bg != paper) {
                view_fill(view, box_at(place.x, place.y, width, 1), style.bg);
            }
            view_put(view, place, character, ink(style.fg));
            if (at == state->cursor) {
                draw_cursor(view, place, character);
            }
        }
        if (is_end) {
            break;
        }
        column += width;
    }
    // The cursor is never at an edge beyond which there is text.
    if (state->left && line.size) {
        view_put(view, box_corner(row), U'…', ink(RGB_ACCENT));
    }
    if (code_column_at(code, code_offset(code, line) + line.size) - state->left > box_size(row).x) {
        view_put(view, (Point){row.right - 1, row.top}, U'…', ink(RGB_ACCENT));
    }
}

static void point_at_text(Editor *editor, const Pointer *pointer, int unused) {
    (void)unused;
    Code code = code_of(editor);
    CodeState *state = code.state;
    Point unit = editor->view.unit;
    if (pointer->event.kind == DESK_WHEEL) {
        state->top -= 3 * pointer->event.code;
    } else if (pointer->button == CT_MOUSE_LEFT &&
               (pointer_clicks(pointer) || !pointer->is_double)) {
        int line = state->top + floor_div(pointer->event.at.y - pointer->box.top, unit.y);
        int column =
            state->left + floor_div(pointer->event.at.x - pointer->box.left + unit.x / 2, unit.x);
        state->is_marking = false;
        code_go(code,
                line >= (int)state->lines.count ? code.text.size : code_place(code, line, column),
                !pointer_clicks(pointer) || (pointer->event.modifiers & DESK_SHIFT));
        for (;
             pointer->is_double && state->anchor && is_word_byte(code.text.data[state->anchor - 1]);
             state->anchor--) {
        }
        for (; pointer->is_double && is_word_byte(code.text.data[state->cursor]); state->cursor++) {
        }
    }
}

static void draw_suggestions(Code code, const ApiNames *found, Box room, Point cursor) {
    View *view = &code.editor->view;
    int rows = min_int((int)found->count, SUGGESTION_ROWS);
    int width = 12;
    EACH(entry, found) {
        width = clamp_int(text_width(entry->name) + 2, width, 40);
    }
    Box box = box_at(
        clamp_int(cursor.x - (int)reference_prefix(code).size - 1, room.left, room.right - width),
        cursor.y + 1 + rows <= room.bottom ? cursor.y + 1 : cursor.y - rows, width, rows);
    int first = scroll_to_show(0, code.state->suggestion, rows, (int)found->count);
    for (int i = first; i < first + rows; i++) {
        Box row = box_cut_top(&box, 1);
        view_fill(view, row, i == code.state->suggestion ? RGB_CHOSEN : RGB_RAISED);
        view_text(view, (Point){row.left + 1, row.top}, row.right, ink(RGB_BRIGHT),
                  found->items[i].name);
        editor_add_button(code.editor, row, code_complete, i);
    }
}

// What is wrong with the cursor's line, or else what the name there means.
static void draw_help(Code code, const ApiNames *found, Box box) {
    View *view = &code.editor->view;
    Problem problem;
    ApiName entry = found->count ? found->items[code.state->suggestion] : (ApiName){0};
    view_fill(view, box, RGB_PANEL);
    box = box_inset(box, 1, 0);
    bool is_wrong = problem_at(code, code_line_at(code, code.state->cursor), &problem);
    if (entry.name || ((!is_wrong || code.state->suggests) && reference_at_cursor(code, &entry))) {
        view_text(view, box_corner(box_cut_top(&box, 1)), box.right, ink(RGB_CYAN), entry.form);
        view_paragraph(view, box, ink(RGB_DIM), entry.meaning);
    } else if (is_wrong) {
        const char *message = code.editor->message;
        bool is_told = message && !strcmp(message, sentence_of(problem.text));
        view_paragraph(view, box, ink(problem.is_error ? RGB_RED : RGB_YELLOW),
                       is_told ? "" : problem.text);
    } else if (code.editor->document->error && code.editor->document->kind != AS_TEXT) {
        view_paragraph(view, box, ink(RGB_RED),
                       heap_format("Line %d: %s", code.editor->document->error_line,
                                   code.editor->document->error));
    } else if (code.editor->document->kind != AS_TEXT) {
        view_paragraph(view, box, ink(RGB_DIM), "Ctrl-T shows this file in its own editor.");
    }
}

static void scroll(Code code, Point room) {
    CodeState *state = code.state;
    int line = code_line_at(code, state->cursor);
    int column = code_column_at(code, state->cursor);
    state->page = room.y;
    if (state->follows) {
        state->top = clamp_int(state->top, line + 2 - room.y, line - 1);
        state->left =
            column < room.x - 1 ? 0 : clamp_int(state->left, column + 8 - room.x, column - 8);
    }
    state->top = clamp_int(state->top, 0, max_int((int)state->lines.count - room.y / 2, 0));
    state->top = (int)state->lines.count < room.y && state->follows ? 0 : state->top;
    state->follows = false;
}

static void draw(Editor *editor, Box box) {
    Code code = code_of(editor);
    CodeState *state = code.state;
    View *view = &editor->view;
    ApiNames found = reference_suggest(code);
    int current = code_line_at(code, state->cursor);
    if (code.language != PLAIN_TEXT || editor->document->kind != AS_TEXT) {
        draw_help(code, &found, box_cut_bottom(&box, HELP_ROWS));
    }
    int digits = max_int(text_width(heap_format("%zu", state->lines.count)), 3);
    Box gutter = box_cut_left(&box, digits + 2);
    scroll(code, box_size(box));
    editor_add_spot(editor, box, point_at_text, 0);
    for (int number = state->top;
         number < min_int((int)state->lines.count, state->top + box_size(box).y); number++) {
        int y = box.top + number - state->top;
        Problem problem;
        bool is_wrong = problem_at(code, number, &problem);
        Rgb paper = is_wrong && problem.is_error && !state->suggests ? RGB_WRONG_LINE
                    : number == current                              ? RGB_CURSOR_LINE
                                                                     : RGB_PAPER;
        if (paper != RGB_PAPER) {
            view_fill(view, (Box){gutter.left, y, box.right, y + 1}, paper);
        }
        view_text(view, (Point){gutter.left, y}, gutter.right,
                  ink(is_wrong            ? (problem.is_error ? RGB_RED : RGB_YELLOW)
                      : number == current ? RGB_INK
                                          : RGB_FAINT),
                  heap_format("%c%*d", is_wrong ? '!' : ' ', digits, number + 1));
        draw_line(code, number, (Box){box.left, y, box.right, y + 1}, paper);
    }
    int column = code_column_at(code, state->cursor);
    if (found.count) {
        draw_suggestions(code, &found, box,
                         (Point){box.left + column - state->left, box.top + current - state->top});
    }
    editor->status =
        heap_format("%s   line %d of %zu, column %d%s", editor->document->path, current + 1,
                    state->lines.count, column + 1, state->is_marking ? "   selecting" : "");
}

static void undone(Editor *editor, Undone step) {
    Code code = code_of(editor);
    code.state->is_marking = false;
    code_go(code, step.at, false);
}

const Pane CODE_PANE = {.name = "Code and text",
                        .actions = {CODE_ACTIONS},
                        .state_bytes = sizeof(CodeState),
                        .draw = draw,
                        .type = code_type,
                        .paste = code_paste,
                        .undone = undone};
