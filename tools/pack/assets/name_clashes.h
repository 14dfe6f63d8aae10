// tools/pack/assets/name_clashes.h: what happens when several files would have one constant. Only
// those get their folders into it, and if that does not tell them apart, their extensions too. A
// file that is likely to be a mere export of another gives way to it.
#ifndef TOOLS_PACK_ASSETS_NAME_CLASHES_H
#define TOOLS_PACK_ASSETS_NAME_CLASHES_H

#include "tools/pack/data/asset.h"

// Also lists the constants that then stand for nothing.
void names_tell_apart(Assets *assets);

#endif
