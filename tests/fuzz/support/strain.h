// tests/fuzz/support/strain.h: how long a cart can make one tick last. Any bytes are a script: they
// choose a world, and a few host calls that are then made over and over until the budget is spent.
// Arguments are chosen by their types, so that most calls get as far as their work.
#ifndef TESTS_FUZZ_SUPPORT_STRAIN_H
#define TESTS_FUZZ_SUPPORT_STRAIN_H

#include "kernel/base/base.h"

typedef struct {
    double seconds;  // Of CPU time, for the tick and its frame, if it had the default budget.
    char calls[128]; // Their names.
} Strain;

// A short script goes on by chance, the same each time.
// Spends only `budget`, and scales the time up. Takes over the player's block.
Strain strain_run(Bytes script, uint32_t budget);

#endif
