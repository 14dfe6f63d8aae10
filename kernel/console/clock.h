// kernel/console/clock.h: turns elapsed time into steps at a fixed rate. All in integers, so it
// never drifts.
#ifndef KERNEL_CONSOLE_CLOCK_H
#define KERNEL_CONSOLE_CLOCK_H

#include "kernel/base/base.h"

// After a stall, only this much is made up for.
#define CLOCK_MAX_BACKLOG_NS (250 * NS_PER_MS)

typedef struct {
    int64_t rate;
    int64_t owed; // Nanoseconds times the rate: NS_PER_SECOND is one step.
} Clock;

Clock clock_start(uint32_t rate); // The first step is due at once.
void clock_advance(Clock *clock, int64_t elapsed_ns);

static inline bool clock_is_due(const Clock *clock) {
    return clock->owed >= NS_PER_SECOND;
}

void clock_take_one(Clock *clock);
void clock_take_all(Clock *clock);
int64_t clock_wait_ns(const Clock *clock); // Until a step is due.

// How far it is from the last step to the next, from 0 to `whole`.
int32_t clock_fraction(const Clock *clock, int32_t whole);

#endif
