// kernel/history/state.h: the console's state as a list of tagged sections, written field by field,
// so that it is the same on every machine. See docs/stored-files.md.
#ifndef KERNEL_HISTORY_STATE_H
#define KERNEL_HISTORY_STATE_H

#include "kernel/console/console.h"

// Between ticks only. A section that the cart has not used is left out, so adding one to a later
// release changes no older cart's hash.
void state_write(const Console *console, StreamOut *out);
uint32_t state_size(const Console *console);
uint64_t state_hash(const Console *console);

// Replaces the state, also that of a cart which has faulted, and leaves the display list's draws
// alone. The sections may be forged. After a failure the console must be given another state.
bool state_read(Console *console, Bytes sections, Error *err);

// For a copy that takes the RAM as it lies. The other sections are "small", and come one by one.
enum { STATE_SMALL_SECTIONS = 15 };
void state_write_small(const Console *console, uint32_t index, StreamOut *out);
uint64_t state_most_small_bytes(const Console *console); // Of all together, at any time.

// As state_read, of the cart's own sections, once the RAM is in place.
void state_restore_small(Console *console, const Bytes sections[STATE_SMALL_SECTIONS]);

// Makes the console as it was before console_start.
void state_reset(Console *console);

#endif
