// tools/pack/data/names.h: the constants that stand for assets. A constant is made of a file's name
// alone. Only files that would share one get their folders into it, and if that does not tell them
// apart, their extensions too.
#ifndef TOOLS_PACK_DATA_NAMES_H
#define TOOLS_PACK_DATA_NAMES_H

#include "tools/pack/assets/assets.h"

// What a name adds to its kind's prefix, such as "_LEVEL_1".
const char *names_spell(const char *name);
const char *names_constant(AssetKind kind, const char *name);

// From the constant alone, so that adding a file changes no other id. It fits an int.
uint32_t names_id(const char *constant);

// Gives longer constants to the files that share one, and lists those that then stand for nothing.
void names_tell_apart(Assets *assets);

#endif
