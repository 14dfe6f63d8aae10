// tools/player/menu/terminal_page.h: the words of the menu's page for a terminal, which has a row
// for each TermChoice, and the hint that leads to it.
#ifndef TOOLS_PLAYER_MENU_TERMINAL_PAGE_H
#define TOOLS_PLAYER_MENU_TERMINAL_PAGE_H

#include "term/device/choices.h"

void terminal_page_describe(const TermStatus *status, TermChoice chosen, Text *text);

// What a tap does, in a few words.
const char *terminal_page_steering_help(Steering steering);

#endif
