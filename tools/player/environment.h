// tools/player/environment.h: what the environment's variables say.
#ifndef TOOLS_PLAYER_ENVIRONMENT_H
#define TOOLS_PLAYER_ENVIRONMENT_H

#include "kernel/base/text.h"

const char *environment_get(const char *name); // NULL when it is unset or empty.

// Adds the folder that an XDG variable names, or else `usual` within HOME. False when there is
// neither.
bool environment_add_folder(Text *path, const char *name, const char *usual);

#endif
