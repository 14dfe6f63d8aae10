// kernel/state.h: the console's state as a list of tagged sections, written field by field, so that
// it is the same on every machine. See docs/formats.md.
#ifndef KERNEL_STATE_H
#define KERNEL_STATE_H

#include "kernel/console.h"

typedef struct {
    void (*write)(void *user, const void *bytes, size_t size_bytes);
    void *user;
} StateSink;

// Between ticks only. A section that the cart has not used is left out, so adding one to a later
// release changes no older cart's hash.
void state_write(const Console *console, StateSink sink);

uint64_t state_hash(const Console *console);

#endif
