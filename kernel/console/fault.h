// kernel/console/fault.h: tells why a cart stopped, and where. The VM gives a cause and the sites
// of the active calls. The cart's line table turns those into files and lines; without one, the
// report names only functions. A Lua game gives its own traceback: see scripts.h.
#ifndef KERNEL_CONSOLE_FAULT_H
#define KERNEL_CONSOLE_FAULT_H

#include "kernel/console/console.h"

enum { FAULT_REPORT_BYTES = 8 * KIB };

// Adds printable lines: the tick and the cause, a remedy, and the calls from the innermost out.
void fault_report(const Console *console, Text *report);

#endif
