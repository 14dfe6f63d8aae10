// tools/pack/languages/lua/definitions.h: what the Lua language server needs to understand a game.
// The settings file is the author's, and names only a hidden folder beside it, so that it suits any
// machine. Packing keeps that folder current.
#ifndef TOOLS_PACK_LANGUAGES_LUA_DEFINITIONS_H
#define TOOLS_PACK_LANGUAGES_LUA_DEFINITIONS_H

#include "tools/pack/assets/assets.h"

#define DEFINITIONS_SETTINGS_FILE ".luarc.json"

const char *definitions_settings(void);

// Only in a game whose settings name the folder. A failure costs the editor alone, and is not
// reported.
void definitions_refresh(const char *dir, const char *sdk, const Assets *assets);

#endif
