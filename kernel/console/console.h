// kernel/console/console.h: loads a cart and runs it. A tick is a pure function of the Console and
// one input record: it runs the cart's entry points and the world's systems in a fixed order, and
// leaves a display list and sound commands for others to play.
#ifndef KERNEL_CONSOLE_CONSOLE_H
#define KERNEL_CONSOLE_CONSOLE_H

#include "kernel/host/console_state.h"

// Carves the cart's pools from the arena, and checks and translates its code. Runs nothing.
// The Console must not move afterwards.
bool console_load(Console *console, const Cart *cart, ConsoleHost host, Arena *arena, Error *err);

// Compiling takes most of a load's time, and a new build often has the code of the last. The first
// says whether it has, and needs the loaded cart's image. The second then loads it with the same
// Vm, whose arena must stay, and carves the rest from `arena`. Call state_reset afterwards.
bool console_has_code_of(const Console *console, const Cart *cart);
bool console_load_again(Console *console, const Cart *cart, ConsoleHost host, Arena *arena,
                        Error *err);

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
