// tools/player/session/resume.h: a game that was cut off goes on where it was. Its state is stored
// beside the save, and the next start of the same build asks whether to continue it.
#ifndef TOOLS_PLAYER_SESSION_RESUME_H
#define TOOLS_PLAYER_SESSION_RESUME_H

#include "tools/player/session/session.h"

// Stores the state, if the game is under way. Call it between ticks.
bool resume_store(Session *session, Error *err);

// For a page that stored its state on being hidden, and has been shown again. It removes that
// state, unless the game has run since or another has taken its place.
void resume_withdraw(Session *session);

// For session.c. The first leaves a question, if there is such a state.
void resume_offer(Session *session);
void resume_answer(Session *session, bool continues);

#endif
