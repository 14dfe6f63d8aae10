// kernel/console/console.h: loads a cart and runs it. A tick is a pure function of the Console and
// one input record: it runs the cart's entry points and the world's systems in a fixed order, and
// leaves a display list and sound commands for others to play.
#ifndef KERNEL_CONSOLE_CONSOLE_H
#define KERNEL_CONSOLE_CONSOLE_H

#include "kernel/host/console_state.h"

// Carves the cart's pools from the arena, and checks and translates its code. Runs nothing.
// The Console must not move afterwards.
bool console_load(Console *console, const Cart *cart, ConsoleHost host, Arena *arena, Error *err);

// Whether the cart can tell that it has a save, or make one.
bool console_uses_save(const Console *console);
bool console_uses_scores(const Console *console);

// Both return false when the cart has stopped: see fault.h. Sounds to play are in `voices`; those
// of console_start stay there for the first tick.
bool console_start(Console *console, uint64_t seed);
bool console_tick(Console *console, const InputRecord *record);

// Runs the last phase of a cart that has not faulted. It must not tick afterwards.
bool console_stop(Console *console);

#endif
