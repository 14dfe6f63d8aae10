// kernel/base/jobs.h: the console's own work, shared among threads. A job is a loop, cut into
// slices, and says what it reads and writes. The result is that of running the jobs one after
// another, whatever the number of threads.
#ifndef KERNEL_BASE_JOBS_H
#define KERNEL_BASE_JOBS_H

#include "kernel/base/base.h"

enum { JOBS_MAX_THREADS = 4, JOBS_MAX_AT_ONCE = 4 * JOBS_MAX_THREADS };

// The host's threads. Wherever one of these is asked for, NULL means only the caller's own.
typedef struct Workers {
    uint32_t threads; // With the caller's.

    // Calls `task` once for each number under `count`, on any thread, and waits for all.
    void (*share)(const struct Workers *workers, void (*task)(void *user, uint32_t number),
                  void *user, uint32_t count);
} Workers;

typedef struct {
    uint32_t number; // For results of its own, which the caller then combines in this order.
    uint32_t first;
    uint32_t end;
} Slice;

typedef struct {
    void (*run)(void *user, Slice slice);
    uint32_t count;
    uint32_t slices; // From 1 to JOBS_MAX_THREADS. Each writes only what belongs to its items.
    uint32_t reads;  // A bit for each thing, as the caller numbers them.
    uint32_t writes;
} Job;

// Into how many slices to cut `amount`, where less than `least_each` is not worth a thread's
// waking.
uint32_t jobs_slices(const Workers *workers, uint64_t amount, uint32_t least_each);

// A job starts along with those before it, unless one of them writes what the other uses.
void jobs_run(const Workers *workers, const Job *jobs, uint32_t count, void *user);

#endif
