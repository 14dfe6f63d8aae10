// tools/pack/languages/c/toolchain.h: finds out how this machine's clang makes WebAssembly. The
// target was named wasm32-wasi and is now wasm32-wasip1, the C library may lie under either name
// and in any sysroot, and a clang need not agree with the library that is installed. So clang is
// asked where its files are, and is then told the answers. CARTTY_CLANG names the compiler, and
// CARTTY_SYSROOT a sysroot that it would not find by itself.
#ifndef TOOLS_PACK_LANGUAGES_C_TOOLCHAIN_H
#define TOOLS_PACK_LANGUAGES_C_TOOLCHAIN_H

#include "tools/pack/base/report.h"
#include "tools/pack/languages/c/process.h"

#define TOOLCHAIN_REMEDY "Install the packages clang lld wasi-libc libclang-rt-dev-wasm32"
#define TOOLCHAIN_OR_LUA "A game in Lua needs none of them: `cartty new DIR --lua`."

typedef struct {
    const char *clang;
    const char *target;
    const char *libraries; // The folders of the C library.
    const char *headers;
    uint64_t stamp; // Changes when the compiler is replaced.
} Toolchain;

// Reports what is missing. `cache`, which may be NULL, saves asking again.
bool toolchain_find(Toolchain *toolchain, Where game, const char *scratch, const char *cache);

bool toolchain_has_linker(const Toolchain *toolchain, const char *scratch);

bool toolchain_has_clang(void);

#endif
