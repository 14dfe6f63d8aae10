// tools/dev/profile.h: which of a cart's functions spent its instructions.
#ifndef TOOLS_DEV_PROFILE_H
#define TOOLS_DEV_PROFILE_H

#include "kernel/console.h"

// Starts counting, or goes on if the code is the same. One console at a time.
void profile_begin(Console *console);

// To standard output. Ends the counting.
void profile_print(Console *console);

#endif
