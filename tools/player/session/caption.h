// tools/player/session/caption.h: the lines at the bottom of the screen, which say how time is
// moving when it is not as usual, and give the session's news for a few seconds.
#ifndef TOOLS_PLAYER_SESSION_CAPTION_H
#define TOOLS_PLAYER_SESSION_CAPTION_H

#include "tools/player/session/session.h"

void caption_update(Session *session);

#endif
