// kernel/history/audit.h: the test behind --check-rollback. Before each tick it goes back some
// ticks and runs them with wrong input, then goes back again and runs them with the true input.
// Each must give the state and the picture that it gave the first time. Anything that a snapshot
// misses keeps a trace of the wrong input, and so shows.
#ifndef KERNEL_HISTORY_AUDIT_H
#define KERNEL_HISTORY_AUDIT_H

#include "kernel/history/rollback.h"

// Zeroed, it is ready. Both are rings, by the tick's number.
typedef struct {
    uint64_t states[ROLLBACK_TICKS];
    uint64_t pictures[ROLLBACK_TICKS];
    uint64_t reruns; // Ticks that were run again and found equal.
} Audit;

// Call after each tick that did not fault.
void audit_note(Audit *audit, const Console *console);

// Leaves the game as it was, or else names the first tick that differs.
bool audit_check(Audit *audit, Rollback *rollback, Error *err);

#endif
