// tools/workbench/measure/profile.h: which of a cart's functions spent its instructions.
#ifndef TOOLS_WORKBENCH_MEASURE_PROFILE_H
#define TOOLS_WORKBENCH_MEASURE_PROFILE_H

#include "kernel/console/console.h"
#include "tools/player/run/log.h"

// Zeroed, it has counted nothing.
typedef struct {
    uint64_t code; // The hash of what it counts.
    uint32_t first_tick;
    uint64_t costs[WASM_MAX_FUNCTIONS];
} Profiler;

// Starts counting, or goes on if the code is the same.
void profile_begin(Profiler *profile, Console *console);

// Ends the counting.
void profile_print(Profiler *profile, Console *console, Log *log);

#endif
