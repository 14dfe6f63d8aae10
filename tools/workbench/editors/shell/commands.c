// What can be done in every pane.
#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/print.h"
#include "tools/player/storage/earlier.h"
#include "tools/workbench/editors/shell/dialog.h"

static Document *first_conflict(Editor *editor) {
    EACH(document, &editor->project.documents) {
        if ((*document)->is_listed && (*document)->is_dirty && (*document)->has_conflict) {
            return *document;
        }
    }
    return NULL;
}

static bool resolve(Editor *editor, int resolution, const char *label, Error *err) {
    (void)label;
    Document *document = first_conflict(editor);
    if (document && !document_resolve(&editor->project, document, (Resolution)resolution, err)) {
        return false;
    }
    if (editor_save_all(editor)) {
        editor_tell(editor, "%s",
                    resolution == KEEP_BOTH ? "Yours is beside it now, with -mine in its name."
                                            : "The other version is in " TRASH_FOLDER ".");
    }
    return true;
}

static void ask_about_conflict(Editor *editor, const Document *document) {
    dialog_choose(
        editor, "Two versions",
        heap_format(
            "%s was changed elsewhere while you had unsaved changes. Neither version is lost.",
            document->path),
        false, resolve);
    dialog_add(editor, (Choice){"Both", "yours becomes a new file beside it", NULL, KEEP_BOTH});
    dialog_add(editor, (Choice){"Mine", "theirs goes to " TRASH_FOLDER, NULL, KEEP_MINE});
    dialog_add(editor, (Choice){"Theirs", "yours goes there, and Ctrl-Z brings it back", NULL,
                                KEEP_THEIRS});
}

bool editor_save_all(Editor *editor) {
    Project *project = &editor->project;
    editor_settle(editor);
    int count = project_dirty_count(project);
    const char *last = NULL;
    bool ok = true;
    EACH(document, &project->documents) {
        Error err;
        if ((*document)->is_listed && (*document)->is_dirty) {
            last = (*document)->path;
            ok &= editor_expect(editor, document_save(project, *document, &err), &err);
        }
    }
    editor->recovery_ns = 0;
    if (first_conflict(editor)) {
        ask_about_conflict(editor, first_conflict(editor));
    } else if (ok) {
        editor_tell(editor, "%s",
                    !count       ? "Everything is saved already."
                    : count == 1 ? heap_format("Saved %s.", last)
                                 : heap_format("Saved %d files.", count));
    }
    return ok;
}

static void save(Editor *editor, int unused) {
    (void)unused;
    editor_save_all(editor);
}

enum { QUIT_SAVING, QUIT_KEEPING, QUIT_DROPPING, QUIT_NOT };

static bool quit_so(Editor *editor, int way, const char *label, Error *err) {
    (void)label;
    if (way == QUIT_DROPPING && !recovery_give_up(&editor->recovery, &editor->project, err)) {
        return false;
    }
    editor->is_over = way == QUIT_SAVING ? editor_save_all(editor) : way != QUIT_NOT;
    return true;
}

void editor_quit(Editor *editor, int unused) {
    (void)unused;
    editor_settle(editor);
    Buffer names = {0};
    EACH(document, &editor->project.documents) {
        if ((*document)->is_listed && (*document)->is_dirty && names.size < 200) {
            buffer_format(&names, "%s%s", names.size ? ", " : "", path_name((*document)->path));
        }
    }
    editor->is_over = !names.size;
    if (names.size) {
        dialog_choose(editor, "Quit",
                      heap_format("These have unsaved changes: %s.", buffer_string(&names)), false,
                      quit_so);
        dialog_add(editor, (Choice){"Save and quit", NULL, NULL, QUIT_SAVING});
        dialog_add(editor, (Choice){"Keep them for next time", "they will be offered back", NULL,
                                    QUIT_KEEPING});
        dialog_add(editor,
                   (Choice){"Discard them", "they go to " TRASH_FOLDER, NULL, QUIT_DROPPING});
        dialog_add(editor, (Choice){"Cancel", NULL, NULL, QUIT_NOT});
    }
}

enum { RESTORE, DISCARD, LATER };

static bool recover(Editor *editor, int way, const char *label, Error *err) {
    (void)label;
    if (way != RESTORE) {
        return way == LATER || recovery_discard(&editor->recovery, &editor->project, err);
    }
    if (!recovery_restore(&editor->recovery, &editor->project, err)) {
        return false;
    }
    EACH(document, &editor->project.documents) {
        if ((*document)->is_dirty) {
            editor_show(editor, *document, (Jump){0});
        }
    }
    editor_tell(editor, "Your work is back, and still unsaved. Ctrl-S saves it.");
    return true;
}

void editor_offer_recovery(Editor *editor) {
    Orphans orphans = recovery_find(&editor->recovery);
    if (!orphans.count) {
        return;
    }
    char buffer[400];
    Text text = TEXT_OVER(buffer);
    text_add(&text, "The workbench was last left with unsaved changes, made ");
    text_add_age(&text, calendar_seconds() - orphans.items[orphans.count - 1].written_at);
    EACH(orphan, &orphans) {
        text_add(&text, "%s%s", orphan == orphans.items ? ", to " : ", ", orphan->path);
    }
    dialog_choose(editor, "Unsaved work", heap_format("%s.", buffer), false, recover);
    dialog_add(editor, (Choice){"Restore it", NULL, NULL, RESTORE});
    dialog_add(editor, (Choice){"Discard it", "it goes to " TRASH_FOLDER, NULL, DISCARD});
    dialog_add(editor, (Choice){"Later", "it will be offered again", NULL, LATER});
}

static void travel(Editor *editor, int forward) {
    Project *project = &editor->project;
    Undone undone;
    Error err;
    editor_settle(editor);
    if (editor_expect(
            editor,
            (forward ? history_redo : history_undo)(
                project, editor->document ? editor->document : &project->folder, &undone, &err),
            &err)) {
        editor_tell(editor, "%s the %s.", forward ? "Redid" : "Undid", undone.label);
        const Pane *pane =
            editor->document && !editor->document->is_listed ? NULL : editor_pane(editor);
        if (pane && pane->undone) {
            pane->undone(editor, undone);
        }
    }
}

void editor_play(Editor *editor, int restarts) {
    editor_settle(editor);
    editor->stage.wish = restarts ? WISH_RESTART : WISH_PLAY;
}

static void show_beside(Editor *editor, int unused) {
    (void)unused;
    editor->stage.is_beside = !editor->stage.is_beside;
}

void editor_go_to(Editor *editor, const Problem *problem) {
    Document *document = problem->path ? project_find(&editor->project, problem->path) : NULL;
    if (document) {
        editor_show(editor, document, (Jump){.line = problem->line, .column = problem->column});
    } else {
        editor_show_game(editor);
    }
    editor_tell(editor, "%s", problem->text);
    editor->is_warning = problem->is_error;
}

static void next_problem(Editor *editor, int unused) {
    (void)unused;
    Stage *stage = &editor->stage;
    if (stage->problems.count) {
        editor_go_to(editor, &stage->problems.items[stage->next_problem++ % stage->problems.count]);
    } else {
        editor_tell(editor, "There are no errors or warnings.");
    }
}

static void show_files(Editor *editor, int unused) {
    (void)unused;
    editor_show(editor, NULL, (Jump){0});
}

// The files and the game come first.
static void next_tab(Editor *editor, int backward) {
    int count = (int)editor->tabs.count + 2;
    int place = editor->shows_game;
    for (int i = 2; i < count; i++) {
        place = editor->tabs.items[i - 2] == editor->document ? i : place;
    }
    place = (place + (backward ? count - 1 : 1)) % count;
    editor_show(editor, place >= 2 ? editor->tabs.items[place - 2] : NULL, (Jump){0});
    editor->shows_game = place == 1;
}

static bool can_hand_over(Editor *editor) {
    return editor->document && !IS_PAGE;
}

static bool is_away_from_files(Editor *editor) {
    return editor->document || editor->shows_game;
}

static bool has_two_views(Editor *editor) {
    return editor->document && editor->document->kind != AS_TEXT &&
           editor->document->kind != AS_PNG;
}

static bool has_problems(Editor *editor) {
    return editor->stage.problems.count > 0;
}

static void switch_view(Editor *editor, int unused) {
    (void)unused;
    Document *document = editor->document;
    editor_settle(editor);
    bool wants_text = document->shows_as_text = !document->shows_as_text;
    if (wants_text && !document_load(&editor->project, document)) {
        document->shows_as_text = false;
        editor_tell(editor, "%s: %s", document->path, document->error);
    } else if (editor_pane(editor) == editor->panes->text && !wants_text) {
        editor_tell(editor, "Mend this first: %s", document->error);
    }
}

// Under a window, the other editor has the terminal that this program was started from, if any.
static void hand_over(Editor *editor, int unused) {
    (void)unused;
    Display *display = &editor->stage.player->display;
    const char *command =
        environment_get("VISUAL") ? environment_get("VISUAL") : environment_get("EDITOR");
    Error err;
    editor_settle(editor);
    if (!command || editor->other_editor.pid) {
        editor_tell(editor, "%s",
                    command ? "The other editor is still open."
                            : "Set $EDITOR to your editor, and start the workbench again.");
        return;
    }
    if (!editor_expect(editor, document_save(&editor->project, editor->document, &err), &err)) {
        return;
    }
    editor->has_lent_screen = display->desk->lend;
    if (editor->has_lent_screen) {
        display->desk->lend(display->self, true);
    }
    const char *path = path_absolute(project_path(&editor->project, editor->document->path));
    editor_tell(editor, "It is open in %s. What you save there shows here.", command);
    if (!editor_expect(editor, program_start_command(&editor->other_editor, command, path, &err),
                       &err) &&
        display->desk->lend) {
        display->desk->lend(display->self, editor->has_lent_screen = false);
    }
}

const Action COMMON_ACTIONS[] = {
    {"Ctrl-G F8", "next problem", "Goes to the next error or warning.", next_problem, 0, 0,
     has_problems},
    {"Ctrl-Z", "undo",
     "Undoes the last change to this file, even after a save. Among the files, it undoes making, renaming and deleting.",
     travel, false, HINT, NULL},
    {"Ctrl-Y Ctrl-Shift-Z", "redo", "Redoes what was undone.", travel, true, 0, NULL},
    {"Esc Ctrl-O", "files", "Goes to the list of files.", show_files, 0, 0, is_away_from_files},
    {"Ctrl-R F5", "play",
     "Plays the game with every change so far, saved or not, from where it was. Esc comes back.",
     editor_play, false, 0, NULL},
    {"Ctrl-U", "restart", "Plays the game from its start. It works in the game too.", editor_play,
     true, 0, NULL},
    {"F6", "game beside",
     "Keeps the game running beside the editors, without sound, or stops that.", show_beside, 0, 0,
     NULL},
    {"Ctrl-S", "save", "Saves every file that has changed.", save, 0, 0, NULL},
    {"Ctrl-N Ctrl-P", "next or previous tab",
     "Goes through the files that you have opened, the list of files and the game's page.",
     next_tab, 0, SERIES, NULL},
    {"Ctrl-T", "as text", "Shows this file as its text, or in its own editor again.", switch_view,
     0, 0, has_two_views},
    {"Ctrl-E", "other editor", "Saves this file, and opens it in $VISUAL or $EDITOR.", hand_over, 0,
     0, can_hand_over},
    {"Ctrl-K F1 ?", "keys",
     "Lists all that can be done here. Type to search it, and press Enter to do it.", actions_list,
     0, 0, NULL},
    {"Ctrl-Q", "quit", "Quits, and asks about unsaved changes.", editor_quit, 0, HINT, NULL},
    {0},
};
