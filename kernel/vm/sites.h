// kernel/vm/sites.h: how places in a cart's code are named. A site is the offset of a WebAssembly
// instruction in the module's code section, which is also its address in DWARF. Faults, backtraces,
// profiles and a cart's line table all use sites, so they mean the same on every engine.
#ifndef KERNEL_VM_SITES_H
#define KERNEL_VM_SITES_H

#include "kernel/vm/reader.h"

// Goes through the sites of one function that are worth a source line: the first, and all that do
// more than push a local or a constant.
typedef struct {
    const Module *module;
    Bytes rest;
    bool has_begun;
} SiteWalk;

SiteWalk sites_of(const Module *module, uint32_t function);

// In rising order. Zero after the last; an import has none.
uint32_t sites_next(SiteWalk *walk);

#endif
