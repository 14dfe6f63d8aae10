// The one file that may use SSSE3. It runs only where the CPU says that it has it.
#include "gfx/blit/blit.h"

#ifdef __SSE2__
#include <tmmintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("ssse3"))), apply_to = function)
#else
#pragma GCC target("ssse3")
#endif

#include "gfx/blit/shuffle_x86.h"

#include "gfx/blit/loops.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const BlitPath BLIT_SSSE3 = BLIT_PATH("ssse3");
#endif
