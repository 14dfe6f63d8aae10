// tools/cli/elf.h: what `cartty export` needs to know of an executable, for any of our CPUs. It
// strips one by itself, since the author may have no binutils, or none for that CPU.
#ifndef TOOLS_CLI_ELF_H
#define TOOLS_CLI_ELF_H

#include "tools/pack/base/heap.h"

typedef struct {
    Buffer bytes; // Without symbols, debugging data or anything else that is not loaded.
    bool is_static;
} Stripped;

// False unless it is a whole little-endian ELF file.
bool elf_strip(Bytes file, Stripped *program);

#endif
