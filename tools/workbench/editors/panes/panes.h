// tools/workbench/editors/panes/panes.h: the workbench's panes. Each is a file here or in art/,
// code/ or sound/, with its table of actions at the end.
#ifndef TOOLS_WORKBENCH_EDITORS_PANES_PANES_H
#define TOOLS_WORKBENCH_EDITORS_PANES_PANES_H

#include "tools/workbench/editors/shell/dialog.h"

extern const Pane FILES_PANE, SETTINGS_PANE, GAME_PANE, VIEWER_PANE, PALETTE_PANE;

extern const Panes PANES;

// The manual's tables of keys, as Markdown.
const char *panes_manual(void);

// preview.c: a picture of any file, with a line of facts.
void preview_draw(Editor *editor, Document *document, Box box);
void preview_listen(Editor *editor, Document *document);

// new_file.c.
void new_file_ask(Editor *editor, int unused);
bool new_file_take(Editor *editor, const char *name, Bytes file); // One that was dropped.
void templates_ask(Editor *editor, int unused);

// settings_pane.c and palette_pane.c. Each first makes the file, if the game has none.
void settings_open(Editor *editor, int unused);
void palette_open(Editor *editor, int unused);
void export_ask(Editor *editor, int unused);
bool export_download(Editor *editor, bool is_page); // In workbench.html. Otherwise it is a cart.

#endif
