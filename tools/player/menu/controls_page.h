// tools/player/menu/controls_page.h: the menu's pages of controls, as they are bound now.
#ifndef TOOLS_PLAYER_MENU_CONTROLS_PAGE_H
#define TOOLS_PLAYER_MENU_CONTROLS_PAGE_H

#include "tools/player/input/controls.h"
#include "tools/player/session/commands.h"

// First comes one for each section of controls.ini. Those have a row for each button, and one that
// takes the changes back.
enum { CONTROLS_OF_CONSOLE = CONTROLS_OF_PAD + 1, CONTROLS_PAGES };
enum { CONTROLS_ROWS = INPUT_BUTTONS + 1 };

// `chosen` has the page and the row. With `is_binding`, that row awaits a key or a button.
void controls_page_describe(Rebinding chosen, bool is_binding, const Bindings *bindings,
                            Text *text);

// The last page, which cannot be changed. It leaves out the keys that do nothing in this game.
void controls_page_describe_console(const Session *session, bool has_tools, Text *text);

#endif
