// kernel/console/fault.h: tells why a cart stopped, and where.
#ifndef KERNEL_CONSOLE_FAULT_H
#define KERNEL_CONSOLE_FAULT_H

#include "kernel/console/console.h"

enum { FAULT_REPORT_BYTES = 8 * KIB };

// Adds printable lines: the tick and the cause, a remedy, and the calls from the innermost out.
void fault_report(const Console *console, Text *report);

#endif
