// What is drawn around every pane: the tabs above it, and the status and the hints below.
#include "tools/workbench/editors/shell/dialog.h"

enum { LEAST_COLUMNS = 72, LEAST_ROWS = 20, BESIDE_LEAST_COLUMNS = 112 };

// A key and what it does, as a button. Returns the column after it.
static int draw_hint(Editor *editor, Point at, int right, const char *keys, const char *name) {
    View *view = &editor->view;
    at.x = view_text(view, at, right, bold(RGB_ACCENT), keys) + (*keys != '\0');
    return view_text(view, at, right, ink(RGB_INK), name);
}

int draw_action(Editor *editor, Box box, Run *run, int arg, bool is_on) {
    const Pane *pane = editor_pane(editor);
    for (size_t i = 0; i < COUNT_OF(pane->actions) && !box_is_empty(box); i++) {
        for (const Action *action = pane->actions[i]; action && action->name; action++) {
            if (action->run == run && action->arg == arg) {
                const char *keys = action_keys(action, true);
                if (is_on) {
                    view_fill(&editor->view, box, RGB_CHOSEN);
                }
                int end = draw_hint(editor, (Point){box.left + 1, box.top}, box.right, keys,
                                    action->name);
                editor_add_button(editor, box, run, arg);
                return end + 1;
            }
        }
    }
    return box.left;
}

// A word that names one of the pane's keys is a button, and so are the words that explain it.
static void draw_keys(Editor *editor, Box box, const char *keys) {
    Actions actions = actions_now(editor);
    Spot button = {0};
    for (Bytes rest = bytes_of_string(keys); word_trim(rest).size && !box_is_empty(box);) {
        const char *word = heap_string(word_take(&rest));
        bool is_key = false;
        EACH(action, &actions) {
            int place = is_key ? -1 : key_find((*action)->keys, word);
            if (place >= 0) {
                is_key = true;
                button.run = (*action)->run;
                button.arg = (*action)->arg + ((*action)->flags & SERIES ? place : 0);
            }
        }
        Box place = box_cut_left(&box, text_width(word) + 1);
        view_text(&editor->view, box_corner(place), place.right,
                  ink(is_key || !button.run ? RGB_ACCENT : RGB_INK), word);
        if (button.run) {
            editor_add_button(editor, place, button.run, button.arg);
        }
    }
}

void draw_heading(Editor *editor, Box *box, const char *title, const char *keys) {
    Box row = box_cut_top(box, 1);
    if (!box_is_empty(row)) {
        view_fill(&editor->view, row, RGB_RAISED);
        view_text(&editor->view, (Point){row.left + 1, row.top}, row.right, bold(RGB_INK), title);
        row.left = max_int(row.right - 1 - text_width(keys), row.left + 2 + text_width(title));
        draw_keys(editor, row, keys);
    }
}

void draw_slider(Editor *editor, Box box, double from, double to, Rgb colour) {
    View *view = &editor->view;
    int span = (box_size(box).x - 1) * view->unit.x;
    int start = (int)(span * fmin(fmax(from, 0), 1) + 0.5);
    int end = (int)(span * fmin(fmax(to, 0), 1) + 0.5);
    if (view->has_characters) {
        for (int x = 0; x <= span; x++) {
            bool is_lit = x >= min_int(start, end) && x <= max_int(start, end);
            view_put(view, (Point){box.left + x, box.top},
                     x == end ? U'●'
                     : is_lit ? U'━'
                              : U'─',
                     ink(is_lit ? colour : RGB_FAINT));
        }
        return;
    }
    Box dots = view->clip = view_dots_of(view, box);
    view_dots(view, (Box){dots.left, dots.top + 7, dots.right, dots.top + 10}, RGB_FAINT);
    view_dots(view,
              (Box){dots.left + min_int(start, end), dots.top + 6,
                    dots.left + max_int(start, end) + 4, dots.top + 11},
              colour);
    view_dots(view, box_at(dots.left + end + 1, dots.top + 2, 6, 13), RGB_BRIGHT);
}

double slider_at(const Pointer *pointer) {
    int cell = box_size(pointer->box).y / 2;
    int along = pointer->event.at.x - pointer->box.left - cell / 2;
    return fmin(fmax((double)along / max_int(box_size(pointer->box).x - cell, 1), 0), 1);
}

static void choose_tab(Editor *editor, int place) {
    editor_show(editor,
                place >= 2 && place - 2 < (int)editor->tabs.count ? editor->tabs.items[place - 2]
                                                                  : NULL,
                (Jump){0});
    editor->shows_game = place == 1;
}

static const char *tab_label(const Editor *editor, int place) {
    const Document *document = place >= 2 ? editor->tabs.items[place - 2] : NULL;
    return document
               ? heap_format(" %s%s ", path_name(document->path), document->is_dirty ? "*" : "")
           : place                                  ? " Game "
           : editor->document || editor->shows_game ? " Esc Files "
                                                    : " Files ";
}

static void run_key(Editor *editor, int letter) {
    actions_take_key(editor, heap_format("Ctrl-%c", letter));
}

static void draw_corner_button(Editor *editor, Box *row, int letter, const char *name, Rgb colour) {
    Box box = box_cut_right(row, text_width(name) + 5);
    int x = view_text(&editor->view, (Point){box.left + 1, box.top}, box.right, bold(RGB_ACCENT),
                      heap_format("^%c ", letter));
    view_text(&editor->view, (Point){x, box.top}, box.right, ink(colour), name);
    editor_add_button(editor, box, run_key, letter);
}

static void draw_tabs(Editor *editor, Box row) {
    View *view = &editor->view;
    const Stage *stage = &editor->stage;
    int errors = stage_error_count(stage);
    int shown = errors ? errors : (int)stage->problems.count;
    view_fill(view, row, RGB_DEEP);
    draw_corner_button(editor, &row, 'S', "save",
                       project_dirty_count(&editor->project) ? RGB_BRIGHT : RGB_DIM);
    draw_corner_button(editor, &row, 'R', stage->wish ? "packing…" : "play", RGB_GREEN);
    if (shown) {
        draw_corner_button(
            editor, &row, 'G',
            heap_format("%d %s%s", shown, errors ? "error" : "warning", shown > 1 ? "s" : ""),
            errors ? RGB_RED : RGB_YELLOW);
    }
    int count = (int)editor->tabs.count + 2;
    int current = editor->shows_game;
    for (int i = 2; i < count; i++) {
        current = editor->tabs.items[i - 2] == editor->document ? i : current;
    }
    // Those before the current one give way to it.
    int first = max_int(current, 2);
    int used = text_width(" Esc Files  Game ") +
               (current >= 2 ? text_width(tab_label(editor, current)) : 0);
    while (first > 2 && (used += text_width(tab_label(editor, first - 1))) <= box_size(row).x) {
        first--;
    }
    for (int i = 0; i < count && !box_is_empty(row); i = i == 1 ? first : i + 1) {
        Box tab = box_cut_left(&row, text_width(tab_label(editor, i)));
        view_text(view, box_corner(tab), tab.right,
                  i == current ? (Style){RGB_DEEP, RGB_ACCENT, true} : ink(RGB_DIM),
                  tab_label(editor, i));
        if (i == 0 && current) {
            view_text(view, (Point){tab.left + 1, tab.top}, tab.right, bold(RGB_ACCENT), "Esc");
        }
        editor_add_button(editor, tab, choose_tab, i);
    }
}

static void run_hinted(Editor *editor, int place) {
    Actions actions = actions_now(editor);
    if (place < (int)actions.count) {
        action_run(editor, actions.items[place], 0);
    }
}

static void press_in_dialog(Editor *editor, int key) {
    if (editor->dialog) {
        dialog_take_key(editor, (DeskEvent){DESK_KEY, .code = DESK_NAMED + key});
    }
}

static void draw_dialog_hints(Editor *editor, Box row) {
    int x = row.left + 1;
    for (Bytes rest = bytes_of_string(dialog_hints(editor)); rest.size; x += 2) {
        const char *keys = heap_string(word_take(&rest));
        int start = x;
        x = draw_hint(editor, (Point){x, row.top}, row.right, keys, heap_string(word_take(&rest)));
        if (key_find("Enter Esc", keys) >= 0) {
            editor_add_button(editor, (Box){start, row.top, x, row.bottom}, press_in_dialog,
                              *keys == 'E' && keys[1] == 'n' ? CT_KEY_ENTER : CT_KEY_ESCAPE);
        }
    }
}

static void draw_hints(Editor *editor, Box row) {
    view_fill(&editor->view, row, RGB_DEEP);
    if (editor->dialog) {
        draw_dialog_hints(editor, row);
        return;
    }
    Box all = box_cut_right(&row, text_width("Ctrl-K all keys") + 1);
    draw_hint(editor, box_corner(all), all.right, "Ctrl-K", "all keys");
    editor_add_button(editor, all, actions_list, 0);
    Actions actions = actions_now(editor);
    Table taken = {0};
    int x = row.left + 1;
    for (size_t i = 0; i < actions.count; i++) {
        const Action *action = actions.items[i];
        const char *keys = action_keys(action, true);
        int end = x + text_width(keys) + 1 + text_width(action->name);
        if (table_add(&taken, key_of(keys)) && (action->flags & HINT) && end < row.right - 1) {
            draw_hint(editor, (Point){x, row.top}, row.right, keys, action->name);
            editor_add_button(editor, (Box){x, row.top, end, row.bottom}, run_hinted, (int)i);
            x = end + 2;
        }
    }
}

// A long message rises over the pane.
static void draw_status(Editor *editor, Box row) {
    View *view = &editor->view;
    const Document *document = editor->document;
    bool has_conflict =
        document && document->has_conflict && document->is_dirty && !editor->message;
    const char *message = has_conflict
                              ? "This file has been changed elsewhere too. Ctrl-S lets you choose."
                              : editor->message;
    view_fill(view, row, RGB_RAISED);
    if (!message) {
        view_text(view, (Point){row.left + 1, row.top}, row.right, ink(RGB_INK), editor->status);
        return;
    }
    row.top -= min_int(view_paragraph(view, (Box){1, 0, row.right - 1, 0}, ink(0), message), 6) - 1;
    view_fill(view, row, editor->is_warning || has_conflict ? 0x870000 : RGB_CHOSEN);
    view_paragraph(view, box_inset(row, 1, 0), ink(RGB_BRIGHT), message);
}

static void draw_game_beside(Editor *editor, Box box) {
    draw_heading(editor, &box, "Game", "^R plays");
    editor_add_button(editor, box, editor_play, false);
    stage_draw(&editor->stage, &editor->view, box);
    editor->wake_ns = min_i64(
        editor->wake_ns, editor->now_ns + NS_PER_SECOND / (editor->view.has_characters ? 15 : 30));
}

void chrome_draw(Editor *editor) {
    View *view = &editor->view;
    Box body = box_at(0, 0, view->size.x, view->size.y);
    if (view->size.x < LEAST_COLUMNS || view->size.y < LEAST_ROWS) {
        view_paragraph(
            view, body, ink(RGB_INK),
            "The workbench needs 80x24. Enlarge this, or press Ctrl-S to save and Ctrl-Q to quit.");
        if (editor->dialog && view->size.x >= 30) {
            dialog_draw(editor, body);
        }
        return;
    }
    Box tabs = box_cut_top(&body, 1);
    Box hints = box_cut_bottom(&body, 1);
    Box status = box_cut_bottom(&body, 1);
    Box pane = body;
    bool is_beside = editor->stage.is_beside && !editor->shows_game;
    Box game = !is_beside ? (Box){0}
               : view->size.x >= BESIDE_LEAST_COLUMNS
                   ? box_cut_right(&pane, min_int(view->size.x - 80, view->size.x * 3 / 10))
                   : (Box){body.right - 27, body.bottom - 9, body.right, body.bottom};
    editor->status = "";
    editor_pane(editor)->draw(editor, pane);
    if (is_beside) {
        draw_game_beside(editor, game);
    }
    draw_tabs(editor, tabs);
    draw_status(editor, status);
    if (editor->dialog) {
        dialog_draw(editor, body);
    }
    draw_hints(editor, hints);
}
