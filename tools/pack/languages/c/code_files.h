// tools/pack/languages/c/code_files.h: a game's C files, and those of the folders that it `uses`.
#ifndef TOOLS_PACK_LANGUAGES_C_CODE_FILES_H
#define TOOLS_PACK_LANGUAGES_C_CODE_FILES_H

#include "tools/pack/formats/config.h"

// Paths are from the game's folder. A module comes after all that it uses, and the game last.
typedef struct {
    Strings folders; // Of the modules.
    Strings sources;
    Strings headers;
} Modules;

// Reports what is wrong.
bool modules_find(Modules *modules, const Config *game);

#endif
