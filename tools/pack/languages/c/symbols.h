// tools/pack/languages/c/symbols.h: makes the table that kernel/cart/lines.h reads. llvm-symbolizer
// does the work at pack time, so that any player can give file and line with no tools of its own.
#ifndef TOOLS_PACK_LANGUAGES_C_SYMBOLS_H
#define TOOLS_PACK_LANGUAGES_C_SYMBOLS_H

#include "kernel/vm/vm.h"
#include "tools/pack/base/heap.h"
#include "tools/pack/base/report.h"

// `vm` has the code of the file `module` loaded. Empty, with a warning, when the tool fails.
Buffer symbols_table(const Vm *vm, const char *module, const char *scratch, Where game);

// The module without its custom sections, but for the names of its functions.
Buffer symbols_strip(Bytes module);

#endif
