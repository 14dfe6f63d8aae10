// tools/workbench/reload/losses.h: what a reload could not carry over, as a list to show the
// author. A game that goes on with a part of its state missing would otherwise seem to have a bug.
#ifndef TOOLS_WORKBENCH_RELOAD_LOSSES_H
#define TOOLS_WORKBENCH_RELOAD_LOSSES_H

#include "kernel/base/text.h"

// Zeroed, it is empty.
typedef struct {
    char text[320]; // Printable, with commas between.
    uint32_t length;
    bool is_cut_short;
} Losses;

// Each is listed once. Names in it may be untrusted.
void losses_add(Losses *losses, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
