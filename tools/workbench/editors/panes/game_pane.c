// The game's page: its picture as it was left, what that is made of, its problems and its log.
#include "tools/workbench/editors/panes/panes.h"

typedef struct {
    int chosen;
    Box picture; // In dots.
} GameState;

// Something that leads to a file.
typedef struct {
    const char *text;
    Rgb colour;
    Problem problem;
    Asked asked;
} Lead;

typedef LIST(Lead) Leads;

static Leads leads_of(Editor *editor) {
    Stage *stage = &editor->stage;
    Leads leads = {0};
    EACH(problem, &stage->problems) {
        const char *line = problem->line ? heap_format(":%d", problem->line) : "";
        *LIST_ADD(&leads) = (Lead){
            problem->path ? heap_format("%s%s %s", path_name(problem->path), line, problem->text)
                          : problem->text,
            problem->is_error ? RGB_RED : RGB_YELLOW, .problem = *problem};
    }
    AssetsShown shown = stage_assets_shown(stage, &editor->project);
    EACH(asked, &shown) {
        *LIST_ADD(&leads) = (Lead){path_name(asked->document->path), RGB_INK, .asked = *asked};
    }
    GameState *state = editor_state(editor);
    state->chosen = clamp_int(state->chosen, 0, max_int((int)leads.count - 1, 0));
    return leads;
}

static void show_asked(Editor *editor, Asked asked) {
    if (asked.document) {
        editor_show(editor, asked.document,
                    (Jump){.is_set = true, .frame = asked.frame, .cell = asked.cell});
    }
}

static void follow(Editor *editor, int place) {
    Leads leads = leads_of(editor);
    place = place < 0 ? ((GameState *)editor_state(editor))->chosen : place;
    if (place < (int)leads.count && leads.items[place].problem.text) {
        editor_go_to(editor, &leads.items[place].problem);
    } else if (place < (int)leads.count) {
        show_asked(editor, leads.items[place].asked);
    }
}

static void move(Editor *editor, int down) {
    ((GameState *)editor_state(editor))->chosen += down ? 1 : -1;
}

static void point_at_picture(Editor *editor, const Pointer *pointer, int unused) {
    (void)unused;
    Box picture = ((GameState *)editor_state(editor))->picture;
    const Settings *settings = &editor->stage.player->session.cart.settings;
    Point at = pointer->event.at;
    if (pointer_clicks(pointer) && box_has(picture, at)) {
        show_asked(editor,
                   stage_asset_at(&editor->stage, &editor->project,
                                  (Point){(2 * (at.x - picture.left) + 1) * (int)settings->width /
                                              (2 * box_size(picture).x),
                                          (2 * (at.y - picture.top) + 1) * (int)settings->height /
                                              (2 * box_size(picture).y)}));
    }
}

static void go_to_logged(Editor *editor, int place) {
    Problem problem = {.text = editor->stage.log[place].text};
    if (problem_find_place(&editor->project, bytes_of_string(problem.text), &problem)) {
        editor_go_to(editor, &problem);
    }
}

static void draw_log(Editor *editor, Box box) {
    const Stage *stage = &editor->stage;
    draw_heading(editor, &box, "Log", "");
    uint32_t count = min_u32(min_u32(stage->log_count, STAGE_LOG_LINES), (uint32_t)box_size(box).y);
    if (!count) {
        view_text(&editor->view, (Point){box.left + 1, box.top}, box.right, ink(RGB_DIM),
                  "What the game prints comes here.");
    }
    for (uint32_t i = stage->log_count - count; i < stage->log_count; i++) {
        Box row = box_cut_top(&box, 1);
        view_text(&editor->view, (Point){row.left + 1, row.top}, row.right,
                  ink(stage->log[i % STAGE_LOG_LINES].is_warning ? RGB_YELLOW : RGB_INK),
                  stage->log[i % STAGE_LOG_LINES].text);
        editor_add_button(editor, row, go_to_logged, (int)(i % STAGE_LOG_LINES));
    }
}

static void draw(Editor *editor, Box box) {
    GameState *state = editor_state(editor);
    View *view = &editor->view;
    Leads leads = leads_of(editor);
    draw_log(editor, box_cut_bottom(&box, box_size(box).y / 4));
    Box list = box_cut_right(&box, clamp_int(box_size(box).x / 4, 24, 40));
    view_fill(view, list, RGB_PANEL);
    draw_heading(editor, &list, editor->stage.problems.count ? "Problems, and in view" : "In view",
                 "");
    for (int i = scroll_to_show(0, state->chosen, box_size(list).y, (int)leads.count);
         leads.items && (size_t)i < leads.count && !box_is_empty(list); i++) {
        Box row = box_cut_top(&list, 1);
        view_fill(view, row, i == state->chosen ? RGB_CHOSEN : RGB_PANEL);
        view_text(view, (Point){row.left + 1, row.top}, row.right, ink(leads.items[i].colour),
                  leads.items[i].text);
        editor_add_button(editor, row, follow, i);
    }
    state->picture = stage_draw(&editor->stage, view, box);
    editor_add_spot(editor, box, point_at_picture, 0);
    if (box_is_empty(state->picture)) {
        view_paragraph(view, box_inset(box, 2, 1), ink(RGB_DIM),
                       "Ctrl-R plays the game, and Esc comes back. Its picture then stays here.");
    }
    editor->status =
        leads.count && leads.items[state->chosen].problem.text ? leads.items[state->chosen].text
        : editor->stage.has_begun
            ? heap_format("At tick %u. A click on the picture opens that sprite or map.",
                          editor->stage.player->session.console.ticks)
            : "";
}

static const Action ACTIONS[] = {
    {"Space", "play", "Plays on.", editor_play, false, HINT, NULL},
    {"r", "restart", "Plays from the start.", editor_play, true, HINT, NULL},
    {"Up Down", "choose", "Chooses a problem, or a sprite or map that is in view.", move, 0,
     HINT | SERIES, NULL},
    {"Enter", "open",
     "Opens it. So does a click on the picture, here or in the game while Ctrl-P has paused that.",
     follow, -1, HINT, NULL},
    {0},
};

const Pane GAME_PANE = {
    .name = "Game", .actions = {ACTIONS}, .state_bytes = sizeof(GameState), .draw = draw};
