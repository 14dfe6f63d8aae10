// tools/pack/languages/lua/scripts.h: a Lua game's code. Nothing is compiled: the module is the one
// that was built with the SDK, and the scripts go into the cart as text, in one data asset.
#ifndef TOOLS_PACK_LANGUAGES_LUA_SCRIPTS_H
#define TOOLS_PACK_LANGUAGES_LUA_SCRIPTS_H

#include "kernel/console/console.h"
#include "tools/pack/assets/assets.h"

// Adds the scripts and Lua's licence to the assets, sets what the module needs of the settings, and
// gives the module. Reports what is wrong.
bool scripts_gather(Packer *packer, Config *config, Assets *assets, Buffer *module);

// Has the cart's own Lua compile each script, on a console that has only been loaded. So no second
// parser can disagree with the real one.
bool scripts_check(Console *console, const Config *config);

#endif
