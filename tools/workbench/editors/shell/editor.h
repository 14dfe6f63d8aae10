// tools/workbench/editors/shell/editor.h: the workbench itself: a project, the pane that is in
// front, and the game. Like a session it never waits. Its owner polls the display, calls
// editor_step, and calls again by the deadline that the step returns.
//
// A pane is a way to draw, and tables of actions. Keys, buttons, the line of hints, the list of all
// keys and the manual's tables are all made from those.
#ifndef TOOLS_WORKBENCH_EDITORS_SHELL_EDITOR_H
#define TOOLS_WORKBENCH_EDITORS_SHELL_EDITOR_H

#include "tools/os/program.h"
#include "tools/workbench/editors/documents/history.h"
#include "tools/workbench/editors/documents/recovery.h"
#include "tools/workbench/editors/documents/strokes.h"
#include "tools/workbench/editors/shell/audition.h"
#include "tools/workbench/editors/shell/stage.h"
#include "tools/workbench/editors/toolkit/keys.h"
#include "tools/workbench/editors/toolkit/view.h"

typedef struct Editor Editor;
typedef void Run(Editor *editor, int arg);

enum {
    HINT = 1,   // It is in the line of hints, while there is room.
    SERIES = 2, // Each of its keys adds one to the argument.
};

// A table ends with one that has no name.
typedef struct {
    const char *keys; // As keys.h names them. It may have none, and is then run from the list.
    const char *name;
    const char *help;
    Run *run;
    int arg;
    int flags;
    bool (*when)(Editor *editor); // Optional.
} Action;

#define ARROWS "Left Right Up Down"

static inline Point arrow_step(int arrow) {
    return (Point){(arrow % 4 == 1) - (arrow % 4 == 0), (arrow % 4 == 3) - (arrow % 4 == 2)};
}

// Only `name` and `draw` are needed.
typedef struct Pane {
    const char *name;
    const Action *actions[3];
    size_t state_bytes; // Kept for each document, and zero at first.

    // The pane to show: this, another that shares its state, or NULL if the document does not
    // parse.
    const struct Pane *(*choose)(Editor *editor);
    void (*draw)(Editor *editor, Box box);
    bool (*type)(Editor *editor, uint32_t character); // Before the actions. True if it took it.
    void (*paste)(Editor *editor, Bytes text);
    void (*tend)(Editor *editor);   // After each frame.
    void (*settle)(Editor *editor); // Ends what is under way, as before saving or leaving.
    void (*undone)(Editor *editor, Undone undone);
    void (*release)(void *state);
} Pane;

typedef struct {
    const Pane *files, *game, *text;
    const Pane *of_kind[DOCUMENT_KINDS];
} Panes;

// What the mouse does over a spot. After a press, the spot gets all until the release.
typedef struct {
    DeskEvent event;
    int button; // That is down, or -1.
    Box box;    // The spot's, in dots.
    bool is_double;
} Pointer;

typedef void Pointing(Editor *editor, const Pointer *pointer, int arg);

typedef struct {
    Box box;
    Pointing *point; // Or else
    Run *run;        // this, on a click.
    int arg;
} Spot;

// Where in a document to go. A pane takes what suits it.
typedef struct {
    int line, column; // From 1.
    bool is_set;
    int frame;
    Point cell;
} Jump;

// The sound that was last drawn.
typedef struct {
    uint64_t drawn_hash;
    int16_t *samples;
    uint32_t sample_count;
} Waveform;

typedef struct Dialog Dialog;
typedef void ErrandEnd(Editor *editor, bool ok, const char *printed);

struct Editor {
    const Panes *panes;
    Project project;
    Recovery recovery;
    Stage stage;
    Audition audition;
    Waveform waveform;
    View view;
    int64_t now_ns;

    Document *document; // NULL for the files and the game.
    bool shows_game;
    LIST(Document *) tabs;
    void *states[2]; // Of those two panes.
    Jump target;     // The pane clears it.
    Dialog *dialog;
    const char *asked_path; // What one dialog was told, for the next.

    const char *status; // Set by the pane as it draws.
    const char *message;
    bool is_warning;
    LIST(Spot) spots;
    Spot grabbed;
    const Pane *grabbed_pane;
    Pointer pointer;
    int64_t clicked_ns;
    int64_t stray_until_ns; // Keys until then were meant for a game or a file that has gone.
    Buffer pasted;
    Clip clip;
    const char *copied; // Text.
    const char *copied_steps;
    const char *references[2]; // The tables of the API, for C and for Lua.

    Rerun errand;
    ErrandEnd *errand_end;
    Program other_editor;
    bool has_lent_screen;

    bool must_draw;

    int64_t wake_ns; // A pane that moves sets it as it draws.
    int64_t scan_ns, recovery_ns;
    bool is_over;
    Error failure;
};

// The options must last.
bool editor_open(Editor *editor, const Panes *panes, const Options *options, StageParts parts,
                 Error *err);
void editor_wait(Editor *editor, int64_t deadline_ns); // Polls the display, until input or then.
int64_t editor_step(Editor *editor, int64_t now_ns);
int editor_close(Editor *editor); // Gives the exit status.

// The rest is for panes.

const Pane *editor_pane(Editor *editor);
void *editor_state(Editor *editor); // Of the document's own pane, or the files' or the game's.
void *editor_text_state(Editor *editor);

void editor_show(Editor *editor, Document *document, Jump target); // With NULL, the files.
void editor_show_game(Editor *editor);
void editor_settle(Editor *editor);

// Each stays until the next key. The last returns `ok`, and otherwise shows the error.
void editor_tell(Editor *editor, const char *format, ...) PRINTF_LIKE(2, 3);
bool editor_expect(Editor *editor, bool ok, const Error *err);

void editor_copy_text(Editor *editor, const char *text);
const char *editor_pasted_text(Editor *editor); // Or NULL.

// Runs another command of this program, and calls back when it has ended.
void editor_run_errand(Editor *editor, const char *const *args, ErrandEnd *end);

void editor_listen(Editor *editor, Bytes sound, uint32_t frame, bool loops);

// In cells. Later ones are in front.
void editor_add_spot(Editor *editor, Box box, Pointing *point, int arg);
void editor_add_button(Editor *editor, Box box, Run *run, int arg);

// commands.c: what can be done anywhere.
extern const Action COMMON_ACTIONS[];
bool editor_save_all(Editor *editor);
void editor_play(Editor *editor, int restarts);
void editor_quit(Editor *editor, int unused);
void editor_offer_recovery(Editor *editor);
void editor_go_to(Editor *editor, const Problem *problem);

// actions.c. The first gives those that apply now, the pane's first.
typedef LIST(const Action *) Actions;
Actions actions_now(Editor *editor);
void action_run(Editor *editor, const Action *action, int place);
bool actions_take_key(Editor *editor, const char *name);
void actions_list(Editor *editor, int unused);
const char *action_keys(const Action *action, bool is_short);

// chrome.c: all that is drawn around a pane.
void chrome_draw(Editor *editor);

// An action of the pane's as a button with its key. Returns the column after it.
int draw_action(Editor *editor, Box box, Run *run, int arg, bool is_on);
void draw_heading(Editor *editor, Box *box, const char *title, const char *keys); // It takes a row.

// A bar from 0 to 1, which `point` drags: see slider_at.
void draw_slider(Editor *editor, Box box, double from, double to, Rgb colour);
double slider_at(const Pointer *pointer);

static inline bool pointer_clicks(const Pointer *pointer) {
    return pointer->event.kind == DESK_PRESS && pointer->button == CT_MOUSE_LEFT;
}

#endif
