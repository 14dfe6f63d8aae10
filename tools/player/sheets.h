// tools/player/sheets.h: the menu's sheets of controls, as they are bound now.
#ifndef TOOLS_PLAYER_SHEETS_H
#define TOOLS_PLAYER_SHEETS_H

#include "kernel/base/text.h"
#include "kernel/bindings.h"

// First comes one for each player's keys.
enum { SHEET_PAD = INPUT_PLAYERS, SHEET_CONSOLE, SHEET_COUNT };

void sheet_describe(int sheet, const Bindings *bindings, Text *text);

#endif
