// tools/workbench/editors/panes/art/canvas.h: what the sprite and map panes share: a view of one
// frame or layer, a cursor, a brush and the tools. The keys and the mouse both work by moving the
// cursor, and by beginning and ending a gesture there. A gesture changes the model at once, and the
// document follows after each frame, so that the game and the recovery folder see it half done.
#ifndef TOOLS_WORKBENCH_EDITORS_PANES_ART_CANVAS_H
#define TOOLS_WORKBENCH_EDITORS_PANES_ART_CANVAS_H

#include "tools/workbench/editors/shell/dialog.h"

extern const Pane SPRITE_PANE, MAP_PANE;

typedef enum {
    TOOL_PENCIL,
    TOOL_ERASER,
    TOOL_LINE,
    TOOL_RECTANGLE,
    TOOL_ELLIPSE,
    TOOL_FILL,
    TOOL_REPLACE,
    TOOL_PICKER,
    TOOL_SELECT,
    TOOLS
} Tool;

typedef enum { IDLE, STROKING, SHAPING, SELECTING, PICKING, FLOATING } Gesture;

typedef enum {
    FILLED,
    MIRROR_X,
    MIRROR_Y,
    GRID,
    ONION,
    TILED,
    PLAYING,
    WHOLE,
    SOLO,
    FLAGS,
    TOGGLES
} Toggle;

enum { DOT_PARTS = 16 }; // A zoom is the dots across a cell, times this.

typedef struct {
    bool has_begun;
    uint32_t revision; // Of the document, as this last left it.
    Tool tool;
    bool is_on[TOGGLES];
    int frame;
    Point cursor;
    Box selection;
    Clip brush;

    Gesture gesture;
    Point anchor;
    CellArea before; // The frame as the gesture found it, less what floats.
    Clip floating;
    bool is_pending; // The model is ahead of the document.

    int zoom; // Zero: as large as fits.
    Point scroll;
    bool follows; // The next frame scrolls to the cursor.
    Point origin; // As it was last drawn: where its first cell is, in dots,
    Point scale;  // each cell's size times DOT_PARTS,
    Box room;     // and the dots that it has.
    Point dragged;

    // The panel of colours or tiles.
    bool is_choosing;
    int choice, first_row, first_column, columns;
    int corner; // Of a stamp that is being chosen, plus one.
    const char *tile_sprite;

    int animation;
    Pixel paper; // Of character art.
    bool is_bold, is_typing;
    uint32_t character;
} CanvasState;

// The document in front has to parse.
typedef struct {
    Editor *editor;
    CanvasState *canvas;
    Artwork *artwork;
    CellArea area; // What is being painted.
} Work;

Work work_of(Editor *editor);

static inline CanvasState *canvas_of(Editor *editor) {
    return editor_state(editor);
}

extern const Action CANVAS_ACTIONS[];

// For a Pane.
const Pane *canvas_choose(Editor *editor);
void canvas_tend(Editor *editor);
void canvas_settle(Editor *editor);
void canvas_release(void *state);

void canvas_move(Work work, Point to);
void canvas_set_brush(Work work, const char *meaning);
const char *canvas_brush_meaning(const CanvasState *canvas); // Of its first cell.
void canvas_point(Editor *editor, const Pointer *pointer, int unused);

// These are actions too.
void canvas_use_tool(Editor *editor, int tool);
void canvas_toggle(Editor *editor, int toggle);
void canvas_step_frame(Editor *editor, int forward);
void canvas_show_frame(Editor *editor, int frame);
void canvas_add_frame(Editor *editor, int copies);
void canvas_remove_frame(Editor *editor, int unused);
void canvas_move_frame(Editor *editor, int forward);

// canvas_view.c.
void canvas_place(Work work, Box box); // Sets where it lies, and begins the picture.
Box canvas_dots(const CanvasState *canvas, Box cells);
Point canvas_cell_at(const CanvasState *canvas, Point dot);
Box canvas_cells_seen(Work work);
void canvas_draw_marks(Work work); // The grid, the selection and the cursor.
void canvas_draw_tools(Work work, Box box, const Toggle *toggles, size_t count);
void canvas_zoom(Work work, int steps, Point about);
const char *canvas_status(Work work);

// Each takes the pixels of one frame, or draws the layers of a map, for any pane.
CellArea sprite_image(const Artwork *artwork, CellArea cells);
void sprite_draw_fitted(View *view, const Artwork *artwork, int frame, Box box);
Box map_draw_overview(View *view, const Artwork *map, Box dots);

#endif
