// tools/pack/base/report.h: the packer's errors and warnings, in the form that editors can jump to.
// Packing goes on after an error where it can, so that one run shows them all.
#ifndef TOOLS_PACK_BASE_REPORT_H
#define TOOLS_PACK_BASE_REPORT_H

#include "kernel/base/base.h"

// A line of 0 means the whole file.
typedef struct {
    const char *path;
    int line;
} Where;

bool report_error(Where where, const char *format, ...) PRINTF_LIKE(2, 3); // Returns false.
void report_warning(Where where, const char *format, ...) PRINTF_LIKE(2, 3);

// Since the last reset. Errors past the first few are counted but not shown.
enum { REPORT_MAX_SHOWN = 50 };
int report_error_count(void);
int report_warning_count(void);
void report_reset(void);

// " Did you mean 'x'?" for the name closest to `word`, or "" when none is close.
const char *report_suggestion(Bytes word, const char *const *names, size_t count);

#endif
