// tools/player/run/preferences.h: what somebody chose on the menu's page for the terminal. It holds
// for every game, and is kept for each guest and kind of terminal.
//
// Any number of guests may come, so they share a fixed number of small files, in which the line
// that was written longest ago gives way.
#ifndef TOOLS_PLAYER_RUN_PREFERENCES_H
#define TOOLS_PLAYER_RUN_PREFERENCES_H

#include "tools/player/run/options.h"

enum { PREFERENCE_FILES = 4096, PREFERENCES_A_FILE = 16 };

typedef struct {
    TermChoices choices;
    bool has_had_hint;
} Preferences;

// Both do nothing for a run that keeps no files, or a guest of whom nothing is known. What cannot
// be read is taken as never chosen.
Preferences preferences_read(const Options *options, const char *terminal);
bool preferences_write(const Options *options, const char *terminal, Preferences preferences,
                       Error *err);

#endif
