// tools/pack/files/code_files.h: a game's C files and Lua scripts, and those of the folders of
// shared code that it `uses`. Such a folder may use others in turn. Each comes after all that it
// uses, and the game last, which is the order that they are linked and started in.
#ifndef TOOLS_PACK_FILES_CODE_FILES_H
#define TOOLS_PACK_FILES_CODE_FILES_H

#include "tools/pack/files/packer.h"
#include "tools/pack/formats/config.h"

typedef struct {
    const char *name; // Its path from its own folder of code.
    const char *path;
} CodeScript;

// Paths are from the game's folder.
typedef struct {
    Strings folders; // Of shared code.
    Strings sources;
    Strings headers;
    LIST(CodeScript) scripts;
} CodeFiles;

// Reports what is wrong.
bool code_files_find(Packer *packer, CodeFiles *files, const Config *game);

#endif
