// tools/player/deck.h: does what the console's own keys and its menu ask for, and says what is
// going on in a caption.
#ifndef TOOLS_PLAYER_DECK_H
#define TOOLS_PLAYER_DECK_H

#include "tools/player/player.h"

// Call before each step of a run that somebody watches.
void deck_update(Player *player);

// Both show it for a few seconds. The second also writes it to standard error.
void deck_tell(Player *player, const char *format, ...) PRINTF_LIKE(2, 3);
void deck_tell_error(Player *player, const Error *err);

// Sound is heard only while time runs as usual.
bool deck_is_playing(const Player *player);

#endif
