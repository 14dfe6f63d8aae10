#include "tools/workbench/editors/shell/editor.h"

#include <stdio.h>

#include "kernel/base/utf8.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/signals.h"
#include "tools/workbench/editors/shell/dialog.h"

#define SCAN_NS (200 * NS_PER_MS)
#define DOUBLE_CLICK_NS (400 * NS_PER_MS)
#define STRAY_NS (800 * NS_PER_MS) // Longer than a held key takes to repeat.
#define BUSY_NS (10 * NS_PER_MS)

static Display *display_of(Editor *editor) {
    return &editor->stage.player->display;
}

static void *state_in(void **slot, const Pane *pane) {
    *slot = *slot ? *slot : LASTING(heap_take(1, pane->state_bytes));
    return *slot;
}

void *editor_state(Editor *editor) {
    const Panes *panes = editor->panes;
    Document *document = editor->document;
    return document ? state_in(&document->views[0], panes->of_kind[document->kind])
                    : state_in(&editor->states[editor->shows_game],
                               editor->shows_game ? panes->game : panes->files);
}

void *editor_text_state(Editor *editor) {
    return state_in(&editor->document->views[1], editor->panes->text);
}

// A file that does not parse becomes text, at its error, and stays so while that is being mended.
const Pane *editor_pane(Editor *editor) {
    const Panes *panes = editor->panes;
    Document *document = editor->document;
    if (!document) {
        return editor->shows_game ? panes->game : panes->files;
    }
    const Pane *own = panes->of_kind[document->kind];
    if ((document->kind != AS_FOREIGN || document->shows_as_text) &&
        !document_load(&editor->project, document)) {
        return panes->of_kind[AS_FOREIGN];
    }
    const Pane *chosen = own->choose ? own->choose(editor) : own;
    if (!chosen && document->kind == AS_PNG) {
        return panes->of_kind[AS_FOREIGN];
    }
    if (!chosen && !document->shows_as_text) {
        document->shows_as_text = true;
        editor->target = (Jump){.line = document->error_line};
    }
    return document->shows_as_text ? panes->text : chosen;
}

void editor_settle(Editor *editor) {
    const Pane *pane = editor_pane(editor);
    if (pane->settle) {
        pane->settle(editor);
    }
    history_begin(&editor->project, NULL);
}

void editor_show(Editor *editor, Document *document, Jump target) {
    editor_settle(editor);
    audition_stop(&editor->audition);
    editor->document = document;
    editor->shows_game = false;
    editor->target = target;
    editor->grabbed = (Spot){0};
    bool has_tab = !document;
    EACH(tab, &editor->tabs) {
        has_tab |= *tab == document;
    }
    if (!has_tab) {
        *LASTING(LIST_ADD(&editor->tabs)) = document;
    }
    if (document && target.line && document->kind != AS_TEXT && document->kind != AS_PNG) {
        document->shows_as_text = true;
    }
}

void editor_show_game(Editor *editor) {
    editor_show(editor, NULL, (Jump){0});
    editor->shows_game = true;
}

void editor_tell(Editor *editor, const char *format, ...) {
    char text[sizeof(Error)];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    lasting_set(&editor->message, sentence_of(text));
    editor->is_warning = false;
    editor->must_draw = true;
}

bool editor_expect(Editor *editor, bool ok, const Error *err) {
    if (!ok) {
        editor_tell(editor, "%s", err->message);
        editor->is_warning = err->code != ERR_NONE;
    }
    return ok;
}

void editor_copy_text(Editor *editor, const char *text) {
    Display *display = display_of(editor);
    lasting_set(&editor->copied, text);
    if (display->desk->copy) {
        display->desk->copy(display->self, text);
    }
}

const char *editor_pasted_text(Editor *editor) {
    Display *display = display_of(editor);
    const char *text = display->desk->paste ? display->desk->paste(display->self) : NULL;
    return text && *text ? text : editor->copied;
}

void editor_run_errand(Editor *editor, const char *const *args, ErrandEnd *end) {
    Error err;
    if (editor->errand.pid) {
        editor_tell(editor, "The last command is still at work. Try again in a moment.");
    } else if (editor_expect(editor, rerun_start(&editor->errand, args, NULL, 0, args[1], &err),
                             &err)) {
        editor->errand_end = end;
    }
}

void editor_listen(Editor *editor, Bytes sound, uint32_t frame, bool loops) {
    stage_silence(&editor->stage);
    audition_play(&editor->audition, editor->stage.player, sound, frame, loops);
}

void editor_add_spot(Editor *editor, Box box, Pointing *point, int arg) {
    *LASTING(LIST_ADD(&editor->spots)) = (Spot){view_dots_of(&editor->view, box), point, NULL, arg};
}

void editor_add_button(Editor *editor, Box box, Run *run, int arg) {
    *LASTING(LIST_ADD(&editor->spots)) = (Spot){view_dots_of(&editor->view, box), NULL, run, arg};
}

// A file that has gone takes its tab along.
static void drop_lost_tabs(Editor *editor) {
    size_t kept = 0;
    EACH(tab, &editor->tabs) {
        editor->tabs.items[kept] = *tab;
        kept += (*tab)->is_listed;
    }
    LIST_CUT(&editor->tabs, kept);
    if (editor->document && !editor->document->is_listed) {
        editor->document = NULL;
        editor->grabbed = (Spot){0};
        dialog_close(editor);
    }
}

static void lay_out(Editor *editor) {
    Display *display = display_of(editor);
    DeskRoom room = display->desk->room(display->self);
    LIST_CUT(&editor->spots, 0);
    editor->wake_ns = INT64_MAX;
    view_begin(&editor->view, room);
    chrome_draw(editor);
    if (room.lacks_pointer && (editor->pointer.event.at.x || editor->pointer.event.at.y)) {
        Point at = editor->pointer.event.at;
        editor->view.clip = area_box(editor->view.dots);
        for (int y = 0; y < 12; y++) {
            view_dots(&editor->view, box_at(at.x - 1, at.y + y, y * 2 / 3 + 3, 2), 0);
            view_dots(&editor->view, box_at(at.x, at.y + y, y * 2 / 3 + 1, 1), RGB_BRIGHT);
        }
    }
}

// Whoever was playing or typing goes on for a moment, and that must not edit what has come up. It
// lasts until they pause, or press Esc or a key with Ctrl.
static bool is_stray(Editor *editor, DeskEvent event) {
    bool strays = editor->now_ns < editor->stray_until_ns && !(event.modifiers & DESK_CTRL);
    editor->stray_until_ns =
        strays && event.code != DESK_NAMED + CT_KEY_ESCAPE ? editor->now_ns + STRAY_NS : 0;
    return strays;
}

static void take_key(Editor *editor, DeskEvent event) {
    if (is_stray(editor, event)) {
        return;
    }
    editor->grabbed = editor->dialog ? (Spot){0} : editor->grabbed;
    lasting_set(&editor->message, NULL);
    if (editor->dialog) {
        dialog_take_key(editor, event);
        return;
    }
    const Pane *pane = editor_pane(editor);
    if (!(pane->type && key_character(event) && pane->type(editor, key_character(event))) &&
        !actions_take_key(editor, key_name(event))) {
        event.modifiers &= ~DESK_SHIFT;
        actions_take_key(editor, key_name(event));
    }
}

static void take_paste(Editor *editor) {
    const Pane *pane = editor_pane(editor);
    Bytes text = buffer_bytes(&editor->pasted);
    if (editor->dialog) {
        dialog_paste(editor, text);
    } else if (pane->paste) {
        pane->paste(editor, text);
    } else {
        editor_tell(editor, "Text cannot be pasted here. Ctrl-T shows a file as text.");
    }
    buffer_cut(&editor->pasted, 0);
}

static Spot spot_at(const Editor *editor, Point at) {
    Spot found = {0};
    EACH(spot, &editor->spots) {
        found = box_has(spot->box, at) ? *spot : found;
    }
    return found;
}

static void take_mouse(Editor *editor, DeskEvent event) {
    Pointer *pointer = &editor->pointer;
    bool presses = event.kind == DESK_PRESS && pointer->button < 0;
    bool releases = event.kind == DESK_RELEASE && event.code == pointer->button;
    if ((event.kind == DESK_PRESS && !presses) || (event.kind == DESK_RELEASE && !releases)) {
        return;
    }
    if (presses) {
        Point from = pointer->event.at;
        pointer->is_double =
            editor->now_ns - editor->clicked_ns < DOUBLE_CLICK_NS &&
            abs_int(event.at.x - from.x) + abs_int(event.at.y - from.y) < editor->view.unit.y;
        editor->clicked_ns = pointer->is_double ? 0 : editor->now_ns;
        pointer->button = event.code;
        editor->grabbed = spot_at(editor, event.at);
        editor->grabbed_pane = editor_pane(editor);
        lasting_set(&editor->message, NULL);
    } else if (event.kind == DESK_MOVE && pointer->button < 0 &&
               abs_int(event.at.x - pointer->event.at.x) +
                       abs_int(event.at.y - pointer->event.at.y) >
                   1) {
        editor->clicked_ns = 0;
    }
    if (editor->grabbed_pane != editor_pane(editor)) {
        editor->grabbed = (Spot){0};
    }
    Spot spot = pointer->button >= 0 ? editor->grabbed : spot_at(editor, event.at);
    pointer->event = event;
    pointer->box = spot.box;
    if (spot.point) {
        spot.point(editor, pointer, spot.arg);
    } else if (spot.run && pointer_clicks(pointer)) {
        spot.run(editor, spot.arg);
    }
    pointer->button = releases ? -1 : pointer->button;
}

// While the game has the keys, these are all that come.
static void take_key_over_game(Editor *editor, DeskEvent event) {
    if (event.code == 'u') {
        editor_play(editor, true);
    } else if (event.code != 'z') {
        stage_leave(&editor->stage);
    }
    if (event.code == 'q') {
        editor_quit(editor, 0);
    }
}

static void take_event(Editor *editor, DeskEvent event) {
    uint8_t spelt[UTF8_MAX];
    if (event.kind == DESK_CLOSE) {
        stage_leave(&editor->stage);
        editor_quit(editor, 0);
    } else if (editor->stage.is_in_front) {
        if (event.kind == DESK_KEY && (event.modifiers & DESK_CTRL)) {
            take_key_over_game(editor, event);
        }
    } else if (event.kind == DESK_KEY) {
        take_key(editor, event);
    } else if (event.kind == DESK_PASTED) {
        LASTING(buffer_add(&editor->pasted, spelt,
                           event.code ? utf8_encode((uint32_t)event.code, spelt) : 0));
    } else if (event.kind == DESK_PASTE_END) {
        take_paste(editor);
    } else {
        take_mouse(editor, event);
    }
    drop_lost_tabs(editor);
}

// The mouse points at what is laid out, so that must follow any key or click before it.
static void take_events(Editor *editor) {
    DeskInput *input = &editor->stage.input;
    bool is_stale = editor->must_draw;
    for (uint32_t i = 0; i < input->count && !editor->is_over && !editor->has_lent_screen; i++) {
        DeskEvent event = input->events[i];
        if (is_stale && event.kind >= DESK_PRESS && event.kind <= DESK_WHEEL &&
            !editor->stage.is_in_front) {
            lay_out(editor);
            is_stale = false;
        }
        take_event(editor, event);
        is_stale |= event.kind != DESK_MOVE;
        editor->must_draw |= event.kind != DESK_PASTED;
    }
    input->count = 0;
}

static void follow_stage(Editor *editor) {
    Stage *stage = &editor->stage;
    uint32_t changes = stage->changes;
    stage->is_looked_at = editor->shows_game;
    Asked asked = stage_step(stage, &editor->project, editor->now_ns);
    editor->must_draw |= changes != stage->changes;
    if (asked.has_stopped) {
        editor->stray_until_ns = editor->now_ns + STRAY_NS;
    }
    if (asked.problem) {
        editor_go_to(editor, asked.problem);
    } else if (asked.document) {
        editor_show(editor, asked.document,
                    (Jump){.is_set = true, .frame = asked.frame, .cell = asked.cell});
    }
    if (stage->is_in_front) {
        editor->pointer.button = -1;
        lasting_set(&editor->message, NULL);
    }
}

static void follow_children(Editor *editor) {
    Display *display = display_of(editor);
    bool ok = false;
    Error err;
    if (rerun_has_ended(&editor->errand, "the command", &ok, &err)) {
        Bytes printed = rerun_output(&editor->errand, RERUN_PRINTED);
        const char *text = err.code ? err.message : heap_string(word_trim(printed));
        memory_unmap(printed.data, printed.size);
        rerun_close(&editor->errand);
        project_scan(&editor->project);
        editor->errand_end(editor, ok,
                           text + (strncmp(text, MESSAGE_PREFIX, strlen(MESSAGE_PREFIX))
                                       ? 0
                                       : strlen(MESSAGE_PREFIX)));
    }
    if (editor->other_editor.pid && program_has_ended(editor->other_editor, &ok)) {
        editor->other_editor.pid = 0;
        editor->scan_ns = 0;
        if (editor->has_lent_screen) {
            display->desk->lend(display->self, editor->has_lent_screen = false);
        }
        editor_tell(editor, "%s",
                    ok ? "Back from the other editor."
                       : "The other editor failed. Check $VISUAL and $EDITOR.");
    }
}

static uint32_t changes_of(const Project *project) {
    uint32_t changes = project->setup;
    EACH(document, &project->documents) {
        changes += (*document)->revision + (*document)->has_conflict;
    }
    return changes;
}

// A large folder is looked at less often, so that it takes a few percent of a core.
static void follow_folder(Editor *editor) {
    Project *project = &editor->project;
    Error err;
    if (editor->now_ns >= editor->recovery_ns) {
        editor->recovery_ns = editor->now_ns + RECOVERY_NS;
        if (!recovery_write(&editor->recovery, project, &err) && !editor->message) {
            editor_tell(editor, "Unsaved work cannot be kept safe, so save often. %s", err.message);
        }
    }
    if (editor->now_ns >= editor->scan_ns && !editor->stage.is_in_front) {
        int64_t began_ns = thread_cpu_ns();
        uint32_t changes = changes_of(project);
        project_scan(project);
        editor->must_draw |= changes != changes_of(project);
        if (editor->document && !editor->document->is_listed) {
            editor->stray_until_ns = editor->now_ns + STRAY_NS;
        }
        drop_lost_tabs(editor);
        editor->scan_ns = editor->now_ns + max_i64(SCAN_NS, 30 * (thread_cpu_ns() - began_ns));
    }
    if (project->news) {
        editor_tell(editor, "%s", project->news);
        lasting_set(&project->news, NULL);
    }
}

static bool wants_frame(Editor *editor) {
    const Inbox *inbox = &display_of(editor)->inbox;
    return !editor->stage.is_in_front && !editor->has_lent_screen && !editor->is_over &&
           !inbox->congested &&
           (editor->must_draw || inbox->redraw || editor->now_ns >= editor->wake_ns);
}

static void draw(Editor *editor) {
    Display *display = display_of(editor);
    editor->must_draw = display->inbox.redraw = false;

    lay_out(editor);
    DeskPicture picture = view_finish(&editor->view);
    editor->is_over |= !display->desk->show(display->self, &picture, &editor->failure);
}

static int64_t step(Editor *editor) {
    Stage *stage = &editor->stage;
    // Ctrl-C in the other editor comes to us too.
    if (editor->other_editor.pid && signals_stop() == STOP_ASKED) {
        signals_forget();
    }
    take_events(editor);
    follow_children(editor);
    if (wants_frame(editor)) {
        draw(editor);
    }
    const Pane *pane = stage->is_in_front ? NULL : editor_pane(editor);
    if (pane && pane->tend) {
        int unsaved = project_dirty_count(&editor->project);
        pane->tend(editor);
        editor->must_draw |= unsaved != project_dirty_count(&editor->project);
    }
    follow_folder(editor);
    if (!editor->has_lent_screen) {
        if (stage->wish != WISH_NONE) {
            audition_close(&editor->audition);
        }
        follow_stage(editor);
    }
    editor->is_over |= signals_stop() || display_of(editor)->inbox.dropped;
    if (wants_frame(editor) || stage->input.count) {
        return editor->now_ns;
    }
    int64_t deadline_ns =
        min_i64(editor->recovery_ns, editor->has_lent_screen ? INT64_MAX : stage->deadline_ns);
    if (!stage->is_in_front) {
        deadline_ns =
            min_i64(deadline_ns,
                    min_i64(editor->scan_ns, max_i64(editor->wake_ns, editor->now_ns + NS_PER_MS)));
    }
    return editor->errand.pid ? min_i64(deadline_ns, editor->now_ns + BUSY_NS) : deadline_ns;
}

int64_t editor_step(Editor *editor, int64_t now_ns) {
    Heap *heap = heap_new();
    editor->now_ns = now_ns;
    int64_t deadline_ns = IN_HEAP(heap, step(editor));
    project_sweep(&editor->project);
    heap_delete(heap);
    return deadline_ns;
}

void editor_wait(Editor *editor, int64_t deadline_ns) {
    Display *display = display_of(editor);
    int64_t wait_ns = max_i64(deadline_ns - monotonic_ns(), 0);
    if (editor->has_lent_screen) {
        sleep_ns(min_i64(wait_ns, 5 * BUSY_NS));
    } else if (editor->stage.is_in_front) {
        display_wait(display, deadline_ns);
    } else {
        display->inbox.input.text_input = true;
        display->inbox.hides_cursor = false;
        display->desk->poll(display->self, &display->inbox, wait_ns);
    }
}

// For a terminal that is given a palette.
static void choose_palette(Editor *editor) {
    static const Rgb THEME[] = {
        RGB_DEEP,   RGB_PAPER,  RGB_PANEL, RGB_RAISED, RGB_FAINT, RGB_DIM,  RGB_INK,  RGB_BRIGHT,
        RGB_ACCENT, RGB_CHOSEN, RGB_RED,   RGB_YELLOW, RGB_GREEN, RGB_CYAN, RGB_BLUE, RGB_PINK};
    const Palette *game = &library_of(&editor->project)->assets.palette;
    memcpy(editor->view.palette, THEME, sizeof THEME);
    memcpy(editor->view.palette + COUNT_OF(THEME), game->rgb,
           min_u32(game->count, COLOUR_NONE - COUNT_OF(THEME)) * sizeof(Rgb));
}

bool editor_open(Editor *editor, const Panes *panes, const Options *options, StageParts parts,
                 Error *err) {
    editor->panes = panes;
    editor->pointer.button = -1;
    editor->must_draw = true;
    project_open(&editor->project, options->cart);
    if (!stage_open(&editor->stage, options, parts, err)) {
        project_close(&editor->project);
        return false;
    }
    choose_palette(editor);
    recovery_open(&editor->recovery, &editor->project);
    editor_offer_recovery(editor);
    return true;
}

int editor_close(Editor *editor) {
    Error err;
    editor_settle(editor);
    bool is_safe = recovery_write(&editor->recovery, &editor->project, &err);
    int unsaved = project_dirty_count(&editor->project);
    Log *log = &editor->stage.player->log;
    if (!is_safe) {
        log_error(log, &err);
    } else if (unsaved) {
        log_message(log, "%s: the unsaved work is kept, and `cartty edit` will offer it back.",
                    editor->project.dir);
    }
    if (editor->failure.code) {
        log_error(log, &editor->failure);
    }
    rerun_close(&editor->errand);
    audition_close(&editor->audition);
    stage_close(&editor->stage);
    dialog_close(editor);
    clip_free(&editor->clip);
    EACH(document, &editor->project.documents) {
        const Pane *pane = editor->panes->of_kind[(*document)->kind];
        if ((*document)->views[0] && pane->release) {
            pane->release((*document)->views[0]);
        }
    }
    recovery_close(&editor->recovery);
    project_close(&editor->project);
    return is_safe && !editor->failure.code ? EXIT_DONE : EXIT_BAD;
}
