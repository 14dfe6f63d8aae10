// tools/workbench/reload/carry.h: carries a game in progress over to a new build of its cart.
#ifndef TOOLS_WORKBENCH_RELOAD_CARRY_H
#define TOOLS_WORKBENCH_RELOAD_CARRY_H

#include "kernel/console/console.h"
#include "tools/workbench/reload/losses.h"

// `to` has just been started, and `from` is between ticks. If only assets differ, all is carried.
// If the code does, then the world and the declared state are, and the rest is as cart_init left
// it. False, with the reason, when `to` has to be started again instead. `scratch` is given back.
// What had no place in the new build is added to `losses`.
bool carry_over(Console *to, Console *from, Arena *scratch, Text *why_not, Losses *losses);

// Of all that a reload would carry, less pointers and zeros. Taken after cart_init, it shows
// whether a change there is one that only a restart can show.
uint64_t carry_digest(const Console *console, Arena *scratch);

#endif
