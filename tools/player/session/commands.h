// tools/player/session/commands.h: what the player can ask of the console, as opposed to the game.
// The console's keys, the native menu and a page's buttons all come down to these.
#ifndef TOOLS_PLAYER_SESSION_COMMANDS_H
#define TOOLS_PLAYER_SESSION_COMMANDS_H

#include "tools/player/session/session.h"

// tools/web/menu.js has these numbers too.
typedef enum {
    COMMAND_NONE,
    COMMAND_RESUME,
    COMMAND_RESTART,
    COMMAND_SAVE, // In the session's slot.
    COMMAND_LOAD,
    COMMAND_EARLIER, // Asks which earlier save to restore.
    COMMAND_PAUSE,
    COMMAND_STEP, // From here on they are time travel.
    COMMAND_STEP_BACK,
    COMMAND_SLOWER,
    COMMAND_FASTER,
    COMMAND_FASTEST,
} SessionCommand;

// One that the cart has turned off does nothing but say so.
void session_command(Session *session, SessionCommand command);

// Does what the console's keys for time and states have asked for, and leaves the other shortcuts.
void session_take_shortcuts(Session *session);

// False for a key whose command the cart has turned off.
bool session_allows_shortcut(const Session *session, Shortcut shortcut);

// Adds "5 min ago" for the state in the session's slot, or "is empty".
void session_describe_slot(const Session *session, Text *text);

bool session_has_earlier_saves(const Session *session);

// The cart's own items for the menu, whose labels are in the console's `offers`. Choosing one
// resumes the game.
int session_offer_count(const Session *session);
void session_choose_offer(Session *session, int index);

#endif
