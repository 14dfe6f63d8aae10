// tools/pack/modules.h: a game's C files, and those of the folders that it `uses`.
#ifndef TOOLS_PACK_MODULES_H
#define TOOLS_PACK_MODULES_H

#include "tools/pack/config.h"

// Paths are from the game's folder. A module comes after all that it uses, and the game last.
typedef struct {
    Strings folders; // Of the modules.
    Strings sources;
    Strings headers;
} Modules;

// Reports what is wrong.
bool modules_find(Modules *modules, const Config *game);

#endif
