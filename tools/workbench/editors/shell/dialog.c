#include "tools/workbench/editors/shell/dialog.h"

#include <ctype.h>

#include "kernel/base/utf8.h"

enum { MOST_TYPED_BYTES = 2048, PAGE = 10 };

struct Dialog {
    Heap *heap;
    const char *title, *text, *error;
    Answer *answer;
    int arg;
    bool has_line, has_list;
    char typed[MOST_TYPED_BYTES];
    uint32_t cursor;
    bool is_selected;
    LIST(Choice) choices;
    int chosen, first; // Among those that show.
};

const char *sentence_of(const char *message) {
    char *text = heap_format("%s", message);
    size_t word = strcspn(text, " ");
    *text = strcspn(text, "./_:") < word ? *text : (char)toupper((unsigned char)*text);
    return text;
}

bool number_parse(const char *text, int least, int most, int *number, Error *err) {
    Bytes word = word_trim(bytes_of_string(text));
    bool is_negative = word.size && word.data[0] == '-';
    uint64_t size = 0;
    bool ok =
        word_number(bytes_slice(word, is_negative, word.size - is_negative), INT32_MAX, &size);
    *number = is_negative ? -(int)size : (int)size;
    return (ok && *number >= least && *number <= most) ||
           error_set(err, ERR_USAGE, "give a whole number from %d to %d.", least, most);
}

bool size_parse(const char *text, Point *size, Error *err) {
    size_t cross = strcspn(text, "xX,");
    return (number_parse(heap_format("%.*s", (int)cross, text), 1, SPRITE_MAX_SIDE, &size->x,
                         err) &&
            number_parse(text + (text[cross] ? cross + 1 : 0), 1, SPRITE_MAX_SIDE, &size->y,
                         err)) ||
           error_set(err, ERR_USAGE, "give a width and a height, such as 16x16, each up to %d.",
                     SPRITE_MAX_SIDE);
}

void dialog_close(Editor *editor) {
    if (editor->dialog) {
        *LASTING(LIST_ADD(&editor->project.old_heaps)) = editor->dialog->heap;
        editor->dialog = NULL;
    }
}

static const char *keep(const Dialog *dialog, const char *text) {
    return IN_HEAP(dialog->heap, heap_format("%s", text ? text : ""));
}

static Dialog *begin(Editor *editor, const char *title, const char *text, Answer *answer) {
    editor_settle(editor);
    dialog_close(editor);
    Heap *heap = heap_new();
    Dialog *dialog = IN_HEAP(heap, heap_take(1, sizeof *dialog));
    dialog->heap = heap;
    dialog->title = keep(dialog, title);
    dialog->text = keep(dialog, text);
    dialog->answer = answer;
    editor->must_draw = true;
    return editor->dialog = dialog;
}

static void insert(Dialog *dialog, Bytes text) {
    if (dialog->is_selected) {
        dialog->typed[dialog->cursor = 0] = '\0';
    }
    char *at = dialog->typed + dialog->cursor;
    if (strlen(dialog->typed) + text.size < sizeof dialog->typed) {
        memmove(at + text.size, at, strlen(at) + 1);
        memcpy(at, text.data, text.size);
        dialog->cursor += text.size;
    }
    dialog->is_selected = false;
    dialog->chosen = 0;
}

void dialog_ask(Editor *editor, const char *title, const char *text, const char *typed,
                Answer *answer, int arg) {
    Dialog *dialog = begin(editor, title, text, answer);
    dialog->arg = arg;
    dialog->has_line = true;
    insert(dialog, bytes_of_string(typed));
    dialog->is_selected = true;
}

void dialog_choose(Editor *editor, const char *title, const char *text, bool filters,
                   Answer *answer) {
    Dialog *dialog = begin(editor, title, text, answer);
    dialog->has_line = filters;
    dialog->has_list = true;
}

void dialog_add(Editor *editor, Choice choice) {
    Dialog *dialog = editor->dialog;
    *IN_HEAP(dialog->heap, LIST_ADD(&dialog->choices)) =
        (Choice){keep(dialog, choice.label), keep(dialog, choice.detail), keep(dialog, choice.help),
                 choice.value};
}

typedef LIST(const Choice *) Shown;

static bool has_words(const char *text, const char *typed) {
    for (Bytes rest = bytes_of_string(typed), word; (word = word_take(&rest)).size;) {
        if (!strcasestr(text, heap_string(word))) {
            return false;
        }
    }
    return true;
}

// Those whose labels match come first.
static Shown shown_of(const Dialog *dialog) {
    Shown shown = {0};
    for (int pass = 0; pass < 2; pass++) {
        EACH(choice, &dialog->choices) {
            bool in_label = has_words(choice->label, dialog->typed);
            if (pass ? !in_label && has_words(heap_format("%s %s %s", choice->label, choice->detail,
                                                          choice->help),
                                              dialog->typed)
                     : in_label) {
                *LIST_ADD(&shown) = choice;
            }
        }
    }
    return shown;
}

static void accept(Editor *editor, int unused) {
    (void)unused;
    Dialog *dialog = editor->dialog;
    Shown shown = shown_of(dialog);
    if (dialog->has_list && !shown.count) {
        return;
    }
    const Choice *choice = dialog->has_list ? shown.items[dialog->chosen] : NULL;
    Error err;
    editor->dialog = NULL;
    history_begin(&editor->project, NULL);
    bool ok = dialog->answer(editor, choice ? choice->value : dialog->arg,
                             choice ? choice->label : dialog->typed, &err);
    if (ok || editor->dialog) {
        *LASTING(LIST_ADD(&editor->project.old_heaps)) = dialog->heap;
    } else {
        dialog->error = keep(dialog, sentence_of(err.message));
        editor->dialog = dialog;
    }
}

void dialog_paste(Editor *editor, Bytes text) {
    if (editor->dialog->has_line) {
        insert(editor->dialog, line_take(&text));
    }
}

static uint32_t beside(const Dialog *dialog, int by) {
    uint32_t at = dialog->cursor;
    while (by < 0 ? at > 0 : dialog->typed[at] != '\0') {
        at += (uint32_t)by;
        if ((dialog->typed[at] & 0xC0) != 0x80) {
            break;
        }
    }
    return at;
}

static void edit_line(Editor *editor, const char *key) {
    Dialog *dialog = editor->dialog;
    int move = key_find("Left Right Home End", key);
    int erase = key_find("Backspace Delete Ctrl-U", key);
    if (move >= 0) {
        dialog->cursor = move < 2    ? beside(dialog, 2 * move - 1)
                         : move == 2 ? 0
                                     : (uint32_t)strlen(dialog->typed);
    } else if (erase == 2 || (erase >= 0 && dialog->is_selected)) {
        dialog->typed[dialog->cursor = 0] = '\0';
    } else if (erase >= 0) {
        uint32_t end = erase ? beside(dialog, 1) : dialog->cursor;
        dialog->cursor = erase ? dialog->cursor : beside(dialog, -1);
        memmove(dialog->typed + dialog->cursor, dialog->typed + end,
                strlen(dialog->typed + end) + 1);
    } else if (!strcmp(key, "Ctrl-V") && editor_pasted_text(editor)) {
        dialog_paste(editor, bytes_of_string(editor_pasted_text(editor)));
    }
    dialog->chosen = erase >= 0 ? 0 : dialog->chosen;
    dialog->is_selected = !strcmp(key, "Ctrl-A");
}

static void choose_by_letter(Editor *editor, uint32_t letter) {
    Dialog *dialog = editor->dialog;
    for (size_t i = 0; i < dialog->choices.count && letter < 0x80; i++) {
        size_t place = (i + (size_t)dialog->chosen + 1) % dialog->choices.count;
        if (tolower((unsigned char)*dialog->choices.items[place].label) == tolower((int)letter)) {
            dialog->chosen = (int)place;
            return;
        }
    }
}

void dialog_take_key(Editor *editor, DeskEvent event) {
    static const int STEPS[] = {-1, 1, -1, 1, -PAGE, PAGE};
    Dialog *dialog = editor->dialog;
    const char *key = key_name(event);
    int step = key_find("Up Down Shift-Tab Tab PgUp PgDn", key);
    dialog->error = NULL;
    if (key_find("Esc Ctrl-C", key) >= 0) {
        dialog_close(editor);
    } else if (!strcmp(key, "Ctrl-Q")) {
        dialog_close(editor);
        editor_quit(editor, 0);
    } else if (key_find("Enter Shift-Enter", key) >= 0) {
        accept(editor, 0);
    } else if (step >= 0) {
        dialog->chosen =
            clamp_int(dialog->chosen + STEPS[step], 0, max_int((int)shown_of(dialog).count - 1, 0));
    } else if (!dialog->has_line) {
        choose_by_letter(editor, key_character(event));
    } else if (key_character(event)) {
        insert(dialog, bytes_of_string(character_string(key_character(event))));
    } else {
        edit_line(editor, key);
    }
}

const char *dialog_hints(const Editor *editor) {
    const Dialog *dialog = editor->dialog;
    return !dialog->has_list  ? "Enter accept Esc cancel Arrows edit"
           : dialog->has_line ? "Type search Up/Down choose Enter accept Esc close"
                              : "Up/Down choose Enter accept Esc cancel";
}

// `row` is -1 within the box, and -2 outside it.
static void point_at(Editor *editor, const Pointer *pointer, int row) {
    Dialog *dialog = editor->dialog;
    if (!dialog) {
        return;
    }
    if (pointer->event.kind == DESK_WHEEL) {
        dialog->chosen = clamp_int(dialog->chosen - pointer->event.code, 0,
                                   max_int((int)shown_of(dialog).count - 1, 0));
    } else if (row >= 0 && row < (int)shown_of(dialog).count &&
               pointer->event.kind != DESK_RELEASE) {
        dialog->chosen = row;
        if (pointer_clicks(pointer)) {
            editor->grabbed = (Spot){0};
            accept(editor, 0);
        }
    } else if (row == -2 && pointer_clicks(pointer)) {
        dialog_close(editor);
    }
}

static void draw_line(View *view, const Dialog *dialog, Box box) {
    const char *start = dialog->typed;
    while (text_width(heap_format("%.*s", (int)(dialog->typed + dialog->cursor - start), start)) >
           box_size(box).x - 3) {
        start += utf8_sequence_size((uint8_t)*start);
    }
    view_fill(view, box, RGB_DEEP);
    view_text(view, (Point){box.left + 1, box.top}, box.right,
              (Style){RGB_BRIGHT, dialog->is_selected ? RGB_CHOSEN : RGB_DEEP, false}, start);
    Bytes after = bytes_of_string(dialog->typed + dialog->cursor);
    view_put(view,
             (Point){box.left + 1 +
                         text_width(heap_format(
                             "%.*s", (int)(dialog->typed + dialog->cursor - start), start)),
                     box.top},
             after.size ? utf8_take(&after) : ' ', (Style){RGB_DEEP, RGB_ACCENT, false});
}

static void draw_list(Editor *editor, Shown shown, Box box, int label_width) {
    Dialog *dialog = editor->dialog;
    View *view = &editor->view;
    int room = box_size(box).y;
    dialog->first = scroll_to_show(dialog->first, dialog->chosen, room, (int)shown.count);
    if (!shown.count) {
        view_text(view, (Point){box.left + 2, box.top}, box.right, ink(RGB_DIM),
                  "Nothing matches.");
    }
    for (int i = dialog->first; shown.items && i < min_int(dialog->first + room, (int)shown.count);
         i++) {
        Box row = box_cut_top(&box, 1);
        bool is_chosen = i == dialog->chosen;
        view_fill(view, row, is_chosen ? RGB_CHOSEN : RGB_PANEL);
        view_put(view, box_corner(row), is_chosen ? U'▶' : ' ', ink(RGB_ACCENT));
        int end = view_text(view, (Point){row.left + 2, row.top}, row.right,
                            ink(is_chosen ? RGB_BRIGHT : RGB_INK), shown.items[i]->label);
        view_text(view, (Point){max_int(row.left + 4 + label_width, end + 1), row.top}, row.right,
                  ink(is_chosen ? RGB_YELLOW : RGB_DIM), shown.items[i]->detail);
        editor_add_spot(editor, row, point_at, i);
    }
}

static int lines_of(View *view, const char *text, int width) {
    return text ? view_paragraph(view, (Box){0, 0, width, 0}, ink(0), text) : 0;
}

void dialog_draw(Editor *editor, Box room) {
    enum { HELP_LINES = 4 };
    Dialog *dialog = editor->dialog;
    View *view = &editor->view;
    Shown shown = shown_of(dialog);
    bool is_wide = dialog->has_list && dialog->has_line;
    int width = min_int(box_size(room).x - 4, is_wide ? 92 : 68);
    int label_width = 0;
    int help_lines = 0;
    EACH(choice, &dialog->choices) {
        label_width = max_int(label_width, min_int(text_width(choice->label), width / 2 - 6));
        help_lines = max_int(
            help_lines,
            min_int((text_width(choice->help) + width - 12) / max_int(width - 11, 1), HELP_LINES));
    }
    int text_lines = *dialog->text ? lines_of(view, dialog->text, width - 4) + 1 : 0;
    int error_lines = lines_of(view, dialog->error, width - 4);
    int fixed = 2 + text_lines + dialog->has_line + error_lines + (help_lines ? help_lines + 1 : 0);
    int height = min_int(fixed + min_int((int)dialog->choices.count, 28), box_size(room).y);
    Box box = box_at(room.left + (box_size(room).x - width) / 2,
                     room.top + (box_size(room).y - height) / 3, width, height);
    editor_add_spot(editor, box_at(0, 0, view->size.x, view->size.y), point_at, -2);
    editor_add_spot(editor, box, point_at, -1);
    view_fill(view, box, RGB_PANEL);
    view_border(view, box, ink(RGB_ACCENT));
    view_text(view, (Point){box.left + 2, box.top}, box.right - 2,
              (Style){RGB_ACCENT, RGB_PANEL, true}, heap_format(" %s ", dialog->title));
    if (dialog->has_list && (int)shown.count > height - fixed) {
        const char *place = heap_format(" %d of %zu ", dialog->chosen + 1, shown.count);
        view_text(view, (Point){box.right - 2 - text_width(place), box.bottom - 1}, box.right,
                  (Style){RGB_DIM, RGB_PANEL, false}, place);
    }
    box = box_inset(box, 2, 1);
    view_paragraph(view, box_cut_top(&box, text_lines), ink(RGB_INK), dialog->text);
    if (dialog->has_line) {
        draw_line(view, dialog, box_cut_top(&box, 1));
    }
    view_paragraph(view, box_cut_bottom(&box, error_lines), ink(RGB_RED),
                   dialog->error ? dialog->error : "");
    if (help_lines) {
        view_paragraph(view, box_cut_bottom(&box, help_lines), ink(RGB_GREEN),
                       shown.count ? shown.items[dialog->chosen]->help : "");
        box_cut_bottom(&box, 1);
    }
    if (dialog->has_list) {
        draw_list(editor, shown, box, label_width);
    }
}
