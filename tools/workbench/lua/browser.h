// tools/workbench/lua/browser.h: the inspector of a Lua game, which opens its tables, and the
// console that Tab switches to. It keeps only the way to what is shown; the game's own Lua lists
// the rows.
#ifndef TOOLS_WORKBENCH_LUA_BROWSER_H
#define TOOLS_WORKBENCH_LUA_BROWSER_H

#include "kernel/console/scripts.h"
#include "tools/workbench/lua/double.h"
#include "tools/workbench/panels/panel_text.h"

enum { BROWSER_DEPTH = 32, BROWSER_TYPED_BYTES = 400, BROWSER_LINES = PANEL_ROWS - 3 };

typedef struct {
    char text[4 * PANEL_COLUMNS];
    Ink ink;
} BrowserLine;

// Zeroed, it is at the top of the list. It must not move.
typedef struct {
    Double twin;
    int path[BROWSER_DEPTH]; // The rows that were opened.
    int depth;
    int row;
    bool can_open; // That row.
    char listing[SCRIPTS_MAILBOX_BYTES];
    bool is_listed;
    uint32_t listed_at; // The tick.

    bool is_console;
    bool is_typing; // A row's value.
    char typed[BROWSER_TYPED_BYTES];
    char last_typed[BROWSER_TYPED_BYTES];
    char complaint[4 * PANEL_COLUMNS];
    BrowserLine lines[BROWSER_LINES]; // The console's, oldest first.
    int line_count;
} Browser;

// When the game has been reloaded, when the panel opens or closes, and at the end.
void browser_forget_game(Browser *browser);

// These three are as those of panels/inspector.h.
bool browser_take(Browser *browser, Console *game, const InputEvent *event, bool is_read_only);
bool browser_go_back(Browser *browser);
Handle browser_show(Browser *browser, const Console *game, Panel *panel);

#endif
