// The pane that lists the game's files.
#include "tools/workbench/editors/documents/files.h"
#include "tools/workbench/editors/panes/panes.h"

typedef struct {
    Document *chosen;
    int place, first;
    bool has_begun;
} FilesState;

// A folder's name, or a file.
typedef struct {
    Document *document;
    const char *folder;
} Line;

typedef LIST(Line) Lines;

static Lines lines_of(Editor *editor) {
    FilesState *state = editor_state(editor);
    Lines lines = {0};
    const char *folder = "";
    int found = -1;
    EACH(each, &editor->project.documents) {
        Document *document = *each;
        const char *own =
            document->is_listed
                ? heap_format("%.*s", (int)(path_name(document->path) - document->path),
                              document->path)
                : folder;
        if (strcmp(own, folder) != 0) {
            *LIST_ADD(&lines) = (Line){NULL, folder = own};
        }
        if (document->is_listed) {
            bool is_main = !state->chosen && !strcmp(path_stem(document->path), "main");
            found = document == state->chosen || is_main ? (int)lines.count : found;
            *LIST_ADD(&lines) = (Line){document, NULL};
        }
    }
    state->place =
        found >= 0 ? found : clamp_int(state->place, 0, max_int((int)lines.count - 1, 0));
    state->place += lines.count && !lines.items[state->place].document;
    state->chosen = lines.count ? lines.items[state->place].document : NULL;
    return lines;
}

static Document *chosen_of(Editor *editor) {
    lines_of(editor);
    return ((FilesState *)editor_state(editor))->chosen;
}

static bool has_file(Editor *editor) {
    return chosen_of(editor);
}

// A fresh clone's README is no game.
static bool has_no_game(Editor *editor) {
    EACH(document, &editor->project.documents) {
        if ((*document)->is_listed &&
            ((*document)->kind != AS_TEXT || path_has_extension((*document)->path, "c lua wasm"))) {
            return false;
        }
    }
    return true;
}

static void move_by(Editor *editor, int by) {
    FilesState *state = editor_state(editor);
    Lines lines = lines_of(editor);
    int place = clamp_int(state->place + by, 0, max_int((int)lines.count - 1, 0));
    if (lines.count) {
        place += lines.items[place].document ? 0 : by < 0 && place ? -1 : 1;
        state->chosen = lines.items[place].document;
    }
    audition_stop(&editor->audition);
}

static void move(Editor *editor, int key) {
    move_by(editor, (int[]){-1, 1, -10, 10, -INT16_MAX, INT16_MAX}[key]);
}

static void open_chosen(Editor *editor, int unused) {
    (void)unused;
    editor_show(editor, chosen_of(editor), (Jump){0});
}

static void listen(Editor *editor, int unused) {
    (void)unused;
    preview_listen(editor, chosen_of(editor));
}

static bool open_named(Editor *editor, int unused, const char *path, Error *err) {
    (void)unused, (void)err;
    ((FilesState *)editor_state(editor))->chosen = project_find(&editor->project, path);
    open_chosen(editor, 0);
    return true;
}

static void search(Editor *editor, int unused) {
    (void)unused;
    dialog_choose(editor, "Open", NULL, true, open_named);
    EACH(document, &editor->project.documents) {
        if ((*document)->is_listed) {
            dialog_add(editor, (Choice){(*document)->path, NULL, NULL, 0});
        }
    }
}

// A file that had other changes, or is read-only, is not saved by a renaming.
static const char *unsaved_note(const Project *project) {
    EACH(each, &project->documents) {
        const Document *document = *each;
        if (document->is_dirty && document->applied &&
            document->steps.items[document->applied - 1] == project->step) {
            return heap_format(" That is not saved yet in %s, so press Ctrl-S.", document->path);
        }
    }
    return "";
}

// A bare name stays in the file's folder, and keeps its extension.
static bool rename_to(Editor *editor, int copies, const char *text, Error *err) {
    Project *project = &editor->project;
    Document *document = chosen_of(editor);
    const char *path = heap_string(word_trim(bytes_of_string(text)));
    if (!document || (!copies && !strcmp(path, document->path))) {
        return true;
    }
    const char *extension = path_extension(document->path);
    path = *path && !strchr(path, '/')
               ? heap_format("%.*s%s", (int)(path_name(document->path) - document->path),
                             document->path, path)
               : path;
    path = *path && !*path_extension(path) && *extension ? heap_format("%s.%s", path, extension)
                                                         : path;
    int changed = 0;
    Document *made = copies ? files_copy(project, document, path, err)
                     : files_rename(project, document, path, &changed, err) ? document
                                                                            : NULL;
    if (made) {
        ((FilesState *)editor_state(editor))->chosen = made;
        editor_tell(editor, "%s %s%s.%s", copies ? "Copied to" : "Renamed to", path,
                    changed ? heap_format(", and changed %d file%s that refer%s to it", changed,
                                          changed > 1 ? "s" : "", changed > 1 ? "" : "s")
                            : "",
                    unsaved_note(project));
    }
    return made;
}

static void ask_for_name(Editor *editor, int copies) {
    const char *path = chosen_of(editor)->path;
    dialog_ask(editor, copies ? "Copy" : "Rename",
               copies
                   ? "Give the copy's name."
                   : "Give the new name. The code, maps and settings that refer to it will follow.",
               copies ? project_free_path(&editor->project, path) : path, rename_to, copies);
}

static void delete_chosen(Editor *editor, int unused) {
    (void)unused;
    const char *path = heap_format("%s", chosen_of(editor)->path);
    Error err;
    if (editor_expect(editor, files_delete(&editor->project, chosen_of(editor), &err), &err)) {
        editor_tell(editor, "Moved %s to " TRASH_FOLDER ". Ctrl-Z brings it back.", path);
    }
}

static void point_at_line(Editor *editor, const Pointer *pointer, int place) {
    FilesState *state = editor_state(editor);
    if (pointer->event.kind == DESK_WHEEL) {
        move_by(editor, -pointer->event.code);
    } else if (pointer_clicks(pointer)) {
        move_by(editor, place - state->place);
        if (pointer->is_double) {
            open_chosen(editor, 0);
        }
    }
}

static void draw_list(Editor *editor, Box box) {
    static const struct {
        const char *name;
        Rgb colour;
    } KINDS[DOCUMENT_KINDS] = {{"text", RGB_DIM},     {"sprite", RGB_PINK},   {"sprite", RGB_PINK},
                               {"map", RGB_GREEN},    {"effect", RGB_YELLOW}, {"song", RGB_ACCENT},
                               {"palette", RGB_BLUE}, {"settings", RGB_BLUE}, {"view", RGB_DIM}};
    FilesState *state = editor_state(editor);
    View *view = &editor->view;
    Lines lines = lines_of(editor);
    state->first = scroll_to_show(min_int(state->first, state->place - 1), state->place,
                                  box_size(box).y, (int)lines.count);
    for (int i = state->first; lines.items && (size_t)i < lines.count && !box_is_empty(box); i++) {
        const Document *document = lines.items[i].document;
        Box row = box_cut_top(&box, 1);
        if (!document) {
            view_text(view, (Point){row.left + 1, row.top}, row.right, bold(RGB_DIM),
                      lines.items[i].folder);
            continue;
        }
        bool is_code = path_has_extension(document->path, "c h lua");
        const char *kind = is_code ? "code"
                           : path_has_extension(document->path, "html cart wasm") ||
                                   !*path_extension(document->path)
                               ? "file"
                               : KINDS[document->kind].name;
        view_fill(view, row, i == state->place ? RGB_CHOSEN : RGB_PANEL);
        view_put(view, box_corner(row), i == state->place ? U'▶' : ' ', ink(RGB_ACCENT));
        view_text(view, (Point){row.left + 1 + !!strchr(document->path, '/'), row.top},
                  row.right - 2 - text_width(kind), ink(i == state->place ? RGB_BRIGHT : RGB_INK),
                  heap_format("%s%s", path_name(document->path), document->is_dirty ? "*" : ""));
        view_text(view, (Point){row.right - 1 - text_width(kind), row.top}, row.right,
                  ink(is_code ? RGB_CYAN : KINDS[document->kind].colour), kind);
        editor_add_spot(editor, row, point_at_line, i);
    }
}

static void draw(Editor *editor, Box box) {
    FilesState *state = editor_state(editor);
    Box buttons = box_cut_bottom(&box, 1);
    view_fill(&editor->view, buttons, RGB_PANEL);
    draw_action(editor, box_cut_left(&buttons, 12), settings_open, 0, false);
    draw_action(editor, box_cut_left(&buttons, 11), palette_open, 0, false);
    draw_action(editor, box_cut_left(&buttons, 10), export_ask, 0, false);
    draw_action(editor, box_cut_left(&buttons, 10), search, 0, false);
    Box list = box_cut_left(&box, clamp_int(box_size(box).x / 3, 29, 38));
    view_fill(&editor->view, list, RGB_PANEL);
    draw_heading(editor, &list, library_of(&editor->project)->config.title, "");

    draw_list(editor, list);
    if (state->chosen) {
        preview_draw(editor, state->chosen, box);
        editor_add_button(editor, box, open_chosen, 0);
    } else {
        view_paragraph(
            &editor->view, box_inset(box, 2, 1), ink(RGB_DIM),
            editor->errand.pid ? "" : "This folder is empty. Press t to start from a template.");
    }
    editor->status = editor->project.dir;
}

static void tend(Editor *editor) {
    FilesState *state = editor_state(editor);
    if (!state->has_begun && !editor->dialog && has_no_game(editor)) {
        templates_ask(editor, 0);
    }
    state->has_begun = true;
}

static bool is_sound(Editor *editor) {
    const PackedAsset *asset =
        chosen_of(editor) ? library_asset(&editor->project, chosen_of(editor)) : NULL;
    return asset && asset->kind == ASSET_SOUND;
}

static const Action ACTIONS[] = {
    {"t", "template", "In a folder that has no game, starts one from a template.", templates_ask, 0,
     HINT, has_no_game},
    {"Up Down PgUp PgDn Home End", "choose", "Chooses a file.", move, 0, SERIES, NULL},
    {"Enter", "open", "Opens it, as a double click does.", open_chosen, 0, HINT, has_file},
    {"n", "new", "Makes a new sprite, map, effect, song, script or other file.", new_file_ask, 0,
     HINT, NULL},
    {"r F2", "rename", "Renames or moves it. The code, maps and settings that refer to it follow.",
     ask_for_name, false, HINT, has_file},
    {"c", "copy", "Copies it.", ask_for_name, true, HINT, has_file},
    {"Delete", "trash", "Moves it to .cartty/trash.", delete_chosen, 0, HINT, has_file},
    {"Space", "listen", "Plays a sound, or stops it.", listen, 0, 0, is_sound},
    {"/ Ctrl-F", "search", "Opens a file by a part of its name.", search, 0, 0, has_file},
    {"s", "settings", "Opens cart.ini as a form, beside the game's size and memory.", settings_open,
     0, 0, NULL},
    {"p", "palette", "Opens the game's palette.", palette_open, 0, 0, NULL},
    {"x", "export", "Saves all, and exports the game as a page, a program or a cart.", export_ask,
     0, 0, NULL},
    {0},
};

const Pane FILES_PANE = {.name = "Files",
                         .actions = {ACTIONS},
                         .state_bytes = sizeof(FilesState),
                         .draw = draw,
                         .tend = tend};
