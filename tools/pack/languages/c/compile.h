// tools/pack/languages/c/compile.h: from a game's C files to one WebAssembly module, by clang. The
// files are compiled side by side, each only if the cache has no object for it, and are then linked
// with the SDK and the C library.
#ifndef TOOLS_PACK_LANGUAGES_C_COMPILE_H
#define TOOLS_PACK_LANGUAGES_C_COMPILE_H

#include "tools/pack/assets/assets.h"

// The stack lies at the bottom of memory, so without this a null pointer would be a good address.
enum { C_GUARD_BYTES = 4 * KIB };

// Returns the path of the module, in `scratch` and with its debugging sections; or NULL, with the
// compiler's messages passed on. `cache` may be NULL.
const char *compile(Packer *packer, const Config *config, const Assets *assets, const char *scratch,
                    const char *cache);

#endif
