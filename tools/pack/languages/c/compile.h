// tools/pack/languages/c/compile.h: from a game's C files to one WebAssembly module, by clang.
#ifndef TOOLS_PACK_LANGUAGES_C_COMPILE_H
#define TOOLS_PACK_LANGUAGES_C_COMPILE_H

#include "tools/pack/assets/assets.h"

// The stack lies at the bottom of memory, so without this a null pointer would be a good address.
enum { C_GUARD_BYTES = 4 * KIB };

// Returns the path of the module, in `scratch` and with its debugging sections; or NULL, with the
// compiler's messages passed on. `cache` may be NULL.
const char *compile(const Config *config, const Assets *assets, const char *scratch,
                    const char *cache);

// From now on. For a profile, which could not tell a function from those inlined into it.
void compile_without_inlining(void);

#endif
