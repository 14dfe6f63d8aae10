// tools/player/menu/controls_page.h: the menu's pages of controls, as they are bound now.
#ifndef TOOLS_PLAYER_MENU_CONTROLS_PAGE_H
#define TOOLS_PLAYER_MENU_CONTROLS_PAGE_H

#include "kernel/base/text.h"
#include "kernel/input/bindings.h"

// First comes one for each player's keys.
enum { CONTROLS_OF_PAD = INPUT_PLAYERS, CONTROLS_OF_CONSOLE, CONTROLS_PAGES };

void controls_page_describe(int page, const Bindings *bindings, Text *text);

#endif
