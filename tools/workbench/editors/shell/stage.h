// tools/workbench/editors/shell/stage.h: the game, within the workbench. It is a player under
// --watch that shares the display, and whose packer is given the unsaved work. While an editor is
// in front, builds go on, for the sake of their errors, but none is run: a half-typed loop could
// stall the editors. The newest is loaded, with the game's state, when the game is next looked at.
#ifndef TOOLS_WORKBENCH_EDITORS_SHELL_STAGE_H
#define TOOLS_WORKBENCH_EDITORS_SHELL_STAGE_H

#include "tools/workbench/editors/documents/library.h"
#include "tools/workbench/editors/toolkit/view.h"
#include "tools/workbench/workbench.h"

typedef struct {
    const char *path; // Of a document, or NULL.
    int line, column;
    bool is_error;
    const char *text;
} Problem;

enum { STAGE_LOG_LINES = 200 };

typedef enum { WISH_NONE, WISH_PLAY, WISH_RESTART } Wish;

// It must not move.
typedef struct {
    Options options;
    Tools tools;
    Player *player;
    DeskInput input;
    Cart blank; // What the display is opened for.
    Arena display_block, screen_block, picture_block;
    Renderer renderer;
    Settings rendered; // What that was made for.

    // The editor sets these.
    Wish wish; // It comes true once the game has packed.
    bool is_beside;
    bool is_looked_at; // Its paused picture is.

    bool has_begun;
    bool is_in_front;
    bool is_silenced;
    bool is_picture_stuck; // The newest build did not start, so it is not tried again during this
                           // look.
    int64_t deadline_ns;
    int64_t game_deadline_ns;
    uint32_t changes; // To what the editor shows of it.

    uint32_t edits, drafted_edits;
    int64_t edited_ns;
    uint32_t builds;
    Heap *problem_heap;
    LIST(Problem) problems;
    size_t next_problem;

    struct {
        bool is_known;
        uint32_t file_bytes, colours, assets;
    } built;

    struct {
        const char *text;
        bool is_warning;
    } log[STAGE_LOG_LINES]; // A ring.
    uint32_t log_count;
} Stage;

// Where the editor should go.
typedef struct {
    const Problem *problem;
    Document *document;
    int frame;
    Point cell;
    bool has_stopped; // The game gave the keys back, though nobody asked it to.
} Asked;

// Stand-ins for the screen and the packer, for tests and benchmarks. Zeroed, they are the real
// ones.
typedef struct {
    const DeskBackend *desk;
    WatchPacker *pack;
} StageParts;

bool stage_open(Stage *stage, const Options *options, StageParts parts, Error *err);
void stage_close(Stage *stage);

Asked stage_step(Stage *stage, Project *project, int64_t now_ns);
void stage_leave(Stage *stage);   // The editors come back in front.
void stage_silence(Stage *stage); // It gives up the sound device until it is next played.

// problems.c.
void problems_of_build(Stage *stage, const Project *project, const char *messages);
const Problem *problems_add_fault(Stage *stage, const Project *project, const char *report);
bool problem_find_place(const Project *project, Bytes text, Problem *problem);
int stage_error_count(const Stage *stage);

// picture.c: the game's last frame. The first returns where it lies, in dots.
Box stage_draw(Stage *stage, View *view, Box box);
Asked stage_asset_at(Stage *stage, Project *project, Point point);

typedef LIST(Asked) AssetsShown;
AssetsShown stage_assets_shown(Stage *stage, Project *project);

#endif
